//! A draft's list of what is left to do, for a terminal or as JSON.

use serde::Serialize;

use super::counted;
use crate::lint::draft::{Draft, Todo};
use crate::rule::written::Task;
use crate::text::escape;
use crate::text::limits::SHOWN_FINDINGS;

const MOST_OPTIONS: usize = 12;

pub fn terminal(todo: &[Todo]) -> String {
    if todo.is_empty() {
        return "Nothing is left to do.\n".to_owned();
    }
    format!("Left to do:\n{}", steps(todo))
}

pub fn json(draft: &Draft, title: Option<&str>) -> String {
    #[derive(Serialize)]
    struct Document<'a> {
        version: u8,
        title: Option<&'a str>,
        body: &'a str,
        todo: &'a [Todo],
    }
    // Serializing fails only on a map whose keys are not strings, and there is no map here.
    escape::json(
        serde_json::to_string(&Document { version: 1, title, body: &draft.body, todo: &draft.todo })
            .unwrap_or_default(),
    ) + "\n"
}

fn steps(todo: &[Todo]) -> String {
    let numbered = todo
        .iter()
        .take(SHOWN_FINDINGS)
        .zip(1..)
        .map(|(step, number)| format!("{number}. {}\n", escape::line(&sentence(step))));
    let more =
        todo.len().checked_sub(SHOWN_FINDINGS + 1).map(|more| format!("\n…and {}.\n", counted(more + 1, "more step")));
    numbered.chain(more).collect()
}

fn sentence(step: &Todo) -> String {
    let line = step.line.map(|line| match (line, step.need) {
        (0, _) => "at the top".to_owned(),
        (_, Task::Answer | Task::ReleaseNote | Task::Command) => format!("below line {line}"),
        _ => format!("line {line}"),
    });
    let place: Vec<String> = step.section.iter().map(|name| escape::shorten(name).into_owned()).chain(line).collect();
    let mut text = if place.is_empty() { String::new() } else { place.join(", ") + ": " };
    text += &step.ask[..step.ask.floor_char_boundary(400)];
    if matches!(step.need, Task::Command | Task::Choice) && !step.options.is_empty() {
        let options: Vec<_> = step.options.iter().take(MOST_OPTIONS).map(|option| escape::shorten(option)).collect();
        text += &format!(" ({})", options.join("; "));
    }
    text
}
