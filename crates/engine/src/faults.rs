//! A script's fault, told with its line and the calls that led there.

use clix_compiler::{Diagnostic, Report, Span};
use clix_vm::{Fault, FaultKind};

use crate::{BoardGame, Refusal, RefusalKind};

/// How many calls a fault names, from the innermost.
const CALLS: usize = 8;

impl BoardGame {
    #[cold]
    pub(crate) fn refusal_for(&self, fault: &Fault) -> Refusal {
        let script = &self.script;
        let calls = fault.trace.iter().flat_map(|&pc| script.map.calls(pc));
        let mut calls: Vec<(&str, Span)> = calls.filter(|(name, _)| !name.is_empty()).collect();
        // Recursion would repeat one line thousands of times.
        calls.dedup();
        let more = if calls.len() > CALLS { ", and more" } else { "" };
        calls.truncate(CALLS);

        let place =
            |&(name, span): &(&str, Span)| format!("line {} in {name}", script.source.line(span.start));
        let places = calls.iter().map(place).collect::<Vec<_>>().join(", called from ");
        let at = if calls.is_empty() {
            String::new()
        } else {
            format!(" ({}, {places}{more})", script.source.name)
        };
        let mut error =
            Diagnostic::error(calls.first().map_or(Span::default(), |(_, span)| *span), &fault.message);
        for pair in calls.windows(2) {
            error = error.note(pair[1].1, format!("{} was called from here", pair[0].0));
        }
        Refusal {
            kind: if fault.kind == FaultKind::Fuel { RefusalKind::OutOfFuel } else { RefusalKind::Fault },
            reason: format!("The game has a fault: {}{at}.", fault.message),
            report: Some(Report::new(script.source.clone(), vec![error]).render(false)),
            line: calls.first().map(|(_, span)| script.source.line(span.start)),
        }
    }
}
