//! Exact cover.

mod fewest;
mod layout;
mod memo;
mod option_table;
mod reduction;
mod restarts;
mod split;
mod walk;

use std::collections::BTreeMap;
use std::ops::{ControlFlow, RangeInclusive};

use num_bigint::BigUint;

use self::layout::with_narrowest;
use self::reduction::shown;
use self::walk::{Caller, Task};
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
/// most once, unless [`times`](Self::times) says otherwise. Each option tried is a node.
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
    /// Each option's items in order, one option after another, and where each option starts.
    uses: Vec<Use>,
    starts: Vec<usize>,
    /// Those that were set.
    quotas: BTreeMap<usize, Quota>,
    fewest_first: bool,
}

/// An item of an option, and how many times the option covers it.
#[derive(Clone, Copy, Debug)]
struct Use {
    item: u32,
    times: u32,
}

impl Use {
    fn new(item: usize, times: u32) -> Self {
        let item = item as u32;
        Self { item, times }
    }

    #[inline]
    fn item(self) -> usize {
        self.item as usize
    }
}

/// How many times an item is to be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Quota {
    least: u32,
    most: u32,
}

impl Quota {
    const ONCE: Self = Self { least: 1, most: 1 };
}

impl ExactCover {
    /// A problem with no options yet. The required items are numbered from 0, and the optional
    /// ones follow them.
    pub fn new(required: usize, optional: usize) -> Self {
        Self {
            required,
            items: required.saturating_add(optional),
            uses: Vec::new(),
            starts: vec![0],
            quotas: BTreeMap::new(),
            fewest_first: false,
        }
    }

    /// Branches on the item with the fewest options left: far fewer nodes, but costlier ones. The last
    /// few items are still covered in order. It is usually the faster way to find one cover.
    #[must_use]
    pub fn fewest_first(mut self, fewest_first: bool) -> Self {
        self.fewest_first = fewest_first;
        self
    }

    /// Sets how many times an item is covered, such as `0..=1` for a required one that may stay
    /// uncovered, or `4..=4` for a piece with four copies. In the options that are added afterward, it
    /// counts as often as it is named.
    ///
    /// ```
    /// use search_core::constraint::ExactCover;
    ///
    /// // Five cells in a row, of which one may stay empty, and two dominoes.
    /// let (mut cover, domino) = (ExactCover::new(6, 0), 5);
    /// cover.times(domino, 2..=2)?;
    /// for cell in 0..5 {
    ///     cover.times(cell, 0..=1)?;
    /// }
    /// for cell in 0..4 {
    ///     cover.add([cell, cell + 1, domino])?;
    /// }
    /// assert_eq!(cover.count(&mut search_core::Budget::unlimited().start()), Ok(3));
    /// # Ok::<(), search_core::constraint::CoverError>(())
    /// ```
    ///
    /// # Errors
    /// If the item does not exist.
    pub fn times(&mut self, item: usize, times: RangeInclusive<u32>) -> Result<(), CoverError> {
        self.check(item)?;
        let (least, most) = times.into_inner();
        self.quotas.insert(item, Quota { least, most });
        Ok(())
    }

    /// Adds an option that covers `items`, and returns its number. Earlier options are tried first.
    ///
    /// # Errors
    /// If an item does not exist, or none is required.
    pub fn add(&mut self, items: impl IntoIterator<Item = usize>) -> Result<usize, CoverError> {
        let mut items: Vec<usize> = items.into_iter().collect();
        items.sort_unstable();
        items.last().map_or(Ok(()), |&item| self.check(item))?;
        if items.first().is_none_or(|&item| item >= self.required) {
            return Err(CoverError::NothingRequired);
        }
        for same in items.chunk_by(usize::eq) {
            let is_counted = same.len() > 1 && self.quotas.contains_key(&same[0]);
            (self.uses).push(Use::new(
                same[0],
                if is_counted { same.len() as u32 } else { 1 },
            ));
        }
        self.starts.push(self.uses.len());
        Ok(self.len() - 1)
    }

    /// The numbers of the options in one cover.
    ///
    /// With [`fewest_first`](Self::fewest_first), a search that takes long is interleaved with fresh
    /// ones, which try the options in a somewhat different order. The answer is the same every time.
    pub fn solve(&self, meter: &mut Meter) -> Outcome<Vec<usize>, ()> {
        self.solve_observed(meter, ())
    }

    /// As [`solve`](Self::solve), showing `observer` the options chosen before each is tried.
    pub fn solve_observed(
        &self,
        meter: &mut Meter,
        observer: impl Observer<[usize], ()>,
    ) -> Outcome<Vec<usize>, ()> {
        let mut first = None;
        let keep = |options: &[usize]| {
            first = Some(options.to_vec());
            ControlFlow::Break(())
        };
        match (
            self.run(self.fewest_first, meter, |_| true, keep, observer),
            first,
        ) {
            (_, Some(options)) => Outcome::solved(options, (), (), meter.stats()),
            (Ok(()), None) => Outcome::unsolvable(meter.stats()),
            (Err(stop), None) => Outcome::stopped(stop, None, (), meter.stats()),
        }
    }

    /// The number of covers, found without visiting each: the ways to finish are counted once for all
    /// choices that cover the same items.
    ///
    /// That is far faster than [`count`](Self::count) where many choices do, as when a few kinds of
    /// piece fill a narrow board. It covers the items in order, on one thread. What does not fit in the
    /// budget's memory is counted one cover at a time.
    ///
    /// ```
    /// // A row of 200 cells has a Fibonacci number of tilings by ones and twos.
    /// let mut cover = search_core::constraint::ExactCover::new(200, 0);
    /// for cell in 0..200 {
    ///     cover.add([cell])?;
    ///     let _ = cover.add([cell, cell + 1]);
    /// }
    /// let count = cover.count_memoized(&mut search_core::Budget::unlimited().start())?;
    /// assert_eq!(count.to_string(), "453973694165307953197296969697410619233826");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out first.
    pub fn count_memoized(&self, meter: &mut Meter) -> Result<BigUint, Stop> {
        let (problem, _) = self.reduced();
        with_narrowest(&problem, memo::Memoized(&problem, meter))
    }

    /// The number of covers, counted on the budget's [threads](crate::Budget::thread_limit).
    ///
    /// # Errors
    /// If the budget runs out first.
    // Inline, so that only a program that calls it compiles this copy of the search.
    #[inline]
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
        let (problem, first_hidden) = self.reduced();
        let split = split::Split {
            problem: &problem,
            meter,
            is_viable: &|chosen| is_viable(&shown(chosen, first_hidden)),
            add: &|total, cover| add(total, &shown(cover, first_hidden)),
        };
        with_narrowest(&problem, split)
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
        self.run(false, meter, is_viable, visit, observer)
    }

    fn run(
        &self,
        restarts: bool,
        meter: &mut Meter,
        is_viable: impl FnMut(&[usize]) -> bool,
        visit: impl FnMut(&[usize]) -> ControlFlow<()>,
        observer: impl Observer<[usize], ()>,
    ) -> Result<(), Stop> {
        let (problem, first_hidden) = self.reduced();
        let caller = Caller {
            is_viable,
            visit,
            observer,
            first_hidden,
        };
        with_narrowest(
            &problem,
            Task {
                problem: &problem,
                meter,
                caller,
                restarts,
            },
        )
    }

    fn check(&self, item: usize) -> Result<(), CoverError> {
        let exists = item < self.items && u32::try_from(item).is_ok();
        exists.then_some(()).ok_or(CoverError::NoSuchItem(item))
    }

    /// The number of options.
    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    fn option(&self, number: usize) -> &[Use] {
        &self.uses[self.starts[number]..self.starts[number + 1]]
    }

    fn quota(&self, item: usize) -> Quota {
        let least = u32::from(item < self.required);
        (self.quotas.get(&item).copied()).unwrap_or(Quota { least, most: 1 })
    }
}
