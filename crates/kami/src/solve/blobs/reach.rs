//! The tables behind the reach bound: how far a number of moves can take a blob.

use search_core::bits::BitSet;
use search_core::{Meter, Stop};

use super::map::Map;

/// A set for each color and region, at `color * regions + region`.
type Table<B> = Vec<B>;

pub(super) struct Reach<B> {
    regions: usize,
    /// `near[k][c, x]`: the regions that touch, or are in, some blob of color `c` that holds `x`
    /// and costs at most `k`, if the blob had only to link those two. This is the two-point linking
    /// problem, which is polynomial. Such a blob grows at both its ends.
    near: Vec<Table<B>>,
    /// `sources[k][c, t]`: the regions from which a blob of color `c` can get to `t` for `k` more.
    sources: Vec<Table<B>>,
    /// `hurdles[k][c]`: those of `sources[k][c, _]` that rule something out, and contain no other.
    hurdles: Vec<Vec<Vec<B>>>,
    /// At `[t / 64][c * regions + v][t % 64]`: the least `k` for which `v` is in `sources[k][c, t]`,
    /// and 0 past the last region.
    costs: Vec<Vec<[u8; 64]>>,
}

impl<B: BitSet> Reach<B> {
    pub(super) fn new(regions: usize, colors: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let rows = regions.saturating_mul(colors);
        meter.reserve(rows.saturating_mul(regions.next_multiple_of(64)))?;
        let mut costs = Vec::new();
        for first in (0..regions).step_by(64) {
            meter.poll()?;
            let unknown = std::array::from_fn(|t| if first + t < regions { u8::MAX } else { 0 });
            let mut table = Vec::new();
            (table.try_reserve_exact(rows)).map_err(|_| Stop::MemoryLimit)?;
            table.resize(rows, unknown);
            costs.push(table);
        }
        Ok(Self {
            regions,
            near: Vec::new(),
            sources: Vec::new(),
            hurdles: Vec::new(),
            costs,
        })
    }

    /// A blob of `color` with `left` moves to go must meet each of these sets. The smallest is first.
    #[inline]
    pub(super) fn hurdles(&self, color: usize, left: u32) -> &[B] {
        self.hurdles
            .get(left as usize)
            .map_or(&[], |by_color| &by_color[color])
    }

    /// The sum of `k * (k + 1)` over all regions, where `k` is what it costs a blob of `color` to get
    /// there from the nearest of `members`, as far as is tabulated.
    #[inline(always)]
    pub(super) fn remoteness(&self, color: usize, members: &[u32]) -> i64 {
        let mut sum = 0;
        for table in &self.costs {
            let (rows, mut least) = (&table[color * self.regions..], [u8::MAX; 64]);
            for &member in members {
                let row = &rows[member as usize];
                least = std::array::from_fn(|target| least[target].min(row[target]));
            }
            let squares = least.iter().map(|&k| u32::from(k) * (u32::from(k) + 1));
            sum += i64::from(squares.sum::<u32>());
        }
        sum
    }

    /// Tabulates every cost up to `max_cost`, or until everything can be reached from everywhere.
    pub(super) fn extend(
        &mut self,
        map: &Map<B>,
        max_cost: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let is_complete = |hurdles: &Vec<Vec<B>>| hurdles.iter().all(Vec::is_empty);
        while self.hurdles.len() <= max_cost as usize
            && !self.hurdles.last().is_some_and(is_complete)
        {
            let set_bytes = size_of::<B>() + map.everything.heap_bytes();
            meter.reserve(3 * map.colors() * map.len() * set_bytes)?;
            let near = self.next_near(map, meter)?;
            self.near.truncate(self.sources.len());
            self.near.push(near);
            let sources = self.next_sources(map, meter)?;
            self.note_costs(&sources, meter)?;
            let by_color = sources
                .chunks(map.len())
                .map(|sets| minimal(sets, &map.everything, meter));
            self.hurdles.push(by_color.collect::<Result<_, _>>()?);
            self.sources.push(sources);
        }
        Ok(())
    }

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

    fn next_sources(&self, map: &Map<B>, meter: &mut Meter) -> Result<Table<B>, Stop> {
        let alone = |_, region| B::from_members(map.len(), [region]);
        self.next_table(map, &self.sources, 0, alone, meter)
    }

    /// The table after `earlier`. Both kinds of set grow in the same three ways: by a repaint, by a
    /// join with a blob that links two regions, and by absorbing regions of their own color.
    /// The joins start from the set at cost `first_join`.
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
                let place = color * regions + region;
                let mut set = at_no_cost(color, region);
                if let Some(last) = earlier.last() {
                    last[region..]
                        .iter()
                        .step_by(regions)
                        .for_each(|before| set.add_all(before));
                }
                for spent in first_join..cost {
                    if set == map.everything {
                        break;
                    }
                    // What was reached for less has been joined from already, with more to spend.
                    let reached = match spent.checked_sub(1) {
                        Some(less) => earlier[spent][place].difference(&earlier[less][place]),
                        None => earlier[spent][place].clone(),
                    };
                    let links = &self.near[cost - spent][color * regions..][..regions];
                    reached.members().for_each(|end| set.add_all(&links[end]));
                }
                table.push(set.union(&map.surround(&set.intersection(&map.of_color[color]))));
            }
        }
        Ok(table)
    }

    fn note_costs(&mut self, sources: &Table<B>, meter: &mut Meter) -> Result<(), Stop> {
        let cost = u8::try_from(self.sources.len()).unwrap_or(u8::MAX);
        for (place, set) in sources.iter().enumerate() {
            meter.tick()?;
            let (color, target) = (place / self.regions, place % self.regions);
            let fresh = self
                .sources
                .last()
                .map_or_else(|| set.clone(), |last| set.difference(&last[place]));
            for region in fresh.members() {
                self.costs[target / 64][color * self.regions + region][target % 64] = cost;
            }
        }
        Ok(())
    }
}

/// The sets that are not `everything` and contain no other, smallest first.
fn minimal<B: BitSet>(sets: &[B], everything: &B, meter: &mut Meter) -> Result<Vec<B>, Stop> {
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
