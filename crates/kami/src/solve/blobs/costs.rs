//! What it costs a blob to get from one region to another, by which a beam ranks its blobs.

use search_core::{Meter, Stop};

/// Targets are stored in groups of this many, so that vector instructions handle a group at once.
const GROUP: usize = 64;

/// For each color, the moves that a blob of that color needs to get from each region to each
/// target.
pub(super) struct Costs {
    regions: usize,
    /// At `[target / GROUP][color * regions + region][target % GROUP]`. An entry is `u8::MAX` until
    /// it is set, and 0 for the padding after the last target.
    groups: Vec<Vec<[u8; GROUP]>>,
}

impl Costs {
    pub(super) fn new(regions: usize, colors: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let rows = regions.saturating_mul(colors);
        meter.reserve(rows.saturating_mul(regions.next_multiple_of(GROUP)))?;
        let mut groups = Vec::new();
        for first in (0..regions).step_by(GROUP) {
            meter.poll()?;
            let unknown = std::array::from_fn(|t| if first + t < regions { u8::MAX } else { 0 });
            let mut group = Vec::new();
            (group.try_reserve_exact(rows)).map_err(|_| Stop::MemoryLimit)?;
            group.resize(rows, unknown);
            groups.push(group);
        }
        Ok(Self { regions, groups })
    }

    #[inline]
    pub(super) fn set(&mut self, color: usize, region: usize, target: usize, cost: u8) {
        self.groups[target / GROUP][color * self.regions + region][target % GROUP] = cost;
    }

    /// How far a blob of `color` that holds `members` is from covering the island: the sum of
    /// `k * (k + 1)` over all targets, where `k` is the cost of getting there from the nearest
    /// member.
    pub(super) fn remoteness(&self, color: usize, members: &[u32]) -> i64 {
        let mut sum = 0;
        for group in &self.groups {
            let (rows, mut least) = (&group[color * self.regions..], [u8::MAX; GROUP]);
            for &member in members {
                let row = &rows[member as usize];
                least = std::array::from_fn(|target| least[target].min(row[target]));
            }
            let squares = least.iter().map(|&k| u32::from(k) * (u32::from(k) + 1));
            sum += i64::from(squares.sum::<u32>());
        }
        sum
    }
}
