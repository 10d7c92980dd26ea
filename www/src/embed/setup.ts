// Reads an element's code block and attributes. playground/page/src/embed.rs takes the result as its `Work` and `Setup`.

import { fetchText } from "../files.ts";
import { root } from "../rustdoc/variables.ts";
import { codeBlock } from "./block.ts";

interface Lesson {
  slug: string;
  starter: string;
  operators: string;
  files: Record<string, string>;
}

export async function setupOf(element: HTMLElement): Promise<{ work: object } & Record<string, unknown>> {
  const attribute = (name: string) => element.getAttribute(name) ?? undefined;
  const base = new URL(attribute("base") ?? "", document.baseURI);
  const [file, slug, goal, playground] = [attribute("src"), attribute("lesson"), attribute("goal"), attribute("playground")];
  const [lesson, library, fetched] = await Promise.all([
    slug === undefined ? undefined : lessonCalled(slug),
    libraryOf(attribute("crate"), attribute("library"), base),
    file === undefined ? undefined : fetchSource(file, base),
  ]);
  const given = lesson?.starter ?? fetched;
  const source = given?.trimEnd() ?? attribute("code") ?? codeBlock(element);
  const tags = { shouldPanic: element.hasAttribute("should-panic"), testHarness: element.hasAttribute("test-harness"), skipTests: element.hasAttribute("skip-tests") };
  const block = lesson ? undefined : { ...tags, library };
  const operators = lesson?.operators ?? attribute("operators") ?? "default";
  const prepared = attribute("package");
  const percent = goal === undefined ? undefined : Number.parseFloat(goal || "100");
  return {
    work: { source, settings: { operators, fuel: 1, edition: attribute("edition") ?? "2024", block, files: lesson?.files } },
    hasMarks: given === undefined,
    isReadOnly: element.hasAttribute("readonly"),
    goal: Number.isFinite(percent) ? percent : undefined,
    lesson,
    package: prepared === undefined ? undefined : new URL(prepared, base).href,
    focus: JSON.parse(attribute("focus") ?? "[]"),
    playground: playground === undefined ? ownPlayground() : new URL(playground, base).href,
  };
}

/** The site that this file is a part of, unless a bundler has moved it out. webpack leaves a path on the builder's disk. */
function ownPlayground(): string | undefined {
  return /^(https?:.*\/)assets\/snippet-[0-9a-f]{16}\.js$/.exec(import.meta.url)?.[1]?.concat("index.html");
}

async function lessonCalled(slug: string): Promise<Lesson> {
  const course: { lessons: Lesson[] } = JSON.parse(await fetchText(new URL(ASSET.course, import.meta.url)));
  const lesson = course.lessons.find((each) => each.slug === slug);
  if (!lesson) throw new Error(`there is no lesson called ${slug}`);
  return lesson;
}

async function libraryOf(name: string | undefined, addresses: string | undefined, base: URL): Promise<object | undefined> {
  if (addresses === undefined) return undefined;
  if (!name) throw new Error("the attribute library needs crate, the name to use it by");
  const files = (addresses.match(/[^\s,]+/g) ?? []).map(async (address) => [
    address.replace(/\.html$/, ""),
    await fetchSource(address, base),
  ]);
  return { name, files: await Promise.all(files) };
}

/** A file of Rust, or the page on which rustdoc shows one. */
async function fetchSource(address: string, base: URL): Promise<string> {
  // One comment can show at several depths, so only the page knows its way to rustdoc's sources.
  const sourcePage = root && /^(?:\.\.\/)*(src\/.*\.html)$/.exec(address)?.[1];
  const url = sourcePage ? new URL(sourcePage, root) : new URL(address, base);
  if (url.protocol === "file:") throw new Error(`a page that is opened from disk may not read ${address}. Open it through a web server.`);
  const text = await fetchText(url);
  if (!address.endsWith(".html")) return text;
  const code = new DOMParser().parseFromString(text, "text/html").querySelector("pre.rust code");
  if (!code) throw new Error(`${address} shows no Rust`);
  for (const lineNumber of code.querySelectorAll("[data-nosnippet]")) lineNumber.remove();
  return code.textContent;
}
