//! The text that a tool added: trailers, credit lines, and the blocks that bots append.

use crate::language::{
    AGENT_TASK, CREDIT, Languages, MARKER, MARKER_END, MARKER_START, NOT_A_MARKER, NormalizedText, Phrases, STACK,
    TOOL, TRAILER,
};
use crate::markdown::{Comment, Document, Line, starting_in};
use crate::template::Template;
use crate::text::span::{Span, SpanSet};

/// A marker is a few words on one line.
const LONGEST_MARKER: usize = 160;
const MOST_MARKER_WORDS: usize = 6;
const MOST_CREDIT_WORDS: usize = 20;

/// With `count_blocks`, a tool's block is left to the author.
pub(super) fn find(document: &Document<'_>, template: &Template, count_blocks: bool) -> SpanSet {
    let mut spans = if count_blocks { Vec::new() } else { blocks(document, template) };
    for (index, line) in document.lines.iter().enumerate().filter(|(_, line)| line.is_prose() && !line.boxed) {
        let below = &document.lines[index + 1..];
        let is_opened_by = |phrases: Phrases| phrases.may_start(document.raw(first_words(document, line)));
        let end = trailer(document, line, below.first())
            .or_else(|| (is_opened_by(CREDIT) && is_credit(document, line)).then_some(line.span.end))
            .or_else(|| (!count_blocks && is_opened_by(STACK)).then(|| stack(document, line, below)).flatten())
            .or_else(|| is_task_link(document, line).then_some(line.span.end));
        spans.extend(
            end.filter(|_| !template.own.has_line(document.words_on(line), None))
                .map(|end| Span::new(line.span.start, end)),
        );
    }
    spans.into_iter().collect()
}

/// The line from its first letter, past any emoji.
fn first_words(document: &Document<'_>, line: &Line) -> Span {
    let skipped = document.raw(line.content).find(char::is_alphabetic).unwrap_or(0);
    Span::new(line.content.start + skipped, line.content.end)
}

/// The end of a `Signed-off-by:` or the like, whose address may have been wrapped onto `next`.
fn trailer(document: &Document<'_>, line: &Line, next: Option<&Line>) -> Option<usize> {
    let text = document.raw(line.span).trim();
    let colon = text.bytes().take(32).position(|byte| byte == b':').filter(|_| !line.bulleted)?;
    let (key, value) = (&text[..colon], text[colon + 1..].strip_prefix(' ')?);
    let is_address = |text: &str| text.ends_with('>') && text.contains('@') && text.contains('<');
    let wrapped = next.filter(|next| {
        !is_address(value) && is_address(document.raw(next.span).trim()) && !document.raw(next.span).contains(": ")
    });
    let is_known = TRAILER.is(&document.phrasing(key)) && (key.contains('-') || !value.contains(' '));
    let credits_someone =
        key.to_ascii_lowercase().ends_with("-by") && !key.contains(' ') && (is_address(value) || wrapped.is_some());
    (is_known || credits_someone).then(|| wrapped.unwrap_or(line).span.end)
}

/// `Generated with`, and then a tool's name or nothing but a link.
fn is_credit(document: &Document<'_>, line: &Line) -> bool {
    if line.words.len() > MOST_CREDIT_WORDS {
        return false;
    }
    let text = document.phrasing(&document.shown(first_words(document, line)));
    let Some(credited) = CREDIT.strip(&text).map(|text| document.phrasing(text)) else { return false };
    let is_all_link = match starting_in(&document.links, line.span, |link| link.span) {
        [link] => document.phrasing(&document.shown(link.label)).as_str() == credited.as_str(),
        _ => {
            credited.as_str().starts_with("http")
                && document.raw(line.content).rsplit(' ').next().is_some_and(|last| last.contains("://"))
        }
    };
    is_all_link || TOOL.starts(&credited) && credited.word_count() <= MOST_CREDIT_WORDS / 2
}

fn is_task_link(document: &Document<'_>, line: &Line) -> bool {
    let address = match starting_in(&document.links, line.span, |link| link.span) {
        [link] if link.span.start <= line.content.start && link.span.end + 1 >= line.content.end => &link.url,
        _ => document.raw(line.content),
    };
    address
        .strip_prefix("https://")
        .is_some_and(|rest| !rest.contains(' ') && AGENT_TASK.starts(&document.phrasing(rest)))
}

/// ghstack has no marker. Its block is a line and the list below it.
fn stack(document: &Document<'_>, line: &Line, below: &[Line]) -> Option<usize> {
    STACK.starts(&document.phrasing(document.raw(line.content))).then_some(())?;
    let items = below.iter().skip_while(|line| line.is_blank()).take_while(|line| line.bulleted);
    items.last().map(|last| last.span.end)
}

/// What a comment says of the text around it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Marker {
    /// A tool's block follows, whether or not anything ends it.
    Opens,
    /// It is shaped like the start of a block, which counts only if an end follows.
    MayOpen,
    Closes,
}

fn blocks(document: &Document<'_>, template: &Template) -> Vec<Span> {
    let is_foreign = |comment: &&Comment| {
        comment.closed
            && comment.inner.len() <= LONGEST_MARKER
            && !template.own.has_comment(document.raw(comment.inner))
    };
    let mut markers: Vec<(Span, Marker)> = document
        .comments
        .iter()
        .filter(is_foreign)
        .filter_map(|comment| Some((comment.span, marker(document.raw(comment.inner))?)))
        .collect();
    // Some tools write a link definition, which Markdown hides too.
    for line in document.lines.iter().filter(|line| line.is_blank() && line.span.len() <= LONGEST_MARKER) {
        markers
            .extend(document.raw(line.span).strip_prefix("[//]: #").and_then(marker).map(|marker| (line.span, marker)));
    }
    markers.sort_by_key(|(span, _)| span.start);
    let (mut blocks, mut open) = (Vec::new(), Vec::new());
    for (span, marker) in markers {
        match marker {
            Marker::Closes => blocks.extend(open.pop().map(|(start, _)| Span::new(start, span.end))),
            _ => open.push((span.start, marker)),
        }
    }
    let unended = open.into_iter().find(|(_, marker)| *marker == Marker::Opens);
    blocks.extend(unended.map(|(start, _)| Span::new(start, document.whole().end)));
    blocks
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
        Some(Marker::Opens)
    } else {
        (is_identifier && words.word_count() > 1 || is_at_an_edge(MARKER_START)).then_some(Marker::MayOpen)
    }
}
