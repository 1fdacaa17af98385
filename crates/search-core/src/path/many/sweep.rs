//! What these searches share: the states, the frontier, and expanding a state within the budget.

use std::hash::Hash;

use crate::observer::tell;
use crate::path::algorithm::{Algorithm, Settings};
use crate::path::best_first::MANY_SUCCESSORS;
use crate::path::frontier::Frontier;
use crate::path::priority::Priority;
use crate::path::run::{Halt, Run};
use crate::path::tree::Tree;
use crate::problem::each_successor;
use crate::{Cost, Observer, Problem, SearchError, Stop};

/// A successor may take memory even if its state is known, as an edge or an entry of the frontier.
const MOST_UNCHECKED: u64 = 4096;

#[derive(Debug)]
pub(super) struct Sweep<S, C> {
    pub(super) tree: Tree<S, C>,
    pub(super) frontier: Frontier<C>,
    /// The successors listed since memory was last checked.
    unchecked: u64,
}

/// A move that an expansion has listed.
pub(super) struct Arrival<P: Problem> {
    pub(super) step: P::Move,
    pub(super) state: P::State,
    pub(super) move_cost: P::Cost,
    /// The cost from the start.
    pub(super) cost: P::Cost,
}

impl<S: Clone + Eq + Hash, C: Cost> Sweep<S, C> {
    /// An empty sweep, whose frontier is that of `order`.
    pub(super) fn new(order: Algorithm, settings: &Settings<C>) -> Self {
        Self {
            tree: Tree::new(settings.short_steps),
            frontier: Frontier::new(order, settings),
            unchecked: 0,
        }
    }

    /// Takes the next open node from the frontier, and closes it.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(Priority<C>, u32)> {
        loop {
            let (priority, node) = self.frontier.pop(|node| self.tree.open_cost(node))?;
            if self.tree.close(node) {
                return Some((priority, node));
            }
        }
    }

    /// Calls `arrive` with each move from `node`. The caller holds `other_bytes` of memory.
    #[inline(always)]
    pub(super) fn expand<P, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        node: u32,
        other_bytes: usize,
        mut arrive: impl FnMut(&mut Self, Arrival<P>) -> Result<(), SearchError>,
    ) -> Result<(), Halt>
    where
        P: Problem<State = S, Cost = C>,
        O: Observer<S, C>,
    {
        self.check_memory(run, other_bytes)?;
        run.meter.expand()?;
        let (state, cost) = (
            self.tree.node(node).state.clone(),
            self.tree.node(node).cost,
        );
        tell(run.observer, &state, cost);

        let (mut halt, mut generated) = (None, 0);
        each_successor(
            run.problem,
            &state,
            #[inline(always)]
            |step, state, move_cost| {
                generated += 1;
                if generated > MANY_SUCCESSORS && self.is_out_of_budget(run, other_bytes, &mut halt)
                {
                    return;
                }
                let cost = match cost.plus_move(move_cost) {
                    Ok(cost) => cost,
                    Err(error) => return halt = Some(error.into()),
                };
                run.observer.generated(&state, cost);
                let arrival = Arrival {
                    step,
                    state,
                    move_cost,
                    cost,
                };
                if let Err(error) = arrive(self, arrival) {
                    halt = Some(error.into());
                }
            },
        )?;
        run.meter.generate(generated);
        self.unchecked += generated;
        halt.map_or(Ok(()), Err)
    }

    /// Whether the time or the memory has run out in the middle of a long expansion.
    #[cold]
    fn is_out_of_budget<P: Problem<State = S>, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        other_bytes: usize,
        halt: &mut Option<Halt>,
    ) -> bool {
        if halt.is_none() {
            let checked = (run.meter.tick()).and_then(|()| self.check_memory(run, other_bytes));
            *halt = checked.err().map(Halt::Stop);
        }
        halt.is_some()
    }

    #[inline(always)]
    fn check_memory<P: Problem<State = S>, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        other_bytes: usize,
    ) -> Result<(), Stop> {
        if !self.tree.is_due_for_memory_check() && self.unchecked < MOST_UNCHECKED {
            return Ok(());
        }
        self.unchecked = 0;
        let others = other_bytes + self.frontier.bytes();
        self.tree
            .check_memory_and_grow(run.problem, others, run.meter)
    }
}
