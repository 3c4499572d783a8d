//! A `markdown` fence around a whole text, as a chat assistant leaves it.

use crate::text::span::Span;

/// The lines of the opening and the closing fence.
pub(super) fn find(source: &str) -> Option<[Span; 2]> {
    let whole = Span::new(0, source.len()).trimmed(source);
    let text = whole.of(source);
    let mark = text.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let width = |line: &str| line.len() - line.trim_start_matches(mark).len();
    let (first, rest) = text.split_once('\n')?;
    let (inner, last) = rest.rsplit_once('\n')?;
    let is_markdown = ["markdown", "md"].iter().any(|tag| first[width(first)..].trim().eq_ignore_ascii_case(tag));
    let is_closed = width(last.trim()) == last.trim().len() && last.trim().len() >= 3;
    // The fences inside must come in pairs, or the first block ends early and is only a sample.
    let fences: Vec<&str> = inner.lines().map(str::trim).filter(|line| width(line) >= width(first)).collect();
    let are_paired = fences.chunks(2).all(|pair| matches!(pair, [_, close] if width(close) == close.len()));
    (width(first) >= 3 && is_markdown && is_closed && are_paired)
        .then(|| [Span::new(whole.start, whole.start + first.len()), Span::new(whole.end - last.len(), whole.end)])
}

/// `source` with spaces in place of the fences, so that every other byte keeps its place.
pub(super) fn blanked(source: &str, fences: [Span; 2]) -> String {
    let mut text = source.to_owned();
    fences.iter().for_each(|fence| text.replace_range(fence.range(), &" ".repeat(fence.len())));
    text
}
