// A newcomer's first minute, in Chromium and in Firefox.

import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { editor, score, startHost, survivors, test, visit } from "./support.ts";

test("the party survivor dies once 10 and 9 are tested", async ({ page, site }) => {
  await visit(page, site.url);
  await expect(page.locator(".gauge.coverage strong")).toHaveText("100%");
  await expect(survivors(page)).toHaveCount(1);
  await survivors(page).click();
  await expect(page.locator(".diff .added")).toContainText(["if 10 < beers {", "i32.lt_s"]);
  await expect(page.locator(".diff .removed")).toContainText(["if 10 <= beers {", "i32.le_s"]);

  for (const [before, after] of Object.entries({ 11: "10", 2: "9" })) {
    await editor(page).getByText(before, { exact: true }).dblclick();
    await page.keyboard.type(after);
  }
  await expect(editor(page)).toContainText("party_checker(9)");
  await expect(score(page)).toHaveText("100%");
  await expect(survivors(page)).toHaveCount(0);
});

// Playwright drives only its own patched Firefox, and Puppeteer the one that people have.
test("the same happens in Firefox", async () => {
  const site = await startHost();
  const firefox = await launch({ browser: "firefox", executablePath: process.env.MUTARIUM_FIREFOX, timeout: 0 });
  try {
    const page = await firefox.newPage();
    const texts = (selector: string) => page.$$eval(selector, (found) => found.map((each) => each.textContent));
    await page.goto(site.url);
    await expect.poll(() => texts(".mutant .verdict")).toEqual(["survived"]);
    await page.click(".mutant > button");
    await expect.poll(() => texts(".diff .added code")).toContain("if 10 < beers {");

    for (const [before, after] of Object.entries({ 11: "10", 2: "9" })) {
      await page.click(`::-p-xpath(//*[@class="syntax-number"][.="${before}"])`, { count: 2 });
      await page.keyboard.type(after);
    }
    await expect.poll(() => texts(".syntax-number")).toEqual(["10", "10", "9"]);
    await expect.poll(() => texts(".gauge.score strong")).toEqual(["100%"]);
  } finally {
    await firefox.close();
    site.stop();
  }
});
