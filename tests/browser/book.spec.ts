// Books that mdBook builds, with every runnable block live.

import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { ADULT, expectEditKillsSurvivor, WEAK_CHECK } from "./embeds.ts";
import { COMMAND, editor, execute, put, score, test } from "./support.ts";

const MDBOOK = process.env.MUTARIUM_MDBOOK ?? "mdbook";

function fence(words: string, code: string): string {
  return `\`\`\`${words}\n${code}\n\`\`\`\n\n`;
}

function build(book: string, chapter: string): void {
  put(book, {
    // mdBook's own run button would ask another origin.
    "book.toml": '[book]\ntitle = "Club"\n\n[output.html.playground]\nrunnable = false\n\n[rust]\nedition = "2021"\n',
    "src/SUMMARY.md": "- [Ages](part/ages.md)\n- [Next](next.md)\n",
    "src/next.md": `# Next\n\n${fence("rust", `${ADULT}\n${WEAK_CHECK}`)}`,
    "src/part/ages.md": `# Ages\n\n${chapter}`,
    "src/part/adult.rs": `/* ANCHOR: adult */\n${ADULT}\n/* ANCHOR_END: adult */\nfn main() {\n    // ANCHOR: check\n    ${WEAK_CHECK}\n    // ANCHOR_END: check\n}\n`,
  });
  execute(book, COMMAND, ["mdbook", "install", "--all"]);
  expect(execute(book, MDBOOK, ["build"]).all).not.toContain("WARN");
}

test("each block that mdbook tests is live wherever its chapter is shown", async ({ page, pages }) => {
  const chapter = [
    // `gen` is a keyword in edition 2024.
    fence("rust", `{{ #include adult.rs:adult }}\nlet gen = "\n## text";\nassert_eq!(gen.len(), 7);\n${WEAK_CHECK}`),
    fence("rust,noplayground", "{{#rustdoc_include adult.rs:check}}"),
    fence("rust,should_panic", `${ADULT}\n${WEAK_CHECK}\npanic!();`),
    fence("rust,mutarium,src=adult.rs", ""),
    fence("rust,ignore", "not Rust"),
    fence("rust,no_run", "loop {}"),
    fence("text", "words"),
  ];
  build(pages.folder, chapter.join(""));
  execute(pages.folder, MDBOOK, ["test"]);
  expect(execute(pages.folder, COMMAND, ["check", "."]).all).toContain("checked: 5, failed: 0");

  await page.addInitScript(() => (window.print = () => undefined));
  const all = page.locator("mutarium-snippet");
  for (const [address, count] of [["index.html", 4], ["print.html", 5], ["part/ages.html", 4]] as const) {
    await page.goto(`${pages.url}book/${address}`);
    await expect(all).toHaveCount(count);
    for (const live of await all.all()) {
      await live.scrollIntoViewIfNeeded();
      await expect(score(live)).toHaveText(/\d%/);
    }
  }
  await expect(editor(all.nth(1))).toHaveText(WEAK_CHECK);
  await expectEditKillsSurvivor(all.nth(1));
});

test("a book that is opened from disk says why its blocks are not live", async ({ page, origins }, { outputDir }) => {
  expect(origins.size).toBe(0);
  build(outputDir, "");
  await page.goto(pathToFileURL(path.join(outputDir, "book/next.html")).href);
  await expect(page.getByText("Open it through a web server")).toBeVisible();
  await expect(page.locator("mutarium-snippet > pre")).toBeVisible();
});
