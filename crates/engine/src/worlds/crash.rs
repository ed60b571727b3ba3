//! What ended a program or a handler early, told with its source line and the calls that led there.

use std::fmt;

use clix_compiler::{Diagnostic, Report, Span};
use clix_vm::{Fault, FaultKind};

use super::WorldGame;

/// Lines of a trace that are shown from its inner end, and from its outer end.
const SHOWN: [usize; 2] = [20, 10];
/// Characters that are shown of a source line.
const WIDTH: usize = 100;

#[derive(Debug)]
pub struct Crash {
    pub kind: FaultKind,
    /// The one error.
    pub report: Report,
    /// A line for each call, from the innermost.
    pub trace: Vec<String>,
    /// Where in the sources its line begins, unless it arose outside the script.
    pub(super) place: Option<u32>,
    /// What a converted program said of it, which is all that is shown.
    told: Option<String>,
}

impl Crash {
    pub(crate) fn of(game: &WorldGame, fault: &Fault) -> Self {
        let (script, told) = (&game.script, game.guest.as_ref().map(|_| fault.message.clone()));
        let calls: Vec<(&str, Span)> = fault.trace.iter().flat_map(|&pc| script.map.calls(pc)).collect();
        let named: Vec<_> = calls.iter().filter(|(name, _)| !name.is_empty()).collect();
        let message = match fault.kind {
            FaultKind::Thrown => format!("nothing catches this throw: {}", fault.message),
            _ => fault.message.clone(),
        };
        let span = named.first().copied().or(calls.first()).map_or(Span::default(), |(_, span)| *span);
        let report = Report::new(script.sources.clone(), vec![Diagnostic::error(span, message)]);

        let runs: Vec<_> = named.chunk_by(|a, b| a == b).collect();
        let line = |run: &&[&(&str, Span)]| {
            let (name, (source, span)) = (run[0].0, script.sources.locate(run[0].1));
            let text: String =
                source.slice(source.line_span(span.start)).trim().chars().take(WIDTH).collect();
            let times = if run.len() > 1 { format!(", {} times", run.len()) } else { String::new() };
            format!("{}:{} in {name}{times}: {text}", source.name, source.line(span.start))
        };
        let (inner, rest) = runs.split_at(runs.len().min(SHOWN[0]));
        let (middle, outer) = rest.split_at(rest.len().saturating_sub(SHOWN[1]));
        let skipped =
            middle.iter().map(|run| run.len()).reduce(|a, b| a + b).map(|count| format!("… {count} more"));
        let trace = inner.iter().map(line).chain(skipped).chain(outer.iter().map(line)).collect();
        let (source, within) = script.sources.locate(span);
        let place = (!calls.is_empty() && told.is_none())
            .then(|| span.start - within.start + source.line_span(within.start).start);
        Self { kind: fault.kind, report, trace, place, told }
    }

    pub fn render(&self, color: bool) -> String {
        if let Some(told) = &self.told {
            return format!("error: {told}\n");
        }
        let lines = self.trace.iter().map(|line| format!("  {line}\n"));
        format!("{}trace, from the innermost call:\n{}", self.report.render(color), lines.collect::<String>())
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}
