//! Where a program's instructions came from.

use clix_vm::Pc;

use crate::Span;

/// A place in the source, as reached from one function of the bytecode.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Origin {
    pub span: Span,
    /// An index of the map's bodies.
    pub body: usize,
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
}

impl SourceMap {
    /// The function that an instruction is in and its place there, and then each that this was inlined in.
    pub fn calls(&self, pc: Pc) -> impl Iterator<Item = (&str, Span)> {
        let origins =
            std::iter::successors(Some(self.origins[pc as usize]), |origin| self.bodies[origin.body].call);
        origins.map(|origin| (self.bodies[origin.body].name.as_str(), origin.span))
    }
}
