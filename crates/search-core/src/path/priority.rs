//! What a frontier is ordered by, and a binary heap for any such order.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::Cost;
use crate::growth::charged_bytes;

/// The lower, the sooner a node is expanded. It is a cost, or for weighted A*, a float.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Priority<C> {
    /// All that the bucket queues look at.
    pub(crate) key: u64,
    /// The cost itself, if its type has no keys.
    cost: C,
}

impl<C: Cost> Priority<C> {
    pub(crate) const LOWEST: Self = Self::from_key(0);

    #[inline(always)]
    pub(crate) const fn from_key(key: u64) -> Self {
        Self { key, cost: C::ZERO }
    }

    #[inline(always)]
    pub(crate) fn of(cost: C) -> Self {
        if C::HAS_KEY {
            Self::from_key(cost.to_key())
        } else {
            Self { key: 0, cost }
        }
    }

    /// The cost that this was made [`of`](Self::of).
    #[inline(always)]
    pub(crate) fn cost(self) -> C {
        if C::HAS_KEY {
            C::from_key(self.key)
        } else {
            self.cost
        }
    }
}

/// Costs are checked for NaN before they come here.
#[inline(always)]
fn compare<C: Cost>(a: C, b: C) -> Ordering {
    a.partial_cmp(&b).unwrap_or(Ordering::Equal)
}

macro_rules! ordered_by {
    ($type:ident, |$a:ident, $b:ident| $order:expr) => {
        impl<C: Cost> Ord for $type<C> {
            #[inline(always)]
            fn cmp(&self, $b: &Self) -> Ordering {
                let $a = self;
                $order
            }
        }

        impl<C: Cost> PartialOrd for $type<C> {
            #[inline(always)]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl<C: Cost> PartialEq for $type<C> {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl<C: Cost> Eq for $type<C> {}
    };
}

ordered_by!(Priority, |a, b| match a.key.cmp(&b.key) {
    Ordering::Equal if !C::HAS_KEY => compare(a.cost, b.cost),
    order => order,
});

#[derive(Debug)]
struct Entry<C> {
    priority: Priority<C>,
    cost: C,
    sequence: i64,
    node: u32,
}

ordered_by!(Entry, |a, b| (b.priority.cmp(&a.priority))
    .then_with(|| compare(a.cost, b.cost))
    .then(a.sequence.cmp(&b.sequence)));

/// The lowest priority first, then the greatest cost, then the newest or the oldest.
#[derive(Debug)]
pub(crate) struct Heap<C> {
    entries: BinaryHeap<Entry<C>>,
    /// Counts up by `increment` to put the newest first, and down for the oldest.
    sequence: i64,
    increment: i64,
}

impl<C: Cost> Heap<C> {
    pub(crate) fn new(newest_first: bool) -> Self {
        Self {
            entries: BinaryHeap::new(),
            sequence: 0,
            increment: if newest_first { 1 } else { -1 },
        }
    }

    pub(crate) fn push(&mut self, priority: Priority<C>, cost: C, node: u32) {
        self.sequence += self.increment;
        self.entries.push(Entry {
            priority,
            cost,
            sequence: self.sequence,
            node,
        });
    }

    pub(crate) fn pop(&mut self) -> Option<(Priority<C>, u32)> {
        self.entries.pop().map(|entry| (entry.priority, entry.node))
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
    }

    pub(crate) fn bytes(&self) -> usize {
        charged_bytes::<Entry<C>>(self.entries.len(), self.entries.capacity())
    }
}
