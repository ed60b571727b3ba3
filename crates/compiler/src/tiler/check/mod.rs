//! Checks a file's names and types, and lowers it to the intermediate form.
//!
//! How some things are lowered depends on what the functions that they call may do: a loop copies its
//! collection only if its body may change it. So the file is lowered twice, and the first time only
//! serves to learn that.

mod assignments;
mod attributes;
mod builtins;
mod calls;
mod classes;
mod collections;
mod containers;
mod ending;
mod expressions;
mod functions;
mod looks;
mod loops;
mod members;
mod moves;
mod operators;
mod patterns;
mod picks;
mod rules;
mod scopes;
mod sieves;
mod statements;
mod survey;
mod texts;
mod turns;
mod types;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::script::{Looks, Outline};
use super::syntax::{self, File, Item, ItemKind};
use crate::ir::{Expr, FuncId, Module, Summary, Variable};
use crate::library::Signature;
use crate::query::Survey;
use crate::{Build, Diagnostic, Library, Severity, Source, Span, closest, limits};

pub(super) struct Checked {
    pub module: Module,
    pub game: Outline,
    pub diagnostics: Vec<Diagnostic>,
}

/// What the first lowering learns for the second.
#[derive(Default)]
struct Foresight {
    summary: Summary,
    /// By function, whether a `together` block can run it.
    shared: Vec<bool>,
    facts: Facts,
}

/// What the file has anywhere in it.
#[derive(Clone, Copy, Default)]
struct Facts {
    /// A `case`, `win` or `draw`.
    ends: bool,
    main_board: bool,
    any_board: bool,
}

struct Checker<'a> {
    source: &'a Source,
    file: &'a File,
    library: &'a Library<'a>,
    signatures: &'a [Signature],
    foresight: &'a Foresight,
    build: Build,

    module: Module,
    game: Outline,
    diagnostics: Vec<Diagnostic>,
    facts: Facts,

    /// Beside `game.classes`.
    classes: Vec<classes::Members<'a>>,
    functions: BTreeMap<&'a str, functions::Declared<'a>>,
    globals: BTreeMap<String, usize>,
    /// Where each name has been declared as a local, to explain why it is out of reach.
    past_locals: BTreeMap<String, Span>,
    /// Mistakes that get one message however often they are made.
    mentioned: BTreeSet<String>,
    /// For each name that does not exist, the index of its error.
    missing: BTreeMap<&'a str, usize>,
    /// See [`Self::spend`].
    steps: usize,
    glue: Glue,
    body: scopes::Body,
    /// With the source, as symbols name their places in it.
    survey: Option<(Survey, crate::Sources)>,
}

/// Functions that the compiler writes.
#[derive(Clone, Copy)]
struct Glue {
    furnish: FuncId,
    moves_of_piece: FuncId,
    moves_of_seat: FuncId,
    confirm: FuncId,
    play: FuncId,
}

pub(super) fn check(source: &Source, file: &File, library: &Library<'_>, build: Build) -> Checked {
    let signatures: Vec<Signature> = library.builtins.iter().map(Signature::parse).collect();
    let lower =
        |foresight: &Foresight| Checker::new(source, file, library, &signatures, foresight, build).run();
    let (first, facts) = lower(&Foresight::default());
    let summary = Summary::of(&first.module);
    let together = first.game.turns.iter().filter(|turn| turn.together).map(|turn| turn.func);
    let shared = summary.reachable(together.collect());
    lower(&Foresight { summary, shared, facts }).0
}

pub(super) fn survey(source: &Arc<Source>, file: &File, library: &Library<'_>, at: u32) -> Survey {
    let signatures: Vec<Signature> = library.builtins.iter().map(Signature::parse).collect();
    let foresight =
        Foresight { facts: Facts { ends: true, main_board: true, any_board: true }, ..Foresight::default() };
    let mut checker = Checker::new(source, file, library, &signatures, &foresight, Build::Plain);
    checker.survey = Some((Survey::at(at), source.clone().into()));
    checker.lower_all();
    checker.survey_scope(Span { start: at, end: at });
    checker.survey.map(|(survey, _)| survey).unwrap_or_default()
}

impl<'a> Checker<'a> {
    fn new(
        source: &'a Source,
        file: &'a File,
        library: &'a Library<'a>,
        signatures: &'a [Signature],
        foresight: &'a Foresight,
        build: Build,
    ) -> Self {
        let [init, furnish, moves_of_piece, moves_of_seat, confirm, play] = [0, 1, 2, 3, 4, 5].map(FuncId);
        let reserved = |&kind| Variable { name: String::new(), ty: types::of_kind(kind) };
        let mut module = Module {
            functions: (0..=play.0).map(|_| Default::default()).collect(),
            globals: library.globals.iter().map(reserved).collect(),
            layouts: library.records.clone(),
            ..Module::default()
        };
        let game = Outline {
            title: None,
            empty: module.texts.intern(""),
            seats: Vec::new(),
            players: 0..=0,
            classes: Vec::new(),
            init,
            turns: Vec::new(),
            end: None,
            score: None,
            rules: Vec::new(),
            looks: Looks::default(),
            lines: BTreeSet::new(),
        };
        Self {
            source,
            file,
            library,
            signatures,
            foresight,
            build,
            module,
            game,
            diagnostics: Vec::new(),
            facts: Facts::default(),
            classes: Vec::new(),
            functions: BTreeMap::new(),
            globals: BTreeMap::new(),
            past_locals: BTreeMap::new(),
            mentioned: BTreeSet::new(),
            missing: BTreeMap::new(),
            steps: 0,
            glue: Glue { furnish, moves_of_piece, moves_of_seat, confirm, play },
            body: scopes::Body::default(),
            survey: None,
        }
    }

    fn lower_all(&mut self) {
        self.single_items();
        self.declare_classes();
        self.declare_functions();
        self.declare_turns();
        // The variables of `init` are everyone's, and their types may follow from their values.
        self.init();
        self.class_bodies();
        self.function_bodies();
        self.turn_bodies();
        self.rules();
        self.looks();
        self.ending();
    }

    fn run(mut self) -> (Checked, Facts) {
        self.lower_all();
        if self.is_spent() && self.diagnostics.iter().all(|found| found.severity == Severity::Warning) {
            let message = format!("compiling this game takes more than the limit of {} steps", limits::STEPS);
            self.report(
                Diagnostic::error(Span::default(), message).hint("make it smaller, or nest it less deeply"),
            );
        }
        (Checked { module: self.module, game: self.game, diagnostics: self.diagnostics }, self.facts)
    }

    fn single_items(&mut self) {
        let mut seen = BTreeMap::new();
        for Item { kind, span } in &self.file.items {
            let word = match kind {
                ItemKind::Title(title) => {
                    self.game.title = Some(title.clone());
                    "title"
                }
                ItemKind::Players(..) => "players",
                ItemKind::Init(_) => "init",
                ItemKind::End(_) => "end",
                _ => continue,
            };
            if let Some(first) = seen.insert(word, *span) {
                let error = Diagnostic::error(*span, format!("a game has only one `{word}`"));
                self.report(error.hint("put the two together").note(first, "the other is here"));
            }
        }
    }

    /// Counts work. A little source can stand for a great deal of code, so its length is no bound on time.
    fn spend(&mut self, steps: usize) {
        self.steps = self.steps.saturating_add(steps);
    }

    /// From then on, expressions are passed over.
    fn is_spent(&self) -> bool {
        self.steps > limits::STEPS
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        // Finding the hint may have meant a search through all the names.
        if diagnostic.severity == Severity::Error {
            self.spend(limits::STEPS / (10 * limits::DIAGNOSTICS));
        }
        self.diagnostics.push(diagnostic);
    }

    fn fail(&mut self, diagnostic: Diagnostic) -> Expr {
        self.report(diagnostic);
        Expr::unknown()
    }

    /// Reports that the name at a diagnostic's span does not exist: once, and not if the parser may have
    /// passed over its declaration.
    fn fail_unknown(&mut self, diagnostic: Diagnostic) -> Expr {
        let name = self.source.slice(diagnostic.span);
        self.spend(
            self.module.texts.all.len() + self.globals.len() + self.functions.len() + self.classes.len(),
        );
        if let Some(&first) = self.missing.get(name) {
            let first = &mut self.diagnostics[first];
            if first.notes.len() < 3 && first.span != diagnostic.span {
                first.notes.push((diagnostic.span, "it is used here too".to_owned()));
            }
        } else if self.file.unread.as_ref().is_some_and(|unread| !unread.contains(name)) {
            self.missing.insert(name, self.diagnostics.len());
            self.report(diagnostic);
        }
        Expr::unknown()
    }

    /// Reports that the game lacks something, unless the parser may have passed over it.
    fn fail_missing(&mut self, diagnostic: Diagnostic) -> Expr {
        if self.file.incomplete { Expr::unknown() } else { self.fail(diagnostic) }
    }

    /// A diagnostic with the likeliest of the candidates as its fix.
    fn with_guess<'c>(
        &self,
        diagnostic: Diagnostic,
        name: &str,
        among: impl IntoIterator<Item = &'c str>,
    ) -> Diagnostic {
        let shown = self.diagnostics.len() <= limits::DIAGNOSTICS;
        diagnostic.suggest(shown.then(|| closest(name, among)).flatten())
    }

    fn already_declared(&mut self, name: &syntax::Name, what: &str, first: Span) {
        let error = Diagnostic::error(name.span, format!("there is already {what} called `{}`", name.text));
        self.report(error.hint("give one of them another name").note(first, "the first is here"));
    }

    /// The source of a span, cut short for a message.
    fn quote(&self, span: Span) -> String {
        let text = self.source.slice(span);
        let shown: String = text.chars().take_while(|&char| char != '\n').take(40).collect();
        if shown.len() < text.len() { shown + "…" } else { shown }
    }

    fn text(&mut self, text: &str) -> Expr {
        Expr::text(self.module.texts.intern(text))
    }
}
