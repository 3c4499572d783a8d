//! Cuts a comment or a paragraph into sentences.

use crate::language::ABBREVIATION;
use crate::markdown::Document;

pub(super) struct Piece {
    pub text: String,
    /// How many lines below the passage's first it starts.
    pub offset: usize,
    /// It starts with a bullet.
    pub is_item: bool,
}

pub(super) fn split(document: &Document<'_>, passage: &str) -> Vec<Piece> {
    let (mut pieces, mut current, mut first_line) = (Vec::new(), String::new(), 0);
    let mut finish = |current: &mut String, offset: usize| {
        let whole = std::mem::take(current);
        let text = whole.trim_matches([' ', '-', '*', '_']).to_owned();
        if text.contains(char::is_alphabetic) {
            pieces.push(Piece { text, offset, is_item: whole.starts_with(" - ") || whole.starts_with(" * ") });
        }
    };
    for (index, line) in passage.lines().map(str::trim).enumerate() {
        if line.is_empty() || line.starts_with(['-', '*', '/', '•']) {
            finish(&mut current, first_line);
        }
        for word in line.split_ascii_whitespace().flat_map(|word| word.split_inclusive(['。', '！', '？'])) {
            if current.is_empty() {
                first_line = index;
            }
            current.extend([" ", word]);
            if word.ends_with(['.', '!', '?', '。', '！', '？'])
                && !(word.len() < 7 && ABBREVIATION.is(&document.phrasing(word)))
            {
                finish(&mut current, first_line);
            }
        }
    }
    finish(&mut current, first_line);
    pieces
}
