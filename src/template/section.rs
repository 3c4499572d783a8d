//! What each section of a template asks for, and whether the author may leave it empty.

use super::choices::choices;
use super::cues::{asks, optional_because, stated_choice, without_hints};
use super::guidance::{self, Guidance};
use super::{Asks, Choose, Heading, Need, OptionalBecause};
use crate::language::{DESCRIPTION, NormalizedText, REQUIRED, TOPIC};
use crate::markdown::{Document, LabelStyle, words_of};
use crate::text::error::SetupError;
use crate::text::span::Span;

const DIRECTIVES: [&str; 5] = ["required", "optional", "all", "any", "one"];

#[derive(Clone, Debug, Default)]
pub struct TemplateSection {
    pub name: String,
    /// What other spellings of the name have in common with it.
    pub key: u64,
    pub level: u8,
    pub parent: Option<usize>,
    pub asks: Asks,
    pub need: Need,
    pub choose: Option<Choose>,
    /// `choose` comes from a directive or config, not from the guidance.
    pub declared: bool,
    /// The first sentence of the guidance.
    pub guidance: String,
    /// The fingerprints of the options that the author is to prune.
    pub choices: Vec<u64>,
    /// Prose above the first heading answers it.
    pub takes_preamble: bool,
}

impl TemplateSection {
    /// What a heading asks for when no template explains it.
    pub fn from_heading(document: &Document<'_>, head: &Heading) -> Self {
        let heading = NormalizedText::new(&document.shown(Span::new(head.label.name.start, head.label.rest.start)));
        Self::new(document, head, &Guidance { heading, ..Guidance::default() })
    }

    pub fn is_optional(&self) -> bool {
        matches!(self.need, Need::Optional(_))
    }

    pub fn require(&mut self) {
        self.need = Need::Required;
        if self.asks == Asks::Nothing {
            self.asks = Asks::Text;
        }
    }

    pub fn declare(&mut self, choose: Choose) {
        (self.asks, self.choose, self.declared) = (Asks::Ticks, Some(choose), true);
    }

    fn new(document: &Document<'_>, head: &Heading, guidance: &Guidance) -> Self {
        let display_name = document.display_name(head.label.name);
        let name = NormalizedText::new(
            without_hints(&display_name).trim_start_matches(|c: char| !c.is_alphabetic() || c.is_numeric()),
        );
        let is_question = display_name.contains(['?', '？']);
        let choices = choices(document, guidance.below);
        let asks = asks(document, head, &name, is_question || !choices.is_empty(), guidance);
        let takes_preamble = asks == Asks::Text && DESCRIPTION.is_in(&name) && !TOPIC.is_in(&name);
        Self {
            key: document.key(head.label.name),
            level: head.label.style.level(),
            asks,
            need: optional_because(&name, is_question || takes_preamble, asks, guidance)
                .map_or(Need::Expected, Need::Optional),
            choose: (asks == Asks::Ticks).then(|| stated_choice(guidance)).flatten(),
            guidance: guidance
                .sentences
                .first()
                .filter(|first| first.plain.word_count() > 2)
                .map(|first| first.text.clone())
                .unwrap_or_default(),
            name: display_name,
            choices,
            takes_preamble,
            ..Self::default()
        }
    }

    fn obey(&mut self, document: &Document<'_>, directive: Span) -> Result<(), SetupError> {
        let mut words = Vec::new();
        words_of(document.raw(directive), directive.start, |word| words.push(word.span));
        for word in words {
            match document.raw(word).to_ascii_lowercase().as_str() {
                "required" => self.require(),
                "optional" => self.need = Need::Optional(OptionalBecause::Directive),
                "all" => self.declare(Choose::All),
                "any" => self.declare(Choose::Any),
                "one" => self.declare(Choose::One),
                other => {
                    return Err(
                        SetupError::unknown("directive", other, DIRECTIVES).at(document.normalized.original(word))
                    );
                }
            }
        }
        Ok(())
    }
}

pub(super) fn read_all(document: &Document<'_>, heads: &[Heading]) -> Result<Vec<TemplateSection>, SetupError> {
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
        let guidance = Guidance::read(document, head, Span::new(starts[index], starts[index + 1]));
        let mut prompt = TemplateSection::new(document, head, &guidance);
        // A `<summary>` ends the section before it, unless that section has nothing else in it.
        let ends_all =
            head.label.style == LabelStyle::Summary && (prompt.asks != Asks::Text || bare.last() != Some(&true));
        open.retain(|&outer| sections[outer].level < prompt.level);
        let sits_in_optional = open.last().is_some_and(|&outer| sections[outer].is_optional());
        open.retain(|_| !ends_all);
        prompt.parent = open.last().copied();
        if sits_in_optional && !prompt.is_optional() && !REQUIRED.is_in(&guidance.heading) {
            prompt.need = Need::Optional(OptionalBecause::Parent);
        }
        guidance.directives.iter().try_for_each(|&directive| prompt.obey(document, directive))?;
        bare.push(guidance.sentences.is_empty() && document.content(guidance.below).is_empty());
        open.push(index);
        sections.push(prompt);
    }
    settle_groups(&mut sections, &bare);
    settle_description(&mut sections);
    Ok(sections)
}

/// A heading that only groups other sections asks for no more than they do.
fn settle_groups(sections: &mut [TemplateSection], bare: &[bool]) {
    let mut children_ask: Vec<Option<bool>> = vec![None; sections.len()];
    for index in (0..sections.len()).rev() {
        let prompt = &mut sections[index];
        if children_ask[index] == Some(false) && bare[index] && prompt.need == Need::Expected && !prompt.takes_preamble
        {
            prompt.asks = Asks::Nothing;
        }
        let asks = !prompt.is_optional() && prompt.asks.wants_words();
        if let Some(parent) = prompt.parent {
            *children_ask[parent].get_or_insert(false) |= asks;
        }
    }
}

/// Leaves `takes_preamble` on the first section that asks for a description.
fn settle_description(sections: &mut [TemplateSection]) {
    let mut prose = sections.iter_mut().filter(|prompt| prompt.asks == Asks::Text);
    if let (Some(only), None) = (prose.next(), prose.next())
        && only.need == Need::Optional(OptionalBecause::CatchAll)
    {
        only.need = Need::Expected;
    }
    let is_open = |prompt: &TemplateSection| prompt.asks == Asks::Text && !prompt.is_optional();
    let named = sections.iter().position(|prompt| is_open(prompt) && prompt.takes_preamble);
    let first = named.or_else(|| {
        sections.iter().position(|prompt| {
            is_open(prompt)
                && prompt.level < LabelStyle::Plain.level()
                && !TOPIC.is_in(&NormalizedText::new(&prompt.name))
        })
    });
    for (index, prompt) in sections.iter_mut().enumerate() {
        prompt.takes_preamble = Some(index) == first;
    }
}
