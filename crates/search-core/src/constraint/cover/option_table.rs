//! The options of each item, with lookup tables that find which of them still fit.
//!
//! An option fits if it has none of the covered items. Options are grouped in chunks of 64, with a
//! bit for each. For every byte of the covered set that matters to a chunk, a table maps the byte's
//! value to the options that avoid those items. The AND of the lookups tests all 64 at once.
//!
//! When items are covered in order, an option can be chosen only for its first item, so it is listed
//! there alone. An item's tables are made when the search first comes to it.

use std::ops::Range;

use super::layout::Layout;
use super::{ExactCover, Use};
use crate::bits::BitSet;
use crate::growth::vec_bytes;
use crate::{Meter, Stop};

const CHUNK_LENGTH: usize = u64::BITS as usize;
/// The memory of the lists that this and [`Fewest`](super::fewest::Fewest) keep.
const BYTES_PER_ITEM: usize = 64;
const BYTES_PER_OPTION: usize = 16;
/// Tables are not kept between walks if they take more than this.
const MOST_KEPT: usize = 64 << 20;
/// Stands for the first chunk of an item that has no tables yet.
const UNMADE: usize = usize::MAX;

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

pub(super) struct OptionTable<'a, B> {
    pub(super) layout: Layout<'a, B>,
    /// For each required item, the options that begin with it, and the first of their chunks.
    lists: Vec<Vec<u32>>,
    first_chunks: Vec<usize>,
    pub(super) chunks: Vec<Chunk>,
    /// An option's number, and what it adds to the covered set.
    pub(super) options: Vec<(usize, B)>,
    /// A filter, and the byte that it looks at.
    filters: Vec<(usize, Filter)>,
    /// The memory that the search holds beside this.
    pub(super) other_bytes: usize,
}

fn list_bytes(problem: &ExactCover) -> usize {
    (problem.items.saturating_mul(BYTES_PER_ITEM)).saturating_add(problem.len() * BYTES_PER_OPTION)
}

impl<'a, B: BitSet> OptionTable<'a, B> {
    pub(super) fn new(problem: &'a ExactCover, meter: &mut Meter) -> Result<Self, Stop> {
        meter.hold(list_bytes(problem))?;
        Ok(Self {
            layout: Layout::new(problem),
            lists: lists(problem, meter)?,
            first_chunks: vec![UNMADE; problem.required],
            chunks: Vec::new(),
            options: Vec::new(),
            filters: Vec::new(),
            other_bytes: 0,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        let sets = vec_bytes(&self.options) + self.options.len() * self.layout.start.heap_bytes();
        list_bytes(self.layout.problem) + vec_bytes(&self.filters) + sets
    }

    /// Forgets the tables if they have grown large. No walk may be under way.
    pub(super) fn trim(&mut self, meter: &Meter) {
        if vec_bytes(&self.filters) > MOST_KEPT.min(meter.memory_left() / 4) {
            self.first_chunks.fill(UNMADE);
            (self.chunks, self.options, self.filters) = Default::default();
        }
    }

    /// The first of an item's chunks; there is always one.
    #[inline]
    pub(super) fn first_chunk(&mut self, item: usize, meter: &mut Meter) -> Result<usize, Stop> {
        if self.first_chunks[item] == UNMADE {
            self.add_item(item, meter)?;
        }
        Ok(self.first_chunks[item])
    }

    #[cold]
    fn add_item(&mut self, item: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (start, list) = (self.chunks.len(), self.lists[item].clone());
        let count = list.len().div_ceil(CHUNK_LENGTH).max(1);
        let mut chunks = list.chunks(CHUNK_LENGTH);
        for number in 1..=count {
            self.add_chunk(chunks.next().unwrap_or_default(), number == count);
            meter.hold(self.other_bytes + self.bytes())?;
            meter.poll()?;
        }
        self.first_chunks[item] = start;
        Ok(())
    }

    fn add_chunk(&mut self, options: &[u32], is_last: bool) {
        let (first, first_filter) = (self.options.len(), self.filters.len());
        let layout = &self.layout;
        // For each item, by byte and bit, the options that cover it.
        let mut users = vec![[0_u64; 8]; layout.problem.items.div_ceil(8)];
        let mut all = 0;
        for (index, option) in options.iter().map(|&option| option as usize).enumerate() {
            self.options.push((option, layout.sum_of(&[option])));
            all |= 1 << index;
            let items = layout.problem.option(option).iter().copied().map(Use::item);
            for item in items.filter(|&item| !layout.has_counter(item)) {
                users[item / 8][item % 8] |= 1 << index;
            }
        }
        add_filters(&mut self.filters, &users, all);
        self.chunks.push(Chunk {
            first,
            is_last,
            all,
            filters: first_filter..self.filters.len(),
        });
    }

    /// A bit for each option of `chunk` that avoids the covered items. It may still overfill a counter.
    #[inline]
    pub(super) fn fitting(&self, chunk: usize, covered: &B) -> u64 {
        let (chunk, words) = (&self.chunks[chunk], covered.words());
        let filters = self.filters[chunk.filters.clone()].iter();
        filters.fold(chunk.all, |fitting, (byte, filter)| {
            fitting & filter[usize::from((words[byte / 8] >> (byte % 8 * 8)) as u8)]
        })
    }
}

/// For each required item, the options that begin with it and are within the quotas by themselves.
fn lists(problem: &ExactCover, meter: &mut Meter) -> Result<Vec<Vec<u32>>, Stop> {
    let most: Vec<u32> = (0..problem.items)
        .map(|item| problem.quota(item).most)
        .collect();
    let mut lists = vec![Vec::new(); problem.required];
    for option in 0..problem.len() {
        meter.tick()?;
        let uses = problem.option(option);
        if uses.iter().all(|used| used.times <= most[used.item()]) {
            lists[uses[0].item()].push(option as u32);
        }
    }
    Ok(lists)
}

/// Adds a filter for each byte whose items have `users` among `all`.
fn add_filters(filters: &mut Vec<(usize, Filter)>, users: &[[u64; 8]], all: u64) {
    for (byte, users) in users
        .iter()
        .enumerate()
        .filter(|(_, bits)| **bits != [0; 8])
    {
        let mut filter = [all; 256];
        for (bit, &users) in users.iter().enumerate() {
            let (without, with) = filter.split_at_mut(1 << bit);
            for (with, without) in with.iter_mut().zip(without) {
                *with = *without & !users;
            }
        }
        filters.push((byte, filter));
    }
}
