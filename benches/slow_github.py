#!/usr/bin/env python3
"""Counts the rounds of requests that the action makes, one after another, against a loopback server that answers late.

Usage: slow_github.py PRLINT

The repository has a template and a config, and the description has `Fixes #12`.
"""

import base64
import json
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from time import monotonic, sleep

DELAY = 0.5
PULL = {
    "number": 7,
    "title": "Retry uploads",
    "body": "## Summary\nThe proxy drops idle connections.\n\nFixes #12\n\n## Testing\nRan the suite.\n",
    "state": "open",
    "labels": [],
    "user": {"login": "contributor", "type": "User"},
    "head": {"ref": "retry", "sha": "1" * 40},
    "base": {"ref": "main", "repo": {"default_branch": "main", "private": False}},
}
FILES = {"pull_request_template.md": "## Summary\n\n## Testing\n", "prlint.toml": "[rules]\nmissing-issue = 'error'\n"}
REPLIES: dict[str, object] = {
    "pulls/7": PULL,
    "pulls/7/files": [{"filename": "src/upload.rs"}],
    "issues/12": {"number": 12, "state": "open"},
    "contents": [{"name": ".github", "type": "dir"}, {"name": "docs", "type": "dir"}],
    "contents/docs": [{"name": "index.md", "type": "file"}],
    "contents/.github": [{"name": name, "type": "file"} for name in FILES],
    **{
        f"contents/.github/{name}": {"type": "file", "path": f".github/{name}", "encoding": "base64", "content": base64.b64encode(text.encode()).decode()}
        for name, text in FILES.items()
    },
}


def measure(prlint: str) -> str:
    arrivals: list[float] = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            arrivals.append(monotonic())
            sleep(DELAY)
            reply = REPLIES.get(self.path.split("?")[0].removeprefix("/repos/octo/repo/").rstrip("/"))
            self.send_response(404 if reply is None else 200)
            self.end_headers()
            self.wfile.write(json.dumps({"message": "Not Found"} if reply is None else reply).encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, tempfile.TemporaryDirectory() as folder:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        event = Path(folder, "event.json")
        event.write_text(json.dumps({"pull_request": PULL}))
        variables = {
            "GITHUB_API_URL": f"http://127.0.0.1:{server.server_port}",
            "GITHUB_EVENT_NAME": "pull_request",
            "GITHUB_EVENT_PATH": str(event),
            "GITHUB_REPOSITORY": "octo/repo",
            "RUNNER_TEMP": folder,
        }
        start = monotonic()
        subprocess.run([prlint, "action"], env=variables, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        seconds = monotonic() - start
        server.shutdown()
    rounds = 1 + sum(later - earlier > DELAY / 2 for earlier, later in zip(arrivals, arrivals[1:]))
    return f"the action: {len(arrivals)} requests in {rounds} rounds, {seconds:.2f} s with each reply {DELAY} s late"


if __name__ == "__main__":
    print(measure(str(Path(sys.argv[1]).resolve())))
