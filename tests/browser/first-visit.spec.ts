// What a first visit waits for, and what it costs.

import { readFileSync } from "node:fs";
import path from "node:path";
import { brotliCompressSync } from "node:zlib";
import { expect, type Route } from "@playwright/test";
import { button, DIST, editor, score, test } from "./support.ts";

const BUDGET_BYTES = 1_500_000;

test("a lesson's text and code show before the engine arrives", async ({ page, site }) => {
  const held = new Promise<Route>((resolve) => void page.route("**/engine-*.wasm", resolve));
  await page.goto(`${site.url}#/learn/no-assertion`);
  await expect(page.locator(".reading .prose").first()).toContainText(/\w+ \w+/);
  await expect(editor(page)).toContainText("#[test]");
  await expect(button(page, /^Hint 1/)).toBeVisible();
  await expect(score(page)).toHaveCount(0);
  await (await held).continue();
  await expect(score(page)).toBeVisible();
});

test("the page's files and the engine are all asked for before any of them has come", async ({ page, site }) => {
  const asked = new Set<string>();
  await page.route(/\.(wasm|json)$/, (route) => void asked.add(/(\w+)-\w+\.\w+$/.exec(route.request().url())?.[1] ?? ""));
  await page.goto(site.url, { waitUntil: "commit" });
  await expect.poll(() => [...asked].toSorted()).toEqual(["course", "engine", "page"]);
});

for (const [screen, address] of Object.entries({ "the playground": "", "a lesson": "#/learn/no-assertion" })) {
  test(`a first visit to ${screen} fetches each file once, and at most 1.5 MB, up to its verdicts`, async ({ page, context, site }) => {
    const files: string[] = [];
    context.on("request", (request) => files.push(request.url().slice(site.url.length) || "index.html"));
    // The request marks the moment among the others, however late this test hears of it.
    await page.addInitScript(() => {
      new MutationObserver((_, observer) => {
        if (!document.querySelector(".gauge.score")) return;
        observer.disconnect();
        void fetch("verdicts");
      }).observe(document, { subtree: true, childList: true });
    });
    await page.goto(site.url + address);
    await expect.poll(() => files).toContain("verdicts");

    const needed = files.slice(0, files.indexOf("verdicts"));
    // The icon is both the tab's and the masthead's, and this host lets nothing be cached.
    expect(needed.filter((file, index) => needed.indexOf(file) < index && !file.includes("icon"))).toEqual([]);
    expect(needed.filter((file) => /viewer|snippet|offline/.test(file))).toEqual([]);
    const sizes = needed.map((file) => brotliCompressSync(readFileSync(path.join(DIST, file))).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(BUDGET_BYTES);
  });
}
