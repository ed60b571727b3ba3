//! Errors and warnings. Each one's words stand beside the code that finds it.

use serde::Serialize;

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ts_rs::TS)]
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

    /// With its places in a file that begins at `start`.
    pub fn shifted(mut self, start: u32) -> Self {
        let others = self.fix.iter_mut().chain(&mut self.notes).map(|(span, _)| span);
        others.chain([&mut self.span]).for_each(|span| *span = span.shifted(start));
        self
    }
}
