//! How a list of the template's boxes was ticked, where a choice among them is demanded.

use super::answers::Reading;
use super::boxes::{is_ticked, is_waived};
use super::sections::Section;
use crate::markdown::{Checkbox, Document, starting_in};
use crate::template::{Asks, Choose, Target, TemplateBox};
use crate::text::span::Span;

pub struct Checklist {
    /// An index into the template's requirements.
    pub requirement: usize,
    /// An index into the description's sections, unless its heading is gone or it has none.
    pub section: Option<usize>,
    /// Its section, or else its boxes. It has no place if all of that is gone.
    pub span: Option<Span>,
    /// What a finding on it points at: its section's heading if it is the first list there, or else its first box.
    pub head: Option<Span>,
    /// None of its boxes is there.
    pub is_gone: bool,
    pub choose: Choose,
    /// How many of the outermost items are ticked, or have a ticked item below them.
    pub ticked: usize,
    /// How many items are neither ticked nor excused.
    pub open: usize,
    /// How many of those are no longer there.
    pub deleted: usize,
    /// The text of the first that is open.
    pub first_open: String,
    /// The boxes of those that are still there.
    pub open_boxes: Vec<Span>,
    /// The text of each outermost item.
    pub options: Vec<String>,
    pub is_met: bool,
}

/// `places` has the description's section for each of the template's, and `boxes` its box for each of the template's.
pub(super) fn find(
    reading: Reading<'_>,
    sections: &[Section<'_>],
    places: &[Option<usize>],
    boxes: &[Option<Checkbox>],
) -> Vec<Checklist> {
    let (Reading { document, template, authorship }, mut found) = (reading, Vec::new());
    for (index, demand) in template.demands().iter().enumerate() {
        let Target::Choice { section, boxes: wanted, choose } = &demand.target else { continue };
        let place = section.and_then(|section| places[section]);
        let region = place.map(|place| sections[place].span);
        // Where the template has no boxes of its own here, those that are there count.
        let added = region
            .filter(|_| wanted.is_empty())
            .map_or(&[][..], |span| starting_in(&document.checkboxes, span, |one| one.span));
        let added: Vec<(TemplateBox, &Checkbox)> = added
            .iter()
            .filter(|checkbox| !authorship.is_generated(checkbox.brackets))
            .map(|checkbox| (TemplateBox::read(document, checkbox, *section), checkbox))
            .collect();
        let own = wanted.iter().map(|&index| (&template.boxes[index], boxes[index].as_ref()));
        let pairs: Vec<_> = own.chain(added.iter().map(|(item, checkbox)| (item, Some(*checkbox)))).collect();
        let mut list = tally(document, &pairs, *choose);
        let first_box = pairs.iter().find_map(|(_, checkbox)| checkbox.map(|checkbox| checkbox.span));
        let has_list_before = wanted
            .first()
            .and_then(|&first| template.boxes[first].list.checked_sub(1))
            .is_some_and(|before| template.boxes[before].section == *section);
        let has_list_after = wanted
            .last()
            .is_some_and(|&last| template.boxes.get(last + 1).is_some_and(|next| next.section == *section));
        // People also choose by deleting the other options, or by writing their answer in place of the boxes. Words that
        // the section asks for anyway are no such answer.
        let is_only_list = !has_list_before
            && !has_list_after
            && section.is_some_and(|index| template.sections[index].asks == Asks::Ticks);
        let is_written = list.is_gone && is_only_list && region.is_some_and(|span| authorship.words_in(span) > 0);
        let is_pruned = list.deleted > 0 && (list.open_boxes.len() == 1 || is_written);
        list.is_met |= !demand.is_declared() && list.ticked == 0 && (is_pruned || list.open == 1);
        let heading = place.map(|place| sections[place].heading);
        let head = first_box.filter(|_| has_list_before).or(heading).or(first_box);
        found.push(Checklist { requirement: index, section: place, span: region.or(first_box), head, ..list });
    }
    found.sort_by_key(|list| list.span.map(|span| span.start));
    found
}

fn tally(document: &Document<'_>, pairs: &[(&TemplateBox, Option<&Checkbox>)], choose: Choose) -> Checklist {
    let top = pairs.iter().map(|(item, _)| item.depth).min().unwrap_or(1);
    let (mut ticked, mut open, mut excused_depth, mut is_counted) = (0, Vec::new(), None, false);
    for &(item, checkbox) in pairs {
        is_counted &= item.depth > top;
        if is_ticked(checkbox) && !std::mem::replace(&mut is_counted, true) {
            ticked += 1;
        }
        // What is excused takes its sub-items along.
        excused_depth = excused_depth.filter(|&depth| item.depth > depth);
        let is_excused = item.optional && choose == Choose::All
            || checkbox.is_some_and(|checkbox| is_waived(document, item, checkbox));
        if is_excused && !is_ticked(checkbox) {
            excused_depth.get_or_insert(item.depth);
        }
        if excused_depth.is_none() && !is_ticked(checkbox) {
            open.push((item, checkbox));
        }
    }
    // A list with no items at all cannot have been ticked.
    let lacks_items = usize::from(pairs.is_empty());
    Checklist {
        requirement: 0,
        section: None,
        span: None,
        head: None,
        is_gone: pairs.iter().all(|(_, checkbox)| checkbox.is_none()),
        choose,
        ticked,
        open: open.len() + lacks_items,
        deleted: open.iter().filter(|(_, checkbox)| checkbox.is_none()).count() + lacks_items,
        first_open: open.first().map(|(item, _)| item.text.clone()).unwrap_or_default(),
        open_boxes: open.iter().filter_map(|(_, checkbox)| checkbox.map(|checkbox| checkbox.span)).collect(),
        options: pairs.iter().filter(|(item, _)| item.depth == top).map(|(item, _)| item.text.clone()).collect(),
        is_met: match choose {
            Choose::One if ticked > 1 => false,
            Choose::Any | Choose::One if ticked > 0 => true,
            _ => open.len() + lacks_items == 0,
        },
    }
}
