// What the page shows and does while a run is long, stopped, or prints without end.

import { expect } from "@playwright/test";
import { button, download, editor, PARTY, read, score, survivors, test, visit, WANDER, write } from "./support.ts";

const SOLVED = read("tests/cases/classic/party_solved.rs");
const SLOW = "#[test] fn slow() { let mut at = 1u64; for _ in 0..400_000_000u32 { at = at.wrapping_mul(3) ^ 1 } assert!(at != 2); }";

test.beforeEach(({ page, site }) => visit(page, site.url));

test("a test that prints for ever is named as endless, and only the start of its output shows", async ({ page }) => {
  for (const body of [`loop { println!("again"); }`, `let mut n = 0u64; loop { n += 1; println!("{n}"); }`]) {
    await write(page, `#[test] fn talks() { ${body} }`);
    await expect(page.locator(".trouble")).toContainText(/never ends.*more characters/s);
    expect((await page.locator(".output").innerText()).length).toBeLessThan(6000);
    await write(page, PARTY);
    await expect(page.locator(".trouble")).toHaveCount(0);
  }
});

test("results from before a stopped run are marked as old, and the keyboard keeps its place", async ({ page }) => {
  await write(page, SOLVED);
  await expect(score(page)).toHaveText("100%");
  await write(page, `${SOLVED}\n#[test] fn hangs() { ${WANDER} }`);
  await button(page, "Stop").click();
  await expect(page.getByText("Old results")).toBeVisible();
  await expect(page.locator(".findings")).toHaveAttribute("inert");
  await expect(page.getByRole("group", { name: "Results" }).and(page.locator(":focus-within"))).toBeVisible();
  await button(page, "Report").click();
  await expect(page.locator(".notice")).toContainText("There is no report");
});

test("a report is of the operators that are chosen, and a double click adds one test", async ({ page }) => {
  await write(page, `// slow\n${PARTY}\n${SLOW}`);
  await expect(page.locator(".lines .line-number")).toHaveText("Line 3");
  await button(page, "Settings").click();
  await page.getByRole("checkbox", { name: /^boundary/ }).uncheck();
  await page.keyboard.press("Escape");
  expect(await download(page, "Report")).not.toContain('"Survived"');

  await button(page, "Reset").click();
  await write(page, `// again\n${PARTY}\n${SLOW}`);
  await expect(page.locator(".lines .line-number")).toHaveText("Line 3");
  await survivors(page).click();
  for (const step of ["Give me a hint", "Show a killing input", "Show a test"]) await button(page, step).click();
  await button(page, "Add this test").evaluate((add: HTMLElement) => [add.click(), add.click()]);
  await expect(score(page)).toHaveText("100%");
  await expect(editor(page)).toBeFocused();
});

test("the matrix says that no test is run against an ignored mutant", async ({ page }) => {
  await write(page, PARTY.replace("    if 10", "    // mutarium: ignore boundary: why not\n    if 10"));
  await button(page, "Kill matrix").click();
  await expect(page.locator("tr.ignored td").first()).toHaveAttribute("aria-label", "is not run against it");
});
