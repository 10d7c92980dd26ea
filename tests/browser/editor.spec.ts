// What the editor knows of Rust: colours, indentation and brackets.

import { expect, type Page } from "@playwright/test";
import { download, editor, test, visit, write } from "./support.ts";

test.beforeEach(({ page, site }) => visit(page, site.url));

/** All the text of one colour. Underlines and matched brackets cut it into pieces. */
async function coloured(page: Page, kind: string): Promise<string> {
  return (await editor(page).locator(`.syntax-${kind}`).allTextContents()).join("");
}

test("each kind of token has its colour", async ({ page }) => {
  await write(page, String.raw`#[derive(Debug)]
fn name<'a>(text: &'a str) -> Option<u8> { /* a /* nested */ one */
    let all = (r#"raw " \"#, "two
lines \" // no comment", '"', b'\'', 1.5e-3, 0..0xff, pair.0.1, true);
    assert!(a != b); // done
    std::mem::take(text.len(), MAX)
}`);
  const expected = {
    keyword: ["fn", "let"],
    function: ["name", "take"],
    type: ["str", "Option", "u8", "std", "mem"],
    macro: ["#[derive(Debug)]", "assert!"],
    comment: ["/* a /* nested */ one */", "// done"],
    string: [String.raw`r#"raw " \"#`, '"two', String.raw`lines \" // no comment"`, `'"'`, String.raw`b'\''`],
    number: ["1.5e-3", "0", "0xff", "0", "1", "true"],
  };
  for (const [kind, texts] of Object.entries(expected)) {
    await expect.poll(() => coloured(page, kind), kind).toBe(texts.join(""));
  }
});

test("typed lines are indented, and their brackets closed", async ({ page }) => {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.type("#[test]\nfn sums<'a>() {\nlet sum = [1, 2]\n.iter()\n.sum();\nif sum > 2 {\nok(\n1,");
  expect(await download(page, "Save")).toBe(`#[test]
fn sums<'a>() {
    let sum = [1, 2]
        .iter()
        .sum();
    if sum > 2 {
        ok(
            1,
        )
    }
}`);
});

test("a key comments a line out", async ({ page }) => {
  await write(page, "fn a() {}");
  await editor(page).press("ControlOrMeta+/");
  await expect.poll(() => coloured(page, "comment")).toBe("// fn a() {}");
});
