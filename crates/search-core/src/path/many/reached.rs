//! The distances and parents of every reachable state.

use std::fmt;
use std::hash::Hash;

use super::tour::Tour;
use crate::path::algorithm::Algorithm;
use crate::path::tree::{Lookup, ROOT, Tree};
use crate::{Cost, Meter, Observer, Problem, Search, SearchError, Stats, Stop, Walk};

impl<P: Problem, H, O: Observer<P::State, P::Cost>, W: Walk<P>> Search<P, H, O, W> {
    /// The least cost of every state that can be reached, and the way there, by Dijkstra's algorithm.
    /// Goals, the heuristic and the algorithm are ignored.
    ///
    /// If the budget or [`max_cost`](Self::max_cost) ends it early, it has the nearest states, and their
    /// costs are still exact. Each call starts afresh, with the whole budget.
    ///
    /// ```
    /// use search_core::{Stop, explore};
    ///
    /// let roads = |&n: &u32| [(n + 1, 3), (n + 2, 4)];
    /// let range = explore(0, roads).max_cost(8).distances()?;
    /// assert_eq!((range.cost(&4), range.parent(&4), range.cost(&5)), (Some(8), Some(&2), None));
    /// assert_eq!(range.stop(), Some(Stop::CostLimit));
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    ///
    /// # Errors
    /// If a cost is not valid, or the successors fail.
    pub fn distances(&mut self) -> Result<Reached<P::State, P::Cost>, SearchError> {
        let mut meter = self.task.budget.start();
        let mut tour = Tour::new(Algorithm::UniformCost, &self.task);
        let run = &mut self.task.run(&(), &mut self.observer, &mut meter);
        let halt = loop {
            match tour.advance(run) {
                Ok(Some(_)) => {}
                end => break end.err(),
            }
        };
        let stop = tour.ending(&self.task.problem, halt)?;
        Ok(Reached::new(tour, stop, &meter))
    }
}

/// States, each with its cost from a start and the state before it. [`Search::distances`] has an example.
pub struct Reached<S, C> {
    /// Only its closed nodes count: an open one's cost is not final.
    tree: Tree<S, C>,
    lookup: Lookup,
    len: usize,
    stop: Option<Stop>,
    stats: Stats,
}

impl<S: Clone + Eq + Hash, C: Cost> Reached<S, C> {
    pub(super) fn new(tour: Tour<S, C>, stop: Option<Stop>, meter: &Meter) -> Self {
        let tree = tour.sweep.tree;
        let mut stats = meter.stats();
        stats.peak_bytes = stats.peak_bytes.max(tree.bytes());
        Self {
            tree,
            lookup: Lookup::default(),
            len: tour.visited as usize,
            stop,
            stats,
        }
    }

    fn find(&self, state: &S) -> Option<u32> {
        (self.tree.look_up(&self.lookup, state)).filter(|&node| !self.tree.node(node).is_open())
    }

    /// The cost of `state`, if it was reached. A start costs nothing.
    pub fn cost(&self, state: &S) -> Option<C> {
        Some(self.tree.node(self.find(state)?).cost)
    }

    /// The state before `state`, if it was reached and is not a start.
    pub fn parent(&self, state: &S) -> Option<&S> {
        let parent = self.tree.node(self.find(state)?).parent();
        (parent != ROOT).then(|| &self.tree.node(parent).state)
    }

    /// The states from a start to `state`, if it was reached. [`Search::path_through`] adds the moves.
    pub fn states_to(&self, state: &S) -> Option<Vec<S>> {
        Some(self.tree.states_to(self.find(state)?))
    }

    /// Each state with its cost, in the order in which they were first listed as successors.
    pub fn iter(&self) -> impl Iterator<Item = (&S, C)> {
        let nodes = (0..self.tree.len()).map(|node| self.tree.node(node));
        (nodes.filter(|node| !node.is_open())).map(|node| (&node.state, node.cost))
    }

    /// The number of states, the starts included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no states.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether every state that can be reached is here.
    pub fn is_complete(&self) -> bool {
        self.stop.is_none()
    }

    /// What kept other states from being reached.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The work that the search did.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<S, C> fmt::Debug for Reached<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reached")
            .field("len", &self.len)
            .field("stop", &self.stop)
            .finish_non_exhaustive()
    }
}
