//! The transposition table: states that the present walk has expanded.

use std::hash::Hash;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::Cost;

/// When it is full, it forgets everything. Letting a newer state take an older one's slot would make
/// the search depend on the hash, which differs between processors.
#[derive(Debug)]
pub(super) struct Transpositions<S, C> {
    /// Each state's cost, and its depth if the walk is limited by depth.
    entries: HashMap<S, (C, u32), FixedState>,
    /// The limit of the walk that made the entries.
    limit: u64,
}

impl<S: Clone + Eq + Hash, C: Cost> Transpositions<S, C> {
    pub(super) fn new() -> Self {
        Self {
            entries: HashMap::default(),
            limit: 0,
        }
    }

    /// Whether the walk under `limit` has already expanded `state`, at no greater cost and depth.
    #[inline(always)]
    pub(super) fn has_expanded(&self, state: &S, cost: C, depth: u32, limit: u64) -> bool {
        !self.entries.is_empty() && self.limit == limit && self.holds(state, cost, depth)
    }

    /// Kept out of line, as is [`store`](Self::store), so that a walk with no table stays small.
    #[inline(never)]
    fn holds(&self, state: &S, cost: C, depth: u32) -> bool {
        (self.entries.get(state)).is_some_and(|known| known.0 <= cost && known.1 <= depth)
    }

    /// Stores `state` in a table of up to `most` entries. With 0, there is no table.
    #[inline(always)]
    pub(super) fn remember(&mut self, state: &S, cost: C, depth: u32, limit: u64, most: usize) {
        if most > 0 {
            self.store(state, cost, depth, limit, most);
        }
    }

    #[inline(never)]
    fn store(&mut self, state: &S, cost: C, depth: u32, limit: u64, most: usize) {
        // A hash table fills only seven eighths of its slots.
        if self.limit != limit || self.entries.len() >= most - most / 8 {
            self.entries.clear();
            self.limit = limit;
        }
        self.entries.insert(state.clone(), (cost, depth));
    }

    /// The memory to charge, if each state holds `heap_bytes` outside itself and the table may grow
    /// to `most` entries. While it doubles, it is in memory three times over.
    pub(super) fn bytes(&self, heap_bytes: usize, most: usize) -> usize {
        let (len, capacity) = (self.entries.len(), self.entries.capacity());
        let doubles_soon = capacity < most - most / 8 && len >= capacity - capacity / 8;
        self.entries.allocation_size() * if doubles_soon { 3 } else { 1 } + len * heap_bytes
    }
}
