//! Cutting an arena into regions with short borders.
//!
//! A step across a border may give a tile any color, as far as the tables know. So the fewer tiles
//! lie on one, the nearer the estimate is to the truth.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::solve::Arena;

/// Random cuts that are grown for each tile that a region may have.
const TRIES_PER_TILE: usize = 16;

/// Up to `count` cuts, each a list of sets of tiles. Later ones avoid the borders of earlier ones.
pub(super) fn best(arena: &Arena, region_tiles: usize, count: usize) -> Vec<Vec<u64>> {
    let beside: Vec<u64> = (0..arena.len())
        .map(|tile| arena.neighbors(tile).fold(0, |set, next| set | 1 << next))
        .collect();
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let tries = (0..TRIES_PER_TILE * region_tiles).map(|_| grow(&beside, region_tiles, rng));
    let mut tries: Vec<_> = tries.map(|cut| (border(&beside, &cut), cut)).collect();

    let (mut cuts, mut used) = (Vec::new(), 0);
    while cuts.len() < count {
        let badness =
            |(border, _): &&(u64, Vec<u64>)| 2 * border.count_ones() + (border & used).count_ones();
        let Some((border, cut)) = tries.iter().min_by_key(badness).cloned() else {
            break;
        };
        tries.retain(|(other, _)| *other != border);
        used |= border;
        cuts.push(cut);
    }
    cuts
}

pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// The tiles that touch another region.
fn border(beside: &[u64], cut: &[u64]) -> u64 {
    let of_region =
        |&region: &u64| members(region).filter(move |&tile| beside[tile] & !region != 0);
    cut.iter()
        .flat_map(of_region)
        .fold(0, |border, tile| border | 1 << tile)
}

/// Grows regions of about one size, each by the free tile that most shortens its border.
fn grow(beside: &[u64], region_tiles: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<u64> {
    let mut free = u64::MAX >> (64 - beside.len());
    let mut cut = Vec::new();
    for regions_left in (1..=beside.len().div_ceil(region_tiles)).rev() {
        let left = free.count_ones() as usize;
        let least = left
            .saturating_sub((regions_left - 1) * region_tiles)
            .max(left / regions_left);
        let size = (least + rng.random_range(0..2_u32) as usize)
            .min(region_tiles)
            .min(left);
        let mut region = 0;
        for _ in 0..size {
            let mut gain = |tile: usize| {
                let (joined, exposed) = (
                    (beside[tile] & region).count_ones(),
                    (beside[tile] & free).count_ones(),
                );
                16 * (4 + 2 * joined.min(1) + joined - exposed) + rng.random_range(0..24)
            };
            let tile = members(free)
                .map(|tile| (gain(tile), tile))
                .max()
                .map_or(0, |(_, tile)| tile);
            region |= 1 << tile;
            free &= !(1 << tile);
        }
        cut.extend((region != 0).then_some(region));
    }
    cut
}
