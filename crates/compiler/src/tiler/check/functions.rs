//! A script's own functions and methods, and `init`.

use super::Checker;
use super::scopes::Part;
use crate::ir::{ClassId, Effects, Expr, ExprKind, FuncId, Stmt, Ty};
use crate::spelling::counted;
use crate::tiler::syntax::{self, Arg, ItemKind, Name, StmtKind, TypeKind};
use crate::{Diagnostic, Span};

#[derive(Clone)]
pub(super) struct Declared<'a> {
    pub func: FuncId,
    pub syntax: &'a syntax::Function,
    pub params: Vec<Ty>,
    pub result: Ty,
}

impl<'a> Checker<'a> {
    fn declared(&mut self, syntax: &'a syntax::Function) -> Declared<'a> {
        let result = match &syntax.result.kind {
            TypeKind::Named(name) if name == "void" => Ty::Void,
            _ => self.resolve(&syntax.result),
        };
        let params = syntax.params.iter().map(|(ty, _)| self.resolve(ty)).collect();
        Declared { func: self.reserve_function(), syntax, params, result }
    }

    pub(super) fn declare_functions(&mut self) {
        for item in &self.file.items {
            let ItemKind::Function(syntax) = &item.kind else { continue };
            let (name, declared) = (&syntax.name, self.declared(syntax));
            if name.text == "score" && declared.params == [Ty::Text] && declared.result.is_number() {
                self.game.score = Some((declared.func, declared.result.clone()));
            }
            if let Some(class) = self.class_named(&name.text) {
                self.already_declared(name, "a class", self.classes[class.0].syntax.name.span);
            } else if let Some(first) = self.functions.insert(&name.text, declared) {
                self.already_declared(name, "a function", first.syntax.name.span);
            }
        }
        for class in 0..self.classes.len() {
            let syntax = self.classes[class].syntax;
            for method in &syntax.methods {
                let (name, declared) = (&method.name, self.declared(method));
                if let Some(attribute) =
                    syntax.attributes.iter().find(|attribute| attribute.name.text == name.text)
                {
                    self.already_declared(name, "an attribute", attribute.name.span);
                } else if let Some(first) = self.classes[class].methods.insert(&name.text, declared) {
                    self.already_declared(name, "a method", first.syntax.name.span);
                }
            }
        }
    }

    pub(super) fn function_bodies(&mut self) {
        for declared in self.functions.values().cloned().collect::<Vec<_>>() {
            self.function_body(&declared, None);
        }
        for class in 0..self.classes.len() {
            for declared in self.classes[class].methods.values().cloned().collect::<Vec<_>>() {
                self.function_body(&declared, Some(ClassId(class)));
            }
        }
    }

    fn function_body(&mut self, declared: &Declared<'_>, class: Option<ClassId>) {
        let Declared { func, syntax, params, result } = declared;
        let name = &syntax.name;
        self.define(*func, (&name.text, name.span), params.len() + usize::from(class.is_some()), |this| {
            this.body.class = class;
            this.body.result = (*result != Ty::Void).then(|| result.clone());
            if let Some(class) = class {
                this.provide("self", this.type_of_class(class), name.span);
            }
            for ((_, name), ty) in syntax.params.iter().zip(params) {
                this.declare(name, ty.clone());
            }
            let body = this.statements(&syntax.body);
            if *result != Ty::Void
                && !result.is_unknown()
                && !always_leaves(&body)
                && !has_error(&syntax.body)
                && !this.is_spent()
            {
                let error = Diagnostic::error(
                    name.span,
                    format!("`{}` can end without returning a value", name.text),
                );
                this.fail_missing(error.hint(format!("end it with `return` and {}", this.a(result))));
            }
            body
        });
    }

    pub(super) fn init(&mut self) {
        let blocks = |stray: bool| {
            self.file.items.iter().filter_map(move |item| match &item.kind {
                ItemKind::Init(block) if !stray => Some((block, item.span)),
                ItemKind::Stray(block) if stray => Some((block, item.span)),
                _ => None,
            })
        };
        let (strays, inits) = (blocks(true), blocks(false));
        let span = inits.clone().next().map_or(Span::default(), |(_, span)| span);
        self.define(self.game.init, ("init", span), 0, |this| {
            this.body.part = Part::Init;
            let mut body = Vec::new();
            // What a stray statement declares was meant for the whole game.
            let declarations =
                strays.flat_map(|(block, _)| block).filter(|stmt| matches!(stmt.kind, StmtKind::Declare(_)));
            for stmt in declarations.chain(inits.flat_map(|(block, _)| block)) {
                match &stmt.kind {
                    StmtKind::Declare(declarations) => {
                        this.begin(stmt.span, &mut body);
                        this.declarations(declarations, true, &mut body);
                        this.survey_statement(stmt);
                    }
                    _ => this.statement(stmt, &mut body),
                }
            }
            // A function may use a variable before `init` has come to its declaration.
            let mut defaults = Vec::new();
            for index in this.library.globals.len()..this.module.globals.len() {
                let ty = this.module.globals[index].ty.clone();
                defaults.push(Stmt::Assign(this.global(index), this.default_of(&ty)));
            }
            defaults.extend(body);
            defaults
        });
    }

    pub(super) fn global(&self, index: usize) -> Expr {
        Expr::new(ExprKind::Global(index), self.module.globals[index].ty.clone())
    }

    /// The arguments of a call to a script's function, or `None` if they have an error.
    pub(super) fn arguments_for(
        &mut self,
        declared: &Declared<'_>,
        name: &Name,
        args: &[Arg],
    ) -> Option<Vec<Expr>> {
        let args = self.plain_arguments(name, args)?;
        let syntax = declared.syntax;
        if args.len() != declared.params.len() {
            let (wanted, given) = (counted(declared.params.len(), "value"), args.len());
            let error =
                Diagnostic::error(name.span, format!("`{}` takes {wanted}, but is given {given}", name.text));
            let params: Vec<_> =
                syntax.params.iter().map(|(ty, name)| self.quote(ty.span.to(name.span))).collect();
            self.report(error.hint(format!("it is declared as `{}({})`", name.text, params.join(", "))));
            return None;
        }
        let params = declared.params.iter().zip(&syntax.params);
        let what = |param: &Name| format!("`{}` of `{}`", param.text, name.text);
        Some(
            args.iter()
                .zip(params)
                .map(|(arg, (ty, (_, param)))| self.typed(arg, ty, &what(param)))
                .collect(),
        )
    }

    /// Calls the method of whichever of these classes the piece is of.
    pub(super) fn call_method(
        &mut self,
        object: Expr,
        classes: &[ClassId],
        name: &Name,
        args: &[Arg],
    ) -> Expr {
        let method = |this: &Self, class: ClassId| this.classes[class.0].methods[name.text.as_str()].clone();
        let first = method(self, classes[0]);
        let mut setup = Vec::new();
        let object = self.bind(object, &mut setup);
        let Some(args) = self.arguments_for(&first, name, args) else { return Expr::unknown() };
        if object.ty == Ty::Tile || self.is_certain(&object) {
            return Expr::call(first.func, [vec![object], args].concat(), first.result).after(setup);
        }
        let args: Vec<Expr> = [object.clone()]
            .into_iter()
            .chain(args.into_iter().map(|arg| self.bind(arg, &mut setup)))
            .collect();
        let mut arms = Vec::new();
        for &class in classes {
            let other = method(self, class);
            if (&other.params, &other.result) != (&first.params, &first.result) {
                let (a, b) = (&self.class(classes[0]).name, &self.class(class).name);
                let error =
                    Diagnostic::error(name.span, format!("`{}` differs between `{a}` and `{b}`", name.text));
                return self.fail(
                    error.hint(format!(
                        "say which is meant, by putting the piece in a variable: `{a} p = …;`"
                    )),
                );
            }
            arms.push((
                object.clone().is(self.class(class).layout),
                Expr::call(other.func, args.clone(), other.result),
            ));
        }
        let fault = self.fault(&format!("there is no piece here that has `{}`", name.text));
        Expr::choose(arms, Expr::zero(first.result).after(vec![fault])).after(setup)
    }
}

/// Whether the statements never run to their end.
fn always_leaves(body: &[Stmt]) -> bool {
    body.iter().any(|stmt| match stmt {
        Stmt::Return(_) => true,
        Stmt::Do(Expr { kind: ExprKind::Builtin(_, effects, _), .. }) => effects.any(Effects::ENDS),
        Stmt::Scope(body) => always_leaves(body),
        Stmt::If(arms, otherwise) => {
            arms.iter().all(|(_, body)| always_leaves(body)) && always_leaves(otherwise)
        }
        Stmt::Loop { test_first, test, body, .. } => {
            let endless = test.as_bits() == Some(1)
                || !test_first && always_leaves(body) && !jumps(body, &Stmt::Continue);
            endless && !jumps(body, &Stmt::Break)
        }
        _ => false,
    })
}

/// Whether a loop's body has a `break` or a `continue` of its own.
fn jumps(body: &[Stmt], jump: &Stmt) -> bool {
    body.iter().any(|stmt| match stmt {
        Stmt::Scope(body) => jumps(body, jump),
        Stmt::If(arms, otherwise) => arms.iter().any(|(_, body)| jumps(body, jump)) || jumps(otherwise, jump),
        _ => std::mem::discriminant(stmt) == std::mem::discriminant(jump),
    })
}

/// Whether a statement that could not be parsed may have been the missing `return`.
fn has_error(block: &[syntax::Stmt]) -> bool {
    block.iter().any(|stmt| match &stmt.kind {
        StmtKind::Error => true,
        StmtKind::If(arms, otherwise) => {
            arms.iter().map(|(_, block)| block).chain(otherwise).any(|block| has_error(block))
        }
        _ => false,
    })
}
