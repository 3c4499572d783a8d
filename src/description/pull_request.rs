//! Everything that is known of one pull request. `None` means not known, never empty.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use strum::{IntoStaticStr, VariantNames};

use crate::text::date::Moment;

#[derive(Clone, Debug, Default)]
pub struct PullRequest {
    pub body: String,
    pub title: Option<String>,
    pub author: Option<Author>,
    pub base: Option<String>,
    pub default_branch: Option<String>,
    pub head: Option<Head>,
    /// GitHub's `author_association`, such as `MEMBER`.
    pub association: Option<String>,
    pub opened: Option<Moment>,
    pub size: Option<Size>,
    pub url: Option<String>,
    pub labels: Option<Vec<String>>,
    pub files: Option<Vec<String>>,
    /// There are more changed files than GitHub lists.
    pub has_unseen_files: bool,
    pub draft: bool,
    pub number: Option<u64>,
    /// `owner/name`.
    pub repository: Option<String>,
    /// The GitHub server, with its port if it has one.
    pub host: Option<String>,
    /// The issues that GitHub says it closes.
    pub linked: Option<Vec<u64>>,
    /// What has been looked up, by number.
    pub issues: BTreeMap<u64, IssueState>,
    pub parents: BTreeMap<u64, ParentNote>,
}

impl PullRequest {
    /// Whether the base is the default branch, on which alone closing keywords work.
    pub fn targets_default_branch(&self) -> Option<bool> {
        Some(self.base.as_ref()? == self.default_branch.as_ref()?)
    }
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
}

impl Author {
    /// The API calls an app `name[bot]`, and `gh` calls it `app/name`.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), bot: name.to_ascii_lowercase().ends_with("[bot]") || name.starts_with("app/") }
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

/// A fact that a rule asked for and that is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnknownFact {
    Title,
    Author,
    Base,
    DefaultBranch,
    Labels,
    Files,
    UnseenFiles,
    Head,
    Association,
    Size,
    Repository,
    OtherRepository,
    LinkedIssues,
    Issue(u64),
    Parent(u64),
}

impl UnknownFact {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Title => "the title is not known",
            Self::Author => "the author is not known",
            Self::Base => "the base branch is not known",
            Self::DefaultBranch => "the default branch is not known",
            Self::Labels => "the labels are not known",
            Self::Files => "the changed files are not known",
            Self::UnseenFiles => "GitHub lists only the first 3,000 changed files",
            Self::Head => "the head branch is not known",
            Self::Association => "the author's association is not known",
            Self::Size => "the size of the change is not known",
            Self::Repository => "the repository is not known",
            Self::OtherRepository => "issues of other repositories are not looked up",
            Self::LinkedIssues => "the linked issues have not been read from GitHub",
            Self::Issue(_) => "the issue has not been read from GitHub",
            Self::Parent(_) => "a cherry pick takes its parents' notes, which have not been read from GitHub",
        }
    }
}
