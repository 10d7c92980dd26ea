// What the editor knows of Rust: colours, indentation and brackets, and what the engine tells it.

import { expect, type Page } from "@playwright/test";
import { button, download, editor, PARTY, score, test, upload, visit, write } from "./support.ts";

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
  await page.waitForLoadState("networkidle");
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

test("Tab indents once the editor is in use, and Escape frees it", async ({ page }) => {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.type("fn a() {}");
  await page.keyboard.press("Home");
  for (const key of ["Tab", "Tab", "Shift+Tab"]) await page.keyboard.press(key);
  await expect(page.getByText("Esc, then Tab, leaves the editor")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(editor(page)).not.toBeFocused();
  expect(await download(page, "Save")).toBe("    fn a() {}");
});

test("a file with Windows line endings opens as it is", async ({ page }) => {
  await upload(page, "Open", `\uFEFF// mine\r\n${PARTY.replaceAll("\n", "\r\n")}`);
  await expect(editor(page)).toContainText("// mine");
  expect(await download(page, "Save")).toBe(`// mine\n${PARTY}`);
});

test("a missing brace is shown where it belongs, and a slip is mended with a click", async ({ page }) => {
  await write(page, PARTY.replace('party!";\n    }', 'party!";'));
  await expect(page.locator(".trouble")).toContainText(/line 2: this \{ seems to lack.*line 3: by the indentation/);
  await write(page, "fn f(a: u8) -> usize { let all = HashSet::new(); all.insert(a); retrun all.len(); }");
  for (const fix of ["Change to return", "Import std::collections::HashSet", "Make all mutable"]) await button(page, fix).click();
  await expect(page.locator(".trouble")).toContainText("no tests");
  await expect(editor(page)).toContainText("let mut all");
});

test("completion offers fields and methods in code that does not parse", async ({ page }) => {
  await write(page, "struct Cart { items: Vec<u8> }\nfn size(cart: &Cart) -> usize {\n    if cart");
  await expect(page.locator(".trouble")).toContainText("unclosed");
  await page.keyboard.type(".");
  await expect(page.getByRole("option").first()).toHaveText("itemsVec<u8>");
  await page.getByRole("option").first().click();
  await page.keyboard.type(".is_em");
  await page.getByRole("option", { name: "is_empty(&self) -> bool" }).click();
  await expect(editor(page)).toContainText("if cart.items.is_empty");
});

test("a name shows its signature under the pointer, and leads to its definition", async ({ page }) => {
  await write(page, "fn twice(n: u8) -> u8 { n * 2 }\n\n#[test]\nfn doubles() { let four = twice(2); assert_eq!(four, 4); }");
  const call = editor(page).getByText("twice").last();
  await expect(async () => {
    await page.mouse.move(0, 0);
    await call.hover();
    await expect(page.locator(".description")).toHaveText("fn twice(n: u8) -> u8", { timeout: 3000 });
  }).toPass();
  await call.click({ modifiers: ["ControlOrMeta"] });
  await expect(page.locator(".cm-lineNumbers .cm-activeLineGutter")).toHaveText("1");
});

test("a file can be formatted, searched and folded", async ({ page }) => {
  await write(page, "fn  a(){\n// why\nlet b=1;}");
  await button(page, "Format").click();
  await expect(editor(page)).toContainText("let b = 1;");
  await button(page, "Find").click();
  await page.getByRole("textbox", { name: "Find" }).pressSequentially("why");
  await page.getByRole("textbox", { name: "Replace" }).pressSequentially("how");
  await button(page, "replace all").click();
  expect(await download(page, "Save")).toBe("fn a() {\n    // how\n    let b = 1;\n}\n");
  await page.getByTitle("Fold line").last().click();
  await expect(editor(page)).not.toContainText("let b");
});

test("Vim keys are a choice that lasts", async ({ page }) => {
  await button(page, "Settings").click();
  await page.getByLabel("Vim keys").check();
  await page.reload();
  await expect(score(page)).toBeVisible();
  await expect(page.locator(".cm-vimMode")).toBeVisible();
  await editor(page).pressSequentially("ggdd");
  expect(await download(page, "Save")).toBe(PARTY.slice(PARTY.indexOf("\n") + 1));
});
