#!/usr/bin/env python3
"""Measures every figure in docs/performance.md, on text that it generates.

It needs cargo, hyperfine, GNU time and node. Name parts to run only those.
"""

import gzip
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import monotonic

import slow_github

ROOT = Path(__file__).resolve().parent.parent
# prlint ships statically linked with musl. Where that target is not installed, static glibc stands in.
HOST = subprocess.run(["rustc", "--print", "host-tuple"], check=True, capture_output=True, text=True).stdout.strip()
MUSL = HOST.replace("-gnu", "-musl")
LIBRARIES = subprocess.run(["rustc", "--print", "target-libdir", "--target", MUSL], check=True, capture_output=True, text=True).stdout
TARGET = ["--target", MUSL] if Path(LIBRARIES.strip()).is_dir() else []
BUILT = ROOT.joinpath("target", *TARGET[1:], "release/prlint")
# A copy is measured, because `cargo bench` puts a dynamically linked binary in the place of the one that was built.
PRLINT = f"{BUILT}-static"
NODE_SCRIPT = str(ROOT / "benches/three-regexes.mjs")
GENERATOR = ["cargo", "bench", "--quiet", "--manifest-path", str(ROOT / "Cargo.toml"), "--bench", "lint", "--"]
LIMIT = 262_144


def repeat(unit: str, size: int) -> str:
    return unit * (size // len(unit.encode()))


def numbered(pattern: str, size: int) -> str:
    return "".join(pattern.format(number) for number in range(10_000, 10_000 + size // len(pattern.format(10_000))))


# Each makes a description of about the given size in bytes.
HOSTILE: dict[str, Callable[[int], str]] = {
    "a finding on each line": lambda size: repeat("Fixes # 1\n", size),
    "all findings on one line": lambda size: repeat("Fixes # 1, ", size),
    "one chain of references": lambda size: "Fixes #1" + numbered(", #{}", size),
    "a line of wide characters": lambda size: repeat("𠮷", size) + " Fixes #",
    "a run of [": lambda size: repeat("[", size),
    "a run of ![a](": lambda size: repeat("![a](", size),
    "nested images": lambda size: repeat("![", size // 3) + repeat("](u)", size * 2 // 3),
    "a run of backticks": lambda size: repeat("`", size),
    "fences in a line": lambda size: repeat("```release-note x``` ", size),
    "release-note blocks": lambda size: repeat("```release-note\nNo\n```\n", size),
    "a run of <!--": lambda size: repeat("<!--", size),
    "inline <!--": lambda size: repeat("a <!--", size),
    "comments": lambda size: "## Part 10000\n" + repeat("<!-- a -->\n", size),
    "HTML tags": lambda size: repeat("<div><img <a ", size),
    "emphasis": lambda size: repeat("**a _", size),
    "quotes 100 deep": lambda size: repeat(">" * 100 + " Fixes #\n", size),
    "lists 100 deep": lambda size: repeat("- " * 100 + "[ x] a\n", size),
    "a table": lambda size: "|a|b|\n|-|-|\n" + repeat("|Fix #|yes/no|\n", size),
    "placeholders in a line": lambda size: repeat("XXX [a ", size),
    "commands": lambda size: "/kind" + repeat(" sig-a", size),
    "cherry picks": lambda size: repeat("Cherry pick of #1 ", size),
    "labels": lambda size: repeat("**A**:\n", size),
    "headings": lambda size: numbered("## Part {}\n", size),
    "answered headings": lambda size: repeat("## Test plan\nRan it.\n", size),
    "code spans": lambda size: repeat("`a` ", size),
    "distinct placeholders in a line": lambda size: numbered("<your a{}> ", size),
    "sections with placeholders": lambda size: numbered("## Part {}\n[Describe it here]\n", size),
    "demanded boxes": lambda size: "You must tick every box.\n" + numbered("- [ ] I read page {}\n", size),
    "lists to pick from": lambda size: numbered("Pick one:\n- [ ] Fix {}\n- [ ] Docs\n\n", size),
    "demands": lambda size: numbered("## Part {}\nIf yes, describe it. Do not delete this section.\n", size),
    "conditions in a line": lambda size: repeat("even if you must not link ", size),
    "trailers": lambda size: numbered("Assisted-by: Helper {}\n", size),
    "folds": lambda size: numbered("<details>\n<summary>Testing {}</summary>\n\n", size),
}


def means(commands: list[str], folder: Path, runs: int) -> list[float]:
    """The mean time of each command, in milliseconds."""
    report = folder / "hyperfine.json"
    options = ["--shell=none", "--ignore-failure", "--warmup", str(runs // 10 + 1), "--runs", str(runs)]
    subprocess.run(["hyperfine", *options, "--export-json", report, *commands], cwd=folder, check=True, capture_output=True)
    return [1000 * result["mean"] for result in json.loads(report.read_text())["results"]]


def once(arguments: list[str], folder: Path) -> tuple[float, float]:
    """Milliseconds and peak megabytes of one run of prlint."""
    report = folder / "time.txt"
    command = ["time", "--quiet", "--format=%e %M", f"--output={report}", PRLINT, *arguments]
    done = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"prlint {arguments} ended with {done.returncode}: {done.stderr.decode()[:300]}")
    seconds, kilobytes = report.read_text().split()
    return 1000 * float(seconds), int(kilobytes) / 1024


def one(folder: Path) -> None:
    body = "bodies/2.md"
    commands = [f"cat {body}", f"'{PRLINT}' {body}", f"'{PRLINT}' --version", f"node '{NODE_SCRIPT}' {body}"]
    # Rounds take turns, so that a busy machine slows all alike.
    rounds = [means(commands, folder, 60) for _ in range(5)]
    times = [sorted(column)[2] for column in zip(*rounds)]
    for name, time in zip(["cat", "prlint", "prlint --version", "node"], times):
        print(f"one description, {name}: {time:.2f} ms, {time / times[0]:.1f} times cat")
    print(f"one description, prlint: {once([body], folder)[1]:.1f} MB")


def many(folder: Path) -> None:
    files = " ".join(f"bodies/{index}.md" for index in range(5_000))
    prlint, node = means([f"'{PRLINT}' --format json {files}", f"node '{NODE_SCRIPT}' {files}"], folder, 20)
    print(f"5,000 files: prlint {prlint:.0f} ms, node {node:.0f} ms, ratio {prlint / node:.2f}")


def in_process(_: Path) -> None:
    subprocess.run(GENERATOR, check=True)


def audit(folder: Path) -> None:
    for count in (100_000, 1_000_000):
        with (folder / "records.jsonl").open("wb") as records:
            subprocess.run([*GENERATOR, "records", str(count)], stdout=records, check=True)
        time, memory = once(["audit", "--json", "records.jsonl"], folder)
        print(f"audit of {count:,}: {time / 1000:.1f} s, {memory:.0f} MB")


def notes(folder: Path) -> None:
    with (folder / "records.jsonl").open("wb") as records:
        subprocess.run([*GENERATOR, "records", "100000"], stdout=records, check=True)
    for command in ("notes", "audit"):
        time, memory = min(once([command, "--json", "records.jsonl"], folder) for _ in range(3))
        print(f"{command} of 100,000: {time / 1000:.1f} s, {memory:.0f} MB")


def action(_: Path) -> None:
    print(slow_github.measure(PRLINT))


def builds(folder: Path) -> None:
    """Each from nothing, and the download's size."""
    seconds: dict[str, float] = {}
    for profile in ("release", "quick", "dev"):
        start = monotonic()
        subprocess.run(["cargo", "build", "--quiet", "--profile", profile, "--target-dir", folder / profile], cwd=ROOT, check=True)
        seconds[profile] = monotonic() - start
    print(f"release build {seconds['release']:.0f} s, fallback {seconds['quick']:.0f} s, ratio {seconds['quick'] / seconds['release']:.2f}")
    print(f"the README's first command: {seconds['dev']:.0f} s")
    print(f"download: {len(gzip.compress(Path(PRLINT).read_bytes())) / 1e6:.2f} MB")


def hostile(folder: Path) -> None:
    """Each text is tried as a description in each way, as its own template, and as a release note."""
    ways = [["--template", "large.md", "--preset", "kubernetes", "--format", name] for name in ("terminal", "json", "markdown")]
    ways += [["--no-template", "--diff", "--unsafe-fixes"], ["--template", "hostile.md"], ["draft", "--template", "hostile.md"]]
    (folder / "large.md").write_text("XXX yes/no\n" + numbered("## Part {}\nSay it.\n", LIMIT - 100))
    for name, make in HOSTILE.items():
        (folder / "hostile.md").write_text(make(LIMIT - 100), encoding="utf-8")
        time, memory = map(max, zip(*(once([*way, "hostile.md"], folder) for way in ways)))
        (folder / "hostile.json").write_text(json.dumps({"body": "## Release notes\n" + make(LIMIT - 100)}))
        time = max(time, once(["notes", "--no-template", "--json", "hostile.json"], folder)[0])
        (folder / "tenth.md").write_text(make(LIMIT // 10), encoding="utf-8")
        full, tenth = means([f"'{PRLINT}' --format json {file}" for file in ("hostile.md", "tenth.md")], folder, 3)
        print(f"{name}: at worst {time:.0f} ms, {memory:.0f} MB; ten times the text takes {full / tenth:.1f} times as long")


def fitting(folder: Path) -> None:
    """`init` on 500 descriptions that leave every other section empty."""
    times: list[float] = []
    for count in (5, 50):
        repo = folder / f"init-{count}"
        (repo / ".git").mkdir(parents=True)
        (repo / "pull_request_template.md").write_text("".join(f"## Part {index} (required)\n" for index in range(count)))
        body = "".join(f"## Part {index} (required)\n" + "It is retried.\n" * (1 - index % 2) for index in range(count))
        (repo / "past.jsonl").write_text(f"{json.dumps({'body': body})}\n" * 500)
        times += means([f"'{PRLINT}' init --force --json past.jsonl"], repo, 5)
    print(f"init: {times[0]:.0f} ms with 5 sections, {times[1]:.0f} ms with 50, ratio {times[1] / times[0]:.1f}")


def main() -> None:
    parts: dict[str, Callable[[Path], None]] = {part.__name__: part for part in (one, many, in_process, audit, notes, action, hostile, fitting, builds)}
    if not parts.keys() >= set(sys.argv[1:]):
        sys.exit(f"the parts are {', '.join(parts)}")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*GENERATOR, "files", folder], check=True)
        build = ["cargo", "rustc", "--quiet", "--release", *TARGET, "--bin", "prlint", "--", "-Ctarget-feature=+crt-static"]
        subprocess.run(build, cwd=ROOT, check=True)
        shutil.copy(BUILT, PRLINT)
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
