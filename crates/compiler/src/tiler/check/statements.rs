//! Statements, but for assignment.

use super::Checker;
use crate::ir::{Expr, ExprKind, Stmt, Ty, Variable};
use crate::library::Param;
use crate::tiler::syntax::{self, Block, Declaration, Name, Operator, StmtKind, TypeKind};
use crate::{Build, Diagnostic, Span};

impl Checker<'_> {
    pub(super) fn block(&mut self, block: &Block) -> Vec<Stmt> {
        self.scoped(|this| this.statements(block))
    }

    pub(super) fn statements(&mut self, block: &Block) -> Vec<Stmt> {
        let mut out = Vec::new();
        for stmt in block {
            self.statement(stmt, &mut out);
        }
        out
    }

    /// Marks the start of a source statement.
    pub(super) fn begin(&mut self, span: Span, out: &mut Vec<Stmt>) {
        out.push(Stmt::At(span));
        if self.build != Build::Plain {
            let line = self.source.line(span.start);
            self.game.lines.insert(line);
            out.push(self.perform("$ran", [Expr::int(line.into())]));
        }
    }

    pub(super) fn statement(&mut self, stmt: &syntax::Stmt, out: &mut Vec<Stmt>) {
        self.lower_statement(stmt, out);
        self.survey_statement(stmt);
    }

    pub(super) fn lower_statement(&mut self, stmt: &syntax::Stmt, out: &mut Vec<Stmt>) {
        self.begin(stmt.span, out);
        let lowered = match &stmt.kind {
            StmtKind::Error => return,
            StmtKind::Declare(declarations) => return self.declarations(declarations, false, out),
            StmtKind::Break | StmtKind::Continue => return out.extend(self.loop_jump(stmt)),
            StmtKind::Assign(target, operator, value) => {
                Stmt::Scope(self.assignment(target, *operator, value))
            }
            StmtKind::Unpack(targets, value) => Stmt::Scope(self.unpacking(targets, value)),
            StmtKind::Expr(value) => self.action(value),
            StmtKind::Block(block) => Stmt::Scope(self.block(block)),
            StmtKind::If(arms, otherwise) => {
                let arms = arms.iter().map(|(test, body)| (self.condition(test), self.block(body))).collect();
                Stmt::If(arms, otherwise.as_ref().map_or_else(Vec::new, |block| self.block(block)))
            }
            StmtKind::While(test, body) => {
                Stmt::repeat_while(self.condition(test), self.loop_body(body), Vec::new())
            }
            StmtKind::DoWhile(body, test) => self.do_while(body, test),
            StmtKind::For(name, collection, body) => self.for_loop(name, collection, body),
            StmtKind::As(seat, body) => self.acting_as(seat, body),
            StmtKind::Return(value) => Stmt::Scope(self.returning(value.as_ref(), stmt.span)),
            StmtKind::Case(_) => {
                let error = Diagnostic::error(stmt.span, "a `case` stands directly in `end`");
                return self.report(error.hint("elsewhere, end the game with `win(seat)` or `draw()`"));
            }
        };
        out.push(lowered);
    }

    /// An expression that stands as a statement.
    fn action(&mut self, value: &syntax::Expr) -> Stmt {
        use syntax::ExprKind as E;
        let lowered = self.expression(value, None);
        let is_pattern = value.as_call().is_some_and(|(name, _)| self.class_named(&name.text).is_some());
        let acts = match &value.unbracketed().kind {
            E::Call(..) => !is_pattern,
            E::Method(..) | E::New(..) | E::Suppose(..) => true,
            E::Member(_, name) => {
                self.classes.iter().any(|class| class.methods.contains_key(name.text.as_str()))
            }
            _ => false,
        };
        if !acts && lowered.ty != Ty::Void && !lowered.ty.is_unknown() && self.is_skippable(&lowered) {
            let error = Diagnostic::error(value.span, "this works out a value, and does nothing with it");
            self.report(match &value.kind {
                E::Binary(left, Operator::Eq, right) => error
                    .hint("`==` compares, and `=` sets")
                    .fix(left.span.after().to(right.span.before()), " = "),
                _ => error.hint("put it in a variable, or remove the line"),
            });
        }
        Stmt::Do(lowered)
    }

    pub(super) fn declarations(&mut self, declarations: &[Declaration], global: bool, out: &mut Vec<Stmt>) {
        let mut earlier: Option<Expr> = None;
        let mut declared_ty: Option<(Span, Option<Ty>)> = None;
        for Declaration { ty, name, value } in declarations {
            // Names that share a type share its errors.
            if declared_ty.as_ref().is_none_or(|(span, _)| *span != ty.span) {
                let inferred = matches!(&ty.kind, TypeKind::Named(name) if name == "var");
                declared_ty = Some((ty.span, (!inferred).then(|| self.resolve(ty))));
            }
            let ty = declared_ty.as_ref().and_then(|(_, ty)| ty.clone());
            let checked = value.as_ref().map(|value| (self.value(value, ty.as_ref()), value.span));
            let initial = match (checked, ty, earlier.take()) {
                // `int x, y = coord;` unpacks, as `x, y = coord;` does.
                (Some((coord, _)), Some(Ty::Int), Some(x))
                    if coord.ty == Ty::Coord && declarations.len() == 2 =>
                {
                    let coord = self.bind(coord, out);
                    out.push(Stmt::Assign(x, self.property(Ty::Coord, "x", coord.clone())));
                    self.property(Ty::Coord, "y", coord)
                }
                (Some((checked, span)), Some(ty), _) => {
                    self.coerce(checked, &ty, span, &format!("`{}`", name.text)).cast(ty)
                }
                (Some((checked, _)), None, _) if checked.ty != Ty::Null => checked,
                (None, Some(ty), _) => self.default_of(&ty),
                (_, None, _) => {
                    let error = Diagnostic::error(
                        name.span,
                        format!("`var` cannot tell the type of `{}`", name.text),
                    );
                    self.fail(error.hint("give it a value, or name the type in place of `var`"))
                }
            };
            let variable = self.introduce(name, initial, global, out);
            earlier = (value.is_none() && variable.ty == Ty::Int).then_some(variable);
        }
    }

    fn introduce(&mut self, name: &Name, initial: Expr, global: bool, out: &mut Vec<Stmt>) -> Expr {
        if !global {
            let local = self.declare(name, initial.ty.clone());
            out.push(Stmt::Let(local, initial));
            return self.local(local);
        }
        let index = self.module.globals.len();
        self.module.globals.push(Variable { name: name.text.clone(), ty: initial.ty.clone() });
        let first = self.past_locals.insert(name.text.clone(), name.span);
        if let (Some(_), Some(first)) = (self.globals.insert(name.text.clone(), index), first) {
            self.already_declared(name, "a variable", first);
        }
        out.push(Stmt::Assign(self.global(index), initial));
        self.global(index)
    }

    pub(super) fn loop_body(&mut self, body: &Block) -> Vec<Stmt> {
        self.body.loops.push(self.body.cleanups.len());
        let body = self.block(body);
        self.body.loops.pop();
        body
    }

    fn for_loop(&mut self, name: &Name, collection: &syntax::Expr, body: &Block) -> Stmt {
        let collection = self.collection(collection);
        self.scoped(|this| {
            let item = this.declare(name, collection.item());
            let body = this.loop_body(body);
            this.each(collection, item, body)
        })
    }

    fn loop_jump(&mut self, stmt: &syntax::Stmt) -> Vec<Stmt> {
        let (word, jump) = match stmt.kind {
            StmtKind::Break => ("break", Stmt::Break),
            _ => ("continue", Stmt::Continue),
        };
        if let Some(&outside) = self.body.loops.last() {
            return self.leaving(outside, jump);
        }
        let place = if self.body.supposing { "cannot leave a `suppose`" } else { "is not inside a loop" };
        let error = Diagnostic::error(stmt.span, format!("this `{word}` {place}"));
        self.report(if self.body.supposing {
            error
        } else {
            error.hint("`return` ends a turn or a function")
        });
        Vec::new()
    }

    fn returning(&mut self, value: Option<&syntax::Expr>, span: Span) -> Vec<Stmt> {
        if self.body.supposing {
            self.report(Diagnostic::error(span, "this `return` cannot leave a `suppose`"));
        }
        let mut out = Vec::new();
        let result = match (value, self.body.result.clone()) {
            (Some(value), Some(ty)) => {
                let result = self.typed(value, &ty, "the value that this function returns");
                Some(if self.body.cleanups.is_empty() { result } else { self.bind(result, &mut out) })
            }
            (Some(value), None) => {
                let error = Diagnostic::error(value.span, "this block returns no value");
                Some(self.fail(error.hint("write `return;`, or give the function a type in place of `void`")))
            }
            (None, Some(ty)) if !ty.is_unknown() => {
                Some(self.fail(Diagnostic::error(span, format!("this `return` needs {}", self.a(&ty)))))
            }
            (None, _) => None,
        };
        out.extend(self.leaving(0, Stmt::Return(result)));
        out
    }

    fn acting_as(&mut self, seat: &syntax::Expr, body: &Block) -> Stmt {
        let value = self.value(seat, None);
        let value = self.pass(&Param::Seat, value, seat.span, "the seat of `as`");
        let mut out = Vec::new();
        let before = self.variable(self.primitive("$become", [value]), &mut out);
        let restore = self.perform("$revert", [before]);
        self.body.cleanups.push(restore.clone());
        out.extend([Stmt::Scope(self.block(body)), restore]);
        self.body.cleanups.pop();
        Stmt::Scope(out)
    }

    pub(super) fn suppose(&mut self, body: &Block, value: &syntax::Expr, wanted: Option<&Ty>) -> Expr {
        let loops = std::mem::take(&mut self.body.loops);
        let outer = std::mem::replace(&mut self.body.supposing, true);
        let supposed = self.scoped(|this| {
            let body = this.statements(body);
            let maybe = this.maybe(value, wanted);
            match maybe.value.ty {
                // An attribute that is nothing is false as a condition, and this most likely is one.
                Ty::Bool => maybe.present.and(maybe.value).after(maybe.setup),
                _ => this.definite(maybe),
            }
            .supposing(body)
        });
        (self.body.loops, self.body.supposing) = (loops, outer);
        supposed
    }

    /// Notes a change to a collection.
    pub(super) fn edits(collection: &Expr) -> Stmt {
        let mut root = collection;
        while let ExprKind::Item(outer, _) = &root.kind {
            root = outer;
        }
        Stmt::Edits { local: matches!(root.kind, ExprKind::Local(_)) }
    }
}
