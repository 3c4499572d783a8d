//! The JSON format, which is a public contract and has every finding.

use serde::Serialize;

use super::Outcome;
use crate::lint::ReleaseNote;
use crate::rule::{Field, Fix, Location, Severity};
use crate::text::{PublicName, escape};

#[derive(Serialize)]
struct LintResult<'a> {
    source: &'a str,
    passed: bool,
    exempt: Option<&'a str>,
    diagnostics: Vec<Diagnostic<'a>>,
    skipped: Vec<Skipped<'a>>,
    release_note: Option<FirstNote<'a>>,
    release_notes: &'a [ReleaseNote],
    closes: &'a [String],
}

#[derive(Serialize)]
struct Diagnostic<'a> {
    rule: &'a str,
    severity: Severity,
    message: &'a str,
    help: Option<String>,
    location: Option<LineRange>,
    fix: Option<&'a Fix>,
}

#[derive(Serialize)]
struct LineRange {
    field: Field,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    start: usize,
    end: usize,
}

#[derive(Serialize)]
struct Skipped<'a> {
    rule: &'a str,
    reason: &'a str,
}

#[derive(Serialize)]
struct FirstNote<'a> {
    kind: &'a str,
    text: &'a str,
}

/// The whole document, from what [`result`] made of each outcome.
pub fn document(results: &[String]) -> String {
    format!("{{\"version\":1,\"results\":[{}]}}\n", results.join(","))
}

pub fn result(outcome: &Outcome) -> String {
    let (report, locator) = (&outcome.report, outcome.locator());
    let place = |location @ Location { field, span }: Location| {
        let (start, end) = (locator.start(location), locator.of(field).at(span.end));
        LineRange {
            field,
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            start: span.start,
            end: span.end,
        }
    };
    let diagnostics = report.findings.iter().map(|finding| Diagnostic {
        rule: &finding.rule,
        severity: finding.severity,
        message: &finding.message,
        help: finding.full_help(),
        location: finding.location.map(place),
        fix: finding.fix.as_ref(),
    });
    let result = LintResult {
        source: &outcome.source,
        passed: outcome.passed,
        exempt: report.exempt.as_deref(),
        diagnostics: diagnostics.collect(),
        skipped: report
            .skipped
            .iter()
            .map(|skipped| Skipped { rule: &skipped.rule, reason: skipped.fact.reason() })
            .collect(),
        release_note: report.release_notes.first().map(|note| FirstNote { kind: note.kind.name(), text: &note.text }),
        release_notes: &report.release_notes,
        closes: &report.closes,
    };
    // Serializing fails only on a map whose keys are not strings, and there is no map here.
    escape::json(serde_json::to_string(&result).unwrap_or_default())
}
