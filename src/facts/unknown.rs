//! The facts that may not be known, and how each is named to people.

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
    /// What a request for it was to read.
    pub fn subject(self) -> String {
        match self {
            Self::Files => "the changed files".to_owned(),
            Self::LinkedIssues => "the linked issues".to_owned(),
            Self::Issue(number) | Self::Parent(number) => format!("the reference #{number}"),
            _ => "the pull request".to_owned(),
        }
    }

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
