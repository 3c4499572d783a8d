//! `prlint test`.

use std::path::{Path, PathBuf};

use super::Status;
use crate::host::console::{Console, Stream};
use crate::host::files;
use crate::lint::examples;
use crate::policy::discover::WantedParts;
use crate::policy::{Overrides, Policy, Sources};
use crate::report::counted;
use crate::text::error::{SetupError, SourceFile};
use crate::text::limits::RULE_FILE_BYTES;

#[derive(clap::Args)]
pub struct Args {
    /// Rule files, or folders of them [default: .github/prlint]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run the examples of the built-in rules too
    #[arg(long)]
    built_in: bool,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    let named: Vec<SourceFile> =
        args.paths.iter().map(|path| rule_files(path)).collect::<Result<Vec<_>, _>>()?.concat();
    let names: Vec<String> = named.iter().map(|file| file.name.clone()).collect();
    // A named rule may yield to one of the repository's, so those are loaded beside it.
    let mut rules =
        files::find_policy(&files::up_to_root(), WantedParts { rules: true, ..WantedParts::NOTHING })?.rules;
    rules.retain(|own| named.iter().all(|file| Path::new(&file.name).file_name() != Path::new(&own.name).file_name()));
    rules.extend(named);
    let policy = Policy::load(Sources { rules, ..Sources::default() }, &Overrides::default())?;
    let is_chosen = |path: &Option<String>| {
        path.as_ref().map_or(args.built_in, |path| args.paths.is_empty() || names.contains(path))
    };
    let (mut tested, mut cases, mut failures) = (0, 0, 0);
    for rule in policy.rules.iter().filter(|rule| is_chosen(&rule.source.path)) {
        let results = examples::run(&rule.source)?;
        let verdict = match (results.cases, results.failures.len()) {
            (0, _) => "has no examples".to_owned(),
            (cases, 0) => format!("ok ({})", counted(cases, "example")),
            (cases, failed) => format!("FAILED ({failed} of {})", counted(cases, "example")),
        };
        let drawn: String =
            results.failures.iter().map(|failure| failure.render(console.has_color(Stream::Out)) + "\n").collect();
        console.print(format!("{}: {verdict}\n{drawn}", rule.id()))?;
        (tested, cases, failures) = (tested + 1, cases + results.cases, failures + results.failures.len());
    }
    let summary = match tested {
        0 => "There are no rule files to test. prlint loads them from .github/prlint/.".to_owned(),
        _ => format!("{}, {}, {failures} failed", counted(tested, "rule"), counted(cases, "example")),
    };
    console.print(summary + "\n").map(|()| Status::of(failures == 0))
}

fn rule_files(path: &Path) -> Result<Vec<SourceFile>, SetupError> {
    let mut paths = vec![path.to_owned()];
    if path.is_dir() {
        let entries = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        paths = entries.map_err(|error| files::cannot("list", &path.to_string_lossy(), &error))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")));
    }
    paths.iter().map(|path| files::source_file(path, RULE_FILE_BYTES)).collect()
}
