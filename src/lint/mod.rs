//! The engine: a policy and a pull request in, a report out. It touches nothing outside.

pub mod examples;
pub mod fix;

use rustc_hash::FxHashSet;

use crate::description::pull_request::{PullRequest, UnknownFact};
use crate::description::{Description, NoteKind};
use crate::markdown::Document;
use crate::node::{Lines, Subject};
use crate::policy::Policy;
use crate::rule::{Condition, Field, Finding, Rule, Severity};
use crate::template::{self, Template};
use crate::text::limits::Exceeded;
use crate::text::span::SpanSet;

#[derive(Debug, Default)]
pub struct Report {
    /// In the order of the text. Those with no location come last.
    pub findings: Vec<Finding>,
    pub skipped: Vec<Skipped>,
    /// Every unknown that could change the findings.
    pub unknowns: Vec<UnknownFact>,
    pub exempt: Option<String>,
    pub release_note: Option<(NoteKind, String)>,
    pub closes: Vec<String>,
}

/// A rule whose outcome hung on something unknown.
#[derive(Debug)]
pub struct Skipped {
    pub rule: String,
    pub severity: Severity,
    pub fact: UnknownFact,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

pub fn lint(policy: &Policy, pull_request: &PullRequest) -> Result<Report, Exceeded> {
    let description = read(policy, pull_request)?;
    let mut report = Report {
        exempt: policy.skip.reason(pull_request),
        release_note: description
            .release_note()
            .map(|note| (note.kind, description.document.raw(note.value).to_owned())),
        closes: closes(&description, pull_request),
        ..Report::default()
    };
    if report.exempt.is_some() {
        return Ok(report);
    }
    let lines = Lines::default();
    let subject =
        Subject { pull_request, description: &description, lines: &lines, settings: &policy.settings, params: &[] };
    let mut reporting = Vec::new();
    for rule in &policy.rules {
        let verdict = rule.evaluate(subject);
        report.skipped.extend(verdict.skipped.map(|(fact, severity)| Skipped {
            rule: rule.id().to_owned(),
            severity,
            fact,
        }));
        report.unknowns.extend(verdict.unknowns);
        if !verdict.findings.is_empty() {
            reporting.push((rule, verdict.findings));
        }
    }
    report.findings = most_specific(reporting, &description);
    Ok(report)
}

/// The description, read against the template that is closest to it.
pub fn read<'a>(policy: &'a Policy, pull_request: &'a PullRequest) -> Result<Description<'a>, Exceeded> {
    let document = Document::parse(&pull_request.body)?;
    let template = template::closest(&policy.templates, &document).unwrap_or(&policy.no_template);
    Ok(Description::read(document, template, policy.read_options(pull_request.host.as_deref())))
}

/// Whether `condition` holds of a blank description that is read against `template`.
pub fn holds_of_template(policy: &Policy, template: &Template, condition: &Condition) -> bool {
    Document::parse("").is_ok_and(|blank| {
        let (description, pull_request) =
            (&Description::read(blank, template, policy.read_options(None)), &PullRequest::default());
        condition.holds(Subject { pull_request, description, lines: &Lines::default(), settings: &[], params: &[] })
    })
}

fn closes(description: &Description<'_>, pull_request: &PullRequest) -> Vec<String> {
    if pull_request.targets_default_branch() == Some(false) {
        return Vec::new();
    }
    let mut seen = FxHashSet::default();
    let named = description.closing_references().map(|reference| reference.short(pull_request.repository.as_deref()));
    named.filter(|name| seen.insert(name.to_lowercase())).collect()
}

/// One fault gets one finding.
fn most_specific(reporting: Vec<(&Rule, Vec<Finding>)>, description: &Description<'_>) -> Vec<Finding> {
    let whole = Some(description.document.whole());
    let exclusive = reporting
        .iter()
        .filter(|(rule, _)| rule.exclusive)
        .flat_map(|(_, findings)| findings)
        .map(|finding| finding.severity)
        .max();
    let superiors = |rule: &Rule| {
        let named = reporting.iter().filter(|(other, _)| rule.yields_to.iter().any(|id| id.get_ref() == other.id()));
        let findings = named.flat_map(|(_, findings)| findings);
        let is_on_body = findings.clone().any(|finding| finding.location.is_none() && finding.extent == whole);
        (is_on_body, findings.filter_map(|finding| finding.extent).collect::<SpanSet>())
    };
    let superiors: Vec<(bool, SpanSet)> = reporting.iter().map(|(rule, _)| superiors(rule)).collect();
    let mut kept: Vec<Finding> = Vec::new();
    for ((rule, findings), (is_on_body, spans)) in reporting.into_iter().zip(superiors) {
        kept.extend(findings.into_iter().filter(|finding| {
            let is_on_title = finding.location.is_some_and(|location| location.field == Field::Title);
            let is_excluded = !rule.exclusive && Some(finding.severity) <= exclusive;
            is_on_title || !(is_excluded || is_on_body || finding.extent.is_some_and(|extent| spans.touches(extent)))
        }));
    }
    kept.sort_by_key(|finding| (finding.location.is_none(), finding.location));
    kept.dedup_by(|a, b| a.location == b.location && a.rule == b.rule && a.message == b.message);
    kept
}
