//! Renders reports, one module for each format. Each escapes for its own destination.

pub mod annotations;
pub mod draft;
pub mod json;
pub mod manual;
pub mod markdown;
pub mod policy;
mod position;
pub mod short;
pub mod terminal;

use clap::ValueEnum;

use crate::facts::PullRequest;
use crate::lint::{Report, Skipped};
use crate::rule::{Field, Finding, Location, Severity};
use crate::text::error::SetupError;
use crate::text::limits::SHOWN_FINDINGS;
use position::{Position, Positions};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum FailOn {
    #[default]
    Error,
    Warning,
    Never,
}

impl FailOn {
    /// A draft gets its findings, but does not fail.
    pub fn passes(self, pull_request: &PullRequest, report: &Report) -> bool {
        pull_request.draft || !report.findings.iter().any(|finding| self.is_met_by(finding.severity))
    }

    pub fn is_met_by(self, severity: Severity) -> bool {
        match self {
            Self::Error => severity == Severity::Error,
            Self::Warning => severity >= Severity::Warning,
            Self::Never => false,
        }
    }
}

/// A report, with the pull request that it is on.
pub struct Outcome {
    /// A file's name, or `owner/name#12`.
    pub source: String,
    pub pull_request: PullRequest,
    pub report: Report,
    pub fail_on: FailOn,
    pub passed: bool,
    /// What could not be read, where it decides whether this passes. It has then not passed.
    pub undecided: Option<String>,
}

impl Outcome {
    pub fn new(source: String, pull_request: PullRequest, report: Report, fail_on: FailOn) -> Self {
        let passed = fail_on.passes(&pull_request, &report);
        let decides = |skipped: &Skipped| {
            let failure = pull_request.unread.get(&skipped.fact).filter(|_| fail_on.is_met_by(skipped.severity))?;
            Some(format!("cannot read {}, which `{}` needs: {failure}", skipped.fact.subject(), skipped.rule))
        };
        let undecided = report.skipped.iter().find_map(decides).filter(|_| passed && !pull_request.draft);
        Self { passed: passed && undecided.is_none(), undecided, source, pull_request, report, fail_on }
    }

    /// Whether it has an error, or fails without one.
    pub fn needs_work(&self) -> bool {
        !self.passed || self.report.count(Severity::Error) > 0
    }

    /// An undecided outcome is a failure to run, and not one of the description.
    pub fn verdict(&self) -> Result<bool, SetupError> {
        let help = "this is not about the description; run the check again";
        self.undecided.as_ref().map_or(Ok(self.passed), |cause| Err(SetupError::new(cause).help(help)))
    }

    /// The most severe findings that people can be asked to read, in the order of the text, and
    /// how many more there are.
    fn shown(&self) -> (Vec<&Finding>, usize) {
        let mut findings: Vec<(usize, &Finding)> = self.report.findings.iter().enumerate().collect();
        findings.sort_by_key(|(_, finding)| std::cmp::Reverse(finding.severity));
        findings.truncate(SHOWN_FINDINGS);
        findings.sort_by_key(|(index, _)| *index);
        let more = self.report.findings.len() - findings.len();
        (findings.into_iter().map(|(_, finding)| finding).collect(), more)
    }

    fn locator(&self) -> Locator<'_> {
        Locator {
            title: Positions::new(self.pull_request.title.as_deref().unwrap_or_default()),
            body: Positions::new(&self.pull_request.body),
        }
    }
}

/// Finds lines and columns in one pull request.
struct Locator<'a> {
    title: Positions<'a>,
    body: Positions<'a>,
}

impl Locator<'_> {
    fn of(&self, field: Field) -> &Positions<'_> {
        if field == Field::Title { &self.title } else { &self.body }
    }

    fn start(&self, location: Location) -> Position {
        self.of(location.field).at(location.span.start)
    }

    /// `line 4`, or `the title`.
    fn place(&self, location: Location) -> String {
        if location.field == Field::Title {
            "the title".to_owned()
        } else {
            format!("line {}", self.start(location).line)
        }
    }
}

/// `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `2 errors, 1 warning`, or `no problems`.
pub fn tally(count: impl Fn(Severity) -> usize) -> String {
    let counts = Severity::ALL.into_iter().filter(|&severity| count(severity) > 0);
    let parts: Vec<String> = counts.map(|severity| counted(count(severity), severity.name())).collect();
    if parts.is_empty() { "no problems".to_owned() } else { parts.join(", ") }
}

/// A help's first line, and the text to type that follows it.
fn split_help(help: &str) -> (&str, Option<&str>) {
    help.split_once('\n').map_or((help, None), |(advice, sample)| (advice, Some(sample)))
}
