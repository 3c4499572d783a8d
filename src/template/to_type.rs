//! The template's own lines, for an author who has to type them back.

use super::Template;
use super::ask::Asks;
use super::requirement::{Requirement, Target};

/// No more lines than this are offered.
const MOST_LINES: usize = 40;

impl Template {
    /// The headings that are not optional, each with the boxes that are demanded below it.
    pub fn outline_to_type(&self) -> String {
        let lines: Vec<&str> = self.source.lines().collect();
        let asked = self
            .sections
            .iter()
            .filter(|section| !section.is_optional() && !matches!(section.asks, Asks::Nothing | Asks::ReleaseNote));
        // An underlined heading is no heading without its second line.
        let is_underline = |line: &&&str| line.trim().len() > 1 && line.trim().trim_matches(['=', '-']).is_empty();
        let headings = asked.take(MOST_LINES).filter_map(|section| {
            let underline = lines.get(section.line + 1).filter(is_underline).filter(|_| !section.is_label());
            let heading = [lines.get(section.line)?].into_iter().chain(underline).map(|line| line.trim_end());
            Some((section.line, format!("\n{}", heading.collect::<Vec<_>>().join("\n"))))
        });
        let boxes = self.demands().iter().flat_map(Requirement::boxes).take(MOST_LINES);
        let mut all: Vec<(usize, String)> =
            headings.chain(boxes.map(|&index| (self.boxes[index].line, self.box_to_type(index).to_owned()))).collect();
        all.sort();
        all.dedup();
        all.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("\n").trim_start().to_owned()
    }

    /// What a description lacks of `requirement`: the outline, or those boxes of its list that are `gone`.
    pub fn to_type(&self, requirement: &Requirement, is_gone: impl Fn(usize) -> bool) -> String {
        let Some(&first) = requirement.boxes().first() else {
            return if requirement.target == Target::Template { self.outline_to_type() } else { String::new() };
        };
        let list = self.boxes[first].list;
        let of_list = (list..self.boxes.len()).take_while(|&index| self.boxes[index].list == list).take(MOST_LINES);
        of_list.filter(|&index| is_gone(index)).map(|index| self.box_to_type(index)).collect::<Vec<_>>().join("\n")
    }

    fn box_to_type(&self, index: usize) -> &str {
        let span = self.boxes[index].span;
        self.source[self.source[..span.start].rfind('\n').map_or(0, |end| end + 1)..span.end].trim_end()
    }
}
