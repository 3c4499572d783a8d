//! What Prow and release tooling read: release notes, slash commands and cherry picks.

pub mod cherry_pick;
pub mod commands;
pub mod notes;
