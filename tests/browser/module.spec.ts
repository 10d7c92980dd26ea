// `dist/mutarium.js`, which must answer exactly as the command does.

import { readdirSync } from "node:fs";
import path from "node:path";
import { brotliCompressSync } from "node:zlib";
import { expect, type JSHandle, type Page } from "@playwright/test";
import type * as Mutarium from "../../www/src/mutarium.ts";
import { COMMAND, execute, PARTY, read, ROOT, test } from "./support.ts";

async function load(page: Page, site: string): Promise<JSHandle<typeof Mutarium>> {
  await page.goto(`${site}#/glossary`);
  return page.evaluateHandle((url): Promise<typeof Mutarium> => import(url), `${site}mutarium.js`);
}

function command(folder: string, words: string[], status: number): unknown {
  return JSON.parse(execute(path.join(ROOT, folder), COMMAND, [...words, "--format", "json"], status).stdout);
}

const VARIANTS: [string[], Mutarium.RunOptions][] = [
  [[], {}],
  [["--operators", "all", "--explain", "--matrix"], { operators: "all", explain: true, matrix: true }],
];

for (const collection of ["classic", "basic", "everyday", "semantics"]) {
  test(`the module and the command agree on ${collection}`, async ({ page, site }) => {
    test.slow();
    const mutarium = await load(page, site.url);
    const folder = `tests/cases/${collection}`;
    const files = readdirSync(path.join(ROOT, folder));
    expect(files.length).toBeGreaterThan(0);
    for (const file of files) {
      const source = read(`${folder}/${file}`);
      const tested = await mutarium.evaluate((it, given) => it.test(given.source, given.options), { source, options: { file } });
      // Some of the cases have tests that are meant to fail.
      const isFailing = tested.tests.some(({ outcome }) => outcome === "failed");
      expect.soft(tested, `test ${file}`).toEqual(command(folder, ["test", file], isFailing ? 1 : 0));
      for (const [flags, options] of collection === "classic" ? VARIANTS : VARIANTS.slice(0, 1)) {
        const request = { source, options: { ...options, file } };
        const report = await mutarium.evaluate((it, given) => it.run(given.source, given.options), request);
        const expected = command(folder, ["run", file, ...flags], isFailing ? 4 : 0);
        expect.soft(report, `run ${file} ${flags.join(" ")}`).toEqual(expected);
      }
    }
  });
}

test("the edition is an option", async ({ page, site }) => {
  const mutarium = await load(page, site.url);
  const [older, newer] = await mutarium.evaluate((it) => {
    const source = "#[test] fn names() { let gen = 1; assert_eq!(gen, 1); }";
    return Promise.all([it.test(source, { edition: 2021 }), it.test(source)]);
  });
  expect(older).toMatchObject({ diagnostics: [], tests: [{ outcome: "passed" }] });
  expect(newer.diagnostics[0]).toMatchObject({ level: "error", line: 1 });
});

test("a refused or stopped call leaves the next one unharmed", async ({ page, site }) => {
  const mutarium = await load(page, site.url);
  const endings = await mutarium.evaluate(async (it, party) => {
    await it.test(party);
    const calls = await Promise.allSettled([
      it.test("#[test] fn spins() { loop {} }", { fuel: 1_000_000, signal: AbortSignal.timeout(300) }),
      it.run(party, { operators: "boundry" }),
      it.run(party),
    ]);
    return calls.map((call) => (call.status === "fulfilled" ? call.value : String(call.reason)));
  }, PARTY);
  expect(endings).toMatchObject([
    expect.stringContaining("TimeoutError"),
    expect.stringContaining("unknown operator `boundry`"),
    { summary: { mutants: { survived: 1 } } },
  ]);
});

test("the embed's loader fits in 5 KB after brotli", () => {
  expect(brotliCompressSync(read("dist/embed.js")).length).toBeLessThanOrEqual(5000);
});
