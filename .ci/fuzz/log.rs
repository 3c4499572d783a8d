//! Any bytes, as a log of commit messages and as JSON records.

#![no_main]

use std::sync::LazyLock;

use prlint::harness::Linter;

static LINTER: LazyLock<Linter> = LazyLock::new(|| Linter::new(None, "", None).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    LINTER.audit(bytes);
});
