//! What is known of a pull request besides what its text says.
//!
//! Each source (flags, git, JSON, GitHub) fills in what it knows of one [`PullRequest`], and
//! [`PullRequest::or`] lays one source over another.

mod change;
mod json;
mod pull_request;
mod title;
mod unknown;

pub use change::ChangeKind;
pub use json::{MOST_LISTED_FILES, PullJson};
pub use pull_request::{ASSOCIATIONS, Author, Head, IssueState, LinkedIssue, ParentNote, PullRequest, Size};
pub use title::{ConventionalTitle, is_conventional};
pub use unknown::UnknownFact;
