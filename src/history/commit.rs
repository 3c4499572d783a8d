//! The records in one commit, wherever it was read.

use super::ancestry::Ancestry;
use super::{Record, message};
use crate::facts::{Author, MOST_LISTED_FILES, PullRequest};

pub struct Commit<'a> {
    pub hash: &'a str,
    pub parents: &'a [&'a str],
    pub author: Option<Author>,
    pub message: &'a str,
    pub files: Vec<String>,
}

impl Commit<'_> {
    pub fn records(self, ancestry: &mut Ancestry) -> Vec<Record> {
        let Self { hash, parents, message, files, .. } = self;
        // A squash keeps the pull request's author. A merge commit's is whoever merged it.
        let author = self.author.filter(|_| parents.len() < 2 && !message::opens_message(message));
        let complete =
            |found: PullRequest| PullRequest { author: author.clone(), commit: Some(hash.to_owned()), ..found };
        let mut pull_requests = message::pull_requests(message);
        if pull_requests.is_empty() {
            let headline = message::headline(message);
            let stands_alone = ancestry.stands_alone(hash, parents, headline.is_some());
            let headline = headline.or_else(|| stands_alone.then(|| message::direct_commit(message)));
            return vec![Record::Bare(headline.map(complete).map(Box::new))];
        }
        ancestry.stands_alone(hash, parents, true);
        // In a batch, nothing says which pull request changed which file.
        if let [only] = &mut pull_requests[..] {
            // With the limit that GitHub has, the audit sees what the action would.
            only.has_unseen_files = files.len() as u64 > MOST_LISTED_FILES;
            only.files = Some(files).filter(|files| !files.is_empty());
        }
        pull_requests.into_iter().map(|found| Record::of(complete(found), hash)).collect()
    }
}
