//! Words and phrases in several languages, matched from the lists in `rules/vocabulary/`.
//!
//! A list has one line for each language: `en: phrase, phrase`. A phrase is in lower case, with
//! one space in place of any punctuation. It matches whole words, except that a final `*` admits
//! any ending and that Chinese, Japanese and Korean match anywhere.

mod index;
mod text;

pub use index::Phrases;
pub use index::lists::*;
pub use text::{Found, NormalizedText};
