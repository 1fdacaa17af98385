//! Counting covers without visiting each: the transfer-matrix method.
//!
//! How many ways there are to finish depends only on what is covered, and not on how. So each such
//! *state* is kept once, with the number of ways to reach it. States are taken in the order of their
//! first open item, and are then forgotten.

use std::ops::ControlFlow::Continue;

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use num_bigint::BigUint;

use super::ExactCover;
use super::option_table::OptionTable;
use super::walk::{Caller, Walk};
use crate::bits::{BitSet, BitTask, Members};
use crate::{Meter, Stop};

pub(super) struct Memoized<'a>(pub(super) &'a ExactCover, pub(super) &'a mut Meter);

impl BitTask for Memoized<'_> {
    type Output = Result<BigUint, Stop>;

    fn run<B: BitSet>(self) -> Self::Output {
        let Self(problem, meter) = self;
        let table = OptionTable::<B>::new(problem, meter)?;
        let mut count = Count {
            layers: (0..problem.required).map(|_| Layer::default()).collect(),
            total: BigUint::ZERO,
            table,
            meter,
        };
        count.reach(count.table.layout.start.clone(), &BigUint::from(1_u8))?;
        (0..problem.required).try_for_each(|item| count.cover(item))?;
        Ok(count.total)
    }
}

/// The states that have one first open item, and the memory that is counted for them.
type Layer<B> = (HashMap<B, BigUint, FixedState>, usize);

struct Count<'a, B> {
    table: OptionTable<'a, B>,
    layers: Vec<Layer<B>>,
    total: BigUint,
    meter: &'a mut Meter,
}

impl<B: BitSet> Count<'_, B> {
    /// Covers `item` in every way, from each state in which it is the first that is open.
    fn cover(&mut self, item: usize) -> Result<(), Stop> {
        let (states, bytes) = std::mem::take(&mut self.layers[item]);
        self.table.trim(self.meter);
        for (covered, ways) in &states {
            self.meter.tick()?;
            for chunk in self.table.first_chunk(item, self.meter)?.. {
                for bit in Members::new(&[self.table.fitting(chunk, covered)]) {
                    self.meter.expand()?;
                    let (_, sum) = &self.table.options[self.table.chunks[chunk].first + bit];
                    if let Some(next) = self.table.layout.plus(covered, sum) {
                        self.reach(next, ways)?;
                    }
                }
                if self.table.chunks[chunk].is_last {
                    break;
                }
            }
        }
        self.table.other_bytes -= bytes;
        Ok(())
    }

    /// Adds some more `ways` to a state.
    #[inline]
    fn reach(&mut self, covered: B, ways: &BigUint) -> Result<(), Stop> {
        let Some(item) = self.table.layout.first_open(&covered) else {
            if self.table.layout.has_enough(&covered) {
                self.total += ways;
            }
            return Ok(());
        };
        let chunk = self.table.first_chunk(item, self.meter)?;
        if self.table.chunks[chunk].is_last && self.table.fitting(chunk, &covered) == 0 {
            return Ok(());
        }
        self.meter.generate(1);
        let (states, _) = &mut self.layers[item];
        if let Some(known) = states.get_mut(&covered) {
            *known += ways;
        } else if states.len() < states.capacity() || self.grow(item, ways) {
            self.layers[item].0.insert(covered, ways.clone());
        } else {
            let endings = self.visit_each(covered)?;
            self.total += ways * endings;
        }
        Ok(())
    }

    /// Doubles a layer, for numbers like `ways`, unless that would leave too little for the tables.
    #[cold]
    fn grow(&mut self, item: usize, ways: &BigUint) -> bool {
        // A number of one word is kept inline. These may yet grow past that.
        let digits = (ways.bits() as usize + 16) / 64;
        let heap =
            self.table.layout.start.heap_bytes() + if digits > 0 { 8 * digits + 32 } else { 0 };
        let (states, bytes) = &mut self.layers[item];
        let capacity = (2 * states.capacity()).max(14);
        let needed = capacity * ((size_of::<(B, BigUint)>() + 1) * 8 / 7 + heap);
        let held = self.table.bytes() + self.table.other_bytes + needed;
        let fits = held <= self.meter.memory_left() / 4 * 3 && self.meter.hold(held).is_ok();
        if fits {
            states.reserve(capacity - states.len());
            self.table.other_bytes += needed.saturating_sub(*bytes);
            *bytes = needed.max(*bytes);
        }
        fits
    }

    /// Counts the covers that go on from a state that there is no room for.
    fn visit_each(&mut self, covered: B) -> Result<u64, Stop> {
        let mut endings = 0;
        let caller = Caller {
            is_viable: |_: &[usize]| true,
            visit: |_: &[usize]| {
                endings += 1;
                Continue(())
            },
            observer: (),
            first_hidden: None,
        };
        let table = &mut self.table;
        let _ = Walk { table, caller }.in_order(covered, Vec::new(), self.meter)?;
        Ok(endings)
    }
}
