//! Playing.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Json;
use axum::extract::{Path, Query, State};
use common::page::{Action, Settings};
use serde_json::{Value, json};

use super::App;
use super::failure::Failure;
use super::workers::Leash;
use crate::model::lock;

/// For a hint, or a plan.
const THINKING: Duration = Duration::from_secs(3);

pub(super) async fn start(
    State(app): App,
    Path(id): Path<u64>,
    Query(settings): Query<Settings>,
) -> Result<Json<Value>, Failure> {
    let board = app.boards.get(id)?;
    let worker = app.drawing.hire().await?;
    let start = move || {
        let game = board.play(&settings)?;
        let mut reply = json!(game.controls());
        reply["view"] = json!(game.view());
        reply["id"] = app.games.add(Arc::new(Mutex::new(game))).into();
        Ok(Json(reply))
    };
    worker.run(start).await
}

pub(super) async fn act(
    State(app): App,
    Path(id): Path<u64>,
    Json(action): Json<Action>,
) -> Result<Json<Value>, Failure> {
    let (game, leash) = (app.games.get(id)?, Leash::default());
    let budget = leash.budget(THINKING);
    let workers = if matches!(action, Action::Hint | Action::Complete) {
        &app.searching
    } else {
        &app.drawing
    };
    let act = move || {
        let mut game = lock(&game);
        let (message, refusal) = match game.act(action, budget) {
            Ok(message) => (message, None),
            Err(error) => (None, Some(format!("{error:#}"))),
        };
        Ok(Json(
            json!({"view": game.view(), "message": message, "refusal": refusal}),
        ))
    };
    workers.hire().await?.run(act).await
}
