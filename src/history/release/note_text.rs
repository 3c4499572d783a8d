//! A stranger's note as items of a Markdown list.
//!
//! The note is parsed and written anew, so only what is written here can reach the page: inline
//! Markdown, lists and code. A heading becomes a bold paragraph, and HTML becomes text.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream};
use rustc_hash::FxHashSet;

use crate::text::escape;

/// Lists are flattened below this depth.
const DEEPEST: usize = 6;
const LONGEST_ENTITY: usize = 40;
/// A longer run without a space is taken for an address, which keeps the work linear.
const LONGEST_WORD: usize = 200;

/// `suffix` ends the first paragraph of each item. A note that is a list gives an item for each of its own.
pub(super) fn items(note: &str, suffix: &str) -> String {
    let mut writer = Writer { suffix, ..Writer::default() };
    let note = without_unused_definitions(note);
    // Comments go before the text is merged, so that what they held apart is escaped as the one thing that it becomes.
    let is_comment = |event: &Event<'_>| matches!(event, Event::Html(html) | Event::InlineHtml(html) if html.starts_with("<!--") && html.trim_end().ends_with("-->"));
    let shown = Parser::new_ext(&note, Options::ENABLE_STRIKETHROUGH).filter(|event| !is_comment(event));
    let as_text = shown.map(|event| match event {
        Event::Html(html) | Event::InlineHtml(html) => Event::Text(html),
        other => other,
    });
    let events: Vec<Event<'_>> = TextMergeStream::new(as_text).collect();
    let is_list = matches!(
        (events.first(), events.last()),
        (Some(Event::Start(Tag::List(_))), Some(Event::End(TagEnd::List(_))))
    );
    if !is_list {
        writer.open_item();
    }
    events.into_iter().for_each(|event| writer.take(event));
    writer.end_paragraph();
    escape::lines(&writer.page)
}

/// `[docs]: updated` is a link definition, which shows nothing. Unless a link uses it, it was meant as text.
fn without_unused_definitions(note: &str) -> String {
    let parser = Parser::new(note);
    let spans: Vec<(String, usize)> =
        parser.reference_definitions().iter().map(|(label, link)| (label.to_lowercase(), link.span.start)).collect();
    if spans.is_empty() {
        return note.to_owned();
    }
    let used: FxHashSet<String> = parser
        .filter_map(|event| match event {
            Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) => Some(id.to_lowercase()),
            _ => None,
        })
        .collect();
    let unused: FxHashSet<usize> =
        spans.into_iter().filter(|(label, _)| !used.contains(label)).map(|(_, start)| start).collect();
    note.char_indices().flat_map(|(at, c)| unused.contains(&at).then_some('\\').into_iter().chain([c])).collect()
}

#[derive(Default)]
struct Writer<'a> {
    suffix: &'a str,
    page: String,
    /// The paragraph or the code being written.
    text: String,
    depth: usize,
    /// That of the last block. An item is never more than one deeper.
    written_depth: usize,
    /// The next block starts an item.
    owes_bullet: bool,
    owes_suffix: bool,
    code_tag: Option<String>,
    /// The address of each link that is open.
    links: Vec<String>,
}

impl Writer<'_> {
    fn take(&mut self, event: Event<'_>) {
        match event {
            Event::Text(code) if self.code_tag.is_some() => self.text += &code,
            Event::Text(text) => self.write(&text),
            Event::Code(code) => self.write_code(&code),
            Event::SoftBreak | Event::HardBreak => self.text.push(' '),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => self.text += "*",
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => self.text += "**",
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => self.text += "~~",
            Event::Start(Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }) => {
                self.links.push(String::new())
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                self.text += match self.text.ends_with('!') {
                    _ if dest_url.is_empty() => "",
                    true => " [",
                    false => "[",
                };
                self.links.push(dest_url.into_string());
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let url = self.links.pop().filter(|url| !url.is_empty());
                self.text.extend(
                    url.map(|url| format!("]({})", percent_encoding::utf8_percent_encode(&url, NOT_IN_ADDRESS))),
                );
            }
            Event::Start(Tag::Heading { .. }) => {
                self.end_paragraph();
                self.text += "**";
            }
            Event::End(TagEnd::Heading(_)) => {
                self.text = if self.text == "**" { String::new() } else { format!("{}**", self.text.trim_end()) };
                self.end_paragraph();
            }
            Event::Start(Tag::Item) => self.open_item(),
            Event::End(TagEnd::Item) => {
                self.end_paragraph();
                self.depth -= 1;
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                self.end_paragraph();
                let tag = if let CodeBlockKind::Fenced(tag) = &kind { &**tag } else { "" };
                self.code_tag = Some(tag.chars().take_while(char::is_ascii_alphanumeric).collect());
            }
            Event::End(TagEnd::CodeBlock) => {
                let block = escape::to_paste(
                    &self.code_tag.take().unwrap_or_default(),
                    &std::mem::take(&mut self.text).replace('\r', "\n"),
                );
                if self.owes_suffix && !self.suffix.is_empty() {
                    self.owes_suffix = false;
                    self.add_block(self.suffix.trim_start());
                }
                self.add_block(&block);
            }
            _ => self.end_paragraph(),
        }
    }

    fn open_item(&mut self) {
        self.end_paragraph();

        self.owes_suffix |= self.depth == 0;
        (self.depth, self.owes_bullet) = (self.depth + 1, true);
    }

    fn write(&mut self, text: &str) {
        // `[name]: two words` is no link definition, and reads better without a backslash.
        let mut words = text.split_whitespace().skip(1);
        let is_sentence = words.next().is_some_and(|word| !word.starts_with('<'))
            && words.next().is_some_and(|word| word.starts_with(char::is_alphanumeric));
        for (index, word) in text.split_inclusive(char::is_whitespace).enumerate() {
            let (is_address, is_label) = (is_address(word), index == 0 && is_sentence && word == "]: ");
            for (at, c) in word.char_indices() {
                let (before, after) = (self.text.chars().next_back(), word[at + c.len_utf8()..].chars().next());
                let is_inside = before.is_some_and(char::is_alphanumeric) && after.is_some_and(char::is_alphanumeric);
                match c {
                    // An entity stays text even where an autolink would swallow a backslash.
                    '<' => self.text += "&lt;",
                    '`' => self.text += "&#96;",
                    '\\' if after.is_none_or(|next| !next.is_alphanumeric()) => self.text += "&#92;",
                    '&' if !is_address
                        && (after.is_none()
                            || word.as_bytes()[at..].iter().take(LONGEST_ENTITY).any(|&byte| byte == b';')) =>
                    {
                        self.text += "&amp;"
                    }
                    '[' | ']'
                        if !self.links.is_empty()
                            || c == ']' && !is_label && after.is_none_or(|next| "(:".contains(next)) =>
                    {
                        self.text.extend(['\\', c])
                    }
                    '*' | '_' | '~'
                        if !(is_address
                            || c == '_' && is_inside
                            || c == '~' && after.is_some_and(char::is_numeric)) =>
                    {
                        self.text.extend(['\\', c])
                    }

                    '@' if !(is_inside && before.is_some_and(|before| before.is_ascii())) => self.text += "@\u{200B}",
                    _ if c.is_whitespace() => self.text.push(' '),
                    _ => self.text.push(c),
                }
            }
        }
    }

    fn write_code(&mut self, code: &str) {
        let fence = "`".repeat(escape::most_backticks(code) + 1);
        let tail = &self.text[self.text.floor_char_boundary(self.text.len().saturating_sub(LONGEST_WORD))..];
        let last_word = tail.rsplit(' ').next().unwrap_or_default().to_ascii_lowercase();
        // An autolink would swallow the opening backticks, and so free what is between them.
        let gap = if last_word.contains("www.")
            || last_word.contains("://")
            || last_word.ends_with('`')
            || last_word.len() >= LONGEST_WORD
        {
            " "
        } else {
            ""
        };
        let pad = if fence.len() > 1 { " " } else { "" };
        self.text += &format!("{gap}{fence}{pad}{}{pad}{fence}", code.replace(['\n', '\r'], " "));
    }

    fn end_paragraph(&mut self) {
        let mut text = std::mem::take(&mut self.text).trim().to_owned();
        if text.is_empty() {
            return;
        }
        // What a line starts with decides its block.
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let is_marker = match text.as_bytes().get(digits) {
            Some(b'.' | b')') => digits > 0 && text[digits + 1..].chars().next().is_none_or(|next| next == ' '),
            Some(b'#' | b'>' | b'-' | b'+' | b'=') => digits == 0,
            _ => false,
        };
        if is_marker {
            text.insert(digits, '\\');
        } else if ["~~~", "[x]", "[X]", "[ ]"].iter().any(|start| text.starts_with(start))
            && !text[3..].starts_with('(')
        {
            text.insert(0, '\\');
        }
        text += if std::mem::take(&mut self.owes_suffix) { self.suffix } else { "" };
        self.add_block(&text);
    }

    fn add_block(&mut self, block: &str) {
        // A list that is the whole note may have text between its items.
        let is_item = std::mem::take(&mut self.owes_bullet) || self.depth == 0;

        let depth = self.depth.clamp(1, DEEPEST).min(self.written_depth + usize::from(is_item)).max(1);
        self.written_depth = depth;
        self.page += if is_item { "" } else { "\n" };
        for (index, line) in block.lines().enumerate() {
            let mark = if is_item && index == 0 { "- " } else { "  " };
            self.page += format!("{}{mark}{line}", "  ".repeat(depth - 1)).trim_end();
            self.page.push('\n');
        }
    }
}

const NOT_IN_ADDRESS: &percent_encoding::AsciiSet = &percent_encoding::CONTROLS
    .add(b' ')
    .add(b'<')
    .add(b'>')
    .add(b'(')
    .add(b')')
    .add(b'\\')
    .add(b'`')
    .add(b'"')
    .add(b'@')
    .add(b'[')
    .add(b']');

/// Whether GitHub will link the word as it stands, so that nothing in it needs an escape.
fn is_address(word: &str) -> bool {
    let rest = word.trim_end().strip_prefix("https://").or_else(|| word.strip_prefix("http://"));
    let (host, path) = rest.and_then(|rest| rest.split_once('/')).unwrap_or_default();
    host.contains('.')
        && host.starts_with(|c: char| c.is_ascii_alphanumeric())
        && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte))
        && !path.contains(['<', '[', ']', '*', '`', '@'])
}
