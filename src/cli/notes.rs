//! `prlint notes`.

use clap::ValueEnum;

use super::Status;
use super::history::{self, HistoryArgs};
use super::options::PolicyArgs;
use crate::history::notes::Changelog;
use crate::host::console::{Console, Stream};
use crate::report::counted;
use crate::text::error::SetupError;
use crate::text::escape;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new(history::GROUP).required(true))]
pub struct Args {
    #[command(flatten)]
    source: HistoryArgs,
    /// How to print the notes
    #[arg(long, default_value = "markdown", ignore_case = true, help_heading = "Output")]
    format: Format,
    #[command(flatten)]
    policy: PolicyArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Markdown,
    Json,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    let policy = args.source.policy(&args.policy)?;
    let mut changelog = Changelog::new(&policy);
    let read = args.source.read(None, None, |record| changelog.add(record));
    let release = changelog.finish();
    history::warn_of(&release.bad_records, console);
    if !release.missing.is_empty() {
        let names: String =
            release.missing.iter().map(|missing| format!("  {}\n", escape::line(&missing.name))).collect();
        console.write(
            Stream::Err,
            format!("No release note could be read in {}:\n{names}", counted(release.missing.len(), "pull request")),
        )?;
    }
    if read.is_ok() || release.total > 0 {
        console.print(match args.format {
            Format::Markdown => release.markdown(),
            Format::Json => release.json(),
        })?;
    }
    read?;
    if release.total == 0 {
        history::explain_nothing_read(release.unreadable, release.bare, console)?;
    } else if release.bare > 0 {
        console.remark(&format!("note: {} held no description", counted(release.bare, "commit")));
    }
    Ok(Status::Passed)
}
