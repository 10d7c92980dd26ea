// `dist/mutarium.js`, which must answer exactly as the command does.

import { readdirSync } from "node:fs";
import path from "node:path";
import { brotliCompressSync } from "node:zlib";
import { expect, type JSHandle, type Page } from "@playwright/test";
import type * as Mutarium from "../../www/src/mutarium.ts";
import { COMMAND, execute, PARTY, read, ROOT, test, WANDER } from "./support.ts";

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

test("ignored tests run on request", async ({ page, site }) => {
  const mutarium = await load(page, site.url);
  const [plain, included, report] = await mutarium.evaluate((it) => {
    const source = "#[test] #[ignore] fn later() {}";
    return Promise.all([it.test(source), it.test(source, { includeIgnored: true }), it.run(source)]);
  });
  expect([plain.tests[0]?.outcome, included.tests[0]?.outcome]).toEqual(["ignored", "passed"]);
  expect(report).toMatchObject({ summary: { ignoredTests: 1 } });
});

test("a refused or stopped call leaves the next one unharmed", async ({ page, site }) => {
  const mutarium = await load(page, site.url);
  const endings = await mutarium.evaluate(async (it, { party, endless }) => {
    await it.test(party);
    const calls = await Promise.allSettled([
      it.test(endless, { fuel: 1_000_000, signal: AbortSignal.timeout(300) }),
      it.run(party, { operators: "boundry" }),
      it.run(party),
    ]);
    return calls.map((call) => (call.status === "fulfilled" ? call.value : String(call.reason)));
  }, { party: PARTY, endless: inTest(WANDER) });
  expect(endings).toMatchObject([
    expect.stringContaining("TimeoutError"),
    expect.stringContaining("unknown operator `boundry`"),
    { summary: { mutants: { survived: 1 } } },
  ]);
});

const inTest = (body: string, items = ""): string => `${items} #[test] fn tried() { ${body} }`;
const nested = (depth: number, before: string, after: string): string => `${before.repeat(depth)}1${after.repeat(depth)}`;

// Each with words from the message that it ends in.
const HOSTILE: [string, string][] = [
  [inTest(`${nested(100_000, "(", ")")};`), "nested more than"],
  [inTest(`${nested(20_000, "", " + 1")};`), "chains too many"],
  [inTest("twice!(a);", "macro_rules! twice { ($($t:tt)*) => { twice!($($t)* $($t)*) } }"), "macros expand"],
  [inTest("grow(3, 1)", "fn grow<T>(n: u8, t: T) { if n > 0 { grow(n - 1, (t,)) } }"), "recursion limit"],
  [inTest("let bytes = [0u8; 1 << 40]; assert_eq!(bytes[0], 0);"), "takes more than"],
  [inTest("", " ".repeat(50_000_000)), "larger than 2 MB"],
  [inTest("loop {}"), "out of fuel"],
  [inTest("deeper(0);", "fn deeper(n: u64) -> u64 { deeper(n + 1) + 1 }"), "out of stack"],
  [inTest("let mut all = Vec::new(); loop { all.push(Vec::<u8>::with_capacity(1 << 20)); }"), "out of memory"],
  [inTest('let line = "again".repeat(9999); loop { println!("{line}"); }'), "room for output"],
];

test("input past a limit is refused, and the next run is right", async ({ page, site }) => {
  test.slow();
  const mutarium = await load(page, site.url);
  for (const [source, words] of HOSTILE) {
    const { diagnostics, tests } = await mutarium.evaluate((it, given) => it.test(given), source);
    expect([...diagnostics, ...tests].map(({ message }) => message)).toEqual([expect.stringContaining(words)]);
    const next = await mutarium.evaluate((it, party) => it.run(party), PARTY);
    expect(next).toMatchObject({ summary: { mutants: { survived: 1 } } });
  }
});

test("deep code within the limits fits the worker's stack", async ({ page, site }) => {
  const mutarium = await load(page, site.url);
  const sources = [
    inTest("assert_eq!(sum(1500), 1_125_750);", "fn sum(n: u64) -> u64 { if n == 0 { 0 } else { n + sum(n - 1) } }"),
    inTest(`let _ = ${nested(110, "(", ")")};`),
    inTest(`let _ = ${nested(110, "", " + 1")};`),
    inTest(`let _ = ${nested(50, "Some(", ")")}.clone();`),
    inTest(`let _ = ${nested(50, "if true { ", " } else { 0 }")};`),
    inTest(`let _ = (0..9)${".map(|n| n + 1)".repeat(50)}.count();`),
  ];
  for (const source of sources) {
    const report = await mutarium.evaluate((it, given) => it.test(given), source);
    expect.soft(report, source.slice(0, 60)).toMatchObject({ diagnostics: [], tests: [{ outcome: "passed" }] });
  }
});

test("the embed's loader fits in 5 KB after brotli", () => {
  expect(brotliCompressSync(read("dist/embed.js")).length).toBeLessThanOrEqual(5000);
});
