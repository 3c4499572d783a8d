//! What linting one description gives.

use serde::Serialize;

use crate::description::NoteKind;
use crate::facts::UnknownFact;
use crate::rule::{Finding, Severity};

#[derive(Debug, Default)]
pub struct Report {
    /// In the order of the text. Those with no location come last.
    pub findings: Vec<Finding>,
    pub skipped: Vec<Skipped>,
    /// Every unknown that could change the findings.
    pub unknowns: Vec<UnknownFact>,
    pub exempt: Option<String>,
    pub release_notes: Vec<ReleaseNote>,
    pub closes: Vec<String>,
    pub kinds: Vec<String>,
    /// The pull requests that it is a cherry pick of.
    pub parents: Vec<u64>,
}

/// A rule whose outcome hung on something unknown.
#[derive(Debug)]
pub struct Skipped {
    pub rule: String,
    pub severity: Severity,
    pub fact: UnknownFact,
}

/// This is also its JSON, which is a public contract.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ReleaseNote {
    pub kind: NoteKind,
    #[serde(rename = "type")]
    pub note_type: Option<String>,
    pub text: String,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}
