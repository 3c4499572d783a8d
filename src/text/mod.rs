//! The lowest floor: spans, escaping, limits, and errors in the setup.

pub mod date;
pub mod error;
pub mod escape;
pub mod keywords;
pub mod level;
pub mod limits;
mod named;
pub mod script;
pub mod source;
pub mod span;

pub use named::PublicName;
