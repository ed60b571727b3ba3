//! A script in the intermediate form, with what a converter needs in order to write it in another language.

use std::collections::BTreeMap;

use super::{Library, Outline, Script, check, modules};
use crate::ir::{Expr, FuncId, LayoutId, Module};
use crate::{Builtin, Sources, Span};

/// A function, a method or a constructor that the source declares.
#[derive(Debug)]
pub struct Routine {
    pub name: String,
    pub class: Option<LayoutId>,
    pub is_constructor: bool,
    /// The first method, from the top, that this is or overrides.
    pub root: FuncId,
}

/// Its globals are never locals, its constants are never wrapped, and each cast between integers is an empty block.
#[derive(Debug)]
pub struct Lowered {
    pub module: Module,
    pub outline: Outline,
    pub sources: Sources,
    /// By `ClassId`.
    pub classes: Vec<LayoutId>,
    pub routines: BTreeMap<FuncId, Routine>,
    /// What `&raise` calls, with its event's name.
    pub dispatchers: BTreeMap<FuncId, String>,
    /// Those that are written where they are used.
    pub constants: Vec<(String, Expr)>,
    pub builtins: Vec<Builtin>,
    /// The classes that come from the game's Classes table.
    pub tabled: Vec<LayoutId>,
}

impl Script {
    /// `library` is the one that it was compiled with.
    pub fn lower(&self, library: Library<'_>) -> Lowered {
        let (main, sources) = (self.sources.main(), &self.sources);
        let text = |start| sources.locate(Span { start, end: start }).0.text.clone().into_bytes();
        let mut load = |path: &str| Ok(sources.start_of(path).map(text));
        let loaded = modules::load(&main.name, main.text.as_bytes(), &mut load, library.classes);
        let modules::Loaded { sources, files, .. } = loaded.expect("it has been loaded before");
        check::lower(&sources, &files, library)
    }
}
