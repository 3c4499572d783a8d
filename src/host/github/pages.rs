//! A list that the API gives one page at a time.

use std::collections::BTreeSet;

use http::Method;
use octocrab::Page;
use serde::de::DeserializeOwned;

use super::api::{Api, ApiError, Repeat};

pub const PAGE_SIZE: usize = 100;

pub struct Pages<'a> {
    api: &'a Api,
    route: &'a str,
    /// Only the query of each next page's address is taken, so that the token never follows an address in a reply.
    next: Option<String>,
    asked: BTreeSet<String>,
}

impl<'a> Pages<'a> {
    pub fn new(api: &'a Api, path: &'a str) -> Self {
        let (route, query) =
            path.split_once('?').map_or((path, String::new()), |(route, query)| (route, format!("{query}&")));
        Self { api, route, next: Some(format!("{query}per_page={PAGE_SIZE}")), asked: BTreeSet::new() }
    }

    /// `None` after the last page.
    pub async fn next<T: DeserializeOwned>(&mut self) -> Result<Option<Vec<T>>, ApiError> {
        let Some(query) = self.next.take() else { return Ok(None) };
        if !self.asked.insert(query.clone()) {
            return Err(ApiError::Broken(
                "GitHub's link to the next page leads back to one that was read already".to_owned(),
            ));
        }
        let page: Page<T> =
            self.api.send(Method::GET, &format!("{}?{query}", self.route), None, Repeat::Harmless).await?;
        self.next = page.next.filter(|_| !page.items.is_empty()).and_then(|address| address.query().map(str::to_owned));
        Ok(Some(page.items))
    }

    pub async fn all<T: DeserializeOwned>(mut self) -> Result<Vec<T>, ApiError> {
        let mut all = Vec::new();
        while let Some(items) = self.next().await? {
            all.extend(items);
        }
        Ok(all)
    }
}
