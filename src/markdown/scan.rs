//! The one pass over pulldown-cmark's events, which marks each byte's kind and records the blocks.

use std::borrow::Cow;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::emphasis::Delimiter;
use super::words::is_invisible;
use super::{ByteKind, CodeBlock, Comment, Document, Item, Line, LineKind, Link, html};
use crate::text::limits::{Exceeded, NESTING};
use crate::text::span::Span;

pub(super) fn scan(source: &str) -> Result<Document<'static>, Exceeded> {
    let document = Document {
        byte_kinds: vec![ByteKind::Markup; source.len()],
        lines: split_lines(source),
        ..Document::default()
    };
    let bounded = bound_nesting(source, &document.lines);
    let mut scanner = Scanner {
        source,
        document,
        items: Vec::new(),
        strikes: Vec::new(),
        quotes: 0,
        html: html::State::default(),
        link: None,
    };
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS | Options::ENABLE_FOOTNOTES;
    for (event, range) in Parser::new_ext(&bounded, options).into_offset_iter() {
        scanner.take(event, range.into());
        if scanner.items.len() + scanner.quotes > NESTING {
            return Err(Exceeded::Nesting);
        }
    }
    hidden_definitions(&mut scanner.document, source);
    // A footnote or a link in an image's text can arrive out of order.
    scanner.document.images.sort_by_key(|image| image.span.start);
    scanner.document.delimiters.sort_by_key(|delimiter| delimiter.span.start);
    Ok(Document { strikes: scanner.strikes.into_iter().chain(scanner.html.strikes).collect(), ..scanner.document })
}

/// `[//]: # (text)` defines a link that nothing uses. People write it as a comment, since it shows nothing.
fn hidden_definitions(document: &mut Document<'_>, source: &str) {
    let known = document.comments.len();
    for index in 0..document.lines.len() {
        let span = document.lines[index].span.trimmed(source);
        let Some((_, target)) = span.of(source).strip_prefix('[').and_then(|rest| rest.split_once("]:")) else {
            continue;
        };
        let Some(title) = ["#", "<>"].iter().find_map(|nowhere| target.trim_start().strip_prefix(nowhere)) else {
            continue;
        };
        if title.starts_with(' ')
            && title.trim_start().len() >= 2
            && document.runs(span).all(|(_, kind)| kind == ByteKind::Markup)
        {
            let inner =
                title.trim_start().strip_prefix(['(', '"', '\'']).and_then(|rest| rest.strip_suffix([')', '"', '\'']));
            if let Some(inner) = inner {
                document.mark(span, ByteKind::Comment);
                document.comments.push(Comment {
                    span,
                    inner: Span::new(span.end - 1 - inner.len(), span.end - 1),
                    closed: true,
                });
            }
        }
    }
    if document.comments.len() > known {
        document.comments.sort_by_key(|comment| comment.span.start);
    }
}

fn split_lines(source: &str) -> Vec<Line> {
    let mut lines = Vec::with_capacity(memchr::memchr_iter(b'\n', source.as_bytes()).count() + 1);
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', source.as_bytes()).chain([source.len()]) {
        lines.push(Line { span: Span::new(start, end), ..Line::default() });
        start = end + 1;
    }
    lines
}

/// pulldown-cmark is quadratic in the depth of nesting, so no line may open much more than the
/// limit. Spoiling the next marker, not refusing the text, spares a long `>>>` in a code block.
fn bound_nesting<'a>(source: &'a str, lines: &[Line]) -> Cow<'a, str> {
    let mut bounded = Cow::Borrowed(source);
    for line in lines.iter().filter(|line| line.span.len() > NESTING) {
        let text = line.span.of(source);
        let is_rule = ['-', '*'].iter().any(|&mark| text.chars().all(|c| c == mark || c == ' '));
        let prefix = text.bytes().enumerate().take_while(|(_, byte)| b">-+*.) \t0123456789".contains(byte));
        let mut markers = prefix
            .filter(|&(at, byte)| byte == b'>' || b"-+*.)".contains(&byte) && text[at + 1..].starts_with([' ', '\t']));
        if let Some((at, _)) = markers.nth(NESTING + 1).filter(|_| !is_rule) {
            let at = line.span.start + at;
            bounded.to_mut().replace_range(at..=at, "x");
        }
    }
    bounded
}

struct Scanner<'a> {
    source: &'a str,
    document: Document<'static>,
    /// The open list items, as indices into the document's.
    items: Vec<usize>,
    strikes: Vec<Span>,
    quotes: usize,
    html: html::State,
    /// The open link, as an index into the document's.
    link: Option<usize>,
}

impl Scanner<'_> {
    fn take(&mut self, event: Event<'_>, span: Span) {
        match event {
            Event::Start(Tag::BlockQuote(_)) => self.open_quote(span),
            Event::End(TagEnd::BlockQuote(_)) => self.quotes = self.quotes.saturating_sub(1),
            Event::Start(Tag::Item) => self.open_item(span),
            Event::End(TagEnd::Item) => drop(self.items.pop()),
            Event::End(TagEnd::Link) => self.close_link(),
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                html::scan(&mut self.document, self.source, span, &mut self.html)
            }
            // `&nbsp;` shows nothing, although it is spelt with letters.
            Event::Text(text)
                if span.of(self.source).starts_with('&')
                    && text.chars().all(|c| c.is_whitespace() || is_invisible(c)) => {}
            Event::Text(_) if span.end > self.html.hidden_until => self.write(span, self.html.byte_kind()),
            _ if span.start < self.html.hidden_until => {}
            Event::Code(_) => self.write(span, ByteKind::CodeSpan),
            Event::Rule => self.open_line(span.start, LineKind::Rule),
            Event::Start(tag) => self.open(tag, span),
            _ => {}
        }
    }

    fn open(&mut self, tag: Tag<'_>, span: Span) {
        match tag {
            Tag::Heading { level, .. } => self.open_heading(span, level as u8),
            Tag::CodeBlock(kind) => self.open_code_block(span, matches!(kind, CodeBlockKind::Fenced(_))),
            Tag::Strong => self.open_emphasis(span, LineKind::Bold { end: span.end }),
            Tag::Emphasis => self.open_emphasis(span, LineKind::Italic { end: span.end }),
            Tag::Strikethrough => {
                self.strikes.push(span);
                self.document
                    .delimiters
                    .extend(Delimiter::pair(span, 1 + usize::from(span.of(self.source).starts_with("~~"))));
            }
            Tag::TableHead | Tag::TableRow => self.open_line(span.start, LineKind::TableRow),
            // An autolink's text is its address, which is read as prose.
            Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. } => {}
            Tag::Link { dest_url, .. } => {
                self.link = Some(self.document.links.len());
                let label = Span::new(span.start + 1, span.start + 1);
                self.document.links.push(Link { span, label, url: dest_url.into_string() });
            }
            Tag::Image { dest_url, .. } => {
                let alt = span.of(self.source).find(']').unwrap_or(2);
                let label = Span::new(span.start + 2, span.start + alt);
                self.document.images.push(Link { span, label, url: dest_url.into_string() });
                self.write(span, ByteKind::Target);
                self.html.hidden_until = span.end;
            }
            _ => {}
        }
    }

    fn write(&mut self, span: Span, byte_kind: ByteKind) {
        self.document.mark(Span::new(span.start.max(self.html.hidden_until), span.end), byte_kind);
        if let Some(link) = self.link {
            self.document.links[link].label.end = span.end;
        }
    }

    fn close_link(&mut self) {
        if let Some(link) = self.link.take() {
            let Link { span, label, .. } = self.document.links[link];
            self.document.mark(Span::new(label.end, span.end), ByteKind::Target);
        }
    }

    fn lines_mut(&mut self, span: Span) -> &mut [Line] {
        let first = self.document.line_index(span.start);
        let last = self.document.line_index(span.end.saturating_sub(1)).max(first);
        &mut self.document.lines[first..=last]
    }

    fn open_line(&mut self, offset: usize, opening: LineKind) {
        let index = self.document.line_index(offset);
        self.document.lines[index].kind = opening;
    }

    fn open_quote(&mut self, span: Span) {
        self.quotes += 1;
        if self.quotes == 1 {
            self.lines_mut(span).iter_mut().for_each(|line| line.quoted = true);
        }
    }

    fn open_item(&mut self, span: Span) {
        let extent = span.trimmed(self.source);
        if let Some(&enclosing) = self.items.last() {
            let own = &mut self.document.items[enclosing].span;
            if own.end > extent.start {
                *own = Span::new(own.start, extent.start).trimmed(self.source);
            }
        }
        let depth = self.items.len() + 1;
        self.items.push(self.document.items.len());
        self.document.items.push(Item { span: extent, extent, depth });
        let lines = self.lines_mut(extent);
        lines[0].bulleted = true;
        lines.iter_mut().for_each(|line| line.depth = line.depth.saturating_add(1));
    }

    fn open_heading(&mut self, span: Span, level: u8) {
        let source = self.source;
        match self.lines_mut(span) {
            [.., text, underline] => {
                text.kind = LineKind::Underlined { level, width: underline.span.trimmed(source).len() }
            }
            [line] => line.kind = LineKind::Heading { level },
            [] => {}
        }
    }

    fn open_emphasis(&mut self, span: Span, opening: LineKind) {
        self.document
            .delimiters
            .extend(Delimiter::pair(span, 1 + usize::from(matches!(opening, LineKind::Bold { .. }))));
        let index = self.document.line_index(span.start);
        let line = &mut self.document.lines[index];
        // Numbering, bullets and emoji may stand before a label, and they are short.
        let before = Span::new(line.span.start, span.start);
        let begins_line =
            before.len() < 16 && !before.of(self.source).contains(|c: char| c.is_alphabetic() || c == '[');
        let is_free = match line.kind {
            LineKind::Plain | LineKind::Underlined { .. } => true,
            LineKind::Italic { end } => matches!(opening, LineKind::Bold { .. }) && span.end + 1 == end,
            _ => false,
        };
        if begins_line && is_free && span.end <= line.span.end {
            line.kind = opening;
        }
    }

    fn open_code_block(&mut self, span: Span, fenced: bool) {
        let source = self.source;
        let span = span.trimmed(source);
        let mut block = CodeBlock { span, tag: Span::new(span.start, span.start), inner: span, fenced, closed: true };
        if fenced {
            let text = span.of(source);
            let mark = if text.starts_with('~') { '~' } else { '`' };
            let width = text.len() - text.trim_start_matches(mark).len();
            let first_end = span.start + text.find('\n').unwrap_or(text.len());
            let last_start = span.start + text.rfind('\n').unwrap_or(0);
            let last = Span::new(last_start, span.end).of(source).trim_start_matches(['\n', ' ', '\t', '>']);
            block.closed = last_start > span.start && last.len() >= width && last.chars().all(|c| c == mark);
            block.tag = Span::new(span.start + width, first_end).trimmed(source);
            block.inner = Span::new(first_end, if block.closed { last_start } else { span.end });
        }
        self.document.mark(block.inner, ByteKind::CodeBlock);
        self.lines_mut(span).iter_mut().for_each(|line| line.kind = LineKind::Code);
        self.document.blocks.push(block);
        // The block's text events carry nothing more.
        self.html.hidden_until = span.end;
    }
}
