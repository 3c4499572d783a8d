//! What a box claims, so that one that was lightly reworded is known again, and one that says something else is not.

use crate::language::{LITTLE_WORD, NEGATION, NOBODY, stem};
use crate::markdown::{Document, is_emoji};
use crate::text::span::Span;

/// No more words of a box are read.
const MOST_WORDS: usize = 100;
/// A claim with fewer words than this changes when one word takes the place of another.
const FEWEST_TO_BEAR_A_CHANGE: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Claim {
    /// The stems of its words, but for little ones and negations.
    pub stems: Vec<String>,
    /// For each negation, how many of those stand before it.
    denials: Vec<usize>,
}

impl Claim {
    pub fn read(document: &Document<'_>, words: impl Iterator<Item = Span>) -> Self {
        let mut claim = Self::default();
        let mut words = words.take(MOST_WORDS).peekable();
        while let Some(word) = words.next() {
            let (text, phrasing) = (document.raw(word), document.phrasing(document.raw(word)));
            // An apostrophe parts "haven't" into two words.
            let is_contracted = |next: &Span| {
                next.len() == 1 && NEGATION.is(&document.phrasing(document.raw(Span::new(word.start, next.end))))
            };
            if words.next_if(is_contracted).is_some() || (NEGATION | NOBODY).is(&phrasing) {
                claim.denials.push(claim.stems.len());
            } else if text.contains(|c: char| c.is_alphanumeric() || is_emoji(c)) && !LITTLE_WORD.is(&phrasing) {
                claim.stems.push(stem(text));
            }
        }
        claim
    }

    /// Whether `other` keeps this claim's words. It may add some, drop one in five, or put them all in another order. It may
    /// not put another word in the place of one, nor add or remove a negation.
    pub fn is_kept_by(&self, other: &Self) -> bool {
        let has = |stem: &String| other.stems.iter().any(|own| is_same_word(stem, own));
        let is_reordered = self.stems.len() > 1 && self.stems.len() == other.stems.len() && self.stems.iter().all(has);
        is_reordered && self.denials.len() == other.denials.len() || self.is_kept_in_order_by(other)
    }

    fn is_kept_in_order_by(&self, other: &Self) -> bool {
        let is_short = self.stems.len() < FEWEST_TO_BEAR_A_CHANGE;
        let (mut kept, mut read, mut next, mut is_after_loss) = (0, 0, 0, false);
        for (index, stem) in self.stems.iter().enumerate() {
            // A claim of a word or two must begin the box, or `Bug` would match `Docs on a bug`.
            let reach = if self.stems.len() < 3 && kept == 0 { 1 } else { 4 };
            match other.stems[next..].iter().take(reach).position(|own| is_same_word(stem, own)) {
                Some(1..) if is_after_loss && is_short => return false,
                Some(skipped) => (kept, read, next, is_after_loss) = (kept + 1, index + 1, next + skipped + 1, false),
                None => is_after_loss = true,
            }
        }
        // What follows the claim's own words is a remark, as in "Tests pass, but not on Windows".
        let denials = |claim: &Self, end: usize| claim.denials.iter().filter(|&&before| before < end).count();
        if self.stems.is_empty() {
            return !self.denials.is_empty() && other.denials.first() == Some(&0);
        }
        5 * kept >= 4 * self.stems.len()
            && !(is_after_loss && next < other.stems.len() && is_short)
            && denials(self, read) == denials(other, next)
    }
}

/// `doc` and `documentation` are one word, and so are `run` and `ran`.
fn is_same_word(a: &str, b: &str) -> bool {
    a == b
        || a.len().min(b.len()) >= 3
            && (a.starts_with(b)
                || b.starts_with(a)
                || a[..a.ceil_char_boundary(1)] == b[..b.ceil_char_boundary(1)] && strsim::levenshtein(a, b) == 1)
}
