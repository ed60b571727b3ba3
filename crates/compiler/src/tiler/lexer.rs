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
    #[regex(r"[0-9]+(\.[0-9]+([eE][+-]?[0-9]+)?|[eE][+-]?[0-9]+)")] Float,
    #[regex(r#"['"‘’“”]"#)] Text,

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
            (Kind::Eq | Kind::Ne, right) if lexer.remainder().starts_with('=') => {
                let error = Diagnostic::error(Span::of(start..start + 3), format!("tiler has no `{right}=`"));
                fail(error.suggest(Some(right)));
                3
            }
            (_, text) => text.len(),
        };
        lexer.bump(length.saturating_sub(lexer.slice().len()));
        tokens.push(Token { kind, span: Span::of(lexer.span()) });
    }
    tokens
}

fn rest_of_line(source: &Source, start: usize) -> &str {
    &source.text[start..source.line_span(start as u32).end as usize]
}

fn block_comment(source: &Source, start: usize, fail: &mut impl FnMut(Diagnostic)) -> usize {
    source.text[start + 2..].find("*/").map(|inside| inside + 4).unwrap_or_else(|| {
        let line_end = start + rest_of_line(source, start).len();
        let error = Diagnostic::error(Span::of(start..start + 2), "this comment is never closed");
        fail(error.hint("end it with `*/`").fix(Span::of(line_end..line_end), " */"));
        source.text.len() - start
    })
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
    if !quote.is_ascii() {
        let close = inside.char_indices().find(|(_, char)| "'\"‘’“”".contains(*char));
        let (text, closer) = close.map_or((inside, 0), |(at, closer)| (&inside[..at], closer.len_utf8()));
        let length = quote.len_utf8() + text.len() + closer;
        let error = Diagnostic::error(span(length), "a string needs straight quotes, and these are curly");
        fail(error.hint("type them in a plain text editor").fix(span(length), format!("'{text}'")));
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
        let error = Diagnostic::error(span(first + 2).after(), "this apostrophe ends the string too early");
        let error = Diagnostic { span: Span::of(start + first + 1..start + first + 2), ..error };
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
