//! A list that the API gives one page at a time.

use std::collections::BTreeSet;

use http::Method;
use octocrab::Page;
use serde::de::DeserializeOwned;

use super::api::{Api, ApiError, Repeat};
use super::listing::Listing;

pub const PAGE_SIZE: usize = 100;
/// A list that goes on past this is taken to have no end.
const MOST_PAGES: usize = 1_000;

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

    pub fn has_more(&self) -> bool {
        self.next.is_some()
    }

    /// `None` after the last page.
    pub async fn next<T: DeserializeOwned>(&mut self) -> Result<Option<Vec<T>>, ApiError> {
        let Some(query) = self.next.take() else { return Ok(None) };
        if !self.asked.insert(query.clone()) {
            return Err(ApiError::Broken(
                "GitHub's link to the next page leads back to one that was read already".to_owned(),
            ));
        }
        if self.asked.len() > MOST_PAGES {
            return Err(ApiError::Broken(format!("GitHub's list has not ended after {MOST_PAGES} pages")));
        }
        let page: Page<T> =
            self.api.send(Method::GET, &format!("{}?{query}", self.route), None, Repeat::Harmless).await?;
        if page.next.is_some() && page.items.is_empty() {
            return Err(ApiError::Broken("GitHub gave an empty page in the middle of the list".to_owned()));
        }
        self.next = page.next.map(|address| address.query().unwrap_or_default().to_owned());
        Ok(Some(page.items))
    }

    pub async fn all<T: DeserializeOwned>(mut self) -> Listing<T> {
        let mut all = Vec::new();
        loop {
            match self.next().await {
                Ok(Some(items)) => all.extend(items),
                end => return Listing::new(all, end.err()),
            }
        }
    }
}
