// Colours and indentation as one types. What a script means is the compiler's to say.

import {
  HighlightStyle,
  indentUnit,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const words = (text: string) => new Set(text.split(" "));
const ATOMS = words("true false True False null");
const TYPES = words("boolean bool byte short int long float double string array vector map coord void piece");
const CLIXTALK = words(
  "import class cons func proc var public read write private if switch default for while do try throw return break continue this super const let each else title players",
);
const TILER = words(
  "title players class attr init rules look turn end case if else for in while do break continue return new var is as then once together suppose self",
);

/** What both languages have. */
function literal(stream: StringStream): string | undefined {
  if (stream.match("//")) {
    stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^"([^"\\]|\\.)*"?|^'([^'\\]|\\.)*'?/)) return "string";
  if (stream.match(/^‹[^‹›]*›/)) return "meta";
  return stream.match(/^\d+(\.\d+)?(e[+-]?\d+)?/i) ? "number" : undefined;
}

function kindOf(word: string, keywords: Set<string>): string | undefined {
  if (keywords.has(word)) return "keyword";
  return ATOMS.has(word) ? "number" : TYPES.has(word) || /^\p{Lu}/u.test(word) ? "typeName" : undefined;
}

const clixtalk = StreamLanguage.define({
  /** For each open list, the indent of its lines. */
  startState: () => ({ indents: [] as number[], comments: 0, last: "" }),
  token(stream, state) {
    if (state.comments > 0 || stream.peek() === "{") {
      do state.comments += { "{": 1, "}": -1 }[stream.next() as string] ?? 0;
      while (state.comments > 0 && !stream.eol());
      return "comment";
    }
    if (stream.eatSpace()) return null;
    const { last, indents } = state;
    const kind = literal(stream) ?? (stream.match(/^-\d+(\.\d+)?/) ? "number" : undefined);
    if (!kind && !stream.match(/^&?[\p{L}_][\p{L}\p{N}_-]*/u)) stream.next();
    const word = stream.current();
    state.last = word;
    if (word === "(" && (last === "if" || last === "?") && stream.column() > stream.indentation())
      indents.splice(-1, 1, stream.column());
    if (word === "(") indents.push(stream.indentation() + 2);
    if (word === ")") indents.pop();
    if (kind || "()".includes(word)) return kind ?? "bracket";
    return kindOf(word, CLIXTALK) ?? (/^&\p{L}/u.test(word) ? "builtin" : last === "(" ? "labelName" : null);
  },
  indent: ({ indents }) => indents.at(-1) ?? 0,
  languageData: {
    commentTokens: { line: "//" },
    wordChars: "-&",
    closeBrackets: { brackets: ["(", "{", '"', "'"] },
  },
});

const tiler = StreamLanguage.define({
  startState: () => ({ indents: [] as number[], isInComment: false }),
  token(stream, state) {
    if (state.isInComment || stream.match("/*")) {
      state.isInComment = !stream.match(/^.*?\*\//);
      if (state.isInComment) stream.skipToEnd();
      return "comment";
    }
    if (stream.eatSpace()) return null;
    const kind = literal(stream);
    if (kind) return kind;
    if (stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u))
      return kindOf(stream.current(), TILER) ?? (stream.peek() === "(" ? "builtin" : null);
    const sign = stream.next() ?? "";
    if ("([{".includes(sign)) state.indents.push(stream.indentation());
    else if (")]}".includes(sign)) state.indents.pop();
    else return null;
    return "bracket";
  },
  indent: ({ indents }, after) =>
    indents.length === 0 ? 0 : (indents.at(-1) ?? 0) + (/^[)\]}]/.test(after) ? 0 : 4),
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*[)\]}]$/ },
});

/** Settings, tables and tests. */
const plain = StreamLanguage.define({
  token(stream) {
    if (stream.sol() && stream.match(/^(#|\/\/).*/)) return "comment";
    if (stream.sol() && stream.match(/^[a-z-]+|^\[.*\]$/)) return "keyword";
    if (stream.match(/^"[^"]*"(?=:)/)) return "labelName";
    if (stream.match(/^"([^"\\]|\\.)*"/)) return "string";
    if (stream.match(/^-?\d[\d.]*|^(true|false)\b/)) return "number";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "as-comment" },
  { tag: tags.keyword, class: "as-keyword" },
  { tag: tags.string, class: "as-string" },
  { tag: tags.number, class: "as-number" },
  { tag: tags.typeName, class: "as-type" },
  { tag: tags.standard(tags.variableName), class: "as-builtin" },
  { tag: tags.labelName, class: "as-head" },
  { tag: tags.bracket, class: "as-bracket" },
  { tag: tags.meta, class: "as-hole" },
]);

export const isScript = (path: string) => /\.(tile|clix)$/i.test(path);

export function languageOf(path: string): Extension {
  const isTiler = /\.tile$/i.test(path);
  const language = isTiler ? tiler : isScript(path) ? clixtalk : plain;
  return [language, indentUnit.of(isTiler ? "    " : "  "), syntaxHighlighting(colours)];
}
