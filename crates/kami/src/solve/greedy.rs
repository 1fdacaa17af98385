//! A first answer and a first bound, in time that is linear in the size of the island.

use search_core::{Distances, Meter, Stop};

use super::island::Island;
use crate::{Move, Puzzle};

/// Some moves that solve `island`, and a lower bound.
pub(super) fn estimate(island: &Island, meter: &mut Meter) -> Result<(Vec<Move>, u32), Stop> {
    let puzzle = &island.puzzle;
    // Two sweeps find two regions that are far apart. The flood starts halfway between them.
    let (end, _) = farthest(puzzle, 0, meter)?;
    let (other_end, from_end) = farthest(puzzle, end, meter)?;
    let (_, from_other_end) = farthest(puzzle, other_end, meter)?;
    let off_center = |&region: &usize| from_end.get(region).max(from_other_end.get(region));
    let origin = (0..island.len()).min_by_key(off_center).unwrap_or(0);

    // A move removes at most one color, and shortens a path by at most 2.
    let bound =
        (island.colors.len() as u32 - 1).max(from_end.get(other_end).unwrap_or(0).div_ceil(2));
    Ok((flood(island, origin, meter)?, bound))
}

/// A region as far as any from `start`, and the distances from `start`.
fn farthest(puzzle: &Puzzle, start: usize, meter: &mut Meter) -> Result<(usize, Distances), Stop> {
    meter.tick()?;
    let mut distances = Distances::new(puzzle.colors().len());
    distances.measure([start], |region| puzzle.neighbors(region).iter().copied());
    let last = distances
        .nearest_first()
        .last()
        .map_or(start, |(region, _)| region);
    Ok((last, distances))
}

/// Always taps `origin`. It prefers a color that the move removes from the board, and then the
/// color that absorbs the most regions.
fn flood(island: &Island, origin: usize, meter: &mut Meter) -> Result<Vec<Move>, Stop> {
    let (puzzle, colors) = (&island.puzzle, island.puzzle.colors());
    // For each color, the number of its regions that neither are in the flood nor touch it.
    let mut untouched = vec![0_usize; island.colors.len()];
    for &color in colors {
        untouched[color] += 1;
    }
    // For each color, its regions that touch the flood.
    let mut frontier = vec![Vec::new(); island.colors.len()];
    let mut is_touched = vec![false; island.len()];
    is_touched[origin] = true;
    untouched[colors[origin]] -= 1;

    let (mut moves, mut absorbed) = (Vec::new(), vec![origin]);
    loop {
        meter.tick()?;
        for &next in absorbed.iter().flat_map(|&region| puzzle.neighbors(region)) {
            if !std::mem::replace(&mut is_touched[next], true) {
                frontier[colors[next]].push(next);
                untouched[colors[next]] -= 1;
            }
        }
        let choices = (0..frontier.len()).filter(|&color| !frontier[color].is_empty());
        let Some(color) =
            choices.max_by_key(|&color| (untouched[color] == 0, frontier[color].len()))
        else {
            return Ok(moves);
        };
        moves.push(Move {
            region: origin,
            color,
        });
        absorbed = std::mem::take(&mut frontier[color]);
    }
}
