//! A section's guidance: which text it is, and the sentences and directives in it.

use super::Heading;
use crate::language::NormalizedText;
use crate::markdown::{ByteKind, Document, LabelStyle, Line, LineKind};
use crate::text::span::Span;

/// A comment at the very top that is longer than this is about the whole template.
const LONGEST_OPENING_COMMENT: usize = 200;

pub(super) struct Sentence {
    pub text: String,
    pub plain: NormalizedText,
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
    pub heading: NormalizedText,
    pub sentences: Vec<Sentence>,
    /// The text after `prlint:` in each directive.
    pub directives: Vec<Span>,
}

/// Where the section that `head` starts begins: at the comments directly above it, if a blank
/// line sets them off from the section before.
pub(super) fn start(document: &Document<'_>, head: &Heading) -> usize {
    let heading = document.lines[head.line].span.start;
    let in_comment = |line: &Line| {
        line.is_blank() && (document.byte_kind(line.span.trimmed(document.source()).start) == ByteKind::Comment)
    };
    let first = document.lines[..head.line].iter().rposition(|line| !in_comment(line)).map_or(0, |before| before + 1);
    let start = document.lines[first].span.start;
    let is_set_off = match first.checked_sub(1) {
        Some(before) => document.raw(document.lines[before].span).trim().is_empty(),
        None => heading <= LONGEST_OPENING_COMMENT,
    };
    if is_set_off { start } else { heading }
}

/// The text after `prlint:`, if the comment is a directive.
pub(super) fn directive(document: &Document<'_>, comment: Span) -> Option<Span> {
    let (name, _) = document.raw(comment).split_once(':')?;
    name.trim_matches([' ', '\n', '\t', '-'])
        .eq_ignore_ascii_case("prlint")
        .then(|| Span::new(comment.start + name.len() + 1, comment.end))
}

impl Guidance {
    /// Reads the section that covers `region`.
    pub fn read(document: &Document<'_>, head: &Heading, region: Span) -> Self {
        let line = &document.lines[head.line];
        let mut guidance = Self { below: Span::new(head.label.rest.start, region.end), ..Self::default() };
        // What follows a rule is the template's footer.
        let rule = document.lines_in(guidance.below).iter().find(|line| line.kind == LineKind::Rule);
        let end = rule.map_or(region.end, |rule| rule.span.start);
        let mut heading = document.shown(Span::new(line.span.start, head.label.rest.start)).into_owned();
        let mut passages: Vec<(usize, String, bool)> = Vec::new();
        for comment in document.comments_in(region) {
            if let Some(directive) = directive(document, comment.inner) {
                guidance.directives.push(directive);
            } else if line.span.covers(comment.span) && comment.inner.len() < 40 {
                heading = format!("{heading} {}", document.raw(comment.inner));
            } else if comment.span.start < end {
                passages.push((comment.span.start, document.raw(comment.inner).to_owned(), true));
            }
        }
        passages.push((head.label.rest.start, document.shown(head.label.rest).into_owned(), false));
        let lines = document.lines_in(Span::new(line.span.end, end));
        // Among plain labels, a line in brackets is one more label, which the author may add.
        let is_label =
            |line: &Line| head.label.style == LabelStyle::Plain && document.raw(line.content).starts_with('[');
        let is_guidance = |line: &Line| line.is_prose() && !line.boxed && !is_label(line);
        for run in lines.chunk_by(|a, b| is_guidance(a) == is_guidance(b) && !b.bulleted) {
            if let (Some(first), Some(last)) = (run.first().filter(|line| is_guidance(line)), run.last()) {
                passages.push((
                    first.span.start,
                    document.shown(Span::new(first.span.start, last.span.end)).into_owned(),
                    false,
                ));
            }
        }
        passages.sort_by_key(|(start, ..)| *start);
        guidance.heading = NormalizedText::new(&heading);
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
            sentences.push(Sentence { plain: NormalizedText::new(&text), text, hidden });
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
