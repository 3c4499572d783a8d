//! The sentences of a template's comments and paragraphs.

use crate::language::{ABBREVIATION, NormalizedText};
use crate::markdown::Document;

pub(super) struct Sentence {
    pub text: String,
    pub plain: NormalizedText,
    pub hidden: bool,
    /// Where its paragraph or comment starts.
    pub start: usize,
    /// The index of the line that it starts on.
    pub line: usize,
    /// It is an item of a list.
    pub is_item: bool,
}

impl Sentence {
    pub fn is_question(&self) -> bool {
        self.text.ends_with(['?', '？'])
    }
}

/// The sentences of the comment or paragraph that starts at the offset `start`.
pub(super) fn split(document: &Document<'_>, passage: &str, start: usize, hidden: bool) -> Vec<Sentence> {
    let (mut sentences, mut current, mut first_line) = (Vec::new(), String::new(), 0);
    let top = document.line_index(start);
    let mut finish = |current: &mut String, offset: usize| {
        let whole = std::mem::take(current);
        let text = whole.trim_matches([' ', '-', '*', '_']).to_owned();
        if text.contains(char::is_alphabetic) {
            let is_item =
                whole.starts_with(" - ") || whole.starts_with(" * ") || !hidden && document.lines[top].bulleted;
            sentences.push(Sentence {
                plain: document.phrasing(&text),
                text,
                hidden,
                start,
                line: top + offset,
                is_item,
            });
        }
    };
    for (index, line) in passage.lines().map(str::trim).enumerate() {
        if line.is_empty() || line.starts_with(['-', '*', '/']) {
            finish(&mut current, first_line);
        }
        for piece in line.split_ascii_whitespace().flat_map(|word| word.split_inclusive(['。', '！', '？'])) {
            if current.is_empty() {
                first_line = index;
            }
            current.extend([" ", piece]);
            if piece.ends_with(['.', '!', '?', '。', '！', '？'])
                && !(piece.len() < 7 && ABBREVIATION.is(&document.phrasing(piece)))
            {
                finish(&mut current, first_line);
            }
        }
    }
    finish(&mut current, first_line);
    sentences
}
