//! A text spelt the way that phrases are, and the ways in which a list can match it.

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::index::lists::{BRIDGE, CONJUNCTION, NEGATION, NEGATION_AFTER, OPTIONAL, OTHER_CASE};
use super::index::{may_begin_with, starting};
use super::sets::{Languages, Phrases};
use crate::text::script::is_unspaced;
use crate::text::span::Span;

/// A negation reaches over at most this many words of the list `bridge`.
const MOST_BRIDGES: usize = 4;
/// The punctuation that ends a clause. So do a hyphen and a full stop before a space.
const CLAUSE_MARKS: &str = ",;:()[]|!?—–，；：（）［］【】、。";

#[derive(Clone, Debug, Default)]
pub struct NormalizedText {
    text: String,
    languages: Languages,
    /// Where each clause but the first starts.
    breaks: Vec<usize>,
    /// Every phrase in it, in order.
    hits: OnceCell<Vec<Hit>>,
}

#[derive(Clone, Copy, Debug)]
struct Hit {
    span: Span,
    lists: Phrases,
}

/// One word of a text, or one character of an unspaced script.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub span: Span,
    /// The lists of every phrase that it is a part of.
    lists: Phrases,
    /// A comma or the like stands before it, or nothing does.
    pub follows_pause: bool,
    pub is_unspaced: bool,
}

impl Token {
    pub fn is(&self, lists: Phrases) -> bool {
        self.lists.meets(lists)
    }
}

/// A phrase in a text.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// With its negation, if it has one.
    pub span: Span,
    pub negated: bool,
}

impl NormalizedText {
    pub fn new(original: &str, languages: Languages) -> Self {
        let (mut text, mut breaks) = (String::with_capacity(original.len()), Vec::new());
        for (at, c) in original.char_indices() {
            if c.is_ascii_alphanumeric() {
                text.push(c.to_ascii_lowercase());
            } else if !c.is_ascii() && c.is_alphanumeric() {
                text.extend(c.to_lowercase());
            } else if !text.is_empty() {
                if !text.ends_with(' ') {
                    text.push(' ');
                }
                let is_pause = matches!(c, '-' | '.') && original[at + 1..].starts_with(' ') && text.len() > 1;
                if c != ' ' && CLAUSE_MARKS.contains(c) || is_pause && !ends_in_initial(&text) {
                    breaks.push(text.len());
                }
            }
        }
        text.truncate(text.trim_end().len());
        Self { text, languages, breaks, hits: OnceCell::new() }
    }

    /// The text from `offset` on.
    pub fn after(&self, offset: usize) -> Self {
        Self::new(&self.text[offset..], self.languages)
    }

    /// Whether a clause starts at `offset`.
    pub fn starts_clause(&self, offset: usize) -> bool {
        offset == 0 || self.breaks.binary_search(&offset).is_ok()
    }

    /// Whether a clause ends at `offset`.
    pub fn ends_clause(&self, offset: usize) -> bool {
        offset == self.text.len() || self.text[offset..].starts_with(' ') && self.starts_clause(offset + 1)
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    /// Two characters of an unspaced script count as a word.
    pub fn word_count(&self) -> usize {
        self.text.split(' ').count() + self.text.chars().filter(|&c| is_unspaced(c)).count() / 2
    }

    /// From `offset` to the next comma or the like.
    pub fn rest_of_clause(&self, offset: usize) -> Span {
        let next = self.breaks.get(self.breaks.partition_point(|&at| at <= offset));
        Span::new(offset, next.map_or(self.text.len(), |&at| at.min(self.text.len())))
    }

    /// Its parts, cut wherever a conjunction follows a comma or leads into a hedge.
    pub fn requests(&self) -> impl Iterator<Item = Span> {
        let is_cut = |span: &Span| {
            self.breaks.binary_search(&span.start).is_ok() || self.longest_at(span.end + 1, OPTIONAL).is_some()
        };
        let conjunctions = self.hits().iter().filter(|hit| hit.lists.meets(CONJUNCTION)).map(|hit| hit.span);
        let cuts = conjunctions.filter(is_cut).map(|span| span.start);
        cuts.chain([self.text.len()]).scan(0, |start, end| Some(Span::new(std::mem::replace(start, end), end)))
    }

    /// Whether it is all phrases of `core` and `others`, with at least one of `core`. Words cannot be
    /// told apart in an unspaced script, so any of its characters may stand among them.
    pub fn is_made_of(&self, core: Phrases, others: Phrases) -> bool {
        self.is_covered(core, others, is_unspaced)
    }

    /// Whether it is phrases of `lists` and nothing else, in any script.
    pub fn is_only(&self, lists: Phrases) -> bool {
        self.is_covered(lists, Phrases::EMPTY, |_| false)
    }

    fn is_covered(&self, core: Phrases, others: Phrases, may_stand: fn(char) -> bool) -> bool {
        let (mut at, mut has_core) = (0, false);
        while let Some(c) = self.text[at..].chars().next() {
            let (mut longest, mut is_core) = (0, false);
            if c != ' ' {
                starting(&self.text[at..], self.languages, |length, lists| {
                    if lists.meets(core | others) && length >= longest {
                        (longest, is_core) = (length, lists.meets(core) || length == longest && is_core);
                    }
                });
            }
            if longest == 0 && c != ' ' && !may_stand(c) {
                return false;
            }
            (at, has_core) = (at + longest.max(c.len_utf8()), has_core || is_core);
        }
        has_core
    }

    /// Each phrase of `lists`, in order, and of those that start together the longest first.
    pub fn find(&self, lists: Phrases) -> impl Iterator<Item = Found> {
        self.hits().iter().filter(move |hit| hit.lists.meets(lists)).map(|hit| {
            let before = self.negation_before(hit.span.start).map(|start| Span::new(start, hit.span.end));
            let negated = before.or_else(|| self.negation_after(hit.span));
            Found { span: negated.unwrap_or(hit.span), negated: negated.is_some() }
        })
    }

    /// Where each phrase of `lists` is, negated or not.
    pub fn spans_of(&self, lists: Phrases) -> impl Iterator<Item = Span> {
        self.hits().iter().filter(move |hit| hit.lists.meets(lists)).map(|hit| hit.span)
    }

    /// Its first `most` words, each with the lists that it is in.
    pub fn tokens(&self, most: usize) -> Vec<Token> {
        let mut starts = word_starts(&self.text).filter(|&at| !self.text[at..].starts_with(' ')).peekable();
        let mut tokens = Vec::new();
        while let Some(start) = starts.next().filter(|_| tokens.len() < most) {
            let word = self.text[start..starts.peek().copied().unwrap_or(self.text.len())].trim_end();
            let (span, is_unspaced) = (Span::new(start, start + word.len()), word.starts_with(is_unspaced));
            tokens.push(Token { span, lists: Phrases::EMPTY, follows_pause: self.starts_clause(start), is_unspaced });
        }
        for hit in self.hits() {
            let first = tokens.partition_point(|token| token.span.start < hit.span.start);
            for token in tokens[first..].iter_mut().take_while(|token| token.span.start < hit.span.end) {
                token.lists = token.lists | hit.lists;
            }
        }
        tokens
    }

    /// Whether it is read in English alone.
    pub fn is_english(&self) -> bool {
        self.languages == Languages::ENGLISH
    }

    /// Whether a word that came next would be negated.
    pub fn ends_in_negation(&self) -> bool {
        self.negation_before(self.text.len() + 1).is_some()
    }

    fn negation_before(&self, mut start: usize) -> Option<usize> {
        for _ in 0..=MOST_BRIDGES {
            if self.breaks.binary_search(&start).is_ok() {
                return None;
            }
            // `if not` opens another case, and reverses nothing that follows.
            self.ending_before(start, OTHER_CASE).is_none().then_some(())?;
            if let Some(negation) = self.ending_before(start, NEGATION) {
                return Some(negation.start);
            }
            start = self.ending_before(start, BRIDGE)?.start;
        }
        None
    }

    fn negation_after(&self, phrase: Span) -> Option<Span> {
        let next = phrase.end + usize::from(self.text[phrase.end..].starts_with(' '));
        let length = self.longest_at(next, NEGATION_AFTER).filter(|_| self.breaks.binary_search(&next).is_err())?;
        Some(Span::new(phrase.start, next + length))
    }

    fn ending_before(&self, start: usize, lists: Phrases) -> Option<Span> {
        let earlier = &self.hits()[..self.hits().partition_point(|hit| hit.span.start < start)];
        let near = earlier.iter().rev().take_while(|hit| start - hit.span.start < 40);
        let is_adjacent = |end: usize| {
            end == start || end + 1 == start && self.text.as_bytes().get(end).is_none_or(|&byte| byte == b' ')
        };
        near.filter(|hit| hit.lists.meets(lists) && is_adjacent(hit.span.end)).last().map(|hit| hit.span)
    }

    fn longest_at(&self, offset: usize, wanted: Phrases) -> Option<usize> {
        let mut longest = None;
        starting(self.text.get(offset..)?, self.languages, |length, lists| {
            longest = longest.max(lists.meets(wanted).then_some(length))
        });
        longest
    }

    fn hits(&self) -> &[Hit] {
        self.hits.get_or_init(|| {
            let mut hits = Vec::new();
            for at in word_starts(&self.text) {
                let first = hits.len();
                starting(&self.text[at..], self.languages, |length, lists| {
                    hits.push(Hit { span: Span::new(at, at + length), lists })
                });
                hits[first..].sort_by_key(|hit| Reverse(hit.span.end));
            }
            hits
        })
    }
}

/// Where a phrase can start. In an unspaced script, that is at any character.
pub(super) fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let mut after_boundary = true;
    text.char_indices().filter_map(move |(at, c)| {
        let starts = std::mem::replace(&mut after_boundary, c == ' ' || is_unspaced(c)) || is_unspaced(c);
        starts.then_some(at)
    })
}

/// Whether the last word is one letter, as in `e.g.`.
fn ends_in_initial(text: &str) -> bool {
    text.trim_end().rsplit(' ').next().is_some_and(|word| word.len() == 1)
}

/// These take no notice of negation.
impl Phrases {
    pub fn is(self, text: &NormalizedText) -> bool {
        text.longest_at(0, self) == Some(text.text.len())
    }

    pub fn starts(self, text: &NormalizedText) -> bool {
        text.longest_at(0, self).is_some()
    }

    /// A quick test of text as it was typed: false only if it surely starts with none of these.
    pub fn may_start(self, original: &str) -> bool {
        let head = original.as_bytes().first_chunk::<2>().filter(|head| head.iter().all(u8::is_ascii_alphanumeric));
        head.is_none_or(|head| may_begin_with(self, head.map(|byte| byte.to_ascii_lowercase())))
    }

    /// The text after the longest of these that it starts with.
    pub fn strip(self, text: &NormalizedText) -> Option<&str> {
        text.longest_at(0, self).map(|length| text.text[length..].trim_start())
    }

    pub fn ends(self, text: &NormalizedText) -> bool {
        text.hits().iter().any(|hit| hit.lists.meets(self) && hit.span.end == text.text.len())
    }

    pub fn is_in(self, text: &NormalizedText) -> bool {
        self != Self::EMPTY && text.hits().iter().any(|hit| hit.lists.meets(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{CATCH_ALL, DELETING, REQUIRED};

    fn read(text: &str) -> NormalizedText {
        NormalizedText::new(text, Languages::of(text))
    }

    #[test]
    fn phrases_match_whole_words_stems_and_unspaced_scripts() {
        assert!(REQUIRED.is_in(&read("(Required!)")));
        assert!(!REQUIRED.is_in(&read("unrequired")));
        assert!(CATCH_ALL.is(&read("Скриншоты")));
        assert!(OPTIONAL.is_in(&read("なければ省略可です")));
    }

    #[test]
    fn a_negation_reaches_over_a_bridge_but_not_out_of_its_clause() {
        let negated = |text: &str| read(text).find(OPTIONAL | DELETING).next().unwrap().negated;
        assert!(
            ["This is not optional", "Don't just delete this section", "任意ではありません"].map(negated) == [true; 3]
        );
        let plain =
            ["If not, delete this section", "If not delete this section", "If it does not apply delete this section"];
        assert!(plain.map(negated) == [false; 3]);
    }
}
