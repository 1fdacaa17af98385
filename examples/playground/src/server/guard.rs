//! Keeps other web sites out. Any page in the browser can send requests to loopback, and one whose
//! name is made to resolve there could read the replies too.

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

pub(super) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match foreign_header(&request, port) {
        None => next.run(request).await,
        Some(header) => (
            StatusCode::FORBIDDEN,
            format!("foreign {header}: the playground answers only its own page, at http://127.0.0.1:{port}/"),
        )
        .into_response(),
    };
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-store"),
    ] {
        (response.headers_mut()).insert(name, HeaderValue::from_static(value));
    }
    response
}

fn foreign_header(request: &Request, port: u16) -> Option<&'static str> {
    let header = |name: &str| {
        let value = request.headers().get(name)?;
        Some(value.to_str().unwrap_or_default())
    };
    let is_own = |host: &str| {
        let (name, given) = host.rsplit_once(':').unwrap_or((host, "80"));
        given.parse() == Ok(port) && (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
    };
    if !header(HOST.as_str()).is_some_and(is_own) {
        return Some("Host");
    }
    if header(ORIGIN.as_str())
        .is_some_and(|origin| !origin.strip_prefix("http://").is_some_and(is_own))
    {
        return Some("Origin");
    }
    // A picture or a link sends no Origin. A link may lead to the page, but not into the API.
    let is_from_elsewhere =
        header("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    (is_from_elsewhere && request.uri().path() != "/").then_some("Sec-Fetch-Site")
}
