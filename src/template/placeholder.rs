//! Text that stands in for an answer: `yes/no`, `[describe here]`, `<version>`, `XXXX`.

use crate::language::{NormalizedText, PLACEHOLDER};
use crate::markdown::{ByteKind, Document};
use crate::text::span::Span;

/// No placeholder is longer than this many bytes.
const LONGEST: usize = 120;

/// The placeholders in `span`, which lies in one line.
pub fn find(document: &Document<'_>, span: Span) -> Vec<Span> {
    let content = document.content(span);
    if is_whole_placeholder(document.raw(content)) {
        return vec![content];
    }
    let mut found: Vec<Span> = Vec::new();
    let mut at = span.start;
    let bytes = document.source().as_bytes();
    while let Some(skipped) =
        bytes[at..span.end].iter().position(|byte| matches!(byte, b'[' | b'<' | b'{' | b'X' | b'x' | b'/'))
    {
        at += skipped;
        let rest = Span::new(at, span.end);
        let placeholder = match bytes[at] {
            _ if !matches!(document.byte_kind(at), ByteKind::Prose | ByteKind::Tag) => None,
            b'/' => yes_or_no(document, span, at),
            b'X' | b'x' => crosses(document, rest),
            _ => bracketed(document, rest),
        };
        found.extend(placeholder);
        at = placeholder.map_or(at + 1, |placeholder| placeholder.end);
    }
    found
}

/// Whether `text`, put where a value belongs, stands for one.
pub fn is_stand_in(text: &str) -> bool {
    let mut letters = text.chars().map(|c| c.to_ascii_lowercase());
    let first = letters.next();
    let is_repeated = first.is_some_and(|first| "xn0.…_?".contains(first) && letters.all(|c| c == first));
    is_repeated || text.eq_ignore_ascii_case("xyz") || PLACEHOLDER.is_in(&NormalizedText::new(text))
}

fn is_whole_placeholder(text: &str) -> bool {
    let is_shouted = text.ends_with(" HERE") && !text.contains(char::is_lowercase);
    is_shouted || matches!(text, "..." | "…" | "XX" | "TODO" | "TBD")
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
    let is_optional = inner.to_ascii_lowercase().starts_with("optional");
    (!is_markup && !is_optional && inner.len() > 1 && is_stand_in(inner)).then(|| Span::new(rest.start, end))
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
    let left = &before[before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..];
    let right = &after[..after.len() - after.trim_start_matches(|c: char| c.is_ascii_alphabetic()).len()];
    let is_choice = [("yes", "no"), ("no", "yes"), ("y", "n")]
        .iter()
        .any(|(a, b)| left.eq_ignore_ascii_case(a) && right.eq_ignore_ascii_case(b));
    is_choice.then(|| Span::new(within.start + before.len() - left.len(), within.end - after.len() + right.len()))
}
