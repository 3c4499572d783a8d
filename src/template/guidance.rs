//! A section's guidance: which text it is, and the sentences and directives in it.

use super::Head;
use crate::language::Plain;
use crate::markdown::{Ink, Line, Opening, Page, Style};
use crate::text::span::Span;

/// A comment at the very top that is longer than this is about the whole template.
const LONGEST_OPENING_COMMENT: usize = 200;

pub(super) struct Sentence {
    pub text: String,
    pub plain: Plain,
    pub hidden: bool,
}

impl Sentence {
    pub fn is_question(&self) -> bool {
        self.text.ends_with(['?', '？'])
    }
}

#[derive(Default)]
pub(super) struct Guidance {
    /// The text below the heading, up to the next one.
    pub below: Span,
    /// What the heading's own line says: its name, hints and comments.
    pub heading: Plain,
    pub sentences: Vec<Sentence>,
    /// The text after `prlint:` in each directive.
    pub directives: Vec<Span>,
}

/// Where the section that `head` starts begins: at the comments directly above it, if a blank
/// line sets them off from the section before.
pub(super) fn start(page: &Page<'_>, head: &Head) -> usize {
    let heading = page.lines[head.line].span.start;
    let in_comment =
        |line: &Line| line.is_blank() && (page.ink(line.span.trimmed(page.source()).start) == Ink::Comment);
    let first = page.lines[..head.line].iter().rposition(|line| !in_comment(line)).map_or(0, |before| before + 1);
    let start = page.lines[first].span.start;
    let is_set_off = match first.checked_sub(1) {
        Some(before) => page.raw(page.lines[before].span).trim().is_empty(),
        None => heading <= LONGEST_OPENING_COMMENT,
    };
    if is_set_off { start } else { heading }
}

/// The text after `prlint:`, if the comment is a directive.
pub(super) fn directive(page: &Page<'_>, comment: Span) -> Option<Span> {
    let (name, _) = page.raw(comment).split_once(':')?;
    name.trim_matches([' ', '\n', '\t', '-'])
        .eq_ignore_ascii_case("prlint")
        .then(|| Span::new(comment.start + name.len() + 1, comment.end))
}

impl Guidance {
    /// Reads the section that covers `region`.
    pub fn read(page: &Page<'_>, head: &Head, region: Span) -> Self {
        let line = &page.lines[head.line];
        let mut guidance = Self { below: Span::new(head.label.rest.start, region.end), ..Self::default() };
        // What follows a rule is the template's footer.
        let rule = page.lines_in(guidance.below).iter().find(|line| line.opening == Opening::Rule);
        let end = rule.map_or(region.end, |rule| rule.span.start);
        let mut heading = page.shown(Span::new(line.span.start, head.label.rest.start)).into_owned();
        let mut passages: Vec<(usize, String, bool)> = Vec::new();
        for comment in page.comments_in(region) {
            if let Some(directive) = directive(page, comment.inner) {
                guidance.directives.push(directive);
            } else if line.span.covers(comment.span) && comment.inner.len() < 40 {
                heading = format!("{heading} {}", page.raw(comment.inner));
            } else if comment.span.start < end {
                passages.push((comment.span.start, page.raw(comment.inner).to_owned(), true));
            }
        }
        passages.push((head.label.rest.start, page.shown(head.label.rest).into_owned(), false));
        let lines = page.lines_in(Span::new(line.span.end, end));
        // Among plain labels, a line in brackets is one more label, which the author may add.
        let is_label = |line: &Line| head.label.style == Style::Plain && page.raw(line.content).starts_with('[');
        let is_guidance = |line: &Line| line.is_prose() && !line.boxed && !is_label(line);
        for run in lines.chunk_by(|a, b| is_guidance(a) == is_guidance(b) && !b.bulleted) {
            if let (Some(first), Some(last)) = (run.first().filter(|line| is_guidance(line)), run.last()) {
                passages.push((
                    first.span.start,
                    page.shown(Span::new(first.span.start, last.span.end)).into_owned(),
                    false,
                ));
            }
        }
        passages.sort_by_key(|(start, ..)| *start);
        guidance.heading = Plain::new(&heading);
        for (_, passage, hidden) in &passages {
            split_sentences(passage, *hidden, &mut guidance.sentences);
        }
        guidance
    }
}

fn split_sentences(passage: &str, hidden: bool, sentences: &mut Vec<Sentence>) {
    let mut current = String::new();
    let mut finish = |current: &mut String| {
        let text = std::mem::take(current).trim_matches([' ', '-', '*', '_']).to_owned();
        if text.contains(char::is_alphabetic) {
            sentences.push(Sentence { plain: Plain::new(&text), text, hidden });
        }
    };
    for line in passage.lines().map(str::trim) {
        if line.is_empty() || line.starts_with(['-', '*', '/']) {
            finish(&mut current);
        }
        for word in line.split_ascii_whitespace() {
            for piece in word.split_inclusive(['。', '！', '？']) {
                current.push(' ');
                current.push_str(piece);
                if piece.ends_with(['.', '!', '?', '。', '！', '？'])
                    && !piece.ends_with("e.g.")
                    && !piece.ends_with("i.e.")
                {
                    finish(&mut current);
                }
            }
        }
    }
    finish(&mut current);
}
