//! Finding the supersets of a set among many.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::set::Members;
use super::{BitSet, Lanes};

/// The number of sets in a block: one for each bit of a column.
const BLOCK: usize = Lanes::COUNT;

/// A list of sets, stored transposed, so that one AND tests a member against 512 of them.
///
/// ```
/// use search_core::bits::SetIndex;
///
/// let mut index = SetIndex::new(8);
/// index.push([1, 2, 5]);
/// index.push([2, 3]);
/// assert_eq!(index.supersets(&[5, 2]).collect::<Vec<_>>(), [0]);
/// ```
#[derive(Clone, Debug)]
pub struct SetIndex {
    level: Level,
    capacity: usize,
    len: usize,
    /// For each block of sets, a column for each member, with a bit for each set that holds it.
    blocks: Vec<Vec<Lanes>>,
}

impl SetIndex {
    /// An empty list, for sets of the numbers below `capacity`.
    pub fn new(capacity: usize) -> Self {
        Self {
            level: Level::new(),
            capacity,
            len: 0,
            blocks: Vec::new(),
        }
    }

    /// The number of sets.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no set.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        self.blocks.len() * self.capacity * size_of::<Lanes>()
    }

    /// Adds a set at the end.
    ///
    /// # Panics
    /// If a member is not below the capacity.
    #[inline]
    pub fn push(&mut self, members: impl IntoIterator<Item = usize>) {
        let (block, lane) = (self.len / BLOCK, self.len % BLOCK);
        if lane == 0 {
            self.blocks.push(vec![Lanes::default(); self.capacity]);
        }
        let columns = &mut self.blocks[block][..];
        for member in members {
            columns[member].0[lane / 64] |= 1 << (lane % 64);
        }
        self.len += 1;
    }

    /// The words of one set after another.
    pub(crate) fn rows(&self) -> Vec<u64> {
        let words = self.capacity.div_ceil(64);
        let mut rows = vec![0; self.len * words];
        for (block, columns) in self.blocks.iter().enumerate() {
            for (member, column) in columns.iter().enumerate() {
                for lane in column.iter() {
                    rows[(block * BLOCK + lane) * words + member / 64] |= 1 << (member % 64);
                }
            }
        }
        rows
    }

    /// Keeps only the first `len` sets.
    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            self.len = len;
            self.blocks.truncate(len.div_ceil(BLOCK));
            let kept = self.occupied(len / BLOCK);
            for column in self.blocks[len / BLOCK..].iter_mut().flatten() {
                column.0 = std::array::from_fn(|word| column.0[word] & kept.0[word]);
            }
        }
    }

    /// Whether some set is a superset of `set`. `rare` lists a few of its members that few sets
    /// hold. They are tested first, and rule out most blocks.
    #[inline(always)]
    pub(crate) fn has_superset<S: Simd>(&self, simd: S, set: &impl BitSet, rare: &[u32]) -> bool {
        // Recent sets are the likeliest to match.
        'blocks: for columns in self.blocks.iter().rev() {
            let mut holders = holding_all(simd, columns, rare);
            for (word, columns) in set.words().iter().zip(columns.chunks(64)) {
                if is_zero(holders) {
                    continue 'blocks;
                }
                for member in Members::new(&[*word]) {
                    holders &= u64x8::simd_from(simd, columns[member].0);
                }
            }
            if !is_zero(holders) {
                return true;
            }
        }
        false
    }

    /// The indices of the sets that hold all of `members`, in order.
    ///
    /// # Panics
    /// If a member is not below the capacity.
    pub fn supersets(&self, members: &[u32]) -> impl Iterator<Item = usize> {
        let mut blocks = 0..self.blocks.len();
        // `word` starts past the end, so the first call looks for a block.
        let (mut block, mut matches, mut word) = (0, Lanes::default(), 8);
        std::iter::from_fn(move || {
            loop {
                match matches.0.get_mut(word) {
                    Some(0) => word += 1,
                    Some(bits) => {
                        let bit = bits.trailing_zeros() as usize;
                        *bits &= *bits - 1;
                        return Some(block * BLOCK + 64 * word + bit);
                    }
                    None => ((block, matches), word) = (self.next_match(&mut blocks, members)?, 0),
                }
            }
        })
    }

    /// Takes from `blocks` up to the first that has a superset of `members`, and returns that
    /// block's number and the lanes of its supersets.
    fn next_match(&self, blocks: &mut Range<usize>, members: &[u32]) -> Option<(usize, Lanes)> {
        if members.is_empty() {
            return blocks.next().map(|block| (block, self.occupied(block)));
        }
        dispatch!(self.level, simd => {
            for block in blocks {
                let holders = holding_all(simd, &self.blocks[block], members);
                if !is_zero(holders) {
                    return Some((block, Lanes(holders.into())));
                }
            }
            None
        })
    }

    /// The lanes of `block` that hold a set.
    fn occupied(&self, block: usize) -> Lanes {
        Lanes::first(self.len.saturating_sub(block * BLOCK))
    }
}

/// The lanes that hold all of `members`.
#[inline(always)]
fn holding_all<S: Simd>(simd: S, columns: &[Lanes], members: &[u32]) -> u64x8<S> {
    let mut holders = u64x8::splat(simd, u64::MAX);
    // Testing for zero costs more than an AND, and its branch is hard to predict, so it is done
    // only after a run of members.
    let (runs, rest) = members.as_chunks::<12>();
    for run in runs {
        for &member in run {
            holders &= u64x8::simd_from(simd, columns[member as usize].0);
        }
        if is_zero(holders) {
            return holders;
        }
    }
    for &member in rest {
        holders &= u64x8::simd_from(simd, columns[member as usize].0);
    }
    holders
}

#[inline(always)]
pub(crate) fn is_zero<S: Simd>(lanes: u64x8<S>) -> bool {
    // `all_true` is not inlined for AVX2.
    lanes.simd_eq(u64x8::splat(lanes.simd, 0)).to_bitmask() == 0xFF
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn agrees_with_a_scan(sets in vec(0u64..1 << 12, 0..1200), cut in 0usize..1200, query in 0u64..1 << 12) {
            let mut index = SetIndex::new(12);
            let mut kept = Vec::new();
            for _ in 0..2 {
                index.truncate(cut);
                kept.truncate(cut);
                for &set in &sets {
                    index.push(Members::new(&[set]));
                    kept.push(set);
                }
            }
            for query in [query, 0] {
                let members: Vec<_> = Members::new(&[query]).map(|member| member as u32).collect();
                let expected: Vec<_> = (0..kept.len()).filter(|&i| query & !kept[i] == 0).collect();
                prop_assert_eq!(index.supersets(&members).collect::<Vec<_>>(), expected);
            }
        }
    }
}
