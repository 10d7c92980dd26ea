// The code editor, as the page's Rust sees it.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Location } from "../report.ts";
import { marking, showMarks, showSelected } from "./marks.ts";
import { rangeOf } from "./positions.ts";
import { rust } from "./rust.ts";
import { highlighter } from "./syntax.ts";

interface Problem {
  location: Location;
  severity: "error" | "warning";
  message: string;
}

export class Editor {
  readonly #view: EditorView;

  constructor(parent: Element, text: string, isReadOnly: boolean, edited: (text: string) => void, picked: (id: string) => void, extra: Extension = []) {
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        extra,
        lineNumbers(),
        marking(picked),
        highlightActiveLineGutter(),
        highlightSpecialChars(),
        EditorView.lineWrapping,
        EditorState.readOnly.of(isReadOnly),
        history(),
        rust,
        syntaxHighlighting(highlighter),
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        closeBrackets(),
        // Tab is left to the browser, so that the keyboard is never trapped here.
        keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "Rust code and tests", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) edited(state.doc.toString());
        }),
      ],
    });
  }

  /** For lines that are taken from other files. `numbers` has the number of each there, or 0. */
  static ofExcerpts(parent: Element, text: string, picked: (id: string) => void, numbers: number[]): Editor {
    // CodeMirror measures its gutter with a number past the end.
    const formatNumber = (line: number) => String((numbers[line - 1] ?? numbers.reduce((one, other) => Math.max(one, other), 0)) || "");
    const extra = [lineNumbers({ formatNumber }), EditorView.contentAttributes.of({ "aria-label": "The code under test" })];
    return new Editor(parent, text, true, () => undefined, picked, extra);
  }

  /** Replaces only the part that differs, as one step of the undo history. */
  setText(text: string): void {
    const current = this.#view.state.doc.toString();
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
    const diagnostics = problems.map(({ location, ...problem }) => {
      const { from, to } = rangeOf(state.doc, location);
      // A panic's place is a point, which would be hard to see.
      return { ...problem, from, to: from < to ? to : state.doc.lineAt(from).to };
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
