//! Sections: how they nest, and how an answer in one counts for another.

use std::borrow::Cow;

use super::answers::{Answer, Reading};
use super::authorship::is_generic;
use super::outline::SectionStart;
use crate::language::DESCRIPTION;
use crate::markdown::{Label, LabelStyle, Line};
use crate::template::{About, Asks, Evidence, Holds, Need, Template, TemplateSection, is_note_tag};
use crate::text::span::Span;

pub struct Section<'t> {
    /// From its heading to the end of its last subsection.
    pub span: Span,
    pub heading: Span,
    pub label: Label,
    /// What stands between the heading and the next one of any level.
    pub own: Span,
    /// What the template, or else the heading itself, asks.
    pub template_section: Cow<'t, TemplateSection>,
    /// An index into the template's sections.
    pub template_index: Option<usize>,
    /// Why it counts as filled.
    pub answer: Option<Answer>,
    pub enclosing: Option<usize>,
}

impl Section<'_> {
    /// Everything but the heading.
    pub fn content(&self) -> Span {
        Span::new(self.own.start, self.span.end)
    }
}

/// The last section that starts at or before `offset`.
pub fn section_at<'s, 't>(sections: &'s [Section<'t>], offset: usize) -> Option<&'s Section<'t>> {
    sections[..sections.partition_point(|section| section.span.start <= offset)].last()
}

/// `commands` are those that Prow obeys.
pub(super) fn build<'t>(
    reading: Reading<'_>,
    template: &'t Template,
    starts: &[SectionStart],
    commands: &[Span],
) -> Vec<Section<'t>> {
    let document = reading.document;
    let mut sections: Vec<Section<'t>> = Vec::with_capacity(starts.len());
    let mut open: Vec<usize> = Vec::new();
    for (index, start) in starts.iter().enumerate() {
        let (line, label) = (&document.lines[start.head.line], start.head.label);
        let end = starts.get(index + 1).map_or(document.whole().end, |next| document.lines[next.head.line].span.start);
        let own = Span::new(label.rest.start, end);
        let has_rest = !document.content(label.rest).is_empty();
        open.truncate(still_open(&sections, &open, start, template));
        let asked = start.template_index.map_or_else(
            || Cow::Owned(asked_by_heading(reading, start, own)),
            |index| Cow::Borrowed(&template.sections[index]),
        );
        let span = Span::new(line.span.start, end).trimmed(document.source());
        open.iter().for_each(|&outer| sections[outer].span.end = span.end);
        sections.push(Section {
            span,
            heading: Span::new(line.span.start, if has_rest { label.rest.start } else { line.span.end })
                .trimmed(document.source()),
            answer: reading.answer(own, &asked, commands),
            enclosing: open.last().copied(),
            template_index: start.template_index,
            label,
            own,
            template_section: asked,
        });
        open.push(index);
    }
    answer_from_preamble(reading, &mut sections);
    share_answers(&mut sections, template);
    sections
}

fn asked_by_heading(
    Reading { document, template, authorship }: Reading<'_>,
    start: &SectionStart,
    own: Span,
) -> TemplateSection {
    if template.name.is_some() || template.is_literal || authorship.is_generated(start.head.label.name) {
        return TemplateSection {
            need: Need::Optional,
            evidence: Evidence::NotInTemplate,
            ..TemplateSection::default()
        };
    }
    let mut asked = TemplateSection::from_heading(document, &start.head);
    if document.blocks_in(own).iter().any(|block| is_note_tag(document.raw(block.tag))) {
        asked.asks = Asks::ReleaseNote;
    }
    asked
}

/// How many of the `open` sections stay open around `start`.
fn still_open(sections: &[Section<'_>], open: &[usize], start: &SectionStart, template: &Template) -> usize {
    let has_template = template.name.is_some();
    if let Some(template_index) = start.template_index.filter(|_| has_template) {
        // The template's own nesting holds, whatever levels the author typed.
        let ancestors = || {
            std::iter::successors(template.sections[template_index].enclosing, |&outer| {
                template.sections[outer].enclosing
            })
        };
        let encloses = |&index: &usize| ancestors().any(|ancestor| Some(ancestor) == sections[index].template_index);
        return open.iter().rposition(encloses).map_or(0, |last| last + 1);
    }
    let style = start.head.label.style;
    let is_closed = |&index: &usize| match (sections[index].label.style, style) {
        (LabelStyle::Heading(outer), LabelStyle::Heading(level)) => outer >= level,
        (LabelStyle::Heading(_), _) => false,
        // A heading below a label that has no answer yet begins that answer.
        (_, LabelStyle::Heading(_)) => sections[index].answer.is_some(),
        _ => !has_template || sections[index].template_index.is_none(),
    };
    open.iter().position(is_closed).unwrap_or(open.len())
}

fn answer_from_preamble(reading: Reading<'_>, sections: &mut [Section<'_>]) {
    let first = sections.iter().find(|section| section.template_index.is_some() || reading.template.name.is_none());
    let preamble = Span::new(0, first.map_or(0, |section| section.span.start));
    let Some(section) = sections.iter_mut().find(|section| section.template_section.holds == Some(Holds::Description))
    else {
        return;
    };
    if section.answer.is_none() && reading.document.lines_in(preamble).iter().any(|line| reading.is_authors_prose(line))
    {
        section.answer = Some(Answer::Preamble);
    }
}

/// An answer also fills the template's section above it, the sections around it that ask nothing of
/// their own, and any repeat of its heading.
fn share_answers(sections: &mut [Section<'_>], template: &Template) {
    let (mut answered, mut is_answered_below) = (vec![false; template.sections.len()], false);
    for index in (0..sections.len()).rev() {
        let section = &mut sections[index];
        if section.template_index.is_none() {
            is_answered_below |= section.answer.is_some() && template.name.is_some();
        } else if std::mem::take(&mut is_answered_below) {
            section.answer.get_or_insert(Answer::AddedHeading);
        }
        let Section { answer, enclosing, template_index, .. } = *section;
        if let Some(enclosing) =
            enclosing.filter(|&enclosing| answer.is_some() && !sections[enclosing].template_section.has_own_prompt)
        {
            sections[enclosing].answer.get_or_insert(Answer::Subsection);
        }
        if let Some(index) = template_index {
            answered[index] |= answer.is_some();
        }
    }
    for section in sections.iter_mut().filter(|section| section.template_index.is_some_and(|index| answered[index])) {
        section.answer.get_or_insert(Answer::Repeat);
    }
}

/// See `Description::explains_change`.
pub(super) fn explain_change(reading: Reading<'_>, sections: &[Section<'_>]) -> bool {
    let document = reading.document;
    let is_said = |line: &Line| reading.is_authors_prose(line) && !is_generic(document, line.content);
    let has_answer = |span: Span| {
        let rest = document.content(Span::new(span.start, document.line_at(span.start).span.end));
        span.start > 0 && reading.authorship.words_in(rest) > 0 && !is_generic(document, rest)
            || document.lines_in(span).iter().any(is_said)
    };
    let is_on_change = |section: &&Section<'_>| match section.template_index {
        Some(_) => section.template_section.about == Some(About::Change),
        None => DESCRIPTION.is_in(&document.phrasing(&document.shown(section.label.name))),
    };
    has_answer(Span::new(0, sections.first().map_or(document.whole().end, |first| first.span.start)))
        || sections.iter().filter(is_on_change).any(|section| {
            section.answer == Some(Answer::AddedHeading)
                || has_answer(if section.template_section.has_own_prompt { section.own } else { section.content() })
        })
}
