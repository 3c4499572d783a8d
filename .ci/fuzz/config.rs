//! Any chain of configs that extend each other. NULs part them.
#![no_main]

use prlint::harness::Linter;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(linter) = Linter::extending(&text.split('\0').collect::<Vec<&str>>()) {
        linter.render("## Why\nFixes # 1\n- [x] I added tests");
    }
});
