//! All that one run of the compiler found, for a terminal and for other programs.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Patch, Renderer, Snippet};
use serde::Serialize;

use crate::query::{Edit, Mark};
use crate::{Diagnostic, Severity, Source, Sources, Span, limits};

/// Bytes within which places are drawn in one excerpt.
const NEAR: u32 = 5000;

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

    /// For an editor.
    pub fn marks(&self) -> Vec<Mark> {
        let mark = |Diagnostic { severity, span, message, hint, fix, .. }: &Diagnostic| {
            let place = self.sources.location(*span);
            let fix = fix.as_ref().map(|(span, text)| (self.sources.location(*span), text.clone()));
            let fix = fix
                .filter(|(own, _)| own.file == place.file)
                .map(|(own, text)| Edit { range: own.range, text });
            Mark { severity: *severity, message: message.clone(), hint: hint.clone(), place, fix }
        };
        self.diagnostics.iter().map(mark).collect()
    }

    fn corrected_line(&self, diagnostic: &Diagnostic) -> Option<String> {
        let (span, text) = diagnostic.fix.as_ref()?;
        let (source, span) = self.sources.locate(*span);
        let before = source.slice(source.line_span(span.start).to(span.before()));
        let after = source.slice(span.after().to(source.line_span(span.end)));
        let line = (before.len() + after.len() < NEAR as usize).then(|| format!("{before}{text}{after}"))?;
        Some(line.trim().to_owned()).filter(|line| (1..=200).contains(&line.len()))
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
        let notes = diagnostic.notes.iter().map(|(span, text)| (*span, Some(text.as_str())));
        let mut marks: Vec<_> = [(diagnostic.span, None)].into_iter().chain(notes).collect();
        let mut main = Group::with_title(level.primary_title(&diagnostic.message));
        while let Some(&(first, _)) = marks.first() {
            let (source, within) = self.sources.locate(first);
            let is_near = |(span, _): &mut (Span, _)| {
                std::ptr::eq(self.sources.locate(*span).0, source) && span.start.abs_diff(first.start) < NEAR
            };
            let near: Vec<_> = marks
                .extract_if(.., is_near)
                .map(|(span, text)| (self.sources.locate(span).1, text))
                .collect();
            let starts = near.iter().map(|(span, _)| span.start);
            let whole = Span { start: starts.clone().min().unwrap_or(0), end: starts.max().unwrap_or(0) };
            main = match excerpt(source, whole) {
                Some((lines, start)) => main.element(lines.path(&source.name).annotations(
                    near.into_iter().map(|(span, text)| {
                        // A span of many lines would bury the message, so only its first is marked.
                        let range = (span.start - start) as usize
                            ..(span.end.min(source.line_span(span.start).end) - start) as usize;
                        text.map_or(AnnotationKind::Primary, |_| AnnotationKind::Context)
                            .span(range)
                            .label(text)
                    }),
                )),
                None => {
                    let (line, column) = (source.line(within.start), source.column(within.start));
                    main.element(Origin::path(&source.name).line(line as usize).char_column(column as usize))
                }
            };
        }
        let help = Level::HELP.with_name("hint");
        let patch = diagnostic.fix.as_ref().filter(|_| self.corrected_line(diagnostic).is_some()).and_then(
            |(span, text)| {
                let (source, span) = self.sources.locate(*span);
                let (lines, start) = excerpt(source, span)?;
                Some(
                    lines.patch(Patch::new((span.start - start) as usize..(span.end - start) as usize, text)),
                )
            },
        );
        match (&diagnostic.hint, patch) {
            (Some(hint), Some(patch)) => vec![main, help.secondary_title(hint).element(patch)],
            (Some(hint), None) => vec![main.element(help.message(hint))],
            (None, _) => vec![main],
        }
    }
}

/// The lines that a span touches and where they begin, unless they are too long to draw quickly.
fn excerpt<T: Clone>(source: &Source, span: Span) -> Option<(Snippet<'_, T>, u32)> {
    let lines = source.line_span(span.start).to(source.line_span(span.end));
    let text = &source.text[lines.start as usize..source.text.len().min(lines.end as usize + 1)];
    let snippet = Snippet::source(text).line_start(source.line(lines.start) as usize);
    (text.len() < 4 * NEAR as usize).then_some((snippet, lines.start))
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Report {}
