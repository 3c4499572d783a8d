//! The changes that fitting can make, and the config that holds them.

use crate::rule::{Preset, Severity};
use crate::template::DemandKind;
use crate::text::PublicName;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Optional(String),
    Required(String),
    Level(String, Severity),
    /// One form of a rule becomes a notice, by the parameter that holds its level.
    QuietForm {
        rule: String,
        param: String,
    },
    /// One requirement becomes a notice.
    Quiet(QuietRow),
    Enforce(DemandKind),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QuietRow {
    /// `section` or `box`.
    pub key: &'static str,
    pub name: String,
    pub keep: bool,
    /// The template's own condition, as a line of config.
    pub condition: Option<String>,
}

/// A change, with the figure behind it.
pub struct Entry {
    pub change: Change,
    pub figure: String,
    /// Otherwise it is written as a comment, for a maintainer to decide.
    pub is_made: bool,
}

/// The lines above the first table.
#[derive(Default)]
pub struct Head {
    pub extends: Option<String>,
    /// With `None`, that is left to the config that it extends.
    pub preset: Option<Preset>,
}

impl Change {
    /// The table and the key that it is written under.
    pub(super) fn place(&self) -> [&str; 2] {
        match self {
            Self::Optional(_) => ["template", "optional"],
            Self::Required(_) => ["template", "required"],
            Self::Enforce(_) => ["template", "enforce"],
            Self::Quiet(_) => ["template", "require"],
            Self::Level(rule, _) | Self::QuietForm { rule, .. } => ["rules", rule],
        }
    }
}

/// The text of `prlint.toml`.
pub(super) fn text(head: &Head, entries: &[Entry]) -> String {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let (mut rules, mut rows) = (String::new(), String::new());
    let (mut enforced, mut required, mut optional) = (Vec::new(), Vec::new(), Vec::new());
    for entry @ Entry { change, figure, is_made } in entries {
        let written = |text: String| {
            text.lines().map(|line| format!("{}{line}\n", if *is_made { "" } else { "# " })).collect::<String>()
        };
        match change {
            Change::Level(id, severity) => rules += &written(format!("{id} = \"{}\" # {figure}", severity.name())),
            Change::QuietForm { rule, param } => {
                rules += &written(format!("{rule} = {{ params = {{ {param} = \"notice\" }} }} # {figure}"))
            }
            Change::Enforce(kind) => enforced.push((quoted(kind.name()), entry)),
            Change::Required(name) => required.push((quoted(name), entry)),
            Change::Optional(name) => optional.push((quoted(name), entry)),
            Change::Quiet(QuietRow { key, name, keep, condition }) => {
                let start = format!("[[template.require]]\n{key} = {}\n", quoted(name));
                // A row with a condition only adds, so another takes the template's own demand back first.
                let taken_back =
                    condition.as_ref().map(|condition| format!("{start}severity = \"off\"\n{start}{condition}\n"));
                let keep = if *keep { "keep = true\n" } else { "" };
                rows += "\n";
                rows += &written(format!("{}{keep}severity = \"notice\" # {figure}", taken_back.unwrap_or(start)));
            }
        }
    }
    if rules.is_empty() {
        rules += "# RULE = \"error\", \"warning\", \"notice\" or \"off\"; `prlint rules` lists them\n";
    }
    let extends =
        head.extends.iter().map(|address| format!("extends = {} # the owner's default policy\n", quoted(address)));
    let preset = head.preset.iter().map(|preset| format!("preset = \"{}\"\n", preset.name()));
    format!(
        "# prlint reads the template by itself. This file holds only what the template cannot say.\n\
         {}\n[rules]\n{rules}\n[template]\n{}{}{}{rows}\n\
         [skip]\n# Bots are skipped already.\n# labels = [\"skip-prlint\"]\n",
        extends.chain(preset).collect::<String>(),
        list("enforce", &enforced, "true # makes it an error to break what the template demands"),
        list("required", &required, "[\"A section that must not be deleted\"]"),
        list("optional", &optional, "[\"A section that may be left empty\"]"),
    )
}

/// Even an empty list would replace an inherited one, so one with nothing made in it is all a comment.
fn list(key: &str, items: &[(String, &Entry)], sample: &str) -> String {
    if items.is_empty() {
        return format!("# {key} = {sample}\n");
    }
    let mark = |is_made: bool| if is_made { "" } else { "# " };
    let lines: String =
        items.iter().map(|(item, entry)| format!("{}  {item}, # {}\n", mark(entry.is_made), entry.figure)).collect();
    let outer = mark(items.iter().any(|(_, entry)| entry.is_made));
    format!("{outer}{key} = [\n{lines}{outer}]\n")
}
