//! The command line, with one module for each command.

mod audit;
mod draft;
mod explain;
mod facts;
mod history;
mod init;
mod inspect;
mod lint;
mod notes;
mod options;
mod policy;
mod rules;
mod test;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use crate::action;
use crate::host::console::Console;
use crate::text::error::SetupError;

const EXAMPLES: &str = "\
Examples:
  prlint body.md                  Check a description against this repository's template
  prlint --fix body.md            Mend what can be mended safely
  prlint draft --git --edit       Write a description for the current branch
  prlint --pr 123                 Check a pull request on GitHub
  prlint policy                   See what is asked of authors here, and why
  prlint audit --git              See how many merged pull requests would have failed
  prlint explain empty-section    Learn about a rule

Exit status: 0 passed, 1 findings at or above --fail-on, 2 could not run.";

/// Lints pull-request descriptions against the repository's own template
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    lint: lint::Args,
    /// When to use colour
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        ignore_case = true,
        help_heading = "Output"
    )]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    /// Print the template, holding what you have written, and list what is left to do
    Draft(draft::Args),
    /// Lint past pull requests, to try a policy before turning it on
    Audit(audit::Args),
    /// Print the release notes of past pull requests
    Notes(notes::Args),
    /// Write a config and a workflow that fit this repository
    Init(init::Args),
    /// Show what is asked of authors here, and why
    Policy(policy::Args),
    /// List the rules and whether they are on here
    Rules(rules::Args),
    /// Say why a rule exists, with examples and how to configure it
    Explain(explain::Args),
    /// Show the nodes that rules select from
    Inspect(inspect::Args),
    /// Run the examples in rule files
    Test(test::Args),
    /// Print a script that completes prlint's commands and flags
    Completions { shell: clap_complete::Shell },
    /// Run as a GitHub Action; this is what action.yml calls
    Action,
}

/// The exit status. The worst of several is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    Failed = 1,
    CouldNotRun = 2,
}

impl Status {
    fn of(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.color);
    let status = match cli.command {
        None => lint::run(&cli.lint, console),
        Some(Command::Draft(args)) => draft::run(&args, console),
        Some(Command::Audit(args)) => audit::run(&args, console),
        Some(Command::Notes(args)) => notes::run(&args, console),
        Some(Command::Init(args)) => init::run(&args, console),
        Some(Command::Policy(args)) => policy::run(&args, console),
        Some(Command::Rules(args)) => rules::run(&args, console),
        Some(Command::Explain(args)) => explain::run(&args, console),
        Some(Command::Inspect(args)) => inspect::run(&args, console),
        Some(Command::Test(args)) => test::run(&args, console),
        Some(Command::Completions { shell }) => completions(shell, console),
        Some(Command::Action) => action::run(console).map(Status::of),
    };
    let status = status.unwrap_or_else(|error| {
        console.print_error(&error);
        Status::CouldNotRun
    });
    ExitCode::from(status as u8)
}

fn completions(shell: clap_complete::Shell, console: Console) -> Result<Status, SetupError> {
    // clap_complete panics when a write fails, as on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "prlint", &mut script);
    console.print(script).map(|()| Status::Passed)
}
