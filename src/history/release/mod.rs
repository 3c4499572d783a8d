//! A release's notes, gathered from a stream of descriptions.

mod entry;
mod groups;
mod inline;
mod note_text;
mod page;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

pub use page::Links;

use super::batch::Batch;
use super::{BadRecord, MOST_NAMED_BAD_RECORDS, Named, Read, Record, reverts};
use crate::policy::Policy;
use crate::policy::written::Fallback;
use crate::text::escape;
use entry::{Entry, Has, Merged};
use groups::Groups;

pub struct Changelog<'a> {
    policy: &'a Policy,
    /// `None` takes the titles until a note turns up.
    fallback: Option<Fallback>,
    batch: Batch,
    merged: Vec<Merged>,
    release: Release,
}

#[derive(Default)]
pub struct Release {
    groups: Groups,
    notes: Vec<Entry>,
    /// The number and the name of each change with no readable note.
    pub missing: Vec<(Option<u64>, String)>,
    /// The names of the changes that were reverted, and of their reverts.
    pub undone: Vec<String>,
    /// The names of the release's own commits.
    pub versions: Vec<String>,
    /// The titles are used, although nobody asked for them.
    pub has_only_titles: bool,
    /// Descriptions that were read.
    pub total: usize,
    /// Commits that held no description.
    pub bare: usize,
    pub unmerged: usize,
    pub unreadable: usize,
    pub bad_records: Vec<BadRecord>,
}

impl<'a> Changelog<'a> {
    /// `fallback` counts over the config's.
    pub fn new(policy: &'a Policy, fallback: Option<Fallback>) -> Self {
        let release = Release { groups: Groups::new(policy), ..Release::default() };
        Self {
            policy,
            fallback: fallback.or(policy.note_fallback),
            batch: Batch::default(),
            merged: Vec::new(),
            release,
        }
    }

    pub fn add(&mut self, record: Record) {
        if self.batch.add(record) {
            self.flush();
        }
    }

    /// A revert or a cherry pick may come before what it speaks of, so they are settled last.
    pub fn finish(mut self) -> Release {
        self.flush();
        self.drop_reverts();
        let is_lent = self.lend_notes();
        let (uses_titles, release) = (self.fallback != Some(Fallback::None), &mut self.release);
        for (merged, is_lent) in self.merged.into_iter().zip(is_lent) {
            let is_listed = match merged.has {
                Has::Notes => true,
                _ if is_lent => continue,
                _ if merged.entries.iter().any(|entry| entry.breaking) => true,
                Has::Removed | Has::Nothing => uses_titles && !merged.entries.is_empty(),
                Has::None | Has::OnlyAVersion => false,
            };
            match merged.has {
                _ if is_listed => release.notes.extend(merged.entries),
                Has::Nothing => release.missing.push((merged.number, merged.name)),
                Has::OnlyAVersion => release.versions.push(merged.name),
                _ => {}
            }
        }
        release.has_only_titles = self.fallback.is_none() && release.has_notes();
        self.release
    }

    fn drop_reverts(&mut self) {
        // The input is newest first, unless its numbers plainly say otherwise.
        let numbers: Vec<u64> = self.merged.iter().filter_map(|merged| merged.number).collect();
        let is_oldest_first =
            2 * numbers.windows(2).filter(|pair| pair[0] < pair[1]).count() > numbers.len().saturating_sub(1);
        let mut changes: Vec<_> = self.merged.iter().map(|merged| &merged.change).collect();
        if !is_oldest_first {
            changes.reverse();
        }
        let mut cancelled = reverts::cancelled(&changes);
        if is_oldest_first {
            cancelled.reverse();
        }
        let undone = self.merged.extract_if(.., |_| cancelled.pop() == Some(true));
        self.release.undone = undone.map(|merged| merged.name).collect();
    }

    /// Credits each cherry pick in its parents' notes. The result says which changes have all theirs that way.
    fn lend_notes(&mut self) -> Vec<bool> {
        let wanted = self.merged.iter().flat_map(|pick| &pick.parents);
        let mut lenders: FxHashMap<u64, Option<usize>> = wanted.map(|&parent| (parent, None)).collect();
        for (index, merged) in self.merged.iter().enumerate().filter(|(_, merged)| merged.has == Has::Notes) {
            merged.number.and_then(|number| lenders.get_mut(&number)).into_iter().for_each(|own| *own = Some(index));
        }
        let count = self.merged.len();
        let lend = |index: usize| {
            let Merged { number, has, parents, .. } = &self.merged[index];
            let found: Vec<usize> =
                parents.iter().filter_map(|parent| lenders[parent]).filter(|_| *has == Has::Nothing).collect();
            let (number, is_lent) = (*number, !found.is_empty() && found.len() == parents.len());
            for lender in found {
                self.merged[lender].entries.iter_mut().for_each(|entry| entry.picks.extend(number));
            }
            is_lent
        };
        (0..count).map(lend).collect()
    }

    fn flush(&mut self) {
        let (policy, groups) = (self.policy, &self.release.groups);
        let read = |record: Record| {
            Ok(match record.read()? {
                Read::Description(named) => (Source::Description, Some(entry::read(policy, groups, *named, true)?)),
                Read::Bare(Some(headline)) => {
                    let hash: String = headline.commit.iter().flat_map(|hash| hash.chars().take(10)).collect();
                    (Source::Commit, Some(entry::read(policy, groups, Named::new(*headline, &hash), false)?))
                }
                Read::Bare(None) => (Source::Commit, None),
                Read::Unmerged => (Source::Unmerged, None),
            })
        };
        let results: Vec<Result<_, BadRecord>> = self.batch.take().into_par_iter().map(read).collect();
        for result in results {
            match result {
                Ok((source, merged)) => {
                    *match source {
                        Source::Description => &mut self.release.total,
                        Source::Commit => &mut self.release.bare,
                        Source::Unmerged => &mut self.release.unmerged,
                    } += 1;
                    merged.into_iter().for_each(|merged| self.keep(merged));
                }
                Err(bad) => {
                    self.release.unreadable += 1;
                    if self.release.unreadable <= MOST_NAMED_BAD_RECORDS {
                        self.release.bad_records.push(bad);
                    }
                }
            }
        }
    }

    /// A title that cannot be used is not kept, so that memory grows only with the notes.
    fn keep(&mut self, mut merged: Merged) {
        if merged.has == Has::Notes {
            self.fallback.get_or_insert(Fallback::None);
        } else if merged.has == Has::None || self.fallback == Some(Fallback::None) {
            merged.entries.retain(|entry| entry.breaking);
        }
        merged.entries.shrink_to_fit();
        self.merged.push(merged);
    }
}

/// What a record counts as.
enum Source {
    Description,
    Commit,
    Unmerged,
}

impl Release {
    pub fn has_notes(&self) -> bool {
        !self.notes.is_empty()
    }

    /// How many entries the page leaves out, because config hides their group.
    pub fn hidden(&self) -> usize {
        self.notes.iter().filter(|entry| !entry.breaking && self.groups.listed[entry.group].hidden).count()
    }

    pub fn markdown(&self, links: &Links) -> String {
        page::render(&self.notes, &self.groups, links)
    }

    pub fn json(&self) -> String {
        #[derive(Serialize)]
        struct Document<'a> {
            version: u8,
            notes: &'a [Entry],
            missing: Vec<Option<u64>>,
        }
        let missing = self.missing.iter().map(|(number, _)| *number).collect();
        // Serializing fails only on a map whose keys are not strings.
        escape::json(serde_json::to_string(&Document { version: 1, notes: &self.notes, missing }).unwrap_or_default())
            + "\n"
    }
}
