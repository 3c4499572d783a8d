//! What counts as an answer, a tick or an excuse, in other words than those of the test sets.

use crate::support::{SAID, check};

#[test]
fn prose_with_no_spaces_counts_beside_a_reference_a_mention_or_an_address() {
    for answer in [
        "修复了#12中提到的灯光闪烁问题",
        "C#のサンプルが起動しない不具合を直しました",
        "按照@mei的建议缩短了等待时间",
        "https://example.org/a の手順に合わせて設定を変えました",
    ] {
        check(Some("## Summary"), &format!("## Summary\n{answer}"), &[]);
    }
}

#[test]
fn a_long_english_summary_does_not_change_how_a_short_chinese_answer_is_read() {
    let summary = "The lamps now dim at dusk, since they dazzled the drivers on the bridge.\n".repeat(40);
    let body = |answer: &str| format!("## Summary\n{summary}\n## Testing\n{answer}");
    check(Some("## Summary\n\n## Testing"), &body("待补充"), &["empty-section:43"]);
    check(Some("## Summary\n\n## Testing"), &body("本地运行通过"), &[]);
}

#[test]
fn a_box_is_ticked_only_by_its_own_claim() {
    let template = "## Summary\n\n## Legal\n<!-- Every box must be ticked. -->\n- [ ] I have read the policy";
    let with =
        |claim: &str, expected: &[&str]| check(Some(template), &format!("{SAID}## Legal\n- [x] {claim}"), expected);
    with("I've read the policy", &[]);
    with("I have read the policy (twice, but not the appendix)", &[]);
    with("I haven't read the policy", &["unticked-box"]);
    with("I have never read the policy", &["unticked-box"]);
}

#[test]
fn a_ticked_box_whose_blank_was_filled_in_is_still_there() {
    let template =
        "## Summary\n\n## Legal\n<!-- Every box must be ticked. -->\n- [ ] I tested this on version <version>";
    check(Some(template), &format!("{SAID}## Legal\n- [x] I tested this on version 4.2"), &[]);
}

#[test]
fn a_mere_negation_is_no_reason_for_having_no_screenshot() {
    let template = "<!-- A screenshot is required. -->\n\n## Summary";
    check(Some(template), "## Summary\nThe button does not overlap now.", &["missing-screenshot"]);
    check(Some(template), "## Summary\nThe cache is smaller. There is nothing visible to show.", &[]);
    check(Some(template), "## Summary\nThe button moves left.\n\n<video src=\"https://example.org/a\"></video>", &[]);
}

#[test]
fn a_link_definition_is_a_comment() {
    let template = "## Summary\n\n## Timings\n\n[//]: # (Delete this section if nothing got faster.)";
    check(Some(template), &format!("{SAID}## Timings\n\n[//]: # (Delete this section if nothing got faster.)"), &[]);
    check(Some("## Summary"), "## Summary\n\n[//]: # (Lamps dim at dusk.)", &["empty-body"]);
}

#[test]
fn a_heading_that_only_groups_or_is_only_to_be_read_is_not_empty() {
    let rules = "## Contribution policy\n- Keep each change small.\n- Explain the code that an agent wrote.\n\n";
    check(Some(&format!("{rules}## Summary")), &format!("{rules}{SAID}"), &[]);
    check(Some("# Lamp change\n\n## Summary"), &format!("# Lamp change\n\n{SAID}"), &[]);
}

#[test]
fn a_trailer_gives_the_details_on_ai() {
    let section = |yes: char, last: &str| format!("## Did you use AI?\n- [{yes}] Yes\n- [ ] No\n\n{last}");
    let (prompt, template) =
        ("If yes, name the tool.", format!("## Summary\n\n{}", section(' ', "If yes, name the tool.")));
    check(Some(&template), &format!("{SAID}{}", section('x', "Assisted-by: Codex")), &[]);
    check(Some(&template), &format!("{SAID}{}", section('x', prompt)), &["empty-section:4"]);
}

#[test]
fn a_waiver_inside_the_release_note_block_counts() {
    let template = |hint: &str| format!("## Summary\n\n## Release note\n```release-note\n<!-- {hint} -->\n```");
    check(Some(&template("Delete this section if users see no change.")), SAID, &[]);
    check(Some(&template("One line, please.")), SAID, &["missing-release-note"]);
}
