//! IDA* whose walks are split into subtrees, which threads can share.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Sub;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::{Algorithm, Search};
use crate::cost::{Arithmetic, valid_estimate};
use crate::problem::each_successor;
use crate::{Cost, Heuristic, Meter, Outcome, Problem, SearchError, Stop, Watch};

/// IDA* for the budget's [threads](crate::Budget::thread_limit), with whole-number costs.
///
/// Under each threshold it searches breadth-first until it has many states, and then walks below each
/// of them apart. Those subtrees do not depend on the number of threads, so nor does the outcome.
///
/// ```
/// use search_core::heuristic::Zero;
/// use search_core::{Budget, SplitIdaStar, Watch, search};
///
/// let doubling = search(1, |&n: &u32| [(n + 1, 1_u32), (2 * n, 1)], |&n| n == 100);
/// let mut meter = Budget::unlimited().start();
/// let outcome = SplitIdaStar::new(16).run(doubling.problem(), &Zero, &mut meter, &mut Watch::none())?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(8), true));
/// # Ok::<(), search_core::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SplitIdaStar<C> {
    subtrees: usize,
    max_cost: C,
    transpositions: usize,
}

/// A state above the subtrees, or at the top of one.
struct Node<P: Problem> {
    state: P::State,
    cost: P::Cost,
    moves: Vec<P::Move>,
}

/// What the search under one threshold, or a part of it, came to.
enum Finding<M, C> {
    Goal(Vec<M>, C),
    /// No goal, and the least cost plus estimate that was over the threshold.
    Beyond(C),
    Stopped(Stop),
    Failed(SearchError),
}

impl<C: Cost + Ord + Sub<Output = C>> SplitIdaStar<C> {
    /// Splits each walk into at least so many `subtrees`. Their sizes differ widely, so a long search
    /// wants hundreds for each thread.
    pub fn new(subtrees: usize) -> Self {
        Self {
            subtrees,
            max_cost: C::MAX,
            transpositions: 0,
        }
    }

    /// As [`Search::max_cost`].
    pub fn max_cost(mut self, limit: C) -> Self {
        self.max_cost = limit;
        self
    }

    /// As [`Search::transpositions`], for each subtree.
    pub fn transpositions(mut self, states: usize) -> Self {
        self.transpositions = states;
        self
    }

    /// Finds the moves of a solution, which is optimal if the heuristic is admissible. `watch` is shown
    /// the states that the calling thread expands.
    ///
    /// # Errors
    /// As for [`Search::run`].
    pub fn run<P, H>(
        self,
        problem: &P,
        heuristic: &H,
        meter: &mut Meter,
        watch: &mut Watch<'_, P::State, C>,
    ) -> Result<Outcome<Vec<P::Move>, C>, SearchError>
    where
        P: Problem<Cost = C, State: Sync, Move: Send + Sync> + Sync,
        H: Heuristic<P::State, C> + Sync,
    {
        let is_admissible = heuristic.guarantee().is_admissible();
        let mut threshold = C::ZERO;
        loop {
            let bound = if is_admissible { threshold } else { C::ZERO };
            let stopped = |stop, meter: &Meter| Outcome::stopped(stop, None, bound, meter.stats());
            if threshold > self.max_cost {
                return Ok(stopped(Stop::CostLimit, meter));
            }
            let walk = Walk {
                settings: self,
                problem,
                heuristic,
                threshold,
            };
            match walk.run(meter, watch) {
                Finding::Goal(moves, cost) => {
                    return Ok(Outcome::solved(moves, cost, bound.min(cost), meter.stats()));
                }
                Finding::Beyond(next) if next < C::MAX => threshold = next,
                Finding::Beyond(_) if is_admissible => {
                    return Ok(Outcome::unsolvable(meter.stats()));
                }
                Finding::Beyond(_) => return Ok(stopped(Stop::Incomplete, meter)),
                Finding::Stopped(stop) => return Ok(stopped(stop, meter)),
                Finding::Failed(error) => return Err(error),
            }
        }
    }
}

/// The search under one threshold.
struct Walk<'a, P: Problem, H> {
    settings: SplitIdaStar<P::Cost>,
    problem: &'a P,
    heuristic: &'a H,
    threshold: P::Cost,
}

impl<P, H> Walk<'_, P, H>
where
    P: Problem<Cost: Ord + Sub<Output = P::Cost>, State: Sync, Move: Send + Sync> + Sync,
    H: Heuristic<P::State, P::Cost> + Sync,
{
    fn run(
        &self,
        meter: &mut Meter,
        watch: &mut Watch<'_, P::State, P::Cost>,
    ) -> Finding<P::Move, P::Cost> {
        let (tops, mut next) = match self.tops(meter, watch) {
            Ok(found) => found,
            Err(finding) => return finding,
        };
        let findings = meter.share(
            tops.len(),
            watch,
            Watch::none,
            |watch, index, meter| match self.below(&tops[index], meter, watch) {
                beyond @ Finding::Beyond(_) => Continue(beyond),
                last => Break(last),
            },
        );
        for finding in findings {
            match finding {
                Finding::Beyond(total) => next = next.min(total),
                last => return last,
            }
        }
        Finding::Beyond(next)
    }

    /// The tops of the subtrees, and the least total that was over the threshold on the way to them.
    #[expect(clippy::type_complexity, reason = "used once")]
    fn tops(
        &self,
        meter: &mut Meter,
        watch: &mut Watch<'_, P::State, P::Cost>,
    ) -> Result<(Vec<Node<P>>, P::Cost), Finding<P::Move, P::Cost>> {
        let start = |state| Node {
            state,
            cost: P::Cost::ZERO,
            moves: Vec::new(),
        };
        let mut arrivals: Vec<Node<P>> = self.problem.starts().into_iter().map(start).collect();
        let (mut least_costs, mut next) =
            (HashMap::with_hasher(FixedState::default()), P::Cost::MAX);
        loop {
            let mut level = Vec::new();
            for node in arrivals.drain(..) {
                let estimate = valid_estimate(self.heuristic.estimate(&node.state));
                let total = node.cost.plus_capped(estimate.map_err(Finding::Failed)?);
                if total > self.threshold {
                    next = next.min(total);
                } else if self.problem.is_goal(&node.state) {
                    return Err(Finding::Goal(node.moves, node.cost));
                } else if (least_costs.get(&node.state)).is_none_or(|&least| node.cost < least) {
                    least_costs.insert(node.state.clone(), node.cost);
                    level.push(node);
                }
            }
            // A narrow way down is not followed for ever, as each state on it is kept.
            let is_long = least_costs.len() / 8 >= self.settings.subtrees;
            if level.is_empty() || level.len() >= self.settings.subtrees || is_long {
                return Ok((level, next));
            }
            for node in level {
                meter.expand().map_err(Finding::Stopped)?;
                watch.expanded(|| (node.state.clone(), node.cost));
                let heap = self.problem.heap_bytes(&node.state) + size_of_val(&node.moves[..]);
                // Vectors and tables may be half empty.
                let each = 2 * size_of::<Node<P>>() + heap;
                (meter.hold((arrivals.len() + 2 * least_costs.len()) * each))
                    .map_err(Finding::Stopped)?;
                let (first, mut fault) = (arrivals.len(), Ok(()));
                each_successor(self.problem, &node.state, |step, state, cost| {
                    meter.generate(1);
                    let moves = node.moves.iter().cloned().chain([step]).collect();
                    match node.cost.plus_move(cost) {
                        Ok(cost) => arrivals.push(Node { state, cost, moves }),
                        Err(error) => fault = Err(Finding::Failed(error)),
                    }
                })
                .map_err(Finding::Failed)?;
                fault?;
                // Plain IDA* takes the last successor first, so this finds the same solution as soon.
                arrivals[first..].reverse();
            }
        }
    }

    fn below(
        &self,
        top: &Node<P>,
        meter: &mut Meter,
        watch: &mut Watch<'_, P::State, P::Cost>,
    ) -> Finding<P::Move, P::Cost> {
        let (problem, start) = (self.problem, &top.state);
        let mut search = Search::new(Subtree { problem, start })
            .heuristic(Trusted(self.heuristic))
            .algorithm(Algorithm::IdaStar)
            .transpositions(self.settings.transpositions)
            .max_cost(self.threshold - top.cost)
            .observe(watch.relay(|state: &P::State, cost| (state.clone(), top.cost + cost)));
        search.task.settings.walks_once = true;
        match search.run_metered(meter) {
            Ok(outcome) => match (outcome.solution(), outcome.stop()) {
                (Some(path), _) => {
                    Finding::Goal([&top.moves, path.moves()].concat(), top.cost + path.cost())
                }
                (None, Some(Stop::CostLimit)) => {
                    Finding::Beyond(top.cost.plus_capped(outcome.lower_bound()))
                }
                (None, Some(stop)) => Finding::Stopped(stop),
                (None, None) => Finding::Beyond(P::Cost::MAX),
            },
            Err(error) => Finding::Failed(error),
        }
    }
}

/// A problem from another start.
struct Subtree<'a, P: Problem> {
    problem: &'a P,
    start: &'a P::State,
}

impl<P: Problem> Problem for Subtree<'_, P> {
    type State = P::State;
    type Move = P::Move;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        [self.start.clone()]
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Move, P::State, P::Cost)) {
        self.problem.successors(state, emit);
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.problem.has_failed()
    }
}

/// A heuristic that is taken as admissible, so that a subtree's lower bound is its next threshold.
struct Trusted<'a, H>(&'a H);

impl<S, C: Cost, H: Heuristic<S, C>> Heuristic<S, C> for Trusted<'_, H> {
    #[inline]
    fn estimate(&self, state: &S) -> C {
        self.0.estimate(state)
    }

    fn guarantee(&self) -> crate::Guarantee {
        crate::Guarantee::Admissible
    }
}
