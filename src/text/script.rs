//! What kind of writing a character belongs to.

/// Whether `c` belongs to a script that does not set its words apart with spaces. Korean counts,
/// since it joins particles to its words.
pub fn is_unspaced(c: char) -> bool {
    !c.is_ascii()
        && matches!(c, '\u{3040}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{F900}'..='\u{FAFF}' | '\u{0E00}'..='\u{0E7F}')
}

/// Whether `c` comes from the Latin alphabet, with or without an accent, and so could stand in an English text.
pub fn is_latin(c: char) -> bool {
    c < '\u{0250}' || matches!(c, '\u{1E00}'..='\u{1EFF}')
}

/// `text` with a capital, unless its first word may be a name such as `gRPC` or `kube-proxy`.
pub fn capitalised(text: &str) -> String {
    let is_plain = text.split([' ', '\n', ',']).next().is_some_and(|word| word.chars().all(char::is_lowercase));
    let count = usize::from(is_plain);
    text.chars().take(count).flat_map(char::to_uppercase).chain(text.chars().skip(count)).collect()
}
