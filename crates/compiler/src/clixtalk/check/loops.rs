//! `for`, `each`, `while` and `do`, and the jumps out of them.

use super::expressions::Purpose;
use super::names::{Item, Meaning};
use super::statements::Flow;
use super::types::array;
use super::{Checked, Checker, Failed};
use crate::clixtalk::tree::Node;
use crate::ir::{Compare, Expr, ExprKind, Intrinsic, LocalId, Stmt, Ty};
use crate::{Diagnostic, Span};

const NO_STEP: &str = "the step of this `for` is 0, so it would never end";

impl<'a> Checker<'a> {
    pub(super) fn jump(&mut self, word: &str, form: &Node) -> Checked<Stmt> {
        if !form.parts().1.is_empty() {
            return self.malformed(form, &format!("`{word}` takes nothing"), word);
        }
        let Some(has_break) = self.frame.loops.last_mut() else {
            let error = Diagnostic::error(form.span, format!("`{word}` is only for the inside of a loop"));
            return self.fail(if word == "break" {
                error.hint("a `switch` runs one clause, and needs no `break`")
            } else {
                error
            });
        };
        *has_break |= word == "break";
        Ok(if word == "break" { Stmt::Break } else { Stmt::Continue })
    }

    /// Adds a loop's statements to `body`, and gives whether they have a `break`.
    fn loop_body(&mut self, nodes: &'a [Node], body: &mut Vec<Stmt>) -> bool {
        self.frame.loops.push(false);
        self.scoped(|this| this.statements(nodes, body));
        self.frame.loops.pop().unwrap_or_default()
    }

    pub(super) fn while_loop(&mut self, form: &'a Node) -> Checked<(Stmt, Flow)> {
        let Some((test, nodes)) = form.parts().1.split_first() else {
            return self.malformed(form, "`while` needs a test", "(while (< n 10) (+= n 1))");
        };
        if let ([], Some([first, _, ..])) = (nodes, test.items())
            && first.items().is_some()
            && first.parts().0.sign().is_some_and(|sign| !matches!(sign, ":" | "?" | "?:" | "+"))
        {
            let error = Diagnostic::error(
                test.span,
                "unlike `if`, `while` has no parentheses around its test and statements",
            );
            let inside = self.sources.slice(Span { start: test.span.start + 1, end: test.span.end - 1 });
            return self.fail(error.hint("remove that pair").fix(test.span, inside));
        }
        let (test, mut body) = (self.condition(test), Vec::new());
        let has_break = self.loop_body(nodes, &mut body);
        Ok(repetition(true, test?, body, has_break))
    }

    pub(super) fn do_loop(&mut self, form: &'a Node) -> Checked<(Stmt, Flow)> {
        let [nodes, test] = form.parts().1 else {
            let problem = "`do` takes its statements in one pair of parentheses, and then a test";
            return self.malformed(form, problem, "(do ((+= n 1)) (< n 10))");
        };
        let (nodes, mut body) = (self.enclosed("do", nodes)?, Vec::new());
        let has_break = self.loop_body(nodes, &mut body);
        Ok(repetition(false, self.condition(test)?, body, has_break))
    }

    /// The variable that a `for`, an `each` or a `try` names, if there already is one.
    fn existing(&mut self, variable: &'a Node) -> Checked<Option<Expr>> {
        let name = self.new_name(variable)?;
        let is_there = match self.meaning(name, variable.span)? {
            Some(Meaning::Local(_)) => true,
            Some(Meaning::Item(Item::Global(_))) => self.frame.is_top(),
            _ => false,
        };
        is_there.then(|| self.expression(variable, Purpose::Update)).transpose()
    }

    /// The local that an `each` or a `try` puts a value in, and the statements that pass it on to the variable.
    pub(super) fn receiver(&mut self, variable: &'a Node, ty: Ty) -> Checked<(LocalId, Vec<Stmt>)> {
        let name = variable.word().unwrap_or_default();
        let Some(target) = self.existing(variable)? else {
            return Ok((self.declare_local(name, variable.span, ty), Vec::new()));
        };
        let (id, local) = self.frame.local("", ty);
        if !self.fits(&local, &target.ty) && local.ty != Ty::Unknown {
            let message = format!(
                "`{name}` is already {}, but each element is {}",
                self.a(&target.ty),
                self.a(&local.ty)
            );
            return self.fail(Diagnostic::error(variable.span, message).hint("use another name"));
        }
        let value = self.converted(local.at(variable.span), &target.ty);
        Ok((id, vec![self.store(target, value)]))
    }

    pub(super) fn for_loop(&mut self, form: &'a Node) -> Checked<Stmt> {
        let (variable, range, nodes) = match form.parts().1 {
            [variable, range, nodes @ ..] if variable.word().is_some() => (variable, range, nodes),
            _ => {
                return self.malformed(
                    form,
                    "`for` takes a variable and then its range",
                    "(for i (0 10) (&print i))",
                );
            }
        };
        let existing = self.existing(variable)?;
        let bounds = self.bounds(variable, existing.as_ref(), range);
        let ty = bounds.as_ref().map_or(Ty::Unknown, |bounds| bounds[0].ty.clone());
        let (name, mut body) = (variable.word().unwrap_or_default(), Vec::new());
        let (fresh, was_assigned) = self.scoped(|this| {
            let fresh = existing.is_none().then(|| this.declare_local(name, variable.span, ty.clone()));
            let local = fresh.or(existing.as_ref().and_then(Expr::as_local));
            local.inspect(|local| _ = this.frame.assigned.remove(local));
            this.loop_body(nodes, &mut body);
            (fresh, local.is_none_or(|local| this.frame.assigned.contains(&local)))
        });
        let mut bounds = bounds?.into_iter();
        let (from, to) = bounds.next().zip(bounds.next()).ok_or(Failed)?;
        let step = bounds.next().unwrap_or_else(|| Expr::int(1));
        let is_plain = step.as_bits() == Some(1) && !was_assigned;
        if let (Some(counter), true) = (fresh, is_plain) {
            return Ok(Stmt::Count { counter, from, to, body });
        }

        let (mut setup, sign) = (Vec::new(), step.as_bits().map(i64::signum));
        let from = match fresh {
            Some(id) => {
                setup.push(Stmt::Let(id, from));
                Expr::new(ExprKind::Local(id), ty)
            }
            None => self.reusable(from, &mut setup),
        };
        let (to, by) = (self.keep(to, &mut setup), (!is_plain).then(|| self.keep(step, &mut setup)));
        let counter = existing.clone().unwrap_or_else(|| from.clone());
        setup.extend(existing.map(|target| self.store(target, from)));
        let short = |relation| counter.clone().compare(relation, to.clone());
        let begins = match (sign, &by) {
            (Some(-1), _) => short(Compare::Gt),
            (Some(1), _) | (_, None) => short(Compare::Lt),
            (_, Some(by)) => {
                let is = |relation| by.clone().compare(relation, Expr::int(0));
                let fault =
                    Expr::intrinsic(Intrinsic::Fail, vec![self.text(NO_STEP)], Ty::Bool).at(range.span);
                Expr::choose(
                    vec![(is(Compare::Gt), short(Compare::Lt)), (is(Compare::Lt), short(Compare::Gt))],
                    fault,
                )
            }
        };
        setup.push(Stmt::when(begins, vec![Stmt::Step { counter, to, by, body }]));
        Ok(Stmt::Scope(setup))
    }

    /// From, to and perhaps a step, as the type of the variable.
    fn bounds(&mut self, variable: &Node, existing: Option<&Expr>, range: &'a Node) -> Checked<Vec<Expr>> {
        let Some(nodes) =
            range.items().filter(|nodes| matches!(nodes.len(), 2 | 3) && nodes[0].sign().is_none())
        else {
            return self.malformed(
                range,
                "a range is a start, an end and perhaps a step, in parentheses",
                "(for i (0 10) …)",
            );
        };
        let (name, values) = (self.source(variable), self.values(nodes)?);
        let ty = match existing.map(|variable| &variable.ty) {
            Some(ty) if ty.is_integer() => ty.clone(),
            Some(ty) => {
                let error = Diagnostic::error(
                    variable.span,
                    format!("`for` counts in whole numbers, but `{name}` is already {}", self.a(ty)),
                );
                return self.fail(error.hint("use another name"));
            }
            None if values.iter().any(|value| value.ty == Ty::Long) => Ty::Long,
            None => Ty::Int,
        };
        if let Some((value, node)) = values.iter().zip(nodes).find(|(value, _)| !self.fits(value, &ty)) {
            let message = format!("`{name}` counts as {}, but this is {}", self.a(&ty), self.a(&value.ty));
            return self.fail(Diagnostic::error(node.span, message).hint(match value.ty.is_integer() {
                true => format!("declare `{name}` with a wider type"),
                false => "count in whole numbers, and compute from them what you need".to_owned(),
            }));
        }
        Ok(values.into_iter().map(|value| self.converted(value, &ty)).collect())
    }

    pub(super) fn each_loop(&mut self, form: &'a Node) -> Checked<Stmt> {
        let (variable, collection, nodes) = match form.parts().1 {
            [variable, collection, nodes @ ..] if variable.word().is_some() => (variable, collection, nodes),
            _ => {
                return self.malformed(
                    form,
                    "`each` takes a variable and then a collection",
                    "(each x xs (&print x))",
                );
            }
        };
        let whole = self.walked(collection);
        let ty = match whole.as_ref().map(|whole| &whole.ty) {
            Ok(Ty::Vector(shape)) => self.item_of(*shape),
            Ok(Ty::Text) => Ty::Text,
            Ok(_) => Ty::Any,
            Err(_) => Ty::Unknown,
        };
        let (item, mut body) = self.scoped(|this| {
            let (item, mut body) = this.receiver(variable, ty.clone())?;
            this.loop_body(nodes, &mut body);
            Ok((item, body))
        })?;
        if ty == Ty::Any {
            return Ok(Stmt::Each { item, list: whole?, body });
        }
        let (mut setup, (counter, index)) = (Vec::new(), self.frame.local("", Ty::Int));
        let whole = self.keep(whole?, &mut setup);
        let (to, element) = match whole.ty {
            Ty::Vector(shape) => (
                Expr::int(self.module.types.shape(shape).length() as i64),
                ExprKind::Element(Box::new(whole), vec![index]),
            ),
            _ => (whole.clone().length(), ExprKind::Item(Box::new(whole), Box::new(index))),
        };
        body.insert(0, Stmt::Let(item, Expr::new(element, ty)));
        setup.push(Stmt::Count { counter, from: Expr::int(0), to, body });
        Ok(Stmt::Scope(setup))
    }

    /// An array, a vector or a string.
    fn walked(&mut self, node: &'a Node) -> Checked<Expr> {
        let value = self.value(node)?;
        match value.ty {
            Ty::List(_) | Ty::Vector(_) | Ty::Text => Ok(value),
            Ty::Any => Ok(Expr::intrinsic(Intrinsic::AsArray, vec![value], array()).at(node.span)),
            ref ty => {
                let error = Diagnostic::error(
                    node.span,
                    format!("`each` walks an array, a vector or a string, but this is {}", self.a(ty)),
                );
                self.fail(match ty {
                    Ty::Map(..) => {
                        error.hint("walk its keys").fix(node.span, format!("(&keys {})", self.source(node)))
                    }
                    _ => error.hint("to count, write `(for i (0 n) …)`"),
                })
            }
        }
    }
}

fn repetition(test_first: bool, test: Expr, body: Vec<Stmt>, has_break: bool) -> (Stmt, Flow) {
    let flow = if test.as_bits() == Some(1) && !has_break { Flow::Leaves } else { Flow::GoesOn };
    (Stmt::Loop { test_first, test, body, step: Vec::new() }, flow)
}
