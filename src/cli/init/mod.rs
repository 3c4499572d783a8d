//! `prlint init`.

mod infer;

use std::fs;
use std::path::{Path, PathBuf};

use super::Status;
use crate::host::console::Console;
use crate::host::files;
use crate::policy::discover::WantedParts;
use crate::policy::{Overrides, Policy, Sources};
use crate::text::error::SetupError;
use crate::text::escape;
use infer::Inferred;

const WORKFLOW: &str = include_str!("workflow.yml");
/// Stands in the workflow for wherever the action is published.
const UNKNOWN_ACTION: &str = "OWNER/prlint@main";

#[derive(clap::Args)]
pub struct Args {
    /// Overwrite the config and the workflow if they exist
    #[arg(long)]
    force: bool,
    /// Where the workflow gets the action
    #[arg(long, value_name = "OWNER/NAME@REF", default_value = UNKNOWN_ACTION)]
    uses: String,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    if !args.uses.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"./@_-".contains(&byte)) {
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
    let sources = Sources { config: None, ..found };
    let preset = infer::preset(&Policy::load(sources.clone(), &Overrides::default())?);
    let inferred = Inferred::new(&Policy::load(sources, &Overrides { preset: Some(preset), levels: Vec::new() })?);
    write(&config, &inferred.config)?;
    write(&workflow, &WORKFLOW.replace(UNKNOWN_ACTION, &args.uses))?;
    let mut text = format!("{}\nWrote {} and {}.\n", inferred.explanation, config.display(), workflow.display());
    if args.uses == UNKNOWN_ACTION {
        text += "In the workflow, replace OWNER with the account that you get prlint from.\n";
    }
    console.print(escape::lines(&text)).map(|()| Status::Passed)
}

fn write(path: &Path, text: &str) -> Result<(), SetupError> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    written.map_err(|error| files::cannot("write", &path.to_string_lossy(), &error))
}
