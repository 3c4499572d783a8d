//! Messages and replacements, with their `{placeholders}` resolved at load.

use toml::Spanned;

use super::Compiler;
use crate::rule::check::{Message, Piece};
use crate::rule::selector::Selector;
use crate::text::error::SetupError;

impl Compiler<'_> {
    /// `selector` picks the node that the phrase is about. A `require` has none, but has a count.
    pub fn message(&self, written: &Spanned<String>, selector: Option<&Selector>) -> Result<Message, SetupError> {
        let (mut pieces, mut rest) = (Vec::new(), written.get_ref().as_str());
        while let Some(at) = rest.find(['{', '}']) {
            let (before, brace) = rest.split_at(at);
            pieces.push(Piece::Literal(before.to_owned()));
            if brace.starts_with("{{") || brace.starts_with("}}") {
                pieces.push(Piece::Literal(brace[..1].to_owned()));
                rest = &brace[2..];
                continue;
            }
            let unpaired = || {
                SetupError::new("this has a brace without its partner")
                    .help("write `{{` or `}}` for a brace itself")
                    .at(written.span())
            };
            let (name, after) = brace.strip_prefix('{').and_then(|open| open.split_once('}')).ok_or_else(unpaired)?;
            pieces.push(self.placeholder(name.trim(), selector).map_err(|error| error.at(written.span()))?);
            rest = after;
        }
        pieces.push(Piece::Literal(rest.to_owned()));
        Ok(Message(pieces))
    }

    fn placeholder(&self, name: &str, selector: Option<&Selector>) -> Result<Piece, SetupError> {
        if let Some(param) = name.strip_prefix("param.") {
            return Ok(Piece::Literal(self.param(param)?.leaves().join(", ")));
        }
        let Some(selector) = selector else {
            let error = || {
                SetupError::new(format!("unknown placeholder `{name}`"))
                    .help("a `require` has no node to quote, only `{count}` and `{param.NAME}`")
            };
            return if name == "count" { Ok(Piece::Count) } else { Err(error()) };
        };
        if selector.captures().any(|capture| capture == name) {
            return Ok(Piece::Capture(name.to_owned()));
        }
        match (selector.attribute(name), name) {
            (Some(attribute), _) => Ok(Piece::Attribute(attribute)),
            (None, "nearest") if selector.refuses_a_list() => Ok(Piece::Nearest),
            (None, "nearest") => Err(SetupError::new("`{nearest}` has no list to choose from")
                .help("forbid a value outside a list, as in `value = { not = [\"a\", \"b\"] }`")),
            (None, _) => Err(SetupError::unknown(
                "placeholder",
                name,
                selector.captures().chain(selector.attribute_names().map(|name| name as &str)),
            )),
        }
    }
}
