//! All that demands are read from, and the list that they are gathered in.

use rustc_hash::FxHashSet;

use super::trigger::{Reach, Statement, Triggers};
use crate::markdown::Document;
use crate::template::checklist::TemplateBox;
use crate::template::evidence::Evidence;
use crate::template::requirement::{Requirement, Target};
use crate::template::section::TemplateSection;
use crate::template::sentences::Reading;

pub(super) struct Reader<'a> {
    pub document: &'a Document<'a>,
    pub sections: &'a [TemplateSection],
    pub items: &'a [TemplateBox],
    pub statements: &'a [Statement<'a>],
    pub demands: Vec<Requirement>,
    /// The sentence that demands an answer to everything.
    pub all_answers: Option<Ground>,
    /// The ids of the rows on the whole template that have fitted already.
    pub seen: FxHashSet<&'static str>,
    /// The boxes that a directive makes optional.
    pub optional_boxes: Vec<usize>,
    /// The labels that are asked only of those who tick the box above them.
    pub details: Vec<usize>,
}

/// What makes something a demand, of whom, and the index of the line that does.
#[derive(Clone)]
pub(super) struct Ground {
    pub evidence: Evidence,
    pub reach: Reach,
    pub line: usize,
}

impl<'a> Reader<'a> {
    pub fn triggers(&self) -> Triggers<'a> {
        Triggers { document: self.document, sections: self.sections, items: self.items }
    }

    /// A condition that prlint cannot see demands nothing.
    pub fn add(&mut self, target: Target, ground: &Ground) {
        let trigger = match &ground.reach {
            Reach::All => None,
            Reach::Some(trigger) => Some(trigger.clone()),
            Reach::Unseen => return,
        };
        self.demands.push(Requirement::new(target, trigger, ground.evidence.clone(), ground.line));
    }

    /// It has the sentence's own reach, or else that of its surroundings.
    pub fn ground(&self, statement: &Statement<'_>, reading: &Reading, outer: &Reach) -> Ground {
        let reach = match self.triggers().reach(statement) {
            Reach::All => outer.clone(),
            own => own,
        };
        Ground {
            evidence: Evidence::Sentence { cue: reading.cue, text: statement.text.clone() },
            reach,
            line: statement.line,
        }
    }

    pub fn since_line(&self, line: usize) -> &'a [Statement<'a>] {
        &self.statements[self.statements.partition_point(|statement| statement.line < line)..]
    }

    /// The first sentences of a section, or of the text above the first. No more are read, which keeps the work linear.
    pub fn of_section(&self, section: Option<usize>) -> impl Iterator<Item = &'a Statement<'a>> + Clone + use<'a> {
        const MOST_READ: usize = 40;
        let start = section.map_or(0, |index| self.document.line_index(self.sections[index].start));
        self.since_line(start)
            .iter()
            .take_while(move |statement| statement.section == section)
            .take(MOST_READ)
            .filter(|statement| statement.item.is_none())
    }
}
