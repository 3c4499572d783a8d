//! Findings as a numbered list of what to do.

use crate::rule::written::Task;
use rustc_hash::{FxHashMap, FxHashSet};

use super::code;
use crate::lint::draft::Todo;
use crate::policy::Policy;
use crate::report::{Locator, split_help};
use crate::rule::{Field, Finding};
use crate::text::escape;
use crate::text::script::capitalised;

/// An item lists at most this many places or steps.
const MOST_DETAILS: usize = 25;
const LONGEST_STEP: usize = 200;

pub(super) struct Lister<'a> {
    pub locator: &'a Locator<'a>,
    pub policy: &'a Policy,
    /// The draft's steps.
    pub todo: &'a [Todo],
}

impl Lister<'_> {
    /// Findings that say the same, such as those on several boxes, share an item.
    pub fn items(&self, findings: &[&Finding]) -> Vec<String> {
        let (mut groups, mut by_words): (Vec<Vec<&Finding>>, FxHashMap<_, usize>) = Default::default();
        for finding in findings {
            let index = *by_words.entry((&finding.message, &finding.help, &finding.added_help)).or_insert(groups.len());
            match groups.get_mut(index) {
                Some(group) => group.push(finding),
                None => groups.push(vec![finding]),
            }
        }
        groups.iter().zip(1..).map(|(group, number)| numbered(number, &self.item(group))).collect()
    }

    /// The draft's steps that none of `findings` asks for. A draft puts back sections whose absence was no fault.
    pub fn further_steps(&self, findings: &[&Finding]) -> Vec<String> {
        if self.todo.len() > 1 && findings.iter().any(|finding| self.hides_others(finding)) {
            return Vec::new();
        }
        let asked: FxHashSet<_> = findings.iter().map(|finding| (finding.task, finding.section.as_ref())).collect();
        let tasks: FxHashSet<Task> = asked.iter().map(|(task, _)| *task).collect();
        let is_asked = |todo: &Todo| match todo.need {
            Task::Answer | Task::Choice => {
                asked.contains(&(todo.need, todo.section.as_ref()))
                    || todo.is_of_whole && asked.contains(&(todo.need, None))
            }
            Task::Other => findings.iter().take(MOST_DETAILS).any(|finding| todo.ask.starts_with(&finding.message)),
            need => tasks.contains(&need),
        };
        self.todo.iter().filter(|todo| !is_asked(todo)).map(|todo| format!("- {}\n", step(todo))).collect()
    }

    /// Such a finding, as on an empty description, stands for every step of the draft.
    fn hides_others(&self, finding: &Finding) -> bool {
        self.policy.rule(&finding.rule).is_ok_and(|rule| rule.exclusive)
    }

    fn item(&self, group: &[&Finding]) -> String {
        let first = group[0];
        let (advice, sample) = first.help.as_deref().map(split_help).unzip();
        let steps = if self.hides_others(first) { self.todo } else { &[] };
        let quotes = !first.message.contains('`');
        let (place, mut details): (Option<String>, Vec<String>) = match (group, first.location) {
            _ if steps.len() > 1 => (None, steps.iter().map(step).collect()),
            ([_], location) if !quotes => (location.map(|location| self.locator.place(location)), Vec::new()),
            ([_], Some(location)) if location.field == Field::Title => (None, Vec::new()),
            _ => (None, group.iter().filter_map(|finding| self.quote(finding)).collect()),
        };
        if let Some(more) = details.len().checked_sub(MOST_DETAILS).filter(|&more| more > 0) {
            details.splice(MOST_DETAILS.., [format!("…and {more} more")]);
        }
        let mut text =
            sentence(&place.map_or_else(|| first.message.clone(), |place| format!("{} ({place})", first.message)));
        text.extend(
            first.added_help.iter().map(String::as_str).chain(advice).map(|advice| format!(" {}", sentence(advice))),
        );
        text.extend(details.iter().map(|detail| format!("\n- {detail}")));
        let sample = sample
            .flatten()
            .filter(|_| steps.len() <= 1)
            .map(|sample| sample.replace("\r\n", "\n").replace('\r', "\n"));
        text.extend(sample.map(|sample| format!("\n\n{}", escape::to_paste("text", &sample))));
        text
    }

    /// The place, and the first line of what stands there.
    fn quote(&self, finding: &Finding) -> Option<String> {
        let location = finding.location?;
        let text = location.span.of(self.locator.of(location.field).text).trim().lines().next().unwrap_or_default();
        let place = capitalised(&self.locator.place(location));
        Some(if text.is_empty() || text.starts_with("```") || location.field == Field::Title {
            place
        } else {
            format!("{place}: {}", code(text))
        })
    }
}

/// Its line numbers are those of the draft, and so are left out.
fn step(step: &Todo) -> String {
    let section = step.section.as_deref().map(|name| format!("{}: ", code(name))).unwrap_or_default();
    section + &escape::markdown(&capitalised(&escape::cut(&step.ask, LONGEST_STEP)))
}

/// A compiler's message, as a sentence in Markdown.
pub(super) fn sentence(message: &str) -> String {
    let stop =
        if message.trim_end_matches('"').ends_with(['.', '?', '!', ':', '。', '？', '！']) { "" } else { "." };
    // At the start of an item, a dash, a number or spaces would open a block.
    let guard = if message.starts_with(|c: char| c.is_alphabetic() || c == '`') { "" } else { "\u{200B}" };
    format!("{guard}{}{stop}", escape::markdown(&capitalised(message)))
}

fn numbered(number: usize, text: &str) -> String {
    let mark = format!("{number}. ");
    let indent = |index: usize, line: &str| match index {
        0 => mark.clone(),
        _ if line.is_empty() => String::new(),
        _ => " ".repeat(mark.len()),
    };
    text.lines().enumerate().map(|(index, line)| format!("{}{line}\n", indent(index, line))).collect()
}
