//! `prlint audit`.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::Status;
use super::options::{PolicyArgs, is_stdin, source_name};
use crate::history::audit::Audit;
use crate::history::{Record, Sink, json, log, render};
use crate::host::console::{Console, Progress};
use crate::host::files;
use crate::host::git;
use crate::host::github::{self, Repository};
use crate::report::FailOn;
use crate::text::error::SetupError;

/// How many pull requests `--repo` reads unless it is told: a few of the API's pages.
const DEFAULT_REPO_LIMIT: u64 = 200;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("history").required(true))]
pub struct Args {
    /// Read merge and squash commits from git
    #[arg(long, value_name = "RANGE", num_args = 0..=1, default_missing_value = "HEAD", group = "history")]
    git: Option<String>,
    /// Read such commit messages from one text; `-` reads standard input
    #[arg(long, value_name = "FILE", group = "history")]
    log: Option<PathBuf>,
    /// Read JSON Lines, or the array that `gh pr list --json number,title,body` prints
    #[arg(long, value_name = "FILE", group = "history")]
    json: Option<PathBuf>,
    /// Read merged pull requests from GitHub
    #[arg(long, value_name = "OWNER/NAME", group = "history")]
    repo: Option<String>,
    /// Stop after this many descriptions [default: 200 with --repo, else all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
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
    let repository = args.repo.as_deref().map(Repository::parse).transpose()?;
    // In the repository's own clone, the policy on the disk is the one being tried.
    let policy = match repository.as_ref().filter(|named| !Repository::of_checkout().is_some_and(|own| own.is(named))) {
        Some(other) => github::policy(other, &args.policy.given()?)?,
        None => args.policy.load()?,
    };
    let limit = args.limit.or(repository.as_ref().map(|_| DEFAULT_REPO_LIMIT));
    let mut progress = Progress::start();
    let (mut audit, mut count) = (Audit::new(&policy, args.fail_on), 0);
    let read = read(args, repository.as_ref(), &mut |record| {
        count += u64::from(!matches!(record, Record::Bare));
        progress.show(count);
        audit.add(record);
        if Some(count) == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let totals = audit.finish();
    progress.clear();
    totals
        .bad_records
        .iter()
        .for_each(|bad| console.remark(&format!("warning: skipped {}: {}", bad.position, bad.reason)));
    // What was read before a failure is still worth reporting.
    if read.is_ok() || totals.total > 0 {
        console.print(match args.format {
            Format::Terminal => render::terminal(&totals),
            Format::Markdown => render::markdown(&totals),
            Format::Json => render::json(&totals),
        })?;
    }
    read?;
    if totals.total == 0 && totals.unreadable > 0 {
        return Err(SetupError::new("no record could be read")
            .help("each needs a `body`, as from `gh pr list --state merged --json number,title,body`"));
    }
    if totals.total == 0 && totals.without_description > 0 {
        console.remark("note: GitHub leaves descriptions out of commits by default; `prlint audit --repo OWNER/NAME` reads them from the API");
    }
    Ok(Status::Passed)
}

fn read(args: &Args, repository: Option<&Repository>, sink: Sink<'_>) -> Result<(), SetupError> {
    let stream = |path: &Path, read: fn(Box<dyn Read>, Sink<'_>) -> io::Result<()>, sink: Sink<'_>| {
        let reader: Box<dyn Read> =
            if is_stdin(path) { Box::new(io::stdin().lock()) } else { Box::new(files::open(path)?) };
        read(reader, sink).map_err(|error| files::cannot("read", &source_name(path), &error))
    };
    match (repository, &args.log, &args.json) {
        (Some(repository), ..) => {
            github::merged(repository, |pull_request| sink(Record::of(pull_request, &repository.name)))
        }
        (_, Some(path), _) => stream(path, log::read, sink),
        (.., Some(path)) => stream(path, json::read, sink),
        _ => git::read(args.git.as_deref().unwrap_or("HEAD"), sink),
    }
}
