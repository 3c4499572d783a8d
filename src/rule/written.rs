//! A rule file as people write it. The doc comments here are the JSON Schema's descriptions.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use toml::Spanned;

use super::schema::{ParamSchema, SelectorSchema};
use super::setting::Setting;
use super::toml_value::{Many, Params, TomlValue};
use super::{Level, Preset, Safety, Severity};
use crate::facts::{IssueState, LinkedIssue, ParentNote};

/// A prlint rule. The file's name, without `.toml`, is the rule's id.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct RuleFile {
    /// What a good description does, in one line.
    pub summary: String,
    /// What goes wrong otherwise.
    pub why: Option<String>,
    /// The level when no preset or config sets one. The default is `error`.
    pub severity: Option<Level>,
    /// Asserts that there is a built-in rule of the same name. A file takes the place of such a rule in any case.
    #[serde(default)]
    pub replaces: bool,
    /// Rules whose finding in the same node, or on the whole body, drops this one's.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub yields_to: Vec<Spanned<String>>,
    /// A finding of this rule drops every other on the description that is no more severe.
    #[serde(default)]
    pub exclusive: bool,
    /// What `prlint init` may do with it. The default is to lower it when it blocks too many.
    #[serde(default)]
    pub init: Fitting,
    /// Values that config may change, used as `{param.NAME}`.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, ParamSchema>")]
    pub params: Params,
    /// Selectors by name. Any selector takes the keys of one with `use = "NAME"`.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, SelectorSchema>")]
    pub selectors: Params,
    /// What each preset changes.
    #[serde(default)]
    pub preset: BTreeMap<Preset, Setting>,
    /// Every check applies only if all of these match.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub when: Option<Spanned<TomlValue>>,
    /// No check applies if any of these matches.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub unless: Option<Spanned<TomlValue>>,
    #[schemars(with = "Vec<Check>")]
    pub check: Vec<Spanned<Check>>,
    #[serde(default)]
    #[schemars(with = "Vec<Example>")]
    pub example: Vec<Spanned<Example>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Fitting {
    #[default]
    Relax,
    /// It finds descriptions that say nothing, so it is never lowered, and those are not counted.
    Keep,
    /// It becomes an error where no past description breaks it.
    Tighten,
}

/// What mends a finding.
#[derive(
    Clone, Copy, Debug, Default, Hash, PartialEq, Eq, PartialOrd, Ord, Deserialize, serde::Serialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// Text in the section, or anywhere if the finding is on the body.
    Answer,
    ReleaseNote,
    /// One of the template's commands.
    Command,
    /// A tick in the checklist.
    Choice,
    /// Another line in place of the keyword's.
    Issue,
    /// Whatever the help says.
    #[default]
    Other,
}

/// What config changes in a rule.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub severity: Option<Level>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, ParamSchema>")]
    pub params: Params,
    /// The rule applies only if all of these match too.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub when: Option<Spanned<TomlValue>>,
    /// The rule does not apply if any of these matches.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub unless: Option<Spanned<TomlValue>>,
    /// Added after the rule's own help.
    pub help: Option<String>,
}

/// One test of a pull request. It has either `forbid` or `require`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Check {
    /// Applies only if all of these match.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub when: Option<Spanned<TomlValue>>,
    /// Does not apply if any of these matches.
    #[schemars(with = "Option<Many<SelectorSchema>>")]
    pub unless: Option<Spanned<TomlValue>>,
    /// Each match is a finding.
    #[schemars(with = "Option<SelectorSchema>")]
    pub forbid: Option<Spanned<TomlValue>>,
    /// Too few matches, or too many, is a finding.
    #[schemars(with = "Option<SelectorSchema>")]
    pub require: Option<Spanned<TomlValue>>,
    /// The part, attribute or capture that the finding points at.
    #[schemars(with = "Option<String>")]
    pub at: Option<Spanned<String>>,
    /// What is wrong.
    #[schemars(with = "String")]
    pub message: Spanned<String>,
    /// A few words to stand beside the underlined text.
    #[schemars(with = "Option<String>")]
    pub label: Option<Spanned<String>>,
    /// What to do. Any lines after the first are shown as text to type.
    #[schemars(with = "Option<String>")]
    pub help: Option<Spanned<String>>,
    /// More to know, such as why the rule applies here. It follows the help, unless an attribute that it quotes is empty.
    #[schemars(with = "Option<String>")]
    pub note: Option<Spanned<String>>,
    /// A level in place of the rule's own, unless a preset or config sets one. With `node`, it is the level of the
    /// requirement that the check selects, and the check also runs while its rule is off by default.
    #[schemars(with = "Option<String>")]
    pub severity: Option<Spanned<TomlValue>>,
    /// Its `severity` holds even where a preset or config sets the rule's level.
    #[serde(default)]
    pub keeps_severity: bool,
    /// What kind of step `prlint draft` lists for it. The default is `other`.
    #[serde(default)]
    pub todo: Task,
    /// One edit, or several that are made together.
    #[schemars(with = "Option<Many<Edit>>")]
    pub fix: Option<Spanned<Many<Edit>>>,
}

/// One replacement.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Edit {
    /// The new text. Replacing whole lines with nothing deletes them.
    #[schemars(with = "String")]
    pub replace: Spanned<String>,
    /// The part, attribute or capture to replace. The default is what the finding points at.
    #[schemars(with = "Option<String>")]
    pub at: Option<Spanned<String>>,
    /// Replaces each of these in the node instead.
    #[schemars(with = "Option<SelectorSchema>")]
    pub each: Option<Spanned<TomlValue>>,
    /// Breaks the line before and after the new text, where something else shares it.
    #[serde(default)]
    pub own_line: bool,
    /// A fix is safe only if all its edits say so.
    pub safety: Option<Safety>,
}

/// Descriptions that test the rule and show what it means.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Example {
    /// The rule must report each of these.
    #[serde(default)]
    pub bad: Many<String>,
    /// The rule must pass each of these.
    #[serde(default)]
    pub good: Many<String>,
    /// What the fixes make of each `bad`.
    #[serde(default)]
    pub fixed: Many<String>,
    /// The template's text. The default is no template.
    pub template: Option<String>,
    pub title: Option<String>,
    pub author: Option<String>,
    /// The default is `main`, which is also the default branch.
    pub base: Option<String>,
    pub head: Option<String>,
    pub association: Option<String>,
    #[serde(default)]
    pub additions: u64,
    #[serde(default)]
    pub deletions: u64,
    #[serde(default)]
    pub labels: Vec<String>,
    #[serde(default)]
    pub changed_files: Vec<String>,
    pub preset: Option<Preset>,
    /// The level that each `bad` must be reported at. A rule that a requirement turns on is then left at its default.
    pub severity: Option<Severity>,
    /// The text of a `prlint.toml`, for what its `[template]` table requires.
    pub config: Option<String>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, ParamSchema>")]
    pub params: Params,
    /// What GitHub would say of each number.
    #[serde(default)]
    pub issues: BTreeMap<u64, IssueState>,
    /// The issues that GitHub would say it closes.
    #[serde(default)]
    pub linked_issues: Vec<LinkedIssue>,
    /// The release note of each of a cherry pick's parents.
    #[serde(default)]
    pub parents: BTreeMap<u64, ParentNote>,
}
