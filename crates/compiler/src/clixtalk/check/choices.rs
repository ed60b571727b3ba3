//! `?` and `?:`, which choose between values.

use super::{Checked, Checker, all};
use crate::Diagnostic;
use crate::clixtalk::tree::Node;
use crate::ir::{Expr, Intrinsic};

impl<'a> Checker<'a> {
    /// `(? (test value)…)`.
    pub(super) fn choice(&mut self, node: &'a Node) -> Checked<Expr> {
        let (clauses, example) = (node.parts().1, "(? ((< n 0) \"below\") (else \"above\"))");
        if clauses.is_empty()
            || clauses[0].items().is_none_or(|items| items.len() != 2 || items[0].sign().is_some())
        {
            let error = Diagnostic::error(node.span, "`?` takes clauses, each of a test and a value");
            return self.fail(match clauses.len() {
                3 => error.hint("for a test and two values, write `?:`").fix(node.parts().0.span, "?:"),
                _ => error.hint(format!("write it as in `{example}`")),
            });
        }
        let arms = clauses.iter().enumerate().map(|(index, clause)| match clause.items() {
            Some([test, value]) => {
                Ok(((!self.is_else(test, index + 1 == clauses.len())?).then_some(test), value))
            }
            _ => self.malformed(clause, "a clause of `?` is a test and one value", example),
        });
        all(arms).and_then(|arms| self.choose(arms))
    }

    pub(super) fn is_else(&mut self, test: &Node, is_last: bool) -> Checked<bool> {
        let is_else = test.word() == Some("else") && !self.is_taken("else");
        if is_else && !is_last {
            return self.fail(Diagnostic::error(test.span, "`else` can only be the last clause"));
        }
        Ok(is_else)
    }

    /// The last arm may have no test.
    pub(super) fn choose(&mut self, arms: Vec<(Option<&'a Node>, &'a Node)>) -> Checked<Expr> {
        let tests = all(arms.iter().filter_map(|(test, _)| *test).map(|test| self.condition(test)));
        let values = all(arms.iter().map(|(_, value)| self.value(value)))?;
        let mut ty = values[0].ty.clone();
        for (value, (_, node)) in values.iter().zip(&arms) {
            let Some(common) = self.common_type(&ty, &value.ty) else {
                let message = format!(
                    "the values of a choice need one type, but this is {} after {}",
                    self.a(&value.ty),
                    self.a(&ty)
                );
                return self.fail(Diagnostic::error(node.span, message));
            };
            ty = common;
        }
        let (tests, ty) = (tests?, self.narrowest_type(&values, ty));
        let mut values: Vec<Expr> = values.into_iter().map(|value| self.converted(value, &ty)).collect();
        let otherwise = values.split_off(tests.len()).pop().unwrap_or_else(|| {
            Expr::intrinsic(Intrinsic::Fail, vec![self.text("none of the tests of this `?` is true")], ty)
        });
        Ok(Expr::choose(tests.into_iter().zip(values).collect(), otherwise))
    }
}
