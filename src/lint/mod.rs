//! The engine: a policy and a pull request in, a report out. It touches nothing outside.

pub mod draft;
pub mod examples;
pub mod fix;
mod judge;
mod report;
mod safety;

pub use judge::{holds_of_template, judge, kinds, read, release_notes};
pub use report::{ReleaseNote, Report, Skipped};
pub use safety::lint;
