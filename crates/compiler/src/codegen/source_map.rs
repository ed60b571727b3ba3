//! Where a program's instructions came from.

use clix_vm::{Pc, Reg};

use crate::Span;
use crate::ir::Variable;

/// A place in the source, as reached from one function of the bytecode.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Origin {
    pub span: Span,
    /// An index of the map's bodies.
    pub body: usize,
    /// The last local that is in scope, as an index of the map's.
    pub local: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Local {
    pub variable: Variable,
    pub reg: Reg,
    pub outer: Option<u32>,
}

/// A function's own code, or a copy of it in place of a call.
#[derive(Clone, Debug)]
pub(super) struct Body {
    /// Empty for glue.
    pub name: String,
    pub call: Option<Origin>,
}

#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// By instruction.
    pub(super) origins: Vec<Origin>,
    pub(super) bodies: Vec<Body>,
    /// Without them, it knows no variables.
    pub(super) has_probes: bool,
    pub(super) locals: Vec<Local>,
    pub globals: Vec<Variable>,
}

impl SourceMap {
    /// The named locals that are in scope at an instruction, from the innermost.
    pub fn locals(&self, pc: Pc) -> impl Iterator<Item = (&Variable, Reg)> {
        let local = |index: Option<u32>| Some(&self.locals[index? as usize]);
        std::iter::successors(local(self.origins[pc as usize].local), move |inner| local(inner.outer))
            .map(|local| (&local.variable, local.reg))
    }

    /// The function that an instruction is in and its place there, and then each that this was inlined in.
    pub fn calls(&self, pc: Pc) -> impl Iterator<Item = (&str, Span)> {
        let origins =
            std::iter::successors(Some(self.origins[pc as usize]), |origin| self.bodies[origin.body].call);
        origins.map(|origin| (self.bodies[origin.body].name.as_str(), origin.span))
    }
}
