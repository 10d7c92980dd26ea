// <mutarium-snippet> in other people's pages: plain ones, a book, rustdoc's, slides and a bundled app.

import { cpSync } from "node:fs";
import path from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { ADULT, EDGE_CHECK, expectEditKillsSurvivor, html, open, snippet, WEAK_CHECK } from "./embeds.ts";
import { button, COMMAND, DIST, editor, execute, PARTY, put, read, ROOT, score, survivors, test, visit, WANDER, write } from "./support.ts";

test("twenty snippets from a second origin share one worker", async ({ page, pages }) => {
  const all = await open(page, pages, snippet().repeat(20));
  for (const live of await all.all()) {
    await live.scrollIntoViewIfNeeded();
    await expect(survivors(live)).toHaveCount(1);
  }
  await expectEditKillsSurvivor(all.last());
  await expect(survivors(all.first())).toHaveCount(1);
  await expect.poll(() => page.workers().length).toBe(1);
  await button(all.last(), "Reset").click();
  await expect(survivors(all.last())).toHaveCount(1);
});

test("snippets far below the fold load nothing", async ({ page, pages }) => {
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  const live = await open(page, pages, `<p style="height: 5000px"></p>${snippet()}`);
  await page.waitForLoadState("networkidle");
  expect(asked).toEqual([pages.url, pages.embedScript]);
  await expectEditKillsSurvivor(live);
});

test("endless loops in one snippet do not starve another", async ({ page, pages }) => {
  const spinning = Array.from({ length: 2000 }, (_, index) => `#[test] fn spins_${index}() { ${WANDER} }`).join("\n");
  const all = await open(page, pages, snippet("", spinning) + snippet());
  await expectEditKillsSurvivor(all.last());
  await expect(button(all.first(), "Stop")).toBeVisible();
});

test("styles and keys stay on their own side, the theme follows, and print shows the block", async ({ page, pages }) => {
  const styles = "<style>html { font-size: 5px } body { letter-spacing: 9px } button { color: red !important }</style>";
  const live = await open(page, pages, `${styles}<main><h1 class="gauge">Docs</h1>${snippet()}</main>`);
  await page.evaluate(() => document.addEventListener("keydown", () => (document.title = "A key came through")));
  await expectEditKillsSurvivor(live);
  await expect(page).toHaveTitle("Docs");
  await expect(button(live, "Reset")).toHaveCSS("font-size", "13px");
  await expect(editor(live)).toHaveCSS("letter-spacing", "normal");
  await expect(page.locator("h1")).toHaveCSS("display", "block");
  expect((await new AxeBuilder({ page }).include("mutarium-snippet").analyze()).violations).toEqual([]);

  await expect(editor(live)).toHaveCSS("color-scheme", "light");
  await page.evaluate(() => (document.body.style.color = "oklch(0.9 0 0)"));
  await expect(editor(live)).toHaveCSS("color-scheme", "dark");

  const block = page.locator("mutarium-snippet > pre");
  await expect(block).toBeHidden();
  await page.emulateMedia({ media: "print" });
  await expect(block).toBeVisible();
  await expect(editor(live)).toBeHidden();
});

test("a snippet can be added, moved and removed later, and reports each result", async ({ page, pages }) => {
  const live = await open(page, pages, "<main></main><aside></aside>");
  await page.evaluate((markup) => {
    document.addEventListener("mutarium-result", ({ detail }) => (document.title = `Met: ${detail.goalMet}`));
    document.querySelector("main")?.insertAdjacentHTML("beforeend", markup);
  }, snippet('goal="100"'));
  await expect(page).toHaveTitle("Met: false");
  await expectEditKillsSurvivor(live);
  await expect(page).toHaveTitle("Met: true");

  const element = await live.elementHandle();
  await element?.evaluate((it) => it.remove());
  await expect.poll(() => element?.evaluate((it) => it.shadowRoot?.querySelector(".snippet"))).toBeNull();
  await element?.evaluate((it) => document.querySelector("aside")?.append(it));
  await expect(editor(live)).toContainText(EDGE_CHECK);
  await expect(score(live)).toHaveText("100%");
});

test("attributes choose operators, a file, a lesson and a library", async ({ page, pages, context }) => {
  put(pages.folder, { "party.rs": PARTY, "lib.rs": "pub mod age;", "age.rs": `pub ${ADULT}` });
  await page.setViewportSize({ width: 900, height: 4000 });
  const all = await open(page, pages, [
    snippet('operators="negate-condition" readonly theme="dark"'),
    snippet('src="party.rs"'),
    snippet('lesson="divide"'),
    snippet('crate="club" library="lib.rs age.rs"', `use club::age::is_adult;\n${WEAK_CHECK}`),
    snippet('src="missing.rs"'),
    snippet('edition="2019"'),
    snippet('goal="62.5"'),
  ].join(""));

  await expect(score(all.nth(0))).toHaveText("100%");
  await editor(all.nth(0)).pressSequentially("typed");
  await expect(editor(all.nth(0))).not.toContainText("typed");
  await expect(editor(all.nth(0))).toHaveCSS("color-scheme", "dark");
  await expect(editor(all.nth(1))).toContainText("party_checker");
  await write(all.nth(2), read("lessons/03-divide/solution.rs"));
  await expect(all.nth(2).getByText("Lesson complete")).toBeVisible();
  await expectEditKillsSurvivor(all.nth(3));
  await expect(all.nth(4).getByText("cannot be made live")).toBeVisible();
  await expect(all.nth(4).locator("pre")).toBeVisible();
  await expect(all.nth(5).getByText("the edition must be 2015, 2018, 2021 or 2024")).toBeVisible();
  await expect(all.nth(6).getByText("Goal: a mutation score of 62.5%")).toBeVisible();

  const [playground] = await Promise.all([context.waitForEvent("page"), all.nth(3).getByRole("link").click()]);
  await expect(editor(playground)).toContainText(EDGE_CHECK);
  await expect(score(playground)).toHaveText("100%");
});

test("the playground gives an iframe for pages without scripts", async ({ page, site, pages }) => {
  await visit(page, site.url);
  await button(page, "Share").click();
  put(pages.folder, { "index.html": html("", await page.getByLabel("HTML for your page").inputValue()) });
  await page.goto(pages.url);
  const live = page.frameLocator("iframe").getByRole("main");
  await expect(survivors(live)).toHaveCount(1);
  await write(live, PARTY.replace("(11)", "(10)"));
  await expect(score(live)).toHaveText("100%");
});

test("a book built by mdbook has live blocks, with hidden lines and includes", async ({ page, pages }) => {
  const book = pages.folder;
  put(book, {
    "book.toml": '[book]\ntitle = "Club"\n',
    "src/SUMMARY.md": "- [Ages](part/ages.md)\n- [Next](next.md)\n",
    "src/next.md": "# Next\n",
    "src/part/adult.rs": `// ANCHOR: adult\n${ADULT.replace("18", "ADULT")}\n// ANCHOR_END: adult\n`,
    "src/part/ages.md": `# Ages\n\n\`\`\`rust,mutarium\n# const ADULT: u8 = 18;\n{{#include adult.rs:adult}}\n\n${WEAK_CHECK}\n\`\`\`\nAfter.\n`,
  });
  const mdbook = process.env.MUTARIUM_MDBOOK ?? "mdbook";
  execute(book, COMMAND, ["mdbook", "install"]);
  execute(book, COMMAND, ["mdbook", "install"]);
  execute(book, COMMAND, ["check", "src/part/ages.md"]);
  execute(book, mdbook, ["test"]);
  expect(execute(book, mdbook, ["build"]).all).not.toContain("WARN");

  await page.goto(`${pages.url}book/part/ages.html`);
  const live = page.locator("mutarium-snippet");
  await expectEditKillsSurvivor(live);
  await expect(editor(live)).not.toContainText("const ADULT");
  await editor(live).press("ArrowRight");
  await expect(page.getByText("After.")).toBeVisible();
});

test("the manual on the site has a live block", async ({ page, pages }) => {
  pages.folder = DIST;
  await page.goto(`${pages.url}manual/docs/embedding.html`);
  await expectEditKillsSurvivor(page.locator("mutarium-snippet"));
});

test("a page built by rustdoc mutates the crate that it documents", async ({ page, pages }) => {
  const recipe = /````rust\n(.*?)````/s.exec(read("docs/embedding.md"))?.[1] ?? "";
  put(pages.folder, {
    "lib.rs": recipe.replace("club::is_adult(30)", "$& && !club::is_adult(5)"),
    "mutarium.html": `<script defer src="${pages.embedScript}"></script>`,
  });
  const flags = ["--edition", "2024", "--crate-name", "club", "--html-in-header", "mutarium.html", "-D", "warnings"];
  execute(pages.folder, "rustdoc", ["lib.rs", ...flags]);
  await page.goto(`${pages.url}doc/club/fn.is_adult.html`);
  await expectEditKillsSurvivor(page.locator("mutarium-snippet"), "assert!(club::is_adult(18));");
});

test("typing in a reveal.js slide does not turn it", async ({ page, pages }) => {
  cpSync(path.join(ROOT, "node_modules/reveal.js/dist"), path.join(pages.folder, "reveal"), { recursive: true });
  put(pages.folder, { "index.html": read("tests/browser/pages/slides.html").replace("mutarium/embed.js", pages.embedScript) });
  await page.goto(`${pages.url}#/1`);
  await expectEditKillsSurvivor(page.locator("mutarium-snippet"), `${EDGE_CHECK} // no next page`);
  await expect(page.locator("section.present h3")).toHaveText("Find the missing test");
});

test("the npm package works in a Vite project", async ({ page, pages }) => {
  const project = pages.folder;
  put(project, {
    "package.json": '{ "private": true, "type": "module" }',
    "index.html": html('<script type="module" src="./main.ts"></script>', snippet()),
    "main.ts": `import "mutarium/embed";
      import { run } from "mutarium";
      const result = await run(${JSON.stringify(PARTY)});
      if ("files" in result) document.title = \`Survived: \${result.summary.mutants.survived}\`;`,
    "tsconfig.json": '{ "compilerOptions": { "strict": true, "noEmit": true, "types": [] }, "files": ["main.ts"] }',
  });
  const tarball = execute(project, "npm", ["pack", DIST, "--silent"]).stdout.trim();
  execute(project, "npm", ["install", "--offline", "--no-audit", `./${tarball}`]);
  execute(project, path.join(ROOT, "node_modules/.bin/tsc"), []);
  execute(project, path.join(ROOT, "node_modules/.bin/vite"), ["build", "--base", "./"]);
  await page.goto(`${pages.url}dist/`);
  await expect(page).toHaveTitle("Survived: 1");
  await expectEditKillsSurvivor(page.locator("mutarium-snippet"));
});
