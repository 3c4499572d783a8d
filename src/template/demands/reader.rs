//! All that demands are read from, and the list that they are gathered in.

use rustc_hash::FxHashSet;

use super::cue::DemandCue;
use super::statement::Statement;
use super::trigger::{Reach, Triggers};
use crate::markdown::Document;
use crate::template::checklist::TemplateBox;
use crate::template::evidence::Evidence;
use crate::template::requirement::{Requirement, Target};
use crate::template::section::TemplateSection;

pub(super) struct Reader<'a> {
    pub cues: &'static [DemandCue],
    pub document: &'a Document<'a>,
    pub sections: &'a [TemplateSection],
    pub items: &'a [TemplateBox],
    pub statements: &'a [Statement],
    pub demands: Vec<Requirement>,
    /// The sentence that demands an answer to everything, and its line.
    pub all_answers: Option<(Evidence, usize)>,
    /// The ids of the cues on the whole template that have fitted already.
    pub seen: FxHashSet<&'static str>,
    /// The boxes that a directive makes optional.
    pub optional_boxes: Vec<usize>,
    /// The labels that are asked only of those who tick the box above them.
    pub details: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub fn triggers(&self) -> Triggers<'a> {
        Triggers { document: self.document, sections: self.sections, items: self.items }
    }

    /// A condition that prlint cannot see demands nothing.
    pub fn add(&mut self, target: Target, reach: &Reach, evidence: Evidence, line: usize) {
        let trigger = match reach {
            Reach::All => None,
            Reach::Some(trigger) => Some(trigger.clone()),
            Reach::Unseen => return,
        };
        self.demands.push(Requirement::new(target, trigger, evidence, line));
    }

    /// The sentence's own reach, or else that of its surroundings.
    pub fn reach(&self, cue: &DemandCue, statement: &Statement, outer: &Reach) -> Reach {
        match self.triggers().reach(statement, cue.states_consequence) {
            Reach::All => outer.clone(),
            own => own,
        }
    }

    pub fn since_line(&self, line: usize) -> &'a [Statement] {
        &self.statements[self.statements.partition_point(|statement| statement.line < line)..]
    }
}

pub(super) fn evidence(cue: &DemandCue, statement: &Statement) -> Evidence {
    Evidence::Sentence { cue: cue.id, text: statement.text.clone() }
}
