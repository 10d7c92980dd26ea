// CodeMirror's Rust, with three small corrections.

import { rustLanguage } from "@codemirror/lang-rust";
import { LanguageSupport } from "@codemirror/language";
import { Prec } from "@codemirror/state";
import { styleTags, tags } from "@lezer/highlight";

// The grammar gives no colour to an escape in a string, or to a function that is called by its path.
const colours = styleTags({
  Escape: tags.escape,
  "CallExpression/ScopedIdentifier/Identifier": tags.function(tags.variableName),
});

// A single quote starts a lifetime as often as a character, so it is not closed.
const closeBrackets = { brackets: ["(", "[", "{", '"'], stringPrefixes: ["b", "r", "br"] };

const language = rustLanguage.configure({ props: [colours] });

export const rust = new LanguageSupport(language, Prec.high(language.data.of({ closeBrackets })));
