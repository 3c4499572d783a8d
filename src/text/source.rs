//! One spelling for line ends and spaces, and the way back to the text as it came.

use std::borrow::Cow;

use crate::text::span::Span;

/// A text with LF line ends and ordinary spaces in place of non-breaking ones.
#[derive(Default)]
pub struct NormalizedSource<'a> {
    text: Cow<'a, str>,
    /// One entry for each byte dropped: the offset here of the character that it was part of.
    dropped: Vec<usize>,
    line_end: Option<&'static str>,
}

const REPLACEMENTS: [(&str, char); 4] = [("\r\n", '\n'), ("\r", '\n'), ("\u{a0}", ' '), ("\u{202f}", ' ')];

impl<'a> NormalizedSource<'a> {
    pub fn new(original: &'a str) -> Self {
        let (mut text, mut dropped, mut line_end) = (String::new(), Vec::new(), None);
        let mut copied = 0;
        // These are the first bytes of the respellings.
        for at in memchr::memchr3_iter(b'\r', 0xC2, 0xE2, original.as_bytes()) {
            let Some(&(from, to)) = REPLACEMENTS.iter().find(|(from, _)| original[at..].starts_with(from)) else {
                continue;
            };
            if copied == 0 {
                text.reserve(original.len());
            }
            text.push_str(&original[copied..at]);
            dropped.extend(std::iter::repeat_n(text.len(), from.len() - 1));
            text.push(to);
            copied = at + from.len();
            line_end = line_end.or((to == '\n').then_some(from));
        }
        let text = if copied == 0 { Cow::Borrowed(original) } else { Cow::Owned(text + &original[copied..]) };
        Self { text, dropped, line_end }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where `span` lies in the text as it came.
    pub fn original(&self, span: Span) -> Span {
        let back = |offset: usize| offset + self.dropped.partition_point(|&at| at < offset);
        Span::new(back(span.start), back(span.end))
    }

    /// `text` with the line ends that the original uses.
    pub fn with_original_line_ends(&self, text: String) -> String {
        match self.line_end {
            Some(line_end) => text.replace('\n', line_end),
            None => text,
        }
    }
}
