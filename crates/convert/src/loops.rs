//! Loops.

use clix_compiler::ir::{Expr, LocalId, Node, Stmt};

use crate::arithmetic::wrapped;
use crate::code::{Binding, Code};
use crate::writer::Writer;

fn has(body: &[Stmt], is_sought: impl Fn(&Stmt) -> bool) -> bool {
    let mut found = false;
    Node::Body(body).walk(|node| {
        found |= matches!(node, Node::Stmt(stmt) if is_sought(stmt));
        !found
    });
    found
}

impl Writer<'_> {
    /// `step` ends each round, where the head cannot say so.
    fn looped(&mut self, head: &str, step: Option<String>, inside: impl FnOnce(&mut Self)) {
        self.frame.guards += 1;
        self.frame.steps.push(step.clone());
        self.block(head, |this| {
            inside(this);
            step.into_iter().for_each(|step| this.statement(step));
        });
        self.frame.steps.pop();
        self.frame.guards -= 1;
    }

    pub fn repetition(&mut self, test_first: bool, test: &Expr, body: &[Stmt]) {
        if test_first {
            let head = self.head("while", test);
            self.looped(&head, None, |this| this.body(body));
        } else if self.is_js() {
            self.looped("do", None, |this| this.body(body));
            self.lines.pop();
            let tail = self.head("} while", test);
            self.statement(tail);
        } else if has(body, |stmt| matches!(stmt, Stmt::Continue)) {
            let (first, test) = (self.fresh("first"), self.expr(test));
            self.statement(format!("{first} = True"));
            self.looped(&format!("while {first} or {}", test.within(Binding::Or)), None, |this| {
                this.statement(format!("{first} = False"));
                this.body(body);
            });
        } else {
            self.looped("while True", None, |this| {
                this.body(body);
                this.body(&[Stmt::when(test.clone().negated(), vec![Stmt::Break])]);
            });
        }
    }

    pub fn each(&mut self, item: LocalId, list: &Expr, body: &[Stmt]) {
        let list = self.expr(list);
        self.scoped(|this| {
            let name = this.declare(item, "item");
            let head = this.either(format!("for (let {name} of {list})"), format!("for {name} in {list}"));
            this.looped(&head, None, |this| this.body(body));
        });
    }

    /// The body never assigns the counter.
    pub fn range(&mut self, counter: LocalId, bounds: [&Expr; 2], by: i64, body: &[Stmt]) {
        let [from, to] = bounds.map(|bound| self.expr(bound));
        self.scoped(|this| {
            let name = this.declare(counter, "index");
            let head = if this.is_js() {
                let end = bounds[1].as_const().is_none().then(|| this.fresh("end"));
                let kept = end.as_ref().map(|end| format!(", {end} = {to}")).unwrap_or_default();
                let step = match by {
                    1 => "++".to_owned(),
                    -1 => "--".to_owned(),
                    _ => format!(" += {}", this.expr(&Expr::bits(by, bounds[0].ty.clone()))),
                };
                let sign = if by > 0 { '<' } else { '>' };
                format!(
                    "for (let {name} = {from}{kept}; {name} {sign} {}; {name}{step})",
                    end.unwrap_or(to.0)
                )
            } else {
                let step = (by != 1).then(|| Code::atom(by.to_string()));
                format!("for {name} in {}", Code::call("range", [from, to].into_iter().chain(step)))
            };
            this.looped(&head, None, |this| this.body(body));
        });
    }

    /// Writes these statements if they are a `for` with a counter of its own and a constant step.
    pub fn counted(&mut self, stmts: &[Stmt]) -> Option<()> {
        let [Stmt::Let(own, from), Stmt::Let(_, to), Stmt::Let(_, by), Stmt::If(arms, _)] = stmts else {
            return None;
        };
        let [Stmt::Step { counter, body, .. }] = &arms.first()?.1[..] else { return None };
        let is_assigned =
            has(body, |stmt| matches!(stmt, Stmt::Assign(target, _) if target.as_local() == Some(*own)));
        let by = by.as_bits().filter(|&by| by != 0 && counter.as_local() == Some(*own) && !is_assigned)?;
        self.range(*own, [from, to], by, body);
        Some(())
    }

    /// Writes an `if` that is the test and the rounds of any other `for`. A counter that overflows is past its end, and wraps afterwards.
    pub fn stepped(&mut self, arms: &[(Expr, Vec<Stmt>)]) -> Option<()> {
        let (test, rounds) = arms.first()?;
        let [Stmt::Step { counter, by, body, .. }] = &rounds[..] else { return None };
        let (name, test, one) = (self.expr(counter), self.expr(test), Expr::bits(1, counter.ty.clone()));
        let step = format!("{name} += {}", self.expr(by.as_ref().unwrap_or(&one)));
        let (head, step) =
            self.either((format!("for (; {test}; {step})"), None), (format!("while {test}"), Some(step)));
        self.looped(&head, step, |this| this.body(body));
        if by.is_some() {
            self.statement(format!("{name} = {}", wrapped(&counter.ty, name.clone())));
        }
        Some(())
    }
}
