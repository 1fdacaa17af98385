//! The path that a walk is on, and the best that it has been on.

use std::hash::Hash;

use crate::Cost;
use crate::path::tree::hash;

const FIRST_SLOTS: usize = 1 << 11;

/// A stack whose height the walk keeps for itself, in a register. What lies above it is stale.
#[derive(Debug)]
pub(super) struct Pile<T>(pub(super) Vec<T>);

impl<T> Pile<T> {
    /// Writes `item` at `height`, which is at most the height ever reached.
    #[inline(always)]
    pub(super) fn put(&mut self, height: usize, item: T) {
        match self.0.get_mut(height) {
            Some(place) => *place = item,
            None => self.grow(item),
        }
    }

    #[cold]
    fn grow(&mut self, item: T) {
        self.0.push(item);
    }

    /// The memory in use, if each item holds `heap_bytes` outside itself.
    pub(super) fn bytes(&self, heap_bytes: usize) -> usize {
        self.0.len() * (size_of::<T>() + heap_bytes)
    }
}

/// The states from a start to where the walk is, in a hash table that needs no deleting.
///
/// A slot is in use only while the step that it names is on the path and names the slot in turn.
/// Steps leave in the opposite order to their coming, so none is cut off from its probe's start.
#[derive(Debug)]
pub(super) struct Trail<S> {
    pub(super) states: Pile<S>,
    /// The slot of each step, after one that is none for the step before the first.
    slots: Pile<u32>,
    /// For each slot, a place in `slots`.
    table: Vec<u32>,
}

impl<S: Eq + Hash> Trail<S> {
    pub(super) fn new() -> Self {
        Self {
            states: Pile(Vec::new()),
            slots: Pile(vec![u32::MAX]),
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

    #[inline(always)]
    fn free_slot(&self, depth: usize, state: &S) -> Option<usize> {
        let mut slot = hash(state) as usize;
        loop {
            slot &= self.table.len() - 1;
            // The last step cannot name a slot that names a deeper one, so this needs no branch.
            let place = depth.min(self.table[slot] as usize);
            if self.slots.0[place] as usize != slot {
                return Some(slot);
            }
            if self.states.0[place - 1] == *state {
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
        self.table = vec![0; FIRST_SLOTS.max(self.table.len() * 2)];
        for step in 0..depth {
            if let Some(slot) = self.free_slot(step, &self.states.0[step]) {
                self.claim(slot, step);
            }
        }
    }

    /// The memory in use, if each state holds `heap_bytes` outside itself.
    pub(super) fn bytes(&self, heap_bytes: usize) -> usize {
        self.states.bytes(heap_bytes) + self.slots.bytes(0) + size_of_val(self.table.as_slice())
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

    /// Takes the walk's path, of which `from` lists the entries from a place on.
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
