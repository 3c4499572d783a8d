//! What a list of boxes is by its shape: options that exclude each other, or promises that anyone can give.

use crate::language::{
    AI, CATEGORY, CHECKLIST, CONDITION, DEGREE, NEGATION, NO_AI, NONE, OPTIONAL, OR, Phrases, SOME_CHANGES, USED_AI,
    VOUCHING, YES,
};
use crate::markdown::Document;
use crate::template::ask::{About, Choose};
use crate::template::checklist::TemplateBox;
use crate::template::section::TemplateSection;

/// Yes, No, and perhaps "not sure" and "N/A".
const MOST_ANSWERS: usize = 4;

/// Those of `boxes` that are not sub-items.
pub(super) fn outermost(items: &[TemplateBox], boxes: impl Iterator<Item = usize> + Clone) -> Vec<usize> {
    let top = boxes.clone().map(|index| items[index].depth).min();
    boxes.filter(|&index| Some(items[index].depth) == top).collect()
}

/// The boxes among `outermost` that exclude each other, and how many of them are to be ticked.
pub(super) fn opposites(
    document: &Document<'_>,
    items: &[TemplateBox],
    section: Option<&TemplateSection>,
    outermost: &[usize],
) -> Option<(Vec<usize>, Choose)> {
    let words = |index: usize| document.phrasing(&items[index].text);
    let opens_with = |index: usize, list: Phrases| {
        let words = words(index);
        words.spans_of(list).any(|span| span.start == 0 && words.ends_clause(span.end))
    };
    let has = |list: Phrases| outermost.iter().filter(|&&index| opens_with(index, list)).count();
    if outermost.len() <= MOST_ANSWERS && has(YES) > 0 && has(NONE) > 0 {
        // "Yes, in the API" and "Yes, in the config" may both be true.
        return Some((outermost.to_vec(), if has(YES) == 1 { Choose::One } else { Choose::Any }));
    }
    let denies_ai = |index: usize| {
        // "No AI was used, or I have disclosed it" is a promise that anyone can give.
        let words = words(index);
        NO_AI.is_in(&words) && !words.spans_of(OR).any(|span| words.starts_clause(span.start))
    };
    // "For the code" and "for the tests" may both be true, but "partly" and "mostly" may not.
    let count = |run: &[usize]| {
        let degrees =
            run.iter().filter(|&&index| denies_ai(index) || opens_with(index, NONE) || DEGREE.is_in(&words(index)));
        if run.len() == 2 || degrees.count() == run.len() { Choose::One } else { Choose::Any }
    };
    let is_on_ai = |&index: &usize| denies_ai(index) || AI.is_in(&words(index)) && !CONDITION.starts(&words(index));
    if let Some(run) = outermost.chunk_by(|a, b| is_on_ai(a) == is_on_ai(b)).find(|run| {
        run.iter().filter(|&&index| denies_ai(index)).count() == 1
            && run.iter().any(|&index| !denies_ai(index) && USED_AI.is_in(&words(index)))
    }) {
        return Some((run.to_vec(), count(run)));
    }
    // Under a heading on AI, "none", "some" and "mostly" are degrees, whatever words each box has for that.
    let is_degree = |&index: &usize| {
        !VOUCHING.is_in(&words(index)) && ((AI | NO_AI).is_in(&words(index)) || opens_with(index, NONE))
    };
    let is_on_ai = section.is_some_and(|section| section.about == Some(About::Ai));
    if is_on_ai
        && outermost.len() > 2
        && outermost.iter().all(is_degree)
        && outermost.iter().any(|&index| denies_ai(index) || opens_with(index, NONE))
    {
        return Some((outermost.to_vec(), count(outermost)));
    }
    let [a, b] = *outermost else { return None };
    // "Needs a restart" and "Does not need a restart".
    let is_negated = |index: usize| (NEGATION | NONE).is_in(&words(index));
    let (plain, negated) = if is_negated(a) {
        (&items[b].claim.stems, &items[a].claim.stems)
    } else {
        (&items[a].claim.stems, &items[b].claim.stems)
    };
    let is_opposite = is_negated(a) != is_negated(b)
        && !plain.is_empty()
        && negated.len() <= plain.len() + 2
        && plain.iter().all(|stem| negated.contains(stem));
    is_opposite.then(|| (vec![a, b], Choose::One))
}

/// Whether the boxes are things to have done, and not kinds of change.
pub(super) fn are_promises(
    document: &Document<'_>,
    items: &[TemplateBox],
    section: Option<&TemplateSection>,
    boxes: &[usize],
) -> bool {
    let name = document.phrasing(section.map_or("", |section| &section.name));
    let sentences = boxes.iter().filter(|&&index| document.phrasing(&items[index].text).word_count() >= 3).count();
    CHECKLIST.is_in(&name) || !CATEGORY.is_in(&name) && 2 * sentences >= boxes.len()
}

/// Whether an honest author may have to leave the box unticked.
pub(super) fn is_hedged(document: &Document<'_>, item: &TemplateBox) -> bool {
    let words = document.phrasing(&item.text);
    let has_way_out = OR.is_in(&words);
    item.optional
        || CONDITION.starts(&words)
        || !has_way_out && (OPTIONAL.is_in(&words) || SOME_CHANGES.starts(&words))
        || !has_way_out && USED_AI.is_in(&words) && !(VOUCHING | NO_AI).is_in(&words)
}
