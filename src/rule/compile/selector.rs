//! Compiles selectors.

use toml::Spanned;

use super::Compiler;
use super::matcher::entries;
use super::named::USE;
use crate::node::Kind;
use crate::rule::selector::{Branch, Count, Selector, Test};
use crate::rule::toml_value::TomlValue;
use crate::text::PublicName;
use crate::text::error::SetupError;

const KEYS: [&str; 8] = ["node", "inside", "has", "after", "before", "not", "any", USE];

/// What a selector's place in the rule allows it.
#[derive(Clone, Copy, Default)]
struct Context {
    /// A key that the caller reads, such as `count`.
    extra: Option<&'static str>,
    /// `line` means a line of code here.
    in_code: bool,
    /// Its nodes are compared by their place in the description.
    is_related: bool,
}

impl Compiler<'_> {
    pub fn selector(&self, written: &Spanned<TomlValue>) -> Result<Selector, SetupError> {
        self.selector_in(written, Context::default())
    }

    /// A selector whose nodes lie in the description.
    pub fn related_selector(&self, written: &Spanned<TomlValue>) -> Result<Selector, SetupError> {
        self.selector_in(written, Context { is_related: true, ..Context::default() })
    }

    /// A selector and its `count`, which is one or more unless it is given.
    pub fn counted_selector(&self, written: &Spanned<TomlValue>) -> Result<(Selector, Count), SetupError> {
        self.counted_in(written, Context::default())
    }

    /// The selector and `attribute` of an `in` matcher.
    pub fn attribute_of(&self, written: &Spanned<TomlValue>) -> Result<(Selector, &'static str), SetupError> {
        let selector = self.selector_in(written, Context { extra: Some("attribute"), ..Context::default() })?;
        let missing = || {
            SetupError::new("`in` needs an `attribute` to compare with")
                .help("as in `in = { node = \"label\", attribute = \"name\" }`")
        };
        let name = self.entry(written, "attribute")?.ok_or_else(missing)?;
        let text = self.string(name)?;
        let unknown = || SetupError::unknown("attribute", text, selector.attribute_names()).at(name.span());
        let attribute = selector.attribute(text).ok_or_else(unknown)?;
        Ok((selector, attribute))
    }

    fn counted_in(&self, written: &Spanned<TomlValue>, context: Context) -> Result<(Selector, Count), SetupError> {
        let selector = self.selector_in(written, Context { extra: Some("count"), ..context })?;
        let Some(count) = self.entry(written, "count")? else { return Ok((selector, 1..=usize::MAX)) };
        let number = |written: &Spanned<TomlValue>| {
            self.number(written).map(|number| usize::try_from(number).unwrap_or(usize::MAX))
        };
        let TomlValue::Table(bounds) = count.get_ref() else {
            return number(count).map(|exact| (selector, exact..=exact));
        };
        let (mut min, mut max) = (0, usize::MAX);
        for (key, bound) in bounds {
            match key.get_ref().as_str() {
                "min" => min = number(bound)?,
                "max" => max = number(bound)?,
                other => return Err(SetupError::unknown("key", other, ["min", "max"]).at(key.span())),
            }
        }
        if min > max {
            return Err(SetupError::new("no count is at least this `min` and at most this `max`").at(count.span()));
        }
        Ok((selector, min..=max))
    }

    fn selector_in(&self, written: &Spanned<TomlValue>, context: Context) -> Result<Selector, SetupError> {
        Ok(Selector { id: self.next_id(), branches: self.branches(written, context)? })
    }

    fn branches(&self, written: &Spanned<TomlValue>, context: Context) -> Result<Vec<Branch>, SetupError> {
        let Some(node) = self.entry(written, "node")? else {
            let others: Vec<_> = self
                .keys(written)?
                .into_iter()
                .filter(|(key, _)| Some(key.get_ref().as_str()) != context.extra)
                .collect();
            return match others[..] {
                [(key, any)] if key.get_ref() == "any" => {
                    let branches = self
                        .alternatives(any)?
                        .iter()
                        .map(|one| self.branches(one, Context { extra: None, ..context }));
                    Ok(branches.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
                }
                _ => Err(SetupError::new("this selector has no `node`")
                    .help("say what it picks, as in `node = \"section\"`")
                    .at(written.span())),
            };
        };
        let name = self.string(node)?;
        let kind = Kind::all().find(|kind| kind.name() == name);
        let kind =
            kind.ok_or_else(|| SetupError::unknown("node", name, Kind::all().map(Kind::name)).at(node.span()))?;
        if context.is_related && !kind.is_in_body() {
            return Err(not_in_body(kind).at(node.span()));
        }
        let tests = self.tests(written, kind, context.extra)?;
        let is_inside_code = |test: &Test| matches!(test, Test::Inside(outer) if outer.branches.iter().any(|branch| holds_code(branch.kind)));
        let is_code = kind == Kind::Line && (context.in_code || tests.iter().any(is_inside_code));
        Ok(vec![Branch { kind: if is_code { Kind::CodeLine } else { kind }, tests }])
    }

    fn tests(&self, written: &Spanned<TomlValue>, kind: Kind, extra: Option<&str>) -> Result<Vec<Test>, SetupError> {
        let mut tests = Vec::new();
        for (key, value) in self.keys(written)? {
            match key.get_ref().as_str() {
                name if Some(name) == extra => {}
                "node" if self.string(value)? == kind.name() => {}
                "node" => {
                    let error =
                        SetupError::new(format!("`not` and `any` test the same node, which is a `{}`", kind.name()));
                    return Err(error
                        .help("relate it to another node with `inside`, `has`, `after` or `before`")
                        .at(value.span()));
                }
                "any" => tests.push(Test::Any(
                    self.alternatives(value)?
                        .iter()
                        .map(|one| self.tests(one, kind, None))
                        .collect::<Result<_, _>>()?,
                )),
                "not" | "inside" | "has" | "after" | "before" => {
                    for one in self.items(value)? {
                        tests.push(self.relation(key, one, kind)?);
                    }
                }
                name => {
                    let valid = || kind.attributes().map(|attribute| attribute.name).chain(KEYS).chain(extra);
                    let unknown =
                        || SetupError::unknown(&format!("`{}` attribute", kind.name()), name, valid()).at(key.span());
                    let attribute = kind.attribute(name).ok_or_else(unknown)?;
                    tests.push(Test::Attribute(attribute, self.matcher(value, attribute.value_type)?));
                }
            }
        }
        tests.sort_by_key(Test::cost);
        Ok(tests)
    }

    fn relation(&self, key: &Spanned<String>, written: &Spanned<TomlValue>, kind: Kind) -> Result<Test, SetupError> {
        match key.get_ref().as_str() {
            "not" => self.tests(written, kind, None).map(Test::Not),
            _ if !kind.is_in_body() => Err(not_in_body(kind).at(key.span())),
            "inside" => self.related_selector(written).map(Test::Inside),
            "after" => self.related_selector(written).map(Test::After),
            "before" => self.related_selector(written).map(Test::Before),
            _ => {
                let (selector, count) =
                    self.counted_in(written, Context { extra: None, in_code: holds_code(kind), is_related: true })?;
                Ok(Test::Has(selector, count))
            }
        }
    }

    fn entry<'t>(
        &'t self,
        selector: &'t Spanned<TomlValue>,
        name: &str,
    ) -> Result<Option<&'t Spanned<TomlValue>>, SetupError> {
        let own = |name: &str| {
            entries(selector).map(|own| own.iter().find(|(key, _)| key.get_ref() == name).map(|(_, value)| value))
        };
        match (own(name)?, own(USE)?) {
            (None, Some(used)) => self.entry(self.named(used)?, name),
            (found, _) => Ok(found),
        }
    }

    fn alternatives<'t>(&'t self, any: &'t Spanned<TomlValue>) -> Result<&'t [Spanned<TomlValue>], SetupError> {
        Some(self.items(any)?)
            .filter(|items| !items.is_empty())
            .ok_or_else(|| SetupError::new("`any` needs at least one selector").at(any.span()))
    }
}

fn holds_code(kind: Kind) -> bool {
    matches!(kind, Kind::CodeBlock | Kind::ReleaseNote)
}

fn not_in_body(kind: Kind) -> SetupError {
    SetupError::new(format!("a `{}` has no place in the description", kind.name()))
        .help("test it in `when` or `unless`")
}
