//! Every phrase, in sorted tables that the build script makes: one for English, and one for all other languages.

use super::sets::{Languages, Phrases};
use crate::text::script::is_unspaced;

/// Stands for the `*` of a stem. It sorts before every character of a text.
const STEM: u8 = 1;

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
    /// The index of the first entry that begins with each byte.
    first: [u32; 257],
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

impl Table {
    /// The entries that still fit `text` are narrowed down one byte at a time.
    fn starting(&self, text: &str, mut found: impl FnMut(usize, &Entry)) {
        let Some(first) = text.bytes().next().map(usize::from) else { return };
        let mut entries = &self.entries[self.first[first] as usize..self.first[first + 1] as usize];
        for depth in 1.. {
            let byte = |entry: &Entry| {
                (depth < usize::from(entry.length)).then(|| TEXT.as_bytes()[entry.start as usize + depth])
            };
            while let [entry, rest @ ..] = entries
                && byte(entry) <= Some(STEM)
            {
                let ending = text[depth..].find(|c| c == ' ' || is_unspaced(c)).unwrap_or(text.len() - depth);
                if text[..depth].ends_with(is_unspaced) {
                    found(depth, entry);
                } else if ending == 0 || byte(entry).is_some() {
                    found(depth + ending, entry);
                }
                entries = rest;
            }
            let Some(&next) = text.as_bytes().get(depth).filter(|_| !entries.is_empty()) else { return };
            entries = &entries[entries.partition_point(|entry| byte(entry) < Some(next))..];
            entries = &entries[..entries.partition_point(|entry| byte(entry) == Some(next))];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::NormalizedText;

    #[test]
    fn every_phrase_is_spelt_so_that_it_can_match() {
        for entry in ENGLISH.entries.iter().chain(OTHERS.entries) {
            let phrase = TEXT[entry.start as usize..][..usize::from(entry.length)].trim_end_matches(char::from(STEM));
            let text = NormalizedText::new(phrase, entry.language);
            assert!(text.as_str() == phrase && SETS[usize::from(entry.set)].is(&text), "{phrase}");
        }
    }
}
