//! The flags that say what a file cannot say of its pull request.

use clap::builder::PossibleValuesParser;

use super::options::RepoPolicyArgs;
use crate::facts::{ASSOCIATIONS, Author, Head, PullRequest};
use crate::history::commits::Commits;
use crate::host::branch;
use crate::text::date::Moment;
use crate::text::error::SetupError;

#[derive(clap::Args)]
#[command(next_help_heading = "What a file cannot say about its pull request")]
pub struct FactArgs {
    /// Take the title, head, base, changed files and changed lines from the current branch
    #[arg(long)]
    git: bool,
    /// Its title
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// Its author's login
    #[arg(long, value_name = "LOGIN")]
    author: Option<String>,
    /// Its base branch
    #[arg(long, value_name = "BRANCH")]
    base: Option<String>,
    /// Its head branch; a fork's is OWNER:BRANCH
    #[arg(long, value_name = "BRANCH")]
    head: Option<String>,
    /// Its author's association with the repository
    #[arg(long, value_name = "ROLE", ignore_case = true, value_parser = PossibleValuesParser::new(ASSOCIATIONS))]
    association: Option<String>,
    /// When it was opened, as in 2027-01-15
    #[arg(long, value_name = "DATE")]
    opened: Option<Moment>,
    /// One of its labels; repeat it for each
    #[arg(long, value_name = "NAME")]
    label: Vec<String>,
    /// One of its changed files; repeat it for each
    #[arg(long, value_name = "PATH")]
    changed_file: Vec<String>,
    /// How many lines it adds and deletes, together
    #[arg(long, value_name = "N")]
    changed_lines: Option<u64>,
    /// It is a draft, which gets its findings but does not fail
    #[arg(long)]
    draft: bool,
}

impl FactArgs {
    /// Only what the flags themselves say.
    pub fn given(&self) -> PullRequest {
        let listed = |items: Vec<String>| Some(items).filter(|items| !items.is_empty());
        let head =
            |name: &str| Head { name: name.rsplit(':').next().unwrap_or(name).to_owned(), is_fork: name.contains(':') };
        PullRequest {
            title: self.title.clone(),
            author: self.author.as_deref().map(|name| Author::named(name.trim())),
            // git knows the base's own name, where the flag may say `origin/main`.
            base: self.base.clone().filter(|_| !self.git),
            labels: listed(self.label.iter().map(|label| label.trim().to_owned()).collect()),
            files: listed(self.changed_file.iter().map(|path| path.trim_start_matches("./").to_owned()).collect()),
            head: self.head.as_deref().map(str::trim).map(head),
            association: self.association.as_deref().map(str::to_uppercase),
            opened: self.opened,
            changed_lines: self.changed_lines,
            draft: self.draft,
            ..PullRequest::default()
        }
    }

    /// That, and what git and `--repo` add.
    pub fn known(&self, policy: &RepoPolicyArgs) -> Result<PullRequest, SetupError> {
        self.with_commits(policy).map(|(facts, _)| facts)
    }

    /// The same, and the branch's commits, of which there are none without `--git`.
    pub fn with_commits(&self, policy: &RepoPolicyArgs) -> Result<(PullRequest, Commits), SetupError> {
        let (from_git, commits) =
            if self.git { branch::read(self.base.as_deref(), self.head.as_deref())? } else { Default::default() };
        let (repository, host) = policy.repository()?.map(|repository| (repository.name, repository.host)).unzip();
        Ok((PullRequest { repository, host, ..self.given() }.or(from_git), commits))
    }
}
