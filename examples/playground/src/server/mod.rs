//! The page's files and requests, over HTTP.

mod assets;
mod guard;
#[cfg(test)]
mod released;
#[cfg(test)]
mod tests;
mod upload;
mod workers;

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, post};
use axum::{Json, Router, middleware};
use futures_util::stream;
use playground_api::{Caller, Effort, Failure, Playground, Settings, Store};
use search_core::CancelToken;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use self::upload::Uploads;
use self::workers::{Leash, Workers};

/// Everything that the server holds.
struct Server {
    playground: Arc<Playground>,
    stoppers: Store<CancelToken>,
    uploads: Uploads,
    searching: Workers,
    reading: Workers,
    drawing: Workers,
}

type App = State<Arc<Server>>;

const MOST_SEARCHES: usize = 4;
const SEARCH_MEGABYTES: usize = 512;
/// Reports that wait for a slow page. Any more are dropped, as later ones replace them.
const BACKLOG: usize = 8;

/// The server for requests to `port` on this computer.
pub(crate) fn router(port: u16) -> Router {
    let server = Server {
        playground: Arc::default(),
        stoppers: Store::new("search", 64),
        uploads: Uploads::new(),
        searching: Workers::impatient(MOST_SEARCHES),
        reading: Workers::patient(2),
        drawing: Workers::patient(4),
    };
    Router::new()
        .route("/api/searches", get(running))
        .route("/api/searches/{id}/stop", post(stop))
        .route("/api/{*path}", any(answer))
        .fallback(get(assets::serve))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(Arc::new(server))
}

/// Does a job on a thread of its own. Hanging up cancels it. A solve replies with an event a line, for
/// as long as it runs.
async fn answer(
    State(app): App,
    method: Method,
    Path(path): Path<String>,
    Query(settings): Query<Settings>,
    body: Body,
) -> Result<Response, Refusal> {
    let upload = app.uploads.receive(body).await?;
    let job = (app.playground).job(method.as_str(), &path, settings, upload.bytes())?;
    let worker = match job.effort {
        Effort::Drawing => app.drawing.hire(),
        Effort::Reading => app.reading.hire(),
        Effort::Searching | Effort::Solving => app.searching.hire(),
    };
    let (worker, leash) = (worker.await?, Leash::default());
    let (sender, lines) = mpsc::channel(BACKLOG);
    let reports = sender.clone();
    let caller = Caller {
        token: leash.0.clone(),
        megabytes: SEARCH_MEGABYTES,
        listen: Arc::new(move |line| drop(reports.try_send(line.into_bytes()))),
    };
    if job.effort != Effort::Solving {
        let reply = worker.run(move || job.run(upload.bytes(), &caller)).await?;
        return Ok(([(CONTENT_TYPE, reply.media_type)], reply.bytes).into_response());
    }

    let search = app.stoppers.add(Arc::new(leash.0.clone()));
    (caller.listen)(json!({"event": "started", "search": search}).to_string());
    drop(worker.run(move || Ok(sender.blocking_send(job.run(&[], &caller)?.bytes)?)));
    let lines = stream::unfold((lines, leash), async |(mut lines, leash)| {
        let line = [lines.recv().await?, b"\n".into()].concat();
        Some((Ok::<_, Infallible>(line), (lines, leash)))
    });
    Ok((
        [(CONTENT_TYPE, "application/x-ndjson")],
        Body::from_stream(lines),
    )
        .into_response())
}

/// Ends a search, which then reports the best that it has.
async fn stop(State(app): App, Path(id): Path<u64>) -> Result<(), Refusal> {
    app.stoppers.get(id)?.cancel();
    Ok(())
}

async fn running(State(app): App) -> Json<Value> {
    Json(json!({"running": app.searching.busy()}))
}

/// A failure, sent as plain text.
struct Refusal(Failure);

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self(failure)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Failure {
            status,
            message,
            puzzles_in_file,
        } = self.0;
        let header = puzzles_in_file.map(|count| [("puzzles-in-file", count)]);
        (
            StatusCode::from_u16(status).unwrap_or_default(),
            header,
            message,
        )
            .into_response()
    }
}
