//! The search over the blobs of one island.

mod costs;
mod growth;
mod map;
mod plan;
mod reach;

use search_core::bits::{BitSet, Boxed, Inline};
use search_core::layered::{LayeredSearch, SetState, Supersets};
use search_core::{Meter, Stop, Watch};

use self::growth::{Blob, Growth};
use self::map::Map;
use self::reach::ReachTables;
use super::State;
use super::island::Island;
use super::knowledge::Knowledge;

/// What one search is to do.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    /// `None` for an exhaustive search.
    pub(super) width: Option<usize>,
    /// The most that the partner, the cheaper blob of a join, may cost. 0 allows no joins.
    pub(super) max_partner_cost: u32,
    pub(super) max_cost: u32,
    /// Whether to find every final color that a shortest solution can end in.
    pub(super) every_color: bool,
}

/// Searches one island. The trait hides the type of its bit sets, which depends on the island's
/// size.
pub(super) trait Searcher {
    /// Adds what the pass finds to `known`. Returns `Ok` if the pass ended at a goal, and otherwise
    /// why it stopped.
    fn run(
        &mut self,
        pass: Pass,
        island: &Island,
        known: &mut Knowledge,
        meter: &mut Meter,
        watch: &mut Watch<'_, State>,
    ) -> Result<(), Stop>;
}

pub(super) fn searcher(island: &Island, meter: &mut Meter) -> Result<Box<dyn Searcher>, Stop> {
    // Each kind of set is another copy of the search to compile. Three words hold every level of
    // the game, so all larger islands share two kinds.
    match island.len().div_ceil(64) {
        ..=1 => searcher_with::<Inline<1>>(island, meter),
        2 => searcher_with::<Inline<2>>(island, meter),
        3 => searcher_with::<Inline<3>>(island, meter),
        4..=8 => searcher_with::<Inline<8>>(island, meter),
        _ => searcher_with::<Boxed>(island, meter),
    }
}

fn searcher_with<B: BitSet>(island: &Island, meter: &mut Meter) -> Result<Box<dyn Searcher>, Stop> {
    let reach = ReachTables::new(island.len(), island.colors.len(), meter)?;
    let map = Map::<B>::new(island, meter)?;
    Ok(Box::new(BlobSearcher { map, reach }))
}

struct BlobSearcher<B> {
    map: Map<B>,
    reach: ReachTables<B>,
}

impl<B: BitSet> Searcher for BlobSearcher<B> {
    fn run(
        &mut self,
        pass: Pass,
        island: &Island,
        known: &mut Knowledge,
        meter: &mut Meter,
        watch: &mut Watch<'_, State>,
    ) -> Result<(), Stop> {
        self.reach.extend(&self.map, pass.max_cost, meter)?;
        let mut search = pass
            .width
            .map_or(LayeredSearch::exhaustive(), LayeredSearch::beam);
        search = search.max_cost(pass.max_cost);
        if pass.every_color {
            search = search.every_goal();
        }
        let mut growth = Growth::new(&self.map, &self.reach, pass.max_partner_cost);
        // The sieve is made for each pass, so that it holds no memory while other islands are
        // searched.
        let mut sieve = Supersets::new(island.len()).across_layers();
        let observer = watch
            .relay(|blob: &Blob<B>, cost| (island.blob(blob.set().members(), blob.color()), cost));
        let outcome = search.run_shared(&mut growth, &mut sieve, meter, observer);

        // A search that left out some joins proves nothing.
        let is_proof = pass.max_partner_cost == u32::MAX && pass.width.is_none();
        if is_proof {
            known.raise_bound(outcome.lower_bound());
        }
        if let Some(goals) = outcome.solution() {
            if is_proof && pass.every_color && outcome.stop().is_none() {
                known.limit_colors(goals.iter().map(|(_, blob)| blob.color()));
            }
            for (node, blob) in goals.iter() {
                if known.would_improve(node.cost(), blob.color())
                    && let Some((moves, color)) = plan::play(island, goals.layers(), node, meter)?
                {
                    known.add_plan(moves, color);
                }
            }
        }
        match outcome.stop() {
            // A beam that found goals has done its part, even if it may have missed others.
            Some(Stop::Incomplete) if outcome.solution().is_some() => Ok(()),
            stop => stop.map_or(Ok(()), Err),
        }
    }
}
