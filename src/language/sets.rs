//! Sets of phrase lists, and sets of languages. Each member is one bit, which the build script assigns.

use std::ops::BitOr;

/// How many words of 64 bits it takes to give each list a bit.
const WIDTH: usize = include!(concat!(env!("OUT_DIR"), "/list_words.rs"));

/// A set of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrases(pub(super) [u64; WIDTH]);

impl Phrases {
    pub const EMPTY: Self = Self([0; WIDTH]);

    pub const fn of(lists: &[Self]) -> Self {
        let [first, rest @ ..] = lists else { return Self::EMPTY };
        let (mut all, mut index) = (Self::of(rest), 0);
        while index < WIDTH {
            all.0[index] |= first.0[index];
            index += 1;
        }
        all
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0.iter().zip(other.0).any(|(own, other)| own & other != 0)
    }
}

impl BitOr for Phrases {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

/// The languages that a text is read in. English is always among them, so the default is English alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Languages(pub(super) u32);

impl Languages {
    pub const ENGLISH: Self = Self(0);

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Languages {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
