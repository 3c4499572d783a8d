//! Finds a section for prose that has none, and for lines that only close an issue.

use super::assembly::Assembly;
use super::layout::{is_folded, paragraphs};
use crate::description::{Keyword, KeywordForm, Qualifier};
use crate::markdown::{Line, LineKind};
use crate::template::{Asks, Holds};
use crate::text::span::{Span, SpanSet};

impl Assembly<'_> {
    pub fn move_prose_and_references(&mut self) {
        let (written, top, matches) = (self.written.text, self.written.pieces[0].span, self.match_own_sections());
        let matched: SpanSet = matches.iter().map(|found| found.span).collect();
        let mut loose: Vec<Span> =
            unmatched(top, &matched).into_iter().flat_map(|part| paragraphs(written, part)).collect();
        loose.retain(|&span| !self.is_preambles(span));
        let has_prose = loose.iter().any(|&span| self.says_something(span));
        let prose_home = self.description().filter(|&home| has_prose || matches.iter().any(|found| found.home == home));
        let home = self.home_of_references(prose_home);
        let references = self.take_references(home, prose_home);
        let references = self.fill_stubs(home, references);
        let answers = self.take_matches(&matches);
        // The author's other headings go last, so that no answer lands below one of them.
        let first_heading = written.sections.first().map_or(top.end, |first| first.span.start);
        let (prose, own_sections): (Vec<Span>, Vec<Span>) =
            loose.into_iter().partition(|span| span.start < first_heading);
        let moves = prose_home.is_some() || self.needs_preamble && !self.blank.text.document.source().is_empty();
        let mut take = |spans: Vec<Span>| {
            spans.into_iter().filter(|_| moves).map(|span| self.written.take(span)).collect::<String>()
        };
        let (prose, own_sections) = (take(prose), take(own_sections));
        let answers = answers.into_iter().map(|(home, text)| (Some(home), text));
        for (home, text) in [(prose_home, prose)].into_iter().chain(answers).chain([(prose_home, own_sections)]) {
            if !text.trim().is_empty() {
                self.add(home, &text);
            }
        }
        if !references.is_empty() {
            self.put(home, &references, true);
        }
    }

    /// Text that was in plain sight is not moved into a `<details>`.
    fn description(&self) -> Option<usize> {
        let blank = self.blank.text;
        let holder =
            blank.sections.iter().find(|section| section.template_section.holds == Some(Holds::Description))?;
        holder.template_index.filter(|_| !is_folded(blank, holder))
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
            Some(section) => section.template_index != home && section.template_section.asks != Asks::Issue,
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
            if !self.is_fresh(piece) || !self.blank.is_free(stub.span) {
                continue;
            }
            // A heading stays, so that it still names its section. The references go below it.
            if matches!(blank.document.line_at(stub.span.start).kind, LineKind::Heading { .. }) {
                self.blank.edits.insert(Span::new(stub.word.end, stub.span.end), String::new());
            } else {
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

/// The parts of `span` that `matched` leaves.
fn unmatched(span: Span, matched: &SpanSet) -> Vec<Span> {
    let inside = || matched.iter().filter(|part| part.start < span.end);
    let (starts, ends) = (inside().map(|part| part.end), inside().map(|part| part.start));
    let parts = [span.start].into_iter().chain(starts).zip(ends.chain([span.end]));
    parts.filter(|(start, end)| start < end).map(|(start, end)| Span::new(start, end)).collect()
}
