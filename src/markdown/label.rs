//! Lines that name something: headings, `**Label**:` and `Label:`.

use super::words::mix;
use super::{ByteKind, Document, Line, LineKind, Word};
use crate::text::script::is_latin;
use crate::text::span::Span;

/// A plain label is never longer than this many bytes.
const LONGEST_PLAIN_LABEL: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelStyle {
    Heading(u8),
    Summary,
    Bold,
    Italic,
    Plain,
}

/// Any deeper level is a label's.
pub const DEEPEST_HEADING: u8 = 6;

impl LabelStyle {
    pub fn is_label(self) -> bool {
        self.level() > DEEPEST_HEADING
    }

    /// A section nests under the last one of a lower level.
    pub fn level(self) -> u8 {
        match self {
            Self::Heading(level) => level,
            Self::Summary | Self::Bold | Self::Italic => 7,
            Self::Plain => 8,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub style: LabelStyle,
    pub name: Span,
    /// The rest of the line, after any parenthesised hint and the colon.
    pub rest: Span,
    /// It ends in a colon or a question mark.
    pub asks: bool,
}

/// The key of a name so far, with one more word.
pub fn extend_key(key: u64, word: &Word) -> u64 {
    mix(key, word.hash)
}

impl Document<'_> {
    /// Reads `line` as a label, if it has the shape of one. An underlined line counts as plain
    /// text here, since only its surroundings tell a heading from a sentence above a rule.
    pub fn label(&self, line: &Line) -> Option<Label> {
        if !line.is_prose() || line.boxed {
            return None;
        }
        let (style, end) = match line.kind {
            LineKind::Heading { level } => (LabelStyle::Heading(level), line.content.end),
            LineKind::Summary => (LabelStyle::Summary, self.summary_end(line)),
            LineKind::Bold { end } => (LabelStyle::Bold, end),
            LineKind::Italic { end } => (LabelStyle::Italic, end),
            LineKind::Plain | LineKind::Underlined { .. } => (LabelStyle::Plain, self.colon(line.content)?),
            LineKind::TableRow | LineKind::Code | LineKind::Rule => return None,
        };
        Some(self.label_ending(line, style, end))
    }

    /// The label whose name runs from the start of `line` to `end`.
    pub fn label_ending(&self, line: &Line, style: LabelStyle, end: usize) -> Label {
        let name = self.content(Span::new(line.content.start, end));
        let mut asks = self.raw(name).ends_with([':', '：', '?', '？']);
        let mut closed = self.raw(name).ends_with([':', '：']);
        let (mut rest, mut depth) = (name.end, 0_usize);
        for (at, c) in self.raw(Span::new(name.end, line.span.end)).char_indices() {
            let at = name.end + at;
            match c {
                _ if self.byte_kind(at) != ByteKind::Prose && (depth > 0 || !self.byte_kind(at).is_content()) => {
                    continue;
                }
                '(' | '（' if !closed => depth += 1,
                ')' | '）' if depth > 0 => depth -= 1,
                _ if depth > 0 || c.is_whitespace() => continue,
                ':' | '：' if !closed => (asks, closed) = (true, true),
                '?' | '？' if !closed => asks = true,
                _ => break,
            }
            if depth == 0 {
                rest = at + c.len_utf8();
            }
        }
        Label { style, name, rest: Span::new(rest, line.span.end), asks }
    }

    /// The words that identify a name: not its numbering, emoji or parenthesised hints.
    pub fn name_words(&self, name: Span) -> impl Iterator<Item = &Word> {
        let (mut read, mut depth, mut begun) = (name.start, 0_usize, false);
        self.words_in(name).iter().filter(move |word| {
            for c in self.raw(Span::new(read, word.span.start)).chars() {
                match c {
                    '(' | '（' => depth += 1,
                    ')' | '）' => depth = depth.saturating_sub(1),
                    _ => {}
                }
            }
            read = word.span.end;
            let (before, text, after) =
                (&self.source()[..word.span.start], self.raw(word.span), &self.source()[read..]);
            let is_emoji = !text.starts_with(char::is_alphanumeric) || before.ends_with(':') && after.starts_with(':');
            let is_numeral = text.chars().count() == 1 || text.chars().all(|c| "IVXivx".contains(c));
            let is_numbering =
                !begun && (text.chars().all(char::is_numeric) || is_numeral && after.starts_with(['.', ')', '、']));
            let counts =
                depth == 0 && !is_emoji && !is_numbering && self.byte_kind(word.span.start) != ByteKind::Target;
            begun |= counts;
            counts
        })
    }

    /// What two spellings of one name have in common. It is 0 for a name without words.
    pub fn key(&self, name: Span) -> u64 {
        self.name_words(name).fold(0, extend_key)
    }

    /// The two parts of a name that may say one thing twice, as `概述 / Summary` and `概要 (Summary)` do.
    pub fn halves(&self, name: Span) -> Option<[Span; 2]> {
        let words: Vec<&Word> =
            self.words_in(name).iter().filter(|word| self.raw(word.span).starts_with(char::is_alphabetic)).collect();
        let gap = |pair: &[&Word]| self.raw(Span::new(pair[0].span.end, pair[1].span.start));
        let is_foreign = |word: &Word| !self.raw(word.span).starts_with(is_latin);
        let cuts = |is_cut: &dyn Fn(&[&Word]) -> bool| {
            let mut cuts = words.windows(2).filter(|pair| is_cut(pair));
            cuts.next().filter(|_| cuts.next().is_none())
        };
        let pair = cuts(&|pair| gap(pair).contains(['/', '|', '／', '｜', '·', '—', '–']) || gap(pair).contains(" - "))
            .or_else(|| cuts(&|pair| is_foreign(pair[0]) != is_foreign(pair[1])))?;
        let halves = [Span::new(name.start, pair[0].span.end), Span::new(pair[1].span.start, name.end)];
        // `PR` in `PR 类型` is a borrowed abbreviation, and no translation.
        let is_word = |half: &Span| self.raw(*half).contains(|c: char| c.is_alphabetic() && !c.is_uppercase());
        halves.iter().all(is_word).then_some(halves)
    }

    /// A name as people say it, without the colon or bullet typed into it.
    pub fn display_name(&self, name: Span) -> String {
        let shown = self.shown(name);
        let ends_in_shortcode = shown.rsplit(' ').next().is_some_and(|last| last.len() > 2 && last.starts_with(':'));
        let bare = shown.trim_start_matches(['-', ' ']);
        let bare = if ends_in_shortcode { bare } else { bare.trim_end_matches([':', '：', ' ']) };
        bare.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Where the colon that ends a plain label is.
    fn colon(&self, content: Span) -> Option<usize> {
        let text = self.raw(content);
        let head = &text.as_bytes()[..text.len().min(LONGEST_PLAIN_LABEL)];
        // 0xEF is the first byte of a full-width colon.
        let ends_label = |&at: &usize| {
            let after = text[at..].strip_prefix(':');
            let is_colon = after.is_some_and(|after| !after.starts_with(['/', ':']) && !text[..at].ends_with(':'));
            at > 0
                && self.byte_kind(content.start + at) == ByteKind::Prose
                && (is_colon || text[at..].starts_with('：'))
        };
        memchr::memchr2_iter(b':', 0xEF, head).find(ends_label).map(|at| content.start + at)
    }

    fn summary_end(&self, line: &Line) -> usize {
        self.raw(line.span).find("</summary").map_or(line.content.end, |at| line.span.start + at)
    }
}
