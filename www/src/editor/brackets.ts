// Closes brackets and quotes. The code for that comes in one piece with completion, which a first visit does not wait for.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

export const closingBrackets: Extension = [closeBrackets(), keymap.of(closeBracketsKeymap)];
