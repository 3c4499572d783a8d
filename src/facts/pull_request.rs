//! Everything that is known of one pull request. `None` means not known, never empty.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use strum::{IntoStaticStr, VariantNames};

use super::unknown::UnknownFact;
use crate::text::date::Moment;

#[derive(Clone, Debug, Default)]
pub struct PullRequest {
    pub body: String,
    pub title: Option<String>,
    pub author: Option<Author>,
    pub base: Option<String>,
    pub default_branch: Option<String>,
    /// The branch that its stack lands on, if it is a layer of one of GitHub's stacks.
    pub stack_base: Option<String>,
    pub head: Option<Head>,
    /// GitHub's `author_association`, such as `MEMBER`.
    pub association: Option<String>,
    pub opened: Option<Moment>,
    pub size: Option<Size>,
    /// Lines added and deleted together, where a flag gives that and no more.
    pub changed_lines: Option<u64>,
    pub url: Option<String>,
    pub labels: Option<Vec<String>>,
    pub files: Option<Vec<String>>,
    /// There are more changed files than GitHub lists.
    pub has_unseen_files: bool,
    pub draft: bool,
    pub number: Option<u64>,
    /// The hash of the commit that merged it.
    pub commit: Option<String>,
    /// `owner/name`.
    pub repository: Option<String>,
    /// The GitHub server, with its port if it has one.
    pub host: Option<String>,
    /// The issues that its description closes, and those that GitHub says it does.
    pub linked: Option<Vec<LinkedIssue>>,
    /// What has been looked up, by number.
    pub issues: BTreeMap<u64, IssueState>,
    pub parents: BTreeMap<u64, ParentNote>,
    /// The facts that a failed request left unknown, each with what went wrong.
    pub unread: BTreeMap<UnknownFact, String>,
}

impl PullRequest {
    /// These facts, with each that is unknown taken from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            body: if self.body.is_empty() { other.body } else { self.body },
            title: self.title.or(other.title),
            author: self.author.or(other.author),
            base: self.base.or(other.base),
            default_branch: self.default_branch.or(other.default_branch),
            stack_base: self.stack_base.or(other.stack_base),
            head: self.head.or(other.head),
            association: self.association.or(other.association),
            opened: self.opened.or(other.opened),
            size: self.size.or(other.size),
            changed_lines: self.changed_lines.or(other.changed_lines),
            url: self.url.or(other.url),
            labels: self.labels.or(other.labels),
            has_unseen_files: self.has_unseen_files || other.has_unseen_files && self.files.is_none(),
            files: self.files.or(other.files),
            draft: self.draft || other.draft,
            number: self.number.or(other.number),
            commit: self.commit.or(other.commit),
            repository: self.repository.or(other.repository),
            host: self.host.or(other.host),
            linked: self.linked.or(other.linked),
            issues: other.issues.into_iter().chain(self.issues).collect(),
            parents: other.parents.into_iter().chain(self.parents).collect(),
            unread: other.unread.into_iter().chain(self.unread).collect(),
        }
    }

    /// Whether it is a layer of a stack that lands on the default branch. Its keywords may then work after all.
    pub fn is_stacked(&self) -> bool {
        self.stack_base.is_some() && self.stack_base == self.default_branch
    }

    pub fn is_unread(&self, fact: UnknownFact) -> bool {
        self.unread.contains_key(&fact)
    }

    /// Takes the answer to a request for the changed files.
    pub fn take_files(&mut self, answer: Result<Vec<String>, impl ToString>) {
        match answer {
            Ok(files) => self.files = Some(files),
            Err(failure) => drop(self.unread.insert(UnknownFact::Files, failure.to_string())),
        }
    }

    /// Whether the base is the default branch, on which alone closing keywords work.
    pub fn targets_default_branch(&self) -> Option<bool> {
        Some(self.base.as_ref()? == self.default_branch.as_ref()?)
    }
}

/// An issue that merging closes.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LinkedIssue {
    pub number: u64,
    pub closed: bool,
    pub labels: Vec<String>,
    /// Their logins.
    pub assignees: Vec<String>,
    /// `OWNER/NAME`, if it is in another repository.
    pub repo: Option<String>,
    /// It may have more labels or assignees than those.
    #[serde(skip)]
    pub is_partial: bool,
}

/// The values of GitHub's `author_association`.
pub const ASSOCIATIONS: &[&str] =
    &["OWNER", "MEMBER", "COLLABORATOR", "CONTRIBUTOR", "FIRST_TIME_CONTRIBUTOR", "FIRST_TIMER", "MANNEQUIN", "NONE"];

#[derive(Clone, Debug)]
pub struct Head {
    pub name: String,
    /// Anyone can give a fork's branch any name.
    pub is_fork: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub files: u64,
    pub additions: u64,
    pub deletions: u64,
}

#[derive(Clone, Debug)]
pub struct Author {
    pub name: String,
    pub bot: bool,
    /// The same as `name`, unless that is the name in a commit. A commit seldom shows the login.
    pub login: Option<String>,
}

impl Author {
    /// GitHub's private address, `12+octocat@users.noreply.github.com`, holds the login.
    pub fn of_commit(name: &str, email: &str) -> Self {
        let login = email.strip_suffix("@users.noreply.github.com").and_then(|user| user.rsplit('+').next());
        Self { login: login.map(str::to_owned), ..Self::named(name) }
    }

    /// The API calls an app `name[bot]`, and `gh` calls it `app/name`.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            login: Some(name.to_owned()),
            bot: name.to_ascii_lowercase().ends_with("[bot]") || name.starts_with("app/"),
        }
    }
}

/// What a number stands for in this repository.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, IntoStaticStr, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum IssueState {
    Open,
    Closed,
    PullRequest,
    Missing,
}

/// What a cherry pick's parent has for a release note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, IntoStaticStr, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ParentNote {
    Note,
    ActionRequired,
    None,
    Missing,
}
