// Each browser engine has its own stack and memory limits, and none of them may show in a verdict.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import type * as Mutarium from "../../www/src/mutarium.ts";
import { COMMAND, read, ROOT, test } from "./support.ts";
import { launchWebKit } from "./webkit.ts";

const FOLDERS = ["tests/cases/verdicts", "tests/cases/system"];

interface Question {
  module: string;
  command: "test" | "run";
  file: string;
  source: string;
}

/** Runs in the browser. The answer comes back as text, which every driver carries unchanged. */
async function answer({ module, command, file, source }: Question): Promise<string> {
  const mutarium: typeof Mutarium = await import(module);
  return JSON.stringify(await mutarium[command](source, { file }));
}

async function expectTheCommandsJson(site: string, ask: (question: Question) => Promise<string>): Promise<void> {
  test.slow();
  const files = FOLDERS.flatMap((folder) => readdirSync(path.join(ROOT, folder)).map((file) => ({ folder, file })));
  expect(files.length).toBeGreaterThan(0);
  for (const { folder, file } of files) {
    for (const command of ["test", "run"] as const) {
      // Some of the cases have tests that are meant to fail, so the exit status varies.
      const options = { cwd: path.join(ROOT, folder), encoding: "utf8", maxBuffer: Infinity } as const;
      const expected = spawnSync(COMMAND, [command, file, "--format", "json"], options).stdout;
      const found = await ask({ module: `${site}mutarium.js`, command, file, source: read(`${folder}/${file}`) });
      expect.soft(JSON.parse(found), `${command} ${file}`).toEqual(JSON.parse(expected));
    }
  }
}

test("Chromium gives the command's JSON", async ({ page, site }) => {
  await page.goto(`${site.url}#/glossary`);
  await expectTheCommandsJson(site.url, (question) => page.evaluate(answer, question));
});

test("Firefox gives the command's JSON", async ({ site }) => {
  const firefox = await launch({ browser: "firefox", executablePath: process.env.MUTARIUM_FIREFOX, timeout: 0 });
  try {
    const page = await firefox.newPage();
    await page.goto(`${site.url}#/glossary`);
    await expectTheCommandsJson(site.url, (question) => page.evaluate(answer, question));
  } finally {
    await firefox.close();
  }
});

test("WebKit gives the command's JSON", async ({ site }) => {
  const driver = process.env.MUTARIUM_WEBKIT_DRIVER ?? "";
  test.skip(driver === "", "this machine has no WebKitWebDriver or no xvfb-run");
  const webkit = await launchWebKit(driver);
  try {
    await webkit.goto(`${site.url}#/glossary`);
    await expectTheCommandsJson(site.url, (question) => webkit.evaluate(answer, question));
  } finally {
    await webkit.close();
  }
});
