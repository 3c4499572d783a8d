//! The whole report as Markdown, for a job summary, a check run or a comment.

use super::{Locator, Outcome, counted, split_help, tally, terminal};
use crate::lint::ReleaseNote;
use crate::rule::{Finding, Severity};
use crate::text::escape;

/// The Checks API and comments take 65,535 characters, so no report is longer.
const MOST_BYTES: usize = 64_000;
const MOST_FINDINGS_BYTES: usize = 36_000;
const MOST_CLOSES: usize = 50;
const MOST_NOTES: usize = 4;
const MOST_NOTE_BYTES: usize = 1_500;

/// `fixed` is the description after every fix, if any applied. Text to paste is exact, so the page
/// must be escaped before it reaches a log.
pub fn render(outcome: &Outcome, fixed: Option<&str>) -> String {
    let report = &outcome.report;
    let mut page = format!("## prlint: {} in {}\n\n", tally(|severity| report.count(severity)), code(&outcome.source));
    if let Some(reason) = &report.exempt {
        page += &format!("This was not checked, because {}.\n\n", escape::markdown(reason));
    } else if outcome.pull_request.draft && !report.findings.is_empty() {
        page += "This is a draft, so nothing here fails the check yet.\n\n";
    } else if !report.findings.is_empty() {
        page += "Thank you for the pull request. Editing its description is enough to mend these; no new commit is needed.\n\n";
    }
    page += &findings(outcome);
    let facts = facts(outcome);
    if let Some(fixed) = fixed {
        let offer = format!(
            "<details><summary>The description with the suggested fixes, ready to paste</summary>\n\nRead it first: a fix can change which issues close.\n\n{}\n</details>\n\n",
            escape::to_paste("markdown", fixed)
        );
        if page.len() + offer.len() + facts.len() <= MOST_BYTES {
            page += &offer;
        }
    }
    page + &facts
}

fn findings(outcome: &Outcome) -> String {
    let locator = outcome.locator();
    let mut text = String::new();
    let mut left = outcome.report.findings.len();
    let by_severity = Severity::ALL
        .into_iter()
        .flat_map(|severity| outcome.report.findings.iter().filter(move |finding| finding.severity == severity));
    for entry in by_severity.map(|finding| entry(finding, &locator)) {
        if text.len() + entry.len() > MOST_FINDINGS_BYTES {
            return text + &format!("…and {}. The JSON report has all.\n\n", counted(left, "more finding"));
        }
        text += &entry;
        left -= 1;
    }
    text
}

fn entry(finding: &Finding, locator: &Locator<'_>) -> String {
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
    entry.extend(finding.notes.iter().map(|note| format!("Note: {}\n\n", escape::markdown(note))));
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
