//! A stranger's text in Markdown output, as a GFM renderer shows it.

use proptest::prelude::*;
use regex::Regex;
use serde_json::json;

use crate::properties::seeded;
use crate::support::Repo;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "www.x", "WWW.a.b/", "http://a.b/", "https://a.b/c", "a@b.co", "@someone", "&#64;someone", "@", "<img src=y>", "<", ">", "<!--", "-->", "<details>", "&lt;", "\\", "`", "``", "```", "~~~",
    "*", "**", "_", "~~", "!", "[", "]", "(u)", "](u)", "[a]: u", "#", "# ", "- ", "1. ", "> ", "===", "---", "|", " ", " ", "    ", "\n", "\n", "\n\n", "x", "é", ":", ".",
    "<!-- c -->", "![a]", "(https://a.b/a.png)", "&", "#64;sam", "[docs]", ": https://a.b", "[x] ", "[`a`]: two words",
];

fn texts(count: usize) -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(
        prop::collection::vec(prop::sample::select(PIECES), 1..12).prop_map(|pieces| pieces.concat()),
        count,
    )
}

/// The tags on the page, and whether it mentions anyone outside code and links.
fn rendered(markdown: &str) -> (Vec<String>, bool) {
    let mut options = comrak::Options::default();
    (options.extension.autolink, options.extension.strikethrough, options.extension.table) = (true, true, true);
    options.extension.tasklist = true;
    options.render.r#unsafe = true;
    let html = comrak::markdown_to_html(markdown, &options);
    let tags = Regex::new("<(!--|[a-z0-9]+)").unwrap().captures_iter(&html).map(|tag| tag[1].to_owned()).collect();
    let prose = Regex::new("(?s)<code.*?</code>|<a .*?</a>").unwrap().replace_all(&html, " ");
    (tags, Regex::new("(^|[^A-Za-z0-9])@[a-z]").unwrap().is_match(&prose))
}

#[test]
fn a_quoted_text_stays_text_in_the_report() {
    let rule =
        "summary = 's'\n[[check]]\nforbid = { node = 'label' }\nmessage = '{name}'\nhelp = 'not {name}`{name}` here'";
    let repo = Repo::with_bare_template().file(".github/prlint/echo.toml", rule);
    let holds = |labels: Vec<String>| {
        let flags: Vec<String> = labels
            .iter()
            .map(String::as_str)
            .chain(["www.x<img src=y>"])
            .map(|label| format!("--label={label}"))
            .collect();
        let page = repo
            .pipe(&flags.iter().map(String::as_str).chain(["--format", "markdown"]).collect::<Vec<_>>(), "Retries.")
            .out;
        let (tags, mentions) = rendered(&page);
        prop_assert!(tags.iter().filter(|tag| *tag == "details").count() <= 3, "{page}");
        prop_assert!(
            !mentions
                && tags[1..]
                    .iter()
                    .all(|tag| ["p", "strong", "code", "ol", "ul", "li", "details", "summary"].contains(&tag.as_str())),
            "{page}"
        );
        Ok(())
    };
    seeded(40).run(&texts(40), holds).unwrap();
}

#[test]
fn a_note_adds_no_heading_or_html_swallows_nothing_and_pings_nobody() {
    let repo = Repo::new();
    let holds = |notes: Vec<String>| {
        let record =
            |note: &str| format!("{}\n", json!({ "number": 1, "body": format!("``````release-note\n{note}\n``````") }));
        let input: String = notes.iter().map(String::as_str).chain(["The **end**"]).map(record).collect();
        let page = repo.pipe(&["notes", "--json", "-"], input).out;
        let (tags, mentions) = rendered(&page);
        let allowed = [
            "ul",
            "ol",
            "blockquote",
            "table",
            "thead",
            "tbody",
            "tr",
            "th",
            "td",
            "li",
            "p",
            "strong",
            "em",
            "del",
            "code",
            "pre",
            "a",
        ];
        prop_assert!(!mentions && tags[1..].iter().all(|tag| allowed.contains(&tag.as_str())), "{page}");
        prop_assert_eq!(tags.last().unwrap(), "strong");
        Ok(())
    };
    seeded(100).run(&texts(20), holds).unwrap();
}

#[test]
fn a_comment_in_a_note_joins_nothing_into_markup() {
    let notes = [
        ("![a]<!-- c -->(https://example.com/a.png)", "a.png"),
        ("&<!-- c -->#64;sam", "sam"),
        ("[docs]<!-- c -->: https://example.com", "docs"),
        ("[x] Faster", "Faster"),
    ];
    for (note, kept) in notes {
        let record = json!({ "number": 1, "body": format!("```release-note\n{note}\n```") });
        let page = Repo::new().pipe(&["notes", "--json", "-"], record.to_string()).out;
        let (tags, mentions) = rendered(&page);
        assert!(!mentions && tags[1..].iter().all(|tag| ["ul", "li", "a"].contains(&tag.as_str())), "{page}");
        assert!(comrak::markdown_to_html(&page, &comrak::Options::default()).contains(kept), "{page}");
    }
}
