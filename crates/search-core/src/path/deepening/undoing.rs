//! The walk that makes and undoes moves on one state.

use std::fmt;

use super::sealed::Engine;
use super::threshold::Threshold;
use super::trail::{Nearest, Trail};
use crate::cost::{Arithmetic, valid_estimate};
use crate::path::algorithm::Settings;
use crate::path::run::{Findings, Halt, Run};
use crate::{Cost, Heuristic, InPlace, Observer, Stop};

/// A move that the walk has yet to make, from the state at `depth`.
struct Waiting<M> {
    step: M,
    depth: u32,
}

/// A move that the walk has made.
struct Made<P: InPlace> {
    step: P::Move,
    undo: P::Undo,
    /// The cost of the path up to and with this move.
    cost: P::Cost,
}

pub struct UndoingWalk<P: InPlace> {
    starts: Vec<P::State>,
    /// How many of the starts this walk has taken.
    started: usize,
    /// The state that the moves have led to, once there is one.
    state: Option<P::State>,
    /// Whether the budget did not allow `state` to be expanded.
    is_pending: bool,
    made: Vec<Made<P>>,
    waiting: Vec<Waiting<P::Move>>,
    /// Copies of the states on the path, if cycles are checked for.
    trail: Trail<P::State>,
    threshold: Threshold<P::Cost>,
    nearest: Nearest<P::Move, P::Cost>,
    nearest_start: Option<usize>,
    /// The depth at which memory is next counted.
    next_audit: usize,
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
            is_pending: false,
            made: Vec::new(),
            waiting: Vec::new(),
            trail: Trail::new(),
            threshold: Threshold::new(),
            nearest: Nearest::new(),
            nearest_start: None,
            next_audit: 0,
            is_solved: false,
        }
    }

    fn advance<H, O>(&mut self, run: &mut Run<'_, P, H, O>) -> Result<(), Halt>
    where
        H: Heuristic<P::State, P::Cost>,
        O: Observer<P::State, P::Cost>,
    {
        match (run.settings.is_by_depth(), run.settings.cycle_check) {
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
        loop {
            if let Some(mut state) = self.state.take() {
                let result = self.descend::<BY_DEPTH, CHECKED, _, _>(run, &mut state);
                if result.is_err() || self.is_solved {
                    self.state = Some(state);
                    return result;
                }
            }
            if self.started == self.starts.len() {
                if !self.threshold.raise(run) {
                    return Ok(());
                }
                self.started = 0;
            }
            let start = self.starts[self.started].clone();
            self.started += 1;
            self.made.clear();
            self.trail.truncate::<CHECKED>(0);
            self.nearest.back_up_to(0);
            self.is_pending = self
                .enter::<BY_DEPTH, CHECKED, _, _>(run, &start, P::Cost::ZERO, 0)?
                .is_some_and(|estimate| !self.arrive(run, &start, P::Cost::ZERO, estimate));
            if self.is_solved {
                return Ok(());
            }
            self.state = Some(start);
        }
    }

    /// Walks everything below the present start, or until it finds a goal.
    #[inline(always)]
    fn descend<const BY_DEPTH: bool, const CHECKED: bool, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        state: &mut P::State,
    ) -> Result<(), Halt>
    where
        H: Heuristic<P::State, P::Cost>,
        O: Observer<P::State, P::Cost>,
    {
        let problem = run.problem;
        if self.is_pending {
            self.expand(run, state)?;
        }
        while let Some(Waiting { step, depth }) = self.waiting.pop() {
            let depth = depth as usize;
            while self.made.len() > depth
                && let Some(made) = self.made.pop()
            {
                problem.undo(state, made.undo);
            }
            let (price, undo) = problem.make(state, &step);
            let cost = self.cost().plus_move(price)?;
            run.meter.generate(1);
            run.observer.generated(state, cost);
            self.threshold.see_move::<BY_DEPTH>(price);
            let Some(estimate) =
                self.enter::<BY_DEPTH, CHECKED, _, _>(run, state, cost, depth + 1)?
            else {
                problem.undo(state, undo);
                continue;
            };
            self.nearest.back_up_to(depth);
            self.made.push(Made { step, undo, cost });
            if self.arrive(run, state, cost, estimate) {
                break;
            }
            self.expand(run, state)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn cost(&self) -> P::Cost {
        self.made.last().map_or(P::Cost::ZERO, |made| made.cost)
    }

    /// The estimate of `state`, if the walk is to go on from it.
    #[inline(always)]
    fn enter<const BY_DEPTH: bool, const CHECKED: bool, H, O>(
        &mut self,
        run: &Run<'_, P, H, O>,
        state: &P::State,
        cost: P::Cost,
        depth: usize,
    ) -> Result<Option<P::Cost>, Halt>
    where
        H: Heuristic<P::State, P::Cost>,
    {
        let estimate = valid_estimate(run.heuristic.estimate(state))?;
        let total = cost.plus_capped(estimate);
        if !self
            .threshold
            .admits::<BY_DEPTH>(total, depth, run.settings.ceiling())
        {
            return Ok(None);
        }
        if CHECKED {
            self.trail.truncate::<true>(depth);
            if !self.trail.push::<true>(state.clone()) {
                return Ok(None);
            }
        }
        Ok(Some(estimate))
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
                run.observer.solved(cost);
            }
        }
        is_goal
    }

    /// Puts the moves from `state` on the stack, if the budget allows.
    #[inline(always)]
    fn expand<H, O>(&mut self, run: &mut Run<'_, P, H, O>, state: &P::State) -> Result<(), Stop>
    where
        O: Observer<P::State, P::Cost>,
    {
        let depth = self.made.len();
        self.is_pending = true;
        if depth >= self.next_audit {
            let stacks = size_of_val(self.made.as_slice()) + size_of_val(self.waiting.as_slice());
            run.meter
                .hold(stacks + self.trail.bytes(run.problem.heap_bytes(state)))?;
            self.next_audit = depth + 1 + depth / 16;
        }
        run.meter.expand()?;
        self.is_pending = false;
        run.observer.expanded(state, self.cost());

        let (first, depth) = (self.waiting.len(), depth as u32);
        let last = self.made.last().map(|made| &made.undo);
        run.problem.moves(state, last, |step| {
            self.waiting.push(Waiting { step, depth });
        });
        // The first move is to be tried first.
        self.waiting[first..].reverse();
        Ok(())
    }
}
