//! Expressions.
//!
//! In JavaScript a `long` is a BigInt and every other number a number; as a value of any type, a byte, a short or a double is in a box.
//! In Python each whole number is an int; as a value of any type, a byte, a short or a long is of a subclass.

use clix_compiler::ir::{Compare, Const, Expr, ExprKind, Intrinsic, Node, Stmt, Ty, Type};

use crate::code::{Binding, Code, listed};
use crate::writer::Writer;

/// Whether computing it changes nothing, and can fail only at a null.
pub fn is_inert(value: &Expr) -> bool {
    use ExprKind as E;
    let mut is_inert = true;
    Node::Expr(value).walk(|node| {
        is_inert &= matches!(
            node,
            Node::Expr(Expr {
                kind: E::Const(_) | E::Local(_) | E::Global(_) | E::Field(..) | E::Wrap(..) | E::ToFloat(_),
                ..
            })
        );
        is_inert
    });
    is_inert
}

impl Writer<'_> {
    pub fn exprs(&mut self, values: &[Expr]) -> Vec<Code> {
        values.iter().map(|value| self.expr(value)).collect()
    }

    pub fn expr(&mut self, value: &Expr) -> Code {
        use ExprKind as E;
        match &value.kind {
            E::Const(constant) => {
                self.named_constant(value).unwrap_or_else(|| self.constant(*constant, &value.ty))
            }
            E::Local(local) => self.frame.locals[local].clone(),
            E::Global(index) => Code::atom(&self.names.globals[*index]),
            E::Field(object, index) => {
                let code = self.expr(object);
                self.field(&code, &object.ty, *index)
            }
            E::Item(list, index) => Code::run("item", [self.expr(list), self.integer(index)]),
            E::Element(vector, indexes) => {
                Code::call(self.expr(vector).member("get"), self.integers(indexes))
            }
            E::Length(list) if !self.is_js() => Code::call("len", [self.expr(list)]),
            E::Length(list) if list.ty.item().is_some() => self.expr(list).member("length"),
            E::Length(text) => Code::run("length", [self.expr(text)]),
            E::Arithmetic(op, a, b) => self.arithmetic(*op, &value.ty, a, b),
            E::Compare(relation, a, b) => self.comparison(*relation, a, b, false),
            E::ToFloat(integer) if !self.is_js() => Code::call("float", [self.expr(integer)]),
            E::ToFloat(long) if long.ty == Ty::Long => Code::call("Number", [self.expr(long)]),
            E::ToFloat(integer) => self.expr(integer),
            E::Math(which, number) => self.math(*which, number),
            E::Wrap(ty @ (Type::Byte | Type::Short), inner) => self.boxed(*ty, inner),
            E::Wrap(ty, inner) if *ty == self.either(Type::Float, Type::Long) => self.boxed(*ty, inner),
            E::Wrap(_, inner) => self.expr(inner),
            E::Unwrap(ty, inner) => Code::run("cast", [self.expr(inner), self.ty(*ty)]),
            E::Not(test) => match &test.kind {
                E::Compare(relation @ (Compare::Eq | Compare::Same), a, b) => {
                    self.comparison(*relation, a, b, true)
                }
                _ => {
                    let test = self.expr(test);
                    self.negated(&test)
                }
            },
            E::And(a, b) => self.expr(a).infix(self.either("&&", "and"), &self.expr(b), Binding::And),
            E::Or(a, b) => self.expr(a).infix(self.either("||", "or"), &self.expr(b), Binding::Or),
            E::Choose(arms, otherwise) => self.choice(arms, otherwise),
            E::Is(object, family) => {
                let (object, class) = (self.expr(object), self.class(family.first));
                self.either(
                    object.infix("instanceof", &class, Binding::Test),
                    Code::call("isinstance", [object, class]),
                )
            }
            E::New(class, _) => {
                let class = self.class(*class);
                self.new_object(class, [])
            }
            E::List(items) => Code::list(self.exprs(items)),
            E::Call(func, args) => self.call(*func, args),
            E::Method(callee, args) => self.method(*callee, args),
            E::Intrinsic(which, args) => self.intrinsic(*which, args),
            E::Builtin(access, _, args) => self.builtin(*access, args),
            E::Block(setup, inner) if setup.is_empty() => self.cast(inner, &value.ty),
            E::Block(setup, inner) => self
                .constructed(setup)
                .or_else(|| self.filled(setup))
                .unwrap_or_else(|| self.sequence(setup, inner)),
            E::Suppose(..) => unreachable!("only tiler supposes"),
        }
    }

    /// The compiler has written the value in place of the name, but it still has the name's span.
    fn named_constant(&self, value: &Expr) -> Option<Code> {
        let written = self.script.sources.slice(value.span?);
        let is_it = |(name, own): &(String, Expr)| {
            name == written && own.ty == value.ty && format!("{:?}", own.kind) == format!("{:?}", value.kind)
        };
        Some(Code::atom(&self.names.constants[self.script.constants.iter().position(is_it)?]))
    }

    fn constant(&self, constant: Const, ty: &Ty) -> Code {
        let text = match (constant, ty) {
            (Const::Text(id), _) => return Code::quoted(&self.script.module.texts.all[id.0]),
            (Const::Float(float), _) if float.is_nan() => self.either("NaN", "rt.NAN").to_owned(),
            (Const::Float(float), _) => {
                format!("{float:?}").replace("inf", self.either("Infinity", "rt.INFINITY"))
            }
            (Const::Bits(bits), Ty::Bool) => {
                self.either(["false", "true"], ["False", "True"])[usize::from(bits != 0)].to_owned()
            }
            (Const::Bits(bits), Ty::Long) => format!("{bits}{}", self.either("n", "")),
            (Const::Bits(bits), ty) if ty.is_integer() => (bits as i32).to_string(),
            (Const::Bits(_), _) => self.either("null", "None").to_owned(),
        };
        Code::atom(text)
    }

    pub fn field(&self, object: &Code, ty: &Ty, index: usize) -> Code {
        let Ty::Class(class) = ty else { unreachable!("only objects have fields") };
        object.member(&self.names.fields[&self.script.classes[class.0]][index])
    }

    fn boxed(&mut self, ty: Type, number: &Expr) -> Code {
        Code::run(&self.script.module.types.name(ty), [self.expr(number)])
    }

    /// As the runtime knows a type: a name, a class, or a vector's item and sizes.
    pub fn ty(&mut self, ty: Type) -> Code {
        match ty {
            Type::Object(family) => self.class(family.first),
            Type::Vector(id) => {
                let shape = self.script.module.types.shape(id);
                let sizes = shape.dimensions.iter().map(|size| Code::atom(size.to_string()));
                Code::list([self.ty(shape.item)].into_iter().chain(sizes))
            }
            _ => Code::quoted(&self.script.module.types.name(ty)),
        }
    }

    pub fn vector(&mut self, ty: Type, items: Option<Code>) -> Code {
        let ty = self.ty(ty);
        self.new_object("rt.Vector", [ty].into_iter().chain(items))
    }

    /// What `:=` makes of a vector, if these statements are that.
    fn filled(&mut self, setup: &[Stmt]) -> Option<Code> {
        let [Stmt::Let(_, Expr { kind: ExprKind::Intrinsic(Intrinsic::NewVector(shape), _), .. }), rest @ ..] =
            setup
        else {
            return None;
        };
        let items = rest
            .iter()
            .filter_map(|stmt| if let Stmt::Assign(_, value) = stmt { Some(self.expr(value)) } else { None });
        let items = Code::list(items);
        Some(self.vector(Type::Vector(*shape), Some(items)))
    }

    /// The call that sets an item or an element, if the target is one.
    pub fn stored(&mut self, target: &Expr, value: &Expr) -> Option<Code> {
        Some(match &target.kind {
            ExprKind::Item(list, index) => {
                Code::run("store", [self.expr(list), self.integer(index), self.expr(value)])
            }
            ExprKind::Element(vector, indexes) => Code::call(
                self.expr(vector).member("set"),
                self.integers(indexes).into_iter().chain([self.expr(value)]),
            ),
            _ => return None,
        })
    }

    /// The compiler's own steps, kept inside the expression so that nothing changes its order.
    fn sequence(&mut self, setup: &[Stmt], value: &Expr) -> Code {
        let mut parts = Vec::new();
        for stmt in setup {
            let (name, value) = match stmt {
                Stmt::Let(local, value) => (Some(self.temporary(*local)), value),
                Stmt::Assign(local, value) => (Some(self.expr(local).0), value),
                Stmt::Do(value) => (None, value),
                _ => unreachable!("no other statement is inside an expression"),
            };
            let value = self.expr(value);
            parts.push(
                name.map(|name| Code::atom(format!("{name} {} {value}", self.either("=", ":="))))
                    .unwrap_or(value),
            );
        }
        parts.push(self.expr(value));
        Code::atom(format!("({}){}", listed(parts), self.either("", "[-1]")))
    }

    fn choice(&mut self, arms: &[(Expr, Expr)], otherwise: &Expr) -> Code {
        let mut text = String::new();
        for (test, value) in arms {
            let [test, value] = [test, value].map(|part| self.expr(part).within(Binding::Or));
            text += &self.either(format!("{test} ? {value} : "), format!("{value} if {test} else "));
        }
        Code(text + &self.expr(otherwise).0, Binding::Choice)
    }

    pub fn negated(&self, test: &Code) -> Code {
        let test = test.within(Binding::Atom);
        self.either(Code(format!("!{test}"), Binding::Product), Code(format!("not {test}"), Binding::Test))
    }
}
