//! The walk that makes a new state for each successor.

use std::hash::Hash;

use super::sealed::Engine;
use super::threshold::Threshold;
use super::trail::{Nearest, Stack, Trail};
use super::transpositions::Transpositions;
use crate::cost::valid_estimate;
use crate::observer::tell;
use crate::path::algorithm::Settings;
use crate::path::run::{Findings, Halt, Run};
use crate::problem::each_successor;
use crate::{Cost, Heuristic, Observer, Problem, SearchError};

/// A state that the walk has yet to go to.
#[derive(Debug)]
struct Pending<S, C> {
    state: S,
    cost: C,
    estimate: C,
    depth: u32,
}

#[derive(Debug)]
pub struct CopyingWalk<S, C> {
    starts: Vec<S>,
    has_begun: bool,
    pending: Stack<Pending<S, C>>,
    /// The number of entries of `pending` that are in use.
    height: usize,
    trail: Trail<S>,
    transpositions: Transpositions<S, C>,
    threshold: Threshold<C>,
    nearest: Nearest<S, C>,

    is_solved: bool,
}

impl<P: Problem> Engine<P> for CopyingWalk<P::State, P::Cost> {
    fn new(starts: Vec<P::State>) -> Self {
        Self {
            starts,
            has_begun: false,
            pending: Stack(Vec::new()),
            height: 0,
            trail: Trail::new(),
            transpositions: Transpositions::new(),
            threshold: Threshold::new(),
            nearest: Nearest::new(),

            is_solved: false,
        }
    }

    fn advance<H, O>(&mut self, run: &mut Run<'_, P, H, O>) -> Result<(), Halt>
    where
        H: Heuristic<P::State, P::Cost>,
        O: Observer<P::State, P::Cost>,
    {
        match (run.settings.is_by_depth(), run.settings.is_checked()) {
            (false, false) => self.walk::<false, false, _, _, _>(run),
            (false, true) => self.walk::<false, true, _, _, _>(run),
            (true, false) => self.walk::<true, false, _, _, _>(run),
            (true, true) => self.walk::<true, true, _, _, _>(run),
        }
    }

    fn findings(
        &self,
        _problem: &P,
        settings: &Settings<P::Cost>,
        admissible: bool,
    ) -> Findings<P::State, P::Cost> {
        self.threshold.findings(
            settings,
            admissible,
            self.nearest.path.clone(),
            self.is_solved,
        )
    }
}

impl<S: Clone + Eq + Hash, C: Cost> CopyingWalk<S, C> {
    fn walk<const BY_DEPTH: bool, const CHECKED: bool, P, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
    ) -> Result<(), Halt>
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
        O: Observer<S, C>,
    {
        while !self.is_solved {
            if self.height == 0 {
                if std::mem::replace(&mut self.has_begun, true) && !self.threshold.raise(run) {
                    break;
                }
                self.begin::<BY_DEPTH, _, _, _>(run)?;
                continue;
            }
            // The nearest path is at most a second copy of the trail.
            let heap = run.problem.heap_bytes(&self.pending.0[0].state);
            let held = run.meter.hold(
                self.pending.bytes(heap)
                    + 2 * self.trail.bytes(heap)
                    + self.transpositions.bytes(heap, run.settings.transpositions),
            );
            let allowed = held.and_then(|()| run.meter.allow_nodes());
            // Even with no nodes to spend, the next state may be a goal.
            if self.descend::<BY_DEPTH, CHECKED, _, _, _>(run, allowed.unwrap_or(0))? {
                allowed?;
            }
        }
        Ok(())
    }

    /// Puts the starts on the stack.
    fn begin<const BY_DEPTH: bool, P, H, O>(
        &mut self,
        run: &Run<'_, P, H, O>,
    ) -> Result<(), SearchError>
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
    {
        for start in &self.starts {
            let estimate = valid_estimate(run.heuristic.estimate(start))?;
            let (state, cost) = (start.clone(), C::ZERO);
            self.pending.put(
                self.height,
                Pending {
                    state,
                    cost,
                    estimate,
                    depth: 0,
                },
            );
            self.height += usize::from(self.threshold.admits::<BY_DEPTH>(
                estimate,
                0,
                run.settings.ceiling(),
            ));
        }
        Ok(())
    }

    /// Expands up to `nodes` states. Returns true if it wants more, and false if it has come to a
    /// goal or to the end of this walk.
    #[inline(never)]
    fn descend<const BY_DEPTH: bool, const CHECKED: bool, P, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        nodes: u64,
    ) -> Result<bool, SearchError>
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
        O: Observer<S, C>,
    {
        let (problem, heuristic, ceiling) = (run.problem, run.heuristic, run.settings.ceiling());
        let (mut height, mut threshold, mut fault) = (self.height, self.threshold, None);
        let (mut expanded, mut generated) = (0, 0);
        let wants_more = loop {
            let Some(from) = self.pending.0.get(height.wrapping_sub(1)) else {
                break false;
            };
            let (cost, estimate, depth) = (from.cost, from.estimate, from.depth as usize);
            self.nearest.back_up_to(depth);
            let depth_key = if BY_DEPTH { from.depth } else { 0 };
            if CHECKED
                && self
                    .transpositions
                    .has_expanded(&from.state, cost, depth_key, threshold.limit)
                || !self.trail.step_to::<CHECKED>(depth, from.state.clone())
            {
                height -= 1;
                continue;
            }
            let path = &self.trail.states.0[..=depth];
            let (state, parent) = (&path[depth], path.get(depth.wrapping_sub(1)));
            let is_goal = problem.is_goal(state);
            if is_goal || self.nearest.is_beaten_by(estimate) {
                self.nearest
                    .save(estimate, |from| path[from..].iter().cloned());
                if is_goal {
                    self.is_solved = true;
                    run.observer.solved(state, cost);
                    break false;
                }
            }
            if expanded == nodes {
                break true;
            }
            (height, expanded) = (height - 1, expanded + 1);
            tell(run.observer, state, cost);
            if CHECKED {
                self.transpositions.remember(
                    state,
                    cost,
                    depth_key,
                    threshold.limit,
                    run.settings.transpositions,
                );
            }
            each_successor(
                problem,
                state,
                #[inline(always)]
                |_, state, move_cost| {
                    generated += 1;
                    let cost = match cost.plus_move(move_cost) {
                        Ok(cost) => cost,
                        Err(error) => return fault = Some(error),
                    };
                    run.observer.generated(&state, cost);
                    threshold.record_move::<BY_DEPTH>(move_cost);
                    if parent == Some(&state) {
                        return;
                    }
                    let estimate = match valid_estimate(heuristic.estimate(&state)) {
                        Ok(estimate) => estimate,
                        Err(error) => return fault = Some(error),
                    };
                    // Writing every successor and keeping some is faster than branching.
                    self.pending.put(
                        height,
                        Pending {
                            state,
                            cost,
                            estimate,
                            depth: depth as u32 + 1,
                        },
                    );
                    height += usize::from(threshold.admits::<BY_DEPTH>(
                        cost.plus_capped(estimate),
                        depth + 1,
                        ceiling,
                    ));
                },
            )?;
            if let Some(error) = fault {
                return Err(error);
            }
        };
        (self.height, self.threshold) = (height, threshold);
        run.meter.count_nodes(expanded);
        run.meter.generate(generated);
        Ok(wants_more)
    }
}
