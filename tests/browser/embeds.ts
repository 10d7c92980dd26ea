// What the tests of embeds share: a weakly tested block, and a page around it.

import { expect, type Locator, type Page } from "@playwright/test";
import { editor, put, score, survivors } from "./support.ts";

export const ADULT = "fn is_adult(age: u8) -> bool { age >= 18 }";
export const WEAK_CHECK = "assert!(is_adult(30) && !is_adult(5));";
export const EDGE_CHECK = "assert!(is_adult(18));";

export function snippet(attributes = "", code = `${ADULT}\n${WEAK_CHECK}`): string {
  const text = code.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<mutarium-snippet ${attributes}><pre><code>${text}</code></pre></mutarium-snippet>`;
}

export function html(head: string, body: string): string {
  return `<!doctype html><html lang="en"><title>Docs</title><link rel="icon" href="data:,">${head}<body>${body}</body></html>`;
}

export async function open(page: Page, pages: { url: string; folder: string; embedScript: string }, body: string) {
  put(pages.folder, { "index.html": html(`<script src="${pages.embedScript}"></script>`, body) });
  await page.goto(pages.url);
  return page.locator("mutarium-snippet");
}

/** Types one more assertion, letter by letter, which must take the score to 100%. */
export async function expectEditKillsSurvivor(live: Locator, assertion = EDGE_CHECK): Promise<void> {
  await live.scrollIntoViewIfNeeded();
  await expect(survivors(live)).toHaveCount(1);
  await editor(live).press("ControlOrMeta+End");
  await editor(live).pressSequentially(`\n${assertion}`);
  await expect(score(live)).toHaveText("100%");
}
