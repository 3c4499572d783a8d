//! The demands on a template's boxes.

use std::ops::Range;

use super::boxes::{are_promises, is_hedged, opposites, outermost};
use super::cue::{Demands, Setting};
use super::reader::{Reader, evidence};
use super::statement::Statement;
use super::trigger::Reach;
use crate::language::{
    ABOVE, ALL_BOXES, BELOW, CONDITION, NOT_APPLICABLE, OPTIONAL, REQUIRED, STRIKING, THAT_APPLY, THE_BOXES,
};
use crate::markdown::LineKind;
use crate::template::Asks;
use crate::template::ask::Choose;
use crate::template::evidence::Evidence;
use crate::template::guidance::box_directive;
use crate::template::requirement::{Requirement, Target, Wants};
use crate::text::span::Span;

impl<'a> Reader<'a> {
    pub fn read_lists(&mut self, lists: &[Range<usize>]) {
        for (number, list) in lists.iter().enumerate() {
            let after = number.checked_sub(1).map(|before| self.items[lists[before].end - 1].line);
            let next = lists.get(number + 1).map(|next| self.items[next.start].line);
            let around = self.around(list, after, next);
            self.read_list(list, &around, self.directive_for(list, after, next));
        }
        // A directive in a section that has no boxes speaks of those that the author adds.
        for (index, section) in self.sections.iter().enumerate() {
            let next = self.items.get(self.items.partition_point(|item| item.line < section.line));
            if let Some(&(_, choose)) =
                section.ticks.last().filter(|_| next.is_none_or(|item| item.section != Some(index)))
            {
                let target = Target::Choice { section: Some(index), boxes: Vec::new(), choose };
                self.demands.push(Requirement::new(target, None, Evidence::Directive, section.line));
            }
        }
    }

    fn read_list(&mut self, list: &Range<usize>, around: &[&Statement], declared: Option<(usize, Choose)>) {
        let (document, items) = (self.document, self.items);
        let (section, top) = (items[list.start].section, outermost(items, list.clone()));
        let choice = |boxes: Vec<usize>, choose: Choose| Target::Choice { section, boxes, choose };
        if let Some((offset, choose)) = declared {
            let (target, line) = (choice(list.clone().collect(), choose), document.line_index(offset));
            self.demands.push(Requirement::new(target, None, Evidence::Directive, line));
        }
        let may_waive = around.iter().any(|statement| (NOT_APPLICABLE | STRIKING | THAT_APPLY).is_in(&statement.words));
        let said = self.said_of_list(around, section);
        let find =
            |wanted: &[Demands]| said.iter().find(|(demands, ..)| wanted.contains(demands) && declared.is_none());
        let are_promises = are_promises(document, items, section.map(|index| &self.sections[index]), &top);
        let opposed = opposites(document, items, &top).filter(|_| declared.is_none());
        let mut options: Vec<usize> = Vec::new();
        let picked = find(&[Demands::AnyBox, Demands::OneBox])
            .or(find(&[Demands::AllBoxes, Demands::AllAnswers]).filter(|_| !are_promises));
        if let Some((demands, reach, evidence, line)) = picked.filter(|_| top.len() > 1) {
            let by_shape =
                opposed.as_ref().filter(|(boxes, _)| *boxes == top).map_or(Choose::Any, |(_, choose)| *choose);
            options = list.clone().collect();
            self.add(
                choice(options.clone(), if *demands == Demands::OneBox { Choose::One } else { by_shape }),
                reach,
                evidence.clone(),
                *line,
            );
        } else if let Some((boxes, choose)) = opposed {
            options.clone_from(&boxes);
            let by_shape = (self.triggers().reach_of_section(section), Evidence::Opposites, items[boxes[0]].line);
            let stated = find(&[Demands::AllBoxes, Demands::AllAnswers])
                .map(|(_, reach, evidence, line)| (reach.clone(), evidence.clone(), *line));
            let (reach, evidence, line) = stated.unwrap_or(by_shape);
            self.add(choice(boxes, choose), &reach, evidence, line);
        }
        for index in list.clone() {
            let target = |wants_tick: bool| Target::Box {
                index,
                wants: if wants_tick { Wants::Answer } else { Wants::Presence },
                may_waive,
            };
            let on_line =
                document.comments_in(Span::new(items[index].span.start, document.lines[items[index].line].span.end));
            if let Some(is_required) = on_line.iter().find_map(|comment| box_directive(document, comment)) {
                let demand = Requirement::new(target(true), None, Evidence::Directive, items[index].line);
                if is_required {
                    self.demands.push(demand);
                }
                if !is_required {
                    self.optional_boxes.push(index);
                }
                continue;
            }
            if options.binary_search(&index).is_ok() || declared.is_some() {
                continue;
            }
            let is_plain = are_promises && top.binary_search(&index).is_ok() && !is_hedged(document, &items[index]);
            let with_list = find(&[Demands::AllBoxes]).filter(|_| is_plain).cloned();
            let ticked =
                self.said_of_box(index).or(with_list.map(|(_, reach, evidence, line)| (reach, evidence, line)));
            let stays =
                find(&[Demands::BoxesStay]).map(|(_, reach, evidence, line)| (reach.clone(), evidence.clone(), *line));
            let wants_tick = ticked.is_some();
            if let Some((reach, evidence, line)) = ticked.or(stays) {
                self.add(target(wants_tick), &reach, evidence, line);
            }
        }
    }

    /// What the text around a list demands of it, and what its section being demanded does.
    fn said_of_list(&self, around: &[&Statement], section: Option<usize>) -> Vec<(Demands, Reach, Evidence, usize)> {
        let outer = self.triggers().reach_of_section(section);
        let mut said = Vec::new();
        for statement in around {
            let fits = self.cues.iter().filter(|cue| cue.r#in == Setting::List && cue.find(&statement.words).is_some());
            said.extend(fits.map(|cue| {
                (cue.demands, self.reach(cue, statement, &outer), evidence(cue, statement), statement.line)
            }));
        }
        said.retain(|(_, reach, ..)| !matches!(reach, Reach::Unseen));
        let leaves_it_open = around.iter().any(|statement| THAT_APPLY.is_in(&statement.words));
        let asked = section.map(|index| &self.sections[index]).filter(|section| section.asks == Asks::Ticks);
        if let Some((section, clue)) = asked.and_then(|section| Some((section, section.evidence.clue()?)))
            && let Some(text) = clue.demand.clone().filter(|text| REQUIRED.is_in(&self.document.phrasing(text)))
            && around.iter().all(|statement| !CONDITION.is_in(&statement.words))
        {
            let demands = if leaves_it_open { Demands::AllAnswers } else { Demands::AllBoxes };
            said.push((demands, outer.clone(), Evidence::Sentence { cue: clue.id, text }, section.line));
        }
        said.extend(self.all_answers.clone().map(|(evidence, line)| (Demands::AllAnswers, outer, evidence, line)));
        said
    }

    /// What a box's own text demands.
    fn said_of_box(&self, index: usize) -> Option<(Reach, Evidence, usize)> {
        let outer = self.triggers().reach_of_section(self.items[index].section);
        let mut own =
            self.since_line(self.items[index].line).iter().take_while(|statement| statement.item == Some(index));
        own.find_map(|statement| {
            let mut cues = self.cues.iter().filter(|cue| cue.demands == Demands::Box);
            let (cue, found) = cues.find_map(|cue| Some((cue, cue.find(&statement.words)?)))?;
            // Only the words beside the marker limit it. The rest says what is promised.
            let clause = statement.words.rest_of_clause(found.span.start).of(statement.words.as_str());
            let marker = Statement { text: String::new(), words: self.document.phrasing(clause), ..*statement };
            let is_hedged = (OPTIONAL | CONDITION).starts(&statement.words) && found.span.start > 0;
            let reach = match (self.triggers().reach(&marker, cue.states_consequence), &outer) {
                (Reach::Some(trigger), _) => Reach::Some(trigger),
                (_, Reach::Some(_)) => outer.clone(),
                (Reach::All, Reach::All) if !is_hedged => Reach::All,
                _ => return None,
            };
            Some((reach, evidence(cue, statement), statement.line))
        })
    }

    /// The sentences that lead into a list, and those after it that point back. `after` is the last line of the list
    /// before it, and `next` the first line of the one that follows.
    fn around(&self, list: &Range<usize>, after: Option<usize>, next: Option<usize>) -> Vec<&'a Statement> {
        let (first, last) = (&self.items[list.start], &self.items[list.end - 1]);
        // The text under a heading also leads into a list that a label below it introduces.
        let own = first.section.map(|index| &self.sections[index]);
        let headed = own.map(|own| own.enclosing.filter(|_| own.is_label()).map_or(own, |outer| &self.sections[outer]));
        let rule = || self.document.lines[..first.line].iter().rposition(|line| line.kind == LineKind::Rule);
        let start = headed.map_or_else(|| rule().unwrap_or(0), |section| self.document.line_index(section.start));
        let lead = self.since_line(start.max(after.map_or(0, |line| line + 1))).iter();
        let lead = lead.take_while(|statement| statement.line < first.line);
        let tail = self.since_line(last.line + 1).iter();
        let is_near =
            |statement: &&Statement| statement.section == last.section || statement.section.is_none() && next.is_none();
        let tail = tail.take_while(|statement| is_near(statement) && next.is_none_or(|next| statement.line < next));
        let points_back = |statement: &&Statement| ABOVE.is_in(&statement.words);
        // Below the last list of a section, "this checklist" can mean no other.
        let is_last = self.items.get(list.end).is_none_or(|next| next.section != last.section);
        let names_it = |statement: &&Statement| {
            is_last && (THE_BOXES | ALL_BOXES).is_in(&statement.words) && !BELOW.is_in(&statement.words)
        };
        let tail = tail.filter(|statement| points_back(statement) || names_it(statement));
        let lead = lead.filter(|statement| after.is_none() || !points_back(statement));
        lead.chain(tail).filter(|statement| statement.item.is_none()).collect()
    }

    /// A directive governs the list below it, or the last of its section if none follows.
    fn directive_for(&self, list: &Range<usize>, after: Option<usize>, next: Option<usize>) -> Option<(usize, Choose)> {
        let (first, lines) = (&self.items[list.start], &self.document.lines);
        let is_last = next.is_none() || self.items[list.end].section != first.section;
        let (from, to) =
            (after.map_or(0, |line| lines[line].span.start), if is_last { usize::MAX } else { first.span.start });
        let ticks = &self.sections[first.section?].ticks;
        ticks[..ticks.partition_point(|(at, _)| *at < to)].last().copied().filter(|(at, _)| *at >= from)
    }
}
