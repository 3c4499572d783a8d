//! `--fix`, `--unsafe-fixes` and `--diff`.

use std::path::Path;
use std::time::Duration;

use super::print::Printer;
use crate::host::files::Decoded;
use crate::host::writes;
use crate::lint::fix::apply_fixes;
use crate::report::{FailOn, Outcome};
use crate::rule::Safety;
use crate::text::error::SetupError;
use crate::text::escape;

/// After this long, a diff settles for being correct and not the shortest.
const DIFF_TIMEOUT: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[command(next_help_heading = "Fixes", group = clap::ArgGroup::new("fixing").multiple(true))]
pub struct FixArgs {
    /// Apply safe fixes: to a file in place, and from standard input or --pr to standard output
    #[arg(long, group = "fixing")]
    fix: bool,
    /// Print the fixes as a diff, and change nothing
    #[arg(long, group = "fixing")]
    diff: bool,
    /// Include fixes that change which issues close, or that drop a prompt
    #[arg(long, requires = "fixing")]
    unsafe_fixes: bool,
}

impl FixArgs {
    pub fn is_on(&self) -> bool {
        self.fix || self.diff
    }

    pub fn takes_stdout(&self, has_stream: bool) -> bool {
        self.diff || self.fix && has_stream
    }

    /// Mends the file at `path` or, with none, prints the mended text. The result is the outcome
    /// on the text that then stands.
    pub fn run(
        &self,
        outcome: Outcome,
        original: &Decoded,
        path: Option<&Path>,
        fail_on: FailOn,
        printer: &mut Printer<'_>,
    ) -> Result<Outcome, SetupError> {
        let (source, console) = (&outcome.source, printer.console);
        let most = if self.unsafe_fixes { Safety::Unsafe } else { Safety::Safe };
        let offers_a_fix = outcome.report.findings.iter().any(|finding| finding.fix.is_some());
        let fixed = offers_a_fix
            .then(|| apply_fixes(printer.policy, &outcome.pull_request, most))
            .transpose()
            .map_err(|exceeded| SetupError::new(format!("cannot fix {source}: {exceeded}")))?;
        let (body, applied) =
            fixed.as_ref().map_or((&outcome.pull_request.body, 0), |fixed| (&fixed.pull_request.body, fixed.applied));
        let print = |bytes: &[u8]| console.print_description(bytes);
        let Some(text) = original.encode(body) else {
            if applied > 0 {
                printer.print_error(
                    &SetupError::new(format!("{source} was left alone, because it is not valid UTF-8"))
                        .help("save it as UTF-8, so that a fix can keep every other byte"),
                );
            }
            return if path.is_none() && !self.diff { print(&original.bytes).map(|()| outcome) } else { Ok(outcome) };
        };
        if self.diff {
            let (before, name) = (String::from_utf8_lossy(&original.bytes), escape::line(source));
            let diff = similar::TextDiff::configure().timeout(DIFF_TIMEOUT).diff_lines(&*before, &*text);
            return print(diff.unified_diff().header(&name, &name).to_string().as_bytes()).map(|()| outcome);
        }
        match path {
            None => print(text.as_bytes())?,
            Some(_) if applied == 0 => {}
            Some(path) => {
                if let Err(error) = writes::replace(path, &text) {
                    printer.print_error(&error);
                    return Ok(outcome);
                }
                console
                    .remark(&format!("applied {applied} {} to {source}", if applied == 1 { "fix" } else { "fixes" }));
            }
        }
        let Some(fixed) = fixed else { return Ok(outcome) };
        Ok(Outcome::new(outcome.source, fixed.pull_request, fixed.report, fail_on))
    }
}
