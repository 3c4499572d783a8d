//! Runs the examples in a rule's file, with LF and with CRLF line ends.

use super::fix::apply_fixes;
use super::lint;
use crate::facts::{Author, Head, PullRequest, Size};
use crate::policy::{Policy, Sources};
use crate::rule::written::{Example, Tuning};
use crate::rule::{Level, Rule, RuleOptions, Safety, Source};
use crate::text::error::{SetupError, SourceFile};

/// The repository and number that every example's pull request has.
const REPOSITORY: &str = "octo/repo";
const NUMBER: u64 = 100;

#[derive(Default)]
pub struct ExampleResults {
    /// How many descriptions were tried.
    pub cases: usize,
    /// Each points at its example.
    pub failures: Vec<SetupError>,
}

pub fn run(source: &Source) -> Result<ExampleResults, SetupError> {
    let (written, file) = (source.written()?, source.file());
    let mut results = ExampleResults::default();
    for spanned in &written.example {
        let at_example = |error: SetupError| error.at(spanned.span()).in_file(&file);
        let example = spanned.get_ref();
        let (bad, good, fixed) = (&example.bad.0, &example.good.0, &example.fixed.0);
        if bad.is_empty() && good.is_empty() || !fixed.is_empty() && fixed.len() != bad.len() {
            return Err(at_example(SetupError::new(
                "an example needs a `bad` or a `good`, and `fixed` needs one text for each `bad`",
            )));
        }
        let policy = policy(source, example, &file).map_err(at_example)?;
        let bad_cases =
            bad.iter().enumerate().map(|(index, body)| (body, Expect::Fault(fixed.get(index).map(String::as_str))));
        for (body, expect) in bad_cases.chain(good.iter().map(|body| (body, Expect::Pass))) {
            results.cases += 1;
            results.failures.extend(
                ["\n", "\r\n"]
                    .iter()
                    .find_map(|line_end| run_case(&policy, example, body, expect, line_end).err())
                    .map(at_example),
            );
        }
    }
    Ok(results)
}

#[derive(Clone, Copy)]
enum Expect<'a> {
    Pass,
    /// With what the fixes make of it.
    Fault(Option<&'a str>),
}

/// A policy of this rule alone, turned on if it would be off.
fn policy(source: &Source, example: &Example, file: &SourceFile) -> Result<Policy, SetupError> {
    let tuning = Tuning { params: example.params.clone(), ..Tuning::default() };
    let tunings = [(&tuning, file)];
    let choices =
        RuleOptions { preset: example.preset.unwrap_or_default(), tunings: &tunings, ..RuleOptions::default() };
    let mut rule = Rule::compile(source.clone(), choices)?;
    if rule.severity.is_none() && !(example.severity.is_some() && rule.reports_requirements()) {
        rule = Rule::compile(source.clone(), RuleOptions { level: Some(Level::Error), ..choices })?;
    }
    let named = |name: &str, text: &Option<String>| {
        Some(SourceFile { name: format!("the example's {name}"), text: text.clone()? })
    };
    let sources = Sources {
        templates: Vec::from_iter(named("template", &example.template)),
        config: named("config", &example.config),
        ..Sources::default()
    };
    Policy::of(vec![rule], &sources, choices.preset)
}

fn run_case(
    policy: &Policy,
    example: &Example,
    body: &str,
    expect: Expect<'_>,
    line_end: &str,
) -> Result<(), SetupError> {
    let with_line_ends = |text: &str| text.replace("\r\n", "\n").replace('\n', line_end);
    let pull_request = PullRequest {
        body: with_line_ends(body),
        title: Some(example.title.clone().unwrap_or_default()),
        author: Some(Author::named(example.author.as_deref().unwrap_or("contributor"))),
        base: Some(example.base.clone().unwrap_or_else(|| "main".to_owned())),
        default_branch: Some("main".to_owned()),
        head: Some(Head { name: example.head.clone().unwrap_or_else(|| "topic".to_owned()), is_fork: false }),
        association: Some(example.association.clone().unwrap_or_else(|| "CONTRIBUTOR".to_owned())),
        size: Some(Size {
            files: example.changed_files.len() as u64,
            additions: example.additions,
            deletions: example.deletions,
        }),
        labels: Some(example.labels.clone()),
        files: Some(example.changed_files.clone()),
        number: Some(NUMBER),
        repository: Some(REPOSITORY.to_owned()),
        linked: Some(example.linked_issues.clone()),
        issues: example.issues.clone(),
        parents: example.parents.clone(),
        ..PullRequest::default()
    };
    let too_large = |exceeded| SetupError::new(format!("cannot run this example: {exceeded}"));
    let report = lint(policy, &pull_request).map_err(too_large)?;
    let body = &pull_request.body;
    let worst = report.worst();
    if let (Expect::Fault(_), Some(wanted), Some(got)) = (expect, example.severity, worst)
        && wanted != got
    {
        let error = SetupError::new(format!("wrong level: the bad example {body:?} gets `{}`", got.name()));
        return Err(error.help(format!("the example expects `{}`", wanted.name())));
    }
    match (expect, report.findings.first()) {
        (Expect::Pass, None) | (Expect::Fault(None), Some(_)) => Ok(()),
        (Expect::Pass, Some(finding)) => {
            Err(SetupError::new(format!("false alarm: the rule reports the good example {body:?}"))
                .help(format!("it says: {}", finding.message)))
        }
        (Expect::Fault(_), None) => {
            let help = report
                .skipped
                .first()
                .map_or("`prlint inspect` shows the nodes that a description has", |skipped| skipped.fact.reason());
            Err(SetupError::new(format!("missed fault: the rule passes the bad example {body:?}")).help(help))
        }
        (Expect::Fault(Some(fixed)), Some(_)) => {
            let applied = apply_fixes(policy, &pull_request, Safety::Unsafe).map_err(too_large)?;
            let (got, wanted) = (&applied.pull_request.body, with_line_ends(fixed));
            // A description of one line does not show which line ends it would have.
            if *got == wanted || !body.contains('\n') && with_line_ends(got) == wanted {
                return Ok(());
            }
            Err(SetupError::new(format!("wrong fix: {body:?} becomes {got:?}"))
                .help(format!("the example expects {wanted:?}")))
        }
    }
}
