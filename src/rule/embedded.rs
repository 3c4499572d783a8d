//! The rules and presets under `rules/`, as the build script embedded them.

pub(super) struct Embedded {
    pub id: &'static str,
    pub text: &'static str,
    /// The text above the first example. Linting has no use for the examples, so it reads only this.
    pub definition: &'static str,
    /// Nothing in the rule runs until a preset, config or flag turns it on, so it need not be read.
    pub is_dormant: bool,
}

pub(super) static RULES: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

pub(super) static PRESETS: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/presets.rs"));
