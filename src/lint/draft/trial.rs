//! Tries a draft against its source, so that a wrong guess costs a layout and never a word.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::description::Description;
use crate::markdown::words_of;
use crate::text::span::SpanSet;

/// Whether `draft` has each word and address of `source`, and closes just the issues that it does. The template's
/// text need not be there, nor the headings in `replaced`, which only named one of its questions.
pub(super) fn keeps_words(source: &Description<'_>, replaced: &SpanSet, draft: &Description<'_>) -> bool {
    let mut spare: FxHashMap<u64, usize> = FxHashMap::default();
    words_of(draft.document.source(), 0, |word| *spare.entry(word.hash).or_default() += 1);
    let (document, mut is_whole) = (&source.document, true);
    let is_stub = |at: usize| {
        let keyword = source.keywords[..source.keywords.partition_point(|keyword| keyword.span.start <= at)].last();
        keyword.is_some_and(|keyword| at < keyword.span.end && source.authorship.is_templates(keyword.span))
    };
    let supplied: rustc_hash::FxHashSet<&str> = source.template.source.lines().map(str::trim).collect();
    for line in document.lines.iter().filter(|line| !supplied.contains(document.raw(line.span).trim())) {
        words_of(document.raw(line.span), line.span.start, |word| {
            if !replaced.covers(word.span) && !is_stub(word.span.start) {
                let count = spare.entry(word.hash).or_default();
                is_whole &= *count > 0;
                *count = count.saturating_sub(1);
            }
        });
    }
    is_whole && closes(source) == closes(draft)
}

fn closes(description: &Description<'_>) -> BTreeSet<String> {
    description.closing_references().map(|reference| reference.short(None)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::description::{NoteReader, ReadOptions};
    use crate::markdown::Document;
    use crate::template::Template;

    #[test]
    fn a_lost_word_or_address_or_another_issue_fails() {
        let (template, options) = (
            Template::default(),
            ReadOptions { note_reader: NoteReader::Markdown, count_generated: false, host: None },
        );
        let read = |text| Description::read(Document::parse(text).unwrap(), &template, options);
        let keeps = |draft| keeps_words(&read("[Not](a.md) run. Fixes #1"), &SpanSet::default(), &read(draft));
        assert!(keeps("Fixes #1\n\n## Testing\n[Not](a.md) run."));
        let harmed = [
            "Not run. Fixes #1",
            "[](a.md) run. Fixes #1",
            "[Not](a.md) run. Fixes #1, fixes #2",
            "[Not](a.md) run. `Fixes #1`",
        ];
        assert_eq!(harmed.map(keeps), [false; 4]);
    }
}
