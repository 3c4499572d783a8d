//! How the template's checklists were ticked. The items are the template's, so a box that was
//! deleted, or reworded to say something else, is not ticked.

use super::answers::Reading;
use super::sections::Section;
use crate::language::{NEGATION, NOT_APPLICABLE};
use crate::markdown::{Checkbox, Document, fingerprint, starting_in};
use crate::template::{Choose, Item};
use crate::text::span::Span;

/// Reworded items are sought among this many boxes, which keeps the work linear.
const MOST_COMPARED: usize = 100;

pub struct Checklist {
    /// An index into the description's sections.
    pub section: usize,
    pub choose: Choose,
    pub declared: bool,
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
    /// The keys of those that are not.
    pub deleted_keys: Vec<u64>,
    /// The text of each outermost item.
    pub options: Vec<String>,
}

pub(super) fn find(reading: Reading<'_>, sections: &[Section<'_>]) -> Vec<Checklist> {
    let (document, mut found, mut seen) = (reading.document, Vec::new(), rustc_hash::FxHashSet::default());
    for (index, section) in sections.iter().enumerate() {
        if section.asked.choice().is_none() || !seen.insert(section.template_index) {
            continue;
        }
        // The author's own headings may have cut the list off from the template's.
        let is_beyond = |next: &&Section<'_>| next.template_index.is_some() && next.span.start >= section.span.end;
        let end = sections[index + 1..].iter().find(is_beyond).map_or(document.whole().end, |next| next.span.start);
        let boxes = starting_in(&document.checkboxes, Span::new(section.span.start, end), |checkbox| checkbox.span);
        let mut free: Vec<&Checkbox> =
            boxes.iter().filter(|checkbox| !reading.authorship.is_generated(checkbox.brackets)).collect();
        for list in &section.asked.checklists {
            // Where the template has no boxes of its own here, those that are there count.
            let own = free.iter().filter(|checkbox| list.items.is_empty() && section.span.covers(checkbox.span));
            let own: Vec<Item> = own.map(|checkbox| Item::read(document, checkbox)).collect();
            let items = if own.is_empty() { &list.items } else { &own };
            let matched = match_items(document, items, &mut free);
            found.extend(list.choose.map(|choose| tally(document, items, &matched, (index, choose, list.declared))));
        }
    }
    found
}

/// The box of each item. Those that are taken leave `free`.
fn match_items<'d>(document: &Document<'_>, items: &[Item], free: &mut Vec<&'d Checkbox>) -> Vec<Option<&'d Checkbox>> {
    let mut by_key: rustc_hash::FxHashMap<u64, Vec<&Checkbox>> = Default::default();
    free.iter()
        .rev()
        .for_each(|checkbox| by_key.entry(fingerprint(document.words_in(checkbox.span))).or_default().push(checkbox));
    let mut matched: Vec<Option<&Checkbox>> =
        items.iter().map(|item| by_key.get_mut(&item.key).and_then(Vec::pop)).collect();
    *free = by_key.into_values().flatten().collect();
    free.sort_by_key(|checkbox| checkbox.span.start);
    for (item, slot) in items.iter().zip(&mut matched).filter(|(_, slot)| slot.is_none()).take(MOST_COMPARED) {
        let index = free.iter().take(MOST_COMPARED).position(|checkbox| says_the_same(document, item, checkbox));
        *slot = index.map(|index| free.remove(index));
    }
    matched
}

/// Whether a box keeps most of an item's words in their order, and has not come to deny them.
fn says_the_same(document: &Document<'_>, item: &Item, checkbox: &Checkbox) -> bool {
    let words = document.words_in(checkbox.span);
    let (mut kept, mut next) = (0, 0);
    for word in item.words.iter().take(MOST_COMPARED) {
        // A short item must begin the box, or `Bug` would match `Not a bug`.
        let reach = if item.words.len() < 3 { 1 } else { 4 };
        if let Some(skipped) = words[next..].iter().take(reach).position(|other| other.hash == *word) {
            (kept, next) = (kept + 1, next + skipped + 1);
        }
    }
    let negations = |text: &str| document.phrasing(text).find(NEGATION).count();
    kept > 0
        && 5 * kept >= 4 * item.words.len().min(MOST_COMPARED)
        && negations(document.raw(Span::new(checkbox.span.start, words[next - 1].span.end))) <= negations(&item.text)
}

fn tally(
    document: &Document<'_>,
    items: &[Item],
    boxes: &[Option<&Checkbox>],
    (section, choose, declared): (usize, Choose, bool),
) -> Checklist {
    let top = items.iter().map(|item| item.depth).min().unwrap_or(1);
    let is_ticked =
        |checkbox: &Option<&Checkbox>| checkbox.is_some_and(|checkbox| checkbox.checked && !checkbox.struck);
    let (mut ticked, mut open, mut excused_depth) = (0, Vec::new(), None);
    let mut is_counted = false;
    for (item, checkbox) in items.iter().zip(boxes) {
        is_counted &= item.depth > top;
        if is_ticked(checkbox) && !std::mem::replace(&mut is_counted, true) {
            ticked += 1;
        }
        // What is excused takes its sub-items along.
        excused_depth = excused_depth.filter(|&depth| item.depth > depth);
        let is_waived = item.optional && choose == Choose::All
            || checkbox.is_some_and(|checkbox| is_waived(document, item, checkbox));
        if is_waived && !is_ticked(checkbox) {
            excused_depth.get_or_insert(item.depth);
        }
        if excused_depth.is_none() && !is_ticked(checkbox) {
            open.push((item, *checkbox));
        }
    }
    Checklist {
        section,
        choose,
        declared,
        ticked,
        // A list with no items at all cannot have been ticked.
        open: open.len() + usize::from(items.is_empty()),
        deleted: open.iter().filter(|(_, checkbox)| checkbox.is_none()).count() + usize::from(items.is_empty()),
        first_open: open.first().map(|(item, _)| item.text.clone()).unwrap_or_default(),
        open_boxes: open.iter().filter_map(|(_, checkbox)| checkbox.map(|checkbox| checkbox.span)).collect(),
        deleted_keys: open.iter().filter(|(_, checkbox)| checkbox.is_none()).map(|(item, _)| item.key).collect(),
        options: items.iter().filter(|item| item.depth == top).map(|item| item.text.clone()).collect(),
    }
}

/// Whether the author struck the item through, or marked it as not applying.
fn is_waived(document: &Document<'_>, item: &Item, checkbox: &Checkbox) -> bool {
    let says_so = |text: &str| document.phrasing(text).find(NOT_APPLICABLE).count();
    checkbox.struck || says_so(document.raw(checkbox.span)) > says_so(&item.text)
}
