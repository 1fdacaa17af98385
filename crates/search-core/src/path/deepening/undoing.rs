//! The walk that makes and undoes moves on one state.

use std::fmt;

use super::sealed::Engine;
use super::seen::Seen;
use super::threshold::Threshold;
use super::trail::{Nearest, Pile, Trail};
use crate::cost::{Arithmetic, valid_estimate};
use crate::path::algorithm::Settings;
use crate::path::run::{Findings, Halt, Run};
use crate::{Cost, Heuristic, InPlace, Observer, SearchError};

/// A move that the walk has yet to make, from the state at depth `from`.
struct Waiting<M, C> {
    step: M,
    /// The cost of the path before this move.
    cost: C,
    from: u32,
}

/// A move that the walk has made.
struct Made<P: InPlace> {
    step: P::Move,
    undo: P::Undo,
}

pub struct UndoingWalk<P: InPlace> {
    starts: Vec<P::State>,
    /// How many of the starts this walk has taken.
    started: usize,
    /// The state that the moves have led to, which is the next to expand.
    state: Option<P::State>,

    cost: P::Cost,

    made: Pile<Made<P>>,
    depth: usize,
    waiting: Pile<Waiting<P::Move, P::Cost>>,
    height: usize,
    /// Copies of the states on the path, if cycles are checked for.
    trail: Trail<P::State>,
    seen: Seen<P::State, P::Cost>,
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

            made: Pile(Vec::new()),
            depth: 0,
            waiting: Pile(Vec::new()),
            height: 0,
            trail: Trail::new(),
            seen: Seen::new(),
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
            let states = self.trail.bytes(heap) + self.seen.bytes(heap);
            let held = run
                .meter
                .hold(self.made.bytes(0) + self.waiting.bytes(0) + states);
            match held.and_then(|()| run.meter.grant()) {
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

    /// Goes to the next start, if this walk takes it.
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
            (self.depth, self.height, self.cost) = (0, 0, P::Cost::ZERO);
            self.arrive(run, &start, 0, P::Cost::ZERO, estimate);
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
        let (mut depth, mut height, mut threshold) = (self.depth, self.height, self.threshold);
        let (mut cost, mut expanded, mut generated) = (self.cost, 0, 0);
        let rung = |depth: usize| if BY_DEPTH { depth as u32 } else { 0 };
        let wants_more = 'walk: loop {
            if expanded == nodes {
                break true;
            }
            expanded += 1;
            let last = self.made.0.get(depth.wrapping_sub(1));
            run.observer.expanded(&state, cost);
            if CHECKED {
                self.seen.remember(
                    &state,
                    cost,
                    rung(depth),
                    threshold.limit,
                    run.settings.transpositions,
                );
            }
            let from = depth as u32;
            problem.moves(&state, last.map(|made| &made.undo), |step| {
                self.waiting.put(height, Waiting { step, cost, from });
                height += 1;
            });

            let estimate = loop {
                let Some(next) = self.waiting.0.get(height.wrapping_sub(1)) else {
                    break 'walk false;
                };
                height -= 1;
                while depth > next.from as usize {
                    depth -= 1;
                    problem.undo(&mut state, self.made.0[depth].undo.clone());
                }
                let (price, undo) = problem.make(&mut state, &next.step);
                cost = next.cost.plus_move(price)?;
                generated += 1;
                run.observer.generated(&state, cost);
                threshold.see_move::<BY_DEPTH>(price);
                let estimate = valid_estimate(heuristic.estimate(&state))?;
                if threshold.admits::<BY_DEPTH>(cost.plus_capped(estimate), depth + 1, ceiling)
                    && (!CHECKED
                        || !self
                            .seen
                            .covers(&state, cost, rung(depth + 1), threshold.limit)
                            && self.trail.step_to::<true>(depth + 1, state.clone()))
                {
                    let step = next.step.clone();
                    self.made.put(depth, Made { step, undo });
                    break estimate;
                }
                problem.undo(&mut state, undo);
            };
            self.nearest.back_up_to(depth);
            depth += 1;
            if self.arrive(run, &state, depth, cost, estimate) {
                break false;
            }
        };
        (self.depth, self.height, self.threshold) = (depth, height, threshold);
        self.cost = cost;
        run.meter.spend(expanded);
        run.meter.generate(generated);
        Ok(wants_more.then_some(state))
    }

    /// Notes the path if it is the best so far. Returns whether `state` is a goal.
    #[inline(always)]
    fn arrive<H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        state: &P::State,
        depth: usize,
        cost: P::Cost,
        estimate: P::Cost,
    ) -> bool
    where
        O: Observer<P::State, P::Cost>,
    {
        let is_goal = run.problem.is_goal(state);
        if is_goal || self.nearest.is_beaten_by(estimate) {
            self.nearest.save(estimate, |from| {
                self.made.0[from..depth]
                    .iter()
                    .map(|made| made.step.clone())
            });
            self.nearest_start = Some(self.started - 1);
            if is_goal {
                self.is_solved = true;
                run.observer.solved(cost);
            }
        }
        is_goal
    }
}
