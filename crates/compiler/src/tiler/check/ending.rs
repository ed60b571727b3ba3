//! The `end` block and its cases.

use super::Checker;
use super::scopes::Part;
use crate::Diagnostic;
use crate::ir::{Expr, Stmt};
use crate::tiler::syntax::{self, Block, ItemKind, StmtKind};

impl Checker<'_> {
    pub(super) fn ending(&mut self) {
        for item in &self.file.items {
            let ItemKind::End(block) = &item.kind else { continue };
            let func = self.reserve_function();
            self.game.end = Some(func);
            self.define(func, ("end", item.span), 0, |this| {
                this.body.part = Part::End;
                let mut out = Vec::new();
                for stmt in block {
                    match &stmt.kind {
                        StmtKind::Case(case) => {
                            this.facts.ends = true;
                            this.case(case, &mut out);
                        }
                        StmtKind::If(..) if !this.foresight.facts.ends => this.case(stmt, &mut out),
                        _ => this.statement(stmt, &mut out),
                    }
                }
                out
            });
        }
    }

    fn case(&mut self, case: &syntax::Stmt, out: &mut Vec<Stmt>) {
        self.begin(case.span, out);
        match &case.kind {
            StmtKind::If(arms, otherwise) => {
                let arms =
                    arms.iter().map(|(test, body)| (self.condition(test), self.case_body(body))).collect();
                let otherwise = otherwise.as_ref().map_or_else(Vec::new, |block| self.block(block));
                self.survey_statement(case);
                out.push(Stmt::If(arms, otherwise));
            }
            _ => self.scoped(|this| {
                let mut setup = Vec::new();
                let holds = this.variable(Expr::bool(true), &mut setup);
                if let Some((search, body)) = this.universal(case, &holds, &mut setup) {
                    setup.extend([search, Stmt::when(holds, this.case_body(body))]);
                }
                out.push(Stmt::Scope(setup));
            }),
        }
    }

    /// Code that clears `holds` unless the `if` inside the loops is true every time, and that `if`'s
    /// body. The loops' variables are declared in `setup`, so the body sees their last values.
    fn universal<'s>(
        &mut self,
        stmt: &'s syntax::Stmt,
        holds: &Expr,
        setup: &mut Vec<Stmt>,
    ) -> Option<(Stmt, &'s Block)> {
        match &stmt.kind {
            StmtKind::If(arms, None) if arms.len() == 1 => {
                Some((Stmt::Assign(holds.clone(), self.condition(&arms[0].0)), &arms[0].1))
            }
            StmtKind::For(name, collection, body) if body.len() == 1 => {
                let collection = self.collection(collection);
                let ty = collection.item();
                let (named, cursor) = (self.declare(name, ty.clone()), self.temporary(ty.clone()));
                setup.push(Stmt::Let(named, self.default_of(&ty)));
                let (test, block) = self.universal(&body[0], holds, setup)?;
                let stop = Stmt::when(holds.clone().negated(), vec![Stmt::Break]);
                let body = vec![Stmt::Assign(self.local(named), self.local(cursor)), test, stop];
                Some((self.each(collection, cursor, body), block))
            }
            StmtKind::Error => None,
            _ => {
                let error =
                    Diagnostic::error(stmt.span, "a case is an `if`, or a `for` with only an `if` inside");
                self.report(
                    error.hint("write `case 1: if (…) { … }`, and put other statements before the case"),
                );
                None
            }
        }
    }

    fn case_body(&mut self, body: &Block) -> Vec<Stmt> {
        let finish = self.perform("$endCase", []);
        self.body.cleanups.push(finish.clone());
        let body = Stmt::Scope(self.block(body));
        self.body.cleanups.pop();
        vec![self.perform("$beginCase", []), body, finish]
    }
}
