//! The table of cues in `rules/cues.toml`, and the one matcher that runs it.

use super::ask::{About, Asks, Holds, Need, Shape};
use super::evidence::{Clue, Evidence};
use super::guidance::Guidance;
use crate::language::{self, Found, NormalizedText, Phrases};
use crate::text::span::Span;

/// The cues to read by. A test leaves each one out in turn, to see that it matters.
#[derive(Clone, Copy)]
pub(super) struct Cues(pub &'static [Cue]);

/// The fields are the keys of a row, which `docs/cues.md` explains.
#[derive(Clone, Copy)]
pub(super) struct Cue {
    pub id: &'static str,
    #[cfg_attr(not(test), allow(dead_code, reason = "the examples are tests"))]
    pub examples: &'static [&'static str],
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
    applies_to: Scope,
    /// It does not fit if one of these is in the same text, in the name, or anywhere in the guidance.
    unless: Phrases,
    unless_name: Phrases,
    unless_guidance: Phrases,
    /// It fits only a section that asks for this, or whose name has one of these.
    r#for: Option<Asks>,
    for_name: Phrases,
    /// A sentence that is a question counts too.
    questions: bool,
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
    /// Each clause of the first sentence, and of any later one that asks for something.
    EveryClause,
}

#[derive(Clone, Copy)]
enum Fit {
    Contains,
    Starts,
    Ends,
    Is,
    /// The phrase is all that stands before the first comma or the like.
    FirstClause,
    MadeOf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Section,
    /// Later cues do not see the rest of the phrase's clause.
    Detail,
}

impl Cues {
    pub const ALL: Self = Self(include!(concat!(env!("OUT_DIR"), "/cues.rs")));

    /// What the section asks for, if a cue says. `has` tells whether it has a shape.
    pub fn asks(self, guidance: &Guidance, has: &dyn Fn(Shape) -> bool) -> Option<(Asks, Evidence)> {
        self.0.iter().find_map(|cue| Some((cue.asks?, cue.fit(guidance, has)?)))
    }

    pub fn holds(self, guidance: &Guidance) -> Option<Holds> {
        self.0.iter().find_map(|cue| cue.holds.filter(|_| cue.find(guidance, &[]).is_some()))
    }

    pub fn about(self, guidance: &Guidance) -> Option<About> {
        self.0.iter().find_map(|cue| cue.about.filter(|_| cue.find(guidance, &[]).is_some()))
    }

    pub fn need(self, guidance: &Guidance, asks: Asks) -> (Need, Evidence) {
        let mut details = Vec::new();
        for cue in self.0.iter().filter(|cue| cue.r#for.is_none_or(|only| only == asks)) {
            if cue.applies_to == Scope::Detail {
                details = guidance.sentences.iter().map(|sentence| cue.clauses_opened_in(&sentence.plain)).collect();
            } else if cue.need.or(cue.negated).is_some()
                && let Some((text, found)) = cue.find(guidance, &details)
                && let Some(need) = if found.negated { cue.negated } else { cue.need }
            {
                let demand = (cue.is_demand && need == Need::Required).then(|| guidance.original(text).to_owned());
                return (need, Evidence::Cue(Clue { demand, ..cue.clue(found.span.of(text.as_str())) }));
            }
        }
        (Need::Unsure, Evidence::NoCue)
    }

    /// The first cue that fits a section with just these shapes, whatever its words.
    pub fn by_shape(self, shapes: &[Shape]) -> Option<&'static Cue> {
        self.0.iter().find(|cue| cue.phrases == Phrases::EMPTY && cue.fits_shape(&|shape| shapes.contains(&shape)))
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
        applies_to: Scope::Section,
        unless: Phrases::EMPTY,
        unless_name: Phrases::EMPTY,
        unless_guidance: Phrases::EMPTY,
        r#for: None,
        for_name: Phrases::EMPTY,
        questions: false,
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

    fn fit(&self, guidance: &Guidance, has: &dyn Fn(Shape) -> bool) -> Option<Evidence> {
        if self.phrases == Phrases::EMPTY {
            return (!self.unless_name.is_in(&guidance.name) && self.fits_shape(has)).then(|| self.evidence(""));
        }
        let (text, found) = self.find(guidance, &[]).filter(|_| self.fits_shape(has))?;
        Some(self.evidence(found.span.of(text.as_str())))
    }

    fn fits_shape(&self, has: &dyn Fn(Shape) -> bool) -> bool {
        self.shape.iter().all(|&shape| has(shape)) && !self.unless_shape.iter().any(|&shape| has(shape))
    }

    /// `details` has, for each sentence, the parts that are not about the section as a whole.
    fn find<'g>(&self, guidance: &'g Guidance, details: &[Vec<Span>]) -> Option<(&'g NormalizedText, Found)> {
        let Guidance { name, hint, sentences, .. } = guidance;
        if self.phrases == Phrases::EMPTY
            || guidance.is_question && !self.under_question
            || self.unless_name.is_in(name)
            || self.for_name != Phrases::EMPTY && !self.for_name.is_in(name)
            || sentences.iter().any(|sentence| self.unless_guidance.is_in(&sentence.plain))
        {
            return None;
        }
        let in_heading = |text: &'g NormalizedText| self.find_in(text, text.whole(), &[]);
        let in_name = || in_heading(name).or_else(|| guidance.halves.iter().find_map(in_heading));
        let in_part = |index: usize, part: Span| {
            let sentence = sentences.get(index).filter(|sentence| self.questions || !sentence.is_question())?;
            self.find_in(&sentence.plain, part, details.get(index).map_or(&[], Vec::as_slice))
        };
        let in_sentence = |index: usize| in_part(index, sentences.get(index)?.plain.whole());
        match self.r#in {
            CueText::Name => in_name(),
            CueText::Hint => in_heading(hint),
            CueText::Heading => in_heading(hint).or_else(in_name),
            CueText::FirstSentence => in_sentence(0),
            CueText::AnySentence => (0..sentences.len()).find_map(in_sentence),
            CueText::EveryClause => {
                let asking = sentences
                    .iter()
                    .enumerate()
                    .filter(|(index, sentence)| *index == 0 || language::REQUEST.is_in(&sentence.plain));
                let mut clauses = asking
                    .flat_map(|(index, sentence)| sentence.plain.requests().map(move |part| in_part(index, part)));
                clauses.next()?.filter(|_| clauses.all(|found| found.is_some()))
            }
        }
    }

    fn find_in<'t>(
        &self,
        text: &'t NormalizedText,
        part: Span,
        details: &[Span],
    ) -> Option<(&'t NormalizedText, Found)> {
        let fits = |found: &Found| {
            let in_place = match self.r#match {
                Fit::Contains | Fit::MadeOf => true,
                Fit::Starts => found.span.start == 0,
                Fit::Ends => found.span.end == text.whole().end,
                Fit::FirstClause => found.span.start == 0 && text.ends_clause(found.span.end),
                Fit::Is => found.span == text.whole(),
            };
            // A cue that answers no question of need is not about negation.
            let means_something =
                self.need.or(self.negated).is_none() || if found.negated { self.negated } else { self.need }.is_some();
            let detail = details[..details.partition_point(|detail| detail.start <= found.span.start)].last();
            in_place
                && means_something
                && part.covers(found.span)
                && detail.is_none_or(|detail| !detail.covers(found.span))
        };
        let found = text.find(self.phrases).find(fits)?;
        let is_whole = !matches!(self.r#match, Fit::MadeOf) || text.is_made_of(self.phrases, self.beside);
        (is_whole && !self.unless.is_in(text) && (self.with == Phrases::EMPTY || self.with.is_in(text)))
            .then_some((text, found))
    }

    fn clauses_opened_in(&self, text: &NormalizedText) -> Vec<Span> {
        text.find(self.phrases)
            .filter(|found| found.span.start > 0)
            .map(|found| text.rest_of_clause(found.span.start))
            .collect()
    }
}
