//! Bringing a puzzle: samples, the generators and uploads.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use common::page::Settings;
use futures_util::StreamExt;
use serde::Serialize;
use serde_json::json;

use super::failure::Failure;
use super::workers::Leash;
use super::{App, Playground};
use crate::model::{Kind, Loaded};

/// One byte more than the libraries take, so that it is they who refuse a file, and say why.
pub(super) const UPLOAD_BYTES: usize = puzzle_io::MAX_FILE_BYTES + 1;
const GENERATING: Duration = Duration::from_secs(30);

#[derive(Serialize)]
pub(super) struct Stored {
    id: u64,
    #[serde(flatten)]
    loaded: Loaded,
}

impl Playground {
    fn kind(&self, id: &str) -> Result<&Kind, Failure> {
        (self.kinds.iter().find(|kind| kind.about.id == id))
            .ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, "there is no such kind of puzzle"))
    }
}

pub(super) async fn catalog(State(app): App) -> Response {
    Json(json!({"kinds": app.kinds, "upload_bytes": UPLOAD_BYTES})).into_response()
}

pub(super) async fn sample(
    State(app): App,
    Path((kind, place)): Path<(String, usize)>,
) -> Result<&'static [u8], Failure> {
    let sample = app.kind(&kind)?.samples.get(place);
    Ok(sample.context("there is no such sample")?.bytes)
}

pub(super) async fn generate(
    State(app): App,
    Path(kind): Path<String>,
    Query(settings): Query<Settings>,
) -> Result<String, Failure> {
    let (generate, leash) = (app.kind(&kind)?.generate, Leash::default());
    let budget = leash.budget(GENERATING);
    let worker = app.searching.hire().await?;
    let generate = move || generate(settings, budget).context("no puzzle was made");
    worker.run(generate).await
}

pub(super) async fn read(
    State(app): App,
    Path(kind): Path<String>,
    Query(settings): Query<Settings>,
    body: Body,
) -> Result<Json<Stored>, Failure> {
    let read = app.kind(&kind)?.read;
    // The worker comes first, so that only so many uploads are in memory.
    let worker = app.reading.hire().await?;
    let bytes = upload(body).await?;
    let loaded = worker.run(move || read(&bytes, &settings)).await?;
    Ok(Json(Stored {
        id: app.boards.add(Arc::clone(&loaded.board)),
        loaded,
    }))
}

/// The first [`UPLOAD_BYTES`] of `body`.
async fn upload(body: Body) -> anyhow::Result<Vec<u8>> {
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    while bytes.len() < UPLOAD_BYTES
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.context("the upload broke off")?;
        bytes.extend_from_slice(&chunk[..chunk.len().min(UPLOAD_BYTES - bytes.len())]);
    }
    Ok(bytes)
}
