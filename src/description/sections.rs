//! Sections: how they nest, and whether each has an answer.

use std::borrow::Cow;

use super::authorship::Authorship;
use super::outline::SectionStart;

use crate::language::{CATCH_ALL, ISSUE, NEUTRAL, NONE, NormalizedText};
use crate::markdown::{Document, Label, LabelStyle, Line, fingerprint, starting_in};
use crate::template::{Asks, Evidence, Holds, Need, Template, TemplateSection, is_note_tag};
use crate::text::span::Span;

/// Why a section counts as filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Written,
    Pruned,
    Command,
    Ticked,
    Default,
    Preamble,
    Subsection,
    Repeat,
}

impl Answer {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Written => "the author wrote or ticked something in it",
            Self::Pruned => "its list of choices was pruned",
            Self::Command => "it has a command",
            Self::Ticked => "it has a ticked box",
            Self::Default => "it keeps the template's default",
            Self::Preamble => "prose stands above the first heading",
            Self::Subsection => "a subsection has an answer",
            Self::Repeat => "the same heading has an answer elsewhere",
        }
    }
}

pub struct Section<'t> {
    /// From its heading to the end of its last subsection.
    pub span: Span,
    pub heading: Span,
    pub label: Label,
    /// What stands between the heading and the next one of any level.
    pub own: Span,
    pub prompt: Cow<'t, TemplateSection>,
    /// An index into the template's prompts.
    pub template_index: Option<usize>,
    /// Why it counts as filled.
    pub answer: Option<Answer>,
    parent: Option<usize>,
}

impl Section<'_> {
    /// Everything but the heading.
    pub fn content(&self) -> Span {
        Span::new(self.own.start, self.span.end)
    }

    pub(super) fn is_pruned(&self) -> bool {
        self.answer == Some(Answer::Pruned)
    }
}

/// The last section that starts at or before `offset`.
pub(super) fn section_at<'s, 't>(sections: &'s [Section<'t>], offset: usize) -> Option<&'s Section<'t>> {
    sections[..sections.partition_point(|section| section.span.start <= offset)].last()
}

pub(super) fn build<'t>(
    document: &Document<'_>,
    template: &'t Template,
    starts: &[SectionStart],
    authorship: &Authorship,
    commands: &[Span],
) -> Vec<Section<'t>> {
    let mut sections: Vec<Section<'t>> = Vec::with_capacity(starts.len());
    let mut open: Vec<usize> = Vec::new();
    for (index, start) in starts.iter().enumerate() {
        let (line, label) = (&document.lines[start.head.line], start.head.label);
        let end = starts.get(index + 1).map_or(document.whole().end, |next| document.lines[next.head.line].span.start);
        let own = Span::new(label.rest.start, end);
        let has_rest = !document.content(label.rest).is_empty();
        open.truncate(enclosing(&sections, &open, start, template));
        let prompt = prompt_for(document, template, start, own);
        let span = Span::new(line.span.start, end).trimmed(document.source());
        open.iter().for_each(|&outer| sections[outer].span.end = span.end);
        sections.push(Section {
            span,
            heading: Span::new(line.span.start, if has_rest { label.rest.start } else { line.span.end })
                .trimmed(document.source()),
            answer: answer(document, own, &prompt, authorship, commands),
            parent: open.last().copied(),
            template_index: start.prompt,
            label,
            own,
            prompt,
        });
        open.push(index);
    }
    answer_from_preamble(document, template, &mut sections, authorship);
    share_answers(&mut sections, template);
    sections
}

fn prompt_for<'t>(
    document: &Document<'_>,
    template: &'t Template,
    start: &SectionStart,
    own: Span,
) -> Cow<'t, TemplateSection> {
    if let Some(index) = start.prompt {
        return Cow::Borrowed(&template.sections[index]);
    }
    if template.name.is_some() {
        return Cow::Owned(TemplateSection {
            need: Need::Optional,
            evidence: Evidence::NotInTemplate,
            ..TemplateSection::default()
        });
    }
    let mut prompt = TemplateSection::from_heading(document, &start.head);
    if document.blocks_in(own).iter().any(|block| is_note_tag(document.raw(block.tag))) {
        prompt.asks = Asks::ReleaseNote;
    }
    Cow::Owned(prompt)
}

/// How many of the `open` sections stay open around `start`.
fn enclosing(sections: &[Section<'_>], open: &[usize], start: &SectionStart, template: &Template) -> usize {
    let has_template = template.name.is_some();
    if let Some(prompt) = start.prompt.filter(|_| has_template) {
        // The template's own nesting holds, whatever levels the author typed.
        let ancestors =
            || std::iter::successors(template.sections[prompt].parent, |&outer| template.sections[outer].parent);
        let encloses = |&index: &usize| ancestors().any(|ancestor| Some(ancestor) == sections[index].template_index);
        return open.iter().rposition(encloses).map_or(0, |last| last + 1);
    }
    let style = start.head.label.style;
    let is_closed = |&index: &usize| match (sections[index].label.style, style) {
        // People paste a whole write-up, with headings of its own, where the description belongs.
        _ if has_template
            && sections[index].prompt.holds == Some(Holds::Description)
            && sections[index].answer.is_none() =>
        {
            false
        }
        (LabelStyle::Heading(outer), LabelStyle::Heading(level)) => outer >= level,
        (LabelStyle::Heading(_), _) => false,
        // A heading below a label that has no answer yet begins that answer.
        (_, LabelStyle::Heading(_)) => sections[index].answer.is_some(),
        _ => !has_template || sections[index].template_index.is_none(),
    };
    open.iter().position(is_closed).unwrap_or(open.len())
}

fn answer(
    document: &Document<'_>,
    own: Span,
    prompt: &TemplateSection,
    authorship: &Authorship,
    commands: &[Span],
) -> Option<Answer> {
    if authorship.touches(own) {
        return Some(Answer::Written);
    }
    let lines = document.lines_in(own);
    let is_option =
        |line: &&Line| !line.words.is_empty() && prompt.choices.contains(&fingerprint(document.words_on(line)));
    if !prompt.choices.is_empty() && (1..prompt.choices.len()).contains(&lines.iter().filter(is_option).count()) {
        return Some(Answer::Pruned);
    }
    if !starting_in(commands, own, |&command| command).is_empty() {
        return Some(Answer::Command);
    }
    if starting_in(&document.checkboxes, own, |checkbox| checkbox.span).iter().any(|checkbox| checkbox.checked) {
        return Some(Answer::Ticked);
    }
    let rest_of_heading = Span::new(own.start, document.line_at(own.start).span.end);
    let unboxed = lines.iter().filter(|line| !line.boxed && prompt.choices.is_empty()).map(|line| line.content);
    let is_default = |span: Span| {
        (1..40).contains(&span.len()) && NONE.is(&NormalizedText::new(document.raw(document.content(span))))
    };
    unboxed.chain([document.content(rest_of_heading)]).any(is_default).then_some(Answer::Default)
}

fn answer_from_preamble(
    document: &Document<'_>,
    template: &Template,
    sections: &mut [Section<'_>],
    authorship: &Authorship,
) {
    let first = sections.iter().find(|section| section.template_index.is_some() || template.name.is_none());
    let preamble = Span::new(0, first.map_or(0, |section| section.span.start));
    let Some(section) = sections.iter_mut().find(|section| section.prompt.holds == Some(Holds::Description)) else {
        return;
    };
    if section.answer.is_none()
        && document.lines_in(preamble).iter().any(|line| is_authors_prose(document, line, authorship))
    {
        section.answer = Some(Answer::Preamble);
    }
}

/// Whether the author says something here, beyond a reference, trailer, command or checkbox.
pub(super) fn is_authors_prose(document: &Document<'_>, line: &Line, authorship: &Authorship) -> bool {
    if !line.is_prose() || line.boxed || authorship.words_in(line.span) == 0 {
        return false;
    }
    let text = document.shown(line.content);
    let first = text.split(' ').next().unwrap_or_default();
    let is_trailer = first.ends_with(':') && first.contains('-');
    let words: Vec<&str> = text.split(' ').filter(|word| !word.contains(['#', '@']) && !word.contains("://")).collect();
    let said = NormalizedText::new(&words.join(" "));
    let points = words.len() < text.split(' ').count();
    let only_points = said.as_str().is_empty() || points && (said.is_made_of(ISSUE | CATCH_ALL, NEUTRAL));
    !(is_trailer || first.starts_with('/') || only_points)
}

/// An answer also fills the sections around it, and any repeat of its own heading.
fn share_answers(sections: &mut [Section<'_>], template: &Template) {
    let mut answered = vec![false; template.sections.len()];
    for index in (0..sections.len()).rev() {
        let Section { answer, parent, template_index, .. } = sections[index];
        let is_authors_heading = template_index.is_none() && template.name.is_some();
        if let Some(parent) = parent.filter(|_| answer.is_some() || is_authors_heading) {
            sections[parent].answer.get_or_insert(Answer::Subsection);
        }
        if let Some(prompt) = template_index {
            answered[prompt] |= answer.is_some();
        }
    }
    for section in sections.iter_mut().filter(|section| section.template_index.is_some_and(|prompt| answered[prompt])) {
        section.answer.get_or_insert(Answer::Repeat);
    }
}
