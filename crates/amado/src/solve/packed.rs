//! A board and its cursor, packed into bits.

use std::hash::{Hash, Hasher};

use search_core::bits::{BitSet, Inline};

use super::arena::{Arena, color_after_step};

/// The most tiles that fit in a [`Small`] state.
pub(super) const SMALL_TILES: usize = 64;
/// A set of tiles in one machine word.
pub(super) type Small = Inline<1>;

/// `x % 3` without a division, for `x` up to 5. The `& 7` saves a bounds check.
#[inline(always)]
fn mod_3(x: u8) -> u8 {
    [0, 1, 2, 0, 1, 2, 0, 0][usize::from(x & 7)]
}

/// A state of the game. It stores each tile's *offset*, `(color - goal) mod 3`, so the wrong tiles
/// are those with any bit set, and the goal is all zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Packed<B> {
    /// The tiles whose offset is 1, and those whose offset is 2.
    pub(super) offsets: [B; 2],
    pub(super) cursor: u32,
}

/// Whole words hash several times as fast as the bytes of a slice.
impl<B: BitSet> Hash for Packed<B> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for (&one, &two) in self.offsets[0].words().iter().zip(self.offsets[1].words()) {
            hasher.write_u128(u128::from(one) << 64 | u128::from(two));
        }
        hasher.write_u32(self.cursor);
    }
}

impl<B: BitSet> Packed<B> {
    /// The arena's current state, in sets of `bits` bits, with tile `t` at bit `bit(t)`.
    pub(super) fn of(arena: &Arena, bits: usize, bit: impl Fn(usize) -> usize) -> Self {
        let with_offset = |by: u8| {
            let tiles =
                (0..arena.len()).filter(|&tile| arena.colors[tile] == (arena.goal[tile] + by) % 3);
            B::from_members(bits, tiles.map(&bit))
        };
        Self {
            offsets: [with_offset(1), with_offset(2)],
            cursor: arena.cursor as u32,
        }
    }

    /// The color of the tile at `bit`, whose goal is `goal`.
    #[inline]
    pub(super) fn color(&self, bit: usize, goal: u8) -> u8 {
        let offset =
            u8::from(self.offsets[0].contains(bit)) + 2 * u8::from(self.offsets[1].contains(bit));
        mod_3(goal + offset)
    }

    /// The state after a step from a tile of color `from` onto `tile`, which is at `bit` and whose
    /// goal color is `goal`.
    #[inline]
    pub(super) fn after(&self, from: u8, tile: usize, bit: usize, goal: u8) -> Self {
        let offset = mod_3(color_after_step(self.color(bit, goal), from) + 3 - goal);
        let mut next = self.clone();
        for (plane, is_set) in next.offsets.iter_mut().zip([offset == 1, offset == 2]) {
            let word = &mut plane.words_mut()[bit / 64];
            *word = *word & !(1 << (bit % 64)) | u64::from(is_set) << (bit % 64);
        }
        next.cursor = tile as u32;
        next
    }

    #[inline]
    pub(super) fn is_goal(&self) -> bool {
        self.offsets[0].is_empty() && self.offsets[1].is_empty()
    }
}
