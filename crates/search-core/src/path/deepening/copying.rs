//! The walk that makes a new state for each successor.

use std::hash::Hash;

use super::sealed::Engine;
use super::threshold::Threshold;
use super::trail::{Nearest, Trail};
use crate::cost::valid_estimate;
use crate::path::algorithm::Settings;
use crate::path::run::{Findings, Halt, Run};
use crate::{Cost, Heuristic, Observer, Problem, SearchError, Stop};

/// A state that the walk has yet to go to.
#[derive(Debug)]
struct Waiting<S, C> {
    state: S,
    cost: C,
    estimate: C,
    depth: u32,
}

#[derive(Debug)]
pub struct CopyingWalk<S, C> {
    starts: Vec<S>,
    has_begun: bool,
    waiting: Vec<Waiting<S, C>>,
    trail: Trail<S>,
    threshold: Threshold<C>,
    nearest: Nearest<S, C>,
    /// The depth at which memory is next counted.
    next_audit: usize,
    is_solved: bool,
}

impl<P: Problem> Engine<P> for CopyingWalk<P::State, P::Cost> {
    fn new(starts: Vec<P::State>) -> Self {
        Self {
            starts,
            has_begun: false,
            waiting: Vec::new(),
            trail: Trail::new(),
            threshold: Threshold::new(),
            nearest: Nearest::new(),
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
        loop {
            let Some(next) = self.waiting.pop() else {
                if std::mem::replace(&mut self.has_begun, true) && !self.threshold.raise(run) {
                    return Ok(());
                }
                self.begin::<BY_DEPTH, _, _, _>(run)?;
                continue;
            };
            let depth = next.depth as usize;
            self.trail.truncate::<CHECKED>(depth);
            self.nearest.back_up_to(depth);
            if !self.trail.push::<CHECKED>(next.state.clone()) {
                continue;
            }
            self.is_solved = run.problem.is_goal(&next.state);
            if self.is_solved || self.nearest.is_beaten_by(next.estimate) {
                self.nearest
                    .save(next.estimate, |from| self.trail.states_from(from).cloned());
                if self.is_solved {
                    run.observer.solved(next.cost);
                    return Ok(());
                }
            }
            if let Err(stop) = self.pay(run, &next.state) {
                self.waiting.push(next);
                return Err(stop.into());
            }
            self.expand::<BY_DEPTH, _, _, _>(run, &next)?;
        }
    }

    /// Puts the starts on the stack.
    #[cold]
    fn begin<const BY_DEPTH: bool, P, H, O>(
        &mut self,
        run: &Run<'_, P, H, O>,
    ) -> Result<(), SearchError>
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
    {
        for start in self.starts.iter().rev() {
            let estimate = valid_estimate(run.heuristic.estimate(start))?;
            if self
                .threshold
                .admits::<BY_DEPTH>(estimate, 0, run.settings.ceiling())
            {
                self.waiting.push(Waiting {
                    state: start.clone(),
                    cost: C::ZERO,
                    estimate,
                    depth: 0,
                });
            }
        }
        Ok(())
    }

    /// Asks the budget for one expansion.
    #[inline(always)]
    fn pay<P: Problem<State = S>, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        state: &S,
    ) -> Result<(), Stop> {
        if self.trail.len() > self.next_audit {
            let heap = run.problem.heap_bytes(state);
            let waiting = self.waiting.len() * (size_of::<Waiting<S, C>>() + heap);
            // The nearest path is a second copy of the trail, at most.
            run.meter.hold(waiting + 2 * self.trail.bytes(heap))?;
            self.next_audit = self.trail.len() + self.trail.len() / 16;
        }
        run.meter.expand()
    }

    #[inline(always)]
    fn expand<const BY_DEPTH: bool, P, H, O>(
        &mut self,
        run: &mut Run<'_, P, H, O>,
        from: &Waiting<S, C>,
    ) -> Result<(), SearchError>
    where
        P: Problem<State = S, Cost = C>,
        H: Heuristic<S, C>,
        O: Observer<S, C>,
    {
        run.observer.expanded(&from.state, from.cost);
        let parent = self.trail.get((from.depth as usize).wrapping_sub(1));
        let (first, depth, ceiling) = (self.waiting.len(), from.depth + 1, run.settings.ceiling());
        let (mut fault, mut generated) = (Ok(()), 0);
        run.problem.successors(
            &from.state,
            #[inline(always)]
            |_, state, price| {
                generated += 1;
                let cost = match from.cost.plus_move(price) {
                    Ok(cost) => cost,
                    Err(error) => return fault = Err(error),
                };
                run.observer.generated(&state, cost);
                self.threshold.see_move::<BY_DEPTH>(price);
                if parent == Some(&state) {
                    return;
                }
                let estimate = match valid_estimate(run.heuristic.estimate(&state)) {
                    Ok(estimate) => estimate,
                    Err(error) => return fault = Err(error),
                };
                if self.threshold.admits::<BY_DEPTH>(
                    cost.plus_capped(estimate),
                    depth as usize,
                    ceiling,
                ) {
                    self.waiting.push(Waiting {
                        state,
                        cost,
                        estimate,
                        depth,
                    });
                }
            },
        );
        run.meter.generate(generated);
        // The first successor is to be tried first.
        self.waiting[first..].reverse();
        fault
    }
}
