//! The line of config that takes a guess about a template back.

use super::Template;
use super::requirement::{Requirement, Target};
use crate::language::{Languages, NormalizedText};
use crate::text::escape;

/// A box is named by the start of its words, and this many characters tell it from any other.
const LONGEST_BOX_NAME: usize = 80;
/// A name is compared with this many boxes on either side, which keeps the work linear.
const MOST_COMPARED: usize = 20;

impl Template {
    /// As words that follow "with". `rule` is the one that reports the requirement.
    pub fn take_back(&self, requirement: &Requirement, rule: &str) -> String {
        let quoted = |name: &str| toml::Value::from(escape::line(name).replace('`', "'"));
        let line = match (&requirement.target, self.section_of(requirement)) {
            (Target::Box { index, .. }, _) => format!("optional-boxes = [{}]", quoted(&self.box_name(*index))),
            (Target::Section { .. } | Target::Choice { .. }, Some(index)) => {
                format!("optional = [{}]", quoted(&self.sections[index].name))
            }
            (Target::Choice { boxes, .. }, None) if !boxes.is_empty() => {
                format!("require = [{{ box = {}, severity = \"off\" }}]", quoted(&self.box_name(boxes[0])))
            }
            _ => return format!("`{rule} = \"off\"` under `[rules]`"),
        };
        format!("`{line}` under `[template]`")
    }

    /// What config may call this box and no other: the start of its words, or else all of them.
    pub fn box_name(&self, index: usize) -> String {
        let (text, start) = (&self.boxes[index].text, self.box_start(index));
        let words = |text: &str| NormalizedText::new(text, Languages::ENGLISH);
        let (own, neighbours) =
            (words(start), self.boxes[index.saturating_sub(MOST_COMPARED)..].iter().take(2 * MOST_COMPARED));
        let is_shared = neighbours
            .filter(|other| other.text != *text)
            .any(|other| words(&other.text).as_str().starts_with(own.as_str()));
        if is_shared { format!("{text}$") } else { start.to_owned() }
    }

    /// Its words, or as many of them as make a short name.
    pub fn box_start(&self, index: usize) -> &str {
        let text = &self.boxes[index].text;
        let Some((end, _)) = text.char_indices().nth(LONGEST_BOX_NAME) else { return text };
        text[..end].rsplit_once(' ').filter(|(words, _)| 2 * words.len() > end).map_or(&text[..end], |(words, _)| words)
    }
}
