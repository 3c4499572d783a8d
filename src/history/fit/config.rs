//! The changes that fitting can make, and the config that holds them.

use crate::rule::{Preset, Severity};
use crate::template::DemandKind;
use crate::text::PublicName;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Optional(String),
    Required(String),
    Level(String, Severity),
    Enforce(DemandKind),
}

/// The text of `prlint.toml`.
pub(super) fn text(preset: Preset, changes: &[(Change, String)]) -> String {
    let (mut rules, mut required, mut optional) = (String::new(), String::new(), String::new());
    let mut enforced = String::new();
    for (change, figure) in changes {
        match change {
            Change::Level(id, severity) => rules += &format!("{id} = \"{}\" # {figure}\n", severity.name()),
            Change::Enforce(kind) => enforced += &format!("  \"{}\", # {figure}\n", kind.name()),
            Change::Required(name) => required += &format!("  {}, # {figure}\n", toml::Value::from(name.as_str())),
            Change::Optional(name) => optional += &format!("  {}, # {figure}\n", toml::Value::from(name.as_str())),
        }
    }
    let list = |key: &str, names: String, sample: &str| {
        if names.is_empty() { format!("# {key} = [\"{sample}\"]\n") } else { format!("{key} = [\n{names}]\n") }
    };
    if rules.is_empty() {
        rules += "# RULE = \"error\", \"warning\", \"notice\" or \"off\"; `prlint rules` lists them\n";
    }
    format!(
        "# prlint reads the template by itself. This file holds only what the template cannot say.\n\
             preset = \"{}\"\n\n[rules]\n{rules}\n[template]\n{}{}{}\n\
             [skip]\n# Bots are skipped already.\n# labels = [\"skip-prlint\"]\n",
        preset.name(),
        if enforced.is_empty() {
            "# enforce = true # makes it an error to break what the template demands\n".to_owned()
        } else {
            list("enforce", enforced, "")
        },
        list("required", required, "A section that must not be deleted"),
        list("optional", optional, "A section that may be left empty"),
    )
}
