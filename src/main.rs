//! The `prlint` binary.

fn main() -> std::process::ExitCode {
    prlint::run()
}
