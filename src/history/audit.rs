//! Lints a stream of records on all cores, in bounded memory.
//!
//! Results are counted in the order of the input, so they do not depend on the number of cores.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Serialize;

use super::batch::Batch;
use super::{BadRecord, MOST_NAMED_BAD_RECORDS, Named, Read, Record};
use crate::facts::PullRequest;
use crate::lint::diagnose;
use crate::policy::Policy;
use crate::report::FailOn;
use crate::rule::Severity;
use crate::text::escape;

const MOST_EXAMPLES: usize = 3;
/// With no template, every author names their own sections.
const MOST_SECTIONS: usize = 1_000;

/// This is also the audit's JSON, which is a public contract.
#[derive(Default, Serialize)]
pub struct Totals {
    /// Descriptions that were read, exempt ones included.
    pub total: usize,
    pub failing: usize,
    /// Those with an error, and those with a warning but no error, whatever counts as failing.
    pub with_errors: usize,
    pub with_only_warnings: usize,
    /// Those that say nothing at all, and those that say nothing beyond their title.
    pub hollow: usize,
    pub thin: usize,
    pub exempt: usize,
    /// Commits that held no description.
    pub without_description: usize,
    pub unreadable: usize,
    pub rules: BTreeMap<String, RuleTotals>,
    /// For each rule, how many descriptions it could not judge.
    pub skipped: BTreeMap<String, usize>,
    /// For each field, how many records had a value in it that was passed over.
    pub unreadable_fields: BTreeMap<&'static str, usize>,
    /// The first of the unreadable records.
    pub bad_records: Vec<BadRecord>,
    /// The pull requests that were asked to be listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failures: Option<Vec<Failure>>,
    /// For each rule, how many pull requests fail by it.
    #[serde(skip)]
    pub causes: BTreeMap<String, usize>,
    /// Records that were left out, because they were not merged.
    #[serde(skip)]
    pub unmerged: usize,
    /// Those of the commits with no description that merged a person's pull request.
    #[serde(skip)]
    pub textless: usize,
    /// Records that list only some of their changed files.
    #[serde(skip)]
    pub with_cut_files: usize,
}

#[derive(Serialize)]
pub struct Failure {
    pub source: String,
    pub title: Option<String>,
    pub url: Option<String>,
    pub rules: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub only_warns: bool,
    #[serde(skip)]
    pub number: Option<u64>,
}

#[derive(Serialize)]
pub struct RuleTotals {
    /// That of its most severe finding.
    pub severity: Severity,
    pub pull_requests: usize,
    /// The same, by the most severe finding of this rule on each.
    pub by_severity: BTreeMap<Severity, usize>,
    pub findings: usize,
    pub examples: Vec<Example>,
    /// Pull requests by section, for a rule that reports sections.
    pub sections: BTreeMap<String, usize>,
}

#[derive(Serialize)]
pub struct Example {
    pub source: String,
    pub title: Option<String>,
    pub message: String,
}

/// Which pull requests are named one by one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listed {
    None,
    Failing,
    /// Those that fail, and those that get a warning.
    Warned,
}

pub struct Audit<'a> {
    policy: &'a Policy,
    fail_on: FailOn,
    listed: Listed,
    batch: Batch,
    totals: Totals,
}

impl<'a> Audit<'a> {
    pub fn new(policy: &'a Policy, fail_on: FailOn, listed: Listed) -> Self {
        Self {
            policy,
            fail_on,
            listed,
            batch: Batch::default(),
            totals: Totals { failures: (listed != Listed::None).then(Vec::new), ..Totals::default() },
        }
    }

    pub fn add(&mut self, record: Record) {
        if self.batch.add(record) {
            self.flush();
        }
    }

    pub fn finish(mut self) -> Totals {
        self.flush();
        self.totals
    }

    fn flush(&mut self) {
        let records = self.batch.take();
        let count = |totals: Totals, record: Record| totals.with(record, self);
        let start = || Totals { failures: self.totals.failures.as_ref().map(|_| Vec::new()), ..Totals::default() };
        let parts: Vec<Totals> = records.into_par_iter().fold_chunks(32, start, count).collect();
        parts.into_iter().for_each(|part| self.totals.append(part));
    }
}

/// Whether a commit with no description stands for a pull request that `policy` would judge.
pub fn is_textless(policy: &Policy, headline: &PullRequest) -> bool {
    headline.number.is_some() && policy.skip.reason(headline).is_none()
}

impl Totals {
    /// How many descriptions were not exempt. Every share is of these.
    pub fn judged(&self) -> usize {
        self.total - self.exempt
    }

    fn with(mut self, record: Record, audit: &Audit<'_>) -> Self {
        let counted = record.read().and_then(|named| match named {
            Read::Description(named) => self.count(&named, audit).map_err(|reason| BadRecord::new(named.name, &reason)),
            Read::Unmerged => {
                self.unmerged += 1;
                Ok(())
            }
            Read::Bare(headline) => {
                self.textless += usize::from(headline.is_some_and(|headline| is_textless(audit.policy, &headline)));
                self.without_description += 1;
                Ok(())
            }
        });
        if let Err(bad) = counted {
            self.unreadable += 1;
            self.bad_records.push(bad);
        }
        self
    }

    fn count(
        &mut self,
        Named { name, pull_request, unreadable_fields, has_cut_files }: &Named,
        &Audit { policy, fail_on, listed, .. }: &Audit<'_>,
    ) -> Result<(), String> {
        let mut report = diagnose(policy, pull_request).map_err(|exceeded| exceeded.to_string())?;
        self.total += 1;
        self.with_cut_files += usize::from(*has_cut_files);
        unreadable_fields.iter().for_each(|field| *self.unreadable_fields.entry(field).or_default() += 1);
        let fails = !fail_on.passes(pull_request, &report);
        let rules_of = |is_wanted: &dyn Fn(Severity) -> bool| -> BTreeSet<String> {
            report
                .findings
                .iter()
                .filter(|finding| is_wanted(finding.severity))
                .map(|finding| finding.rule.clone())
                .collect()
        };
        let is_cause = |severity: Severity| fails && fail_on.is_met_by(severity);
        self.failing += usize::from(fails);
        rules_of(&is_cause).into_iter().for_each(|rule| *self.causes.entry(rule).or_default() += 1);
        if let Some(failures) = &mut self.failures {
            let rules = Vec::from_iter(rules_of(&|severity| {
                is_cause(severity) || listed == Listed::Warned && severity >= Severity::Warning
            }));
            if !rules.is_empty() {
                let (title, url) = (pull_request.title.clone(), pull_request.url.clone());
                failures.push(Failure {
                    source: name.clone(),
                    title,
                    url,
                    rules,
                    only_warns: !fails,
                    number: pull_request.number,
                });
            }
        }
        let worst = report.worst();
        self.with_errors += usize::from(worst == Some(Severity::Error));
        self.with_only_warnings += usize::from(worst == Some(Severity::Warning));
        self.hollow += usize::from(report.is_hollow);
        self.thin += usize::from(report.is_thin);
        self.exempt += usize::from(report.exempt.is_some());
        report.skipped.into_iter().for_each(|skipped| *self.skipped.entry(skipped.rule).or_default() += 1);
        report.findings.sort_by(|a, b| (&a.rule, &a.section).cmp(&(&b.rule, &b.section)));
        for findings in report.findings.chunk_by(|a, b| a.rule == b.rule) {
            let title = pull_request.title.as_deref().map(|title| escape::shorten(title).into_owned());
            let sections = findings
                .iter()
                .filter_map(|finding| Some((escape::shorten(finding.section.as_ref()?).into_owned(), 1)));
            let severity = findings.iter().map(|finding| finding.severity).fold(Severity::Notice, Ord::max);
            let rule = RuleTotals {
                severity,
                by_severity: BTreeMap::from([(severity, 1)]),
                pull_requests: 1,
                findings: findings.len(),
                examples: vec![Example { source: name.clone(), title, message: findings[0].message.clone() }],
                sections: sections.take(MOST_SECTIONS).collect(),
            };
            self.add_rule(findings[0].rule.clone(), rule);
        }
        Ok(())
    }

    fn append(&mut self, later: Self) {
        self.total += later.total;
        self.failing += later.failing;
        self.with_errors += later.with_errors;
        self.with_only_warnings += later.with_only_warnings;
        self.hollow += later.hollow;
        self.thin += later.thin;
        self.exempt += later.exempt;
        self.without_description += later.without_description;
        self.unreadable += later.unreadable;
        self.unmerged += later.unmerged;
        self.textless += later.textless;
        self.with_cut_files += later.with_cut_files;
        later.rules.into_iter().for_each(|(id, rule)| self.add_rule(id, rule));
        later.skipped.into_iter().for_each(|(id, count)| *self.skipped.entry(id).or_default() += count);
        later
            .unreadable_fields
            .into_iter()
            .for_each(|(field, count)| *self.unreadable_fields.entry(field).or_default() += count);
        later.causes.into_iter().for_each(|(id, count)| *self.causes.entry(id).or_default() += count);
        if let Some(failures) = &mut self.failures {
            failures.extend(later.failures.into_iter().flatten());
        }
        self.bad_records.extend(later.bad_records);
        self.bad_records.truncate(MOST_NAMED_BAD_RECORDS);
    }

    fn add_rule(&mut self, id: String, later: RuleTotals) {
        let Some(rule) = self.rules.get_mut(&id) else {
            self.rules.insert(id, later);
            return;
        };
        rule.severity = rule.severity.max(later.severity);
        rule.pull_requests += later.pull_requests;
        later
            .by_severity
            .into_iter()
            .for_each(|(severity, count)| *rule.by_severity.entry(severity).or_default() += count);
        rule.findings += later.findings;
        rule.examples.extend(later.examples.into_iter().take(MOST_EXAMPLES - rule.examples.len()));
        for (name, count) in later.sections {
            if rule.sections.len() < MOST_SECTIONS || rule.sections.contains_key(&name) {
                *rule.sections.entry(name).or_default() += count;
            }
        }
    }
}
