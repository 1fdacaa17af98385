//! Search from both ends: MM, from Holte, Felner, Sharon and Sturtevant (2016).
//!
//! Each side expands the node with the least `max(cost + estimate, 2 * cost)`. Until the best path
//! is found, one side has an open node on it that is no more than halfway along, and that node's
//! priority is at most the path's cost. So the lesser of the two sides' priorities is a lower bound.

use std::hash::Hash;

use super::algorithm::Algorithm;
use super::frontier::Frontier;
use super::priority::Priority;
use super::run::{Dropped, DynRun, Findings, Halt};
use super::tree::{ROOT, Tree};
use crate::cost::{greater, lesser, valid_estimate};
use crate::observer::tell;
use crate::problem::{each_successor, succeeded};
use crate::{Cost, Problem, Reversible, SearchError};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

type State<P> = <P as Problem>::State;
type Engine<P> = Bidirectional<State<P>, <P as Problem>::Cost>;
type Begin<P> = fn(&mut DynRun<'_, P>, Vec<State<P>>) -> Result<Engine<P>, SearchError>;

/// This search of a `Reversible` problem, for code that knows only that it is a `Problem`. So it is
/// compiled only for a program that asks for it.
#[derive(Debug)]
pub(super) struct Reverse<P: Problem> {
    pub(super) begin: Begin<P>,
    pub(super) advance: fn(&mut Engine<P>, &mut DynRun<'_, P>) -> Result<(), Halt>,
}

impl<P: Reversible> Reverse<P> {
    pub(super) fn new() -> Self {
        Self {
            begin: Bidirectional::new,
            advance: Bidirectional::advance,
        }
    }
}

/// The search from one end.
#[derive(Debug)]
struct Side<S, C> {
    tree: Tree<S, C>,
    queue: Frontier<C>,
    /// The node with the least priority, which has left the queue.
    head: Option<(Priority<C>, u32)>,
}

impl<S: Clone + Eq + Hash, C: Cost> Side<S, C> {
    fn head(&mut self) -> Option<(Priority<C>, u32)> {
        while self.head.is_none() {
            let entry = self.queue.pop(|node| self.tree.open_cost(node))?;
            self.head = Some(entry).filter(|&(_, node)| self.tree.close(node));
        }
        self.head
    }
}

#[derive(Debug)]
pub(super) struct Bidirectional<S, C> {
    sides: [Side<S, C>; 2],
    /// The cheapest meeting so far, and its node on each side.
    best: Option<(C, [u32; 2])>,
    /// The forward node with the lowest estimate.
    nearest: Option<(C, u32)>,
    /// The highest priority that has been the lower of the two sides': a lower bound.
    highest: Priority<C>,
    dropped: Dropped<C>,
    is_done: bool,
}

impl<S: Clone + Eq + Hash, C: Cost> Bidirectional<S, C> {
    fn new<P>(run: &mut DynRun<'_, P>, starts: Vec<S>) -> Result<Self, SearchError>
    where
        P: Reversible<State = S, Cost = C>,
    {
        let mut search = Self {
            sides: std::array::from_fn(|_| Side {
                tree: Tree::new(run.settings.short_steps),
                queue: Frontier::new(Algorithm::Bidirectional, &run.settings),
                head: None,
            }),
            best: None,
            nearest: None,
            highest: Priority::LOWEST,
            dropped: Dropped::NONE,
            is_done: false,
        };
        for start in starts {
            search.relax(run, FORWARD, start, C::ZERO, ROOT)?;
        }
        for goal in run.problem.goals() {
            search.relax(run, BACKWARD, goal, C::ZERO, ROOT)?;
        }
        Ok(search)
    }

    fn advance<P>(&mut self, run: &mut DynRun<'_, P>) -> Result<(), Halt>
    where
        P: Reversible<State = S, Cost = C>,
    {
        let mut steps = Vec::new();
        while let [Some(forward), Some(backward)] = self.sides.each_mut().map(Side::head) {
            let (side, (priority, node)) = if forward.0 <= backward.0 {
                (FORWARD, forward)
            } else {
                (BACKWARD, backward)
            };
            self.highest = self.highest.max(priority);
            if self.best.is_some_and(|(best, _)| best <= priority.cost()) {
                break;
            }
            // Both tables are searched below, so neither may be in the middle of growing.
            for checked in [FORWARD, BACKWARD] {
                if self.sides[checked].tree.is_due_for_memory_check() {
                    let queues: usize = self.sides.iter().map(|side| side.queue.bytes()).sum();
                    let others = queues + self.sides[1 - checked].tree.bytes();
                    self.sides[checked].tree.check_memory_and_grow(
                        run.problem,
                        others,
                        run.meter,
                    )?;
                    let bound = self.lower_bound(run.heuristic.guarantee().is_admissible());
                    run.report(self.best.map(|(cost, _)| cost), bound);
                }
            }
            run.meter.expand()?;
            self.sides[side].head = None;

            let stored = self.sides[side].tree.node(node);
            let cost = stored.cost;
            tell(run.observer, &stored.state, cost);
            if side == FORWARD {
                each_successor(run.problem, &stored.state, |_, next, move_cost| {
                    steps.push((next, move_cost));
                })?;
            } else {
                run.problem
                    .predecessors(&stored.state, |before, move_cost| {
                        if !move_cost.is_wall() {
                            steps.push((before, move_cost));
                        }
                    });
                succeeded(run.problem)?;
            }
            run.meter.generate(steps.len() as u64);
            for (next, move_cost) in steps.drain(..) {
                let cost = cost.plus_move(move_cost)?;
                run.observer.generated(&next, cost);
                self.relax(run, side, next, cost, node)?;
            }
        }
        self.is_done = true;
        Ok(())
    }

    /// Records a path to `state` on one side, and a solution if the other side has reached it too.
    fn relax<P: Problem<State = S, Cost = C>>(
        &mut self,
        run: &mut DynRun<'_, P>,
        side: usize,
        state: S,
        cost: C,
        parent: u32,
    ) -> Result<(), SearchError> {
        let Some(node) =
            self.sides[side]
                .tree
                .insert_or_improve(run.problem, state, cost, parent, |known| cost < known.cost)
        else {
            return Ok(());
        };
        let (state, other) = (
            &self.sides[side].tree.node(node).state,
            &self.sides[1 - side].tree,
        );
        if let Some(other_node) = other.find(run.problem, state) {
            let path_cost = cost.plus_move(other.node(other_node).cost)?;
            if path_cost > run.settings.ceiling() {
                self.dropped.add(path_cost);
            } else if self.best.is_none_or(|(best, _)| path_cost < best) {
                self.best = Some((
                    path_cost,
                    if side == FORWARD {
                        [node, other_node]
                    } else {
                        [other_node, node]
                    },
                ));
                run.observer.solved(state, path_cost);
                run.report(Some(path_cost), C::ZERO);
            }
        }
        let estimate = valid_estimate(match side {
            FORWARD => run.heuristic.estimate(state),
            _ => run.heuristic.estimate_from_start(state),
        })?;
        if side == FORWARD && self.nearest.is_none_or(|(least, _)| estimate < least) {
            self.nearest = Some((estimate, node));
        }
        let total = cost.plus_capped(estimate);
        if total > run.settings.ceiling() {
            self.dropped.add(total);
        } else {
            let priority = Priority::of(greater(total, cost.plus_capped(cost)));
            self.sides[side].queue.push(priority, cost, node);
        }
        Ok(())
    }

    fn lower_bound(&self, admissible: bool) -> C {
        let unpruned = match self.is_done {
            _ if !admissible => return C::ZERO,
            true => C::MAX,
            false => self.highest.cost(),
        };
        self.dropped
            .least()
            .map_or(unpruned, |least| lesser(unpruned, least))
    }

    pub(super) fn findings(&self, admissible: bool) -> Findings<S, C> {
        let [forward, backward] = self.sides.each_ref().map(|side| &side.tree);
        let solution = self.best.map(|(_, [there, back])| {
            let mut states = forward.states_to(there);
            states.extend(backward.states_to(back).into_iter().rev().skip(1));
            states
        });
        Findings {
            partial: (self.nearest.filter(|_| solution.is_none()))
                .map(|(_, node)| forward.states_to(node)),
            solution,
            lower_bound: self.lower_bound(admissible),
            incomplete_because: self.dropped.incomplete_because(),
        }
    }
}
