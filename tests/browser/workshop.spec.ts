// A teacher's tools: the command's server and exports, a course of one's own, checked pages and presenter mode.

import { readFileSync } from "node:fs";
import { get } from "node:http";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { button, COMMAND, download, editor, execute, put, score, serve, shareLink, survivors, test, visit, WANDER, write } from "./support.ts";

async function finishCourse(page: Page, home: string, course: string): Promise<void> {
  await page.goto(`${home}#/learn`);
  await page.getByRole("link", { name: "Start the course" }).click();
  for (const [index, lesson] of ["01-party", "02-divide"].entries()) {
    await expect(page.locator(".reading .eyebrow")).toContainText(`Lesson ${index + 1} of 2`);
    await write(page, readFileSync(path.join(course, lesson, "solution.rs"), "utf8"));
    await page.locator(".goal.met").getByRole("link").click();
  }
  await page.getByRole("link", { name: "Course", exact: true }).click();
  await expect(page.getByRole("main")).toContainText("2 of 2 lessons done");
}

test("a new course is made, checked, exported and finished", async ({ page, pages }) => {
  execute(pages.folder, COMMAND, ["lessons", "new", "my-course"]);
  expect(execute(pages.folder, COMMAND, ["lessons", "new", "my-course"], 2).all).toContain("not empty");
  execute(pages.folder, COMMAND, ["lessons", "check", "my-course"]);
  execute(pages.folder, COMMAND, ["export", "my-site", "--lessons", "my-course"]);
  await finishCourse(page, `${pages.url}my-site/`, path.join(pages.folder, "my-course"));

  const course = path.join(pages.folder, "my-course/01-party");
  put(course, { "solution.rs": readFileSync(path.join(course, "starter.rs"), "utf8") });
  expect(execute(pages.folder, COMMAND, ["lessons", "check", "my-course"], 1).all).toContain("solution.rs misses the goal");
});

test("the single file runs from disk, with no network", async ({ page, context, origins }, { outputDir }) => {
  origins.clear();
  execute(outputDir, COMMAND, ["lessons", "new", "course"]);
  execute(outputDir, COMMAND, ["export", "course.html", "--single-file", "--lessons", "course"]);
  await context.setOffline(true);
  const home = pathToFileURL(path.join(outputDir, "course.html")).href;
  await visit(page, home);
  await expect(survivors(page)).toHaveCount(1);
  expect(await download(page, "Report")).toContain("mutation-test-report-app");
  await finishCourse(page, home, path.join(outputDir, "course"));
});

test("a served course reloads when a lesson changes, and survives a mistake", async ({ page, origins }, { outputDir }) => {
  execute(outputDir, COMMAND, ["lessons", "new", "course"]);
  using server = await serve(outputDir, ["course"]);
  origins.add(new URL(server.url).origin);
  await visit(page, `${server.url}#/learn/party`);
  put(outputDir, { "course/01-party/lesson.md": "Newly written." });
  await expect(page.getByText("Newly written.")).toBeVisible();

  put(outputDir, { "course/01-party/lesson.toml": 'title = "A"\ntittle = "B"\n' });
  await expect.poll(server.printed).toMatch(/01-party.lesson\.toml.*line 2.*unknown field `tittle`/s);
  await page.reload();
  await expect(page.getByText("Newly written.")).toBeVisible();
});

test("outside a secure context, lessons and sharing work, and a tab outlives the server", async ({ playwright, launchOptions }) => {
  using server = await serve(".", []);
  // To Chromium this name is no loopback address, although it leads there.
  const args = ["--host-resolver-rules=MAP room.test 127.0.0.1", "--no-proxy-server"];
  await using browser = await playwright.chromium.launch({ ...launchOptions, args });
  const page = await browser.newPage();
  // The tab fetches the engine's rarer code soon after its first verdicts.
  const fetched = Promise.all(["part-code-", "part-code_second-"].map((part) => page.waitForEvent("requestfinished", (request) => request.url().includes(part))));
  await visit(page, server.url.replace("127.0.0.1", "room.test"));
  await fetched;
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  server[Symbol.dispose]();

  await visit(page, await shareLink(page));
  await write(page, Array.from({ length: 500 }, (_, index) => `#[test] fn spins_${index}() { ${WANDER} }`).join("\n"));
  await button(page, "Stop").click();
  await page.getByRole("link", { name: "Course", exact: true }).click();
  await page.getByRole("link", { name: "workshop path" }).click();
  await page.getByRole("link", { name: "Start the course" }).click();
  await expect(page.locator(".cm-lintRange-error")).toBeVisible();
  await editor(page).getByText("11", { exact: true }).dblclick();
  await page.keyboard.type("10");
  await expect(page.getByText("Lesson complete")).toBeVisible();
  await expect(page.locator(".reading .eyebrow")).toContainText("Lesson 1 of 8");
});

test("the server answers 100 visitors at once, and serves nothing but the site", async () => {
  using server = await serve(".", []);
  const visitor = async () => {
    const page = await (await fetch(server.url)).text();
    const script = await (await fetch(server.url + (/assets\/main-\w+\.js/.exec(page)?.[0] ?? ""))).text();
    const engine = await fetch(`${server.url}assets/${/engine-\w+\.wasm/.exec(script)?.[0]}`);
    return `${engine.status} ${(await engine.arrayBuffer()).byteLength > 100_000}`;
  };
  expect(await Promise.all(Array.from({ length: 100 }, visitor))).toEqual(Array.from({ length: 100 }, () => "200 true"));

  for (const outside of ["/../Cargo.toml", "/assets/../../Cargo.toml", "/%2e%2e/Cargo.toml", "/Cargo.toml", "/assets/"]) {
    const status = new Promise((resolve) => get(server.url, { path: outside }, (reply) => resolve(reply.resume().statusCode)));
    expect(await status, outside).toBe(404);
  }
});

test("the server compresses the assets for those who accept that", async () => {
  using server = await serve(".", []);
  const script = server.url + (/assets\/main-\w+\.js/.exec(await (await fetch(server.url)).text())?.[0] ?? "");
  const ask = (codings: string) => fetch(script, { headers: { "Accept-Encoding": codings } });
  const [plain, compressed] = [await ask("deflate;q=0"), await ask("gzip, deflate")];
  expect([plain, compressed].map(({ headers }) => headers.get("Content-Encoding"))).toEqual([null, "deflate"]);
  expect(Number(compressed.headers.get("Content-Length"))).toBeLessThan(Number(plain.headers.get("Content-Length")) / 2);
  expect(await compressed.text()).toBe(await plain.text());
});

function block(settings: string, code: string): string {
  return `\`\`\`rust,mutarium${settings}\n${code}\n\`\`\`\n`;
}

test("checking names the line of a block that has gone stale", () => {
  const { outputDir } = test.info();
  const code = "# fn is_adult(age: u8) -> bool { age >= 18 }\nassert!(is_adult(30) && !is_adult(5));";
  put(outputDir, {
    "good.md": block(",operators=boundary+negate-condition,score=50", code),
    "stale.md": `# Title\n\n${block(",operators=boundary,score=100", code)}\n${block("", "let a = 1;\nassert_eq!(b, 1);")}`,
  });
  expect(execute(outputDir, COMMAND, ["check", "good.md"]).all).toContain("checked: 1, failed: 0");
  const { all } = execute(outputDir, COMMAND, ["check", "good.md", "stale.md"], 1);
  expect(all).toContain("stale.md:3: the score is 0%, not the stated 100");
  expect(all).toMatch(/stale\.md:10: .*`b`/);
});

for (const [subject, address] of Object.entries({ "a lesson": "learn/party", "any snippet": "" })) {
  test(`a clicker presents ${subject}: coverage, guesses, the score and the fix`, async ({ page, site }) => {
    await visit(page, `${site.url}#/${address}`);
    await button(page, "Present").click();
    await expect(page.getByRole("navigation", { name: "Steps" })).toContainText(/1 \/ \d\d?(?<!\/ 1)/);
    await expect(page.locator(".gauge")).toHaveText(/Line coverage100%/);
    await expect(page.locator(".verdict, .mark")).toHaveCount(0);

    await page.keyboard.press("PageDown");
    await expect(page.locator(".diff .added")).toContainText("10 < beers");
    await expect(page.locator(".answer")).toHaveText("Will a test notice?");
    await page.keyboard.press("PageDown");
    await expect(page.locator(".answer")).toHaveText("survived");

    await page.keyboard.press("End");
    await expect(editor(page)).toContainText("party_checker(10)");
    await expect(score(page)).toHaveText("100%");
    await page.keyboard.press("PageUp");
    await expect(page.locator(".tally")).toContainText("1 survived");
    await page.keyboard.press("Escape");
    await expect(editor(page)).toContainText("party_checker(11)");
    await expect(button(page, "Present")).toBeVisible();
  });
}
