//! `prlint inspect`.

use std::path::PathBuf;

use super::Status;
use super::facts::FactArgs;
use super::options::{RepoPolicyArgs, read_description, source_name};
use crate::facts::PullRequest;
use crate::host::console::Console;
use crate::lint;
use crate::markdown::CodeSpans;
use crate::node::{Attribute, Kind, Node, Subject, Value};
use crate::policy::Policy;
use crate::policy::origins::origins;
use crate::template::{Evidence, Need, TemplateSection};
use crate::text::error::{SetupError, SourceFile};
use crate::text::{PublicName, escape};

const MOST_NODES: usize = 2_000;

#[derive(clap::Args)]
pub struct Args {
    /// A description, or a template, whose name ends in `template.md`; `-` reads standard input. With none, only the settings are shown
    file: Option<PathBuf>,
    /// Show only this kind of node; repeat it for several
    #[arg(long, value_name = "KIND")]
    node: Vec<String>,
    #[command(flatten)]
    policy: RepoPolicyArgs,
    #[command(flatten)]
    facts: FactArgs,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status, SetupError> {
    if let Some(name) = args.node.iter().find(|name| Kind::all().all(|kind| kind.name() != *name)) {
        return Err(SetupError::unknown("node", name, Kind::all().map(Kind::name)));
    }
    let Some(file) = &args.file else { return console.print(settings(&args.policy.load()?)).map(|()| Status::Passed) };
    let (name, pull_request) =
        (source_name(file), PullRequest { body: read_description(file)?.text, ..args.facts.known(&args.policy)? });
    // The repository's own templates are found anyway, and config may speak of any of them.
    let lower = name.to_lowercase();
    let is_other_template = lower.ends_with("template.md") && !lower.contains("pull_request_template");
    let policy = args
        .policy
        .load_with(is_other_template.then(|| SourceFile { name: name.clone(), text: pull_request.body.clone() }))?;
    let description = lint::read(&policy, &pull_request)
        .map_err(|exceeded| SetupError::new(format!("cannot inspect {name}: {exceeded}")))?;
    let text = lint::with_subject(&policy, &pull_request, &description, |subject| nodes(&subject, args, &policy));
    console.print(text).map(|()| Status::Passed)
}

fn nodes(subject: &Subject<'_>, args: &Args, policy: &Policy) -> String {
    let kinds = Kind::all()
        .chain([Kind::CodeLine])
        .filter(|kind| args.node.is_empty() || args.node.iter().any(|name| name == kind.name()));
    let mut nodes: Vec<Node> = kinds.filter_map(|kind| subject.nodes(kind).ok()).flatten().collect();
    nodes.sort_by_key(|&node| subject.span(node).map(|span| subject.description.document.line_index(span.start)));
    let mut text = if args.node.is_empty() || args.node.iter().any(|name| name == Kind::Setting.name()) {
        settings(policy)
    } else {
        String::new()
    };
    text.extend(nodes.iter().take(MOST_NODES).map(|&node| show(subject, node)));
    if nodes.len() > MOST_NODES {
        text += &format!("…and {} more nodes; choose some with --node\n", nodes.len() - MOST_NODES);
    }
    text
}

/// Each setting and rule file, with the file that it came from.
fn settings(policy: &Policy) -> String {
    let keys =
        origins(&policy.configs).into_iter().map(|(key, (value, file))| ("config", format!("{key} = {value}"), file));
    let rules =
        policy.rules.iter().filter_map(|rule| Some(("rule", rule.id().to_owned(), rule.source.path.as_deref()?)));
    keys.chain(rules)
        .map(|(kind, what, file)| escape::line(&format!("{:4} {kind:16} {what}, from {file}", "")) + "\n")
        .collect()
}

/// How firmly a section asks, on what evidence, and how to change that.
fn need(section: &TemplateSection) -> [String; 2] {
    let (list, name) = (
        if section.need == Need::Required { "optional" } else { "required" },
        toml::Value::from(section.name.as_str()),
    );
    let directive = if section.evidence == Evidence::Config {
        String::new()
    } else {
        format!(", or <!-- prlint: {list} --> under its heading")
    };
    [section.explanation(), format!("to change that: {list} = [{name}] under [template] in prlint.toml{directive}")]
}

/// The node's line and text, its attributes, and the reasons behind a section's.
fn show(subject: &Subject<'_>, node: Node) -> String {
    let description = subject.description;
    let quoted = |text: &str| format!("{:?}", escape::shorten(text));
    let attribute = |attribute: &Attribute| match (attribute.read)(subject, node) {
        Value::Absent => None,
        Value::Unknown(_) => Some("unknown".to_owned()),
        Value::Text(text) => (!text.string.is_empty()).then(|| quoted(&text.string)),
        value => Some(value.into_string()),
    };
    let shown = node.kind.attributes().filter(|attribute| !attribute.repeats_text);
    let attributes: Vec<String> =
        shown.filter_map(|shown| Some(format!("{}={}", shown.name, attribute(shown)?))).collect();
    let line = subject
        .span(node)
        .map(|span| (description.document.line_index(span.start) + 1).to_string())
        .unwrap_or_default();
    let mut rows = Vec::new();
    if node.kind.is_in_body() || node.kind == Kind::Title {
        rows.push(quoted(&subject.text(node, CodeSpans::Shown).string));
    }
    rows.push(attributes.join(" "));
    match node.kind {
        Kind::Section => {
            let section = &description.sections[node.index];
            rows.push(section.template_section.explanation());
            rows.push(section.answer.map_or_else(
                || {
                    let is_filler = description.authorship.has_filler(section.own);
                    format!(
                        "not filled, because it shows {}",
                        if is_filler { "only filler" } else { "nothing of the author's" }
                    )
                },
                |answer| format!("filled, because {}", answer.reason()),
            ));
        }
        Kind::TemplateSection => rows.extend(need(&description.template.sections[node.index])),
        _ => {}
    }
    let rows: Vec<String> = rows.iter().map(|row| escape::line(row)).collect();
    format!("{line:>4} {:16} {}\n", node.kind.name(), rows.join(&format!("\n{:22}", "")))
}
