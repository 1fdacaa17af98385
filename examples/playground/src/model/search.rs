//! Running a solver while it is watched.

use std::sync::{Arc, Mutex};

use anyhow::Result;
use common::adapter::{Input, Puzzle, Setup, State, judge};
use common::page::{Game, Review, Settings, Tab};
use search_core::{Budget, Observer, Solve, Stop, Trace};

use super::report::{Path, Summary};
use super::run::{Finished, Steps};
use super::{Event, Run, lock};
use crate::Caller;

/// The explored states that are kept for a replay, at most.
const REPLAYED: usize = 200;

type Ending = (Summary, Box<dyn Run>);

/// A puzzle to solve or to play.
pub(crate) trait Board: Send + Sync {
    fn search(self: Arc<Self>, asked: &Settings, budget: Budget, to: &Caller) -> Result<Ending>;

    fn play(&self, settings: &Settings) -> Result<Box<dyn Game>>;

    fn review(&self, budget: Budget) -> Result<Review>;

    /// The time limit that suits a search.
    fn seconds(&self) -> f64;
}

impl<T: Tab> Board for Input<T> {
    fn search(self: Arc<Self>, asked: &Settings, budget: Budget, to: &Caller) -> Result<Ending> {
        let name: String = asked.or("algorithm", T::algorithms(&self.puzzle).remove(0).value)?;
        let (algorithm, variant) = name.split_once(':').unwrap_or((&name, ""));
        let adapter: T = Settings([(T::VARIANT.into(), variant.into())].into()).flags()?;
        let solver = adapter
            .solver(&Setup::default())?
            .with_algorithm(algorithm)?;
        let (input, best) = (Arc::clone(&self), Arc::new(Mutex::new(None)));
        let mut watcher = Watcher {
            trace: Trace::new(REPLAYED),
            best: Arc::clone(&best),
        };
        let budget = to.reporting(budget, move || {
            improvement::<T>(&input.puzzle, &lock(&best).take()?)
        });
        let outcome = solver
            .with_budget(budget)
            .solve_observed(&self.puzzle, &mut watcher);
        let trace = watcher.trace;

        let mut verdict = judge(&adapter, &self, &outcome)?;
        verdict.details.append(&mut verdict.warnings);
        verdict.details = verdict
            .details
            .into_iter()
            .map(|clause| T::plain(clause, &self.puzzle))
            .collect();
        let steps = T::shown(&outcome).map(|answer| Steps::new(&self.puzzle, answer.clone()));
        let summary = Summary {
            work: outcome.stats().into(),
            path: steps.as_ref().map(|steps| Path::new(&self.puzzle, steps)),
            explored: trace.states().count(),
            is_stopped: outcome.stop().is_some_and(|stop| stop != Stop::Incomplete),
            verdict,
        };
        let run = Finished {
            title: summary.verdict.headline.clone(),
            input: self,
            steps,
            trace,
        };
        Ok((summary, Box::new(run)))
    }

    fn play(&self, settings: &Settings) -> Result<Box<dyn Game>> {
        T::play(self, settings)
    }

    fn review(&self, budget: Budget) -> Result<Review> {
        T::review(&self.puzzle, budget)
    }

    fn seconds(&self) -> f64 {
        T::time_limit(&self.puzzle).as_secs_f64()
    }
}

fn improvement<T: Tab>(puzzle: &Puzzle<T>, state: &State<T>) -> Option<Event> {
    let steps = Steps::<T>::new(puzzle, T::Solver::answer_in(state)?);
    let path = Path::new(puzzle, &steps);
    let picture = steps.frame(puzzle, path.opening).ok()?.into();
    Some(Event::Improved { path, picture })
}

/// Keeps a sample of the explored states, and the best answer that has not been reported.
struct Watcher<S> {
    trace: Trace<S>,
    best: Arc<Mutex<Option<S>>>,
}

impl<S: Clone, C> Observer<S, C> for Watcher<S> {
    fn wants_next(&mut self) -> bool {
        Observer::<S, C>::wants_next(&mut self.trace)
    }

    fn expanded(&mut self, state: &S, cost: C) {
        self.trace.expanded(state, cost);
    }

    fn solved(&mut self, state: &S, _cost: C) {
        *lock(&self.best) = Some(state.clone());
    }
}
