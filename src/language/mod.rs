//! Words and phrases in several languages, matched from the lists in `rules/language/`.
//!
//! A text is matched in English and in the languages that it is written in, and in no other. So
//! German *was* means nothing in an English template. `rules/language/en.toml` says how phrases are written.

mod detect;
mod index;
mod sets;
mod stem;
mod text;

pub use index::lists::*;
pub use sets::{Languages, Phrases};
pub use stem::stem;
pub use text::{Found, NormalizedText, Token};
