//! A stand-in for GitHub's API, on the loopback address.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use base64::Engine;
use serde_json::{Value, json};
use wiremock::matchers::any;
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

use super::{BARE, TEMPLATE};

pub const HEAD: &str = "1111111111111111111111111111111111111111";
pub const TOKEN: &str = "ghs_testtoken0123456789";

#[derive(Default)]
pub struct State {
    pub pulls: Vec<Value>,
    /// By `owner/name:path` on the default branch, or `HEAD:path`.
    pub files: BTreeMap<String, String>,
    pub changed: Vec<String>,
    pub issues: Vec<Value>,
    /// The issues in pull request 7's sidebar.
    pub linked: Vec<Value>,
    pub comments: Vec<Value>,
    /// The commits between the tags `v1` and `v2`, oldest first.
    pub commits: Vec<Value>,
    /// The owner's repositories.
    pub repositories: Vec<Value>,
    /// The owner's `.github` repository is private, though the token sees it.
    pub is_owners_private: bool,
    pub faults: Vec<Fault>,
    pub requests: Vec<Seen>,
}

/// Answers in place of the next `times` requests whose `METHOD /path` contains `on`.
#[derive(Clone, Default)]
pub struct Fault {
    pub on: &'static str,
    pub times: usize,
    pub status: u16,
    pub message: &'static str,
    /// In place of a body with the message.
    pub body: Option<Value>,
    pub headers: Vec<(&'static str, &'static str)>,
    /// How many such requests are answered as usual first.
    pub after: usize,
    pub delay: Duration,
}

#[derive(Clone)]
pub struct Seen {
    /// `METHOD /path?query`.
    pub line: String,
    pub body: Value,
    pub authorization: Option<String>,
}

pub struct GitHub {
    server: MockServer,
    state: Arc<Mutex<State>>,
}

pub fn pull(number: u64, body: impl Into<Value>) -> Value {
    json!({
        "number": number, "title": "Retry uploads", "body": body.into(), "draft": false, "labels": [], "merged_at": null,
        "user": { "login": "contributor", "type": "User" },
        "state": "open", "author_association": "CONTRIBUTOR", "created_at": "2026-06-01T12:00:00Z",
        "head": { "ref": "retry", "sha": HEAD, "repo": { "full_name": "octo/repo" } },
        "base": { "ref": "main", "repo": { "default_branch": "main", "private": false } },
    })
}

/// An issue in the sidebar, as GraphQL gives it.
pub fn linked(number: u64, label: &str, assignee: &str) -> Value {
    json!({
        "number": number, "state": "OPEN", "repository": { "nameWithOwner": "octo/repo" },
        "labels": { "totalCount": 1, "nodes": [{ "name": label }] },
        "assignees": { "totalCount": 1, "nodes": [{ "login": assignee }] },
    })
}

pub fn fault(on: &'static str, status: u16) -> Fault {
    Fault { on, status, times: usize::MAX, message: "Something went wrong", ..Fault::default() }
}

/// What GitHub says to a token that lacks a permission.
pub fn forbidden(on: &'static str) -> Fault {
    Fault { message: "Resource not accessible by integration", ..fault(on, 403) }
}

pub fn redirect(on: &'static str, status: u16, to: String) -> Fault {
    Fault { headers: vec![("location", to.leak())], ..fault(on, status) }
}

impl GitHub {
    /// `octo/repo`, with a template, an open issue 12, and pull request 7 with this description.
    pub fn with(body: impl Into<Value>) -> Self {
        let state = Arc::new(Mutex::new(State {
            pulls: vec![pull(7, body)],
            issues: vec![json!({ "number": 12, "state": "open" })],
            ..State::default()
        }));
        let shared = Arc::clone(&state);
        let server = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let server = MockServer::builder().start().await;
            Mock::given(any())
                .respond_with(move |request: &Request| shared.lock().unwrap().respond(request))
                .mount(&server)
                .await;
            server
        });
        Self { server, state }.file("octo/repo:.github/pull_request_template.md", TEMPLATE)
    }

    pub fn file(self, key: &str, text: &str) -> Self {
        self.state().files.insert(key.to_owned(), text.to_owned());
        self
    }

    /// The same with a template that has no sections.
    pub fn bare(body: impl Into<Value>) -> Self {
        Self::with(body).file("octo/repo:.github/pull_request_template.md", BARE)
    }

    pub fn failing(self, fault: Fault) -> Self {
        self.state().faults.push(fault);
        self
    }

    pub fn url(&self) -> String {
        self.server.uri()
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn seen(&self, part: &str) -> Vec<Seen> {
        self.state().requests.iter().filter(|seen| seen.line.contains(part)).cloned().collect()
    }
}

impl State {
    fn respond(&mut self, request: &Request) -> ResponseTemplate {
        let (method, url) = (request.method.as_str(), &request.url);
        let body: Value = serde_json::from_slice(&request.body).unwrap_or_default();
        let line =
            format!("{method} {}{}", url.path(), url.query().map(|query| format!("?{query}")).unwrap_or_default());
        let authorization = request.headers.get("authorization").map(|value| value.to_str().unwrap().to_owned());
        self.requests.push(Seen { line: line.clone(), body: body.clone(), authorization });
        let is_due = |fault: &&mut Fault| {
            let earlier = self.requests.iter().filter(|seen| seen.line.contains(fault.on)).count();
            fault.times > 0 && line.contains(fault.on) && earlier > fault.after
        };
        if let Some(fault) = self.faults.iter_mut().find(is_due) {
            fault.times -= 1;
            let reply = ResponseTemplate::new(fault.status)
                .set_body_json(fault.body.clone().unwrap_or_else(|| json!({ "message": fault.message })))
                .set_delay(fault.delay);
            return reply.append_headers(fault.headers.clone());
        }
        let query: BTreeMap<String, String> = url.query_pairs().into_owned().collect();
        let path =
            percent_encoding::percent_decode_str(url.path().trim_start_matches("/api/v3")).decode_utf8().unwrap();
        let (status, mut reply) =
            self.route(method, &path, &query, &body).unwrap_or((404, json!({ "message": "Not Found" })));
        let next = paginate(&path, &query, &mut reply);
        let path = url.path().trim_start_matches("/api/v3");
        // The tests of downloads use this server as a web host too.
        if path.starts_with("/repos/") || status != 404 {
            record(
                &json!({ "method": method, "path": path, "query": query, "request": body, "status": status, "reply": reply }),
            );
        }
        match reply {
            Value::Null => ResponseTemplate::new(status),
            reply => ResponseTemplate::new(status).set_body_json(reply).append_headers(next.map(|next| ("link", next))),
        }
    }

    fn route(
        &mut self,
        method: &str,
        path: &str,
        query: &BTreeMap<String, String>,
        body: &Value,
    ) -> Option<(u16, Value)> {
        let page = |items: &[Value]| Some((200, items.into()));
        let find = |items: &[Value], key: &str, wanted: &str| {
            items.iter().position(|item| item[key] == wanted.parse::<u64>().unwrap())
        };
        match (method, &path.split('/').skip(1).collect::<Vec<_>>()[..]) {
            ("POST", [.., "graphql"]) if body["variables"]["number"] == 7 => {
                let linked =
                    json!({ "closingIssuesReferences": { "totalCount": self.linked.len(), "nodes": self.linked } });
                Some((200, json!({ "data": { "repository": { "pullRequest": linked } } })))
            }
            ("POST", [.., "graphql"]) => Some((200, json!({ "data": { "viewer": { "login": "github-actions" } } }))),
            ("GET", ["repos", owner, name, "contents", path @ ..]) => {
                let tree = match query.get("ref") {
                    Some(commit) if commit == HEAD => commit.clone(),
                    Some(tag) => format!("{owner}/{name}@{tag}"),
                    None => format!("{owner}/{name}"),
                };
                self.contents(&tree, &path.join("/")).map(|found| (200, found))
            }
            ("GET", ["orgs", "octo", "repos"] | ["users", _, "repos"]) => page(&self.repositories),
            ("GET", [.., "compare", "v1...v2"]) => {
                let number = |name: &str| query[name].parse::<usize>().unwrap();
                let commits = self.commits.chunks(number("per_page")).nth(number("page") - 1).unwrap_or_default();
                Some((200, json!({ "total_commits": self.commits.len(), "commits": commits })))
            }
            ("GET", ["repos", _, _]) => Some((200, json!({ "private": self.is_owners_private }))),
            ("GET", ["repos", _, _, "pulls"]) => page(&self.pulls),
            ("POST", [.., "7", "labels"]) => {
                let labels = self.pulls[0]["labels"].as_array_mut()?;
                labels.extend(body["labels"].as_array()?.iter().map(|name| json!({ "name": name })));
                page(labels)
            }
            ("DELETE", [_, _, _, "issues", "7", "labels", name @ ..]) => {
                let labels = self.pulls[0]["labels"].as_array_mut()?;
                labels.remove(labels.iter().position(|label| label["name"] == name.join("/"))?);
                page(labels)
            }
            ("GET", [.., "pulls", number]) => Some((200, self.pulls[find(&self.pulls, "number", number)?].clone())),
            ("GET", [.., "files"]) => {
                page(&self.changed.iter().take(3_000).map(|name| json!({ "filename": name })).collect::<Vec<_>>())
            }
            ("GET", [.., "issues"]) => page(&self.issues),
            ("GET", [.., "issues", number]) => Some((200, self.issues[find(&self.issues, "number", number)?].clone())),
            ("GET", [.., "comments"]) => page(&self.comments),
            ("POST", [.., "comments"]) => {
                self.comments
                    .push(json!({ "id": 9_000, "body": body["body"], "user": { "login": "github-actions[bot]" } }));
                Some((201, self.comments.last()?.clone()))
            }
            ("PATCH", [.., "comments", id]) => {
                let index = find(&self.comments, "id", id)?;
                self.comments[index]["body"] = body["body"].clone();
                Some((200, self.comments[index].clone()))
            }
            ("DELETE", [.., "comments", id]) => {
                self.comments.remove(find(&self.comments, "id", id)?);
                Some((204, Value::Null))
            }
            ("POST", [.., "check-runs"]) => Some((201, json!({ "id": 4 }))),
            ("PATCH", [.., "check-runs", "4"]) => Some((200, json!({ "id": 4 }))),
            _ => None,
        }
    }

    fn contents(&self, tree: &str, path: &str) -> Option<Value> {
        if let Some(text) = self.files.get(&format!("{tree}:{path}")) {
            let encoded = base64::prelude::BASE64_STANDARD.encode(text);
            let lines: Vec<&str> = encoded.as_bytes().chunks(60).map(|line| str::from_utf8(line).unwrap()).collect();
            return Some(
                json!({ "type": "file", "path": path, "encoding": "base64", "content": lines.join("\n") + "\n" }),
            );
        }
        let prefix = format!("{tree}:{path}{}", if path.is_empty() { "" } else { "/" });
        let entry = |rest: &str| json!({ "name": rest.split('/').next(), "type": if rest.contains('/') { "dir" } else { "file" } });
        let mut entries: Vec<Value> =
            self.files.keys().filter_map(|key| key.strip_prefix(&prefix)).map(entry).collect();
        entries.dedup();
        entries.truncate(1_000);
        (!entries.is_empty()).then(|| entries.into())
    }
}

/// Cuts a list down to the page that is asked for, and gives the `Link` to the next. That names
/// another host, which must never be followed.
fn paginate(path: &str, query: &BTreeMap<String, String>, reply: &mut Value) -> Option<String> {
    let items = reply.as_array_mut().filter(|_| !path.contains("/contents"))?;
    let number = |name: &str, default: usize| query.get(name).map_or(default, |value| value.parse().unwrap());
    let (page, size) = (number("page", 1), number("per_page", 30));
    let has_more = items.len() > page * size;
    *items = items.iter().skip((page - 1) * size).take(size).cloned().collect();
    let kept: String =
        query.iter().filter(|(name, _)| *name != "page").map(|(name, value)| format!("{name}={value}&")).collect();
    has_more.then(|| format!("<{}/elsewhere?{kept}page={}>; rel=\"next\"", *super::DEAD_END, page + 1))
}

/// `.ci/run` checks what is recorded here against GitHub's OpenAPI description.
fn record(exchange: &Value) {
    if let Some(path) = std::env::var_os("PRLINT_EXCHANGES") {
        let mut file = std::fs::OpenOptions::new().create(true).append(true).open(path).unwrap();
        file.write_all(format!("{exchange}\n").as_bytes()).unwrap();
    }
}
