//! IDA* with additive pattern databases.

mod cut;
mod region;

use search_core::heuristic::Additive;
use search_core::{Algorithm, Guarantee, Heuristic, Meter, Outcome, Search, Stop, Watch};

use self::region::Region;
use super::Arena;
use super::space::{self, Packed, Small, Space};
use super::state::{Scene, State};
use crate::Direction;

/// How much to invest in one attempt.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    /// The most tiles in a region. A table has `3^n * (n + 1)` entries.
    pub(super) region_tiles: usize,
    pub(super) cuts: usize,
    /// The states that IDA* remembers.
    pub(super) memory: usize,
    pub(super) nodes: u64,
}

/// The greatest of the cuts' estimates.
struct Cuts(Vec<Additive<Region>>);

impl Heuristic<Packed<Small>> for Cuts {
    #[inline]
    fn estimate(&self, state: &Packed<Small>) -> u32 {
        self.0
            .iter()
            .map(|cut| cut.estimate(state))
            .max()
            .unwrap_or(0)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}

fn tables(arena: &Arena, stage: Stage, meter: &mut Meter) -> Result<Cuts, Stop> {
    let cuts = cut::best(arena, stage.region_tiles, stage.cuts).into_iter();
    let build = |cut: Vec<Small>| {
        Additive::build(
            cut.into_iter().map(|tiles| Region::new(arena, tiles)),
            meter,
        )
    };
    cuts.map(build).collect::<Result<_, _>>().map(Cuts)
}

/// Looks for a solution of at most `max_cost` steps, on an arena whose state is [`Small`].
pub(super) fn search(
    arena: &Arena,
    stage: Stage,
    max_cost: u32,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Outcome<Vec<Direction>> {
    let free = meter.memory_left();
    let outcome = match tables(arena, stage, meter) {
        Ok(tables) => {
            let search = Search::new(Space::<Small>::new(arena))
                .heuristic(tables)
                .algorithm(Algorithm::IdaStar);
            let mut search = search
                .observe(Scene::whole(arena, 0).relay(watch, |tile| tile))
                .max_cost(max_cost)
                .transpositions(stage.memory.min(meter.memory_left() / 128));
            space::steps(meter.at_most(stage.nodes, |meter| search.run_metered(meter)))
        }
        Err(stop) => Outcome::stopped(stop, None, 0, meter.stats()),
    };
    meter.release(free - meter.memory_left());
    outcome
}

#[cfg(test)]
mod tests {
    use search_core::Budget;
    use search_core::heuristic::{Check, check};

    use super::*;
    use crate::Generator;

    #[test]
    fn the_tables_never_overestimate() {
        for (seed, (rows, columns)) in (0..).zip([(2, 4), (1, 8), (3, 3)]) {
            let arena = Arena::new(
                &Generator::new()
                    .size(rows, columns)
                    .seed(seed)
                    .generate()
                    .unwrap(),
            );
            let stage = Stage {
                region_tiles: 5,
                cuts: 2,
                memory: 0,
                nodes: 0,
            };
            let tables = tables(&arena, stage, &mut Budget::unlimited().start()).unwrap();
            let space = Space::<Small>::new(&arena);
            assert_eq!(
                check(&space, &tables, &Budget::unlimited()),
                Ok(Check::Holds)
            );
            assert!(tables.estimate(&space.start()) > arena.wrong_tiles());
        }
    }
}
