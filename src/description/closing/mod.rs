//! GitHub's closing keywords, and what follows each.

mod attempt;

use super::authorship::Authorship;
use super::references::{Reference, ReferenceForm};
use super::sections::{Section, section_at};
use crate::language::{EXAMPLE, NormalizedText};
use crate::markdown::{ByteKind, Document, LineKind};
use crate::text::named;
use crate::text::span::Span;
use attempt::Attempt;

const KEYWORDS: [&str; 9] = ["close", "closes", "closed", "fix", "fixes", "fixed", "resolve", "resolves", "resolved"];
/// How many bytes on either side of a keyword are read, which keeps a long line linear.
const REACH: usize = 160;

named! {
    pub enum KeywordForm {
        Linked = "linked",
        /// A `#`, and no number after it.
        NoNumber = "no-number",
        /// A number or an address, in a form that GitHub does not link.
        Miswritten = "miswritten",
        /// `Fixes # N/A`.
        Disclaimed = "disclaimed",
        Prose = "prose",
    }
}

named! {
    pub enum Qualifier {
        None = "none",
        Negative = "negative",
        Partial = "partial",
    }
}

pub struct Keyword {
    /// The word and what it is aimed at.
    pub span: Span,
    pub word: Span,
    pub form: KeywordForm,
    /// The reference as GitHub would link it.
    pub target: String,
    /// How many references follow in a list.
    pub references: usize,
    /// The text before it in its sentence.
    pub lead: Span,
    pub qualifier: Qualifier,
    /// It is part of a heading or an instruction of the template.
    pub example: bool,
}

pub(super) fn find(
    document: &Document<'_>,
    references: &mut [Reference],
    sections: &[Section<'_>],
    authorship: &Authorship,
    host: Option<&str>,
) -> Vec<Keyword> {
    let source = document.source();
    let is_keyword = |span: &Span| {
        matches!(source.as_bytes()[span.start] | 0x20, b'c' | b'f' | b'r')
            && KEYWORDS.iter().any(|keyword| span.of(source).eq_ignore_ascii_case(keyword))
            && document.byte_kind(span.start) == ByteKind::Prose
            && !source[..span.start].ends_with(['/', '=', '#', '@'])
    };
    let read = |word: Span| {
        let line = document.line_at(word.start);
        let section = section_at(sections, word.start);
        let in_heading = section.is_some_and(|section| word.start < section.own.start);
        let lead = lead(document, word);
        let mut keyword = Keyword {
            span: word,
            word,
            form: KeywordForm::Prose,
            target: String::new(),
            references: 0,
            lead,
            qualifier: Qualifier::None,
            example: false,
        };
        link(document, &mut keyword, references, in_heading);
        if keyword.form == KeywordForm::Prose {
            let rest = Span::new(word.end, source.floor_char_boundary(line.span.end.min(word.end + REACH)));
            if let Some(attempt) = (Attempt { document, references, authorship, host }).read(&keyword, rest) {
                (keyword.form, keyword.span.end, keyword.target) = attempt;
            }
        }
        if keyword.form != KeywordForm::Prose {
            keyword.qualifier = qualifier(&document.shown(lead));
            let is_title =
                in_heading && matches!(line.kind, LineKind::Heading { .. }) && keyword.form == KeywordForm::Miswritten;
            let is_name = section
                .is_some_and(|section| section.template_index.is_some() && keyword.span.end <= section.own.start);
            keyword.example = in_heading && (is_title || is_name || !lead.is_empty())
                || authorship.is_templates(keyword.span) && is_instruction(document, &keyword);
        }
        keyword
    };
    document.words.iter().map(|word| word.span).filter(is_keyword).map(read).collect()
}

/// Links the keyword to the reference that follows it, and to any listed after that one.
fn link(document: &Document<'_>, keyword: &mut Keyword, references: &mut [Reference], in_heading: bool) {
    let first = references.partition_point(|reference| reference.span.start < keyword.word.end);
    for (index, reference) in references[first..].iter_mut().enumerate() {
        let gap = Span::new(keyword.span.end, reference.span.start);
        if gap.len() > REACH || reference.form == ReferenceForm::Link {
            break;
        }
        let between = document.raw(gap).replace(['*', '_', '<', '>'], "");
        let follows = if index == 0 {
            let is_wrapped = !in_heading && between.matches('\n').count() == 1;
            let spaces = between.strip_prefix(':').unwrap_or(&between);
            !between.is_empty() && spaces.trim().is_empty() && (is_wrapped || !between.contains('\n'))
        } else {
            is_list_separator(&between) && !begins_a_clause(&document.source()[reference.span.end..])
        };
        if !follows {
            break;
        }
        (reference.keyword, reference.list_index) = (Some(keyword.word), Some(index));
        (keyword.form, keyword.references, keyword.span.end) = (KeywordForm::Linked, index + 1, reference.span.end);
        if index == 0 {
            keyword.target = reference.short(None);
        }
    }
}

fn is_list_separator(between: &str) -> bool {
    let joiner = between.trim().trim_start_matches([',', '，', '、']).trim();
    // A reference that merely starts the next line belongs to another sentence.
    let is_joined = !between.contains('\n')
        || !between.trim().is_empty() && between.matches('\n').count() == 1 && !between.contains(['+', '-']);
    is_joined && ["", "and", "&", "+", "/"].iter().any(|word| joiner.eq_ignore_ascii_case(word))
}

/// Whether the text after a reference makes it the subject of a sentence, as in `#2 is next`.
fn begins_a_clause(after: &str) -> bool {
    let verbs = ["is", "was", "will", "has", "can", "should", "stays", "remains", "needs", "tracks", "covers"];
    after.strip_prefix(' ').is_some_and(|after| {
        verbs.iter().any(|verb| after.strip_prefix(verb).is_some_and(|rest| rest.starts_with(' ')))
    })
}

fn lead(document: &Document<'_>, word: Span) -> Span {
    let index = document.line_index(word.start);
    let line = &document.lines[index];
    let is_wrapped =
        !line.bulleted && line.kind == LineKind::Plain && document.raw(word).starts_with(char::is_lowercase);
    let previous = index
        .checked_sub(1)
        .map(|previous| &document.lines[previous])
        .filter(|previous| is_wrapped && previous.is_prose() && previous.kind == LineKind::Plain);
    let start =
        document.source().ceil_char_boundary(previous.unwrap_or(line).span.start.max(word.start.saturating_sub(REACH)));
    let text = document.raw(Span::new(start, word.start));
    let ends = |&(at, mark): &(usize, &str)| {
        mark == "|" || text[at + 1..].starts_with([' ', '\n']) && !text[..at].ends_with("e.g")
    };
    let sentence = text.rmatch_indices(['.', '!', '?', ';', '|']).find(ends).map_or(0, |(at, _)| at + 1);
    document.content(Span::new(start + sentence, word.start))
}

fn qualifier(lead: &str) -> Qualifier {
    let adverbs = [
        "fully",
        "yet",
        "completely",
        "entirely",
        "actually",
        "really",
        "quite",
        "totally",
        "necessarily",
        "directly",
        "auto",
        "automatically",
    ];
    let lead = lead.to_lowercase().replace('’', "'");
    let mut words =
        lead.trim_end_matches([')', ']', '-']).rsplit([' ', '\n', '(', '[']).filter(|word| !word.is_empty());
    match words.find(|word| !adverbs.contains(word)).unwrap_or_default() {
        "not" | "never" | "cannot" | "doesnt" | "wont" => Qualifier::Negative,
        "partial" | "partially" | "partly" => Qualifier::Partial,
        word if word.ends_with("n't") => Qualifier::Negative,
        _ => Qualifier::None,
    }
}

/// Whether the template's keyword is quoted in an instruction, and is not a slot to fill.
fn is_instruction(document: &Document<'_>, keyword: &Keyword) -> bool {
    let lead = document.shown(keyword.lead);
    let line_end = document.line_at(keyword.span.end).span.end;
    let goes_on = document.words_in(Span::new(keyword.span.end, line_end)).len() > 3
        && !document.source()[keyword.span.end..].trim_start_matches(['.', ' ']).starts_with('(');
    let is_marked_optional = document
        .raw(Span::new(keyword.span.end, line_end))
        .get(..20)
        .is_some_and(|after| after.contains("(if ") || after.contains("(optional"));
    goes_on || is_marked_optional || lead.ends_with(['"', '\'', '“', '(']) || EXAMPLE.is_in(&NormalizedText::new(&lead))
}
