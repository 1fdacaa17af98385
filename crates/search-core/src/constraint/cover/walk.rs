//! The depth-first walk over covers.

use std::ops::ControlFlow;

use super::ExactCover;
use super::menu::Menu;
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

/// A choice being made.
struct Frame<B> {
    covered: B,
    page: usize,
    untried: u64,
}

impl<P, V, O> Walk<'_, P, V, O> {
    /// The first page of the item to cover next, or `None` if all are covered.
    #[inline]
    fn next_page<B: BitSet>(&self, menu: &Menu<B>, covered: &B) -> Option<usize> {
        let item = if self.problem.fewest_first {
            let open = (0..self.problem.required).filter(|&item| !covered.contains(item));
            open.min_by_key(|&item| {
                let pages = menu.pages_of[item].clone();
                let counts = pages.map(|page| menu.fitting(page, covered).count_ones());
                counts.sum::<u32>()
            })?
        } else {
            let word = covered.words().iter().position(|&word| word != u64::MAX)?;
            word * 64 + covered.words()[word].trailing_ones() as usize
        };
        menu.pages_of.get(item).map(|pages| pages.start)
    }
}

impl<P, V, O> BitTask for Walk<'_, P, V, O>
where
    P: FnMut(&[usize]) -> bool,
    V: FnMut(&[usize]) -> ControlFlow<()>,
    O: Observer<[usize], ()>,
{
    type Output = Result<(), Stop>;

    fn run<B: BitSet>(mut self) -> Result<(), Stop> {
        let menu = Menu::<B>::new(self.problem, self.meter)?;
        let covered = B::empty(self.problem.items);
        let Some(page) = self.next_page(&menu, &covered) else {
            let _ = (self.visit)(&[]);
            return Ok(());
        };
        let mut frame = Frame {
            untried: menu.fitting(page, &covered),
            covered,
            page,
        };
        let (mut stack, mut chosen) = (Vec::new(), Vec::new());
        loop {
            while frame.untried == 0 {
                if !menu.pages[frame.page].is_last {
                    frame.page += 1;
                    frame.untried = menu.fitting(frame.page, &frame.covered);
                } else if let Some(parent) = stack.pop() {
                    frame = parent;
                    chosen.pop();
                } else {
                    return Ok(());
                }
            }
            self.meter.expand()?;
            tell(&mut self.observer, chosen.as_slice(), ());
            let place = menu.pages[frame.page].first + frame.untried.trailing_zeros() as usize;
            frame.untried &= frame.untried - 1;
            let (option, items) = &menu.options[place];
            let covered = frame.covered.union(items);
            let next = self.next_page(&menu, &covered);
            let untried = next.map_or(0, |page| menu.fitting(page, &covered));
            if untried == 0 && next.is_some_and(|page| menu.pages[page].is_last) {
                continue;
            }
            self.meter.generate(1);
            chosen.push(*option);
            if (self.is_viable)(&chosen) {
                if let Some(page) = next {
                    let child = Frame {
                        covered,
                        page,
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
