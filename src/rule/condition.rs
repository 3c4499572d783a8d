//! Selectors that are tested outside any rule, such as those by which a preset suggests itself.

use super::evaluator::{Evaluator, Truth};
use super::selector::{Count, Selector};
use crate::facts::UnknownFact;
use crate::node::Subject;

pub struct Condition(pub(super) Vec<(Selector, Count)>);

impl Condition {
    /// Whether each selector picks a node, or the fact on which that hangs.
    pub fn holds(&self, subject: Subject<'_>) -> Result<bool, UnknownFact> {
        let evaluator = Evaluator::new(subject);
        let truth = Truth::all(self.0.iter().map(|condition| evaluator.holds(condition)));
        let unknown = evaluator.foremost_unknown().filter(|_| truth == Truth::Unknown);
        unknown.map_or(Ok(truth == Truth::Yes), Err)
    }
}
