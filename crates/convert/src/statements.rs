//! Statements, but for loops.

use clix_compiler::ir::{Expr, ExprKind, LocalId, Stmt};

use crate::code::Code;
use crate::expressions::is_inert;
use crate::writer::Writer;

impl Writer<'_> {
    pub fn body(&mut self, stmts: &[Stmt]) {
        stmts.iter().for_each(|stmt| self.stmt(stmt));
    }

    /// A keyword with its test.
    pub fn head(&mut self, keyword: &str, test: &Expr) -> String {
        let test = self.expr(test);
        self.either(format!("{keyword} ({test})"), format!("{keyword} {test}"))
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::At(span) => self.origin = Some(*span),
            Stmt::Edits { .. } => {}
            Stmt::Let(local, value) => self.define(*local, value),
            Stmt::Assign(target, value) => self.assign(target, value),
            Stmt::Push(list, value) => {
                let push = self.expr(list).member(self.either("push", "append"));
                let call = Code::call(push, [self.expr(value)]);
                self.statement(call);
            }
            Stmt::Do(Expr { kind: ExprKind::Block(setup, value), .. }) if value.as_const().is_some() => {
                self.body(setup)
            }
            Stmt::Do(value) => {
                let value = self.expr(value);
                self.statement(value);
            }
            Stmt::Scope(body) => self.counted(body).unwrap_or_else(|| self.body(body)),
            Stmt::If(arms, otherwise) => self.stepped(arms).unwrap_or_else(|| self.branches(arms, otherwise)),
            Stmt::Loop { test_first, test, body, .. } => self.repetition(*test_first, test, body),
            Stmt::Count { counter, from, to, body } => self.range(*counter, [from, to], 1, body),
            Stmt::Each { item, list, body } => self.each(*item, list, body),
            Stmt::Step { .. } => unreachable!("it is written with the test that it begins with"),
            Stmt::Try { body, caught, handler } => self.attempt(body, *caught, handler),
            Stmt::Throw(value) => {
                let value = self.expr(value);
                self.statement(format!(
                    "{} {}",
                    self.either("throw", "raise"),
                    self.new_object("rt.Thrown", [value])
                ));
            }
            Stmt::Break => self.statement("break"),
            Stmt::Continue => {
                self.frame.steps.last().cloned().flatten().into_iter().for_each(|step| self.statement(step));
                self.statement("continue");
            }
            Stmt::Return(Some(value)) => {
                let value = self.expr(value);
                self.statement(format!("return {value}"));
            }
            Stmt::Return(None) if self.frame.routine.is_some_and(|routine| routine.is_constructor) => {
                self.statement(self.either("return this", "return self"));
            }
            Stmt::Return(None) => self.statement("return"),
        }
    }

    fn define(&mut self, local: LocalId, value: &Expr) {
        let code = self.expr(value);
        let is_unnamed = self.frame.function.is_some_and(|function| function.locals[local.0].name.is_empty());
        if is_unnamed && value.as_const().is_some() {
            self.frame.locals.insert(local, code);
        } else {
            let name = self.declare(local, "value");
            self.statement(format!("{}{name} = {code}", self.either("let ", "")));
        }
    }

    fn assign(&mut self, target: &Expr, value: &Expr) {
        if let Some(call) = self.stored(target, value) {
            return self.statement(call);
        }
        let place = match &target.kind {
            // Python would compute the value before the object.
            ExprKind::Field(object, index)
                if !(self.is_js() || object.is_simple() || is_inert(object) && is_inert(value)) =>
            {
                let (code, name) = (self.expr(object), self.fresh("target"));
                self.statement(format!("{name} = {code}"));
                self.field(&Code::atom(name), &object.ty, *index)
            }
            _ => self.expr(target),
        };
        let code = self.expr(value);
        self.statement(format!("{place} = {code}"));
    }

    fn branches(&mut self, arms: &[(Expr, Vec<Stmt>)], otherwise: &[Stmt]) {
        let Some(((test, body), later)) = arms.split_first() else {
            return self.body(otherwise);
        };
        let head = self.head("if", test);
        self.block(&head, |this| this.body(body));
        for (test, body) in later {
            self.origin = test.span.or(self.origin);
            let head = self.head(self.either("else if", "elif"), test);
            self.next_block(&head, |this| this.body(body));
        }
        if !otherwise.is_empty() {
            self.next_block("else", |this| this.body(otherwise));
        }
    }

    fn attempt(&mut self, body: &[Stmt], caught: LocalId, handler: &[Stmt]) {
        self.frame.guards += 1;
        self.block("try", |this| this.body(body));
        // CPython counts a handler twice.
        self.frame.guards += 1;
        self.next_block(self.either("catch (error)", "except Exception as error"), |this| {
            let name = this.declare(caught, "caught");
            this.statement(format!("{}{name} = rt.caught(error)", this.either("let ", "")));
            this.body(handler);
        });
        self.frame.guards -= 2;
    }
}
