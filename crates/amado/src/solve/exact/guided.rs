//! The game's states, each with its estimate.
//!
//! The tables are far larger than any cache, so most of the search is waiting for them. A step
//! changes one entry in each cut, and here the entries of all of a state's successors are fetched
//! together.

use std::borrow::Borrow;

use search_core::heuristic::{Abstraction, Additive};
use search_core::{Guarantee, Heuristic, Problem};

use super::region::Region;
use crate::Direction;
use crate::solve::packed::{Packed, Small};
use crate::solve::space::Space;

/// The cuts of the largest stage. A fixed limit keeps `successors` free of allocation.
pub(super) const MOST_CUTS: usize = 5;
/// Enough for the smallest regions on the largest board that is searched.
const MOST_REGIONS: usize = 8;
/// Stands for the cost of a pattern that has no solution.
const UNSOLVABLE: u8 = u8::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Estimated {
    packed: Packed<Small>,
    /// The greatest of the cuts' estimates.
    estimate: u32,
}

impl Borrow<Packed<Small>> for Estimated {
    fn borrow(&self) -> &Packed<Small> {
        &self.packed
    }
}

/// One division of the arena into regions, with a pattern database for each.
pub(super) struct Cut {
    tables: Additive<Region>,
    /// Each tile's region.
    region_of: [u8; 64],
}

impl Cut {
    pub(super) fn new(tables: Additive<Region>) -> Self {
        let region_of = std::array::from_fn(|tile| {
            let mut parts = tables.parts().iter();
            parts
                .position(|part| part.abstraction().holds(tile))
                .unwrap_or(0) as u8
        });
        Self { tables, region_of }
    }

    #[inline]
    fn cost(&self, region: usize, pattern: usize) -> u32 {
        let cost = self.tables.parts()[region].cost_of_pattern(pattern);
        cost.unwrap_or(UNSOLVABLE).into()
    }
}

/// The search problem, with states that carry their estimates.
pub(super) struct Guided<'a> {
    pub(super) space: Space<'a, Small>,
    pub(super) cuts: Vec<Cut>,
}

impl Guided<'_> {
    /// Computes an estimate from scratch. `successors` gives the same one, faster.
    fn estimated(&self, packed: Packed<Small>) -> Estimated {
        let sum = |cut: &Cut| {
            let parts = cut.tables.parts().iter().enumerate();
            parts
                .map(|(region, part)| cut.cost(region, part.abstraction().pattern(&packed)))
                .sum()
        };
        let estimate = self.cuts.iter().map(sum).max().unwrap_or(0);
        Estimated { packed, estimate }
    }
}

impl Problem for Guided<'_> {
    type State = Estimated;
    type Move = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Estimated> {
        [self.estimated(self.space.start())]
    }

    #[inline]
    fn is_goal(&self, state: &Estimated) -> bool {
        state.packed.is_goal()
    }

    #[inline]
    fn successors(&self, state: &Estimated, mut emit: impl FnMut(Direction, Estimated, u32)) {
        // Each step, the tile that it enters, and the change in that tile's offset.
        let mut steps = [const { None }; 4];
        let mut changes = [(state.packed.cursor as usize, 0); 4];
        for (slot, (direction, next, _)) in self.space.steps(&state.packed).enumerate() {
            let tile = next.cursor as usize;
            changes[slot] = (
                tile,
                i32::from(next.color(tile, 0)) - i32::from(state.packed.color(tile, 0)),
            );
            steps[slot] = Some((direction, next));
        }
        // For each cut and step: the summed cost of the regions that the cursor is outside, and the
        // region and pattern to look up for the one that it enters.
        let mut entries = [[(0, 0, 0); 4]; MOST_CUTS];
        for (cut, entries) in self.cuts.iter().zip(&mut entries) {
            let (mut colors, mut outside, mut sum) = ([0; MOST_REGIONS], [0; MOST_REGIONS], 0);
            for (region, part) in cut.tables.parts().iter().enumerate() {
                colors[region] = part.abstraction().colors(&state.packed);
                outside[region] =
                    cut.cost(region, part.abstraction().pattern_outside(colors[region]));
                sum += outside[region];
            }
            for (entry, &(tile, change)) in entries.iter_mut().zip(&changes) {
                let region = usize::from(cut.region_of[tile]);
                let pattern = (cut.tables.parts()[region].abstraction()).pattern_after_step(
                    colors[region],
                    tile,
                    change,
                );
                *entry = (sum - outside[region], region as u32, pattern as u32);
            }
        }
        // The lookups come last and together, so that their cache misses overlap.
        let mut estimates = [0; 4];
        for (cut, entries) in self.cuts.iter().zip(&entries) {
            for (estimate, &(others, region, pattern)) in estimates.iter_mut().zip(entries) {
                *estimate = (others + cut.cost(region as usize, pattern as usize)).max(*estimate);
            }
        }
        for (step, estimate) in steps.into_iter().zip(estimates) {
            if let Some((direction, packed)) = step {
                emit(direction, Estimated { packed, estimate }, 1);
            }
        }
    }
}

/// Reads the estimate that a state carries.
pub(super) struct StoredEstimate;

impl Heuristic<Estimated> for StoredEstimate {
    #[inline]
    fn estimate(&self, state: &Estimated) -> u32 {
        state.estimate
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}

#[cfg(test)]
mod tests {
    use search_core::Budget;
    use search_core::heuristic::{Check, check};

    use super::super::{Stage, guided};
    use super::*;
    use crate::Generator;
    use crate::solve::Arena;

    #[test]
    fn the_tables_never_overestimate() {
        for (seed, (rows, columns)) in (0..).zip([(2, 4), (1, 8), (3, 3)]) {
            let puzzle = Generator::new().size(rows, columns).seed(seed).generate();
            let arena = Arena::new(&puzzle.unwrap());
            let small = Stage {
                region_tiles: 5,
                cuts: 2,
                transpositions: 0,
                subtrees: 1,
                nodes: 0,
            };
            let problem = guided(&arena, small, &mut Budget::unlimited().start()).unwrap();
            assert_eq!(
                check(&problem, &StoredEstimate, &Budget::unlimited()),
                Ok(Check::Holds)
            );

            let mut state = problem.estimated(problem.space.start());
            assert!(state.estimate > arena.wrong_tiles());
            for turn in 0..500_usize {
                let mut next = Vec::new();
                problem.successors(&state, |_, state, _| next.push(state));
                for state in &next {
                    assert_eq!(*state, problem.estimated(state.packed.clone()));
                }
                state = next.swap_remove(turn * turn / 7 % next.len());
            }
        }
    }
}
