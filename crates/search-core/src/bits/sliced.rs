//! Bit slicing: a batch of sets, transposed, so that one instruction works on all of them.
//!
//! Think of the batch as a matrix of bits, with a row for each set and a column for each member. A
//! [`BitSet`] stores a row. A [`Sliced`] batch stores the columns, so one AND of two columns finds
//! all the sets that hold both members. A set's position in the batch is its *lane*.

use fearless_simd::{Level, Simd, SimdBase, SimdFrom, dispatch, u64x8};

use super::BitSet;
use super::set::Members;

/// One bit for each set of a [`Sliced`] batch: set `i` has bit `i % 64` of word `i / 64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
#[doc(hidden)]
pub struct Lanes(pub [u64; 8]);

impl Lanes {
    /// The most sets in a batch: the bits of the widest vector register, and of a cache line.
    pub const COUNT: usize = 512;

    /// The first `count` lanes.
    #[inline]
    pub fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| {
            match count.saturating_sub(64 * word) {
                bits @ ..64 => (1 << bits) - 1,
                _ => u64::MAX,
            }
        }))
    }

    /// The lanes whose bit is set, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        Members::new(&self.0)
    }
}

/// Up to [`Lanes::COUNT`] sets, stored by member: a member's column has a bit for each set that
/// holds it.
///
/// ```
/// use search_core::bits::{BitSet, Inline, Sliced};
///
/// let sets = [[1, 2], [2, 3]].map(|members| Inline::<1>::from_members(8, members));
/// let mut sliced = Sliced::new(8);
/// sliced.load(&sets);
/// assert_eq!(sliced.columns()[2].iter().collect::<Vec<_>>(), [0, 1]);
/// assert_eq!(sliced.columns()[3].iter().collect::<Vec<_>>(), [1]);
/// ```
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Sliced {
    level: Level,
    /// The columns, in groups of 64: one group for each word of a set.
    squares: Vec<[Lanes; 64]>,
}

impl Sliced {
    /// An empty batch, for sets of the numbers below `capacity`.
    pub fn new(capacity: usize) -> Self {
        Self {
            level: Level::new(),
            squares: vec![[Lanes::default(); 64]; capacity.div_ceil(64)],
        }
    }

    /// Replaces the batch. The lanes that are left over hold empty sets.
    ///
    /// # Panics
    /// If there are more than [`Lanes::COUNT`] sets.
    pub fn load<'a, B: BitSet>(&mut self, sets: impl IntoIterator<Item = &'a B>) {
        self.load_words(sets.into_iter().map(B::words));
    }

    /// The same, from each set's words.
    #[inline]
    pub(crate) fn load_words<'a>(&mut self, sets: impl Iterator<Item = &'a [u64]>) {
        self.columns_mut().fill(Lanes::default());
        for (lane, set) in sets.enumerate() {
            for (square, &word) in self.squares.iter_mut().zip(set) {
                square[lane % 64].0[lane / 64] = word;
            }
        }
        self.transpose_squares();
    }

    /// Kept apart from [`load`](Self::load), so that it is compiled once and not for every caller.
    #[inline(never)]
    pub(super) fn transpose_squares(&mut self) {
        dispatch!(self.level, simd => for square in &mut self.squares {
            transpose(simd, square);
        });
    }

    /// The column of each member, and empty ones up to a multiple of 64.
    #[inline]
    pub fn columns(&self) -> &[Lanes] {
        self.squares.as_flattened()
    }

    /// The columns, to change.
    #[inline]
    pub fn columns_mut(&mut self) -> &mut [Lanes] {
        self.squares.as_flattened_mut()
    }
}

/// Transposes eight matrices of 64 by 64 bits at once, one in each word of the vectors.
///
/// A matrix is transposed by exchanging its upper right and lower left quarters, and then doing the
/// same within each quarter. That is six rounds: blocks of 32, 16 and 8 bits in the first loop, and
/// of 4, 2 and 1 in the second.
#[inline(always)]
fn transpose<S: Simd>(simd: S, square: &mut [Lanes; 64]) {
    for first in 0..8 {
        exchange_blocks::<S, 8>(simd, square, first);
    }
    for eighth in 0..8 {
        exchange_blocks::<S, 1>(simd, square, 8 * eighth);
    }
}

/// Three of those rounds, on eight rows that lie `STRIDE` apart. So few rows can stay in registers.
#[inline(always)]
fn exchange_blocks<S: Simd, const STRIDE: usize>(simd: S, square: &mut [Lanes; 64], first: usize) {
    let mut rows = [u64x8::splat(simd, 0); 8];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = u64x8::simd_from(simd, square[first + index * STRIDE].0);
    }
    exchange(simd, &mut rows, [0, 1, 2, 3], 4, 4 * STRIDE as u32);
    exchange(simd, &mut rows, [0, 1, 4, 5], 2, 2 * STRIDE as u32);
    exchange(simd, &mut rows, [0, 2, 4, 6], 1, STRIDE as u32);
    for (index, row) in rows.into_iter().enumerate() {
        square[first + index * STRIDE].0 = row.into();
    }
}

/// One round: swaps the high blocks of each `upper` row with the low blocks of the row `gap` below
/// it.
#[inline(always)]
fn exchange<S: Simd>(simd: S, rows: &mut [u64x8<S>; 8], upper: [usize; 4], gap: usize, block: u32) {
    // Alternate runs of `block` ones and `block` zeros, such as 0x0F0F… for 4.
    let low_blocks = u64x8::splat(simd, u64::MAX / ((1 << block) + 1));
    for row in upper {
        let differing = ((rows[row] >> block) ^ rows[row + gap]) & low_blocks;
        rows[row] ^= differing << block;
        rows[row + gap] ^= differing;
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::bits::Inline;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(16))]
        #[test]
        fn columns_list_the_sets_that_hold_each_member(words in vec(any::<[u64; 2]>(), 0..=512)) {
            let set = |words: &[u64; 2]| Inline::<2>::from_members(128, Members::new(words));
            let sets: Vec<_> = words.iter().map(set).collect();
            for level in [Level::new(), Level::baseline()] {
                let mut sliced = Sliced { level, ..Sliced::new(128) };
                sliced.load(&sets);
                for (member, column) in sliced.columns().iter().enumerate() {
                    let holders = (0..sets.len()).filter(|&lane| sets[lane].contains(member));
                    prop_assert!(column.iter().eq(holders));
                }
            }
        }
    }
}
