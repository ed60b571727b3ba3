//! Splits source into tokens. Only the words of control flow are reserved; the rest are names, whose
//! meaning depends on where they stand.

use logos::Logos;

use crate::query::holes;
use crate::{Diagnostic, Source, Span, quoted};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Kind {
    #[regex(r"[\s\u{feff}\u{200b}]+")] Space,
    #[regex(r"//[^\n]*")] #[token("/*")] Comment,
    #[regex(r"[\p{XID_Start}_]\p{XID_Continue}*")] #[regex(r"‹[^‹›\n]*›")] Name,
    #[regex(r"[0-9]+")] Integer,
    #[regex(r"[0-9]*\.[0-9]+([eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+")] Float,
    #[regex(r#"['"`‘’“”]"#)] Text,

    #[token("break")] Break, #[token("class")] Class, #[token("continue")] Continue, #[token("do")] Do,
    #[token("else")] Else, #[token("for")] For, #[token("if")] If, #[token("new")] New, #[token("null")] Null,
    #[token("return")] Return, #[token("while")] While,
    #[token("true")] #[token("True")] True,
    #[token("false")] #[token("False")] False,

    #[token("(")] OpenParen, #[token(")")] CloseParen,
    #[token("[")] OpenBracket, #[token("]")] CloseBracket,
    #[token("{")] OpenBrace, #[token("}")] CloseBrace,
    #[token(",")] Comma, #[token(".")] Dot, #[token(":")] Colon, #[token(";")] Semicolon, #[token("?")] Question,
    #[token("+")] Plus, #[token("-")] Minus, #[token("*")] Star, #[token("/")] Slash, #[token("%")] Percent,
    #[token("=")] Assign, #[token("+=")] PlusAssign, #[token("-=")] MinusAssign, #[token("*=")] StarAssign,
    #[token("/=")] SlashAssign, #[token("%=")] PercentAssign, #[token("++")] Increment, #[token("--")] Decrement,
    #[token("==")] Eq, #[token("!=")] Ne, #[token("<")] Lt, #[token("<=")] Le, #[token(">")] Gt, #[token(">=")] Ge,
    #[token("!")] Not, #[token("&&")] And, #[token("||")] Or, #[token(">>")] Reaches, #[token("!>>")] NotReaches,

    /// Text that already has an error.
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

/// Every byte of the source is in exactly one token, spaces and comments too.
pub fn tokenize(source: &Source, errors: &mut Vec<Diagnostic>) -> Vec<Token> {
    let mut lexer = Kind::lexer(&source.text);
    let mut tokens = Vec::new();
    while let Some(kind) = lexer.next() {
        let start = lexer.span().start;
        let mut kind = kind.unwrap_or(Kind::Invalid);
        let mut fail = |error| errors.push(error);
        let length = match (kind, lexer.slice()) {
            (Kind::Comment, "/*") => block_comment(source, start, &mut fail),
            (Kind::Text, _) => quoted::measure(source, start, &mut fail).unwrap_or_else(|length| {
                kind = Kind::Invalid;
                length
            }),
            (Kind::Name, word) if holes::is_hole(word) => {
                fail(holes::unfilled(Span::of(lexer.span())));
                word.len()
            }
            (Kind::Invalid, _) => stray(source, start, &mut kind, &mut fail),
            (Kind::Integer | Kind::Float, digits) => number(source, start, digits, &mut kind, &mut fail),
            (_, text) => foreign_sign(source, start, &mut kind, &mut fail).unwrap_or(text.len()),
        };
        lexer.bump(length.saturating_sub(lexer.slice().len()));
        tokens.push(Token { kind, span: Span::of(lexer.span()) });
    }
    tokens
}

/// Signs of other languages, with tiler's own.
const FOREIGN: [(&str, &str, Kind); 5] = [
    ("===", "==", Kind::Eq),
    ("!==", "!=", Kind::Ne),
    ("<>", "!=", Kind::Ne),
    ("=<", "<=", Kind::Le),
    ("=>", ">=", Kind::Ge),
];
const POWER: &str = "tiler has no powers: multiply, as in `n * n`";

fn foreign_sign(
    source: &Source,
    start: usize,
    kind: &mut Kind,
    fail: &mut impl FnMut(Diagnostic),
) -> Option<usize> {
    let rest = &source.text[start..];
    let error =
        |sign: &str| Diagnostic::error(Span::of(start..start + sign.len()), format!("tiler has no `{sign}`"));
    if rest.starts_with("..") {
        let dots = rest.len() - rest.trim_start_matches('.').len();
        // Left to itself, `0..3` would end in the number `.3`.
        if rest[dots..].starts_with(char::is_alphanumeric) {
            fail(error(&rest[..dots.min(3)]).hint("write `range(0, n)`"));
            *kind = Kind::Invalid;
        }
        return Some(dots);
    }
    if rest.starts_with("**") {
        fail(error("**").hint(POWER));
        return Some(2);
    }
    let (sign, meant, own) = FOREIGN.into_iter().find(|(sign, ..)| rest.starts_with(sign))?;
    fail(error(sign).suggest(Some(meant)));
    *kind = own;
    Some(sign.len())
}

fn number(
    source: &Source,
    start: usize,
    digits: &str,
    kind: &mut Kind,
    fail: &mut impl FnMut(Diagnostic),
) -> usize {
    let rest = &source.text[start + digits.len()..];
    let letters =
        rest.len() - rest.trim_start_matches(|char: char| char.is_alphanumeric() || char == '_').len();
    if letters > 0 {
        let error = Diagnostic::error(
            Span::of(start..start + digits.len() + letters),
            "this is neither a number nor a name",
        );
        fail(error.hint("a number has only digits, as in `1000` or `0.5`, and a name begins with a letter"));
        *kind = Kind::Invalid;
    }
    digits.len() + letters
}

fn block_comment(source: &Source, start: usize, fail: &mut impl FnMut(Diagnostic)) -> usize {
    let (span, line_end) = (Span::of(start..start + 2), source.line_span(start as u32).after());
    let Some((inside, _)) = source.text[start + 2..].split_once("*/") else {
        fail(
            Diagnostic::error(span, "this comment is never closed")
                .hint("end it with `*/`")
                .fix(line_end, " */"),
        );
        return source.text.len() - start;
    };
    if let Some(inner) = inside.rfind("/*").filter(|&inner| inside[..inner].contains('\n')) {
        let line = source.line((start + 2 + inner) as u32);
        let warning =
            Diagnostic::warning(span, format!("this comment is not closed before the one on line {line}"));
        fail(warning.hint("all between them is left out, so end it with `*/`").fix(line_end, " */"));
    }
    inside.len() + 4
}

fn stray(source: &Source, start: usize, kind: &mut Kind, fail: &mut impl FnMut(Diagnostic)) -> usize {
    let line = source.rest_of_line(start);
    let char = line.chars().next().unwrap_or_default();
    let span = Span::of(start..start + char.len_utf8());
    let error = Diagnostic::error(span, format!("`{}` has no meaning in tiler", char.escape_debug()));
    match char {
        '#' => {
            *kind = Kind::Comment;
            fail(error.hint("a comment begins with `//`").fix(span, "//"));
            return line.len();
        }
        '&' | '|' => {
            *kind = if char == '&' { Kind::And } else { Kind::Or };
            fail(error.suggest(Some(format!("{char}{char}"))));
        }
        '–' | '—' | '−' => {
            *kind = Kind::Minus;
            fail(error.suggest(Some("-")));
        }
        '^' => fail(error.hint(POWER)),
        // Keyboards for Chinese and Japanese type signs that are as wide as their letters.
        '！'..='～' => fail(error.suggest(char::from_u32(u32::from(char) - 0xfee0).map(String::from))),
        _ => fail(error.hint("remove it, or put it inside a string")),
    }
    char.len_utf8()
}
