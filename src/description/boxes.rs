//! Finds each of the template's boxes in a description. One that was deleted, or reworded to say something else, is
//! not there.

use rustc_hash::FxHashMap;

use super::answers::Reading;
use super::sections::Section;
use crate::language::NOT_APPLICABLE;
use crate::markdown::{BoxForm, Checkbox, Document, Item, fingerprint};
use crate::template::{Claim, TemplateBox};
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
    for checkbox in document
        .checkboxes
        .iter()
        .copied()
        .chain(struck_items(document))
        .filter(|checkbox| !authorship.is_generated(checkbox.brackets))
    {
        let above = named[..named.partition_point(|section| section.span.start <= checkbox.span.start)].last();
        by_section.entry(above.and_then(|section| section.template_index)).or_default().push(checkbox);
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

fn says_the_same(document: &Document<'_>, item: &TemplateBox, checkbox: &Checkbox) -> bool {
    let words = document.name_words(Span::new(checkbox.mark.end, checkbox.span.end));
    item.claim.is_kept_by(&Claim::read(document, words.map(|word| word.span)))
}

/// An item that is struck through stands for its box, even where the brackets went with the strike.
fn struck_items<'a>(document: &'a Document<'_>) -> impl Iterator<Item = Checkbox> + 'a {
    document.items.iter().filter(|item| !document.line_at(item.span.start).boxed).filter_map(|item| {
        let (first, nowhere) = (document.words_in(item.span).first()?, Span::new(item.span.start, item.span.start));
        let Item { span, extent, depth } = *item;
        let checkbox = Checkbox {
            span,
            extent,
            brackets: nowhere,
            mark: nowhere,
            form: BoxForm::Waived,
            checked: false,
            struck: true,
            depth,
        };
        document.is_struck(first.span).then_some(checkbox)
    })
}

pub(super) fn is_ticked(checkbox: Option<&Checkbox>) -> bool {
    checkbox.is_some_and(|checkbox| checkbox.checked && !checkbox.struck)
}

/// Whether the author struck the item through, or marked it as not applying.
pub(super) fn is_waived(document: &Document<'_>, item: &TemplateBox, checkbox: &Checkbox) -> bool {
    let says_so = |text: &str| document.phrasing(text).find(NOT_APPLICABLE).count();
    checkbox.struck || says_so(document.raw(checkbox.span)) > says_so(&item.text)
}
