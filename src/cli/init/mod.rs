//! `prlint init`.

mod explain;

use std::path::PathBuf;

use super::Status;
use super::history::{self, HistoryArgs};
use crate::facts::PullRequest;
use crate::history::Read;
use crate::history::audit::is_textless;
use crate::history::fit::Fit;
use crate::host::console::Console;
use crate::host::github::Repository;
use crate::host::{files, github, writes};
use crate::policy::discover::WantedParts;
use crate::policy::{Overrides, Policy, Sources};
use crate::text::error::SetupError;
use crate::text::escape;

/// Older pull requests were likely written from another template.
const MOST_DESCRIPTIONS: u64 = 500;
const WORKFLOW: &str = include_str!("workflow.yml");
/// Stands in the workflow for wherever the action is published. No account can have this name.
const UNKNOWN_ACTION: &str = "<owner>/prlint@v0";
/// The repository whose release workflow built this binary.
const PUBLISHER: Option<&str> = option_env!("PRLINT_PUBLISHER");

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new(history::GROUP))]
pub struct Args {
    #[command(flatten)]
    source: HistoryArgs,
    /// Overwrite the config and the workflow if they exist
    #[arg(long)]
    force: bool,
    /// Where the workflow gets the action [default: the repository that published this binary]
    #[arg(long, value_name = "OWNER/NAME@REF")]
    uses: Option<String>,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    let uses = args.uses.clone().or(PUBLISHER.map(|repository| format!("{repository}@v0")));
    if !uses.iter().flat_map(|uses| uses.bytes()).all(|byte| byte.is_ascii_alphanumeric() || b"./@_-".contains(&byte)) {
        return Err(SetupError::new("`--uses` takes OWNER/NAME@REF"));
    }
    let root = files::up_to_root().pop().unwrap_or_default();
    let found = files::find_policy(std::slice::from_ref(&root), WantedParts::ALL)?;
    let config =
        found.config.as_ref().map_or_else(|| root.join(".github/prlint.toml"), |config| PathBuf::from(&config.name));
    let workflow = Some(root.join(".github/workflows/prlint.yaml"))
        .filter(|path| path.exists())
        .unwrap_or_else(|| root.join(".github/workflows/prlint.yml"));
    if let Some(existing) = [&config, &workflow].into_iter().find(|path| !args.force && path.symlink_metadata().is_ok())
    {
        return Err(SetupError::new(format!("{} exists, so nothing was written", existing.display()))
            .help("add `--force` to overwrite the config and the workflow"));
    }
    let mut sources = Sources { config: None, ..found };
    // A clone's own template is the one being tried. Where it has none, its owner may.
    let remote =
        if sources.templates.is_empty() { args.source.repository()? } else { args.source.other_repository()? };
    if let Some(repository) = remote {
        sources = Sources { templates: Vec::new(), ..sources }.or(github::templates_of(&repository)?);
    }
    // A repository's own config takes the place of its owner's default, unless it extends that.
    let named = args.source.repository()?;
    let extends =
        named.as_ref().map(|repository| github::inherit_default(repository, &mut sources)).transpose()?.flatten();
    let History { past, textless, unread } =
        read_history(&args.source, &Policy::load(sources.clone(), &Overrides::default())?, console)?;
    let fit = Fit::new(&sources, extends, &past)?;
    let (fitted, unfitted) =
        (fit.policy(&sources)?, Policy::load(sources, &Overrides { preset: fit.head.preset, levels: Vec::new() })?);
    let explanation = explain::templates(&unfitted, &fit.record)
        + &explain::advice(&fitted)
        + "\n"
        + &unread.unwrap_or_else(|| explain::fit(&fit) + &explain::doubt(&fitted, &past, textless));
    writes::replace_together(&[
        (&config, &fit.config()),
        (&workflow, &WORKFLOW.replace(UNKNOWN_ACTION, uses.as_deref().unwrap_or(UNKNOWN_ACTION))),
    ])?;
    let mut text = format!("{explanation}\nWrote {} and {}.\n", config.display(), workflow.display());
    if let Some(address) = &fit.head.extends {
        text += &format!("The config extends the owner's default policy, {address}.\n");
    } else if let Some(checkout) = Repository::of_checkout().filter(|_| named.is_none()) {
        text += &format!(
            "If the owner has a default policy, this config replaces it. `prlint init --force --repo {}` extends it.\n",
            checkout.name
        );
    }
    if uses.is_none() {
        text += "In the workflow, replace <owner> with the account that you get prlint from.\n";
    }
    console.print(escape::lines(&text)).map(|()| Status::Passed)
}

#[derive(Default)]
struct History {
    past: Vec<PullRequest>,
    /// How many more pull requests have a commit with no text.
    textless: usize,
    /// Why there are none, if the git history could not be read. Nobody asked for that, so it is only said.
    unread: Option<String>,
}

fn read_history(source: &HistoryArgs, policy: &Policy, console: Console) -> Result<History, SetupError> {
    let (mut found, mut bad_records, mut unmerged) = (History::default(), Vec::new(), 0);
    let read = source.read(Some(MOST_DESCRIPTIONS), Some(policy), |record| match record.read() {
        Ok(Read::Description(named)) => found.past.push(named.pull_request),
        Ok(Read::Unmerged) => unmerged += 1,
        Ok(Read::Bare(headline)) => {
            found.textless += usize::from(headline.is_some_and(|headline| is_textless(policy, &headline)))
        }
        Err(bad) => bad_records.push(bad),
    });
    history::warn_of(&bad_records, unmerged, console);
    match read {
        Err(error) if !source.is_given() => Ok(History {
            unread: Some(format!("Nothing was learnt from past pull requests ({error}).\n")),
            ..History::default()
        }),
        Ok(_) if found.past.is_empty() => history::explain_nothing_read(bad_records.len(), 0, console).map(|()| found),
        read => read.map(|_| found),
    }
}
