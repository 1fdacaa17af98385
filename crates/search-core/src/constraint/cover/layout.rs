//! What has been covered, as one set of bits.
//!
//! An item that takes one option has the bit of its number. An item that takes several has a counter,
//! after those bits. A counter starts so high that one option too many carries into its top bit, the
//! *guard*. So choosing an option is one addition, and one test shows whether any item is overfull.

use std::collections::BTreeMap;

use super::ExactCover;
use crate::bits::{BitSet, BitTask, Boxed, Inline};

/// Where an item's counter is. None crosses the end of a word.
struct Counter {
    first_bit: usize,
    /// The bits below the guard.
    width: usize,
    start: u64,
}

impl Counter {
    fn add<B: BitSet>(&self, set: &mut B, amount: u64) {
        set.words_mut()[self.first_bit / 64] += amount << (self.first_bit % 64);
    }

    fn uses<B: BitSet>(&self, set: &B) -> u64 {
        let value = set.words()[self.first_bit / 64] >> (self.first_bit % 64);
        (value & ((1 << self.width) - 1)) - self.start
    }
}

/// The counters of a problem's items, and the bits that a set needs in all.
fn counters(problem: &ExactCover) -> (BTreeMap<usize, Counter>, usize) {
    let (mut counters, mut bits) = (BTreeMap::new(), problem.items);
    for (&item, quota) in problem.quotas.iter().filter(|(_, quota)| quota.most > 1) {
        let width = quota.most.ilog2() as usize + 1;
        if bits % 64 + width >= 64 {
            bits = bits.saturating_add(64 - bits % 64);
        }
        let (first_bit, start) = (bits, (1 << width) - 1 - u64::from(quota.most));
        counters.insert(
            item,
            Counter {
                first_bit,
                width,
                start,
            },
        );
        bits = bits.saturating_add(width + 1);
    }
    (counters, bits)
}

/// Runs `task` with a narrow kind of set that has room for the problem's layout.
pub(super) fn with_narrowest<T: BitTask>(problem: &ExactCover, task: T) -> T::Output {
    // Twenty words hold a board of 1,024 cells and 256 pieces.
    match counters(problem).1.div_ceil(64) {
        0 | 1 => task.run::<Inline<1>>(),
        2 => task.run::<Inline<2>>(),
        3 | 4 => task.run::<Inline<4>>(),
        5..=8 => task.run::<Inline<8>>(),
        9..=20 => task.run::<Inline<20>>(),
        _ => task.run::<Boxed>(),
    }
}

pub(super) struct Layout<'a, B> {
    pub(super) problem: &'a ExactCover,
    counters: BTreeMap<usize, Counter>,
    bits: usize,
    /// With no option chosen.
    pub(super) start: B,
    guards: B,
}

impl<'a, B: BitSet> Layout<'a, B> {
    pub(super) fn new(problem: &'a ExactCover) -> Self {
        let (counters, bits) = counters(problem);
        let (mut start, mut guards) = (B::empty(bits), B::empty(bits));
        for counter in counters.values() {
            counter.add(&mut start, counter.start);
            guards.insert(counter.first_bit + counter.width);
        }
        Self {
            problem,
            counters,
            bits,
            start,
            guards,
        }
    }

    pub(super) fn has_counter(&self, item: usize) -> bool {
        item >= self.problem.required && self.counters.contains_key(&item)
    }

    /// What some options add to a set.
    pub(super) fn sum_of(&self, options: &[usize]) -> B {
        let mut sum = B::empty(self.bits);
        for used in options
            .iter()
            .flat_map(|&option| self.problem.option(option))
        {
            if self.has_counter(used.item()) {
                self.counters[&used.item()].add(&mut sum, used.times.into());
            } else {
                sum.insert(used.item());
            }
        }
        sum
    }

    /// `covered` with an option's `sum`, unless that overfills a counter. They must share no other item.
    #[inline]
    pub(super) fn plus(&self, covered: &B, sum: &B) -> Option<B> {
        let mut total = covered.clone();
        for (word, &more) in total.words_mut().iter_mut().zip(sum.words()) {
            *word += more;
        }
        (self.counters.is_empty() || !total.intersects(&self.guards)).then_some(total)
    }

    /// The first required item that is not covered.
    #[inline]
    pub(super) fn first_open(&self, covered: &B) -> Option<usize> {
        let word = covered.words().iter().position(|&word| word != u64::MAX)?;
        let item = word * 64 + covered.words()[word].trailing_ones() as usize;
        (item < self.problem.required).then_some(item)
    }

    /// Whether every item has as many options as it must.
    pub(super) fn has_enough(&self, covered: &B) -> bool {
        let mut quotas = self.problem.quotas.iter();
        quotas.all(|(item, quota)| match self.counters.get(item) {
            Some(counter) => counter.uses(covered) >= quota.least.into(),
            None => u32::from(covered.contains(*item)) >= quota.least,
        })
    }
}
