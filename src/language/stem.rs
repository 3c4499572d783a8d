//! The part of a word that its forms share.

/// `Retries`, `retried` and `retry` all give `retr`. It is rough, and only good for comparing.
pub fn stem(word: &str) -> String {
    let mut stem = word.to_lowercase();
    for endings in [&["ing", "ed", "es", "s"][..], &["e", "y", "i"]] {
        let bare = endings.iter().find_map(|ending| stem.strip_suffix(ending).filter(|bare| bare.len() >= 3));
        stem.truncate(bare.map_or(stem.len(), str::len));
    }
    // `stopped` and `stop`.
    if matches!(stem.as_bytes(), [.., a, b] if a == b && a.is_ascii_alphabetic()) {
        stem.pop();
    }
    stem
}
