//! What a policy asks of authors, and why: `prlint policy`.

mod guide;
mod json;
mod terminal;
mod wording;

pub use guide::render as guide;
pub use json::render as json;
pub use terminal::{advice_on, render as terminal};
