//! Checks a program's names and types, and lowers it to the intermediate form.
//!
//! Top-level forms come in any order, so all are declared before any body is looked at.

mod assignments;
mod branches;
mod builtins;
mod calls;
mod choices;
mod classes;
mod constants;
mod conversions;
mod declarations;
mod elements;
mod events;
mod expressions;
mod functions;
mod host;
mod layouts;
mod lists;
mod loops;
mod members;
mod names;
mod objects;
mod operators;
mod scopes;
mod start;
mod statements;
mod survey;
mod texts;
mod types;

use std::collections::BTreeMap;

pub(super) use events::is_event_group;

use super::modules::File;
use super::tree::Node;
use super::{Library, Lowered, Outline, Routine};
use crate::ir::{self, Expr, FuncId, Texts};
use crate::query::Survey;
use crate::{Diagnostic, Severity, Sources, Span, limits};

/// Names that are compared in all, to find what misspelt ones were meant for.
const SEARCHED: usize = 100_000;

/// Says that an error has been reported, so that nothing which follows from it need be.
#[derive(Clone, Copy, Debug)]
struct Failed;

type Checked<T> = Result<T, Failed>;

struct Checker<'a> {
    sources: &'a Sources,
    files: &'a [File],
    library: Library<'a>,
    module: ir::Module,
    outline: Outline,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    steps: usize,

    /// All that files declare at their top level.
    names: BTreeMap<&'a str, Vec<names::Declared>>,
    globals: Vec<declarations::Global<'a>>,
    constants: Vec<constants::Constant<'a>>,
    classes: Vec<classes::Class<'a>>,
    /// Those of the module's functions that the source declares.
    routines: BTreeMap<FuncId, functions::Routine<'a>>,
    shapes: types::Shapes,
    builtins: BTreeMap<&'static str, builtins::Overloads>,
    events: BTreeMap<&'a str, events::Event<'a>>,
    /// The function that is being checked.
    frame: scopes::Frame<'a>,
    survey: Option<Survey>,
    /// Whether this is for a converter, and not for the machine.
    converts: bool,
}

pub fn check(
    sources: &Sources,
    files: &[File],
    library: Library<'_>,
) -> (ir::Module, Outline, Vec<Diagnostic>) {
    let mut checker = Checker::new(sources, files, library);
    _ = checker.program();
    (checker.module, checker.outline, checker.diagnostics)
}

pub fn lower(sources: &Sources, files: &[File], library: Library<'_>) -> Lowered {
    let mut checker = Checker { converts: true, ..Checker::new(sources, files, library) };
    _ = checker.program();
    let classes = Vec::from_iter(checker.classes.iter().map(|class| class.family.first));
    let routines = checker.routines.iter().map(|(&func, own)| {
        let (class, is_constructor) =
            (own.class.map(|class| classes[class.0]), own.role == scopes::Role::Constructor);
        (func, Routine { name: own.name.to_owned(), class, is_constructor, root: own.root })
    });
    let constants = checker.constants.iter().filter_map(|own| {
        Some((own.name.to_owned(), own.known().filter(|value| value.as_const().is_some())?.clone()))
    });
    let tabled = (0..classes.len()).filter(|&class| checker.is_tabled(crate::ir::ClassId(class)));
    Lowered {
        tabled: tabled.map(|class| classes[class]).collect(),
        routines: routines.collect(),
        dispatchers: checker.events.iter().map(|(&name, event)| (event.dispatch, name.to_owned())).collect(),
        constants: constants.collect(),
        builtins: library.builtins.to_vec(),
        sources: sources.clone(),
        module: checker.module,
        outline: checker.outline,
        classes,
    }
}

/// `at` is in `file`, and counts through all the sources.
pub fn survey(sources: &Sources, files: &[File], library: Library<'_>, file: usize, at: u32) -> Survey {
    let mut checker = Checker { survey: Some(Survey::at(at)), ..Checker::new(sources, files, library) };
    _ = checker.program();
    checker.frame = scopes::Frame::new(file, None, scopes::Role::Top);
    checker.survey_scope(Span { start: at, end: at });
    checker.survey.unwrap_or_default()
}

impl<'a> Checker<'a> {
    fn new(sources: &'a Sources, files: &'a [File], library: Library<'a>) -> Self {
        let (diagnostics, names, globals, constants, classes, routines, shapes, builtins, events, frame) =
            Default::default();
        Self {
            sources,
            files,
            library,
            module: ir::Module {
                texts: Texts::with_letters(),
                spills: true,
                assigned_globals: Some(Default::default()),
                ..ir::Module::default()
            },
            outline: Outline::default(),
            diagnostics,
            errors: 0,
            steps: 0,
            names,
            globals,
            constants,
            classes,
            routines,
            shapes,
            builtins,
            events,
            frame,
            survey: None,
            converts: false,
        }
    }

    fn program(&mut self) -> Checked<()> {
        let statements = self.declare_all();
        let order = self.arrange_classes()?;
        self.read_builtins();
        let firsts = self.define_constants();
        self.type_globals();
        for class in order {
            self.lay_out(class)?;
        }
        self.sign_functions();
        self.check_routines();
        self.check_events();
        self.start(firsts, statements);
        self.describe_for_host();
        Ok(())
    }

    fn fail<T>(&mut self, error: Diagnostic) -> Checked<T> {
        self.report(error);
        Err(Failed)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.severity == Severity::Error;
        if self.diagnostics.len() < 2 * limits::DIAGNOSTICS || is_error && self.errors < limits::DIAGNOSTICS {
            self.diagnostics.push(diagnostic);
        }
        self.errors += usize::from(is_error);
    }

    /// Whether another diagnostic is not worth a search of all names for its hint.
    fn has_searched_enough(&self) -> bool {
        let names = self.names.len() + self.frame.locals.len() + self.events.len();
        self.diagnostics.len() > limits::DIAGNOSTICS || self.diagnostics.len() * names > SEARCHED
    }

    /// The error of a form that has the wrong parts.
    fn malformed<T>(&mut self, form: &Node, problem: &str, example: &str) -> Checked<T> {
        if form.items().is_some_and(|items| items.iter().any(Node::is_invalid)) || form.is_invalid() {
            return Err(Failed);
        }
        self.fail(Diagnostic::error(form.span, problem).hint(format!("write it as in `{example}`")))
    }

    /// Counts work that a short source could otherwise ask for without end.
    fn spend(&mut self, steps: usize, span: Span) -> Checked<()> {
        let was_within = self.steps <= limits::STEPS;
        self.steps += steps;
        match (was_within, self.steps <= limits::STEPS) {
            (_, true) => Ok(()),
            (false, _) => Err(Failed),
            (true, false) => {
                let message = format!("compiling this takes more than the limit of {} steps", limits::STEPS);
                self.fail(Diagnostic::error(span, message))
            }
        }
    }

    /// A node as it is written, cut short if it is long.
    fn source(&self, node: &Node) -> &'a str {
        let text = self.sources.slice(node.span);
        if text.len() > 120 || text.contains('\n') { "…" } else { text }
    }

    fn text(&mut self, text: &str) -> Expr {
        Expr::text(self.module.texts.intern(text))
    }

    /// A place for a function that is yet to be written.
    fn reserve_function(&mut self) -> FuncId {
        self.module.functions.push(ir::Function::default());
        FuncId(self.module.functions.len() as u32 - 1)
    }
}

/// Gives all the values or none, but unlike `collect` goes on after an error, to report the others.
fn all<T>(results: impl Iterator<Item = Checked<T>>) -> Checked<Vec<T>> {
    results.collect::<Vec<_>>().into_iter().collect()
}
