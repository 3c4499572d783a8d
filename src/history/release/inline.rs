//! The text of one paragraph or cell, written anew so that only inline Markdown can come of it.

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use crate::text::escape;

const LONGEST_ENTITY: usize = 40;
/// A longer run without a space is taken for an address, which keeps the work linear.
const LONGEST_WORD: usize = 200;

#[derive(Default)]
pub(super) struct Inline {
    pub text: String,
    /// A bar would end the cell, even in a code span.
    pub is_in_table: bool,
    /// The address of each link that is open, and where its text starts.
    links: Vec<(String, usize)>,
}

impl Inline {
    /// Whether the event was one of inline Markdown.
    pub fn take(&mut self, event: &Event<'_>) -> bool {
        match event {
            Event::Text(text) => self.write(text),
            Event::Code(code) if self.is_in_table && code.contains('|') => self.write(code),
            Event::Code(code) => self.write_code(code),
            Event::SoftBreak => self.text.push(' '),
            Event::HardBreak => self.text.push('\n'),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => self.text += "*",
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => self.text += "**",
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => self.text += "~~",
            Event::Start(Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }) => {
                self.links.push((String::new(), 0))
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                if !dest_url.is_empty() {
                    self.text += if self.text.ends_with('!') { " [" } else { "[" };
                }
                self.links.push((dest_url.to_string(), self.text.len()));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                if let Some((url, start)) = self.links.pop().filter(|(url, _)| !url.is_empty()) {
                    // A link with no text could not be seen.
                    let label = if self.text.len() == start { "link" } else { "" };
                    self.text += &format!("{label}]({})", percent_encoding::utf8_percent_encode(&url, NOT_IN_ADDRESS));
                }
            }
            _ => return false,
        }
        true
    }

    /// The text so far, with nothing at the start of a line that would open a block.
    pub fn finish(&mut self) -> String {
        let text = std::mem::take(&mut self.text);
        text.lines().map(str::trim).filter(|line| !line.is_empty()).map(without_marker).collect::<Vec<_>>().join("\n")
    }

    fn write(&mut self, text: &str) {
        // `[name]: two words` is no link definition, and reads better without a backslash.
        let mut words = text.split_whitespace().skip(1);
        let is_sentence = words.next().is_some_and(|word| !word.starts_with('<'))
            && words.next().is_some_and(|word| word.starts_with(char::is_alphanumeric));
        for (index, word) in text.split_inclusive(char::is_whitespace).enumerate() {
            if let Some((before, address, after)) =
                address_with_at(word).filter(|_| self.links.iter().all(|(url, _)| url.is_empty()))
            {
                // In angle brackets it is surely a link, and so no mention.
                self.text += &format!("{before}<{address}>{after}");
                continue;
            }
            let (is_address, is_label) = (is_address(word), index == 0 && is_sentence && word == "]: ");
            for (at, c) in word.char_indices() {
                let (before, after) = (self.text.chars().next_back(), word[at + c.len_utf8()..].chars().next());
                let is_inside = before.is_some_and(char::is_alphanumeric) && after.is_some_and(char::is_alphanumeric);
                match c {
                    // An entity stays text even where an autolink would swallow a backslash.
                    '<' => self.text += "&lt;",
                    '|' if self.is_in_table => self.text += "&#124;",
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
}

fn without_marker(line: &str) -> String {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let is_marker = match line.as_bytes().get(digits) {
        Some(b'.' | b')') => digits > 0 && line[digits + 1..].chars().next().is_none_or(|next| next == ' '),
        Some(b'#' | b'>' | b'-' | b'+' | b'=' | b'|' | b':') => digits == 0,
        _ => {
            digits == 0
                && ["~~~", "[x]", "[X]", "[ ]"].iter().any(|start| line.starts_with(start))
                && !line[3..].starts_with('(')
        }
    };
    if is_marker { format!("{}\\{}", &line[..digits], &line[digits..]) } else { line.to_owned() }
}

/// An address such as `https://example.com/@scope/name`, and the punctuation on either side of it.
fn address_with_at(word: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = word.split_at(usize::from(word.starts_with('(')));
    let (address, after) = rest.split_at(rest.trim_end_matches([' ', '.', ',', ';', ':', ')']).len());
    let is_plain = address.bytes().all(|byte| byte.is_ascii_graphic() && !b"<>|`\\".contains(&byte));
    let is_web = address.starts_with("https://") || address.starts_with("http://");
    (is_web && is_plain && address.contains('@')).then_some((before, address, after))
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
    .add(b'|')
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
