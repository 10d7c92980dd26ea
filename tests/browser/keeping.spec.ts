// Nothing that a visitor typed gets lost: links, reloads, tabs, storage, and the network.

import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { deflateSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { button, DIST, download, editor, PARTY, read, score, shareLink, test, upload, visit, write } from "./support.ts";

const MINE = `// mine\n${PARTY}`;

test("a link carries code and settings, and leaves the visitor's own draft alone", async ({ page, site }) => {
  await visit(page, site.url);
  await write(page, `// theirs: héllo 🎉\n${PARTY}`);
  await button(page, "Settings").click();
  await page.getByRole("checkbox", { name: /^boundary/ }).uncheck();
  await page.keyboard.press("Escape");
  const link = await shareLink(page);
  await button(page, "Reset").click();
  await write(page, MINE);

  await page.goto("about:blank");
  await visit(page, link);
  await expect(editor(page)).toContainText("// theirs: héllo 🎉");
  await expect(score(page)).toHaveText("100%");
  await write(page, "// an edit of theirs");
  await page.getByRole("link", { name: "Back to your playground" }).click();
  await expect(editor(page)).toContainText("// mine");
  await page.goBack();
  await expect(editor(page)).toContainText("// an edit of theirs");
});

test("a link from the first release opens", async ({ page, site }) => {
  const link =
    "#/share/1/eNodjMEJAjEURFsZv5cNrKwGDxLBRlQkuD-6sCSa_JyWFODFFjxbhw1ZgsHTMMybN1EKOZ6ZDDmPqx1d4w3yRmGxq4EJHh00CroOn_f39Xwc_HwvnOSI-pBGVcamxFFOfJ81f8VatdBqi0ItJRYZ_CWRmSjcOFoJsRbq2dk8SiVc5pHMqiXuBxmCr6Ne6jWV8gPAUzJ6";
  await visit(page, site.url + link);
  await expect(editor(page)).toContainText("fn half(n: u8) -> u8 { n / 2 } // é🎉");
});

test("a damaged link gets a message and loses nothing", async ({ page, site }) => {
  await visit(page, site.url);
  await write(page, MINE);
  const link = await shareLink(page);
  const linkTo = (work: unknown) => `${site.url}#/share/1/${deflateSync(JSON.stringify(work)).toString("base64url")}`;
  const settings = { operators: "default", fuel: 1, edition: "2024" };
  for (const [address, message] of [
    [linkTo({ source: "x".repeat(3e6), settings }), "This link is damaged"],
    [`${site.url}#/nowhere`, "no page at this address"],
    [linkTo({ source: "", settings: { ...settings, fuel: -1 } }), "This link is damaged"],
    [`${site.url}#/present/nowhere`, "no page at this address"],
    [link.slice(0, -8), "This link is damaged"],
    [link.replace("/share/1/", "/share/2/"), "newer release"],
    [`${site.url}#/share/1/%3Cb%3E`, "This link is damaged"],
    [`${site.url}#/learn/unheard-of`, "no page at this address"],
  ] as const) {
    await page.goto(address);
    await expect(page.getByRole("main")).toContainText(message);
  }
  await page.getByRole("link", { name: "Go to your playground" }).click();
  await expect(editor(page)).toContainText("// mine");
});

test("a draft survives a reload, and a reset can be undone even after one", async ({ page, site }) => {
  await visit(page, site.url);
  await write(page, MINE);
  await page.reload();
  await expect(editor(page)).toContainText("// mine");
  await button(page, "Reset").click();
  await expect(editor(page)).not.toContainText("// mine");
  await button(page, "Undo").click();
  await expect(editor(page)).toContainText("// mine");
  await button(page, "Reset").click();
  await page.reload();
  await button(page, "Restore").click();
  await expect(editor(page)).toContainText("// mine");
});

test("two tabs follow each other's edits and keep each other's progress", async ({ page, context, site }) => {
  const other = await context.newPage();
  await visit(page, site.url);
  await visit(other, site.url);
  await write(page, MINE);
  await expect(editor(other)).toContainText("// mine");
  await write(other, `// second\n${MINE}`);
  await expect(editor(page)).toContainText("// second");

  await solve(page, site.url, "party");
  await solve(other, site.url, "divide");
  await page.getByRole("link", { name: "Course" }).click();
  await expect(page.getByRole("main")).toContainText(/2 of \d+ lessons done/);
});

async function solve(page: Page, site: string, lesson: string): Promise<void> {
  await page.goto(`${site}#/learn/${lesson}`);
  const help = page.locator(".task > button");
  while ((await help.textContent())?.includes("Hint")) await help.click();
  await help.click();
  await expect(page.getByText("Lesson complete")).toBeVisible();
}

test("progress moves to another browser, whose own draft can be had back", async ({ page, browser, site }) => {
  await visit(page, site.url);
  await write(page, MINE);
  await solve(page, site.url, "party");
  await page.getByRole("link", { name: "Course" }).click();
  const exported = await download(page, "Export progress");

  const elsewhere = await browser.newPage();
  await visit(elsewhere, site.url);
  await write(elsewhere, "// written elsewhere");
  await elsewhere.getByRole("link", { name: "Course", exact: true }).click();
  await upload(elsewhere, "Import progress", "{}");
  await expect(elsewhere.locator(".notice")).toContainText("cannot be imported");
  await upload(elsewhere, "Import progress", exported);
  await expect(elsewhere.getByRole("main")).toContainText(/1 of \d+ lessons done/);
  await elsewhere.getByRole("link", { name: "Playground" }).click();
  await expect(editor(elsewhere)).toContainText("// mine");
  await button(elsewhere, "Restore").click();
  await expect(editor(elsewhere)).toContainText("// written elsewhere");
  await elsewhere.close();
});

const RELEASED_PROGRESS = read("tests/stored/progress.json");
const WAYS_IN: Record<string, (page: Page) => Promise<void>> = {
  stored: async (page) => {
    await page.evaluate((entries) => {
      for (const [name, text] of entries) localStorage.setItem(`mutarium/1/${name}`, text);
    }, Object.entries<string>(JSON.parse(RELEASED_PROGRESS).entries));
    await page.reload();
  },
  exported: (page) => upload(page, "Import progress", RELEASED_PROGRESS),
};

for (const [way, bringIn] of Object.entries(WAYS_IN)) {
  test(`drafts and progress that the first release ${way} open whole`, async ({ page, site }) => {
    await visit(page, site.url);
    await page.getByRole("link", { name: "Course", exact: true }).click();
    await bringIn(page);
    await expect(page.getByRole("main")).toContainText(/1 of \d+ lessons done/);
    await page.goto(`${site.url}#/learn/party`);
    await expect(editor(page)).toContainText("fn nine_beers");
    await page.getByRole("link", { name: "Playground" }).click();
    await expect(editor(page)).toContainText("n / 2 } // é🎉");
    await button(page, "Settings").click();
    await expect(page.getByLabel(/^Fuel/).locator(":checked")).toHaveText("× 1000");
    await page.keyboard.press("Escape");
    await button(page, "Restore").click();
    await expect(editor(page)).toContainText("// replaced");
  });
}

const BROKEN_STORAGE = {
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  blocked: () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    });
  },
};

for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`storage that is ${state} gets a message, and the work can still be exported`, async ({ page, site }) => {
    await page.addInitScript(breakStorage);
    await visit(page, site.url);
    await write(page, MINE);
    await expect(page.getByRole("alert")).toContainText("full or blocked");
    await page.getByRole("link", { name: "export your progress" }).click();
    expect(await download(page, "Export progress")).toContain("// mine");
    await page.goBack();
    await expect(editor(page)).toContainText("// mine");
  });
}

test("a stored draft that cannot be read is kept", async ({ page, site }) => {
  await visit(page, site.url);
  await page.evaluate(() => localStorage.setItem("mutarium/1/draft/playground", '{"work": "cut sho'));
  await page.reload();
  await expect(page.locator(".notice")).toContainText("could not be read");
  await write(page, MINE);
  await page.getByRole("link", { name: "Course", exact: true }).click();
  expect(await download(page, "Export progress")).toContain("cut sho");
});

/** Runs in the page: whether the service worker answers for a release that holds the named file. */
async function isKept(file: string): Promise<boolean> {
  const { active, installing, waiting } = await navigator.serviceWorker.ready;
  const isStored = (await caches.keys()).some((release) => release.includes(file));
  return isStored && active?.state === "activated" && !installing && !waiting;
}

async function keptOffline(page: Page, file: string): Promise<void> {
  await expect.poll(() => page.evaluate(isKept, file)).toBe(true);
}

test("after one visit the site works with its server gone", async ({ page, context, site }) => {
  await visit(page, site.url);
  await keptOffline(page, "engine");
  site.stop();
  await page.close();

  const later = await context.newPage();
  await solve(later, site.url, "party");
  await visit(later, site.url);
  expect(await download(later, "Report")).toContain("party_checker");
});

test("a new release replaces the old one whole, and keeps the draft", async ({ page, site }, { outputDir }) => {
  await visit(page, site.url);
  await write(page, MINE);
  await keptOffline(page, "engine");

  cpSync(DIST, outputDir, { recursive: true });
  const old = readdirSync(path.join(outputDir, "assets")).find((name) => name.startsWith("main-")) ?? "";
  renameSync(path.join(outputDir, "assets", old), path.join(outputDir, "assets/main-NEXT.js"));
  for (const file of ["index.html", "offline.js"].map((name) => path.join(outputDir, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replace(old, "main-NEXT.js"));
  }
  site.folder = outputDir;

  const expectNewRelease = async () => {
    await page.reload();
    await expect(score(page)).toBeVisible();
    await expect(page.locator("script[type=module]")).toHaveAttribute("src", "assets/main-NEXT.js");
    await expect(editor(page)).toContainText("// mine");
  };
  await expectNewRelease();
  await keptOffline(page, "main-NEXT.js");
  site.stop();
  await expectNewRelease();
});
