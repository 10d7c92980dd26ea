// What the browser tests share: a static host for the built site, and a visitor's gestures.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import sirv from "sirv";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const DIST = path.join(ROOT, "dist");
export const PARTY = read("tests/cases/classic/party.rs");

/** Every test runs under a sub-path and this policy. CodeMirror writes a style element of its own. */
const SUB_PATH = "/some/where/";
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'";

export function read(file: string): string {
  return readFileSync(path.join(ROOT, file), "utf8");
}

export interface Host {
  url: string;
  /** The folder that is served, which a test may change. */
  folder: string;
  stop: () => void;
}

export async function startHost(headers: Record<string, string> = { "Content-Security-Policy": POLICY }): Promise<Host> {
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (request.url?.startsWith(SUB_PATH)) {
      request.url = request.url.slice(SUB_PATH.length - 1);
      sirv(host.folder, { dev: true })(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (!address || typeof address === "string") throw new Error("the server has no port");
  const stop = () => server.close().closeAllConnections();
  const host: Host = { url: `http://127.0.0.1:${address.port}${SUB_PATH}`, folder: DIST, stop };
  return host;
}

/** Besides their own assertions, all tests demand that the page throws nothing and asks no other origin. */
export const test = base.extend<{ site: Host }>({
  site: async ({ context }, use) => {
    const site = await startHost();
    const faults: string[] = [];
    context.on("weberror", (event) => faults.push(event.error().message));
    context.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
    });
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(site.url).origin) faults.push(`asked for ${request.url()}`);
    });
    await use(site);
    site.stop();
    expect(faults).toEqual([]);
  },
});

export function editor(page: Page): Locator {
  return page.getByRole("textbox", { name: "Rust code and tests" });
}

export function score(page: Page): Locator {
  return page.locator(".gauge.score strong");
}

export function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function survivors(page: Page): Locator {
  return page.locator(".mutant > button", { hasText: "survived" });
}

/** Opens the playground, and waits for its first verdicts. */
export async function visit(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await expect(score(page)).toBeVisible();
}

export async function write(page: Page, source: string): Promise<void> {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await editor(page).evaluate((content, text) => {
    const event = new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData: new DataTransfer() });
    event.clipboardData?.setData("text/plain", text);
    content.dispatchEvent(event);
  }, source);
}

/** Presses a button that saves a file, and gives the file's text. */
export async function download(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await file.path(), "utf8");
}

export async function upload(page: Page, name: string, content: string | Buffer): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles({ name: "file", mimeType: "text/plain", buffer: Buffer.from(content) });
}

export async function shareLink(page: Page): Promise<string> {
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}
