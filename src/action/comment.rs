//! prlint's one comment on a pull request.

use http::Method;
use serde::Deserialize;
use serde_json::json;

use crate::host::github::api::{Api, ApiError, Repeat, Write};
use crate::host::github::pages::Pages;
use crate::host::github::pulls::User;

const VIEWER: &str = include_str!("../host/github/queries/viewer.graphql");
const MARKER: &str = "<!-- prlint -->";
/// Who the workflow's own token is.
const ACTIONS_BOT: &str = "github-actions[bot]";

#[derive(Deserialize)]
struct Comment {
    id: u64,
    body: Option<String>,
    user: Option<User>,
}

/// What it takes to create or update the comment, or to remove it when there is no `text`.
pub async fn writes(api: &Api, repository: &str, number: u64, text: Option<&str>) -> Result<Vec<Write>, ApiError> {
    let list = format!("/repos/{repository}/issues/{number}/comments");
    let one = |comment: &Comment| format!("/repos/{repository}/issues/comments/{}", comment.id);
    let (mut own, mut writes) = (own_comments(api, &list).await?.into_iter(), Vec::new());
    if let Some(text) = text {
        let text = format!("{MARKER}\n{}", text.trim_end());
        let body = Some(json!({ "body": text }));
        match own.next() {
            Some(comment) if comment.body == Some(text) => {}
            Some(comment) => {
                writes.push(Write { method: Method::PATCH, path: one(&comment), body, repeat: Repeat::Harmless })
            }
            None => writes.push(Write { method: Method::POST, path: list, body, repeat: Repeat::Never }),
        }
    }
    // Two runs at once may each have made one.
    writes.extend(own.map(|comment| Write::delete(one(&comment))));
    Ok(writes)
}

/// Anyone can copy the marker, so the author must match too.
async fn own_comments(api: &Api, list: &str) -> Result<Vec<Comment>, ApiError> {
    let mut marked: Vec<Comment> = Pages::new(api, list).all().await.whole()?;
    marked.retain(|comment| comment.body.as_ref().is_some_and(|body| body.starts_with(MARKER)));
    if !marked.is_empty() {
        let login = &*own_login(api).await;
        marked.retain(|comment| {
            comment
                .user
                .as_ref()
                .is_some_and(|user| user.login == login || user.login.strip_suffix("[bot]") == Some(login))
        });
    }
    Ok(marked)
}

/// `GET /user` refuses an app's token. GraphQL answers it, but may leave off the `[bot]`.
async fn own_login(api: &Api) -> String {
    let viewer = api.query(VIEWER, json!({})).await.unwrap_or_default();
    match viewer["data"]["viewer"]["login"].as_str() {
        Some(login) => login.to_owned(),
        None => api.get::<User>("/user").await.map_or_else(|_| ACTIONS_BOT.to_owned(), |user| user.login),
    }
}
