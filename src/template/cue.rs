//! The table of cues in `rules/cues.toml`, and the one matcher that runs it.

use super::ask::{About, Asks, Holds, Need, Shape};
use super::evidence::{Clue, Evidence};
use super::guidance::Guidance;
use super::said::Said;
use super::sentences::{Meaning, Sentence};
use crate::language::{self, Found, NormalizedText, Phrases};
use crate::text::escape;

/// A sentence that decides a section's need is quoted up to this many characters.
const LONGEST_QUOTE: usize = 120;

/// The cues to read by. A test leaves each one out in turn, to see that it matters.
#[derive(Clone, Copy)]
pub(super) struct Cues(pub &'static [Cue]);

/// The fields are the keys of a row, which `docs/cues.md` explains.
#[derive(Clone, Copy)]
pub(super) struct Cue {
    pub id: &'static str,
    #[cfg_attr(not(test), allow(dead_code, reason = "the examples are tests"))]
    pub examples: &'static [(&'static str, &'static str)],
    /// Its own sentences must say this.
    said: Option<Said>,
    /// The section must have all of these shapes, and none of those.
    shape: &'static [Shape],
    unless_shape: &'static [Shape],
    phrases: Phrases,
    r#in: CueText,
    r#match: Fit,
    /// What else may be there, for [`Fit::MadeOf`].
    beside: Phrases,
    /// One of these must be in the same text too.
    with: Phrases,
    /// It does not fit if one of these is in the same text, in the name, or anywhere in the guidance.
    unless: Phrases,
    unless_name: Phrases,
    unless_guidance: Phrases,
    /// It fits only a section that asks for this, or whose name has one of these.
    r#for: Option<Asks>,
    for_name: Phrases,
    /// It also fits where the heading is a question.
    under_question: bool,
    pub asks: Option<Asks>,
    holds: Option<Holds>,
    about: Option<About>,
    pub need: Option<Need>,
    /// The section asks for something that its subsections do not answer.
    pub own_prompt: bool,
    /// The need when the phrase is negated.
    negated: Option<Need>,
    /// It gives way in a template's only prose section.
    catch_all: bool,
    /// Where it makes a section required, the template demands that section.
    is_demand: bool,
    /// It only infers that a section is optional, so it takes back nothing that a sentence in the section demands.
    is_weak: bool,
    because: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CueText {
    /// The heading without its hints.
    Name,
    /// What stands in brackets or a short comment on the heading's line.
    Hint,
    /// Either of those.
    Heading,
    FirstSentence,
    AnySentence,
}

#[derive(Clone, Copy)]
enum Fit {
    Contains,
    Starts,
    Ends,
    Is,
    MadeOf,
}

impl Cues {
    pub const ALL: Self = Self(include!(concat!(env!("OUT_DIR"), "/cues.rs")));

    /// What the section asks for, if a cue says. `has` tells whether it has a shape.
    pub fn asks(self, guidance: &Guidance<'_>, has: &dyn Fn(Shape) -> bool) -> Option<(Asks, Evidence)> {
        self.0.iter().find_map(|cue| Some((cue.asks?, cue.fit(guidance, has)?)))
    }

    pub fn holds(self, guidance: &Guidance<'_>) -> Option<Holds> {
        self.0.iter().find_map(|cue| cue.holds.filter(|_| cue.find(guidance).is_some()))
    }

    pub fn about(self, guidance: &Guidance<'_>) -> Option<About> {
        self.0.iter().find_map(|cue| cue.about.filter(|_| cue.find(guidance).is_some()))
    }

    pub fn need(self, guidance: &Guidance<'_>, asks: Asks) -> (Need, Evidence) {
        let cues = self.0.iter().filter(|cue| cue.need.is_some() && cue.r#for.is_none_or(|only| only == asks));
        let decide = |cue: &Cue| match cue.said {
            Some(said) => {
                let sentence = guidance
                    .says(said)
                    .filter(|sentence| cue.may_fit(guidance) && !cue.unless.is_in(&sentence.words))?;
                Some((cue.need?, Evidence::Cue(cue.clue_in(sentence))))
            }
            None => {
                let (text, found) = cue.find(guidance)?;
                let phrase = found.span.of(text.as_str());
                let need = if found.negated { cue.negated } else { cue.need }?;
                let demand = guidance.heading.first().filter(|_| cue.is_demand && need == Need::Required);
                Some((need, Evidence::Cue(demand.map_or_else(|| cue.clue(phrase), |heading| cue.clue_in(heading)))))
            }
        };
        cues.filter_map(decide).next().unwrap_or((Need::Unsure, Evidence::NoCue))
    }

    /// The first cue that fits a section with just these shapes, whatever its words.
    pub fn by_shape(self, shapes: &[Shape]) -> Option<&'static Cue> {
        self.0.iter().find(|cue| {
            cue.phrases == Phrases::EMPTY && cue.said.is_none() && cue.fits_shape(&|shape| shapes.contains(&shape))
        })
    }
}

impl Cue {
    const DEFAULT: Self = Self {
        id: "",
        examples: &[],
        shape: &[],
        unless_shape: &[],
        own_prompt: false,
        phrases: Phrases::EMPTY,
        r#in: CueText::Name,
        r#match: Fit::Contains,
        beside: Phrases::EMPTY,
        said: None,
        unless: Phrases::EMPTY,
        unless_name: Phrases::EMPTY,
        unless_guidance: Phrases::EMPTY,
        r#for: None,
        for_name: Phrases::EMPTY,
        under_question: true,
        asks: None,
        holds: None,
        about: None,
        with: Phrases::EMPTY,
        need: None,
        negated: None,
        catch_all: false,
        is_demand: false,
        is_weak: false,
        because: "",
    };

    pub fn evidence(&self, phrase: &str) -> Evidence {
        Evidence::Cue(self.clue(phrase))
    }

    fn clue(&self, phrase: &str) -> Clue {
        let Self { id, because, shape, catch_all, is_weak, .. } = *self;
        Clue {
            id,
            because,
            phrase: phrase.to_owned(),
            shape,
            is_catch_all: catch_all,
            is_weak: is_weak || catch_all,
            demand: None,
        }
    }

    fn clue_in(&self, sentence: &Sentence) -> Clue {
        let row = sentence
            .means(&[Meaning::Answer, Meaning::Stays, Meaning::Something])
            .map_or(self.id, |reading| reading.cue);
        let demand = self
            .is_demand
            .then(|| (Box::new(Evidence::Sentence { cue: row, text: sentence.text.clone() }), sentence.line));
        Clue { demand, ..self.clue(&escape::cut(&sentence.text, LONGEST_QUOTE)) }
    }

    fn fit(&self, guidance: &Guidance<'_>, has: &dyn Fn(Shape) -> bool) -> Option<Evidence> {
        if self.phrases == Phrases::EMPTY {
            return (!self.unless_name.is_in(&guidance.name) && self.fits_shape(has)).then(|| self.evidence(""));
        }
        let (text, found) = self.find(guidance).filter(|_| self.fits_shape(has))?;
        Some(self.evidence(found.span.of(text.as_str())))
    }

    fn fits_shape(&self, has: &dyn Fn(Shape) -> bool) -> bool {
        self.shape.iter().all(|&shape| has(shape)) && !self.unless_shape.iter().any(|&shape| has(shape))
    }

    /// Whether nothing in the name or the guidance rules it out.
    fn may_fit(&self, guidance: &Guidance<'_>) -> bool {
        (!guidance.is_question || self.under_question)
            && !self.unless_name.is_in(&guidance.name)
            && (self.for_name == Phrases::EMPTY || self.for_name.is_in(&guidance.name))
            && !guidance.sentences.iter().any(|sentence| self.unless_guidance.is_in(&sentence.words))
    }

    fn find<'g>(&self, guidance: &'g Guidance<'_>) -> Option<(&'g NormalizedText, Found)> {
        if self.phrases == Phrases::EMPTY || !self.may_fit(guidance) {
            return None;
        }
        let in_name =
            || self.find_in(&guidance.name).or_else(|| guidance.halves.iter().find_map(|half| self.find_in(half)));
        match self.r#in {
            CueText::Name => in_name(),
            CueText::Hint => self.find_in(&guidance.hint),
            CueText::Heading => self.find_in(&guidance.hint).or_else(in_name),
            CueText::FirstSentence => self.find_in(&guidance.sentences.first()?.words),
            CueText::AnySentence => guidance.sentences.iter().find_map(|sentence| self.find_in(&sentence.words)),
        }
    }

    fn find_in<'t>(&self, text: &'t NormalizedText) -> Option<(&'t NormalizedText, Found)> {
        let fits = |found: &Found| {
            let in_place = match self.r#match {
                Fit::Contains | Fit::MadeOf => true,
                Fit::Starts => found.span.start == 0,
                Fit::Ends => found.span.end == text.whole().end,
                Fit::Is => found.span == text.whole(),
            };
            // A cue that answers no question of need is not about negation.
            in_place && (!found.negated || self.need.is_none() || self.negated.is_some())
        };
        let found = text.find(self.phrases).find(fits)?;
        let is_whole = !matches!(self.r#match, Fit::MadeOf) || text.is_made_of(self.phrases, self.beside);
        (is_whole && !self.unless.is_in(text) && (self.with == Phrases::EMPTY || self.with.is_in(text)))
            .then_some((text, found))
    }
}
