// Tab indents for whoever works in the editor, and passes through it for whoever only moves across the page.

import { indentLess, indentMore } from "@codemirror/commands";
import { getIndentUnit } from "@codemirror/language";
import { countColumn, type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { type Command, EditorView, keymap, type Panel, showPanel } from "@codemirror/view";

const setHoldsTab = StateEffect.define<boolean>();

/** True from a click, a move of the cursor or an edit, until Escape or the loss of the focus. */
const holdsTab = StateField.define<boolean>({
  create: () => false,
  update: (holds, { effects, selection }) => effects.find((effect) => effect.is(setHoldsTab))?.value ?? (holds || selection !== undefined),
});

function release(view: EditorView): boolean {
  if (view.state.field(holdsTab)) view.dispatch({ effects: setHoldsTab.of(false) });
  return false;
}

function whileHeld(command: Command): Command {
  return (view) => view.state.field(holdsTab) && command(view);
}

/** After text on its line, the cursor moves to the next stop. Otherwise whole lines move. */
function indent(view: EditorView): boolean {
  const { state } = view;
  const { empty, head } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(head).from, head);
  if (!empty || before.trim() === "") return indentMore(view);
  const unit = getIndentUnit(state);
  view.dispatch(state.replaceSelection(" ".repeat(unit - (countColumn(before, state.tabSize) % unit))), { userEvent: "input" });
  return true;
}

/** It lies over the text, which so does not jump when it shows. */
function hint(): Panel {
  const dom = Object.assign(document.createElement("p"), { className: "tab-hint", role: "status" });
  return {
    dom,
    update({ state, view }) {
      const text = state.field(holdsTab) && view.hasFocus ? "Tab indents. Esc, then Tab, leaves the editor." : "";
      if (dom.textContent !== text) dom.textContent = text;
    },
  };
}

export const tabbing: Extension = [
  holdsTab,
  showPanel.of(hint),
  keymap.of([{ key: "Tab", run: whileHeld(indent), shift: whileHeld(indentLess) }]),
  // After any other use of the key, which may move the cursor.
  Prec.lowest(EditorView.domEventHandlers({ keyup: ({ key }, view) => key === "Escape" && release(view), blur: (_, view) => release(view) })),
];
