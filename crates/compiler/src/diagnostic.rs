//! Errors and warnings, and how they are shown. Each one's words stand beside the code that finds it.

use std::fmt;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Patch, Renderer, Snippet};
use serde::Serialize;

use crate::{Source, Span, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
    /// Text to put in place of a span, which mends the fault.
    pub fix: Option<(Span, String)>,
    /// Other places that explain it.
    pub notes: Vec<(Span, String)>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            span,
            message: message.into(),
            hint: None,
            fix: None,
            notes: Vec::new(),
        }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    pub fn hint(&self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self.clone() }
    }

    pub fn fix(self, span: Span, text: impl Into<String>) -> Self {
        Self { fix: Some((span, text.into())), ..self }
    }

    pub fn note(mut self, span: Span, text: impl Into<String>) -> Self {
        self.notes.push((span, text.into()));
        self
    }

    /// Offers another word in place of the one at fault, if there is one. It replaces any hint.
    pub fn suggest(self, word: Option<impl AsRef<str>>) -> Self {
        match word {
            Some(word) => {
                self.hint(format!("did you mean `{}`?", word.as_ref())).fix(self.span, word.as_ref())
            }
            None => self,
        }
    }
}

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

/// All that one run found, in order of place.
#[derive(Clone, Debug)]
pub struct Report {
    source: Arc<Source>,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub fn new(source: Arc<Source>, mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.span.start));
        diagnostics.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        diagnostics.truncate(limits::DIAGNOSTICS);
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        Self { source, diagnostics }
    }

    pub fn is_empty(&self) -> bool {
        self.diagnostics.is_empty()
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    pub fn entries(&self) -> Vec<Entry> {
        let entry = |diagnostic: &Diagnostic| Entry {
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
            hint: diagnostic.hint.as_ref().map(|hint| match self.corrected_line(diagnostic) {
                Some(line) => format!("{hint}\n{line}"),
                None => hint.clone(),
            }),
            file: self.source.name.clone(),
            line: self.source.line(diagnostic.span.start),
            column: self.source.column(diagnostic.span.start),
        };
        self.diagnostics.iter().map(entry).collect()
    }

    fn corrected_line(&self, diagnostic: &Diagnostic) -> Option<String> {
        let (span, text) = diagnostic.fix.as_ref()?;
        let before = self.source.slice(self.source.line_span(span.start).to(span.before()));
        let after = self.source.slice(span.after().to(self.source.line_span(span.end)));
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
        // A span of many lines would bury the message, so only its first is marked.
        let first_line =
            |span: Span| Span { end: span.end.min(self.source.line_span(span.start).end), ..span }.range();
        let notes = diagnostic.notes.iter();
        let place = Snippet::source(&self.source.text)
            .path(&self.source.name)
            .annotation(AnnotationKind::Primary.span(first_line(diagnostic.span)))
            .annotations(
                notes.map(|(span, text)| AnnotationKind::Context.span(first_line(*span)).label(text)),
            );
        let main = level.primary_title(&diagnostic.message).element(place);
        let help = Level::HELP.with_name("hint");
        match (&diagnostic.hint, &diagnostic.fix) {
            (Some(hint), Some((span, text))) if self.corrected_line(diagnostic).is_some() => {
                let patch = Snippet::source(&self.source.text).patch(Patch::new(span.range(), text));
                vec![main, help.secondary_title(hint).element(patch)]
            }
            (Some(hint), _) => vec![main.element(help.message(hint))],
            (None, _) => vec![main],
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Report {}
