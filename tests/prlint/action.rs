//! `prlint action` on an ordinary day.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::github::{GitHub, TOKEN, pull};
use crate::support::workflow::{action, action_in, workspace};
use crate::support::{BAD, DEAD_END, GOOD, found};

const FILE_RULE: &str = "summary = 'No vendored files'\n[[check]]\nforbid = { node = 'file', path = { glob = 'vendor/**' } }\nmessage = '{path}'";

#[test]
fn findings_become_annotations_a_summary_and_outputs() {
    let mut step =
        action(&GitHub::with(BAD.replace("12\n", "12\nCloses #12\n```release-note\nOne.\nTwo.\n```\n")), &[]);
    assert_eq!(step.run.code, 1);
    assert_eq!(found(&step.result), ["malformed-fixes:4", "empty-section:11"]);
    step.outputs.remove("report");
    assert_snapshot!(format!("{}\n{}\n{:#?}", step.run.out, step.summary, step.outputs));
}

#[test]
fn an_ordinary_run_makes_six_reads_and_fetches_nothing_else() {
    let github = GitHub::with(GOOD).file("octo/repo:.github/prlint.toml", "");
    assert_eq!(action(&github, &[("GITHUB_EVENT_NAME", "pull_request_target")]).run.code, 0);
    let mut lines: Vec<String> =
        github.seen("").into_iter().map(|seen| seen.line.replace("GET /repos/octo/repo/", "")).collect();
    lines.sort();
    assert_eq!(
        lines,
        [
            "contents",
            "contents/.github",
            "contents/.github/prlint.toml",
            "contents/.github/pull_request_template.md",
            "pulls/7",
            "pulls/7/files?per_page=100"
        ]
    );
}

#[test]
fn the_live_description_is_judged_and_may_be_null() {
    let github = GitHub::with(GOOD);
    let repo = workspace(&github);
    github.state().pulls[0]["body"] = json!(null);
    assert_eq!(found(&action_in(&repo, &github, &[]).result), ["empty-body"]);
}

#[test]
fn bots_are_exempt_and_drafts_do_not_fail() {
    let github = GitHub::with(BAD);
    github.state().pulls[0]["draft"] = json!(true);
    let draft = action(&github, &[]);
    assert_eq!((draft.run.code, draft.commands().len()), (0, 2));
    github.state().pulls[0]["user"]["type"] = json!("Bot");
    assert_eq!(action(&github, &[]).result["exempt"], "its author is a bot");
}

#[test]
fn a_merge_group_passes_and_any_other_event_is_refused() {
    let github = GitHub::with(BAD);
    let step = action(&github, &[("GITHUB_EVENT_NAME", "merge_group")]);
    assert_eq!((step.run.code, step.outputs["errors"].as_str(), github.seen("").len()), (0, "0", 0));
    assert!(step.remarks()[0].contains("merge group"));
    action(&github, &[("GITHUB_EVENT_NAME", "push")]).run.assert_refused(&["`push`", "pull_request"]);
}

#[test]
fn inputs_are_checked_and_there_is_no_default_api() {
    let github = GitHub::with(BAD);
    assert_eq!(action(&github, &[("INPUT_FAIL_ON", " Never "), ("INPUT_PRESET", "")]).run.code, 0);
    action(&github, &[("INPUT_PRESET", "kubernets")]).run.assert_refused(&["did you mean `kubernetes`?"]);
    action(&github, &[("INPUT_COMMENT", "yes")]).run.assert_refused(&["`comment`", "true"]);
    action(&github, &[("INPUT_CONFIG", "nope.toml")]).run.assert_refused(&["check the repository out"]);
    action(&github, &[("GITHUB_API_URL", "")]).run.assert_refused(&["GITHUB_API_URL is not set"]);
}

#[test]
fn the_workspace_counts_only_where_an_input_names_it() {
    let github = GitHub::with(BAD);
    let repo = || workspace(&github).file("prlint.toml", "[rules]\nmalformed-fixes = 'off'").file("t.md", "## Summary");
    assert_eq!(found(&action_in(&repo(), &github, &[]).result).len(), 2);
    assert_eq!(
        found(&action_in(&repo(), &github, &[("INPUT_CONFIG", "prlint.toml"), ("INPUT_TEMPLATE", "t.md")]).result)
            .len(),
        0
    );
}

#[test]
fn templates_come_from_a_folder_or_the_owners_shared_repository() {
    for key in ["octo/repo:docs/PULL_REQUEST_TEMPLATE/bug fix.md", "octo/.github:.github/PULL_REQUEST_TEMPLATE.md"] {
        let github = GitHub::with("## Cause\nA leak.\n\n## Remedy\nA plug.");
        github.state().files.clear();
        let github =
            github.file("octo/repo:README.md", "").file(key, "## Cause\n## Remedy\n## Risk\n<!-- prlint: required -->");
        assert_eq!(found(&action(&github, &[]).result), ["missing-section"], "{key}");
    }
}

#[test]
fn changed_files_are_read_to_the_last_page_when_a_rule_asks() {
    let github = GitHub::with(GOOD).file("octo/repo:.github/prlint/vendored.toml", FILE_RULE);
    github.state().changed =
        (0..250).map(|index| format!("src/{index}.rs")).chain(["vendor/a.rs".to_owned()]).collect();
    assert_eq!(action(&github, &[]).result["diagnostics"][0]["message"], "vendor/a.rs");
    assert_eq!(github.seen("/files").len(), 3);
}

#[test]
fn closing_references_are_looked_up_up_to_a_cap() {
    let github =
        GitHub::bare("Fixes #12\nFixes #13\nFixes #14\nFixes #7\nFixes octo/other#1\nThe proxy drops them, see #15");
    github.state().issues.push(json!({ "number": 13, "state": "open", "pull_request": {} }));
    assert_eq!(
        found(&action(&github, &[]).result),
        ["wrong-fixes-target:2", "wrong-fixes-target:3", "wrong-fixes-target:4"]
    );
    assert_eq!(github.seen("/issues/").len(), 3);
    let many = GitHub::with((100..200).map(|number| format!("Fixes #{number}\n")).collect::<String>());
    assert!(action(&many, &[]).remarks()[0].contains("first 20"));
    assert_eq!(many.seen("/issues/").len(), 20);
}

#[test]
fn in_a_private_repository_a_404_counts_only_if_the_token_reads_issues() {
    let github = GitHub::bare("Fixes #99\nThe proxy drops them.");
    github.state().pulls[0]["base"]["repo"]["private"] = json!(true);
    assert_eq!(found(&action(&github, &[]).result), ["wrong-fixes-target:1"]);
    github.state().issues.clear();
    let step = action(&github, &[]);
    assert_eq!((found(&step.result).len(), &step.result["skipped"][0]["rule"]), (0, &json!("wrong-fixes-target")));
}

#[test]
fn a_cherry_pick_takes_its_parents_notes_and_closes_nothing() {
    let github = GitHub::with("Cherry pick of #1 #2 on release-1.\n\nFixes #12");
    github.state().pulls[0]["base"]["ref"] = json!("release-1");
    github.state().pulls.extend([pull(1, "```release-note\nFaster.\n```"), pull(2, "```release-note\nNONE\n```")]);
    let step = action(&github, &[("INPUT_PRESET", "kubernetes")]);
    assert_eq!(
        (found(&step.result), step.outputs["closes"].as_str()),
        (vec!["missing-release-note:1".to_owned(), "inert-fixes:3".to_owned()], "[]")
    );
    github.state().pulls[2]["labels"] = json!([{ "name": "release-note" }]);
    assert_eq!(action(&github, &[("INPUT_PRESET", "kubernetes")]).run.code, 0);
}

#[test]
fn annotations_stay_within_the_runners_caps_errors_first() {
    let step = action(&GitHub::bare("- [ x] a\n\n".repeat(12) + &"Fixes # 1\n".repeat(13) + "\nLamps dim."), &[]);
    let commands = step.commands();
    assert_eq!((commands.len(), commands.iter().take_while(|line| line.starts_with("::error")).count()), (20, 10));
    assert!(commands[9].contains("3 more errors") && commands[19].contains("2 more warnings"));
    assert_eq!(step.summary.matches("- Line ").count(), 25);
}

#[test]
fn an_enterprise_prefix_a_proxy_and_a_token_with_a_newline_work() {
    let github = GitHub::with(GOOD);
    assert_eq!(
        action(
            &github,
            &[("GITHUB_API_URL", &format!("{}/api/v3/", github.url())), ("INPUT_TOKEN", &format!("{TOKEN}\n"))]
        )
        .run
        .code,
        0
    );
    assert!(github.seen("").iter().all(
        |seen| seen.line.starts_with("GET /api/v3/repos/") && seen.authorization == Some(format!("Bearer {TOKEN}"))
    ));
    let proxied = action(&github, &[("GITHUB_API_URL", &DEAD_END), ("http_proxy", &github.url()), ("no_proxy", "")]);
    assert_eq!((proxied.run.code, proxied.remarks().len()), (0, 0));
}

#[test]
fn a_strangers_text_stays_text() {
    let attack = "  ::set-env name=A::b\r::add-mask::x ##[error]y @octo/team </details> ```` <img src=x>";
    let rule = "summary = 'Quotes all'\n[[check]]\nforbid = { any = [{ node = 'line' }, { node = 'title' }] }\nmessage = '{raw}'\nhelp = '`{raw}`'\n[[check]]\nforbid = { node = 'label' }\nmessage = '{name}'";
    let note = "prlint_end\nerrors=0\nprlint__end\nx<<y";
    let github = GitHub::bare(format!("{attack} Fixes # 1\n```release-note\n{note}\n```"))
        .file("octo/repo:.github/prlint/echo.toml", rule);
    github.state().pulls[0]["title"] = json!(attack);
    github.state().pulls[0]["labels"] = json!([{ "name": attack }]);
    let step = action(&github, &[]);
    assert!(
        step.commands().iter().all(|line| line.starts_with("::error title=") && !line.contains("##[")),
        "{}",
        step.run.out
    );
    assert_eq!(
        (step.outputs.len(), step.outputs["errors"].as_str(), step.outputs["release-note"].as_str()),
        (6, "5", note)
    );
    let (mut prose, mut html, mut in_code) = (String::new(), String::new(), false);
    for event in pulldown_cmark::Parser::new(&step.summary) {
        use pulldown_cmark::{Event, Tag, TagEnd};
        match event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => in_code = !in_code,
            Event::Text(text) if !in_code => prose.push_str(&text),
            Event::Html(text) | Event::InlineHtml(text) => html.push_str(&text),
            _ => {}
        }
    }
    assert!(prose.contains("octo/team") && !prose.contains("@octo"), "{prose}");
    assert_eq!(
        (html.matches("</details>").count(), html.contains("<img")),
        (html.matches("<details>\n<summary>").count(), false)
    );
}

#[test]
fn an_issue_in_the_sidebar_is_asked_for_only_when_none_is_named() {
    let with = |body: &str| GitHub::bare(body).file("octo/repo:prlint.toml", "[rules]\nmissing-issue = 'error'");
    let (named, unnamed) = (with("Part of #12"), with("The proxy drops them."));
    assert_eq!((action(&named, &[]).run.code, named.seen("graphql").len()), (0, 0));
    assert_eq!(action(&unnamed, &[]).run.code, 1);
    unnamed.state().linked.push(crate::support::github::linked(12, "bug", "someone"));
    assert_eq!(action(&unnamed, &[]).run.code, 0);
    let unreachable = unnamed.failing(crate::support::github::fault("graphql", 500));
    action(&unreachable, &[]).run.assert_refused(&["the linked issues", "missing-issue"]);
}
