//! Exact cover.

mod option_table;
mod split;
mod walk;

use std::ops::ControlFlow;

use crate::bits::with_narrowest;
use crate::{Meter, Observer, Outcome, Stop};

/// The error of an option that cannot be part of an [`ExactCover`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CoverError {
    /// The option names an item beyond the last.
    #[error("there is no item {0}")]
    NoSuchItem(usize),
    /// The option covers optional items only, so no search would ever need it.
    #[error("an option must cover at least one required item")]
    NothingRequired,
}

/// Chooses options so that each required item is covered exactly once, and each optional item at
/// most once. Each option tried is a node.
///
/// The search covers the required items in the order of their numbers, so number them as you would
/// fill them by hand: along the short side of a board, say. Where there is no such order, use
/// [`fewest_first`](Self::fewest_first). It tests 64 options at a time against tables of their
/// conflicts, which suits up to a few thousand items.
///
/// ```
/// use search_core::Budget;
/// use search_core::constraint::ExactCover;
///
/// let mut cover = ExactCover::new(4, 0);
/// for option in [&[0, 1][..], &[1, 2], &[2, 3], &[0], &[3]] {
///     cover.add(option.iter().copied())?;
/// }
/// let mut meter = Budget::unlimited().start();
/// assert_eq!(cover.solve(&mut meter).solution(), Some(&vec![0, 2]));
/// assert_eq!(cover.count(&mut meter), Ok(2));
/// # Ok::<(), search_core::constraint::CoverError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExactCover {
    required: usize,
    items: usize,
    /// Each option's items, in order.
    options: Vec<Vec<usize>>,
    fewest_first: bool,
}

impl ExactCover {
    /// A problem with no options yet. The required items are numbered from 0, and the optional
    /// ones follow them.
    pub fn new(required: usize, optional: usize) -> Self {
        Self {
            required,
            items: required.saturating_add(optional),
            options: Vec::new(),
            fewest_first: false,
        }
    }

    /// Branches on the item with the fewest options left: fewer nodes, but costlier ones.
    #[must_use]
    pub fn fewest_first(mut self, fewest_first: bool) -> Self {
        self.fewest_first = fewest_first;
        self
    }

    /// Adds an option that covers `items`, and returns its number.
    ///
    /// # Errors
    /// If an item does not exist, or none is required.
    pub fn add(&mut self, items: impl IntoIterator<Item = usize>) -> Result<usize, CoverError> {
        let mut items: Vec<usize> = items.into_iter().collect();
        items.sort_unstable();
        items.dedup();
        if let Some(&item) = items.last().filter(|&&item| item >= self.items) {
            return Err(CoverError::NoSuchItem(item));
        }
        if items.first().is_none_or(|&item| item >= self.required) {
            return Err(CoverError::NothingRequired);
        }
        self.options.push(items);
        Ok(self.options.len() - 1)
    }

    /// The numbers of the options in the first cover.
    pub fn solve(&self, meter: &mut Meter) -> Outcome<Vec<usize>, ()> {
        let mut first = None;
        let keep = |options: &[usize]| {
            first = Some(options.to_vec());
            ControlFlow::Break(())
        };
        match (self.search(meter, |_| true, keep), first) {
            (_, Some(options)) => Outcome::solved(options, (), (), meter.stats()),
            (Ok(()), None) => Outcome::unsolvable(meter.stats()),
            (Err(stop), None) => Outcome::stopped(stop, None, (), meter.stats()),
        }
    }

    /// The number of covers, counted on the budget's [threads](crate::Budget::thread_limit).
    ///
    /// # Errors
    /// If the budget runs out first.
    pub fn count(&self, meter: &mut Meter) -> Result<u64, Stop> {
        let (counts, ending) = self.tally(meter, |_| true, |count: &mut u64, _| *count += 1);
        ending.map(|()| counts.into_iter().sum())
    }

    /// Adds every cover to a total, on the budget's [threads](crate::Budget::thread_limit). Returns a
    /// total for each part of the search, in order, and why it ended early if it did. `is_viable` is as
    /// for [`search`](Self::search).
    ///
    /// ```
    /// let mut cover = search_core::constraint::ExactCover::new(2, 0);
    /// for option in [&[0][..], &[1], &[0, 1]] {
    ///     cover.add(option.iter().copied())?;
    /// }
    /// let mut meter = search_core::Budget::unlimited().start();
    /// let (options, ending) = cover.tally(&mut meter, |_| true, |sum: &mut usize, cover| *sum += cover.len());
    /// assert_eq!((options.iter().sum::<usize>(), ending), (3, Ok(())));
    /// # Ok::<(), search_core::constraint::CoverError>(())
    /// ```
    pub fn tally<T: Default + Send>(
        &self,
        meter: &mut Meter,
        is_viable: impl Fn(&[usize]) -> bool + Sync,
        add: impl Fn(&mut T, &[usize]) + Sync,
    ) -> (Vec<T>, Result<(), Stop>) {
        let split = split::Split {
            problem: self,
            meter,
            is_viable: &is_viable,
            add: &add,
        };
        with_narrowest(self.items, split)
    }

    /// Gives every cover to `visit`, until it breaks. `is_viable` sees the options chosen so far,
    /// the newest last, and returns `false` to give them up.
    ///
    /// # Errors
    /// If the budget runs out first.
    pub fn search(
        &self,
        meter: &mut Meter,
        is_viable: impl FnMut(&[usize]) -> bool,
        visit: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        self.search_observed(meter, is_viable, visit, ())
    }

    /// As [`search`](Self::search), showing `observer` the options chosen before each is tried.
    ///
    /// # Errors
    /// If the budget runs out first.
    pub fn search_observed(
        &self,
        meter: &mut Meter,
        is_viable: impl FnMut(&[usize]) -> bool,
        visit: impl FnMut(&[usize]) -> ControlFlow<()>,
        observer: impl Observer<[usize], ()>,
    ) -> Result<(), Stop> {
        let walk = walk::Walk {
            observer,
            problem: self,
            meter,
            is_viable,
            visit,
        };
        with_narrowest(self.items, walk)
    }
}
