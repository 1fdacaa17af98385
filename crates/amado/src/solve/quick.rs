//! The quick solver of joaoalvesss/feup-ia, made to always end.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use search_core::sampling::Random;
use search_core::{Algorithm, Distances, Meter, Stop, Watch};

use super::{Arena, State, Subproblem, construct, obstacle, space};
use crate::Direction;

/// After this many rounds for each tile, the construction takes over. Random steps alone may wander
/// for ever.
const ROUNDS_PER_TILE: usize = 8;
/// The steps taken when the window is no help, as in the original.
const RANDOM_STEPS: usize = 3;

pub(super) fn solve(
    start: &Arena,
    seed: u64,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Result<Vec<Direction>, Stop> {
    let (mut arena, mut moves) = (start.clone(), Vec::new());
    let (mut rng, mut reached) = (Random::seed_from_u64(seed), Distances::new(start.len()));
    for _ in 0..ROUNDS_PER_TILE * start.len() {
        if arena.colors == arena.goal {
            break;
        }
        meter.expand()?;
        watch.expanded(|| (State::of(&arena), moves.len() as u32));
        let center = arena.cells[arena.cursor];
        let is_near = |&tile: &usize| {
            let cell = arena.cells[tile];
            cell.row.abs_diff(center.row) <= 1 && cell.column.abs_diff(center.column) <= 1
        };
        reached.measure([arena.cursor], |tile| arena.neighbors(tile).filter(is_near));
        let window = arena.part(reached.nearest_first().map(|(tile, _)| tile).collect());

        if window.wrong_tiles() > 0 && obstacle::within(&window).is_none() {
            let subproblem = Subproblem {
                whole: &arena,
                part: &window,
                spent: moves.len(),
            };
            let outcome = space::search(subproblem, Algorithm::WeightedAStar, meter, watch);
            outcome.stop().map_or(Ok(()), Err)?;
            let steps = outcome.into_solution().unwrap_or_default();
            arena.play(&steps);
            moves.extend(steps);
        } else {
            for _ in 0..RANDOM_STEPS {
                let step = arena
                    .exits(arena.cursor)
                    .map(|(direction, _)| direction)
                    .choose(&mut rng);
                let step = step.filter(|_| arena.colors != arena.goal);
                arena.play(step.as_slice());
                moves.extend(step);
            }
        }
    }
    moves.extend(construct::solve(&arena, meter, &mut Watch::none())?);
    Ok(moves)
}
