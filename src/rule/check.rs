//! The compiled form of a check, with its messages and edits.

use super::selector::{Count, Selector};
use super::written::Task;
use super::{Level, Safety};
use crate::node::Part;

#[derive(Default)]
pub(super) struct Conditions {
    pub when: Vec<(Selector, Count)>,
    pub unless: Vec<(Selector, Count)>,
}

pub(super) struct Check {
    /// Its place among the rule's checks.
    pub index: usize,
    pub conditions: Conditions,
    pub selector: Selector,
    /// `None` forbids the selector.
    pub required: Option<Count>,
    pub at: Option<Anchor>,
    pub message: Message,
    pub label: Option<Message>,
    pub help: Option<Message>,
    pub note: Option<Message>,
    pub level: CheckLevel,
    /// The parameter that its level is taken from.
    pub level_param: Option<String>,
    pub keeps_severity: bool,
    pub task: Task,
    pub edits: Vec<EditPlan>,
    pub safety: Safety,
}

/// Where a check's level comes from, unless one is set on its rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CheckLevel {
    Rule,
    Own(Level),
    Node,
}

pub(super) enum Anchor {
    Part(Part),
    Attribute(&'static str),
    Capture(String),
}

pub(super) struct EditPlan {
    pub at: Option<Anchor>,
    pub each: Option<Selector>,
    pub replace: Message,
    pub own_line: bool,
}

pub(super) struct Message(pub Vec<Piece>);

pub(super) enum Piece {
    Literal(String),
    Attribute(&'static str),
    Capture(String),
    Nearest,
    Count,
}
