//! The HTML that people write in descriptions: comments, `<details>`, images and headings.

use super::{ByteKind, Comment, Document, LineKind, Link};
use crate::text::span::Span;

#[derive(Default)]
pub(super) struct State {
    /// Everything before this is already marked. A comment can outlast the block that opened it.
    pub hidden_until: usize,
    in_code: bool,
    /// Where the open `<s>` or `<del>` starts.
    struck_from: Option<usize>,
    pub strikes: Vec<Span>,
}

impl State {
    /// The kind of text at this point.
    pub fn byte_kind(&self) -> ByteKind {
        if self.in_code { ByteKind::CodeSpan } else { ByteKind::Prose }
    }
}

/// Marks the bytes of one block of HTML, or one inline tag.
pub(super) fn scan(document: &mut Document<'_>, source: &str, span: Span, state: &mut State) {
    let mut at = span.start.max(state.hidden_until);
    while at < span.end {
        let rest = Span::new(at, span.end).of(source);
        let open = at + rest.find('<').unwrap_or(span.end - at);
        mark_text(document, source, Span::new(at, open), state);
        if open == span.end {
            return;
        }
        at = if Span::new(open, span.end).of(source).starts_with("<!--") {
            comment(document, source, open, state)
        } else {
            tag(document, source, Span::new(open, span.end), state)
        };
    }
}

fn mark_text(document: &mut Document<'_>, source: &str, span: Span, state: &State) {
    document.mark(span, state.byte_kind());
    let text = span.of(source);
    for (at, _) in text.match_indices('&').filter(|&(at, _)| text[at..].starts_with("&nbsp;")) {
        document.mark(Span::new(span.start + at, span.start + at + "&nbsp;".len()), ByteKind::Markup);
    }
}

fn comment(document: &mut Document<'_>, source: &str, start: usize, state: &mut State) -> usize {
    // `<!-->` is a whole comment, so its dashes may close it too.
    let after = &source.as_bytes()[start + 2..];
    let close = memchr::memchr_iter(b'>', after).find(|&at| after[..at].ends_with(b"--")).map(|at| start + at);
    let span = Span::new(start, close.map_or(source.len(), |close| close + 3));
    let inner = Span::new(start + 4, close.unwrap_or(source.len()));
    document.mark(span, ByteKind::Comment);
    document.comments.push(Comment { span, inner, closed: close.is_some() });
    state.hidden_until = span.end;
    span.end
}

/// Reads the tag that `rest` starts with and returns its end.
fn tag(document: &mut Document<'_>, source: &str, rest: Span, state: &mut State) -> usize {
    let inside = &rest.of(source)[1..];
    let named = inside.strip_prefix('/').unwrap_or(inside);
    let close = inside.find(['<', '>']).filter(|&at| inside[at..].starts_with('>'));
    let Some(close) = close.filter(|_| named.starts_with(|c: char| c.is_ascii_alphabetic())) else {
        document.mark(Span::new(rest.start, rest.start + 1), state.byte_kind());
        return rest.start + 1;
    };
    let span = Span::new(rest.start, rest.start + close + 2);
    let opens = named.len() == inside.len();
    let name = named.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default().to_ascii_lowercase();
    let line = document.line_index(span.start);
    document.mark(span, ByteKind::Tag);
    match name.as_bytes() {
        b"pre" | b"code" => state.in_code = opens,
        b"s" | b"del" | b"strike" if opens => state.struck_from = Some(span.start),
        b"s" | b"del" | b"strike" => {
            state.strikes.extend(state.struck_from.take().map(|start| Span::new(start, span.end)))
        }
        _ if !opens => {}
        b"summary" => document.lines[line].kind = LineKind::Summary,
        [b'h', level @ b'1'..=b'6'] => document.lines[line].kind = LineKind::Heading { level: level - b'0' },
        b"video" | b"source" => document.mark(span, ByteKind::Target),
        b"img" => {
            document.mark(span, ByteKind::Target);
            let url = attribute(source, span, "src=").of(source).to_owned();
            document.images.push(Link { span, label: attribute(source, span, "alt="), url });
        }
        b"a" => {
            let url = attribute(source, span, "href=").of(source).to_owned();
            document.links.push(Link { span, label: Span::new(span.end, span.end), url });
        }
        _ => {}
    }
    span.end
}

/// The value of an attribute, which is empty when the tag lacks it.
fn attribute(source: &str, tag: Span, name: &str) -> Span {
    let Some(at) = tag.of(source).to_ascii_lowercase().find(name) else {
        return Span::new(tag.start, tag.start);
    };
    let start = tag.start + at + name.len();
    let value = Span::new(start, tag.end).of(source);
    match value.chars().next() {
        Some(quote @ ('"' | '\'')) => Span::new(start + 1, start + 1 + value[1..].find(quote).unwrap_or(0)),
        _ => Span::new(start, start + value.find([' ', '\n', '>']).unwrap_or(0)),
    }
}
