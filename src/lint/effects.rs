//! What merging a pull request will do: the notes that it publishes and the issues that it closes.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::report::ReleaseNote;
use crate::description::{CommandForm, Description, Note, NoteForm, NoteKind, NoteReader, Says};
use crate::facts::PullRequest;

/// Where the template lets the note be removed, a description without one has none.
pub fn release_notes(description: &Description<'_>) -> Vec<ReleaseNote> {
    let (document, is_prow) = (&description.document, description.note_reader == NoteReader::Prow);
    if description.notes.is_empty()
        && description.release_notes().next().is_none()
        && !is_prow
        && description.template.lets_note_go()
    {
        return vec![ReleaseNote {
            kind: NoteKind::None,
            note_type: None,
            text: String::new(),
            points_at_title: false,
        }];
    }
    let published = |note: &Note| ReleaseNote {
        kind: note.kind,
        points_at_title: note.says == Says::SeeTitle,
        note_type: Some(document.raw(note.note_type).to_owned()).filter(|name| !name.is_empty()),
        text: if is_prow && note.form != NoteForm::Answer || note.clean.is_empty() {
            document.raw(note.value).to_owned()
        } else {
            note.clean.clone()
        },
    };
    description.release_notes().map(published).collect()
}

/// What its `/kind` commands and `kind/` labels say, in lower case.
pub fn kinds(description: &Description<'_>, pull_request: &PullRequest) -> Vec<String> {
    let document = &description.document;
    let commands = description.commands.iter().filter(|command| {
        command.form == CommandForm::Plain
            && document.raw(command.name).eq_ignore_ascii_case("kind")
            && !command.value.is_empty()
    });
    let labels = pull_request.labels.iter().flatten().filter_map(|label| label.strip_prefix("kind/"));
    commands.map(|command| document.raw(command.value)).chain(labels).map(str::to_lowercase).collect()
}

pub(super) fn own_issues(description: &Description<'_>, pull_request: &PullRequest) -> BTreeSet<u64> {
    let local =
        description.closing_references().filter(|reference| reference.is_local(pull_request.repository.as_deref()));
    local.map(|reference| reference.number).collect()
}

pub(super) fn closes(description: &Description<'_>, pull_request: &PullRequest) -> Vec<String> {
    if pull_request.targets_default_branch() == Some(false) && !pull_request.is_stacked() {
        return Vec::new();
    }
    let mut seen = FxHashSet::default();
    let named = description.closing_references().map(|reference| reference.short(pull_request.repository.as_deref()));
    named.filter(|name| seen.insert(name.to_lowercase())).collect()
}
