//! The options of each item, with lookup tables that find which of them still fit.
//!
//! An option fits if it has none of the covered items. Options are grouped in chunks of 64, with a
//! bit for each. For every byte of the covered set that matters to a chunk, a table maps the byte's
//! value to the options that avoid those items. The AND of the lookups tests all 64 at once.

use std::ops::Range;

use super::ExactCover;
use crate::bits::BitSet;
use crate::growth::vec_bytes;
use crate::{Meter, Stop};

const CHUNK_LENGTH: usize = u64::BITS as usize;

/// For each value of one byte of the covered set, the options of a chunk that avoid its items.
type Filter = [u64; 256];

/// Up to 64 options of one item.
pub(super) struct Chunk {
    /// Where its options start in [`OptionTable::options`].
    pub(super) first: usize,
    /// Whether it is its item's last chunk.
    pub(super) is_last: bool,
    /// A bit for each of its options.
    all: u64,
    /// Its entries in [`OptionTable::filters`].
    filters: Range<usize>,
}

pub(super) struct OptionTable<B> {
    /// Each required item's chunks; there is always at least one.
    pub(super) chunks_of: Vec<Range<usize>>,
    pub(super) chunks: Vec<Chunk>,
    /// An option's number and its items.
    pub(super) options: Vec<(usize, B)>,
    /// A filter, and the byte that it looks at.
    filters: Vec<(usize, Filter)>,
}

impl<B: BitSet> OptionTable<B> {
    pub(super) fn new(problem: &ExactCover, meter: &mut Meter) -> Result<Self, Stop> {
        meter.hold(problem.items.saturating_mul(size_of::<Chunk>()))?;
        let mut lists = vec![Vec::new(); problem.required];
        for (option, items) in problem.options.iter().enumerate() {
            // When items are covered in order, an option can be chosen only for its first item.
            let listed_under = if problem.fewest_first { items.len() } else { 1 };
            for &item in items[..listed_under]
                .iter()
                .filter(|&&item| item < problem.required)
            {
                lists[item].push(option);
            }
        }
        let mut table = Self {
            chunks_of: Vec::new(),
            chunks: Vec::new(),
            options: Vec::new(),
            filters: Vec::new(),
        };
        for list in &lists {
            let start = table.chunks.len();
            let mut rest = &list[..];
            while table.chunks.len() == start || !rest.is_empty() {
                let chunk;
                (chunk, rest) = rest.split_at(rest.len().min(CHUNK_LENGTH));
                table.add_chunk(problem, chunk, rest.is_empty());
                let option_bytes = table.options.len() * (16 + problem.items / 8);
                meter.hold(vec_bytes(&table.filters) + option_bytes)?;
                meter.tick()?;
            }
            table.chunks_of.push(start..table.chunks.len());
        }
        Ok(table)
    }

    fn add_chunk(&mut self, problem: &ExactCover, options: &[usize], is_last: bool) {
        let (first, first_filter) = (self.options.len(), self.filters.len());
        // For each item, by byte and bit, the options that cover it.
        let mut users = vec![[0_u64; 8]; problem.items.div_ceil(8)];
        let mut all = 0;
        for (index, &option) in options.iter().enumerate() {
            let items = &problem.options[option];
            let set = B::from_members(problem.items, items.iter().copied());
            self.options.push((option, set));
            all |= 1 << index;
            for item in items {
                users[item / 8][item % 8] |= 1 << index;
            }
        }
        for (byte, users) in users
            .iter()
            .enumerate()
            .filter(|(_, bits)| **bits != [0; 8])
        {
            let mut filter = [all; 256];
            for value in 1..filter.len() {
                let lowest = value.trailing_zeros() as usize;
                filter[value] = filter[value & (value - 1)] & !users[lowest];
            }
            self.filters.push((byte, filter));
        }
        self.chunks.push(Chunk {
            first,
            is_last,
            all,
            filters: first_filter..self.filters.len(),
        });
    }

    /// A bit for each option of `chunk` that avoids the covered items.
    #[inline]
    pub(super) fn fitting(&self, chunk: usize, covered: &B) -> u64 {
        let (chunk, words) = (&self.chunks[chunk], covered.words());
        let filters = self.filters[chunk.filters.clone()].iter();
        filters.fold(chunk.all, |fitting, (byte, filter)| {
            fitting & filter[usize::from((words[byte / 8] >> (byte % 8 * 8)) as u8)]
        })
    }
}
