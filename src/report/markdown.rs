//! The whole report as Markdown, for a job summary, a check run or a comment.

use super::{Locator, Outcome, counted, split_help, tally, terminal};
use crate::lint::ReleaseNote;
use crate::lint::draft::{Draft, draft};
use crate::policy::Policy;
use crate::rule::{Field, Finding, Severity};
use crate::text::{PublicName, escape};

/// The Checks API and comments take 65,535 characters, so no report is longer.
const MOST_BYTES: usize = 64_000;
const MOST_FINDINGS_BYTES: usize = 36_000;
const FEWEST_FINDINGS_BYTES: usize = 4_000;
const TOO_LONG: &str = "The draft is too long to show here. `prlint draft FILE` prints it.\n\n";
const MOST_CLOSES: usize = 50;
const MOST_NOTES: usize = 4;
const MOST_NOTE_BYTES: usize = 1_500;

/// Text to paste is exact, so the page must be escaped before it reaches a log.
pub fn render(outcome: &Outcome, policy: &Policy) -> String {
    let report = &outcome.report;
    let mut page = format!("## prlint: {} in {}\n\n", tally(|severity| report.count(severity)), code(&outcome.source));
    if let Some(reason) = &report.exempt {
        page += &format!("This was not checked, because {}.\n\n", escape::markdown(reason));
    } else if outcome.pull_request.draft && !report.findings.is_empty() {
        page += "This is a draft, so nothing here fails the check yet.\n\n";
    } else if !report.findings.is_empty() {
        page += "Thank you for the pull request.";
        if report.findings.iter().all(|finding| finding.is_about_text) {
            let what = if report
                .findings
                .iter()
                .any(|finding| finding.location.is_some_and(|location| location.field == Field::Title))
            {
                "title or description"
            } else {
                "description"
            };
            page += &format!(" To mend these, edit the {what}; no new commit is needed.");
        }
        page += "\n\n";
    }
    if let Some(url) = policy.help_url.as_ref().filter(|_| !report.findings.is_empty()) {
        page += &format!("This project explains what it asks for at <{url}>.\n\n");
    }
    let facts = facts(outcome);
    let is_due = report.findings.iter().any(|finding| finding.is_about_text && finding.severity > Severity::Notice);
    if is_due {
        let room = MOST_BYTES.saturating_sub(page.len() + facts.len() + FEWEST_FINDINGS_BYTES);
        let draft =
            (outcome.pull_request.body.len() <= room).then(|| draft(policy, &outcome.pull_request).ok()).flatten();
        page += draft.as_ref().map(offer).filter(|offer| offer.len() <= room).as_deref().unwrap_or(TOO_LONG);
    }
    page += &findings(outcome, policy, MOST_FINDINGS_BYTES.min(MOST_BYTES.saturating_sub(page.len() + facts.len())));
    page + &facts
}

/// The list of what is left to do, and the draft that its line numbers are of.
fn offer(draft: &Draft) -> String {
    let steps = match draft.todo[..] {
        [] => "Paste this in place of the description, and nothing is left to do.\n".to_owned(),
        _ => format!(
            "Copy the draft below, do these in it, and paste it in place of the description.\n\n{}",
            super::draft::markdown(&draft.todo)
        ),
    };
    format!("{steps}\n{}\n### What was found\n\n", escape::to_paste("markdown", &draft.body))
}

fn findings(outcome: &Outcome, policy: &Policy, room: usize) -> String {
    let locator = outcome.locator();
    let mut text = String::new();
    let mut left = outcome.report.findings.len();
    let by_severity = Severity::ALL
        .into_iter()
        .flat_map(|severity| outcome.report.findings.iter().filter(move |finding| finding.severity == severity));
    for entry in by_severity.map(|finding| entry(finding, policy, &locator)) {
        if text.len() + entry.len() > room {
            return text + &format!("…and {}. The JSON report has all.\n\n", counted(left, "more finding"));
        }
        text += &entry;
        left -= 1;
    }
    text
}

fn entry(finding: &Finding, policy: &Policy, locator: &Locator<'_>) -> String {
    let place = finding.location.map(|location| format!(", {}", locator.place(location)));
    let mut entry = format!(
        "**{}** `{}`{}: {}\n\n",
        finding.severity.name(),
        finding.rule,
        place.unwrap_or_default(),
        escape::markdown(&finding.message)
    );
    if let Some(excerpt) = terminal::excerpt(finding, locator) {
        entry += &(escape::fenced("text", &excerpt) + "\n");
    }
    if let Some((advice, sample)) = finding.help.as_deref().map(split_help) {
        entry += &format!("Help: {}\n\n", escape::markdown(advice));
        entry.extend(sample.map(|sample| escape::to_paste("text", sample) + "\n"));
    }
    // The page has the project's link once, at its top.
    let is_link = |note: &&String| policy.help_url.as_ref().is_some_and(|url| note.strip_prefix("see ") == Some(url));
    entry.extend(
        finding.notes.iter().filter(|note| !is_link(note)).map(|note| format!("Note: {}\n\n", escape::markdown(note))),
    );
    entry
}

/// What merging will do, and what was not checked.
fn facts(outcome: &Outcome) -> String {
    let report = &outcome.report;
    let mut closes: Vec<String> = report.closes.iter().take(MOST_CLOSES).map(|issue| code(issue)).collect();
    closes
        .extend((report.closes.len() > MOST_CLOSES).then(|| format!("and {} more", report.closes.len() - MOST_CLOSES)));
    let mut facts = format!(
        "**Closes on merge:** {}\n\n",
        if closes.is_empty() { "no issue".to_owned() } else { closes.join(", ") }
    );
    for ReleaseNote { kind, text, .. } in report.release_notes.iter().take(MOST_NOTES) {
        let shown = &text[..text.floor_char_boundary(MOST_NOTE_BYTES)];
        let ellipsis = if shown.len() < text.len() { "…" } else { "" };
        facts += &format!(
            "**Release note** (`{}`):\n\n{}\n",
            kind.name(),
            escape::fenced("text", &format!("{shown}{ellipsis}"))
        );
    }
    for skipped in &report.skipped {
        facts += &format!("Skipped `{}`, because {}.\n\n", skipped.rule, skipped.fact.reason());
    }
    facts
}

/// In a code span, a reference neither links nor notifies.
pub fn code(text: &str) -> String {
    format!("`{}`", escape::line(&escape::shorten(text)).replace('`', "'"))
}
