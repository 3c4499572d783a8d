//! A check run of prlint's own, through the Checks API.

use http::Method;
use serde_json::{Value, json};

use crate::host::github::api::{Api, ApiError, Repeat, Write};
use crate::report::annotations::Annotation;
use crate::rule::Severity;

const ANNOTATIONS_PER_REQUEST: usize = 50;

pub struct CheckRun<'a> {
    pub commit: &'a str,
    pub conclusion: &'a str,
    pub title: &'a str,
    pub summary: &'a str,
    pub annotations: &'a [Annotation],
}

impl CheckRun<'_> {
    /// The run is created already completed, since the workflow's token may not change a status.
    /// The result says whether GitHub took all the annotations.
    pub async fn publish(&self, api: &Api, repository: &str) -> Result<bool, ApiError> {
        let path = format!("/repos/{repository}/check-runs");
        let create = async |annotations: &[Annotation]| {
            let run = json!({ "name": "prlint", "head_sha": self.commit, "status": "completed", "conclusion": self.conclusion, "output": self.output(annotations) });
            let reply: Value = api.send(Method::POST, &path, Some(&run), Repeat::Never).await?;
            let id = reply["id"].as_u64();
            id.ok_or_else(|| ApiError::Broken("GitHub did not create it".to_owned()))
        };
        let mut batches = self.annotations.chunks(ANNOTATIONS_PER_REQUEST);
        let id = match create(batches.next().unwrap_or_default()).await {
            Err(failure) if failure.has_status(&[422]) && !self.annotations.is_empty() => {
                return create(&[]).await.map(|_| false);
            }
            created => created?,
        };
        for batch in batches {
            // An update appends its annotations, so it must not be sent twice either.
            let body = Some(json!({ "output": self.output(batch) }));
            if api
                .write(&Write { method: Method::PATCH, path: format!("{path}/{id}"), body, repeat: Repeat::Never })
                .await
                .is_err()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn output(&self, annotations: &[Annotation]) -> Value {
        let annotation = |annotation: &Annotation| {
            let level = if annotation.severity == Severity::Error { "failure" } else { annotation.severity.name() };
            // The API demands a path and a line. This is the one that GitHub shows for "no file".
            let (path, line) = annotation.file.as_ref().map_or((".github", 1), |(path, line)| (path, *line));
            json!({ "path": path, "start_line": line, "end_line": line, "annotation_level": level, "title": annotation.title, "message": annotation.message })
        };
        let mut output = json!({ "title": self.title, "summary": self.summary });
        if !annotations.is_empty() {
            output["annotations"] = annotations.iter().map(annotation).collect();
        }
        output
    }
}
