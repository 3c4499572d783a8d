//! A release's notes, gathered from a stream of descriptions.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::batch::Batch;
use super::{BadRecord, MOST_NAMED_BAD_RECORDS, Named, Record, note_text};
use crate::description::NoteKind;
use crate::lint::{self, ReleaseNote};
use crate::policy::Policy;
use crate::text::escape;

pub struct Changelog<'a> {
    policy: &'a Policy,
    batch: Batch,
    release: Release,
    hasher: RandomState,
    /// Indices into the notes, by the hash of their words.
    by_text: FxHashMap<u64, usize>,
    /// The same for each pull request that has real notes, by its number.
    by_number: FxHashMap<u64, Vec<usize>>,
}

#[derive(Default)]
pub struct Release {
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

/// This is also its JSON, which is a public contract.
#[derive(Serialize)]
struct Entry {
    number: Option<u64>,
    #[serde(flatten)]
    note: ReleaseNote,
    #[serde(skip)]
    group: Option<String>,
    /// Other pull requests with the same note, such as cherry picks.
    #[serde(skip)]
    others: Vec<u64>,
}

pub struct Missing {
    number: Option<u64>,
    /// Its number or its place in the input, and its title.
    pub name: String,
    parents: Vec<u64>,
}

enum Read {
    Notes { number: Option<u64>, notes: Vec<ReleaseNote>, group: Option<String> },
    Missing(Missing),
    Bare,
}

impl<'a> Changelog<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        let (by_text, by_number) = Default::default();
        Self {
            policy,
            batch: Batch::default(),
            release: Release::default(),
            hasher: RandomState::new(),
            by_text,
            by_number,
        }
    }

    pub fn add(&mut self, record: Record) {
        if self.batch.add(record) {
            self.flush();
        }
    }

    /// A cherry pick may come before its parents, so it is settled last.
    pub fn finish(mut self) -> Release {
        self.flush();
        let Self { mut release, by_number, .. } = self;
        release.missing.retain(|pick| {
            let lent: Vec<&Vec<usize>> = pick.parents.iter().filter_map(|parent| by_number.get(parent)).collect();
            lent.iter().copied().flatten().for_each(|&index| release.notes[index].others.extend(pick.number));
            lent.is_empty() || lent.len() < pick.parents.len()
        });
        release
    }

    fn flush(&mut self) {
        let policy = self.policy;
        let results: Vec<_> = self.batch.take().into_par_iter().map(|record| read(policy, record)).collect();
        for result in results {
            self.release.total += usize::from(matches!(result, Ok(Read::Notes { .. } | Read::Missing(_))));
            match result {
                Ok(Read::Notes { number, notes, group }) => {
                    notes.into_iter().for_each(|note| self.keep(number, note, group.as_deref()))
                }
                Ok(Read::Missing(missing)) => self.release.missing.push(missing),
                Ok(Read::Bare) => self.release.bare += 1,
                Err(bad) => {
                    self.release.unreadable += 1;
                    self.release.bad_records.extend((self.release.unreadable <= MOST_NAMED_BAD_RECORDS).then_some(bad));
                }
            }
        }
    }

    fn keep(&mut self, number: Option<u64>, note: ReleaseNote, group: Option<&str>) {
        let notes = &mut self.release.notes;
        let key = self.hasher.hash_one(note.text.split_whitespace().collect::<Vec<_>>());
        let index = *self.by_text.entry(key).or_insert(notes.len());
        match notes.get_mut(index) {
            Some(same) => same.others.extend(number),
            None => {
                let group = note.note_type.as_deref().or(group).map(|group| escape::shorten(group).to_lowercase());
                notes.push(Entry { number, note, group, others: Vec::new() });
            }
        }
        if let Some(number) = number {
            self.by_number.entry(number).or_insert_with(|| Vec::with_capacity(1)).push(index);
        }
    }
}

fn read(policy: &Policy, record: Record) -> Result<Read, BadRecord> {
    let Some(Named { name, pull_request, .. }) = record.read()? else { return Ok(Read::Bare) };
    let description =
        lint::read(policy, &pull_request).map_err(|exceeded| BadRecord::new(name.clone(), &exceeded.to_string()))?;
    let (mut notes, number, title) =
        (lint::release_notes(&description), pull_request.number, pull_request.title.as_deref().unwrap_or_default());
    if notes.is_empty()
        && !pull_request.labels.iter().flatten().any(|label| label.eq_ignore_ascii_case("release-note-none"))
    {
        let parents = description.parents().iter().map(|parent| parent.number).collect();
        return Ok(Read::Missing(Missing {
            number,
            name: format!("{name} {}", escape::shorten(title)).trim_end().to_owned(),
            parents,
        }));
    }
    notes.retain(|note| note.kind.is_real());
    let group = lint::kinds(&description, &pull_request).into_iter().next().or_else(|| conventional_type(title));
    Ok(Read::Notes { number, notes, group })
}

/// `fix` in `fix(upload)!: retry`. A title such as `kubelet: retry` names a component, and no type.
fn conventional_type(title: &str) -> Option<String> {
    const TYPES: [&str; 11] =
        ["build", "chore", "ci", "docs", "feat", "fix", "perf", "refactor", "revert", "style", "test"];
    let word = title.split_once(": ")?.0.split(['(', '!']).next()?.trim();
    TYPES.into_iter().find(|known| known.eq_ignore_ascii_case(word)).map(str::to_owned)
}

impl Release {
    /// Action required comes first, then the groups by name, then the rest.
    pub fn markdown(&self) -> String {
        let mut groups: BTreeMap<(u8, &str), Vec<&Entry>> = BTreeMap::new();
        for entry in &self.notes {
            let key = match (entry.note.kind, &entry.group) {
                (NoteKind::ActionRequired, _) => (0, "action required"),
                (_, Some(group)) => (1, group.as_str()),
                (_, None) => (2, "other changes"),
            };
            groups.entry(key).or_default().push(entry);
        }
        let is_only_group = groups.len() == 1;
        let mut page = String::new();
        for ((rank, name), entries) in groups {
            let name = if rank == 2 && is_only_group { "changes" } else { name };
            let capitalised: String =
                name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect();
            page += &format!("{}## {}\n\n", if page.is_empty() { "" } else { "\n" }, escape::markdown(&capitalised));
            page.extend(entries.par_iter().map(|entry| entry.markdown()).collect::<Vec<_>>());
        }
        page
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

impl Entry {
    fn markdown(&self) -> String {
        let mut others = self.others.clone();
        others.sort_unstable();
        others.dedup();
        others.retain(|other| Some(*other) != self.number);
        let numbers: Vec<String> = self.number.iter().chain(&others).map(|number| format!("#{number}")).collect();
        let suffix = if numbers.is_empty() { String::new() } else { format!(" ({})", numbers.join(", ")) };
        note_text::items(&self.note.text, &suffix)
    }
}
