//! A requirement in words.

use super::Template;
use super::ask::Choose;
use super::requirement::{Requirement, Target, TextTest, Trigger, Wants};
use crate::text::escape;

impl Template {
    /// What an author has to do to meet a demand, as in `tick "I agree"`.
    pub fn describe(&self, demand: &Requirement) -> String {
        let section = |index: usize| format!("\"{}\"", escape::shorten(&self.sections[index].name));
        let item = |index: usize| format!("\"{}\"", escape::shorten(&self.boxes[index].text));
        let task = match &demand.target {
            Target::Template => "use the template".to_owned(),
            Target::Heading(_) => "write something under each heading".to_owned(),
            Target::Section { index, wants: Wants::Presence } => format!("keep the section {}", section(*index)),
            Target::Section { index, wants: Wants::Answer } => format!("answer {}", section(*index)),
            Target::Section { index, wants: Wants::Words } => format!("give details under {}", section(*index)),
            Target::Box { index, wants: Wants::Presence, .. } => format!("keep the box {}", item(*index)),
            Target::Box { index, wants: Wants::Answer, .. } => format!("tick {}", item(*index)),
            Target::Box { index, wants: Wants::Words, .. } => format!("fill in the blank of {}", item(*index)),
            Target::Choice { section: place, boxes, choose } => {
                let count = match choose {
                    Choose::All => "every box",
                    Choose::Any => "at least one box",
                    Choose::One => "exactly one box",
                };
                let list = place.map(|index| format!(" under {}", section(index)));
                let list =
                    list.or(boxes.first().map(|&index| format!(" of the list that starts with {}", item(index))));
                format!("tick {count}{}", list.unwrap_or_default())
            }
            Target::Issue { may_disclaim, or_ticket } => {
                format!(
                    "link an issue{}{}",
                    if *or_ticket { " or a ticket" } else { "" },
                    if *may_disclaim { ", or say that there is none" } else { "" }
                )
            }
            Target::Title => "write the title as `type: what changed`".to_owned(),
            Target::Screenshot { .. } => "attach a screenshot or a recording".to_owned(),
            Target::Text { section: place, test } => {
                let place =
                    place.map_or_else(|| "in the description".to_owned(), |index| format!("under {}", section(index)));
                match *test {
                    TextTest::MinWords(least) => format!("write at least {least} words {place}"),
                    TextTest::Matches(index) => {
                        format!("write something {place} that matches `{}`", self.patterns[index])
                    }
                }
            }
        };
        match &demand.trigger {
            None => task,
            Some(Trigger::Ticked(index)) => format!("{task}, if {} is ticked", item(*index)),
            Some(Trigger::Yes(index)) => format!("{task}, if the answer to {} is yes", section(*index)),
            Some(Trigger::Label { name, has_it }) => {
                format!("{task}, {} the pull request has the label `{name}`", if *has_it { "if" } else { "unless" })
            }
            Some(Trigger::Folder { path, is_inside }) => {
                format!("{task}, if a file {} `{path}` changes", if *is_inside { "in" } else { "outside" })
            }
            Some(Trigger::Config(_)) => format!("{task}, where the config's condition holds"),
        }
    }
}
