//! Selectors that are tested outside any rule: those of a row of config, of `[skip]`, and by which a preset suggests itself.

use super::check::Conditions;
use super::evaluator::{Evaluator, Truth};
use crate::facts::UnknownFact;
use crate::node::{ConditionState, Subject};

/// It holds where all of its `when` match, and none of its `unless`.
pub struct Condition(pub(super) Conditions);

impl Condition {
    pub fn state(&self, subject: Subject<'_>) -> ConditionState {
        let test = |truth: fn(&Conditions, &Evaluator<'_>) -> Truth| -> Result<bool, UnknownFact> {
            let evaluator = Evaluator::new(subject);
            let truth = truth(&self.0, &evaluator);
            evaluator.foremost_unknown().filter(|_| truth == Truth::Unknown).map_or(Ok(truth == Truth::Yes), Err)
        };
        let applies = test(|conditions, evaluator| Truth::all(conditions.when.iter().map(|one| evaluator.holds(one))));
        let is_excused =
            test(|conditions, evaluator| Truth::any(conditions.unless.iter().map(|one| evaluator.holds(one))));
        match (applies, is_excused) {
            (Ok(false), _) | (_, Ok(true)) => ConditionState::Fails,
            (Err(fact), _) => ConditionState::Unknown(fact),
            (_, Err(fact)) => ConditionState::Unexcused(fact),
            (Ok(true), Ok(false)) => ConditionState::Holds,
        }
    }
}
