// Vim's keys, in a script of their own, which loads only for those who choose them.

import { type Extension, Prec } from "@codemirror/state";
import { drawSelection } from "@codemirror/view";
import { vim } from "@replit/codemirror-vim";

export const vimKeys: Extension = [Prec.highest(vim()), drawSelection()];
