//! A priority queue for keys that mostly rise.

mod radix;
mod wheel;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use self::radix::Radix;
use self::wheel::Wheel;
use crate::growth::charged_bytes;

/// The binary heap's first capacity. A search that reaches twice as many nodes moves to buckets.
const SMALL: usize = 64;

/// Node numbers, lowest key first. A node may be pushed again, but only with a key no higher. Its
/// earlier entry may then stay, so the caller must skip nodes that it has already expanded.
///
/// It starts as a binary heap, since a small search does not repay setting up buckets. It then
/// moves to a [`Wheel`] or a [`Radix`] heap, whichever suits the keys so far. After that the binary
/// heap takes only keys below the buckets' lowest, which a consistent heuristic never gives.
#[derive(Debug, Default)]
pub(super) struct Queue {
    heap: BinaryHeap<Entry>,
    buckets: Buckets,
    /// The buckets of an earlier search, kept so that their memory can be reused.
    spare: Buckets,
}

/// A key, inverted, and a node. As one number they are compared without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
    #[inline]
    fn new(key: u64, node: u32) -> Self {
        Self(u128::from(!key) << 64 | u128::from(node))
    }

    #[inline]
    fn parts(self) -> (u64, u32) {
        (!(self.0 >> 64) as u64, self.0 as u32)
    }
}

#[derive(Debug, Default)]
enum Buckets {
    #[default]
    None,
    Wheel(Box<Wheel>),
    Radix(Box<Radix>),
}

impl Queue {
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, node: u32) {
        let is_stored = match &mut self.buckets {
            Buckets::None
                if self.heap.len() < self.heap.capacity() && (node as usize) < 2 * SMALL =>
            {
                return self.heap.push(Entry::new(key, node));
            }
            Buckets::None => false,
            Buckets::Wheel(wheel) => wheel.push(key, node),
            Buckets::Radix(radix) => radix.push(key, node),
        };
        if !is_stored {
            self.push_slow(key, node);
        }
    }

    /// Takes an entry that the buckets refused: makes room, switches buckets, or uses the heap.
    #[inline(never)]
    fn push_slow(&mut self, key: u64, node: u32) {
        if let Buckets::Wheel(wheel) = &mut self.buckets
            && key >= wheel.floor()
        {
            if !wheel.make_room(key, node) {
                let (floor, entries) = (wheel.floor(), wheel.take_entries());
                self.switch_buckets(floor, entries, false);
            }
            return self.push(key, node);
        }
        if self.heap.capacity() == 0 {
            self.heap = BinaryHeap::with_capacity(SMALL);
        }
        self.heap.push(Entry::new(key, node));
        if node as usize >= 2 * SMALL && matches!(self.buckets, Buckets::None) {
            self.start_buckets();
        }
    }

    #[cold]
    fn start_buckets(&mut self) {
        let mut entries: Vec<_> = self.heap.drain().map(Entry::parts).collect();
        entries.sort_unstable_by_key(|&(key, node)| (node, Reverse(key)));
        let keys = || entries.iter().map(|&(key, _)| key);
        let (least, greatest) = (keys().min().unwrap_or(0), keys().max().unwrap_or(0));
        let suits_wheel = (radix::EXACT_KEYS..wheel::SPAN).contains(&(greatest - least));
        self.switch_buckets(least, entries, suits_wheel);
    }

    /// Starts other buckets with `entries`, none of whose keys is below `floor`.
    #[cold]
    fn switch_buckets(&mut self, floor: u64, entries: Vec<(u64, u32)>, on_wheel: bool) {
        self.buckets = match (std::mem::take(&mut self.spare), on_wheel) {
            (spare @ Buckets::Wheel(_), true) | (spare @ Buckets::Radix(_), false) => spare,
            (_, true) => Buckets::Wheel(Box::default()),
            (_, false) => Buckets::Radix(Box::default()),
        };
        match &mut self.buckets {
            Buckets::None => {}
            Buckets::Wheel(wheel) => wheel.start_at(floor),
            Buckets::Radix(radix) => radix.start_at(floor),
        }
        for (key, node) in entries {
            self.push(key, node);
        }
    }

    /// Removes an entry with the lowest key. Where very many share it, that is the one of greatest
    /// `depth`.
    ///
    /// `depth` gives `None` for a node that has been expanded, whose entries may be dropped.
    #[inline(always)]
    pub(super) fn pop(&mut self, depth: impl Fn(u32) -> Option<u64>) -> Option<(u64, u32)> {
        match &mut self.buckets {
            Buckets::Wheel(wheel) if self.heap.is_empty() => wheel.pop(),
            Buckets::Radix(radix) if self.heap.is_empty() => radix.pop(depth),
            _ => self.heap.pop().map(Entry::parts),
        }
    }

    /// Empties the queue and keeps its memory.
    pub(super) fn clear(&mut self) {
        self.heap.clear();
        if !matches!(self.buckets, Buckets::None) {
            self.spare = std::mem::take(&mut self.buckets);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let buckets = match &self.buckets {
            Buckets::None => 0,
            Buckets::Wheel(wheel) => wheel.bytes(),
            Buckets::Radix(radix) => radix.bytes(),
        };
        buckets + charged_bytes::<Entry>(self.heap.len(), self.heap.capacity())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use proptest::prelude::*;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// What the keys of a made-up search are like.
    #[derive(Clone, Copy, Debug)]
    struct Keys {
        first: u64,
        /// A key is up to this far above the highest one taken out, and now and then below it.
        rise: u64,
        pushes_per_pop: u32,
    }

    /// Works `queue` as a search would, and checks that each open node that it gives has the lowest key.
    /// Returns whether it used the wheel, and whether the radix heap.
    fn check(queue: &mut Queue, keys: Keys, pops: usize, seed: u64) -> (bool, bool) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut open, mut by_key) = (BTreeMap::new(), BTreeSet::new());
        let mut least_keys: Vec<u64> = Vec::new();
        let (mut highest, mut used) = (keys.first, (false, false));
        queue.clear();
        for round in 0.. {
            for _ in (0..keys.pushes_per_pop).filter(|_| round < pops) {
                let step = random.random_range(0..=keys.rise);
                let key = match random.random_range(0..40) {
                    0 => highest.saturating_sub(step),
                    _ => highest.saturating_add(step),
                };
                // Half of the pushes are for a node that is known, whether open or not.
                let node = least_keys
                    .len()
                    .saturating_sub(random.random_range(0..2) * (round % 90));
                match least_keys.get_mut(node) {
                    Some(known) if *known < key => continue,
                    Some(known) => *known = key,
                    None => least_keys.push(key),
                }
                let node = node as u32;
                if let Some(earlier) = open.insert(node, key) {
                    by_key.remove(&(earlier, node));
                }
                by_key.insert((key, node));
                queue.push(key, node);
            }
            used.0 |= matches!(queue.buckets, Buckets::Wheel(_));
            used.1 |= matches!(queue.buckets, Buckets::Radix(_));
            let depth = |node| open.contains_key(&node).then_some(node.into());
            let popped =
                std::iter::from_fn(|| queue.pop(depth)).find(|(_, n)| open.contains_key(n));
            assert_eq!(
                popped.map(|(key, _)| key),
                by_key.first().map(|&(key, _)| key)
            );
            match popped {
                Some((key, node)) => {
                    assert!(by_key.remove(&(key, node)));
                    open.remove(&node);
                    highest = highest.max(key);
                }
                None if round < pops => {}
                None => break,
            }
        }
        used
    }

    #[test]
    fn picks_buckets_to_suit_the_keys() {
        let mut queue = Queue::default();
        let mut used = |rise, pushes_per_pop, pops| {
            let keys = Keys {
                first: 1 << 20,
                rise,
                pushes_per_pop,
            };
            check(&mut queue, keys, pops, 1)
        };
        assert_eq!(used(2000, 3, 20), (false, false), "a small search");
        assert_eq!(used(2, 3, 2000), (false, true), "few keys");
        assert_eq!(used(2000, 3, 2000), (true, false));
        assert_eq!(used(1 << 30, 3, 2000), (false, true), "keys far apart");
        assert_eq!(used(2000, 30, 2000), (true, true), "a crowded wheel");
    }

    fn keys() -> impl Strategy<Value = Keys> {
        let wide = || (any::<u64>(), 0u32..64).prop_map(|(bits, shift)| bits >> shift);
        let first = prop_oneof![wide(), wide().prop_map(|bits| !bits)];
        let rise = prop_oneof![wide(), 0..2 * wheel::SPAN];
        (first, rise, 1u32..5).prop_map(|(first, rise, pushes_per_pop)| Keys {
            first,
            rise,
            pushes_per_pop,
        })
    }

    proptest! {
        #[test]
        fn always_gives_a_lowest_key(searches in [keys(), keys(), keys()], pops in 0usize..900, seed: u64) {
            let mut queue = Queue::default();
            for keys in searches {
                check(&mut queue, keys, pops, seed);
                // A search that has found its goal leaves entries behind.
                (0..300).for_each(|node| queue.push(keys.first / 2 + u64::from(node), 4000 + node));
            }
        }
    }
}
