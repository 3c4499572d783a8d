//! `prlint notes`.

use std::ops::ControlFlow;

use clap::ValueEnum;

use super::Status;
use super::history::{self, HistoryArgs};
use super::options::PolicyArgs;
use crate::history::release::{Changelog, Links, Release};
use crate::host::console::Console;
use crate::host::github;
use crate::policy::Policy;
use crate::policy::written::Fallback;
use crate::report::counted;
use crate::template::{About, Template};
use crate::text::error::SetupError;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new(history::GROUP).required(true))]
pub struct Args {
    #[command(flatten)]
    source: HistoryArgs,
    /// With --repo, read the pull requests that were merged between two refs, as in v1.2.0..v1.3.0
    #[arg(long, value_name = "FROM..TO", requires = "repo", conflicts_with_all = ["git", "log", "json", "limit"])]
    range: Option<String>,
    /// What a pull request with no note gets [default: its title where none has a note, and else none]
    #[arg(long, ignore_case = true)]
    fallback: Option<Fallback>,
    /// How to print the notes
    #[arg(long, default_value = "markdown", ignore_case = true, help_heading = "Output")]
    format: Format,
    #[command(flatten)]
    policy: PolicyArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Markdown,
    Json,
}

/// A read that breaks off prints nothing, since half a changelog would look whole.
pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    let malformed = || SetupError::new("`--range` takes two refs").help("write it as in `--range v1.2.0..v1.3.0`");
    let range = args.range.as_deref().map(|range| refs(range).ok_or_else(malformed)).transpose()?;
    let (policy, repository) = (args.source.policy(&args.policy)?, args.source.repository()?);
    let mut changelog = Changelog::new(&policy, args.fallback);
    match repository.as_ref().zip(range) {
        Some((repository, range)) => github::merged_between(repository, range, &mut |record| {
changelog.add(record);
            ControlFlow::Continue(())
        }),
        None => args.source.read(None, None, |record| changelog.add(record)).map(|is_cut| {
    if is_cut {
        console.remark(&format!("note: only the newest {} pull requests were read; for a whole release, pass `--range FROM..TO` or a higher `--limit`", history::DEFAULT_REPO_LIMIT));
    }
}),
    }?;
    let release = changelog.finish();
    history::warn_of(&release.bad_records, release.unmerged, console);
    let noun = if release.bare == 0 { "pull request" } else { "change" };
    console.list("No release note could be read in {}", noun, release.missing.iter().map(|(_, name)| name))?;
    console.list("Left out {} that undo each other", "change", release.undone.iter())?;
    console.list("Left out {} of the release itself", "commit", release.versions.iter())?;
    let links = Links {
        repository: repository.or_else(|| args.source.checkout()).map(|repository| repository.address()),
        range: range.or_else(|| refs(args.source.git.as_deref()?)).map(|(from, to)| (from.to_owned(), to.to_owned())),
    };
    console.print(match args.format {
        Format::Markdown => release.markdown(&links),
        Format::Json => release.json(),
    })?;
    if release.total == 0 {
        history::explain_nothing_read(release.unreadable, release.bare, console)?;
    }
    if release.has_only_titles {
        console.remark(
            "note: no pull request has a release note, so the titles are used; `--fallback none` turns that off",
        );
    }
    if release.hidden() > 0 {
        console.remark(&format!("note: the page leaves out {} in hidden groups", counted(release.hidden(), "change")));
    }
    if !release.has_notes() {
        console.remark(&format!("note: there are no notes, because {}", why_empty(&release, &policy)));
    }
    Ok(Status::Passed)
}

/// As in git, an end that is left out is `HEAD`.
fn refs(range: &str) -> Option<(&str, &str)> {
    let (from, to) = range.trim().split_once("...").or_else(|| range.trim().split_once(".."))?;
    (!from.is_empty()).then_some((from, if to.is_empty() { "HEAD" } else { to }))
}

fn why_empty(release: &Release, policy: &Policy) -> String {
    const TITLES: &str = "pass `--fallback title` to use the titles";
    let has_place = |template: &Template| {
        template.note.is_some()
            || template.declared_note_section.is_some()
            || template.note_section().is_some()
            || template.sections.iter().any(|section| section.about == Some(About::Users))
    };
    match (release.total, release.missing.len()) {
        (0, _) if release.bare == 0 => "no merged pull request was found".to_owned(),
        (0, _) => format!("the commits hold no descriptions; {TITLES}"),
        (_, 0) => "each pull request says that it has none".to_owned(),
        _ if policy.templates.iter().any(has_place) => {
            format!("nobody wrote one where the template asks for it; {TITLES}")
        }
        _ => format!(
            "no template has a place for them that prlint knows; {TITLES}, or set `section = \"NAME\"` under `[release-notes]` in prlint.toml to name the place"
        ),
    }
}
