//! The reachable states, one at a time.

use std::fmt;
use std::iter::FusedIterator;

use super::Reached;
use super::tour::Tour;
use crate::path::algorithm::Algorithm;
use crate::path::search::Task;
use crate::path::tree::ROOT;
use crate::{Meter, Observer, Problem, Search, SearchError, Stats, Stop, Walk};

impl<P: Problem, H, O: Observer<P::State, P::Cost>, W: Walk<P>> Search<P, H, O, W> {
    /// [Visits] the states in the order of their fewest moves from a start.
    ///
    /// ```
    /// let visits = search_core::explore(1, |&n| [n * 2, n * 3]).breadth_first();
    /// let first: Vec<_> = visits.take(5).collect::<Result<_, _>>()?;
    /// assert_eq!(first, [(1, 0), (2, 1), (3, 1), (4, 2), (6, 2)]);
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    pub fn breadth_first(self) -> Visits<P, O> {
        Visits::new(Algorithm::Bfs, self.task, self.observer)
    }

    /// [Visits] the states in preorder: a state, then all that is new below its first successor, then
    /// below its second, and so on.
    ///
    /// ```
    /// let below = |&n: &u32| [n * 2, n * 3].into_iter().filter(|&next| next < 10);
    /// let visits = search_core::explore(1, below).depth_first();
    /// let states: Vec<_> = visits.map(|visit| visit.map(|(n, _)| n)).collect::<Result<_, _>>()?;
    /// assert_eq!(states, [1, 2, 4, 8, 6, 3, 9]);
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    pub fn depth_first(self) -> Visits<P, O> {
        Visits::new(Algorithm::Dfs, self.task, self.observer)
    }

    /// [Visits] the states in the order of their least cost from a start, by Dijkstra's algorithm.
    ///
    /// ```
    /// let mut visits = search_core::explore(0, |&n| [(n + 1, 5), (n + 2, 3)]).cheapest_first();
    /// assert_eq!(visits.nth(3).transpose()?, Some((4, 6)));
    /// assert_eq!(visits.parent(), Some(&2));
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    pub fn cheapest_first(self) -> Visits<P, O> {
        Visits::new(Algorithm::UniformCost, self.task, self.observer)
    }
}

/// A lazy iterator over the states that can be reached, each once, with the cost of the path by which it
/// was visited. Only states that have been visited are expanded, and only when another is asked for.
///
/// Goals, the heuristic and the algorithm are ignored. A path beyond [`Search::max_cost`] is not followed.
/// An error is the last item. If the budget is spent, the iterator just ends, and [`stop`](Self::stop)
/// says so; the time between items does not count against it.
///
/// ```
/// use search_core::{Budget, Stop, explore};
///
/// let mut endless = explore(0, |&n| [n + 1]).budget(Budget::unlimited().nodes(9)).breadth_first();
/// assert_eq!(endless.by_ref().count(), 10);
/// assert_eq!((endless.is_complete(), endless.stop()), (false, Some(Stop::NodeLimit)));
/// ```
#[must_use = "an iterator does nothing until it is used"]
pub struct Visits<P: Problem, O = ()> {
    task: Task<P>,
    observer: O,
    meter: Meter,
    tour: Tour<P::State, P::Cost>,
    /// How it ended, once it has.
    end: Option<Result<Option<Stop>, SearchError>>,
}

impl<P: Problem, O> Visits<P, O> {
    fn new(order: Algorithm, task: Task<P>, observer: O) -> Self {
        let mut meter = task.budget.start().keeping_memory();
        let tour = Tour::new(order, &task);
        if task.budget.time_limit().is_some() {
            meter.pause();
        }
        Self {
            task,
            observer,
            meter,
            tour,
            end: None,
        }
    }

    /// The state before the last one visited, on the path to it. A start has none.
    pub fn parent(&self) -> Option<&P::State> {
        let tree = &self.tour.sweep.tree;
        let parent = tree.node(self.tour.last?).parent();
        (parent != ROOT).then(|| &tree.node(parent).state)
    }

    /// Whether the iterator has ended, having visited every state that can be reached.
    pub fn is_complete(&self) -> bool {
        self.end == Some(Ok(None))
    }

    /// The limit that kept some states from being visited, once the iterator has ended.
    pub fn stop(&self) -> Option<Stop> {
        self.end?.ok()?
    }

    /// The work done so far. Without a time limit the clock is not paused, to save reading it, and so
    /// the time includes that between items.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }

    /// The problem.
    pub fn problem(&self) -> &P {
        &self.task.problem
    }

    /// The states visited so far, with their costs and parents. If the iterator has not ended, or ended
    /// with an error, that is [incomplete](Stop::Incomplete).
    ///
    /// ```
    /// let mut visits = search_core::explore(1, |&n| [n + 1, n * 2]).breadth_first();
    /// visits.find(|visit| matches!(visit, Ok((10, _))));
    /// assert_eq!(visits.into_reached().states_to(&10), Some(vec![1, 2, 4, 5, 10]));
    /// ```
    pub fn into_reached(self) -> Reached<P::State, P::Cost> {
        let stop = (self.end.and_then(Result::ok)).unwrap_or(Some(Stop::Incomplete));
        Reached::new(self.tour, stop, &self.meter)
    }
}

impl<P: Problem, O: Observer<P::State, P::Cost>> Iterator for Visits<P, O> {
    type Item = Result<(P::State, P::Cost), SearchError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let node = self.tour.visit_known().map(Ok).or_else(|| self.advance())?;
        let node = node.map(|node| self.tour.sweep.tree.node(node));
        Some(node.map(|node| (node.state.clone(), node.cost)))
    }
}

impl<P: Problem, O: Observer<P::State, P::Cost>> Visits<P, O> {
    /// Expands states until there is another node to visit.
    fn advance(&mut self) -> Option<Result<u32, SearchError>> {
        if self.end.is_some() {
            return None;
        }
        let is_timed = self.task.budget.time_limit().is_some();
        if is_timed {
            self.meter.resume();
        }
        let run = &mut self.task.run(&(), &mut self.observer, &mut self.meter);
        let visited = self.tour.advance(run);
        if is_timed {
            self.meter.pause();
        }
        if let Ok(Some(node)) = visited {
            return Some(Ok(node));
        }
        self.meter.pause();
        let end = self.tour.ending(&self.task.problem, visited.err());
        self.end = Some(end);
        end.err().map(Err)
    }
}

impl<P: Problem, O: Observer<P::State, P::Cost>> FusedIterator for Visits<P, O> {}

impl<P: Problem, O> fmt::Debug for Visits<P, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut visits = f.debug_struct("Visits");
        visits.field("end", &self.end).finish_non_exhaustive()
    }
}
