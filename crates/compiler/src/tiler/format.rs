//! Lays tiler out: four spaces for each level of lines, and the usual spaces around signs.

use super::lexer::{self, Kind, Token};
use super::parser;
use crate::{Diagnostic, Severity, Source};

const STEP: usize = 4;

/// A bracket that is open.
#[derive(Clone, Copy)]
struct Level {
    kind: Kind,
    /// Of the line that its statement began on.
    indent: usize,
    /// Whether it holds statements or rules, and not values.
    is_block: bool,
    is_rules: bool,
    /// Of the first value of an array or a map, if that is on the bracket's line. The other lines begin under it.
    column: Option<usize>,
    /// The `?` that wait for their `:`.
    questions: usize,
}

/// What a sign is there for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Other,
    Prefix,
    /// Between two values.
    Infix,
    /// The same, but it stays close if it is written so: `[x-1, y]`, `role='king'`.
    Close,
    /// Of a map's type.
    Angle,
}

fn ends_value(kind: Kind) -> bool {
    use Kind as K;
    matches!(
        kind,
        K::Name
            | K::Integer
            | K::Float
            | K::Text
            | K::True
            | K::False
            | K::Null
            | K::CloseParen
            | K::CloseBracket
            | K::Increment
            | K::Decrement
    )
}

#[derive(Default)]
struct Formatter<'a> {
    out: String,
    open: Vec<Level>,
    /// The last token that is no comment.
    last: Option<(Kind, &'a str, Role)>,
    /// The first word of the statement.
    head: &'a str,
    indent: usize,
    angles: usize,
}

impl<'a> Formatter<'a> {
    fn role(&mut self, kind: Kind) -> Role {
        use Kind as K;
        let (before, word, _) = self.last.unwrap_or((K::End, "", Role::Other));
        let within = self.open.last().map(|level| level.kind);
        match kind {
            K::Lt if word == "map" || self.angles > 0 => self.angles += 1,
            K::Gt | K::Reaches if self.angles > 0 => {
                self.angles = self.angles.saturating_sub(if kind == K::Gt { 1 } else { 2 })
            }
            K::Not => return Role::Prefix,
            K::Minus | K::Plus if !ends_value(before) => return Role::Prefix,
            K::Minus | K::Plus | K::Star if within == Some(K::OpenBracket) => return Role::Close,
            K::Assign if within == Some(K::OpenParen) => return Role::Close,
            K::Question | K::Colon => {
                let Some(level) =
                    self.open.last_mut().filter(|level| kind == K::Question || level.questions > 0)
                else {
                    return Role::Other;
                };
                level.questions = if kind == K::Question { level.questions + 1 } else { level.questions - 1 };
                return Role::Infix;
            }
            K::Plus
            | K::Minus
            | K::Star
            | K::Slash
            | K::Percent
            | K::Assign
            | K::PlusAssign
            | K::MinusAssign
            | K::StarAssign
            | K::SlashAssign
            | K::PercentAssign
            | K::Eq
            | K::Ne
            | K::Lt
            | K::Le
            | K::Gt
            | K::Ge
            | K::And
            | K::Or
            | K::Reaches
            | K::NotReaches => return Role::Infix,
            _ => {
                self.angles = if matches!(kind, K::Semicolon | K::OpenBrace) { 0 } else { self.angles };
                return Role::Other;
            }
        }
        Role::Angle
    }

    /// Whether there is a space before a token, given whether there was.
    fn is_spaced(&self, kind: Kind, role: Role, was_spaced: bool) -> bool {
        use Kind as K;
        let Some((before, word, its_role)) = self.last else { return false };
        let is_block = self.open.last().is_some_and(|level| level.is_block);
        match (before, kind) {
            (K::Minus | K::Plus | K::Not, _) if role == Role::Prefix && its_role != Role::Infix => was_spaced,
            (K::OpenBrace, K::CloseBrace) => false,
            (K::OpenBrace, _) | (_, K::CloseBrace) => is_block,
            (K::OpenParen | K::OpenBracket | K::Dot, _) => false,
            (_, K::CloseParen | K::CloseBracket | K::Comma | K::Semicolon) => false,
            (K::Comma | K::Semicolon, _) => true,
            _ if role == Role::Infix || its_role == Role::Infix => true,
            _ if role == Role::Close || its_role == Role::Close => was_spaced,
            _ if role == Role::Angle
                || its_role == Role::Prefix
                || (before, its_role) == (K::Lt, Role::Angle) =>
            {
                false
            }
            (K::Integer, K::Dot) | (_, K::Increment | K::Decrement) | (K::Increment | K::Decrement, _) => {
                was_spaced
            }
            (_, K::Dot | K::Colon) => false,
            (K::Name, K::OpenParen | K::OpenBracket) => {
                was_spaced && matches!(word, "in" | "as" | "is" | "to" | "off")
            }
            (K::CloseParen | K::CloseBracket | K::Gt, K::OpenBracket) => false,
            _ => true,
        }
    }

    fn line_indent(&self, kind: Kind, text: &str, role: Role) -> usize {
        let (before, _, its_role) = self.last.unwrap_or((Kind::Semicolon, "", Role::Other));
        let level = self.open.last();
        let Some(level) = level.filter(|level| kind.is_closer() || !level.is_block) else {
            let is_new = match level.is_some_and(|level| level.is_rules) {
                true => role != Role::Infix && its_role != Role::Infix && !matches!(text, "if" | "then"),
                false => {
                    matches!(before, Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace)
                        || kind == Kind::OpenBrace
                }
            };
            return level.map_or(0, |level| level.indent + STEP) + if is_new { 0 } else { STEP };
        };
        if kind.is_closer() { level.indent } else { level.column.unwrap_or(level.indent + STEP) }
    }

    fn note(&mut self, kind: Kind, text: &'a str, role: Role) {
        let before = self.last.map_or(Kind::Semicolon, |(kind, ..)| kind);
        if matches!(before, Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace) && kind != Kind::CloseBrace
        {
            self.head = text;
        }
        if kind.closer().is_some() {
            let is_in_values = self.open.last().is_some_and(|level| !level.is_block) && before == Kind::Colon;
            let is_block =
                kind == Kind::OpenBrace && !before.wants_value() && self.head != "attr" && !is_in_values;
            let is_rules = is_block && self.open.is_empty() && self.head == "rules";
            self.open.push(Level {
                kind,
                indent: self.indent,
                is_block,
                is_rules,
                column: None,
                questions: 0,
            });
        } else if let Some(level) = self.open.pop_if(|_| kind.is_closer()) {
            self.indent = level.indent;
        }
        self.last = Some((kind, text, role));
    }
}

pub fn format(source: &Source) -> Result<String, Vec<Diagnostic>> {
    let mut errors = parser::parse(source).1;
    errors.retain(|found| found.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(errors);
    }
    let (mut formatter, mut gap, mut follows_comment) = (Formatter::default(), "", false);
    let tokens = lexer::tokenize(source, &mut Vec::new());
    for (index, &Token { kind, span }) in tokens.iter().enumerate() {
        let text = source.slice(span);
        if kind == Kind::Space {
            gap = text;
            continue;
        }
        let is_comment = kind == Kind::Comment;
        let role = if is_comment { Role::Other } else { formatter.role(kind) };
        let is_edge = kind == Kind::CloseBrace || formatter.out.ends_with('{') && !follows_comment;
        let breaks = gap.matches('\n').count().min(if is_edge { 1 } else { 2 });
        let space = match breaks {
            _ if formatter.out.is_empty() => 0,
            0 if text.starts_with("//") => gap.len().max(1),
            0 if is_comment || follows_comment => usize::from(!gap.is_empty()),
            0 if role == Role::Close => usize::from(
                !gap.is_empty() || tokens.get(index + 1).is_some_and(|next| next.kind == Kind::Space),
            ),
            0 if formatter.last.is_some_and(|(.., role)| role == Role::Close) && role != Role::Prefix => {
                usize::from(formatter.out.trim_end_matches(['+', '-', '*', '=']).ends_with([' ', '\n']))
            }
            0 => usize::from(formatter.is_spaced(kind, role, !gap.is_empty())),
            _ => {
                formatter.out += &"\n".repeat(breaks);
                formatter.indent = formatter.line_indent(kind, text, role);
                formatter.indent
            }
        };
        let Formatter { out, open, last, .. } = &mut formatter;
        if let (Some(level), Some((Kind::OpenBracket | Kind::OpenBrace, ..)), 0, false) =
            (open.last_mut(), last, breaks, is_comment)
        {
            level.column = out.lines().next_back().map(|line| line.chars().count());
        }
        formatter.out += &(" ".repeat(space) + text.trim_end());
        if !is_comment {
            formatter.note(kind, text, role);
        }
        (gap, follows_comment) = ("", is_comment);
    }
    Ok(if formatter.out.is_empty() { formatter.out } else { formatter.out + "\n" })
}
