//! The words that a reader sees, hashed so that texts compare without regard to case,
//! punctuation or wrapping.

use super::{ByteKind, Document};
use crate::text::script::is_unspaced;
use crate::text::span::Span;

#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub span: Span,
    pub hash: u64,
}

/// One hash for a run of words.
pub fn fingerprint(words: &[Word]) -> u64 {
    words.iter().fold(0, |hash, word| mix(hash, word.hash))
}

pub(super) fn mix(hash: u64, next: u64) -> u64 {
    (hash.rotate_left(23) ^ next).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

pub fn is_emoji(c: char) -> bool {
    matches!(c, '\u{2190}'..='\u{2BFF}' | '\u{1F000}'..='\u{1FAFF}') && !is_invisible(c)
}

/// Whether `c` draws nothing, although it is no space. Some of these count as letters.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{34F}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}' | '\u{180E}' | '\u{200B}'..='\u{200F}'
        | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{2800}' | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}')
}

/// Calls `found` with each word of a plain text that starts at `offset`. An emoji, and each
/// character of an unspaced script, is a word by itself.
pub fn words_of(text: &str, offset: usize, mut found: impl FnMut(Word)) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if byte.is_ascii() && FOLDED[usize::from(byte)] == 0 {
            at += 1;
            continue;
        }
        let (length, hash) = leading_word(&text[at..]);
        if length > 0 {
            found(Word { span: Span::new(offset + at, offset + at + length), hash });
        }
        at = text.ceil_char_boundary(at + length.max(1));
    }
}

/// Each ASCII character that can be in a word, in lower case, and 0 for any other byte.
static FOLDED: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0_u8);
    while byte.is_ascii() {
        if byte.is_ascii_alphanumeric() || byte == b'_' {
            table[byte as usize] = byte.to_ascii_lowercase();
        }
        byte += 1;
    }
    table
};

/// The length and hash of the word that `text` starts with. The length is 0 if there is none.
fn leading_word(text: &str) -> (usize, u64) {
    let (mut length, mut hash) = (0, 0);
    while let Some(&byte) = text.as_bytes().get(length) {
        if let folded @ 1.. = FOLDED[usize::from(byte)] {
            (length, hash) = (length + 1, mix(hash, u64::from(folded)));
            continue;
        }
        let Some(c) = text[length..].chars().next().filter(|&c| !c.is_ascii() && !is_invisible(c)) else { break };
        if is_unspaced(c) && c.is_alphanumeric() || is_emoji(c) {
            return if length == 0 { (c.len_utf8(), mix(0, u64::from(c))) } else { (length, hash) };
        }
        if !c.is_alphanumeric() {
            break;
        }
        (length, hash) =
            (length + c.len_utf8(), c.to_lowercase().fold(hash, |hash, lower| mix(hash, u64::from(lower))));
    }
    (length, hash)
}

/// Fills in the document's words, and each line's content.
pub(super) fn split(document: &mut Document<'_>) {
    let mut words = Vec::with_capacity(document.source().len() / 8);
    for index in 0..document.lines.len() {
        let (content, first) = (document.content(document.lines[index].span), words.len());
        (document.lines[index].content, document.lines[index].words) = (content, first..first);
        if content.is_empty() {
            continue;
        }
        for (run, byte_kind) in document.runs(Span::new(content.start + numbering(document.raw(content)), content.end))
        {
            if byte_kind.is_content() {
                words_of(document.raw(run), run.start, |word| words.push(word));
            }
        }
        let tail = Span::new(words[first..].last().map_or(content.start, |word| word.span.end), content.end);
        words.extend(punctuation_word(document, tail, words.len() == first));
        document.lines[index].words.end = words.len();
        document.lines[index].fingerprint = fingerprint(&words[first..]);
    }
    document.words = words;
}

/// The length of a leading `4. `. Markdown takes it for text when it follows a line of prose.
fn numbering(line: &str) -> usize {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    if (1..=3).contains(&digits) && line[digits..].starts_with(". ") { digits } else { 0 }
}

/// A line or a label's value that is only punctuation (`...`, `Docs: -`) counts as one word, so
/// that it can be told from the template's.
fn punctuation_word(document: &Document<'_>, tail: Span, is_whole_line: bool) -> Option<Word> {
    let start = if is_whole_line { 0 } else { document.raw(tail).bytes().position(|byte| byte == b':')? + 1 };
    let span = document.content(Span::new(tail.start + start, tail.end));
    let hash = document.raw(span).bytes().fold(0, |hash, byte| mix(hash, u64::from(byte)));
    let is_value =
        is_whole_line || span.start > tail.start + start && document.byte_kind(span.start) == ByteKind::Prose;
    (is_value && !document.raw(span).chars().all(is_invisible)).then_some(Word { span, hash })
}
