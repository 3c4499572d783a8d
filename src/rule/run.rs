//! Runs a rule's checks, and decides which of them report and which must be skipped.

use super::check::{Check, CheckLevel};
use super::evaluator::{Evaluator, Truth};
use super::finding::{Finding, Match};
use super::selector::{Branch, Count, Selector};
use super::{Rule, Severity};
use crate::facts::{PullRequest, UnknownFact};
use crate::node::Subject;
use crate::node::{Cost, Node};

/// What one rule makes of one pull request.
#[derive(Default)]
pub struct RuleResult {
    pub findings: Vec<Finding>,
    /// An unknown on which a check's outcome hung, and that check's severity. One that a failed request left comes
    /// first, and then the most severe.
    pub skipped: Option<(UnknownFact, Severity)>,
    /// Every unknown that could change the verdict.
    pub unknowns: Vec<UnknownFact>,
}

impl RuleResult {
    fn skip(&mut self, fact: UnknownFact, severity: Severity, pull_request: &PullRequest) {
        let weight = |(fact, severity): (UnknownFact, Severity)| (pull_request.is_unread(fact), severity);
        if self.skipped.is_none_or(|known| weight(known) < weight((fact, severity))) {
            self.skipped = Some((fact, severity));
        }
    }
}

impl Rule {
    pub fn evaluate(&self, subject: Subject<'_>) -> RuleResult {
        let mut result = RuleResult::default();
        if self.running_checks().next().is_none() {
            return result;
        }
        let evaluator = Evaluator::new(Subject { params: &self.params, ..subject });
        let applies = all_exist(&evaluator, &self.conditions.when);
        let rule_unknowns = evaluator.unknowns.borrow().len();
        for check in self.running_checks().filter(|_| applies != Truth::No) {
            evaluator.unknowns.borrow_mut().truncate(if applies == Truth::Unknown { rule_unknowns } else { 0 });
            self.run(check, applies, &evaluator, &mut result);
        }
        result.findings.iter_mut().for_each(|finding| finding.added_help.extend(self.added_help.clone()));
        result
    }

    /// The indices of the checks whose findings are errors, without those that only a request to GitHub can settle.
    pub fn blocking_offline_checks(&self) -> impl Iterator<Item = usize> {
        let is_online = |check: &Check| {
            check
                .selector
                .branches
                .iter()
                .flat_map(Branch::matchers)
                .any(|(attribute, _)| matches!(attribute.cost, Cost::Request))
        };
        let may_block =
            |check: &Check| check.level == CheckLevel::Node || self.severity_of(check, None) == Some(Severity::Error);
        self.running_checks().filter(move |check| may_block(check) && !is_online(check)).map(|check| check.index)
    }

    /// The parameter that sets the level of this one of its checks.
    pub fn level_param(&self, check: usize) -> Option<&str> {
        self.checks.iter().find(|own| own.index == check)?.level_param.as_deref()
    }

    /// Whether none of its findings can be an error.
    pub fn only_warns(&self) -> bool {
        self.running_checks()
            .all(|check| check.level != CheckLevel::Node && self.severity_of(check, None) < Some(Severity::Error))
    }

    /// Whether a requirement can make it report, even while it is off by default.
    pub fn reports_requirements(&self) -> bool {
        self.running_checks().any(|check| check.level == CheckLevel::Node)
    }

    /// The index of each requirement that it reports on `subject`, and the severity, whatever its conditions say.
    pub fn requirement_levels(&self, subject: Subject<'_>) -> Vec<(usize, Severity)> {
        let evaluator = Evaluator::new(Subject { params: &self.params, ..subject });
        let mut levels = Vec::new();
        for check in self.running_checks().filter(|check| check.level == CheckLevel::Node) {
            let hits = evaluator.select(&check.selector).sure.list.into_iter();
            levels.extend(
                hits.filter_map(|hit| Some((hit.node.index, self.severity_of(check, Some((&subject, hit.node)))?))),
            );
        }
        levels
    }

    /// A check that takes its node's level runs unless its rule is set to `off`. Any other runs while its rule is on.
    fn running_checks(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| self.severity.is_some() || check.level == CheckLevel::Node && !self.is_set)
    }

    /// A level that is set on the rule decides. It makes no finding where there would be none without it.
    fn severity_of(&self, check: &Check, picked: Option<(&Subject<'_>, Node)>) -> Option<Severity> {
        let is_overruled = self.is_set && !check.keeps_severity;
        match (check.level, picked) {
            (CheckLevel::Node, Some((subject, node))) => subject
                .level(node.index)
                .severity()
                .and_then(|own| if is_overruled { self.severity } else { Some(own) }),
            (CheckLevel::Own(level), _) if !is_overruled => level.severity(),
            _ => self.severity,
        }
    }

    fn run(&self, check: &Check, applies: Truth, evaluator: &Evaluator<'_>, result: &mut RuleResult) {
        if check.required.is_none()
            && check.selector.branches.iter().all(|branch| evaluator.subject.has_none(branch.kind))
        {
            return;
        }
        let applies = applies.min(all_exist(evaluator, &check.conditions.when));
        if applies == Truth::No {
            return;
        }
        let selection = evaluator.select(&check.selector);
        let (sure, possible) = selection.bounds();
        let passes = Truth::counted(sure, possible, check.required.as_ref().unwrap_or(&(0..=0)));
        if passes == Truth::Yes {
            return;
        }
        let pull_request = evaluator.subject.pull_request;
        let hangs_on = evaluator.foremost_unknown();
        // An unknown excuses nothing, but it is worth fetching.
        let excuses = self.conditions.unless.iter().chain(&check.conditions.unless);
        let excuse = Truth::any(excuses.map(|condition| evaluator.holds(condition)));
        if excuse == Truth::Yes {
            return;
        }
        let unread_excuse =
            evaluator.foremost_unknown().filter(|&fact| excuse == Truth::Unknown && pull_request.is_unread(fact));
        let severity_at = |node: Option<Node>| self.severity_of(check, node.map(|node| (&evaluator.subject, node)));
        result.unknowns.extend(evaluator.unknowns.borrow().iter());
        let is_undecided = applies == Truth::Unknown || passes == Truth::Unknown;
        let undecided = selection.unsure.list.iter().chain(selection.sure.list.iter().filter(|_| is_undecided));
        let at_stake = undecided.filter_map(|hit| severity_at(Some(hit.node))).max();
        if let Some(fact) = hangs_on.filter(|_| is_undecided || check.required.is_none() && possible > sure)
            && let Some(severity) = if check.level == CheckLevel::Node { at_stake } else { severity_at(None) }
        {
            result.skip(fact, severity, pull_request);
        }
        if is_undecided {
            return;
        }
        let mut report = |found: Option<&Match<'_>>| {
            let Some(severity) = severity_at(found.map(Match::node)) else { return };
            let mut finding = Finding::new(self.id(), severity, check, evaluator, found, sure);
            let mut doubt = None;
            if let Some(index) = finding.requirement {
                finding.added_help.extend(evaluator.subject.description.requirement(index).help.clone());
                finding.notes.push(evaluator.subject.explain(index, self.id()));
                doubt = evaluator.subject.doubt(index, self.is_set && !check.keeps_severity);
                result.unknowns.extend(doubt);
            }
            if let Some(fact) = unread_excuse.or(doubt.filter(|&fact| pull_request.is_unread(fact))) {
                result.skip(fact, severity, pull_request);
                finding.soften_for(fact);
            }
            result.findings.push(finding);
        };
        match &check.required {
            // Too many are reported at the first that is one too many.
            Some(wanted) => report(
                selection
                    .sure
                    .list
                    .get(*wanted.end())
                    .and_then(|hit| Match::all(evaluator, &check.selector, hit).into_iter().next())
                    .as_ref(),
            ),
            None => selection
                .sure
                .list
                .iter()
                .flat_map(|hit| Match::all(evaluator, &check.selector, hit))
                .for_each(|found| report(Some(&found))),
        }
    }
}

fn all_exist(evaluator: &Evaluator<'_>, conditions: &[(Selector, Count)]) -> Truth {
    Truth::all(conditions.iter().map(|condition| evaluator.holds(condition)))
}
