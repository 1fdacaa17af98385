//! The states that compete to be in the next layer.

use super::layers::Link;
use super::{NodeId, Sieve};
use crate::order::sorted_places;
use crate::{Meter, Stop};

/// Takes the children of one parent.
#[derive(Debug)]
pub struct Sink<S, T> {
    pub(super) parent: NodeId,
    pub(super) states: Vec<S>,
    pub(super) links: Vec<Link<T>>,
}

impl<S, T> Sink<S, T> {
    pub(super) fn new() -> Self {
        Self {
            parent: NodeId::new(0, 0),
            states: Vec::new(),
            links: Vec::new(),
        }
    }

    /// Adds a child, and the step that made it.
    #[inline]
    pub fn push(&mut self, state: S, step: T) {
        self.add(state, Some(step));
    }

    #[inline]
    pub(super) fn add(&mut self, state: S, step: Option<T>) {
        self.states.push(state);
        self.links.push(Link {
            parent: self.parent,
            step,
        });
    }

    /// Keeps the children that `keep` accepts, in order. It is given each one's index and state.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(usize, &S) -> bool)
    where
        T: Copy,
    {
        let mut kept = 0;
        for index in 0..self.states.len() {
            // Every child is moved, kept or not, as a branch on the bound would be hard to predict.
            let is_kept = keep(index, &self.states[index]);
            self.states.swap(kept, index);
            self.links[kept] = self.links[index];
            kept += usize::from(is_kept);
        }
        self.states.truncate(kept);
        self.links.truncate(kept);
    }
}

/// Children that passed the bound, each with a key. The sieve is shown the lowest keys first.
pub(super) struct Candidates<S, T> {
    states: Vec<S>,
    links: Vec<Link<T>>,
    keys: Vec<i64>,
    /// The most that were sifted at once. Their memory is kept, as fresh pages are slow to fill.
    most: usize,
}

impl<S: Clone, T: Copy> Candidates<S, T> {
    /// The memory for one candidate beside its state: its link, the key and index that are sorted,
    /// and 12 bytes for its own key and its entry in the sorted order.
    pub(super) const OVERHEAD: usize = size_of::<Link<T>>() + size_of::<(i64, u32)>() + 12;

    pub(super) fn new() -> Self {
        Self {
            states: Vec::new(),
            links: Vec::new(),
            keys: Vec::new(),
            most: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    /// The number that memory is held for.
    pub(super) fn room(&self) -> usize {
        self.len().max(self.most)
    }

    /// Moves the children out of `sink`. `keys` has a key for each.
    pub(super) fn take_from(&mut self, sink: &mut Sink<S, T>, keys: &[i64]) {
        self.states.append(&mut sink.states);
        self.links.append(&mut sink.links);
        self.keys.extend_from_slice(keys);
    }

    pub(super) fn append(&mut self, mut other: Self) {
        self.states.append(&mut other.states);
        self.links.append(&mut other.links);
        self.keys.append(&mut other.keys);
    }

    /// Keeps the first `width` candidates that the sieve admits. Returns whether the beam
    /// overflowed, so that some were dropped unexamined. `held` is the memory in use outside the
    /// sieve, and `per_state` that of one state.
    pub(super) fn sift<V: Sieve<S>>(
        &mut self,
        sieve: &mut V,
        width: usize,
        (held, per_state): (usize, usize),
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        sieve.begin(&self.states);
        let order = sorted_places(&self.keys);
        let outside = held + sieve.bytes();
        meter.reserve(outside)?;
        let at_once = sieve.admit_at_once(&self.states, &order, width, meter);
        meter.release(outside);
        let bytes =
            |sieve: &V, admitted| held + sieve.bytes() + admitted * (per_state + Self::OVERHEAD);
        let (admitted, overflowed) = if let Some(sifted) = at_once? {
            meter.hold(bytes(sieve, sifted.0.len()))?;
            sifted
        } else {
            let (mut admitted, mut has_room) = (Vec::with_capacity(self.len().min(width)), true);
            let mut batches = order.chunks(V::BATCH);
            while let Some(batch) = batches.next().filter(|_| has_room) {
                meter.poll()?;
                has_room = sieve.admit(&self.states, batch, width, &mut admitted);
                meter.hold(bytes(sieve, admitted.len()))?;
            }
            (admitted, !has_room)
        };
        self.most = self.room();
        keep(&mut self.states, &admitted);
        keep(&mut self.links, &admitted);
        keep(&mut self.keys, &admitted);
        Ok(overflowed)
    }

    pub(super) fn take_layer(&mut self) -> (Vec<S>, Vec<Link<T>>) {
        self.keys.clear();
        (
            self.states.drain(..).collect(),
            self.links.drain(..).collect(),
        )
    }
}

/// Leaves only the items at `indices`, in that order.
fn keep<T: Clone>(items: &mut Vec<T>, indices: &[u32]) {
    let kept = indices.iter().map(|&index| items[index as usize].clone());
    let mut kept: Vec<T> = kept.collect();
    items.clear();
    items.append(&mut kept);
}
