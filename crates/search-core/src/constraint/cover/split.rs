//! Splitting the walk over all covers into subtrees, which threads can share.

use std::ops::ControlFlow::{Break, Continue};

use super::ExactCover;
use super::option_table::OptionTable;
use super::walk::{Caller, Walk};
use crate::bits::{BitSet, BitTask};
use crate::{Meter, Stop};

/// The first choices are listed until there are this many ways to make them, or they are this many.
const SUBTREES: usize = 256;
const DEEPEST: usize = 12;
/// A choice that would make more ways than this is not listed.
const MOST_SUBTREES: usize = 16 * SUBTREES;

pub(super) struct Split<'a, T> {
    pub(super) problem: &'a ExactCover,
    pub(super) meter: &'a mut Meter,
    pub(super) is_viable: &'a (dyn Fn(&[usize]) -> bool + Sync),
    pub(super) add: &'a (dyn Fn(&mut T, &[usize]) + Sync),
}

impl<T: Default + Send> BitTask for Split<'_, T> {
    type Output = (Vec<T>, Result<(), Stop>);

    fn run<B: BitSet>(self) -> Self::Output {
        let Self {
            problem,
            meter,
            is_viable,
            add,
        } = self;
        // Each thread makes a table of its own, for its first subtree.
        let walk = |table: &mut Option<_>,
                    first: &[usize],
                    is_viable: &mut dyn FnMut(&[usize]) -> bool,
                    total: &mut T,
                    meter: &mut Meter| {
            let table = match table {
                Some(table) => table,
                None => table.insert(OptionTable::<B>::new(problem, meter)?),
            };
            let visit = |cover: &[usize]| {
                add(total, cover);
                Continue(())
            };
            let caller = Caller {
                is_viable,
                visit,
                observer: (),
                first_hidden: None,
            };
            Walk { table, caller }.after(first, meter)
        };
        let (mut table, mut firsts, mut totals) = (None, vec![Vec::new()], Vec::new());
        while (1..SUBTREES).contains(&firsts.len()) && firsts[0].len() < DEEPEST {
            let mut longer = Vec::new();
            let mut list = |chosen: &[usize]| {
                if longer.len() <= MOST_SUBTREES && is_viable(chosen) {
                    longer.push(chosen.to_vec());
                }
                false
            };
            let mut ended = T::default();
            let mut walks = firsts.iter();
            let listed =
                walks.try_for_each(|first| walk(&mut table, first, &mut list, &mut ended, meter));
            if listed.is_ok() && longer.len() > MOST_SUBTREES {
                break;
            }
            totals.push(ended);
            if listed.is_err() {
                return (totals, listed);
            }
            firsts = longer;
        }
        let subtree = |table: &mut _, index: usize, meter: &mut Meter| {
            let (first, mut total): (&Vec<usize>, _) = (&firsts[index], T::default());
            match walk(
                table,
                first,
                &mut |chosen| is_viable(chosen),
                &mut total,
                meter,
            ) {
                Ok(()) => Continue((total, Ok(()))),
                stopped => Break((total, stopped)),
            }
        };
        let parts = meter.share(firsts.len(), &mut table, || None, subtree);
        let ending = parts.last().map_or(Ok(()), |&(_, ending)| ending);
        totals.extend(parts.into_iter().map(|(total, _)| total));
        (totals, ending)
    }
}
