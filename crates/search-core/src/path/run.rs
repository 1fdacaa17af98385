//! What the engines have in common: their inputs, and how what they know becomes an outcome.

use super::algorithm::Settings;
use super::found::{PathOutcome, retrace};
use crate::cost::{Arithmetic, greater, lesser};
use crate::{Cost, Heuristic, Meter, Observer, Outcome, Problem, SearchError, Stop};

/// What an engine borrows for one call: the problem, its heuristic and observer, and the budget.
#[derive(Debug)]
pub struct Run<'a, P: Problem, H: ?Sized, O: ?Sized> {
    pub(super) problem: &'a P,
    pub(super) heuristic: &'a H,
    pub(super) observer: &'a mut O,
    pub(super) meter: &'a mut Meter,
    pub(super) settings: Settings<P::Cost>,
    /// False when this search is one phase of a larger solve, which reports progress itself.
    pub(super) reports_progress: bool,
}

/// A run whose heuristic and observer are trait objects.
pub(super) type DynRun<'a, P> = Run<
    'a,
    P,
    dyn Heuristic<<P as Problem>::State, <P as Problem>::Cost> + 'a,
    dyn Observer<<P as Problem>::State, <P as Problem>::Cost> + 'a,
>;

impl<P: Problem, H, O> Run<'_, P, H, O> {
    pub(super) fn as_dyn(&mut self) -> DynRun<'_, P>
    where
        H: Heuristic<P::State, P::Cost>,
        O: Observer<P::State, P::Cost>,
    {
        Run {
            problem: self.problem,
            heuristic: self.heuristic,
            observer: self.observer,
            meter: self.meter,
            settings: self.settings,
            reports_progress: self.reports_progress,
        }
    }
}

impl<P: Problem, H: ?Sized, O: ?Sized> Run<'_, P, H, O> {
    pub(super) fn report(&mut self, best: Option<P::Cost>, lower_bound: P::Cost) {
        if self.reports_progress {
            self.meter
                .report(best.map(Arithmetic::to_float), lower_bound.to_float());
        }
    }
}

/// Why an engine returned before it was done. It can go on after a stop, but not after a fault.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    Stop(Stop),
    Fault(SearchError),
}

impl Halt {
    /// Separates a stop, which belongs in an outcome, from a fault.
    pub(crate) fn sort(result: Result<(), Self>) -> Result<Option<Stop>, SearchError> {
        match result {
            Ok(()) => Ok(None),
            Err(Self::Stop(stop)) => Ok(Some(stop)),
            Err(Self::Fault(error)) => Err(error),
        }
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<SearchError> for Halt {
    fn from(error: SearchError) -> Self {
        Self::Fault(error)
    }
}

/// What an engine has found and proven so far.
#[derive(Debug)]
pub struct Findings<S, C> {
    /// The states of the best path to a goal.
    pub(super) solution: Option<Vec<S>>,
    /// If there is no solution, the states of the path that came nearest.
    pub(super) partial: Option<Vec<S>>,
    /// `Cost::MAX` stands for "whatever the solution costs".
    pub(super) lower_bound: C,
    /// Why running out of states would not prove that there is no path.
    pub(super) incomplete_because: Option<Stop>,
}

impl<S, C: Cost> Findings<S, C> {
    /// `stop` is `None` if the engine is done.
    pub(super) fn into_outcome<P: Problem<State = S, Cost = C>>(
        self,
        problem: &P,
        stop: Option<Stop>,
        meter: &Meter,
    ) -> Result<PathOutcome<P>, SearchError> {
        if let Some(states) = self.solution {
            let path = retrace(problem, states)?;
            let (cost, bound) = (path.cost(), lesser(self.lower_bound, path.cost()));
            return Ok(Outcome::solved(path, cost, bound, meter.stats()).cut_short(stop));
        }
        let partial = self.partial.map(|states| retrace(problem, states));
        let (partial, stats) = (partial.transpose()?, meter.stats());
        Ok(match stop.or(self.incomplete_because) {
            Some(stop) => Outcome::stopped(stop, partial, self.lower_bound, stats),
            None => Outcome::unreachable(partial, stats),
        })
    }
}

/// The lowest and highest move cost seen so far. While they are equal, a path of fewer moves is
/// cheaper, so searches by depth prove something about cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct MoveCosts<C> {
    least: C,
    greatest: C,
}

impl<C: Cost> MoveCosts<C> {
    pub(super) const NONE: Self = Self {
        least: C::MAX,
        greatest: C::ZERO,
    };

    #[inline]
    pub(super) fn record(&mut self, cost: C) {
        self.least = lesser(self.least, cost);
        self.greatest = greater(self.greatest, cost);
    }

    pub(super) fn are_equal(self) -> bool {
        self.greatest <= self.least
    }

    /// A lower bound on the number of moves in a path of this cost.
    pub(super) fn fewest(self, cost: C) -> usize {
        if self.greatest > C::ZERO {
            (cost.to_float() / self.greatest.to_float()) as usize
        } else {
            0
        }
    }

    /// A lower bound on the cost of a path of this many moves.
    pub(super) fn bound(self, moves: u64) -> C {
        if moves == 0 || self.greatest < self.least {
            return C::ZERO;
        }
        C::bound_from_float(self.least.to_float() * moves as f64)
    }
}

/// The lowest f-value (cost plus estimate) among the states dropped for exceeding the cost limit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dropped<C>(Option<C>);

impl<C: Cost> Dropped<C> {
    pub(super) const NONE: Self = Self(None);

    #[inline]
    pub(super) fn add(&mut self, total: C) {
        self.0 = Some(self.0.map_or(total, |least| lesser(least, total)));
    }

    pub(super) fn least(self) -> Option<C> {
        self.0
    }

    pub(super) fn incomplete_because(self) -> Option<Stop> {
        self.0.map(|_| Stop::CostLimit)
    }
}
