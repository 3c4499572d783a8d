//! The `[[demand]]` rows of `rules/cues.toml`, and how one is matched against a sentence.

use crate::language::{self, Found, LIMITATION, NEGATION, NormalizedText, Phrases};

pub(in crate::template) static DEMAND_CUES: &[DemandCue] = include!(concat!(env!("OUT_DIR"), "/demand_cues.rs"));

/// The fields are the keys of a row, which `docs/cues.md` explains.
#[derive(Clone, Copy)]
pub(in crate::template) struct DemandCue {
    pub id: &'static str,
    #[cfg_attr(not(test), allow(dead_code, reason = "the examples are tests"))]
    pub examples: &'static [&'static str],
    pub(super) demands: Demands,
    pub(super) r#in: Setting,
    force: Phrases,
    forbids: Phrases,
    names: &'static [Phrases],
    unless: Phrases,
    /// The force must start a clause, as an order does.
    opens_clause: bool,
    /// The force must be a clause of its own, as in `(required)`, or lead into a condition.
    is_marker: bool,
    /// An `if` or `unless` in the sentence belongs to the consequence, and limits nothing.
    pub(super) states_consequence: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demands {
    Template,
    AllAnswers,
    AllHeadings,
    Section,
    Disclosure,
    Explanation,
    Box,
    AllBoxes,
    BoxesStay,
    AnyBox,
    OneBox,
    Issue,
    Title,
    Screenshot,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// Anywhere but in a box.
    Anywhere,
    /// In a section's heading or guidance.
    Section,
    /// In the text that leads into a list of boxes, or that points back at one.
    List,
    Box,
}

impl DemandCue {
    const DEFAULT: Self = Self {
        id: "",
        examples: &[],
        demands: Demands::Template,
        r#in: Setting::Anywhere,
        force: Phrases::EMPTY,
        forbids: Phrases::EMPTY,
        names: &[],
        unless: Phrases::EMPTY,
        opens_clause: false,
        is_marker: false,
        states_consequence: false,
    };

    /// The phrase that gives the sentence its force, if the cue fits.
    pub(super) fn find(&self, text: &NormalizedText) -> Option<Found> {
        if !self.names.iter().all(|group| group.is_in(text)) || self.unless.is_in(text) {
            return None;
        }
        let is_placed = |found: &Found| {
            let is_limited = || text.spans_of(LIMITATION).any(|span| span.start == found.span.start);
            (!(self.opens_clause || self.is_marker) || text.starts_clause(found.span.start))
                && (!self.is_marker || text.ends_clause(found.span.end) || is_limited())
        };
        // "Must not" forbids something, and demands nothing.
        let is_reversed = |found: &Found| {
            !self.states_consequence
                && text.spans_of(NEGATION).any(|not| not.start == found.span.end + 1 && !text.starts_clause(not.start))
        };
        let mut forces = text.find(self.force).filter(|found| !found.negated && !is_reversed(found));
        forces.find(is_placed).or_else(|| text.find(self.forbids).find(|found| found.negated))
    }
}
