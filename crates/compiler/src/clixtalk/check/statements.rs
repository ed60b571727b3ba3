//! Statements, and whether each can come to its end.

use super::expressions::Purpose;
use super::names::{Item, Meaning};
use super::scopes::Role;
use super::{Checked, Checker, Failed, events, types};
use crate::Diagnostic;
use crate::clixtalk::tree::{ASSIGNMENTS, KEYWORDS, Kind, Node};
use crate::ir::{Expr, Stmt, Ty};
use crate::query::holes::is_hole;

/// Ordered so that the greatest of several branches is their sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flow {
    Leaves,
    GoesOn,
}

impl<'a> Checker<'a> {
    /// One that has an error counts as leaving, since it may be the missing `return`.
    pub(super) fn statements(
        &mut self,
        nodes: impl IntoIterator<Item = &'a Node>,
        out: &mut Vec<Stmt>,
    ) -> Flow {
        let mut flow = Flow::GoesOn;
        let mut nodes = nodes.into_iter().peekable();
        while let Some(node) = nodes.next() {
            out.push(Stmt::At(node.span));
            out.extend(self.coverage(node));
            let own = self.statement(node, out);
            self.survey_statement(node);
            flow = flow.min(own.unwrap_or(Flow::Leaves));
            // What follows a bare name on its line was most likely meant for its arguments.
            let is_beside = |last: &Node, next: &Node| {
                node.items().is_none()
                    && !self.sources.slice(last.span.after().to(next.span.before())).contains('\n')
            };
            if own.is_err() {
                let mut last = node;
                while let Some(next) = nodes.next_if(|next| is_beside(last, next)) {
                    last = next;
                }
            } else if matches!(node.kind, Kind::Builtin(_))
                && nodes.peek().is_some_and(|next| is_beside(node, next))
            {
                let name = self.source(node);
                let warning = Diagnostic::warning(node.span, format!("`{name}` gets no arguments here"));
                self.report(
                    warning
                        .hint(format!("a call is `({name} …)`, with the arguments inside the parentheses")),
                );
            }
        }
        flow
    }

    /// Statements whose locals end with them.
    pub(super) fn block(&mut self, nodes: &'a [Node]) -> (Vec<Stmt>, Flow) {
        let mut body = Vec::new();
        let flow = self.scoped(|this| this.statements(nodes, &mut body));
        (body, flow)
    }

    /// The statements inside one pair of parentheses, as `do` and `try` have them.
    pub(super) fn enclosed(&mut self, word: &str, node: &'a Node) -> Checked<&'a [Node]> {
        let is_one = |first: &Node| match &first.kind {
            Kind::Word(word) if matches!(word.as_str(), "return" | "break" | "continue") => {
                node.parts().1.first().is_some_and(|next| next.items().is_none() && next.word().is_none())
            }
            Kind::Word(word) if KEYWORDS.contains(&word.as_str()) => true,
            Kind::Word(_) | Kind::Builtin(_) => {
                node.parts().1.iter().any(|next| next.items().is_none() && next.word().is_none())
            }
            kind => matches!(kind, Kind::Sign(_)),
        };
        match node.items() {
            Some(items) if !items.first().is_some_and(is_one) => Ok(items),
            _ if node.is_invalid() => Err(Failed),
            _ => {
                let error = Diagnostic::error(
                    node.span,
                    format!("the statements of `{word}` have one pair of parentheses around them all"),
                );
                self.fail(
                    error
                        .hint("add that pair")
                        .fix(node.span, format!("({})", self.sources.slice(node.span))),
                )
            }
        }
    }

    pub(super) fn statement(&mut self, node: &'a Node, out: &mut Vec<Stmt>) -> Checked<Flow> {
        self.spend(1, node.span)?;
        let (first, rest) = node.parts();
        let word = first.word().or(first.sign()).unwrap_or_default();
        let is_form = node.items().is_some() && (KEYWORDS.contains(&word) || !self.is_callable(word));
        let (stmt, flow) = match word {
            _ if node.items().is_some_and(<[Node]>::is_empty) => return Ok(Flow::GoesOn),
            _ if is_hole(word) => return Ok(Flow::GoesOn),
            "return" => (self.give_back(node)?, Flow::Leaves),
            "break" | "continue" => (self.jump(word, node)?, Flow::Leaves),
            _ if !is_form => (self.call_statement(node)?, Flow::GoesOn),
            "var" => return self.variables(rest, out).map(|()| Flow::GoesOn),
            "let" | "const" => return self.let_statement(node, out).map(|()| Flow::GoesOn),
            "if" => self.conditional(node)?,
            "switch" => self.switch(node)?,
            "for" => (self.for_loop(node)?, Flow::GoesOn),
            "each" => (self.each_loop(node)?, Flow::GoesOn),
            "while" => self.while_loop(node)?,
            "do" => self.do_loop(node)?,
            "try" => self.attempt(node)?,
            "throw" => match rest {
                [value] => (Stmt::Throw(self.value_of(value, &Ty::Any, str::to_owned)?), Flow::Leaves),
                _ => return self.malformed(node, "`throw` takes one value", "(throw \"no room\")"),
            },
            _ if ASSIGNMENTS.contains(&word) => (self.assignment(word, node)?, Flow::GoesOn),
            _ => (self.call_statement(node)?, Flow::GoesOn),
        };
        out.push(stmt);
        Ok(flow)
    }

    /// Any other statement is a call.
    fn call_statement(&mut self, node: &'a Node) -> Checked<Stmt> {
        let first = node.parts().0;
        if let Some(error) = self.stray(node) {
            return self.fail(error);
        }
        let value = self.expression(node, Purpose::Read)?;
        let is_call = match (&first.kind, first.word()) {
            (Kind::Builtin(_), _) => true,
            (Kind::Sign(":"), _) => self.ends_in_call(&value),
            (_, Some(word)) => {
                matches!(
                    self.meaning(word, first.span)?,
                    Some(Meaning::Method(_) | Meaning::Item(Item::Function(_) | Item::Class(_)))
                )
            }
            _ => false,
        };
        if is_call {
            return Ok(Stmt::Do(value));
        }
        let error = Diagnostic::error(node.span, "this computes a value, and does nothing with it");
        self.fail(match (first.sign(), &self.frame.role) {
            (Some("=="), _) => error.hint("`=` assigns").fix(first.span, "="),
            (_, Role::Function(_)) => error
                .hint("to give it back, write `return`")
                .fix(node.span, format!("(return {})", self.sources.slice(node.span))),
            _ => error.hint("assign it, or print it with `&print`"),
        })
    }

    fn ends_in_call(&self, value: &Expr) -> bool {
        use crate::ir::ExprKind::{Block, Call, Method};
        match &value.kind {
            Block(_, inner) => self.ends_in_call(inner) || inner.is_simple(),
            kind => matches!(kind, Call(..) | Method(..)),
        }
    }

    /// The error of a form that belongs somewhere else, or of a keyword with no parentheses.
    fn stray(&self, node: &Node) -> Option<Diagnostic> {
        let first = node.parts().0;
        if first.items().is_some() && !first.parts().0.is_invalid() {
            let error = Diagnostic::error(
                node.span,
                "a statement begins with a word or a sign, and not with another list",
            );
            return Some(error.hint("statements follow one another with no parentheses around them all"));
        }
        let word = first.word()?;
        let error = |message: String| Diagnostic::error(first.span, message);
        Some(match word {
            "true" | "false" | "null" => return None,
            _ if node.items().is_none() && KEYWORDS.contains(&word) => {
                error(format!("`{word}` comes first inside parentheses")).hint(format!("write `({word} …)`"))
            }
            "func" | "proc" | "class" | "import" | "public" | "read" | "write" | "private" => {
                error(format!("`{word}` cannot be inside a statement or a function"))
                    .hint("move it out, or look above for a missing `)`")
            }
            "cons" => error("a constructor belongs in a class".to_owned()),
            "default" => error("`default` can only be the last clause of a `switch`".to_owned()),
            _ if word == "vector" || word != "map" && types::built_in(word).is_some() => {
                let declaration = format!("(var {})", self.sources.slice(node.span));
                error("a declaration belongs inside `var`".to_owned())
                    .hint("put it in one")
                    .fix(node.span, declaration)
            }
            _ if events::is_event_group(node) => {
                error("an event's handlers belong at the top level".to_owned())
            }
            _ => return None,
        })
    }

    fn variables(&mut self, nodes: &'a [Node], out: &mut Vec<Stmt>) -> Checked<()> {
        for named in self.declarations(nodes) {
            let ty = self.resolve_type(named.ty);
            let value = self.first_value(&ty);
            out.push(Stmt::Let(self.declare_local(named.name, named.span, ty), value));
        }
        Ok(())
    }

    fn let_statement(&mut self, form: &'a Node, out: &mut Vec<Stmt>) -> Checked<()> {
        let is_constant = form.head() == Some("const");
        let value = self.name_and_value(form).and_then(|(_, _, node)| {
            match if is_constant { self.constant_value(node) } else { self.value(node) }? {
                value if value.ty == Ty::Null => {
                    let error = Diagnostic::error(
                        node.span,
                        "a local takes its type from its value, and null has none",
                    );
                    self.fail(error.hint("declare it with its class, as in `(var (Shape s))`"))
                }
                value => Ok(value),
            }
        });
        let (name, span) =
            form.parts().1.first().and_then(|name| Some((name.word()?, name.span))).ok_or(Failed)?;
        let value = value.unwrap_or_else(|_| Expr::unknown());
        if is_constant && value.as_const().is_some() {
            return self.bind(name, span, Expr { span: None, ..value }, true);
        }
        let (id, local) = self.frame.local(name, value.ty.clone());
        out.push(Stmt::Let(id, value));
        self.bind(name, span, local, is_constant)
    }

    fn give_back(&mut self, form: &'a Node) -> Checked<Stmt> {
        let value = match (form.parts().1, self.frame.role.clone()) {
            ([], Role::Function(ty)) => {
                let error =
                    Diagnostic::error(form.span, format!("this function must return {}", self.a(&ty)));
                return self.fail(error.hint("write `(return value)`, with the parentheses"));
            }
            ([], Role::Handler) => Some(Expr::int(0)),
            ([], _) => None,
            ([value], Role::Function(ty)) => {
                Some(self.value_of(value, &ty, |ty| format!("this function returns {ty}"))?)
            }
            ([value], Role::Handler) => {
                Some(self.value_of(value, &Ty::Int, |ty| format!("a handler returns {ty}"))?)
            }
            ([value], role) => {
                let what = match role {
                    Role::Procedure => "a `proc`",
                    Role::Constructor => "a constructor",
                    _ => "the top level",
                };
                let error = Diagnostic::error(value.span, format!("{what} returns no value"));
                return self.fail(error.hint("only a `func` does, as in `(func int twice …)`"));
            }
            _ => return self.malformed(form, "`return` takes one value at most", "(return (+ a b))"),
        };
        Ok(Stmt::Return(value))
    }
}
