//! Calls of built-ins, the language's and the engine's, checked against their signatures.

use std::rc::Rc;

use super::types::built_in;
use super::{Checked, Checker, Failed, all};
use crate::clixtalk::builtins::{BUILTINS, Lowering};
use crate::clixtalk::modules::ENGINE;
use crate::clixtalk::tree::Node;
use crate::ir::{Arithmetic, Expr, ExprKind, Intrinsic, Stmt, Ty};
use crate::spelling::{counted, listed};
use crate::{Build, Diagnostic, Span, closest};

#[derive(Clone, Debug, PartialEq)]
enum Param {
    Of(Ty),
    Sequence,
    Key,
    Class,
    /// A string in quotes that names one.
    Event,
}

#[derive(Debug)]
struct Form {
    params: Vec<(Param, &'static str)>,
    /// Whether the last parameter stands for any number of arguments.
    repeats: bool,
    result: Ty,
    lowering: Lowering,
}

#[derive(Clone)]
pub(super) struct Overloads {
    forms: Rc<[Form]>,
    undecided: Option<(Ty, Lowering)>,
}

/// Names from other languages.
#[rustfmt::skip]
const FOREIGN: [(&str, &str); 14] = [
    ("double", "float"), ("string", "str"), ("length", "len"), ("size", "len"), ("append", "push"), ("add", "push"),
    ("println", "print"), ("index", "find"), ("contains", "has"), ("set", "put"), ("delete", "remove"),
    ("rand", "random"), ("array", "list"), ("slice", "substr"),
];

impl Form {
    fn least(&self) -> usize {
        self.params.len() - usize::from(self.repeats)
    }

    fn takes(&self, count: usize) -> bool {
        count == self.least() || self.repeats && count > self.least()
    }

    fn param(&self, index: usize) -> &Param {
        &self.params[index.min(self.params.len() - 1)].0
    }

    fn usage(&self, name: &str) -> String {
        let params = self.params.iter().map(|(_, param)| format!(" {}", param.replace("...", "…")));
        format!("`(&{name}{})`", params.collect::<String>())
    }
}

impl<'a> Checker<'a> {
    pub(super) fn read_builtins(&mut self) {
        self.frame.file = ENGINE;
        for builtin in self.library.builtins {
            let (name, form) =
                self.form(builtin.signature, Lowering::Engine(builtin.access, builtin.effects));
            // A parameter that ends in `?` may be left out, with all after it, and is then zero or null.
            let needed = form.params.iter().take_while(|(_, name)| !name.ends_with('?')).count();
            let forms = (needed..=form.params.len()).map(|count| Form {
                params: form.params[..count].to_vec(),
                result: form.result.clone(),
                ..form
            });
            self.builtins.insert(name, Overloads { forms: forms.collect(), undecided: None });
        }
        for entry in BUILTINS.iter().flat_map(|group| group.entries) {
            let (names, forms): (Vec<_>, Vec<_>) =
                entry.forms.iter().map(|&(signature, lowering)| self.form(signature, lowering)).unzip();
            let undecided = entry.undecided.map(|(result, lowering)| (self.signature_type(result), lowering));
            self.builtins.insert(names[0], Overloads { forms: forms.into(), undecided });
        }
    }

    fn form(&mut self, signature: &'static str, lowering: Lowering) -> (&'static str, Form) {
        let (result, rest) = signature.split_once(' ').unwrap_or_default();
        let (name, params) = rest.trim_end_matches(')').split_once('(').unwrap_or_default();
        let repeats = params.ends_with("...");
        let params =
            params.split(", ").filter_map(|param| param.split_once(' ')).map(|(ty, name)| match ty {
                "sequence" => (Param::Sequence, name),
                "key" => (Param::Key, name),
                "class" => (Param::Class, name),
                "event" => (Param::Event, name),
                _ => (Param::Of(self.signature_type(ty)), name),
            });
        (name, Form { params: params.collect(), repeats, result: self.signature_type(result), lowering })
    }

    pub(super) fn signature_type(&mut self, name: &str) -> Ty {
        let class = self.class_named(name, Span::default()).ok().flatten().map(Ty::Class);
        class.or_else(|| built_in(name)).unwrap_or(if name == "void" { Ty::Void } else { Ty::Any })
    }

    fn accepts(&self, param: &Param, value: &Expr) -> bool {
        match param {
            Param::Of(ty) => self.fits(value, ty),
            Param::Sequence => matches!(value.ty, Ty::List(_) | Ty::Vector(_) | Ty::Any),
            Param::Key => value.ty.is_number() || matches!(value.ty, Ty::Text | Ty::Class(_) | Ty::Any),
            Param::Class | Param::Event => true,
        }
    }

    pub(super) fn builtin_needs_arguments(&self, name: &str) -> bool {
        self.builtins.get(name).is_none_or(|builtin| !builtin.forms.iter().any(|form| form.takes(0)))
    }

    pub(super) fn builtin(&mut self, name: &str, call: &'a Node) -> Checked<Expr> {
        let (first, nodes) = call.parts();
        let Some(Overloads { forms, undecided }) = self.builtins.get(name).cloned() else {
            return self.no_builtin(name, first.span);
        };
        if let Some(error) = self.parenthesis_after(call) {
            return self.fail(error);
        }
        self.outline.called.insert(name.to_owned());
        let mut fitting: Vec<&Form> = forms.iter().filter(|form| form.takes(nodes.len())).collect();
        let Some(&likeliest) = fitting.first() else { return self.wrong_count(name, &forms, call) };
        let mut values = all(nodes.iter().enumerate().map(|(index, node)| match likeliest.param(index) {
            Param::Class => self.class_argument(node),
            Param::Event => self.raised(node).and_then(|_| self.value(node)),
            _ => self.value(node),
        }))?;
        for (index, (value, node)) in values.iter().zip(nodes).enumerate() {
            let offered: Vec<&Param> = fitting.iter().map(|form| form.param(index)).collect();
            fitting.retain(|form| self.accepts(form.param(index), value));
            if fitting.is_empty() {
                return self.wrong_type(name, &offered, value, node.span, likeliest);
            }
        }
        let form = fitting[0];
        let is_open = |(index, value): (usize, &Expr)| {
            value.ty == Ty::Any && fitting.iter().any(|other| other.param(index) != form.param(index))
        };
        if let Some((result, lowering)) = undecided.filter(|_| values.iter().enumerate().any(is_open)) {
            let values = values.into_iter().map(|value| self.converted(value, &Ty::Any)).collect();
            return self.lower(lowering, values, result, call);
        }
        for (index, value) in values.iter_mut().enumerate() {
            *value = self.passed(form.param(index), std::mem::replace(value, Expr::unknown()), form.lowering);
        }
        self.lower(form.lowering, values, form.result.clone(), call)
    }

    fn passed(&self, param: &Param, value: Expr, lowering: Lowering) -> Expr {
        match (param, lowering) {
            (_, Lowering::Print) | (Param::Sequence | Param::Class | Param::Event, _) => value,
            (Param::Of(ty), _) => self.converted(value, ty),
            (Param::Key, Lowering::Intrinsic(Intrinsic::MapPut))
                if matches!(value.ty, Ty::Any | Ty::Class(_)) =>
            {
                Expr::intrinsic(Intrinsic::Key, vec![value], Ty::Any)
            }
            (Param::Key, _) => self.converted(value, &Ty::Any),
        }
    }

    /// A class's name, as a null of that class.
    fn class_argument(&mut self, node: &Node) -> Checked<Expr> {
        let Some(name) = node.word().filter(|name| built_in(name).is_none() || self.is_callable(name)) else {
            return self.malformed(node, "the name of a class is needed here", "(&is shape Square)");
        };
        match self.class_named(name, node.span)? {
            Some(class) => Ok(Expr::zero(Ty::Class(class))),
            None => self.no_class(name, node.span),
        }
    }

    fn lower(
        &mut self,
        lowering: Lowering,
        mut values: Vec<Expr>,
        result: Ty,
        call: &'a Node,
    ) -> Checked<Expr> {
        Ok(match lowering {
            Lowering::Same => values.remove(0),
            Lowering::Math(steps) => {
                steps.iter().fold(values.remove(0), |value, &step| value.math(step, result.clone()))
            }
            Lowering::Fold(op) => self.fold(op, values, call)?,
            Lowering::Invert => {
                values.remove(0).arithmetic(Arithmetic::Xor, self.converted(Expr::int(-1), &result))
            }
            Lowering::Intrinsic(which) => Expr::intrinsic(which, values, result),
            Lowering::Host(name) => {
                let lowering = self.builtins[name].forms[0].lowering;
                self.lower(lowering, values, result, call)?
            }
            Lowering::Engine(access, effects) => {
                self.forbid_in_constant(self.source(call.parts().0), call.span)?;
                Expr::new(ExprKind::Builtin(access, effects, values), result)
            }
            Lowering::Print => {
                let space = self.text(" ");
                let parts = values.into_iter().flat_map(|value| [space.clone(), value]).skip(1).collect();
                let line = self.shown(parts);
                self.lower(Lowering::Host("$print"), vec![line], result, call)?
            }
            Lowering::Length => self.length(values.remove(0)),
            Lowering::List => Expr::list(values, Ty::Any),
            Lowering::Push => Expr::zero(result).after(vec![Stmt::Push(values.remove(0), values.remove(0))]),
            Lowering::Is => {
                let Ty::Class(class) = values[1].ty else { return Err(Failed) };
                Expr::new(ExprKind::Is(Box::new(values.remove(0)), self.classes[class.0].family), result)
            }
            Lowering::Raise => self.raise(values.remove(1), call)?,
        })
    }

    /// The statement that reports a line, when compiling for coverage.
    pub(super) fn coverage(&mut self, node: &'a Node) -> Option<Stmt> {
        let (source, within) = self.sources.locate(node.span);
        let line = node.span.start - (within.start - source.line_span(within.start).start);
        let is_counted =
            self.library.build != Build::Plain && self.frame.file != ENGINE && node.head() != Some("var");
        is_counted.then(|| self.outline.lines.insert(line))?;
        self.lower(Lowering::Host("$ran"), vec![Expr::int(line.into())], Ty::Void, node).ok().map(Stmt::Do)
    }

    fn length(&self, value: Expr) -> Expr {
        let Ty::Vector(shape) = value.ty else { return value.length() };
        let length = Expr::int(self.module.types.shape(shape).dimensions[0].into());
        let is_plain = matches!(value.kind, ExprKind::Local(_) | ExprKind::Global(_));
        if is_plain { length } else { length.after(vec![Stmt::Do(value)]) }
    }

    fn no_builtin(&mut self, name: &str, span: Span) -> Checked<Expr> {
        let error = Diagnostic::error(span, format!("there is no built-in called `&{name}`"));
        if self.is_callable(name) {
            return self.fail(error.hint("a program's own function has no `&`").fix(span, name));
        }
        let foreign = FOREIGN.into_iter().find(|(word, _)| *word == name).map(|(_, own)| own);
        let names = self.builtins.keys().copied().filter(|name| !name.starts_with('$'));
        let meant = foreign.or_else(|| closest(name, names));
        self.fail(error.suggest(meant.map(|name| format!("&{name}"))))
    }

    fn wrong_count(&mut self, name: &str, forms: &[Form], call: &Node) -> Checked<Expr> {
        let (least, most) = forms
            .iter()
            .fold((usize::MAX, 0), |(least, most), form| (form.least().min(least), form.least().max(most)));
        let wanted = match (forms[0].repeats, least == most) {
            (true, _) => format!("{least} or more arguments"),
            (false, true) => counted(least, "argument"),
            (false, false) if least + 1 == most => format!("{least} or {most} arguments"),
            (false, false) => format!("{least} to {most} arguments"),
        };
        let error = self.miscounted(call, &format!("&{name}"), &wanted, call.parts().1.len());
        let fullest = forms.iter().find(|form| form.least() == most).unwrap_or(&forms[0]);
        self.fail(error.hint(format!("write {}", fullest.usage(name))))
    }

    fn wrong_type(
        &mut self,
        name: &str,
        offered: &[&Param],
        value: &Expr,
        span: Span,
        form: &Form,
    ) -> Checked<Expr> {
        let has = |ty: Ty| offered.contains(&&Param::Of(ty));
        let mut wanted: Vec<String> = (offered.iter())
            .flat_map(|param| match param {
                Param::Of(ty) if ty.is_number() && has(Ty::Float) => vec!["a number".to_owned()],
                Param::Of(ty) if ty.is_number() && has(Ty::Long) => vec!["a whole number".to_owned()],
                Param::Of(ty) => vec![self.a(ty)],
                Param::Sequence => vec!["an array".to_owned(), "a vector".to_owned()],
                Param::Key | Param::Class | Param::Event => {
                    ["a number", "a string", "an object"].map(str::to_owned).into()
                }
            })
            .collect();
        wanted.dedup();
        let message =
            format!("`&{name}` takes {} here, but this is {}", listed(wanted, "or"), self.a(&value.ty));
        let error = Diagnostic::error(span, message).hint(format!("write {}", form.usage(name)));
        self.fail(if let Some(Param::Of(ty)) = offered.first() {
            self.with_conversion(error, value, ty)
        } else {
            error
        })
    }
}
