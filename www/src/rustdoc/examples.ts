// Puts a <mutarium-snippet> around each example of a rustdoc page that is in its crate's list.

import { fetchText } from "../files.ts";
import type { Lines } from "../report.ts";

interface Example {
  /** What rustdoc shows of `code`. */
  shown: string;
  code: string;
  edition: string;
  shouldPanic: boolean;
  skipTests: boolean;
  operators: string;
  item: string;
  line: number;
  focus: Lines[];
}

interface Index {
  version: string;
  package: string;
  examples: Example[];
}

export async function wrapExamples(folder: URL): Promise<void> {
  const index: Index = JSON.parse(await fetchText(new URL("examples.json", folder)));
  const version = document.querySelector(".sidebar-crate .version")?.textContent ?? index.version;
  if (version !== index.version) throw new Error(`mutarium: ${folder.href} is for version ${index.version}, and this page for ${version}`);
  const unused = new Set(index.examples);
  for (const code of document.querySelectorAll(".docblock .example-wrap:not(.ignore, .compile_fail) > .rust-example-rendered")) {
    const block = code.parentElement;
    const example = block && !block.closest("mutarium-snippet") && exampleOf(code, index.examples, unused);
    if (!example) continue;
    unused.delete(example);
    const element = document.createElement("mutarium-snippet");
    const attributes = {
      code: example.code,
      edition: example.edition,
      operators: example.operators,
      package: new URL(index.package, folder).href,
      focus: JSON.stringify(example.focus),
    };
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.toggleAttribute("should-panic", example.shouldPanic);
    element.toggleAttribute("skip-tests", example.skipTests);
    block.replaceWith(element);
    element.append(block);
  }
}

/** Of the examples that look like the block, the one whose item has the name and the place of the block's item. */
function exampleOf(code: Element, examples: Example[], unused: Set<Example>): Example | undefined {
  const text = squeezed(code.textContent);
  const item = itemOf(code);
  const distance = (example: Example) => [Number(example.item !== item.name), Number(!unused.has(example)), Math.abs(example.line - item.line)];
  const alike = examples.filter((example) => squeezed(example.shown) === text).map((example) => ({ example, distance: distance(example) }));
  alike.sort((one, other) => one.distance.map((part, at) => part - (other.distance[at] ?? 0)).find(Boolean) ?? 0);
  return alike[0]?.example;
}

function squeezed(text: string): string {
  return text.replaceAll(/\s/g, "");
}

/** A member is known by its heading, such as `method.len-1`, and a page's own item by the page, such as `fn.hamming.html`. */
function itemOf(code: Element): { name: string | undefined; line: number } {
  const member = code.closest("details:not(.top-doc)")?.querySelector("summary > section");
  const name = /\.(\w+)/.exec(member?.id ?? location.pathname.split("/").at(-1) ?? "")?.[1];
  const link = (member ?? document.querySelector(".main-heading"))?.querySelector<HTMLAnchorElement>("a.src");
  return { name, line: Number.parseInt(link?.hash.slice(1) ?? "") || 0 };
}
