//! Reads a template once into its list of demands.

mod boxes;
mod cue;
mod lists;
mod prose;
mod reader;
mod statement;
mod trigger;

use rustc_hash::FxHashSet;

pub(super) use cue::{DEMAND_CUES, DemandCue};

use super::ask::{Need, Shape};
use super::checklist::{self, TemplateBox};
use super::cue::Cues;
use super::evidence::Evidence;
use super::requirement::{Requirement, Target, Wants};
use super::section::TemplateSection;
use crate::markdown::Document;
use reader::Reader;

/// In the order of the template. It also makes optional the boxes and labels that turn out to be.
pub(super) fn read(
    (cues, demand_cues): (Cues, &'static [DemandCue]),
    document: &Document<'_>,
    sections: &mut [TemplateSection],
    items: &mut [TemplateBox],
    footer: usize,
) -> Vec<Requirement> {
    let statements = statement::all(document, sections, items, footer);
    let declared =
        sections.iter().enumerate().filter(|(_, section)| section.need == Need::Required && section.is_declared());
    let declared = declared.map(|(index, section)| {
        Requirement::new(Target::Section { index, wants: Wants::Answer }, None, Evidence::Directive, section.line)
    });
    let mut reader = Reader {
        cues: demand_cues,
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
    reader.read_required_sections();
    reader.read_sentences();
    reader.read_lists(&checklist::lists(items));
    let Reader { mut demands, optional_boxes, details, .. } = reader;
    optional_boxes.into_iter().for_each(|index| items[index].optional = true);
    details.into_iter().for_each(|index| sections[index].settle(cues, &[(Shape::DetailsOfABox, true)]));
    // A directive has the last word on its section.
    demands.retain(|demand| match demand.target {
        Target::Section { index, wants } if !demand.is_declared() => {
            !sections[index].is_declared()
                && (wants != Wants::Answer || demand.trigger.is_some() || !sections[index].is_optional())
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
        Target::Issue { may_disclaim } => (Target::Issue { may_disclaim: true }, !may_disclaim),
        Target::Screenshot { may_excuse, .. } => (Target::Screenshot { section: None, may_excuse: true }, may_excuse),
        other => (other, false),
    };
    demands.sort_by_cached_key(|demand| (split(demand).1, demand.line));
    let mut seen = FxHashSet::default();
    demands.retain(|demand| seen.insert((split(demand).0, demand.trigger.clone())));
    demands.sort_by_key(|demand| demand.line);
    demands
}
