//! The layered Color Flood solver beside our own A*.

use anyhow::{Result, ensure};
use color_flood::solve::Algorithm;
use color_flood::{Puzzle, Solver, text};

use crate::harness::{Comparison, Group, corpus_file, race};

pub(crate) const GROUPS: &[Group] = &[Group {
    name: "flood_pc19",
    peer: "our A*, Puchert's bound",
    run: pc19,
}];

fn pc19() -> Result<Comparison> {
    let boards = text::to_text(&corpus_file("flood/boards/pc19.txt")?)?;
    let puzzles: Vec<Puzzle> = text::read_all(&boards)
        .into_iter()
        .collect::<Result<_, _>>()?;
    let proven_lengths = |algorithm| -> Option<Vec<u32>> {
        let solver = Solver::new().algorithm(algorithm);
        let outcomes = puzzles.iter().map(|puzzle| solver.solve(puzzle));
        outcomes
            .map(|outcome| outcome.cost().filter(|_| outcome.is_optimal()))
            .collect()
    };
    let (ours, peer) = race(
        || proven_lengths(Algorithm::Layered),
        || proven_lengths(Algorithm::AStar),
    );
    ensure!(
        ours.answer.is_some() && ours.answer == peer.answer,
        "the two do not prove the same lengths"
    );
    let moves: u32 = ours.answer.iter().flatten().sum();
    Ok(Comparison {
        ours: ours.time,
        peer: peer.time,
        note: format!("{} boards, {moves} moves", puzzles.len()),
    })
}
