//! The whole report as Markdown, for a job summary, a check run or a comment.
//!
//! A first-time contributor reads it. The first screen says whether it blocks and what to do, and the rest is folded.

mod steps;

use super::{FailOn, Locator, Outcome, counted, tally, terminal};
use crate::lint::ReleaseNote;
use crate::lint::draft::{Draft, draft};
use crate::markdown::Document;
use crate::policy::Policy;
use crate::rule::{Finding, Severity};
use crate::text::limits::SHOWN_FINDINGS;
use crate::text::{PublicName, escape};

/// The Checks API and comments take 65,535 characters. This leaves room for the action's remarks.
const MOST_BYTES: usize = 62_000;
const MOST_LIST_BYTES: usize = 10_000;
const MOST_FOLD_BYTES: usize = 6_000;
const TOO_LONG: &str = "The draft is too long to show here. `prlint draft FILE` prints it.\n\n";
const MOST_CLOSES: usize = 50;
const MOST_NOTES: usize = 4;
const MOST_NOTE_BYTES: usize = 1_500;

/// Text to paste is exact, so the page must be escaped before it reaches a log.
pub fn render(outcome: &Outcome, policy: &Policy) -> String {
    let (report, locator) = (&outcome.report, outcome.locator());
    let (due, notices): (Vec<&Finding>, Vec<&Finding>) =
        report.findings.iter().partition(|finding| finding.severity > Severity::Notice);
    let problems = tally(|severity| if severity == Severity::Notice { 0 } else { report.count(severity) });
    let mut page = match &outcome.undecided {
        Some(cause) => format!(
            "## prlint could not finish\n\nThis is not about the description. It {}. Running the check again may help.\n\n",
            escape::markdown(cause)
        ),
        None => format!("## prlint: {problems} in {}\n\n", code(&outcome.source)),
    };
    page.extend(
        report.exempt.iter().map(|reason| format!("This was not checked, because {}.\n\n", escape::markdown(reason))),
    );
    let is_on_body = |finding: &&Finding| finding.is_about_text && !finding.is_on_title();
    let draft = due.iter().any(is_on_body).then(|| draft(policy, &outcome.pull_request).ok()).flatten();
    let offer = draft.as_ref().and_then(|draft| offer(draft, &outcome.pull_request.body));
    if !due.is_empty() {
        page += &opening(outcome, &due, policy);
        let lister = steps::Lister { locator: &locator, policy, todo: draft.as_ref().map_or(&[], |draft| &draft.todo) };
        let (blocking, others): (Vec<&Finding>, Vec<&Finding>) =
            due.iter().partition(|finding| !outcome.passed && outcome.fail_on.is_met_by(finding.severity));
        let titles = if blocking.is_empty() {
            ["", "What to do"]
        } else {
            ["What to do", "Also worth doing, though it does not block"]
        };
        for (title, findings) in titles.into_iter().zip([blocking, others]).filter(|(_, findings)| !findings.is_empty())
        {
            page += &format!("**{title}**\n\n{}\n", within(MOST_LIST_BYTES, lister.items(&findings)));
        }
        let further = lister.further_steps(&due);
        if offer.is_some() && !further.is_empty() {
            page += &format!("**If you use the draft below, it also needs**\n\n{}\n", within(MOST_FOLD_BYTES, further));
        }
    }
    page += &facts(outcome);
    let lister = steps::Lister { locator: &locator, policy, todo: &[] };
    let folds = [
        fold(
            "The exact places",
            due.iter().take(SHOWN_FINDINGS).filter_map(|finding| excerpt(finding, &locator)).collect(),
        ),
        fold(&counted(notices.len(), "optional suggestion"), lister.items(&notices)),
        fold("For maintainers", maintainers_notes(outcome, policy, &locator)),
    ]
    .concat();
    let room = MOST_BYTES.saturating_sub(page.len() + folds.len());
    page + offer.as_deref().map_or("", |offer| if offer.len() <= room { offer } else { TOO_LONG }) + &folds
}

/// Whether it blocks, and where to mend it.
fn opening(outcome: &Outcome, due: &[&Finding], policy: &Policy) -> String {
    let is_held_back = due.iter().any(|finding| outcome.fail_on.is_met_by(finding.severity));
    let verdict = match outcome.fail_on {
        _ if outcome.undecided.is_some() => "**What was found so far does not block the merge.**",
        _ if !outcome.passed => "**This check fails, and that blocks the merge** wherever the project requires it.",
        _ if is_held_back => {
            "**This does not block the merge yet**, since the pull request is a draft. The check will fail once it is ready for review."
        }
        FailOn::Never => "**This does not block the merge.** This project shows these points as advice.",
        FailOn::Error | FailOn::Warning => {
            "**This does not block the merge**, but a maintainer would probably ask for it."
        }
    };
    let mut text = format!("Thank you for the pull request. {verdict}");
    if due.iter().all(|finding| finding.is_about_text) {
        let is_on_title = |finding: &&Finding| finding.is_on_title();
        let part = match (due.iter().any(is_on_title), due.iter().all(is_on_title)) {
            (_, true) => "title",
            (true, false) => "title and the description",
            (false, false) => "description",
        };
        text += &format!(" Editing the {part} is enough; no new commit is needed.");
    }
    text.extend(policy.help_url.iter().map(|url| format!(" This project explains what it asks for at <{url}>.")));
    text + "\n\n"
}

/// There is nothing to offer where the draft is the description as it stands.
fn offer(draft: &Draft, body: &str) -> Option<String> {
    let rest = if draft.todo.is_empty() { "and nothing is left to do" } else { "and then do what is left of the list" };
    (!draft.body.lines().eq(body.trim_end().lines())).then(|| {
        let text = format!(
            "It has all that you wrote. Paste it in place of the description, {rest}.\n\n{}",
            escape::to_paste("markdown", &draft.body)
        );
        folded("A draft to copy", &text)
    })
}

fn excerpt(finding: &Finding, locator: &Locator<'_>) -> Option<String> {
    terminal::excerpt(finding, locator).map(|excerpt| escape::fenced("text", &excerpt) + "\n")
}

/// The policy that was used, the rules that were skipped, and for each finding why it is asked and how to change that.
fn maintainers_notes(outcome: &Outcome, policy: &Policy, locator: &Locator<'_>) -> Vec<String> {
    // The page has the project's link once, at its top.
    let is_link = |note: &&String| policy.help_url.as_ref().is_some_and(|url| note.strip_prefix("see ") == Some(url));
    let line = |finding: &Finding| {
        let place = finding.location.map(|location| format!(", {}", locator.place(location))).unwrap_or_default();
        let notes: String = finding
            .notes
            .iter()
            .filter(|note| !is_link(note))
            .map(|note| format!(" {}", steps::sentence(note)))
            .collect();
        format!("- `{}`, {}{place}.{notes}\n", finding.rule, finding.severity.name())
    };
    let skipped = outcome
        .report
        .skipped
        .iter()
        .map(|skipped| format!("- Skipped `{}`, because {}.\n", skipped.rule, skipped.fact.reason()));
    let notes: Vec<String> = skipped.chain(outcome.report.findings.iter().map(line)).collect();
    (!notes.is_empty()).then(|| policy_line(outcome, policy)).into_iter().chain(notes).collect()
}

/// Only the nearest config is named, since those that it extends may be in private repositories.
fn policy_line(outcome: &Outcome, policy: &Policy) -> String {
    let config = policy.configs.first().map_or("no config".to_owned(), |config| {
        format!(
            "the config {}{}",
            code(&config.name),
            if policy.configs.len() > 1 { " with what it extends" } else { "" }
        )
    });
    let document = Document::parse(&outcome.pull_request.body).ok();
    let template = document.and_then(|document| policy.template_for(&document).name.as_ref());
    let template = template.map_or("no template".to_owned(), |name| format!("the template {}", code(name)));
    format!("- The policy is the preset `{}`, {config}, and {template}.\n", policy.preset.name())
}

fn fold(title: &str, entries: Vec<String>) -> String {
    if entries.is_empty() { String::new() } else { folded(title, &within(MOST_FOLD_BYTES, entries)) }
}

fn folded(title: &str, text: &str) -> String {
    format!("<details>\n<summary>{title}</summary>\n\n{}\n\n</details>\n\n", text.trim_end())
}

/// As many of `entries` as fit in `room` bytes.
fn within(room: usize, entries: Vec<String>) -> String {
    let mut text = String::new();
    for (index, entry) in entries.iter().enumerate() {
        if text.len() + entry.len() > room {
            return text + &format!("\n…and {} more. The JSON report has all.\n", entries.len() - index);
        }
        text += entry;
    }
    text
}

/// What merging will do.
fn facts(outcome: &Outcome) -> String {
    let report = &outcome.report;
    let mut closes: Vec<String> = report.closes.iter().take(MOST_CLOSES).map(|issue| code(issue)).collect();
    if report.closes.len() > MOST_CLOSES {
        closes.push(format!("and {} more", report.closes.len() - MOST_CLOSES));
    }
    let mut facts = format!(
        "**Closes on merge:** {}\n\n",
        if closes.is_empty() { "no issue".to_owned() } else { closes.join(", ") }
    );
    for ReleaseNote { kind, text, .. } in report.release_notes.iter().take(MOST_NOTES) {
        let shown = escape::cut(text, text[..text.floor_char_boundary(MOST_NOTE_BYTES)].chars().count());
        facts += &format!("**Release note** (`{}`):\n\n{}\n", kind.name(), escape::fenced("text", &shown));
    }
    facts
}

/// In a code span, a reference neither links nor notifies.
pub fn code(text: &str) -> String {
    format!("`{}`", escape::line(&escape::shorten(text)).replace('`', "'"))
}
