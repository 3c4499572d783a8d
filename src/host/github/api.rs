//! Requests through octocrab, with a bound on how long failure can take.
//!
//! octocrab's own retries repeat a POST and ignore `retry-after`, and its models refuse a null
//! author, so this uses its raw requests and does both here.

use std::cell::Cell;
use std::fmt;
use std::ops::ControlFlow;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use octocrab::service::middleware::reqwest_connector::ReqwestConnector;
use octocrab::{AuthState, Octocrab, OctocrabBuilder};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::text::error::SetupError;
use crate::text::escape;

const ATTEMPTS: u32 = 3;
const FIRST_BACKOFF: Duration = Duration::from_millis(300);
/// What GitHub asks for when a rate limit names no time.
const RATE_LIMIT_BACKOFF: Duration = Duration::from_secs(60);
/// A request still gets this long once the budget is spent, in case only some requests fail.
const LAST_CHANCE: Duration = Duration::from_secs(1);
const PAGE_SIZE: usize = 100;

#[derive(Clone, Copy)]
pub struct RetryBudget {
    /// For one attempt.
    attempt: Duration,
    /// For all that happens between one success and the next.
    total: Duration,
}

impl RetryBudget {
    /// Leaves time for the few requests that follow, within 20 seconds.
    pub const SHORT: Self = Self { attempt: Duration::from_secs(6), total: Duration::from_secs(13) };
    /// An audit reads large pages, and can sit out a secondary rate limit.
    pub const LONG: Self = Self { attempt: Duration::from_secs(15), total: Duration::from_secs(75) };
}

#[derive(Debug)]
pub enum ApiError {
    Refused { status: StatusCode, message: String },
    RateLimited(Duration),
    Broken(String),
}

impl ApiError {
    pub fn has_status(&self, codes: &[u16]) -> bool {
        matches!(self, Self::Refused { status, .. } if codes.contains(&status.as_u16()))
    }
}

impl fmt::Display for ApiError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused { status, message } if message.is_empty() => write!(formatter, "GitHub answered {status}"),
            Self::Refused { status, message } => write!(formatter, "GitHub answered {} ({message})", status.as_u16()),
            Self::RateLimited(wait) => {
                write!(formatter, "GitHub's rate limit is reached, for {} more seconds", wait.as_secs())
            }
            Self::Broken(cause) => formatter.write_str(cause),
        }
    }
}

/// Whether a request does the same when it is sent twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeat {
    Harmless,
    Never,
}

pub struct Reply {
    pub status: StatusCode,
    headers: HeaderMap,
    body: String,
}

impl Reply {
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, ApiError> {
        let unexpected = |error: serde_json::Error| {
            ApiError::Broken(format!(
                "GitHub's answer is not what was expected, at line {} column {}",
                error.line(),
                error.column()
            ))
        };
        serde_json::from_str(&self.body).map_err(unexpected)
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// How long GitHub asks to be left alone.
    fn wait(&self) -> Option<Duration> {
        let seconds = |name: &str| self.header(name)?.trim().parse().ok().map(Duration::from_secs);
        let reset = seconds("x-ratelimit-reset").filter(|_| self.header("x-ratelimit-remaining") == Some("0"));
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let is_limit = self.status == StatusCode::TOO_MANY_REQUESTS || self.body.contains("rate limit");
        seconds("retry-after")
            .or(reset.map(|reset| reset.saturating_sub(now)))
            .or(is_limit.then_some(RATE_LIMIT_BACKOFF))
    }
}

pub struct Api {
    octocrab: Octocrab,
    base: String,
    token: Option<(String, HeaderValue)>,
    budget: RetryBudget,
    last_success: Cell<Instant>,
}

impl Api {
    /// Every request goes to `base`. There is no default.
    pub fn new(base: &str, token: Option<String>, budget: RetryBudget) -> Result<Self, SetupError> {
        let header = |token: String| {
            let mut value = HeaderValue::try_from(format!("Bearer {token}"))
                .map_err(|_| SetupError::new("the token has a character that no token has"))?;
            value.set_sensitive(true);
            Ok((token, value))
        };
        // This fails only when a provider is installed already.
        #[allow(
            deprecated,
            reason = "ring has no post-quantum key exchange, but the action can build it quickly on any runner"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        // reqwest honours the proxy variables, and drops the token on a redirect to another host.
        let client = reqwest::Client::builder()
            .build()
            .map_err(|error| SetupError::new(format!("cannot start the HTTP client: {}", root_cause(&error))))?;
        let Ok(octocrab) =
            OctocrabBuilder::new_empty().with_service(ReqwestConnector::new(client)).with_auth(AuthState::None).build();
        Ok(Self {
            octocrab,
            base: base.trim_end_matches('/').to_owned(),
            token: token.map(header).transpose()?,
            budget,
            last_success: Cell::new(Instant::now()),
        })
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, ApiError> {
        self.send(Method::GET, path, None, Repeat::Harmless).await?.json()
    }

    /// Pages are asked for by number, so that the token never follows an address in a reply.
    pub async fn each_page<T: DeserializeOwned>(
        &self,
        path: &str,
        mut take: impl FnMut(Vec<T>) -> ControlFlow<()>,
    ) -> Result<(), ApiError> {
        let joint = if path.contains('?') { '&' } else { '?' };
        for page in 1.. {
            let reply = self
                .send(Method::GET, &format!("{path}{joint}per_page={PAGE_SIZE}&page={page}"), None, Repeat::Harmless)
                .await?;
            let items: Vec<T> = reply.json()?;
            let has_next = !items.is_empty()
                && reply.header("link").map_or(items.len() == PAGE_SIZE, |link| link.contains("rel=\"next\""));
            if take(items).is_break() || !has_next {
                break;
            }
        }
        Ok(())
    }

    pub async fn send(
        &self,
        method: Method,
        path: &str,
        body: Option<&Value>,
        repeat: Repeat,
    ) -> Result<Reply, ApiError> {
        self.send_to(method, &format!("{}{path}", self.base), body, repeat).await
    }

    /// GitHub Enterprise Server has GraphQL beside its `/v3`.
    pub async fn query(&self, query: &str) -> Result<Value, ApiError> {
        let url = format!("{}/graphql", self.base.strip_suffix("/v3").unwrap_or(&self.base));
        self.send_to(Method::POST, &url, Some(&serde_json::json!({ "query": query })), Repeat::Never).await?.json()
    }

    async fn send_to(
        &self,
        method: Method,
        url: &str,
        body: Option<&Value>,
        repeat: Repeat,
    ) -> Result<Reply, ApiError> {
        let left = || self.budget.total.saturating_sub(self.last_success.get().elapsed());
        let mut attempt = 0;
        loop {
            let backoff = Some(FIRST_BACKOFF * 2_u32.pow(attempt)).filter(|_| repeat == Repeat::Harmless);
            attempt += 1;
            let timeout = left().clamp(LAST_CHANCE, self.budget.attempt);
            let (failure, wait) = match tokio::time::timeout(timeout, self.attempt(method.clone(), url, body)).await {
                Err(_) => (ApiError::Broken("GitHub did not answer in time".to_owned()), backoff),
                Ok(Err(error)) => (
                    ApiError::Broken(format!("GitHub cannot be reached: {}", self.redact(&root_cause(&error)))),
                    backoff,
                ),
                Ok(Ok(reply)) if reply.status.is_server_error() => {
                    (self.refusal(&reply), backoff.map(|backoff| reply.wait().unwrap_or(backoff)))
                }
                Ok(Ok(reply)) => match reply.wait().filter(|_| matches!(reply.status.as_u16(), 403 | 429)) {
                    // A request that was turned away did nothing, so even a POST can be sent again.
                    Some(wait) => (ApiError::RateLimited(wait), Some(wait)),
                    None if reply.status.is_success() => {
                        self.last_success.set(Instant::now());
                        return Ok(reply);
                    }
                    None => (self.refusal(&reply), None),
                },
            };
            match wait.filter(|wait| attempt < ATTEMPTS && wait.saturating_add(LAST_CHANCE) <= left()) {
                Some(wait) => tokio::time::sleep(wait).await,
                None => return Err(failure),
            }
        }
    }

    async fn attempt(&self, method: Method, url: &str, body: Option<&Value>) -> octocrab::Result<Reply> {
        let mut request = http::Request::builder()
            .method(method)
            .uri(url)
            .header(header::ACCEPT, "application/vnd.github+json")
            .header(header::USER_AGENT, concat!("prlint/", env!("CARGO_PKG_VERSION")))
            .header("x-github-api-version", "2022-11-28");
        if let Some((_, value)) = &self.token {
            request = request.header(header::AUTHORIZATION, value);
        }
        let response = self.octocrab.execute(self.octocrab.build_request(request, body)?).await?;
        let (status, headers) = (response.status(), response.headers().clone());
        Ok(Reply { status, headers, body: self.octocrab.body_to_string(response).await? })
    }

    fn refusal(&self, reply: &Reply) -> ApiError {
        let body: Value = reply.json().unwrap_or_default();
        ApiError::Refused {
            status: reply.status,
            message: escape::shorten(&self.redact(body["message"].as_str().unwrap_or_default())).into_owned(),
        }
    }

    fn redact(&self, text: &str) -> String {
        self.token.as_ref().map_or_else(|| text.to_owned(), |(token, _)| text.replace(token, "***"))
    }
}

/// The outer errors of an HTTP client repeat the address and carry backtraces.
fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).last().map(ToString::to_string).unwrap_or_default()
}
