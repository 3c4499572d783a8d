//! `prlint policy`.

use clap::ValueEnum;

use super::Status;
use super::options::RepoPolicyArgs;
use crate::host::console::Console;
use crate::report::policy;
use crate::text::error::SetupError;

#[derive(clap::Args)]
pub struct Args {
    /// How to print the policy
    #[arg(long, default_value = "terminal", ignore_case = true, help_heading = "Output")]
    format: Format,
    #[command(flatten)]
    policy: RepoPolicyArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Terminal,
    /// A paragraph for a contributing guide
    Markdown,
    Json,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    let render = match args.format {
        Format::Terminal => policy::terminal,
        Format::Markdown => policy::guide,
        Format::Json => policy::json,
    };
    console.print(render(&args.policy.load()?)).map(|()| Status::Passed)
}
