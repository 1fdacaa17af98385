//! Running a solver while it is watched.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use search_core::{Budget, Observer, Outcome, Progress, Trace};

use super::report::{Path, Summary};
use super::run::Finished;
use super::{Choice, Event, Run, Solvable, lock};

/// The explored states that are kept for a replay, at most.
const REPLAYED: usize = 200;
const PULSE: Duration = Duration::from_millis(100);

/// A [`Solvable`] with its types hidden.
pub(crate) trait Searchable: Send + Sync {
    fn algorithms(&self) -> Vec<Choice>;

    /// Searches, and tells `listen` how it goes about ten times a second.
    fn search(
        self: Arc<Self>,
        algorithm: &str,
        budget: Budget,
        listen: &mut dyn FnMut(Event),
    ) -> Result<(Summary, Box<dyn Run>)>;
}

impl<P: Solvable> Searchable for P {
    fn algorithms(&self) -> Vec<Choice> {
        Solvable::algorithms(self)
    }

    fn search(
        self: Arc<Self>,
        algorithm: &str,
        budget: Budget,
        listen: &mut dyn FnMut(Event),
    ) -> Result<(Summary, Box<dyn Run>)> {
        let (outcome, trace) = watch(&*self, algorithm, budget, listen)?;
        let answer = P::shown(&outcome);
        let moves = answer.map(|answer| self.moves(answer)).transpose()?;
        let summary = Summary {
            verdict: self.verdict(&outcome),
            work: outcome.stats().into(),
            path: (answer.zip(moves.as_ref()))
                .map(|(answer, moves)| Path::new(&*self, answer, moves)),
            explored: trace.states().count(),
        };
        let run = Finished {
            title: summary.verdict.headline().to_owned(),
            puzzle: self,
            moves,
            trace,
        };
        Ok((summary, Box::new(run)))
    }
}

type Watched<P> = (
    Outcome<<P as Solvable>::Answer, <P as Solvable>::Cost>,
    Trace<<P as Solvable>::State>,
);

/// The solver gets a thread of its own, so that drawing its answers costs it no time.
fn watch<P: Solvable>(
    puzzle: &P,
    algorithm: &str,
    budget: Budget,
    listen: &mut dyn FnMut(Event),
) -> Result<Watched<P>> {
    let (progress, best) = (Arc::new(Mutex::new(Progress::default())), Mutex::new(None));
    let budget = budget.on_progress({
        let progress = Arc::clone(&progress);
        move |now| *lock(&progress) = *now
    });
    let (started, (running, ended)) = (Instant::now(), mpsc::channel::<()>());
    thread::scope(|scope| {
        let solver = scope.spawn(|| {
            let _running = running;
            let mut watcher = Watcher {
                trace: Trace::new(REPLAYED),
                best: &best,
            };
            let outcome = puzzle.solve(algorithm, budget, &mut watcher)?;
            Ok((outcome, watcher.trace))
        });
        while ended.recv_timeout(PULSE) == Err(RecvTimeoutError::Timeout) {
            let mut now = *lock(&progress);
            now.stats.elapsed = started.elapsed();
            listen(Event::Progress {
                work: now.stats.into(),
                lower_bound: now.lower_bound,
            });
            let improved = lock(&best).take();
            if let Some(event) = improved.and_then(|state| improvement(puzzle, &state)) {
                listen(event);
            }
        }
        (solver.join()).map_err(|_| anyhow!("the solver failed; the terminal says why"))?
    })
}

fn improvement<P: Solvable>(puzzle: &P, state: &P::State) -> Option<Event> {
    let answer = &P::answer(state)?;
    let moves = puzzle.moves(answer).ok()?;
    let path = Path::new(puzzle, answer, &moves);
    let frame = puzzle.frame(&moves[..path.opening], moves.get(path.opening));
    let picture = frame.ok()?.into();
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
