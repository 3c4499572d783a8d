//! An attribute: its name, type and meaning, and the function that reads it. They are declared
//! together, so that none can be left out.

use super::subject::{Node, Subject};
use super::value::Value;

type Read = for<'a> fn(&Subject<'a>, Node) -> Value<'a>;

pub struct Attribute {
    pub name: &'static str,
    pub value_type: Type,
    pub meaning: &'static str,
    pub cost: Cost,
    /// `prlint inspect` leaves it out, since it would only repeat the node's text.
    pub repeats_text: bool,
    pub read: Read,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Text,
    /// Text that a string matches whatever its numbering, emoji and hints.
    Heading,
    /// Text in whose globs case counts and `*` stops at a slash.
    Path,
    Number,
    Flag,
    OneOf(&'static [&'static str]),
}

/// What reading an attribute takes. Cheap tests run first.
#[derive(Clone, Copy)]
pub enum Cost {
    Lookup = 0,
    Scan = 3,
    Request = 9,
}

pub(super) const fn attribute(name: &'static str, value_type: Type, meaning: &'static str, read: Read) -> Attribute {
    Attribute { name, value_type, meaning, cost: Cost::Lookup, repeats_text: false, read }
}

impl Attribute {
    pub(super) const fn costs(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    pub(super) const fn repeating_text(self) -> Self {
        Self { repeats_text: true, ..self }
    }
}
