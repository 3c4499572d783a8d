//! The options in a section among which the author chooses, by deleting the others.

use super::guidance::split_hints;
use super::placeholder;
use crate::language::{DELETING, KEEPING, ONE, OR, PICKING, REQUEST, THAT_APPLY, THE_REST};
use crate::markdown::{Document, Line, fingerprint};
use crate::text::span::Span;

/// The fingerprint of each option's line.
pub(super) fn choices(document: &Document<'_>, below: Span) -> Vec<u64> {
    let alternatives = alternatives(document, below);
    let options = if alternatives.len() >= 2 { alternatives } else { named_options(document, below) };
    options.iter().map(|line| fingerprint(document.words_on(line))).collect()
}

/// The lines on either side of each lone `or`.
fn alternatives<'p>(document: &'p Document<'_>, below: Span) -> Vec<&'p Line> {
    let lines: Vec<&Line> = document.lines_in(below).iter().filter(|line| line.is_prose() && !line.boxed).collect();
    let is_or = |line: &Line| line.content.len() < 24 && OR.is(&document.phrasing(document.raw(line.content)));
    let mut options: Vec<&Line> =
        lines.windows(3).filter(|three| is_or(three[1])).flat_map(|three| [three[0], three[2]]).collect();
    options.dedup_by_key(|line| line.span.start);
    options
}

/// Lines of which each is a name, not an instruction or a question. They are the items of a list, or else any lines of a
/// section that says to keep or delete some.
fn named_options<'p>(document: &'p Document<'_>, below: Span) -> Vec<&'p Line> {
    let lines = document.lines_in(below).iter().filter(|line| line.is_prose() && !line.boxed);
    let is_pruned = || {
        let words = document.phrasing(document.raw(below));
        lines.clone().all(|line| !line.bulleted)
            && (DELETING | KEEPING | PICKING).is_in(&words)
            && (ONE | THAT_APPLY | THE_REST).is_in(&words)
    };
    let takes_all = lines.clone().nth(1).is_some() && is_pruned();
    let items: Vec<&Line> = lines.clone().filter(|line| line.bulleted || takes_all).collect();
    let is_option = |line: &&&Line| {
        let text = document.shown(line.content);
        let name = document.phrasing(&split_hints(&text).0);
        name.word_count() <= 8
            && !text.ends_with(['?', ':', '.'])
            && !text.contains('#')
            && !REQUEST.starts(&name)
            && !placeholder::is_sample_item(document, line)
            && placeholder::find(document, line.span).is_empty()
    };
    let options: Vec<&Line> = items.iter().filter(is_option).copied().collect();
    if options.len() >= 2 && 2 * options.len() > items.len() { options } else { Vec::new() }
}
