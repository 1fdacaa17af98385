//! The walk that makes and undoes moves on one state.

use std::fmt;

use super::sealed::Engine;
use super::threshold::Threshold;
use super::trail::{Nearest, Trail};
use super::transpositions::Transpositions;
use crate::cost::{Arithmetic, valid_estimate};
use crate::growth::vec_bytes;
use crate::observer::tell;
use crate::path::algorithm::Settings;
use crate::path::run::{Findings, Halt, Run};
use crate::problem::succeeded;
use crate::{Cost, Heuristic, InPlace, Observer, SearchError};

/// A move on the current path, and what is needed to back up over it.
struct MadeMove<P: InPlace> {
    step: P::Move,
    undo: P::Undo,
    /// The cost of the path before the move.
    cost: P::Cost,
    /// The other moves from there that are still to be tried.
    rest: P::Moves,
}

pub struct UndoingWalk<P: InPlace> {
    starts: Vec<P::State>,
    /// How many of the starts this walk has taken.
    started: usize,
    /// The state that the moves have led to, which is the next to expand.
    state: Option<P::State>,

    cost: P::Cost,

    made: Vec<MadeMove<P>>,
    /// Copies of the states on the path, if cycles are checked for.
    trail: Trail<P::State>,
    transpositions: Transpositions<P::State, P::Cost>,
    threshold: Threshold<P::Cost>,
    nearest: Nearest<P::Move, P::Cost>,
    nearest_start: Option<usize>,

    is_solved: bool,
}

impl<P: InPlace> fmt::Debug for UndoingWalk<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UndoingWalk").finish_non_exhaustive()
    }
}

impl<P: InPlace> Engine<P> for UndoingWalk<P> {
    fn new(starts: Vec<P::State>) -> Self {
        Self {
            starts,
            started: 0,
            state: None,

            cost: P::Cost::ZERO,

            made: Vec::new(),
            trail: Trail::new(),
            transpositions: Transpositions::new(),
            threshold: Threshold::new(),
            nearest: Nearest::new(),
            nearest_start: None,

            is_solved: false,
        }
    }

    fn advance<H, O>(&mut self, run: &mut Run<'_, P, H, O>) -> Result<(), Halt>
    where
        H: Heuristic<P::State, P::Cost>,
        O: Observer<P::State, P::Cost>,
    {
        match (run.settings.is_by_depth(), run.settings.is_checked()) {
            (false, false) => self.walk::<false, false, _, _>(run),
            (false, true) => self.walk::<false, true, _, _>(run),
            (true, false) => self.walk::<true, false, _, _>(run),
            (true, true) => self.walk::<true, true, _, _>(run),
        }
    }

    fn findings(
        &self,
        problem: &P,
        settings: &Settings<P::Cost>,
        admissible: bool,
    ) -> Findings<P::State, P::Cost> {
        let mut path = Vec::new();
        if let Some(start) = self.nearest_start {
            let mut state = self.starts[start].clone();
            path.push(state.clone());
            for step in &self.nearest.path {
                problem.make(&mut state, step);
                path.push(state.clone());
            }
        }
        self.threshold
            .findings(settings, admissible, path, self.is_solved)
    }
}

impl<P: InPlace> UndoingWalk<P> {
    fn walk<const BY_DEPTH: bool, const CHECKED: bool, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
    ) -> Result<(), Halt>
    where
        H: Heuristic<P::State, P::Cost>,
        O: Observer<P::State, P::Cost>,
    {
        while !self.is_solved {
            let Some(state) = self.state.take() else {
                if self.started == self.starts.len() {
                    if !self.threshold.raise(run) {
                        break;
                    }
                    self.started = 0;
                }
                self.begin::<BY_DEPTH, CHECKED, _, _>(run)?;
                continue;
            };
            let heap = run.problem.heap_bytes(&state);
            let states = self.trail.bytes(heap)
                + self.transpositions.bytes(heap, run.settings.transpositions);
            let held = run.meter.hold(vec_bytes(&self.made) + states);
            match held.and_then(|()| run.meter.allow_nodes()) {
                Ok(nodes) => {
                    self.state = self.descend::<BY_DEPTH, CHECKED, _, _>(run, state, nodes)?;
                }
                Err(stop) => {
                    self.state = Some(state);
                    return Err(stop.into());
                }
            }
        }
        Ok(())
    }

    /// Moves to the next start, unless it is beyond the threshold.
    fn begin<const BY_DEPTH: bool, const CHECKED: bool, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
    ) -> Result<(), SearchError>
    where
        H: Heuristic<P::State, P::Cost>,
        O: Observer<P::State, P::Cost>,
    {
        let start = self.starts[self.started].clone();
        self.started += 1;
        let estimate = valid_estimate(run.heuristic.estimate(&start))?;
        if self
            .threshold
            .admits::<BY_DEPTH>(estimate, 0, run.settings.ceiling())
        {
            self.trail.step_to::<CHECKED>(0, start.clone());
            self.nearest.back_up_to(0);
            self.cost = P::Cost::ZERO;
            self.arrive(run, &start, P::Cost::ZERO, estimate);
            self.state = Some(start);
        }
        Ok(())
    }

    /// Expands `state` and up to `nodes` in all. Returns the next state to expand, or `None` at a
    /// goal or when everything below the present start has been walked.
    #[inline(never)]
    fn descend<const BY_DEPTH: bool, const CHECKED: bool, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        mut state: P::State,
        nodes: u64,
    ) -> Result<Option<P::State>, SearchError>
    where
        H: Heuristic<P::State, P::Cost>,
        O: Observer<P::State, P::Cost>,
    {
        let (problem, heuristic, ceiling) = (run.problem, run.heuristic, run.settings.ceiling());
        let (mut cost, mut threshold) = (self.cost, self.threshold);
        let (mut expanded, mut generated) = (0, 0);
        let depth_key = |depth: usize| if BY_DEPTH { depth as u32 } else { 0 };
        let wants_more = 'walk: loop {
            if expanded == nodes {
                break true;
            }
            expanded += 1;
            tell(run.observer, &state, cost);
            if CHECKED {
                let most = run.settings.transpositions;
                self.transpositions.remember(
                    &state,
                    cost,
                    depth_key(self.made.len()),
                    threshold.limit,
                    most,
                );
            }
            let mut rest = problem.moves(&state, self.made.last().map(|made| &made.undo));
            succeeded(problem)?;

            let estimate = loop {
                let Some(step) = rest.next() else {
                    let Some(made) = self.made.pop() else {
                        break 'walk false;
                    };
                    problem.undo(&mut state, made.undo);
                    (cost, rest) = (made.cost, made.rest);
                    self.nearest.back_up_to(self.made.len());
                    continue;
                };
                let (move_cost, undo) = problem.make(&mut state, &step);
                succeeded(problem)?;
                if move_cost.is_wall() {
                    problem.undo(&mut state, undo);
                    continue;
                }
                let (next_cost, depth) = (cost.plus_move(move_cost)?, self.made.len() + 1);
                generated += 1;
                run.observer.generated(&state, next_cost);
                threshold.record_move::<BY_DEPTH>(move_cost);
                let estimate = valid_estimate(heuristic.estimate(&state))?;
                if threshold.admits::<BY_DEPTH>(next_cost.plus_capped(estimate), depth, ceiling)
                    && (!CHECKED
                        || !self.transpositions.has_expanded(
                            &state,
                            next_cost,
                            depth_key(depth),
                            threshold.limit,
                        ) && self.trail.step_to::<true>(depth, state.clone()))
                {
                    self.made.push(MadeMove {
                        step,
                        undo,
                        cost,
                        rest,
                    });
                    cost = next_cost;
                    break estimate;
                }
                problem.undo(&mut state, undo);
            };
            if self.arrive(run, &state, cost, estimate) {
                break false;
            }
        };
        (self.cost, self.threshold) = (cost, threshold);
        run.meter.count_nodes(expanded);
        run.meter.generate(generated);
        Ok(wants_more.then_some(state))
    }

    /// Notes the path if it is the best so far. Returns whether `state` is a goal.
    #[inline(always)]
    fn arrive<H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        state: &P::State,
        cost: P::Cost,
        estimate: P::Cost,
    ) -> bool
    where
        O: Observer<P::State, P::Cost>,
    {
        let is_goal = run.problem.is_goal(state);
        if is_goal || self.nearest.is_beaten_by(estimate) {
            self.nearest.save(estimate, |from| {
                self.made[from..].iter().map(|made| made.step.clone())
            });
            self.nearest_start = Some(self.started - 1);
            if is_goal {
                self.is_solved = true;
                run.observer.solved(state, cost);
            }
        }
        is_goal
    }
}
