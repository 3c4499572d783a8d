//! Finds the changes of a range that a revert in the same range has undone.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::message::squashed;
use crate::language::{CONJUNCTION, Languages, NormalizedText, PARTLY, REVERT};

/// git abbreviates a hash to no fewer digits.
const SHORT_HASH: usize = 7;

/// A way to name a change. It is small, since a range may have many.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Name {
    Commit(u32),
    Number(u64),
    Title(u64),
}

pub struct Change {
    names: Vec<Name>,
    /// What it reverts, the surest name first.
    reverts: Vec<Name>,
}

impl Change {
    pub fn new(commit: Option<&str>, number: Option<u64>, title: &str, body: &str) -> Self {
        let names = [commit.and_then(by_hash), number.map(Name::Number), Some(by_title(title))];
        Self { names: names.into_iter().flatten().collect(), reverts: reverted(title.trim(), body).unwrap_or_default() }
    }
}

/// For each of `changes`, oldest first, whether it is undone or only undoes another. A reverted revert restores the
/// first change, and a revert of something outside the range is a change like any other.
pub fn cancelled(changes: &[&Change]) -> Vec<bool> {
    let mut is_cancelled = vec![false; changes.len()];
    // For each name that is reverted, the first change of its chain of reverts, and whether it has that one's effect.
    let mut chains: FxHashMap<Name, Option<(usize, bool)>> =
        changes.iter().flat_map(|change| &change.reverts).map(|name| (*name, None)).collect();
    for (index, change) in changes.iter().enumerate() {
        let target = change.reverts.iter().find_map(|name| *chains.get(name)?);
        let place = target.map_or((index, true), |(first, has_effect)| {
            (is_cancelled[first], is_cancelled[index]) = (has_effect, true);
            (first, !has_effect)
        });
        for name in &change.names {
            chains.entry(*name).and_modify(|known| *known = Some(place));
        }
    }
    is_cancelled
}

/// `None` unless it undoes one whole change, and does nothing else.
fn reverted(title: &str, body: &str) -> Option<Vec<Name>> {
    let (verb, rest) = title.split_once(' ')?;
    let is_reapplied = verb == "Reapply";
    if !is_reapplied && !REVERT.starts(&NormalizedText::new(verb, Languages::ENGLISH)) {
        return None;
    }
    let quoted = rest.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    if quoted.is_none() && (PARTLY | CONJUNCTION).is_in(&NormalizedText::new(rest, Languages::ENGLISH)) {
        return None;
    }
    let named = |line: &str| {
        let hash = line.strip_prefix("This reverts commit ").and_then(by_hash);
        hash.or_else(|| by_number(line.strip_prefix("Reverts ")?))
    };
    let mut names: Vec<Name> = body.lines().filter_map(|line| named(line.trim())).collect();
    names.dedup();
    if names.iter().filter(|name| matches!(name, Name::Commit(_))).count() > 1 {
        return None;
    }
    let title = quoted.unwrap_or(rest);
    if is_reapplied {
        names.push(by_title(&format!("Revert {rest}")));
    } else {
        let number = squashed(title).map(|(_, number)| Name::Number(number)).or_else(|| by_number(title));
        // A title can come again, so it names a change only where no number does.
        let has_number = number.is_some() || names.iter().any(|name| matches!(name, Name::Number(_)));
        names.extend(if has_number { number } else { Some(by_title(title)) });
    }
    Some(names)
}

fn by_hash(hash: &str) -> Option<Name> {
    u32::from_str_radix(hash.get(..SHORT_HASH)?, 16).ok().map(Name::Commit)
}

/// `#12` or `owner/name#12`, and nothing more.
fn by_number(text: &str) -> Option<Name> {
    let (repository, number) = text.trim_end_matches('.').split_once('#')?;
    number.parse().ok().filter(|_| !repository.contains(' ')).map(Name::Number)
}

fn by_title(title: &str) -> Name {
    Name::Title(FxBuildHasher.hash_one(title.trim()))
}
