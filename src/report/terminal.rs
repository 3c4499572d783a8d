//! Findings as a compiler draws them.
//!
//! annotate-snippets is slow on a whole text, prints long lines whole and panics on a bad span, so
//! it is handed only a few short, escaped lines.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Patch, Renderer, Snippet};

use super::position::Positions;
use super::{Locator, Outcome, counted, split_help};
use crate::lint::Skipped;
use crate::rule::{Edit, Field, Finding, Fix, Location, Safety, Severity};
use crate::text::escape::{self, Excerpt};
use crate::text::span::Span;

/// Lines longer than this many characters are cut around the finding.
const WIDTH: usize = 120;
const MOST_LINES: usize = 6;
const MOST_PATCHED_LINES: usize = 16;

pub fn render(outcome: &Outcome, color: bool) -> String {
    let (source, locator, report) = (escape::line(&outcome.source), outcome.locator(), &outcome.report);
    let renderer = renderer(color);
    let (findings, more) = outcome.shown();
    let mut drawn: String =
        findings.into_iter().map(|finding| renderer.render(&groups(finding, &source, &locator)) + "\n\n").collect();
    let mut note = |text: String| drawn.push_str(&format!("note: {}\n", escape::line(&text)));
    if more > 0 {
        note(format!("{source} has {}; --format json has all", counted(more, "more finding")));
    }
    if let Some(reason) = &report.exempt {
        note(format!("{source} was not checked, because {reason}"));
    }
    if outcome.pull_request.draft && report.count(Severity::Error) > 0 {
        note(format!("{source} is a draft, so it does not fail"));
    }
    // A skipped hint is not worth a line on every local run. A skipped error is.
    for Skipped { rule, fact, .. } in report.skipped.iter().filter(|skipped| skipped.severity == Severity::Error) {
        note(format!("{source}: `{rule}` was skipped, because {}", fact.reason()));
    }
    drawn
}

/// Just the underlined lines, with no colour, for formats that quote them.
pub(super) fn excerpt(finding: &Finding, locator: &Locator<'_>) -> Option<String> {
    let window = Window::around(finding.location?, locator);
    let drawn = renderer(false).render(&[Group::with_level(Level::ERROR).element(window.snippet(finding))]);
    Some(drawn.lines().filter(|line| line.trim() != "|").collect::<Vec<_>>().join("\n"))
}

fn renderer(color: bool) -> Renderer {
    // Lines are cut here, where their width in characters is known, so it need never cut one.
    if color { Renderer::styled() } else { Renderer::plain() }.term_width(10 * WIDTH)
}

fn groups<'a>(finding: &'a Finding, source: &'a str, locator: &Locator<'_>) -> Vec<Group<'a>> {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Notice => Level::NOTE.with_name("notice"),
    };
    let mut groups = Vec::new();
    let mut group =
        Group::with_title(level.clone().primary_title(escape::line(&finding.message)).id(finding.rule.as_str()));
    group = match finding.location {
        None => group.element(Origin::path(source)),
        Some(location) => {
            let (window, start) = (Window::around(location, locator), locator.start(location));
            let path = if location.field == Field::Title { format!("{source} (title)") } else { source.to_owned() };
            if window.is_cut {
                // A snippet would count the column from the cut.
                groups.push(group.element(Origin::path(path).line(start.line).char_column(start.column)));
                Group::with_level(level).element(window.snippet(finding))
            } else {
                group.element(window.snippet(finding).path(path))
            }
        }
    };
    if let Some((advice, sample)) = finding.help.as_deref().map(split_help) {
        let sample = sample.map(|sample| format!("\n{}", escape::lines(sample)));
        group = group.element(Level::HELP.message(escape::line(advice) + &sample.unwrap_or_default()));
    }
    group = group.elements(finding.added_help.iter().map(|help| Level::HELP.message(escape::line(help))));
    group = group.elements(finding.notes.iter().map(|note| Level::NOTE.message(escape::line(note))));
    let offer = |fix: &Fix| {
        if fix.safety == Safety::Safe {
            "`--fix` makes this change"
        } else {
            "`--fix --unsafe-fixes` makes this change"
        }
    };
    match finding.fix.as_ref().map(|fix| (offer(fix), patch(fix, locator.of(Field::Body)))) {
        Some((offer, Some(patch))) => groups.extend([group, Level::HELP.secondary_title(offer).element(patch)]),
        Some((offer, None)) => groups.push(group.element(Level::NOTE.message(offer))),
        None => groups.push(group),
    }
    groups
}

/// The few lines that a finding is drawn on.
struct Window {
    text: String,
    span: Span,
    first_line: usize,
    /// The start of its first line is missing.
    is_cut: bool,
}

impl Window {
    fn around(Location { field, span }: Location, locator: &Locator<'_>) -> Self {
        let positions = locator.of(field);
        let (text, first_line) = (positions.text, positions.at(span.start).line);
        let last_line = positions.at(span.end.saturating_sub(1).max(span.start)).line;
        let fits = last_line - first_line < MOST_LINES && is_narrow(positions.lines(first_line, last_line).of(text));
        let lines = positions.lines(first_line, if fits { last_line } else { first_line });
        let mut kept = lines;
        if !is_narrow(lines.of(text)) {
            let before = Span::new(lines.start, span.start).of(text).char_indices().rev().nth(WIDTH / 3);
            kept.start += before.map_or(0, |(at, _)| at);
            kept.end = kept.of(text).char_indices().nth(WIDTH).map_or(kept.end, |(at, _)| kept.start + at);
        }
        let (head, tail) =
            (if kept.start > lines.start { "…" } else { "" }, if kept.end < lines.end { "…" } else { "" });
        let excerpt = Excerpt::new(&format!("{head}{}{tail}", kept.of(text)));
        let inside = |offset: usize| head.len() + offset.clamp(kept.start, kept.end) - kept.start;
        Self {
            span: excerpt.locate(Span::new(inside(span.start), inside(span.end))),
            text: excerpt.text,
            first_line,
            is_cut: !head.is_empty(),
        }
    }

    fn snippet<'a>(self, finding: &Finding) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
        let annotation =
            AnnotationKind::Primary.span(self.span.range()).label(finding.label.as_deref().map(escape::line));
        Snippet::source(self.text).line_start(self.first_line).fold(false).annotation(annotation)
    }
}

/// The fix as a patch, unless that would be too large to read.
fn patch<'a>(fix: &Fix, positions: &Positions<'_>) -> Option<Snippet<'a, Patch<'a>>> {
    let (first, last) = (positions.at(fix.edits.first()?.start).line, positions.at(fix.edits.last()?.end).line);
    let lines = positions.lines(first, last);
    let is_small = |text: &str| is_narrow(text) && text.lines().count() <= MOST_PATCHED_LINES;
    if last - first > MOST_PATCHED_LINES
        || !is_narrow(lines.of(positions.text))
        || !fix.edits.iter().all(|edit| is_small(&edit.replacement))
    {
        return None;
    }
    let excerpt = Excerpt::new(lines.of(positions.text));
    let locate = |edit: &Edit| excerpt.locate(Span::new(edit.start - lines.start, edit.end - lines.start)).range();
    let mut patches: Vec<(Range<usize>, String)> =
        fix.edits.iter().map(|edit| (locate(edit), escape::lines(&edit.replacement))).collect();
    // annotate-snippets garbles edits that span lines, unless they are one edit of whole lines.
    if patches
        .iter()
        .any(|(range, text)| text.contains('\n') || patches.len() > 1 && excerpt.text[range.clone()].contains('\n'))
    {
        let mut fixed = excerpt.text.clone();
        patches.iter().rev().for_each(|(range, text)| fixed.replace_range(range.clone(), text));
        patches = vec![(0..excerpt.text.len(), fixed)];
    }
    Some(
        Snippet::source(excerpt.text)
            .line_start(first)
            .patches(patches.into_iter().map(|(range, text)| Patch::new(range, text))),
    )
}

fn is_narrow(text: &str) -> bool {
    text.len() <= 4 * WIDTH * MOST_PATCHED_LINES
        && text.split(['\n', '\r']).all(|line| line.chars().nth(WIDTH).is_none())
}
