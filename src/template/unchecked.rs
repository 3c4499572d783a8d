//! The sentences that sound like a demand on the description, and by which prlint checks nothing.

use super::ask::Asks;
use super::evidence::Evidence;
use super::requirement::{DemandKind, Requirement};
use super::sentences::{Limit, Meaning, Sentence};
use super::{Template, outline, regions};
use crate::language::{
    AN_ISSUE, CHECKBOXES, DELETING, DESCRIPTION_ONLY, DISCLOSING, EVERY_SECTION, FILLING, LINKING, NARRATE,
    NormalizedText, ONE, REQUEST, SCREENSHOT, THE_TEMPLATE, THIS_SECTION, TICKING, TITLE,
};
use crate::markdown::Document;

/// No more sentences that sound like a demand are weighed, which keeps the work linear.
const MOST_WEIGHED: usize = 200;

/// In a sentence of more words, a "must" and a part of the description likely have nothing to do with each other.
const LONGEST_SENTENCE: usize = 35;

pub struct Unchecked {
    /// The index of its line.
    pub line: usize,
    pub text: String,
    /// What it seems to ask for.
    pub kind: DemandKind,
    pub section: Option<usize>,
    /// The box that it is the text of, or else the first below it in its section.
    pub item: Option<usize>,
    /// It has a condition that prlint cannot see.
    pub has_condition: bool,
}

impl Template {
    /// What config has taken back, or has given a row, is no longer a gap.
    pub fn unchecked(&self) -> Vec<Unchecked> {
        let (Ok(mut document), Ok(as_written)) = (Document::parse(&self.source), Document::parse(&self.source)) else {
            return Vec::new();
        };
        let Ok(as_written) = Self::read("", as_written) else { return Vec::new() };
        document.languages = self.languages;
        let (mut found, mut weighed) = (Vec::<Unchecked>::new(), 0);
        for (index, (_, sentences)) in regions(&document, &outline::heads(&document)).iter().enumerate() {
            let section = index.checked_sub(1);
            for sentence in sentences {
                let Some(kind) = self.sounds_like(sentence, section).filter(|_| weighed < MOST_WEIGHED) else {
                    continue;
                };
                weighed += 1;
                let below = || {
                    self.boxes
                        .iter()
                        .position(|item| item.line > sentence.line && (section.is_none() || item.section == section))
                };
                let gap = Unchecked {
                    line: sentence.line,
                    text: sentence.text.clone(),
                    kind,
                    section,
                    item: sentence.item.or_else(below),
                    has_condition: sentence.limit != Limit::None,
                };
                let is_repeated = sentence.item.is_none()
                    && found.iter().any(|earlier| (earlier.kind, earlier.section) == (kind, section));
                if !is_repeated && !as_written.checks(&gap, sentence) && !self.checks(&gap, sentence) {
                    found.push(gap);
                }
            }
        }
        found
    }

    /// A sentence about the work itself, such as "tests must pass", is of no kind.
    fn sounds_like(&self, sentence: &Sentence, section: Option<usize>) -> Option<DemandKind> {
        let has_boxes = section.map_or(!self.boxes.is_empty(), |index| self.boxes_in(index).next().is_some());
        let of_reading = |meaning: Meaning| match meaning {
            Meaning::Issue => Some(DemandKind::Issue),
            Meaning::Title => Some(DemandKind::Title),
            Meaning::Screenshot => Some(DemandKind::Screenshot),
            Meaning::Template | Meaning::AllAnswers | Meaning::AllHeadings => Some(DemandKind::Template),
            Meaning::Box | Meaning::AllBoxes | Meaning::Agreement | Meaning::BoxesStay => {
                has_boxes.then_some(DemandKind::Box)
            }
            Meaning::AnyBox | Meaning::OneBox => has_boxes.then_some(DemandKind::Choice),
            Meaning::Answer | Meaning::Stays | Meaning::Disclosure => Some(DemandKind::Section),
            // Beside boxes, "must include" speaks of the work.
            Meaning::Something => (!has_boxes).then_some(DemandKind::Section),
            _ => None,
        };
        let words = &sentence.words;
        let is_shouted = !sentence.text.contains(char::is_lowercase) && REQUEST.starts(words);
        let by_words = || match () {
            () if has_boxes && sentence.item.is_none() && DELETING.is_in(words) && ONE.is_in(words) => {
                Some(DemandKind::Choice)
            }
            () if !sentence.insists() && !is_shouted || words.word_count() > LONGEST_SENTENCE => None,
            () if SCREENSHOT.is_in(words) => Some(DemandKind::Screenshot),
            () if sentence.item.is_some() => None,
            () if TITLE.is_in(words) => Some(DemandKind::Title),
            () if AN_ISSUE.is_in(words) && LINKING.is_in(words) => Some(DemandKind::Issue),
            () if has_boxes && (sentence.is_heading || (CHECKBOXES | TICKING).is_in(words)) => Some(DemandKind::Box),
            () if THE_TEMPLATE.is_in(words) => Some(DemandKind::Template),
            () => (!is_shouted
                && (THIS_SECTION | EVERY_SECTION | DESCRIPTION_ONLY | NARRATE | FILLING | DISCLOSING).is_in(words))
            .then_some(DemandKind::Section),
        };
        (sentence.limit != Limit::Aside).then_some(())?;
        let kind = sentence.readings.iter().find_map(|reading| of_reading(reading.meaning)).or_else(by_words)?;
        let name = NormalizedText::new(section.map_or("", |index| &self.sections[index].name), self.languages);
        Some(if kind == DemandKind::Section && (SCREENSHOT.is_in(words) || SCREENSHOT.is_in(&name)) {
            DemandKind::Screenshot
        } else {
            kind
        })
    }

    /// Whether a requirement comes from the sentence, or asks the same of everybody anyway.
    fn checks(&self, gap: &Unchecked, sentence: &Sentence) -> bool {
        let is_on_boxes = |kind: DemandKind| matches!(kind, DemandKind::Box | DemandKind::Choice);
        let serves = |demand: &Requirement| {
            let is_same = match gap.kind {
                DemandKind::Box if sentence.item.is_some() => {
                    demand.boxes().iter().any(|&index| Some(index) == gap.item)
                }
                DemandKind::Box | DemandKind::Choice => {
                    is_on_boxes(demand.kind()) && (gap.section.is_none() || self.section_of(demand) == gap.section)
                }
                DemandKind::Section | DemandKind::Text => {
                    self.section_of(demand) == gap.section && demand.kind() != DemandKind::Box
                }
                kind => demand.kind() == kind,
            };
            matches!(&demand.evidence, Evidence::Sentence { text, .. } if *text == gap.text)
                || is_same && (demand.trigger.is_none() || demand.is_declared())
        };
        let is_settled = |index: usize| {
            let section = &self.sections[index];
            section.is_declared() || section.demands_words() || section.asks == Asks::ReleaseNote
        };
        let asks_for_prose = || self.sections.iter().any(|section| section.demands_words());
        self.demands().iter().any(serves)
            || gap.kind == DemandKind::Section && gap.section.map_or_else(asks_for_prose, is_settled)
    }
}
