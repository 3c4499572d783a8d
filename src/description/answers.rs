//! Whether a section's own text answers it.

use super::authorship::Authorship;
use super::pieces::{is_address, pieces};
use crate::language::{BOT_COMMAND, CATCH_ALL, CONJUNCTION, ISSUE, ISSUE_NOUN, NEUTRAL, NONE, POINTER, Phrases};
use crate::markdown::{Document, Line, LineKind, Word, fingerprint, starting_in};
use crate::template::{About, Asks, Holds, Template, TemplateSection, is_command_word, placeholder};
use crate::text::keywords::is_keyword;
use crate::text::span::Span;

/// A default such as `No breaking changes.` is never longer.
const MOST_DEFAULT_WORDS: usize = 5;

/// Why a section counts as filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Written,
    Chosen,
    Command,
    Ticked,
    Default,
    Disclosed,
    Preamble,
    Subsection,
    AddedHeading,
    Repeat,
}

impl Answer {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Written => "the author wrote or ticked something in it",
            Self::Chosen => "one of its choices was kept or marked",
            Self::Command => "it has a command",
            Self::Ticked => "it has a ticked box",
            Self::Default => "it keeps the template's default",
            Self::Disclosed => "a credit line or a trailer names an AI tool",
            Self::Preamble => "prose stands above the first heading",
            Self::Subsection => "a subsection has an answer",
            Self::AddedHeading => "the author wrote under a heading of their own below it",
            Self::Repeat => "the same heading has an answer elsewhere",
        }
    }
}

/// All that an answer is read from.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub document: &'a Document<'a>,
    pub template: &'a Template,
    pub authorship: &'a Authorship,
}

impl Reading<'_> {
    /// The answer in `own`, which starts after a heading's name. `commands` are those that Prow obeys.
    pub(super) fn answer(self, own: Span, asked: &TemplateSection, commands: &[Span]) -> Option<Answer> {
        let Self { document, template, authorship } = self;
        // A tick beside `Server:` says where a note belongs, and is not one.
        let boxes = starting_in(&document.checkboxes, own, |checkbox| checkbox.span);
        let ticks_answer = asked.holds != Some(Holds::ReleaseNote)
            || boxes.iter().any(|checkbox| checkbox.checked && !document.shown(checkbox.span).ends_with([':', '：']));
        let has_words = authorship.words_in(own) > 0;
        // `Closes #12` or `cc @a` at the end of a description often lands in the last section.
        let is_stray = has_words && asked.about == Some(About::Testing) && self.has_only_strays(own);
        if !is_stray && (has_words || ticks_answer && authorship.touches(own)) {
            return Some(Answer::Written);
        }
        if asked.about == Some(About::Ai) && !authorship.disclosures.is_empty() && asked.asks == Asks::Text {
            return Some(Answer::Disclosed);
        }
        let rest_of_heading = Span::new(own.start, document.line_at(own.start).span.end);
        let lines = || {
            document
                .lines_in(own)
                .iter()
                .filter(|line| !line.words.is_empty() && !authorship.is_generated(line.content))
        };
        let is_option = |span: &Span| asked.choices.contains(&fingerprint(document.words_in(*span)));
        let kept = || lines().map(|line| line.span).chain([rest_of_heading]).filter(is_option).count();
        if !asked.choices.is_empty() && (is_option(&rest_of_heading) || (1..asked.choices.len()).contains(&kept()))
            || lines().any(|line| !line.boxed && template.own.is_marked_up(document, line))
        {
            return Some(Answer::Chosen);
        }
        if starting_in(commands, own, |&command| command).iter().any(|&command| !authorship.is_generated(command)) {
            return Some(Answer::Command);
        }
        if ticks_answer
            && boxes.iter().any(|checkbox| {
                checkbox.checked
                    && !template.own.has_in_footer(document, checkbox)
                    && !authorship.is_generated(checkbox.brackets)
            })
        {
            return Some(Answer::Ticked);
        }
        let unboxed = lines().filter(|line| !line.boxed && asked.choices.is_empty()).map(|line| line.span);
        unboxed.chain([rest_of_heading]).any(|span| self.is_default(span)).then_some(Answer::Default)
    }

    /// Whether each of the author's lines in `span` only closes an issue or mentions someone.
    fn has_only_strays(self, span: Span) -> bool {
        let Self { document, authorship, .. } = self;
        let first = Span::new(span.start, document.line_at(span.start).span.end);
        let lines = [first].into_iter().chain(document.lines_in(span).iter().map(|line| line.span));
        lines.filter(|&line| authorship.words_in(line) > 0).all(|line| self.is_stray(line))
    }

    /// Whether a line only closes an issue or mentions someone, as `Fixes #12`, `cc @a` and `r? @a` do.
    pub fn is_stray(self, line: Span) -> bool {
        let document = self.document;
        if document.raw(line).starts_with("r? ") {
            return true;
        }
        if !document.raw(line).contains(['#', '@', '/']) {
            return false;
        }
        let text = document.shown(line);
        let is_keyword = |token: &str| is_keyword(token.trim_end_matches(':'));
        let is_stray = |token: &str| is_keyword(token) || token.starts_with('@');
        let tokens = || pieces(&text).map(|piece| piece.of(&text));
        let rest: Vec<&str> = tokens().filter(|token| !is_stray(token) && !is_address(token)).collect();
        let rest = document.phrasing(&rest.join(" "));
        tokens().any(is_stray)
            && (rest.as_str().is_empty()
                || rest.is_made_of(POINTER | CONJUNCTION | ISSUE_NOUN, Phrases::EMPTY) && rest.as_str().is_ascii())
    }

    /// Whether the author gives a tracker's key, such as `SHOP-12` or `AB#12`, or an address in `span`.
    pub fn names_a_ticket(self, span: Span) -> bool {
        let Self { document, authorship, .. } = self;
        let is_key = |pair: &[Word]| {
            let (key, number) = (document.raw(pair[0].span), document.raw(pair[1].span));
            let gap = document.raw(Span::new(pair[0].span.end, pair[1].span.start));
            let is_numbered = key.len() > 1
                && !key.contains(char::is_lowercase)
                && key.starts_with(char::is_alphabetic)
                && number.bytes().all(|byte| byte.is_ascii_digit());
            (is_numbered && ["-", "#", "#<"].contains(&gap) || gap == "://") && authorship.words_in(pair[1].span) > 0
        };
        document.words_in(span).windows(2).any(is_key)
    }

    /// Whether the template's text here is an answer that may stay, such as `N/A`.
    pub fn is_default(self, span: Span) -> bool {
        let (text, words) = (self.document.raw(self.document.content(span)), self.document.words_in(span));
        (1..=MOST_DEFAULT_WORDS).contains(&words.len())
            && !text.ends_with(['?', ':'])
            && !self.authorship.has_filler(span)
            && NONE.starts(&self.document.phrasing(text))
            && placeholder::find(self.document, span).is_empty()
    }

    /// Whether the author says something here, beyond a reference, command, checkbox or table row.
    pub fn is_authors_prose(self, line: &Line) -> bool {
        if !line.is_prose() || line.boxed || line.kind == LineKind::TableRow || self.authorship.words_in(line.span) == 0
        {
            return false;
        }
        let text = self.document.shown(line.content);
        let (addresses, words): (Vec<&str>, Vec<&str>) =
            pieces(&text).map(|piece| piece.of(&text)).partition(|piece| is_address(piece));
        let said = self.document.phrasing(&words.join(" "));
        let points = !addresses.is_empty();
        let only_points = said.as_str().is_empty()
            || points && said.as_str().is_ascii() && said.is_made_of(ISSUE | CATCH_ALL, NEUTRAL);
        !(self.is_command(line) || only_points)
    }

    /// Whether the line is for a bot, as `/kind bug` and `r? @a` are. `/healthz is faster` starts with a path.
    pub fn is_command(self, line: &Line) -> bool {
        let text = self.document.raw(line.content);
        let name = text.strip_prefix('/').and_then(|rest| rest.split(' ').next()).filter(|name| is_command_word(name));
        let is_known = |name: &str| {
            BOT_COMMAND.starts(&self.document.phrasing(name))
                || self.template.commands.iter().any(|(offered, _)| offered == name)
        };
        text.starts_with("r? ") || name.is_some_and(is_known)
    }
}
