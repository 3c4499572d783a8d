//! The world: the disk, git, the console and GitHub's API.

pub mod console;
pub mod files;
pub mod git;
pub mod github;
