//! `prlint audit`.

use clap::ValueEnum;

use super::Status;
use super::history::{self, HistoryArgs};
use super::options::PolicyArgs;
use crate::history::audit::Audit;
use crate::history::render;
use crate::host::console::Console;
use crate::report::FailOn;
use crate::text::error::SetupError;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new(history::GROUP).required(true))]
pub struct Args {
    #[command(flatten)]
    source: HistoryArgs,
    /// How to print the report
    #[arg(long, default_value = "terminal", ignore_case = true, help_heading = "Output")]
    format: Format,
    /// The least severity that counts as failing
    #[arg(long, value_name = "LEVEL", default_value = "error", ignore_case = true, help_heading = "Output")]
    fail_on: FailOn,
    #[command(flatten)]
    policy: PolicyArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Terminal,
    Markdown,
    Json,
}

/// An audit only reports, so it passes however many past pull requests would fail.
pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    let policy = args.source.policy(&args.policy)?;
    let mut audit = Audit::new(&policy, args.fail_on);
    let read = args.source.read(None, |record| audit.add(record));
    let totals = audit.finish();
    history::warn_of(&totals.bad_records, console);
    // What was read before a failure is still worth reporting.
    if read.is_ok() || totals.total > 0 {
        console.print(match args.format {
            Format::Terminal => render::terminal(&totals),
            Format::Markdown => render::markdown(&totals),
            Format::Json => render::json(&totals),
        })?;
    }
    read?;
    if totals.total == 0 {
        history::explain_nothing_read(totals.unreadable, totals.without_description, console)?;
    }
    Ok(Status::Passed)
}
