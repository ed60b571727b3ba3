//! Follows a script's imports, and puts its files in the order in which they run.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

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
    /// The files whose imports are being followed, each with those that are left, last first.
    chain: Vec<(File, Vec<(String, Span)>)>,
    /// Whether something is missing, without which names could only be guessed at.
    is_broken: bool,
}

pub fn load(name: &str, main: &[u8], load: Loader<'_>, engine: &str) -> Result<Loaded, Report> {
    let main = Source::read(name, main)?;
    let loaded = Loaded { sources: main.clone().into(), files: Vec::new(), diagnostics: Vec::new() };
    let mut walk = Walk { loaded, load, seen: BTreeMap::new(), chain: Vec::new(), is_broken: false };
    walk.begin(&main, 0);
    walk.add(Source::new(super::ENGINES_FILE, engine));
    while let Some((_, left)) = walk.chain.last_mut() {
        match left.pop() {
            Some((path, span)) => walk.import(path, span).unwrap_or_else(|error| walk.fail(*error)),
            None => walk.finish(),
        }
    }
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
    fn fail(&mut self, error: Diagnostic) {
        self.loaded.diagnostics.push(error);
        self.is_broken = true;
    }

    fn add(&mut self, source: Arc<Source>) {
        let start = self.loaded.sources.add(source.clone());
        self.begin(&source, start);
    }

    fn begin(&mut self, source: &Source, start: u32) {
        let forms = tree::read(source, start, &mut self.loaded.diagnostics);
        self.is_broken |= forms.is_none();
        let (imports, forms): (Vec<_>, _) =
            forms.unwrap_or_default().into_iter().partition(|form| form.head() == Some("import"));
        let mut paths: Vec<_> = imports.iter().flat_map(|form| self.paths(form)).collect();
        paths.reverse();
        self.seen.insert(source.name.clone(), None);
        self.chain.push((File { name: source.name.clone(), forms, imports: BTreeSet::new() }, paths));
    }

    fn finish(&mut self) {
        let (Some((file, _)), id) = (self.chain.pop(), self.loaded.files.len()) else { return };
        self.seen.insert(file.name.clone(), Some(id));
        self.loaded.files.push(file);
        self.link(Some(id));
    }

    /// Has the file whose imports are being followed see another.
    fn link(&mut self, import: Option<FileId>) {
        if let Some((importer, _)) = self.chain.last_mut() {
            importer.imports.extend(import);
        }
    }

    fn paths(&mut self, form: &Node) -> Vec<(String, Span)> {
        let modules = form.parts().1;
        let Some(odd) = modules.iter().find(|module| path_of(module).is_none()) else {
            return modules.iter().filter_map(|module| Some((path_of(module)?, module.span))).collect();
        };
        let text = self.loaded.sources.slice(form.span);
        let message = match ["..", " /", "\"/", "'/", "(/", "~", ":"].iter().any(|sign| text.contains(sign)) {
            true => "an import cannot reach outside the game's folder",
            false => "a module is named by plain words, and not by a path or a string",
        };
        let hint =
            "`(import util (ai search))` loads util.clix and ai/search.clix from the main file's folder";
        self.fail(Diagnostic::error(odd.span, message).hint(hint));
        Vec::new()
    }

    fn import(&mut self, path: String, span: Span) -> Result<(), Box<Diagnostic>> {
        let error = |message: String| Diagnostic::error(span, message);
        if let Some(&known @ Some(_)) = self.seen.get(&path) {
            self.link(known);
            return Ok(());
        }
        if let Some(first) = self.chain.iter().position(|(file, _)| file.name == path) {
            let names: String =
                self.chain[first..].iter().map(|(file, _)| format!("{} imports ", file.name)).collect();
            let error = error(format!("this import makes a cycle: {names}{path}"));
            return Err(error.hint("move what they share to a module of its own").into());
        }
        if self.seen.len() > limits::MODULES {
            return Err(
                error(format!("this script has more than the limit of {} files", limits::MODULES)).into()
            );
        }
        if self.seen.insert(path.clone(), None).is_some() {
            return Ok(());
        }
        let found =
            (self.load)(&path).map_err(|reason| error(format!("{path} cannot be imported: {reason}")))?;
        let bytes = found.ok_or_else(|| {
            error(format!("there is no file {path} to import"))
                .hint("modules are looked for in the main file's folder")
        })?;
        if self.loaded.sources.end() as usize + bytes.len() > limits::SOURCE {
            let limit = limits::SOURCE >> 20;
            return Err(
                error(format!("with {path}, the script is larger than the limit of {limit} MB")).into()
            );
        }
        match Source::read(&path, &bytes) {
            Ok(source) => self.add(source),
            Err(report) => {
                report.moved_to(&mut self.loaded.sources).into_iter().for_each(|error| self.fail(error))
            }
        }
        Ok(())
    }
}
