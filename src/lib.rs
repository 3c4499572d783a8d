//! prlint's insides, shared by its binary, benchmarks and fuzzers. This is not an API.
//!
//! `docs/architecture.md` shows how data flows through these modules.

#![doc(hidden)]

mod cli;
mod config;
mod console;
mod description;
mod examples;
mod files;
mod fix;
mod github;
pub mod harness;
mod history;
mod lint;
mod manual;
mod markdown;
mod node;
mod pull_request;
mod report;
mod rule;
mod template;
mod text;
mod vocabulary;

pub use cli::run;
