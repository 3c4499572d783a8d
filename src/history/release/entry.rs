//! One note of a release, and reading the notes out of one change.

use serde::Serialize;

use super::groups::Groups;
use crate::description::{NoteKind, says_breaking};
use crate::facts::PullRequest;
use crate::history::reverts::Change;
use crate::history::{BadRecord, Named};
use crate::language::{Languages, NormalizedText, RELEASING};
use crate::lint::{self, ReleaseNote};
use crate::policy::Policy;
use crate::text::escape;

/// This is also its JSON, which is a public contract.
#[derive(Serialize)]
pub(super) struct Entry {
    pub number: Option<u64>,
    #[serde(flatten)]
    pub note: ReleaseNote,
    pub breaking: bool,
    /// What the author says that it breaks, beyond the note.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub breaks: String,
    pub from: Origin,
    /// An index into the groups.
    #[serde(skip)]
    pub group: usize,
    #[serde(skip)]
    pub url: Option<String>,
    #[serde(skip)]
    pub login: Option<String>,
    /// The cherry picks that take this note.
    #[serde(skip)]
    pub picks: Vec<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Origin {
    Note,
    Title,
}

/// A pull request or a direct commit, and what it has for the page.
pub(super) struct Merged {
    pub number: Option<u64>,
    /// Its number or its place in the input, and its title.
    pub name: String,
    pub change: Change,
    pub has: Has,
    /// Its notes, or else its title as one.
    pub entries: Vec<Entry>,
    pub parents: Vec<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Has {
    Notes,
    /// The author or a label says NONE.
    None,
    /// The template lets a note be removed, and there is none.
    Removed,
    Nothing,
    /// It is the release's own commit, such as `v1.19.3`.
    OnlyAVersion,
}

/// `is_described` is false for a commit that holds no pull request's description.
pub(super) fn read(policy: &Policy, groups: &Groups, named: Named, is_described: bool) -> Result<Merged, BadRecord> {
    let Named { name, pull_request, .. } = named;
    let description =
        lint::read(policy, &pull_request).map_err(|exceeded| BadRecord::new(name.clone(), &exceeded.to_string()))?;
    let PullRequest { number, title, url, author, labels, commit, body, .. } = &pull_request;
    let (title, kinds) = (title.as_deref().unwrap_or_default().trim(), lint::kinds(&description, &pull_request));
    let mut breaks = description.breaking(&pull_request);
    let is_written = description.release_notes().next().is_some();
    let mut notes = lint::release_notes(&description);
    notes.retain(|note| !note.points_at_title);
    let has = match &notes[..] {
        notes if notes.iter().any(|note| note.kind.is_real()) => Has::Notes,
        _ if labels.iter().flatten().any(|label| label.eq_ignore_ascii_case("release-note-none")) => Has::None,
        [_, ..] if is_written => Has::None,
        _ if breaks.is_none() && is_a_version(title) => Has::OnlyAVersion,
        [_, ..] if is_described => Has::Removed,
        _ => Has::Nothing,
    };
    notes.retain(|note| note.kind.is_real());
    if notes.is_empty() && (!title.is_empty() || breaks.is_some()) {
        let text = if title.is_empty() { &name } else { title }.to_owned();
        notes.push(ReleaseNote { kind: NoteKind::Note, note_type: None, text, points_at_title: false });
    }
    breaks.iter_mut().filter(|text| notes.iter().any(|note| note.text.contains(&**text))).for_each(String::clear);
    let languages = description.document.languages;
    let entry = |note: ReleaseNote| Entry {
        breaking: breaks.is_some()
            || has == Has::Notes
                && (note.kind == NoteKind::ActionRequired
                    || note.note_type.iter().chain([&note.text]).any(|text| says_breaking(text, languages))),
        breaks: breaks.as_mut().map(std::mem::take).unwrap_or_default(),
        group: groups.of(&note, &kinds, &pull_request),
        number: *number,
        url: url.clone(),
        login: author.as_ref().filter(|author| !author.bot).and_then(|author| author.login.clone()),
        picks: Vec::new(),
        from: if has == Has::Notes { Origin::Note } else { Origin::Title },
        note,
    };
    Ok(Merged {
        number: *number,
        name: format!("{name} {}", escape::shorten(title)).trim().to_owned(),
        change: Change::new(commit.as_deref(), *number, title, body),
        has,
        entries: notes.into_iter().map(entry).collect(),
        parents: description.parents().iter().map(|parent| parent.number).collect(),
    })
}

/// `v1.19.3` and `chore: release 2.0`, but not `Bump serde to 1.2`.
fn is_a_version(title: &str) -> bool {
    let is_version = |word: &&str| {
        word.contains('.') && word.trim_start_matches(['v', 'V']).starts_with(|c: char| c.is_ascii_digit())
    };
    if !title.split(' ').any(|word| is_version(&word)) {
        return false;
    }
    let rest = title.split(' ').filter(|word| !is_version(word)).collect::<Vec<_>>().join(" ");
    let rest = NormalizedText::new(&rest, Languages::ENGLISH);
    rest.as_str().is_empty() || rest.is_only(RELEASING)
}
