//! A description read against its template: who wrote what, and the things in it that rules
//! select. Nothing here judges.

mod answers;
mod authorship;
mod boxes;
mod checklists;
mod closing;
mod fields;
mod filler;
mod generated;
mod hidden_answer;
mod issue;
mod leftovers;
mod notes;
mod outline;
mod picture;
mod pieces;
mod prow;
mod references;
mod requirements;
mod sections;
mod substance;

use std::cell::OnceCell;

pub use answers::{Answer, Reading};
pub use checklists::Checklist;
pub use closing::{Difference, Keyword, KeywordForm, Qualifier};
pub use fields::Field;
pub use generated::is_ai_trailer;
pub use notes::{Loss, Note, NoteForm, NoteKind, NoteReader, Says, says_breaking};
pub use prow::cherry_pick::{CherryPick, picks_in_title};
pub use prow::commands::{Command, CommandForm};
pub use references::{Reference, ReferenceForm};
pub use requirements::Fault;
pub use sections::{Section, section_at};
pub use substance::Substance;

use rustc_hash::FxHashMap;

use crate::language::Languages;
use crate::markdown::{Checkbox, Comment, Document, LineKind};
use crate::template::{About, Requirement, Template};
use crate::text::span::Span;
use authorship::Authorship;
use prow::{cherry_pick, commands};

/// What the policy and the pull request change in how a description is read.
#[derive(Clone, Copy)]
pub struct ReadOptions<'a> {
    pub note_reader: NoteReader,
    /// A tool's block counts as the author's text.
    pub count_generated: bool,
    /// The GitHub server, when it is known.
    pub host: Option<&'a str>,
}

pub struct Description<'a> {
    pub document: Document<'a>,
    pub template: &'a Template,
    pub authorship: Authorship,
    /// The author said something.
    pub filled: bool,
    pub sections: Vec<Section<'a>>,
    /// For each of the template's sections, its index among those, if it is here.
    pub places: Vec<Option<usize>>,
    /// For each of the template's boxes, the one that stands for it here. They are sought only if a demand needs one.
    pub boxes: Vec<Option<Checkbox>>,
    pub references: Vec<Reference>,
    pub keywords: Vec<Keyword>,
    pub commands: Vec<Command>,
    pub notes: Vec<Note>,
    pub note_reader: NoteReader,
    /// The tag that a release note's block should have.
    pub note_tag: &'a str,
    pub cherry_pick: Option<CherryPick>,
    pub placeholders: Vec<Span>,
    pub guidance: Vec<Span>,
    pub checklists: Vec<Checklist>,
    /// The index of each among those, by the index of its requirement.
    checklist_places: FxHashMap<usize, usize>,
    /// What the author's own headings ask for, where there is no template.
    own_requirements: Vec<Requirement>,
    fields: OnceCell<Vec<Field>>,
    substance: OnceCell<Substance>,
    impact: OnceCell<Option<Note>>,
    explains_change: OnceCell<bool>,
    names_an_issue: OnceCell<bool>,
    disclaims_an_issue: OnceCell<bool>,
}

impl<'a> Description<'a> {
    pub fn read(mut document: Document<'a>, template: &'a Template, options: ReadOptions<'_>) -> Self {
        let ReadOptions { note_reader: reader, count_generated, host } = options;
        document.languages = template.languages | own_languages(&document, template);
        let generated = generated::find(&document, template, count_generated);
        let starts = outline::starts(&document, template, &generated.spans);
        let authorship = Authorship::new(&document, template, &starts, generated);
        let reading = Reading { document: &document, template, authorship: &authorship };
        let commands = commands::find(&document);
        let obeyed = commands.iter().filter(|command| command.form == CommandForm::Plain && !command.value.is_empty());
        let obeyed: Vec<Span> = obeyed.map(|command| command.span).collect();
        let sections = sections::build(reading, template, &starts, &obeyed);
        let mut places = vec![None; template.sections.len()];
        for (place, start) in starts.iter().enumerate().rev() {
            start.template_index.into_iter().for_each(|template_index| places[template_index] = Some(place));
        }
        let boxes = boxes::find(reading, &sections);
        let mut references = references::find(&document, host);
        let mut keywords = closing::find(&document, &mut references, &sections, &authorship, host);
        let mut placeholders = leftovers::placeholders(&document, template, &sections, &authorship);
        let settled = leftovers::settled_alternatives(reading, &sections, &references);
        placeholders.retain(|&placeholder| !settled.covers(placeholder));
        keywords
            .iter_mut()
            .filter(|keyword| keyword.form == KeywordForm::NoNumber)
            .for_each(|stub| stub.example |= settled.covers(stub.span));
        let checklists = checklists::find(reading, &sections, &places, &boxes);
        Self {
            keywords,
            notes: notes::find(reading, reader, &sections),
            checklist_places: checklists.iter().enumerate().map(|(place, list)| (list.requirement, place)).collect(),
            own_requirements: requirements::of_own_headings(&sections),
            checklists,
            note_reader: reader,
            note_tag: reader.tag(template),
            cherry_pick: cherry_pick::find(&document, &references),
            placeholders,
            guidance: leftovers::guidance(&document, &sections, &authorship),
            filled: authorship.says_something
                || !template.asks_for_prose && authorship.has_marks()
                || sections.iter().any(|section| {
                    section.answer == Some(Answer::Chosen) && !section.template_section.choices.is_empty()
                }),
            fields: OnceCell::new(),
            substance: OnceCell::new(),
            impact: OnceCell::new(),
            explains_change: OnceCell::new(),
            names_an_issue: OnceCell::new(),
            disclaims_an_issue: OnceCell::new(),
            document,
            template,
            authorship,
            sections,
            places,
            boxes,
            references,
            commands,
        }
    }

    /// No built-in rule selects fields, so they are found on first use.
    pub fn fields(&self) -> &[Field] {
        self.fields.get_or_init(|| fields::find(&self.document))
    }

    /// `title` must be the same each time.
    pub fn substance(&self, title: Option<&str>) -> Substance {
        *self.substance.get_or_init(|| substance::of(self.reading(), &self.sections, title))
    }

    /// Whether the author says what changed, why or how, above the first heading or under one that asks any of these.
    pub fn explains_change(&self) -> bool {
        *self.explains_change.get_or_init(|| sections::explain_change(self.reading(), &self.sections))
    }

    /// Whether a required section on testing is there, and empty.
    pub fn lacks_a_test_plan(&self) -> bool {
        let mut empty = self.sections.iter().filter(|section| section.answer.is_none());
        empty.any(|section| {
            section.template_section.about == Some(About::Testing) && section.template_section.demands_words()
        })
    }

    /// Whether a line holds several headings, as it does once the line breaks have become spaces.
    pub fn is_run_on(&self) -> bool {
        self.document.lines.iter().filter(|line| line.is_prose() && !self.template.own.has_line(line)).any(|line| {
            let is_heading = matches!(line.kind, LineKind::Heading { .. });
            outline::inner_headings(&self.document, self.template, line) + usize::from(is_heading) >= 2
                && !self.authorship.is_generated(line.content)
        })
    }

    pub fn hides_an_answer(&self, comment: &Comment) -> bool {
        hidden_answer::is_answer(&self.document, self.template, self.document.raw(comment.inner))
    }

    pub fn reading(&self) -> Reading<'_> {
        Reading { document: &self.document, template: self.template, authorship: &self.authorship }
    }

    pub fn parents(&self) -> &[Reference] {
        self.cherry_pick.as_ref().map_or(&[], |pick| &pick.parents)
    }

    /// The notes that release tooling would publish. A section on what users will notice serves where the template has
    /// no other place, and the one that config names always does. It is not among `notes`, so no rule speaks of it.
    pub fn release_notes(&self) -> impl Iterator<Item = &Note> {
        let template = self.template;
        let has_other_place =
            self.note_reader == NoteReader::Prow || template.note.is_some() || template.note_section().is_some();
        let serves = template.declared_note_section.is_some() || !has_other_place && self.notes.is_empty();
        let impact = serves
            .then(|| self.impact.get_or_init(|| notes::impact::find(self.reading(), &self.sections)).as_ref())
            .flatten();
        let own = self.notes.iter().filter(move |note| impact.is_none() && note.read && note.kind != NoteKind::Blank);
        own.chain(impact)
    }

    /// The references that follow a closing keyword in the way that GitHub links. In a wrapper, it links none.
    pub fn closing_references(&self) -> impl Iterator<Item = &Reference> {
        self.references.iter().filter(|reference| reference.list_index == Some(0) && self.document.wrapper.is_none())
    }
}

/// The languages of the first lines that the author wrote, and of the first that are not plain English letters. The
/// template's lines, or a long summary in English, would drown a short answer.
fn own_languages(document: &Document<'_>, template: &Template) -> Languages {
    const SAMPLE_BYTES: usize = 300;
    let sample = |is_wanted: fn(&str) -> bool| {
        let own = document.lines.iter().filter(|line| line.is_prose() && !template.own.has_line(line));
        let mut sample = String::new();
        for text in own.map(|line| document.raw(line.content)).filter(|text| is_wanted(text)) {
            sample.extend([&text[..text.floor_char_boundary(SAMPLE_BYTES - sample.len())], "\n"]);
            if sample.len() >= SAMPLE_BYTES {
                break;
            }
        }
        Languages::of(&sample)
    };
    let has_other_letters = |text: &str| !text.is_ascii() && text.chars().any(|c| !c.is_ascii() && c.is_alphabetic());
    if has_other_letters(document.source()) { sample(|_| true) | sample(has_other_letters) } else { sample(|_| true) }
}
