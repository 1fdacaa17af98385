//! An island as bit sets.

use search_core::bits::BitSet;
use search_core::{Meter, Stop};

use crate::solve::island::Island;

/// The regions of an island, their starting colors and their neighbors.
pub(super) struct Map<B> {
    pub(super) color_of: Vec<usize>,
    /// For each color, the regions that have it at the start.
    pub(super) of_color: Vec<B>,
    /// For each region, itself and its neighbors.
    pub(super) around: Vec<B>,
    pub(super) everything: B,
}

impl<B: BitSet> Map<B> {
    pub(super) fn new(island: &Island, meter: &mut Meter) -> Result<Self, Stop> {
        let (count, color_of) = (island.len(), island.puzzle.colors().to_vec());
        let everything = B::from_members(count, 0..count);
        meter
            .reserve((count + island.colors.len()) * (size_of::<B>() + everything.heap_bytes()))?;
        let of_color = |color| {
            B::from_members(
                count,
                (0..count).filter(|&region| color_of[region] == color),
            )
        };
        let around = |region| {
            let neighbors = island.puzzle.neighbors(region).iter().copied();
            meter
                .tick()
                .map(|()| B::from_members(count, neighbors.chain([region])))
        };
        Ok(Self {
            of_color: (0..island.colors.len()).map(of_color).collect(),
            around: (0..count).map(around).collect::<Result<_, _>>()?,
            color_of,
            everything,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.color_of.len()
    }

    pub(super) fn colors(&self) -> usize {
        self.of_color.len()
    }

    /// `regions` and their neighbors.
    #[inline]
    pub(super) fn with_neighbors(&self, regions: &B) -> B {
        let mut near = regions.clone();
        for region in regions.members() {
            near.add_all(&self.around[region]);
        }
        near
    }
}
