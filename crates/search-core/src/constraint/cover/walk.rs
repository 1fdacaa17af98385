//! The depth-first walk that covers the items in order.

use std::ops::ControlFlow::{self, Break, Continue};

use super::fewest::{Fewest, Guide};
use super::option_table::OptionTable;
use super::reduction::shown;
use super::{ExactCover, restarts};
use crate::bits::{BitSet, BitTask};
use crate::observer::tell;
use crate::{Meter, Observer, Stop};

/// What the caller wants done with the options that are chosen.
pub(super) struct Caller<P, V, O> {
    pub(super) is_viable: P,
    pub(super) visit: V,
    pub(super) observer: O,
    /// Options from this number on are not the caller's.
    pub(super) first_hidden: Option<usize>,
}

/// One whole search, on the calling thread.
pub(super) struct Task<'a, P, V, O> {
    pub(super) problem: &'a ExactCover,
    pub(super) meter: &'a mut Meter,
    pub(super) caller: Caller<P, V, O>,
    /// Whether it may start afresh, and so visit a cover twice.
    pub(super) restarts: bool,
}

impl<P, V, O> BitTask for Task<'_, P, V, O>
where
    P: FnMut(&[usize]) -> bool,
    V: FnMut(&[usize]) -> ControlFlow<()>,
    O: Observer<[usize], ()>,
{
    type Output = Result<(), Stop>;

    fn run<B: BitSet>(self) -> Result<(), Stop> {
        let table = &mut OptionTable::<B>::new(self.problem, self.meter)?;
        let mut walk = Walk {
            table,
            caller: self.caller,
        };
        if self.restarts {
            restarts::search(self.problem, &mut walk, self.meter)
        } else {
            walk.after(&[], self.meter)
        }
    }
}

pub(super) struct Walk<'w, 'a, B, P, V, O> {
    pub(super) table: &'w mut OptionTable<'a, B>,
    pub(super) caller: Caller<P, V, O>,
}

/// One level of the search: the item being covered, by way of its chunk of options.
struct Frame<B> {
    covered: B,
    chunk: usize,
    /// A bit for each option of the chunk that fits and has not been tried.
    untried: u64,
}

impl<B: BitSet, P, V, O> Guide for Walk<'_, '_, B, P, V, O>
where
    P: FnMut(&[usize]) -> bool,
    V: FnMut(&[usize]) -> ControlFlow<()>,
    O: Observer<[usize], ()>,
{
    #[inline]
    fn observe(&mut self, chosen: &[usize]) {
        let chosen = shown(chosen, self.caller.first_hidden);
        tell(&mut self.caller.observer, &*chosen, ());
    }

    #[inline]
    fn is_viable(&mut self, chosen: &[usize]) -> bool {
        (self.caller.is_viable)(&shown(chosen, self.caller.first_hidden))
    }

    fn finish(&mut self, chosen: &[usize], meter: &mut Meter) -> Result<ControlFlow<()>, Stop> {
        self.table.trim(meter);
        let layout = &self.table.layout;
        match layout.plus(&layout.start, &layout.sum_of(chosen)) {
            Some(covered) => self.in_order(covered, chosen.to_vec(), meter),
            None => Ok(Continue(())),
        }
    }
}

impl<B: BitSet, P, V, O> Walk<'_, '_, B, P, V, O>
where
    P: FnMut(&[usize]) -> bool,
    V: FnMut(&[usize]) -> ControlFlow<()>,
    O: Observer<[usize], ()>,
{
    /// Visits the covers that begin with the `first` options, in the way that the problem asks for.
    pub(super) fn after(&mut self, first: &[usize], meter: &mut Meter) -> Result<(), Stop> {
        let problem = self.table.layout.problem;
        if problem.fewest_first {
            Fewest::new(problem, first)
                .advance(u64::MAX, self, meter)
                .map(drop)
        } else {
            self.finish(first, meter).map(drop)
        }
    }

    fn visit(&mut self, covered: &B, chosen: &[usize]) -> ControlFlow<()> {
        if !self.table.layout.has_enough(covered) {
            return Continue(());
        }
        (self.caller.visit)(&shown(chosen, self.caller.first_hidden))
    }

    /// Visits the covers that go on from `covered`, until a visit breaks.
    pub(super) fn in_order(
        &mut self,
        covered: B,
        mut chosen: Vec<usize>,
        meter: &mut Meter,
    ) -> Result<ControlFlow<()>, Stop> {
        let Some(item) = self.table.layout.first_open(&covered) else {
            return Ok(self.visit(&covered, &chosen));
        };
        let chunk = self.table.first_chunk(item, meter)?;
        let mut frame = Frame {
            untried: self.table.fitting(chunk, &covered),
            covered,
            chunk,
        };
        let mut stack = Vec::new();
        loop {
            while frame.untried == 0 {
                if !self.table.chunks[frame.chunk].is_last {
                    frame.chunk += 1;
                    frame.untried = self.table.fitting(frame.chunk, &frame.covered);
                } else if let Some(parent) = stack.pop() {
                    frame = parent;
                    chosen.pop();
                } else {
                    return Ok(Continue(()));
                }
            }
            meter.expand()?;
            self.observe(&chosen);
            let table = &mut *self.table;
            let index = table.chunks[frame.chunk].first + frame.untried.trailing_zeros() as usize;
            frame.untried &= frame.untried - 1;
            let (option, ref sum) = table.options[index];
            let Some(covered) = table.layout.plus(&frame.covered, sum) else {
                continue;
            };
            let Some(item) = table.layout.first_open(&covered) else {
                meter.generate(1);
                chosen.push(option);
                if self.is_viable(&chosen) && self.visit(&covered, &chosen).is_break() {
                    return Ok(Break(()));
                }
                chosen.pop();
                continue;
            };
            let chunk = table.first_chunk(item, meter)?;
            let untried = table.fitting(chunk, &covered);
            // No option fits the next item, so this is a dead end that needs no frame.
            if untried == 0 && table.chunks[chunk].is_last {
                continue;
            }
            meter.generate(1);
            chosen.push(option);
            if self.is_viable(&chosen) {
                stack.push(std::mem::replace(
                    &mut frame,
                    Frame {
                        covered,
                        chunk,
                        untried,
                    },
                ));
            } else {
                chosen.pop();
            }
        }
    }
}
