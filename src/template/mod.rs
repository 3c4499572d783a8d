//! What a template asks for, and which text is its own.

mod ask;
mod checklist;
mod choices;
mod claim;
mod cue;
mod declare;
mod demands;
mod describe;
mod evidence;
mod guidance;
mod levels;
mod nesting;
mod note;
mod outline;
mod own_text;
pub mod placeholder;
mod requirement;
mod said;
mod section;
mod sentences;
mod shape;
mod take_back;
mod to_type;
mod unchecked;

use rustc_hash::{FxHashMap, FxHashSet};

pub use ask::{About, Asks, Choose, Holds, Need};
pub use checklist::TemplateBox;
pub use claim::Claim;
pub use declare::{Row, Spot};
pub use evidence::Evidence;
pub use guidance::start as section_start;
pub use note::NoteBlock;
pub use outline::{Heading, underlined_heading};
pub use own_text::TemplateText;
pub use requirement::{DemandKind, Requirement, Target, TextTest, Trigger, Wants};
pub use section::TemplateSection;
pub use shape::is_note_tag;
pub use unchecked::Unchecked;

use crate::language::{
    A_BADGE, DESCRIPTION_ONLY, FOR_FEATURES, FOR_FIXES, Languages, NARRATE, NormalizedText, REQUEST, stem,
};
use crate::markdown::{Document, LabelStyle, extend_key};
use crate::text::error::SetupError;
use crate::text::span::Span;
use cue::Cues;
use sentences::Sentence;

/// The default stands for a repository that has no template.
#[derive(Default)]
pub struct Template {
    /// The file's name, unless there is no template.
    pub name: Option<String>,
    pub source: String,
    pub languages: Languages,
    /// One for each section, in order.
    pub sections: Vec<TemplateSection>,
    pub boxes: Vec<TemplateBox>,
    /// All that it, its directives and the config ask for.
    pub requirements: Vec<Requirement>,
    /// The patterns of config's rows.
    pub patterns: Vec<regex::Regex>,
    /// Config says that nothing is to be inferred from its words, or from an author's own headings.
    pub is_literal: bool,
    pub own: TemplateText,
    pub note: Option<NoteBlock>,
    note_is_removable: bool,
    /// The section that config says the release note is in.
    pub declared_note_section: Option<usize>,
    /// The slash commands that it offers, comments included, by name and value.
    pub commands: Vec<(String, String)>,
    /// It asks for prose, in a section or elsewhere, so that ticks alone do not fill it in.
    pub asks_for_prose: bool,
    /// The files of the templates that it sends authors to, if it has nothing to fill in itself.
    pub others: Vec<String>,
    /// It asks for a badge, which is then an answer and no tool's text.
    pub asks_for_a_badge: bool,
    /// Indices into `sections`, by key.
    by_key: FxHashMap<u64, Vec<usize>>,
    /// Indices into `sections`, by the key of either half of a name that has two.
    by_half: FxHashMap<u64, usize>,
    /// The key of every beginning of a section's name.
    beginnings: FxHashSet<u64>,
}

impl Template {
    /// Fails only on a directive that is misspelt or misplaced.
    pub fn read(name: &str, document: Document<'_>) -> Result<Self, SetupError> {
        Self::read_by(Cues::ALL, name, document)
    }

    fn read_by(cues: Cues, name: &str, mut document: Document<'_>) -> Result<Self, SetupError> {
        document.languages = Languages::of(document.source());
        let document = &document;
        let heads = outline::heads(document);
        let footer = guidance::footer(document, heads.last());
        let regions = regions(document, &heads);
        let sentences = || regions.iter().flat_map(|(_, sentences)| sentences);
        let prompts =
            sentences().filter(|sentence| sentence.is_hidden && sentence.asks()).map(|sentence| sentence.text.as_str());
        let mut template = Self {
            name: Some(name.to_owned()),
            source: document.source().to_owned(),
            own: TemplateText::new(document, &heads, footer, prompts),
            languages: document.languages,
            note: note::block(document),
            commands: commands(document.source()),
            ..Self::default()
        };
        for (section, head) in nesting::read_sections(cues, document, &heads, &regions, footer)?.into_iter().zip(&heads)
        {
            template.add(section, document, head);
        }
        template.boxes = checklist::items(document, &template.sections, footer);
        template.requirements =
            demands::read(cues, document, (&regions, footer), &mut template.sections, &mut template.boxes);
        if template.sections.is_empty() && template.boxes.is_empty() && template.note.is_none() {
            template.others = document.links.iter().filter_map(outline::linked_template).map(str::to_owned).collect();
            template.others.dedup();
        }
        template.note_is_removable = note::is_removable(document, &regions, &template.sections);
        template.asks_for_a_badge =
            sentences().any(|sentence| A_BADGE.is_in(&sentence.words) && REQUEST.is_in(&sentence.words));
        template.asks_for_prose = template.sections.iter().any(|section| section.asks == Asks::Text)
            || asks_for_prose(document)
            || document.links.iter().any(outline::leads_to_a_template);
        Ok(template)
    }

    /// What a new pull request starts from when all the templates are in `folder`.
    pub fn blank(folder: &str, others: &[Self]) -> Self {
        let others =
            others.iter().filter(|other| other.others.is_empty()).map(|other| other.file_name().to_owned()).collect();
        Self { name: Some(folder.to_owned()), asks_for_prose: true, others, ..Self::default() }
    }

    fn file_name(&self) -> &str {
        self.name.as_deref().and_then(|name| name.rsplit(['/', '\\']).next()).unwrap_or_default()
    }

    /// Whether its file's name says that it is for a title of this type, as `bug_fix.md` is for `fix`.
    pub fn is_for(&self, kind: &str) -> bool {
        let [name, kind] =
            [self.file_name(), kind].map(|text| NormalizedText::new(&text.replace('_', " "), Languages::ENGLISH));
        let is_named =
            |word: &str| word == kind.as_str() || kind.as_str().len() > 2 && word.starts_with(&stem(kind.as_str()));
        [FOR_FEATURES, FOR_FIXES].iter().any(|list| list.is(&kind) && list.is_in(&name))
            || name.as_str().split(' ').any(is_named)
    }

    /// Whether a description keeps more of it than a heading that anyone might have typed.
    pub fn is_resembled_by(&self, document: &Document<'_>) -> bool {
        let (shared, all) = self.own.shared_lines(document);
        shared >= 3 || shared == 2 && self.sections.len() <= 4 || shared == 1 && all <= 2
    }

    /// The section or label that takes the release note, where no block does.
    pub fn note_section(&self) -> Option<&TemplateSection> {
        let is_asked = self.note.is_none() && self.name.is_some();
        self.sections.iter().find(|section| is_asked && section.holds == Some(Holds::ReleaseNote))
    }

    /// Whether taking the release note out is a way to say that there is none.
    pub fn lets_note_go(&self) -> bool {
        let is_waived = |section: &TemplateSection| {
            section.asks == Asks::ReleaseNote && section.is_optional() && section.is_declared()
        };
        self.note_is_removable
            || self.note_section().is_some_and(TemplateSection::is_optional)
            || self.sections.iter().any(is_waived)
    }

    /// The sections whose name has this key.
    pub fn sections_named(&self, key: u64) -> &[usize] {
        self.by_key.get(&key).map_or(&[], Vec::as_slice)
    }

    /// The section that has this key for its name, or else for half of its name.
    pub fn section_nearly_named(&self, key: u64) -> Option<usize> {
        self.sections_named(key).first().or_else(|| self.by_half.get(&key)).copied()
    }

    pub fn has_name_beginning(&self, key: u64) -> bool {
        self.beginnings.contains(&key)
    }

    /// The sections that config means by `name`. With no template, naming a section declares it.
    pub fn sections_called(&mut self, name: &str) -> Vec<usize> {
        let Ok(document) = Document::parse(name) else { return Vec::new() };
        let key = document.key(document.whole());
        if self.name.is_none() && key != 0 && self.sections_named(key).is_empty() {
            let head = Heading {
                line: 0,
                label: document.label_ending(&document.lines[0], LabelStyle::Heading(2), document.whole().end),
            };
            self.add(TemplateSection::from_heading(&document, &head), &document, &head);
        }
        let is_called = |&index: &usize| self.sections[index].name.eq_ignore_ascii_case(name.trim());
        let mut called: Vec<usize> = (0..self.sections.len()).filter(is_called).collect();
        called.extend(self.sections_named(key));
        called.extend(self.section_nearly_named(key).filter(|_| called.is_empty()));
        called.sort_unstable();
        called.dedup();
        called
    }

    /// The section that a demand is about, or that holds its boxes.
    pub fn section_of(&self, demand: &Requirement) -> Option<usize> {
        match demand.target {
            Target::Section { index, .. } => Some(index),
            Target::Box { index, .. } => self.boxes[index].section,
            Target::Choice { section, .. } | Target::Screenshot { section, .. } | Target::Text { section, .. } => {
                section
            }
            Target::Template | Target::Heading(_) | Target::Issue { .. } | Target::Title => None,
        }
    }

    /// How much a description must do to satisfy it.
    fn burden(&self) -> usize {
        self.demands().len() + usize::from(self.note.is_some())
    }

    fn add(&mut self, section: TemplateSection, document: &Document<'_>, head: &Heading) {
        let mut key = 0;
        for word in document.name_words(head.label.name) {
            key = extend_key(key, word);
            self.beginnings.insert(key);
        }
        if key != 0 {
            self.by_key.entry(key).or_default().push(self.sections.len());
        }
        let halves = document.halves(head.label.name).into_iter().flatten().map(|half| document.key(half));
        for half in halves.filter(|&half| half != 0) {
            self.by_half.entry(half).or_insert(self.sections.len());
        }
        self.sections.push(section);
    }
}

/// The span and the sentences of the text above the first section, and then of each section.
fn regions(document: &Document<'_>, heads: &[Heading]) -> Vec<(Span, Vec<Sentence>)> {
    let starts = heads.iter().map(|head| guidance::start(document, head));
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([document.whole().end]).collect();
    let read = |(index, pair): (usize, &[usize])| {
        let region = Span::new(pair[0], pair[1]);
        (region, guidance::sentences_of(document, index.checked_sub(1).map(|index| &heads[index]), region))
    };
    bounds.windows(2).enumerate().map(read).collect()
}

/// The template that `document` was written from. When nothing tells, it is the one that demands
/// least, so that nobody is held to a template they never saw.
pub fn closest<'t>(templates: &'t [Template], document: &Document<'_>) -> Option<&'t Template> {
    match templates {
        [only] => Some(only),
        _ => templates.iter().min_by_key(|template| {
            let likeness = template.own.likeness(document);
            (std::cmp::Reverse(likeness), if likeness == 0 { template.burden() } else { 0 })
        }),
    }
}

/// Whether a comment, or a line that is no box, asks for a description.
fn asks_for_prose(document: &Document<'_>) -> bool {
    let lines = document.lines.iter().filter(|line| line.is_prose() && line.depth == 0).map(|line| line.content);
    let mut passages = document.comments.iter().map(|comment| comment.inner).chain(lines);
    passages.any(|span| (NARRATE | DESCRIPTION_ONLY).is_in(&document.phrasing(document.raw(span))))
}

fn commands(source: &str) -> Vec<(String, String)> {
    let command = |line: &str| {
        let offered = line.trim_start_matches([' ', '>', '-', '*', '`', '<', '!']).strip_prefix('/')?;
        let mut words = offered.split([' ', '`']);
        let name = words.next().filter(|name| is_command_word(name))?;
        Some((name.to_owned(), words.next().filter(|value| is_command_word(value)).unwrap_or_default().to_owned()))
    };
    source.lines().filter_map(command).collect()
}

/// Whether `word` could be the name of a slash command.
pub fn is_command_word(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

#[cfg(test)]
mod examples;
