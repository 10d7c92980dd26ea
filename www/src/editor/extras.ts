// The editor's completion, descriptions, search and Vim keys.

import { acceptCompletion, autocompletion, type Completion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import type { Assistant } from "./assistant.ts";
import { closingBrackets } from "./brackets.ts";
import { showCode } from "./syntax.ts";

export { openSearchPanel } from "@codemirror/search";

interface Description {
  code: string;
  definition: unknown;
}

const KEYWORDS = "as async await break const continue else enum false fn for if impl in let loop match mod move mut pub return static struct trait true type unsafe use where while";
const NAME = /[\p{ID_Continue}]*$/u;

export async function extras(assistant: Assistant, hasVimKeys: boolean): Promise<Extension> {
  return [
    hasVimKeys ? (await import("./vim.ts")).vimKeys : [],
    closingBrackets,
    search({ top: true }),
    highlightSelectionMatches({ minSelectionLength: 3 }),
    autocompletion({ override: [(context) => complete(assistant, context)], icons: false, activateOnTypingDelay: 0 }),
    // Tools that check accessibility cannot tell that the arrow keys scroll this list from the editor.
    EditorView.updateListener.of(({ view }) => view.dom.querySelector(".cm-tooltip-autocomplete > ul")?.setAttribute("tabindex", "0")),
    hoverTooltip((view, offset) => tooltip(assistant, view.state, offset), { hideOnChange: true }),
    Prec.high(keymap.of([{ key: "Tab", run: acceptCompletion }])),
    keymap.of([...searchKeymap, { key: "F12", run: (view) => goToDefinition(assistant, view.state, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({ mousedown: (event, view) => followClick(assistant, event, view) }),
  ];
}

async function ask<Answer>(assistant: Assistant, kind: "complete" | "describe", state: EditorState, offset: number): Promise<Answer | null> {
  const line = state.doc.lineAt(offset);
  // The run beside it reports an engine that cannot be loaded.
  return JSON.parse(await assistant.ask(kind, line.number, offset - line.from + 1).catch(() => "null"));
}

async function complete(assistant: Assistant, context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  const typed = NAME.exec(before)?.[0] ?? "";
  const from = pos - typed.length;
  const isMember = /(::|[^.]\.|^\.)$/.test(before.slice(0, before.length - typed.length));
  const isInText = /Comment|String|Char|Float|Integer/.test(syntaxTree(state).resolveInner(pos, -1).name);
  if (isInText || /^\d/.test(typed) || !(isMember || explicit || typed.length > 1)) return null;
  const options = (await ask<Completion[]>(assistant, "complete", state, from)) ?? [];
  if (options.length === 0) return null;
  // Without the keywords, Enter after `else` would accept the name that is most like it.
  const keywords = isMember ? [] : KEYWORDS.split(" ").map((label) => ({ label, type: "keyword" }));
  return { from, options: [...options, ...keywords], validFor: /^\p{ID_Continue}*$/u };
}

async function tooltip(assistant: Assistant, state: EditorState, offset: number): Promise<Tooltip | null> {
  const word = state.wordAt(offset);
  const description = word && (await ask<Description>(assistant, "describe", state, word.from));
  if (!description) return null;
  const dom = Object.assign(document.createElement("pre"), { className: "description" });
  showCode(dom, description.code);
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
}

function goToDefinition(assistant: Assistant, state: EditorState, offset: number): boolean {
  void ask<Description>(assistant, "describe", state, offset).then((found) => found?.definition && assistant.follow(JSON.stringify(found.definition)));
  return true;
}

function followClick(assistant: Assistant, event: MouseEvent, view: EditorView): boolean {
  const offset = (event.ctrlKey || event.metaKey) && event.button === 0 ? view.posAtCoords(event) : null;
  return offset !== null && goToDefinition(assistant, view.state, offset);
}
