//! The parts of `docs/` that are made from the rules and the types. A test keeps them current.

use crate::node::{Attribute, COMMON, Kind, Type};
use crate::policy::written::Config;
use crate::rule::Source;
use crate::rule::written::RuleFile;
use crate::text::PublicName;

/// Each file's path from the root of the repository, and its text.
pub fn generated_docs() -> Vec<(&'static str, String)> {
    let json = |schema: schemars::Schema| format!("{:#}\n", schema.as_value());
    vec![
        ("docs/rules.md", rules()),
        ("docs/nodes.md", nodes()),
        ("docs/schemas/config.json", json(schemars::schema_for!(Config))),
        ("docs/schemas/rule.json", json(schemars::schema_for!(RuleFile))),
    ]
}

fn rules() -> String {
    let mut page = "# Rules\n\n<!-- Generated from rules/. To refresh it, run UPDATE_DOCS=1 cargo test. -->\n\n\
        `prlint rules` shows which are on in your repository, and [config](config.md) changes that. \
        [How prlint reads a description](reading.md) explains sections, answers and keywords. \
        Every example here is a test.\n\n| Rule | Default | A good description |\n|---|---|---|\n"
        .to_owned();
    for (source, rule) in Source::built_in().filter_map(|source| source.written().ok().map(|rule| (source, rule))) {
        page += &format!(
            "| [{0}](#{0}) | {1} | {2} |\n",
            source.id,
            rule.severity.map_or("error", |level| level.name()),
            rule.summary
        );
    }
    let manuals: String =
        Source::built_in().map(|source| source.manual().unwrap_or_else(|error| error.to_string())).collect();
    format!("{page}\n{}\n", manuals.trim_end())
}

fn nodes() -> String {
    let mut page = format!(
        "# Nodes\n\n<!-- Generated from src/node/catalogue/. To refresh it, run UPDATE_DOCS=1 cargo test. -->\n\n\
        What a [rule](writing-rules.md) can select. `prlint inspect FILE` shows the nodes of one description.\n\n\
        Every node in the description has these attributes.\n\n{}",
        table(COMMON)
    );
    for kind in Kind::all() {
        let (meaning, attributes) = kind.describe();
        page += &format!("\n## {}\n\n{meaning}", kind.name());
        let parts: Vec<&str> = kind.parts().iter().skip(2).map(|part| part.name()).collect();
        if !parts.is_empty() {
            page += &format!(" Its parts: `{}`.", parts.join("`, `"));
        }
        page += &if attributes.is_empty() || kind == Kind::Demand {
            "\n".to_owned()
        } else {
            format!("\n\n{}", table(attributes))
        };
    }
    page
}

fn table(attributes: &[Attribute]) -> String {
    let row = |Attribute { name, value_type, meaning, .. }: &Attribute| {
        let value_type = match value_type {
            Type::Text | Type::Heading | Type::Path => "text".to_owned(),
            Type::Number => "number".to_owned(),
            Type::Flag => "true or false".to_owned(),
            Type::OneOf(values) => format!("`{}`", values.join("`, `")),
        };
        format!("| `{name}` | {value_type} | {meaning} |\n")
    };
    format!("| Attribute | Values | Meaning |\n|---|---|---|\n{}", attributes.iter().map(row).collect::<String>())
}
