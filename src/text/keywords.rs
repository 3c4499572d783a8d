//! GitHub's closing keywords.

/// Whether `word` is one of GitHub's nine.
pub fn is_keyword(word: &str) -> bool {
    const KEYWORDS: [&str; 9] =
        ["close", "closes", "closed", "fix", "fixes", "fixed", "resolve", "resolves", "resolved"];
    KEYWORDS.iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}
