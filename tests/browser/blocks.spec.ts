// A code block means the same in an embed, in the playground and under `mutarium check`, and a reader can work on it.

import { expect, type Locator } from "@playwright/test";
import { ADULT, EDGE_CHECK, expectEditKillsSurvivor, open, snippet, WEAK_CHECK } from "./embeds.ts";
import { button, DIST, editor, put, read, score, survivors, test, visit, write } from "./support.ts";

const FORMS = [...read("tests/blocks.md").matchAll(/```rust,(.*)\n([^`]*)```/g)].map(([, words = "", code = ""]) => ({
  attributes: words.replace("mutarium", "").replace("edition", "edition=").replace("_", "-").replaceAll(",", " "),
  code,
}));

function falsified(code: string): string {
  return code.replace(/(.*)42/s, (_, start: string) => `${start}41`);
}

/** Opens the survivor, and follows the help with it until it offers a test. */
async function revealTest(live: Locator): Promise<void> {
  await survivors(live).first().click();
  for (const step of ["Give me a hint", "Show a killing input", "Show a test"]) await button(live, step).click();
}

test("each form of block runs in an embed, and fails there once it is false", async ({ page, pages }) => {
  const all = await open(page, pages, FORMS.map(({ attributes, code }) => snippet(attributes, code) + snippet(attributes, falsified(code))).join(""));
  await expect(all).toHaveCount(32);
  for (const [position, live] of (await all.all()).entries()) {
    await live.scrollIntoViewIfNeeded();
    await expect(live.locator("p.unseen[role=status]")).toContainText(position % 2 ? "1 test fails on the original code" : "Mutation score");
    await expect(live.getByText("no tests")).toHaveCount(0);
  }
});

test("a block that is pasted into the playground runs, and its errors are its own", async ({ page, site }) => {
  await visit(page, site.url);
  const status = page.locator("p.unseen[role=status]");
  for (const { code } of FORMS.filter((form) => form.attributes.trim() === "" && !form.code.includes("pub fn main"))) {
    await write(page, falsified(code));
    await expect(status).toContainText("1 test fails on the original code");
    await write(page, code);
    await expect(status).toContainText("Mutation score");
  }
  await write(page, "# let a = 1;\nlet b = a\nlet c = b;");
  await expect(page.locator(".trouble")).toContainText(/expected ;.*line 2/);
  await write(page, "fn fine() {}\nstruct Open {");
  await expect(page.locator(".trouble")).toContainText("line 2");
});

test("a block may be indented with its HTML", async ({ page, pages }) => {
  const lines = [ADULT, 'let text = "a', ' b";', 'assert_eq!(text, "a\\n b");', WEAK_CHECK.replaceAll("&", "&amp;")];
  const block = (start: string) => `\n  <mutarium-snippet>\n    <pre><code>${start}${lines.join("\n    ")}\n    </code></pre>\n  </mutarium-snippet>`;
  const all = await open(page, pages, block("") + block("\n    "));
  for (const live of await all.all()) await expectEditKillsSurvivor(live);
});

test("the test that the manual's first embed offers can be added, or pasted", async ({ page, pages }) => {
  pages.folder = DIST;
  await page.goto(`${pages.url}manual/docs/embedding.html`);
  const live = page.locator("mutarium-snippet");
  await revealTest(live);
  const offered = await live.locator(".step pre").innerText();
  await button(live, "Add this test").click();
  await expect(score(live)).toHaveText("100%");

  await button(live, "Reset").click();
  await expect(score(live)).toHaveText("75%");
  await editor(live).press("ControlOrMeta+End");
  await page.keyboard.insertText(`\n${offered}`);
  await expect(score(live)).toHaveText("100%");
});

test("a test can be added to any block, and what ran before still runs", async ({ page, pages }) => {
  const blocks = [
    `${ADULT}\nfn main() {\n    ${WEAK_CHECK}\n}`,
    `# ${ADULT}\n# fn main() {\n${WEAK_CHECK}\n# }`,
    `${ADULT}\n${WEAK_CHECK}\nassert!(is_adult("40".parse()?));\nOk::<(), std::num::ParseIntError>(())`,
    `# struct Club;\n# impl Club {\n${ADULT}\n# }\n# assert!(Club::is_adult(30) && !Club::is_adult(5));`,
  ];
  const all = await open(page, pages, blocks.map((code) => snippet("", code)).join(""));
  for (const live of await all.all()) {
    await live.scrollIntoViewIfNeeded();
    await revealTest(live);
    await button(live, "Add this test").click();
    // The added test alone would miss a mutant.
    await expect(score(live)).toHaveText("100%");
  }
  const hiddenMain = all.nth(1);
  await button(hiddenMain, "Reset").click();
  await expect(editor(hiddenMain)).not.toContainText("fn main");
  await write(hiddenMain, `${WEAK_CHECK}\n#[test]\nfn edge() { ${EDGE_CHECK} }`);
  await expect(score(hiddenMain)).toHaveText("100%");
  await write(hiddenMain, `assert!(false);\n#[test]\nfn edge() { ${EDGE_CHECK} }`);
  await expect(hiddenMain.locator(".trouble")).toContainText("failed main");
});

test("marking a mutant as equivalent ignores it", async ({ page, pages }) => {
  const all = await open(page, pages, snippet() + snippet("", `# const A: u8 = 0;\nlet _ = A;\n${ADULT}\n${WEAK_CHECK}`));
  for (const live of await all.all()) {
    await survivors(live).click();
    await button(live, "Mark as equivalent").click();
    await expect(live.locator(".tally")).toContainText("1 ignored");
    await expect(editor(live)).toContainText(/mutarium: ignore boundary: [a-z ]*fn is_adult/);
  }
});

test("notes and panics cite the lines of the editor", async ({ page, pages }) => {
  const moved = "let b = a;\nfn f() {}\ndrop(a);";
  const blocks = [`let a = String::new();\n${moved}`, `# let a = String::new();\n${moved}`, "# let a = 1;\n# let b = 2;\nassert!(a > b);"];
  const all = await open(page, pages, blocks.map((code) => snippet("", code)).join(""));
  await expect(all.nth(0).locator(".trouble")).toContainText(/line 4.*line 2: value moved here/);
  await expect(all.nth(1).locator(".trouble")).toContainText(/line 3.*line 1: value moved here/);
  await expect(all.nth(2).locator(".trouble")).toContainText("panicked at snippet.rs:1:1");
  await button(all.nth(2), "Show hidden lines").click();
  await expect(all.nth(2).locator(".trouble")).toContainText("panicked at snippet.rs:3:1");
});

test("an embed shows what its block prints, as text", async ({ page, pages }) => {
  const live = await open(page, pages, snippet("", 'println!("<b>{}</b>", 6 * 7);'));
  await expect(live.getByRole("group", { name: "Output" })).toHaveText("<b>42</b>");
});

test("a lesson sends one event for each run, with that run's verdict", async ({ page, pages }) => {
  const listener = `<output></output><script>addEventListener("mutarium-result", ({ detail }) => document.querySelector("output").append(detail.goalMet + " "))</script>`;
  const live = await open(page, pages, listener + snippet('lesson="divide"'));
  const heard = page.locator("body > output");
  await expect(heard).toHaveText("false");
  await write(live, read("lessons/03-divide/solution.rs"));
  await expect(heard).toHaveText("false true");
  await button(live, "Reset").click();
  await expect(live.getByText("Lesson complete")).toBeHidden();
  await expect(heard).toHaveText("false true false");
});

test("a library's modules of the same name stay apart", async ({ page, pages }) => {
  put(pages.folder, {
    "lib.rs": "#![no_std]\npub mod a;\npub mod b;",
    "a.rs": "pub mod util;",
    "b.rs": "pub mod util;",
    "a/util.rs": `\n\n\npub ${ADULT}`,
    "b/util.rs": "pub const ADULT: u8 = 30;",
  });
  const code = `use club::a::util::is_adult;\nassert!(is_adult(club::b::util::ADULT) && !is_adult(5));`;
  const live = await open(page, pages, snippet('crate="club" library="lib.rs b.rs a.rs b/util.rs a/util.rs"', code));
  await expect(survivors(live)).toContainText("age");
  await expectEditKillsSurvivor(live);
});
