//! The best answer so far, and what is proven about it.

use std::fmt;

use crate::{Cost, Meter, Outcome, Stop, Watch};

/// The best answer `A` that a solver has found so far, and its best lower bound.
///
/// A solver with several phases offers it every answer and bound. It keeps those that are better,
/// tells the observer (of states `S`) and the progress callback, and makes the final [`Outcome`].
///
/// ```
/// use search_core::{Budget, Incumbent, Stop, Watch};
///
/// let meter = &mut Budget::unlimited().start();
/// let mut best = Incumbent::new(Watch::none());
/// assert!(best.offer("UULDR", 5, meter, |moves| moves.to_string()));
/// assert!(!best.offer("UULDRDU", 7, meter, |moves| moves.to_string()));
/// best.raise_bound(4, meter);
///
/// let outcome = best.into_outcome(Some(Stop::TimeLimit), meter);
/// assert_eq!((outcome.cost(), outcome.lower_bound()), (Some(5), 4));
/// ```
pub struct Incumbent<'w, A, S, C = u32> {
    best: Option<(A, C)>,
    lower_bound: C,
    watch: Watch<'w, S, C>,
    /// A cost as the progress callback takes it.
    to_float: fn(C) -> f64,
}

impl<'w, A, S, C: Cost> Incumbent<'w, A, S, C> {
    /// No answer yet, and a lower bound of zero.
    pub fn new(watch: Watch<'w, S, C>) -> Self {
        Self::reporting(watch, C::to_float)
    }
}

impl<'w, A, S> Incumbent<'w, A, S, ()> {
    /// For a puzzle whose solutions are all equally good, so that the first one is kept.
    pub fn without_cost(watch: Watch<'w, S, ()>) -> Self {
        Self::reporting(watch, |()| 0.0)
    }
}

impl<'w, A, S, C: Copy + PartialOrd + Default> Incumbent<'w, A, S, C> {
    fn reporting(watch: Watch<'w, S, C>, to_float: fn(C) -> f64) -> Self {
        Self {
            best: None,
            lower_bound: C::default(),
            watch,
            to_float,
        }
    }

    /// The best answer so far.
    pub fn answer(&self) -> Option<&A> {
        self.best.as_ref().map(|(answer, _)| answer)
    }

    /// Its cost.
    pub fn cost(&self) -> Option<C> {
        self.best.as_ref().map(|&(_, cost)| cost)
    }

    /// No answer costs less than this.
    pub fn lower_bound(&self) -> C {
        self.lower_bound
    }

    /// Whether there is an answer, and the bound has met it.
    pub fn is_optimal(&self) -> bool {
        self.cost().is_some_and(|cost| cost <= self.lower_bound)
    }

    /// The observer, for a phase to report its expansions to.
    pub fn watch(&mut self) -> &mut Watch<'w, S, C> {
        &mut self.watch
    }

    /// Keeps `answer` if it costs less than the best so far, and returns whether it does. `as_state`
    /// is called only if there is an observer to show the answer to.
    pub fn offer(
        &mut self,
        answer: A,
        cost: C,
        meter: &mut Meter,
        as_state: impl FnOnce(&A) -> S,
    ) -> bool {
        let is_better = self.cost().is_none_or(|best| cost < best);
        if is_better {
            self.watch.solved(|| as_state(&answer), cost);
            self.best = Some((answer, cost));
            self.report(meter);
        }
        is_better
    }

    /// Records a proof that no answer costs less than `bound`. A weaker bound is ignored.
    pub fn raise_bound(&mut self, bound: C, meter: &mut Meter) {
        if bound > self.lower_bound {
            self.lower_bound = bound;
            self.report(meter);
        }
    }

    fn report(&self, meter: &mut Meter) {
        let to_float = self.to_float;
        meter.report(self.cost().map(to_float), to_float(self.lower_bound));
    }

    /// The outcome of a search that `stop` ended, or that ran to its end if that is `None`.
    ///
    /// An optimal answer needs no excuse, so its outcome has no stop. A search that ran to its end
    /// with no answer has proven that there is none. So one that dropped states, as a beam does, must
    /// give [`Stop::Incomplete`] and never `None`.
    pub fn into_outcome(self, stop: Option<Stop>, meter: &Meter) -> Outcome<A, C> {
        let (is_optimal, bound, stats) = (self.is_optimal(), self.lower_bound, meter.stats());
        match (self.best, stop) {
            (Some((answer, cost)), _) if is_optimal => Outcome::solved(answer, cost, cost, stats),
            (Some((answer, cost)), _) => {
                Outcome::solved(answer, cost, bound, stats).cut_short(stop)
            }
            (None, Some(stop)) => Outcome::stopped(stop, None, bound, stats),
            (None, None) => Outcome::unsolvable(stats),
        }
    }
}

impl<A, S, C: fmt::Debug> fmt::Debug for Incumbent<'_, A, S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Incumbent")
            .field("cost", &self.best.as_ref().map(|(_, cost)| cost))
            .field("lower_bound", &self.lower_bound)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, Observer, Status};

    struct Answers(Vec<(char, u32)>);

    impl Observer<char> for Answers {
        fn solved(&mut self, state: &char, cost: u32) {
            self.0.push((*state, cost));
        }
    }

    #[test]
    fn only_better_answers_are_told_and_an_optimal_one_has_no_stop() {
        let (meter, mut told) = (&mut Budget::unlimited().start(), Answers(Vec::new()));
        let mut best = Incumbent::new(Watch::new(&mut told));
        for (answer, cost) in [('a', 9), ('b', 9), ('c', 4), ('d', 6)] {
            best.offer(answer, cost, meter, |&answer| answer);
        }
        best.raise_bound(4, meter);
        best.raise_bound(2, meter);
        let outcome = best.into_outcome(Some(Stop::TimeLimit), meter);
        assert_eq!((outcome.solution(), outcome.stop()), (Some(&'c'), None));
        assert!(outcome.is_optimal());
        assert_eq!(told.0, [('a', 9), ('c', 4)]);
    }

    #[test]
    fn no_answer_is_a_proof_only_if_nothing_stopped_the_search() {
        let meter = Budget::unlimited().start();
        let status = |stop| {
            let best = Incumbent::<(), (), ()>::without_cost(Watch::none());
            best.into_outcome(stop, &meter).status()
        };
        assert_eq!(status(None), Status::Unsolvable);
        assert_eq!(
            status(Some(Stop::Canceled)),
            Status::Stopped(Stop::Canceled)
        );
    }
}
