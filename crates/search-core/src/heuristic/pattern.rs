//! Pattern databases: the exact costs of a simpler problem, as estimates for the real one.

use std::fmt;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::{Guarantee, Heuristic};
use crate::{Cost, Meter, Stop};

const UNREACHED: u8 = u8::MAX;
/// Greater costs are stored as this one, which is still a lower bound.
const GREATEST: u8 = UNREACHED - 1;
/// The entries scanned between two ticks of the meter, when none of them needs work.
const CHUNK: usize = 256;

/// A simpler problem that ignores part of each state. Its states, the *patterns*, are numbered.
///
/// For the estimates to be admissible, every real goal must have a goal as its pattern, and every
/// real move must be a move between the patterns that costs no more, or leave the pattern as it is.
pub trait Abstraction {
    /// The real problem's state.
    type State;

    /// Every pattern's number is below this. The table takes a byte for each.
    fn size(&self) -> usize;

    /// The number of a real state's pattern.
    fn pattern(&self, state: &Self::State) -> usize;

    /// The patterns of the real goals.
    fn goals(&self) -> impl IntoIterator<Item = usize>;

    /// Calls `emit` with each pattern that has a move to `pattern`, and that move's cost.
    fn predecessors(&self, pattern: usize, emit: impl FnMut(usize, u8));
}

/// The cost to a goal from every pattern of an [`Abstraction`]. It is an admissible heuristic.
///
/// Costs above 254 are estimated as 254, and a pattern with no way to a goal as [`Cost::MAX`].
///
/// ```
/// use search_core::heuristic::{Abstraction, Additive, Heuristic, PatternDatabase};
/// use search_core::Budget;
///
/// /// One dial of a lock, which turns either way and opens at 0.
/// struct Dial(usize);
///
/// impl Abstraction for Dial {
///     type State = [usize; 3];
///     fn size(&self) -> usize { 10 }
///     fn pattern(&self, lock: &[usize; 3]) -> usize { lock[self.0] }
///     fn goals(&self) -> impl IntoIterator<Item = usize> { [0] }
///     fn predecessors(&self, digit: usize, mut emit: impl FnMut(usize, u8)) {
///         emit((digit + 1) % 10, 1);
///         emit((digit + 9) % 10, 1);
///     }
/// }
///
/// let mut meter = Budget::unlimited().start();
/// let middle = PatternDatabase::build(Dial(1), &mut meter)?;
/// assert_eq!(middle.cost(&[2, 9, 5]), Some(1));
///
/// // A move turns one dial only, so the dials' costs add up.
/// let all = Additive::build([Dial(0), Dial(1), Dial(2)], &mut meter)?;
/// let estimate: u32 = all.estimate(&[2, 9, 5]);
/// assert_eq!(estimate, 8);
/// # Ok::<(), search_core::Stop>(())
/// ```
#[derive(Clone)]
pub struct PatternDatabase<A> {
    abstraction: A,
    costs: Vec<u8>,
}

impl<A: Abstraction> PatternDatabase<A> {
    /// Fills the table by a search back from the goals. Its memory is
    /// [reserved](Meter::reserve) in `meter`; its entries do not count as nodes.
    ///
    /// # Errors
    /// If the table does not fit in the budget's memory or time.
    ///
    /// # Panics
    /// If the abstraction names a pattern that is not below its size.
    pub fn build(abstraction: A, meter: &mut Meter) -> Result<Self, Stop> {
        let size = abstraction.size();
        meter.reserve(size)?;
        let costs = fill(&abstraction, meter).inspect_err(|_| meter.release(size))?;
        Ok(Self { abstraction, costs })
    }

    /// The cost to a goal from the pattern of `state`, if there is a way.
    #[inline]
    pub fn cost(&self, state: &A::State) -> Option<u8> {
        self.cost_of_pattern(self.abstraction.pattern(state))
    }

    /// The cost to a goal from a pattern, for states that keep their own pattern up to date.
    #[inline]
    pub fn cost_of_pattern(&self, pattern: usize) -> Option<u8> {
        self.costs
            .get(pattern)
            .copied()
            .filter(|&cost| cost != UNREACHED)
    }

    /// The abstraction that the table was built from.
    pub fn abstraction(&self) -> &A {
        &self.abstraction
    }
}

/// Finds every pattern's cost, backward from the goals. Instead of keeping a queue, it scans the
/// whole table once for each cost, or *level*, and expands the patterns that have it. That takes no
/// memory beside the table, and visits it in order.
fn fill(abstraction: &impl Abstraction, meter: &mut Meter) -> Result<Vec<u8>, Stop> {
    let size = abstraction.size();
    let mut costs = Vec::new();
    costs
        .try_reserve_exact(size)
        .map_err(|_| Stop::MemoryLimit)?;
    while costs.len() < size {
        meter.poll()?;
        costs.resize(size.min(costs.len() + (1 << 20)), UNREACHED);
    }
    for goal in abstraction.goals() {
        costs[goal] = 0;
    }

    let simd = Level::new();
    let (mut level, mut highest) = (0, 0);
    // Patterns that a move of cost 0 put on this level, at an index that the scan has passed.
    let mut behind_scan = Vec::new();
    while level <= highest {
        for start in (0..size).step_by(64) {
            if start % CHUNK == 0 {
                meter.tick()?;
            }
            let mut found = positions_of(simd, level, &costs[start..]);
            while found != 0 {
                let mut next = Some(start + found.trailing_zeros() as usize);
                found &= found - 1;
                while let Some(pattern) = next {
                    meter.tick()?;
                    abstraction.predecessors(pattern, |before, step| {
                        let cost = level.saturating_add(step).min(GREATEST);
                        let known = costs[before];
                        // Written without a branch for the usual move, which would be hard to predict.
                        costs[before] = known.min(cost);
                        highest = highest.max(cost * u8::from(cost < known));
                        if cost == level && cost < known && before < start + 64 {
                            behind_scan.push(before);
                        }
                    });
                    next = behind_scan.pop();
                }
            }
        }
        level += 1;
    }
    Ok(costs)
}

/// A bit for each of the first 64 bytes, which is set if the byte is `value`.
#[inline]
fn positions_of(level: Level, value: u8, bytes: &[u8]) -> u64 {
    let first: [u8; 64] = bytes.first_chunk().copied().unwrap_or_else(|| {
        std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(!value))
    });
    dispatch!(level, simd => {
        u8x64::simd_from(simd, first).simd_eq(u8x64::splat(simd, value)).to_bitmask()
    })
}

impl<A: Abstraction, C: Cost> Heuristic<A::State, C> for PatternDatabase<A> {
    #[inline]
    fn estimate(&self, state: &A::State) -> C {
        self.cost(state)
            .map_or(C::MAX, |cost| C::from_float(cost.into()))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}

impl<A> fmt::Debug for PatternDatabase<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase")
            .field("size", &self.costs.len())
            .finish_non_exhaustive()
    }
}

/// The sum of pattern databases that share the cost of each move between them. It is admissible.
///
/// The caller promises that the costs which the abstractions give a move add up to no more than
/// its real cost. Usually one abstraction is charged for a move, and to the others it is free.
/// [`PatternDatabase`] has an example, and [`check()`](super::check()) can test the promise.
#[derive(Clone, Debug)]
pub struct Additive<A> {
    parts: Vec<PatternDatabase<A>>,
}

impl<A: Abstraction> Additive<A> {
    /// [Builds](PatternDatabase::build) a table for each abstraction.
    ///
    /// # Errors
    /// If the tables do not fit in the budget's memory or time.
    pub fn build(
        abstractions: impl IntoIterator<Item = A>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut parts: Vec<PatternDatabase<A>> = Vec::new();
        for abstraction in abstractions {
            let part = PatternDatabase::build(abstraction, meter).inspect_err(|_| {
                meter.release(parts.iter().map(|part| part.costs.len()).sum());
            })?;
            parts.push(part);
        }
        Ok(Self { parts })
    }

    /// One sum for each list of abstractions. The tables are filled by the budget's
    /// [threads](crate::Budget::thread_limit), one table each at a time.
    ///
    /// # Errors
    /// If the tables do not all fit in the budget's memory or time.
    pub fn build_each(lists: Vec<Vec<A>>, meter: &mut Meter) -> Result<Vec<Self>, Stop>
    where
        A: Sync,
    {
        let all: Vec<&A> = lists.iter().flatten().collect();
        let size = all
            .iter()
            .fold(0, |sum, part| part.size().saturating_add(sum));
        meter.reserve(size)?;
        let filled = meter.share_all(all.len(), |index, meter| fill(all[index], meter));
        let mut tables = filled.inspect_err(|_| meter.release(size))?.into_iter();
        let sum = |list: Vec<A>| Self {
            parts: (list.into_iter().zip(&mut tables))
                .map(|(abstraction, costs)| PatternDatabase { abstraction, costs })
                .collect(),
        };
        Ok(lists.into_iter().map(sum).collect())
    }

    /// The tables, in the order of their abstractions.
    pub fn parts(&self) -> &[PatternDatabase<A>] {
        &self.parts
    }
}

impl<A: Abstraction, C: Cost> Heuristic<A::State, C> for Additive<A> {
    #[inline]
    fn estimate(&self, state: &A::State) -> C {
        let total: Option<u32> = self
            .parts
            .iter()
            .map(|part| part.cost(state).map(u32::from))
            .sum();
        total.map_or(C::MAX, |total| C::from_float(total.into()))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}
