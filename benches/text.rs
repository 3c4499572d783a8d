//! The template and the descriptions that every benchmark runs on. They are the same on each run.

pub const TEMPLATE: &str = "\
<!--  Thank you for the pull request. Before you open it:
1. Read the contributor guide at https://example.com/project/contributing.md#first-steps
2. Run the tests, as https://example.com/project/testing.md describes.
3. Open it as a draft if it is not finished.
-->

**What this changes and why**:

**Issue that this fixes** *(optional, as in `fixes #<number>`, which closes the issue on merge)*:
Fixes #

**How it was tested**:
<!-- Name the tests that you added, or say how you checked it by hand. -->

**Notes for the reviewer**:

**Release note**:
<!--  Write one line for the changelog in the block below.
If users will not notice this change, write NONE.
-->
```release-note

```
";

const WORDS: &str = "the upload worker now retries when a proxy drops an idle connection so that large archives \
    reach storage and `Client::send` no longer fails with a timeout after we changed its queue in this release";

/// xorshift, which is plenty for picking words.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 32) as usize % bound
    }

    fn sentences(&mut self, most: usize) -> String {
        let words: Vec<&str> = WORDS.split(' ').collect();
        let sentence = |random: &mut Self| {
            (0..8 + random.below(12)).map(|_| words[random.below(words.len())]).collect::<Vec<_>>().join(" ") + "."
        };
        (0..1 + self.below(most)).map(|_| sentence(self)).collect::<Vec<_>>().join(" ")
    }
}

/// The template, filled in. About a third have a fault, and half have CRLF line ends.
pub fn description(index: usize) -> String {
    let mut random = Random((index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let mut why = random.sentences(5);
    if random.below(4) == 0 {
        why += &format!("\n\n- {}\n- {}\n\n```sh\nmake test\n```", random.sentences(1), random.sentences(1));
    }
    let fixes =
        if random.below(6) == 0 { "Fixes #".to_owned() } else { format!("Fixes #{}", 1 + random.below(90_000)) };
    let tested = if random.below(8) == 0 { String::new() } else { random.sentences(2) };
    let note =
        ["", "NONE", "NONE", "NONE", "NONE", "Uploads are retried.", "Uploads are retried.", "Timeouts are longer."]
            [random.below(8)];
    let body = TEMPLATE
        .replace("why**:\n", &format!("why**:\n{why}\n"))
        .replace("Fixes #\n", &format!("{fixes}\n"))
        .replace("hand. -->\n", &format!("hand. -->\n{tested}\n"))
        .replace("release-note\n\n", &format!("release-note\n{note}\n"));
    if random.below(2) == 0 { body.replace('\n', "\r\n") } else { body }
}
