//! The log, on standard error.

use std::io;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "The log")]
pub struct Log {
    /// error, warn, info, or debug for a line about each request
    #[arg(long, env = "CLIX_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: Level,
    /// With json, each line is an object
    #[arg(long, env = "CLIX_LOG_FORMAT", default_value = "text")]
    log_format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Log {
    /// For a command whose terminal a person is watching.
    pub const QUIET: Self = Self { log_level: Level::WARN, log_format: Format::Text };

    /// Libraries' own events may hold secrets, so only their errors are shown.
    pub fn begin(self) {
        let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false);
        let lines = match self.log_format {
            Format::Text => lines.boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        let wanted = Targets::new().with_default(Level::ERROR).with_target("clix", self.log_level);
        _ = tracing_subscriber::registry().with(lines.with_filter(wanted)).try_init();
    }
}
