//! The path that a walk is on, and a copy of the one that came nearest to a goal.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use crate::Cost;
use crate::growth::{charged_bytes, vec_bytes};

/// The first size of a trail's hash table. It is kept under a quarter full, so this serves paths of
/// up to 512 moves.
const FIRST_SLOTS: usize = 1 << 11;

/// A stack whose height is kept by its user, in a local variable that can stay in a register. Items
/// above that height are stale.
#[derive(Debug)]
pub(super) struct Stack<T>(pub(super) Vec<T>);

impl<T> Stack<T> {
    /// Writes `item` at `height`, which is at most the height ever reached.
    #[inline(always)]
    pub(super) fn put(&mut self, height: usize, item: T) {
        match self.0.get_mut(height) {
            Some(slot) => *slot = item,
            None => self.grow(item),
        }
    }

    #[cold]
    fn grow(&mut self, item: T) {
        self.0.push(item);
    }

    /// The memory in use, if each item holds `heap_bytes` outside itself.
    pub(super) fn bytes(&self, heap_bytes: usize) -> usize {
        vec_bytes(&self.0) + self.0.len() * heap_bytes
    }
}

/// The states on the current path, with a hash table to detect a cycle.
///
/// The table uses linear probing, and backing up deletes nothing from it. Instead a slot counts as
/// occupied only if the step that it points to is still on the path and points back to the slot.
/// Steps leave in the reverse of the order they came in, so a freed slot never breaks the probe
/// sequence of a step that remains.
#[derive(Debug)]
pub(super) struct Trail<S> {
    pub(super) states: Stack<S>,
    /// The slot of the step at depth `d` is at `d + 1`. Entry 0 is a dummy that matches no slot.
    slots: Stack<u32>,
    /// For each slot, an index into `slots`.
    table: Vec<u32>,
}

impl<S: Eq + Hash> Trail<S> {
    pub(super) fn new() -> Self {
        Self {
            states: Stack(Vec::new()),
            slots: Stack(vec![u32::MAX]),
            table: Vec::new(),
        }
    }

    /// Makes `state` the step at `depth`, unless `CHECKED` is set and it is an earlier step.
    #[inline(always)]
    pub(super) fn step_to<const CHECKED: bool>(&mut self, depth: usize, state: S) -> bool {
        if CHECKED {
            if depth * 4 >= self.table.len() {
                self.grow_table(depth);
            }
            let Some(slot) = self.free_slot(depth, &state) else {
                return false;
            };
            self.claim(slot, depth);
        }
        self.states.put(depth, state);
        true
    }

    /// The slot for `state`, or `None` if it is among the first `depth` steps.
    #[inline(always)]
    fn free_slot(&self, depth: usize, state: &S) -> Option<usize> {
        let mut slot = FixedState::default().hash_one(state) as usize;
        loop {
            slot &= self.table.len() - 1;
            // A stale index, from deeper than the path now goes, is clamped to the last step. That
            // step's own slot points to it, so it is not this slot, and the test below finds this
            // one free without a branch of its own.
            let index = depth.min(self.table[slot] as usize);
            if self.slots.0[index] as usize != slot {
                return Some(slot);
            }
            if self.states.0[index - 1] == *state {
                return None;
            }
            slot += 1;
        }
    }

    #[inline(always)]
    fn claim(&mut self, slot: usize, depth: usize) {
        self.table[slot] = depth as u32 + 1;
        self.slots.put(depth + 1, slot as u32);
    }

    #[cold]
    fn grow_table(&mut self, depth: usize) {
        let len = FIRST_SLOTS.max(std::mem::take(&mut self.table).len() * 2);
        self.table = vec![0; len];
        for step in 0..depth {
            if let Some(slot) = self.free_slot(step, &self.states.0[step]) {
                self.claim(slot, step);
            }
        }
    }

    /// The memory in use, if each state holds `heap_bytes` outside itself.
    pub(super) fn bytes(&self, heap_bytes: usize) -> usize {
        // The table doubles when it is a quarter full.
        let table = charged_bytes::<u32>(4 * self.states.0.len(), self.table.len());
        self.states.bytes(heap_bytes) + self.slots.bytes(0) + table
    }
}

/// A copy of the path to the lowest estimate so far.
#[derive(Debug)]
pub(super) struct Nearest<T, C> {
    estimate: C,
    pub(super) path: Vec<T>,
    /// How much of `path` the walk is still on. Copying only the rest keeps a long descent linear.
    shared: usize,
}

impl<T, C: Cost> Nearest<T, C> {
    pub(super) fn new() -> Self {
        Self {
            estimate: C::MAX,
            path: Vec::new(),
            shared: 0,
        }
    }

    /// Notes that the walk has backed up to a path of `len` entries.
    #[inline(always)]
    pub(super) fn back_up_to(&mut self, len: usize) {
        self.shared = self.shared.min(len);
    }

    #[inline(always)]
    pub(super) fn is_beaten_by(&self, estimate: C) -> bool {
        estimate < self.estimate
    }

    /// Copies the walk's path. `from(i)` lists its entries from index `i` on.
    #[cold]
    pub(super) fn save<I: Iterator<Item = T>>(
        &mut self,
        estimate: C,
        from: impl FnOnce(usize) -> I,
    ) {
        self.estimate = estimate;
        self.path.truncate(self.shared);
        self.path.extend(from(self.shared));
        self.shared = self.path.len();
    }
}
