//! Prints the outcomes of a run in the chosen format, and keeps its exit status.

use clap::ValueEnum;

use crate::cli::Status;
use crate::host::console::{Console, Stream};
use crate::policy::Policy;
use crate::report::{Outcome, annotations, counted, json, markdown, short, tally, terminal};
use crate::rule::Severity;
use crate::text::error::SetupError;
use crate::text::escape;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Terminal,
    Short,
    Json,
    Github,
    Markdown,
}

/// One outcome, ready to print.
pub struct Rendered {
    text: String,
    passed: bool,
    /// Findings, by severity.
    counts: [usize; 3],
    /// What the last line calls it.
    source: String,
    /// Kept only for workflow commands, whose caps hold for the whole run.
    outcome: Option<Box<Outcome>>,
}

pub struct Printer<'a> {
    pub policy: &'a Policy,
    pub console: Console,
    format: Format,
    stream: Stream,
    color: bool,
    status: Status,
    taken: Vec<Rendered>,
}

impl<'a> Printer<'a> {
    /// Findings go to standard error when a mended text or a diff takes standard output.
    pub fn new(format: Format, policy: &'a Policy, console: Console, stdout_is_taken: bool) -> Self {
        let stream = if stdout_is_taken { Stream::Err } else { Stream::Out };
        Self {
            policy,
            console,
            format,
            stream,
            color: console.has_color(stream),
            status: Status::Passed,
            taken: Vec::new(),
        }
    }

    pub fn render(&self, outcome: Outcome) -> Rendered {
        let text = match self.format {
            Format::Terminal => terminal::render(&outcome, self.color),
            Format::Short => short::render(&outcome),
            Format::Json => json::result(&outcome),
            Format::Markdown => escape::lines(&markdown::render(&outcome, self.policy)),
            Format::Github => String::new(),
        };
        Rendered {
            text,
            passed: outcome.passed,
            counts: [Severity::Notice, Severity::Warning, Severity::Error]
                .map(|severity| outcome.report.count(severity)),
            source: outcome.source.clone(),
            outcome: (self.format == Format::Github).then(|| Box::new(outcome)),
        }
    }

    /// One file that cannot be read does not hide the findings in the others.
    pub fn take(&mut self, rendered: Result<Rendered, SetupError>) {
        match rendered {
            Ok(rendered) => {
                self.status = self.status.max(Status::of(rendered.passed));
                self.taken.push(rendered);
            }
            Err(error) => self.print_error(&error),
        }
    }

    pub fn print_error(&mut self, error: &SetupError) {
        self.console.print_error(error);
        self.status = Status::CouldNotRun;
    }

    pub(in crate::cli) fn finish(self) -> Result<Status, SetupError> {
        let subject = match &self.taken[..] {
            [only] => escape::line(&only.source),
            all => counted(all.len(), "description"),
        };
        let total = tally(|severity| self.taken.iter().map(|rendered| rendered.counts[severity as usize]).sum());
        let (texts, outcomes): (Vec<String>, Vec<_>) =
            self.taken.into_iter().map(|rendered| (rendered.text, rendered.outcome)).unzip();
        let output = match self.format {
            Format::Json => json::document(&texts),
            Format::Github => {
                annotations::commands(&[], &outcomes.into_iter().flatten().map(|outcome| *outcome).collect::<Vec<_>>())
            }
            Format::Terminal if !texts.is_empty() => format!("{}{total} in {subject}\n", texts.concat()),
            Format::Terminal | Format::Short | Format::Markdown => texts.concat(),
        };
        self.console.write(self.stream, output).map(|()| self.status)
    }
}
