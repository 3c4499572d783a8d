//! Which pull requests are exempt, by config's `[skip]` table.

use globset::GlobSet;

use super::layers::Layers;
use crate::facts::{ASSOCIATIONS, PullRequest, UnknownFact};
use crate::node::{ConditionState, Subject};
use crate::rule::{Condition, PatternBudget, glob_set};
use crate::text::date::Moment;
use crate::text::error::SetupError;
use crate::text::span::Span;

/// The default exempts nobody.
#[derive(Default)]
pub struct Skip {
    bots: bool,
    labels: Vec<String>,
    authors: Vec<String>,
    titles: Vec<(String, GlobSet)>,
    branches: Vec<(String, GlobSet)>,
    head_branches: Vec<(String, GlobSet)>,
    associations: Vec<&'static str>,
    pub(super) opened_before: Option<(String, Moment)>,
    /// It holds for the pull requests that `skip.when` leaves to be checked.
    is_checked: Option<Condition>,
}

impl Skip {
    pub(super) fn new(layers: &Layers, budget: &PatternBudget) -> Result<Self, SetupError> {
        let text = |item: &str| Ok(item.to_owned());
        let glob = |item: &str| Ok((item.to_owned(), glob_set([item], false, budget)?));
        let association = |item: &str| {
            let known = ASSOCIATIONS.iter().copied().find(|known| known.eq_ignore_ascii_case(item));
            known.ok_or_else(|| SetupError::unknown("association", item, ASSOCIATIONS.iter().copied()))
        };
        let opened_before = layers.get(|config| config.skip.opened_before.as_ref()).map(|(written, layer)| {
            let date = written
                .get_ref()
                .as_str()
                .map_or_else(|| Span::from(written.span()).of(&layer.file.text).to_owned(), str::to_owned);
            let moment =
                date.parse().map_err(|cause: &str| SetupError::new(cause).at(written.span()).in_file(&layer.file))?;
            Ok::<_, SetupError>((date, moment))
        });
        let is_checked = layers.get(|config| config.skip.when.as_ref()).map(|(when, layer)| {
            Condition::compile(None, Some(when), budget).map_err(|error| error.at(when.span()).in_file(&layer.file))
        });
        Ok(Self {
            is_checked: is_checked.transpose()?,
            bots: layers.get(|config| config.skip.bots).is_none_or(|(bots, _)| bots),
            labels: layers.list(|config| &config.skip.labels, text)?,
            authors: layers.list(|config| &config.skip.authors, text)?,
            titles: layers.list(|config| &config.skip.titles, glob)?,
            branches: layers.list(|config| &config.skip.branches, glob)?,
            head_branches: layers.list(|config| &config.skip.head_branches, glob)?,
            associations: layers.list(|config| &config.skip.associations, association)?,
            opened_before: opened_before.transpose()?,
        })
    }

    /// Each key of `[skip]` that exempts anything, and what it exempts.
    pub(super) fn exemptions(&self) -> Vec<(&'static str, String)> {
        let patterns = |globs: &[(String, GlobSet)]| globs.iter().map(|(glob, _)| glob.clone()).collect::<Vec<_>>();
        let lists = [
            ("labels", "with the label", self.labels.clone()),
            ("authors", "by", self.authors.clone()),
            ("titles", "whose title matches", patterns(&self.titles)),
            ("branches", "whose base branch matches", patterns(&self.branches)),
            ("head-branches", "whose head branch matches", patterns(&self.head_branches)),
            (
                "associations",
                "whose author's association is",
                self.associations.iter().map(ToString::to_string).collect(),
            ),
            ("opened-before", "opened before", self.opened_before.iter().map(|(date, _)| date.clone()).collect()),
        ];
        let given = lists.into_iter().filter(|(.., items)| !items.is_empty());
        let described =
            given.map(|(key, words, items)| (key, format!("pull requests {words} `{}`", items.join("` or `"))));
        let bots = self.bots.then(|| ("bots", "pull requests by bots".to_owned()));
        let selected = self.is_checked.iter().map(|_| ("when", "pull requests that `skip.when` matches".to_owned()));
        bots.into_iter().chain(described).chain(selected).collect()
    }

    /// Whether `skip.when` exempts this pull request, or the fact on which that hangs.
    pub fn selects(&self, subject: Subject<'_>) -> Result<bool, UnknownFact> {
        match self.is_checked.as_ref().map_or(ConditionState::Holds, |condition| condition.state(subject)) {
            ConditionState::Holds => Ok(false),
            ConditionState::Fails => Ok(true),
            ConditionState::Unknown(fact) | ConditionState::Unexcused(fact) => Err(fact),
        }
    }

    /// Why this pull request is exempt by any other key, if it is. The reason quotes only the config.
    pub fn reason(&self, pull_request: &PullRequest) -> Option<String> {
        let PullRequest { author, labels, title, base, head, association, opened, .. } = pull_request;
        let own_head = head.as_ref().filter(|head| !head.is_fork).map(|head| head.name.clone());
        let association = self
            .associations
            .iter()
            .find(|listed| association.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(listed)));
        let start = self.opened_before.as_ref().filter(|(_, start)| opened.is_some_and(|opened| opened < *start));
        let is_same = |listed: &str, name: &str| {
            listed.trim().trim_start_matches('@').to_lowercase() == name.trim().to_lowercase()
        };
        let matching = |globs: &[(String, GlobSet)], text: &Option<String>, what: &str| {
            let (glob, _) =
                globs.iter().find(|(_, set)| text.as_ref().is_some_and(|text| set.is_match(text.trim())))?;
            Some(format!("its {what} matches `{glob}`"))
        };
        if self.bots && author.as_ref().is_some_and(|author| author.bot) {
            return Some("its author is a bot".to_owned());
        }
        let label = self.labels.iter().find(|listed| labels.iter().flatten().any(|label| is_same(listed, label)));
        let author =
            self.authors.iter().find(|listed| author.as_ref().is_some_and(|author| is_same(listed, &author.name)));
        (label.map(|label| format!("it has the label `{label}`")))
            .or_else(|| author.map(|author| format!("its author is `{author}`")))
            .or_else(|| matching(&self.titles, title, "title"))
            .or_else(|| matching(&self.branches, base, "base branch"))
            .or_else(|| matching(&self.head_branches, &own_head, "head branch"))
            .or_else(|| association.map(|association| format!("its author's association is `{association}`")))
            .or_else(|| start.map(|(date, _)| format!("it was opened before {date}")))
    }
}
