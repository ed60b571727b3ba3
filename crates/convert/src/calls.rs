//! Calls of functions, methods and constructors.

use clix_compiler::ir::{Callee, Expr, ExprKind, FuncId, LocalId, Stmt, Ty};

use crate::code::Code;
use crate::writer::Writer;

impl Writer<'_> {
    pub fn call(&mut self, func: FuncId, args: &[Expr]) -> Code {
        let script = self.script;
        if !self.names.functions.contains_key(&func)
            && let [Stmt::Return(Some(blank))] = &script.module.functions[func.index()].body[..]
        {
            return self.expr(blank);
        }
        let Some(routine) = script.routines.get(&func).filter(|routine| routine.class.is_some()) else {
            return Code::call(self.names.functions[&func].clone(), self.exprs(args));
        };
        // Such a call is on `this`, which has the type of its parent to mean `super`.
        let is_own = matches!(args[0].ty, Ty::Class(class) if Some(script.classes[class.0]) == self.frame.routine.and_then(|own| own.class));
        let object = match is_own && !routine.is_constructor {
            true => self.expr(&args[0]),
            false => Code::atom(self.either("super", "super()")),
        };
        self.send(&object, func, &args[1..])
    }

    fn send(&mut self, object: &Code, method: FuncId, args: &[Expr]) -> Code {
        Code::call(object.member(&self.names.functions[&method]), self.exprs(args))
    }

    pub fn method(&mut self, callee: Callee, args: &[Expr]) -> Code {
        let func = match (callee, &args[0].ty) {
            (Callee::Known(func), _) => func,
            (Callee::Virtual(table), Ty::Class(class)) => {
                self.script.module.methods[table.wrapping_add(self.script.classes[class.0].0.into()) as usize]
            }
            _ => unreachable!("only objects have methods"),
        };
        let is_this = args[0].as_local() == Some(LocalId(0))
            && self.frame.routine.is_some_and(|own| own.class.is_some());
        let object = self.expr(&args[0]);
        // A call on null fails only once its arguments have been computed.
        let is_plain = is_this || args[1..].iter().all(crate::expressions::is_inert);
        self.send(&if is_plain { object } else { Code::run("on", [object]) }, func, &args[1..])
    }

    /// A new object, if these statements make one. A constructor is a method that gives its object back.
    pub fn constructed(&mut self, setup: &[Stmt]) -> Option<Code> {
        let [Stmt::Let(_, blank), Stmt::Do(Expr { kind: ExprKind::Call(func, args), .. })] = setup else {
            return None;
        };
        self.script.routines.get(func).filter(|routine| routine.is_constructor)?;
        let blank = self.expr(blank);
        Some(self.send(&blank, *func, &args[1..]))
    }
}
