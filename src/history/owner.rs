//! The audit of all of an owner's repositories, a row for each.

use serde::Serialize;

use super::audit::Totals;
use super::render::{failures, share};
use crate::report::markdown::code;
use crate::text::escape;

/// This is also its JSON, which is a public contract.
#[derive(Serialize)]
pub struct Row {
    pub repository: String,
    /// The rule by which most pull requests fail.
    pub commonest: Option<String>,
    /// Why it could not be read, or not to the end.
    pub error: Option<String>,
    #[serde(flatten)]
    pub totals: Totals,
}

impl Row {
    pub fn new(repository: String, totals: Totals, error: Option<String>) -> Self {
        let commonest = totals.causes.iter().rev().max_by_key(|(_, count)| **count).map(|(rule, _)| rule.clone());
        Self { repository, commonest, error, totals }
    }

    fn blocked(&self) -> String {
        if self.totals.judged() == 0 { "-".to_owned() } else { share(self.totals.failing, self.totals.judged()) }
    }

    fn cause(&self) -> String {
        let error = self.error.iter().map(|error| format!("not read: {error}"));
        self.commonest.iter().cloned().chain(error).collect::<Vec<_>>().join("; ")
    }
}

pub fn terminal(rows: &[Row]) -> String {
    let width = rows.iter().map(|row| row.repository.len()).max().unwrap_or(0).max(10);
    let line = |cells: [&str; 4]| {
        escape::line(format!("{:width$}  {:>6}  {:>7}  {}", cells[0], cells[1], cells[2], cells[3]).trim_end()) + "\n"
    };
    let table =
        rows.iter().map(|row| line([&row.repository, &row.totals.total.to_string(), &row.blocked(), &row.cause()]));
    let lists = rows.iter().map(|row| failures(&row.totals, "", escape::line));
    [line(["Repository", "Read", "Blocked", "Commonest cause"])].into_iter().chain(table).chain(lists).collect()
}

pub fn markdown(rows: &[Row]) -> String {
    let line = |row: &Row| {
        format!(
            "| {} | {} | {} | {} |\n",
            code(&row.repository),
            row.totals.total,
            row.blocked(),
            escape::markdown(&row.cause().replace('`', "'"))
        )
    };
    let head = "## prlint audit\n\n| Repository | Read | Blocked | Commonest cause |\n|---|--:|--:|---|\n".to_owned();
    [head]
        .into_iter()
        .chain(rows.iter().map(line))
        .chain(rows.iter().map(|row| failures(&row.totals, "- ", code)))
        .collect()
}

pub fn json(rows: &[Row]) -> String {
    escape::json(serde_json::json!({ "version": 1, "repositories": rows }).to_string()) + "\n"
}
