//! Requests through octocrab, with a bound on how long failure can take.
//!
//! octocrab reads replies, pages and errors. Its own retries repeat a POST and ignore
//! `retry-after`, so retrying is done here, and its models refuse a null author, so callers bring
//! small ones of their own.

use std::cell::Cell;
use std::fmt;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use http::{HeaderValue, Method, StatusCode, header};
use octocrab::service::middleware::reqwest_connector::ReqwestConnector;
use octocrab::{AuthState, FromResponse, GitHubError, Octocrab, OctocrabBuilder};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::Url;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::text::error::SetupError;
use crate::text::escape;

const ATTEMPTS: u32 = 3;
const MOST_REDIRECTS: usize = 5;
const FIRST_BACKOFF: Duration = Duration::from_millis(300);
/// What GitHub asks for when a rate limit names no time.
const RATE_LIMIT_BACKOFF: Duration = Duration::from_secs(60);
/// A request still gets this long once the budget is spent, in case only some requests fail.
const LAST_CHANCE: Duration = Duration::from_secs(1);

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
    /// Whether it lies with GitHub or the network, and not with the setup.
    pub fn is_outage(&self) -> bool {
        !matches!(self, Self::Refused { status, .. } if !status.is_server_error())
    }

    pub fn lacks_permission(&self) -> bool {
        matches!(self, Self::Refused { message, .. } if message.starts_with("Resource not accessible"))
    }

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

/// A request whose reply says nothing that is needed.
pub struct Write {
    pub method: Method,
    pub path: String,
    pub body: Option<Value>,
    pub repeat: Repeat,
}

impl Write {
    pub fn delete(path: String) -> Self {
        Self { method: Method::DELETE, path, body: None, repeat: Repeat::Harmless }
    }
}

pub struct Api {
    octocrab: Octocrab,
    base: String,
    token: Option<(String, HeaderValue)>,
    budget: RetryBudget,
    last_success: Cell<Instant>,
    /// A request was given up on for a rate limit that is too long to wait out.
    pub is_rate_limited: Cell<bool>,
}

impl Api {
    /// Every request goes to `base`. There is no default.
    pub fn new(base: &str, token: Option<String>, budget: RetryBudget) -> Result<Self, SetupError> {
        let header = |token: String| {
            let mut value = HeaderValue::try_from(format!("Bearer {token}"))
                .map_err(|_| SetupError::new("the token has a character that no token has"))?;
            value.set_sensitive(true);
            Ok::<_, SetupError>((token, value))
        };
        // This fails only when a provider is installed already.
        #[allow(
            deprecated,
            reason = "ring has no post-quantum key exchange, but the action can build it quickly on any runner"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        // reqwest honours the proxy variables. Its redirects can carry the token to another host, so they are off.
        let client = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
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
            is_rate_limited: Cell::new(false),
        })
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, ApiError> {
        self.send(Method::GET, path, None, Repeat::Harmless).await
    }

    pub fn has_token(&self) -> bool {
        self.token.is_some()
    }

    pub async fn send<T: FromResponse>(
        &self,
        method: Method,
        path: &str,
        body: Option<&Value>,
        repeat: Repeat,
    ) -> Result<T, ApiError> {
        self.send_to(method, &format!("{}{path}", self.base), body, repeat).await
    }

    /// What is to be deleted may be gone already.
    pub async fn write(&self, Write { method, path, body, repeat }: &Write) -> Result<(), ApiError> {
        match self.send::<Unread>(method.clone(), path, body.as_ref(), *repeat).await {
            Err(failure) if method == Method::DELETE && failure.has_status(&[404]) => Ok(()),
            sent => sent.map(drop),
        }
    }

    /// Gives the next requests their full time, however slow the last ones were.
    pub fn renew_budget(&self) {
        self.last_success.set(Instant::now());
    }

    /// A query only reads, so it is tried again like any read. GraphQL reports its rate limit in an answer of 200.
    pub async fn query(&self, query: &str, variables: Value) -> Result<Value, ApiError> {
        // GitHub Enterprise Server has GraphQL beside its `/v3`.
        let url = format!("{}/graphql", self.base.strip_suffix("/v3").unwrap_or(&self.base));
        let request = serde_json::json!({ "query": query, "variables": variables });
        for attempt in 0..ATTEMPTS {
            tokio::time::sleep(FIRST_BACKOFF * attempt).await;
            let reply: Value = self.send_to(Method::POST, &url, Some(&request), Repeat::Harmless).await?;
            let is_limit = |error: &Value| error["type"] == "RATE_LIMITED" || error["type"] == "RATE_LIMIT";
            if !reply["errors"].as_array().into_iter().flatten().any(is_limit) {
                return Ok(reply);
            }
        }
        Err(ApiError::Broken("GitHub's rate limit for GraphQL is reached".to_owned()))
    }

    async fn send_to<T: FromResponse>(
        &self,
        method: Method,
        url: &str,
        body: Option<&Value>,
        repeat: Repeat,
    ) -> Result<T, ApiError> {
        let left = || self.budget.total.saturating_sub(self.last_success.get().elapsed());
        let mut attempt = 0;
        loop {
            let backoff = Some(FIRST_BACKOFF * 2_u32.pow(attempt)).filter(|_| repeat == Repeat::Harmless);
            attempt += 1;
            let timeout = left().clamp(LAST_CHANCE, self.budget.attempt);
            let (failure, wait) = match tokio::time::timeout(timeout, self.attempt(method.clone(), url, body)).await {
                Ok(Ok(Ok(reply))) => {
                    self.last_success.set(Instant::now());
                    return Ok(reply);
                }
                Ok(Ok(Err(unfollowed))) => (unfollowed, None),
                Ok(Err(error)) => self.classify(&error, backoff),
                Err(_) => (ApiError::Broken("GitHub did not answer in time".to_owned()), backoff),
            };
            match wait.filter(|wait| attempt < ATTEMPTS && wait.saturating_add(LAST_CHANCE) <= left()) {
                Some(wait) => tokio::time::sleep(wait).await,
                None => {
                    self.is_rate_limited.set(self.is_rate_limited.get() || matches!(failure, ApiError::RateLimited(_)));
                    return Err(failure);
                }
            }
        }
    }

    /// The inner error is a redirect that is not followed.
    async fn attempt<T: FromResponse>(
        &self,
        method: Method,
        url: &str,
        body: Option<&Value>,
    ) -> octocrab::Result<Result<T, ApiError>> {
        let mut url = url.to_owned();
        for _ in 0..=MOST_REDIRECTS {
            let request = self.octocrab.build_request(self.request(method.clone(), &url), body)?;
            let response = self.octocrab.execute(request).await?;
            if !response.status().is_redirection() {
                return T::from_response(octocrab::map_github_error(response).await?).await.map(Ok);
            }
            match redirected(&method, &url, response.status(), response.headers().get(header::LOCATION)) {
                Ok(next) => url = next,
                Err(failure) => return Ok(Err(failure)),
            }
        }
        Ok(Err(ApiError::Broken("GitHub's redirects do not end".to_owned())))
    }

    fn request(&self, method: Method, url: &str) -> http::request::Builder {
        // GitHub ends this version on 2028-03-10. Its successor drops `merge_commit_sha`, by which `range.rs` finds a
        // release's pull requests, and older Enterprise servers refuse it. So it cannot simply be raised.
        const API_VERSION: &str = "2022-11-28";
        let mut request = http::Request::builder()
            .method(method)
            .uri(url)
            .header(header::ACCEPT, "application/vnd.github+json")
            .header(header::USER_AGENT, concat!("prlint/", env!("CARGO_PKG_VERSION")))
            .header("x-github-api-version", API_VERSION);
        if let Some((_, value)) = &self.token {
            request = request.header(header::AUTHORIZATION, value);
        }
        request
    }

    /// What went wrong, and how long to wait if it is worth another attempt.
    fn classify(&self, error: &octocrab::Error, backoff: Option<Duration>) -> (ApiError, Option<Duration>) {
        let refusal = match error {
            octocrab::Error::GitHub { source, .. } => source,
            octocrab::Error::Json { .. } | octocrab::Error::Serde { .. } | octocrab::Error::Other { .. } => {
                return (ApiError::Broken("GitHub's answer is not what was expected".to_owned()), None);
            }
            _ => {
                return (
                    ApiError::Broken(format!("GitHub cannot be reached: {}", self.redact(&root_cause(error)))),
                    backoff,
                );
            }
        };
        let (status, wait) = (refusal.status_code, asked_wait(refusal));
        let refused =
            ApiError::Refused { status, message: escape::shorten(&self.redact(&refusal.message)).into_owned() };
        match (status.as_u16(), wait) {
            (500.., _) => (refused, backoff.map(|backoff| wait.unwrap_or(backoff))),
            // A request that was turned away did nothing, so even a POST can be sent again.
            (403 | 429, Some(wait)) => (ApiError::RateLimited(wait), Some(wait)),
            _ => (refused, None),
        }
    }

    /// An error that GraphQL reports in an answer of 200.
    pub fn complaint(&self, message: &str) -> ApiError {
        ApiError::Broken(format!("GitHub answered \"{}\"", escape::shorten(&self.redact(message))))
    }

    fn redact(&self, text: &str) -> String {
        self.token.as_ref().map_or_else(|| text.to_owned(), |(token, _)| text.replace(token, "***"))
    }
}

pub fn block_on<T>(work: impl Future<Output = Result<T, SetupError>>) -> Result<T, SetupError> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| SetupError::new(format!("cannot start the HTTP client: {error}")))?;
    let done = runtime.block_on(work);
    // A name lookup that hangs must not hold up the exit.
    runtime.shutdown_background();
    done
}

/// One segment of a path, or a value in a query.
pub fn encoded(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(text, RESERVED).to_string()
}

/// Where a redirect leads. The token goes along, so that must be within the same origin. A write is repeated only
/// where the status asks for just that: after a 301, a client would read the new address and write nothing.
fn redirected(
    method: &Method,
    from: &str,
    status: StatusCode,
    location: Option<&HeaderValue>,
) -> Result<String, ApiError> {
    let refused = |message: &str| ApiError::Refused { status, message: message.to_owned() };
    let addresses = || {
        let from = Url::parse(from).ok()?;
        Some((from.join(location?.to_str().ok()?).ok()?, from))
    };
    let (to, from) = addresses().ok_or_else(|| refused("a redirect with no address"))?;
    if to.origin() != from.origin() {
        return Err(refused("a redirect to another server, which prlint does not follow"));
    }
    if method != Method::GET && !matches!(status, StatusCode::TEMPORARY_REDIRECT | StatusCode::PERMANENT_REDIRECT) {
        return Err(refused("it has moved"));
    }
    Ok(to.into())
}

/// How long GitHub asks to be left alone.
fn asked_wait(error: &GitHubError) -> Option<Duration> {
    let number = |name: &str| error.headers.as_ref()?.get(name)?.to_str().ok()?.trim().parse::<u64>().ok();
    let reset = error.rate_limit_reset.filter(|_| number("x-ratelimit-remaining") == Some(0));
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let is_limit = error.status_code == StatusCode::TOO_MANY_REQUESTS || error.message.contains("rate limit");
    (number("retry-after").map(Duration::from_secs))
        .or(reset.map(|reset| Duration::from_secs(reset).saturating_sub(now)))
        .or(is_limit.then_some(RATE_LIMIT_BACKOFF))
}

/// A reply whose body, which may be empty, is not read.
struct Unread;

impl FromResponse for Unread {
    async fn from_response<B: Send>(_: http::Response<B>) -> octocrab::Result<Self> {
        Ok(Self)
    }
}

/// The outer errors of an HTTP client repeat the address and carry backtraces.
fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).last().map(ToString::to_string).unwrap_or_default()
}
