//! The `[[sentence]]` rows of `rules/cues.toml`, and how one is matched.

use super::clauses::{Clauses, Run};
use super::force::Force;
use crate::language::{self, Phrases};

pub(in crate::template) static ROWS: &[Row] = include!(concat!(env!("OUT_DIR"), "/sentence_rows.rs"));

/// The fields are the keys of a row, which `docs/cues.md` explains.
pub(in crate::template) struct Row {
    pub id: &'static str,
    /// Each is a template, and something that is true of how it is read.
    #[cfg_attr(not(test), allow(dead_code, reason = "the examples are tests"))]
    pub examples: &'static [(&'static str, &'static str)],
    means: Meaning,
    r#in: &'static [Setting],
    /// With none, any will do but a waiver.
    force: &'static [Force],
    act: Phrases,
    omission: Phrases,
    aim: Aim,
    object: Phrases,
    beside: Phrases,
    with: Phrases,
    unless: Phrases,
    /// The verb must be in the first clause.
    leads: bool,
    /// The sentence must name nothing but parts of a description.
    is_plain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::template) enum Meaning {
    Template,
    AllAnswers,
    AllHeadings,
    /// Its section must have an answer.
    Answer,
    /// The author must give something, which its section presumably is for.
    Something,
    /// Something is required, which may be a section that the sentence names.
    Named,
    /// Its section must not be deleted.
    Stays,
    MayBeBlank,
    MayBeDeleted,
    /// A line of its section may be deleted, which may be all that the section asks for.
    LineMayGo,
    Disclosure,
    Explanation,
    /// A box that ends in a blank must have it filled, once it is ticked.
    BoxBlank,
    Box,
    AllBoxes,
    Agreement,
    BoxesStay,
    AnyBox,
    OneBox,
    Issue,
    Title,
    Screenshot,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Heading,
    Text,
    Box,
}

/// What the verb must be aimed at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Object,
    LooseObject,
    /// Nothing, or just "this".
    Nothing,
    /// One of those two: the object, or nothing.
    ObjectOrNothing,
    Anything,
}

/// What one row makes of a sentence.
#[derive(Clone, Copy)]
pub(in crate::template) struct Reading {
    pub cue: &'static str,
    pub meaning: Meaning,
    pub force: Force,
    /// The sentence names what it speaks of, and does not leave that to its place.
    pub names_it: bool,
    /// A condition directly follows the verb, as in "required for new endpoints".
    pub is_limited: bool,
}

pub(super) fn readings(clauses: &Clauses<'_>, setting: Setting) -> Vec<Reading> {
    // A question demands nothing, but for what follows from its answer.
    let is_tried =
        |row: &&Row| row.r#in.contains(&setting) && (!clauses.is_question || row.means == Meaning::Explanation);
    ROWS.iter().filter(is_tried).filter_map(|row| row.read(clauses)).collect()
}

impl Row {
    const DEFAULT: Self = Self {
        id: "",
        examples: &[],
        means: Meaning::Template,
        r#in: &[Setting::Heading, Setting::Text],
        force: &[],
        act: Phrases::EMPTY,
        omission: Phrases::EMPTY,
        aim: Aim::Object,
        object: Phrases::EMPTY,
        beside: Phrases::EMPTY,
        with: Phrases::EMPTY,
        unless: Phrases::EMPTY,
        leads: false,
        is_plain: false,
    };

    fn read(&self, clauses: &Clauses<'_>) -> Option<Reading> {
        if !(self.act | self.omission).is_in(clauses.text)
            || self.with != Phrases::EMPTY && !self.with.is_in(clauses.text)
            || self.is_plain && !clauses.is_plain()
        {
            return None;
        }
        let acts = clauses.runs(self.act).into_iter().map(|verb| (clauses.force_on_act(&verb), verb));
        let omissions =
            clauses.runs(self.omission).into_iter().map(|verb| (clauses.force_against_omission(&verb), verb));
        acts.chain(omissions).find_map(|(force, verb)| {
            let force =
                force.filter(|force| self.force.contains(force) || self.force.is_empty() && *force != Force::Waiver)?;
            let clause = clauses.clause(verb.start);
            let names_it = self.names_object(clauses, &verb);
            let is_aimed = names_it
                || match self.aim {
                    Aim::Object | Aim::LooseObject => false,
                    Aim::Nothing | Aim::ObjectOrNothing => clauses.has_no_object(&verb),
                    Aim::Anything => true,
                };
            let is_limited = force != Force::Consequence && clauses.is_limited_at(verb.end);
            // "The boxes that apply" and "the boxes, as they apply" are one and the same.
            let is_excepted = clauses.has(clause.start..clauses.words.len().min(clause.end + 1), self.unless);
            (is_aimed && !is_excepted && (!self.leads || clause.start == 0)).then_some(Reading {
                cue: self.id,
                meaning: self.means,
                force,
                names_it,
                is_limited,
            })
        })
    }

    fn names_object(&self, clauses: &Clauses<'_>, verb: &Run) -> bool {
        clauses.runs(self.object).iter().any(|noun| match self.aim {
            Aim::LooseObject => clauses.is_loosely_aimed_at(verb, noun),
            _ => clauses.is_aimed_at(verb, noun, self.object | self.beside),
        })
    }
}
