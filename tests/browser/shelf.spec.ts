// The crates that any snippet can use.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { brotliCompressSync } from "node:zlib";
import { expect, type Route } from "@playwright/test";
import { COMMAND, DIST, execute, put, read, ROOT, runInModule, score, survivors, test, visit, write } from "./support.ts";

const FOLDER = "tests/shelf";
const JOINED = 'use itertools::Itertools;\nfn joined(all: &[u8]) -> String { all.iter().join("+") }\n#[test] fn joins() { assert_eq!(joined(&[1, 2]), "1+2"); }\n';

for (const file of readdirSync(path.join(ROOT, FOLDER))) {
  test(`${file} gives the command's JSON`, async ({ page, site }) => {
    test.slow();
    const expected = JSON.parse(execute(path.join(ROOT, FOLDER), COMMAND, ["run", file, "--format", "json"]).stdout);
    expect(expected.summary.mutants.killed).toBeGreaterThan(0);
    expect(await runInModule(page, site, read(`${FOLDER}/${file}`), { file })).toEqual(expected);
  });
}

for (const [crates, source, budget] of [["itertools", JOINED, 300_000], ["serde", read(`${FOLDER}/order_import.rs`), 1_500_000]] as const) {
  test(`${crates} costs at most ${budget} bytes, shows its progress, and is kept offline`, async ({ page, context, site }) => {
    await visit(page, site.url);
    const asked = new Set<string>();
    page.on("request", (request) => /crate-|shelf-|part-/.test(request.url()) && asked.add(request.url().slice(site.url.length)));
    const held = new Promise<Route>((resolve) => void context.route(`**/crate-${crates}-*`, resolve, { times: 1 }));
    await write(page, source);
    await expect(page.locator(".progress")).toContainText(`Loading ${crates}`);
    await (await held).continue();
    await expect(page.locator(".progress")).toHaveCount(0);
    await expect(page.getByText("Old results")).toBeHidden();
    const bytes = [...asked].reduce((sum, file) => sum + brotliCompressSync(readFileSync(path.join(DIST, file))).length, 0);
    test.info().annotations.push({ type: "bytes", description: String(bytes) });
    expect(bytes).toBeLessThanOrEqual(budget);

    await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).active?.state)).toBe("activated");
    site.stop();
    await page.reload();
    await expect(score(page)).toBeVisible();
  });
}

test("an export carries the crates of its course, and those that are asked for", async ({ page, pages }) => {
  execute(pages.folder, COMMAND, ["export", "bare"]);
  await visit(page, `${pages.url}bare/`);
  await write(page, JOINED);
  await expect(page.locator(".progress")).toContainText("mutarium export --crates");
  expect(execute(pages.folder, COMMAND, ["export", "bare", "--crates", "chrono"], 2).all).toContain("not on the shelf");

  const manifest = 'title = "Join"\npart = "One"\ntask = "Kill it."\nhints = []\nrecap = "Done."\n[goal.kill]\n';
  put(path.join(pages.folder, "course/01-join"), { "lesson.md": "Text.", "lesson.toml": manifest, "starter.rs": JOINED, "solution.rs": JOINED });
  execute(pages.folder, COMMAND, ["export", "one.html", "--single-file", "--lessons", "course", "--crates", "serde,serde_json"]);
  const file = pathToFileURL(path.join(pages.folder, "one.html")).href;
  await visit(page, `${file}#/learn/join`);
  await page.goto(`${file}#/examples/serde`);
  await expect(survivors(page).first()).toBeVisible();
  await page.goto(`${file}#/examples/rstest`);
  await expect(page.locator(".progress")).toContainText("a crate (rstest");
});
