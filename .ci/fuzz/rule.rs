//! Any text as a rule file, and as config. A rule that loads is also run.

#![no_main]

use prlint::harness::Linter;

const BODY: &str = "## Why é\r\nFixes #1, #2 `a` **b**\r\n- [x] 日本\r\n  - [a](u) ![](u)\r\n\r\nKey: value <!-- c -->\r\n/kind bug\r\n```release-note:bug\r\nNONE\r\n```\r\n";

libfuzzer_sys::fuzz_target!(|text: &str| {
    for linter in [Linter::new(None, "", Some(text)), Linter::new(None, text, None)].into_iter().flatten() {
        linter.render(BODY);
        linter.fix(BODY, true);
    }
});
