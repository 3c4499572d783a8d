//! What kind of writing a character belongs to.

/// Whether `c` belongs to a script that does not set its words apart with spaces. Korean counts,
/// since it joins particles to its words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{F900}'..='\u{FAFF}' | '\u{0E00}'..='\u{0E7F}')
}

/// Whether `c` comes from the Latin alphabet, with or without an accent, and so could stand in an English text.
pub fn is_latin(c: char) -> bool {
    c < '\u{0250}' || matches!(c, '\u{1E00}'..='\u{1EFF}')
}
