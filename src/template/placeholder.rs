//! Text that stands in for an answer: `yes/no`, `[describe here]`, `<version>`, `XXXX`.

use crate::language::{HERE, MASHED, NONE, NormalizedText, OPTIONAL, PLACEHOLDER, PROMISE, SAMPLE_ITEM, SHORT_NO, YES};
use crate::markdown::{ByteKind, Document, Line};
use crate::text::span::Span;

/// No placeholder is longer than this many bytes.
const LONGEST: usize = 120;

/// The placeholders in `span`.
pub fn find(document: &Document<'_>, span: Span) -> Vec<Span> {
    let content = document.content(span);
    if is_whole_placeholder(document, document.raw(content)) {
        return vec![content];
    }
    let mut found: Vec<Span> = menu(document, content).into_iter().collect();
    let mut at = found.first().map_or(span.start, |menu| menu.end);
    let bytes = document.source().as_bytes();
    while let Some(skipped) = bytes[at..span.end]
        .iter()
        .position(|byte| matches!(byte, b'[' | b'<' | b'{' | b'X' | b'x' | b'/' | b'|' | b'@' | b'#'))
    {
        at += skipped;
        let rest = Span::new(at, span.end);
        let placeholder = match bytes[at] {
            _ if !matches!(document.byte_kind(at), ByteKind::Prose | ByteKind::Tag) => None,
            b'@' | b'#' => shouted_name(document, Span::new(at + 1, span.end)),
            b'/' | b'|' => {
                yes_or_no(document, span, at).or_else(|| shouted_name(document, Span::new(at + 1, span.end)))
            }
            b'X' | b'x' => crosses(document, rest),
            _ => bracketed(document, rest),
        };
        found.extend(placeholder);
        at = placeholder.map_or(at + 1, |placeholder| placeholder.end);
    }
    found
}

/// Whether `text`, put where a value belongs, stands for one.
pub fn is_stand_in(document: &Document<'_>, text: &str) -> bool {
    let mut letters = text.chars().map(|c| c.to_ascii_lowercase());
    let first = letters.next();
    let is_repeated = first.is_some_and(|first| "xn0.…_?".contains(first) && letters.all(|c| c == first));
    let words = document.phrasing(text);
    is_repeated || MASHED.is(&words) || PLACEHOLDER.is_in(&words)
}

/// Whether the line only shows where an item of a list goes, as `- Change 1` does.
pub fn is_sample_item(document: &Document<'_>, line: &Line) -> bool {
    let text = document.raw(line.content).trim_matches(['[', ']', '.']);
    let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
    line.bulleted && name.len() < text.len() && SAMPLE_ITEM.is(&document.phrasing(name))
}

fn is_whole_placeholder(document: &Document<'_>, text: &str) -> bool {
    let is_shouted = |words: NormalizedText| PROMISE.is(&words) || words.word_count() > 1 && HERE.ends(&words);
    matches!(text, "..." | "…" | "XX")
        || text.len() < LONGEST
            && text.contains(char::is_uppercase)
            && !text.contains(char::is_lowercase)
            && is_shouted(document.phrasing(text))
}

/// Words at the start of a line, of which the author is to keep one: `Added/Fixed/Improved`.
fn menu(document: &Document<'_>, content: Span) -> Option<Span> {
    let first = document.raw(content).split(' ').next()?;
    let is_word = |word: &str| {
        word.starts_with(char::is_uppercase) && word.len() > 2 && word.chars().skip(1).all(char::is_lowercase)
    };
    (first.split('/').all(is_word) && first.split('/').count() >= 3)
        .then(|| Span::new(content.start, content.start + first.len()))
}

fn bracketed(document: &Document<'_>, rest: Span) -> Option<Span> {
    let text = document.raw(rest);
    let close = match text.as_bytes().first()? {
        b'[' => b']',
        b'<' => b'>',
        _ => b'}',
    };
    let length = text.bytes().take(LONGEST).position(|byte| byte == close)?;
    let inner = &text[1..length];
    let is_markup = inner.contains(['=', '@'])
        || inner.contains("://")
        || ["details", "summary"].iter().any(|tag| inner.trim_start_matches('/').starts_with(tag) && close == b'>');
    let end = rest.start + length + 1 + usize::from(text.starts_with("{{") && text[length..].starts_with("}}"));
    (!is_markup && inner.len() > 1 && is_stand_in(document, inner) && !OPTIONAL.starts(&document.phrasing(inner)))
        .then(|| Span::new(rest.start, end))
}

/// A name in capitals where a value belongs, as in `@YOUR_USERNAME` and `issues/THE_ISSUE`.
fn shouted_name(document: &Document<'_>, rest: Span) -> Option<Span> {
    let text = document.raw(rest);
    let length = text.bytes().take(LONGEST).take_while(|byte| byte.is_ascii_uppercase() || *byte == b'_').count();
    let is_whole = !text[length..].starts_with(char::is_alphanumeric)
        && !text[length..].strip_prefix('.').is_some_and(|after| after.starts_with(char::is_alphabetic));
    (is_whole && text[..length].contains('_') && PLACEHOLDER.is_in(&document.phrasing(&text[..length])))
        .then(|| Span::new(rest.start, rest.start + length))
}

fn crosses(document: &Document<'_>, rest: Span) -> Option<Span> {
    let text = document.raw(rest);
    if !(text.starts_with("XXX") || text.starts_with("xxx"))
        || document.source()[..rest.start].ends_with(char::is_alphanumeric)
    {
        return None;
    }
    let after = text.trim_start_matches(['x', 'X']);
    (!after.starts_with(char::is_alphanumeric)).then(|| Span::new(rest.start, rest.end - after.len()))
}

fn yes_or_no(document: &Document<'_>, within: Span, slash: usize) -> Option<Span> {
    let before = document.raw(Span::new(within.start, slash)).trim_end_matches(' ');
    let after = document.raw(Span::new(slash + 1, within.end)).trim_start_matches(' ');
    let is_letter = |c: char| c.is_alphabetic();
    let left = &before[before.trim_end_matches(is_letter).len()..];
    let right = &after[..after.len() - after.trim_start_matches(is_letter).len()];
    let is_choice = left.len() <= 9 && right.len() <= 9 && {
        let (left, right) = (document.phrasing(left), document.phrasing(right));
        YES.is(&left) && (NONE | SHORT_NO).is(&right) || (NONE | SHORT_NO).is(&left) && YES.is(&right)
    };
    is_choice.then(|| Span::new(within.start + before.len() - left.len(), within.end - after.len() + right.len()))
}
