//! The hash table in which a tree finds its nodes.

use super::hashing::scramble;

/// Enough for a small search, and quick to clear.
const FIRST_SLOTS: usize = 256;
/// A table of up to so many slots fits in the processor's cache, and its time goes to mispredicted
/// collisions. A larger one waits for memory, and may be fuller.
const CACHED_SLOTS: usize = 1 << 17;

/// Some regular patterns of states crowd together under Fibonacci hashing. A longer run of full slots
/// shows that, and the hashes are then scrambled, as they always are in a large table.
const LONGEST_RUN: usize = 48;

/// Node numbers, by linear probing. It holds no states and no hashes, so it grows by being emptied
/// and filled again.
///
/// A slot is 0, or a node's number plus one. That takes only the bits that number the slots, so the
/// bits above them hold part of the hash, which spares most comparisons of states. A* on a map is
/// a third faster with this than with hashbrown, whose tags are in an array of their own.
#[derive(Debug, Default)]
pub(super) struct Table {
    slots: Vec<u32>,
    capacity: usize,
    /// The bits that number the slots.
    bits: u32,
    /// Whether hashes are scrambled, and whether they will be when the table is renewed.
    scrambles: bool,
    has_long_run: bool,
}

/// Where a state that was not found belongs.
pub(super) struct Vacancy {
    first_slot: usize,
    slot: usize,
    tag: u32,
}

impl Table {
    /// The table takes node numbers below this.
    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    /// The slots, and the capacity, of the first size that takes so many nodes.
    fn size_for(nodes: usize) -> (usize, usize) {
        let mut slots = FIRST_SLOTS;
        loop {
            // The smallest tables cost so little that they are kept sparse, and grow fourfold.
            let (capacity, growth) = match slots {
                ..=0x4000 => (slots / 4, 4),
                0x4001..=CACHED_SLOTS => (slots / 2, 2),
                _ => (slots / 4 * 3, 2),
            };
            if capacity >= nodes {
                return (slots, capacity);
            }
            slots *= growth;
        }
    }

    pub(super) fn bytes_for(nodes: usize) -> usize {
        Self::size_for(nodes).0 * size_of::<u32>()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.slots.as_slice())
    }

    /// Empties the table, and makes room for so many nodes. The old memory is freed first.
    pub(super) fn renew(&mut self, nodes: usize) {
        let (slots, capacity) = Self::size_for(nodes);
        self.slots = Vec::new();
        if slots == FIRST_SLOTS {
            // Asking for zeroed memory would bypass the allocator's cache of small blocks.
            self.slots.extend_from_slice(&[0; FIRST_SLOTS]);
        } else {
            self.slots = vec![0; slots];
        }
        self.capacity = capacity;
        self.bits = slots.ilog2();
        self.scrambles = self.has_long_run || !self.is_cached();
    }

    pub(super) fn clear(&mut self) {
        // Even with nothing to fill, the call takes a twentieth of a tiny search's time.
        if self.capacity > 0 {
            self.slots.fill(0);
        }
    }

    #[inline(always)]
    pub(super) fn is_cached(&self) -> bool {
        self.slots.len() <= CACHED_SLOTS
    }

    /// The first slot for `hash`, and its tag.
    #[inline(always)]
    fn place(&self, hash: u64) -> (usize, u32) {
        let hash = if self.scrambles { scramble(hash) } else { hash };
        let parts = hash >> 32 << self.bits;
        ((parts >> 32) as usize, parts as u32)
    }

    /// Reads the slots of these hashes. No branch waits for them, so the cache misses overlap.
    #[inline(always)]
    pub(super) fn prefetch(&self, hashes: impl Iterator<Item = u64>) {
        let slots = hashes.filter_map(|hash| self.slots.get(self.place(hash).0));
        std::hint::black_box(slots.fold(0, |all, entry| all | entry));
    }

    /// The node with this hash that `is_sought` accepts. That may be asked of any number.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_sought: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        let (mut slot, tag) = self.place(hash);
        let first_slot = slot;
        loop {
            match self.slots.get(slot) {
                // Unless the tags agree, this is no node's number. Nor is it for an empty slot.
                Some(entry) if is_sought((entry ^ tag).wrapping_sub(1)) => {
                    return Ok((entry ^ tag).wrapping_sub(1));
                }
                Some(1..) => slot += 1,
                None if slot > 0 => slot = 0,
                _ => {
                    return Err(Vacancy {
                        first_slot,
                        slot,
                        tag,
                    });
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, vacancy: &Vacancy, node: u32) {
        self.slots[vacancy.slot] = vacancy.tag | (node + 1);
        if vacancy.slot > vacancy.first_slot + LONGEST_RUN && !self.scrambles {
            // With no room left, the table is renewed before the next node goes in.
            (self.has_long_run, self.capacity) = (true, 1);
        }
    }

    /// Adds a node whose state is not in the table.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u64, node: u32) {
        if let Err(vacancy) = self.find(hash, |_| false) {
            self.fill(&vacancy, node);
        }
    }
}
