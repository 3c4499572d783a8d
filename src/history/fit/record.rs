//! How often past pull requests met each of the template's demands.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Habit;
use super::config::Change;
use crate::facts::PullRequest;
use crate::lint;
use crate::policy::Policy;
use crate::template::DemandKind;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Pull requests that it applied to, and those of them that met it.
    pub applied: usize,
    pub met: usize,
}

#[derive(Default)]
pub struct TrackRecord {
    /// By the index of the template and of its demand.
    pub demands: BTreeMap<(usize, usize), Tally>,
    /// A pull request meets a kind if it meets each demand of that kind. Declared ones are errors anyway, and left out.
    kinds: BTreeMap<DemandKind, Tally>,
}

impl Tally {
    fn add(&mut self, is_met: bool) {
        (self.applied, self.met) = (self.applied + 1, self.met + usize::from(is_met));
    }
}

impl TrackRecord {
    pub(super) fn new(policy: &Policy, history: &[&PullRequest]) -> Self {
        let mut record = Self::default();
        for (template, outcomes) in history.par_iter().filter_map(|past| outcomes(policy, past)).collect::<Vec<_>>() {
            let mut kinds: BTreeMap<DemandKind, bool> = BTreeMap::new();
            for (index, is_met) in outcomes {
                record.demands.entry((template, index)).or_default().add(is_met);
                let demand = &policy.templates[template].demands()[index];
                if !demand.is_declared() {
                    *kinds.entry(demand.kind()).or_insert(true) &= is_met;
                }
            }
            kinds.into_iter().for_each(|(kind, is_met)| record.kinds.entry(kind).or_default().add(is_met));
        }
        record
    }

    /// The kinds that applied to at least `fewest` pull requests, and were always met.
    pub(super) fn kept_kinds(&self, fewest: usize) -> impl Iterator<Item = Habit> {
        let kept = self.kinds.iter().filter(move |(_, tally)| tally.applied >= fewest && tally.met == tally.applied);
        kept.map(|(kind, tally)| Habit {
            change: Change::Enforce(*kind),
            count: tally.met,
            of: tally.applied,
            what: "break no such demand",
        })
    }
}

/// The index of its template, and for each demand that is known to apply, whether it is met.
fn outcomes(policy: &Policy, past: &PullRequest) -> Option<(usize, Vec<(usize, bool)>)> {
    let description = lint::read(policy, past).ok()?;
    let template = policy.templates.iter().position(|template| std::ptr::eq(template, description.template))?;
    let outcomes = lint::with_subject(policy, past, &description, |subject| {
        let applying = (0..description.template.demands().len()).filter(|&index| subject.applies(index) == Ok(true));
        applying.filter_map(|index| Some((index, description.meets(index, past).ok()?))).collect()
    });
    Some((template, outcomes))
}
