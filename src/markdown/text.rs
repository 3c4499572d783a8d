//! The visible text of a span, with the way back from it to the source.

use std::borrow::Cow;

use super::{ByteKind, Document};
use crate::text::span::Span;

/// What becomes of a code span in a [`Text`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CodeSpans {
    /// It is one U+FFFC, so that it matches no word and the words around it stay apart.
    Masked,
    /// It is its content, without the backticks.
    Shown,
}

/// A string that may have come from the source, piece by piece.
#[derive(Clone, Default)]
pub struct Text<'a> {
    pub string: Cow<'a, str>,
    origin: Origin,
}

#[derive(Clone, Default)]
enum Origin {
    #[default]
    Elsewhere,
    At(usize),
    /// Where each piece starts in the string, and what it stands for in the source.
    Pieces(Vec<(usize, Span)>),
}

impl<'a> Text<'a> {
    /// Part of a source, unchanged.
    pub fn verbatim(source: &'a str, span: Span) -> Self {
        Self { string: span.of(source).into(), origin: Origin::At(span.start) }
    }

    /// A string with no place in the source.
    pub fn detached(string: impl Into<Cow<'a, str>>) -> Self {
        Self { string: string.into(), origin: Origin::Elsewhere }
    }

    /// Where `part` of the string lies in the source.
    pub fn locate(&self, part: Span) -> Option<Span> {
        let pieces = match &self.origin {
            Origin::Elsewhere => return None,
            Origin::At(start) => return Some(Span::new(start + part.start, start + part.end)),
            Origin::Pieces(pieces) => pieces,
        };
        let piece_at = |offset: usize| pieces.partition_point(|&(at, _)| at <= offset).saturating_sub(1);
        let back = |index: usize, offset: usize| {
            let &(at, source) = pieces.get(index)?;
            let end = pieces.get(index + 1).map_or(self.string.len(), |&(next, _)| next);
            Some(if offset >= end { source.end } else { source.start + (offset - at) })
        };
        let last = piece_at(part.end.saturating_sub(1).max(part.start));
        Some(Span::new(back(piece_at(part.start), part.start)?, back(last, part.end)?))
    }
}

impl Document<'_> {
    /// What a reader sees of `span`, without code blocks or the whitespace at either end.
    pub fn text(&self, span: Span, code_spans: CodeSpans) -> Text<'_> {
        let span = self.content(span);
        if self.runs(span).all(|(_, byte_kind)| byte_kind == ByteKind::Prose) {
            return Text::verbatim(self.source(), span);
        }
        let (mut string, mut pieces) = (String::with_capacity(span.len()), Vec::new());
        let mut push = |source: Span, shown: &str| {
            let is_indent = shown.trim().is_empty() && (string.is_empty() || shown != "\n" && string.ends_with('\n'));
            if !is_indent {
                pieces.push((string.len(), source));
                string.push_str(shown);
            }
        };
        for (run, byte_kind) in self.runs(span) {
            let raw = self.raw(run);
            match byte_kind {
                ByteKind::Prose => push(run, raw),
                ByteKind::CodeSpan if code_spans == CodeSpans::Masked => push(run, "\u{FFFC}"),
                ByteKind::CodeSpan => {
                    let start = run.end - raw.trim_start_matches('`').len();
                    let inner = Span::new(start, run.start + raw.trim_end_matches('`').len());
                    push(inner, self.raw(inner));
                }
                // Spaces keep words apart, and bars keep table cells apart.
                ByteKind::Markup => {
                    for (at, kept) in raw.match_indices([' ', '\t', '\n', '|']) {
                        push(Span::new(run.start + at, run.start + at + 1), kept);
                    }
                }
                ByteKind::Tag | ByteKind::Comment | ByteKind::Target | ByteKind::CodeBlock => {}
            }
        }
        string.truncate(string.trim_end().len());
        Text { string: string.into(), origin: Origin::Pieces(pieces) }
    }

    /// The visible text of `span`, code spans included.
    pub fn shown(&self, span: Span) -> Cow<'_, str> {
        self.text(span, CodeSpans::Shown).string
    }

    /// `span` from the first byte that a reader sees to the last.
    pub fn content(&self, span: Span) -> Span {
        let bytes = self.source().as_bytes();
        let (Some(kinds), Some(bytes)) = (self.byte_kinds.get(span.range()), bytes.get(span.range())) else {
            return Span::new(span.start, span.start);
        };
        let is_seen = |(byte_kind, byte): (&ByteKind, &u8)| byte_kind.is_content() && !byte.is_ascii_whitespace();
        let hidden = leading(kinds, |byte_kind| !byte_kind.is_content());
        let Some(first) = kinds.iter().zip(bytes).skip(hidden).position(is_seen).map(|first| hidden + first) else {
            return Span::new(span.end, span.end);
        };
        let last = kinds.iter().zip(bytes).rposition(is_seen).unwrap_or(first);
        Span::new(span.start + first, span.start + last + 1).trimmed(self.source())
    }

    /// The stretches of `span` that have one kind of byte each.
    pub fn runs(&self, span: Span) -> impl Iterator<Item = (Span, ByteKind)> {
        let (mut start, mut rest) = (span.start, self.byte_kinds.get(span.range()).unwrap_or_default());
        std::iter::from_fn(move || {
            let byte_kind = *rest.first()?;
            let length = leading(rest, |other| other == byte_kind);
            (start, rest) = (start + length, &rest[length..]);
            Some((Span::new(start - length, start), byte_kind))
        })
    }
}

/// How many of the first bytes pass `test`. Whole chunks compile to vector instructions.
fn leading(kinds: &[ByteKind], test: impl Fn(ByteKind) -> bool) -> usize {
    const CHUNK: usize = 16;
    let chunks = kinds
        .as_chunks::<CHUNK>()
        .0
        .iter()
        .take_while(|chunk| chunk.iter().fold(true, |all, &byte_kind| all & test(byte_kind)));
    let skipped = CHUNK * chunks.count();
    skipped + kinds[skipped..].iter().take_while(|&&byte_kind| test(byte_kind)).count()
}
