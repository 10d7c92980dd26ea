// `mutarium doc`, and prepared packages in other pages and in books.

import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { COMMAND, editor, execute, put, read, ROOT, score, startHost, survivors, test, write } from "./support.ts";

const PAGES = "target/doc/box_office";

function copyProject(folder: string): void {
  cpSync(path.join(ROOT, "tests/projects/live_docs"), folder, { recursive: true });
}

function documented(folder: string, ...options: string[]): string {
  copyProject(folder);
  return execute(folder, COMMAND, ["doc", ...options]).all;
}

/** Scrolls to the page's example, as a reader would. */
async function example(page: Page, position = 0): Promise<Locator> {
  const block = page.locator(".docblock > :is(.example-wrap, mutarium-snippet)").nth(position);
  await block.evaluate((element) => element.scrollIntoView());
  await expect(score(block)).toBeVisible();
  return block;
}

function chapter(claim: string): string {
  return `# Groups\n\n\`\`\`rust,mutarium,score=50\n# use box_office::fits;\nassert!(${claim});\n\`\`\`\n`;
}

function underTest(live: Locator): Locator {
  return live.getByRole("textbox", { name: "The code under test" });
}

test("an edit of an example kills a survivor in the item that it documents", async ({ page, pages }) => {
  documented(pages.folder, "--examples-only");
  await page.goto(`${pages.url}${PAGES}/fn.price.html`);
  const live = await example(page);
  await expect(editor(live)).not.toContainText("use box_office");
  await expect(underTest(live)).toContainText(/pub fn price.*fn is_adult/);
  // The example only sets the scene with this one.
  await expect(underTest(live)).not.toContainText("age_of");
  await expect(underTest(live).locator(".mark.survived")).toHaveText([">="]);
  await expect(live.locator(".lines .line-number")).toHaveText(["lib.rs:23"]);
  expect((await new AxeBuilder({ page }).include("mutarium-snippet").analyze()).violations).toEqual([]);

  await underTest(live).locator(".mark").click();
  await expect(live.locator(".why")).toContainText("the mutant computes the same as the original");
  await editor(live).press("ControlOrMeta+End");
  await editor(live).pressSequentially("\nassert_eq!(price(18), 10); // s");
  await expect(score(live)).toHaveText("100%");
  await expect(underTest(live).locator(".mark")).toHaveCount(0);

  await write(live, 'price("18");');
  await expect(live.locator(".trouble")).toContainText("The code does not compile");
  await write(live, 'age_of("150")?;');
  await expect(live.locator(".trouble")).toContainText(/src\/lib.rs, line 43.*nobody is so old/s);
});

test("examples keep their tags, features, dependencies and macros", async ({ page, pages }) => {
  const said = documented(pages.folder, "--examples-only", "--features", "groups");
  expect(said).toMatch(/box_office: 9 of 10 examples live.*the example `src\/about.rs - about \(line 3\)` is not live/s);
  await page.goto(`${pages.url}${PAGES}/fn.age_of.html`);
  await example(page, 0);
  await example(page, 1);
  await expect(page.locator("mutarium-snippet")).toHaveCount(2);
  await page.goto(`${pages.url}${PAGES}/fn.fits.html`);
  await expect(underTest(await example(page))).toContainText("people <= SEATS");
  await page.goto(`${pages.url}${PAGES}/about/index.html`, { waitUntil: "networkidle" });
  await expect(page.locator("mutarium-snippet")).toHaveCount(0);

  await page.goto(`${pages.url}${PAGES}/macro.total.html`);
  const live = await example(page);
  await expect(underTest(live)).toContainText(/macro_rules! total.*pub fn price/);
  await write(live, '#[derive(labels::Label)] struct Club; assert_eq!(Club::label(), "Family");');
  await expect(live.locator(".trouble")).toContainText('"Club"');

  await page.goto(`${pages.url}${PAGES}/macro.limit.html`);
  await expect(underTest(await example(page))).toContainText("people < 100");

  await page.goto(`${pages.url}${PAGES}/queue/struct.Queue.html`);
  for (const [position, code] of ["self.0 > 1", "self.0 == 0", "checked_sub"].entries()) {
    await expect(underTest(await example(page, position))).toContainText(code);
  }
});

test("only embed.js loads until an example nears the screen, and an index has no editor", async ({ page, pages }) => {
  documented(pages.folder, "--examples-only");
  const asked: string[] = [];
  page.on("request", (request) => asked.push(...(/mutarium\.files\/(.*)/.exec(request.url())?.slice(1) ?? [])));
  for (const index of ["index.html", "queue/index.html"]) {
    await page.goto(`${pages.url}${PAGES}/${index}`, { waitUntil: "networkidle" });
    await expect(page.locator("mutarium-snippet")).toHaveCount(0);
  }
  await page.addInitScript(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".main-heading { margin-bottom: 300vh !important }");
    document.adoptedStyleSheets.push(sheet);
  });
  await page.goto(`${pages.url}${PAGES}/fn.price.html`, { waitUntil: "networkidle" });
  expect(asked).toEqual(["embed.js"]);
  await example(page);
  const ofCrate = asked.filter((address) => address.startsWith("crates/")).map((address) => address.replace(/-\w+\.wasm/, ""));
  expect(ofCrate).toEqual(["crates/box_office/examples.json", "crates/box_office/box_office"]);
});

test("the source view and the badge have the verdicts of the whole suite", async ({ page, pages }) => {
  documented(pages.folder);
  execute(pages.folder, COMMAND, ["run", "--output", "report.json"]);
  const percent = `${Math.floor(JSON.parse(readFileSync(path.join(pages.folder, "report.json"), "utf8")).summary.score * 10) / 10}%`;
  await page.goto(`${pages.url}${PAGES}/index.html`);
  await expect(page.getByRole("img", { name: `mutation score: ${percent}` })).toBeVisible();
  const source = `${pages.url}target/doc/src/box_office/queue.rs.html`;
  await page.goto(source);
  await expect(page.locator(".mutarium-summary")).toContainText("under the whole suite");
  await expect(page.locator('[id="11"]')).toHaveAttribute("title", /survived: replace `>` with `>=`/);
  await expect(page.locator('[id="19"]')).toHaveClass(/mutarium-line/);
  expect(await page.evaluate(() => [...(CSS.highlights.get("mutarium-survived") ?? [])].map(String))).toContain(">");

  // A second run takes out what the first has added, and a report may be older than a file.
  put(pages.folder, { "src/queue.rs": `\n${read("tests/projects/live_docs/src/queue.rs")}` });
  expect(execute(pages.folder, COMMAND, ["doc", "--report", "report.json"]).all).toContain("src/queue.rs has changed since the report");
  await page.goto(source);
  await expect(page.locator(".mutarium-summary")).toContainText("no mutant in this file");
  execute(pages.folder, COMMAND, ["doc", "--examples-only"]);
  await page.goto(`${pages.url}${PAGES}/fn.price.html`);
  await expect(page.locator("script[data-rustdoc]")).toHaveCount(1);
  await expect(page.getByRole("img", { name: "mutation score" })).toHaveCount(0);
});

test("the files tell nothing of the machine, and a page from disk says why it is not live", async ({ page, pages }) => {
  documented(pages.folder, "--examples-only");
  const folder = path.join(pages.folder, "target/doc/mutarium.files/crates/box_office");
  for (const file of readdirSync(folder)) expect(readFileSync(path.join(folder, file), "latin1"), file).not.toContain(ROOT);
  await page.goto(pathToFileURL(path.join(pages.folder, PAGES, "fn.price.html")).href);
  await expect(page.getByText("Open it through a web server")).toBeVisible();
});

test("the manual's recipe makes pages live that another machine has built", async ({ page, pages, origins }) => {
  const files = await startHost({ "Access-Control-Allow-Origin": "*" });
  origins.add(new URL(files.url).origin);
  files.folder = path.join(pages.folder, "hosted");
  documented(pages.folder, "--examples-only");
  cpSync(path.join(pages.folder, "target/doc"), files.folder, { recursive: true });
  rmSync(path.join(pages.folder, "target"), { recursive: true });

  const header = /```html\n(.*?data-rustdoc.*?)```/s.exec(read("docs/rustdoc.md"))?.[1] ?? "";
  put(pages.folder, { "mutarium.html": header.replace(/https:.*\/(?=mutarium\.files)/, files.url) });
  execute(pages.folder, "cargo", ["rustdoc", "--", "--html-in-header", "mutarium.html"]);
  await page.goto(`${pages.url}${PAGES}/fn.price.html`);
  await expect(survivors(await example(page))).toHaveCount(1);
  files.stop();
});

test("an element that is written into a comment stays out of summaries, and finds its library from a module", async ({ page, pages }) => {
  const recipe = /````rust\n(.*?)````/s.exec(read("docs/embedding.md"))?.[1] ?? "";
  // The comment starts with the element, which rustdoc then takes for its summary.
  const item = recipe.slice(recipe.indexOf("/// <mutarium-snippet"));
  put(pages.folder, {
    "lib.rs": `${item}\npub mod door {\n${item.replace("club::", "club::door::")}}`,
    "mutarium.html": `<script defer src="${pages.embedScript}"></script>`,
  });
  execute(pages.folder, "rustdoc", ["lib.rs", "--edition", "2024", "--crate-name", "club", "--html-in-header", "mutarium.html"]);
  for (const index of ["index.html", "door/index.html"]) {
    await page.goto(`${pages.url}doc/club/${index}`, { waitUntil: "networkidle" });
    await expect(page.locator(".item-table mutarium-snippet")).toHaveCount(1);
    await expect(editor(page)).toHaveCount(0);
  }
  await page.goto(`${pages.url}doc/club/door/fn.is_adult.html`);
  await expect(underTest(await example(page)).locator(".mark.survived").first()).toBeVisible();
});

test("a snippet can name a prepared package, and hears when that is missing", async ({ page, pages }) => {
  copyProject(pages.folder);
  execute(pages.folder, COMMAND, ["prepare", "--output", "packages"]);
  const code = "fn is_cheap(age: u32) -> bool { box_office::price(age) &lt; 6 }\nassert!(is_cheap(samples::ages()[0]));";
  const snippet = (name: string) => `<mutarium-snippet package="packages/${name}/package.wasm"><pre>${code}</pre></mutarium-snippet>`;
  put(pages.folder, { "index.html": `<!doctype html><script src="${pages.embedScript}"></script>${snippet("absent")}${snippet("box_office")}` });
  await page.goto(pages.url);
  const [absent, live] = [page.locator("mutarium-snippet").first(), page.locator("mutarium-snippet").last()];
  await expect(absent).toContainText(/packages\/absent\/package.wasm.*status 404/);
  await expect(underTest(live)).toContainText(/pub fn price.*fn is_adult/);
  await expect(underTest(live)).not.toContainText("Queue");
  await expect(editor(live).locator(".mark.survived").first()).toBeVisible();
});

test("a book names its package, and check agrees with the browser", async ({ page, pages }) => {
  copyProject(pages.folder);
  const book = path.join(pages.folder, "book");
  put(book, { "book.toml": "", "src/SUMMARY.md": "- [Groups](part/groups.md)\n", "src/part/groups.md": chapter("fits(samples::ages()[1])") });
  execute(book, COMMAND, ["mdbook", "install"]);
  put(book, { "book.toml": `${readFileSync(path.join(book, "book.toml"), "utf8")}package = ".."\nfeatures = ["groups"]\n` });
  execute(book, process.env.MUTARIUM_MDBOOK ?? "mdbook", ["build"]);
  for (const address of ["index.html", "part/groups.html"]) {
    await page.goto(`${pages.url}book/book/${address}`);
    await expect(score(page)).toHaveText("50%");
  }
  expect(execute(book, COMMAND, ["check", "."]).stdout).toContain("checked: 1, failed: 0");
  put(book, { "src/part/groups.md": chapter("fits(41)") });
  expect(execute(book, COMMAND, ["check", "."], 1).stdout).toContain("groups.md:5");
});
