//! Solving, and the pictures of what a search found and explored.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use common::adapter::Picture;
use common::page::Settings;
use futures_util::stream;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::App;
use super::failure::Failure;
use super::workers::Leash;
use crate::model::{Event, Run};

const MOST_SECONDS: f64 = 3600.0;
/// Reports that wait for a slow page. Any more are dropped, as later ones replace them.
const BACKLOG: usize = 8;

/// Replies with an [`Event`] a line, for as long as the search runs. Hanging up cancels it.
pub(super) async fn solve(
    State(app): App,
    Path(id): Path<u64>,
    Query(settings): Query<Settings>,
) -> Result<impl IntoResponse, Failure> {
    let (board, leash) = (app.boards.get(id)?, Leash::default());
    let budget = leash.budget(time_limit(settings.or("seconds", board.seconds())?)?);
    let worker = app.searching.hire().await?;
    let search = app.stoppers.add(Arc::new(leash.token()));
    let (sender, events) = mpsc::channel(BACKLOG);
    drop(worker.run(move || {
        let mut report = |event| drop(sender.try_send(event));
        report(Event::Started { search });
        let ending = match board.search(&settings, budget, &mut report) {
            Ok((summary, run)) => Event::Done {
                run: app.runs.add(run.into()),
                summary,
            },
            Err(error) => Event::Failed {
                message: format!("{error:#}"),
            },
        };
        drop(sender.blocking_send(ending));
        Ok(())
    }));
    let lines = stream::unfold((events, leash), async |(mut events, leash)| {
        let line = serde_json::to_string(&events.recv().await?).map(|json| json + "\n");
        Some((line, (events, leash)))
    });
    Ok((
        [(CONTENT_TYPE, "application/x-ndjson")],
        Body::from_stream(lines),
    ))
}

fn time_limit(seconds: f64) -> Result<Duration> {
    ensure!(
        seconds > 0.0 && seconds <= MOST_SECONDS,
        "the time limit must be above 0 and at most {MOST_SECONDS} seconds, not {seconds}"
    );
    Ok(Duration::from_secs_f64(seconds))
}

/// Ends a search, which then reports the best that it has.
pub(super) async fn stop(State(app): App, Path(id): Path<u64>) -> Result<(), Failure> {
    app.stoppers.get(id)?.cancel();
    Ok(())
}

pub(super) async fn running(State(app): App) -> Json<Value> {
    Json(json!({"running": app.searching.busy()}))
}

pub(super) async fn frame(
    app: App,
    Path((id, made)): Path<(u64, usize)>,
) -> Result<Json<Value>, Failure> {
    let (drawing, next) = draw(app, id, move |run| run.frame(made)).await?;
    Ok(Json(
        json!({"picture": Picture::from(drawing), "next": next}),
    ))
}

pub(super) async fn explored(
    app: App,
    Path((id, place)): Path<(u64, usize)>,
) -> Result<Json<Value>, Failure> {
    let (drawing, ordinal) = draw(app, id, move |run| run.explored(place)).await?;
    Ok(Json(
        json!({"picture": Picture::from(drawing), "ordinal": ordinal}),
    ))
}

pub(super) async fn svg(app: App, Path(id): Path<u64>) -> Result<impl IntoResponse, Failure> {
    let text = draw(app, id, |run| Ok(run.sheet()?.to_string())).await?;
    Ok(([(CONTENT_TYPE, "image/svg+xml")], text))
}

pub(super) async fn png(app: App, Path(id): Path<u64>) -> Result<impl IntoResponse, Failure> {
    let bytes = draw(app, id, |run| common::png(&run.sheet()?)).await?;
    Ok(([(CONTENT_TYPE, "image/png")], bytes))
}

async fn draw<T: Send + 'static>(
    State(app): App,
    id: u64,
    draw: impl FnOnce(&dyn Run) -> Result<T> + Send + 'static,
) -> Result<T, Failure> {
    let run = app.runs.get(id)?;
    app.drawing.hire().await?.run(move || draw(&*run)).await
}
