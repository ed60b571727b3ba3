//! Functions, procedures, methods and constructors: their headers, and then their bodies.

use super::declarations::Named;
use super::names::Item;
use super::scopes::{Frame, Role};
use super::statements::Flow;
use super::types::Written;
use super::{Checked, Checker};
use crate::clixtalk::modules::FileId;
use crate::clixtalk::tree::Node;
use crate::ir::{ClassId, Expr, FuncId, LayoutId, Stmt, Ty};
use crate::{Diagnostic, Span, limits};

pub(super) struct Routine<'a> {
    pub name: &'a str,
    /// Of its name.
    pub span: Span,
    pub file: FileId,
    pub class: Option<ClassId>,
    pub role: Role,
    pub params: Vec<Named<'a>>,
    /// Of its parameters, once it is signed.
    pub types: Vec<Ty>,
    result: Option<Written<'a>>,
    /// `None` if its header has an error, and so its calls cannot be checked.
    pub body: Option<&'a [Node]>,
    /// The first method, from the top, that this is or overrides.
    pub root: FuncId,
    /// Of a root: all that override it, in the order of their classes, and their place among the module's methods.
    pub overriders: Vec<(LayoutId, FuncId)>,
    pub table: Option<u32>,
}

impl Routine<'_> {
    pub fn result(&self) -> Ty {
        if let Role::Function(ty) = &self.role { ty.clone() } else { Ty::Void }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn routine_mut(&mut self, func: FuncId) -> &mut Routine<'a> {
        self.routines.get_mut(&func).expect("only routines are asked for")
    }

    pub(super) fn declare_function(&mut self, form: &'a Node) -> Checked<()> {
        let func = self.routine(form, None)?;
        self.introduce(self.routines[&func].name, self.routines[&func].span, Item::Function(func))
    }

    /// Reads the header of a `func`, a `proc` or a `cons`.
    pub(super) fn routine(&mut self, form: &'a Node, class: Option<ClassId>) -> Checked<FuncId> {
        let ((keyword, mut rest), errors) = (form.parts(), self.errors);
        let (mut name, mut span, mut result, mut role) = ("cons", keyword.span, None, Role::Constructor);
        let example = match keyword.word() {
            Some("func") => "(func int twice ((int n)) (return (* 2 n)))",
            Some("proc") => "(proc greet ((string name)) (&print name))",
            _ => "(cons ((int n)) (= size n))",
        };
        if keyword.word() != Some("cons") {
            let has_type = rest.get(1).is_some_and(|second| second.word().is_some());
            match (keyword.word() == Some("func"), has_type) {
                (true, false) if !rest.is_empty() => {
                    let error = Diagnostic::error(keyword.span, "a `func` needs a type and then a name");
                    self.report(
                        error.hint("write it as in `(func int twice …)`; one that gives nothing is a `proc`"),
                    );
                }
                (false, true) => {
                    let error = Diagnostic::error(keyword.span, "a `proc` gives nothing, so it has no type");
                    self.report(error.suggest(Some("func")));
                }
                _ => {}
            }
            if has_type {
                (result, rest) = self.written_type(rest).map(|(ty, rest)| (Some(ty), rest))?;
            }
            let Some((node, after)) = rest.split_first() else {
                return self.malformed(form, "this needs a name", example);
            };
            (name, span, role, rest) = (self.new_name(node)?, node.span, Role::Procedure, after);
        }
        let (mut params, mut body) = (Vec::new(), None);
        match rest.split_first() {
            Some((list, after)) if self.looks_like_parameters(list) => {
                (params, body) = (self.parameters(list), Some(after));
            }
            _ => drop(self.malformed::<()>(
                form,
                "this needs a list of parameters, which is `()` for none",
                example,
            )),
        }
        let (root, body) = (self.reserve_function(), body.filter(|_| self.errors == errors));
        let (file, types, overriders, table) = (self.frame.file, Vec::new(), Vec::new(), None);
        self.routines.insert(
            root,
            Routine { name, span, file, class, role, params, types, result, body, root, overriders, table },
        );
        Ok(root)
    }

    /// A list of lists, or of bare words by mistake, and not a first statement.
    fn looks_like_parameters(&self, list: &Node) -> bool {
        let is_statement = matches!(list.head(), Some("var" | "return" | "if" | "for" | "while" | "let"));
        let first = list.items().map(<[Node]>::first);
        !is_statement
            && first.is_some_and(|first| {
                first.is_none_or(|first| first.items().is_some() || first.word().is_some())
            })
    }

    pub(super) fn parameters(&mut self, list: &'a Node) -> Vec<Named<'a>> {
        let items = list.items().unwrap_or_default();
        let is_type = |word: &str| {
            word == "vector" || super::types::built_in(word).is_some() || word.starts_with(char::is_uppercase)
        };
        if items.first().and_then(Node::word).is_some_and(|first| !is_type(first)) {
            return self
                .malformed(list, "each parameter needs a type", "((int a b) (string s))")
                .unwrap_or_default();
        }
        let params = self.declarations(items);
        if params.len() > limits::PARAMETERS {
            let message = format!("this has more than the limit of {} parameters", limits::PARAMETERS);
            self.report(Diagnostic::error(list.span, message));
        }
        params
    }

    /// Looks up the types in a header.
    pub(super) fn sign(&mut self, func: FuncId) {
        let Routine { file, result, ref params, .. } = self.routines[&func];
        let written: Vec<_> = params.iter().map(|param| param.ty).collect();
        self.frame.file = file;
        self.routine_mut(func).types = written.into_iter().map(|ty| self.resolve_type(ty)).collect();
        if let Some(result) = result {
            self.routine_mut(func).role = Role::Function(self.resolve_type(result));
        }
    }

    pub(super) fn sign_functions(&mut self) {
        let plain = self.routines.iter().filter(|(_, routine)| routine.class.is_none());
        for func in plain.map(|(func, _)| *func).collect::<Vec<_>>() {
            self.sign(func);
        }
    }

    pub(super) fn check_routines(&mut self) {
        for func in self.routines.keys().copied().collect::<Vec<_>>() {
            self.check_routine(func);
        }
    }

    fn check_routine(&mut self, func: FuncId) {
        let Routine { name, span, file, class, ref role, ref params, ref types, body, .. } =
            self.routines[&func];
        let Some(mut body) = body else { return };
        self.frame = Frame::new(file, class, role.clone());
        for (param, ty) in params.clone().into_iter().zip(types.clone()) {
            self.declare_local(param.name, param.span, ty);
        }
        let (count, mut code) = (self.frame.locals.len(), Vec::new());
        if let (Some(class), Role::Constructor) = (class, &self.frame.role) {
            body = self.begin_constructor(class, span, body, &mut code);
        }
        if self.statements(body, &mut code) == Flow::GoesOn
            && let Role::Function(ty) = &self.frame.role
            && !ty.is_unknown()
        {
            let error = Diagnostic::error(span, format!("`{name}` can end without returning {}", self.a(ty)));
            self.report(error.hint(
                "end it with a `return`; a last `if` needs an `else`, and a last `switch` a `default`",
            ));
        }
        let name = match (class.map(|class| self.classes[class.0].name), &self.frame.role) {
            (Some(class), Role::Constructor) => format!("the constructor of {class}"),
            (Some(class), _) => format!("{name} of {class}"),
            (None, _) => name.to_owned(),
        };
        self.finish(func, name, span, count, code);
    }

    /// Runs the parent's constructor, and gives the statements that come after.
    fn begin_constructor(
        &mut self,
        class: ClassId,
        span: Span,
        body: &'a [Node],
        code: &mut Vec<Stmt>,
    ) -> &'a [Node] {
        let (variables, rest) =
            body.split_at(body.iter().take_while(|form| form.head() == Some("var")).count());
        self.statements(variables, code);
        let first = rest
            .first()
            .filter(|first| first.parts().0.word() == Some("super") && !self.is_callable("super"));
        let this = Vec::from_iter(self.this());
        let call = match (first, self.classes[class.0].parent) {
            (None, _) => self
                .parents_plain_constructor(class, span)
                .map(|func| func.map(|func| Expr::call(func, this, Ty::Void))),
            (Some(form), Some(parent)) => self.construction(parent, this, form, form.parts().1),
            (Some(form), None) => {
                let error = Diagnostic::error(
                    form.span,
                    format!("`{}` extends no class, so it has no `super`", self.classes[class.0].name),
                );
                self.fail(error)
            }
        };
        code.extend(call.ok().flatten().map(|call| Stmt::Do(call.at(first.map_or(span, |form| form.span)))));
        &rest[usize::from(first.is_some())..]
    }
}
