//! What a section's own sentences say of its need. The cues choose among these by their order.

use super::guidance::Guidance;
use super::sentences::{Force, Limit, Meaning, Sentence};
use crate::language::{
    BLANK, CONDITION, DELETING, DETAIL, OPTIONAL, PICKING, Phrases, REQUEST, REQUIRED, SKIPPING, UNCONDITIONAL, WAIVER,
};
use crate::text::script::is_unspaced;
use crate::text::span::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Said {
    HeadingRequires,
    /// "Required for changes to billing".
    HeadingRequiresOfSome,
    HeadingWaives,
    /// The first sentence, or one that names the section, says that it may be left empty or deleted.
    Waives,
    /// A later sentence says so of something that it does not name.
    WaivesLater,
    /// Of every pull request, it must have an answer, or must not be deleted.
    Requires,
    /// The first sentence says that the author must give something.
    Obliges,
    ObligesLater,
    OpensWithHedge,
    OpensWithCondition,
    /// Each clause of the first sentence, and of any later one that asks for something, has a hedge such as "if any".
    AllHedged,
    /// The same, with a hedge or a condition.
    AllConditional,
}

const WAIVERS: [Meaning; 2] = [Meaning::MayBeBlank, Meaning::MayBeDeleted];

impl Guidance<'_> {
    /// The sentence that says so.
    pub fn says(&self, said: Said) -> Option<&Sentence> {
        let (mut heading, mut sentences) = (self.heading.iter().copied(), self.sentences.iter().copied());
        let first = self.sentences.first().copied();
        let requires = |sentence: &Sentence| {
            sentence.means(&[Meaning::Answer, Meaning::Stays]).is_some_and(|reading| reading.force != Force::Order)
        };
        let obliges =
            |sentence: &&Sentence| sentence.limit == Limit::None && sentence.means(&[Meaning::Something]).is_some();
        let opens_with = |lists: Phrases| {
            first.filter(|first| first.words.find(lists).any(|found| found.span.start == 0 && !found.negated))
        };
        match said {
            Said::HeadingRequires => heading.find(|sentence| requires(sentence) && sentence.limit == Limit::None),
            Said::HeadingRequiresOfSome => heading.find(|sentence| requires(sentence)),
            // A heading such as "Removed" names its subject, and allows nothing.
            Said::HeadingWaives => heading.find(|sentence| {
                sentence.means(&WAIVERS).is_some()
                    && (DELETING | SKIPPING | BLANK | WAIVER | REQUIRED).is_in(&self.hint)
            }),
            Said::Waives => first.filter(|first| first.means(&WAIVERS).is_some()).or_else(|| {
                // "Do not delete this section. You may leave it empty." speaks of the section twice.
                let has = |meaning: Meaning| self.sentences.iter().any(|sentence| sentence.means(&[meaning]).is_some());
                let is_named = has(Meaning::Stays) && !has(Meaning::Answer);
                sentences.find(|sentence| {
                    sentence
                        .means(&WAIVERS)
                        .is_some_and(|reading| reading.names_it || is_named && reading.meaning == Meaning::MayBeBlank)
                })
            }),
            Said::WaivesLater => {
                sentences.find(|sentence| sentence.means(&WAIVERS).or(sentence.means(&[Meaning::LineMayGo])).is_some())
            }
            Said::Requires => sentences.find(|sentence| requires(sentence) && sentence.limit == Limit::None),
            Said::Obliges => first.filter(obliges),
            Said::ObligesLater => sentences.find(obliges),
            // Languages with no spaces put a hedge after what it speaks of, so it may stand anywhere.
            Said::OpensWithHedge => opens_with(OPTIONAL).or(first.filter(|first| {
                !PICKING.is_in(&first.words)
                    && first
                        .words
                        .find(OPTIONAL)
                        .any(|found| !found.negated && found.span.of(first.words.as_str()).contains(is_unspaced))
            })),
            Said::OpensWithCondition => {
                opens_with(CONDITION).or(first.filter(|first| requires(first))).filter(|first| !first.is_question())
            }
            Said::AllHedged => first.filter(|_| self.asking().all(|sentence| is_hedged_throughout(sentence, OPTIONAL))),
            Said::AllConditional => first.filter(|_| {
                self.asking().all(|sentence| requires(sentence) || is_hedged_throughout(sentence, OPTIONAL | CONDITION))
            }),
        }
    }

    /// The first sentence, and each later one that asks for something.
    fn asking(&self) -> impl Iterator<Item = &Sentence> {
        self.sentences
            .iter()
            .enumerate()
            .filter(|(index, sentence)| *index == 0 || REQUEST.is_in(&sentence.words))
            .map(|(_, sentence)| *sentence)
    }
}

/// A hedge on a detail, as in "with logs if applicable", does not count.
fn is_hedged_throughout(sentence: &Sentence, hedges: Phrases) -> bool {
    const MOST_READ: usize = 20;
    let words = &sentence.words;
    let details: Vec<Span> = words
        .spans_of(DETAIL)
        .filter(|span| span.start > 0)
        .take(MOST_READ)
        .map(|span| words.rest_of_clause(span.start))
        .collect();
    let details: Vec<Span> =
        details.into_iter().chain(words.spans_of(UNCONDITIONAL | PICKING).take(MOST_READ)).collect();
    let found = words.find(hedges).take(MOST_READ).filter(|found| !found.negated).map(|found| found.span);
    let found: Vec<Span> = found.filter(|&span| !details.iter().any(|detail| detail.covers(span))).collect();
    !sentence.is_question() && words.requests().all(|part| found.iter().any(|&span| part.covers(span)))
}
