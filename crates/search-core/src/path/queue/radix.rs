//! A radix heap.

use crate::growth::vec_bytes;
use crate::order::sorted_places;

/// With 64 buckets to a level, one `u64` says which of them are occupied.
const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// The number of consecutive keys that have a bucket each.
pub(super) const EXACT_KEYS: u64 = DIGITS as u64;

/// A smaller bucket is not worth sorting: its newest entries are much like its deepest.
const MIN_SORTED_BUCKET: usize = 1024;

/// A radix heap of node numbers, in base 64. Of many equal keys, the deepest comes out first: on
/// the fifteen puzzle, taking the newest instead more than doubles the work of A*.
///
/// An entry is filed under the highest digit in which its key differs from `floor`. Those that
/// differ in the last digit only need not store their key, so for small costs this is a plain
/// bucket queue. When they run out, the floor rises to the next bucket, which is redistributed.
#[derive(Debug, Default)]
pub(super) struct Radix {
    floor: u64,
    /// For each level, a bit for each bucket that is not empty.
    occupied: [u64; LEVELS],
    /// The buckets of the lowest level, one for each key.
    exact: Vec<Vec<u32>>,
    /// A bit for each exact bucket that has been sorted by depth under the present floor.
    sorted: u64,
    /// The buckets of the levels above the lowest, made as they are needed.
    coarse: Vec<Vec<(u64, u32)>>,
}

impl Radix {
    /// Empties the heap, and keeps its memory.
    pub(super) fn start_at(&mut self, floor: u64) {
        for (level, occupied) in self.occupied.iter_mut().enumerate() {
            while *occupied != 0 {
                let digit = occupied.trailing_zeros() as usize;
                *occupied &= *occupied - 1;
                match level {
                    0 => self.exact[digit].clear(),
                    _ => self.coarse[(level - 1) * DIGITS + digit].clear(),
                }
            }
        }
        (self.floor, self.sorted) = (floor, 0);
    }

    /// Returns false, and does nothing, if the key is too far below the floor.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, node: u32) -> bool {
        let difference = (key ^ self.floor) >> DIGIT_BITS;
        if difference == 0 {
            self.push_exact(key, node);
        } else if key > self.floor {
            let level = 1 + (difference.ilog2() / DIGIT_BITS) as usize;
            let digit = (key >> (level as u32 * DIGIT_BITS)) as usize % DIGITS;
            let bucket = (level - 1) * DIGITS + digit;
            if self.coarse.len() <= bucket {
                grow(&mut self.coarse, level * DIGITS);
            }
            self.coarse[bucket].push((key, node));
            self.occupied[level] |= 1 << digit;
        } else {
            return false;
        }
        true
    }

    #[inline(always)]
    fn push_exact(&mut self, key: u64, node: u32) {
        let digit = key as usize % DIGITS;
        if self.exact.len() <= digit {
            grow(&mut self.exact, DIGITS);
        }
        self.exact[digit].push(node);
        self.occupied[0] |= 1 << digit;
    }

    /// Takes out an entry with the lowest key.
    ///
    /// A bucket is sorted by `depth` once, when its turn comes. What is added to it later is a
    /// child of its deepest node, and so belongs on top. Expanded nodes may be dropped.
    #[inline(always)]
    pub(super) fn pop(&mut self, depth: impl Fn(u32) -> Option<u64>) -> Option<(u64, u32)> {
        while self.occupied[0] == 0 {
            self.redistribute(|node| depth(node).is_some())?;
        }
        let digit = self.occupied[0].trailing_zeros();
        let bucket = &mut self.exact[digit as usize];
        if bucket.len() >= MIN_SORTED_BUCKET && self.sorted >> digit & 1 == 0 {
            sort(bucket, |node| depth(node).unwrap_or(0));
            self.sorted |= 1 << digit;
        }
        let node = bucket.pop()?;
        self.occupied[0] ^= u64::from(bucket.is_empty()) << digit;

        Some((self.floor & !(DIGITS as u64 - 1) | u64::from(digit), node))
    }

    /// Raises the floor to the lowest coarse bucket, and files its entries anew.
    fn redistribute(&mut self, is_open: impl Fn(u32) -> bool) -> Option<()> {
        let level = (1..LEVELS).find(|&level| self.occupied[level] != 0)?;
        let bucket = (level - 1) * DIGITS + self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] &= self.occupied[level] - 1;
        self.sorted = 0;
        let mut entries = std::mem::take(&mut self.coarse[bucket]);
        // The lowest level's keys differ only in their last digit, so any will do for a floor.
        let keys = entries.iter().map(|&(key, _)| key);
        self.floor = if level == 1 {
            entries.first()?.0
        } else {
            keys.min()?
        };
        // Half of the entries may be stale by now, so a branch on that would often be mispredicted.
        let mut kept = 0;
        for index in 0..entries.len() {
            entries[kept] = entries[index];
            kept += usize::from(is_open(entries[index].1));
        }
        for &(key, node) in &entries[..kept] {
            if level == 1 {
                self.push_exact(key, node);
            } else {
                self.push(key, node);
            }
        }
        entries.clear();
        self.coarse[bucket] = entries;
        Some(())
    }

    pub(super) fn bytes(&self) -> usize {
        let exact = self.exact.iter().map(vec_bytes);
        exact.chain(self.coarse.iter().map(vec_bytes)).sum()
    }
}

/// Sorts by depth, deepest last. Flipping the top bit keeps the order of a `u64` in an `i64`.
#[cold]
fn sort(nodes: &mut Vec<u32>, depth: impl Fn(u32) -> u64) {
    let depths: Vec<i64> = nodes
        .iter()
        .map(|&node| (depth(node) as i64) ^ i64::MIN)
        .collect();
    *nodes = sorted_places(&depths)
        .into_iter()
        .map(|index| nodes[index as usize])
        .collect();
}

#[cold]
fn grow<T>(buckets: &mut Vec<Vec<T>>, len: usize) {
    buckets.resize_with(len, Vec::new);
}
