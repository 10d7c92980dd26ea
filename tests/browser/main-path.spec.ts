// A newcomer's first minute, in every browser.

import { expect } from "@playwright/test";
import { editor, score, survivors, test, visit } from "./support.ts";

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
