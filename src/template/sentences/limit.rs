//! Whether a sentence speaks to every author of a pull request.

use super::clauses::{Clauses, Run};
use super::force::VERBS;
use crate::language::{
    ACCEPTING, ACTOR, ALL_BOXES, ASIDE, CONDITION, FOR, FOR_OTHERS, IF_YES, LEEWAY, LIMITATION, MUST, NARROWING,
    NEEDING, OCCASION, ONLY, OPTIONAL, OTHER_CASE, PICKING, PULL_REQUEST, REQUIRED, SOME_CHANGES, TITLE, UNCONDITIONAL,
    WAIVER,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::template) enum Limit {
    None,
    /// It has a condition, which starts at this offset of its words.
    Condition(usize),
    /// It is a wish, or is for another reader.
    Aside,
}

impl Clauses<'_> {
    pub fn limit(&self) -> Limit {
        let has_consequence = self.has_consequence();
        if self.has(self.whole(), FOR_OTHERS) || self.has(self.whole(), LEEWAY) && !has_consequence {
            return Limit::Aside;
        }
        let modal = self.runs(MUST | NEEDING | REQUIRED).first().map_or(0, |modal| modal.start);
        // "If it does not apply, write N/A" asks for an answer either way.
        let has_other_case = self.has(self.whole(), OTHER_CASE);
        // Beside a consequence, an "if" says when that follows.
        let is_condition =
            |run: &Run| !has_consequence && !has_other_case && !self.is(run.start, UNCONDITIONAL | OCCASION);
        let is_hedge = |run: &Run| {
            let is_negated =
                self.text.find(OPTIONAL).any(|found| found.negated && found.span.covers(self.words[run.start].span));
            !has_other_case
                && !is_negated
                && !self.is(run.start, PICKING)
                && (modal > 0 || !self.is(run.start, WAIVER))
                && (!has_consequence || self.clause(run.start).end == run.end)
        };
        let is_in_subject = |run: &Run| run.start < modal;
        let limits = [
            self.runs(CONDITION | LIMITATION | IF_YES).into_iter().find(is_condition),
            self.runs(OPTIONAL).into_iter().find(is_hedge),
            self.runs(FOR).into_iter().find(|run| self.singles_out(run)),
            self.runs(SOME_CHANGES)
                .into_iter()
                .find(|run| is_in_subject(run) || modal == 0 && has_consequence || !self.text.is_english()),
            self.runs(NARROWING).into_iter().find(is_in_subject),
        ];
        limits
            .into_iter()
            .flatten()
            .map(|run| self.words[run.start].span.start)
            .min()
            .map_or(Limit::None, Limit::Condition)
    }

    /// Whether a condition starts at the word at `index`, or after a comma there.
    pub fn is_limited_at(&self, index: usize) -> bool {
        self.is(index, CONDITION | LIMITATION | OPTIONAL)
            || self.is(index, FOR) && self.singles_out(&(index..index + 1))
    }

    /// Whether this "for" names some pull requests, as in "For enhancements: …" and "required for billing". "For every pull
    /// request" and "for us to merge" do not.
    fn singles_out(&self, word: &Run) -> bool {
        let rest = word.end..self.clause(word.start).end;
        let is_placed =
            word.start == 0 || self.is(word.start - 1, REQUIRED | ONLY) || self.has(rest.clone(), SOME_CHANGES);
        is_placed
            && !self.is(word.start, ASIDE)
            && self.strangers(rest, PULL_REQUEST | ALL_BOXES | ACCEPTING | ACTOR | TITLE | VERBS) > 0
    }
}
