// The course, finished through the page, and the ways in which it must not be finished.

import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import { button, read, ROOT, score, test, write } from "./support.ts";

const FOLDERS = readdirSync(path.join(ROOT, "lessons")).filter((name) => /^\d+-/.test(name));

function lessonFile(slug: string, file: string): string {
  return read(`lessons/${FOLDERS.find((folder) => folder.replace(/^\d+-/, "") === slug)}/${file}`);
}

function unmet(page: Page) {
  return page.locator(".goal li", { hasText: "Not yet" });
}

test("every lesson can be finished, one after the other", async ({ page, site }) => {
  test.slow();
  await page.goto(`${site.url}#/learn`);
  await page.getByRole("link", { name: "Start the course" }).click();
  for (const [index, folder] of FOLDERS.entries()) {
    await test.step(folder, async () => {
      await expect(page.locator(".reading .eyebrow")).toContainText(`Lesson ${index + 1} of`);
      if (read(`lessons/${folder}/lesson.toml`).includes("[[predictions]]")) {
        await expect(page.locator(".question").first()).toBeVisible();
        for (const question of await page.locator(".question").all()) {
          await question.getByRole("button", { name: "killed" }).click();
        }
        await button(page, "Show the results").click();
      }
      await expect(unmet(page).first()).toBeVisible();
      await write(page, read(`lessons/${folder}/solution.rs`));
      await page.locator(".goal.met").getByRole("link").click();
    });
  }
  await page.goto(`${site.url}#/learn`);
  await page.reload();
  await expect(page.getByRole("main")).toContainText(`${FOLDERS.length} of ${FOLDERS.length} lessons done`);
});

test("verdicts stay hidden until they have been guessed", async ({ page, site }) => {
  await page.goto(`${site.url}#/learn/divide`);
  const question = page.locator(".question", { hasText: "x - y" });
  await expect(question).toBeVisible();
  await expect(page.locator(".mark, .gauge")).toHaveCount(0);
  await question.getByRole("button", { name: "killed" }).click();
  await expect(question).toContainText("Not quite: survived");
  await button(page, "Skip to the results").click();
  await expect(score(page)).toBeVisible();
  await expect(page.locator(".mark.survived")).toHaveCount(1);
});

const party = lessonFile("party", "starter.rs");
const solvedParty = lessonFile("party", "solution.rs");
const IGNORE = "// mutarium: ignore boundary: no reason\n";
const FAILING = "#[test]\nfn fails() { assert_eq!(1, 2); }\n";

const CHEATS: [cheat: string, lesson: string, source: string, condition: string][] = [
  ["changing the code", "party", party.replace("10 <= beers", "11 == beers"), "code above the tests is unchanged"],
  ["deleting everything", "party", "#[test] fn nothing() {}", "code above the tests is unchanged"],
  ["skipping the function", "party", `#[mutants::skip]\n${party}`, "code above the tests is unchanged"],
  ["ignoring the survivor", "party", party.replace("    if 10", `${IGNORE}if 10`), "No mutant is ignored"],
  ["leaving a test failing", "party", solvedParty + FAILING, "Every test passes"],
  ["ignoring a failing test", "party", `${solvedParty}#[ignore]\n${FAILING}`, "Every test passes"],
  [
    "calling a real bug equivalent",
    "equivalent",
    lessonFile("equivalent", "solution.rs").replace("    degrees > 30", `${IGNORE}degrees > 30`),
    "Only equivalent mutants are ignored",
  ],
  [
    "killing only the visible mutant",
    "overfitting",
    `${lessonFile("overfitting", "starter.rs")}#[test] fn edge() { assert_eq!(parcel(5, false), 4); }`,
    "hidden mutant",
  ],
  [
    "enshrining the bug",
    "real-bug",
    `${lessonFile("real-bug", "starter.rs")}#[test] fn edge() { assert_eq!(total(50), 55); }`,
    "does what its comment says",
  ],
  [
    "attacking the tests as well",
    "score",
    lessonFile("score", "starter.rs").replace("return 7", "return 8").replace("(80), 7", "(80), 8"),
    "The tests are unchanged",
  ],
];

for (const [cheat, lesson, source, condition] of CHEATS) {
  test(`${cheat} does not finish a lesson`, async ({ page, site }) => {
    await page.goto(`${site.url}#/learn/${lesson}`);
    await expect(unmet(page).first()).toBeVisible();
    await write(page, source);
    await expect(page.locator(".results")).toHaveAttribute("aria-busy", "false");
    await expect(page.locator(".goal")).toHaveAttribute("aria-busy", "false");
    await expect(unmet(page).filter({ hasText: condition })).toBeVisible();
  });
}
