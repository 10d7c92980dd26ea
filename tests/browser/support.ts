// What the browser tests share: a static host for the built site, and a visitor's gestures.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import path from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import sirv from "sirv";
import type * as Mutarium from "../../www/src/mutarium.ts";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const DIST = path.join(ROOT, "dist");
export const PARTY = read("tests/cases/classic/party.rs");
/** Statements that never end, though nothing short of running them shows that. */
export const WANDER = "let mut at = 1u64; while at != 0 { at = at.wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(17) }";

/** Every test runs under a sub-path and this policy. CodeMirror writes a style element of its own. */
const SUB_PATH = "/some/where/";
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'";

export function read(file: string): string {
  return readFileSync(path.join(ROOT, file), "utf8");
}

/** Writes files, given by their paths, into a folder. */
export function put(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
}

export const COMMAND = process.env.MUTARIUM_COMMAND ?? "mutarium";
export const ENVIRONMENT = {
  ...process.env,
  MUTARIUM_SITE: DIST,
  // The build of the site has compiled the shelf into this.
  MUTARIUM_CACHE: path.join(ROOT, "target/web/cache"),
  PATH: [path.dirname(COMMAND), process.env.PATH].join(path.delimiter),
};

/** Runs a program that must end with the given status, and gives all that it printed. */
export function execute(cwd: string, program: string, words: string[], expected = 0): { stdout: string; all: string } {
  mkdirSync(cwd, { recursive: true });
  const { status, stdout, stderr, error } = spawnSync(program, words, { cwd, env: ENVIRONMENT, encoding: "utf8", maxBuffer: Infinity });
  if (error) throw error;
  expect(status, `${program} ${words.join(" ")}\n${stderr}${stdout.slice(0, 2000)}`).toBe(expected);
  return { stdout, all: stdout + stderr };
}

/** Starts `mutarium serve` on a free port of loopback. */
export async function serve(cwd: string, words: string[]) {
  const server = spawn(COMMAND, ["serve", "--port", "0", ...words], { cwd, env: ENVIRONMENT });
  let printed = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text: Buffer) => (printed += text.toString()));
  await expect.poll(() => printed).toMatch(/http:\/\/127\.0\.0\.1:\d+\//);
  const url = /http:\S+/.exec(printed)?.[0] ?? "";
  return { url, printed: () => printed, [Symbol.dispose]: () => server.kill() };
}

export interface Host {
  url: string;
  /** The folder that is served, which a test may change. */
  folder: string;
  /** A test may answer some requests itself, and says whether it has. */
  intercept?: (address: string, response: ServerResponse) => boolean;
  stop: () => void;
}

export async function startHost(headers: Record<string, string> = { "Content-Security-Policy": POLICY }): Promise<Host> {
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (host.intercept?.(request.url ?? "", response)) return;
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

interface Fixtures {
  /** The origins that a page may ask. Tests that use it also demand that no page throws. */
  origins: Set<string>;
  site: Host;
  /** Somebody's own pages, in a new folder, and the site's files on a second origin. */
  pages: Host & { embedScript: string };
}

export const test = base.extend<Fixtures>({
  origins: async ({ context }, use) => {
    const origins = new Set<string>();
    const faults: string[] = [];
    context.on("weberror", (event) => faults.push(event.error().message));
    context.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
    });
    context.on("request", (request) => {
      const { protocol, origin } = new URL(request.url());
      if (protocol.startsWith("http") && !origins.has(origin)) faults.push(`asked for ${request.url()}`);
    });
    await use(origins);
    expect(faults).toEqual([]);
  },
  site: async ({ origins }, use) => {
    const site = await startHost();
    origins.add(new URL(site.url).origin);
    await use(site);
    site.stop();
  },
  pages: async ({ origins }, use, { outputDir }) => {
    const hosts = await Promise.all([startHost({}), startHost({ "Access-Control-Allow-Origin": "*" })]);
    for (const { url } of hosts) origins.add(new URL(url).origin);
    const [own, files] = hosts;
    await use(Object.assign(own, { folder: outputDir, embedScript: `${files.url}embed.js` }));
    for (const host of hosts) host.stop();
  },
});

/** A page, or one snippet in it. */
type Scope = Page | Locator;

export function editor(page: Scope): Locator {
  return page.getByRole("textbox", { name: "Rust code and tests" });
}

export function score(page: Scope): Locator {
  return page.locator(".gauge.score strong");
}

export function button(page: Scope, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function survivors(page: Scope): Locator {
  return page.locator(".mutant > button", { hasText: "survived" });
}

/** Opens the playground, and waits for its first verdicts. */
export async function visit(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await expect(score(page)).toBeVisible();
}

export async function write(page: Scope, source: string): Promise<void> {
  await editor(page).press("ControlOrMeta+a");
  await editor(page).evaluate((content, text) => {
    const event = new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData: new DataTransfer() });
    event.clipboardData?.setData("text/plain", text);
    content.dispatchEvent(event);
  }, source);
}

/**
 * Puts each text in the place of the last, waits for the next of the `shown` selectors, and now and then opens a mutant.
 * It loops inside the page: that is quicker, and each call from Playwright would leave some memory behind there.
 */
export async function writeInTurn(page: Page, texts: string[], shown: string[]): Promise<void> {
  await editor(page).evaluate(async (content, all) => {
    for (const [round, text] of all.texts.entries()) {
      const paste = new ClipboardEvent("paste", { bubbles: true, clipboardData: new DataTransfer() });
      paste.clipboardData?.setData("text/plain", text);
      const modifier = navigator.platform.startsWith("Mac") ? "metaKey" : "ctrlKey";
      content.dispatchEvent(new KeyboardEvent("keydown", { key: "a", [modifier]: true }));
      content.dispatchEvent(paste);
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(all.shown[round % all.shown.length] ?? ""));
      if (round % 20 === 1) document.querySelector<HTMLElement>(".mutant > button")?.click();
    }
  }, { texts, shown });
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

/** The answer of the browser module's `run`. */
export async function runInModule(page: Page, site: Host, source: string, options: object): Promise<unknown> {
  await page.goto(`${site.url}#/glossary`);
  const json = await page.evaluate(async (given) => {
    const mutarium: typeof Mutarium = await import(given.module);
    return JSON.stringify(await mutarium.run(given.source, given.options));
  }, { module: `${site.url}mutarium.js`, source, options });
  return JSON.parse(json);
}
