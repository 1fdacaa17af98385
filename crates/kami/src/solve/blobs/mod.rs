//! The search over the blobs of one island.

mod growth;
mod map;
mod plan;
mod reach;

use search_core::bits::{BitSet, BitTask, with_narrowest};
use search_core::layered::{LayeredSearch, SetState, Supersets};
use search_core::{Meter, Stop, Watch};

use self::growth::{Blob, Growth};
use self::map::Map;
use self::reach::Reach;
use super::State;
use super::island::Island;
use super::knowledge::Knowledge;

/// What one search is to do.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    /// `None` for an exhaustive search.
    pub(super) width: Option<usize>,
    /// The most that the cheaper blob of a join may cost.
    pub(super) joins: u32,
    pub(super) max_cost: u32,
    /// Whether to find every final color that the least cost allows.
    pub(super) every_color: bool,
}

/// An island's tables, whatever the width of its sets.
pub(super) trait Searcher {
    /// Adds what the pass finds to `known`. It is `Ok` if it ended at a goal.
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
    struct Build<'a>(&'a Island, &'a mut Meter);

    impl BitTask for Build<'_> {
        type Output = Result<Box<dyn Searcher>, Stop>;

        fn run<B: BitSet>(self) -> Self::Output {
            let Self(island, meter) = self;
            let reach = Reach::new(island.len(), island.colors.len(), meter)?;
            Ok(Box::new(Tables::<B> {
                map: Map::new(island, meter)?,
                reach,
            }))
        }
    }
    with_narrowest(island.len(), Build(island, meter))
}

struct Tables<B> {
    map: Map<B>,
    reach: Reach<B>,
}

impl<B: BitSet> Searcher for Tables<B> {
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
        let mut growth = Growth::new(&self.map, &self.reach, pass.joins);
        // A sieve that was kept would hold its memory while other islands are searched.
        let mut sieve = Supersets::new(island.len()).across_layers();
        let observer = watch
            .relay(|blob: &Blob<B>, cost| (island.blob(blob.set().members(), blob.color()), cost));
        let outcome = search.run_observed(&mut growth, &mut sieve, meter, observer);

        // A search that left out some joins proves nothing.
        let is_proof = pass.joins == u32::MAX && pass.width.is_none();
        if is_proof {
            known.raise_bound(outcome.lower_bound());
        }
        if let Some(goals) = outcome.solution() {
            if is_proof && pass.every_color && outcome.stop().is_none() {
                known.limit_colors(goals.iter().map(|(_, blob)| blob.color()));
            }
            for (node, blob) in goals.iter() {
                if known.would_gain(node.cost(), blob.color())
                    && let Some((moves, color)) = plan::play(island, goals.layers(), node, meter)?
                {
                    known.add_plan(moves, color);
                }
            }
        }
        outcome.stop().map_or(Ok(()), Err)
    }
}
