//! `prlint rules`.

use super::Status;
use super::options::RepoPolicyArgs;
use crate::host::console::Console;
use crate::rule::{Rule, Severity};
use crate::text::error::SetupError;
use crate::text::escape;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    policy: RepoPolicyArgs,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    let policy = args.policy.load()?;
    let width = policy.rules.iter().map(|rule| rule.id().len()).max().unwrap_or(0);
    let row = |rule: &Rule| {
        let origin = rule.source.path.as_ref().map(|path| format!(" ({path})"));
        let level = rule.severity.map_or("off", Severity::name);
        let summary = rule.source.written()?.summary;
        Ok(escape::line(&format!("{:width$}  {level:7}  {summary}{}", rule.id(), origin.unwrap_or_default())) + "\n")
    };
    let rows: String = policy.rules.iter().map(row).collect::<Result<_, SetupError>>()?;
    console
        .print(format!("{rows}\nThe preset is `{}`. `prlint explain RULE` says more.\n", policy.preset.name()))
        .map(|()| Status::Passed)
}
