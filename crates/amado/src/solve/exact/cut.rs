//! Cutting an arena into regions with short borders.
//!
//! A step across a border may give a tile any color, as far as the tables know. So the fewer tiles
//! lie on one, the nearer the estimate is to the truth.

use rand::{RngExt, SeedableRng};
use search_core::bits::BitSet;
use search_core::sampling::Random;

use crate::solve::Arena;
use crate::solve::packed::Small;

/// How many random cuts are tried, for each tile that a region may have. Larger regions have far
/// costlier tables, and so repay a longer look for a good cut.
const TRIES_PER_TILE: usize = 16;

/// Up to `count` cuts, each a list of sets of tiles. Later ones avoid the borders of earlier ones.
pub(super) fn best(arena: &Arena, region_tiles: usize, count: usize) -> Vec<Vec<Small>> {
    let neighbors: Vec<Small> = (0..arena.len())
        .map(|tile| Small::from_members(arena.len(), arena.neighbors(tile)))
        .collect();
    let rng = &mut Random::seed_from_u64(0);
    let tries = (0..TRIES_PER_TILE * region_tiles).map(|_| grow(&neighbors, region_tiles, rng));
    let mut tries: Vec<_> = tries.map(|cut| (border(&neighbors, &cut), cut)).collect();

    let (mut cuts, mut used) = (Vec::new(), Small::empty(arena.len()));
    while cuts.len() < count {
        let badness = |(border, _): &&(Small, Vec<Small>)| {
            2 * border.len() + border.intersection(&used).len()
        };
        let Some((border, cut)) = tries.iter().min_by_key(badness).cloned() else {
            break;
        };
        tries.retain(|(other, _)| *other != border);
        used.add_all(&border);
        cuts.push(cut);
    }
    cuts
}

/// The tiles that touch another region.
fn border(neighbors: &[Small], cut: &[Small]) -> Small {
    let tiles = cut.iter().flat_map(|region| {
        region
            .members()
            .filter(move |&tile| !neighbors[tile].is_subset(region))
    });
    Small::from_members(neighbors.len(), tiles)
}

/// Grows regions of about one size, each by the free tile that most shortens its border.
fn grow(neighbors: &[Small], region_tiles: usize, rng: &mut Random) -> Vec<Small> {
    let mut free = Small::from_members(neighbors.len(), 0..neighbors.len());
    let mut cut = Vec::new();
    for regions_left in (1..=neighbors.len().div_ceil(region_tiles)).rev() {
        let left = free.len();
        // Take at least an even share, and enough that the rest fit in the regions left.
        let least = left
            .saturating_sub((regions_left - 1) * region_tiles)
            .max(left / regions_left);
        let size = (least + rng.random_range(0..2_u32) as usize)
            .min(region_tiles)
            .min(left);
        let mut region = Small::empty(neighbors.len());
        for _ in 0..size {
            let mut gain = |tile: usize| {
                let [joined, exposed] =
                    [region, free].map(|set| neighbors[tile].intersection(&set).len() as u32);
                // Favor a tile with neighbors in the region and few that are free. The noise is
                // worth up to one and a half neighbors, so that the tries differ.
                16 * (4 + 2 * joined.min(1) + joined - exposed) + rng.random_range(0..24)
            };
            let tile = free
                .members()
                .map(|tile| (gain(tile), tile))
                .max()
                .map_or(0, |(_, tile)| tile);
            region.insert(tile);
            free = free.difference(&region);
        }
        cut.extend((!region.is_empty()).then_some(region));
    }
    cut
}
