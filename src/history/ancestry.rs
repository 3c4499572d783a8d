//! Tells the commits that a merged pull request brought along from those that were pushed straight to the branch.

use rustc_hash::FxHashMap;

/// It must see each commit before that commit's parents.
#[derive(Default)]
pub struct Ancestry {
    /// For each commit that is still to come, whether only merged pull requests lead to it.
    pending: FxHashMap<String, bool>,
}

impl Ancestry {
    /// Whether the commit is a change of its own: neither a merge, nor a part of a pull request.
    pub fn stands_alone(&mut self, hash: &str, parents: &[&str], is_pull_request: bool) -> bool {
        let is_part = self.pending.remove(hash).unwrap_or(false);
        for (index, parent) in parents.iter().enumerate() {
            *self.pending.entry((*parent).to_owned()).or_insert(true) &= is_part || is_pull_request && index > 0;
        }
        !is_part && parents.len() < 2
    }
}
