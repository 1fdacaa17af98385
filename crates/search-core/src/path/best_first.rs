//! The algorithms that store every state, and differ only in which they expand next.
//!
//! They share one loop: take a node from the [`Frontier`], list its successors, and record in the
//! [`Tree`] each one that is new or reached more cheaply. `docs/search-design.md` explains it.

use std::hash::Hash;

use super::algorithm::{Algorithm, Settings};
use super::frontier::Frontier;
use super::priority::Priority;
use super::run::{Dropped, Findings, Halt, MoveCosts, Run};
use super::tree::{ROOT, Tree};
use crate::cost::{greater, lesser, valid_estimate};
use crate::observer::tell;
use crate::problem::each_successor;
use crate::{Cost, Heuristic, Observer, Problem, SearchError, Stop};

/// After this many successors of one state, the budget is checked between successors. An ordinary
/// expansion never pays for that, and a huge one cannot overrun a limit.
pub(super) const MANY_SUCCESSORS: u64 = 32;

#[derive(Debug)]
pub(super) struct BestFirst<S, C> {
    pub(super) tree: Tree<S, C>,
    pub(super) frontier: Frontier<C>,
    /// A node that left the frontier, and that the budget did not allow to be expanded.
    pending: Option<u32>,
    /// The cheapest goal so far.
    best: Option<(C, u32)>,
    /// The node with the lowest estimate.
    nearest: Option<(C, u32)>,
    /// The highest priority taken from the frontier so far, from which the lower bound follows.
    highest: Priority<C>,
    /// The lowest estimate of any start: a lower bound, if the heuristic is admissible.
    least_start_estimate: C,
    /// The cost of the node that left the frontier last.
    last_cost: C,
    dropped: Dropped<C>,
    move_costs: MoveCosts<C>,
    /// Whether the frontier has run empty.
    is_exhausted: bool,
}

impl<S: Clone + Eq + Hash, C: Cost> BestFirst<S, C> {
    pub(super) fn new<P, H, O>(
        run: &mut Run<'_, P, H, O>,
        starts: impl Iterator<Item = S>,
        mut tree: Tree<S, C>,
        mut frontier: Frontier<C>,
    ) -> Result<Self, SearchError>
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
        O: Observer<S, C>,
    {
        tree.clear(run.settings.short_steps);
        frontier.reset(&run.settings);
        let mut search = Self {
            tree,
            frontier,
            pending: None,
            best: None,
            nearest: None,
            highest: Priority::LOWEST,
            least_start_estimate: C::MAX,
            last_cost: C::ZERO,
            dropped: Dropped::NONE,
            move_costs: MoveCosts::NONE,
            is_exhausted: false,
        };
        for start in starts {
            search.relax::<false, _, _, _>(run, start, C::ZERO, ROOT)?;
        }
        search.least_start_estimate = search.nearest.map_or(C::ZERO, |(estimate, _)| estimate);
        Ok(search)
    }

    pub(super) fn advance<P, H, O>(&mut self, run: &mut Run<'_, P, H, O>) -> Result<(), Halt>
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
        O: Observer<S, C>,
    {
        // A* has its own compiled copy of the loop, with every test of the algorithm removed.
        let result = match run.settings.algorithm {
            Algorithm::AStar => self.expand_all::<true, _, _, _>(run),
            _ => self.expand_all::<false, _, _, _>(run),
        };
        // This only records the peak. If it is over the limit, the next memory check stops the
        // search.
        let _ = run.meter.hold(self.tree.bytes() + self.frontier.bytes());
        result
    }

    fn expand_all<const A_STAR: bool, P, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
    ) -> Result<(), Halt>
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
        O: Observer<S, C>,
    {
        let problem = run.problem;
        while let Some(node) = self
            .pending
            .take()
            .or_else(|| self.next_node::<A_STAR, _, _, _>(run))
        {
            if let Err(stop) = self.charge_expansion(run) {
                self.pending = Some(node);
                return Err(stop.into());
            }
            let stored = self.tree.node(node);
            let (state, cost, parent) = (stored.state.clone(), stored.cost, stored.parent());
            tell(run.observer, &state, cost);

            let (mut halt, mut generated) = (None, 0);
            each_successor(
                problem,
                &state,
                #[inline(always)]
                |_, next, move_cost| {
                    generated += 1;
                    let cost = match cost.plus_move(move_cost) {
                        Ok(cost) => cost,
                        Err(error) => return halt = Some(error.into()),
                    };
                    run.observer.generated(&next, cost);
                    if !A_STAR {
                        self.move_costs.record(move_cost);
                    }
                    if self.tree.is_obvious_duplicate(problem, &next, cost, parent)
                        || generated > MANY_SUCCESSORS && self.is_out_of_budget(run, &mut halt)
                    {
                        return;
                    }
                    if let Err(error) = self.relax::<A_STAR, _, _, _>(run, next, cost, node) {
                        halt = Some(error.into());
                    }
                },
            )?;
            run.meter.generate(generated);
            if let Some(halt) = halt {
                // A resumed search expands this node again, and finds that it knows the successors
                // which were stored this time.
                self.pending = Some(node);
                return Err(halt);
            }
        }
        Ok(())
    }

    /// Whether the time or the memory has run out in the middle of a long expansion.
    #[cold]
    fn is_out_of_budget<P, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        halt: &mut Option<Halt>,
    ) -> bool
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
    {
        if halt.is_none() {
            let checked = run.meter.tick().and_then(|()| self.check_memory(run));
            *halt = checked.err().map(Halt::Stop);
        }
        halt.is_some()
    }

    /// The memory of the frontier, and of the copy of a path that the outcome will hold. In a
    /// depth-first search that path can be most of the tree.
    #[cold]
    fn bytes_outside_tree(&self) -> usize {
        let nearest = self
            .nearest
            .map_or(C::ZERO, |(_, node)| self.tree.node(node).cost);
        self.frontier.bytes() + self.move_costs.fewest(nearest) * self.tree.bytes_per_node()
    }

    /// Asks the budget for one expansion.
    #[inline(always)]
    fn charge_expansion<P, H, O>(&mut self, run: &mut Run<'_, P, H, O>) -> Result<(), Stop>
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
    {
        self.check_memory(run)?;
        run.meter.expand()
    }

    /// If it is due, checks the memory limit and updates the progress.
    #[inline(always)]
    fn check_memory<P, H, O>(&mut self, run: &mut Run<'_, P, H, O>) -> Result<(), Stop>
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
    {
        if self.tree.is_due_for_memory_check() {
            self.tree
                .check_memory_and_grow(run.problem, self.bytes_outside_tree(), run.meter)?;
            let bound = self.lower_bound(&run.settings, run.heuristic.guarantee().is_admissible());
            run.report(self.best.map(|(cost, _)| cost), bound);
        }
        Ok(())
    }

    /// The next node to expand, or `None` if the search is over.
    #[inline(always)]
    fn next_node<const A_STAR: bool, P, H, O>(&mut self, run: &mut Run<'_, P, H, O>) -> Option<u32>
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
        O: Observer<S, C>,
    {
        let algorithm = if A_STAR {
            Algorithm::AStar
        } else {
            run.settings.algorithm
        };
        loop {
            let Some((priority, node)) = self.frontier.pop(|node| self.tree.open_cost(node)) else {
                self.is_exhausted = true;
                return None;
            };
            if !self.tree.close(node) {
                continue;
            }
            self.highest = self.highest.max(priority);
            let (state, cost) = (&self.tree.node(node).state, self.tree.node(node).cost);
            if algorithm == Algorithm::Bfs {
                // BFS detects a goal when it is generated. It still finishes the depth of the
                // goal's parent, since a cheaper move there would disprove optimality.
                self.last_cost = cost;
                let is_over = |(best, _)| cost >= best || !self.move_costs.are_equal();
                return (!self.best.is_some_and(is_over)).then_some(node);
            }
            if !A_STAR
                && self.best.is_some_and(|(best, _)| {
                    cost.plus_capped(run.heuristic.estimate(state)) >= best
                })
            {
                continue;
            }
            if !run.problem.is_goal(state) {
                return Some(node);
            }
            self.record_solution(run, cost, node);
            if algorithm != Algorithm::AnytimeAStar {
                return None;
            }
        }
    }

    /// Puts `state` on the frontier if it is new, or if `cost` is lower than its known cost.
    #[inline(always)]
    fn relax<const A_STAR: bool, P, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        state: S,
        cost: C,
        parent: u32,
    ) -> Result<(), SearchError>
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
        O: Observer<S, C>,
    {
        let settings = &run.settings;
        let algorithm = if A_STAR {
            Algorithm::AStar
        } else {
            settings.algorithm
        };
        if !A_STAR && self.best.is_some_and(|(best, _)| cost >= best) {
            return Ok(());
        }
        // BFS, DFS and greedy search do not reopen a state, except under a cost limit: there a
        // cheaper path to it may stay within the limit where the first one did not.
        let reopen = !matches!(
            algorithm,
            Algorithm::Bfs | Algorithm::Dfs | Algorithm::Greedy
        ) || settings.max_cost.is_some();
        let Some(node) = self
            .tree
            .insert_or_improve(run.problem, state, cost, parent, |known| {
                reopen && cost < known.cost
            })
        else {
            return Ok(());
        };
        let state = &self.tree.node(node).state;
        let estimate = valid_estimate(run.heuristic.estimate(state))?;
        if self.nearest.is_none_or(|(least, _)| estimate < least) {
            self.nearest = Some((estimate, node));
        }
        let total = cost.plus_capped(estimate);
        if total > settings.ceiling() {
            self.dropped.add(total);
            return Ok(());
        }
        let priority = match algorithm {
            Algorithm::UniformCost => Priority::of(cost),
            Algorithm::Greedy => Priority::of(estimate),
            Algorithm::WeightedAStar | Algorithm::AnytimeAStar => {
                let weighted = cost.to_float() + settings.weight * estimate.to_float();
                Priority::from_key(weighted.abs().to_bits())
            }
            Algorithm::Bfs if run.problem.is_goal(state) => {
                self.record_solution(run, cost, node);
                Priority::LOWEST
            }
            _ => Priority::of(total),
        };
        self.frontier.push(priority, cost, node);
        Ok(())
    }

    #[cold]
    fn record_solution<P, H, O>(&mut self, run: &mut Run<'_, P, H, O>, cost: C, goal: u32)
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
        O: Observer<S, C>,
    {
        self.best = Some((cost, goal));
        run.observer.solved(&self.tree.node(goal).state, cost);
        let bound = self.lower_bound(&run.settings, run.heuristic.guarantee().is_admissible());
        run.report(Some(cost), lesser(bound, cost));
    }

    /// A cost that no solution is below, from what the order of expansion has proven.
    fn lower_bound(&self, settings: &Settings<C>, admissible: bool) -> C {
        let algorithm = settings.algorithm;
        let drops_are_sound = admissible || self.dropped.least().is_none();
        if self.is_exhausted && drops_are_sound && !self.frontier.has_dropped() {
            match (self.best, self.dropped.least()) {
                (None, Some(least)) => return least,
                (Some(_), _) if algorithm == Algorithm::AnytimeAStar && admissible => {
                    return C::MAX;
                }
                _ => {}
            }
        }
        let by_order = match algorithm {
            Algorithm::Bfs if drops_are_sound && self.move_costs.are_equal() => self.last_cost,
            Algorithm::UniformCost if drops_are_sound => self.highest.cost(),
            Algorithm::AStar if admissible => self.highest.cost(),
            // A priority is at most the weight times the cost of the best path through its node.
            Algorithm::WeightedAStar | Algorithm::AnytimeAStar if admissible => {
                C::bound_from_float(f64::from_bits(self.highest.key) / settings.weight)
            }
            _ => C::ZERO,
        };
        // Only a path through a dropped state can be cheaper than those still on the frontier.
        let by_order = self
            .dropped
            .least()
            .map_or(by_order, |least| lesser(by_order, least));
        if admissible {
            greater(by_order, self.least_start_estimate)
        } else {
            by_order
        }
    }

    pub(super) fn findings(
        &self,
        settings: &Settings<C>,
        admissible: bool,
        stop: Option<Stop>,
    ) -> Findings<S, C> {
        let nearest = self.nearest.filter(|_| self.best.is_none());
        Findings {
            solution: self.best.map(|(_, node)| self.tree.states_to(node)),
            partial: nearest.map(|(_, node)| self.tree.partial_states_to(node, stop)),
            lower_bound: self.lower_bound(settings, admissible),
            incomplete_because: (self.frontier.has_dropped().then_some(Stop::Incomplete))
                .or(self.dropped.incomplete_because()),
        }
    }
}
