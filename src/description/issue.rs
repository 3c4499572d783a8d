//! Whether a description names an issue, or says that there is none.

use super::Description;
use super::closing::{Keyword, KeywordForm, Qualifier};
use super::references::{Reference, ReferenceForm};
use super::sections::Section;
use crate::language::{COLOUR, NO_ISSUE, NO_ISSUE_BECAUSE, NONE};
use crate::markdown::{CodeSpans, Line};
use crate::template::Asks;
use crate::text::span::Span;

impl Description<'_> {
    /// A miswritten reference counts, since mending that is another matter. The template's example does not.
    pub fn names_an_issue(&self) -> bool {
        // `Closes: #1234` as a heading has the template's number, although its words look like an answer.
        let is_own = |span: Span| {
            !self.authorship.is_templates(span) && !self.template.own.has_line(self.document.line_at(span.start))
        };
        let is_near_miss = |keyword: &Keyword| {
            matches!(keyword.form, KeywordForm::Miswritten | KeywordForm::AboveList)
                && keyword.qualifier == Qualifier::None
                && !keyword.example
        };
        *self.names_an_issue.get_or_init(|| {
            self.references.iter().any(|reference| is_own(reference.span) && !self.is_colour(reference))
                || self.keywords.iter().any(|keyword| is_near_miss(keyword) && is_own(keyword.span))
        })
    }

    /// `Fixes # N/A`, `None` under a heading that asks for an issue, or a line such as `No issue`.
    pub fn disclaims_an_issue(&self) -> bool {
        let Self { document, authorship, .. } = self;
        let words = |span: Span| document.phrasing(&document.text(span, CodeSpans::Masked).string);
        let says_none = |section: &Section<'_>| {
            let lines = document.lines_in(section.content()).iter().map(|line| line.span);
            section.template_section.asks == Asks::Issue
                && lines.chain([section.content()]).any(|span| NONE.starts(&words(span)))
        };
        let says_so = |line: &Line| {
            let words = words(line.span);
            NO_ISSUE_BECAUSE.is_in(&words) || words.spans_of(NO_ISSUE).any(|span| words.ends_clause(span.end))
        };
        let is_disclaimer =
            |keyword: &Keyword| keyword.form == KeywordForm::Disclaimed && !authorship.is_templates(keyword.span);
        *self.disclaims_an_issue.get_or_init(|| {
            self.keywords.iter().any(is_disclaimer)
                || self.sections.iter().any(says_none)
                || document
                    .lines
                    .iter()
                    .any(|line| line.is_prose() && !authorship.is_templates(line.span) && says_so(line))
        })
    }

    /// `#000` can be no issue, and `#333` is none after a word such as "colour".
    fn is_colour(&self, reference: &Reference) -> bool {
        let digits = self.document.raw(reference.span).trim_start_matches('#');
        reference.form == ReferenceForm::Number
            && reference.list_index != Some(0)
            && (digits.starts_with('0')
                || [3, 6].contains(&digits.len())
                    && COLOUR.is_in(&self.document.phrasing(reference.lead(&self.document))))
    }
}
