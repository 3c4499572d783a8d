//! `prlint FILE...` and `prlint --pr`.

mod fix;
mod print;

use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use clap::CommandFactory;
use rayon::prelude::*;

use super::facts::FactArgs;
use super::options::{RepoPolicyArgs, is_stdin, read_description, source_name};
use super::{Cli, Status};
use crate::facts::PullRequest;
use crate::host::console::{Console, Stream};
use crate::host::files::Decoded;
use crate::host::github::{self, LintedPullRequest, PullAddress};
use crate::lint::lint;
use crate::policy::Policy;
use crate::report::{FailOn, Outcome};
use crate::text::error::SetupError;
use fix::FixArgs;
use print::{Format, Printer};

/// With fewer files than this, starting threads costs more than it saves.
const FEWEST_FOR_THREADS: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    /// Descriptions to lint; `-`, or no file, reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Lint a pull request on GitHub, by the policy on its default branch
    #[arg(long, value_name = "N|URL", conflicts_with_all = ["files", "git"])]
    pr: Option<String>,
    /// How to print the findings
    #[arg(long, default_value = "terminal", ignore_case = true, help_heading = "Output")]
    format: Format,
    /// The least severity that fails
    #[arg(long, value_name = "LEVEL", default_value = "error", ignore_case = true, help_heading = "Output")]
    fail_on: FailOn,
    #[command(flatten)]
    fixes: FixArgs,
    #[command(flatten)]
    policy: RepoPolicyArgs,
    #[command(flatten)]
    facts: FactArgs,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    if let Some(pr) = &args.pr {
        return live(pr, args, console);
    }
    if args.files.is_empty() && stdin().is_terminal() {
        return console.write(Stream::Err, Cli::command().render_help().to_string()).map(|()| Status::CouldNotRun);
    }
    let stdin = [PathBuf::from("-")];
    let paths = if args.files.is_empty() { &stdin } else { &args.files[..] };
    if paths.iter().filter(|path| is_stdin(path)).count() > 1 {
        return Err(SetupError::new("standard input can be read only once"));
    }
    let (policy, facts) = (args.policy.load()?, args.facts.known(&args.policy)?);
    let mut printer =
        Printer::new(args.format, &policy, console, args.fixes.takes_stdout(paths.iter().any(|path| is_stdin(path))));
    if args.fixes.is_on() {
        for path in paths {
            let fixed = check(path, args, &policy, &facts).and_then(|(outcome, decoded)| {
                args.fixes.run(
                    outcome,
                    &decoded,
                    Some(path.as_path()).filter(|path| !is_stdin(path)),
                    args.fail_on,
                    &mut printer,
                )
            });
            printer.take(fixed.map(|outcome| printer.render(outcome)));
        }
    } else {
        let render = |path: &PathBuf| check(path, args, &policy, &facts).map(|(outcome, _)| printer.render(outcome));
        let rendered: Vec<_> = if paths.len() < FEWEST_FOR_THREADS {
            paths.iter().map(render).collect()
        } else {
            paths.par_iter().map(render).collect()
        };
        rendered.into_iter().for_each(|rendered| printer.take(rendered));
    }
    let status = printer.finish();
    // Freeing every rule just before the process ends would be work for nothing.
    std::mem::forget(policy);
    status
}

fn check(path: &Path, args: &Args, policy: &Policy, facts: &PullRequest) -> Result<(Outcome, Decoded), SetupError> {
    let mut decoded = read_description(path).map_err(|error| with_command_hint(error, path))?;
    let (source, pull_request) =
        (source_name(path), PullRequest { body: std::mem::take(&mut decoded.text), ..facts.clone() });
    let report = lint(policy, &pull_request)
        .map_err(|exceeded| SetupError::new(format!("cannot check {source}: {exceeded}")))?;
    Ok((Outcome::new(source, pull_request, report, args.fail_on), decoded))
}

fn live(pr: &str, args: &Args, console: Console) -> Result<Status, SetupError> {
    let target = PullAddress::parse(pr, args.policy.repository()?)?;
    let LintedPullRequest { policy, pull_request, report, remarks } =
        github::lint_pull_request(&target, &args.policy.flags.given()?, args.facts.given())?;
    remarks.iter().for_each(|remark| console.remark(&format!("note: {remark}")));
    let mut printer = Printer::new(args.format, &policy, console, args.fixes.takes_stdout(true));
    let mut outcome =
        Outcome::new(format!("{}#{}", target.repository.name, target.number), pull_request, report, args.fail_on);
    if args.fixes.is_on() {
        let decoded = Decoded { text: String::new(), bytes: outcome.pull_request.body.clone().into_bytes() };
        outcome = args.fixes.run(outcome, &decoded, None, args.fail_on, &mut printer)?;
    }
    let verdict = outcome.verdict();
    printer.take(Ok(printer.render(outcome)));
    if let Err(undecided) = verdict {
        printer.print_error(&undecided);
    }
    printer.finish()
}

/// A mistyped command, or one that comes after a flag, is taken for a file.
fn with_command_hint(error: SetupError, path: &Path) -> SetupError {
    let (cli, name) = (Cli::command(), path.to_string_lossy());
    match cli
        .get_subcommands()
        .map(clap::Command::get_name)
        .find(|command| strsim::damerau_levenshtein(command, &name) <= 1)
    {
        Some(command) => error.help(format!("did you mean `prlint {command}`? A command comes before any flag")),
        None => error,
    }
}
