//! The depth-first walk over covers.

use std::ops::ControlFlow;

use super::ExactCover;
use super::option_table::OptionTable;
use crate::bits::{BitSet, BitTask};
use crate::observer::tell;
use crate::{Meter, Observer, Stop};

pub(super) struct Walk<'a, P, V, O> {
    pub(super) problem: &'a ExactCover,
    pub(super) meter: &'a mut Meter,
    pub(super) is_viable: P,
    pub(super) visit: V,
    pub(super) observer: O,
}

/// One level of the search: the item being covered, by way of its chunk of options.
struct Frame<B> {
    covered: B,
    chunk: usize,
    /// A bit for each option of the chunk that fits and has not been tried.
    untried: u64,
}

impl<P, V, O> Walk<'_, P, V, O> {
    /// The first chunk of options for the item to cover next, or `None` if all are covered.
    #[inline]
    fn next_chunk<B: BitSet>(&self, table: &OptionTable<B>, covered: &B) -> Option<usize> {
        let item = if self.problem.fewest_first {
            let open = (0..self.problem.required).filter(|&item| !covered.contains(item));
            open.min_by_key(|&item| {
                let chunks = table.chunks_of[item].clone();
                let counts = chunks.map(|chunk| table.fitting(chunk, covered).count_ones());
                counts.sum::<u32>()
            })?
        } else {
            let word = covered.words().iter().position(|&word| word != u64::MAX)?;
            word * 64 + covered.words()[word].trailing_ones() as usize
        };
        table.chunks_of.get(item).map(|chunks| chunks.start)
    }
}

impl<P, V, O> BitTask for Walk<'_, P, V, O>
where
    P: FnMut(&[usize]) -> bool,
    V: FnMut(&[usize]) -> ControlFlow<()>,
    O: Observer<[usize], ()>,
{
    type Output = Result<(), Stop>;

    fn run<B: BitSet>(self) -> Result<(), Stop> {
        let table = OptionTable::<B>::new(self.problem, self.meter)?;
        self.after(&table, &[])
    }
}

impl<P, V, O> Walk<'_, P, V, O>
where
    P: FnMut(&[usize]) -> bool,
    V: FnMut(&[usize]) -> ControlFlow<()>,
    O: Observer<[usize], ()>,
{
    /// Visits the covers that begin with the `first` options.
    pub(super) fn after<B: BitSet>(
        mut self,
        table: &OptionTable<B>,
        first: &[usize],
    ) -> Result<(), Stop> {
        let items = first
            .iter()
            .flat_map(|&option| &self.problem.options[option]);
        let covered = B::from_members(self.problem.items, items.copied());
        let Some(chunk) = self.next_chunk(table, &covered) else {
            let _ = (self.visit)(first);
            return Ok(());
        };
        let mut frame = Frame {
            untried: table.fitting(chunk, &covered),
            covered,
            chunk,
        };
        let (mut stack, mut chosen) = (Vec::new(), first.to_vec());
        loop {
            while frame.untried == 0 {
                if !table.chunks[frame.chunk].is_last {
                    frame.chunk += 1;
                    frame.untried = table.fitting(frame.chunk, &frame.covered);
                } else if let Some(parent) = stack.pop() {
                    frame = parent;
                    chosen.pop();
                } else {
                    return Ok(());
                }
            }
            self.meter.expand()?;
            tell(&mut self.observer, chosen.as_slice(), ());
            let index = table.chunks[frame.chunk].first + frame.untried.trailing_zeros() as usize;
            frame.untried &= frame.untried - 1;
            let (option, items) = &table.options[index];
            let covered = frame.covered.union(items);
            let next = self.next_chunk(table, &covered);
            let untried = next.map_or(0, |chunk| table.fitting(chunk, &covered));
            // No option fits the next item, so this is a dead end that needs no frame.
            if untried == 0 && next.is_some_and(|chunk| table.chunks[chunk].is_last) {
                continue;
            }
            self.meter.generate(1);
            chosen.push(*option);
            if (self.is_viable)(&chosen) {
                if let Some(chunk) = next {
                    let child = Frame {
                        covered,
                        chunk,
                        untried,
                    };
                    stack.push(std::mem::replace(&mut frame, child));
                    continue;
                }
                if (self.visit)(&chosen).is_break() {
                    return Ok(());
                }
            }
            chosen.pop();
        }
    }
}
