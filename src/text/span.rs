//! Byte ranges into a text.

use std::ops::Range;

/// A half-open range of bytes. `start` is never after `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end: end.max(start) }
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn covers(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The part of `text` that this covers.
    pub fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }

    /// The same range of `text` without the whitespace at either end.
    pub fn trimmed(self, text: &str) -> Self {
        let rest = self.of(text).trim_start();
        let start = self.end - rest.len();
        Self::new(start, start + rest.trim_end().len())
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

/// Answers "does this touch any of those spans?" in logarithmic time.
#[derive(Default)]
pub struct SpanSet(Vec<Span>);

impl SpanSet {
    pub fn iter(&self) -> impl Iterator<Item = Span> {
        self.0.iter().copied()
    }

    pub fn covers(&self, span: Span) -> bool {
        self.0.get(self.0.partition_point(|held| held.end <= span.start)).is_some_and(|held| held.covers(span))
    }

    pub fn touches(&self, span: Span) -> bool {
        let next = self.0.partition_point(|held| held.end <= span.start);
        self.0.get(next).is_some_and(|held| held.start < span.end)
    }
}

impl FromIterator<Span> for SpanSet {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        let mut spans: Vec<Span> = spans.into_iter().collect();
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let overlaps = next.start < kept.end;
            if overlaps {
                kept.end = kept.end.max(next.end);
            }
            overlaps
        });
        Self(spans)
    }
}

/// How many of `items` pass `test`, where all that pass come first. It is `partition_point`, but quick when they are few.
pub fn leading<T>(items: &[T], test: impl Fn(&T) -> bool) -> usize {
    let mut end = 1;
    while items.get(end - 1).is_some_and(&test) {
        end *= 2;
    }
    end / 2 + items[end / 2..(end - 1).min(items.len())].partition_point(test)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leading_counts_every_length_of_run() {
        for length in 0..20 {
            let items: Vec<usize> = (0..length).collect();
            assert!((0..=length).all(|count| leading(&items, |&item| item < count) == count));
        }
    }
}
