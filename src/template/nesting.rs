//! What a section's place among the others changes in what it asks.

use super::ask::{Asks, Evidence, Holds, Need};
use super::guidance::{self, Guidance};
use super::outline::Heading;
use super::section::TemplateSection;
use crate::markdown::{Document, LabelStyle};
use crate::text::error::SetupError;
use crate::text::span::Span;

pub(super) fn read_sections(
    document: &Document<'_>,
    heads: &[Heading],
    footer: usize,
) -> Result<Vec<TemplateSection>, SetupError> {
    let starts: Vec<usize> =
        heads.iter().map(|head| guidance::start(document, head)).chain([document.whole().end]).collect();
    let preamble = document.comments_in(Span::new(0, starts[0]));
    if let Some(stray) = preamble.iter().find(|comment| guidance::directive(document, comment.inner).is_some()) {
        let error =
            SetupError::new("this directive is not in a section").help("move it under the heading that it is about");
        return Err(error.at(document.normalized.original(stray.span)));
    }
    let (mut sections, mut open, mut bare) = (Vec::<TemplateSection>::new(), Vec::<usize>::new(), Vec::new());
    for (index, head) in heads.iter().enumerate() {
        let guidance = Guidance::read(document, head, Span::new(starts[index], starts[index + 1]), footer);
        let mut section = TemplateSection::read(document, head, &guidance)?;
        // A `<summary>` ends the section before it, unless that section has nothing else in it.
        let ends_all =
            head.label.style == LabelStyle::Summary && (section.asks != Asks::Text || bare.last() != Some(&true));
        open.retain(|&outer| sections[outer].level < section.level);
        let stays_required = section.need == Need::Required && matches!(head.label.style, LabelStyle::Heading(_));
        if open.last().is_some_and(|&outer| sections[outer].is_optional())
            && !section.is_optional()
            && !section.is_declared()
            && !stays_required
        {
            section.set(Need::Optional, Evidence::OptionalParent);
        }
        open.retain(|_| !ends_all);
        section.parent = open.last().copied();
        bare.push(guidance.sentences.is_empty() && document.content(guidance.below).is_empty());
        open.push(index);
        sections.push(section);
    }
    settle_groups(&mut sections, &bare);
    settle_description(&mut sections);
    Ok(sections)
}

/// A heading that only groups other sections asks for no more, and no less, than they do.
fn settle_groups(sections: &mut [TemplateSection], bare: &[bool]) {
    // The firmest need among each section's children that ask for words.
    let mut firmest: Vec<Option<Need>> = vec![None; sections.len()];
    for index in (0..sections.len()).rev() {
        let section = &mut sections[index];
        let is_plain_question = section.need == Need::Required && section.asks == Asks::Text;
        match firmest[index] {
            _ if section.is_optional() || section.is_declared() => {}
            None => {}
            Some(Need::Optional) if is_plain_question => section.has_own_prompt = true,
            Some(Need::Optional) if bare[index] && section.holds.is_none() => section.asks = Asks::Nothing,
            Some(Need::Required) if !section.has_own_prompt && !is_plain_question => {
                section.set(Need::Required, Evidence::RequiredChild)
            }
            Some(Need::Required) if section.has_own_prompt && is_plain_question => {
                section.set(Need::Unsure, Evidence::SharedWithChildren)
            }
            Some(_) => {}
        }
        let need = if section.asks.wants_words() { section.need } else { Need::Optional };
        // A line such as `Issue: #` is part of its section's text, and does not make that a group.
        let is_slot = section.asks == Asks::Issue && section.level == LabelStyle::Plain.level();
        if let Some(parent) = section.parent.filter(|_| !is_slot) {
            firmest[parent] = firmest[parent].max(Some(need));
        }
    }
}

/// Leaves [`Holds::Description`] on the first section that asks for one.
fn settle_description(sections: &mut [TemplateSection]) {
    let mut prose = sections.iter_mut().filter(|section| section.asks == Asks::Text);
    if let (Some(only), None) = (prose.next(), prose.next())
        && matches!(only.evidence, Evidence::Cue { catch_all: true, .. })
    {
        only.set(Need::Unsure, Evidence::OnlyProse);
    }
    let is_open =
        |section: &TemplateSection| section.asks == Asks::Text && !section.is_optional() && section.choices.is_empty();
    let named = sections.iter().position(|section| is_open(section) && section.holds == Some(Holds::Description));
    let is_general = |section: &TemplateSection| {
        is_open(section)
            && section.level < LabelStyle::Plain.level()
            && !section.is_on_a_topic
            && section.evidence != Evidence::RequiredChild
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
