//! All that one run of the compiler found, for a terminal and for other programs.

use std::fmt;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Patch, Renderer, Snippet};
use serde::Serialize;

use crate::{Diagnostic, Severity, Source, Sources, Span, limits};

/// A diagnostic as `clix check --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    pub severity: Severity,
    pub message: String,
    /// Advice, followed by the corrected line if there is one.
    pub hint: Option<String>,
    pub file: String,
    pub line: u32,
    pub column: u32,
}

/// Diagnostics in order of place.
#[derive(Clone, Debug)]
pub struct Report {
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub fn new(sources: impl Into<Sources>, mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.span.start));
        diagnostics.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        diagnostics.truncate(limits::DIAGNOSTICS);
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        Self { sources: sources.into(), diagnostics }
    }

    /// Adds its file to a script's, and gives its diagnostics with their places there.
    pub(crate) fn moved_to(self, sources: &mut Sources) -> Vec<Diagnostic> {
        let start = sources.add(self.sources.main().clone());
        self.diagnostics.into_iter().map(|diagnostic| diagnostic.shifted(start)).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.diagnostics.is_empty()
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    pub fn entries(&self) -> Vec<Entry> {
        let entry = |diagnostic: &Diagnostic| {
            let (source, span) = self.sources.locate(diagnostic.span);
            Entry {
                severity: diagnostic.severity,
                message: diagnostic.message.clone(),
                hint: diagnostic.hint.as_ref().map(|hint| match self.corrected_line(diagnostic) {
                    Some(line) => format!("{hint}\n{line}"),
                    None => hint.clone(),
                }),
                file: source.name.clone(),
                line: source.line(span.start),
                column: source.column(span.start),
            }
        };
        self.diagnostics.iter().map(entry).collect()
    }

    fn corrected_line(&self, diagnostic: &Diagnostic) -> Option<String> {
        let (span, text) = diagnostic.fix.as_ref()?;
        let (source, span) = self.sources.locate(*span);
        let before = source.slice(source.line_span(span.start).to(span.before()));
        let after = source.slice(span.after().to(source.line_span(span.end)));
        let line = format!("{before}{text}{after}").trim().to_owned();
        (1..=200).contains(&line.len()).then_some(line)
    }

    /// For a terminal, with the source lines.
    pub fn render(&self, color: bool) -> String {
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        let shown =
            self.diagnostics.iter().map(|diagnostic| renderer.render(&self.groups(diagnostic)) + "\n");
        shown.collect::<Vec<_>>().join("\n")
    }

    fn groups<'a>(&'a self, diagnostic: &'a Diagnostic) -> Vec<Group<'a>> {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let (source, span) = self.sources.locate(diagnostic.span);
        let (mut place, mut elsewhere) =
            (excerpt(source).annotation(mark(AnnotationKind::Primary, source, span)), vec![]);
        for (span, text) in &diagnostic.notes {
            let (other, span) = self.sources.locate(*span);
            let note = mark(AnnotationKind::Context, other, span).label(text);
            if std::ptr::eq(source, other) {
                place = place.annotation(note);
            } else {
                elsewhere.push(excerpt(other).annotation(note));
            }
        }
        let main = level.primary_title(&diagnostic.message).element(place).elements(elsewhere);
        let help = Level::HELP.with_name("hint");
        match (&diagnostic.hint, &diagnostic.fix) {
            (Some(hint), Some((span, text))) if self.corrected_line(diagnostic).is_some() => {
                let (source, span) = self.sources.locate(*span);
                let patch = Snippet::source(&source.text).patch(Patch::new(span.range(), text));
                vec![main, help.secondary_title(hint).element(patch)]
            }
            (Some(hint), _) => vec![main.element(help.message(hint))],
            (None, _) => vec![main],
        }
    }
}

fn excerpt(source: &Source) -> Snippet<'_, Annotation<'_>> {
    Snippet::source(&source.text).path(&source.name)
}

/// A span of many lines would bury the message, so only its first is marked.
fn mark<'a>(kind: AnnotationKind, source: &Source, span: Span) -> Annotation<'a> {
    kind.span(Span { end: span.end.min(source.line_span(span.start).end), ..span }.range())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Report {}
