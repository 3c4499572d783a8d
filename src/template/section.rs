//! One section of a template: what it asks for, how firmly, and on what evidence.

use super::ask::{About, Asks, Choose, Holds, Need, Shape};
use super::choices::choices;
use super::cue::Cues;
use super::evidence::Evidence;
use super::guidance::{Guidance, sentences_of};
use super::outline::Heading;
use super::shape::OwnShapes;
use crate::language::{
    AN_ISSUE, DESCRIPTION_ONLY, MERE_PART, NARRATE, OR, OTHER_TRACKER, PLEASE, REQUEST, TESTING, TOPIC,
};
use crate::markdown::{DEEPEST_HEADING, Document, words_of};
use crate::text::PublicName;
use crate::text::error::SetupError;

const DIRECTIVES: [&str; 5] = ["required", "optional", "all", "any", "one"];

#[derive(Clone, Debug, Default)]
pub struct TemplateSection {
    pub name: String,
    /// What other spellings of the name have in common with it.
    pub key: u64,
    pub level: u8,
    pub enclosing: Option<usize>,
    pub asks: Asks,
    /// What decided `asks`.
    pub asks_evidence: Evidence,
    pub holds: Option<Holds>,
    pub about: Option<About>,
    pub need: Need,
    /// What decided `need`.
    pub evidence: Evidence,
    /// The index of its heading's line.
    pub line: usize,
    /// Where it starts, with any comments directly above its heading.
    pub start: usize,
    /// Each directive on how to tick its boxes, with its offset.
    pub ticks: Vec<(usize, Choose)>,
    /// The sentence of the guidance that puts its question, or else the first.
    pub guidance: String,
    /// The fingerprints of the options that the author is to prune.
    pub choices: Vec<u64>,
    /// It asks for something of its own, which an answer in one of its subsections does not give.
    pub has_own_prompt: bool,
    /// The template has nothing under its heading, not even a comment.
    pub is_bare: bool,
    /// Neither its heading nor its guidance asks for anything in so many words.
    pub is_silent: bool,
    /// It has no guidance and puts no question of its own, as `Before:` or `### Details` below another heading.
    pub is_mere_part: bool,
    /// It asks for an issue or another tracker's ticket, so the place for the other may stay as it is.
    pub takes_either_ticket: bool,
    /// Its name ends in a word such as "description".
    pub is_called_description: bool,
    /// Its heading asks about one side of the change, and so not for the description.
    pub is_on_a_topic: bool,
}

impl TemplateSection {
    /// What a heading asks for when no template explains it.
    pub fn from_heading(document: &Document<'_>, head: &Heading) -> Self {
        let sentences = sentences_of(document, Some(head), document.lines[head.line].span);
        Self::new(Cues::ALL, document, head, &Guidance::of_heading(document, head, &sentences))
    }

    /// Fails only on a directive that is misspelt.
    pub(super) fn read(
        cues: Cues,
        document: &Document<'_>,
        head: &Heading,
        guidance: &Guidance<'_>,
    ) -> Result<Self, SetupError> {
        let mut section = Self::new(cues, document, head, guidance);
        let (mut words, mut choices) = (Vec::new(), Vec::new());
        guidance
            .directives
            .iter()
            .for_each(|directive| words_of(document.raw(*directive), directive.start, |word| words.push(word.span)));
        for word in words {
            match document.raw(word).to_ascii_lowercase().as_str() {
                "required" => section.set(Need::Required, Evidence::Directive),
                "optional" => section.set(Need::Optional, Evidence::Directive),
                "all" => choices.push((word.start, Choose::All)),
                "any" => choices.push((word.start, Choose::Any)),
                "one" => choices.push((word.start, Choose::One)),
                other => {
                    return Err(
                        SetupError::unknown("directive", other, DIRECTIVES).at(document.normalized.original(word))
                    );
                }
            }
        }
        if !choices.is_empty() {
            section.asks = Asks::Ticks;
        }
        section.ticks = choices;
        Ok(section)
    }

    pub fn is_label(&self) -> bool {
        self.level > DEEPEST_HEADING
    }

    pub fn is_optional(&self) -> bool {
        self.need == Need::Optional
    }

    /// Whether something says in so many words that it may be skipped. A catch-all is optional, but not waived.
    pub fn is_waived(&self) -> bool {
        self.is_optional() && !self.evidence.clue().is_some_and(|clue| clue.is_weak)
    }

    /// Whether a directive or config requires it, so that it may not be deleted either.
    pub fn must_be_present(&self) -> bool {
        self.need == Need::Required && self.is_declared()
    }

    pub fn is_declared(&self) -> bool {
        self.evidence.is_declared()
    }

    /// Whether leaving it empty is an error.
    pub fn demands_words(&self) -> bool {
        self.need == Need::Required && self.asks.wants_words()
    }

    /// What decided its need or, where it asks for no words, what decided that.
    pub fn deciding_evidence(&self) -> &Evidence {
        if self.asks.wants_words() || self.must_be_present() { &self.evidence } else { &self.asks_evidence }
    }

    /// What it asks for or how firmly, and why.
    pub fn explanation(&self) -> String {
        match self.asks {
            _ if self.must_be_present() => format!("required, because {}", self.evidence),
            Asks::Ticks => "a checklist".to_owned(),
            Asks::ReleaseNote => "the place for the release note".to_owned(),
            Asks::Nothing => format!("only there to be read, because {}", self.asks_evidence),
            Asks::Text | Asks::Issue | Asks::Command => format!("{}, because {}", self.need.name(), self.evidence),
        }
    }

    pub fn set(&mut self, need: Need, evidence: Evidence) {
        (self.need, self.evidence) = (need, evidence);
        if self.must_be_present() && self.asks == Asks::Nothing {
            self.asks = Asks::Text;
        }
    }

    /// Applies the cue for a section that has these shapes, if there is one.
    pub(super) fn settle(&mut self, cues: Cues, shapes: &[(Shape, bool)]) {
        let shapes: Vec<Shape> = shapes.iter().filter(|(_, has)| *has).map(|(shape, _)| *shape).collect();
        let Some(cue) = cues.by_shape(&shapes).filter(|_| !self.is_declared()) else { return };
        self.has_own_prompt |= cue.own_prompt;
        if let Some(asks) = cue.asks {
            (self.asks, self.asks_evidence) = (asks, cue.evidence(""));
        }
        if let Some(need) = cue.need {
            self.set(need, cue.evidence(""));
        }
    }

    fn new(cues: Cues, document: &Document<'_>, head: &Heading, guidance: &Guidance<'_>) -> Self {
        let choices = choices(document, guidance.below);
        let shapes = OwnShapes { cues, document, head, guidance, has_choices: !choices.is_empty() };
        let (asks, asks_evidence) = cues.asks(guidance, &|shape| shapes.has(shape)).unwrap_or_default();
        let (need, evidence) = cues.need(guidance, asks);
        let prompt =
            guidance.sentences.iter().find(|sentence| NARRATE.is_in(&sentence.words) || sentence.is_question());
        let first = || guidance.sentences.first().filter(|first| first.words.word_count() > 2);
        let ask = guidance
            .sentences
            .iter()
            .find(|sentence| sentence.is_question() || (NARRATE | REQUEST | PLEASE).starts(&sentence.words));
        let is_bare = guidance.sentences.is_empty() && document.content(guidance.below).is_empty();
        let is_on_a_topic = (TOPIC | TESTING).is_in(&guidance.name);
        let is_unnamed = head.label.style.is_label() || !is_on_a_topic && !guidance.is_question;
        Self {
            is_mere_part: is_bare
                && (need == Need::Unsure && is_unnamed
                    || MERE_PART.is(&guidance.name) && evidence.clue().is_none_or(|clue| clue.demand.is_none())),
            is_silent: !guidance.asks_anything()
                && guidance.sentences.iter().all(|sentence| !REQUEST.is_in(&sentence.words)),
            takes_either_ticket: guidance
                .sentences
                .iter()
                .any(|sentence| [AN_ISSUE, OR, OTHER_TRACKER].iter().all(|list| list.is_in(&sentence.words))),
            is_called_description: DESCRIPTION_ONLY.ends(&guidance.name) && !is_on_a_topic,
            name: document.display_name(head.label.name),
            key: document.key(head.label.name),
            level: head.label.style.level(),
            enclosing: None,
            holds: cues.holds(guidance).filter(|_| asks == Asks::Text),
            about: cues.about(guidance),
            is_bare,
            line: head.line,
            start: 0,
            ticks: Vec::new(),
            guidance: ask.or(prompt).or_else(first).map(|sentence| sentence.text.clone()).unwrap_or_default(),
            has_own_prompt: prompt.is_some(),
            is_on_a_topic,
            asks,
            asks_evidence,
            need,
            evidence,
            choices,
        }
    }
}
