//! What linting one description gives.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::description::NoteKind;
use crate::facts::UnknownFact;
use crate::rule::{Finding, Severity};

#[derive(Debug, Default)]
pub struct Report {
    /// In the order of the text. Those with no location come last.
    pub findings: Vec<Finding>,
    /// The findings that an exclusive one hides. Only a draft has a use for them.
    pub hidden: Vec<Finding>,
    pub skipped: Vec<Skipped>,
    /// Every unknown that could change the findings.
    pub unknowns: Vec<UnknownFact>,
    /// The changed files are not known, and might show that no test plan is needed.
    pub could_use_files: bool,
    /// The author said nothing.
    pub is_hollow: bool,
    /// The author said something, but nothing beyond the title.
    pub is_thin: bool,
    pub exempt: Option<String>,
    pub release_notes: Vec<ReleaseNote>,
    pub closes: Vec<String>,
    /// The numbers in this repository that follow a closing keyword, whatever the base is.
    pub own_issues: BTreeSet<u64>,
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
    /// It only says "same as the title", so there is no text to publish.
    #[serde(skip)]
    pub points_at_title: bool,
}

impl Report {
    /// The findings and the hidden ones together, in the order of the text.
    pub(super) fn into_every_finding(mut self) -> Vec<Finding> {
        self.findings.append(&mut self.hidden);
        self.findings.sort_by_key(|finding| (finding.location.is_none(), finding.location));
        self.findings
    }

    /// Whether knowing the changed files could change the findings.
    pub fn hangs_on_files(&self) -> bool {
        self.could_use_files || self.unknowns.contains(&UnknownFact::Files)
    }

    /// The highest severity among the findings, if there are any.
    pub fn worst(&self) -> Option<Severity> {
        self.findings.iter().map(|finding| finding.severity).max()
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings_of(severity).count()
    }

    pub fn findings_of(&self, severity: Severity) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.severity == severity)
    }
}
