//! A draft loses nothing of its author's, and says nothing that they did not.

use prlint::harness::Linter;
use serde_json::{Value, json};

use crate::support::result;

fn drafted(template: &str, body: &str) -> String {
    let draft = Linter::new(Some(template), "", None).unwrap().draft(body).unwrap();
    serde_json::from_str::<Value>(&draft).unwrap()["body"].as_str().unwrap().to_owned()
}

#[test]
fn a_templates_example_closes_nothing() {
    for example in ["Fixes #123", "### Closes: #1234", "## Issue\nLink it, for example with Fixes #9 on a line below."]
    {
        let template = format!("## Summary\n\n## Testing\n\n{example}\n");
        let linter = Linter::new(Some(&template), "", None).unwrap();
        for (body, closes) in [("Lamps dim.\n\nFixes #412", json!(["#412"])), ("Lamps dim.", json!([]))] {
            let draft = drafted(&template, body);
            assert!(draft.contains("## Testing") && result(&linter, &draft)["closes"] == closes, "{draft}");
        }
    }
}

#[test]
fn a_heading_gives_way_only_when_it_says_no_more_than_the_templates() {
    let draft = |heading: &str| {
        drafted("## Summary\n\n## Testing\n\n## AI use\n", &format!("Lamps dim.\n\n{heading}\nThe dusk sensor.\n"))
    };
    for heading in [
        "## Not tested",
        "## Tests to do",
        "## No AI was used",
        "## Manual tests",
        "## [Test plan](https://a.example/plan)",
        "## 未测试",
    ] {
        assert!(
            draft(heading).contains(&format!("{heading}\nThe dusk sensor.")) && draft(heading).contains("## Testing"),
            "{}",
            draft(heading)
        );
    }
    for heading in ["## Test plan", "## How was this tested?", "**Verification**:"] {
        assert!(draft(heading).contains("## Testing\nThe dusk sensor."), "{}", draft(heading));
    }
}

#[test]
fn a_box_takes_the_items_below_it_along() {
    let ticked = "- [x] I added tests\n  - at dusk\n  - [x] at dawn\n";
    let draft = drafted(
        "## Summary\n\n## Checklist\n- [ ] I added tests\n- [ ] I added docs\n",
        &format!("Lamps dim.\n\n{ticked}"),
    );
    assert_eq!(draft, format!("## Summary\nLamps dim.\n\n## Checklist\n{ticked}- [ ] I added docs\n"));
}
