//! A lower bound for boards that are too large for a proof.
//!
//! It is the sum that the pattern databases give, for the start alone. So no table is filled: each
//! region's one pattern is searched, which lets regions be larger. The cut into regions is then
//! changed at random, and each change is kept unless it lowers the sum.

mod region;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use search_core::sampling::Random;
use search_core::{Meter, Search, Stop};

use self::region::{MOST_TILES, Region};
use super::Arena;

/// The tiles of each of the first regions.
const FIRST_TILES: usize = 12;
/// The nodes for one region at first. They rise with those spent, as the easy gains run out. A search
/// that they cut short still gives a bound.
const FIRST_NODES: u64 = 800;

/// A cut of the arena into regions, with what each costs if the cursor must leave it.
struct Patchwork<'a> {
    arena: &'a Arena,
    regions: Vec<(Vec<usize>, u32)>,
    region_of: Vec<usize>,
    random: Random,
    region_nodes: u64,
}

/// A lower bound on the steps, from about so many `nodes`, or fewer once the work `is_over`.
///
/// # Errors
/// If the time is used up, or the search is canceled.
pub(super) fn bound(
    arena: &Arena,
    nodes: u64,
    is_over: impl Fn(&Meter) -> bool,
    meter: &mut Meter,
) -> Result<u32, Stop> {
    bound_by_regions(arena, MOST_TILES, nodes, &is_over, meter)
}

fn bound_by_regions(
    arena: &Arena,
    most_tiles: usize,
    nodes: u64,
    is_over: &dyn Fn(&Meter) -> bool,
    meter: &mut Meter,
) -> Result<u32, Stop> {
    let end = meter.expanded().saturating_add(nodes);
    let is_over = |meter: &Meter| meter.expanded() >= end || is_over(meter);
    let mut patchwork = Patchwork {
        arena,
        regions: Vec::new(),
        region_of: vec![usize::MAX; arena.len()],
        region_nodes: FIRST_NODES,
        random: Random::seed_from_u64(0),
    };
    let mut unplaced = 0;
    for tile in 0..arena.len() {
        if patchwork.region_of[tile] != usize::MAX {
            continue;
        }
        if is_over(meter) {
            unplaced += u32::from(arena.colors[tile] != arena.goal[tile]);
        } else {
            let tiles = patchwork.grown(tile, FIRST_TILES.min(most_tiles), &[usize::MAX]);
            let cost = patchwork.cost(&tiles, false, meter)?;
            patchwork.regions.push((Vec::new(), 0));
            patchwork.set(patchwork.regions.len() - 1, tiles, cost);
        }
    }
    // Few nodes are spent on small regions, so the tries are limited too.
    for _ in 0..nodes / 100 {
        if is_over(meter) {
            break;
        }
        let spent = meter.expanded() + nodes - end;
        patchwork.region_nodes = FIRST_NODES.max(spent / (2 * arena.len() as u64));
        patchwork.try_change(most_tiles, meter)?;
    }
    Ok(unplaced + patchwork.total(meter)?)
}

impl Patchwork<'_> {
    fn cost(
        &mut self,
        tiles: &[usize],
        may_end_inside: bool,
        meter: &mut Meter,
    ) -> Result<u32, Stop> {
        let region = Region::new(self.arena, tiles, may_end_inside);
        let mut search = Search::new(&region).admissible(|&pattern| region.estimate(pattern));
        let outcome = meter.at_most(self.region_nodes, |meter| search.run_metered(meter));
        let outcome = outcome.expect("steps cost 1, and estimates are counts");
        match outcome.stop() {
            Some(stop @ (Stop::TimeLimit | Stop::Canceled)) => Err(stop),
            _ => Ok(outcome.lower_bound().min(u32::from(u16::MAX))),
        }
    }

    fn set(&mut self, region: usize, tiles: Vec<usize>, cost: u32) {
        for &tile in &tiles {
            self.region_of[tile] = region;
        }
        self.regions[region] = (tiles, cost);
    }

    /// A compact set of up to `size` tiles around `first`, from those of some `regions`.
    fn grown(&mut self, first: usize, size: usize, regions: &[usize]) -> Vec<usize> {
        let mut tiles = vec![first];
        while tiles.len() < size {
            let is_free =
                |tile: &usize| regions.contains(&self.region_of[*tile]) && !tiles.contains(tile);
            let beside = tiles.iter().flat_map(|&tile| self.arena.neighbors(tile));
            let gain = |tile: usize| {
                let inside = self
                    .arena
                    .neighbors(tile)
                    .filter(|next| tiles.contains(next))
                    .count();
                (inside as u32 * 8 + self.random.random_range(0..10), tile)
            };
            let Some((_, tile)) = beside.filter(is_free).map(gain).max() else {
                break;
            };
            tiles.push(tile);
        }
        tiles
    }

    /// Moves some or all of one region's tiles to another that touches it.
    fn try_change(&mut self, most_tiles: usize, meter: &mut Meter) -> Result<(), Stop> {
        let tile = self.random.random_range(0..self.arena.len() as u32) as usize;
        let from = self.region_of[tile];
        let others = self.arena.neighbors(tile).map(|next| self.region_of[next]);
        let others: Vec<usize> = others.filter(|&region| region != from).collect();
        let Some(&to) = others.choose(&mut self.random) else {
            return Ok(());
        };
        let size = *[1, 1, 2, 3, 5, 8, MOST_TILES]
            .choose(&mut self.random)
            .unwrap_or(&1);
        let moved = self.grown(tile, size, &[from]);
        let gaining = [&self.regions[to].0[..], &moved].concat();
        if gaining.len() > most_tiles {
            return Ok(());
        }
        let mut losing = self.regions[from].0.clone();
        losing.retain(|tile| !moved.contains(tile));
        let costs = [
            self.cost(&losing, false, meter)?,
            self.cost(&gaining, false, meter)?,
        ];
        if costs[0] + costs[1] >= self.regions[from].1 + self.regions[to].1 {
            self.set(from, losing, costs[0]);
            self.set(to, gaining, costs[1]);
        }
        Ok(())
    }

    /// The sum of the costs, less the most that ending in one region saves.
    fn total(&mut self, meter: &mut Meter) -> Result<u32, Stop> {
        let (mut sum, mut saved) = (0, 0);
        for (tiles, cost) in std::mem::take(&mut self.regions) {
            sum += cost;
            saved = saved.max(cost.saturating_sub(self.cost(&tiles, true, meter)?));
        }
        Ok(sum - saved)
    }
}

#[cfg(test)]
mod tests {
    use search_core::{Algorithm, Budget};

    use super::*;
    use crate::Generator;
    use crate::solve::packed::Small;
    use crate::solve::space::Space;

    #[test]
    fn the_bound_is_never_above_the_fewest_steps() {
        let mut gained = 0;
        for seed in 0..60 {
            let (rows, columns) = [(1, 9), (2, 5), (3, 3), (3, 4)][seed as usize % 4];
            let puzzle = Generator::new().size(rows, columns).seed(seed).generate();
            let arena = Arena::new(&puzzle.unwrap());
            let mut search = Search::new(Space::<Small>::new(&arena)).algorithm(Algorithm::Bfs);
            let fewest = search.run().unwrap().cost().unwrap();
            for most_tiles in [3, 5, 8, 12] {
                let meter = &mut Budget::unlimited().start();
                let bound =
                    bound_by_regions(&arena, most_tiles, 20_000, &|_| false, meter).unwrap();
                assert!(bound <= fewest, "seed {seed}, regions of {most_tiles}");
                gained += u32::from(bound > arena.wrong_tiles());
            }
        }
        assert!(gained > 120, "{gained} of 240");
    }
}
