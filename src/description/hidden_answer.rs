//! Tells an answer that was typed inside a comment from a prompt, which may be an older wording of today's.

use crate::language::{CONDITION, EXAMPLE, OPTIONAL, PLEASE, PROMPT, REQUEST};
use crate::markdown::{Document, words_of};
use crate::template::Template;

/// Whether `comment` has a sentence that is new, and that does not speak to the author.
pub fn is_answer(document: &Document<'_>, template: &Template, comment: &str) -> bool {
    let (mut has_answer, mut has_new_prompt) = (false, false);
    for sentence in comment.split_inclusive(['.', '?', '!', ':', '。', '？', '\n']) {
        let mut count = 0;
        words_of(sentence, 0, |_| count += 1);
        if 2 * template.own.new_words_in(sentence) > count {
            let words = document.phrasing(sentence);
            let is_prompt = sentence.ends_with(['?', '？', ':'])
                || (REQUEST | CONDITION | EXAMPLE).starts(&words)
                || (PROMPT | PLEASE | OPTIONAL).is_in(&words);
            (has_answer, has_new_prompt) = (has_answer || !is_prompt, has_new_prompt || is_prompt);
        }
    }
    // Someone who answers adds no prompt, so a new prompt shows that all of it is another version of the template.
    has_answer && !has_new_prompt
}
