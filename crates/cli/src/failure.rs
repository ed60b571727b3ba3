//! How a command fails, and the exit status for each way.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clix_engine::program::{Crash, Stop};
use clix_engine::{Refusal, Report};

pub type Result<T = ()> = std::result::Result<T, Failure>;

pub enum Failure {
    /// Something is wrong with the game, its input or the machine. Status 1.
    Fault(String),
    /// The game does not compile. Status 1.
    Diagnostics(Report),
    /// A program faulted, or threw what nothing caught. Status 1.
    Crashed(Crash),
    /// The command line makes no sense. Status 2, as for the mistakes that clap finds.
    Usage(String),
    /// The command has said what is wrong in its own output. Status 1.
    Reported,
    Io(io::Error),
}

impl Failure {
    pub fn exit(self) -> ExitCode {
        let status = if matches!(self, Self::Usage(_)) { 2 } else { 1 };
        match self {
            // Whoever was reading, such as `head`, has all that they want.
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            failure => failure.print(),
        }
        ExitCode::from(status)
    }

    pub fn print(&self) {
        match self {
            Self::Fault(sentence) | Self::Usage(sentence) => eprintln!("error: {sentence}"),
            Self::Diagnostics(report) => print_report(report),
            Self::Crashed(crash) => eprint!("{}", crash.render(has_color())),
            Self::Reported => {}
            Self::Io(error) => eprintln!("error: {error}"),
        }
    }
}

pub fn print_report(report: &Report) {
    if !report.is_empty() {
        eprintln!("{}", report.render(has_color()));
    }
}

fn has_color() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none()
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Crashed(crash) => Self::Crashed(crash),
            Stop::Unheard(error) => Self::Io(error),
        }
    }
}

impl From<String> for Failure {
    fn from(sentence: String) -> Self {
        Self::Fault(sentence)
    }
}

impl From<clix_server::Failure> for Failure {
    fn from(failure: clix_server::Failure) -> Self {
        Self::Fault(failure.sentence)
    }
}

impl From<clix_store::Error> for Failure {
    fn from(error: clix_store::Error) -> Self {
        Self::Fault(error.to_string())
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Diagnostics(report)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let lines =
            refusal.report.as_deref().and_then(|report| report.split_once('\n')).map(|(_, lines)| lines);
        Self::Fault(format!("{}\n{}", refusal.reason, lines.unwrap_or_default()).trim_end().to_owned())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
