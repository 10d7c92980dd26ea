// Reads the code block inside an element, and gives it as Markdown would have it: with a `#` before each hidden line.

/** What marks the lines that a page's generator has hidden. mdBook calls them boring. */
const HIDDEN = ".boring, pre [hidden]";

interface Line {
  text: string;
  /** Whether any of its code shows. */
  shows: boolean;
}

export function codeBlock(element: HTMLElement): string {
  const frame = element.querySelector("pre") ?? element;
  const lines = linesOf(element.querySelector("pre code") ?? frame);
  // mdBook and rustdoc have read the marks. A `#` that they have left is code.
  const isRead = frame.matches(".rust") || frame.querySelector(HIDDEN) !== null;
  if (!isRead) return unindented(lines.map((line) => line.text), marginOf(frame)).join("\n");
  return lines.map(({ text, shows }) => (shows ? text.replace(/^\s*#(?=[# ]|$)/, "$&#") : text.trim() ? `# ${text}` : text)).join("\n");
}

function linesOf(code: Element): Line[] {
  let line: Line = { text: "", shows: false };
  const lines = [line];
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const text = node.nodeName === "BR" ? "\n" : (node.nodeValue ?? "");
    for (const [position, piece] of text.split("\n").entries()) {
      if (position > 0) lines.push((line = { text: "", shows: false }));
      line.text += piece;
      line.shows ||= piece.trim() !== "" && !node.parentElement?.closest(HIDDEN);
    }
  }
  return lines;
}

/** How far the line of HTML on which the block's tag stands is indented. */
function marginOf(tag: Node): number {
  const before = tag.previousSibling ?? tag.parentNode?.previousSibling;
  return /\n([ \t]*)$/.exec(before?.nodeValue ?? "")?.[1]?.length ?? 0;
}

/** A block may be indented along with the HTML around it. Its first line then often follows the tag, with no margin. */
function unindented(lines: string[], tagMargin: number): string[] {
  const indents = lines.map((line) => line.search(/\S/));
  if (indents[0] === 0) indents[0] = tagMargin;
  const margin = Math.min(...indents.filter((indent) => indent >= 0));
  return lines.map((line) => line.slice(Math.min(margin, line.search(/\S|$/))));
}
