//! The tables behind the reach bound: how far a number of moves can take a blob.
//!
//! They are built by dynamic programming, one cost at a time, each from those for lower costs:
//!
//! 1. `near` says how far a blob of each cost can extend from a region. Joins are made with these.
//! 2. `sources` says from where a blob can get to each target, by repaints and by such joins.
//! 3. `must_touch` keeps the sets of sources that matter. A blob that holds no source of some
//!    target cannot get there, so it cannot cover the island.

use search_core::bits::BitSet;
use search_core::{Meter, Stop};

use super::costs::Costs;
use super::map::Map;

/// A set for each color and region, at `color * regions + region`.
type Table<B> = Vec<B>;

pub(super) struct ReachTables<B> {
    regions: usize,
    /// `near[k][c, x]`: the regions that are in, or next to, some blob of color `c` that holds
    /// region `x` and costs at most `k`. Each region is considered alone, as if the blob had only
    /// to link it with `x`. That is the two-point linking problem, which takes polynomial time.
    near: Vec<Table<B>>,
    /// `sources[k][c, t]`: the regions from which a blob of color `c` can get to the target region
    /// `t` in `k` more moves.
    sources: Vec<Table<B>>,
    /// `must_touch[k][c]`: the sets `sources[k][c, t]` of all targets, except those that every blob
    /// touches, and those that contain another, since touching the smaller one is enough.
    must_touch: Vec<Vec<Vec<B>>>,
    /// For each color, region and target, the least `k` at which `sources` has that region.
    pub(super) costs: Costs,
}

impl<B: BitSet> ReachTables<B> {
    pub(super) fn new(regions: usize, colors: usize, meter: &mut Meter) -> Result<Self, Stop> {
        Ok(Self {
            regions,
            near: Vec::new(),
            sources: Vec::new(),
            must_touch: Vec::new(),
            costs: Costs::new(regions, colors, meter)?,
        })
    }

    /// A blob of `color` can finish in `left` moves only if it shares a region with each of these
    /// sets. The smallest, which is the likeliest to rule a blob out, is first.
    #[inline]
    pub(super) fn must_touch(&self, color: usize, left: u32) -> &[B] {
        self.must_touch
            .get(left as usize)
            .map_or(&[], |by_color| &by_color[color])
    }

    /// Tabulates every cost up to `max_cost`, or until everything can be reached from everywhere.
    pub(super) fn extend(
        &mut self,
        map: &Map<B>,
        max_cost: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let is_complete = |must_touch: &Vec<Vec<B>>| must_touch.iter().all(Vec::is_empty);
        while self.must_touch.len() <= max_cost as usize
            && !self.must_touch.last().is_some_and(is_complete)
        {
            let set_bytes = size_of::<B>() + map.everything.heap_bytes();
            // One table each for `near`, `sources` and `must_touch`.
            meter.reserve(3 * map.colors() * map.len() * set_bytes)?;
            let near = self.next_near(map, meter)?;
            // An earlier call may have been stopped after it added to `near`, but not to `sources`.
            self.near.truncate(self.sources.len());
            self.near.push(near);
            let sources = self.next_sources(map, meter)?;
            self.record_costs(&sources, meter)?;
            let by_color = sources
                .chunks(map.len())
                .map(|sets| minimal_sets(sets, &map.everything, meter));
            self.must_touch.push(by_color.collect::<Result<_, _>>()?);
            self.sources.push(sources);
        }
        Ok(())
    }

    /// The `near` table for the next cost.
    fn next_near(&self, map: &Map<B>, meter: &mut Meter) -> Result<Table<B>, Stop> {
        let earlier = &self.near[..self.sources.len()];
        let alone = |color, region: usize| {
            if map.color_of[region] == color {
                map.around[region].clone()
            } else {
                B::empty(map.len())
            }
        };
        let mut table = self.next_table(map, earlier, 1, alone, meter)?;
        // A region is absorbed for nothing by any blob of its own color that holds a neighbor.
        for (region, &color) in map.color_of.iter().enumerate() {
            let row = &mut table[color * map.len()..];
            let mut near = row[region].clone();
            map.around[region]
                .members()
                .for_each(|neighbor| near.add_all(&row[neighbor]));
            row[region] = near;
        }
        Ok(table)
    }

    /// The `sources` table for the next cost.
    fn next_sources(&self, map: &Map<B>, meter: &mut Meter) -> Result<Table<B>, Stop> {
        let alone = |_, region| B::from_members(map.len(), [region]);
        self.next_table(map, &self.sources, 0, alone, meter)
    }

    /// The table for the next cost, given the `earlier` tables for all lower costs. `near` and
    /// `sources` grow in the same three ways, which are marked below. `at_no_cost` gives the set
    /// for a color and a region before any move, and joins extend the sets that cost at least
    /// `first_join`.
    fn next_table(
        &self,
        map: &Map<B>,
        earlier: &[Table<B>],
        first_join: usize,
        at_no_cost: impl Fn(usize, usize) -> B,
        meter: &mut Meter,
    ) -> Result<Table<B>, Stop> {
        let (regions, cost) = (map.len(), earlier.len());
        let mut table = Vec::with_capacity(map.colors() * regions);
        for color in 0..map.colors() {
            for region in 0..regions {
                meter.tick()?;
                let index = color * regions + region;
                let mut set = at_no_cost(color, region);
                // A repaint: all that a blob of any color reached for one move less.
                if let Some(last) = earlier.last() {
                    last[region..]
                        .iter()
                        .step_by(regions)
                        .for_each(|before| set.add_all(before));
                }
                // A join: some of the cost to reach a region, and the rest for a blob that extends
                // from there.
                for before_join in first_join..cost {
                    if set == map.everything {
                        break;
                    }
                    // A region that was reached for less was covered by an earlier turn of this
                    // loop, with more left for the join.
                    let reached = match before_join.checked_sub(1) {
                        Some(less) => earlier[before_join][index].difference(&earlier[less][index]),
                        None => earlier[before_join][index].clone(),
                    };
                    let links = &self.near[cost - before_join][color * regions..][..regions];
                    reached.members().for_each(|end| set.add_all(&links[end]));
                }
                // Absorbing: regions of the blob's own color bring their neighbors within reach for
                // free.
                table.push(set.union(&map.with_neighbors(&set.intersection(&map.of_color[color]))));
            }
        }
        Ok(table)
    }

    /// Enters the next cost in `costs`, for the regions that are new in `sources`.
    fn record_costs(&mut self, sources: &Table<B>, meter: &mut Meter) -> Result<(), Stop> {
        let cost = u8::try_from(self.sources.len()).unwrap_or(u8::MAX);
        for (index, set) in sources.iter().enumerate() {
            meter.tick()?;
            let (color, target) = (index / self.regions, index % self.regions);
            let newly_reaching = self
                .sources
                .last()
                .map_or_else(|| set.clone(), |last| set.difference(&last[index]));
            for region in newly_reaching.members() {
                self.costs.set(color, region, target, cost);
            }
        }
        Ok(())
    }
}

/// The sets that are not `everything` and contain no other, smallest first.
fn minimal_sets<B: BitSet>(sets: &[B], everything: &B, meter: &mut Meter) -> Result<Vec<B>, Stop> {
    let mut sets: Vec<&B> = sets.iter().filter(|&set| set != everything).collect();
    sets.sort_by_cached_key(|set| set.len());
    let mut kept: Vec<B> = Vec::new();
    for set in sets {
        meter.tick()?;
        if !kept.iter().any(|smaller| smaller.is_subset(set)) {
            kept.push(set.clone());
        }
    }
    Ok(kept)
}
