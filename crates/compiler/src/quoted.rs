//! Strings in quotes, which both languages write alike.

use crate::{Diagnostic, Source, Span};

/// Where the quote is that closes a string, in the text after the one that opens it.
fn closing_quote(inside: &str, quote: char) -> Option<usize> {
    let mut escaped = false;
    inside.find(|char| {
        let closes = char == quote && !escaped;
        escaped = char == '\\' && !escaped;
        closes
    })
}

/// The length of the string that begins at a quote, as an error if it is too broken to read.
pub fn measure(source: &Source, start: usize, fail: &mut impl FnMut(Diagnostic)) -> Result<usize, usize> {
    let line = source.rest_of_line(start);
    let span = |length: usize| Span::of(start..start + length);
    let quote = line.chars().next().unwrap_or_default();
    let inside = &line[quote.len_utf8()..];
    if !matches!(quote, '\'' | '"') {
        let close = inside.char_indices().find(|(_, char)| "'\"`‘’“”".contains(*char));
        let (text, closer) = close.map_or((inside, 0), |(at, closer)| (&inside[..at], closer.len_utf8()));
        let length = quote.len_utf8() + text.len() + closer;
        let error = Diagnostic::error(span(length), "a string needs straight quotes");
        fail(error.hint("use `'` or `\"`").fix(span(length), format!("'{text}'")));
        return Err(length);
    }
    let Some(mut close) = closing_quote(inside, quote) else {
        // The brackets that end the line most likely belong to the code around the string.
        let length = 1 + inside.trim_end_matches([')', ']', '}', '{', ';', ' ', '\t']).len();
        let error = Diagnostic::error(span(length), "this string is never closed");
        fail(error.hint(format!("end it with `{quote}` on the same line")).fix(span(length).after(), quote));
        return Err(length);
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
    Ok(close + 2)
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
