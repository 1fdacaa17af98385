//! Going through the reachable states breadth-first, depth-first or cheapest-first.

use std::hash::Hash;

use super::sweep::{Arrival, Sweep};
use crate::growth::vec_bytes;
use crate::path::algorithm::Algorithm;
use crate::path::priority::Priority;
use crate::path::run::{Halt, Run};
use crate::path::search::Task;
use crate::path::tree::ROOT;
use crate::{Cost, Observer, Problem, SearchError, Stop};

/// Breadth-first, up to so many states are expanded together.
const PARENTS: u32 = 16;
/// In a large search, up to so many successors are listed before any is looked up, so that the
/// processor can wait for all their slots in the hash table at once.
const MOST_WAITING: usize = 128;

/// A visit of every state, apart from the problem and the meter.
#[derive(Debug)]
pub(super) struct Tour<S, C> {
    pub(super) sweep: Sweep<S, C>,
    order: Algorithm,
    pub(super) visited: u32,
    /// The node that was visited last.
    pub(super) last: Option<u32>,
    /// Breadth-first, the nodes are visited and expanded in the order of their numbers. So many have
    /// been expanded, and `halt` is held back until the states that they reached have been visited.
    expanded: u32,
    halt: Option<Halt>,
    /// Successors on their way into the tree, each with its cost and its parent.
    waiting: Vec<(S, C, u32)>,
    /// States that a path beyond the cost limit led to. Some may be reached within it later.
    beyond_limit: Vec<S>,
}

impl<S: Clone + Eq + Hash, C: Cost> Tour<S, C> {
    pub(super) fn new<P: Problem<State = S, Cost = C>>(order: Algorithm, task: &Task<P>) -> Self {
        let mut sweep = Sweep::new(order, &task.settings);
        for start in task.starts() {
            let (node, _) = sweep.tree.find_or_add(&task.problem, start, C::ZERO, ROOT);
            sweep.frontier.push(Priority::LOWEST, C::ZERO, node);
        }
        Self {
            sweep,
            order,
            visited: 0,
            last: None,
            expanded: 0,
            halt: None,
            waiting: Vec::new(),
            beyond_limit: Vec::new(),
        }
    }

    /// Visits the next node, if that takes no expansion.
    #[inline(always)]
    pub(super) fn visit_known(&mut self) -> Option<u32> {
        let node = self.visited;
        (self.order == Algorithm::Bfs && node < self.sweep.tree.len()).then(|| {
            self.sweep.tree.close(node);
            (self.last, self.visited) = (Some(node), node + 1);
            node
        })
    }

    /// Visits the next node, if there is one.
    #[inline]
    pub(super) fn advance<P, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
    ) -> Result<Option<u32>, Halt>
    where
        P: Problem<State = S, Cost = C>,
        O: Observer<S, C>,
    {
        if self.order != Algorithm::Bfs {
            match (self.last, self.order) {
                (None, _) => {}
                (Some(parent), Algorithm::Dfs) => {
                    self.expand(run, parent, Algorithm::Dfs, false)?;
                }
                (Some(parent), _) => self.expand(run, parent, Algorithm::UniformCost, false)?,
            }
            let next = self.sweep.pop().map(|(_, node)| node);
            if next.is_some() {
                (self.last, self.visited) = (next, self.visited + 1);
            }
            return Ok(next);
        }
        loop {
            if let Some(node) = self.visit_known() {
                return Ok(Some(node));
            } else if self.halt.is_some() || self.expanded == self.visited {
                return self.halt.map_or(Ok(None), Err);
            }
            self.halt = self.expand_some(run).err();
            // A table that a limit left half refilled cannot take the last successors.
            if self.sweep.tree.is_searchable() {
                settle(&mut self.waiting, &mut self.sweep, run.problem);
            }
        }
    }

    /// Expands the next few nodes, breadth-first.
    #[inline(never)]
    fn expand_some<P, H, O>(&mut self, run: &mut Run<'_, P, H, O>) -> Result<(), Halt>
    where
        P: Problem<State = S, Cost = C>,
        O: Observer<S, C>,
    {
        let mut parents = self.expanded..self.visited.min(self.expanded + PARENTS);
        self.expanded = parents.end;
        if self.sweep.tree.repays_prefetching() {
            parents.try_for_each(|parent| self.expand(run, parent, Algorithm::Bfs, true))
        } else {
            parents.try_for_each(|parent| self.expand(run, parent, Algorithm::Bfs, false))
        }
    }

    /// Each call is compiled apart, for its own `order`, and for whether its successors are to `wait`.
    #[inline(always)]
    fn expand<P, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        parent: u32,
        order: Algorithm,
        wait: bool,
    ) -> Result<(), Halt>
    where
        P: Problem<State = S, Cost = C>,
        O: Observer<S, C>,
    {
        let (problem, ceiling) = (run.problem, run.settings.ceiling());
        self.sweep.expand(
            run,
            parent,
            vec_bytes(&self.beyond_limit),
            #[inline(always)]
            |sweep, Arrival { state, cost, .. }| {
                if cost > ceiling {
                    self.beyond_limit.push(state);
                } else if !wait {
                    record(order, sweep, problem, (state, cost, parent));
                } else {
                    self.waiting.push((state, cost, parent));
                    if self.waiting.len() == MOST_WAITING {
                        settle(&mut self.waiting, sweep, problem);
                    }
                }
                Ok(())
            },
        )
    }

    /// What ended the tour early, if anything did.
    pub(super) fn ending(
        &self,
        problem: &impl Problem<State = S>,
        halt: Option<Halt>,
    ) -> Result<Option<Stop>, SearchError> {
        let stop = Halt::sort(halt.map_or(Ok(()), Err))?;
        let is_missed = |state| self.sweep.tree.find(problem, state).is_none();
        let is_cut = || self.beyond_limit.iter().any(is_missed);
        Ok(stop.or_else(|| is_cut().then_some(Stop::CostLimit)))
    }
}

/// Records the waiting successors of a breadth-first tour.
fn settle<P: Problem>(
    waiting: &mut Vec<(P::State, P::Cost, u32)>,
    sweep: &mut Sweep<P::State, P::Cost>,
    problem: &P,
) {
    sweep.tree.prefetch(waiting.iter().map(|(state, ..)| state));
    for arrival in waiting.drain(..) {
        record(Algorithm::Bfs, sweep, problem, arrival);
    }
}

/// Keeps a path to a state, if it is the first or a better one.
#[inline(always)]
fn record<P: Problem>(
    order: Algorithm,
    sweep: &mut Sweep<P::State, P::Cost>,
    problem: &P,
    (state, cost, parent): (P::State, P::Cost, u32),
) {
    let kept = sweep.tree.insert_or_improve(
        problem,
        state,
        cost,
        parent,
        // Of several moves between two states, the cheapest counts. Depth-first, a state belongs
        // below the last that listed it.
        #[inline(always)]
        |known| match order {
            Algorithm::Bfs => cost < known.cost && known.parent() == parent,
            Algorithm::Dfs => known.is_open() && (cost < known.cost || known.parent() != parent),
            _ => cost < known.cost,
        },
    );
    if let Some(node) = kept.filter(|_| order != Algorithm::Bfs) {
        sweep.frontier.push(Priority::of(cost), cost, node);
    }
}
