//! Built-ins, as calls of the runtime.

use clix_compiler::Access;
use clix_compiler::ir::{Const, Expr, ExprKind, Intrinsic, Type};

use crate::code::{Binding, Code};
use crate::games::WORLD;
use crate::names::spelled;
use crate::writer::{Part, Writer};

impl Writer<'_> {
    pub fn intrinsic(&mut self, which: Intrinsic, args: &[Expr]) -> Code {
        use Intrinsic as I;
        let name = match which {
            I::NewVector(shape) => return self.vector(Type::Vector(shape), None),
            I::NewMap(..) => return self.new_object("rt.Dict", []),
            I::Convert(ty) => return Code::run("convert", [self.expr(&args[0]), self.ty(ty)]),
            I::Show => return Code::run("text", Vec::from_iter(args.iter().map(|part| self.shown(part)))),
            I::JoinTexts => {
                let parts = self.exprs(args).into_iter();
                return parts.reduce(|a, b| a.infix("+", &b, Binding::Sum)).unwrap_or(Code::quoted(""));
            }
            I::MapGet => return self.of_first("get", args),
            I::MapHas => return self.of_first("has", args),
            I::MapPut => return self.of_first("put", args),
            I::MapKeys => return self.of_first("keys", args),
            I::Fail => "fail",
            I::Pow => "power",
            I::Sin => "sin",
            I::Cos => "cos",
            I::Atan2 => "atan2",
            I::Substring => "substr",
            I::Split => "split",
            I::Upper => "upper",
            I::Lower => "lower",
            I::Code => "code",
            I::Character => "character",
            I::CompareTexts => "compare",
            I::CopyList => "copy",
            I::Insert => "insert",
            I::RemoveAt | I::Take => "remove",
            I::Pop => "pop",
            I::Negate => "negate",
            I::Abs => "absolute",
            I::Join => "join",
            I::Count | I::MapLength => "length",
            I::Element => "element",
            I::SetElement => "replace",
            I::AsArray => "elements",
            I::Find => "find",
            I::SortValues => "sort",
            I::Key => "key",
            other => unreachable!("only tiler has {other:?}"),
        };
        Code::run(name, self.exprs(args))
    }

    fn of_first(&mut self, method: &str, args: &[Expr]) -> Code {
        Code::call(self.expr(&args[0]).member(method), self.exprs(&args[1..]))
    }

    /// All whole numbers are shown alike, so they need no box.
    fn shown(&mut self, value: &Expr) -> Code {
        match &value.kind {
            ExprKind::Wrap(ty, number) if *ty != Type::Float => self.expr(number),
            _ => self.expr(value),
        }
    }

    pub fn builtin(&mut self, access: Access, args: &[Expr]) -> Code {
        let builtin = self.script.builtins.iter().find(|builtin| builtin.access == access);
        let name = builtin.and_then(|builtin| builtin.signature.split([' ', '(']).nth(1)).unwrap_or_default();
        match name.strip_prefix('$') {
            Some("print") => self.print(&args[0]),
            Some(own) => Code::run(own, self.exprs(args)),
            None => {
                self.calls_engine = true;
                let module = if self.part == Part::Game { format!("{WORLD}.") } else { String::new() };
                Code::call(module + &spelled(self.target, name), self.exprs(args))
            }
        }
    }

    /// The runtime's `print` puts the spaces back.
    fn print(&mut self, line: &Expr) -> Code {
        let texts = &self.script.module.texts.all;
        let is_space = |part: &Expr| matches!(part.as_const(), Some(Const::Text(id)) if texts[id.0] == " ");
        match &line.kind {
            ExprKind::Intrinsic(Intrinsic::Show | Intrinsic::JoinTexts, parts)
                if parts.len() % 2 == 1 && parts.iter().skip(1).step_by(2).all(is_space) =>
            {
                Code::run("print", Vec::from_iter(parts.iter().step_by(2).map(|part| self.shown(part))))
            }
            _ => Code::run("print", [self.expr(line)]),
        }
    }
}
