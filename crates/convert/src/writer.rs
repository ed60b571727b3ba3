//! The state of a conversion, and the lines and blocks that it writes.

use std::collections::{BTreeMap, BTreeSet};

use clix_compiler::clixtalk::{Lowered, Routine};
use clix_compiler::ir::{Function, LayoutId, LocalId};
use clix_compiler::{Diagnostic, Span};

use crate::Target;
use crate::code::{Code, Line};
use crate::names::{Names, Scope};

/// What CPython compiles: levels of indentation, loops and `try`s inside one another, and a safe depth of expressions.
pub const INDENTS: usize = 99;
pub const GUARDS: usize = 20;
pub const BRACKETS: usize = 190;

/// What is being written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// A script that runs by itself, with plain variables and classes.
    Program,
    /// One whose variables and objects the engine can keep.
    Game,
    /// The module of the engine's classes and built-ins, which a game imports.
    World,
}

/// The function that is being written.
#[derive(Default)]
pub struct Frame<'a> {
    pub function: Option<&'a Function>,
    pub routine: Option<&'a Routine>,
    /// What stands for each local.
    pub locals: BTreeMap<LocalId, Code>,
    pub scope: Scope,
    /// The names that end with their blocks, from the outermost.
    pub declared: Vec<String>,
    /// Those that are set inside expressions, and so declared at the top.
    pub temporaries: Vec<String>,
    /// For each loop around the statement, what must be done ahead of a `continue`.
    pub steps: Vec<Option<String>>,
    pub guards: usize,
}

pub struct Writer<'a> {
    pub script: &'a Lowered,
    pub target: Target,
    pub part: Part,
    pub names: Names,
    pub frame: Frame<'a>,
    pub lines: Vec<Line>,
    pub depth: usize,
    pub origin: Option<Span>,
    /// The classes that have been mentioned.
    pub used: BTreeSet<LayoutId>,
    pub calls_engine: bool,
    pub trouble: Option<Diagnostic>,
}

impl<'a> Writer<'a> {
    pub fn new(script: &'a Lowered, target: Target, part: Part) -> Self {
        let (frame, lines, depth, origin, used, calls_engine, trouble) = Default::default();
        Self {
            script,
            target,
            part,
            names: Names::of(script, target, part),
            frame,
            lines,
            depth,
            origin,
            used,
            calls_engine,
            trouble,
        }
    }

    pub fn is_js(&self) -> bool {
        self.target == Target::JavaScript
    }

    pub fn either<T>(&self, javascript: T, python: T) -> T {
        if self.is_js() { javascript } else { python }
    }

    pub fn line(&mut self, text: impl Into<String>) {
        let (text, indent) = (text.into(), self.depth * self.either(2, 4));
        self.check_for_python(self.depth, INDENTS, "blocks");
        self.check_for_python(self.frame.guards, GUARDS, "loops and `try`s");
        self.check_for_python(brackets(&text), BRACKETS, "operations");
        self.lines.push(Line { indent, text, origin: self.origin });
    }

    fn check_for_python(&mut self, depth: usize, most: usize, what: &str) {
        if depth > most && !self.is_js() {
            let message = format!("Python has a limit of {most} {what} inside one another");
            let error = Diagnostic::error(self.origin.unwrap_or_default(), message);
            self.trouble.get_or_insert(error.hint("move some of this to a function of its own"));
        }
    }

    pub fn statement(&mut self, text: impl std::fmt::Display) {
        self.line(format!("{text}{}", self.either(";", "")));
    }

    /// The empty lines that set a declaration off.
    pub fn gap(&mut self) {
        let count = if self.depth == 0 { self.either(1, 2) } else { 1 };
        self.lines.extend((0..count).map(|_| Line::default()));
    }

    /// The names that are declared inside end with it.
    pub fn block(&mut self, head: &str, inside: impl FnOnce(&mut Self)) {
        self.line(format!("{head}{}", self.either(" {", ":")));
        let (start, origin) = (self.lines.len(), self.origin);
        self.depth += 1;
        self.scoped(inside);
        if self.lines.len() == start && !self.is_js() {
            self.line("pass");
        }
        (self.depth, self.origin) = (self.depth - 1, origin);
        if self.is_js() {
            self.line("}");
        }
    }

    /// A block that goes on from the one before it, as `else` does.
    pub fn next_block(&mut self, head: &str, inside: impl FnOnce(&mut Self)) {
        if self.is_js() {
            self.lines.pop();
        }
        self.block(&format!("{}{head}", self.either("} ", "")), inside);
    }

    pub fn scoped(&mut self, inside: impl FnOnce(&mut Self)) {
        let before = self.frame.declared.len();
        inside(self);
        let Frame { declared, scope, .. } = &mut self.frame;
        declared.drain(before..).for_each(|name| scope.release(&name));
    }

    fn claim(&mut self, name: &str) -> String {
        let Names { top, variables, .. } = &self.names;
        self.frame.scope.claim(self.target, name, |name| top.has(name) && !variables.has(name))
    }

    /// A name that lasts to the end of the block.
    pub fn fresh(&mut self, name: &str) -> String {
        let name = self.claim(name);
        self.frame.declared.push(name.clone());
        name
    }

    /// `usual` is for one that the source does not name.
    pub fn declare(&mut self, local: LocalId, usual: &str) -> String {
        let own = self.frame.function.map_or("", |function| &function.locals[local.0].name);
        let name = self.fresh(if own.is_empty() { usual } else { own });
        self.frame.locals.insert(local, Code::atom(&name));
        name
    }

    /// For a local that is set inside an expression. No name of the source has this form.
    pub fn temporary(&mut self, local: LocalId) -> String {
        let name = format!("{}{}", self.either("$", "__"), self.frame.temporaries.len() + 1);
        self.frame.temporaries.push(name.clone());
        self.frame.locals.insert(local, Code::atom(&name));
        name
    }

    pub fn class(&mut self, class: LayoutId) -> Code {
        self.used.insert(class);
        Code::atom(&self.names.classes[&class])
    }

    pub fn new_object(&self, class: impl std::fmt::Display, args: impl IntoIterator<Item = Code>) -> Code {
        Code::call(format!("{}{class}", self.either("new ", "")), args)
    }
}

/// How deep a line's brackets go, outside its strings.
fn brackets(line: &str) -> usize {
    let (mut depth, mut deepest, mut is_quoted, mut chars) = (0_usize, 0, false, line.chars());
    while let Some(char) = chars.next() {
        match char {
            '\\' => drop(chars.next()),
            '"' => is_quoted = !is_quoted,
            '(' | '[' if !is_quoted => depth += 1,
            ')' | ']' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}
