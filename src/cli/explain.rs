//! `prlint explain`.

use super::Status;
use super::options::RepoPolicyArgs;
use crate::host::console::Console;
use crate::rule::Severity;
use crate::text::error::SetupError;

#[derive(clap::Args)]
pub struct Args {
    /// The rule's id, as `prlint rules` lists it
    #[arg(id = "id", value_name = "RULE")]
    id: String,
    #[command(flatten)]
    policy: RepoPolicyArgs,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    let policy = args.policy.load()?;
    let rule = policy.rule(&args.id)?;
    let level = rule.severity.map_or("off", Severity::name);
    let page = format!(
        "{}Its level here: {level}. To change it, in prlint.toml:\n\n{}",
        rule.source.manual()?,
        rule.source.sample_config()?
    );
    console.print(page).map(|()| Status::Passed)
}
