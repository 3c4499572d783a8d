//! Recognises the template's own words in a description, however they were re-wrapped,
//! renumbered or cut.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Heading, placeholder};
use crate::markdown::{ByteKind, Checkbox, Document, Line, Word, extend_key, fingerprint, words_of};
use crate::text::span::Span;

/// A run of fewer words counts as the template's only as a whole line, in its own section.
const SHORTEST_RUN: usize = 4;
/// A run of fewer words must be whole sentences or lines, or an answer that happens to echo a few
/// words of a sentence would be lost.
const SHORTEST_FRAGMENT: usize = 8;
/// How many places in the template are tried for one run, which keeps matching linear.
const PLACES: usize = 4;

#[derive(Default)]
pub struct TemplateText {
    words: Vec<u64>,
    /// Whether a line or a sentence starts at each word, and at the end.
    boundaries: Vec<bool>,
    /// Where each sequence of `SHORTEST_RUN` words starts.
    runs: FxHashMap<u64, Vec<usize>>,
    /// Each line's fingerprint with no section, and again with its section.
    lines: FxHashSet<(u64, Option<usize>)>,
    /// The fingerprints of the lines above the first section.
    preamble: FxHashSet<u64>,
    /// The fingerprints of headings and of lines, by which templates are told apart.
    features: FxHashSet<u64>,
    boxes: FxHashSet<(u64, String, bool)>,
    /// The boxes in the footer, which belong to no section.
    footer_boxes: FxHashSet<u64>,
    /// How many marks of emphasis each line has, by its fingerprint.
    emphasis: FxHashMap<u64, usize>,
    comments: FxHashSet<u64>,
    comment_words: FxHashSet<u64>,
    pub placeholders: FxHashSet<String>,
}

impl TemplateText {
    /// `prompts` are the hidden sentences that ask for something. They are the template's also where they were made visible.
    pub(super) fn new<'p>(
        document: &Document<'_>,
        heads: &[Heading],
        footer: usize,
        prompts: impl Iterator<Item = &'p str>,
    ) -> Self {
        let mut own = Self { boundaries: vec![true; document.words.len() + 1], ..Self::default() };
        for (index, pair) in document.words.windows(2).enumerate() {
            let gap = document.raw(Span::new(pair[0].span.end, pair[1].span.start));
            own.boundaries[index + 1] = gap.contains(['\n', '?', '!', ':', '|', '。']) || gap.contains(". ");
        }
        let mut words = document.words.clone();
        for prompt in prompts {
            let first = words.len();
            words_of(prompt, 0, |word| words.push(word));
            own.boundaries.extend((first + 1..=words.len()).map(|end| end == words.len()));
            if words.len() - first >= SHORTEST_RUN - 1 {
                own.lines.insert((fingerprint(&words[first..]), None));
            }
        }
        own.words = words.iter().map(|word| word.hash).collect();
        for (index, run) in words.windows(SHORTEST_RUN).enumerate() {
            let places = own.runs.entry(fingerprint(run)).or_default();
            if places.len() < PLACES {
                places.push(index);
            }
        }
        for (index, line) in document.lines.iter().enumerate() {
            let section = heads.partition_point(|head| head.line <= index).checked_sub(1);
            let head = section.map(|section| &heads[section]).filter(|head| head.line == index);
            own.add_line(document, head.map_or(line.span, |head| head.label.rest), section);
            own.features.extend(feature(document, line));
            if section.is_none() {
                own.preamble.insert(line.fingerprint);
            }
            let marks = own.emphasis.entry(line.fingerprint).or_default();
            *marks = emphasis(document, line).max(*marks);
        }
        own.boxes = document.checkboxes.iter().map(|checkbox| box_state(document, checkbox)).collect();
        let in_footer = document.checkboxes.iter().filter(|checkbox| checkbox.span.start >= footer);
        own.footer_boxes = in_footer.map(|checkbox| box_key(document, checkbox)).collect();
        for comment in &document.comments {
            own.comments.insert(comment_key(document.raw(comment.inner)));
            words_of(document.raw(comment.inner), 0, |word| own.comment_words.extend([word.hash]));
        }
        own
    }

    /// Whether the template has a line with just the words of this one.
    pub fn has_line(&self, line: &Line) -> bool {
        !line.words.is_empty() && self.lines.contains(&(line.fingerprint, None))
    }

    /// Whether these words are a whole line of `section`, or of the template if that is `None`.
    pub fn has_as_line(&self, words: &[Word], section: Option<usize>) -> bool {
        !words.is_empty() && self.lines.contains(&(fingerprint(words), section))
    }

    pub fn has_preamble_line(&self, line: &Line) -> bool {
        !line.words.is_empty() && self.preamble.contains(&line.fingerprint)
    }

    /// Whether the template has this box, marked just so.
    pub fn has_box(&self, document: &Document<'_>, checkbox: &Checkbox) -> bool {
        self.boxes.contains(&box_state(document, checkbox))
    }

    pub fn has_in_footer(&self, document: &Document<'_>, checkbox: &Checkbox) -> bool {
        !self.footer_boxes.is_empty() && self.footer_boxes.contains(&box_key(document, checkbox))
    }

    /// Whether this is one of the template's lines, with a part of it struck through or set in bold.
    pub fn is_marked_up(&self, document: &Document<'_>, line: &Line) -> bool {
        let own = self.emphasis.get(&line.fingerprint);
        !line.words.is_empty() && own.is_some_and(|&own| emphasis(document, line) > own)
    }

    pub fn has_comment(&self, comment: &str) -> bool {
        self.comments.contains(&comment_key(comment))
    }

    /// How many words of `comment` are in none of the template's comments.
    pub fn new_words_in(&self, comment: &str) -> usize {
        let mut count = 0;
        words_of(comment, 0, |word| count += usize::from(!self.comment_words.contains(&word.hash)));
        count
    }

    /// Clears `authored` for each of `words` that lies in a run of the template's.
    pub fn subtract(&self, words: &[Word], authored: &mut [bool]) {
        let mut at = 0;
        while let Some(opening) = words.get(at..at + SHORTEST_RUN).filter(|_| !self.runs.is_empty()) {
            let length_from = |&place: &usize| {
                (
                    self.words[place..].iter().zip(&words[at..]).take_while(|(own, word)| **own == word.hash).count(),
                    place,
                )
            };
            let longest = self.runs.get(&fingerprint(opening)).and_then(|places| places.iter().map(length_from).max());
            match longest.and_then(|(length, place)| self.claim(place, length)) {
                Some(claimed) => {
                    authored[at + claimed.start..at + claimed.end].fill(false);
                    at += claimed.end;
                }
                None => at += 1,
            }
        }
    }

    /// How much of this template `document` has kept, in thousandths, weighted by how much that is.
    pub(super) fn likeness(&self, document: &Document<'_>) -> usize {
        let (shared, all) = self.shared_lines(document);
        1000 * shared * shared / all.max(1)
    }

    /// How many of the template's lines `document` has, and how many there are.
    pub fn shared_lines(&self, document: &Document<'_>) -> (usize, usize) {
        let features = document.lines.iter().filter_map(|line| feature(document, line));
        let shared: FxHashSet<u64> = features.filter(|feature| self.features.contains(feature)).collect();
        let has_comment = document.comments.iter().any(|comment| self.has_comment(document.raw(comment.inner)));
        (shared.len() + usize::from(has_comment), self.features.len())
    }

    /// The part of a matching run that is the template's. The few words by which it overshoots a
    /// sentence may be the author's.
    fn claim(&self, place: usize, length: usize) -> Option<std::ops::Range<usize>> {
        let boundaries = &self.boundaries[place..=place + length];
        let head = boundaries.iter().take(SHORTEST_RUN).position(|&boundary| boundary);
        let tail = boundaries.iter().rev().take(SHORTEST_RUN).position(|&boundary| boundary);
        let claimed = head.unwrap_or(0)..length - tail.unwrap_or(0);
        let least = if head.is_some() && tail.is_some() { SHORTEST_RUN } else { SHORTEST_FRAGMENT };
        (claimed.len() >= least).then_some(claimed)
    }

    fn add_line(&mut self, document: &Document<'_>, span: Span, section: Option<usize>) {
        let words = document.words_in(span);
        // A line is still the template's once the number of its example is taken out.
        let bare: Vec<Word> = words.iter().filter(|word| !document.is_issue_number(word)).copied().collect();
        for words in [words, &bare].into_iter().filter(|words| !words.is_empty()) {
            self.lines.extend([(fingerprint(words), section), (fingerprint(words), None)]);
        }
        self.placeholders
            .extend(placeholder::find(document, span).into_iter().map(|found| document.raw(found).to_owned()));
    }
}

fn feature(document: &Document<'_>, line: &Line) -> Option<u64> {
    let name = document.label(line).map(|label| document.key(label.name));
    (!line.words.is_empty()).then(|| name.unwrap_or(line.fingerprint))
}

fn box_state(document: &Document<'_>, checkbox: &Checkbox) -> (u64, String, bool) {
    (box_key(document, checkbox), document.raw(checkbox.brackets).to_owned(), checkbox.struck)
}

/// Only the first words count, since the rest may have been wrapped onto another line.
fn box_key(document: &Document<'_>, checkbox: &Checkbox) -> u64 {
    let words = document.words_in(checkbox.span);
    fingerprint(&words[..words.len().min(SHORTEST_FRAGMENT)])
}

fn comment_key(comment: &str) -> u64 {
    let mut key = 0;
    words_of(comment, 0, |word| key = extend_key(key, &word));
    key
}

fn emphasis(document: &Document<'_>, line: &Line) -> usize {
    let bytes = document.source().as_bytes();
    let is_mark = |&at: &usize| {
        document.byte_kind(at) == ByteKind::Markup
            && (bytes[at] == b'~' || bytes[at..].starts_with(b"**") || bytes[at..].starts_with(b"__"))
    };
    line.span.range().filter(is_mark).count()
}
