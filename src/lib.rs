//! prlint's insides, shared by its binary, benchmarks and fuzzers. This is not an API.
//!
//! `docs/architecture.md` shows how data flows through these modules.

#![doc(hidden)]

mod cli;
mod console;
mod description;
mod files;
mod github;
pub mod harness;
mod history;
mod language;
mod lint;
mod markdown;
mod node;
mod policy;
mod report;
mod rule;
mod template;
mod text;

pub use cli::run;
