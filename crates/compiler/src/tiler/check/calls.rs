//! Calls by name: to a script's functions, to the forms that the compiler writes out, and to built-ins.

use super::Checker;
use super::functions::Declared;
use crate::ir::{Arithmetic, Expr, Intrinsic, Math, Stmt, Ty};
use crate::spelling::counted;
use crate::tiler::syntax::{self, Arg, Name};
use crate::{Diagnostic, Span};

#[rustfmt::skip]
const FORMS: [&str; 20] = [
    "abs", "all", "any", "best", "captureMouse", "count", "float", "int", "long", "max", "min", "moves", "path",
    "pick", "play", "prompt", "range", "reach", "string", "sum",
];

const RANDOM_NUMBER: &str = "for a whole number, use `roll(6)` or `random(range(0, 6))`";

impl<'a> Checker<'a> {
    pub(super) fn function_names(&self) -> impl Iterator<Item = &'a str> {
        let builtins = self.builtin_names("").filter(|signature| signature.params.is_some());
        self.functions
            .keys()
            .copied()
            .chain(builtins.map(|signature| -> &'a str { signature.name }))
            .chain(FORMS)
    }

    /// Whether a name has its built-in meaning, which any of the script's own would replace.
    pub(super) fn is_builtin_call(&self, name: &Name, builtin: &str) -> bool {
        name.text == builtin && !self.functions.contains_key(builtin) && self.class_named(builtin).is_none()
    }

    /// A method of the class that is being lowered.
    pub(super) fn own_method(&self, name: &str) -> Option<&Declared<'a>> {
        self.classes[self.body.class?.0].methods.get(name)
    }

    pub(super) fn call(&mut self, name: &Name, args: &[Arg], span: Span) -> Expr {
        let word = name.text.as_str();
        if let (Some(Arg::Binder(binder)), "any" | "all" | "count" | "sum" | "best", 1) =
            (args.first(), word, args.len())
        {
            return self.reduction(word, binder);
        }
        // The script's own function or method hides another of its name only where it takes as many values.
        let (method, function) = (self.own_method(word), self.functions.get(word));
        let fits = |declared: &Declared<'_>| declared.params.len() == args.len();
        let is_builtin =
            FORMS.contains(&word) || self.takes("", word, args.len()) || word == "random" && args.len() == 1;
        if method.is_some_and(|method| fits(method) || function.is_none() && !is_builtin) {
            return self.call_member(self.this(), name, args);
        }
        if let Some(declared) = function.filter(|function| fits(function) || !is_builtin).cloned() {
            let args = self.arguments_for(&declared, name, args);
            return args.map_or_else(Expr::unknown, |args| Expr::call(declared.func, args, declared.result));
        }
        if let Some(class) = self.class_named(word) {
            let pattern = self.pattern(class, args);
            return self.gather(pattern);
        }
        match word {
            "pick" => self.pick(name, args),
            "captureMouse" => self.capture_mouse(name, args),
            "prompt" => self.prompt(name, args),
            "moves" => self.moves(name, args),
            "play" => self.play(name, args),
            "reach" | "path" => self.search_tiles(name, args),
            "range" => self.range(name, args).map_or_else(Expr::unknown, |range| self.gather(range)),
            "int" | "long" | "float" | "string" => self.conversion(name, args),
            "abs" | "min" | "max" => self.extreme(name, args),
            "random" if args.len() == 1 => self.random_one(name, args),
            "random" if args.len() > 1 => self.fail(
                Diagnostic::error(span, "`random` takes one collection, or nothing").hint(RANDOM_NUMBER),
            ),
            "any" | "all" | "count" | "sum" | "best" => {
                let error = Diagnostic::error(span, format!("`{word}` goes through a collection"));
                let all = if word == "count" { "; `.length` counts them all" } else { "" };
                self.fail(error.hint(format!("write `{word}(v in collection: …)`{all}")))
            }
            _ => self.library_call(name, args),
        }
    }

    fn library_call(&mut self, name: &Name, args: &[Arg]) -> Expr {
        let word = name.text.as_str();
        let mut overloads = self.overloads("", word);
        let is_value = !overloads.is_empty() || self.is_variable(word);
        overloads.retain(|signature| signature.params.is_some());
        if !overloads.is_empty() {
            return self.call_builtin(&overloads, None, name, args);
        }
        let is_piece_member = !self.overloads("piece", word).is_empty();
        if is_piece_member && self.this().ty.is_piece() {
            return self.call_member(self.this(), name, args);
        }
        self.check_anyway(args);
        let error = Diagnostic::error(name.span, format!("there is no function called `{word}`"));
        let error = match word {
            _ if is_value => Diagnostic::error(name.span, format!("`{word}` is a value, and not a function"))
                .hint("leave out the brackets"),
            _ if is_piece_member => error.hint(format!("it is a method of pieces: `piece.{word}(…)`")),
            "ray" => {
                error.hint("it is a target in `rules`, and elsewhere a method of tiles: `tile.ray(dx, dy)`")
            }
            "Tile" => error.hint("`board` is the collection of its tiles, and `board[x, y]` is one"),
            "some" | "exists" => error.suggest(Some("any")),
            "every" => error.suggest(Some("all")),
            "input" => error.suggest(Some("prompt")),
            "len" => error.hint("arrays and strings have `.length`"),
            "str" => error.hint("`'' + value` makes a string of anything"),
            _ => self.with_guess(
                error,
                word,
                self.function_names().map(|name| -> &str { name }).chain(self.class_names()),
            ),
        };
        self.fail_unknown(error)
    }

    /// Finds the errors in the arguments of a call that has one of its own.
    pub(super) fn check_anyway(&mut self, args: &[Arg]) -> Expr {
        for arg in args {
            if let Arg::Plain(value) | Arg::Named(_, value) = arg {
                self.expression(value, Some(&Ty::Unknown));
            }
        }
        Expr::unknown()
    }

    pub(super) fn plain_arguments<'s>(
        &mut self,
        name: &Name,
        args: &'s [Arg],
    ) -> Option<Vec<&'s syntax::Expr>> {
        let plain = |arg: &'s Arg| if let Arg::Plain(value) = arg { Ok(value) } else { Err(arg) };
        let other = match args.iter().map(plain).collect() {
            Ok(values) => return Some(values),
            Err(other) => other,
        };
        let error = Diagnostic::error(other.span(), format!("`{}` takes plain values, in order", name.text));
        self.report(match other {
            Arg::Named(..) => error.hint("only `new` and patterns take names; to compare, write `==`"),
            _ => self.with_guess(
                Diagnostic { span: name.span, ..error },
                &name.text,
                ["any", "all", "count", "sum", "best"],
            ),
        });
        None
    }

    pub(super) fn exact_arguments<'s>(
        &mut self,
        name: &Name,
        args: &'s [Arg],
        count: usize,
        usage: &str,
    ) -> Option<Vec<&'s syntax::Expr>> {
        if args.len() == count {
            return self.plain_arguments(name, args);
        }
        let message =
            format!("`{}` takes {}, but is given {}", name.text, counted(count, "value"), args.len());
        self.report(Diagnostic::error(name.span, message).hint(format!("write `{usage}`")));
        None
    }

    fn conversion(&mut self, name: &Name, args: &[Arg]) -> Expr {
        let Some(args) = self.exact_arguments(name, args, 1, &format!("{}(value)", name.text)) else {
            return Expr::unknown();
        };
        let (value, to) = (self.value(args[0], None), Ty::named(&name.text).unwrap_or(Ty::Unknown));
        let which = match (&value.ty, &to) {
            (_, Ty::Text) => return self.text_of(value),
            (Ty::Bool, _) => return self.convert(value.cast(Ty::Int), &to),
            (Ty::Long, Ty::Int) => return value.math(Math::ToInt, to),
            (Ty::Float, Ty::Int) => return value.math(Math::FloatToInt, to),
            (Ty::Float, Ty::Long) => return value.math(Math::FloatToLong, to),
            (Ty::Text, Ty::Int) => Intrinsic::TextToInt,
            (Ty::Text, Ty::Long) => Intrinsic::TextToLong,
            (Ty::Text, Ty::Float) => Intrinsic::TextToFloat,
            (from, _) if self.fits(from, &to) => return self.convert(value, &to),
            (from, _) => {
                let message =
                    format!("`{}` converts a number or a string, but this is {}", name.text, self.a(from));
                return self.fail(Diagnostic::error(args[0].span, message));
            }
        };
        Expr::intrinsic(which, vec![value], to)
    }

    /// `abs`, `min` and `max`.
    fn extreme(&mut self, name: &Name, args: &[Arg]) -> Expr {
        let word = name.text.as_str();
        let (count, usage) = if word == "abs" {
            (1, "abs(n)".to_owned())
        } else {
            (args.len().max(2), format!("{word}(a, b)"))
        };
        let Some(args) = self.exact_arguments(name, args, count, &usage) else { return Expr::unknown() };
        let (mut values, ty) = self.alike(&args, None, &format!("the values of `{word}`"));
        let ty = ty.unwrap_or(Ty::Unknown);
        if !ty.is_number() {
            let error = Diagnostic::error(
                args[0].span,
                format!("`{word}` takes numbers, but this is {}", self.a(&ty)),
            );
            return if ty.is_unknown() { Expr::unknown() } else { self.fail(error) };
        }
        let first = values.remove(0);
        if word == "abs" {
            let which = match ty {
                Ty::Int => Math::AbsInt,
                Ty::Long => Math::AbsLong,
                _ => Math::AbsFloat,
            };
            return first.math(which, ty);
        }
        let (op, mut setup) = (if word == "min" { Arithmetic::Min } else { Arithmetic::Max }, Vec::new());
        let result = self.variable(first, &mut setup);
        let steps = values.into_iter().map(|value| result.clone().arithmetic(op, value));
        setup.extend(steps.map(|step| Stmt::Assign(result.clone(), step)));
        result.after(setup)
    }

    fn random_one(&mut self, name: &Name, args: &[Arg]) -> Expr {
        let Some(args) = self.plain_arguments(name, args) else { return Expr::unknown() };
        let among = self.value(args[0], None);
        match among.ty.clone() {
            Ty::Board => self.primitive("$randomPlace", [among]),
            Ty::List(item) => self.primitive("$randomItem", [among]).cast((*item).clone()),
            Ty::Unknown => Expr::unknown(),
            ty => {
                let message =
                    format!("`random` chooses from a board or an array, but this is {}", self.a(&ty));
                self.fail(Diagnostic::error(args[0].span, message).hint(RANDOM_NUMBER))
            }
        }
    }
}
