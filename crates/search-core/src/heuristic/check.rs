//! Testing a heuristic against true distances.

use super::{Guarantee, Heuristic};
use crate::cost::{Arithmetic, valid_estimate};
use crate::path::Halt;
use crate::path::priority::{Heap, Priority};
use crate::path::tree::{ROOT, Tree};
use crate::problem::each_successor;
use crate::{Budget, Cost, Meter, Problem, SearchError, Stop};

/// What [`check()`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub enum Check<S, C> {
    /// The heuristic is right on every state that can be reached.
    Holds,
    /// The budget ended before every state was seen. Nothing was wrong among those that were.
    Unrefuted(Stop),
    /// A counterexample to admissibility.
    Overestimates {
        /// Where the heuristic is wrong.
        state: S,
        /// What it says there.
        estimate: C,
        /// The cost of a path from there to a goal.
        distance: C,
    },
    /// A counterexample to consistency: a move that lowers the estimate by more than it costs.
    Inconsistent {
        /// The state before the move.
        from: S,
        /// The state after it.
        to: S,
        /// The move's cost.
        cost: C,
    },
}

/// Tests that `heuristic` is admissible, and consistent too if it claims to be, by finding the
/// true distance from every state that the problem's starts lead to. Use a small problem.
///
/// The counterexample to admissibility is one nearest to a goal.
///
/// ```
/// use search_core::heuristic::{Check, Estimate, Guarantee, check};
/// use search_core::{Budget, search};
///
/// let steps = search(0, |&n: &u32| [((n + 1).min(9), 1), ((n + 3).min(9), 1)], |&n| n == 9);
/// let hasty = Estimate::new(Guarantee::Admissible, |&n: &u32| (9 - n) / 2);
/// let found = check(steps.problem(), &hasty, &Budget::unlimited())?;
/// assert_eq!(found, Check::Overestimates { state: 3, estimate: 3, distance: 2 });
/// # Ok::<(), search_core::SearchError>(())
/// ```
///
/// # Errors
/// If a cost or an estimate is not valid.
pub fn check<P: Problem>(
    problem: &P,
    heuristic: &impl Heuristic<P::State, P::Cost>,
    budget: &Budget,
) -> Result<Check<P::State, P::Cost>, SearchError> {
    let mut space = Space {
        tree: Tree::default(),
        moves_into: Vec::new(),
        move_count: 0,
    };
    let stop = Halt::sort(space.explore(problem, &mut budget.start()))?;
    let state = |node: u32| &space.tree.node(node).state;
    let estimate = |node| valid_estimate(heuristic.estimate(state(node)));

    // Dijkstra's algorithm, backward from the goals.
    let mut settled = vec![false; space.moves_into.len()];
    let mut queue = Heap::new(true);
    for goal in (0..space.tree.len()).filter(|&node| problem.is_goal(state(node))) {
        queue.push(Priority::LOWEST, P::Cost::ZERO, goal);
    }
    while let Some((priority, node)) = queue.pop() {
        if std::mem::replace(&mut settled[node as usize], true) {
            continue;
        }
        let (estimate, distance) = (estimate(node)?, priority.cost());
        if estimate.exceeds(distance) {
            let state = state(node).clone();
            return Ok(Check::Overestimates {
                state,
                estimate,
                distance,
            });
        }
        for &(from, cost) in &space.moves_into[node as usize] {
            let priority = Priority::of(distance.plus_move(cost)?);
            queue.push(priority, P::Cost::ZERO, from);
        }
    }

    if heuristic.guarantee() == Guarantee::Consistent {
        for (to, moves) in (0..).zip(&space.moves_into) {
            for &(from, cost) in moves {
                if estimate(from)?.exceeds(estimate(to)?.plus_capped(cost)) {
                    let (from, to) = (state(from).clone(), state(to).clone());
                    return Ok(Check::Inconsistent { from, to, cost });
                }
            }
        }
    }
    Ok(stop.map_or(Check::Holds, Check::Unrefuted))
}

/// The states that can be reached, and for each the moves that lead to it.
struct Space<S, C> {
    tree: Tree<S, C>,
    moves_into: Vec<Vec<(u32, C)>>,
    move_count: usize,
}

impl<S: Clone + Eq + std::hash::Hash, C: Cost> Space<S, C> {
    fn explore(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        for start in problem.starts() {
            self.number(problem, start);
        }
        let mut from = 0;
        while from < self.tree.len() {
            meter.expand()?;
            let lists = size_of_val(self.moves_into.as_slice());
            self.tree.check_memory_and_grow(
                problem,
                lists + self.move_count * size_of::<(u32, C)>(),
                meter,
            )?;
            let state = self.tree.node(from).state.clone();
            each_successor(problem, &state, |_, next, cost| {
                let to = self.number(problem, next);
                self.moves_into[to as usize].push((from, cost));
                self.move_count += 1;
            })?;
            from += 1;
        }
        Ok(())
    }

    fn number(&mut self, problem: &impl Problem<State = S, Cost = C>, state: S) -> u32 {
        let (node, is_new) = self.tree.find_or_add(problem, state, C::ZERO, ROOT);
        if is_new {
            self.moves_into.push(Vec::new());
        }
        node
    }
}
