//! The blocks that release tooling reads as a note.

use super::note::{Loss, Note, NoteForm, NoteKind, NoteReader, PLAIN_TAGS, PROW_TAG};
use crate::language::{NO_NOTE, NONE};
use crate::markdown::{ByteKind, Document};
use crate::template::{Template, is_note_tag};
use crate::text::span::Span;

const FENCE: &[u8] = b"```";
const MOST_PROMPT_LINES: usize = 50;
/// Prow also takes a block with any tag, or none, directly after this.
const PROW_LABEL: &str = "Release note**:";

/// The last may be a block that is never closed, and so is not read.
pub(super) fn find(document: &Document<'_>, template: &Template, reader: NoteReader) -> Vec<Note> {
    let (source, wanted) = (document.source(), reader.tag(template));
    let (mut notes, mut from) = (Vec::<Note>::new(), 0);
    while let Some(open) = next_fence(source, from) {
        from = open.end;
        let is_tagged = source[open.end..].starts_with(wanted);
        if !(opens_block(document, open, reader)
            && (is_tagged || wanted == PROW_TAG && follows_label(&source[..open.start])))
        {
            continue;
        }
        let after_tag = open.end + if is_tagged { wanted.len() } else { 0 };
        let close = match document.blocks_in(open).first().filter(|_| reader == NoteReader::Markdown) {
            Some(block) => block.closed.then(|| Span::new(block.inner.end, block.span.end)),
            None => next_fence(source, after_tag + 1),
        };
        let Some(close) = close else {
            let (span, line_end) =
                (Span::new(open.start, source.len()).trimmed(source), document.line_at(open.start).span.end);
            notes.push(Note::new(
                document,
                span,
                NoteForm::Unclosed,
                Span::new(open.end, line_end),
                Span::new(line_end, span.end),
            ));
            break;
        };
        let mut note = read(document, template, reader, (open, close), after_tag);
        if reader == NoteReader::Prow && notes.is_empty() && note.kind != NoteKind::Blank {
            note.block = hidden_block(document, open.start);
            note.loss = match note.form {
                _ if note.block.is_some() => Some(Loss::HiddenBlock),
                NoteForm::Tagged if note.kind.is_real() && !source[after_tag..].starts_with('\n') => {
                    Some(Loss::SpaceAfterTag)
                }
                NoteForm::Tagged if note.kind.is_real() && is_indented(document, close) => Some(Loss::Indent),
                _ => None,
            };
        }
        notes.push(Note { index: Some(notes.len() + 1), read: notes.is_empty() || !note.note_type.is_empty(), ..note });
        from = close.end;
    }
    notes
}

fn read(
    document: &Document<'_>,
    template: &Template,
    reader: NoteReader,
    (open, close): (Span, Span),
    after_tag: usize,
) -> Note {
    let line_end = document.line_at(open.start).span.end;
    let (extra, whole) = (Span::new(after_tag, line_end.min(close.start)), Span::new(after_tag, close.start));
    let takes_types = reader == NoteReader::Markdown && template.note.as_ref().is_none_or(|block| block.typed);
    let is_typed = takes_types && document.raw(extra).starts_with(':');
    let form = match document.raw(extra).trim() {
        _ if close.start < line_end => NoteForm::OneLine,
        _ if after_tag == open.end => NoteForm::Untagged,
        extra if extra.is_empty() || is_typed => NoteForm::Tagged,
        _ => NoteForm::Extended,
    };
    // The rest of the opening line is the note's own if it is words, and else more tag.
    let rest = document.raw(extra).trim_end();
    let is_first_word = form == NoteForm::Untagged && !PLAIN_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(rest));
    let is_words =
        !is_typed && (rest.contains(' ') || is_first_word) && !(is_note_tag(rest) && rest.len() <= PROW_TAG.len() + 2);
    let text = if form == NoteForm::OneLine || is_words { whole } else { Span::new(extra.end, close.start) };
    let note = Note::blank(document, Span::new(open.start, close.end), form, Span::new(open.end, extra.end), text);
    let margin = document.raw(Span::new(document.line_at(open.start).span.start, open.start));
    let mut note = note.saying(document, clean(document, document.raw(text), margin, template));
    let tag_says_none =
        note.kind == NoteKind::Blank && NoteKind::for_prow(document.raw(extra).trim()) == NoteKind::None;
    if reader == NoteReader::Prow || tag_says_none {
        note.value = whole.trimmed(document.source());
        note.kind = NoteKind::for_prow(document.raw(note.value));
    }
    if is_typed {
        note.note_type = Span::new(extra.start + 1, extra.end).trimmed(document.source());
    }
    note
}

/// The next run of three or more backticks.
fn next_fence(source: &str, from: usize) -> Option<Span> {
    let rest = source.as_bytes().get(from..)?;
    let start = from + memchr::memchr_iter(b'`', rest).find(|&at| rest[at..].starts_with(FENCE))?;
    Some(Span::new(start, source.len() - source[start..].trim_start_matches('`').len()))
}

fn opens_block(document: &Document<'_>, fence: Span, reader: NoteReader) -> bool {
    match document.byte_kind(fence.start) {
        ByteKind::Comment => false,
        _ if reader == NoteReader::Prow => true,
        ByteKind::CodeSpan => fence.start == 0 || document.byte_kind(fence.start - 1) != ByteKind::CodeSpan,
        // Directly below `<details>`, a fence is not Markdown, but release tooling reads it.
        ByteKind::Prose => document.line_at(fence.start).content.start == fence.start,
        _ => !document.blocks_in(fence).is_empty(),
    }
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

/// A block's text without the margin that its fence has, and without the template's instructions.
fn clean(document: &Document<'_>, text: &str, margin: &str, template: &Template) -> String {
    let default = template.note.as_ref().map_or("", |block| block.default.as_str());
    let prompts: Vec<&str> =
        default.lines().take(MOST_PROMPT_LINES).map(str::trim).filter(|line| !line.is_empty()).collect();
    let unindented = text.lines().map(|line| {
        &line[line
            .bytes()
            .take(margin.len())
            .take_while(|byte| *byte == b' ' || *byte == b'>' && margin.contains('>'))
            .count()..]
    });
    let is_own = |line: &&str| !prompts.contains(&line.trim()) || (NONE | NO_NOTE).is(&document.phrasing(line));
    unindented.filter(is_own).collect::<Vec<_>>().join("\n").trim().to_owned()
}

fn is_indented(document: &Document<'_>, close: Span) -> bool {
    let margin = document.raw(Span::new(document.line_at(close.start).span.start, close.start));
    !margin.is_empty() && margin.chars().all(|c| " \t>".contains(c))
}

/// The first block in a comment above `offset`, which Prow takes for the note.
fn hidden_block(document: &Document<'_>, offset: usize) -> Option<Span> {
    let start = document.source()[..offset].find("```release-note")?;
    let close = next_fence(document.source(), start + FENCE.len())?;
    (document.byte_kind(start) == ByteKind::Comment && close.end <= offset).then(|| Span::new(start, close.end))
}
