//! Keeps a stranger's text as text, wherever it is shown.

use std::borrow::Cow;
use std::fmt::Write;

use crate::text::span::Span;

/// A value quoted in a message is cut after this many characters.
const LONGEST_QUOTE: usize = 100;

/// Whether a terminal would obey `c`, or reorder the text around it.
fn is_unruly(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// What stands for `c` after `before`. The Actions runner obeys `##[` anywhere in a log.
fn visible(before: &str, c: char) -> char {
    match c {
        '[' if before.ends_with("##") => '⟦',
        '\0'..='\u{1F}' => char::from_u32(0x2400 + u32::from(c)).unwrap_or('\u{FFFD}'),
        _ if is_unruly(c) => '\u{FFFD}',
        _ => c,
    }
}

/// One line that is safe in a terminal or a workflow's log.
pub fn line(text: &str) -> String {
    text.chars().fold(String::with_capacity(text.len()), |mut line, c| {
        line.push(if matches!(c, '\n' | '\r' | '\t') { ' ' } else { visible(&line, c) });
        line
    })
}

/// Several such lines. The runner also obeys a line that starts with `::`, however it is indented.
pub fn lines(text: &str) -> String {
    let disarm = |line: &str| {
        if line.trim_start().starts_with("::") { line.replacen("::", ":\u{200B}:", 1) } else { line.to_owned() }
    };
    Excerpt::new(text).text.split_inclusive('\n').map(disarm).collect()
}

/// `text`, cut to a length that suits a message.
pub fn shorten(text: &str) -> Cow<'_, str> {
    cut(text, LONGEST_QUOTE)
}

/// The words in the first `most` characters of `text`, with an ellipsis if there were more. Only a word that is longer than
/// half of that is cut, as a sentence with no spaces must be.
pub fn cut(text: &str, most: usize) -> Cow<'_, str> {
    let Some((end, next)) = text.char_indices().nth(most) else { return text.into() };
    let space = text[..end + next.len_utf8()].rfind(char::is_whitespace).filter(|&space| 2 * space > end);
    format!("{}…", text[..space.unwrap_or(end)].trim_end()).into()
}

/// Safe lines with LF ends, in which spans of the original can be found.
pub struct Excerpt {
    pub text: String,
    /// Offsets of the original and of `text`, after each character that changed its length.
    shifts: Vec<(usize, usize)>,
}

impl Excerpt {
    pub fn new(original: &str) -> Self {
        let (mut text, mut shifts) = (String::with_capacity(original.len()), vec![(0, 0)]);
        for (at, c) in original.char_indices() {
            let length = text.len();
            match c {
                '\r' if original[at..].starts_with("\r\n") => {}
                '\r' | '\n' => text.push('\n'),
                '\t' => text.push(c),
                _ => text.push(visible(&text, c)),
            }
            if text.len() - length != c.len_utf8() {
                shifts.push((at + c.len_utf8(), text.len()));
            }
        }
        Self { text, shifts }
    }

    /// The result is inside `text`, on character boundaries.
    pub fn locate(&self, span: Span) -> Span {
        let forward = |offset: usize| {
            let (from, to) = self.shifts[self.shifts.partition_point(|&(from, _)| from <= offset) - 1];
            self.text.floor_char_boundary(to + (offset - from))
        };
        Span::new(forward(span.start), forward(span.end))
    }
}

/// JSON of the same meaning that is safe to print. serde_json escapes only the C0 controls.
pub fn json(json: String) -> String {
    if json.is_ascii() && !json.contains("##[") && !json.contains('\u{7F}') {
        return json;
    }
    json.chars().fold(String::with_capacity(json.len()), |mut safe, c| {
        if c != '\n' && visible(&safe, c) != c {
            let _ = write!(safe, "\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
        safe
    })
}

/// Markdown that shows `text` on one line, and neither formats, links nor mentions anything.
/// Pairs of backticks stay code spans.
pub fn markdown(text: &str) -> String {
    let text = line(text);
    let pieces: Vec<&str> = text.split('`').collect();
    let has_code = pieces.len() % 2 == 1 && !text.contains("``");
    let mut safe = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        if index > 0 {
            safe.push_str(if has_code { "`" } else { "\\`" });
        }
        if has_code && index % 2 == 1 {
            safe.push_str(piece);
            continue;
        }
        for (at, c) in piece.char_indices() {
            let links = match c {
                '@' | '#' => true,
                ':' | '.' | '-' => piece[at + 1..].starts_with(|next: char| next == '/' || next.is_ascii_digit()),
                // An autolink would swallow the backslashes and backticks that follow it.
                'w' | 'W' => piece[at + 1..].starts_with('.') && piece[..at].ends_with(['w', 'W']),
                _ => false,
            };
            if "\\*_[]<>&|~$!#".contains(c) {
                safe.push('\\');
            }
            safe.push(c);
            // GitHub finds mentions and links after rendering, so only a character can break them.
            if links {
                safe.push('\u{200B}');
            }
        }
    }
    safe
}

/// The length of the longest run of backticks in `text`.
pub fn most_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// Backticks that `text` cannot close.
pub fn fence_for(text: &str) -> String {
    "`".repeat(most_backticks(text).max(2) + 1)
}

/// A fenced block that is safe in a log too.
pub fn fenced(tag: &str, text: &str) -> String {
    to_paste(tag, lines(text).trim_end_matches('\n'))
}

/// A fenced block that holds `text` byte for byte.
pub fn to_paste(tag: &str, text: &str) -> String {
    let fence = fence_for(text);
    format!("{fence}{tag}\n{text}{}{fence}\n", if text.ends_with('\n') { "" } else { "\n" })
}
