//! Follows a script's imports, and puts its files in the order in which they run.

use std::collections::{BTreeMap, BTreeSet};

use super::tree::{self, Node};
use crate::{Diagnostic, Report, Source, Sources, Span, limits};

/// Gives the file at a path in the main file's folder, or the reason why it cannot. `None` if there is none.
pub type Loader<'a> = &'a mut dyn FnMut(&str) -> Result<Option<Vec<u8>>, String>;

/// Its place in the order of files.
pub type FileId = usize;
/// The file of the engine's classes.
pub const ENGINE: FileId = 0;

pub struct File {
    pub name: String,
    /// Without its imports.
    pub forms: Vec<Node>,
    pub imports: BTreeSet<FileId>,
}

pub struct Loaded {
    pub sources: Sources,
    /// Each comes after those that it imports, so the main one is last.
    pub files: Vec<File>,
    pub diagnostics: Vec<Diagnostic>,
}

struct Walk<'a> {
    loaded: Loaded,
    load: Loader<'a>,
    /// Each path that has been asked for, with its file once that is whole.
    seen: BTreeMap<String, Option<FileId>>,
    /// The files whose imports are being followed.
    chain: Vec<String>,
    /// Whether something is missing, without which names could only be guessed at.
    is_broken: bool,
}

pub fn load(name: &str, main: &[u8], load: Loader<'_>, engine: &str) -> Result<Loaded, Report> {
    let main = Source::read(name, main)?;
    let loaded = Loaded { sources: main.clone().into(), files: Vec::new(), diagnostics: Vec::new() };
    let mut walk = Walk { loaded, load, seen: BTreeMap::new(), chain: Vec::new(), is_broken: false };
    let engine = Source::new("the engine's classes", engine);
    let start = walk.loaded.sources.add(engine.clone());
    walk.file(&engine, start);
    walk.file(&main, 0);
    let Walk { loaded, is_broken, .. } = walk;
    if is_broken { Err(Report::new(loaded.sources, loaded.diagnostics)) } else { Ok(loaded) }
}

/// "a.clix", for `a`, and "a/b.clix" for `(a b)`.
fn path_of(module: &Node) -> Option<String> {
    let parts = module.items().unwrap_or(std::slice::from_ref(module));
    let words: Vec<&str> = parts.iter().map(Node::word).collect::<Option<_>>()?;
    (!words.is_empty()).then(|| format!("{}.clix", words.join("/")))
}

impl Walk<'_> {
    fn fail(&mut self, error: Diagnostic) -> Option<FileId> {
        self.loaded.diagnostics.push(error);
        self.is_broken = true;
        None
    }

    fn file(&mut self, source: &Source, start: u32) -> FileId {
        let forms = tree::read(source, start, &mut self.loaded.diagnostics);
        self.is_broken |= forms.is_none();
        // `(import (() …))` would be the handlers of an event.
        let is_import = |form: &Node| form.head() == Some("import") && !super::check::is_event_group(form);
        let (imports, forms): (Vec<_>, _) = forms.unwrap_or_default().into_iter().partition(is_import);
        let name = source.name.clone();
        self.seen.insert(name.clone(), None);
        self.chain.push(name.clone());
        let imports = imports.iter().flat_map(|form| self.imports(form)).collect();
        self.chain.pop();
        self.seen.insert(name.clone(), Some(self.loaded.files.len()));
        self.loaded.files.push(File { name, forms, imports });
        self.loaded.files.len() - 1
    }

    fn imports(&mut self, form: &Node) -> Vec<FileId> {
        let modules = form.parts().1;
        let Some(paths) = modules.iter().map(path_of).collect::<Option<Vec<_>>>() else {
            let span = modules
                .iter()
                .find(|module| path_of(module).is_none())
                .map_or(form.span, |module| module.span);
            let text = self.loaded.sources.slice(form.span);
            let message =
                match ["..", " /", "\"/", "'/", "(/", "~", ":"].iter().any(|sign| text.contains(sign)) {
                    true => "an import cannot reach outside the game's folder",
                    false => "a module is named by plain words, and not by a path or a string",
                };
            let hint =
                "`(import util (ai search))` loads util.clix and ai/search.clix from the main file's folder";
            self.fail(Diagnostic::error(span, message).hint(hint));
            return Vec::new();
        };
        paths.into_iter().zip(modules).filter_map(|(path, module)| self.module(path, module.span)).collect()
    }

    fn module(&mut self, path: String, span: Span) -> Option<FileId> {
        if let Some(first) = self.chain.iter().position(|name| *name == path) {
            let message = format!(
                "this import makes a cycle: {} imports {path}",
                self.chain[first..].join(" imports ")
            );
            return self
                .fail(Diagnostic::error(span, message).hint("move what they share to a module of its own"));
        }
        if let Some(&known) = self.seen.get(&path) {
            return known;
        }
        if self.seen.len() > limits::MODULES {
            let message = format!("this script has more than the limit of {} files", limits::MODULES);
            return self.fail(Diagnostic::error(span, message));
        }
        self.seen.insert(path.clone(), None);
        let bytes = match (self.load)(&path) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => {
                let error = Diagnostic::error(span, format!("there is no file {path} to import"));
                return self.fail(error.hint("modules are looked for in the main file's folder"));
            }
            Err(reason) => {
                return self.fail(Diagnostic::error(span, format!("{path} cannot be imported")).hint(reason));
            }
        };
        if self.loaded.sources.end() as usize + bytes.len() > limits::SOURCE {
            let message =
                format!("with {path}, the script is larger than the limit of {} MB", limits::SOURCE >> 20);
            return self.fail(Diagnostic::error(span, message));
        }
        match Source::read(&path, &bytes) {
            Ok(source) => {
                let start = self.loaded.sources.add(source.clone());
                Some(self.file(&source, start))
            }
            Err(report) => {
                report.moved_to(&mut self.loaded.sources).into_iter().find_map(|error| self.fail(error))
            }
        }
    }
}
