//! What is left to do, as steps that can be followed line by line.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::layout::answer_place;
use crate::description::{Checklist, Description, NoteForm, NoteKind, Section, section_at};
use crate::markdown::starting_in;
use crate::node::Kind;
use crate::rule::written::Task;
use crate::rule::{Field, Finding, Severity};
use crate::template::{Asks, Choose, Holds};
use crate::text::span::Span;

/// This is also its JSON, which is a public contract.
#[derive(Serialize)]
pub struct Todo {
    /// From 1. For something to type, it is the last line before that, and 0 at the very top.
    pub line: Option<usize>,
    pub need: Task,
    pub section: Option<String>,
    pub ask: String,
    pub options: Vec<String>,
    /// It asks for the description proper, as a finding on the whole text does.
    #[serde(skip)]
    pub is_of_whole: bool,
}

/// In the order of the text. Notices ask for nothing.
pub(super) fn list(description: &Description<'_>, findings: &[Finding]) -> Vec<Todo> {
    let lister = Lister { description, findings };
    let wanted = findings.iter().filter(|finding| finding.severity > Severity::Notice);
    let is_placeholder = |finding: &&Finding| finding.node.is_some_and(|node| node.kind == Kind::Placeholder);
    let (placeholders, others): (Vec<&Finding>, Vec<&Finding>) = wanted.partition(is_placeholder);
    let mut todo: Vec<Todo> = others.into_iter().flat_map(|finding| lister.steps(finding)).collect();
    // A placeholder where an answer is due is a part of that step.
    let answers = todo.iter().enumerate().filter(|(_, step)| matches!(step.need, Task::Answer | Task::ReleaseNote));
    let mut by_section: FxHashMap<Option<usize>, usize> =
        answers.map(|(index, step)| (lister.section_of(step), index)).collect();
    for (finding, step) in
        placeholders.into_iter().flat_map(|finding| lister.steps(finding).into_iter().map(move |step| (finding, step)))
    {
        match by_section.remove(&lister.section_of(&step)).zip(finding.extent) {
            Some((index, span)) => {
                todo[index].ask += &format!(" Your answer takes the place of `{}`.", description.document.raw(span))
            }
            None => todo.push(step),
        }
    }
    // A heading that asks nothing of its own is answered by a tick in the list below it.
    let ticked_in = todo.iter().filter(|step| step.need == Task::Choice).filter_map(|step| lister.section_of(step));
    let around =
        |start: usize| section_at(&description.sections, start)?.enclosing.map(|index| &description.sections[index]);
    let settled: FxHashSet<usize> = ticked_in
        .filter_map(around)
        .filter(|outer| !outer.template_section.has_own_prompt && outer.template_section.holds.is_none())
        .map(|outer| outer.span.start)
        .collect();
    todo.retain(|step| {
        step.need != Task::Answer || lister.section_of(step).is_none_or(|start| !settled.contains(&start))
    });
    todo.sort_by_key(|step| (step.line.is_none(), step.line, step.need));
    todo.dedup_by(|a, b| (a.line, a.need) == (b.line, b.need) && (a.need != Task::Other || a.ask == b.ask));
    todo
}

pub(super) fn why(description: &Description<'_>) -> Todo {
    let lister = Lister { description, findings: &[] };
    let section = lister.section_that(|section| section.template_section.holds == Some(Holds::Description));
    lister.below(section, Task::Answer, "The commits give only their subjects. Say why this change is needed.")
}

struct Lister<'a> {
    description: &'a Description<'a>,
    findings: &'a [Finding],
}

impl Lister<'_> {
    fn steps(&self, finding: &Finding) -> Vec<Todo> {
        let start =
            finding.location.filter(|location| location.field == Field::Body).map(|location| location.span.start);
        let section = start.and_then(|start| section_at(&self.description.sections, start));
        let plain = Todo {
            line: start.map(|start| self.line(Some(start))),
            need: Task::Other,
            section: finding.section.clone(),
            ask: [&finding.message]
                .into_iter()
                .chain(&finding.added_help)
                .chain(&finding.help)
                .map(String::as_str)
                .collect::<Vec<_>>()
                .join(": "),
            options: Vec::new(),
            is_of_whole: false,
        };
        let steps = match finding.task {
            Task::Answer => self.answers(finding, section),
            Task::Command => {
                vec![self.command(
                    section.or_else(|| self.section_that(|section| section.template_section.asks == Asks::Command)),
                )]
            }
            Task::ReleaseNote => self.release_note().into_iter().collect(),
            Task::Choice => match finding.node.map(|node| (node.kind, node.index)) {
                Some((Kind::Checklist, index)) => self.choices(&self.description.checklists[index]),
                Some((Kind::Requirement | Kind::Demand, index)) => match self.description.checklist(index) {
                    Some(list) => self.choices(list),
                    None => self.tick(index).into_iter().collect(),
                },
                _ => {
                    let lists = self
                        .description
                        .checklists
                        .iter()
                        .filter(|list| list.span.is_some() && list.span == section.map(|own| own.span));
                    lists.flat_map(|list| self.choices(list)).collect()
                }
            },
            Task::Issue => {
                return vec![Todo {
                    need: plain.line.map_or(Task::Other, |_| Task::Issue),
                    options: start.and_then(|start| self.mended_line(start)).into_iter().collect(),
                    ..plain
                }];
            }
            Task::Other => Vec::new(),
        };
        if steps.is_empty() { vec![plain] } else { steps }
    }

    /// A group that is reported once has a step for each of its empty sections.
    fn answers(&self, finding: &Finding, section: Option<&Section<'_>>) -> Vec<Todo> {
        let Some(outer) = section else {
            let section = self.section_that(|section| section.template_section.holds == Some(Holds::Description));
            // Where there is an answer already, the finding says better than the template what it lacks.
            let help = finding.help.as_deref().filter(|help| self.description.filled && !help.contains('\n'));
            let step = || {
                help.map_or_else(
                    || self.answer(section),
                    |help| self.below(section, Task::Answer, &format!("{}: {help}", finding.message)),
                )
            };
            return finding.section.is_none().then(step).into_iter().collect();
        };
        let inner = starting_in(&self.description.sections, outer.span, |section| section.span);
        let is_due = |section: &&Section<'_>| {
            section.answer.is_none()
                && !section.template_section.is_optional()
                && section.template_section.asks.wants_words()
        };
        let due: Vec<&Section<'_>> = inner.iter().skip(1).filter(is_due).collect();
        let is_asking = |(index, section): &(usize, &&Section<'_>)| {
            section.template_section.has_own_prompt
                || due.get(*index).is_none_or(|next| !section.span.covers(next.span))
        };
        [&outer]
            .into_iter()
            .chain(&due)
            .enumerate()
            .filter(is_asking)
            .map(|(_, section)| self.answer(Some(section)))
            .collect()
    }

    fn answer(&self, section: Option<&Section<'_>>) -> Todo {
        if section.is_some_and(|section| section.template_section.asks == Asks::Command) {
            return self.command(section);
        }
        let holds = section.map_or(Some(Holds::Description), |section| section.template_section.holds);
        // A few words that only lead into a list ask nothing by themselves.
        let is_lead_in = |guidance: &&str| guidance.ends_with(':') && guidance.split(' ').count() <= MOST_LEAD_IN_WORDS;
        let guidance =
            section.map(|section| section.template_section.guidance.as_str()).filter(|guidance| !is_lead_in(guidance));
        let ask = match (guidance.unwrap_or_default(), holds) {
            ("", Some(Holds::Description)) => "What does this change, and why?",
            ("", Some(Holds::ReleaseNote)) => NOTE_ASK,
            ("", None) => "Write an answer, or N/A if it does not apply.",
            (guidance, _) => guidance,
        };
        let need = if holds == Some(Holds::ReleaseNote) { Task::ReleaseNote } else { Task::Answer };
        self.below(section, need, ask)
    }

    fn command(&self, section: Option<&Section<'_>>) -> Todo {
        let offered = || self.description.template.commands.iter().filter(|(_, value)| !value.is_empty());
        let has_kinds = offered().any(|(name, _)| name == "kind");
        let mut options: Vec<String> = offered()
            .filter(|(name, _)| name == "kind" || !has_kinds)
            .map(|(name, value)| format!("/{name} {value}"))
            .collect();
        options.dedup();
        Todo { options, ..self.below(section, Task::Command, "Type the command that fits, on a line of its own.") }
    }

    fn release_note(&self) -> Option<Todo> {
        let blank = self
            .description
            .notes
            .iter()
            .find(|note| note.read && note.kind == NoteKind::Blank && note.form != NoteForm::OneLine);
        let Some(blank) = blank else {
            let section = self.section_that(|section| {
                section.template_section.holds == Some(Holds::ReleaseNote) && section.answer.is_none()
            })?;
            return Some(self.answer(Some(section)));
        };
        let section = section_at(&self.description.sections, blank.span.start)
            .filter(|section| section.template_section.asks == Asks::ReleaseNote);
        Some(Todo { line: Some(self.line(Some(blank.span.start))), ..self.below(section, Task::ReleaseNote, NOTE_ASK) })
    }

    fn tick(&self, requirement: usize) -> Option<Todo> {
        let place = self.description.place_of(requirement)?;
        Some(Todo {
            line: Some(self.line(Some(place.start))),
            need: Task::Choice,
            section: self.description.template_section_of(requirement).map(|section| section.name.clone()),
            ask: format!("Tick this once it is true: {}", self.description.document.shown(place)),
            options: Vec::new(),
            is_of_whole: false,
        })
    }

    fn choices(&self, list: &Checklist) -> Vec<Todo> {
        let Description { sections, document, .. } = self.description;
        let step = |checkbox: &Span, ask: String, options: Vec<String>| Todo {
            line: Some(self.line(Some(checkbox.start))),
            need: Task::Choice,
            section: list.section.map(|index| sections[index].template_section.name.clone()),
            ask,
            options,
            is_of_whole: false,
        };
        let tick = |open: &Span| {
            step(open, format!("Tick this once it is true, or add N/A after it: {}", document.shown(*open)), Vec::new())
        };
        match (list.choose, list.open_boxes.first()) {
            (Choose::All, _) => list.open_boxes.iter().map(tick).collect(),
            (_, Some(first)) if list.ticked == 0 => {
                vec![step(first, "Tick the box that applies.".to_owned(), list.options.clone())]
            }
            _ => Vec::new(),
        }
    }

    /// The keyword's line with its fixes made, unless they only delete it.
    fn mended_line(&self, offset: usize) -> Option<String> {
        let document = &self.description.document;
        let line = Some(document.line_at(offset).span).filter(|line| line.len() <= LONGEST_OPTION)?;
        let first = self.findings.partition_point(|finding| {
            finding.location.is_some_and(|location| location.field == Field::Title || location.span.start < line.start)
        });
        let on_line = self.findings[first..]
            .iter()
            .take_while(|finding| finding.location.is_some_and(|location| location.span.start <= line.end));
        let fixes = on_line.filter(|finding| finding.task == Task::Issue).map(|finding| finding.fix.as_ref());
        let edits: Vec<_> = fixes.collect::<Option<Vec<_>>>()?.into_iter().flat_map(|fix| &fix.edits).collect();
        if edits.iter().any(|edit| edit.start > line.end) {
            return Some(edits.iter().map(|edit| edit.replacement.as_str()).collect::<Vec<_>>().join(", "));
        }
        let (mut text, mut copied) = (String::new(), line.start);
        for edit in edits {
            text += document.raw(Span::new(copied, edit.start));
            text += &edit.replacement;
            copied = edit.end;
        }
        Some(text + document.raw(Span::new(copied, line.end))).filter(|text| !text.is_empty())
    }

    fn below(&self, section: Option<&Section<'_>>, need: Task, ask: &str) -> Todo {
        let name = |section: &Section<'_>| match section.template_index {
            Some(_) => section.template_section.name.clone(),
            None => self.description.document.display_name(section.label.name),
        };
        let line = Some(self.line(answer_place(self.description, section)));
        let is_of_whole = section.is_none_or(|section| section.template_section.holds == Some(Holds::Description));
        Todo { line, need, section: section.map(name), ask: ask.to_owned(), options: Vec::new(), is_of_whole }
    }

    /// Where the section starts that a step's line is in.
    fn section_of(&self, step: &Todo) -> Option<usize> {
        let line = self.description.document.lines.get(step.line?.checked_sub(1)?)?;
        section_at(&self.description.sections, line.span.end).map(|section| section.span.start)
    }

    fn line(&self, offset: Option<usize>) -> usize {
        offset.map_or(0, |offset| self.description.document.line_index(offset) + 1)
    }

    fn section_that(&self, test: impl Fn(&Section<'_>) -> bool) -> Option<&Section<'_>> {
        self.description.sections.iter().find(|section| test(section))
    }
}

const MOST_LEAD_IN_WORDS: usize = 5;
const NOTE_ASK: &str = "Write one line for users of the project, or NONE if they will not notice the change.";
/// A longer line is not offered back with its fixes, which keeps the work linear.
const LONGEST_OPTION: usize = 2_000;
