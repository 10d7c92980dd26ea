// Reads an element's code block and attributes. playground/page/src/embed.rs takes the result as its `Work` and `Setup`.

import { fetchText } from "../files.ts";

interface Lesson {
  slug: string;
  starter: string;
  operators: string;
}

export async function setupOf(element: HTMLElement): Promise<{ work: object } & Record<string, unknown>> {
  const attribute = (name: string) => element.getAttribute(name) ?? undefined;
  const [file, slug, goal] = [attribute("src"), attribute("lesson"), attribute("goal")];
  const [lesson, library, fetched] = await Promise.all([
    slug === undefined ? undefined : lessonCalled(slug),
    libraryOf(attribute("crate"), attribute("library")),
    file === undefined ? undefined : fetchSource(file),
  ]);
  const given = lesson?.starter ?? fetched;
  const { above, visible, below } = given === undefined ? codeBlock(element) : { above: "", visible: given, below: "" };
  const operators = lesson?.operators ?? attribute("operators") ?? "default";
  const percent = goal === undefined ? undefined : Number.parseFloat(goal || "100");
  return {
    work: { source: visible.trimEnd(), settings: { operators, fuel: 1, edition: attribute("edition") ?? "2024" } },
    surroundings: { above, below, library },
    isReadOnly: element.hasAttribute("readonly"),
    goal: Number.isFinite(percent) ? percent : undefined,
    lesson,
    playground: attribute("playground") ?? ownPlayground(),
  };
}

/** The site that this file is a part of, unless a bundler has moved it out. */
function ownPlayground(): string | undefined {
  return /^(.*\/)assets\/snippet-[0-9a-f]{16}\.js$/.exec(import.meta.url)?.[1]?.concat("index.html");
}

async function lessonCalled(slug: string): Promise<Lesson> {
  const course: { lessons: Lesson[] } = JSON.parse(await fetchText(new URL(ASSET.course, import.meta.url)));
  const lesson = course.lessons.find((each) => each.slug === slug);
  if (!lesson) throw new Error(`there is no lesson called ${slug}`);
  return lesson;
}

async function libraryOf(name: string | undefined, addresses: string | undefined): Promise<object | undefined> {
  if (addresses === undefined) return undefined;
  if (!name) throw new Error("the attribute library needs crate, the name to use it by");
  const files = (addresses.match(/[^\s,]+/g) ?? []).map(async (address) => [
    address.replace(/\.html$/, ""),
    await fetchSource(address),
  ]);
  return { name, files: await Promise.all(files) };
}

/** A file of Rust, or the page on which rustdoc shows one. */
async function fetchSource(address: string): Promise<string> {
  const text = await fetchText(address);
  if (!address.endsWith(".html")) return text;
  const code = new DOMParser().parseFromString(text, "text/html").querySelector("pre.rust code");
  if (!code) throw new Error(`${address} shows no Rust`);
  for (const lineNumber of code.querySelectorAll("[data-nosnippet]")) lineNumber.remove();
  return code.textContent;
}

/** Hidden lines, which mdBook marks as boring, stay hidden only above and below the visible ones. */
function codeBlock(element: HTMLElement): { above: string; visible: string; below: string } {
  const code = element.querySelector("pre code") ?? element.querySelector("pre") ?? element;
  const pieces: { text: string; isVisible: boolean }[] = [];
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const text = node.nodeName === "BR" ? "\n" : (node.nodeValue ?? "");
    pieces.push({ text, isVisible: text.trim() !== "" && !node.parentElement?.closest(".boring, pre [hidden]") });
  }
  const joined = (end?: number) => pieces.slice(0, end).map((piece) => piece.text).join("");
  const all = joined();
  const first = joined(pieces.findIndex((piece) => piece.isVisible)).length;
  const start = all.lastIndexOf("\n", first + all.slice(first).search(/\S/)) + 1;
  const end = joined(pieces.findLastIndex((piece) => piece.isVisible) + 1).length;
  return { above: all.slice(0, start), visible: unindented(all.slice(start, end)), below: all.slice(end) };
}

/** A block may be indented along with the HTML around it. */
function unindented(code: string): string {
  const margin = /^[ \t]*/.exec(code)?.[0] ?? "";
  return code.replaceAll(new RegExp(`^${margin}`, "gm"), "");
}
