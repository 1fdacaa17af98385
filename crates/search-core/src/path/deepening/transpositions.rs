//! The transposition table: states that the present walk has expanded.

use std::hash::Hash;

use crate::Cost;
use crate::growth::charged_bytes;
use crate::path::tree::hash;

#[derive(Debug)]
struct Entry<S, C> {
    state: S,
    cost: C,
    /// 0 unless the walk is limited by depth.
    depth: u32,
    /// The limit of the walk that made the entry.
    limit: u64,
}

/// One state for each hash; a newer one takes its place. The table starts small and doubles, so
/// that a short search does not pay for a large one.
#[derive(Debug)]
pub(super) struct Transpositions<S, C> {
    entries: Vec<Option<Entry<S, C>>>,
    writes: usize,
}

impl<S: Clone + Eq + Hash, C: Cost> Transpositions<S, C> {
    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
            writes: 0,
        }
    }

    #[inline(always)]
    fn slot(&self, state: &S) -> usize {
        hash(state) as usize & self.entries.len().wrapping_sub(1)
    }

    /// Whether the walk under `limit` has already expanded `state`, at no greater cost and depth.
    #[inline(always)]
    pub(super) fn has_expanded(&self, state: &S, cost: C, depth: u32, limit: u64) -> bool {
        !self.entries.is_empty()
            && self.entries[self.slot(state)]
                .as_ref()
                .is_some_and(|entry| {
                    entry.state == *state
                        && entry.limit == limit
                        && entry.cost <= cost
                        && entry.depth <= depth
                })
    }

    /// Stores `state` in a table of up to `most` entries. With 0, there is no table.
    #[inline(always)]
    pub(super) fn remember(&mut self, state: &S, cost: C, depth: u32, limit: u64, most: usize) {
        if most == 0 {
            return;
        }
        if self.writes >= self.entries.len() && self.entries.len() * 2 <= most.max(2) {
            self.grow();
        }
        let (slot, state) = (self.slot(state), state.clone());
        self.entries[slot] = Some(Entry {
            state,
            cost,
            depth,
            limit,
        });
        self.writes += 1;
    }

    #[cold]
    fn grow(&mut self) {
        let old = self.entries.len();
        self.entries.resize_with(1.max(2 * old), || None);
        for index in 0..old {
            let slot = self.entries[index]
                .as_ref()
                .map_or(index, |entry| self.slot(&entry.state));
            self.entries.swap(index, slot);
        }
    }

    /// The memory to charge, if each state holds `heap_bytes` outside itself and the table may grow
    /// to `most` entries.
    pub(super) fn bytes(&self, heap_bytes: usize, most: usize) -> usize {
        let len = self.entries.len();
        let filled = if 2 * len <= most { self.writes } else { 0 };
        charged_bytes::<Option<Entry<S, C>>>(filled, len) + len * heap_bytes
    }
}
