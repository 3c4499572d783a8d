//! Which sentences speak of a list of boxes.

use std::ops::Range;

use super::reader::Reader;
use super::trigger::Statement;
use crate::language::{ABOVE, ALL_BOXES, BELOW, CHECKLIST, THE_BOXES};
use crate::markdown::LineKind;
use crate::template::checklist;
use crate::template::sentences::Meaning;

/// A list, between the last line of the list before it and the first line of the one after it.
pub(super) struct List {
    pub boxes: Range<usize>,
    pub after: Option<usize>,
    pub next: Option<usize>,
}

impl<'a> Reader<'a> {
    /// The sentences that lead into a list in its own section, and those after it that point back.
    pub fn around(&self, List { boxes, after, next }: &List) -> Vec<&'a Statement<'a>> {
        let (first, last) = (&self.items[boxes.start], &self.items[boxes.end - 1]);
        // The text under a heading also leads into a list that a label below it introduces.
        let own = first.section.map(|index| &self.sections[index]);
        let headed = own.map(|own| own.enclosing.filter(|_| own.is_label()).map_or(own, |outer| &self.sections[outer]));
        let floor = after.map_or(0, |line| line + 1);
        let rule = || (floor..first.line).rfind(|&line| self.document.lines[line].kind == LineKind::Rule);
        let start = headed.map_or_else(|| rule().unwrap_or(0), |section| self.document.line_index(section.start));
        let lead = self.since_line(start.max(floor)).iter().take_while(|statement| statement.line < first.line);
        let is_near = |statement: &&Statement<'_>| {
            statement.section == last.section || statement.section.is_none() && next.is_none()
        };
        let tail = self
            .since_line(last.line + 1)
            .iter()
            .take_while(|statement| is_near(statement) && next.is_none_or(|next| statement.line < next));
        let points_back = |statement: &&Statement<'_>| ABOVE.is_in(&statement.words);
        // Below the last list of a section, "this checklist" can mean no other.
        let is_last = self.items.get(boxes.end).is_none_or(|next| next.section != last.section);
        let names_it = |statement: &&Statement<'_>| {
            is_last
                && (THE_BOXES | ALL_BOXES).is_in(&statement.words)
                && !BELOW.is_in(&statement.words)
                && !statement.text.ends_with(':')
        };
        let tail = tail.filter(|statement| points_back(statement) || names_it(statement));
        let lead = lead.filter(|statement| after.is_none() || !points_back(statement));
        lead.chain(tail).filter(|statement| statement.item.is_none()).collect()
    }

    /// The sentences further off that name the boxes: under a heading that has none of its own and groups this list's,
    /// just above its heading, or at the top of the template.
    pub fn further_off(&self, List { boxes, after, .. }: &List, is_only_list: bool) -> Vec<&'a Statement<'a>> {
        const MOST_LEVELS: usize = 3;
        let Some(own) = self.items[boxes.start].section else { return Vec::new() };
        let has_no_boxes = |index: &usize| checklist::in_section(self.items, self.sections, *index).next().is_none();
        let groups = std::iter::successors(self.sections[own].enclosing, |&outer| self.sections[outer].enclosing);
        let mut far: Vec<&Statement<'_>> =
            groups.take(MOST_LEVELS).take_while(has_no_boxes).flat_map(|outer| self.of_section(Some(outer))).collect();
        let is_checklist = is_only_list || CHECKLIST.is_in(&self.document.phrasing(&self.sections[own].name));
        let just_above = self
            .of_section(own.checked_sub(1))
            .filter(|statement| after.is_none_or(|line| statement.line > line) && BELOW.is_in(&statement.words));
        let at_top = self
            .of_section(None)
            .filter(|statement| is_checklist && statement.line < self.items[0].line && self.items[0].section.is_some());
        far.extend(just_above.chain(at_top).filter(|statement| THE_BOXES.is_in(&statement.words)));
        far.retain(|statement| {
            statement.means(&[Meaning::AllBoxes, Meaning::BoxesStay]).is_some_and(|reading| reading.names_it)
        });
        far
    }
}
