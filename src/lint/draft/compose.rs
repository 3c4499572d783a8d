//! Puts the author's text and the template's together.
//!
//! The author's pieces are kept as they are, and the template's fill the gaps. A few things move
//! from one to another: loose prose, closing references, notes, commands, ticks and a tool's text.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Piece, answer_place, paragraphs, whole_lines};
use super::sheet::Sheet;
use crate::description::{CommandForm, Description, Keyword, KeywordForm, NoteForm, NoteReader, Qualifier};
use crate::markdown::{Checkbox, Line, fingerprint, starting_in};
use crate::template::{Asks, Holds, TemplateSection};
use crate::text::span::Span;

struct Composer<'d> {
    written: Sheet<'d>,
    blank: Sheet<'d>,
    /// The author kept nothing of what the template has above its first section, nor any section.
    needs_preamble: bool,
}

/// `blank` is the template, read as a description. `wants_note` says that a release note is due.
pub(super) fn compose<'d>(written: &'d Description<'d>, blank: &'d Description<'d>, wants_note: bool) -> String {
    let mut composer = Composer { written: Sheet::new(written), blank: Sheet::new(blank), needs_preamble: false };
    let generated: Vec<Span> = written.authorship.generated().iter().collect();
    let runs = generated.chunk_by(|a, b| written.document.raw(Span::new(a.end, b.start)).trim().is_empty());
    let mut tail: Vec<String> =
        runs.map(|run| composer.written.take(Span::new(run[0].start, run[run.len() - 1].end))).collect();
    composer.needs_preamble = composer.written.pieces.len() == 1
        && !paragraphs(written, written.document.whole()).iter().any(|&span| composer.is_preambles(span));
    composer.move_ticks();
    composer.move_commands();
    let block = composer.move_notes(wants_note);
    composer.move_prose_and_references();
    let declared = written.template.sections.iter().zip(&written.present).filter(|_| written.template.name.is_none());
    let absent = declared.filter(|(section, present)| !**present && section.must_be_present());
    tail.splice(0..0, absent.map(|(section, _)| format!("## {}", section.name)).chain(block));
    tail.iter().fold(composer.render(), |draft, text| set_off(draft, text))
}

impl<'d> Composer<'d> {
    /// Whether the draft takes this piece of the template, since the author's text lacks it.
    fn is_fresh(&self, piece: Piece<'_>) -> bool {
        piece.index().map_or(self.needs_preamble, |index| !self.written.text.present[index])
    }

    /// Whether a paragraph of the author's text has a line or a comment of the template's preamble.
    fn is_preambles(&self, span: Span) -> bool {
        let (document, own) = (&self.written.text.document, &self.written.text.template.own);
        let (blank, preamble) = (&self.blank.text.document, self.blank.pieces[0].span);
        let is_kept = |line: &Line| own.has_preamble_line(document.words_on(line));
        !blank.raw(preamble).trim().is_empty()
            && (document.lines_in(span).iter().any(is_kept)
                || !document.words_in(span).is_empty() && self.written.text.authorship.is_templates(span)
                || document.comments_in(span).iter().any(|comment| own.has_comment(document.raw(comment.inner)))
                    && document.words_in(span).is_empty())
    }

    /// Adds `text` where the answer to this section of the template goes.
    fn add(&mut self, index: Option<usize>, text: &str) {
        self.put(index, text, false);
    }

    /// With `goes_last`, it follows what the author wrote there.
    fn put(&mut self, index: Option<usize>, text: &str, goes_last: bool) {
        let is_fresh = index.map_or(self.needs_preamble, |index| !self.written.text.present[index]);
        let sheet = if is_fresh { &mut self.blank } else { &mut self.written };
        match sheet.piece(index) {
            Some(piece) => {
                let own = piece.section.filter(|_| goes_last).map_or(Span::default(), |section| section.own);
                let is_said = |line: &&Line| sheet.text.reading().is_authors_prose(line) && sheet.is_free(line.span);
                let last_said = sheet.text.document.lines_in(own).iter().rfind(is_said).map(|line| line.span.end);
                sheet.insert(last_said.or_else(|| answer_place(sheet.text, piece.section)), text)
            }
            None => self.written.insert(None, text),
        }
    }

    fn section_that(&self, test: impl Fn(&TemplateSection) -> bool) -> Option<usize> {
        self.blank.pieces.iter().find(|piece| piece.section.is_some_and(|section| test(&section.asked)))?.index()
    }

    /// A box that lost its heading goes back below it, and a declared list gets its deleted items back.
    fn move_ticks(&mut self) {
        let (written, blank) = (self.written.text, self.blank.text);
        let key = |text: &Description<'_>, checkbox: &Checkbox| fingerprint(text.document.words_in(checkbox.span));
        let mut strays: FxHashMap<u64, Span> =
            written.document.checkboxes.iter().map(|own| (key(written, own), own.span)).collect();
        // A box that is in its place is no stray, even if another section has one like it.
        for checkbox in
            blank.document.checkboxes.iter().filter(|checkbox| !self.is_fresh(self.blank.piece_at(checkbox.span.start)))
        {
            strays.remove(&key(blank, checkbox));
        }
        for checkbox in &blank.document.checkboxes {
            if let Some(lines) = strays
                .remove(&key(blank, checkbox))
                .map(|own| whole_lines(written, own))
                .filter(|&lines| self.written.is_free(lines))
            {
                let text = self.written.take(lines);
                self.blank.edits.insert(blank.document.lines_of(checkbox.span), text.trim_end().to_owned());
            }
        }
        for list in written.checklists.iter().filter(|list| list.declared && !list.deleted_keys.is_empty()) {
            let section = &written.sections[list.section];
            let keys: FxHashSet<&u64> = list.deleted_keys.iter().collect();
            let items = blank.document.checkboxes.iter().filter(|checkbox| keys.contains(&key(blank, checkbox)));
            let lines: Vec<&str> =
                items.map(|checkbox| blank.document.raw(blank.document.lines_of(checkbox.span))).collect();
            match starting_in(&written.document.checkboxes, section.own, |checkbox| checkbox.span).last() {
                Some(last) => {
                    let end = written.document.lines_of(last.extent).end;
                    *self.written.edits.entry(Span::new(end, end)).or_default() += &format!("\n{}", lines.join("\n"));
                }
                None => self.add(section.template_index, &lines.join("\n")),
            }
        }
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
            if (self.written.piece_at(lines.start).section.is_none() || !written.present[home])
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

    fn move_prose_and_references(&mut self) {
        let (written, blank) = (self.written.text, self.blank.text);
        let description = self.section_that(|section| section.holds == Some(Holds::Description));
        let loose: Vec<Span> = paragraphs(written, self.written.pieces[0].span)
            .into_iter()
            .filter(|&span| !self.is_preambles(span))
            .collect();
        let is_said = |span: Span| {
            let is_text = |line: &Line| {
                written.reading().is_authors_prose(line)
                    || !line.is_prose() && written.authorship.words_in(line.span) > 0
            };
            written.document.lines_in(span).iter().any(|line| is_text(line) && self.written.is_free(line.span))
        };
        let has_prose = loose.iter().any(|&span| is_said(span));
        let is_answered = |index: usize| {
            let says = |piece: &Piece<'_>| {
                piece.section.is_some_and(|section| {
                    is_said(Span::new(section.own.start, piece.span.end))
                        || written.authorship.words_in(section.label.rest) > 0
                })
            };
            Some(index) == description && has_prose || self.written.piece(Some(index)).as_ref().is_some_and(says)
        };

        // A reference goes to the template's place for it, unless it would pass for an answer there.
        let may_hold = |index: &usize| {
            let section = &written.template.sections[*index];
            section.asks != Asks::Text || section.is_optional() || is_answered(*index)
        };
        let is_stub = |keyword: &&Keyword| keyword.form == KeywordForm::NoNumber && !keyword.example;
        let stub = blank.keywords.iter().find(is_stub).map(|stub| (stub.span, self.blank.piece_at(stub.span.start)));
        let home = match stub {
            Some((_, piece)) if piece.index().is_none_or(|index| may_hold(&index)) => piece.index(),
            _ => self.section_that(|section| section.asks == Asks::Issue).or(description.filter(may_hold)),
        };
        let is_closing = |keyword: &&Keyword| {
            matches!(keyword.form, KeywordForm::Linked | KeywordForm::Miswritten)
                && keyword.qualifier == Qualifier::None
                && !keyword.example
        };
        let is_astray = |keyword: &&Keyword| {
            let piece = self.written.piece_at(keyword.span.start);
            let goes_with_prose = piece.section.is_none() && has_prose && description.is_some();
            let is_home = if goes_with_prose {
                home == description && stub.is_none()
            } else {
                piece.index() == home && (piece.section.is_some() || stub.is_none() || !self.needs_preamble)
            };
            !is_home
                && piece.section.is_none_or(|section| section.asked.asks != Asks::Issue)
                && written.template.name.is_some()
        };
        let astray: Vec<Span> = written
            .keywords
            .iter()
            .filter(is_closing)
            .filter(is_astray)
            .filter_map(|keyword| self.written.movable(keyword.span))
            .collect();
        let references: Vec<String> =
            astray.into_iter().map(|lines| self.written.take(lines).trim().to_owned()).collect();

        let mut slot = references.join("\n");
        if written.keywords.iter().any(|keyword| is_closing(&keyword)) {
            let kept =
                written.keywords.iter().filter(is_stub).filter(|kept| written.authorship.is_templates(kept.span));
            if let Some(kept) = kept.into_iter().find(|kept| {
                !slot.is_empty()
                    && self.written.piece_at(kept.span.start).index() == home
                    && self.written.is_free(kept.span)
            }) {
                self.written.fill(kept.span, std::mem::take(&mut slot));
            }
            for stub in blank.keywords.iter().filter(is_stub) {
                let piece = self.blank.piece_at(stub.span.start);
                if self.is_fresh(piece) && self.blank.is_free(stub.span) {
                    self.blank
                        .fill(stub.span, if piece.index() == home { std::mem::take(&mut slot) } else { String::new() });
                }
            }
        }
        if has_prose && description.is_some() || self.needs_preamble && !blank.document.source().is_empty() {
            let prose: String = loose.into_iter().map(|span| self.written.take(span)).collect();
            if !prose.trim().is_empty() {
                self.add(description.filter(|_| has_prose), &prose);
            }
        }
        if !slot.is_empty() {
            self.put(home, &slot, true);
        }
    }

    /// The pieces in the template's order. Those that were neighbours keep the space between them.
    fn render(&self) -> String {
        let mut by_index: FxHashMap<Option<usize>, Vec<Piece<'_>>> = FxHashMap::default();
        self.written.pieces.iter().for_each(|piece| by_index.entry(piece.index()).or_default().push(*piece));
        let mut order: Vec<(&Sheet<'_>, Span)> = Vec::new();
        for piece in &self.blank.pieces {
            order.extend(self.is_fresh(*piece).then_some((&self.blank, piece.span)));
            order.extend(by_index.remove(&piece.index()).into_iter().flatten().map(|own| (&self.written, own.span)));
        }
        let unplaced = self.written.pieces.iter().filter(|piece| by_index.contains_key(&piece.index()));
        order.extend(unplaced.map(|own| (&self.written, own.span)));
        let (mut draft, mut last): (String, Option<(&Sheet<'_>, Span)>) = (String::new(), None);
        for (sheet, span) in
            order.into_iter().filter(|(sheet, span)| !span.is_empty() || sheet.edits.contains_key(span))
        {
            let text = sheet.render(span);
            if last.is_some_and(|(before, ended)| std::ptr::eq(before, sheet) && ended.end == span.start) {
                draft += &text;
            } else if !text.trim().is_empty() {
                draft = set_off(draft, &text) + if text.ends_with("\n\n") { "\n" } else { "" };
            }
            last = Some((sheet, span)).filter(|_| !text.trim().is_empty());
        }
        set_off(String::new(), &draft)
    }
}

/// `text` after a blank line, ending in one line end.
fn set_off(mut draft: String, text: &str) -> String {
    draft.truncate(draft.trim_end_matches('\n').len());
    let text = text.trim_matches('\n');
    if !text.trim().is_empty() {
        draft += if draft.is_empty() { "" } else { "\n\n" };
        draft += text;
    }
    if draft.is_empty() { draft } else { draft + "\n" }
}
