//! Which heading of a release page a note goes under.

use serde::Deserialize;

use crate::facts::{ConventionalTitle, PullRequest};
use crate::language::{Languages, NormalizedText, TELLS_OF_A_FEATURE, TELLS_OF_A_FIX};
use crate::lint::ReleaseNote;
use crate::policy::Policy;
use crate::policy::written::Group;

#[derive(Default)]
pub(super) struct Groups {
    /// One of them has neither types nor labels, and takes the rest.
    pub listed: Vec<Group>,
    built_in: Vec<Group>,
}

impl Groups {
    pub fn new(policy: &Policy) -> Self {
        #[derive(Default, Deserialize)]
        struct File {
            groups: Vec<Group>,
        }
        // The tests of the page show that it parses.
        let built_in =
            toml::from_str::<File>(include_str!("../../../rules/release/groups.toml")).unwrap_or_default().groups;
        let mut listed = policy.note_groups.clone().unwrap_or_else(|| built_in.clone());
        if !listed.iter().any(takes_the_rest) {
            listed.extend(built_in.iter().find(|group| takes_the_rest(group)).cloned());
        }
        Self { listed, built_in }
    }

    /// The first of these that has a group decides: the note's type, a `/kind`, a conventional prefix of the note or
    /// the title, a label, and last the verb that the note or the title starts with.
    pub fn of(&self, note: &ReleaseNote, kinds: &[String], pull_request: &PullRequest) -> usize {
        let title = pull_request.title.as_deref().unwrap_or_default();
        let prefixes =
            [&note.text, title].into_iter().filter_map(ConventionalTitle::parse_loosely).map(|prefix| prefix.kind);
        let mut types = note.note_type.as_deref().into_iter().chain(kinds.iter().map(String::as_str)).chain(prefixes);
        let with_label = |group: &Group| {
            pull_request.labels.iter().flatten().any(|label| {
                has(&group.labels, label) || has(&group.labels, label.rsplit(['/', ':']).next().unwrap_or_default())
            })
        };
        types
            .find_map(|name| self.with_type(name))
            .or_else(|| self.listed.iter().position(with_label))
            .or_else(|| [&note.text, title].into_iter().find_map(type_by_verb).and_then(|name| self.with_type(name)))
            .unwrap_or_else(|| self.rest())
    }

    pub fn rest(&self) -> usize {
        self.listed.iter().position(takes_the_rest).unwrap_or(0)
    }

    /// `fix` is a type. `kubelet`, in `kubelet: retry`, is a component.
    pub fn is_type(&self, name: &str) -> bool {
        self.listed.iter().chain(&self.built_in).any(|group| has(&group.types, name))
    }

    pub fn with_type(&self, name: &str) -> Option<usize> {
        self.listed.iter().position(|group| has(&group.types, name))
    }
}

fn takes_the_rest(group: &Group) -> bool {
    group.types.is_empty() && group.labels.is_empty()
}

fn has(names: &[String], name: &str) -> bool {
    names.iter().any(|own| own.trim().eq_ignore_ascii_case(name.trim()))
}

/// A tag in brackets, such as a ticket's key, may stand before the verb.
fn type_by_verb(text: &str) -> Option<&'static str> {
    let head = &text[..text.floor_char_boundary(80)];
    let untagged = head.rsplit_once(']').filter(|_| head.starts_with('[')).map_or(head, |(_, rest)| rest);
    let words =
        NormalizedText::new(untagged, if untagged.is_ascii() { Languages::ENGLISH } else { Languages::of(untagged) });
    TELLS_OF_A_FIX.starts(&words).then_some("fix").or(TELLS_OF_A_FEATURE.starts(&words).then_some("feat"))
}
