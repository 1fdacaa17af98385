//! The routes. They are the page's own, and `docs/playground.md` lists them.

mod assets;
mod boards;
mod failure;
mod games;
mod guard;
#[cfg(test)]
mod released;
mod searches;
mod store;
#[cfg(test)]
mod tests;
mod workers;

use std::sync::{Arc, Mutex};

use axum::routing::{get, post};
use axum::{Router, middleware};
use common::page::Game;
use search_core::CancelToken;

use self::store::Store;
use self::workers::Workers;
use crate::model::{Board, Kind, Run};

/// Everything that the server holds.
struct Playground {
    kinds: Vec<Kind>,
    boards: Store<dyn Board>,
    stoppers: Store<CancelToken>,
    runs: Store<dyn Run>,
    games: Store<Mutex<Box<dyn Game>>>,
    /// For solving, generating and hints, which take seconds and up to 512 MB each.
    searching: Workers,
    reading: Workers,
    drawing: Workers,
}

type App = axum::extract::State<Arc<Playground>>;

const MOST_SEARCHES: usize = 4;

/// The server for requests to `port` on this computer.
pub(crate) fn router(port: u16) -> Router {
    let playground = Playground {
        kinds: crate::puzzles::all(),
        boards: Store::new("puzzle", 256),
        stoppers: Store::new("search", 64),
        runs: Store::new("answer", 128),
        games: Store::new("game", 32),
        searching: Workers::impatient(MOST_SEARCHES),
        reading: Workers::patient(2),
        drawing: Workers::patient(4),
    };
    Router::new()
        .route("/api/puzzles", get(boards::catalog))
        .route("/api/puzzles/{kind}/samples/{place}", get(boards::sample))
        .route("/api/puzzles/{kind}/generate", post(boards::generate))
        .route("/api/puzzles/{kind}/read", post(boards::read))
        .route("/api/boards/{id}/solve", post(searches::solve))
        .route("/api/boards/{id}/games", post(games::start))
        .route("/api/searches", get(searches::running))
        .route("/api/searches/{id}/stop", post(searches::stop))
        .route("/api/runs/{id}/steps/{made}", get(searches::frame))
        .route("/api/runs/{id}/explored/{place}", get(searches::explored))
        .route("/api/runs/{id}/sheet.svg", get(searches::svg))
        .route("/api/runs/{id}/sheet.png", get(searches::png))
        .route("/api/games/{id}", post(games::act))
        .fallback(get(assets::serve))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(Arc::new(playground))
}
