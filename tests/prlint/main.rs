//! The integration tests. They are one binary, so that they are linked once.

mod action;
mod action_faults;
mod action_writes;
mod architecture;
mod audit;
mod cli;
mod composite;
mod config;
mod docs;
mod draft;
mod fixes;
mod init;
mod keywords;
mod limits;
mod live;
mod own_rules;
mod properties;
mod release_notes;
mod sections;
mod support;
mod verdict;
