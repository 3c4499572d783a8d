//! The condition in a sentence, and whether it is one that prlint can see.

use super::statement::Statement;
use crate::language::{
    A_LABEL, CONDITION, FOR_OTHERS, IF_TICKED, IF_YES, LEEWAY, LIMITATION, LITTLE_WORD, MUST, NormalizedText, OPTIONAL,
    OTHER_CASE, REQUIRED, SOME_CHANGES, UNCONDITIONAL, YES, stem,
};
use crate::markdown::{ByteKind, Document};
use crate::template::Asks;
use crate::template::checklist::TemplateBox;
use crate::template::requirement::Trigger;
use crate::template::section::TemplateSection;
use crate::text::span::Span;

/// A condition is compared with this many boxes, which keeps the work linear.
const MOST_COMPARED: usize = 100;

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
    /// With `states_consequence`, a plain `if` says when the consequence follows, and limits nothing.
    pub fn reach(&self, statement: &Statement, states_consequence: bool) -> Reach {
        let words = &statement.words;
        let seen = self
            .answer(statement)
            .or_else(|| self.label(statement))
            .or_else(|| self.folder(statement.line, &statement.text));
        // "If it does not apply, write N/A" asks for an answer either way.
        let is_voided = |span: Span| words.spans_of(UNCONDITIONAL).any(|whole| whole.covers(span));
        let has_condition = words.spans_of(CONDITION | LIMITATION | IF_YES).any(|span| !is_voided(span))
            && !states_consequence
            && !OTHER_CASE.is_in(words);
        let is_hedged = words
            .find(OPTIONAL)
            .any(|found| !found.negated && (!states_consequence || words.ends_clause(found.span.end)))
            && !OTHER_CASE.is_in(words);
        match seen {
            _ if FOR_OTHERS.is_in(words) || LEEWAY.is_in(words) && !states_consequence => Reach::Unseen,
            Some(trigger) => Reach::Some(trigger),
            None if has_condition || is_hedged || SOME_CHANGES.is_in(words) => self
                .box_named_by(words, statement.item)
                .map_or(Reach::Unseen, |index| Reach::Some(Trigger::Ticked(index))),
            None => Reach::All,
        }
    }

    /// The reach of all that stands under a heading such as "New features only" or "Backend (`server/`)".
    pub fn reach_of_section(&self, index: Option<usize>) -> Reach {
        let Some(section) = index.map(|index| &self.sections[index]) else { return Reach::All };
        let name = self.document.phrasing(&section.name);
        let is_waived = section.is_optional()
            && section.asks != Asks::Issue
            && !section.evidence.clue().is_some_and(|clue| clue.is_weak);
        match self.folder(section.line, &section.name) {
            _ if section.asks == Asks::Ticks && FOR_OTHERS.is_in(&name) => Reach::Unseen,
            Some(trigger) => Reach::Some(trigger),
            None if is_waived || LIMITATION.is_in(&name) || section.is_label() && SOME_CHANGES.is_in(&name) => {
                Reach::Unseen
            }
            None => Reach::All,
        }
    }

    /// "If you ticked X" or "if yes".
    fn answer(&self, statement: &Statement) -> Option<Trigger> {
        let index = statement.section?;
        let in_section = |index: usize| {
            let first = self.items.partition_point(|item| item.line < self.sections[index].line);
            (first..self.items.len())
                .take_while(move |&item| self.items[item].section == Some(index))
                .take(MOST_COMPARED)
        };
        if IF_YES.is_in(&statement.words) {
            // A label such as "If yes, how?" follows up the section before it.
            let asked =
                if statement.is_heading && IF_YES.starts(&statement.words) { index.checked_sub(1)? } else { index };
            let yes_box = in_section(asked).find(|&item| YES.starts(&self.document.phrasing(&self.items[item].text)));
            return yes_box
                .map(Trigger::Ticked)
                .or_else(|| in_section(asked).next().is_none().then_some(Trigger::Yes(asked)));
        }
        IF_TICKED.is_in(&statement.words).then_some(())?;
        let quoted = quoted(&statement.text).map(|name| self.document.phrasing(name));
        let is_named = |item: &TemplateBox| {
            quoted.as_ref().is_some_and(|name| self.document.phrasing(&item.text).as_str().starts_with(name.as_str()))
        };
        let only = in_section(index).next().filter(|_| in_section(index).count() == 1);
        self.items.iter().take(MOST_COMPARED).position(is_named).or(only).map(Trigger::Ticked)
    }

    /// "Pull requests with the `breaking` label must…"
    fn label(&self, statement: &Statement) -> Option<Trigger> {
        let name = quoted(&statement.text)
            .or_else(|| self.code_on(statement.line).find(|code| statement.text.contains(code)))?;
        let (before, _) = statement.text.split_once(name)?;
        (A_LABEL.is_in(&statement.words) && !MUST.is_in(&self.document.phrasing(before)))
            .then(|| Trigger::Label(name.to_owned()))
    }

    /// A folder in backticks, such as `web/` or `web/**`, before any "must".
    fn folder(&self, line: usize, text: &str) -> Option<Trigger> {
        let in_comment = text.split('`').skip(1).step_by(2);
        let path = self
            .code_on(line)
            .chain(in_comment)
            .find(|code| code.trim_end_matches('*').ends_with('/') && !code.contains([' ', ':']))?;
        let (before, _) = text.split_once(path)?;
        let folder = path.trim_end_matches('*').trim_start_matches(['.', '/']);
        let folder = if path.starts_with("./") || !path.starts_with('.') { folder } else { path.trim_end_matches('*') };
        (!MUST.is_in(&self.document.phrasing(before)) && !folder.contains('*'))
            .then(|| Trigger::Folder(folder.to_owned()))
    }

    fn code_on(&self, line: usize) -> impl Iterator<Item = &str> {
        let runs = self.document.lines.get(line).into_iter().flat_map(|line| self.document.runs(line.span));
        runs.filter(|(_, kind)| *kind == ByteKind::CodeSpan).map(|(run, _)| self.document.raw(run).trim_matches('`'))
    }

    /// The box that is called what the condition is, as "New feature" is for "required for new features".
    fn box_named_by(&self, words: &NormalizedText, own: Option<usize>) -> Option<usize> {
        let opening = words.spans_of(LIMITATION | CONDITION | SOME_CHANGES).next()?;
        let clause = words.rest_of_clause(opening.start).of(words.as_str()).split(' ');
        let is_meaningful =
            |word: &&str| !word.is_empty() && !(LITTLE_WORD | CONDITION | REQUIRED).is(&self.document.phrasing(word));
        let stems: Vec<String> = clause.filter(is_meaningful).map(stem).collect();
        let is_called_so =
            |(index, item): &(usize, &TemplateBox)| Some(*index) != own && !stems.is_empty() && item.stems == stems;
        self.items.iter().enumerate().take(MOST_COMPARED).find(is_called_so).map(|(index, _)| index)
    }
}

fn quoted(text: &str) -> Option<&str> {
    text.split(['"', '“', '”', '`', '「', '」']).nth(1).filter(|name| name.contains(char::is_alphabetic))
}
