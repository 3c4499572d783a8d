//! The blocks that a tool puts behind a marker comment.

use crate::language::{
    Languages, MARKER, MARKER_END, MARKER_START, NOT_A_MARKER, NormalizedText, Phrases, STACKING, TOOL,
};
use crate::markdown::{Comment, Document, Line, LineKind};
use crate::template::Template;
use crate::text::span::Span;

/// A marker is a few words on one line.
const LONGEST_MARKER: usize = 160;
/// No more markers with no end are followed, which keeps the work linear.
const MOST_UNENDED: usize = 100;
const MOST_MARKER_WORDS: usize = 6;

/// What a comment says of the text around it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Marker {
    /// A tool's block follows, whether or not anything ends it.
    Opens,
    /// A stacking tool's block follows. Unless a marker ends it, its list does.
    OpensStack,
    /// It is shaped like the start of a block, which counts only if an end follows.
    MayOpen,
    Closes,
}

pub(super) fn blocks(document: &Document<'_>, template: &Template) -> Vec<Span> {
    let is_foreign = |comment: &&Comment| {
        comment.closed
            && comment.inner.len() <= LONGEST_MARKER
            && !template.own.has_comment(document.raw(comment.inner))
    };
    let markers: Vec<(Span, Marker)> = document
        .comments
        .iter()
        .filter(is_foreign)
        .filter_map(|comment| Some((comment.span, marker(document.raw(comment.inner))?)))
        .collect();
    let (mut blocks, mut open) = (Vec::new(), Vec::new());
    for (span, marker) in markers {
        match marker {
            Marker::Closes => blocks.extend(open.pop().map(|(start, _)| Span::new(start, span.end))),
            _ => open.push((span.start, marker)),
        }
    }
    let ended_by_list = |&(start, marker): &(usize, Marker)| {
        let end = (marker == Marker::OpensStack)
            .then(|| list_end(document, &document.lines[document.line_index(start) + 1..]))
            .flatten();
        Span::new(start, end.unwrap_or(document.whole().end))
    };
    blocks.extend(open.iter().filter(|(_, marker)| *marker != Marker::MayOpen).take(MOST_UNENDED).map(ended_by_list));
    blocks
}

/// The end of the list that soon follows, with any lines that are attached to it.
fn list_end(document: &Document<'_>, below: &[Line]) -> Option<usize> {
    const MOST_LINES_BEFORE: usize = 8;
    let first = below.iter().take(MOST_LINES_BEFORE).position(|line| line.bulleted)?;
    let is_tools = |line: &&Line| line.depth > 0 || line.is_blank() || line.kind == LineKind::Rule;
    Some(below[first..].iter().take_while(is_tools).last().map_or(document.whole().end, |last| last.span.end))
}

fn marker(comment: &str) -> Option<Marker> {
    let (comment, words) = (comment.trim(), NormalizedText::new(comment, Languages::ENGLISH));
    let is_identifier = !comment.contains(' ') || !comment.contains(char::is_lowercase);
    let (is_short, names_tool, says_so) =
        (words.word_count() <= MOST_MARKER_WORDS, TOOL.is_in(&words), MARKER.is_in(&words));
    let is_at_an_edge = |phrases: Phrases| phrases.starts(&words) || phrases.ends(&words);
    if NOT_A_MARKER.is_in(&words) || comment.contains('\n') || !is_short && !says_so {
        None
    } else if comment.starts_with('/') || is_at_an_edge(MARKER_END) {
        Some(Marker::Closes)
    } else if says_so || names_tool && (is_identifier || is_at_an_edge(MARKER_START)) {
        Some(if STACKING.is_in(&words) { Marker::OpensStack } else { Marker::Opens })
    } else {
        (is_identifier && words.word_count() > 1 || is_at_an_edge(MARKER_START)).then_some(Marker::MayOpen)
    }
}
