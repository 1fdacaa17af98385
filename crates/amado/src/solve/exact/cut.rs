//! Cutting an arena into regions with short borders.
//!
//! A step across a border may give a tile any color, as far as the tables know. So the fewer tiles
//! lie on one, the nearer the estimate is to the truth.

use rand::{RngExt, SeedableRng};
use search_core::sampling::Random;

use search_core::bits::BitSet;

use crate::solve::Arena;
use crate::solve::space::Small;

/// Random cuts that are grown for each tile that a region may have.
const TRIES_PER_TILE: usize = 16;

/// Up to `count` cuts, each a list of sets of tiles. Later ones avoid the borders of earlier ones.
pub(super) fn best(arena: &Arena, region_tiles: usize, count: usize) -> Vec<Vec<Small>> {
    let beside: Vec<Small> = (0..arena.len())
        .map(|tile| Small::from_members(arena.len(), arena.neighbors(tile)))
        .collect();
    let rng = &mut Random::seed_from_u64(0);
    let tries = (0..TRIES_PER_TILE * region_tiles).map(|_| grow(&beside, region_tiles, rng));
    let mut tries: Vec<_> = tries.map(|cut| (border(&beside, &cut), cut)).collect();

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
fn border(beside: &[Small], cut: &[Small]) -> Small {
    let tiles = cut.iter().flat_map(|region| {
        region
            .members()
            .filter(move |&tile| !beside[tile].is_subset(region))
    });
    Small::from_members(beside.len(), tiles)
}

/// Grows regions of about one size, each by the free tile that most shortens its border.
fn grow(beside: &[Small], region_tiles: usize, rng: &mut Random) -> Vec<Small> {
    let mut free = Small::from_members(beside.len(), 0..beside.len());
    let mut cut = Vec::new();
    for regions_left in (1..=beside.len().div_ceil(region_tiles)).rev() {
        let left = free.len();
        let least = left
            .saturating_sub((regions_left - 1) * region_tiles)
            .max(left / regions_left);
        let size = (least + rng.random_range(0..2_u32) as usize)
            .min(region_tiles)
            .min(left);
        let mut region = Small::empty(beside.len());
        for _ in 0..size {
            let mut gain = |tile: usize| {
                let [joined, exposed] =
                    [region, free].map(|set| beside[tile].intersection(&set).len() as u32);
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
