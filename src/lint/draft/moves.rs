//! Puts the author's text and the template's together.
//!
//! The author's pieces are kept as they are, and the template's fill the gaps. A few things move
//! from one to another: a tool's text, ticks, commands, notes, and then loose prose and closing references.

use rustc_hash::{FxHashMap, FxHashSet};

use super::assembly::{Assembly, set_off};
use super::buffer::EditBuffer;
use super::layout::{paragraphs, whole_lines};
use crate::description::{CommandForm, Description, NoteForm, NoteReader};
use crate::markdown::{Checkbox, fingerprint, starting_in};
use crate::template::{About, Asks};
use crate::text::span::{Span, SpanSet};

/// `blank` is the template, read as a description. `wants_note` says that a release note is due. The
/// result also has the author's headings that gave way to the template's.
pub(super) fn assemble<'d>(
    written: &'d Description<'d>,
    blank: &'d Description<'d>,
    wants_note: bool,
) -> (String, SpanSet) {
    let mut assembly = Assembly {
        written: EditBuffer::new(written),
        blank: EditBuffer::new(blank),
        needs_preamble: false,
        replaced: Vec::new(),
    };
    assembly.remove_stand_ins();
    let disclosed = assembly.move_disclosures();
    let generated: Vec<Span> = written.authorship.generated().iter().filter(|span| !disclosed.covers(*span)).collect();
    let runs = generated.chunk_by(|a, b| written.document.raw(Span::new(a.end, b.start)).trim().is_empty());
    let mut tail: Vec<String> =
        runs.map(|run| assembly.written.take(Span::new(run[0].start, run[run.len() - 1].end))).collect();
    assembly.needs_preamble = assembly.written.pieces.len() == 1
        && !paragraphs(written, written.document.whole()).iter().any(|&span| assembly.is_preambles(span));
    assembly.move_ticks();
    assembly.move_commands();
    let block = assembly.move_notes(wants_note);
    assembly.move_prose_and_references();
    let declared = written.template.sections.iter().zip(&written.places).filter(|_| written.template.name.is_none());
    let absent = declared.filter(|(section, place)| place.is_none() && section.must_be_present());
    tail.splice(0..0, absent.map(|(section, _)| format!("## {}", section.name)).chain(block));
    (tail.iter().fold(assembly.render(), |draft, text| set_off(draft, text)), assembly.replaced.into_iter().collect())
}

impl Assembly<'_> {
    /// A box that lost its heading goes back below it, and a deleted box that is demanded comes back.
    fn move_ticks(&mut self) {
        let (written, blank) = (self.written.text, self.blank.text);
        let key = |text: &Description<'_>, checkbox: &Checkbox| fingerprint(text.document.words_in(checkbox.span));
        let known: FxHashSet<u64> = blank.document.checkboxes.iter().map(|checkbox| key(blank, checkbox)).collect();
        // A box with the items below it, up to one that is the template's and so moves by itself.
        let with_items = |text: &Description<'_>, checkbox: &Checkbox| {
            let mut inner = starting_in(&text.document.checkboxes, checkbox.extent, |inner| inner.span).iter().skip(1);
            let next = inner.find(|inner| known.contains(&key(text, inner)));
            Span::new(checkbox.span.start, next.map_or(checkbox.extent.end, |next| next.span.start))
                .trimmed(text.document.source())
        };
        let mut strays: FxHashMap<u64, &Checkbox> =
            written.document.checkboxes.iter().map(|own| (key(written, own), own)).collect();
        // A box that is in its place is no stray, even if another section has one like it.
        for checkbox in
            blank.document.checkboxes.iter().filter(|checkbox| !self.is_fresh(self.blank.piece_at(checkbox.span.start)))
        {
            strays.remove(&key(blank, checkbox));
        }
        for checkbox in &blank.document.checkboxes {
            let Some(own) = strays.remove(&key(blank, checkbox)) else { continue };
            let lines = whole_lines(written, with_items(written, own));
            if self.written.is_free(lines) {
                let place =
                    if with_items(written, own) == own.span { checkbox.span } else { with_items(blank, checkbox) };
                let text = self.written.take(lines);
                self.blank.edits.insert(blank.document.lines_of(place), text.trim_end().to_owned());
            }
        }
        let mut lost: Vec<usize> =
            written.template.requirements.iter().flat_map(|demand| demand.boxes()).copied().collect();
        // Deleting the other options is a way to choose.
        let chosen = written.checklists.iter().filter(|list| list.is_met);
        let chosen: FxHashSet<&usize> = chosen.flat_map(|list| written.requirement(list.requirement).boxes()).collect();
        lost.retain(|index| {
            written.boxes[*index].is_none()
                && !chosen.contains(index)
                && !self.is_fresh(self.blank.piece_at(written.template.boxes[*index].span.start))
        });
        lost.sort_unstable();
        lost.dedup();
        for run in lost.chunk_by(|&a, &b| written.template.boxes[a].section == written.template.boxes[b].section) {
            let lines = run
                .iter()
                .map(|&index| blank.document.raw(blank.document.lines_of(written.template.boxes[index].span)));
            let (lines, index) = (lines.collect::<Vec<_>>().join("\n"), written.template.boxes[run[0]].section);
            let own = index.and_then(|index| written.section_for(index)).map_or(Span::default(), |section| section.own);
            match starting_in(&written.document.checkboxes, own, |checkbox| checkbox.span).last() {
                Some(last) => {
                    let end = written.document.lines_of(last.extent).end;
                    *self.written.edits.entry(Span::new(end, end)).or_default() += &format!("\n{lines}");
                }
                None if index.is_none() => {
                    self.written.insert(Some(written.document.source().trim_end().len()), &lines)
                }
                None => self.add(index, &lines),
            }
        }
    }

    /// Where the template asks whether AI was used, a trailer that says so is the answer. The result is those that
    /// stand there now.
    fn move_disclosures(&mut self) -> SpanSet {
        let written = self.written.text;
        let home = self.section_that(|section| section.about == Some(About::Ai));
        let is_answered =
            |index: &usize| written.section_for(*index).is_some_and(|own| written.authorship.words_in(own.own) > 0);
        let Some(home) = home.filter(|index| !is_answered(index)) else { return SpanSet::default() };
        // One inside a tool's block stays with that block.
        let lone: FxHashSet<Span> = written.authorship.generated().iter().collect();
        let lines: Vec<Span> =
            written.authorship.disclosures.iter().copied().filter(|line| lone.contains(line)).collect();
        let astray: Vec<Span> =
            lines.iter().copied().filter(|line| self.written.piece_at(line.start).index() != Some(home)).collect();
        let texts: Vec<String> = astray.into_iter().map(|line| self.written.take(line)).collect();
        if !texts.is_empty() {
            self.add(Some(home), &texts.join("\n"));
        }
        lines.into_iter().collect()
    }

    fn move_commands(&mut self) {
        let Some(home) = self.section_that(|section| section.asks == Asks::Command) else { return };
        let written = self.written.text;
        let is_offered = |name: Span| {
            written
                .template
                .commands
                .iter()
                .any(|(offered, value)| offered == written.document.raw(name) && !value.is_empty())
        };
        for command in
            written.commands.iter().filter(|command| command.form == CommandForm::Plain && is_offered(command.name))
        {
            let lines = whole_lines(written, command.span);
            if (self.written.piece_at(lines.start).section.is_none() || written.places[home].is_none())
                && self.written.is_free(lines)
            {
                let text = self.written.take(lines);
                self.add(Some(home), &text);
            }
        }
    }

    /// The author's blocks take the place of the template's. The result is a block that found no place.
    fn move_notes(&mut self, wants_note: bool) -> Option<String> {
        let (written, blank) = (self.written.text, self.blank.text);
        let blocks: Vec<Span> = written
            .notes
            .iter()
            .filter(|note| note.index.is_some() && !matches!(note.form, NoteForm::Answer | NoteForm::Area))
            .map(|note| note.span)
            .collect();
        let slot = blank.notes.iter().find(|note| note.form == NoteForm::Tagged).map(|note| note.span);
        let Some(slot) = slot.filter(|slot| self.is_fresh(self.blank.piece_at(slot.start))) else {
            let has_place = !blocks.is_empty()
                || written.template.note_section().is_some() && written.note_reader == NoteReader::Markdown;
            let block = (wants_note && !has_place).then(|| format!("```{}\n\n```", written.note_tag))?;
            let Some(home) = self.section_that(|section| section.asks == Asks::ReleaseNote) else { return Some(block) };
            self.add(Some(home), &block);
            return None;
        };
        if !blocks.is_empty() {
            let movable: Option<Vec<Span>> = blocks
                .iter()
                .map(|&block| {
                    self.written.movable(block).filter(|_| written.document.raw(block).contains(written.note_tag))
                })
                .collect();
            let moved: Vec<String> =
                movable.into_iter().flatten().map(|lines| self.written.take(lines).trim_end().to_owned()).collect();
            self.blank.edits.insert(slot, moved.join("\n\n"));
        }
        None
    }
}
