//! `if`, `switch` and `try`.

use super::statements::Flow;
use super::{Checked, Checker, Failed, all};
use crate::Diagnostic;
use crate::clixtalk::tree::{ASSIGNMENTS, Kind, Node};
use crate::ir::{Compare, Expr, Stmt, Ty};

impl<'a> Checker<'a> {
    pub(super) fn conditional(&mut self, form: &'a Node) -> Checked<(Stmt, Flow)> {
        let (clauses, example) = (form.parts().1, "(if ((< a b) (&print a)) (else (&print b)))");
        let is_test = |clause: &Node| {
            let (first, rest) = clause.parts();
            clause.items().is_none()
                || matches!(first.kind, Kind::Sign(_))
                || !matches!(first.kind, Kind::List(_))
                    && rest.iter().any(|next| next.items().is_none() && next.word().is_none())
                || matches!(&first.kind, Kind::Builtin(name) if self.builtin_needs_arguments(name))
        };
        let is_statement = |clause: &Node| match &clause.parts().0.kind {
            Kind::Builtin(name) => matches!(name.as_str(), "print" | "push" | "put"),
            _ => clause
                .head()
                .is_some_and(|head| ASSIGNMENTS.contains(&head) || matches!(head, "return" | "throw")),
        };
        match clauses {
            [] => return self.malformed(form, "`if` needs a clause", example),
            [first, ..] if first.is_invalid() => return Err(Failed),
            [first, .., last] if is_test(first) => {
                let error = Diagnostic::error(
                    first.span,
                    "a clause of `if` has parentheses around its test and statements together",
                );
                let (span, hint) = (first.span.to(last.span), format!("write it as in `{example}`"));
                let error = error.hint(hint);
                return self.fail(if clauses.len() == 2 {
                    error.fix(span, format!("({})", self.sources.slice(span)))
                } else {
                    error
                });
            }
            [_, .., last] if is_statement(last) => {
                let error = Diagnostic::error(last.span, "this statement is in no clause of the `if`");
                let clause = format!("(else {})", self.sources.slice(last.span));
                return self
                    .fail(error.hint("put it in the clause before, or in an `else`").fix(last.span, clause));
            }
            _ => {}
        }
        let arms = all(clauses.iter().enumerate().map(|(index, clause)| {
            let Some((test, body)) =
                clause.items().and_then(<[Node]>::split_first).filter(|(test, _)| test.sign().is_none())
            else {
                return self.malformed(
                    clause,
                    "a clause of `if` is a test and then statements, in one pair of parentheses",
                    example,
                );
            };
            let test = self.is_else(test, index + 1 == clauses.len()).and_then(|is_else| match is_else {
                true => Ok(Expr::bool(true)),
                false => self.condition(test),
            });
            let body = self.block(body);
            Ok((test?, body))
        }))?;
        Ok(branches(arms))
    }

    pub(super) fn switch(&mut self, form: &'a Node) -> Checked<(Stmt, Flow)> {
        let example = "(switch n (1 (&print \"one\")) (default (&print \"more\")))";
        let Some((subject, clauses)) = form.parts().1.split_first() else {
            return self.malformed(form, "`switch` needs a value", example);
        };
        let mut setup = Vec::new();
        let subject = self.value(subject).map(|value| self.reusable(value, &mut setup));
        let arms = all(clauses.iter().enumerate().map(|(index, clause)| {
            let Some((label, body)) = clause.items().and_then(<[Node]>::split_first) else {
                return self.malformed(
                    clause,
                    "a clause of `switch` is a label and then statements, in one pair of parentheses",
                    example,
                );
            };
            let test = match label.word() {
                Some("default") if index + 1 == clauses.len() => Ok(Expr::bool(true)),
                Some("default") => {
                    self.fail(Diagnostic::error(label.span, "`default` can only be the last clause"))
                }
                Some("else") if !self.is_taken("else") => self
                    .fail(Diagnostic::error(label.span, "a `switch` has no `else`").suggest(Some("default"))),
                _ => self.value(label).and_then(|value| {
                    self.comparison(Compare::Eq, subject.clone()?, value, "switch", label.span)
                }),
            };
            let body = self.block(body);
            Ok((test?, body))
        }))?;
        let (stmt, flow) = branches(arms);
        setup.push(stmt);
        Ok((Stmt::Scope(setup), flow))
    }

    pub(super) fn attempt(&mut self, form: &'a Node) -> Checked<(Stmt, Flow)> {
        let (variable, body, handler) = match form.parts().1 {
            [variable, body, handler @ ..] if variable.word().is_some() => (variable, body, handler),
            _ => {
                let problem = "`try` takes a variable, the statements to try in one pair of parentheses, and then the handler";
                return self.malformed(form, problem, "(try e ((risky)) (&print e))");
            }
        };
        let (body, flow) = self.enclosed("try", body).map(|body| self.block(body))?;
        self.scoped(|this| {
            let (caught, mut code) = this.receiver(variable, Ty::Any)?;
            let flow = flow.max(this.scoped(|this| this.statements(handler, &mut code)));
            Ok((Stmt::Try { body, caught, handler: code }, flow))
        })
    }
}

/// Runs the first arm whose test is true.
fn branches(arms: Vec<(Expr, (Vec<Stmt>, Flow))>) -> (Stmt, Flow) {
    let flow = arms.iter().map(|(_, (_, flow))| *flow).max().unwrap_or(Flow::GoesOn);
    let mut arms: Vec<_> = arms.into_iter().map(|(test, (body, _))| (test, body)).collect();
    match arms.pop_if(|(test, _)| test.as_bits() == Some(1)) {
        Some((_, otherwise)) => (Stmt::If(arms, otherwise), flow),
        None => (Stmt::If(arms, Vec::new()), Flow::GoesOn),
    }
}
