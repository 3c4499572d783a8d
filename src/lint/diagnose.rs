//! Reads a description, runs the rules, and keeps one finding for each fault.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::report::{ReleaseNote, Report, Skipped};
use crate::description::{CommandForm, Description, Note, NoteForm, NoteKind, NoteReader, Says, Substance};
use crate::facts::PullRequest;
use crate::markdown::Document;
use crate::node::{Memo, Subject};
use crate::policy::Policy;
use crate::rule::{Field, Finding, Rule};
use crate::template::Template;
use crate::text::limits::Exceeded;
use crate::text::span::SpanSet;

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
    if report.exempt.is_some() {
        return report;
    }
    let substance = description.substance(pull_request.title.as_deref());
    report.is_hollow = !description.filled;
    report.is_thin = description.filled && !matches!(substance, Substance::Nothing | Substance::More);
    report.could_use_files = pull_request.files.is_none() && description.filled && description.lacks_a_test_plan();
    let mut reporting = Vec::new();
    let verdicts: Vec<_> = with_subject(policy, pull_request, description, |subject| {
        policy.rules.iter().map(|rule| rule.evaluate(subject)).collect()
    });
    for (rule, verdict) in policy.rules.iter().zip(verdicts) {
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
    (report.findings, report.hidden) = most_specific(reporting, description);
    if let Some(url) = &policy.help_url {
        report.findings.iter_mut().for_each(|finding| finding.notes.push(format!("see {url}")));
    }
    report
}

/// The description, read against the template that is closest to it.
pub fn read<'a>(policy: &'a Policy, pull_request: &'a PullRequest) -> Result<Description<'a>, Exceeded> {
    let document = Document::parse(&pull_request.body)?;
    let template = policy.template_for(&document);
    Ok(Description::read(document, template, policy.read_options(pull_request.host.as_deref())))
}

/// Calls `work` with all that rules can select from.
pub fn with_subject<T>(
    policy: &Policy,
    pull_request: &PullRequest,
    description: &Description<'_>,
    work: impl FnOnce(Subject<'_>) -> T,
) -> T {
    let (settings, enforced) = (&policy.settings[..], &policy.enforced[..]);
    let subject =
        Subject { pull_request, description, memo: &Memo::default(), settings, params: &[], enforced, conditions: &[] };
    let conditions: Vec<_> = policy.conditions.iter().map(|condition| condition.holds(subject)).collect();
    work(Subject { memo: &Memo::default(), conditions: &conditions, ..subject })
}

/// The same for a blank description that is read against `template`.
pub fn with_blank_subject<T>(policy: &Policy, template: &Template, work: impl FnOnce(Subject<'_>) -> T) -> Option<T> {
    let description = Description::read(Document::parse("").ok()?, template, policy.read_options(None));
    Some(with_subject(policy, &PullRequest::default(), &description, work))
}

/// Where the template lets the note be removed, a description without one has none.
pub fn release_notes(description: &Description<'_>) -> Vec<ReleaseNote> {
    let (document, is_prow) = (&description.document, description.note_reader == NoteReader::Prow);
    if description.notes.is_empty()
        && description.release_notes().next().is_none()
        && !is_prow
        && description.template.lets_note_go()
    {
        return vec![ReleaseNote {
            kind: NoteKind::None,
            note_type: None,
            text: String::new(),
            points_at_title: false,
        }];
    }
    let published = |note: &Note| ReleaseNote {
        kind: note.kind,
        points_at_title: note.says == Says::SeeTitle,
        note_type: Some(document.raw(note.note_type).to_owned()).filter(|name| !name.is_empty()),
        text: if is_prow && note.form != NoteForm::Answer || note.clean.is_empty() {
            document.raw(note.value).to_owned()
        } else {
            note.clean.clone()
        },
    };
    description.release_notes().map(published).collect()
}

/// What its `/kind` commands and `kind/` labels say, in lower case.
pub fn kinds(description: &Description<'_>, pull_request: &PullRequest) -> Vec<String> {
    let document = &description.document;
    let commands = description.commands.iter().filter(|command| {
        command.form == CommandForm::Plain
            && document.raw(command.name).eq_ignore_ascii_case("kind")
            && !command.value.is_empty()
    });
    let labels = pull_request.labels.iter().flatten().filter_map(|label| label.strip_prefix("kind/"));
    commands.map(|command| document.raw(command.value)).chain(labels).map(str::to_lowercase).collect()
}

fn own_issues(description: &Description<'_>, pull_request: &PullRequest) -> BTreeSet<u64> {
    let local =
        description.closing_references().filter(|reference| reference.is_local(pull_request.repository.as_deref()));
    local.map(|reference| reference.number).collect()
}

fn closes(description: &Description<'_>, pull_request: &PullRequest) -> Vec<String> {
    if pull_request.targets_default_branch() == Some(false) && !pull_request.is_stacked() {
        return Vec::new();
    }
    let mut seen = FxHashSet::default();
    let named = description.closing_references().map(|reference| reference.short(pull_request.repository.as_deref()));
    named.filter(|name| seen.insert(name.to_lowercase())).collect()
}

/// One fault gets one finding. The second list has those that an exclusive finding hides.
fn most_specific(reporting: Vec<(&Rule, Vec<Finding>)>, description: &Description<'_>) -> (Vec<Finding>, Vec<Finding>) {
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
    let (mut kept, mut hidden) = (Vec::new(), Vec::new());
    for ((rule, findings), (is_on_body, spans)) in reporting.into_iter().zip(superiors) {
        for finding in findings {
            let is_on_title = finding.location.is_some_and(|location| location.field == Field::Title);
            let yields = is_on_body || finding.extent.is_some_and(|extent| spans.touches(extent));
            let is_excluded = !rule.exclusive && Some(finding.severity) <= exclusive;
            if is_on_title || !yields && !is_excluded {
                kept.push(finding);
            } else if !yields {
                hidden.push(finding);
            }
        }
    }
    (in_order(kept), in_order(hidden))
}

fn in_order(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| (finding.location.is_none(), finding.location));
    findings.dedup_by(|a, b| a.location == b.location && a.rule == b.rule && a.message == b.message);
    findings
}
