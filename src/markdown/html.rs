//! The HTML that people write in descriptions: comments, `<details>`, images and headings.

use super::{Comment, Ink, Link, Opening, Page};
use crate::text::span::Span;

#[derive(Default)]
pub(super) struct State {
    /// Everything before this is already inked. A comment can outlast the block that opened it.
    pub hidden_until: usize,
    in_code: bool,
}

impl State {
    /// The ink for text at this point.
    pub fn ink(&self) -> Ink {
        if self.in_code { Ink::CodeSpan } else { Ink::Prose }
    }
}

/// Inks one block of HTML, or one inline tag.
pub(super) fn scan(page: &mut Page<'_>, source: &str, span: Span, state: &mut State) {
    let mut at = span.start.max(state.hidden_until);
    while at < span.end {
        let rest = Span::new(at, span.end).of(source);
        let open = at + rest.find('<').unwrap_or(span.end - at);
        paint_text(page, source, Span::new(at, open), state);
        if open == span.end {
            return;
        }
        at = if Span::new(open, span.end).of(source).starts_with("<!--") {
            comment(page, source, open, state)
        } else {
            tag(page, source, Span::new(open, span.end), state)
        };
    }
}

fn paint_text(page: &mut Page<'_>, source: &str, span: Span, state: &State) {
    page.paint(span, state.ink());
    for (at, entity) in span.of(source).match_indices("&nbsp;") {
        page.paint(Span::new(span.start + at, span.start + at + entity.len()), Ink::Markup);
    }
}

fn comment(page: &mut Page<'_>, source: &str, start: usize, state: &mut State) -> usize {
    // `<!-->` is a whole comment, so its dashes may close it too.
    let close = source[start + 2..].find("-->").map(|at| start + 2 + at);
    let span = Span::new(start, close.map_or(source.len(), |close| close + 3));
    let inner = Span::new(start + 4, close.unwrap_or(source.len()));
    page.paint(span, Ink::Comment);
    page.comments.push(Comment { span, inner, closed: close.is_some() });
    state.hidden_until = span.end;
    span.end
}

/// Reads the tag that `rest` starts with and returns its end.
fn tag(page: &mut Page<'_>, source: &str, rest: Span, state: &mut State) -> usize {
    let inside = &rest.of(source)[1..];
    let named = inside.strip_prefix('/').unwrap_or(inside);
    let close = inside.find(['<', '>']).filter(|&at| inside[at..].starts_with('>'));
    let Some(close) = close.filter(|_| named.starts_with(|c: char| c.is_ascii_alphabetic())) else {
        page.paint(Span::new(rest.start, rest.start + 1), state.ink());
        return rest.start + 1;
    };
    let span = Span::new(rest.start, rest.start + close + 2);
    let opens = named.len() == inside.len();
    let name = named.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default().to_ascii_lowercase();
    let line = page.line_index(span.start);
    page.paint(span, Ink::Tag);
    match name.as_bytes() {
        b"pre" | b"code" => state.in_code = opens,
        _ if !opens => {}
        b"summary" => page.lines[line].opening = Opening::Summary,
        [b'h', level @ b'1'..=b'6'] => page.lines[line].opening = Opening::Heading { level: level - b'0' },
        b"video" | b"source" => page.paint(span, Ink::Target),
        b"img" => {
            page.paint(span, Ink::Target);
            let url = attribute(source, span, "src=").of(source).to_owned();
            page.images.push(Link { span, label: attribute(source, span, "alt="), url });
        }
        b"a" => {
            let url = attribute(source, span, "href=").of(source).to_owned();
            page.links.push(Link { span, label: Span::new(span.end, span.end), url });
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
