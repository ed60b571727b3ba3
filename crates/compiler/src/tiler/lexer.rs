//! Splits source into tokens. Only the words of control flow are reserved; the rest are names, whose
//! meaning depends on where they stand.

use logos::Logos;

use crate::{Diagnostic, Source, Span};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Kind {
    #[regex(r"[\s\u{feff}\u{200b}]+")] Space,
    #[regex(r"//[^\n]*")] #[token("/*")] Comment,
    #[regex(r"[\p{XID_Start}_]\p{XID_Continue}*")] Name,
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
            (Kind::Text, _) => string(source, start, &mut kind, &mut fail),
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

fn rest_of_line(source: &Source, start: usize) -> &str {
    &source.text[start..source.line_span(start as u32).end as usize]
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

/// Where the quote is that closes a string, in the text after the one that opens it.
fn closing_quote(inside: &str, quote: char) -> Option<usize> {
    let mut escaped = false;
    inside.find(|char| {
        let closes = char == quote && !escaped;
        escaped = char == '\\' && !escaped;
        closes
    })
}

fn string(source: &Source, start: usize, kind: &mut Kind, fail: &mut impl FnMut(Diagnostic)) -> usize {
    let line = rest_of_line(source, start);
    let span = |length: usize| Span::of(start..start + length);
    let quote = line.chars().next().unwrap_or_default();
    let inside = &line[quote.len_utf8()..];
    if !matches!(quote, '\'' | '"') {
        let close = inside.char_indices().find(|(_, char)| "'\"`‘’“”".contains(*char));
        let (text, closer) = close.map_or((inside, 0), |(at, closer)| (&inside[..at], closer.len_utf8()));
        let length = quote.len_utf8() + text.len() + closer;
        let error = Diagnostic::error(span(length), "a string needs straight quotes");
        fail(error.hint("use `'` or `\"`").fix(span(length), format!("'{text}'")));
        *kind = Kind::Invalid;
        return length;
    }
    let Some(mut close) = closing_quote(inside, quote) else {
        // The brackets that end the line most likely belong to the code around the string.
        let length = 1 + inside.trim_end_matches([')', ']', '}', '{', ';', ' ', '\t']).len();
        let error = Diagnostic::error(span(length), "this string is never closed");
        fail(error.hint(format!("end it with `{quote}` on the same line")).fix(span(length).after(), quote));
        *kind = Kind::Invalid;
        return length;
    };
    let first = close;
    while inside[close + 1..].starts_with(char::is_alphanumeric) && quote == '\'' {
        match closing_quote(&inside[close + 1..], quote) {
            Some(further) => close += further + 1,
            None => break,
        }
    }
    if close != first {
        let apostrophe = Span::of(start + first + 1..start + first + 2);
        let error = Diagnostic::error(apostrophe, "this apostrophe ends the string too early");
        let corrected = format!("\"{}\"", &inside[..close]);
        fail(error.hint("put the string in double quotes, or write `\\'`").fix(span(close + 2), corrected));
    }
    close + 2
}

fn stray(source: &Source, start: usize, kind: &mut Kind, fail: &mut impl FnMut(Diagnostic)) -> usize {
    let line = rest_of_line(source, start);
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

/// The text that a string token stands for.
pub fn unescape(source: &Source, span: Span, errors: &mut Vec<Diagnostic>) -> String {
    let inside = Span { start: span.start + 1, end: span.end - 1 };
    let mut units = Vec::new();
    let mut rest = source.slice(inside);
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let letter = escape.chars().next().unwrap_or_default();
        let code = escape.get(1..5).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        rest = &escape[letter.len_utf8().min(escape.len())..];
        match (letter, code.and_then(|digits| u16::from_str_radix(digits, 16).ok())) {
            ('\\' | '\'' | '"' | '/', _) => units.push(letter as u16),
            ('n', _) => units.push(10),
            ('r', _) => units.push(13),
            ('t', _) => units.push(9),
            ('b', _) => units.push(8),
            ('f', _) => units.push(12),
            ('u', Some(unit)) => {
                units.push(unit);
                rest = &escape[5..];
            }
            _ => {
                let start = inside.end as usize - escape.len() - 1;
                let span = Span::of(start..inside.end as usize - rest.len());
                let error = Diagnostic::error(span, format!("`\\{letter}` is not an escape"));
                let hint = "write `\\\\` for a backslash; the others are \\n \\r \\t \\b \\f \\' \\\" and \\u with 4 digits";
                errors.push(error.hint(hint).fix(span.before(), "\\"));
            }
        }
    }
    units.extend(rest.encode_utf16());
    String::from_utf16(&units).unwrap_or_else(|_| {
        errors.push(Diagnostic::error(span, "a `\\u` escape in this string is half of a pair"));
        String::new()
    })
}
