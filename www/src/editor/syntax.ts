// Rust highlighting, for the editor and for code in prose. The colours are in the style sheet.

import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { rust } from "./rust.ts";

export const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.self], class: "syntax-keyword" },
  { tag: [tags.string, tags.character, tags.escape], class: "syntax-string" },
  { tag: [tags.number, tags.bool], class: "syntax-number" },
  { tag: tags.comment, class: "syntax-comment" },
  { tag: [tags.typeName, tags.namespace], class: "syntax-type" },
  { tag: [tags.macroName, tags.meta], class: "syntax-macro" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))],
    class: "syntax-function",
  },
]);

/** Fills an element with highlighted code. */
export function showCode(element: Element, code: string): void {
  element.replaceChildren();
  const put = (text: string, className: string) =>
    element.append(Object.assign(document.createElement("span"), { className, textContent: text }));
  highlightCode(code, rust.language.parser.parse(code), highlighter, put, () => element.append("\n"));
}

/** Highlights the fenced blocks that name a language. Rust's grammar does well enough for its cousins. */
export function highlightBlocks(prose: Element): void {
  for (const block of prose.querySelectorAll("pre > code[class]")) {
    showCode(block, block.textContent.trimEnd());
  }
}
