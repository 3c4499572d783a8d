//! Selectors that are tested outside any rule, such as those by which a preset suggests itself.

use super::evaluator::{Evaluator, Truth};
use super::selector::{Count, Selector};
use crate::node::Subject;

pub struct Condition(pub(super) Vec<(Selector, Count)>);

impl Condition {
    /// Whether each selector is known to pick a node.
    pub fn holds(&self, subject: Subject<'_>) -> bool {
        let evaluator = Evaluator::new(subject);
        self.0.iter().all(|condition| evaluator.holds(condition) == Truth::Yes)
    }
}
