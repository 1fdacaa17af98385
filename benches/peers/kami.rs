//! The default KAMI solver beside A* with color distance.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use kami::solve::{Algorithm, Heuristic};
use kami::{Budget, Solver};

use crate::harness::{Comparison, Group, corpus_file, time};

pub(crate) const GROUPS: &[Group] = &[Group {
    name: "kami",
    peer: "A*, color distance",
    run: journey,
}];

const PEER_TIME_LIMIT: Duration = Duration::from_secs(10);

/// A* is given each level's move limit to prune with, and need not prove its answer. Ours must.
fn journey() -> Result<Comparison> {
    let text = kami::text::to_text(&corpus_file("kami/journey.jsonl")?)?;
    let peer = Solver::new()
        .algorithm(Algorithm::AStar)
        .heuristic(Heuristic::ColorDistance)
        .budget(Budget::unlimited().time(PEER_TIME_LIMIT));
    let (mut total, mut levels, mut finished, mut longer) = (Comparison::default(), 0, 0, 0);
    for puzzle in kami::text::read_all(&text) {
        let puzzle = puzzle?;
        levels += 1;
        let theirs = time(|| peer.solve(&puzzle));
        let Some(their_moves) = theirs.answer.solution() else {
            continue;
        };
        let ours = time(|| kami::solve(&puzzle));
        let our_moves = ours.answer.solution().context("no answer")?;
        puzzle.check(our_moves)?;
        puzzle.check(their_moves)?;
        ensure!(
            ours.answer.is_optimal() && our_moves.len() <= their_moves.len(),
            "level {levels} disagrees"
        );
        finished += 1;
        longer += usize::from(their_moves.len() > our_moves.len());
        total.ours += ours.time;
        total.peer += theirs.time;
    }
    total.note =
        format!("A* finishes {finished} of {levels} levels, {longer} of them above the optimum");
    Ok(total)
}
