//! Which pull requests are exempt, by config's `[skip]` table.

use globset::GlobSet;
use toml::Spanned;

use super::written;
use crate::description::pull_request::PullRequest;
use crate::rule::glob_set;
use crate::text::error::SetupError;

/// The default exempts nobody.
#[derive(Default)]
pub struct Skip {
    bots: bool,
    labels: Vec<String>,
    authors: Vec<String>,
    titles: Vec<(String, GlobSet)>,
    branches: Vec<(String, GlobSet)>,
}

impl Skip {
    pub(super) fn new(written: written::Skip) -> Result<Self, SetupError> {
        let compile = |glob: Spanned<String>| {
            let set = glob_set([glob.get_ref().trim()], false).map_err(|error| error.at(glob.span()))?;
            Ok((glob.into_inner(), set))
        };
        let globs =
            |globs: Vec<Spanned<String>>| globs.into_iter().map(compile).collect::<Result<Vec<_>, SetupError>>();
        Ok(Self {
            bots: written.bots.unwrap_or(true),
            labels: written.labels,
            authors: written.authors,
            titles: globs(written.titles)?,
            branches: globs(written.branches)?,
        })
    }

    /// Why this pull request is exempt, if it is. The reason quotes only the config.
    pub fn reason(&self, pull_request: &PullRequest) -> Option<String> {
        let PullRequest { author, labels, title, base, .. } = pull_request;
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
    }
}
