//! Splitting the walk over all covers into subtrees, which threads can share.

use std::ops::ControlFlow::{Break, Continue};

use super::ExactCover;
use super::option_table::OptionTable;
use super::walk::Walk;
use crate::bits::{BitSet, BitTask};
use crate::{Meter, Stop};

/// The first choices are listed until there are this many ways to make them, or they are this many.
const SUBTREES: usize = 256;
const DEEPEST: usize = 12;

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
        let table = match OptionTable::<B>::new(problem, meter) {
            Ok(table) => table,
            Err(stop) => return (Vec::new(), Err(stop)),
        };
        let walk = |first: &[usize],
                    is_viable: &mut dyn FnMut(&[usize]) -> bool,
                    total: &mut T,
                    meter: &mut Meter| {
            let visit = |cover: &[usize]| {
                add(total, cover);
                Continue(())
            };
            let observer = ();
            Walk {
                problem,
                meter,
                is_viable,
                visit,
                observer,
            }
            .after(&table, first)
        };
        let (mut firsts, mut shallow) = (vec![Vec::new()], T::default());
        while (1..SUBTREES).contains(&firsts.len()) && firsts[0].len() < DEEPEST {
            for first in std::mem::take(&mut firsts) {
                let mut list = |chosen: &[usize]| {
                    firsts.extend(is_viable(chosen).then(|| chosen.to_vec()));
                    false
                };
                if let Err(stop) = walk(&first, &mut list, &mut shallow, meter) {
                    return (vec![shallow], Err(stop));
                }
            }
        }
        let parts = meter.share(
            firsts.len(),
            &mut (),
            || (),
            |(), index, meter| {
                let mut total = T::default();
                match walk(
                    &firsts[index],
                    &mut |chosen| is_viable(chosen),
                    &mut total,
                    meter,
                ) {
                    Ok(()) => Continue((total, Ok(()))),
                    stopped => Break((total, stopped)),
                }
            },
        );
        let ending = parts.last().map_or(Ok(()), |&(_, ending)| ending);
        let totals = parts.into_iter().map(|(total, _)| total);
        (std::iter::once(shallow).chain(totals).collect(), ending)
    }
}
