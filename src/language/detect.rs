//! Tells which languages a text is written in, by the phrases of each that it has.
//!
//! A template may be two headings long, or in two languages at once. Detectors that count letter
//! sequences serve neither, so the language files themselves are the evidence.

use super::index::distinctive_starting;
use super::sets::Languages;
use super::text::{NormalizedText, word_starts};
use crate::text::script::is_latin;

/// A shorter word of plain letters, such as `de` or `os`, turns up in English texts too.
const SHORTEST_SURE_WORD: usize = 4;
/// This many sure phrases show a language, however much English surrounds them.
const ENOUGH_SURE_PHRASES: usize = 3;
/// Fewer show it only if it accounts for one word in this many.
const WORDS_PER_PHRASE: usize = 12;

/// A phrase that English does not have.
struct Clue {
    /// All the languages that have it.
    languages: Languages,
    is_sure: bool,
    is_latin: bool,
}

impl Languages {
    /// The language with the most clues is taken first. Another needs clues that this does not explain.
    pub fn of(text: &str) -> Self {
        let text = NormalizedText::new(text, Self::ENGLISH);
        let (mut clues, mut found) = (clues(text.as_str()), Self::ENGLISH);
        while clues.iter().any(|clue| clue.is_sure || !clue.is_latin) {
            let count = |language: &Self| clues.iter().filter(|clue| clue.languages.meets(*language)).count();
            let each = || (0..u32::BITS).map(|bit| Self(1 << bit));
            let most = each().map(|language| count(&language)).max();
            // Close languages share words, and a tie leaves them both.
            let best = each().filter(|language| Some(count(language)) == most).fold(Self::ENGLISH, |a, b| a | b);
            let own: Vec<Clue> = clues.extract_if(.., |clue| clue.languages.meets(best)).collect();
            let sure = own.iter().filter(|clue| clue.is_sure).count();
            if own.iter().any(|clue| !clue.is_latin)
                || sure >= ENOUGH_SURE_PHRASES
                || sure > 0 && own.len() * WORDS_PER_PHRASE >= text.word_count()
            {
                found = found | best;
            }
        }
        found
    }
}

fn clues(text: &str) -> Vec<Clue> {
    let longest_at = |at: usize| {
        let (mut longest, mut languages) = (0, Languages::ENGLISH);
        distinctive_starting(&text[at..], |length, language| {
            if length >= longest {
                languages = if length == longest { languages | language } else { language };
                longest = length;
            }
        });
        let phrase = &text[at..at + longest];
        (longest > 0).then(|| Clue {
            languages,
            is_sure: phrase.split(' ').any(|word| word.len() >= SHORTEST_SURE_WORD || !word.is_ascii()),
            is_latin: phrase.chars().all(is_latin),
        })
    };
    word_starts(text).filter_map(longest_at).collect()
}
