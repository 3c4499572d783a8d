//! An audit's totals, for a terminal, as Markdown or as JSON.

use std::cmp::Reverse;

use serde::Serialize;

use super::audit::{Example, Failure, RuleTotals, Totals};
use crate::report::counted;
use crate::report::markdown::code;
use crate::text::escape;

const BAR_WIDTH: usize = 20;
const MOST_SECTIONS: usize = 8;

pub fn terminal(totals: &Totals) -> String {
    let mut text = headline(totals) + "\n";
    let width = totals.rules.keys().map(String::len).max().unwrap_or(0);
    for (id, rule) in by_count(totals) {
        text += "\n";
        for (severity, &count) in rule.by_severity.iter().rev() {
            let (share, bar) = (share(count, totals.judged()), bar(count, totals.judged()));
            text += &format!("{id:width$}  {:7}  {count:>6}  {share:>6}  {bar}\n", severity.name());
        }
        text.extend(sections(rule).map(|(name, count)| format!("    {count} in \"{}\"\n", escape::line(name))));
        text.extend(
            rule.examples.iter().map(|example| {
                format!("    e.g. {}\n", escape::line(&format!("{}: {}", example.source, about(example))))
            }),
        );
    }
    text += &failures(totals, "", escape::line);
    let notes: String = notes(totals).map(|note| note + "\n").collect();
    if notes.is_empty() { text } else { text + "\n" + &notes }
}

pub fn markdown(totals: &Totals) -> String {
    let mut text = format!("## prlint audit\n\n{}\n\n", headline(totals));
    if !totals.rules.is_empty() {
        text += "| Rule | Severity | Pull requests | Share | | Examples |\n|---|---|--:|--:|---|---|\n";
    }
    for (id, rule) in by_count(totals) {
        let examples: Vec<String> = rule.examples.iter().map(|example| code(&example.source)).collect();
        let mut examples = examples.join(", ");
        for (severity, &count) in rule.by_severity.iter().rev() {
            let (share, bar) = (share(count, totals.judged()), bar(count, totals.judged()));
            let examples = std::mem::take(&mut examples);
            text += &format!("| `{id}` | {} | {count} | {share} | {bar} | {examples} |\n", severity.name());
        }
    }
    for (id, rule) in by_count(totals).filter(|(_, rule)| !rule.sections.is_empty()) {
        text += &format!("\n`{id}` by section:\n\n");
        text.extend(sections(rule).map(|(name, count)| format!("- {count} in {}\n", code(name))));
    }
    text += &failures(totals, "- ", code);
    notes(totals).fold(text, |text, note| text + "\n" + &note + "\n")
}

pub fn json(totals: &Totals) -> String {
    #[derive(Serialize)]
    struct Document<'a> {
        version: u8,
        #[serde(flatten)]
        totals: &'a Totals,
    }
    // Serializing fails only on a map whose keys are not strings.
    escape::json(serde_json::to_string(&Document { version: 1, totals }).unwrap_or_default()) + "\n"
}

/// A line for each pull request that was listed.
pub(super) fn failures(totals: &Totals, bullet: &str, quoted: fn(&str) -> String) -> String {
    let line = |failure: &Failure| {
        let is_plain = |url: &&String| {
            url.starts_with("http") && url.bytes().all(|byte| byte.is_ascii_alphanumeric() || b":/._-".contains(&byte))
        };
        let title = failure
            .title
            .iter()
            .filter(|title| !title.is_empty())
            .map(|title| format!(" {}", quoted(&escape::shorten(title))));
        let url = failure.url.iter().filter(is_plain).map(|url| format!(" {url}"));
        format!(
            "{bullet}{}{} ({}){}\n",
            quoted(&failure.source),
            title.collect::<String>(),
            failure.rules.join(", "),
            url.collect::<String>()
        )
    };
    let list = |(fails, title): (bool, &str)| {
        let lines: String =
            totals.failures.iter().flatten().filter(|failure| failure.only_warns != fails).map(line).collect();
        if lines.is_empty() { lines } else { format!("\n{title}:\n\n{lines}") }
    };
    [(true, "These would fail"), (false, "These would pass with a warning")].map(list).concat()
}

pub fn share(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// Where most commits keep their description, one that has none likely merged a pull request that had none either.
pub fn range(failing: usize, judged: usize, textless: usize) -> Option<String> {
    let all = judged + textless;
    (textless > 0 && judged > textless).then(|| {
        let [least, most] = [failing, failing + textless].map(|count| (100 * count + all / 2) / all);
        format!("Another {textless} left no description in their commits, and may have had none. So of all {all}, {least}% to {most}% would fail.")
    })
}

fn headline(totals: &Totals) -> String {
    if totals.total == 0 {
        return "No description was found.".to_owned();
    }
    let figure = |count: usize| format!("{count} ({})", share(count, totals.judged()));
    format!(
        "{} of {} would fail ({}).\n{}With an error: {}. With only warnings: {}.\nSaying nothing: {}. Saying nothing beyond the title: {}.",
        totals.failing,
        counted(totals.judged(), "pull request"),
        share(totals.failing, totals.judged()),
        range(totals.failing, totals.judged(), totals.textless).map(|sentence| sentence + "\n").unwrap_or_default(),
        figure(totals.with_errors),
        figure(totals.with_only_warnings),
        figure(totals.hollow),
        figure(totals.thin),
    )
}

fn notes(totals: &Totals) -> impl Iterator<Item = String> {
    let counts = [
        (totals.without_description, "commit", "held no description"),
        (totals.exempt, "pull request", "would be exempt, and no share counts them"),
        (totals.unreadable, "record", "could not be read"),
    ];
    let counts = counts
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, noun, what)| format!("{} {what}.", counted(count, noun)));
    let skipped: Vec<String> = totals.skipped.iter().map(|(id, count)| format!("`{id}` on {count}")).collect();
    let fields = totals.unreadable_fields.iter();
    let fields = fields.map(|(field, count)| format!("`{field}` could not be read in {}.", counted(*count, "record")));
    counts.chain(fields).chain(
        (!skipped.is_empty())
            .then(|| format!("Skipped, for want of a fact that only GitHub has: {}.", skipped.join(", "))),
    )
}

fn by_count(totals: &Totals) -> impl Iterator<Item = (&String, &RuleTotals)> {
    let mut rules: Vec<_> = totals.rules.iter().collect();
    rules.sort_by_key(|(_, rule)| (Reverse(rule.severity), Reverse(rule.pull_requests)));
    rules.into_iter()
}

fn sections(rule: &RuleTotals) -> impl Iterator<Item = (&String, &usize)> {
    let mut sections: Vec<_> = rule.sections.iter().collect();
    sections.sort_by_key(|(_, count)| Reverse(**count));
    sections.into_iter().take(MOST_SECTIONS)
}

fn about(example: &Example) -> &str {
    example.title.as_deref().filter(|title| !title.is_empty()).unwrap_or(&example.message)
}

fn bar(part: usize, whole: usize) -> String {
    let filled = (part * BAR_WIDTH).div_ceil(whole.max(1)).min(BAR_WIDTH);
    "█".repeat(filled) + &"░".repeat(BAR_WIDTH - filled)
}
