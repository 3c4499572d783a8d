//! Runs the rules on a description, and gathers what they find into a report.

use super::effects::{closes, kinds, own_issues, release_notes};
use super::precedence::most_specific;
use super::report::{Report, Skipped};
use super::subject::{read, with_subject};
use crate::description::{Description, Substance};
use crate::facts::{PullRequest, UnknownFact};
use crate::node::Subject;
use crate::policy::Policy;
use crate::text::limits::Exceeded;

/// The verdict alone. No fix has been tried, so none may be offered as safe.
pub fn diagnose(policy: &Policy, pull_request: &PullRequest) -> Result<Report, Exceeded> {
    read(policy, pull_request)
        .map(|description| report_on(policy, pull_request, &description))
        .or_else(|exceeded| unless_exempt(policy, pull_request, exceeded))
}

/// A pull request that is not checked may be past any limit.
pub(super) fn unless_exempt(
    policy: &Policy,
    pull_request: &PullRequest,
    exceeded: Exceeded,
) -> Result<Report, Exceeded> {
    policy.skip.reason(pull_request).map(|reason| Report { exempt: Some(reason), ..Report::default() }).ok_or(exceeded)
}

pub(super) fn report_on(policy: &Policy, pull_request: &PullRequest, description: &Description<'_>) -> Report {
    let mut report = Report {
        exempt: policy.skip.reason(pull_request),
        release_notes: release_notes(description),
        closes: closes(description, pull_request),
        kinds: kinds(description, pull_request),
        own_issues: own_issues(description, pull_request),
        parents: description.parents().iter().map(|parent| parent.number).collect(),
        ..Report::default()
    };
    if report.exempt.is_none() {
        with_subject(policy, pull_request, description, |subject| match policy.skip.selects(subject) {
            Ok(true) => report.exempt = Some("the config's `skip.when` matches it".to_owned()),
            Ok(false) => judge(policy, subject, &mut report),
            Err(fact) => {
                judge(policy, subject, &mut report);
                doubt_exemption(fact, pull_request, &mut report);
            }
        });
    }
    report
}

fn judge(policy: &Policy, subject: Subject<'_>, report: &mut Report) {
    let Subject { pull_request, description, .. } = subject;
    let substance = description.substance(pull_request.title.as_deref());
    report.is_hollow = !description.filled;
    report.is_thin = description.filled && !matches!(substance, Substance::Nothing | Substance::More);
    report.could_use_files = pull_request.files.is_none() && description.filled && description.lacks_a_test_plan();
    let mut reporting = Vec::new();
    for rule in &policy.rules {
        let result = rule.evaluate(subject);
        report.skipped.extend(result.skipped.map(|(fact, severity)| Skipped {
            rule: rule.id().to_owned(),
            severity,
            fact,
        }));
        report.unknowns.extend(result.unknowns);
        if !result.findings.is_empty() {
            reporting.push((rule, result.findings));
        }
    }
    (report.findings, report.hidden) = most_specific(reporting, &subject);
    if let Some(url) = &policy.help_url {
        report.findings.iter_mut().for_each(|finding| finding.notes.push(format!("see {url}")));
    }
}

/// An exemption that hangs on an unknown fact exempts nothing, but that fact is worth fetching. Where a request for it
/// failed, the run neither passes nor blames the author.
fn doubt_exemption(fact: UnknownFact, pull_request: &PullRequest, report: &mut Report) {
    let Some(severity) = report.worst() else { return };
    report.unknowns.push(fact);
    if pull_request.is_unread(fact) {
        report.skipped.push(Skipped { rule: "skip.when".to_owned(), severity, fact });
        report.findings.iter_mut().for_each(|finding| finding.soften_for(fact));
    }
}
