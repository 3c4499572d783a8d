//! What a section's place among the others changes in what it asks.

use super::ask::{About, Asks, Holds, Need, Shape};
use super::cue::Cues;
use super::evidence::Evidence;
use super::guidance::{self, Guidance};
use super::outline::Heading;
use super::section::TemplateSection;
use super::sentences::Sentence;
use crate::markdown::{Document, LabelStyle};
use crate::text::error::SetupError;
use crate::text::span::Span;

/// `regions` has the span and the sentences of each section, after those of the text above the first.
pub(super) fn read_sections(
    cues: Cues,
    document: &Document<'_>,
    heads: &[Heading],
    regions: &[(Span, Vec<Sentence>)],
    footer: usize,
) -> Result<Vec<TemplateSection>, SetupError> {
    let preamble = document.comments_in(regions[0].0);
    if let Some(stray) = preamble.iter().find(|comment| {
        guidance::directive(document, comment.inner).is_some() && guidance::box_directive(document, comment).is_none()
    }) {
        let error =
            SetupError::new("this directive is not in a section").help("move it under the heading that it is about");
        return Err(error.at(document.normalized.original(stray.span)));
    }
    let (mut sections, mut open) = (Vec::<TemplateSection>::new(), Vec::<usize>::new());
    for (index, head) in heads.iter().enumerate() {
        let (region, sentences) = &regions[index + 1];
        let guidance = Guidance::read(document, head, (*region, sentences), footer);
        let mut section = TemplateSection::read(cues, document, head, &guidance)?;
        // A `<summary>` ends the section before it, unless that section has nothing else in it.
        let ends_all = head.label.style == LabelStyle::Summary
            && (section.asks != Asks::Text || !sections.last().is_some_and(|last| last.is_bare));
        open.retain(|&outer| sections[outer].level < section.level);
        if open.last().is_some_and(|&outer| sections[outer].is_optional()) && !section.is_optional() {
            let is_required = section.need == Need::Required && matches!(head.label.style, LabelStyle::Heading(_));
            section.settle(cues, &[(Shape::InOptionalSection, true), (Shape::RequiredHeading, is_required)]);
        }
        open.retain(|_| !ends_all);
        section.start = region.start;
        section.enclosing = open.last().copied();
        // What sits in a section on testing or on AI is a part of that question.
        let outer_question =
            section.enclosing.and_then(|outer| sections[outer].about).filter(|&about| about != About::Change);
        section.about = outer_question.or(section.about);
        open.push(index);
        sections.push(section);
    }
    settle_groups(cues, &mut sections);
    settle_description(cues, &mut sections);
    Ok(sections)
}

/// A heading that only groups other sections asks for no more, and no less, than they do.
fn settle_groups(cues: Cues, sections: &mut [TemplateSection]) {
    // The firmest need among each section's children that ask for words.
    let mut firmest: Vec<Option<Need>> = vec![None; sections.len()];
    // The question that all its required children put, if they agree.
    let mut shared: Vec<Option<Option<About>>> = vec![None; sections.len()];
    for index in (0..sections.len()).rev() {
        let section = &mut sections[index];
        if !section.is_optional() {
            let shapes = [
                (Shape::OnlyOptionalInside, firmest[index] == Some(Need::Optional)),
                (Shape::RequiredInside, firmest[index] == Some(Need::Required)),
                (Shape::PlainQuestion, section.need == Need::Required && section.asks == Asks::Text),
                (Shape::OwnPrompt, section.has_own_prompt),
                (
                    Shape::Bare,
                    (section.is_bare
                        || section.is_silent && section.need == Need::Unsure && section.asks == Asks::Text)
                        && section.holds.is_none(),
                ),
            ];
            section.settle(cues, &shapes);
        }
        if section.evidence.is_borrowed() {
            section.about = shared[index].flatten();
        }
        let need = if section.asks.wants_words() { section.need } else { Need::Optional };
        // A line such as `Issue: #` is part of its section's text, and does not make that a group.
        let is_slot = section.asks == Asks::Issue && section.level == LabelStyle::Plain.level();
        if let Some(enclosing) = section.enclosing.filter(|_| !is_slot) {
            firmest[enclosing] = firmest[enclosing].max(Some(need));
            if need == Need::Required {
                let about = section.about;
                shared[enclosing] = Some(about.filter(|_| shared[enclosing].is_none_or(|other| other == about)));
            }
        }
    }
}

/// Leaves [`Holds::Description`] on the first section that asks for one.
fn settle_description(cues: Cues, sections: &mut [TemplateSection]) {
    let mut prose = sections.iter_mut().filter(|section| section.asks == Asks::Text);
    if let (Some(only), None) = (prose.next(), prose.next()) {
        let is_catch_all = only.evidence.clue().is_some_and(|clue| clue.is_catch_all);
        only.settle(cues, &[(Shape::OnlyProse, true), (Shape::CatchAll, is_catch_all)]);
    }
    let mut on_change =
        sections.iter_mut().filter(|section| section.about == Some(About::Change) && section.asks == Asks::Text);
    if let (Some(only), None) = (on_change.next(), on_change.next())
        && only.evidence == Evidence::NoCue
    {
        only.settle(cues, &[(Shape::OnlyDescription, only.is_called_description)]);
    }
    let is_open =
        |section: &TemplateSection| section.asks == Asks::Text && !section.is_optional() && section.choices.is_empty();
    let named = sections.iter().position(|section| is_open(section) && section.holds == Some(Holds::Description));
    let is_general = |section: &TemplateSection| {
        is_open(section)
            && section.level < LabelStyle::Plain.level()
            && !section.is_on_a_topic
            && section.holds != Some(Holds::ReleaseNote)
            && !section.evidence.is_borrowed()
    };
    let first = named.or_else(|| sections.iter().position(is_general));
    for (index, section) in sections.iter_mut().enumerate() {
        if Some(index) == first {
            section.holds = Some(Holds::Description);
        } else if section.holds == Some(Holds::Description) {
            section.holds = None;
        }
    }
}

/// What config makes optional takes its subsections along, and no longer makes its group required. The
/// result says which sections are so waived.
pub(super) fn pass_on_optional(sections: &mut [TemplateSection]) -> Vec<bool> {
    let mut is_waived: Vec<bool> =
        sections.iter().map(|section| section.evidence == Evidence::Config && section.is_optional()).collect();
    for (index, section) in sections.iter_mut().enumerate() {
        if section.enclosing.is_some_and(|enclosing| is_waived[enclosing]) && !section.is_declared() {
            section.settle(Cues::ALL, &[(Shape::InOptionalSection, true)]);
            is_waived[index] = true;
        }
    }
    let mut has_required_child = vec![false; sections.len()];
    for (index, section) in sections.iter_mut().enumerate().rev() {
        if section.evidence.is_borrowed() && !has_required_child[index] {
            section.set(Need::Unsure, Evidence::NoCue);
        }
        if let Some(enclosing) = section.enclosing {
            has_required_child[enclosing] |= section.demands_words();
        }
    }
    is_waived
}
