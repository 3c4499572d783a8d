//! Turns what a template's sentences mean, and where they stand, into its list of demands.

mod boxes;
mod lists;
mod prose;
mod reader;
mod surroundings;
mod trigger;

use rustc_hash::FxHashSet;

use super::ask::{Need, Shape};
use super::checklist::{self, TemplateBox};
use super::cue::Cues;
use super::evidence::Evidence;
use super::requirement::{Requirement, Target, Wants};
use super::section::TemplateSection;
use super::sentences::Sentence;
use crate::markdown::Document;
use crate::text::span::Span;
use reader::Reader;
use trigger::Statement;

/// In the order of the template. It also makes optional the boxes and labels that turn out to be. `regions` has the
/// sentences above the first section, and then those of each section.
pub(super) fn read(
    cues: Cues,
    document: &Document<'_>,
    (regions, footer): (&[(Span, Vec<Sentence>)], usize),
    sections: &mut [TemplateSection],
    items: &mut [TemplateBox],
) -> Vec<Requirement> {
    let mut statements = Vec::new();
    for (index, (_, sentences)) in regions.iter().enumerate() {
        statements.extend(
            sentences.iter().map(|sentence| Statement {
                sentence,
                section: index.checked_sub(1).filter(|_| sentence.start < footer),
            }),
        );
    }
    let declared =
        sections.iter().enumerate().filter(|(_, section)| section.need == Need::Required && section.is_declared());
    let declared = declared.map(|(index, section)| {
        Requirement::new(Target::Section { index, wants: Wants::Answer }, None, Evidence::Directive, section.line)
    });
    let mut reader = Reader {
        document,
        sections,
        items,
        statements: &statements,
        demands: declared.collect(),
        all_answers: None,
        seen: FxHashSet::default(),
        optional_boxes: Vec::new(),
        details: Vec::new(),
    };
    reader.read_sections();
    reader.read_sentences();
    reader.read_lists(&checklist::lists(items));
    let Reader { mut demands, optional_boxes, details, .. } = reader;
    optional_boxes.into_iter().for_each(|index| items[index].optional = true);
    details.into_iter().for_each(|index| sections[index].settle(cues, &[(Shape::DetailsOfABox, true)]));
    // A directive has the last word on its section.
    demands.retain(|demand| match demand.target {
        Target::Section { index, wants } if !demand.is_declared() => {
            !sections[index].is_declared()
                && (wants != Wants::Answer || demand.trigger.is_some() || !sections[index].is_waived())
        }
        _ => true,
    });
    without_repeats(demands)
}

/// Several sentences may demand one thing. The one that demands most stays, and of those the first.
fn without_repeats(mut demands: Vec<Requirement>) -> Vec<Requirement> {
    let split = |demand: &Requirement| match demand.target.clone() {
        Target::Section { index, wants } => {
            (Target::Section { index, wants: Wants::Presence }, wants == Wants::Presence)
        }
        // An issue is demanded firmly only if no sentence gives a way out.
        Target::Issue { may_disclaim, or_ticket } => {
            (Target::Issue { may_disclaim: true, or_ticket: true }, !may_disclaim && !or_ticket)
        }
        Target::Screenshot { may_excuse, .. } => (Target::Screenshot { section: None, may_excuse: true }, may_excuse),
        other => (other, false),
    };
    demands.sort_by_cached_key(|demand| (split(demand).1, demand.line));
    let mut seen = FxHashSet::default();
    demands.retain(|demand| seen.insert((split(demand).0, demand.trigger.clone())));
    demands.sort_by_key(|demand| demand.line);
    demands
}
