// The places that the site's files are used from: disks, frames, other ports, bundles and Node.

import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { expectEditKillsSurvivor, html, snippet } from "./embeds.ts";
import { button, COMMAND, DIST, execute, PARTY, put, ROOT, score, serve, survivors, test, visit, write } from "./support.ts";

function frame(address: string, allowed = "allow-scripts"): string {
  return `<iframe src="${address}" sandbox="${allowed}" width="600" height="400"></iframe>`;
}

function installPackage(project: string): void {
  put(project, { "package.json": '{ "private": true, "type": "module" }' });
  const tarball = execute(project, "npm", ["pack", DIST, "--silent"]).stdout.trim();
  execute(project, "npm", ["install", "--offline", "--no-audit", `./${tarball}`]);
}

test("an export or a page that is opened from disk works, or says what to do", async ({ page, pages }) => {
  execute(pages.folder, COMMAND, ["export", "site"]);
  put(pages.folder, {
    "near.html": html('<script defer src="site/embed.js"></script>', snippet()),
    "far.html": html(`<script defer src="${pages.embedScript}"></script>`, snippet() + snippet('src="party.rs"')),
  });
  const openFile = (name: string) => page.goto(pathToFileURL(path.join(pages.folder, name)).href);
  for (const name of ["site/index.html", "near.html", "far.html"]) {
    await openFile(name);
    await expect(page.getByText("Open it through a web server")).toBeVisible();
  }
  await expectEditKillsSurvivor(page.locator("mutarium-snippet").first());
});

test("a sandboxed frame works where the server allows it, and else says what to do", async ({ page, pages }) => {
  execute(pages.folder, COMMAND, ["export", "site"]);
  const withOrigins = new URL("index.html", pages.embedScript).href;
  put(pages.folder, {
    "near.html": html('<script defer src="site/embed.js"></script>', snippet()),
    "far.html": html(`<script defer src="${pages.embedScript}"></script>`, snippet()),
    "index.html": html("", frame(withOrigins) + frame("far.html") + frame("site/index.html") + frame("near.html") + frame(withOrigins, "")),
  });
  await page.goto(pages.url);
  const body = (position: number) => page.frameLocator("iframe").nth(position).locator("body");
  for (const position of [0, 1]) await expect(survivors(body(position))).toHaveCount(1);
  for (const position of [2, 3]) await expect(body(position).getByText("allow-same-origin")).toBeVisible();
  await expect(body(4).locator("noscript code")).toBeVisible();
});

test("a page on another port embeds from the command's server", async ({ page, pages, origins }) => {
  using server = await serve(".", []);
  origins.add(new URL(server.url).origin);
  put(pages.folder, { "index.html": html(`<script defer src="${server.url}embed.js"></script>`, snippet()) });
  await page.goto(pages.url);
  await expectEditKillsSurvivor(page.locator("mutarium-snippet"));
});

test("the site links to its manual, when served and when exported", async ({ page, pages, origins }) => {
  using server = await serve(".", []);
  origins.add(new URL(server.url).origin);
  execute(pages.folder, COMMAND, ["export", "site"]);
  for (const home of [server.url, `${pages.url}site/`]) {
    await visit(page, home);
    await page.getByRole("link", { name: "Manual" }).click();
    await page.getByRole("link", { name: "Live snippets in your pages" }).first().click();
    await expect(survivors(page.locator("mutarium-snippet"))).toHaveCount(1);
  }
  await page.goto(`${server.url}manual`);
  await expect(page).toHaveURL(`${server.url}manual/`);
  await expect(page.getByRole("main")).toContainText("mutarium");
});

test("a shared frame has its survivors in view, however long the code", async ({ page, site, pages }) => {
  await visit(page, site.url);
  await write(page, `${"// A long snippet.\n".repeat(60)}${PARTY}`);
  await expect(score(page)).toBeVisible();
  await button(page, "Share").click();
  put(pages.folder, { "index.html": html("", await page.getByLabel("HTML for your page").inputValue()) });
  for (const width of [380, 700, 1200]) {
    await page.setViewportSize({ width, height: 900 });
    await page.goto(pages.url);
    await expect(survivors(page.frameLocator("iframe").getByRole("main"))).toBeInViewport({ ratio: 1 });
  }
});

test("the npm package works in a webpack build, which links only to a playground that is there", async ({ page, pages, context }) => {
  installPackage(pages.folder);
  const playground = new URL("index.html", pages.embedScript).href;
  put(pages.folder, {
    "src/index.js": 'import "mutarium/embed";',
    "index.html": html('<script defer src="dist/main.js"></script>', snippet() + snippet(`playground="${playground}"`)),
    "build.cjs": `require(${JSON.stringify(path.join(ROOT, "node_modules/webpack"))})({ mode: "production", optimization: { minimize: false }, performance: false }, (error, result) => {
      if (error) throw error;
      console.log(result.toString("errors-warnings"));
    });`,
  });
  expect(execute(pages.folder, "node", ["build.cjs"]).all.trim()).toBe("webpack compiled successfully");
  await page.goto(pages.url);
  const all = page.locator("mutarium-snippet");
  await expectEditKillsSurvivor(all.first());
  await expect(all.first().getByRole("link")).toHaveCount(0);
  const [opened] = await Promise.all([context.waitForEvent("page"), all.last().getByRole("link").click()]);
  await expect(survivors(opened)).toHaveCount(1);
});

test("Node imports the npm package, runs it as the command would, and ends", () => {
  const { outputDir } = test.info();
  installPackage(outputDir);
  put(outputDir, {
    // This needs two parts that load on demand.
    "snippet.rs": `${PARTY}\n#[test] fn spawns() { std::thread::spawn(|| 1f64.sin()).join().unwrap(); }`,
    "main.js": `import "mutarium/embed";
      import { readFileSync } from "node:fs";
      import { run } from "mutarium";
      const stopped = await run("#[test] fn a() {}", { signal: AbortSignal.timeout(1) }).catch((error) => error.name);
      const { summary } = await run(readFileSync("snippet.rs", "utf8"));
      console.log(JSON.stringify({ stopped, summary }));`,
  });
  const { summary }: { summary: unknown } = JSON.parse(execute(outputDir, COMMAND, ["run", "snippet.rs", "--format", "json"]).stdout);
  expect(JSON.parse(execute(outputDir, "node", ["main.js"]).stdout)).toEqual({ stopped: "TimeoutError", summary });
});
