//! Text that stands where an answer belongs and is none.

use crate::language::{Languages, MASHED, NormalizedText, PROMISE, PROMISE_DETAIL};
use crate::markdown::is_emoji;

/// Anything longer says something.
const LONGEST: usize = 80;

/// Whether `text` is only a promise, punctuation, mashed keys or the remains of a command.
pub fn is_filler(text: &str, languages: Languages) -> bool {
    let text = text.trim();
    if is_command_remnant(text) || !text.contains(|c: char| c.is_alphanumeric() || is_emoji(c)) {
        return true;
    }
    let mut letters = text.chars().map(|c| c.to_ascii_lowercase());
    let is_one_key = text.len() > 2
        && letters.next().is_some_and(|first| first.is_ascii_alphabetic() && letters.all(|c| c == first));
    if is_one_key || text.len() > LONGEST || !(PROMISE | PROMISE_DETAIL | MASHED).may_start(text) {
        return is_one_key;
    }
    let words = NormalizedText::new(text, languages);
    // In an unspaced script, a sentence can hold a promise's characters and mean something else.
    MASHED.is(&words)
        || words.word_count() <= 8
            && words.is_made_of(PROMISE, PROMISE_DETAIL)
            && (words.as_str().is_ascii() || PROMISE.is(&words))
}

/// What `gh pr create --body` sends when it was meant to read a file or a variable.
fn is_command_remnant(text: &str) -> bool {
    let is_path = |path: &str| {
        path.starts_with(['/', '.', '~', '$'])
            || path.contains(['\\', '.']) && !path.ends_with('.')
            || path.matches('/').count() > 1
    };
    let is_variable = |name: &str| {
        name.trim_matches(['{', '}', ' ']).bytes().all(|byte| byte.is_ascii_alphabetic() || b"_.".contains(&byte))
    };
    text.strip_prefix('@').is_some_and(|path| !path.contains(' ') && is_path(path))
        || text.starts_with("$(") && text.ends_with(')')
        || text.strip_prefix('$').is_some_and(is_variable)
}
