//! Tries a fix before it is called safe, whatever its rule claims.

use std::collections::BTreeSet;

use super::diagnose::report_on;
use super::read;
use super::report::Report;
use crate::description::{Description, Note, NoteKind, Says};
use crate::facts::PullRequest;
use crate::markdown::{ByteKind, Document};
use crate::policy::Policy;
use crate::rule::{Finding, Fix, Safety};
use crate::text::span::{Span, SpanSet};

/// How many times a text of this length may be linted to try its fixes.
pub(super) fn trials(length: usize) -> usize {
    (1_000_000 / length.max(1)).clamp(6, 100)
}

/// Tries each fix that its rule calls safe, and marks those that fail the trial as unsafe.
pub(super) fn try_fixes(
    policy: &Policy,
    pull_request: &PullRequest,
    description: &Description<'_>,
    mut report: Report,
) -> Report {
    let is_claimed = |finding: &Finding| finding.fix.as_ref().is_some_and(|fix| fix.safety == Safety::Safe);
    let claimed: Vec<usize> = (0..report.findings.len()).filter(|&index| is_claimed(&report.findings[index])).collect();
    // One by one where there are few. Else all at once, and by halves to find the harmful ones.
    let mut left = trials(pull_request.body.len());
    let mut batches: Vec<&[usize]> = claimed.chunks(if claimed.len() <= left { 1 } else { claimed.len() }).collect();
    while let Some(batch) = batches.pop() {
        let findings: Vec<&Finding> = batch.iter().map(|&index| &report.findings[index]).collect();
        let trial = (left > 0).then(|| Trial::run(policy, pull_request, (description, &report), &findings)).flatten();
        left = left.saturating_sub(1);
        if trial.is_some_and(|trial| trial.is_safe) {
            continue;
        }
        if batch.len() > 1 && left > 0 {
            batches.extend(batch.chunks(batch.len().div_ceil(2)));
            continue;
        }
        for &index in batch {
            report.findings[index].fix.iter_mut().for_each(|fix| fix.safety = Safety::Unsafe);
        }
    }
    report
}

/// A description after some fixes that did mend what they were for.
pub(super) struct Trial {
    pub pull_request: PullRequest,
    pub report: Report,
    pub applied: usize,
    /// The same issues close, the notes are the same, and all other text is shown as it was.
    pub is_safe: bool,
}

impl Trial {
    pub fn run(
        policy: &Policy,
        pull_request: &PullRequest,
        (before, report): (&Description<'_>, &Report),
        findings: &[&Finding],
    ) -> Option<Self> {
        let Edited { body, applied, replaced, written } = edit(&pull_request.body, findings);
        let pull_request = PullRequest { body, ..pull_request.clone() };
        let after = read(policy, &pull_request).ok()?;
        let is_safe = closing(before).eq(closing(&after))
            && has_same_notes(before, &after)
            && shown(&before.document, &replaced).eq(shown(&after.document, &written));
        let fixed =
            Some(report_on(policy, &pull_request, &after)).filter(|fixed| is_progress(report, fixed, findings))?;
        Some(Self { pull_request, report: fixed, applied, is_safe })
    }
}

struct Edited {
    body: String,
    applied: usize,
    /// Where the edits are in the old text, and in the new.
    replaced: SpanSet,
    written: SpanSet,
}

/// Makes as many of these findings' fixes as do not overlap.
fn edit(text: &str, findings: &[&Finding]) -> Edited {
    let mut fixes: Vec<&Fix> = findings.iter().filter_map(|finding| finding.fix.as_ref()).collect();
    fixes.sort_by_key(|fix| fix.edits.first().map(|edit| edit.start));
    let (mut body, mut copied, mut applied) = (String::with_capacity(text.len()), 0, 0);
    let (mut replaced, mut written) = (Vec::new(), Vec::new());
    for fix in fixes {
        if fix.edits.first().is_some_and(|first| first.start >= copied) {
            for edit in &fix.edits {
                body.push_str(text.get(copied..edit.start).unwrap_or_default());
                replaced.push(Span::new(edit.start, edit.end));
                written.push(Span::new(body.len(), body.len() + edit.replacement.len()));
                body.push_str(&edit.replacement);
                copied = edit.end;
            }
            applied += 1;
        }
    }
    body.push_str(text.get(copied..).unwrap_or_default());
    Edited { body, applied, replaced: replaced.into_iter().collect(), written: written.into_iter().collect() }
}

/// A fix that leaves its own finding standing would be applied for ever.
fn is_progress(before: &Report, after: &Report, fixed: &[&Finding]) -> bool {
    let faults: BTreeSet<(&str, &str)> = fixed.iter().map(|finding| (&*finding.rule, &*finding.message)).collect();
    let count = |report: &Report| {
        report.findings.iter().filter(|finding| faults.contains(&(&*finding.rule, &*finding.message))).count()
    };
    count(after) < count(before)
}

fn closing(description: &Description<'_>) -> impl Iterator<Item = String> {
    description.closing_references().map(|reference| reference.short(None))
}

/// One spelling of none may become another, and text becomes a note only if the author called it that.
fn has_same_notes(before: &Description<'_>, after: &Description<'_>) -> bool {
    let words = |note: &Note| (note.says != Says::None).then(|| note.clean.split_whitespace().collect::<String>());
    let (was, is): (Vec<_>, Vec<_>) =
        (before.release_notes().map(words).collect(), after.release_notes().map(words).collect());
    let named = before.notes.iter().filter(|note| note.is_named && note.kind != NoteKind::Blank);
    was == is || was.is_empty() && named.map(words).eq(is)
}

/// For each letter and digit outside `edited`, whether it is prose, code or hidden.
fn shown(document: &Document<'_>, edited: &SpanSet) -> impl Iterator<Item = ByteKind> {
    let letters = document.source().char_indices().filter(|(_, c)| c.is_alphanumeric());
    let kept =
        letters.filter(|&(at, c)| !edited.covers(document.normalized.original(Span::new(at, at + c.len_utf8()))));
    kept.map(|(at, _)| match document.byte_kind(at) {
        ByteKind::CodeSpan => ByteKind::CodeBlock,
        kind => kind,
    })
}
