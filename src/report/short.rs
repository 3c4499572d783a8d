//! One line for each finding, as editors and problem matchers expect.

use super::{Outcome, counted};
use crate::rule::Field;
use crate::text::escape;

pub fn render(outcome: &Outcome) -> String {
    let (source, locator) = (&outcome.source, outcome.locator());
    let (findings, more) = outcome.shown();
    let lines = findings.into_iter().map(|finding| {
        let place = match finding.location {
            Some(location) if location.field == Field::Title => format!(":title:{}", locator.start(location).column),
            Some(location) => format!(":{}:{}", locator.start(location).line, locator.start(location).column),
            None => String::new(),
        };
        format!("{source}{place}: {}[{}]: {}", finding.severity.name(), finding.rule, finding.message)
    });
    let more = (more > 0).then(|| format!("{source}: and {}; --format json has all", counted(more, "more finding")));
    lines.chain(more).map(|line| escape::line(&line) + "\n").collect()
}
