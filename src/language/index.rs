//! Every phrase, in sorted tables that the build script makes: one for English, and one for all other languages.

use super::sets::{Languages, Phrases};
use crate::text::script::is_unspaced;
use crate::text::span::leading;

/// One constant for each list, named after it.
#[allow(dead_code, reason = "some lists are named only by rules")]
pub mod lists {
    use super::Phrases;

    include!(concat!(env!("OUT_DIR"), "/lists.rs"));
}

/// One phrase of one language. Its text is a part of `TEXT`, and its lists are an item of `SETS`.
struct Entry {
    start: u32,
    length: u8,
    /// It was written with a `*`, so its last word may have any ending.
    is_stem: bool,
    /// How many entries back the nearest one is that this one begins with, or 0 if there is none.
    to_prefix: u16,
    set: u16,
    language: Languages,
    /// The languages in which this English phrase means something else.
    false_in: Languages,
    /// English has no such word, so the phrase is a sign of its language.
    is_distinctive: bool,
}

struct Table {
    /// Sorted by their text.
    entries: &'static [Entry],
    /// The first eight bytes of each entry as one number, which is quicker to compare than text.
    heads: &'static [u64],
}

// This defines `TEXT`, `SETS`, the tables `ENGLISH` and `OTHERS`, and also:
// - `NAMES`, each list with its name;
// - `PAIRS`, the lists that have a phrase which begins with each two letters, as an index into `SETS`.
include!(concat!(env!("OUT_DIR"), "/phrases.rs"));

impl Phrases {
    /// The list of this name.
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(own, _)| *own == name).map(|(_, list)| *list)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(|(name, _)| *name)
    }
}

/// Whether one of `lists` may have a phrase that begins with these two bytes.
pub(super) fn may_begin_with(lists: Phrases, pair: [u8; 2]) -> bool {
    let [first, second] = pair.map(|byte| usize::from(byte.wrapping_sub(b'a')));
    PAIRS.get(first).and_then(|row| row.get(second)).is_none_or(|&set| lists.meets(SETS[usize::from(set)]))
}

/// Calls `found` with the length and the lists of each phrase of `languages` that `text` starts with.
pub(super) fn starting(text: &str, languages: Languages, mut found: impl FnMut(usize, Phrases)) {
    ENGLISH.starting(text, |length, entry| {
        if !languages.meets(entry.false_in) {
            found(length, SETS[usize::from(entry.set)]);
        }
    });
    if languages != Languages::ENGLISH {
        OTHERS.starting(text, |length, entry| {
            if languages.meets(entry.language) {
                found(length, SETS[usize::from(entry.set)]);
            }
        });
    }
}

/// Calls `found` with the length and the language of each phrase that `text` starts with, if English has no such phrase.
pub(super) fn distinctive_starting(text: &str, mut found: impl FnMut(usize, Languages)) {
    OTHERS.starting(text, |length, entry| {
        if entry.is_distinctive {
            found(length, entry.language);
        }
    });
}

impl Entry {
    fn text(&self) -> &'static [u8] {
        &TEXT.as_bytes()[self.start as usize..][..usize::from(self.length)]
    }
}

impl Table {
    /// The index of the last entry that does not sort after `text`.
    fn last_up_to(&self, text: &[u8]) -> Option<usize> {
        let padded = || std::array::from_fn(|at| text.get(at).copied().unwrap_or(0));
        let head = u64::from_be_bytes(text.first_chunk().copied().unwrap_or_else(padded));
        let before = self.heads.partition_point(|&own| own < head);
        let tied = &self.entries[before..][..leading(&self.heads[before..], |&own| own == head)];
        (before + tied.partition_point(|entry| entry.text() <= text)).checked_sub(1)
    }

    /// Every entry that `text` begins with is a beginning of the entry that sorts just before it, so only those are tried.
    fn starting(&self, text: &str, mut found: impl FnMut(usize, &Entry)) {
        let Some(last) = self.last_up_to(text.as_bytes()) else { return };
        let shared =
            self.entries[last].text().iter().zip(text.bytes()).take_while(|(own, other)| *own == other).count();
        let to_prefix = |&at: &usize| Some(at - usize::from(self.entries[at].to_prefix)).filter(|&prefix| prefix < at);
        let candidates = std::iter::successors(Some(last), to_prefix).map(|at| &self.entries[at]);
        for entry in candidates.filter(|entry| usize::from(entry.length) <= shared) {
            let (phrase, rest) = text.split_at(usize::from(entry.length));
            let ends_word = |c: char| c == ' ' || is_unspaced(c);
            if rest.chars().next().is_none_or(ends_word) || phrase.ends_with(is_unspaced) {
                found(phrase.len(), entry);
            } else if entry.is_stem {
                found(phrase.len() + rest.find(ends_word).unwrap_or(rest.len()), entry);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::NormalizedText;

    /// More phrases do not make the reading better on unseen templates. A new kind of sentence needs a class, and a row.
    #[test]
    fn the_english_lists_stay_small() {
        let lists: toml::Table = toml::from_str(include_str!("../../rules/language/en.toml")).unwrap();
        let written: usize = lists.values().map(|list| list.as_array().unwrap().len()).sum();
        let lists_of =
            |entry: &Entry| NAMES.iter().filter(|(_, list)| list.meets(SETS[usize::from(entry.set)])).count();
        let expanded: usize = ENGLISH.entries.iter().map(lists_of).sum();
        assert!(written <= 2800 && expanded <= 8000, "{written} are written, and expand to {expanded}");
    }

    #[test]
    fn every_phrase_is_spelt_so_that_it_can_match() {
        for entry in ENGLISH.entries.iter().chain(OTHERS.entries) {
            let phrase = str::from_utf8(entry.text()).unwrap();
            let text = NormalizedText::new(phrase, entry.language);
            assert!(text.as_str() == phrase && SETS[usize::from(entry.set)].is(&text), "{phrase}");
        }
    }
}
