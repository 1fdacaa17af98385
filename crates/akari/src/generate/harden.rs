//! Making a puzzle too hard for probing, by hill climbing.
//!
//! Such puzzles are rare: on small boards, about one minimal puzzle in ten thousand. So a puzzle is
//! changed a little at a time, and a change is kept unless it makes the hardest moment of the solve
//! easier. The goal is a moment at which no probe decides anything.

use rand::RngExt;
use rand::seq::IndexedRandom;
use search_core::Meter;
use search_core::sampling::Random;

use super::{GenerateError, Symmetry, plant};
use crate::layout::Layout;
use crate::logic::{Cause, Logic};
use crate::solve::Search;
use crate::{Cell, Puzzle, Tile};

/// The changes tried in a row without gain, before giving up on a puzzle.
const MAX_TRIES_WITHOUT_GAIN: usize = 1500;
/// One change stays within this many rows and columns of its center, so that most of the puzzle
/// keeps the difficulty that it has gained.
const CHANGE_RADIUS: usize = 2;

/// A puzzle with one solution, and how probing fares on it.
struct Candidate {
    puzzle: Puzzle,
    bulbs: Vec<Cell>,
    /// The cells still open at the hardest moment.
    open: Vec<Cell>,
    /// The share of those cells that a probe decides. At 0, probing is stuck.
    ease: f64,
}

/// A puzzle with one solution that probing cannot find; `None` if the changes led nowhere.
pub(super) fn harden(
    puzzle: Puzzle,
    symmetry: Symmetry,
    rng: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Puzzle>, GenerateError> {
    let bulbs = Search::any(&puzzle, &[], meter)?.unwrap_or_default();
    let Some(mut best) = assess(puzzle, bulbs, meter)? else {
        return Ok(None);
    };
    let mut tries = 0;
    while best.ease > 0.0 {
        let Some(&center) = best
            .open
            .choose(rng)
            .filter(|_| tries < MAX_TRIES_WITHOUT_GAIN)
        else {
            return Ok(None);
        };
        tries += 1;
        let (puzzle, bulbs) = change(&best, center, symmetry, rng, meter)?;
        if puzzle != best.puzzle
            && let Some(next) = assess(puzzle, bulbs, meter)?
            && next.ease <= best.ease
        {
            if next.ease < best.ease {
                tries = 0;
            }
            best = next;
        }
    }
    Ok(Some(best.puzzle))
}

/// Near `center`: moves a wall, lays the bulbs again, or shows and hides some numbers.
fn change(
    from: &Candidate,
    center: Cell,
    symmetry: Symmetry,
    rng: &mut Random,
    meter: &mut Meter,
) -> Result<(Puzzle, Vec<Cell>), GenerateError> {
    let (rows, columns) = (from.puzzle.rows(), from.puzzle.columns());
    let is_near = |cell: &Cell| {
        cell.row.abs_diff(center.row) <= CHANGE_RADIUS
            && cell.column.abs_diff(center.column) <= CHANGE_RADIUS
    };
    let (whites, walls): (Vec<Cell>, Vec<Cell>) = (from.puzzle.cells().filter(is_near))
        .partition(|&cell| from.puzzle.tile_at(cell) == Some(Tile::White));
    let mut tiles = from.puzzle.tiles().to_vec();
    let mut bulbs = from.bulbs.clone();
    // A placeholder for "this wall shows its number". `plant::number` fills in the right one.
    let shown = Tile::Clue(0);
    match (
        rng.random_range(0..4),
        walls.choose(rng),
        whites.choose(rng),
    ) {
        (0 | 1, Some(&old), Some(&new)) => {
            for (cell, tile) in [(old, Tile::White), (new, shown)] {
                for image in symmetry.images(cell, rows, columns) {
                    tiles[from.puzzle.index(image)] = tile;
                }
            }
        }
        (2, ..) => bulbs.retain(|bulb| !is_near(bulb)),
        _ => {
            for &wall in walls.iter().filter(|_| rng.random_ratio(1, 3)) {
                let tile = &mut tiles[from.puzzle.index(wall)];
                *tile = if *tile == Tile::Wall {
                    shown
                } else {
                    Tile::Wall
                };
            }
        }
    }
    plant::number(&Puzzle::new(rows, columns, tiles)?, &bulbs, rng, meter)
}

/// Solves the puzzle in rounds that each probe every open cell, and finds the round in which the
/// smallest share of them is decided. `None` if the solution is not unique.
fn assess(
    puzzle: Puzzle,
    bulbs: Vec<Cell>,
    meter: &mut Meter,
) -> Result<Option<Candidate>, GenerateError> {
    meter.poll()?;
    let layout = Layout::within(&puzzle, meter)?;
    let mut logic = Logic::new(&layout);
    let mut is_bulb = vec![false; layout.spots().len()];
    for spot in bulbs.iter().filter_map(|&cell| layout.spot(cell)) {
        is_bulb[spot as usize] = true;
    }
    let (mut hardest, mut ease) = (Vec::new(), f64::INFINITY);
    let mut is_consistent = logic.propagate_all().is_ok();
    if !logic.is_complete() && !Search::is_unique(&puzzle, meter)? {
        return Ok(None);
    }
    while is_consistent && !logic.is_complete() && ease > 0.0 {
        let open: Vec<_> = logic.open_spots().collect();
        let checkpoint = logic.checkpoint();
        // Only a value that is not the solution's can be refuted.
        let mut settled = Vec::new();
        for &spot in &open {
            meter.tick()?;
            settled.extend(
                logic
                    .assume(spot, !is_bulb[spot as usize])
                    .err()
                    .map(|_| spot),
            );
            logic.rewind(checkpoint);
        }
        let share = settled.len() as f64 / open.len() as f64;
        if share < ease {
            (hardest, ease) = (open, share);
        }
        for spot in settled {
            if logic.is_open(spot) {
                logic.set(spot, is_bulb[spot as usize], Cause::Given);
            }
        }
        is_consistent = logic.propagate().is_ok();
    }
    let open = hardest.into_iter().map(|spot| layout.cell(spot)).collect();
    Ok(Some(Candidate {
        puzzle,
        bulbs,
        open,
        ease,
    }))
}
