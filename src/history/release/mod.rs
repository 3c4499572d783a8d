//! A release's notes, gathered from a stream of descriptions.

mod entry;
mod groups;
mod note_text;
mod page;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

pub use page::Links;

use super::batch::Batch;
use super::{BadRecord, MOST_NAMED_BAD_RECORDS, Record};
use crate::policy::Policy;
use crate::text::escape;
use entry::{Entry, Missing, Read};
use groups::Groups;

pub struct Changelog<'a> {
    policy: &'a Policy,
    batch: Batch,
    release: Release,
}

pub struct Release {
    groups: Groups,
    notes: Vec<Entry>,
    /// Those with no readable note.
    pub missing: Vec<Missing>,
    /// Descriptions that were read.
    pub total: usize,
    /// Commits that held no description.
    pub bare: usize,
    pub unreadable: usize,
    pub bad_records: Vec<BadRecord>,
}

impl<'a> Changelog<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        let release = Release {
            groups: Groups::new(policy),
            notes: Vec::new(),
            missing: Vec::new(),
            total: 0,
            bare: 0,
            unreadable: 0,
            bad_records: Vec::new(),
        };
        Self { policy, batch: Batch::default(), release }
    }

    pub fn add(&mut self, record: Record) {
        if self.batch.add(record) {
            self.flush();
        }
    }

    /// A cherry pick may come before its parents, so it is settled last.
    pub fn finish(mut self) -> Release {
        self.flush();
        let Release { notes, missing, .. } = &mut self.release;
        let mut by_number: FxHashMap<u64, Vec<usize>> =
            missing.iter().flat_map(|pick| &pick.parents).map(|&parent| (parent, Vec::new())).collect();
        for (index, entry) in notes.iter().enumerate() {
            entry.number.and_then(|number| by_number.get_mut(&number)).into_iter().for_each(|own| own.push(index));
        }
        missing.retain_mut(|pick| {
            let lent: Vec<&Vec<usize>> =
                pick.parents.iter().filter_map(|parent| by_number.get(parent)).filter(|own| !own.is_empty()).collect();
            lent.iter().copied().flatten().for_each(|&index| notes[index].picks.extend(pick.number));
            let lacks_one = lent.is_empty() || lent.len() < pick.parents.len();
            let fallback = pick.fallback.take().filter(|_| lacks_one);
            let is_missing = lacks_one && fallback.is_none();
            notes.extend(fallback.map(|entry| *entry));
            is_missing
        });
        self.release
    }

    fn flush(&mut self) {
        let (policy, release) = (self.policy, &mut self.release);
        let results: Vec<_> =
            self.batch.take().into_par_iter().map(|record| entry::read(policy, &release.groups, record)).collect();
        for result in results {
            release.total += usize::from(matches!(result, Ok(Read::Notes(_) | Read::Missing(_))));
            match result {
                Ok(Read::Notes(notes)) => release.notes.extend(notes),
                Ok(Read::Missing(mut missing)) => match missing.fallback.take_if(|_| missing.parents.is_empty()) {
                    Some(entry) => release.notes.push(*entry),
                    None => release.missing.push(missing),
                },
                Ok(Read::Bare) => release.bare += 1,
                Err(bad) => {
                    release.unreadable += 1;
                    release.bad_records.extend((release.unreadable <= MOST_NAMED_BAD_RECORDS).then_some(bad));
                }
            }
        }
    }
}

impl Release {
    pub fn has_notes(&self) -> bool {
        !self.notes.is_empty()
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
        let missing = self.missing.iter().map(|missing| missing.number).collect();
        // Serializing fails only on a map whose keys are not strings.
        escape::json(serde_json::to_string(&Document { version: 1, notes: &self.notes, missing }).unwrap_or_default())
            + "\n"
    }
}
