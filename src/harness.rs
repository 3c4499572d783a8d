//! The doors through which benchmarks, fuzzers and property tests reach the library.

use std::cell::RefCell;
use std::ops::ControlFlow;

use futures_util::FutureExt;

use crate::facts::PullRequest;
use crate::history::audit::{Audit, Listed};
use crate::history::release::{Changelog, Links};
use crate::history::{Record, json as json_records, log};
use crate::lint::draft::draft;
use crate::lint::fix::apply_fixes;
use crate::lint::lint;
use crate::policy::extends::{Address, Fetch, follow};
use crate::policy::{BaseConfig, Overrides, Policy, Sources};
pub use crate::report::manual::generated_docs;
use crate::report::{FailOn, Outcome, annotations, json, markdown, short, terminal};
use crate::rule::Safety;
use crate::text::error::{SetupError, SourceFile};

pub struct Linter(Policy);

impl Linter {
    /// The error is as a terminal would show it.
    pub fn new(template: Option<&str>, config: &str, rule: Option<&str>) -> Result<Self, String> {
        let file = |name: &str, text: &str| SourceFile { name: name.to_owned(), text: text.to_owned() };
        let sources = Sources {
            config: Some(file("prlint.toml", config)),
            rules: rule.map(|text| file("own-rule.toml", text)).into_iter().collect(),
            templates: template.map(|text| file("template.md", text)).into_iter().collect(),
            ..Sources::default()
        };
        Policy::load(sources, &Overrides::default()).map(Self).map_err(|error| error.render(false))
    }

    /// The first text is the config. The others are what each `extends` finds, in turn.
    pub fn extending(configs: &[&str]) -> Result<Self, String> {
        struct InTurn<'a>(RefCell<std::slice::Iter<'a, &'a str>>);
        impl Fetch for InTurn<'_> {
            async fn base_config(&self, address: &Address) -> Result<BaseConfig, SetupError> {
                let text = self.0.borrow_mut().next().ok_or_else(|| SetupError::new("there is no such file"))?;
                Ok(BaseConfig {
                    config: SourceFile { name: address.to_string(), text: (*text).to_owned() },
                    rules: Vec::new(),
                    is_foreign: false,
                })
            }
        }
        let (fetch, address, mut base_configs) =
            (InTurn(RefCell::new(configs.iter())), Address::on_disk("prlint.toml"), Vec::new());
        let load = async {
            let config = fetch.base_config(&address).await?.config;
            follow(&fetch, &config, address.clone(), &mut base_configs).await?;
            Policy::load(Sources { config: Some(config), base_configs, ..Sources::default() }, &Overrides::default())
        };
        load.now_or_never().ok_or("it had to wait")?.map(Self).map_err(|error| error.render(false))
    }

    /// Config that turns on every built-in rule.
    pub fn config_with_every_rule() -> String {
        let rules: String =
            crate::rule::Source::built_in().map(|source| format!("{} = \"error\"\n", source.id)).collect();
        format!("[rules]\n{rules}")
    }

    /// How many findings `body` has.
    pub fn count(&self, body: &str) -> usize {
        lint(&self.0, &pull_request(body)).map_or(0, |report| report.findings.len())
    }

    /// The JSON of one result, unless `body` is past a limit.
    pub fn json(&self, body: &str) -> Option<String> {
        self.outcome(body, None).as_ref().map(json::result)
    }

    /// The report in every format that people read. The first line serves as the title too, so that rules on titles
    /// get the same hostile text.
    pub fn render(&self, body: &str) -> Vec<String> {
        let Some(outcome) = self.outcome(body, body.split(['\n', '\r']).next()) else { return Vec::new() };
        let rendered = [
            terminal::render(&outcome, false),
            short::render(&outcome),
            crate::text::escape::lines(&markdown::render(&outcome, &self.0)),
        ];
        rendered.into_iter().chain([annotations::commands(&[], &[outcome])]).collect()
    }

    /// The JSON of the draft, unless `body` is past a limit.
    pub fn draft(&self, body: &str) -> Option<String> {
        draft(&self.0, &pull_request(body)).ok().map(|draft| crate::report::draft::json(&draft, None))
    }

    pub fn fix(&self, body: &str, with_unsafe: bool) -> Option<String> {
        let most = if with_unsafe { Safety::Unsafe } else { Safety::Safe };
        apply_fixes(&self.0, &pull_request(body), most).ok().map(|fixed| fixed.pull_request.body)
    }

    /// The release page of a pull request with this description.
    pub fn page(&self, body: &str) -> String {
        let mut notes = Changelog::new(&self.0, None);
        notes.add(Record::of(pull_request(body), ""));
        notes.finish().markdown(&Links::default())
    }

    /// How many descriptions `bytes` holds, read as a log and as JSON.
    pub fn audit(&self, bytes: &[u8]) -> usize {
        let mut audit = Audit::new(&self.0, FailOn::Error, Listed::Failing);
        let mut notes = Changelog::new(&self.0, None);
        let mut sink = |record: Record| {
            notes.add(record.clone());
            audit.add(record);
            ControlFlow::Continue(())
        };
        // Reading from memory cannot fail.
        let _ = (log::read(bytes, &mut sink), json_records::read(bytes, &mut sink));
        notes.finish().markdown(&Links::default());
        audit.finish().total
    }

    fn outcome(&self, body: &str, title: Option<&str>) -> Option<Outcome> {
        let pull_request = PullRequest { title: title.map(str::to_owned), ..pull_request(body) };
        let report = lint(&self.0, &pull_request).ok()?;
        Some(Outcome::new("body.md".to_owned(), pull_request, report, FailOn::Error))
    }
}

fn pull_request(body: &str) -> PullRequest {
    PullRequest { body: body.to_owned(), ..PullRequest::default() }
}
