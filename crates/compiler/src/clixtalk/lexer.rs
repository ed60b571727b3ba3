//! Splits source into tokens. Every byte is in exactly one, spaces and comments too.

use unicode_ident::{is_xid_continue, is_xid_start};

use crate::query::holes;
use crate::{Diagnostic, Source, Span, limits, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Space,
    Comment,
    Open,
    Close,
    Word,
    /// `&` and a word.
    Builtin,
    Sign(&'static str),
    Integer,
    Float,
    Text,
    /// Text that already has an error.
    Invalid,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

/// Longest first. Some are other languages', which are read so that they can be answered.
#[rustfmt::skip]
const SIGNS: [&str; 40] = [
    ">>>", "===", "!==",
    "==", "!=", "<=", ">=", "&&", "||", "?:", "<<", ">>", ":=", "+=", "-=", "*=", "/=",
    "%=", "++", "--", "**", "<>", "..",
    "+", "-", "*", "/", "%", "<", ">", "^", "!", "?", ":", "=",
    "&", "|", "~", ".", "\\",
];

struct Lexer<'a> {
    source: &'a Source,
    start: usize,
    errors: &'a mut Vec<Diagnostic>,
}

pub fn tokenize(source: &Source, errors: &mut Vec<Diagnostic>) -> Vec<Token> {
    let (mut lexer, mut tokens) = (Lexer { source, start: 0, errors }, Vec::<Token>::new());
    while lexer.start < source.text.len() && lexer.errors.len() < limits::DIAGNOSTICS {
        let (kind, length) = lexer.token(tokens.last().copied());
        tokens.push(Token { kind, span: lexer.span(length) });
        lexer.start += length;
    }
    tokens
}

fn length_of(text: &str, has: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(has).len()
}

fn begins_word(char: char) -> bool {
    char == '_' || is_xid_start(char)
}

fn begins_with_digit(text: &str) -> bool {
    text.starts_with(|char: char| char.is_ascii_digit())
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.source.text[self.start..]
    }

    fn span(&self, length: usize) -> Span {
        Span::of(self.start..self.start + length)
    }

    fn error(&self, length: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(length), message)
    }

    /// Reports an error, and reads on as if so many bytes were of this kind.
    fn fail(&mut self, error: Diagnostic, kind: Kind, length: usize) -> (Kind, usize) {
        self.errors.push(error);
        (kind, length)
    }

    fn token(&mut self, previous: Option<Token>) -> (Kind, usize) {
        let rest = self.rest();
        let first = rest.chars().next().unwrap_or_default();
        let after = &rest[first.len_utf8()..];
        let follows_number = previous.is_some_and(|token| matches!(token.kind, Kind::Integer | Kind::Float));
        let is_space = |char: char| char.is_whitespace() || matches!(char, '\u{feff}' | '\u{200b}');
        match first {
            '‹' if let Some(label) = holes::label(rest) => {
                let length = holes::hole(label).len();
                self.fail(holes::unfilled(self.span(length)), Kind::Word, length)
            }
            '(' => (Kind::Open, 1),
            ')' => (Kind::Close, 1),
            '{' => self.comment(),
            '/' if after.starts_with('/') => (Kind::Comment, self.source.rest_of_line(self.start).len()),
            '/' if after.starts_with('*') => self.foreign_comment(),
            '"' | '\'' | '`' | '‘' | '’' | '“' | '”' => self.text(),
            '0'..='9' => self.number(0),
            '-' if begins_with_digit(after) && !follows_number => self.number(1),
            '.' if begins_with_digit(after) => self.number(0),
            '&' if after.starts_with(begins_word) => self.word(Kind::Builtin, 1),
            _ if is_space(first) => (Kind::Space, length_of(rest, is_space)),
            _ if begins_word(first) => self.word(Kind::Word, 0),
            _ => match SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
                Some(sign) => (Kind::Sign(sign), sign.len()),
                None => self.stray(first, previous),
            },
        }
    }

    fn comment(&mut self) -> (Kind, usize) {
        let mut depth = 0;
        for (at, brace) in self.rest().match_indices(['{', '}']) {
            depth += if brace == "{" { 1 } else { -1 };
            if depth == 0 {
                return (Kind::Comment, at + 1);
            }
        }
        let error = self.error(1, "this comment is never closed");
        let hint = "end it with `}`; comments nest, so each `{` inside it needs a `}` too";
        self.fail(error.hint(hint), Kind::Invalid, self.rest().len())
    }

    fn foreign_comment(&mut self) -> (Kind, usize) {
        let error = self.error(2, "Clixtalk has no `/*`").hint("put a comment between `{` and `}`");
        match self.rest()[2..].split_once("*/") {
            Some((inside, _)) => {
                let length = inside.len() + 4;
                self.fail(error.fix(self.span(length), format!("{{{inside}}}")), Kind::Comment, length)
            }
            None => self.fail(error, Kind::Comment, 2),
        }
    }

    fn text(&mut self) -> (Kind, usize) {
        let length = match quoted::measure(self.source, self.start, &mut |error| self.errors.push(error)) {
            Ok(length) => length,
            Err(length) => return (Kind::Invalid, length),
        };
        if let Some((at, control)) = self.rest()[..length].char_indices().find(|(_, char)| char.is_control())
        {
            let span = Span::of(self.start + at..self.start + at + control.len_utf8());
            let escape =
                if control == '\t' { "\\t".to_owned() } else { format!("\\u{:04x}", u32::from(control)) };
            let error = Diagnostic::error(span, "a string cannot hold a control character as it is");
            self.errors.push(error.hint(format!("write `{escape}`")).fix(span, escape));
        }
        (Kind::Text, length)
    }

    fn number(&mut self, sign: usize) -> (Kind, usize) {
        let rest = self.rest();
        let digits = |from: usize| from + length_of(&rest[from..], |char| char.is_ascii_digit());
        let whole = digits(sign);
        let has_point = rest[whole..].starts_with('.') && !rest[whole..].starts_with("..");
        let fraction = if has_point { digits(whole + 1) } else { whole };
        let mut end = fraction;
        if let Some(exponent) = rest[end..].strip_prefix(['e', 'E']) {
            let power = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            if begins_with_digit(power) {
                end = digits(rest.len() - power.len());
            }
        }
        let length = end + length_of(&rest[end..], |char| is_xid_continue(char) || char == '.');
        if length > end {
            let error = self.error(length, "this is neither a number nor a name");
            let hint = "a number has only digits, as in `1000` or `0.5`, and a name begins with a letter";
            return self.fail(error.hint(hint), Kind::Invalid, length);
        }
        if whole == sign || fraction == whole + 1 {
            let error = self.error(end, "a number needs a digit on each side of its point");
            let at = self.span(if whole == sign { whole } else { fraction }).after();
            return self.fail(error.hint("add a `0`").fix(at, "0"), Kind::Invalid, end);
        }
        (if end == whole { Kind::Integer } else { Kind::Float }, end)
    }

    fn word(&mut self, kind: Kind, from: usize) -> (Kind, usize) {
        let length = from + length_of(&self.rest()[from..], |char| char == '-' || is_xid_continue(char));
        let word = &self.rest()[..length];
        if word.ends_with("--") && !word.ends_with("---") {
            return self.judged(kind, length - 2);
        }
        if word.ends_with('-') && self.rest()[length..].starts_with(['=', '(']) {
            return self.judged(kind, length - 1);
        }
        self.judged(kind, length)
    }

    fn judged(&mut self, kind: Kind, length: usize) -> (Kind, usize) {
        let word = &self.rest()[..length];
        if !word.ends_with('-') && !["--", "-_", "_-"].iter().any(|pair| word.contains(pair)) {
            return (kind, length);
        }
        let error = self.error(length, "a hyphen in a name needs a letter or a digit on each side");
        self.fail(error.hint("to subtract, write `(- a b)`"), Kind::Invalid, length)
    }

    fn stray(&mut self, char: char, previous: Option<Token>) -> (Kind, usize) {
        let (line, length) = (self.source.rest_of_line(self.start), char.len_utf8());
        let error = self.error(length, format!("`{}` has no meaning in Clixtalk", char.escape_debug()));
        let span = error.span;
        match char {
            ',' => self.fail(error.hint("spaces separate values").fix(span, ""), Kind::Space, length),
            ';' if line[1..].trim_start_matches([')', ' ']).is_empty() => {
                self.fail(error.hint("a statement ends at its `)`").fix(span, ""), Kind::Space, length)
            }
            ';' | '#' => {
                let marks = self.span(length_of(line, |other| other == char));
                self.fail(
                    error.hint("a comment begins with `//`").fix(marks, "//"),
                    Kind::Comment,
                    line.len(),
                )
            }
            '}' => self.fail(error.hint("it would close a comment, but none is open"), Kind::Space, length),
            '[' if let Some((inside, _)) = line[1..].split_once(']') => {
                let (whole, values) =
                    (self.span(inside.len() + 2), inside.replace(", ", " ").replace(',', " "));
                let error = match previous.filter(|token| token.kind == Kind::Word) {
                    Some(Token { span: name, .. }) => {
                        let element = format!("({} {values})", self.source.slice(name));
                        error.hint("an element is `(name index)`").fix(name.to(whole), element)
                    }
                    None => error.hint("`&list` makes an array").fix(whole, format!("(&list {values})")),
                };
                self.fail(error, Kind::Invalid, inside.len() + 2)
            }
            '–' | '—' | '−' => self.fail(error.suggest(Some("-")), Kind::Invalid, length),
            // Keyboards for Chinese and Japanese type signs that are as wide as their letters.
            '！'..='～' => {
                let narrow = char::from_u32(u32::from(char) - 0xfee0);
                let kind = [('(', Kind::Open), (')', Kind::Close)]
                    .into_iter()
                    .find(|(sign, _)| narrow == Some(*sign));
                self.fail(
                    error.suggest(narrow.map(String::from)),
                    kind.map_or(Kind::Invalid, |(_, kind)| kind),
                    length,
                )
            }
            _ => self.fail(error.hint("remove it, or put it inside a string"), Kind::Invalid, length),
        }
    }
}
