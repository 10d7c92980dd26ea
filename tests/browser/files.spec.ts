// Snippets of several files, packages, and whatever else gets pasted.

import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { button, COMMAND, editor, execute, PARTY, put, read, runInModule, score, serve, shareLink, survivors, test, visit, write } from "./support.ts";

const ADULT = "pub fn is_adult(age: u8) -> bool {\n    age >= 18\n}\n";
const PACKAGE = {
  "Cargo.toml": '[package]\nname = "night-club"\nversion = "0.1.0"\nedition = "2018"\n\n[features]\ndefault = ["door"]\ndoor = []\n\n[workspace]\n',
  "src/lib.rs": '#[cfg(feature = "door")]\npub mod door;\n\n/// ```\n/// assert_eq!(night_club::fee(3), 9);\n/// ```\npub fn fee(guests: u32) -> u32 {\n    guests * 3\n}\n',
  "src/door.rs": ADULT,
  "src/main.rs": "fn main() {}\n\n#[test]\nfn free() {\n    assert_eq!(night_club::fee(0), 0);\n}\n",
  "tests/ages.rs": '#[test]\nfn listed() {\n    let age = std::fs::read_to_string("tests/age.txt").unwrap().parse().unwrap();\n    assert!(night_club::door::is_adult(age) && !night_club::door::is_adult(5));\n}\n',
  "tests/age.txt": "30",
};

function tab(page: Page, name: string) {
  return button(page.getByRole("group", { name: "File" }), name);
}

/** Presses a button that saves a zip, and unpacks that. */
async function saveInto(folder: string, page: Page, name: string): Promise<string> {
  const [zip] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const files = Object.entries(unzipSync(readFileSync(await zip.path())));
  put(folder, Object.fromEntries(files.map(([file, bytes]) => [file, new TextDecoder().decode(bytes)])));
  return path.join(folder, "snippet");
}

test("the module gives a package the command's report", async ({ page, site }, { outputDir }) => {
  // Reading a file costs fuel by the length of its path, which is the real one in the command.
  const files = { ...PACKAGE, "tests/ages.rs": PACKAGE["tests/ages.rs"].replace(/std::fs.*?unwrap\(\)/, 'include_str!("age.txt")') };
  put(outputDir, files);
  const expected = JSON.parse(execute(outputDir, COMMAND, ["run", "--format", "json"]).stdout);
  expect(await runInModule(page, site, PACKAGE["src/lib.rs"], { file: "src/lib.rs", files })).toEqual(expected);
});

test("a folder opens in tabs, is edited, shared, and saved as a package that Cargo tests", async ({ page, site }, { outputDir }) => {
  put(path.join(outputDir, "club"), { ...PACKAGE, "target/debug/left.rs": "not Rust", ".git/HEAD": "" });
  await visit(page, site.url);
  await button(page, "Files").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open a folder").click()]);
  await chooser.setFiles(path.join(outputDir, "club"));
  await expect(page.locator(".tabs button")).toHaveText(["src/lib.rs", "src/door.rs", "src/main.rs", "tests/ages.rs", "Cargo.toml", "tests/age.txt"]);
  await expect(page.locator(".lines .line-number")).toHaveText(["door.rs:2"]);
  await survivors(page).click();
  await expect(editor(page).locator(".mark.survived")).toHaveText(">=");

  await tab(page, "tests/age.txt").click();
  await write(page, "17");
  await button(page.locator(".trouble"), "tests/ages.rs:4").click();
  await expect(editor(page)).toContainText("fn listed");
  await tab(page, "tests/age.txt").click();
  await write(page, "18");
  await expect(score(page)).toHaveText("100%");

  const link = await shareLink(page);
  await page.goto("about:blank");
  await visit(page, link);
  await expect(score(page)).toHaveText("100%");
  expect(execute(await saveInto(outputDir, page, "Save"), "cargo", ["test"]).stdout).toContain("test listed ... ok");
});

test("a dropped zip opens, and what needs Cargo is named", async ({ page, site }) => {
  await visit(page, site.url);
  const drop = (files: Record<string, string>) => {
    const zip = zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [`club-main/${name}`, strToU8(text)])));
    return editor(page).evaluate((target, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "club.zip"));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [...zip]);
  };
  await drop(PACKAGE);
  await expect(page.locator(".lines .line-number")).toHaveText(["door.rs:2"]);
  const using = (dependency: string) => ({ ...PACKAGE, "Cargo.toml": `${PACKAGE["Cargo.toml"]}[dependencies]\n${dependency}`, "src/door.rs": `pub fn roll() { other::roll() }\n${ADULT}` });
  for (const [files, reason] of [
    [{ ...PACKAGE, "build.rs": "fn main() {}" }, "cannot run a build script"],
    [{ ...PACKAGE, "Cargo.toml": "[package]\nname = club" }, "line 2 is not TOML"],
    [using('other = "1"'), "not on the shelf"],
    [using('other = { package = "rand", version = "0.3" }'), "and not 0.3"],
  ] as const) {
    await drop(files);
    await expect(page.locator(".trouble")).toContainText(reason);
  }
  await drop({ "one/Cargo.toml": "", "two/Cargo.toml": "" });
  await expect(page.locator(".notice")).toContainText("several packages");
});

test("a snippet gets a module, loses it and has it back", async ({ page, site }, { outputDir }) => {
  await visit(page, site.url);
  await write(page, "mod door;\n#[test] fn admits() { assert!(door::is_adult(18) && !door::is_adult(17)); }");
  await button(page, "Files").click();
  await page.getByLabel("New file").fill("door");
  await button(page, "Add").click();
  await expect(tab(page, "door.rs")).toHaveAttribute("aria-pressed", "true");
  await write(page, ADULT);
  await page.reload();
  await expect(score(page)).toHaveText("100%");
  await button(page, "Files").click();
  await button(page, "Remove door.rs").click();
  await page.keyboard.press("Escape");
  await expect(page.locator(".trouble")).toContainText("door.rs is not part of this snippet");
  await button(page, "Undo").click();
  expect(execute(await saveInto(outputDir, page, "Save"), "cargo", ["test"]).stdout).toContain("test admits ... ok");
});

test("a lesson shows its other files, which cannot be changed", async ({ page, origins }, { outputDir }) => {
  const check = "mod door;\n\n#[test]\nfn admits() {\n    assert!(door::is_adult(30) && !door::is_adult(5));\n}\n";
  const manifest = 'title = "Door"\npart = "One"\ntask = "Kill it."\nhints = []\nrecap = "Done."\n[goal.kill]\n';
  put(path.join(outputDir, "course/01-door"), { "lesson.md": "Text.", "lesson.toml": manifest, "starter.rs": check, "solution.rs": check.replace("30", "18"), "files/door.rs": ADULT });
  execute(outputDir, COMMAND, ["lessons", "check", "course"]);
  using server = await serve(outputDir, ["course"]);
  origins.add(new URL(server.url).origin);
  await visit(page, `${server.url}#/learn/door`);
  await tab(page, "door.rs").click();
  await expect(editor(page)).toHaveAttribute("aria-readonly", "true");
  await tab(page, "snippet.rs").click();
  await write(page, check.replace("30", "18"));
  await expect(page.getByText("Lesson complete")).toBeVisible();
});

test("a program, a module out of a crate and WebAssembly all run when they are pasted", async ({ page, site }) => {
  await visit(page, site.url);
  await write(page, `${ADULT}fn main() { println!("{}", is_adult(30)); }`);
  await expect(page.getByRole("group", { name: "Output" })).toHaveText("true");
  await write(page, `${PARTY}fn main() { std::io::stdin().lines().next().unwrap().unwrap(); }`);
  await expect(page.locator(".lines")).toContainText("10 <= beers");

  await write(page, `use crate::db::Store;\nuse super::Config;\nuse acme_ids::Id;\npub fn load(store: &Store, _: Config, _: Id) { store.open() }\n${PARTY}`);
  await expect(page.locator(".trouble")).toContainText(/left out.*crate::db.*is not part of this snippet/);
  for (const name of ["super::Config", "acme_ids"]) await expect(page.locator(".trouble")).toContainText(name);
  await expect(survivors(page)).toHaveCount(1);
  await write(page, `${PARTY}use std::colections::HashMap;`);
  await expect(page.locator(".trouble")).toContainText("The code does not compile");

  await write(page, /```wat\n(.*?)```/s.exec(read("docs/wat.md"))?.[1] ?? "");
  await expect(tab(page, "snippet.wat")).toBeVisible();
  await expect(page.locator(".lines").first()).toContainText("i32.");
});
