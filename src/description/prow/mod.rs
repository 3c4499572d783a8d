//! What Prow reads: slash commands, and the line that marks a cherry pick.

pub mod cherry_pick;
pub mod commands;
