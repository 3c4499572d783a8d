//! What a preset changes in one rule.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Level;
use super::schema::ParamSchema;
use super::toml_value::Params;

/// A rule's level and parameters.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    pub severity: Option<Level>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, ParamSchema>")]
    pub params: Params,
}
