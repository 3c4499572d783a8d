//! The sources of past descriptions, which several commands read.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::options::{PolicyArgs, is_stdin, source_name};
use crate::history::{BadRecord, Record, Sink, json, log};
use crate::host::console::{Console, Progress};
use crate::host::github::{self, Repository};
use crate::host::{files, git};
use crate::policy::Policy;
use crate::report::counted;
use crate::text::error::SetupError;

/// How many pull requests `--repo` reads unless it is told: a few of the API's pages.
pub const DEFAULT_REPO_LIMIT: u64 = 200;
pub const GROUP: &str = "history";

#[derive(clap::Args)]
pub struct HistoryArgs {
    /// Read merge and squash commits from git
    #[arg(long, value_name = "RANGE", num_args = 0..=1, default_missing_value = "HEAD", group = GROUP)]
    pub git: Option<String>,
    /// Read such commit messages from one text; `-` reads standard input
    #[arg(long, value_name = "FILE", group = GROUP)]
    log: Option<PathBuf>,
    /// Read JSON Lines, or the array that `gh pr list --json number,title,body` prints
    #[arg(long, value_name = "FILE", group = GROUP)]
    json: Option<PathBuf>,
    /// Read merged pull requests from GitHub
    #[arg(long, value_name = "OWNER/NAME", group = GROUP)]
    repo: Option<String>,
    /// Stop after this many descriptions; from GitHub, the default is 200
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub limit: Option<u64>,
}

impl HistoryArgs {
    /// Whether a flag names the source. With none, it is the git history.
    pub fn is_given(&self) -> bool {
        self.git.is_some() || self.log.is_some() || self.json.is_some() || self.repo.is_some()
    }

    /// In a repository's own clone, the policy on the disk is the one being tried.
    pub fn policy(&self, flags: &PolicyArgs) -> Result<Policy, SetupError> {
        match self.other_repository()? {
            Some(other) => github::policy_of(&other, &flags.given()?),
            None => flags.load(),
        }
        .map(Policy::for_history)
    }

    /// The repository that `--repo` names, unless this is a clone of it.
    pub fn other_repository(&self) -> Result<Option<Repository>, SetupError> {
        Ok(self.repository()?.filter(|named| !Repository::of_checkout().is_some_and(|own| own.is(named))))
    }

    /// Hands each record to `take`, with a running count on a terminal. `most` stands in for `--limit`. With the
    /// `policy` that will judge them, the records get their changed files where the source has them. The result
    /// says whether it stopped at a limit that the user did not set.
    pub fn read(
        &self,
        most: Option<u64>,
        policy: Option<&Policy>,
        mut take: impl FnMut(Record),
    ) -> Result<bool, SetupError> {
        let limit = self.limit.or(self.repo.as_ref().map(|_| DEFAULT_REPO_LIMIT)).or(most);
        let (mut progress, mut count) = (Progress::start(), 0);
        let read = self.stream(policy, &mut |record| {
            count += u64::from(!matches!(record, Record::Bare(_)));
            progress.show(count);
            take(record);
            if Some(count) == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        progress.clear();
        read.map(|()| self.limit.is_none() && Some(count) == limit)
    }

    /// The repository that the commits are of, if they are the checkout's.
    pub fn checkout(&self) -> Option<Repository> {
        self.git.as_ref().and_then(|_| Repository::of_checkout())
    }

    pub fn repository(&self) -> Result<Option<Repository>, SetupError> {
        self.repo.as_deref().map(Repository::parse).transpose()
    }

    fn stream(&self, policy: Option<&Policy>, sink: Sink<'_>) -> Result<(), SetupError> {
        let stream = |path: &Path, read: fn(Box<dyn Read>, Sink<'_>) -> io::Result<()>, sink: Sink<'_>| {
            let reader: Box<dyn Read> =
                if is_stdin(path) { Box::new(io::stdin().lock()) } else { Box::new(files::open(path)?) };
            read(reader, sink).map_err(|error| files::cannot("read", &source_name(path), &error))
        };
        match (self.repository()?, &self.log, &self.json) {
            (Some(repository), ..) => {
                github::merged(&repository, policy, |pull_request| sink(Record::of(pull_request, &repository.name)))
            }
            (_, Some(path), _) => stream(path, log::read, sink),
            (.., Some(path)) => stream(path, json::read, sink),
            _ => git::read(self.git.as_deref().unwrap_or("HEAD"), policy.is_some(), sink),
        }
    }
}

pub fn warn_of(bad_records: &[BadRecord], unmerged: usize, console: Console) {
    if unmerged > 0 {
        console.remark(&format!("note: left out {} that had not been merged", counted(unmerged, "pull request")));
    }
    bad_records.iter().for_each(|bad| console.remark(&format!("warning: skipped {}: {}", bad.position, bad.reason)));
}

pub fn warn_of_cut_files(count: usize, console: Console) {
    if count > 0 {
        console.remark(&format!(
            "note: `files` has only some of the changed files in {}, so they count as unknown there",
            counted(count, "record")
        ));
    }
}

/// Says why no description was read, which is an error if it was for bad records.
pub fn explain_nothing_read(unreadable: usize, bare: usize, console: Console) -> Result<(), SetupError> {
    if unreadable > 0 {
        return Err(SetupError::new("no record could be read")
            .help("each needs a `body`, as from `gh pr list --state merged --json number,title,body`"));
    }
    if bare > 0 {
        console.remark(
            "note: GitHub leaves descriptions out of commits by default; `--repo OWNER/NAME` reads them from the API",
        );
    }
    Ok(())
}
