//! Release notes: the ones that Prow reads, and the ones that were meant for it.

use super::authorship::Authorship;
use super::sections::{Section, is_authors_prose, section_at};
use crate::markdown::{CodeBlock, Ink, Line, Opening, Page, Style, starting_in};
use crate::span::Span;
use crate::template::{Asks, Template, is_note_tag};
use crate::vocabulary::{NONE, Plain};

const FENCE: &[u8] = b"```";
const PROW_TAG: &str = "release-note";
/// Prow also takes a block with any tag, or none, directly after this.
const PROW_LABEL: &str = "Release note**:";
const HEADINGS: [&str; 3] = ["release note", "release notes", "does this pr introduce a user facing change"];

/// Whose reading of a release note counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteReader {
    /// The tag follows the template, and only a real block holds a note.
    Markdown,
    /// Prow's plugin, which matches raw text. Anything after its tag is part of the note.
    Prow,
}

impl NoteReader {
    pub(super) fn tag(self, template: &Template) -> &str {
        template.note.as_ref().filter(|_| self == Self::Markdown).map_or(PROW_TAG, |block| &block.tag)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteKind {
    Blank,
    None,
    ActionRequired,
    Note,
}

impl NoteKind {
    fn of(note: &str) -> Self {
        let word = note.trim_matches(|c: char| !(c.is_ascii_alphanumeric() || c == '_'));
        match note {
            "" => Self::Blank,
            _ if word.eq_ignore_ascii_case("none") || word.eq_ignore_ascii_case("no") => Self::None,
            _ if note.to_ascii_lowercase().contains("action required") => Self::ActionRequired,
            _ => Self::Note,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Blank => "blank",
            Self::None => "none",
            Self::ActionRequired => "action-required",
            Self::Note => "note",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteForm {
    Tagged,
    /// The tag has extra characters.
    Extended,
    /// Read only because of the label above it.
    Untagged,
    OneLine,
    Mistagged,
    Unclosed,
    /// Not in a block at all.
    Text,
}

#[derive(Clone, Debug)]
pub struct Note {
    pub span: Span,
    pub form: NoteForm,
    pub kind: NoteKind,
    /// The note as it is read.
    pub value: Span,
    /// The note as it was meant.
    pub text: Span,
    pub tag: Span,
    pub note_type: Span,
    /// Its place among the blocks that could be read, from 1.
    pub index: Option<usize>,
    /// It is the first of those, or one of several typed blocks.
    pub read: bool,
    /// The blank block that bare text belongs in.
    pub block: Option<Span>,
}

impl Note {
    fn new(page: &Page<'_>, span: Span, form: NoteForm, tag: Span, text: Span) -> Self {
        let text = text.trimmed(page.source());
        let kind = NoteKind::of(page.raw(text));
        Self {
            span,
            form,
            kind,
            value: text,
            text,
            tag,
            note_type: Span::default(),
            index: None,
            read: false,
            block: None,
        }
    }
}

pub(super) fn find(
    page: &Page<'_>,
    template: &Template,
    reader: NoteReader,
    sections: &[Section<'_>],
    authorship: &Authorship,
) -> Vec<Note> {
    let mut notes = readable(page, template, reader);
    let blank = notes.iter().find(|note| note.read).map(|note| note.span);
    if !notes.iter().any(|note| note.index.is_some() && note.kind != NoteKind::Blank) {
        let is_new = |block: &&CodeBlock| starting_in(&notes, block.span, |note| note.span).is_empty();
        let meant = page.blocks.iter().filter(is_new).find_map(|block| mistagged(page, block));
        let meant = meant.or_else(|| under_heading(page, sections, authorship, blank));
        notes.extend(meant.map(|note| Note { block: blank, ..note }));
        notes.sort_by_key(|note| note.span.start);
    }
    notes
}

fn readable(page: &Page<'_>, template: &Template, reader: NoteReader) -> Vec<Note> {
    let (source, wanted) = (page.source(), reader.tag(template));
    let (mut notes, mut from) = (Vec::<Note>::new(), 0);
    let next_fence = |from: usize| {
        let rest = source.as_bytes().get(from..)?;
        Some(from + memchr::memchr_iter(b'`', rest).find(|&at| rest[at..].starts_with(FENCE))?)
    };
    while let Some(start) = next_fence(from) {
        let opened = source.len() - source[start..].trim_start_matches('`').len();
        from = opened;
        let is_tagged = source[opened..].starts_with(wanted);
        let block = page.blocks_in(Span::new(start, opened)).first();
        let is_span = page.ink(start) == Ink::CodeSpan && (start == 0 || page.ink(start - 1) != Ink::CodeSpan);
        // Directly below `<details>`, a fence is not Markdown, but release tooling reads it.
        let is_in_html = page.ink(start) == Ink::Prose && page.line_at(start).content.start == start;
        let is_real =
            block.is_some() || is_span || is_in_html || reader == NoteReader::Prow && page.ink(start) != Ink::Comment;
        if !(is_real && (is_tagged || wanted == PROW_TAG && follows_label(&source[..start]))) {
            continue;
        }
        let after_tag = opened + if is_tagged { wanted.len() } else { 0 };
        let close = match block {
            Some(block) if reader == NoteReader::Markdown => block.closed.then_some((block.inner.end, block.span.end)),
            _ => next_fence(after_tag + 1)
                .map(|close| (close, source.len() - source[close..].trim_start_matches('`').len())),
        };
        let line_end = page.line_at(start).span.end;
        let tag = Span::new(opened, line_end).trimmed(source);
        let Some((close, end)) = close else {
            let span = Span::new(start, source.len()).trimmed(source);
            notes.push(Note::new(page, span, NoteForm::Unclosed, tag, Span::new(line_end, span.end)));
            break;
        };
        from = end;
        let (extra, whole) = (Span::new(after_tag, line_end.min(close)), Span::new(after_tag, close));
        let is_typed = reader == NoteReader::Markdown
            && page.raw(extra).starts_with(':')
            && template.note.as_ref().is_none_or(|block| block.typed);
        let form = match page.raw(extra).trim() {
            _ if close < line_end => NoteForm::OneLine,
            _ if !is_tagged => NoteForm::Untagged,
            extra if extra.is_empty() || is_typed => NoteForm::Tagged,
            _ => NoteForm::Extended,
        };
        // The rest of the opening line is the note's own if it is words, and else more tag.
        let holds_words = form == NoteForm::OneLine
            || !is_typed && page.raw(extra).trim_end().contains(' ') && !is_note_tag(page.raw(extra));
        let mut note = Note::new(
            page,
            Span::new(start, end),
            form,
            tag,
            if holds_words { whole } else { Span::new(extra.end, close) },
        );
        if reader == NoteReader::Prow
            || note.kind == NoteKind::Blank && NoteKind::of(page.raw(extra).trim()) == NoteKind::None
        {
            note.value = whole.trimmed(source);
            note.kind = NoteKind::of(page.raw(note.value));
        } else if note.kind == NoteKind::Note && is_prompt(page.raw(note.text), template) {
            note.kind = NoteKind::Blank;
        }
        if is_typed {
            note.note_type = Span::new(extra.start + 1, extra.end).trimmed(source);
        }
        (note.index, note.read) = (Some(notes.len() + 1), notes.is_empty() || is_typed);
        notes.push(note);
    }
    notes
}

/// Whether `before` ends in Prow's label, whitespace and at most one comment.
fn follows_label(before: &str) -> bool {
    let before = before.trim_end();
    let before_comment = || {
        let inside = before.strip_suffix("-->")?;
        let open = inside.rfind(['<', '>'])?;
        inside[open..].starts_with("<!--").then(|| inside[..open].trim_end())
    };
    before_comment().unwrap_or(before).ends_with(PROW_LABEL)
}

/// Whether a block still holds the template's instruction.
fn is_prompt(text: &str, template: &Template) -> bool {
    template.note.as_ref().is_some_and(|block| block.default == text) && !NONE.is(&Plain::new(text))
}

/// A block whose tag is nearly right, or has slipped onto its first line.
fn mistagged(page: &Page<'_>, block: &CodeBlock) -> Option<Note> {
    let is_near = |tag: &str| {
        is_note_tag(tag) && tag.len() < 40
            || (10..16).contains(&tag.len()) && strsim::damerau_levenshtein(&tag.to_lowercase(), PROW_TAG) <= 2
    };
    let inner = block.inner.trimmed(page.source());
    let first_line = page.raw(inner).lines().next().unwrap_or_default();
    let text = match page.raw(block.tag) {
        tag if is_near(tag) => inner,
        "" if block.fenced && first_line.trim() == PROW_TAG => Span::new(inner.start + first_line.len(), inner.end),
        _ => return None,
    };
    Some(Note::new(page, block.span, NoteForm::Mistagged, block.tag, text)).filter(|note| note.kind != NoteKind::Blank)
}

/// The first thing that the author wrote under a release-note heading.
fn under_heading(
    page: &Page<'_>,
    sections: &[Section<'_>],
    authorship: &Authorship,
    blank: Option<Span>,
) -> Option<Note> {
    let heading = |line: &Line| {
        let section = section_at(sections, line.span.start).filter(|section| section.span.start >= line.span.start);
        let section = section.or_else(|| starting_in(sections, line.span, |section| section.span).first());
        if let Some(section) = section.filter(|section| section.prompt.asks == Asks::ReleaseNote) {
            return Some(section.label.rest);
        }
        let may_be = page
            .words_in(line.content)
            .iter()
            .take(2)
            .any(|word| ["release", "does"].iter().any(|start| page.raw(word.span).eq_ignore_ascii_case(start)));
        let label = may_be.then(|| page.label(line)).flatten()?;
        HEADINGS.contains(&Plain::new(&page.shown(label.name)).as_str()).then_some(label.rest)
    };
    let (index, rest) = page
        .lines
        .iter()
        .enumerate()
        .filter(|(_, line)| line.is_prose())
        .find_map(|(index, line)| Some((index, heading(line)?)))?;
    let is_heading = |line: &Line| {
        !starting_in(sections, line.span, |section| section.span).is_empty()
            || page.label(line).is_some_and(|label| label.style != Style::Plain && label.asks)
    };
    let below = &page.lines[index + 1..];
    let below = &below[..below.iter().position(is_heading).unwrap_or(below.len())];
    let region = Span::new(rest.start, below.last().map_or(rest.end, |last| last.span.end));
    let is_plain_fence = |block: &&CodeBlock| {
        block.fenced
            && ["", "text", "txt", "md", "markdown", "none"].contains(&page.raw(block.tag))
            && authorship.touches(block.inner)
    };
    if let Some(block) = page.blocks_in(region).iter().find(is_plain_fence) {
        return Some(Note::new(page, block.span, NoteForm::Mistagged, block.tag, block.inner));
    }
    let is_note = |line: &Line| is_authors_prose(page, line, authorship) && line.opening != Opening::TableRow;
    let span = if authorship.touches(rest) {
        Span::new(
            rest.start,
            below.iter().take_while(|line| is_note(line)).last().map_or(rest.end, |last| last.span.end),
        )
    } else {
        let paragraph = &below[below.iter().position(is_note)?..];
        Span::new(paragraph[0].span.start, paragraph.iter().take_while(|line| is_note(line)).last()?.span.end)
    };
    let span = span.trimmed(page.source());
    let unticked = page.raw(span).trim_matches('`');
    let ticks = page.raw(span).find(unticked).filter(|_| !unticked.contains('`') && page.raw(span).starts_with('`'));
    let text = ticks.map_or(span, |ticks| Span::new(span.start + ticks, span.start + ticks + unticked.len()));
    let note = Note::new(page, span, NoteForm::Text, Span::default(), text);
    // Below a blank block, only a plain "none" is surely meant as the note.
    (blank.is_none_or(|blank| span.start < blank.start) || NONE.is(&Plain::new(page.raw(text)))).then_some(note)
}
