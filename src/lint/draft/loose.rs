//! Finds a section for prose that has none, and for lines that only close an issue.

use super::assembly::Assembly;
use super::layout::paragraphs;
use crate::description::{Keyword, KeywordForm, Qualifier};
use crate::markdown::Line;
use crate::template::{Asks, Holds};
use crate::text::span::Span;

impl Assembly<'_> {
    pub fn move_prose_and_references(&mut self) {
        let mut loose = paragraphs(self.written.text, self.written.pieces[0].span);
        loose.retain(|&span| !self.is_preambles(span));
        let has_prose = loose.iter().any(|&span| self.says_something(span));
        let prose_home = self.description().filter(|_| has_prose);
        let home = self.home_of_references(prose_home);
        let references = self.take_references(home, prose_home);
        let references = self.fill_stubs(home, references);
        if prose_home.is_some() || self.needs_preamble && !self.blank.text.document.source().is_empty() {
            let prose: String = loose.into_iter().map(|span| self.written.take(span)).collect();
            if !prose.trim().is_empty() {
                self.add(prose_home, &prose);
            }
        }
        if !references.is_empty() {
            self.put(home, &references, true);
        }
    }

    fn description(&self) -> Option<usize> {
        self.section_that(|section| section.holds == Some(Holds::Description))
    }

    /// Whether `span` has prose or code of the author's that has not moved away.
    fn says_something(&self, span: Span) -> bool {
        let written = self.written.text;
        let is_text = |line: &Line| {
            written.reading().is_authors_prose(line) || !line.is_prose() && written.authorship.words_in(line.span) > 0
        };
        written.document.lines_in(span).iter().any(|line| is_text(line) && self.written.is_free(line.span))
    }

    /// The template's place for references, unless they would pass for an answer there. `None` is the preamble.
    fn home_of_references(&self, prose_home: Option<usize>) -> Option<usize> {
        let written = self.written.text;
        let may_hold = |&index: &usize| {
            let asked = &written.template.sections[index];
            let is_answered =
                self.written.piece(Some(index)).and_then(|piece| Some((piece.section?, piece.span.end))).is_some_and(
                    |(section, end)| {
                        self.says_something(Span::new(section.own.start, end))
                            || written.authorship.words_in(section.label.rest) > 0
                    },
                );
            asked.asks != Asks::Text || asked.is_optional() || prose_home == Some(index) || is_answered
        };
        let stub =
            self.blank.text.keywords.iter().find(is_stub).map(|stub| self.blank.piece_at(stub.span.start).index());
        stub.filter(|index| index.as_ref().is_none_or(may_hold)).unwrap_or_else(|| {
            self.section_that(|section| section.asks == Asks::Issue).or(self.description().filter(may_hold))
        })
    }

    /// Cuts out each line that only closes an issue, and is not where such lines belong.
    fn take_references(&mut self, home: Option<usize>, prose_home: Option<usize>) -> String {
        let (written, has_stub) = (self.written.text, self.blank.text.keywords.iter().any(|keyword| is_stub(&keyword)));
        let is_astray = |keyword: &&Keyword| match self.written.piece_at(keyword.span.start).section {
            Some(section) => section.template_index != home && section.asked.asks != Asks::Issue,
            None if prose_home.is_some() => has_stub || home != prose_home,
            None => home.is_some() || has_stub && self.needs_preamble,
        };
        let closing = written.keywords.iter().filter(is_closing).filter(|_| written.template.name.is_some());
        let astray: Vec<Span> =
            closing.filter(is_astray).filter_map(|keyword| self.written.movable(keyword.span)).collect();
        astray.into_iter().map(|lines| self.written.take(lines).trim().to_owned()).collect::<Vec<_>>().join("\n")
    }

    /// An author who closes an issue needs no stub. The result is `references`, unless a stub took them.
    fn fill_stubs(&mut self, home: Option<usize>, mut references: String) -> String {
        let (written, blank) = (self.written.text, self.blank.text);
        if !written.keywords.iter().any(|keyword| is_closing(&keyword)) {
            return references;
        }
        let is_kept = |stub: &Span| {
            written.authorship.is_templates(*stub)
                && self.written.piece_at(stub.start).index() == home
                && self.written.is_free(*stub)
        };
        if let Some(kept) = written
            .keywords
            .iter()
            .filter(is_stub)
            .map(|stub| stub.span)
            .find(is_kept)
            .filter(|_| !references.is_empty())
        {
            self.written.fill(kept, std::mem::take(&mut references));
        }
        for stub in blank.keywords.iter().filter(is_stub) {
            let piece = self.blank.piece_at(stub.span.start);
            if self.is_fresh(piece) && self.blank.is_free(stub.span) {
                self.blank.fill(
                    stub.span,
                    if piece.index() == home { std::mem::take(&mut references) } else { String::new() },
                );
            }
        }
        references
    }
}

fn is_stub(keyword: &&Keyword) -> bool {
    keyword.form == KeywordForm::NoNumber && !keyword.example
}

fn is_closing(keyword: &&Keyword) -> bool {
    matches!(keyword.form, KeywordForm::Linked | KeywordForm::Miswritten)
        && keyword.qualifier == Qualifier::None
        && !keyword.example
}
