// Rust for CodeMirror: its tokens, and how far a line is indented.
//
// Colours and indentation need no syntax tree, and the parser that builds one is a quarter of the editor's download.

import { type IndentContext, StreamLanguage, type StringStream } from "@codemirror/language";

interface State {
  /** What ends the string that is open: a quote, and a raw string's hashes. */
  string: { end: string; isRaw: boolean } | undefined;
  /** How many block comments are open. */
  comments: number;
  /** The innermost open bracket. States share these, so they never change. */
  bracket: Bracket | undefined;
  /** The last token, comments aside, or nothing at the start of a statement. */
  last: string;
}

interface Bracket {
  outer: Bracket | undefined;
  /** That of the line that opened it. */
  indentation: number;
  isAttribute: boolean;
}

const KEYWORD =
  /^(as|async|await|break|const|continue|crate|dyn|else|enum|extern|fn|for|if|impl|in|let|loop|macro_rules|match|mod|move|mut|pub|ref|return|self|static|struct|super|trait|type|unsafe|use|where|while)$/;
const TYPE = /^([iu](8|16|32|64|128|size)|f32|f64|bool|char|str|\p{Lu}|\p{Lu}.*\p{Ll}.*)$/u;
const WORD = /^(r#)?[\p{L}_][\p{L}\p{N}_]*/u;
const NUMBER = /^\d\w*(\.(?![.\p{L}_])\w*)?((?<=\d[eE])[+-]\d\w*)?/u;
const CHARACTER = /^b?'([^\\']|\\(u\{\w*\}|x\w\w|.))'/u;
const STRING_START = /^[bc]?(r#*)?"/;

function token(stream: StringStream, state: State): string | null {
  if (state.string) return restOfString(stream, state, state.string);
  if (state.comments > 0 || stream.match("/*", false)) return restOfComment(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";

  const isInAttribute = state.bracket?.isAttribute === true;
  const kind = code(stream, state);
  const endsAttribute = isInAttribute && !state.bracket?.isAttribute;
  state.last = endsAttribute || /^[;,{}([]$/.test(stream.current()) ? "" : stream.current();
  return kind !== "string" && (isInAttribute || state.bracket?.isAttribute) ? "meta" : kind;
}

function code(stream: StringStream, state: State): string | null {
  if (stream.match(STRING_START)) {
    const start = stream.current();
    state.string = { end: `"${start.replaceAll(/[^#]/g, "")}`, isRaw: start.includes("r") };
    return restOfString(stream, state, state.string);
  }
  if (stream.match(CHARACTER)) return "string";
  if (stream.match(/^'\w+/)) return null;
  // After a dot, digits name a field of a tuple, and `0.1` is two of those.
  if (stream.match(state.last === "." ? /^\d+/ : NUMBER)) return "number";
  if (stream.match(WORD)) return word(stream, state);
  if (stream.match(/^(#!?\[|[{([])/)) {
    const isAttribute = stream.current().startsWith("#") || state.bracket?.isAttribute === true;
    state.bracket = { outer: state.bracket, indentation: stream.indentation(), isAttribute };
  } else if (stream.match(/^[})\]]/)) {
    state.bracket = state.bracket?.outer;
  } else if (!stream.match("..")) {
    stream.next();
  }
  return null;
}

function word(stream: StringStream, state: State): string | null {
  const text = stream.current();
  if (KEYWORD.test(text)) return "keyword";
  if (text === "true" || text === "false") return "bool";
  if (stream.match(/^!(?!=)/)) return "macroName";
  if (TYPE.test(text) || stream.match(/^::(?!<)/, false)) return "typeName";
  const isFunction = state.last === "fn" || (state.last !== "." && stream.match(/^(\(|::<)/, false));
  return isFunction ? "variableName.function" : null;
}

function restOfString(stream: StringStream, state: State, { end, isRaw }: NonNullable<State["string"]>): string {
  while (state.string && !stream.eol()) {
    if (stream.match(end)) state.string = undefined;
    else if (stream.next() === "\\" && !isRaw) stream.next();
  }
  return "string";
}

function restOfComment(stream: StringStream, state: State): string {
  do {
    if (stream.match("/*")) state.comments++;
    else if (stream.match("*/")) state.comments--;
    else stream.next();
  } while (state.comments > 0 && !stream.eol());
  return "comment";
}

/** One step inside the innermost bracket, and another where the line goes on with an unfinished statement. */
function indent({ string, comments, bracket, last }: State, line: string, { unit }: IndentContext): number | null {
  if (string || comments > 0) return null;
  if (/^[})\]]/.test(line)) return bracket?.indentation ?? 0;
  const goesOn = last !== "" && !/^(\{|else\b|where\b)/.test(line);
  return (bracket ? bracket.indentation + unit : 0) + (goesOn ? unit : 0);
}

export const rust = StreamLanguage.define<State>({
  name: "rust",
  startState: () => ({ string: undefined, comments: 0, bracket: undefined, last: "" }),
  token,
  indent,
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    indentOnInput: /^\s*[{})\]]$/,
    closeBrackets: { brackets: ["(", "[", "{", '"'], stringPrefixes: ["b", "r", "br"] },
  },
});
