#!/usr/bin/env python3
"""Measures `prlint draft` and `--fix` on folders of labelled descriptions.

Usage: drafts.py [-v] PRLINT CORPUS...

For each failing description, every `todo` of its draft is done mechanically, and the result is linted.
No draft or safe fix may lose a word of the author's, which a line of the template is not, or change which issues close.
A heading may go only if each of its words is the template's, or is one that merely names a question.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

Json = Any
LEAST_PERCENT = 98
TYPED = {"answer": "Uploads are retried, and a unit test covers it.", "release-note": "NONE"}
# A fix may respell these: a block's tag, a label's prefix, and the ways to say none.
RESPELT = {"none", "no", "n", "a", "na", "release", "note", "notes", "releasenote", "sig"}


NAMING = set(
    """a and the this of in is was has been it pr to how what why does do summary description overview motivation context background
    problem solution purpose rationale details change changes changed proposed test tests testing tested plan steps validation
    verification behavior fix related issue issues screenshot screenshots changelog""".split()
)


def words(text: str) -> Counter[str]:
    return Counter(word for word in re.findall(r"[^\W_]+", text.lower()) if word not in RESPELT)


def authors_text(body: str, template: str) -> str:
    """Without the template's own lines, and the headings that the template's may take the place of."""
    supplied = {line.strip() for line in template.splitlines()}

    def only_names(line: str) -> bool:
        return bool(re.fullmatch(r"#+ .*|\*\*[^*]*\*\*:?", line)) and set(words(line)) <= NAMING

    return "\n".join(line for line in map(str.strip, body.splitlines()) if line not in supplied and not only_names(line))


def follow(draft: Json) -> str:
    lines: list[str] = draft["body"].split("\n")
    for step in sorted((step for step in draft["todo"] if step["need"] != "other"), key=lambda step: -step["line"]):
        line, need, options = step["line"], step["need"], step["options"]
        if need == "choice":
            lines[line - 1] = lines[line - 1].replace("[ ]", "[x]", 1)
        elif need == "issue":
            lines[line - 1] = options[0] if options else "Fixes #12"
        else:
            lines.insert(line, options[0] if need == "command" else TYPED[need])
    return "\n".join(lines)


def measure(prlint: str, folder: Path, case: Json, scratch: Path) -> list[str]:
    """The outcomes to count for one case."""
    template = folder / case.get("template", "template.md")
    if "template_text" in case:
        template = scratch / "template.md"
        template.write_bytes(case["template_text"].encode())
    flags = ["--template", str(template)] if template.exists() else ["--no-template"]
    flags += [*case.get("args", []), "--rule", "ignored-template=error", f"--title={case.get('title', '')}"]

    def run(arguments: list[str], body: str) -> str:
        done = subprocess.run([prlint, *arguments, *flags, "-"], input=body.encode(), cwd=scratch, capture_output=True, check=False)
        if done.returncode not in (0, 1):
            sys.exit(f"{folder.name}/{case['id']}: {done.stderr.decode()}")
        return done.stdout.decode()

    def lint(body: str) -> Json:
        return json.loads(run(["--format", "json"], body))["results"][0]

    body, outcomes = case["body"], ["linted"]
    before = lint(body)
    if any(diagnostic["fix"] for diagnostic in before["diagnostics"]):
        fixed = run(["--fix"], body)
        outcomes += ["harmed by a fix"] * bool(words(body) - words(fixed) or lint(fixed)["closes"] != before["closes"])
    if before["passed"]:
        return outcomes
    draft = json.loads(run(["draft", "--format", "json"], body))
    # References take the place of the template's stub.
    stub = words(" ".join(d["message"].split("`")[1] for d in before["diagnostics"] if "has no issue number" in d["message"]))
    own = authors_text(body, template.read_text(encoding="utf-8-sig")) if template.exists() else body
    outcomes += ["lost a word"] * bool(words(own) - words(draft["body"]) - stub)
    outcomes += ["closed other issues"] * (set(lint(draft["body"])["closes"]) != set(before["closes"]))
    outcomes += ["changed again"] * (run(["draft"], draft["body"]) != draft["body"])
    return [*outcomes, "failing", "mended" if lint(follow(draft))["passed"] else "still failing"]


def main() -> int:
    prlint, *corpora = (str(Path(name).resolve()) for name in sys.argv[1:] if name != "-v")
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for path in sorted(path for corpus in corpora for path in Path(corpus).glob("*/cases.jsonl")):
            for case in map(json.loads, path.read_bytes().splitlines()):
                outcomes = measure(prlint, path.parent, case, Path(scratch))
                total.update(outcomes)
                if "-v" in sys.argv and (faults := set(outcomes) - {"linted", "failing", "mended"}):
                    print(f"{path.parent.name}/{case['id']}: {', '.join(faults)}")
    percent = 100 * total["mended"] / total["failing"]
    faults = ["lost a word", "closed other issues", "changed again", "harmed by a fix"]
    print(f"{total['linted']} descriptions, {total['failing']} failing: {percent:.1f}% mended; ", end="")
    print(", ".join(f"{total[fault]} {fault}" for fault in faults))
    return 0 if percent >= LEAST_PERCENT and not any(total[fault] for fault in faults) else 1


if __name__ == "__main__":
    sys.exit(main())
