//! Cuts a line into its addresses and its words. An address ends where its own characters end, also in a script that has
//! no spaces.

use crate::text::script::is_latin;
use crate::text::span::Span;

/// The parts of `text` between spaces, which are cut again wherever Latin letters meet another script.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = Span> {
    let class = |c: char| (c != ' ').then(|| c.is_ascii() || c.is_alphabetic() && is_latin(c));
    let mut characters = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = characters.find(|&(_, c)| c != ' ')?;
        while characters.next_if(|&(_, c)| class(c) == class(first)).is_some() {}
        Some(Span::new(start, characters.peek().map_or(text.len(), |&(at, _)| at)))
    })
}

/// Whether a piece is a reference, a mention or the address of a page. `C#` is none of those.
pub(super) fn is_address(piece: &str) -> bool {
    let is_reference = piece.split_once('#').is_some_and(|(before, after)| {
        !before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphanumeric)
    });
    is_reference || piece.contains('@') || piece.contains("://")
}
