// The playground's editor, results and tools.

import { expect } from "@playwright/test";
import { button, download, editor, PARTY, read, score, shareLink, survivors, test, upload, visit, WANDER, write } from "./support.ts";

test.beforeEach(({ page, site }) => visit(page, site.url));

test("an error shows in the editor, and the last results stay dimmed", async ({ page }) => {
  await write(page, PARTY.replace("<= beers", "<= bears"));
  await expect(page.locator(".trouble")).toContainText(/does not compile.*E0425.*line 2/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("bears");
  await expect(page.locator(".findings[inert] .mutant")).toHaveCount(1);
  await write(page, PARTY);
  await expect(page.locator(".findings:not([inert])")).toBeVisible();
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("bad input gets its cause named, and the page stays usable", async ({ page }) => {
  const results = page.getByRole("group", { name: "Results" });
  for (const [source, message] of [
    ["fn broken( {", "does not compile"],
    [" ", "Nothing to mutate"],
    ["pub fn next(a: i32) -> i32 { a + 1 }", "There are no tests"],
    ["#[test] fn dates() { chrono::Utc::now(); }", "beyond mutarium's compiler"],
    [`fn deep() -> i32 { ${"(".repeat(20_000)}1${")".repeat(20_000)} }`, /nest/],
    [PARTY, "1 survived"],
  ] as const) {
    await write(page, source);
    await expect(results).toContainText(message);
  }
});

test("a partial result names what is left out, and says so beside the score", async ({ page }) => {
  await write(page, `${PARTY}\nfn away() { chrono::Utc::now(); }\n#[test]\nfn leaves() { away() }\n`);
  await expect(page.locator(".summary")).toContainText("This result is partial, with 2 parts left out");
  await expect(page.locator(".trouble li", { hasText: /^left out/ })).toHaveText([/away.*chrono/, /leaves.*reaches/]);
  await expect(survivors(page)).toHaveCount(1);
  await write(page, PARTY);
  await expect(page.locator(".summary")).not.toContainText("partial");
});

test("a failed assertion shows its two sides and the test's output", async ({ page }) => {
  await write(page, '#[test]\nfn sums() {\n    println!("adding");\n    assert_eq!(2 + 2, 5);\n}\n');
  await expect(page.locator(".trouble")).toContainText("1 test fails on the original code");
  await expect(page.locator(".trouble dd")).toHaveText(["4", "5"]);
  await expect(page.locator(".trouble .output")).toHaveText("adding");
});

test("a survivor is marked in the source, and coverage can be shaded", async ({ page }) => {
  await page.locator(".line-badge").click();
  await expect(survivors(page)).toHaveAttribute("aria-expanded", "true");
  await expect(page.locator(".mark.survived")).toContainText("<=");
  await expect(page.locator(".detail")).toContainText(/Tests run.*_beers.*_beers.*Fuel[1-9][\d,]* of [1-9]\d{0,2}(,\d{3})+/);

  await write(page, PARTY.replace("party_checker(11), \"We got a party!\"", "1, 1"));
  await page.getByLabel("Shade coverage").check();
  await expect(page.locator(".shaded .line-uncovered")).toContainText("We got a party!");
});

test("help comes a step at a time, and the offered test kills the survivor", async ({ page }) => {
  await survivors(page).click();
  await button(page, "Give me a hint").click();
  await expect(page.locator(".step")).toHaveCount(1);
  await button(page, "Show a killing input").click();
  await expect(page.locator(".step").last()).toContainText("party_checker(10)");
  await button(page, "Show a test").click();
  await button(page, "Add this test").click();
  await expect(score(page)).toHaveText("100%");
});

test("marking a mutant as equivalent writes the comment that ignores it", async ({ page }) => {
  await survivors(page).click();
  await button(page, "Mark as equivalent").click();
  await page.keyboard.type("my reason");
  await expect(editor(page)).toContainText("// mutarium: ignore boundary: my reason");
  await expect(page.locator(".tally")).toContainText("1 ignored");
});

test("the kill matrix shows which test kills which mutant", async ({ page }) => {
  await button(page, "Kill matrix").click();
  await expect(page.locator(".matrix thead span")).toHaveText(["eleven_beers", "two_beers"]);
  await expect(page.locator(".matrix .survived .cell")).toHaveText(["○", "○"]);
  await expect(page.locator(".matrix .killed").first().locator(".cell")).toHaveText(["✕", "✕"]);
});

test("operators can be chosen", async ({ page }) => {
  await button(page, "Settings").click();
  await page.getByRole("checkbox", { name: /^boundary/ }).uncheck();
  await expect(score(page)).toHaveText("100%");
  await page.getByLabel("Preset").selectOption({ label: "all" });
  await expect(page.getByRole("checkbox", { name: /^integer/ })).toBeChecked();
  await expect(survivors(page).filter({ hasText: "10 becomes 9" })).toHaveCount(1);
});

test("an endless test runs out of fuel, and a long run can be stopped", async ({ page }) => {
  await write(page, "#[test]\nfn spins() {\n    loop {}\n}\n");
  await expect(page.locator(".trouble")).toContainText(/spins.*fuel.*never ends/);

  await write(page, `#[test] fn wanders() { ${WANDER} }`);
  await button(page, "Settings").click();
  await page.getByLabel(/^Fuel/).selectOption({ label: "× 1000" });
  await page.keyboard.press("Escape");
  await button(page, "Stop").click();
  await expect(button(page, "Run again")).toBeVisible();
  await write(page, PARTY.replace("(11)", "(10)"));
  await expect(score(page)).toHaveText("100%");
});

test("all other verdicts show while a doubtful mutant runs on", async ({ page }) => {
  await button(page, "Settings").click();
  await page.getByLabel(/^Fuel/).selectOption({ label: "× 10" });
  await page.keyboard.press("Escape");
  const stay = "fn stay(is_home: bool) { if !is_home { wander() } }\n#[test] fn stays() { stay(true) }\n";
  await write(page, `#[mutants::skip]\nfn wander() { ${WANDER} }\n${stay}${PARTY}`);
  await expect(page.locator(".tally")).toContainText(/killed.*1 not run/);
  await expect(survivors(page).filter({ hasText: "<= becomes <" })).toHaveCount(1);
  await button(page, "Stop").click();
});

test("the detail tells a test that ran out of fuel from one that passed or failed", async ({ page }) => {
  const halve = "fn halvings(mut n: u32) -> u32 { let mut count = 0; while n >= 2 { n /= 2; count += 1 } count }\n";
  const one = "#[test] fn one() { assert_eq!(halvings(1), 0) }\n";
  const detail = page.locator(".detail");
  const open = async () => {
    await page.getByText(/other mutants/).click();
    await page.locator(".mutant > button", { hasText: ">= becomes <" }).click();
  };
  await write(page, halve + one);
  await expect(page.locator(".tally")).toContainText("timed out");
  await open();
  await expect(detail).toContainText(/one ran out of fuel, in a loop that is proved endless/);

  await write(page, `${halve}${one}#[test] fn eight() { assert_eq!(halvings(8), 3) }\n`);
  await expect(detail.getByRole("listitem")).toHaveText(["one ran out of fuel", "eight failed"]);
});

test("a long run streams its verdicts, and the newest edit wins", async ({ page }) => {
  await button(page, "Settings").click();
  await page.getByLabel(/^Fuel/).selectOption({ label: "× 1000" });
  await page.keyboard.press("Escape");
  // A mutant gets a multiple of its test's fuel before any proof is tried.
  const work = "for _ in 0..5000 { std::hint::black_box(0); }";
  const functions = Array.from({ length: 200 }, (_, index) => index).map(
    (index) => `fn f${index}(n: u8) { while n == 1 {} }\n#[test] fn t${index}() { f${index}(0); ${work} }\n`,
  );
  await write(page, functions.join(""));
  await expect(page.locator(".progress")).toContainText(/Running: [1-9]\d* of 200 mutants/);
  await expect(page.locator(".tally")).toContainText(/timed out.*not run/);
  await write(page, PARTY);
  await expect(survivors(page)).toHaveCount(1);
  await expect(page.locator(".progress")).toHaveCount(0);
});

function untested(count: number): string {
  return Array.from({ length: count }, (_, index) => `pub fn f${index}() -> bool { true }\n`).join("");
}

test("a report that is read in slices arrives whole, and the newest edit wins", async ({ page }) => {
  await write(page, PARTY + untested(3000));
  await expect(page.locator(".tally")).toContainText("1 survived3,000 not covered5 killed");
  await write(page, PARTY + untested(2000));
  await write(page, untested(1000) + PARTY);
  await expect(page.locator(".tally")).toContainText("1 survived1,000 not covered5 killed");
  await expect(page.locator(".mark.survived")).toContainText("<=");
});

test("a button adds an empty test", async ({ page }) => {
  await button(page, "Add test").click();
  await page.keyboard.type('assert_ne!(party_checker(10), party_checker(9));');
  await expect(score(page)).toHaveText("100%");
  await button(page, "Tests").click();
  await expect(page.locator(".tests")).toContainText("new_test_1");
});

test("a file can be opened and saved, and one that is not text is refused", async ({ page }) => {
  const source = read("tests/cases/classic/divide.rs");
  await upload(page, "Open", source);
  await expect(editor(page)).toContainText("x / y");
  await upload(page, "Open", Buffer.from([0xff, 0xfe, 0]));
  await expect(page.locator(".notice")).toContainText("not UTF-8");
  expect(await download(page, "Save")).toBe(source);
});

test("the HTML report shows the mutants with no network", async ({ page, browser }) => {
  const report = await browser.newPage({ offline: true });
  await report.setContent(await download(page, "Report"));
  await expect(report.getByRole("row", { name: /snippet\.rs/ })).toContainText("83.33");
  await report.close();
});

test("every example has passing tests and a mutant that escapes", async ({ page }) => {
  await page.getByRole("link", { name: "Examples" }).click();
  const links = page.locator(".gallery a");
  await expect(links.first()).toBeVisible();
  for (const title of await links.allTextContents()) {
    await page.getByRole("link", { name: title }).click();
    await expect(page.locator(".mutant").first(), title).toContainText(/survived|not covered/);
    await page.goBack();
  }
  await page.goForward();
  await expect(score(page)).toBeVisible();
});

test("ignored tests are counted, and a switch runs them", async ({ page }) => {
  const source = `fn is_low(n: u8) -> bool { n < 3 }
#[test] fn one() { assert!(is_low(1)); }
#[test] #[ignore] fn three() { assert!(!is_low(3)); }`;
  const [note, toggle] = [page.getByText("1 of 2 tests ignored."), page.getByLabel("Run ignored tests")];
  await expect(toggle).toHaveCount(0);
  await write(page, source);
  await expect(note).toBeVisible();
  await expect(survivors(page).first()).toBeVisible();
  expect(await download(page, "Report")).toContain("1 of 2 tests ignored.");

  await toggle.check();
  await expect(score(page)).toHaveText("100%");
  await expect(note).toHaveCount(0);
  await visit(page, await shareLink(page));
  await expect(page).toHaveURL(/#\/share\//);
  await expect(toggle).toBeChecked();

  // The switch can still be reached when a test that it included fails.
  await write(page, source.replace("is_low(3)", "is_low(2)"));
  await expect(page.getByText("1 test fails on the original code").last()).toBeVisible();
  await toggle.uncheck();
  await expect(note).toBeVisible();
  await expect(toggle).toBeFocused();
});
