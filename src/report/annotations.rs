//! Findings as annotations, for workflow commands and the Checks API.
//!
//! A description is not a file, so GitHub cannot draw on it. Each annotation therefore has the
//! place in its title and the excerpt in its message.

use super::{Outcome, counted, terminal};
use crate::rule::{Finding, Severity};
use crate::text::escape;

/// The runner keeps this many annotations of each level for one step.
const MOST_PER_LEVEL: usize = 10;
/// The runner cuts a message at 4,096 UTF-16 units, and a character may take two.
const LONGEST_MESSAGE: usize = 1_900;
const LONGEST_TITLE: usize = 255;

#[derive(Clone)]
pub struct Annotation {
    pub severity: Severity,
    pub title: String,
    pub message: String,
    /// A file of the repository, and a line in it.
    pub file: Option<(String, usize)>,
}

impl Annotation {
    /// Something that prlint has to say about its own run.
    pub fn remark(severity: Severity, message: &str) -> Self {
        Self {
            severity,
            file: None,
            title: "prlint".to_owned(),
            message: clip(escape::lines(message.trim_end()), LONGEST_MESSAGE),
        }
    }
}

/// The first `most` findings of each severity, errors first.
pub fn of(outcome: &Outcome, most: usize) -> Vec<Annotation> {
    let locator = outcome.locator();
    let annotate = |finding: &Finding| {
        let place = finding.location.map(|location| format!(" ({})", locator.place(location)));
        let help = finding.full_help().map(|help| format!("help: {}", escape::lines(&help)));
        let parts: Vec<String> = [Some(escape::line(&finding.message)), terminal::excerpt(finding, &locator), help]
            .into_iter()
            .flatten()
            .collect();
        let title = format!("{}{}", finding.rule, place.unwrap_or_default());
        Annotation {
            severity: finding.severity,
            file: finding.file.clone(),
            title: clip(title, LONGEST_TITLE),
            message: clip(parts.join("\n\n"), LONGEST_MESSAGE),
        }
    };
    let of_severity =
        |severity: Severity| outcome.report.findings.iter().filter(move |finding| finding.severity == severity);
    Severity::ALL.into_iter().flat_map(|severity| of_severity(severity).take(most)).map(annotate).collect()
}

/// Workflow commands for `remarks` and the findings of `outcomes`, within the runner's caps.
pub fn commands(remarks: &[Annotation], outcomes: &[Outcome]) -> String {
    let found = outcomes.iter().flat_map(|outcome| {
        let source = if outcomes.len() > 1 { format!("{}: ", escape::line(&outcome.source)) } else { String::new() };
        of(outcome, MOST_PER_LEVEL)
            .into_iter()
            .map(move |annotation| Annotation { title: format!("{source}{}", annotation.title), ..annotation })
    });
    let all: Vec<Annotation> = remarks.iter().cloned().chain(found).collect();
    let mut commands = String::new();
    for severity in Severity::ALL {
        let level = severity.name();
        let remarked = remarks.iter().filter(|remark| remark.severity == severity).count();
        let total = remarked + outcomes.iter().map(|outcome| outcome.report.count(severity)).sum::<usize>();
        let more = (total > MOST_PER_LEVEL).then(|| {
            format!(
                "…and {}, which GitHub has no room to show here.",
                counted(total - MOST_PER_LEVEL, &format!("more {level}"))
            )
        });
        for (index, annotation) in
            all.iter().filter(|annotation| annotation.severity == severity).take(MOST_PER_LEVEL).enumerate()
        {
            let tail = more.as_ref().filter(|_| index + 1 == MOST_PER_LEVEL).map(|more| format!("\n\n{more}"));
            let title = property(&annotation.title);
            let file = annotation
                .file
                .as_ref()
                .map(|(path, line)| format!(",file={},line={line}", property(path)))
                .unwrap_or_default();
            commands += &format!(
                "::{level} title={title}{file}::{}\n",
                data(&(annotation.message.clone() + &tail.unwrap_or_default()))
            );
        }
    }
    commands
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn clip(text: String, most: usize) -> String {
    match text.char_indices().nth(most - 1) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
