// The site for everyone: axe's rules, the keyboard, small screens, and browsers with parts switched off.

import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { button, editor, PARTY, score, shareLink, survivors, test, visit, write } from "./support.ts";

async function expectAccessible(page: Page, screen: string): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  expect.soft(found, screen).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, `${screen} scrolls sideways`).toBeLessThanOrEqual(0);
}

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [320, 1400]) {
    test(`axe finds nothing on any screen: ${colorScheme}, ${width} px`, async ({ page, site }) => {
      test.slow();
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await page.setViewportSize({ width, height: 900 });
      await visit(page, `${site.url}#/examples/club-entry`);
      await page.getByLabel("Shade coverage").check();
      await survivors(page).first().click();
      for (const step of ["Give me a hint", "Show a killing input", "Show a test", /other mutants/]) {
        await button(page, step).click();
      }
      await expectAccessible(page, "a mutant");
      for (const [name, content] of Object.entries({ Tests: ".tests", "Kill matrix": ".matrix", Figures: ".figures" })) {
        await button(page, name).click();
        await expect(page.locator(content)).toBeVisible();
        await expectAccessible(page, name);
      }
      await write(page, "mod stock;");
      await button(page, "Reset").click();
      for (const name of ["Settings", "Share", "History", "Files"]) {
        await button(page, name).click();
        await expectAccessible(page, name);
        await page.keyboard.press("Escape");
      }
      await write(page, "fn wrong(size: u8) -> u8 { szie }");
      await expect(page.locator(".trouble")).toContainText("E0425");
      await button(page, "Find").click();
      await expect(page.getByRole("textbox", { name: "Replace" })).toBeVisible();
      await expectAccessible(page, "an error and the search");
      await write(page, "fn half(size: u8) { size");
      await page.keyboard.type(".");
      await expect(page.getByRole("option").first()).toBeVisible();
      await expectAccessible(page, "completion");

      for (const [address, content] of Object.entries({
        "": ".mutant",
        examples: ".gallery",
        learn: ".parts",
        "learn/reading-a-test": ".trouble",
        "learn/divide": ".question",
        "learn/in-practice": ".triumph",
        "present/learn/party": ".gauge",
        glossary: ".glossary",
        "share/1/x": ".lead",
      })) {
        await page.goto(`${site.url}#/${address}`);
        await expect(page.locator(content).first()).toBeVisible();
        await expectAccessible(page, `#/${address}`);
      }
    });
  }
}

test("the keyboard passes through the editor to the results, which are announced", async ({ page, site }) => {
  await visit(page, site.url);
  await expect(page.getByRole("status").filter({ hasText: "Mutation score" })).toContainText("1 survived");
  await button(page, "Format").focus();
  await page.keyboard.press("Tab");
  await expect(editor(page)).toBeFocused();
  for (let stop = 0; stop < 6; stop++) await page.keyboard.press("Tab");
  await expect(survivors(page)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.locator(".detail")).toBeVisible();
});

test("the chosen theme outlasts a reload", async ({ page, site }) => {
  await visit(page, site.url);
  await button(page, "Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("markup in code, output, messages and links stays text", async ({ page, site }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await visit(page, site.url);
  const source = PARTY.replaceAll("We got a party!", markup).replace("beers {", `beers { print!("${markup}");`);
  await write(page, source);
  await visit(page, await shareLink(page));
  await survivors(page).first().click();
  await expect(page.locator(".detail")).toContainText(markup);
  await button(page, "Tests").click();
  await expect(page.locator(".output")).toHaveText(markup);
  await expect(page.locator("main img")).toHaveCount(0);

  await write(page, `#[test] fn fails() { panic!("${markup}"); }`);
  await expect(page.locator(".trouble")).toContainText(markup);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("on a phone no field makes the page zoom, and an opened mutant comes into view", async ({ page, site }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await visit(page, `${site.url}#/examples/club-entry`);
  await expect(editor(page)).toHaveCSS("font-size", "16px");
  await survivors(page).first().evaluate((row) => row.scrollIntoView({ block: "end" }));
  await survivors(page).first().click();
  await expect(page.locator(".detail .diff").first()).toBeInViewport({ ratio: 1 });
  await button(page, "Settings").click();
  await expect(page.getByLabel(/^Fuel/)).toHaveCSS("font-size", "16px");
});

test("a browser that is too old is told which ones work", async ({ page, site }) => {
  await page.addInitScript(() => (CSS.supports = () => false));
  await page.goto(site.url, { waitUntil: "networkidle" });
  await expect(page.getByText("Safari 17.5")).toBeVisible();
  await expect(editor(page)).toHaveCount(0);
});

for (const [feature, message] of Object.entries({ WebAssembly: "needs WebAssembly", Worker: "needs web workers" })) {
  test(`without ${feature}, plain HTML says so`, async ({ page, site }) => {
    await page.addInitScript((name) => Reflect.deleteProperty(window, name), feature);
    await page.goto(site.url);
    await expect(page.getByText(message)).toBeVisible();
    await expect(score(page)).toHaveCount(0);
  });
}
