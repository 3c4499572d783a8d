//! Every phrase of every list, in one sorted table that the build script makes.
//!
//! The table holds offsets and no pointers, so that loading the program need not relocate it.

use std::ops::BitOr;

use crate::markdown::is_unspaced;

/// Stands for the `*` of a stem. It sorts before every character of a text.
const STEM: u8 = 1;

/// A set of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrases(u128);

/// One constant for each file, named after it.
#[allow(dead_code, reason = "some lists are named only by cues")]
pub mod lists {
    use super::Phrases;

    include!(concat!(env!("OUT_DIR"), "/lists.rs"));
}

// `TEXT`, all the phrases end to end; `ENTRIES`, the start, length and set of each; `SETS`; and
// `FIRST`, where the entries that begin with each byte start; and `PAIRS`, the lists that have a
// phrase beginning with each two letters.
include!(concat!(env!("OUT_DIR"), "/phrases.rs"));

impl Phrases {
    pub const EMPTY: Self = Self(0);

    pub const fn of(lists: &[Self]) -> Self {
        match lists {
            [] => Self::EMPTY,
            [first, rest @ ..] => Self(first.0 | Self::of(rest).0),
        }
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Phrases {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The lists that may have a phrase which begins with these two bytes.
pub(super) fn beginning_with(pair: [u8; 2]) -> Phrases {
    let [first, second] = pair.map(|byte| usize::from(byte.wrapping_sub(b'a')));
    Phrases(PAIRS.get(first).and_then(|row| row.get(second)).copied().unwrap_or(u128::MAX))
}

/// Calls `found` with the length and the lists of each phrase that `text` starts with.
pub(super) fn starting(text: &str, mut found: impl FnMut(usize, Phrases)) {
    let Some(&first) = text.as_bytes().first() else { return };
    let mut entries = &ENTRIES[usize::from(FIRST[usize::from(first)])..usize::from(FIRST[usize::from(first) + 1])];
    for depth in 1.. {
        let byte = |&(start, length, _): &(u32, u8, u16)| {
            (depth < usize::from(length)).then(|| TEXT.as_bytes()[start as usize + depth])
        };
        while let [entry, rest @ ..] = entries
            && byte(entry) <= Some(STEM)
        {
            let ending = text[depth..].find(|c| c == ' ' || is_unspaced(c)).unwrap_or(text.len() - depth);
            if text[..depth].ends_with(is_unspaced) {
                found(depth, Phrases(SETS[usize::from(entry.2)]));
            } else if ending == 0 || byte(entry).is_some() {
                found(depth + ending, Phrases(SETS[usize::from(entry.2)]));
            }
            entries = rest;
        }
        let Some(&next) = text.as_bytes().get(depth).filter(|_| !entries.is_empty()) else { return };
        entries = &entries[entries.partition_point(|entry| byte(entry) < Some(next))..];
        entries = &entries[..entries.partition_point(|entry| byte(entry) == Some(next))];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::NormalizedText;

    #[test]
    fn every_phrase_is_spelt_so_that_it_can_match() {
        for &(start, length, set) in &ENTRIES {
            let phrase = TEXT[start as usize..][..usize::from(length)].trim_end_matches(char::from(STEM));
            let text = NormalizedText::new(phrase);
            assert!(text.as_str() == phrase && Phrases(SETS[usize::from(set)]).is(&text), "{phrase}");
        }
    }
}
