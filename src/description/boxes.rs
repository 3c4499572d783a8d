//! Finds each of the template's boxes in a description. One that was deleted, or reworded to say something else, is
//! not there.

use rustc_hash::FxHashMap;

use super::answers::Reading;
use super::sections::Section;
use crate::language::{NEGATION, NOT_APPLICABLE, stem};
use crate::markdown::{Checkbox, Document, fingerprint};
use crate::template::{TemplateBox, stems};
use crate::text::span::Span;

/// Reworded items are sought among this many boxes, which keeps the work linear.
const MOST_COMPARED: usize = 100;

/// The description's box for each of the template's. A box is sought in its own section first, since `Yes` may stand
/// in several.
pub(super) fn find(reading: Reading<'_>, sections: &[Section<'_>]) -> Vec<Option<Checkbox>> {
    let Reading { document, template, authorship } = reading;
    let mut found = vec![None; template.boxes.len()];
    if template.demands().iter().all(|demand| demand.boxes().is_empty() && demand.trigger.is_none()) {
        return found;
    }
    let named: Vec<&Section<'_>> = sections.iter().filter(|section| section.template_index.is_some()).collect();
    let mut by_section: FxHashMap<Option<usize>, Vec<Checkbox>> = FxHashMap::default();
    for checkbox in document.checkboxes.iter().filter(|checkbox| !authorship.is_generated(checkbox.brackets)) {
        let above = named[..named.partition_point(|section| section.span.start <= checkbox.span.start)].last();
        by_section.entry(above.and_then(|section| section.template_index)).or_default().push(*checkbox);
    }
    let (indices, mut budget): (Vec<usize>, _) = ((0..found.len()).collect(), MOST_COMPARED);
    for run in indices.chunk_by(|&a, &b| template.boxes[a].section == template.boxes[b].section) {
        if let Some(free) = by_section.get_mut(&template.boxes[run[0]].section) {
            pair_up(document, &template.boxes, run, free, &mut found, &mut budget);
        }
    }
    let mut free: Vec<Checkbox> = by_section.into_values().flatten().collect();
    free.sort_by_key(|checkbox| checkbox.span.start);
    let lost: Vec<usize> = indices.into_iter().filter(|&index| found[index].is_none()).collect();
    pair_up(document, &template.boxes, &lost, &mut free, &mut found, &mut { MOST_COMPARED });
    found
}

/// Gives each of the `wanted` items a box from `free`: one with the same words, or else a reworded one.
fn pair_up(
    document: &Document<'_>,
    items: &[TemplateBox],
    wanted: &[usize],
    free: &mut Vec<Checkbox>,
    found: &mut [Option<Checkbox>],
    budget: &mut usize,
) {
    let mut by_key: FxHashMap<u64, Vec<Checkbox>> = FxHashMap::default();
    for checkbox in free.iter().rev() {
        by_key.entry(fingerprint(document.words_in(checkbox.span))).or_default().push(*checkbox);
    }
    wanted.iter().for_each(|&index| found[index] = by_key.get_mut(&items[index].key).and_then(Vec::pop));
    *free = by_key.into_values().flatten().collect();
    free.sort_by_key(|checkbox| checkbox.span.start);
    for &index in wanted {
        if found[index].is_none() && *budget > 0 {
            *budget -= 1;
            let same =
                free.iter().take(MOST_COMPARED).position(|checkbox| says_the_same(document, &items[index], checkbox));
            found[index] = same.map(|position| free.remove(position));
        }
    }
}

/// Whether a box keeps an item's words in their order. It may add some and drop one in five, but may neither put
/// another word in the place of one nor come to deny them.
fn says_the_same(document: &Document<'_>, item: &TemplateBox, checkbox: &Checkbox) -> bool {
    let words = document.words_in(checkbox.span);
    let own = stems(document, words.iter().map(|word| word.span));
    let (mut kept, mut next, mut is_after_loss) = (0, 0, false);
    for stem in &item.stems {
        // A short item must begin the box, or `Bug` would match `Not a bug`.
        let reach = if item.stems.len() < 3 && kept == 0 { 1 } else { 4 };
        match own[next..].iter().take(reach).position(|other| is_same_word(stem, other)) {
            Some(1..) if is_after_loss && item.stems.len() < 12 => return false,
            Some(skipped) => (kept, next, is_after_loss) = (kept + 1, next + skipped + 1, false),
            None => is_after_loss = true,
        }
    }
    // What follows the item's own words is a remark, as in "Tests pass, but not on Windows".
    let last = own.get(next.wrapping_sub(1));
    let end = words
        .iter()
        .find(|word| Some(&stem(document.raw(word.span))) == last)
        .map_or(checkbox.span.end, |word| word.span.end);
    let negations = |text: &str| document.phrasing(text).find(NEGATION).count();
    kept > 0
        && 5 * kept >= 4 * item.stems.len()
        && !(is_after_loss && next < own.len() && item.stems.len() < 12)
        && negations(document.raw(Span::new(checkbox.span.start, end))) <= negations(&item.text)
}

/// `doc` and `documentation` are one word, and so are `run` and `ran`.
fn is_same_word(a: &str, b: &str) -> bool {
    a == b
        || a.len().min(b.len()) >= 3
            && (a.starts_with(b)
                || b.starts_with(a)
                || a[..a.ceil_char_boundary(1)] == b[..b.ceil_char_boundary(1)] && strsim::levenshtein(a, b) == 1)
}

pub(super) fn is_ticked(checkbox: Option<&Checkbox>) -> bool {
    checkbox.is_some_and(|checkbox| checkbox.checked && !checkbox.struck)
}

/// Whether the author struck the item through, or marked it as not applying.
pub(super) fn is_waived(document: &Document<'_>, item: &TemplateBox, checkbox: &Checkbox) -> bool {
    let says_so = |text: &str| document.phrasing(text).find(NOT_APPLICABLE).count();
    checkbox.struck || says_so(document.raw(checkbox.span)) > says_so(&item.text)
}
