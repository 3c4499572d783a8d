//! Errors for a name that is not known, with the nearest one that is.

use super::SetupError;
use crate::text::escape;

/// The nearest name is sought among this many, which bounds the work for thousands of findings.
const MOST_COMPARED: usize = 300;
/// A help lists the valid names only when there are this few.
const MOST_LISTED: usize = 24;

impl SetupError {
    /// `name` is not one of `valid`, which are all of the same `kind`.
    pub fn unknown<'a>(kind: &str, name: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        let valid: Vec<&str> = valid.into_iter().collect();
        let error = Self::new(format!("unknown {kind} `{}`", escape::shorten(name)));
        let choices = || format!("the choices are `{}`", valid.join("`, `"));
        match nearest(name, valid.iter().copied()) {
            None => error.help("there are none to choose from here"),
            Some(nearest) if valid.len() > MOST_LISTED || is_close(name, nearest) => {
                error.help(format!("did you mean `{nearest}`?"))
            }
            Some(_) => error.help(choices()),
        }
    }

    /// The same where the valid names are too long to list, and `name` need only be the start of one.
    pub fn unknown_with_nearest<'a>(kind: &str, name: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        let error = Self::new(format!("unknown {kind} `{}`", escape::shorten(name)));
        match nearest(name, valid) {
            Some(nearest) => error.help(format!("did you mean `{}`?", escape::shorten(nearest))),
            None => error.help("there are none to choose from here"),
        }
    }

    /// A TOML file that does not parse, or does not fit its type.
    pub fn from_toml(error: &toml::de::Error) -> Self {
        let message = error.message();
        // serde writes "unknown field `a`, expected one of `b`, `c`".
        let mut quoted = message.split('`').skip(1).step_by(2);
        let kind = [("unknown field", "key"), ("unknown variant", "value")]
            .into_iter()
            .find(|(start, _)| message.starts_with(start));
        let converted = match kind.zip(quoted.next()) {
            Some(((_, kind), name)) => Self::unknown(kind, name, quoted),
            None => Self::new(message),
        };
        match error.span() {
            Some(span) => converted.at(span),
            None => converted,
        }
    }
}

/// The one of `names` that is spelt most like `name`.
pub fn nearest<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = escape::shorten(name);
    let scored = names.into_iter().take(MOST_COMPARED).map(|other| (likeness(&name, &escape::shorten(other)), other));
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, other)| other)
}

fn is_close(name: &str, other: &str) -> bool {
    likeness(&escape::shorten(name), other) > 0.6
}

fn likeness(a: &str, b: &str) -> f64 {
    let (a, b) = (a.to_lowercase(), b.to_lowercase());
    strsim::jaro_winkler(&a, &b).midpoint(strsim::normalized_damerau_levenshtein(&a, &b))
}
