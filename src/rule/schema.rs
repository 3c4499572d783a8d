//! The JSON Schema of the parts of a rule that are not plain structs, made from the node catalogue.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::selector::PhrasePlace;
use super::toml_value::Many;
use crate::language::Phrases;
use crate::node::{Attribute, Kind, Type};
use crate::text::PublicName;

pub struct SelectorSchema;
pub struct ParamSchema;
struct MatcherSchema;

impl<T: JsonSchema> JsonSchema for Many<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Many{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let one = generator.subschema_for::<T>();
        json_schema!({ "anyOf": [one, { "type": "array", "items": one }] })
    }
}

impl JsonSchema for ParamSchema {
    fn schema_name() -> Cow<'static, str> {
        "Param".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "integer", "boolean", "array"] })
    }
}

impl JsonSchema for MatcherSchema {
    fn schema_name() -> Cow<'static, str> {
        "Matcher".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (matcher, strings) = (generator.subschema_for::<Self>(), generator.subschema_for::<Many<String>>());
        let bound = json!({ "type": ["integer", "string"] });
        json_schema!({ "anyOf": [generator.subschema_for::<ParamSchema>(), {
            "type": "object",
            "additionalProperties": false,
            "properties": {
                "regex": { "type": "string" },
                "list": { "enum": Phrases::names().collect::<Vec<_>>() },
                "at": { "enum": PhrasePlace::NAMES },
                "captures": { "type": "object", "additionalProperties": matcher },
                "contains": strings, "starts-with": strings, "ends-with": strings, "glob": strings,
                "min": bound, "max": bound,
                "in": generator.subschema_for::<SelectorSchema>(),
                "not": matcher,
            },
        }] })
    }
}

impl JsonSchema for SelectorSchema {
    fn schema_name() -> Cow<'static, str> {
        "Selector".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (selector, matcher) = (generator.subschema_for::<Self>(), generator.subschema_for::<MatcherSchema>());
        let mut properties = Map::new();
        for kind in Kind::all() {
            for Attribute { name, value_type, .. } in kind.attributes() {
                let schema =
                    if *value_type == Type::Flag { json!({ "type": ["boolean", "string"] }) } else { json!(matcher) };
                properties.insert((*name).to_owned(), schema);
            }
        }
        let selectors = generator.subschema_for::<Many<Self>>();
        let keys = [
            ("node", json!({ "enum": Kind::all().map(Kind::name).collect::<Vec<_>>() })),
            ("any", json!({ "type": "array", "items": selector })),
            ("count", json!(matcher)),
            ("use", json!({ "type": "string" })),
            ("attribute", json!({ "type": "string" })),
        ];
        let relations = ["inside", "has", "after", "before", "not"].map(|key| (key, json!(selectors)));
        properties
            .extend(keys.into_iter().chain(relations).map(|(key, schema): (&str, Value)| (key.to_owned(), schema)));
        json_schema!({ "type": "object", "additionalProperties": false, "properties": properties })
    }
}
