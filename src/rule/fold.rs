//! Compares strings without regard to case or wrapping.

/// Lower case with single spaces, so that neither case nor wrapping matters.
pub(super) fn fold(text: &str) -> String {
    folded(text.chars()).collect()
}

pub(super) fn is_same(a: &str, b: &str) -> bool {
    let differ_at_once = matches!((a.as_bytes().first(), b.as_bytes().first()), (Some(a), Some(b)) if a.is_ascii_graphic() && b.is_ascii() && !a.eq_ignore_ascii_case(b));
    !differ_at_once && (a == b || folded(a.chars()).eq(folded(b.chars())))
}

/// As `fold`, one character at a time, so that a comparison can stop at the first difference.
pub(super) fn folded(characters: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    let mut after_space = false;
    characters.filter_map(move |c| match (c.is_whitespace(), std::mem::replace(&mut after_space, c.is_whitespace())) {
        (true, true) => None,
        (true, false) => Some(' '),
        _ if c.is_ascii() => Some(c.to_ascii_lowercase()),
        _ => c.to_lowercase().next(),
    })
}
