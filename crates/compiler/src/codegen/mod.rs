//! From the intermediate form to bytecode.
//!
//! Registers are taken and given back like a stack. An expression writes its destination as its last
//! act, so that may be the first free register, and no reference map ever has a register that is unset.

mod arithmetic;
mod branches;
mod elements;
mod expressions;
mod hoisting;
mod inlining;
mod peephole;
mod source_map;
mod spilling;
mod statements;

use std::collections::BTreeMap;

use clix_vm::{Heap, Held, Jump, Kind, LayoutId, Op, Pc, Program, Reg, limits::REGISTERS};

use crate::ir::{self, Module};
use crate::{Diagnostic, Span, limits};
use hoisting::Invariant;
use inlining::{Inlined, Outline};
pub use source_map::SourceMap;
use source_map::{Body, Local, Origin};

/// What a program is made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Build {
    #[default]
    Plain,
    /// Each statement tells the engine its line as it runs.
    Traced,
    /// And a debugger can watch it.
    Probed,
}

/// The registers in use at some point, to go back to: a link of [`Program::held`].
type Taken = u32;

/// The jumps that wait for one place.
type Jumps = Vec<Pc>;

/// A jump that does not know its place yet.
const UNAIMED: Jump = Jump { to: 0, fuel: 0 };

/// Until its function is linked, its jump counts from the function's start, and a call has its callee's id.
#[derive(Clone, Copy)]
struct Instruction {
    op: Op,
    taken: Taken,
    /// The id of the innermost `try` whose body it is in.
    guard: Option<u32>,
    origin: Origin,
}

impl Instruction {
    fn aim(&mut self, to: Pc) {
        if let Some(jump) = self.op.jump_mut() {
            jump.to = to;
        }
    }
}

#[derive(Default)]
struct Exits {
    breaks: Jumps,
    continues: Jumps,
}

struct Generator<'a> {
    module: &'a Module,
    outlines: &'a [Outline],
    program: &'a mut Program,
    map: &'a mut SourceMap,
    code: Vec<Instruction>,
    /// Each local's register, while it is in scope.
    locals: Vec<Option<Reg>>,
    variables: &'a [ir::Variable],
    taken: Taken,
    guard: Option<u32>,
    /// The loops that `break` can leave, and the count of those around inlined calls too.
    loops: Vec<Exits>,
    loop_depth: usize,
    inlined: Vec<Inlined>,
    hoisted: Vec<(Invariant, Reg)>,
    /// How much more may be inlined.
    growth: usize,
    origin: Origin,
    out_of_registers: bool,
}

/// With `probes`, each statement begins with one, nothing is inlined, and the map knows the variables.
pub(crate) fn generate(module: &Module, probes: bool) -> Result<(Program, SourceMap), Diagnostic> {
    let (image, texts) = Heap::image(module.globals.len(), module.texts.all.iter().map(String::as_str))
        .map_err(|fault| Diagnostic::error(Span::default(), fault.message))?;
    let mut layouts = LayoutId::built_in(module.globals.iter().map(|global| global.ty.kind()).collect());
    layouts.extend(module.layouts.iter().cloned());
    let (code, functions, methods, guards, maps) = Default::default();
    let empty =
        module.texts.all.iter().position(String::is_empty).map(|index| texts[index]).unwrap_or_default();
    let (held, types) = (vec![Held::NOTHING], clix_vm::Types { empty, ..module.types.clone() });
    let mut program =
        Program { code, functions, methods, guards, maps, held, layouts, image, texts, types, watcher: None };
    let mut map = SourceMap { has_probes: probes, ..SourceMap::default() };
    map.globals.extend(module.globals.iter().filter(|_| probes).cloned());
    let outlines: Vec<Outline> = module.functions.iter().map(Outline::of).collect();
    let mut all_growth = if probes { 0 } else { inlining::ALL_GROWTH };
    for function in &module.functions {
        let mut attempt = |program: &mut Program, function: &ir::Function, growth: usize| {
            let (code, left) =
                Generator::new(module, &outlines, program, &mut map).function(function, growth)?;
            Some((code, growth - left))
        };
        // Inlining takes registers, and must not be why a function has too few.
        let growths = [inlining::GROWTH.min(all_growth), 0];
        let mut made = growths.into_iter().find_map(|growth| attempt(&mut program, function, growth));
        let mut limit = REGISTERS;
        if let (None, true, Ok(id)) = (&made, module.spills, u16::try_from(program.layouts.len())) {
            let (spilled, layout) = spilling::spill(function, LayoutId(id));
            if layout.len() <= limits::VARIABLES {
                program.layouts.push(layout);
                made = attempt(&mut program, &spilled, 0);
            } else {
                limit = limits::VARIABLES;
            }
        }
        let Some((mut code, grown)) = made else {
            let message = format!("this needs more than the limit of {limit} variables and values at once");
            return Err(Diagnostic::error(function.span, message).hint("split it into smaller functions"));
        };
        all_growth -= grown;
        peephole::tidy(&mut code);
        append(&mut program, &mut map, code);
    }
    for op in &mut program.code {
        if let Op::Call { entry, .. } = op {
            *entry = program.functions[entry.to as usize];
        }
    }
    program.methods = module.methods.iter().map(|func| program.functions[func.index()]).collect();
    Ok((program, map))
}

/// Adds a function to the program, and sets the price of each of its jumps.
fn append(program: &mut Program, map: &mut SourceMap, code: Vec<Instruction>) {
    let start = program.code.len() as Pc;
    program.functions.push(Jump { to: start, fuel: code.len() as u32 });
    let mut openings = BTreeMap::new();
    for (next, Instruction { mut op, taken, guard, origin }) in (1_u32..).zip(code) {
        let (pc, guard) = (start + next - 1, guard.and_then(|id| openings.get(&id).copied()));
        if program.guards.last().and_then(|&(_, last)| last) != guard {
            program.guards.push((pc, guard));
        }
        if let Op::Try { id, .. } = op {
            openings.insert(id, pc);
        }
        if let Some(jump) = op.jump_mut() {
            *jump = Jump { to: start + jump.to, fuel: next.saturating_sub(jump.to) };
        }
        program.code.push(op);
        program.maps.push(taken);
        map.origins.push(origin);
    }
}

impl<'a> Generator<'a> {
    fn new(
        module: &'a Module,
        outlines: &'a [Outline],
        program: &'a mut Program,
        map: &'a mut SourceMap,
    ) -> Self {
        let (code, locals, variables, taken, loops, loop_depth, inlined, growth, origin, out_of_registers) =
            Default::default();
        Self {
            module,
            outlines,
            program,
            map,
            code,
            locals,
            variables,
            taken,
            guard: None,
            loops,
            loop_depth,
            inlined,
            hoisted: Vec::new(),
            growth,
            origin,
            out_of_registers,
        }
    }

    /// Its code and the growth that is left, unless it needs too many registers.
    fn function(mut self, function: &'a ir::Function, growth: usize) -> Option<(Vec<Instruction>, usize)> {
        self.origin = Origin { span: function.span, body: self.map.bodies.len(), local: None };
        self.map.bodies.push(Body { name: function.name.clone(), call: None });
        (self.variables, self.locals, self.growth) =
            (&function.locals, vec![None; function.locals.len()], growth);
        for param in 0..function.params {
            self.declare(ir::LocalId(param));
        }
        self.body(&function.body);
        self.emit(Op::Return { a: 0 });
        (!self.out_of_registers).then_some((self.code, self.growth))
    }

    fn here(&self) -> Pc {
        self.code.len() as Pc
    }

    fn emit(&mut self, op: Op) -> Pc {
        self.code.push(Instruction { op, taken: self.taken, guard: self.guard, origin: self.origin });
        self.here() - 1
    }

    fn patch(&mut self, jumps: Jumps, target: Pc) {
        jumps.into_iter().for_each(|jump| self.code[jump as usize].aim(target));
    }

    fn land(&mut self, jumps: Jumps) {
        self.patch(jumps, self.here());
    }

    fn jump(&mut self) -> Pc {
        self.emit(Op::Jump { jump: UNAIMED })
    }

    /// The first free register.
    fn free(&mut self) -> Reg {
        let count = self.program.held[self.taken as usize].count;
        self.out_of_registers |= usize::from(count) >= REGISTERS;
        count as Reg
    }

    /// Takes the first free register, which has just been given a value.
    fn hold(&mut self, kind: Kind) -> Reg {
        let reg = self.free();
        if self.out_of_registers {
            return reg;
        }
        let Held { count, refs, .. } = self.program.held[self.taken as usize];
        let (count, refs) = (count + 1, refs + u16::from(kind == Kind::Ref));
        self.program.held.push(Held { kind, count, refs, rest: self.taken });
        self.taken = self.program.held.len() as Taken - 1;
        reg
    }

    fn declare(&mut self, local: ir::LocalId) -> Reg {
        let reg = self.hold(self.variables[local.0].ty.kind());
        self.bind(local, reg);
        reg
    }

    fn bind(&mut self, local: ir::LocalId, reg: Reg) {
        self.locals[local.0] = Some(reg);
        let variable = &self.variables[local.0];
        if self.map.has_probes && !variable.name.is_empty() {
            let outer = self.origin.local.replace(self.map.locals.len() as u32);
            self.map.locals.push(Local { variable: variable.clone(), reg, outer });
        }
    }

    fn register_of(&self, local: ir::LocalId) -> Reg {
        self.locals[local.0].expect("a local is declared before it is used")
    }

    /// Gives back the registers that `inside` takes, and restores the span.
    fn scoped<T>(&mut self, span: Option<Span>, inside: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, hoisted) = ((self.taken, self.origin), self.hoisted.len());
        self.origin.span = span.unwrap_or(self.origin.span);
        let result = inside(self);
        (self.taken, self.origin) = outer;
        self.hoisted.truncate(hoisted);
        result
    }

    fn copy(&mut self, d: Reg, a: Reg) {
        if d != a {
            self.emit(Op::Move { d, a });
        }
    }
}
