//! Running a solver while it is watched.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use common::adapter::{Input, Outcome, Puzzle, Setup, State, judge};
use common::page::{Game, Settings, Tab};
use search_core::{Budget, Observer, Progress, Solve, Trace};

use super::report::{Path, Summary};
use super::run::{Finished, Steps};
use super::{Event, Run, lock};

/// The explored states that are kept for a replay, at most.
const REPLAYED: usize = 200;
const PULSE: Duration = Duration::from_millis(100);

/// Who is told how a search goes, about ten times a second.
type Listener<'a> = &'a mut dyn FnMut(Event);
type Ending = (Summary, Box<dyn Run>);

/// A puzzle to solve or to play.
pub(crate) trait Board: Send + Sync {
    fn search(self: Arc<Self>, asked: &Settings, budget: Budget, to: Listener) -> Result<Ending>;

    fn play(&self, settings: &Settings) -> Result<Box<dyn Game>>;

    /// The time limit that suits a search.
    fn seconds(&self) -> f64;
}

impl<T: Tab> Board for Input<T> {
    fn search(self: Arc<Self>, asked: &Settings, budget: Budget, to: Listener) -> Result<Ending> {
        let name: String = asked.or("algorithm", T::algorithms(&self.puzzle).remove(0).value)?;
        let (algorithm, variant) = name.split_once(':').unwrap_or((&name, ""));
        let adapter: T = Settings([(T::VARIANT.into(), variant.into())].into()).flags()?;
        let solver = adapter
            .solver(&Setup::default())?
            .with_algorithm(algorithm)?;
        let (outcome, trace) = watch::<T>(&self.puzzle, solver, budget, to)?;

        let mut verdict = judge(&adapter, &self, &outcome)?;
        verdict.details.append(&mut verdict.warnings);
        let steps = T::shown(&outcome).map(|answer| Steps::new(&self.puzzle, answer.clone()));
        let summary = Summary {
            work: outcome.stats().into(),
            path: steps.as_ref().map(|steps| Path::new(&self.puzzle, steps)),
            explored: trace.states().count(),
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

    fn seconds(&self) -> f64 {
        T::time_limit(&self.puzzle).as_secs_f64()
    }
}

/// The solver gets a thread of its own, so that drawing its answers costs it no time.
fn watch<T: Tab>(
    puzzle: &Puzzle<T>,
    solver: T::Solver,
    budget: Budget,
    listen: Listener,
) -> Result<(Outcome<T>, Trace<State<T>>)> {
    let (progress, best) = (Arc::new(Mutex::new(Progress::default())), Mutex::new(None));
    let budget = budget.on_progress({
        let progress = Arc::clone(&progress);
        move |now| *lock(&progress) = *now
    });
    let (started, (running, ended)) = (Instant::now(), mpsc::channel::<()>());
    thread::scope(|scope| {
        let searching = scope.spawn(|| {
            let _running = running;
            let mut watcher = Watcher {
                trace: Trace::new(REPLAYED),
                best: &best,
            };
            let outcome = solver
                .with_budget(budget)
                .solve_observed(puzzle, &mut watcher);
            (outcome, watcher.trace)
        });
        while ended.recv_timeout(PULSE) == Err(RecvTimeoutError::Timeout) {
            let mut now = *lock(&progress);
            now.stats.elapsed = started.elapsed();
            listen(Event::Progress {
                work: now.stats.into(),
                lower_bound: now.lower_bound,
            });
            let improved = lock(&best).take();
            if let Some(event) = improved.and_then(|state| improvement::<T>(puzzle, &state)) {
                listen(event);
            }
        }
        (searching.join()).map_err(|_| anyhow!("the solver failed; the terminal says why"))
    })
}

fn improvement<T: Tab>(puzzle: &Puzzle<T>, state: &State<T>) -> Option<Event> {
    let steps = Steps::<T>::new(puzzle, T::Solver::answer_in(state)?);
    let path = Path::new(puzzle, &steps);
    let picture = steps.frame(puzzle, path.opening).ok()?.into();
    Some(Event::Improved { path, picture })
}

/// Keeps a sample of the explored states, and hands each better answer to the thread that reports.
struct Watcher<'a, S> {
    trace: Trace<S>,
    best: &'a Mutex<Option<S>>,
}

impl<S: Clone, C> Observer<S, C> for Watcher<'_, S> {
    fn wants_next(&mut self) -> bool {
        Observer::<S, C>::wants_next(&mut self.trace)
    }

    fn expanded(&mut self, state: &S, cost: C) {
        self.trace.expanded(state, cost);
    }

    fn solved(&mut self, state: &S, _cost: C) {
        *lock(self.best) = Some(state.clone());
    }
}
