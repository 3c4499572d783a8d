//! The phrases in `rules/vocabulary/`, by which prlint reads a template's own words.
//!
//! A file has one line for each language: `en: phrase, phrase`. A phrase is in lower case, with
//! one space in place of any punctuation. It matches whole words, except that a final `*` admits
//! any ending and that Chinese, Japanese and Korean match anywhere.

use crate::markdown::is_unspaced;

// One `Phrases` for each file, named after it.
include!(concat!(env!("OUT_DIR"), "/vocabulary.rs"));

/// A text spelt the way that phrases are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NormalizedText(String);

impl NormalizedText {
    pub fn new(text: &str) -> Self {
        let mut plain = String::with_capacity(text.len());
        for c in text.chars() {
            if c.is_ascii_alphanumeric() {
                plain.push(c.to_ascii_lowercase());
            } else if c.is_alphanumeric() {
                plain.extend(c.to_lowercase());
            } else if !plain.is_empty() && !plain.ends_with(' ') {
                plain.push(' ');
            }
        }
        plain.truncate(plain.trim_end().len());
        Self(plain)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Two characters of an unspaced script count as a word.
    pub fn word_count(&self) -> usize {
        self.0.split(' ').count() + self.0.chars().filter(|&c| is_unspaced(c)).count() / 2
    }

    /// Whether it is all phrases of `core` and `others`, with at least one of `core`. A text in an
    /// unspaced script cannot be split into words, so there it need only start or end with one.
    pub fn is_made_of(&self, core: &Phrases, others: &[&Phrases]) -> bool {
        if self.0.contains(is_unspaced) {
            return core.starts(self) || core.ends(self);
        }
        let (mut rest, mut has_core) = (self.as_str(), false);
        while !rest.is_empty() {
            let length = core.longest_at(rest);
            has_core |= length.is_some();
            match length.or_else(|| others.iter().find_map(|phrases| phrases.longest_at(rest))) {
                Some(length) => rest = rest[length..].trim_start(),
                None => return false,
            }
        }
        has_core
    }

    /// The text from each place where a phrase may begin.
    fn tails(&self) -> impl Iterator<Item = &str> {
        let mut at_boundary = true;
        self.0.char_indices().filter_map(move |(at, c)| {
            let begins = at_boundary || is_unspaced(c);
            at_boundary = c == ' ' || is_unspaced(c);
            begins.then(|| &self.0[at..])
        })
    }
}

/// Sorted.
pub struct Phrases(&'static [&'static str]);

impl Phrases {
    pub fn is(&self, text: &NormalizedText) -> bool {
        self.longest_at(&text.0) == Some(text.0.len())
    }

    pub fn starts(&self, text: &NormalizedText) -> bool {
        self.longest_at(&text.0).is_some()
    }

    pub fn ends(&self, text: &NormalizedText) -> bool {
        text.tails().any(|tail| self.longest_at(tail) == Some(tail.len()))
    }

    pub fn is_in(&self, text: &NormalizedText) -> bool {
        text.tails().any(|tail| self.longest_at(tail).is_some())
    }

    /// The length of the longest phrase that `text` starts with.
    fn longest_at(&self, text: &str) -> Option<usize> {
        let first = text.bytes().next();
        let phrases = self.0;
        let from = phrases.partition_point(|phrase| phrase.bytes().next() < first);
        let length = |phrase: &&str| {
            let stem = phrase.strip_suffix('*');
            let rest = text.strip_prefix(stem.unwrap_or(phrase))?;
            let ending = rest.find(|c| c == ' ' || is_unspaced(c)).unwrap_or(rest.len());
            let taken = text.len() - rest.len();
            if phrase.ends_with(is_unspaced) {
                Some(taken)
            } else {
                (stem.is_some() || ending == 0).then_some(taken + ending)
            }
        };
        phrases[from..].iter().take_while(|phrase| phrase.bytes().next() == first).filter_map(length).max()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_phrase_is_spelt_so_that_it_can_match() {
        let lists = include_str!(concat!(env!("OUT_DIR"), "/vocabulary.rs"));
        for phrase in lists.split('"').skip(1).step_by(2) {
            assert!(!phrase.is_empty());
            assert_eq!(NormalizedText::new(phrase).as_str(), phrase.trim_end_matches('*'));
        }
    }

    #[test]
    fn phrases_match_whole_words_stems_and_unspaced_scripts() {
        assert!(REQUIRED.is_in(&NormalizedText::new("(Required!)")));
        assert!(!REQUIRED.is_in(&NormalizedText::new("mustard")));
        assert!(CATCH_ALL.is(&NormalizedText::new("Скриншоты")));
        assert!(OPTIONAL.is_in(&NormalizedText::new("なければ省略可です")));
    }
}
