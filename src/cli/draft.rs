//! `prlint draft`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::Status;
use super::facts::FactArgs;
use super::options::{RepoPolicyArgs, is_stdin, read_description};
use crate::facts::PullRequest;
use crate::host::console::{Console, Stream};
use crate::host::editor;
use crate::host::files::Decoded;
use crate::host::writes;
use crate::lint::draft::{self, Draft};
use crate::lint::lint;
use crate::policy::Policy;
use crate::report::{self, FailOn, Outcome, terminal};
use crate::text::error::SetupError;
use crate::text::limits::{Exceeded, TEXT_BYTES};

#[derive(clap::Args)]
pub struct Args {
    /// What you have written so far; `-` reads standard input
    file: Option<PathBuf>,
    /// Open the draft in $VISUAL or $EDITOR, check what you save, and print that
    #[arg(long)]
    edit: bool,
    /// How to print the draft
    #[arg(long, default_value = "terminal", ignore_case = true, help_heading = "Output")]
    format: Format,
    #[command(flatten)]
    policy: RepoPolicyArgs,
    #[command(flatten)]
    facts: FactArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The draft on standard output, and what is left to do on standard error
    Terminal,
    Json,
    /// The title alone
    Title,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    let (policy, (mut pull_request, commits)) = (args.policy.load()?, args.facts.with_commits(&args.policy)?);
    pull_request.body = match &args.file {
        Some(file) => read_description(file)?.text,
        None => commits.text(pull_request.title.as_deref()),
    };
    let mut draft = draft::draft(&policy, &pull_request).map_err(too_large)?;
    if args.file.is_none() && args.format != Format::Title {
        console.list("Left out {} whose subject does not describe the change", "commit", commits.left_out.iter())?;
        console.list("Left out {} that undo each other", "commit", commits.undone.iter())?;
        if commits.has_only_subjects {
            draft::ask_why(&policy, &mut draft);
        }
    }
    let mut status = Status::Passed;
    if args.edit {
        let path = writes::keep_in(&std::env::temp_dir(), ".md", &draft.body)?;
        let stdin_is_spent = args.file.as_deref().is_some_and(is_stdin);
        let edited = Editing { policy: &policy, path: &path, console, stdin_is_spent }.run(&draft, &pull_request);
        console.remark(&format!("Your text is in {}", path.display()));
        let Some(outcome) = edited? else { return Ok(Status::Failed) };
        status = Status::of(outcome.passed);
        let body = crate::text::source::NormalizedSource::new(&outcome.pull_request.body).text().to_owned();
        draft = draft::with_todo(&policy, PullRequest { body, ..outcome.pull_request }).map_err(too_large)?;
    }
    match args.format {
        Format::Json => console.print(report::draft::json(&draft, pull_request.title.as_deref()))?,
        Format::Title => {
            let unknown = || {
                SetupError::new("there is no title to print")
                    .help("pass `--git`, on a branch that has a commit of its own")
            };
            console.print_description(format!("{}\n", pull_request.title.ok_or_else(unknown)?).as_bytes())?;
        }
        Format::Terminal => {
            console.print_description(draft.body.as_bytes())?;
            if !args.edit {
                console.write(Stream::Err, report::draft::terminal(&draft.todo))?;
            }
        }
    }
    Ok(status)
}

struct Editing<'a> {
    policy: &'a Policy,
    path: &'a Path,
    console: Console,
    stdin_is_spent: bool,
}

impl Editing<'_> {
    /// The outcome on the text that was saved last. As in `git commit`, saving nothing gives up.
    fn run(&self, draft: &Draft, facts: &PullRequest) -> Result<Option<Outcome>, SetupError> {
        let Self { policy, path, console, stdin_is_spent } = *self;
        console.write(Stream::Err, report::draft::terminal(&draft.todo))?;
        let mut last = draft.body.clone();
        loop {
            let opened = editor::open(path);
            let body = if path.exists() { Decoded::open(path, TEXT_BYTES)?.text } else { String::new() };
            if body.trim().is_empty() {
                console.remark("The file was left empty, so it was put back as it was.");
                return writes::replace(path, &last).and(opened).map(|()| None);
            }
            opened?;
            last.clone_from(&body);
            let pull_request = PullRequest { body, ..facts.clone() };
            let report = lint(policy, &pull_request).map_err(too_large)?;
            let outcome = Outcome::new(path.display().to_string(), pull_request, report, FailOn::Error);
            console.write(Stream::Err, terminal::render(&outcome, console.has_color(Stream::Err)))?;
            if outcome.passed || !editor::confirm("Edit it again?", stdin_is_spent) {
                return Ok(Some(outcome));
            }
        }
    }
}

fn too_large(exceeded: Exceeded) -> SetupError {
    SetupError::new(format!("cannot draft the description: {exceeded}"))
}
