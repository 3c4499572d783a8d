//! prlint's insides, shared by its binary, benchmarks and fuzzers. This is not an API.
//!
//! `docs/architecture.md` shows how data flows through these modules.

#![doc(hidden)]

mod action;
mod cli;
mod description;
mod facts;
pub mod harness;
mod history;
mod host;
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
