// Shows the verdicts of a crate's whole suite in rustdoc's view of a source file.

import styles from "@generated/source-styles.txt";
import { fetchText } from "../files.ts";
import type { Location, Status } from "../report.ts";

interface Verdict {
  location: Location;
  /** The first line of the text there. */
  original: string;
  status: Status;
  label: string;
}

/** A line's number, and the nodes of its text. */
interface Line {
  number: HTMLElement;
  nodes: Text[];
}

/** The class of each verdict that is shown, the gravest first. */
const KINDS = new Map<Status, string>([
  ["Survived", "survived"],
  ["NoCoverage", "uncovered"],
  ["Killed", "caught"],
  ["Timeout", "caught"],
]);

/** `sources` is the folder of the crate's pages of source. */
export async function markSource(folder: URL, sources: URL): Promise<void> {
  const page = location.pathname.slice(sources.pathname.length).replace(/\.html$/, "");
  const { summary, mutants }: { summary: string; mutants: Verdict[] } = JSON.parse(await fetchText(new URL(`src/${page}.json`, folder)));
  const code = document.querySelector("pre.rust code");
  if (!code) return;
  const lines = linesOf(code);
  const isThere = ({ location: { start }, original }: Verdict) =>
    lines[start.line - 1]?.nodes.map((node) => node.data).join("").startsWith(original, start.column - 1);
  const isCurrent = mutants.every(isThere);

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  document.adoptedStyleSheets.push(sheet);
  const heading = Object.assign(document.createElement("p"), { className: "mutarium-summary" });
  heading.textContent = isCurrent ? summary : "This file is not the one whose mutants were tested, so it shows no verdicts.";
  code.closest(".example-wrap")?.before(heading);
  if (!isCurrent) return;

  const byLine = new Map<number, Verdict[]>();
  for (const mutant of mutants) byLine.set(mutant.location.start.line, [...(byLine.get(mutant.location.start.line) ?? []), mutant]);
  for (const [number, verdicts] of byLine) {
    const line = lines[number - 1];
    if (line) mark(line, verdicts);
  }
  const escaped = [...byLine.keys()].map((number) => lines[number - 1]?.number).filter((number) => number?.matches(".survived, .uncovered"));
  if (escaped.length > 0) heading.append(" Lines with a mutant that is not caught:");
  for (const number of escaped) heading.append(" ", Object.assign(document.createElement("a"), { href: `#${number?.id}`, textContent: number?.id }));
  // The heading has moved the line that the address names.
  if (/^#\d/.test(location.hash)) lines[Number.parseInt(location.hash.slice(1)) - 1]?.number.scrollIntoView();
}

function linesOf(code: Element): Line[] {
  const lines: Line[] = [];
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const number = node.parentElement?.closest<HTMLElement>("[data-nosnippet]");
    if (number) lines.push({ number, nodes: [] });
    else if (node instanceof Text) lines.at(-1)?.nodes.push(node);
  }
  return lines;
}

function mark(line: Line, verdicts: Verdict[]): void {
  const gravest = [...KINDS].find(([status]) => verdicts.some((verdict) => verdict.status === status));
  line.number.classList.add("mutarium-line", gravest?.[1] ?? "undecided");
  line.number.title = verdicts.map((verdict) => verdict.label).join("\n");
  const escaped = verdicts.filter(({ status }) => status === "Survived" || status === "NoCoverage");
  for (const { location: { start }, original, status } of escaped) {
    const kind = `mutarium-${KINDS.get(status)}`;
    const range = new Range();
    range.setStart(...pointAt(line, start.column - 1));
    range.setEnd(...pointAt(line, start.column - 1 + original.length));
    // An older browser has no highlights, and shows the rest.
    CSS.highlights?.set(kind, (CSS.highlights.get(kind) ?? new Highlight()).add(range));
  }
  const last = line.nodes.at(-1);
  if (!last || escaped.length === 0) return;
  const rest = last.splitText(last.data.replace(/\r?\n$/, "").length);
  for (const { status, label } of escaped) {
    // The style sheet writes the label, which so stays out of what a reader copies.
    const note = Object.assign(document.createElement("span"), { className: `mutarium-note ${KINDS.get(status)}` });
    note.dataset.label = label;
    rest.before(note);
  }
}

function pointAt({ number, nodes }: Line, column: number): [Node, number] {
  let rest = column;
  for (const node of nodes) {
    if (rest <= node.length) return [node, rest];
    rest -= node.length;
  }
  return [number, 0];
}
