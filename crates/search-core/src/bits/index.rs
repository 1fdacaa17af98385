//! Finding the supersets of a set among many.

use super::set::Members;

/// A column fills one cache line.
const LANES: usize = 8;
/// The sets that one column covers.
const BLOCK: usize = 64 * LANES;

/// Which sets of a block hold one member.
type Column = [u64; LANES];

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
    capacity: usize,
    len: usize,
    /// For each block, a column for each member.
    columns: Vec<Column>,
}

impl SetIndex {
    /// An empty list, for sets of the numbers below `capacity`.
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            len: 0,
            columns: Vec::new(),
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
        size_of_val(self.columns.as_slice())
    }

    /// Adds a set at the end.
    ///
    /// # Panics
    /// If a member is not below the capacity.
    #[inline]
    pub fn push(&mut self, members: impl IntoIterator<Item = usize>) {
        let (block, place) = (self.len / BLOCK, self.len % BLOCK);
        if place == 0 {
            self.columns.resize((block + 1) * self.capacity, [0; LANES]);
        }
        let columns = &mut self.columns[block * self.capacity..];
        for member in members {
            columns[member][place / 64] |= 1 << (place % 64);
        }
        self.len += 1;
    }

    /// Keeps only the first `len` sets.
    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            self.len = len;
            self.columns.truncate(len.div_ceil(BLOCK) * self.capacity);
            let kept = self.occupied(len / BLOCK);
            for column in &mut self.columns[len / BLOCK * self.capacity..] {
                *column = and(*column, kept);
            }
        }
    }

    /// Whether some set holds all of `members`. It is quickest with the rarest members first.
    ///
    /// # Panics
    /// If a member is not below the capacity.
    #[inline]
    pub fn has_superset(&self, members: &[u32]) -> bool {
        // Recent sets are the likeliest to match.
        (0..self.len.div_ceil(BLOCK))
            .rev()
            .any(|block| !is_zero(self.matches(block, members)))
    }

    /// The places of the sets that hold all of `members`, in order.
    ///
    /// # Panics
    /// If a member is not below the capacity.
    pub fn supersets(&self, members: &[u32]) -> impl Iterator<Item = usize> {
        (0..self.len.div_ceil(BLOCK)).flat_map(move |block| {
            let mut matches = self.matches(block, members);
            std::iter::from_fn(move || {
                let place = Members::new(&matches).next()?;
                matches[place / 64] &= matches[place / 64] - 1;
                Some(block * BLOCK + place)
            })
        })
    }

    #[inline]
    fn matches(&self, block: usize, members: &[u32]) -> Column {
        if members.is_empty() {
            return self.occupied(block);
        }
        let columns = &self.columns[block * self.capacity..][..self.capacity];
        let narrow = |alive, &member: &u32| and(alive, columns[member as usize]);
        let mut alive = [u64::MAX; LANES];
        // Testing for zero costs more than an AND, and its branch is hard to predict.
        let (runs, rest) = members.as_chunks::<8>();
        for run in runs {
            alive = run.iter().fold(alive, narrow);
            if is_zero(alive) {
                return alive;
            }
        }
        rest.iter().fold(alive, narrow)
    }

    /// The places in `block` that hold a set.
    fn occupied(&self, block: usize) -> Column {
        std::array::from_fn(
            |lane| match self.len.saturating_sub(block * BLOCK + lane * 64) {
                count @ ..64 => (1 << count) - 1,
                _ => u64::MAX,
            },
        )
    }
}

#[inline]
fn and(a: Column, b: Column) -> Column {
    std::array::from_fn(|lane| a[lane] & b[lane])
}

#[inline]
fn is_zero(column: Column) -> bool {
    column.iter().fold(0, |any, lane| any | lane) == 0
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
                prop_assert_eq!(index.has_superset(&members), !expected.is_empty());
                prop_assert_eq!(index.supersets(&members).collect::<Vec<_>>(), expected);
            }
        }
    }
}
