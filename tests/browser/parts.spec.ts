// The parts of the engine that load on demand: where they come from, and what happens when they do not come.

import { readdirSync, readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, type JSHandle, type Page } from "@playwright/test";
import type * as Mutarium from "../../www/src/mutarium.ts";
import { button, COMMAND, DIST, execute, type Host, PARTY, put, ROOT, score, survivors, test, visit, write } from "./support.ts";

/** It needs `code_second` and `std_maths`, and its tests kill every mutant. */
const SINE = "fn wave(x: f64) -> f64 { x.sin() + 2.0 }\n#[test] fn rises() { assert!((wave(1.0) - 2.841).abs() < 0.001); }";
/** It needs three parts of `std`. */
const ALL_THREE = `use std::io::Write;
  fn log(x: f64) -> Vec<u8> {
    let lines = std::sync::Mutex::new(Vec::new());
    write!(lines.lock().unwrap(), "{:.2}", x.ln() * 2.0).unwrap();
    lines.into_inner().unwrap()
  }
  #[test] fn writes() { assert_eq!(log(1.0), b"0.00"); }`;
const PASSED = { diagnostics: [], tests: [{ outcome: "passed" }] };
const REFUSAL = "This code needs a part of mutarium (std_maths) that could not be loaded";

const MATHS = readdirSync(path.join(DIST, "assets")).find((name) => name.startsWith("part-std_maths-")) ?? "";
const WHOLE = readFileSync(path.join(DIST, "assets", MATHS));
const FOR_GOOD = { "Cache-Control": "max-age=31536000, immutable" };

type Answer = (response: ServerResponse) => unknown;

const notFound: Answer = (response) => response.writeHead(404).end();
const fallbackPage: Answer = (response) => response.writeHead(200, { ...FOR_GOOD, "Content-Type": "text/html" }).end("<!doctype html><p>Home");
const stall: Answer = (response) => response.writeHead(200, { "Content-Length": WHOLE.length }).write(WHOLE.subarray(0, 100));

/** Each with the reason that the message gives. */
const FAULTS: Record<string, [Answer, string]> = {
  "a missing file": [notFound, "status 404"],
  "a dropped connection": [(response) => response.destroy(), "the connection failed"],
  "a connection that drops halfway": [(response) => [stall(response), setTimeout(() => response.destroy(), 50)], "the connection failed"],
  "a truncated file": [(response) => response.writeHead(200, FOR_GOOD).end(WHOLE.subarray(0, -1)), "a damaged file"],
  "a host's fallback page": [fallbackPage, "a damaged file"],
};

/** Has the host give `answer` for `std_maths`, or the file without one. The list fills with the parts that are asked for. */
function watchParts(host: Host, answer?: Answer): string[] {
  const asked: string[] = [];
  host.intercept = (address, response) => {
    asked.push(...(/part-(\w+)-/.exec(address)?.slice(1) ?? []));
    if (!answer || !address.endsWith(MATHS)) return false;
    answer(response);
    return true;
  };
  return asked;
}

/** The module on a page of the site's origin that starts no service worker. */
async function load(page: Page, site: Host): Promise<JSHandle<typeof Mutarium>> {
  await page.goto(`${site.url}package.json`);
  return page.evaluateHandle((url): Promise<typeof Mutarium> => import(url), `${site.url}mutarium.js`);
}

function tryTest(mutarium: JSHandle<typeof Mutarium>, source: string): Promise<unknown> {
  return mutarium.evaluate((it, given) => it.test(given).catch(String), source);
}

function embedPage(script: string): string {
  const code = SINE.replaceAll("<", "&lt;");
  return `<!doctype html><link rel="icon" href="data:,">${script}<mutarium-snippet><pre><code>${code}</code></pre></mutarium-snippet>`;
}

async function expectSineRuns(page: Page): Promise<void> {
  await write(page, SINE);
  await expect(score(page)).toHaveText("100%");
}

async function keptOffline(page: Page): Promise<void> {
  await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.getRegistration())?.active?.state)).toBe("activated");
}

test("each part is fetched when it is first needed, once, and the report is the command's", async ({ page, site }, { outputDir }) => {
  const asked = watchParts(site);
  const mutarium = await load(page, site);
  await mutarium.evaluate((it, party) => it.run(party), PARTY);
  expect(asked).toEqual([]);

  put(outputDir, { "snippet.rs": ALL_THREE });
  const expected: unknown = JSON.parse(execute(outputDir, COMMAND, ["run", "snippet.rs", "--explain", "--format", "json"]).stdout);
  const twice = await mutarium.evaluate((it, source) => Promise.all([1, 2].map(() => it.run(source, { explain: true }))), ALL_THREE);
  expect(twice).toEqual([expected, expected]);

  // A call that fails has its worker replaced.
  const [worker] = page.workers();
  await mutarium.evaluate((it) => it.run("", { operators: "none such" }).catch(String));
  expect(await tryTest(mutarium, ALL_THREE)).toMatchObject(PASSED);
  await expect.poll(() => page.workers()).not.toContain(worker);
  expect(asked.toSorted()).toEqual(["code", "code_second", "std_io", "std_maths", "std_rare"]);
});

for (const [fault, [answer, reason]] of Object.entries(FAULTS)) {
  test(`the module names ${fault}, and a later call works`, async ({ page, site }) => {
    watchParts(site, answer);
    const mutarium = await load(page, site);
    const message = await tryTest(mutarium, SINE);
    expect(message).toContain(REFUSAL);
    expect(message).toContain(reason);
    watchParts(site);
    expect(await tryTest(mutarium, SINE)).toMatchObject(PASSED);
  });
}

test("a stalled part holds up no other call, can be aborted, and comes on a later try", async ({ page, site }) => {
  const asked = watchParts(site, stall);
  const mutarium = await load(page, site);
  const stalled = await mutarium.evaluateHandle((it, source) => {
    const controller = new AbortController();
    return { controller, ending: it.test(source, { signal: controller.signal }).catch(String) };
  }, SINE);
  await expect.poll(() => asked).toEqual(["code_second", "std_maths"]);
  expect(await tryTest(mutarium, "#[test] fn plain() {}")).toMatchObject(PASSED);
  await stalled.evaluate(({ controller }) => controller.abort());
  expect(await stalled.evaluate(({ ending }) => ending)).toContain("AbortError");
  watchParts(site);
  expect(await tryTest(mutarium, SINE)).toMatchObject(PASSED);
});

test("a part that stays silent is given up", async ({ page, site }) => {
  const asked = watchParts(site, stall);
  await page.clock.install();
  const ending = tryTest(await load(page, site), SINE);
  await expect.poll(() => asked).toEqual(["code_second", "std_maths"]);
  const afterAMinute = async () => {
    await page.clock.fastForward("01:00");
    return Promise.race([ending, Promise.resolve("still waiting")]);
  };
  await expect.poll(afterAMinute).toContain("the server stopped answering");
});

test("with the server gone, a missing part leaves other snippets working", async ({ page, site }) => {
  const mutarium = await load(page, site);
  await tryTest(mutarium, "#[test] fn halves() { assert!(0.5 < 1.0) }");
  site.stop();
  expect(await tryTest(mutarium, SINE)).toContain(REFUSAL);
  expect(await tryTest(mutarium, "#[test] fn plain() {}")).toMatchObject(PASSED);
});

test("the page says that a part is missing, and runs again", async ({ page, site }) => {
  watchParts(site, fallbackPage);
  await visit(page, site.url);
  await write(page, SINE);
  await expect(page.locator(".progress")).toContainText(REFUSAL);
  watchParts(site);
  await button(page, "Run again").click();
  await expect(score(page)).toHaveText("100%");
});

test("after one visit that needed no part, a snippet that needs one runs offline", async ({ page, context, site }) => {
  await visit(page, site.url);
  await keptOffline(page);
  site.stop();
  await page.close();
  const later = await context.newPage();
  await visit(later, site.url);
  await expectSineRuns(later);
});

test("a wrong answer for a part is not kept for use offline", async ({ page, site }) => {
  const asked = watchParts(site, fallbackPage);
  await visit(page, site.url);
  await expect.poll(() => asked).toContain("std_maths");
  await expect.poll(() => page.evaluate(async () => Boolean((await navigator.serviceWorker.getRegistration())?.installing))).toBe(false);
  watchParts(site);
  await visit(page, site.url);
  await keptOffline(page);
  site.stop();
  await visit(page, site.url);
  await expectSineRuns(page);
});

test("without a service worker, an open tab has its parts before the server goes", async ({ page, site }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
  await visit(page, site.url);
  // A resource gets its timing entry once its last byte has arrived.
  const fetched = () => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  await expect.poll(fetched).toContainEqual(expect.stringContaining(MATHS));
  site.stop();
  await expectSineRuns(page);
});

test("the single file holds the parts", async ({ page, context, origins }, { outputDir }) => {
  origins.clear();
  execute(outputDir, COMMAND, ["export", "all.html", "--single-file"]);
  await context.setOffline(true);
  await visit(page, pathToFileURL(path.join(outputDir, "all.html")).href);
  await expectSineRuns(page);
  await write(page, ALL_THREE);
  await expect(survivors(page).first()).toBeVisible();
});

test("an embed from another origin says that a part is missing, and runs again", async ({ page, pages }) => {
  put(pages.folder, { "index.html": embedPage(`<script src="${pages.embedScript}"></script>`) });
  await page.route(`**/${MATHS}`, (route) => route.abort());
  await page.goto(pages.url);
  await expect(page.locator(".progress")).toContainText(REFUSAL);
  await page.unrouteAll();
  await button(page, "Run again").click();
  await expect(score(page)).toHaveText("100%");
});

test("a book holds the parts", async ({ page, pages }) => {
  put(pages.folder, {
    "book.toml": '[book]\ntitle = "Waves"\n',
    "src/SUMMARY.md": "- [Waves](part/waves.md)\n",
    "src/part/waves.md": `# Waves\n\n\`\`\`rust,mutarium\n${SINE}\n\`\`\`\n`,
  });
  execute(pages.folder, COMMAND, ["mdbook", "install"]);
  execute(pages.folder, process.env.MUTARIUM_MDBOOK ?? "mdbook", ["build"]);
  await page.goto(`${pages.url}book/part/waves.html`);
  await expect(score(page)).toHaveText("100%");
});

test("Vite bundles the parts, for the module and the embed", async ({ page, pages }) => {
  const project = pages.folder;
  put(project, {
    "package.json": '{ "private": true, "type": "module" }',
    "index.html": embedPage('<script type="module" src="./main.js"></script>'),
    "main.js": `import "mutarium/embed";
      import { test } from "mutarium";
      document.title = (await test(${JSON.stringify(ALL_THREE)})).tests[0].outcome;`,
  });
  const tarball = execute(project, "npm", ["pack", DIST, "--silent"]).stdout.trim();
  execute(project, "npm", ["install", "--offline", "--no-audit", `./${tarball}`]);
  execute(project, path.join(ROOT, "node_modules/.bin/vite"), ["build", "--base", "./"]);
  await page.goto(`${pages.url}dist/`);
  await expect(page).toHaveTitle("passed");
  await expect(score(page)).toHaveText("100%");
});
