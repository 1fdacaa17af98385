//! Setting a search up.

use std::fmt;

use super::algorithm::Settings;
use super::bidirectional::Reverse;
use super::control::{Engine, Progress};
use super::found::{PathOf, retrace};
use super::frontier::Frontier;
use super::run::Run;
use super::tree::Tree;
use super::{Algorithm, Copying, TieBreak, Undoing, Walk};
use crate::heuristic::{Estimate, Guarantee, Zero};
use crate::{Budget, Heuristic, InPlace, Meter, Observer, Problem, Reversible, SearchError};

/// A search for a path: a problem, a heuristic, an algorithm and a budget.
///
/// Make one with [`Search::new`] or [`search`](crate::search), chain the settings, and
/// [`run`](Self::run) it, or take it a [`step`](Self::step) at a time. By default it is A* with no
/// heuristic and no limits. Any setting but the budget makes a search that has begun start over.
///
/// ```
/// use search_core::{Algorithm, Budget, search};
///
/// let neighbors = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|p| (p, 1));
/// let outcome = search((0, 0), neighbors, |&p| p == (30, 40))
///     .admissible(|&(x, y)| x.abs_diff(30) + y.abs_diff(40))
///     .algorithm(Algorithm::IdaStar)
///     .budget(Budget::unlimited().nodes(10_000))
///     .run()?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(70), true));
/// # Ok::<(), search_core::SearchError>(())
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct Search<P: Problem, H = Zero, O = (), W: Walk<P> = Copying> {
    pub(super) task: Task<P>,
    pub(super) heuristic: H,
    pub(super) observer: O,
    pub(super) engine: Engine<P, W>,
}

/// The parts of a search whose types no setting changes.
pub(super) struct Task<P: Problem> {
    pub(super) problem: P,
    pub(super) more_starts: Vec<P::State>,
    pub(super) settings: Settings<P::Cost>,
    pub(super) reverse: Option<Reverse<P>>,
    pub(super) budget: Budget,
    /// Paused between calls.
    pub(super) meter: Option<Meter>,
    pub(super) progress: Progress,
}

impl<P: Problem> Task<P> {
    pub(super) fn starts(&self) -> impl Iterator<Item = P::State> {
        let more = self.more_starts.iter().cloned();
        self.problem.starts().into_iter().chain(more)
    }

    #[inline(always)]
    pub(super) fn run<'a, H, O>(
        &'a self,
        heuristic: &'a H,
        observer: &'a mut O,
        meter: &'a mut Meter,
    ) -> Run<'a, P, H, O> {
        Run {
            problem: &self.problem,
            heuristic,
            observer,
            meter,
            settings: self.settings,
            reports_progress: true,
        }
    }
}

/// Memory that one search leaves to the next. See [`Search::run_in`].
pub struct Buffers<S, C> {
    pub(super) tree: Tree<S, C>,
    pub(super) frontier: Frontier<C>,
}

impl<S, C> Default for Buffers<S, C> {
    fn default() -> Self {
        Self {
            tree: Tree::default(),
            frontier: Frontier::default(),
        }
    }
}

impl<P: Problem> Search<P> {
    /// A search of `problem`, which may be a reference.
    pub fn new(problem: P) -> Self {
        let task = Task {
            problem,
            more_starts: Vec::new(),
            settings: Settings::default(),
            reverse: None,
            budget: Budget::unlimited(),
            meter: None,
            progress: Progress::Open,
        };
        Self::restarted(task, Zero, ())
    }
}

impl<P: Problem, H, O, W: Walk<P>> Search<P, H, O, W> {
    /// A search of `task` that has not begun.
    fn restarted(mut task: Task<P>, heuristic: H, observer: O) -> Self {
        task.meter = None;
        task.progress = Progress::Open;
        Self {
            task,
            heuristic,
            observer,
            engine: Engine::NotStarted,
        }
    }

    fn with(mut self, change: impl FnOnce(&mut Task<P>)) -> Self {
        change(&mut self.task);
        Self::restarted(self.task, self.heuristic, self.observer)
    }

    pub(crate) fn with_problem(self, change: impl FnOnce(&mut P)) -> Self {
        self.with(|task| change(&mut task.problem))
    }

    /// The same search of another problem, which is not yet [reversible](Self::reversible).
    pub(crate) fn map_problem<Q>(self, change: impl FnOnce(P) -> Q) -> Search<Q, H, O>
    where
        Q: Problem<State = P::State, Cost = P::Cost>,
    {
        let task = Task {
            problem: change(self.task.problem),
            more_starts: self.task.more_starts,
            settings: self.task.settings,
            reverse: None,
            budget: self.task.budget,
            meter: None,
            progress: Progress::Open,
        };
        Search::restarted(task, self.heuristic, self.observer)
    }

    /// Chooses the algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        self.with(|task| task.settings.algorithm = algorithm)
    }

    /// Sets the limits. If the search has begun, they count from here, so this is also the way to
    /// go on with a search that its budget stopped.
    ///
    /// ```
    /// use search_core::{Budget, Status, Stop, search};
    ///
    /// let hundred = Budget::unlimited().nodes(100);
    /// let mut count = search(0, |&n| [(n + 1, 1)], |&n| n == 150).budget(hundred.clone());
    /// assert_eq!(count.run()?.status(), Status::Stopped(Stop::NodeLimit));
    /// assert_eq!(count.budget(hundred).run()?.cost(), Some(150));
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    pub fn budget(mut self, budget: Budget) -> Self {
        self.set_budget(budget);
        self
    }

    /// As [`budget`](Self::budget), for a search that is stored somewhere.
    pub fn set_budget(&mut self, budget: Budget) {
        if let Some(meter) = &mut self.task.meter {
            meter.renew(budget.clone());
        }
        self.task.budget = budget;
    }

    /// Guides the search by `heuristic`, which may be behind a reference, a `Box`, an `Rc` or an `Arc`.
    pub fn heuristic<G: Heuristic<P::State, P::Cost>>(self, heuristic: G) -> Search<P, G, O, W> {
        Search::restarted(self.task, heuristic, self.observer)
    }

    /// Guides the search by a closure that is never above the true cost to a goal. If it is, a
    /// path may wrongly be called optimal.
    pub fn admissible<F: Fn(&P::State) -> P::Cost>(
        self,
        estimate: F,
    ) -> Search<P, Estimate<F>, O, W> {
        self.heuristic(Estimate::new(Guarantee::Admissible, estimate))
    }

    /// Guides the search by a closure that promises nothing, so that no proof rests on it.
    pub fn estimate<F: Fn(&P::State) -> P::Cost>(
        self,
        estimate: F,
    ) -> Search<P, Estimate<F>, O, W> {
        self.heuristic(Estimate::new(Guarantee::None, estimate))
    }

    /// Tells `observer`, which may be behind a `&mut`, a `Box` or an `Arc<Mutex<_>>`, what the search does.
    pub fn observe<N: Observer<P::State, P::Cost>>(self, observer: N) -> Search<P, H, N, W> {
        Search::restarted(self.task, self.heuristic, observer)
    }

    /// Lets a path also begin at any of `starts`.
    pub fn also_from(self, starts: impl IntoIterator<Item = P::State>) -> Self {
        self.with(|task| task.more_starts.extend(starts))
    }

    /// Drops each state whose cost plus estimate exceeds `limit`, whatever the algorithm. If that
    /// leaves no path, the search stops with [`Stop::CostLimit`](crate::Stop::CostLimit).
    pub fn max_cost(self, limit: P::Cost) -> Self {
        self.with(|task| task.settings.max_cost = Some(limit))
    }

    /// Sets the weight of weighted and anytime A*: at least 1, and 1.5 by default.
    pub fn weight(self, weight: f64) -> Self {
        self.with(|task| task.settings.weight = weight)
    }

    /// Sets the width of a beam search: 1,000 by default.
    pub fn width(self, width: usize) -> Self {
        self.with(|task| task.settings.width = width)
    }

    /// Sets how uniform-cost search, greedy search and the kinds of A* break ties.
    pub fn tie_break(self, tie_break: TieBreak) -> Self {
        self.with(|task| task.settings.tie_break = tie_break)
    }

    /// Sets whether IDA* and iterative deepening refuse a state that is on their path already, as
    /// they do by default. Without the check they are faster, but only the budget ends them on a
    /// problem with no solution, or with a cycle that costs nothing.
    pub fn cycle_check(self, check: bool) -> Self {
        self.with(|task| task.settings.cycle_check = check)
    }

    /// Lets IDA* and iterative deepening remember up to about this many states, and skip one that a
    /// walk comes to again at no less cost. By default they remember none. This saves much work where
    /// many paths lead to one state. It turns the [cycle check](Self::cycle_check) on.
    pub fn transpositions(self, states: usize) -> Self {
        self.with(|task| task.settings.transpositions = states)
    }

    /// Keeps every [`step`](Self::step) short, for a game that has a frame to draw. The table of states
    /// then grows a small part at a time, and the frontier is a binary heap, so nothing is ever
    /// rebuilt whole. The search as a whole is slower for it, and may find another path of the same cost.
    ///
    /// It does not affect the [transposition table](Self::transpositions). The last step also builds
    /// the path, and the memory is freed when the search is dropped.
    ///
    /// ```
    /// let mut search = search_core::search(0, |&n| [(n + 1, 1)], |&n| n == 50_000).short_steps();
    /// let outcome = loop {
    ///     if let Some(outcome) = search.step(2000)? {
    ///         break outcome;
    ///     }
    ///     // Draw a frame.
    /// };
    /// assert_eq!(outcome.cost(), Some(50_000));
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    pub fn short_steps(self) -> Self {
        self.with(|task| task.settings.short_steps = true)
    }

    /// Allows [`Algorithm::Bidirectional`]. The other algorithms are not affected.
    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        self.with(|task| task.reverse = Some(Reverse::new()))
    }

    /// Has IDA* and iterative deepening make and undo moves on one state. The other algorithms are
    /// not affected. The [cycle check](Self::cycle_check) still copies the states on the path.
    pub fn in_place(self) -> Search<P, H, O, Undoing>
    where
        P: InPlace,
    {
        Search::restarted(self.task, self.heuristic, self.observer)
    }

    /// The path through `states`, with its moves and cost. Between two states it takes the cheapest move.
    ///
    /// ```
    /// let mut search = search_core::explore(1, |&n| [('+', n + 1, 1), ('*', n * 2, 1)]).max_cost(5);
    /// let states = search.distances()?.states_to(&7).unwrap();
    /// assert_eq!(search.path_through(states)?.moves(), ['+', '+', '*', '+']);
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::Unrepeatable`] if there are no states, or one is no successor of the one before.
    pub fn path_through(&self, states: Vec<P::State>) -> Result<PathOf<P>, SearchError> {
        if states.is_empty() {
            return Err(SearchError::Unrepeatable);
        }
        retrace(&self.task.problem, states)
    }

    /// The problem.
    pub fn problem(&self) -> &P {
        &self.task.problem
    }

    /// The observer, to read between steps.
    pub fn observer(&self) -> &O {
        &self.observer
    }
}

impl<P: Problem, H, O, W: Walk<P>> fmt::Debug for Search<P, H, O, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("settings", &self.task.settings)
            .field("budget", &self.task.budget)
            .finish_non_exhaustive()
    }
}

impl<S, C> fmt::Debug for Buffers<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Buffers").finish_non_exhaustive()
    }
}
