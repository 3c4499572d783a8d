//! A sentence as words, each with its classes, in clauses.

use std::ops::Range;

use crate::language::{CONDITION, CONTRAST, GLUE, LITTLE_WORD, NormalizedText, Phrases, SUBORDINATE, Token};

/// Any more words of a sentence are not read, which keeps the work linear.
const MOST_WORDS: usize = 120;
/// Nor are more phrases of one class than this.
const MOST_PHRASES: usize = 8;
/// Words cannot be told apart in an unspaced script, so this many of its characters count as one.
const CHARACTERS_IN_A_WORD: usize = 4;

/// The indices of some words that follow each other.
pub(super) type Run = Range<usize>;

pub(super) struct Clauses<'a> {
    pub text: &'a NormalizedText,
    pub words: Vec<Token>,
    pub is_question: bool,
    /// Whether each word starts a clause: after a comma or the like, or by being a word such as "if" or "but".
    opens: Vec<bool>,
}

impl<'a> Clauses<'a> {
    pub fn new(text: &'a NormalizedText, is_question: bool) -> Self {
        let words = text.tokens(MOST_WORDS);
        let opens = words.iter().map(|word| word.follows_pause).collect();
        let mut clauses = Self { text, words, is_question, opens };
        for run in clauses.runs(CONDITION | CONTRAST | SUBORDINATE) {
            clauses.opens[run.start] |= !clauses.words[run.start].is_unspaced;
        }
        clauses
    }

    /// Each phrase of `lists`. Of those that overlap, the first and longest counts.
    pub fn runs(&self, lists: Phrases) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for span in self.text.spans_of(lists) {
            let at = |offset: usize| self.words.partition_point(|word| word.span.start < offset);
            let run = at(span.start)..at(span.end);
            if run.is_empty() || runs.len() == MOST_PHRASES {
                break;
            }
            if runs.last().is_none_or(|last| last.end <= run.start) {
                runs.push(run);
            }
        }
        runs
    }

    pub fn is(&self, index: usize, lists: Phrases) -> bool {
        self.words.get(index).is_some_and(|word| word.is(lists))
    }

    pub fn has(&self, run: Run, lists: Phrases) -> bool {
        self.words.get(run).is_some_and(|words| words.iter().any(|word| word.is(lists)))
    }

    pub fn whole(&self) -> Run {
        0..self.words.len()
    }

    /// The clause that holds the word at `index`.
    pub fn clause(&self, index: usize) -> Run {
        let start = (0..=index).rfind(|&at| self.opens[at]).unwrap_or(0);
        start..(index + 1..self.words.len()).find(|&at| self.opens[at]).unwrap_or(self.words.len())
    }

    /// Whether a word says nothing by itself, or is of `known`.
    pub fn is_known(&self, index: usize, known: Phrases) -> bool {
        self.is(index, known | GLUE) || !self.text.is_english() && self.is(index, LITTLE_WORD)
    }

    /// How many words of `run` are not known so.
    pub fn strangers(&self, run: Run, known: Phrases) -> usize {
        let unknown = run.filter(|&index| !self.is_known(index, known));
        unknown.map(|index| if self.words[index].is_unspaced { 1 } else { CHARACTERS_IN_A_WORD }).sum::<usize>()
            / CHARACTERS_IN_A_WORD
    }
}
