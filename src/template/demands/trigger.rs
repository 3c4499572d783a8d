//! The condition in a sentence, and whether it is one that prlint can see.

use std::ops::Deref;

use crate::language::{
    A_LABEL, CONDITION, EXCEPTING, FOR, FOR_OTHERS, IF_TICKED, IF_YES, LIMITATION, LITTLE_WORD, MUST, NEEDING,
    NEGATION, REQUIRED, SOME_CHANGES, YES, stem,
};
use crate::markdown::{ByteKind, Document};
use crate::template::Asks;
use crate::template::checklist::{self, TemplateBox};
use crate::template::requirement::Trigger;
use crate::template::section::TemplateSection;
use crate::template::sentences::{Limit, Sentence};

/// A condition is compared with this many boxes, which keeps the work linear.
const MOST_COMPARED: usize = 100;

/// A sentence, and the index of its section. That is `None` above the first section and in the footer.
pub(super) struct Statement<'a> {
    pub sentence: &'a Sentence,
    pub section: Option<usize>,
}

impl Deref for Statement<'_> {
    type Target = Sentence;

    fn deref(&self) -> &Sentence {
        self.sentence
    }
}

/// Which pull requests a sentence speaks of.
#[derive(Clone)]
pub(super) enum Reach {
    All,
    Some(Trigger),
    /// Those that meet a condition which prlint cannot see.
    Unseen,
}

pub(super) struct Triggers<'a> {
    pub document: &'a Document<'a>,
    pub sections: &'a [TemplateSection],
    pub items: &'a [TemplateBox],
}

impl Triggers<'_> {
    pub fn reach(&self, statement: &Statement<'_>) -> Reach {
        let seen = || {
            self.answer(statement)
                .or_else(|| self.label(statement))
                .or_else(|| self.folder(statement.line, &statement.text))
        };
        match statement.limit {
            Limit::Aside => Reach::Unseen,
            Limit::None => seen().map_or(Reach::All, Reach::Some),
            Limit::Condition(at) => seen()
                .or_else(|| self.box_named_at(statement, at).map(Trigger::Ticked))
                .map_or(Reach::Unseen, Reach::Some),
        }
    }

    /// The reach of all that stands under a heading such as "New features only" or "Backend (`server/`)".
    pub fn reach_of_section(&self, index: Option<usize>) -> Reach {
        let Some(section) = index.map(|index| &self.sections[index]) else { return Reach::All };
        let name = self.document.phrasing(&section.name);
        let is_waived = section.is_waived() && section.asks != Asks::Issue;
        // "Breaking changes:" speaks to some authors, but "Is it a breaking change?" to all.
        let names_some = section.is_label() && SOME_CHANGES.is_in(&name) && !section.name.ends_with(['?', '？']);
        match self.folder(section.line, &section.name) {
            _ if section.asks == Asks::Ticks && FOR_OTHERS.is_in(&name) => Reach::Unseen,
            Some(trigger) => Reach::Some(trigger),
            None if is_waived || LIMITATION.is_in(&name) || names_some => Reach::Unseen,
            None => Reach::All,
        }
    }

    /// The reach of a sentence by its place. What is indented below a box speaks to those who tick it.
    pub fn reach_of_place(&self, statement: &Statement<'_>) -> Reach {
        let lines = &self.document.lines;
        let holds_it = |&index: &usize| {
            let (top, below) = (self.items[index].line, self.items[index].line + 1..=statement.line);
            statement.line - top <= MOST_COMPARED && lines[below].iter().all(|line| line.depth > lines[top].depth)
        };
        let above = self.items.partition_point(|item| item.line < statement.line).checked_sub(1).filter(holds_it);
        above.map_or_else(|| self.reach_of_section(statement.section), |index| Reach::Some(Trigger::Ticked(index)))
    }

    /// "If you ticked X" or "if yes".
    fn answer(&self, statement: &Statement<'_>) -> Option<Trigger> {
        let (index, words) = (statement.section?, &statement.words);
        let in_section = |index: usize| checklist::in_section(self.items, self.sections, index).take(MOST_COMPARED);
        if IF_YES.is_in(words) {
            // A label such as "If yes, how?" follows up the section before it.
            let asked = if statement.is_heading && IF_YES.starts(words) { index.checked_sub(1)? } else { index };
            let yes_box = in_section(asked).find(|&item| YES.starts(&self.document.phrasing(&self.items[item].text)));
            return yes_box
                .map(Trigger::Ticked)
                .or_else(|| in_section(asked).next().is_none().then_some(Trigger::Yes(asked)));
        }
        let after = words.as_str().get(words.spans_of(IF_TICKED).next()?.end + 1..).unwrap_or_default();
        let quoted = quoted(&statement.text).map(|name| self.document.phrasing(name));
        let is_named = |item: &TemplateBox| {
            let own = self.document.phrasing(&item.text);
            quoted.as_ref().map_or(!own.as_str().is_empty() && after.starts_with(own.as_str()), |name| {
                own.as_str().starts_with(name.as_str())
            })
        };
        let only = in_section(index).next().filter(|_| in_section(index).count() == 1);
        self.items.iter().take(MOST_COMPARED).position(is_named).or(only).map(Trigger::Ticked)
    }

    /// "Pull requests with the `breaking` label must…", or "…unless it has the `trivial` label".
    fn label(&self, statement: &Statement<'_>) -> Option<Trigger> {
        A_LABEL.is_in(&statement.words).then_some(())?;
        let name = quoted(&statement.text)
            .or_else(|| self.code_on(statement.line).find(|code| statement.text.contains(code)))?;
        Some(Trigger::Label { name: name.to_owned(), has_it: !self.is_excepted(&statement.text, name)? })
    }

    /// A folder in backticks, such as `web/` or `web/**`.
    fn folder(&self, line: usize, text: &str) -> Option<Trigger> {
        let in_comment = text.split('`').skip(1).step_by(2);
        let path = self
            .code_on(line)
            .chain(in_comment)
            .find(|code| code.trim_end_matches('*').ends_with('/') && !code.contains([' ', ':']))?;
        let folder = path.trim_end_matches('*');
        let folder = folder.strip_prefix("./").unwrap_or(folder).trim_start_matches('/');
        let is_inside = !self.is_excepted(text, path)?;
        (!folder.contains('*')).then(|| Trigger::Folder { path: folder.to_owned(), is_inside })
    }

    /// Whether the words that lead up to `name` turn its condition round. There is no answer where the name is what is
    /// demanded, and no condition at all.
    fn is_excepted(&self, text: &str, name: &str) -> Option<bool> {
        let before = self.document.phrasing(text.split_once(name)?.0);
        let modal = before.spans_of(MUST | NEEDING | REQUIRED).last();
        let opening = before
            .spans_of(CONDITION | EXCEPTING | FOR)
            .find(|span| modal.is_some_and(|modal| span.start > modal.start));
        let start = if modal.is_some() { opening?.start } else { 0 };
        let mut turns: Vec<usize> =
            before.spans_of(EXCEPTING | NEGATION).map(|span| span.end).filter(|&end| end > start).collect();
        turns.dedup();
        Some(turns.len() % 2 == 1)
    }

    fn code_on(&self, line: usize) -> impl Iterator<Item = &str> {
        let runs = self.document.lines.get(line).into_iter().flat_map(|line| self.document.runs(line.span));
        runs.filter(|(_, kind)| *kind == ByteKind::CodeSpan).map(|(run, _)| self.document.raw(run).trim_matches('`'))
    }

    /// The box that is called what the condition at `offset` is, as "New feature" is for "required for new features".
    fn box_named_at(&self, statement: &Statement<'_>, offset: usize) -> Option<usize> {
        let clause = statement.words.rest_of_clause(offset).of(statement.words.as_str());
        let is_meaningful =
            |word: &&str| !word.is_empty() && !(LITTLE_WORD | CONDITION | REQUIRED).is(&self.document.phrasing(word));
        let stems: Vec<String> = clause.split(' ').take(MOST_COMPARED).filter(is_meaningful).map(stem).collect();
        let is_called_so = |(index, item): &(usize, &TemplateBox)| {
            Some(*index) != statement.item && !stems.is_empty() && item.claim.stems == stems
        };
        let is_plain = !EXCEPTING.starts(&statement.words.after(offset));
        self.items
            .iter()
            .enumerate()
            .take(MOST_COMPARED)
            .find(is_called_so)
            .map(|(index, _)| index)
            .filter(|_| is_plain)
    }
}

fn quoted(text: &str) -> Option<&str> {
    text.split(['"', '“', '”', '`', '「', '」']).nth(1).filter(|name| name.contains(char::is_alphabetic))
}
