//! IDA* with additive pattern databases.

mod cut;
mod guided;
mod region;

use search_core::heuristic::{Abstraction, Additive};
use search_core::{Meter, Outcome, SplitIdaStar, Stop, Watch};

use self::guided::{Cut, Guided, MOST_CUTS, StoredEstimate};
use self::region::Region;
use super::Arena;
use super::space::Space;
use super::state::{State, Subproblem};
use crate::Direction;

/// About twice the size of an entry in the transposition table, which leaves the search room.
const BYTES_PER_TRANSPOSITION: usize = 128;

/// How much to invest in one attempt.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    /// The most tiles in a region: at most 12. A table has `3^n * (n + 1)` entries.
    pub(super) region_tiles: usize,
    /// How many different cuts into regions get tables. The estimate is the greatest of theirs.
    pub(super) cuts: usize,
    /// The size of IDA*'s transposition table. Repeated states are mostly recent ones, so a table
    /// that fits in the processor's cache does best.
    pub(super) transpositions: usize,
    /// The subtrees that threads can share.
    pub(super) subtrees: usize,
    /// The nodes after which the attempt is given up.
    pub(super) nodes: u64,
}

/// Builds the tables of as many of the stage's cuts as there is room for.
fn guided<'a>(arena: &'a Arena, stage: Stage, meter: &mut Meter) -> Result<Guided<'a>, Stop> {
    let (mut cuts, mut bytes) = (Vec::new(), 0);
    for cut in cut::best(arena, stage.region_tiles, stage.cuts.min(MOST_CUTS)) {
        let regions: Vec<_> = cut
            .into_iter()
            .map(|tiles| Region::new(arena, tiles))
            .collect();
        bytes += regions.iter().map(Region::size).sum::<usize>();
        if cuts.is_empty() || bytes <= meter.memory_left() {
            cuts.push(regions);
        }
    }
    let cuts = Additive::build_each(cuts, meter)?
        .into_iter()
        .map(Cut::new)
        .collect();
    let space = Space::new(arena);
    Ok(Guided { space, cuts })
}

/// Looks for a solution of at most `max_cost` steps, on an arena whose state is [`Small`](super::packed::Small).
pub(super) fn search(
    arena: &Arena,
    stage: Stage,
    max_cost: u32,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Outcome<Vec<Direction>> {
    let free = meter.memory_left();
    let outcome = match guided(arena, stage, meter) {
        Ok(problem) => {
            let transpositions = meter.memory_left() / BYTES_PER_TRANSPOSITION;
            let search = SplitIdaStar::new(stage.subtrees)
                .max_cost(max_cost)
                .transpositions(stage.transpositions.min(transpositions));
            let mut observer = Subproblem::whole(arena, 0).relay(watch, |tile| tile);
            let watch = &mut Watch::new(&mut observer);
            let found = meter.at_most(stage.nodes, |meter| {
                search.run(&problem, &StoredEstimate, meter, watch)
            });
            found.expect("steps cost 1, and estimates are counts")
        }
        Err(stop) => Outcome::stopped(stop, None, 0, meter.stats()),
    };
    meter.release(free - meter.memory_left());
    outcome
}
