//! What a verb is aimed at. A verb whose object is anything but a part of the description demands nothing.

use super::clauses::{Clauses, Run};
use super::force::{DENIALS, NOUNS, VERBS};
use crate::language::{
    ACCEPTING, ACTOR, AI, ARTICLE, CONDITION, CONJUNCTION, CONSEQUENCE, DELETING, ENSURING, FOR, LACKING, NEEDING,
    NOT_APPLICABLE, ONLY, OPENER, OR, OTHER_CASE, OTHERWISE, PASSIVE, PREPOSITION, PRONOUN, PULL_REQUEST, Phrases,
    REFUSING, REQUIRED, STRIKING, SUBORDINATE, THAT_APPLY, WAIVER,
};

/// The words that are about a demand, and so name no other thing.
const FRAME: Phrases = Phrases::of(&[
    VERBS,
    DENIALS,
    CONDITION,
    FOR,
    OTHERWISE,
    SUBORDINATE,
    CONSEQUENCE,
    REFUSING,
    ACCEPTING,
    ACTOR,
    OPENER,
    ENSURING,
    ONLY,
    OTHER_CASE,
    NOT_APPLICABLE,
]);
/// As in "attach a short demo video".
const MOST_ADJECTIVES: usize = 2;
/// As in "a screenshot of the new dialog is required".
const MOST_WORDS_AFTER_A_NOUN: usize = 5;

impl Clauses<'_> {
    /// Whether `noun` is what the verb is about, with only little words between them, or words of `beside`.
    pub fn is_aimed_at(&self, verb: &Run, noun: &Run, beside: Phrases) -> bool {
        let Some(gap) = self.gap(verb, noun) else { return false };
        let leeway = usize::from(!self.text.is_english() && self.clause(verb.start) == self.clause(noun.start))
            * MOST_ADJECTIVES;
        let is_near = self.strangers(gap.clone(), VERBS | DENIALS | ONLY | STRIKING | AI | beside) <= leeway
            && !self.has(gap, CONDITION | FOR);
        // "All error paths" and "the first box" are other things than "all" and "the box".
        let is_another = |index: Option<usize>| {
            index.is_some_and(|index| {
                !self.is_known(index, FRAME | PULL_REQUEST | AI | beside) && !verb.contains(&index)
            })
        };
        let is_qualified = if self.is(noun.end - 1, PRONOUN) {
            is_another(
                (noun.end..self.clause(noun.start).end).find(|&index| !self.is(index, ARTICLE | PRONOUN | PREPOSITION)),
            )
        } else {
            !self.is(noun.start, PRONOUN)
                && !self.is_known(noun.start, Phrases::EMPTY)
                && is_another((self.clause(noun.start).start..noun.start).next_back())
        };
        is_near && !(is_qualified && self.text.is_english())
    }

    /// The same for something that is added to a description, such as an issue, which may have words of its own around it.
    pub fn is_loosely_aimed_at(&self, verb: &Run, noun: &Run) -> bool {
        let Some(gap) = self.gap(verb, noun).filter(|gap| !self.has(gap.clone(), CONDITION)) else { return false };
        let known = VERBS | PULL_REQUEST;
        if !self.text.is_english() && self.clause(verb.start) == self.clause(noun.start) {
            return self.strangers(gap, known) <= MOST_WORDS_AFTER_A_NOUN;
        }
        if noun.start > verb.start {
            // In "a summary and a screenshot", only the last item counts.
            let last = gap
                .clone()
                .rfind(|&index| self.is(index, CONJUNCTION | OR))
                .map_or(gap.clone(), |index| index..gap.end);
            let adjectives = last.clone().rev().take_while(|&index| !self.is_known(index, known)).count();
            return !self.has(gap, DENIALS)
                && self.strangers(last, known) == adjectives
                && adjectives <= MOST_ADJECTIVES;
        }
        // "A screenshot must be attached", but not "screenshots must show the dialog".
        let is_passive = self.has(gap.clone(), PASSIVE) || self.is(verb.start, REQUIRED);
        let most = if self.is(gap.start, PREPOSITION | OR) && self.clause(verb.start).start <= noun.end {
            MOST_WORDS_AFTER_A_NOUN
        } else {
            0
        };
        is_passive && self.strangers(gap, known | DENIALS) <= most
    }

    /// Whether the verb has no object but "this" or "it", as in "Required." and "leave it blank for typos".
    pub fn has_no_object(&self, verb: &Run) -> bool {
        let clause = self.clause(verb.start);
        if self.words[verb.start].is_unspaced {
            let (before, after) = (clause.start..verb.start, verb.end..clause.end);
            return [before, after].into_iter().all(|side| {
                side.clone().filter(|&index| !self.is_known(index, FRAME)).count() <= 1 && !self.has(side, NOUNS)
            });
        }
        // "Replace a required check", and "closed without review".
        if verb.end < clause.end && self.is(verb.end, ARTICLE)
            || self.is(verb.start, LACKING) && !self.is(verb.start, DELETING) && !self.is(verb.end, PRONOUN)
        {
            return false;
        }
        let is_said =
            |index: &usize| !self.is_known(*index, VERBS) || self.is(*index, NOUNS) && !self.is(*index, PRONOUN);
        let after =
            (verb.end..clause.end).find(is_said).is_none_or(|index| self.is(index, FRAME) && !self.is(index, NOUNS));
        let before = (clause.start..verb.start)
            .rfind(is_said)
            .is_none_or(|index| self.is(index, FRAME | PULL_REQUEST) && !self.is(index, NOUNS));
        // In "no video is required", and in "a video (of the dialog) is required", the subject stands further off.
        let has_subject = self.is(verb.start, REQUIRED | NEEDING | WAIVER)
            && (self.strangers(clause.start..verb.start, FRAME) > 0
                || clause.start > 0 && self.is(clause.start, PASSIVE));
        after
            && !has_subject
            && (before || self.is(clause.start, CONDITION) && !self.has(clause.start..verb.start, NOUNS))
    }

    /// Whether the sentence names nothing but parts of a description.
    pub fn is_plain(&self) -> bool {
        self.strangers(self.whole(), FRAME | NOUNS | PULL_REQUEST | THAT_APPLY) == 0
    }

    /// The words between the two. "Required" before a noun demands it only as a title does, with no other verb.
    fn gap(&self, verb: &Run, noun: &Run) -> Option<Run> {
        if noun.end <= verb.start {
            return Some(noun.end..verb.start);
        }
        // In other languages, one long phrase may be both.
        if noun.start < verb.end && !self.text.is_english() {
            return Some(verb.end..verb.end);
        }
        let clause = self.clause(verb.start);
        let is_adjective = self.is(verb.start, REQUIRED) && clause.contains(&noun.start);
        let is_other = |index: usize| {
            !verb.contains(&index) && !self.is_known(index, NOUNS) && !(verb.end..noun.end).contains(&index)
        };
        (verb.end <= noun.start && !(is_adjective && clause.clone().any(is_other))).then_some(verb.end..noun.start)
    }
}
