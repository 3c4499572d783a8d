//! One note of a release, and reading the notes out of one record.

use serde::Serialize;

use super::groups::Groups;
use crate::description::{NoteKind, says_breaking};
use crate::facts::PullRequest;
use crate::history::{self, BadRecord, Named, Record};
use crate::lint::{self, ReleaseNote};
use crate::policy::Policy;
use crate::policy::written::Fallback;
use crate::text::escape;

/// This is also its JSON, which is a public contract.
#[derive(Serialize)]
pub(super) struct Entry {
    pub number: Option<u64>,
    #[serde(flatten)]
    pub note: ReleaseNote,
    pub breaking: bool,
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

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Origin {
    Note,
    Title,
}

/// A pull request with no note to publish, which did not say NONE either.
pub struct Missing {
    pub(super) number: Option<u64>,
    /// Its number or its place in the input, and its title.
    pub name: String,
    pub(super) parents: Vec<u64>,
    /// Its title as a note, where config asks for that.
    pub(super) fallback: Option<Box<Entry>>,
}

pub(super) enum Read {
    /// There are none where the author wrote NONE.
    Notes(Vec<Entry>),
    Missing(Missing),
    Bare,
}

pub(super) fn read(policy: &Policy, groups: &Groups, record: Record) -> Result<Read, BadRecord> {
    let uses_titles = policy.note_fallback == Fallback::Title;
    let Named { name, pull_request, .. } = match record.read()? {
        history::Read::Description(named) => *named,
        history::Read::Bare(Some(headline)) if uses_titles => Named::new(*headline, ""),
        _ => return Ok(Read::Bare),
    };
    let description =
        lint::read(policy, &pull_request).map_err(|exceeded| BadRecord::new(name.clone(), &exceeded.to_string()))?;
    let PullRequest { number, title, url, author, labels, .. } = &pull_request;
    let (title, kinds) = (title.as_deref().unwrap_or_default().trim(), lint::kinds(&description, &pull_request));
    let breaks = description.breaking(&pull_request);
    let entry = |note: ReleaseNote, from: Origin| Entry {
        breaking: note.kind == NoteKind::ActionRequired
            || note.note_type.as_deref().is_some_and(|name| says_breaking(name, description.document.languages))
            || says_breaking(&note.text, description.document.languages)
            || breaks.is_some(),
        group: groups.of(&note, &kinds, &pull_request),
        number: *number,
        url: url.clone(),
        login: author.as_ref().filter(|author| !author.bot).and_then(|author| author.login.clone()),
        picks: Vec::new(),
        note,
        from,
    };
    let mut notes = lint::release_notes(&description);
    // Where the template lets a note be removed, nobody wrote NONE, so the title may still serve.
    let title_serves = uses_titles && description.release_notes().next().is_none();
    notes.retain(|note| !note.points_at_title && !title_serves);
    if !notes.is_empty() || labels.iter().flatten().any(|label| label.eq_ignore_ascii_case("release-note-none")) {
        return Ok(Read::Notes(
            notes.into_iter().filter(|note| note.kind.is_real()).map(|note| entry(note, Origin::Note)).collect(),
        ));
    }
    let as_note =
        || ReleaseNote { kind: NoteKind::Note, note_type: None, text: title.to_owned(), points_at_title: false };
    Ok(Read::Missing(Missing {
        number: *number,
        name: format!("{name} {}", escape::shorten(title)).trim_end().to_owned(),
        parents: description.parents().iter().map(|parent| parent.number).collect(),
        fallback: (uses_titles && !title.is_empty()).then(|| Box::new(entry(as_note(), Origin::Title))),
    }))
}
