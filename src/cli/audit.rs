//! `prlint audit`.

use std::ops::ControlFlow;

use clap::ValueEnum;

use super::Status;
use super::history::{self, HistoryArgs};
use super::options::PolicyArgs;
use crate::history::audit::{Audit, Listed, Totals};
use crate::history::owner::{self, Row};
use crate::history::{Record, render};
use crate::host::console::Console;
use crate::host::github::api::{Api, block_on};
use crate::host::github::{self, GivenPolicy, Repository, pulls};
use crate::report::FailOn;
use crate::text::error::SetupError;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new(history::GROUP).required(true))]
pub struct Args {
    #[command(flatten)]
    source: HistoryArgs,
    /// Audit each repository of this user or organisation by its own policy, and print a row for each
    #[arg(long, value_name = "OWNER", group = history::GROUP)]
    org: Option<String>,
    /// Name every pull request that would fail, with its link
    #[arg(long, help_heading = "Output")]
    list: bool,
    /// The same, with those that would only get a warning too
    #[arg(long, help_heading = "Output")]
    list_warnings: bool,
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

impl Args {
    fn listed(&self) -> Listed {
        match (self.list_warnings, self.list) {
            (true, _) => Listed::Warned,
            (_, true) => Listed::Failing,
            _ => Listed::None,
        }
    }
}

/// An audit only reports, so it passes however many past pull requests would fail.
pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    if let Some(owner) = &args.org {
        return block_on(each_repository(owner.trim(), args, console));
    }
    let policy = args.source.policy(&args.policy)?;
    let mut audit = Audit::new(&policy, args.fail_on, args.listed());
    let read = args.source.read(None, Some(&policy), |record| audit.add(record));
    let mut totals = audit.finish();
    if let Some((failures, checkout)) =
        totals.failures.as_mut().and_then(|failures| Some((failures, args.source.checkout()?)))
    {
        failures.iter_mut().for_each(|failure| failure.url = failure.number.map(|number| checkout.link_to(number)));
    }
    history::warn_of(&totals.bad_records, totals.unmerged, console);
    history::warn_of_cut_files(totals.with_cut_files, console);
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

/// It goes on past a repository that cannot be read, and stops only for a long rate limit.
async fn each_repository(owner: &str, args: &Args, console: Console) -> Result<Status, SetupError> {
    let (given, (api, repositories)) = (args.policy.given()?, github::owner::repositories(owner).await?);
    let mut rows = Vec::new();
    for repository in repositories.iter().take_while(|_| !api.is_rate_limited.get()) {
        console.remark(&format!("auditing {} ({} of {})", repository.name, rows.len() + 1, repositories.len()));
        let (totals, read) = one_repository(&api, repository, &given, args).await;
        rows.push(Row::new(repository.name.clone(), totals, read.err().map(|error| error.located())));
    }
    console.print(match args.format {
        Format::Terminal => owner::terminal(&rows),
        Format::Markdown => owner::markdown(&rows),
        Format::Json => owner::json(&rows),
    })?;
    if api.is_rate_limited.get() {
        let error = SetupError::new(format!(
            "GitHub's rate limit stopped the audit at repository {} of {}",
            rows.len(),
            repositories.len()
        ));
        return Err(error.help("try again later, with a token in GH_TOKEN or a lower `--limit`"));
    }
    if !rows.is_empty() && rows.iter().all(|row| row.error.is_some() && row.totals.total == 0) {
        return Err(SetupError::new(format!("no repository of {owner} could be read")));
    }
    Ok(Status::Passed)
}

async fn one_repository(
    api: &Api,
    repository: &Repository,
    given: &GivenPolicy,
    args: &Args,
) -> (Totals, Result<(), SetupError>) {
    let policy = match github::policy::load(api, &repository.name, given, None).await {
        Ok(policy) => policy.for_history(),
        Err(error) => return (Totals::default(), Err(error.into())),
    };
    let (mut audit, mut left) =
        (Audit::new(&policy, args.fail_on, args.listed()), args.source.limit.unwrap_or(history::DEFAULT_REPO_LIMIT));
    let read = pulls::merged(api, repository, Some(&policy), |pull_request| {
        audit.add(Record::of(pull_request, &repository.name));
        left -= 1;
        if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
    .await;
    (audit.finish(), read)
}
