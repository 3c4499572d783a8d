//! The world: the disk, git, the console and GitHub's API.

pub mod branch;
pub mod console;
pub mod editor;
pub mod files;
pub mod git;
pub mod github;
pub mod writes;
