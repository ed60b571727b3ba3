//! From the intermediate form to bytecode.
//!
//! Registers are taken and given back like a stack. An expression writes its destination as its last
//! act, so that may be the first free register, and no reference map ever has a register that is unset.

mod branches;
mod expressions;
mod statements;

use clix_vm::{Function, Heap, Held, Kind, LayoutId, Op, Pc, Program, Reg, limits::REGISTERS};

use crate::ir::{self, Module};
use crate::{Diagnostic, Span};

/// Where a program's instructions came from.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// By instruction.
    pub spans: Vec<Span>,
    /// By function. Empty for glue.
    pub names: Vec<String>,
}

/// The registers in use at some point, to go back to.
#[derive(Clone, Copy, Default)]
struct Taken {
    top: usize,
    held: Option<u32>,
}

/// The jumps that wait for one place.
type Jumps = Vec<Pc>;

#[derive(Default)]
struct Exits {
    breaks: Jumps,
    continues: Jumps,
}

struct Generator<'a> {
    program: Program,
    map: SourceMap,
    /// Each local's register, while it is in scope.
    locals: Vec<Option<Reg>>,
    variables: &'a [ir::Variable],
    taken: Taken,
    loops: Vec<Exits>,
    span: Span,
    out_of_registers: bool,
}

pub(crate) fn generate(module: &Module) -> Result<(Program, SourceMap), Diagnostic> {
    let (image, texts) = Heap::image(module.globals.len(), module.texts.all.iter().map(String::as_str))
        .map_err(|fault| Diagnostic::error(Span::default(), fault.message))?;
    let mut layouts = LayoutId::built_in(module.globals.iter().map(|global| global.ty.kind()).collect());
    layouts.extend(module.layouts.iter().cloned());
    let (code, functions, wide, maps, held) = Default::default();
    let mut generator = Generator {
        program: Program { code, functions, wide, maps, held, layouts, image, texts },
        map: SourceMap::default(),
        locals: Vec::new(),
        variables: &[],
        taken: Taken::default(),
        loops: Vec::new(),
        span: Span::default(),
        out_of_registers: false,
    };
    for function in &module.functions {
        generator.function(function);
        if generator.out_of_registers {
            let message =
                format!("this needs more than the limit of {REGISTERS} variables and values at once");
            return Err(Diagnostic::error(function.span, message).hint("split it into smaller functions"));
        }
    }
    Ok((generator.program, generator.map))
}

impl<'a> Generator<'a> {
    fn function(&mut self, function: &'a ir::Function) {
        let start = self.here();
        (self.variables, self.span, self.taken) = (&function.locals, function.span, Taken::default());
        self.locals = vec![None; function.locals.len()];
        for param in 0..function.params {
            self.declare(ir::LocalId(param));
        }
        self.body(&function.body);
        self.emit(Op::Return { a: 0 });
        self.program.functions.push(Function { start, length: self.here() - start });
        self.map.names.push(function.name.clone());
    }

    fn here(&self) -> Pc {
        self.program.code.len() as Pc
    }

    fn emit(&mut self, op: Op) -> Pc {
        self.program.code.push(op);
        self.program.maps.push(self.taken.held);
        self.map.spans.push(self.span);
        self.here() - 1
    }

    fn patch(&mut self, jumps: Jumps, target: Pc) {
        for jump in jumps {
            if let Some(to) = self.program.code[jump as usize].target_mut() {
                *to = target;
            }
        }
    }

    fn land(&mut self, jumps: Jumps) {
        self.patch(jumps, self.here());
    }

    fn jump(&mut self) -> Pc {
        self.emit(Op::Jump { to: 0 })
    }

    /// The first free register.
    fn free(&mut self) -> Reg {
        self.out_of_registers |= self.taken.top >= REGISTERS;
        self.taken.top as Reg
    }

    /// Takes the first free register, which has just been given a value.
    fn hold(&mut self, kind: Kind) -> Reg {
        let reg = self.free();
        self.program.held.push(Held { reg, kind, rest: self.taken.held });
        self.taken = Taken { top: self.taken.top + 1, held: Some(self.program.held.len() as u32 - 1) };
        reg
    }

    fn declare(&mut self, local: ir::LocalId) -> Reg {
        let reg = self.hold(self.variables[local.0].ty.kind());
        self.locals[local.0] = Some(reg);
        reg
    }

    fn register_of(&self, local: ir::LocalId) -> Reg {
        self.locals[local.0].expect("a local is declared before it is used")
    }

    /// Gives back the registers that `inside` takes, and restores the span.
    fn scoped<T>(&mut self, span: Option<Span>, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.taken, self.span);
        self.span = span.unwrap_or(self.span);
        let result = inside(self);
        (self.taken, self.span) = outer;
        result
    }

    fn copy(&mut self, d: Reg, a: Reg) {
        if d != a {
            self.emit(Op::Move { d, a });
        }
    }
}
