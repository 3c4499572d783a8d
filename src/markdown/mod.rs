//! Markdown as GitHub shows it: which bytes are prose, code or hidden, and where the blocks are.
//!
//! This layer knows nothing of templates or rules. All its spans point into [`Document::source`],
//! which has LF line ends, so later layers cannot tell LF, CRLF and CR apart.

mod checkbox;
mod emphasis;
mod html;
mod label;
mod scan;
mod text;
mod words;
mod wrapper;

use std::ops::Range;

pub use checkbox::{BoxForm, Checkbox};
pub use label::{DEEPEST_HEADING, Label, LabelStyle, extend_key};
pub use text::{CodeSpans, Text};
pub use words::{Word, fingerprint, is_emoji, words_of};

use crate::language::{Languages, NormalizedText};
use crate::text::limits::{self, Exceeded};
use crate::text::source::NormalizedSource;
use crate::text::span::{Span, SpanSet, leading};

/// What one byte contributes to the rendered page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteKind {
    /// Bullets, emphasis marks, fences, and the whitespace between blocks.
    Markup,
    Tag,
    Comment,
    /// An image or a link's address: content, but not text.
    Target,
    Prose,
    CodeSpan,
    CodeBlock,
}

impl ByteKind {
    fn is_content(self) -> bool {
        !matches!(self, Self::Markup | Self::Tag | Self::Comment)
    }
}

/// How a line begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineKind {
    #[default]
    Plain,
    Heading {
        level: u8,
    },
    /// The last line of text above `===` or `---`.
    Underlined {
        level: u8,
        width: usize,
    },
    Summary,
    Bold {
        end: usize,
    },
    Italic {
        end: usize,
    },
    TableRow,
    Code,
    Rule,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Without the line end.
    pub span: Span,
    /// From the first byte that a reader sees to the last.
    pub content: Span,
    /// Indices into [`Document::words`].
    pub words: Range<usize>,
    /// The [`fingerprint`] of those words.
    pub fingerprint: u64,
    pub kind: LineKind,
    pub quoted: bool,
    /// How many lists it is in.
    pub depth: u8,
    /// It has a bullet or number of its own.
    pub bulleted: bool,
    pub boxed: bool,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.content.is_empty()
    }

    pub fn is_prose(&self) -> bool {
        !self.is_blank() && self.kind != LineKind::Code
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Comment {
    pub span: Span,
    pub inner: Span,
    pub closed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct CodeBlock {
    pub span: Span,
    pub tag: Span,
    pub inner: Span,
    pub fenced: bool,
    pub closed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// Its own text, wrapped lines included.
    pub span: Span,
    /// That and its sub-items.
    pub extent: Span,
    pub depth: usize,
}

/// A link and its text, or an image and its alternative text.
#[derive(Clone, Debug)]
pub struct Link {
    pub span: Span,
    pub label: Span,
    pub url: String,
}

/// One parsed text. Every list is in the order of the source.
#[derive(Default)]
pub struct Document<'a> {
    pub normalized: NormalizedSource<'a>,
    /// The languages that it is read in. It is only English, until whoever reads the text knows better.
    pub languages: Languages,
    byte_kinds: Vec<ByteKind>,
    pub lines: Vec<Line>,
    pub words: Vec<Word>,
    pub comments: Vec<Comment>,
    pub blocks: Vec<CodeBlock>,
    pub items: Vec<Item>,
    pub checkboxes: Vec<Checkbox>,
    pub links: Vec<Link>,
    pub images: Vec<Link>,
    /// The two lines of a `markdown` fence around the whole text, which is read as if they were blank.
    pub wrapper: Option<[Span; 2]>,
    strikes: SpanSet,
    delimiters: Vec<emphasis::Delimiter>,
}

impl<'a> Document<'a> {
    /// Any text within the limits parses.
    pub fn parse(text: &'a str) -> Result<Self, Exceeded> {
        if text.len() > limits::TEXT_BYTES {
            return Err(Exceeded::Bytes(limits::TEXT_BYTES));
        }
        let normalized = NormalizedSource::new(text);
        let wrapper = wrapper::find(normalized.text());
        let unwrapped = wrapper.map(|fences| wrapper::blanked(normalized.text(), fences));
        let mut document = scan::scan(unwrapped.as_deref().unwrap_or(normalized.text()))?;
        (document.normalized, document.wrapper) = (normalized, wrapper);
        checkbox::find(&mut document);
        words::split(&mut document);
        Ok(document)
    }

    pub fn source(&self) -> &str {
        self.normalized.text()
    }

    /// The source without its wrapper.
    pub fn unwrapped(&self) -> &str {
        self.wrapper.map_or(self.source(), |[open, close]| self.raw(Span::new(open.end + 1, close.start)))
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.source().len())
    }

    pub fn raw(&self, span: Span) -> &str {
        span.of(self.source())
    }

    /// `text`, ready to be matched against phrases in this document's languages.
    pub fn phrasing(&self, text: &str) -> NormalizedText {
        NormalizedText::new(text, self.languages)
    }

    pub fn byte_kind(&self, offset: usize) -> ByteKind {
        self.byte_kinds.get(offset).copied().unwrap_or(ByteKind::Markup)
    }

    /// The index of the line that holds `offset`.
    pub fn line_index(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.span.start <= offset).saturating_sub(1)
    }

    /// There is always at least one line.
    pub fn line_at(&self, offset: usize) -> &Line {
        &self.lines[self.line_index(offset)]
    }

    /// The whole lines that `span` touches, without the last line end.
    pub fn lines_of(&self, span: Span) -> Span {
        let last = span.end.saturating_sub(1).max(span.start);
        Span::new(self.line_at(span.start).span.start, self.line_at(last).span.end)
    }

    /// The indices of the words that start in `span`.
    pub fn word_range(&self, span: Span) -> Range<usize> {
        let first = self.words.partition_point(|word| word.span.start < span.start);
        first..first + leading(&self.words[first..], |word| word.span.start < span.end)
    }

    pub fn words_in(&self, span: Span) -> &[Word] {
        &self.words[self.word_range(span)]
    }

    pub fn words_on(&self, line: &Line) -> &[Word] {
        &self.words[line.words.clone()]
    }

    /// Whether the word is the `12` of `#12`.
    pub fn is_issue_number(&self, word: &Word) -> bool {
        self.source()[..word.span.start].ends_with('#') && self.raw(word.span).bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn comments_in(&self, span: Span) -> &[Comment] {
        starting_in(&self.comments, span, |comment| comment.span)
    }

    pub fn blocks_in(&self, span: Span) -> &[CodeBlock] {
        starting_in(&self.blocks, span, |block| block.span)
    }

    /// The lines that start in `span`.
    pub fn lines_in(&self, span: Span) -> &[Line] {
        starting_in(&self.lines, span, |line| line.span)
    }

    fn mark(&mut self, span: Span, byte_kind: ByteKind) {
        if let Some(bytes) = self.byte_kinds.get_mut(span.range()) {
            bytes.fill(byte_kind);
        }
    }
}

/// The part of a sorted list that starts in `span`.
pub fn starting_in<T>(sorted: &[T], span: Span, span_of: impl Fn(&T) -> Span) -> &[T] {
    let rest = &sorted[sorted.partition_point(|item| span_of(item).start < span.start)..];
    &rest[..leading(rest, |item| span_of(item).start < span.end)]
}
