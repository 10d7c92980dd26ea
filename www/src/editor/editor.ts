// The code editor, as the page's Rust sees it.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, foldGutter, foldKeymap, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, Compartment, EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { later } from "../later.ts";
import type { Location } from "../report.ts";
import type { Assistant } from "./assistant.ts";
import { marking, showMarks, showSelected } from "./marks.ts";
import { rangeOf } from "./positions.ts";
import { rust } from "./rust.ts";
import { highlighter } from "./syntax.ts";
import { tabbing } from "./tabbing.ts";

interface Problem {
  location: Location;
  severity: "error" | "warning" | "info";
  message: string;
  fix: { title: string; location: Location; replacement: string } | null;
}

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  readonly #extras = new Compartment();
  #loadedExtras: Extension = later.atOnce;
  /** Each file keeps its cursor and its undo history while another is shown. */
  readonly #states = new Map<string, EditorState>();
  #file: string | undefined;

  constructor(parent: Element, edited: (text: string) => void, picked: (id: string) => void, extra: Extension = foldGutter()) {
    this.#view = new EditorView({ parent });
    this.#extensions = [
      lineNumbers(),
      marking(picked),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      history(),
      rust,
      syntaxHighlighting(highlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap, ...foldKeymap]),
      Prec.low(EditorView.contentAttributes.of({ "aria-label": "Rust code and tests", tabindex: "0" })),
      extra,
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) edited(state.doc.toString());
      }),
    ];
  }

  /** For lines that are taken from other files. `numbers` has the number of each there, or 0. */
  static ofExcerpts(parent: Element, text: string, picked: (id: string) => void, numbers: number[]): Editor {
    // CodeMirror measures its gutter with a number past the end.
    const formatNumber = (line: number) => String((numbers[line - 1] ?? numbers.reduce((one, other) => Math.max(one, other), 0)) || "");
    const extra = [lineNumbers({ formatNumber }), EditorView.contentAttributes.of({ "aria-label": "The code under test" })];
    const editor = new Editor(parent, () => undefined, picked, extra);
    editor.show("", text, true);
    return editor;
  }

  show(file: string, text: string, isReadOnly: boolean): void {
    if (file !== this.#file) {
      if (this.#file !== undefined) this.#states.set(this.#file, this.#view.state);
      this.#file = file;
      const extensions = [this.#extras.of([]), this.#extensions, isReadOnly ? EditorState.readOnly.of(true) : tabbing];
      this.#view.setState(this.#states.get(file) ?? EditorState.create({ doc: text, extensions }));
      this.#view.dispatch({ effects: this.#extras.reconfigure(this.#loadedExtras), scrollIntoView: this.#states.has(file) });
    }
    this.#setText(text);
  }

  /** Adds what only the playground has, once that has loaded. */
  assistWith(ask: Assistant["ask"], follow: Assistant["follow"], hasVimKeys: boolean): void {
    const add = (extras: Extension) => this.#view.dispatch({ effects: this.#extras.reconfigure((this.#loadedExtras = extras)) });
    later.extras?.then((loaded) => loaded.extras({ ask, follow }, hasVimKeys)).then(add).catch(() => undefined);
  }

  find(): void {
    later.extras?.then((loaded) => loaded.openSearchPanel(this.#view)).catch(() => undefined);
  }

  /** Replaces only the part that differs, as one step of the undo history. */
  #setText(given: string): void {
    // The editor counts any line ending as one character.
    const [current, text] = [this.#view.state.doc.toString(), this.#view.state.toText(given).toString()];
    if (text !== current) {
      this.#view.dispatch({ changes: difference(current, text), annotations: isolateHistory.of("full") });
    }
  }

  /** Thousands of marks take long to list and long to place, so the placing is a task of its own. */
  setMarks(json: string): void {
    const { doc } = this.#view.state;
    setTimeout(() => {
      if (this.#view.state.doc === doc) this.#view.dispatch({ effects: showMarks(doc, JSON.parse(json)) });
    });
  }

  setProblems(problems: Problem[]): void {
    const { state } = this.#view;
    const diagnostics = problems.map(({ location, fix, ...problem }) => {
      const { from, to } = rangeOf(state.doc, location);
      // A fix has its place in the text as it was.
      const apply = () => fix && this.#view.state.doc === state.doc && this.#view.dispatch({ changes: { ...rangeOf(state.doc, fix.location), insert: fix.replacement } });
      const actions = fix ? [{ name: fix.title.replaceAll("`", ""), apply }] : [];
      // A panic's place is a point, which would be hard to see.
      return { ...problem, actions, from, to: from < to ? to : state.doc.lineAt(from).to };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** Outlines a mutant. The editor scrolls to it, but the page around it stays where it is. */
  outline(location: Location | null): void {
    const { state, scrollDOM } = this.#view;
    this.#view.dispatch({ effects: showSelected(state.doc, location) });
    if (!location) return;
    const { top, bottom } = this.#view.lineBlockAt(rangeOf(state.doc, location).from);
    if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 3;
    }
  }

  /** Moves the cursor and the keyboard's focus. */
  goTo(location: Location): void {
    const { from, to } = rangeOf(this.#view.state.doc, location);
    this.#view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(to, { yMargin: 80 }) });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }
}

function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
