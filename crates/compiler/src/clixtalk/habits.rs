//! Answers the habits of other languages: operators between their operands, and braces around statements.

use std::ops::Range;

use super::tree::{ASSIGNMENTS, KEYWORDS, Kind, Node};
use crate::{Diagnostic, Source, Span, limits};

/// From the loosest to the tightest.
#[rustfmt::skip]
const INFIX: [&[&str]; 14] = [
    &["=", ":=", "+=", "-=", "*=", "/=", "%="], &["||"], &["&&"], &["|"], &["^"], &["&"],
    &["==", "!=", "===", "!==", "<>"], &["<", "<=", ">", ">="], &["<<", ">>", ">>>"], &["+", "-"],
    &["*", "/", "%"], &["**"], &["."], &[],
];
/// Values and signs in the longest run that is rewritten.
const LONGEST: usize = 60;

/// What Clixtalk has for another language's sign.
pub fn own_sign(sign: &str) -> Option<&'static str> {
    Some(match sign {
        "===" => "==",
        "!==" | "<>" => "!=",
        "**" => "&pow",
        "&" => "&bit-and",
        "|" => "&bit-or",
        "~" => "&bit-not",
        "." => ":",
        _ => return None,
    })
}

/// The warning for a comment that looks like the whole body of the list that it is in. `before` is what
/// that list has so far, and `outer` what the one around it has.
pub fn braces(source: &Source, comment: Span, before: &[Node], outer: &[Node]) -> Option<Diagnostic> {
    let header = match (before.first()?.word(), outer.first().and_then(Node::word)) {
        (Some("if" | "while" | "cons"), _) => 2,
        (Some("for" | "each" | "proc"), _) => 3,
        (Some("func"), _) => 4,
        (_, Some("if" | "switch")) => 1,
        _ => return None,
    };
    let inside = source.slice(comment).strip_prefix('{')?.strip_suffix('}')?;
    let is_body = before.len() == header
        && inside.trim().starts_with('(')
        && inside.trim().ends_with(')')
        && source.line(before[header - 1].span.end) == source.line(comment.start)
        && source.text[comment.end as usize..].trim_start().starts_with(')');
    let warning = || Diagnostic::warning(comment, "braces make a comment, so these statements never run");
    is_body.then(|| warning().hint("statements need nothing around them").fix(comment, inside.trim()))
}

/// A part of a list that is not in prefix form.
struct Slip {
    run: Range<usize>,
    message: String,
    /// What it should be, as one value.
    prefix: Option<String>,
}

/// Reports each slip, and leaves an invalid node in its place.
pub fn answer(source: &Source, forms: &mut Vec<Node>, errors: &mut Vec<Diagnostic>) {
    mend(source, forms, None, errors);
}

/// Gives whether all of the list was one slip.
fn mend(source: &Source, items: &mut Vec<Node>, list: Option<Span>, errors: &mut Vec<Diagnostic>) -> bool {
    while errors.len() < limits::DIAGNOSTICS
        && let Some(Slip { run, message, prefix }) = slip(source, items, list.is_some())
    {
        let whole = list.filter(|_| run.len() == items.len());
        let span = whole.unwrap_or(items[run.start].span.to(items[run.end - 1].span));
        let error = Diagnostic::error(span, message);
        errors.push(match prefix {
            Some(prefix) => error.hint(format!("write `{}`", prefix.replace('\n', " "))).fix(span, prefix),
            None => error.hint("it comes first in its own parentheses, as in `(+ a b)` and `(?: test a b)`"),
        });
        if whole.is_some() {
            return true;
        }
        items.splice(run, [Node { kind: Kind::Invalid, span }]);
    }
    for item in items.iter_mut().filter(|item| list.is_some() || item.head() != Some("import")) {
        if let Kind::List(inner) = &mut item.kind
            && mend(source, inner, Some(item.span), errors)
        {
            item.kind = Kind::Invalid;
        }
    }
    false
}

/// The first slip among the items of a list, or of the top level.
fn slip(source: &Source, items: &[Node], in_list: bool) -> Option<Slip> {
    let (at, sign) =
        items.iter().enumerate().skip(in_list.into()).find_map(|(at, item)| Some((at, item.sign()?)))?;
    let head = items[0].word().or(items[0].sign()).filter(|_| in_list).unwrap_or_default();
    if sign == "=" && at == 2 && matches!(head, "let" | "const") && items.len() == 4 {
        let prefix = format!("({head} {} {})", text(source, &items[1]), text(source, &items[3]));
        return Some(Slip { run: 0..4, message: format!("`{head}` has no `=`"), prefix: Some(prefix) });
    }
    let message = match sign {
        "." => "a member is reached with `:`, which comes first".to_owned(),
        "++" | "--" => format!("Clixtalk has no `{sign}`"),
        _ => format!("`{sign}` comes before its operands, inside parentheses"),
    };
    let is_value = |node: &Node| match &node.kind {
        Kind::Word(word) => {
            !KEYWORDS.contains(&word.as_str()) || matches!(word.as_str(), "true" | "false" | "null")
        }
        kind => !matches!(kind, Kind::Sign(_) | Kind::Builtin(_)),
    };
    let touches =
        |left: usize| items.get(left + 1).is_some_and(|right| items[left].span.end == right.span.start);
    let is_target = at == 2 && (ASSIGNMENTS.contains(&head) || head == "let");
    let has_left = at > 0 && is_value(&items[at - 1]) && (touches(at - 1) || !touches(at) && !is_target);

    let start = at - usize::from(has_left);
    let mut reader = Infix { source, items: &items[..items.len().min(start + LONGEST)], next: start };
    let mut prefix = reader.value(0);
    let mut run = start..reader.next.max(at + 1);
    if !has_left && !touches(at) && in_list {
        // `(= x + 1 2)` lacks only its parentheses.
        run = at..items.len();
        prefix = Some(format!("({})", source.slice(items[at].span.to(items[run.end - 1].span))));
    } else if sign == "." && in_list && run == (0..3) && items.len() > 3 {
        let values: Vec<&str> = items.iter().map(|item| source.slice(item.span)).collect();
        (run, prefix) = (0..items.len(), Some(format!("(: {} ({}))", values[0], values[2..].join(" "))));
    } else if prefix.is_none() {
        // The other signs of `a ? b : c` would each be another error.
        run.end = items.iter().rposition(|item| item.sign().is_some()).map_or(run.end, |last| last + 1);
    }
    Some(Slip { run, message, prefix })
}

/// A node's source, with one slip in each of its lists put right.
fn text(source: &Source, node: &Node) -> String {
    let Some(items) = node.items().filter(|_| node.span.range().len() < 1000) else {
        return source.slice(node.span).to_owned();
    };
    let texts = |items: &[Node]| items.iter().map(|item| text(source, item)).collect::<Vec<_>>();
    match slip(source, items, true) {
        Some(Slip { run, prefix: Some(prefix), .. }) if run.len() == items.len() => prefix,
        Some(Slip { run, prefix: Some(prefix), .. }) => {
            format!(
                "({})",
                [texts(&items[..run.start]), vec![prefix], texts(&items[run.end..])].concat().join(" ")
            )
        }
        Some(_) => source.slice(node.span).to_owned(),
        None => format!("({})", texts(items).join(" ")),
    }
}

/// Reads infix by precedence, and writes prefix.
struct Infix<'a> {
    source: &'a Source,
    items: &'a [Node],
    next: usize,
}

impl Infix<'_> {
    fn sign(&self) -> Option<&'static str> {
        self.items.get(self.next)?.sign()
    }

    fn value(&mut self, level: usize) -> Option<String> {
        let Some(signs) = INFIX.get(level) else { return self.operand() };
        let (mut left, mut last) = (self.value(level + 1)?, None);
        while let Some(sign) = self.sign().filter(|sign| signs.contains(sign)) {
            self.next += 1;
            let right = self.value(level + 1)?;
            let own = own_sign(sign).unwrap_or(sign);
            left = match sign {
                "%=" => format!("(= {left} (% {left} {right}))"),
                _ if last == Some(sign) && sign != "**" => format!("{} {right})", &left[..left.len() - 1]),
                _ => format!("({own} {left} {right})"),
            };
            last = Some(sign);
        }
        (level > 0 || self.sign().is_none()).then_some(left)
    }

    fn operand(&mut self) -> Option<String> {
        let node = self.items.get(self.next)?;
        self.next += 1;
        let step = |sign: &str, target: String| format!("({}= {target} 1)", &sign[..1]);
        let tightest = INFIX.len() - 2;
        Some(match (node.sign(), self.sign()) {
            (Some("+"), _) => self.value(tightest)?,
            (Some(sign @ ("-" | "!" | "~")), _) => {
                format!("({} {})", own_sign(sign).unwrap_or(sign), self.value(tightest)?)
            }
            (Some(sign @ ("++" | "--")), _) => step(sign, self.value(tightest)?),
            (Some(_), _) => return None,
            (None, Some(sign @ ("++" | "--"))) => {
                self.next += 1;
                step(sign, text(self.source, node))
            }
            (None, _) => match self.items.get(self.next).filter(|list| list.span.start == node.span.end) {
                Some(list @ Node { kind: Kind::List(args), .. }) if node.items().is_none() => {
                    self.next += 1;
                    let inside = text(self.source, list);
                    let is_one = args.iter().skip(1).any(|arg| arg.sign().is_some());
                    let args = if is_one { &inside } else { inside.get(1..inside.len() - 1)? };
                    format!("({})", format!("{} {args}", text(self.source, node)).trim_end())
                }
                _ => text(self.source, node),
            },
        })
    }
}
