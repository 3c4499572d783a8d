//! The demands on a template's boxes.

use std::ops::Range;

use super::boxes::{are_promises, is_hedged, opposites, outermost};
use super::reader::{Ground, Reader};
use super::surroundings::List;
use super::trigger::{Reach, Statement};
use crate::language::{AGREEING, CONDITION, NOT_APPLICABLE, OPTIONAL, STRIKING, THAT_APPLY, WAIVER};
use crate::template::ask::Choose;
use crate::template::checklist;
use crate::template::evidence::Evidence;
use crate::template::guidance::box_directive;
use crate::template::requirement::{Requirement, Target, Trigger, Wants};
use crate::template::sentences::{Limit, Meaning};
use crate::text::span::Span;

/// What the sentences around a list demand of it.
struct Said(Vec<(Meaning, Ground)>);

impl Said {
    fn find(&self, wanted: &[Meaning]) -> Option<&(Meaning, Ground)> {
        self.0.iter().find(|(meaning, _)| wanted.contains(meaning))
    }

    fn ground(&self, wanted: &[Meaning]) -> Option<&Ground> {
        self.find(wanted).map(|(_, ground)| ground)
    }
}

impl Reader<'_> {
    pub fn read_lists(&mut self, lists: &[Range<usize>]) {
        for (number, boxes) in lists.iter().enumerate() {
            let after = number.checked_sub(1).map(|before| self.items[lists[before].end - 1].line);
            let next = lists.get(number + 1).map(|next| self.items[next.start].line);
            self.read_list(&List { boxes: boxes.clone(), after, next }, lists.len() == 1);
        }
        // A directive in a section that has no boxes speaks of those that the author adds.
        for (index, section) in self.sections.iter().enumerate() {
            let has_no_boxes = checklist::in_section(self.items, self.sections, index).next().is_none();
            if let Some(&(_, choose)) = section.ticks.last().filter(|_| has_no_boxes) {
                let target = Target::Choice { section: Some(index), boxes: Vec::new(), choose };
                self.demands.push(Requirement::new(target, None, Evidence::Directive, section.line));
            }
        }
    }

    fn read_list(&mut self, list: &List, is_only_list: bool) {
        let (document, items) = (self.document, self.items);
        let (section, top) = (items[list.boxes.start].section, outermost(items, list.boxes.clone()));
        let are_promises = are_promises(document, items, section.map(|index| &self.sections[index]), &top);
        let mut around = self.around(list);
        if are_promises && around.iter().all(|statement| statement.limit == Limit::None) {
            around.extend(self.further_off(list, is_only_list));
        }
        let may_waive = around.iter().any(|statement| (NOT_APPLICABLE | STRIKING | THAT_APPLY).is_in(&statement.words));
        let said = self.said_of_list(&around, section);
        let options = self.read_choice(list, &top, &said, are_promises);
        for index in list.boxes.clone() {
            let (item, target) = (&items[index], |wants: Wants| Target::Box { index, wants, may_waive });
            let on_line = document.comments_in(Span::new(item.span.start, document.lines[item.line].span.end));
            match on_line.iter().find_map(|comment| box_directive(document, comment)) {
                Some(true) => {
                    self.demands.push(Requirement::new(target(Wants::Answer), None, Evidence::Directive, item.line))
                }
                Some(false) => self.optional_boxes.push(index),
                None if options.binary_search(&index).is_ok() => {}
                None => {
                    let is_plain = are_promises && top.binary_search(&index).is_ok() && !is_hedged(document, item);
                    let agreed =
                        said.ground(&[Meaning::Agreement]).filter(|_| AGREEING.is_in(&document.phrasing(&item.text)));
                    let with_list = said.ground(&[Meaning::AllBoxes]).or(agreed).filter(|_| is_plain);
                    if let Some(ground) = self.said_of_box(index).as_ref().or(with_list) {
                        self.add(target(Wants::Answer), ground);
                    } else if let Some(ground) = said.ground(&[Meaning::BoxesStay]) {
                        self.add(target(Wants::Presence), ground);
                    }
                }
            }
            if let Some(ground) = said.ground(&[Meaning::BoxBlank]).filter(|_| item.ends_in_blank()) {
                self.add(
                    target(Wants::Words),
                    &Ground { reach: Reach::Some(Trigger::Ticked(index)), ..ground.clone() },
                );
            }
        }
    }

    /// Adds the choice that is demanded among the boxes of a list, if there is one. The result has its options.
    fn read_choice(&mut self, list: &List, top: &[usize], said: &Said, are_promises: bool) -> Vec<usize> {
        let (section, all) = (self.items[list.boxes.start].section, Vec::from_iter(list.boxes.clone()));
        let everything = said.find(&[Meaning::AllBoxes, Meaning::AllAnswers]);
        let picked = said
            .find(&[Meaning::AnyBox, Meaning::OneBox])
            .or(everything.filter(|_| !are_promises))
            .filter(|_| top.len() > 1);
        let opposed = opposites(self.document, self.items, section.map(|index| &self.sections[index]), top);
        let (boxes, choose, ground) = match (self.directive_for(list), picked, opposed) {
            (Some((offset, choose)), ..) => (
                all,
                choose,
                Ground { evidence: Evidence::Directive, reach: Reach::All, line: self.document.line_index(offset) },
            ),
            (_, Some((Meaning::OneBox, ground)), _) => (all, Choose::One, ground.clone()),
            (_, Some((_, ground)), opposed) => (
                all,
                opposed.filter(|(boxes, _)| boxes == top).map_or(Choose::Any, |(_, choose)| choose),
                ground.clone(),
            ),
            (_, _, Some((boxes, choose))) => {
                let by_shape = Ground {
                    evidence: Evidence::Opposites,
                    reach: self.triggers().reach_of_section(section),
                    line: self.items[boxes[0]].line,
                };
                (boxes, choose, everything.map_or(by_shape, |(_, ground)| ground.clone()))
            }
            _ => return Vec::new(),
        };
        self.add(Target::Choice { section, boxes: boxes.clone(), choose }, &ground);
        boxes
    }

    fn said_of_list(&self, around: &[&Statement<'_>], section: Option<usize>) -> Said {
        let outer = self.triggers().reach_of_section(section);
        let leaves_it_open = around.iter().any(|statement| THAT_APPLY.is_in(&statement.words));
        let has_condition = around.iter().any(|statement| CONDITION.is_in(&statement.words));
        // A bare "Optional." speaks of the whole list, whatever else is said of how to tick it.
        if around.iter().any(|statement| WAIVER.is(&statement.words)) {
            return Said(Vec::new());
        }
        let mut said = Vec::new();
        for (statement, reading) in
            around.iter().flat_map(|statement| statement.readings.iter().map(move |reading| (statement, reading)))
        {
            let mut ground = self.ground(statement, reading, &outer);
            let meaning = match reading.meaning {
                // A mere "Required" gives way to whatever else is said of the list.
                Meaning::AllBoxes if !reading.names_it && has_condition => continue,
                Meaning::AllBoxes if !reading.names_it && leaves_it_open => Meaning::AllAnswers,
                Meaning::AllAnswers => continue,
                // Its condition is the tick.
                Meaning::BoxBlank if statement.limit != Limit::Aside => {
                    ground.reach = outer.clone();
                    Meaning::BoxBlank
                }
                meaning => meaning,
            };
            said.push((meaning, ground));
        }
        said.extend(self.all_answers.clone().map(|ground| (Meaning::AllAnswers, Ground { reach: outer, ..ground })));
        said.retain(|(_, ground)| !matches!(ground.reach, Reach::Unseen));
        Said(said)
    }

    /// What a box's own text demands.
    fn said_of_box(&self, index: usize) -> Option<Ground> {
        let outer = self.triggers().reach_of_section(self.items[index].section);
        let mut own =
            self.since_line(self.items[index].line).iter().take_while(|statement| statement.item == Some(index));
        own.find_map(|statement| {
            let reading = statement.means(&[Meaning::Box])?;
            let mut ground = self.ground(statement, reading, &outer);
            // Only the words beside the marker limit it. The rest says what is promised.
            let is_hedged = (OPTIONAL | CONDITION).starts(&statement.words) || reading.is_limited;
            // "Required for backend changes", under "Backend (`server/`)", only repeats its heading.
            let repeats_heading = reading.is_limited
                && matches!(outer, Reach::Some(_))
                && self.items[index].section.is_some_and(|section| {
                    let name = self.document.phrasing(&self.sections[section].name);
                    name.as_str()
                        .split(' ')
                        .next()
                        .is_some_and(|first| statement.words.as_str().split(' ').any(|word| word == first))
                });
            if (!is_hedged || repeats_heading) && matches!(statement.limit, Limit::Condition(_)) {
                ground.reach = outer.clone();
            }
            (!matches!(ground.reach, Reach::Unseen)).then_some(ground)
        })
    }

    /// A directive governs the list below it, or the last of its section if none follows.
    fn directive_for(&self, List { boxes, after, next }: &List) -> Option<(usize, Choose)> {
        let (first, lines) = (&self.items[boxes.start], &self.document.lines);
        let is_last = next.is_none() || self.items[boxes.end].section != first.section;
        let (from, to) =
            (after.map_or(0, |line| lines[line].span.start), if is_last { usize::MAX } else { first.span.start });
        let ticks = &self.sections[first.section?].ticks;
        ticks[..ticks.partition_point(|(at, _)| *at < to)].last().copied().filter(|(at, _)| *at >= from)
    }
}
