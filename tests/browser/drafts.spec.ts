// Whose draft the editor shows, and the earlier versions of each.

import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { button, COMMAND, download, editor, execute, PARTY, read, serve, test, upload, visit, write } from "./support.ts";

const MINE = `// mine\n${PARTY}`;
const SETTINGS = { operators: "default", fuel: 1, edition: "2024" };

function payload(source: string): string {
  return `1/${deflateSync(JSON.stringify({ source, settings: SETTINGS })).toString("base64url")}`;
}

async function showSolution(page: Page): Promise<void> {
  const help = page.locator(".task > button");
  while ((await help.textContent())?.includes("Hint")) await help.click();
  await help.click();
}

test("code outlasts a reset, an opened file, a solution and a paste over it", async ({ page, site }) => {
  await visit(page, site.url);
  await write(page, MINE);
  await button(page, "Reset").click();
  await upload(page, "Open", "// opened");
  await expect(editor(page)).toHaveText("// opened");
  await button(page, "Restore").click();
  await expect(editor(page)).toContainText("// mine");
  await expect(button(page, "Restore")).toBeFocused();

  await write(page, "// pasted");
  await page.reload();
  await button(page, "History").click();
  await expect(page.locator(".versions li")).toHaveText([/mine/, /opened/]);
  await button(page.locator(".versions li").last(), "Bring back").click();
  await expect(editor(page)).toHaveText("// opened");

  await page.goto(`${site.url}#/learn/party`);
  await write(page, MINE);
  await showSolution(page);
  await button(page, "Reset").click();
  await button(page, "Restore").click();
  await expect(editor(page)).toContainText("// mine");
});

test("the offer to undo goes with the next edit, and storage is asked to last", async ({ page, site }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => document.documentElement.toggleAttribute("data-asked")));
  await visit(page, site.url);
  await write(page, MINE);
  await expect(page.locator("html")).toHaveAttribute("data-asked");
  await button(page, "Reset").click();
  await expect(button(page, "Undo")).toBeVisible();
  await editor(page).press("a");
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("links with the same checksum have their own drafts, and an edited one says so", async ({ page, site }) => {
  const [first = "", second = ""] = ["120", "201"].map((limit) => payload(`fn f(x: u8) -> bool { x > ${limit} }\n${PARTY}`));
  await visit(page, `${site.url}#/share/${first}`);
  await write(page, "// edited");
  await page.goto(`${site.url}#/share/${second}`);
  await expect(editor(page)).toContainText("x > 201");
  await expect(button(page, "Show what was sent")).toHaveCount(0);
  await page.goto(`${site.url}#/share/${first}`);
  await expect(editor(page)).toHaveText("// edited");
  await button(page, "Show what was sent").click();
  await expect(editor(page)).toContainText("x > 120");
});

test("the edits of a link that the first release stored open", async ({ page, site }) => {
  await visit(page, site.url);
  const entry = [`mutarium/1/draft/shared/${payload(PARTY).slice(-24)}`, JSON.stringify({ work: { source: MINE, settings: SETTINGS }, replaced: null })] as const;
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), entry);
  await page.goto(`${site.url}#/share/${payload(PARTY)}`);
  await expect(editor(page)).toContainText("// mine");
});

test("each course has its own drafts and progress, which can be copied to a new address", async ({ page, pages }) => {
  execute(pages.folder, COMMAND, ["export", "one"]);
  execute(pages.folder, COMMAND, ["export", "two"]);
  for (const name of ["one.html", "two.html"]) execute(pages.folder, COMMAND, ["export", name, "--single-file"]);
  const fromDisk = ["one.html", "two.html"].map((name) => pathToFileURL(path.join(pages.folder, name)).href);
  for (const [one, two] of [[`${pages.url}one/`, `${pages.url}two/`], fromDisk]) {
    await page.goto(`${one}#/learn/party`);
    await write(page, `// mine\n${read("lessons/02-party/solution.rs")}`);
    await expect(page.getByText("Lesson complete")).toBeVisible();
    await page.goto(`${two}#/learn/party`);
    await expect(editor(page)).toContainText("party_checker");
    await expect(editor(page)).not.toContainText("// mine");
    await page.goto(`${two}#/learn`);
    await expect(page.getByRole("main")).toContainText(/0 of \d+ lessons done/);
    expect(await download(page, "Export progress")).not.toContain("// mine");
    await button(page, "Copy it here").click();
    await expect(page.getByRole("main")).toContainText(/1 of \d+ lessons done/);
  }
});

test("a starter that has changed is offered", async ({ page, origins }, { outputDir }) => {
  execute(outputDir, COMMAND, ["lessons", "new", "course"]);
  using server = await serve(outputDir, ["course"]);
  origins.add(new URL(server.url).origin);
  await page.goto(`${server.url}#/learn`);
  await page.getByRole("link", { name: "Start the course" }).click();
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("// mine");
  const slug = page.url().split("/").at(-1);
  const starter = path.join(outputDir, `course/01-${slug}/starter.rs`);
  writeFileSync(starter, `// new\n${readFileSync(starter, "utf8")}`);
  await expect(button(page, "Keep mine")).toBeVisible();
  await expect(editor(page)).toContainText("// mine");
  await button(page, "Use the new starter").click();
  await expect(editor(page)).toContainText("// new");
  await expect(button(page, "Keep mine")).toHaveCount(0);
  await button(page, "Restore").click();
  await expect(editor(page)).toContainText("// mine");
});
