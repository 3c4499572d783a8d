//! How strongly a verb is meant: by "must", by a ban, by a consequence, as a plain order, or as a leave to do without.

use super::clauses::{Clauses, Run};
use crate::language::{
    ACCEPTING, ACTOR, ALL_BOXES, AN_ISSUE, BLANK, BRIDGE, CONDITION, CONJUNCTION, CONSEQUENCE, DELETING, ENSURING,
    EVERY_SECTION, FILLING, GIVING, KEEPING, LACKING, LEAVING, LINKING, MAY, MUST, NEEDING, NEGATION, NEGATION_AFTER,
    NO_EXCEPTION, NOBODY, NONE, ONLY, OPENER, OPTIONAL, OR, OTHER_CASE, OTHERWISE, PASSIVE, PULL_REQUEST, Phrases,
    REFUSING, RELATIVE, REPLACING, REQUIRED, SKIPPING, THE_BOXES, THE_TEMPLATE, THIS_SECTION, TICKING, WAIVER,
};

/// The verbs and the modals, which may stand between a word and the one that it governs.
pub(super) const VERBS: Phrases = Phrases::of(&[
    MUST, NEEDING, REQUIRED, MAY, GIVING, LINKING, FILLING, TICKING, KEEPING, DELETING, REPLACING, SKIPPING, LEAVING,
    BLANK, WAIVER,
]);
pub(super) const NOUNS: Phrases = Phrases::of(&[THE_TEMPLATE, THIS_SECTION, EVERY_SECTION, THE_BOXES, ALL_BOXES]);
pub(super) const DENIALS: Phrases = Phrases::of(&[NEGATION, NOBODY]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::template) enum Force {
    /// "You must tick it", or "do not leave it blank".
    Must,
    /// "Or it will be closed".
    Consequence,
    /// "Tick it".
    Order,
    /// "You need not fill it in", or "you may leave it blank".
    Waiver,
    /// The verb is only there, as in "you can tick it".
    None,
}

impl Clauses<'_> {
    /// The force on a verb of doing, such as "tick". There is none where the sentence says not to do it.
    pub fn force_on_act(&self, verb: &Run) -> Option<Force> {
        // The "have" of "have to" is no verb of its own.
        if self.is(verb.start, MUST) && self.is(verb.end, MUST) && !self.is(verb.start, REQUIRED) {
            return None;
        }
        let Some(modal) = self.modal(verb) else {
            return match (self.is_negated(verb), self.has_consequence()) {
                (true, has_consequence) => has_consequence.then_some(Force::Consequence),
                (false, true) if self.has(self.whole(), OTHERWISE | OR | ONLY) => Some(Force::Consequence),
                _ => Some(if self.is_order(verb) { Force::Order } else { Force::None }),
            };
        };
        if self.is_denied(&modal) {
            return Some(Force::Waiver);
        }
        let is_forbidden = modal != *verb && self.is_negated(verb)
            || self.is(modal.end, NEGATION) && self.clause(modal.start).end > modal.end;
        (!is_forbidden).then_some(Force::Must)
    }

    /// The force on doing what a verb such as "delete" or "leave blank" would omit.
    pub fn force_against_omission(&self, verb: &Run) -> Option<Force> {
        let clause = self.clause(verb.start);
        if self.modal(verb).is_some_and(|modal| modal != *verb && self.is_denied(&modal)) {
            return None;
        }
        if self.is_negated(verb) {
            return (!self.is(clause.start, CONDITION)).then_some(Force::Must);
        }
        // "Delete it, or the pull request will be closed" does not forbid deleting.
        if self.has_consequence()
            && !(self.is(clause.end, OTHERWISE | OR) && self.is_order(verb) && self.words[clause.end].follows_pause)
        {
            return Some(Force::Consequence);
        }
        let is_allowed = self.is(verb.start, DELETING | SKIPPING | WAIVER)
            || self.is(verb.start, BLANK) && self.has(clause, LEAVING | MAY);
        is_allowed.then_some(Force::Waiver)
    }

    pub fn has_obligation(&self) -> bool {
        self.runs(MUST | REQUIRED).iter().any(|modal| !self.is_denied(modal) && !self.is(modal.start, OPTIONAL))
    }

    /// Whether the sentence says that a pull request is turned away, or not taken.
    pub fn has_consequence(&self) -> bool {
        let is_reversed = |verb: &Run| {
            let mut before = (self.clause(verb.start).start..verb.start)
                .rev()
                .skip_while(|&index| self.is(index, PASSIVE | BRIDGE) && !self.is(index, DENIALS));
            before.next().is_some_and(|index| self.is(index, DENIALS) && !self.is(index, LACKING))
        };
        let is_refusal = |verb: &Run| !is_reversed(verb) && !self.closes_an_issue(verb);
        let is_withheld = |verb: &Run| is_reversed(verb) || self.has(self.clause(verb.start).start..verb.start, ONLY);
        self.has(self.whole(), CONSEQUENCE | REFUSING | ACCEPTING)
            && (self.has(self.whole(), CONSEQUENCE)
                || self.runs(REFUSING).iter().any(is_refusal)
                || self.runs(ACCEPTING).iter().any(is_withheld))
    }

    /// Whether it is an issue, and not the pull request, that this verb closes.
    fn closes_an_issue(&self, verb: &Run) -> bool {
        let (clause, parties) = (self.clause(verb.start), PULL_REQUEST | ACTOR | AN_ISSUE);
        let is_said = |index: &usize| !self.is_known(*index, MAY) || self.is(*index, parties);
        let (object, last) = ((verb.end..clause.end).find(is_said), (clause.start..verb.start).rfind(is_said));
        let subject = (clause.start..verb.start).chain(0..clause.start).find(|&index| self.is(index, parties));
        let is_a = |index: Option<usize>, lists: Phrases| index.is_some_and(|index| self.is(index, lists));
        let is_numbered =
            self.words.get(verb.end).is_some_and(|word| word.span.of(self.text.as_str()).starts_with(char::is_numeric));
        is_numbered
            || is_a(object, AN_ISSUE)
            || is_a(subject, AN_ISSUE) && !is_a(object, PULL_REQUEST) && !is_a(last, PULL_REQUEST | ACTOR)
    }

    /// The "must" or "required" that speaks of this verb, which may be the verb itself.
    fn modal(&self, verb: &Run) -> Option<Run> {
        let clause = self.clause(verb.start);
        let governs = |modal: &Run| {
            if modal.start == verb.start {
                // "If required" is a hedge.
                return !self.is(modal.start, OPTIONAL) || self.is_denied(modal);
            }
            if !self.text.is_english() && clause.contains(&modal.start) && self.is(modal.start, MUST | REQUIRED) {
                return true;
            }
            if modal.start > verb.start {
                // "Ticking the box is mandatory", but not "tick the required boxes".
                return clause.contains(&modal.start)
                    && self.is(modal.start, REQUIRED)
                    && self.is(modal.start - 1, PASSIVE | NEGATION)
                    && !self.has(verb.end..modal.start, RELATIVE);
            }
            let is_joined = clause.contains(&modal.start) && self.is(verb.start - 1, CONJUNCTION);
            is_joined
                || self.strangers(modal.end..verb.start, VERBS | NOUNS | DENIALS | PULL_REQUEST | BRIDGE) == 0
                    && !self.has(modal.end..verb.start, CONDITION)
        };
        let modals = self.runs(MUST | NEEDING | REQUIRED);
        modals
            .iter()
            .find(|modal| modal.start == verb.start)
            .or_else(|| modals.iter().rfind(|modal| governs(modal)))
            .filter(|modal| governs(modal))
            .cloned()
    }

    /// "You do not have to", "nobody has to", "no screenshot is required", "you need not".
    fn is_denied(&self, modal: &Run) -> bool {
        let denies =
            |index: usize| self.is(index, DENIALS) && !self.is(index, NO_EXCEPTION) && !self.is(index, LACKING);
        let before = self.clause(modal.start).start..modal.start;
        let is_need_not = self.is(modal.start, NEEDING) && self.is(modal.end, NEGATION) && !self.is(modal.end, LACKING);
        let is_in_clause =
            if self.words[modal.start].is_unspaced { self.is_negated(modal) } else { before.into_iter().any(denies) };
        is_in_clause
            || is_need_not
            || self.is(0, NOBODY) && denies(0) && self.is(modal.start, REQUIRED | NEEDING)
            || self.is(modal.end, NEGATION_AFTER)
    }

    fn is_negated(&self, verb: &Run) -> bool {
        let clause = self.clause(verb.start);
        let is_spaced = !self.words[verb.start].is_unspaced;
        let between = NOUNS | BRIDGE | PULL_REQUEST | LEAVING | if is_spaced { VERBS } else { Phrases::EMPTY };
        let is_reached = |index: &usize| self.is_known(*index, between | DENIALS);
        // "If not" opens another case, and reverses nothing that follows.
        let mut before = (clause.start..verb.start).rev().take_while(is_reached);
        let mut after = (verb.end..clause.end).take_while(|index| self.is_known(*index, NOUNS | NEGATION_AFTER));
        // Nor does the "no" of "if the answer is no skip this".
        let is_an_answer = |index: usize| {
            is_spaced
                && index > clause.start
                && (index + 1 == verb.start || self.is(index + 1, LEAVING))
                && self.is(index, NONE)
                && !self.is(index, NEGATION)
        };
        before.any(|index| self.is(index, DENIALS) && !self.is(index, OTHER_CASE) && !is_an_answer(index))
            || after.any(|index| self.is(index, NEGATION_AFTER))
    }

    fn is_order(&self, verb: &Run) -> bool {
        let mut before = self.clause(verb.start).start..verb.start;
        if !self.text.is_english() && !self.has(before.clone(), MAY) || self.has(0..verb.start, ENSURING) {
            return true;
        }
        before.find(|&index| !self.is(index, OPENER)).is_none_or(|first| self.is(first, LEAVING))
            || self.is(verb.start - 1, CONJUNCTION) && !self.has(0..verb.start, MAY)
    }
}
