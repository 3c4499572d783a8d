//! A text cut where the template's sections start, and where in each part an answer goes.

use crate::description::{Description, Section};
use crate::markdown::{ByteKind, LabelStyle, Line, LineKind, starting_in};
use crate::template::{Heading, section_start};
use crate::text::span::Span;

#[derive(Clone, Copy)]
pub(super) struct Piece<'d> {
    /// Whole lines, with any sections of the author's own that follow.
    pub span: Span,
    /// `None` for what stands above the first section.
    pub section: Option<&'d Section<'d>>,
}

impl Piece<'_> {
    /// An index into the template's sections.
    pub fn index(&self) -> Option<usize> {
        self.section?.template_index
    }
}

/// The first piece is the preamble, which may be empty.
pub(super) fn pieces<'d>(description: &'d Description<'d>) -> Vec<Piece<'d>> {
    let mut pieces = vec![Piece { span: description.document.whole(), section: None }];
    for section in description.sections.iter().filter(|section| section.template_index.is_some()) {
        let start = start(description, section);
        if let Some(last) = pieces.last_mut() {
            last.span = Span::new(last.span.start, start);
        }
        pieces.push(Piece { span: Span::new(start, description.document.whole().end), section: Some(section) });
    }
    pieces
}

/// The template's comments directly above a heading go with it, and so does the `<details>` above a `<summary>`.
fn start(description: &Description<'_>, section: &Section<'_>) -> usize {
    let document = &description.document;
    let line = document.line_index(section.span.start);
    let before = document.lines[..line].iter().rfind(|line| !document.raw(line.span).trim().is_empty());
    if let Some(opening) = before.filter(|line| opens_fold(document.raw(line.span))) {
        return opening.span.start;
    }
    let above =
        Span::new(section_start(document, &Heading { line, label: section.label }), document.lines[line].span.start);
    let comments = document.comments_in(above);
    let is_guidance = comments.iter().all(|comment| description.template.own.has_comment(document.raw(comment.inner)));
    if is_guidance && !comments.is_empty() { above.start } else { above.end }
}

/// The end of the last line before an answer: past the guidance, and above any boxes, footer or
/// text of the author's. `None` is the very start.
pub(super) fn answer_place(description: &Description<'_>, section: Option<&Section<'_>>) -> Option<usize> {
    let Description { document, sections, authorship, .. } = description;
    let heading = section.map(|section| document.line_at(section.span.start));
    let underline = heading.filter(|line| matches!(line.kind, LineKind::Underlined { .. }));
    let first = heading.map(|line| document.line_at(line.span.end + usize::from(underline.is_some())).span.end);
    let from = first.map_or(0, |end| end + 1);
    let next = starting_in(sections, Span::new(from, usize::MAX), |next| next.span).first();
    let end = next.map_or(document.whole().end, |next| start(description, next));
    let is_guidance = |line: &&Line| {
        let is_slot = starting_in(&description.keywords, line.span, |keyword| keyword.word)
            .iter()
            .any(|keyword| !keyword.example && keyword.span != keyword.word)
            || !starting_in(&description.notes, line.span, |note| note.span).is_empty();
        let is_next_label = section.is_some_and(|section| section.label.style == LabelStyle::Plain) && !line.is_blank();
        line.kind != LineKind::Rule
            && !line.boxed
            && !is_slot
            && !is_next_label
            && !opens_fold(document.raw(line.span))
            && !authorship.generated().touches(line.span)
            && (section.is_none() || authorship.words_in(line.span) == 0)
    };
    let shown = document.lines_in(Span::new(from, end)).iter().take_while(is_guidance);
    // A line inside a comment or a block is no place to type below.
    let is_open = |line: &&Line| {
        let in_block = line.kind == LineKind::Code
            && document.blocks[..document.blocks.partition_point(|block| block.span.start <= line.span.end)]
                .last()
                .is_some_and(|block| block.span.end > line.span.end);
        let text = document.raw(line.span).trim();
        !text.is_empty()
            && !text.starts_with("</details")
            && !in_block
            && document.byte_kind(line.span.end) != ByteKind::Comment
    };
    shown.filter(is_open).last().map(|line| line.span.end).or(first)
}

/// The lines that `span` touches, with the last one's line end.
pub(super) fn whole_lines(description: &Description<'_>, span: Span) -> Span {
    let lines = description.document.lines_of(span);
    Span::new(lines.start, (lines.end + 1).min(description.document.whole().end))
}

/// The runs of lines in `span` that blank lines and comments set apart. Blank lines in code and comments do not.
pub(super) fn paragraphs(description: &Description<'_>, span: Span) -> Vec<Span> {
    let document = &description.document;
    let is_gap = |line: &Line| {
        document.raw(line.span).trim().is_empty()
            && line.kind != LineKind::Code
            && document.byte_kind(line.span.end) != ByteKind::Comment
    };
    let hidden = |line: &Line| if line.is_blank() { document.raw(line.span).trim() } else { "" };
    let ends_run = |a: &Line, b: &Line| {
        is_gap(a)
            || hidden(a).ends_with("-->")
            || hidden(b).starts_with("<!--") && document.byte_kind(a.span.end) != ByteKind::Comment
    };
    let runs = document.lines_in(span).chunk_by(|a, b| is_gap(b) || !ends_run(a, b));
    runs.map(|run| whole_lines(description, Span::new(run[0].span.start, run[run.len() - 1].span.end + 1))).collect()
}

/// Whether the section stands inside a `<details>`.
pub(super) fn is_folded(description: &Description<'_>, section: &Section<'_>) -> bool {
    let document = &description.document;
    let above = document.raw(Span::new(0, section.heading.end)).to_ascii_lowercase();
    let count = |tag: &str| {
        above
            .match_indices(tag)
            .filter(|&(at, _)| {
                document.byte_kind(at) != ByteKind::Comment && document.line_at(at).kind != LineKind::Code
            })
            .count()
    };
    count("<details") > count("</details")
}

/// Whether the line is nothing but a `<details>` tag.
fn opens_fold(line: &str) -> bool {
    let line = line.trim();
    line.get(..8).is_some_and(|start| start.eq_ignore_ascii_case("<details")) && line.find('>') == Some(line.len() - 1)
}
