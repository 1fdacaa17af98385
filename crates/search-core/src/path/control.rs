//! Running, pausing and resuming a search.

use super::best_first::BestFirst;
use super::bidirectional::Bidirectional;
use super::deepening::sealed::Engine as _;
use super::found::{PathOutcome, PathResult};
use super::run::{Halt, Run};
use super::{Algorithm, Buffers, Search, Walk};
use crate::cost::Arithmetic;
use crate::{Heuristic, Meter, Observer, Problem, SearchError, Stop};

#[expect(
    clippy::large_enum_variant,
    reason = "a search has one, and boxing would cost an allocation"
)]
pub(super) enum Engine<P: Problem, W: Walk<P>> {
    NotStarted,
    BestFirst(BestFirst<P::State, P::Cost>),
    Deepening(W::Engine),
    Bidirectional(Box<Bidirectional<P::State, P::Cost>>),
}

/// Whether the engine may be asked to go on.
#[derive(Clone, Copy)]
pub(super) enum Progress {
    Open,
    Done,
    Failed(SearchError),
}

/// The arguments of one call that advances the search.
struct Call<'a, S, C> {
    meter: &'a mut Meter,
    reports_progress: bool,
    /// The expansions after which to pause.
    pause: Option<u64>,
    buffers: Option<&'a mut Buffers<S, C>>,
}

impl<P, H, O, W> Search<P, H, O, W>
where
    P: Problem,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
    W: Walk<P>,
{
    /// Searches until the question is settled or the budget is spent.
    ///
    /// A search with no solution gives, as its [partial](crate::Outcome::partial) answer, the path to
    /// the state with the lowest estimate that it came to. If it is out of time or canceled, that is cut
    /// to the first 4,096 moves or 4 MB. A new [budget](Self::budget) lets a stopped search go on from
    /// where it was.
    ///
    /// # Errors
    /// If a cost or an estimate is not valid, or a setting is not.
    pub fn run(&mut self) -> PathResult<P> {
        self.with_own_meter(|search, meter| search.finish(meter, true, None))
    }

    /// Expands at most `expansions` states, and returns `None` if the search is not over by then.
    /// However a search is cut into steps, it does the same work and gives the same answer.
    ///
    /// In a large search, a step now and then takes far longer than the others, as a table doubles.
    /// [`short_steps`](Self::short_steps) prevents that.
    ///
    /// ```
    /// let mut search = search_core::search(0, |&n| [(n + 1, 1)], |&n| n == 25);
    /// let mut frames = 1;
    /// while search.step(10)?.is_none() {
    ///     frames += 1;
    /// }
    /// assert_eq!((frames, search.run()?.cost()), (3, Some(25)));
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn step(&mut self, expansions: u64) -> Result<Option<PathOutcome<P>>, SearchError> {
        self.with_own_meter(|search, meter| {
            let stop = search.advance(Call {
                meter,
                reports_progress: true,
                pause: Some(expansions),
                buffers: None,
            })?;
            let is_paused = stop == Some(Stop::NodeLimit) && meter.nodes_left() > 0;
            (!is_paused)
                .then(|| search.outcome(stop, meter))
                .transpose()
        })
    }

    /// What is known so far, without searching further. If the search is not over, the outcome is
    /// that of one stopped here by a node limit.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn so_far(&mut self) -> PathResult<P> {
        self.with_own_meter(|search, meter| {
            meter.at_most(0, |meter| search.finish(meter, true, None))
        })
    }

    /// As [`run`](Self::run), in the memory that an earlier search left in `buffers`, and leaving
    /// its own there. This makes many small queries faster. It affects the algorithms that search
    /// from one end and store every state.
    ///
    /// ```
    /// use search_core::{Buffers, search};
    ///
    /// let mut buffers = Buffers::default();
    /// for goal in [10, 20, 30] {
    ///     let outcome = search(0, |&n| [(n + 1, 1)], |&n| n == goal).run_in(&mut buffers)?;
    ///     assert_eq!(outcome.cost(), Some(goal));
    /// }
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_in(mut self, buffers: &mut Buffers<P::State, P::Cost>) -> PathResult<P> {
        let result = self.with_own_meter(|search, meter| search.finish(meter, true, Some(buffers)));
        if let Engine::BestFirst(BestFirst { tree, frontier, .. }) = self.engine {
            *buffers = Buffers { tree, frontier };
        }
        result
    }

    /// As [`run`](Self::run), as one phase of a larger solve: it spends from `meter` and not from
    /// its own budget, and the statistics are those of the whole.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_metered(&mut self, meter: &mut Meter) -> PathResult<P> {
        self.finish(meter, false, None)
    }

    /// As [`run_metered`](Self::run_metered), for a search whose best cost and lower bound are
    /// those of the whole solve. It [reports](Meter::report) them.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    #[doc(hidden)]
    pub fn run_reporting(&mut self, meter: &mut Meter) -> PathResult<P> {
        self.finish(meter, true, None)
    }

    /// Runs `work` with the search's own meter, whose clock runs only during such calls.
    fn with_own_meter<T>(&mut self, work: impl FnOnce(&mut Self, &mut Meter) -> T) -> T {
        let mut meter = match self.task.meter.take() {
            Some(mut meter) => {
                meter.resume();
                meter
            }
            None => self.task.budget.start().keeping_memory(),
        };
        let result = work(self, &mut meter);
        meter.pause();
        self.task.meter = Some(meter);
        result
    }

    fn finish(
        &mut self,
        meter: &mut Meter,
        reports_progress: bool,
        buffers: Option<&mut Buffers<P::State, P::Cost>>,
    ) -> PathResult<P> {
        let stop = self.advance(Call {
            meter,
            reports_progress,
            pause: None,
            buffers,
        })?;
        let outcome = self.outcome(stop, meter)?;
        if reports_progress {
            let best = outcome.cost().map(Arithmetic::to_float);
            meter.report(best, outcome.lower_bound().to_float());
        }
        Ok(outcome)
    }

    /// Runs the engine. Returns what stopped it, or `None` if it is done.
    fn advance(&mut self, call: Call<'_, P::State, P::Cost>) -> Result<Option<Stop>, SearchError> {
        if let Progress::Open = self.task.progress {
            let expansions = call.pause.unwrap_or(u64::MAX);
            match call.meter.at_most(expansions, |meter| {
                self.drive(meter, call.reports_progress, call.buffers)
            }) {
                Ok(()) => self.task.progress = Progress::Done,
                Err(Halt::Stop(stop)) => return Ok(Some(stop)),
                Err(Halt::Fault(error)) => self.task.progress = Progress::Failed(error),
            }
        }
        match self.task.progress {
            Progress::Failed(error) => Err(error),
            _ => Ok(None),
        }
    }

    /// Creates the algorithm's engine on the first call, and advances it.
    fn drive(
        &mut self,
        meter: &mut Meter,
        reports_progress: bool,
        mut buffers: Option<&mut Buffers<P::State, P::Cost>>,
    ) -> Result<(), Halt> {
        let task = &self.task;
        let run = &mut Run {
            reports_progress,
            ..task.run(&self.heuristic, &mut self.observer, meter)
        };
        let reverse = task.reverse.as_ref().ok_or(SearchError::NotReversible);
        loop {
            self.engine =
                match &mut self.engine {
                    Engine::BestFirst(engine) => return engine.advance(run),
                    Engine::Deepening(engine) => return engine.advance(run),
                    Engine::Bidirectional(engine) => {
                        return (reverse?.advance)(engine, &mut run.as_dyn());
                    }
                    Engine::NotStarted => {
                        task.settings.validate()?;
                        let starts = task.starts();
                        match task.settings.algorithm {
                            Algorithm::IdaStar | Algorithm::IterativeDeepening => {
                                Engine::Deepening(W::Engine::new(starts.collect()))
                            }
                            Algorithm::Bidirectional => Engine::Bidirectional(Box::new(
                                (reverse?.begin)(&mut run.as_dyn(), starts.collect())?,
                            )),
                            _ => {
                                let Buffers { tree, frontier } =
                                    buffers.take().map(std::mem::take).unwrap_or_default();
                                Engine::BestFirst(BestFirst::new(run, starts, tree, frontier)?)
                            }
                        }
                    }
                };
        }
    }

    fn outcome(&self, stop: Option<Stop>, meter: &Meter) -> PathResult<P> {
        let (problem, settings) = (&self.task.problem, &self.task.settings);
        let admissible = self.heuristic.guarantee().is_admissible();
        let findings = match &self.engine {
            Engine::BestFirst(engine) => engine.findings(settings, admissible, stop),
            Engine::Deepening(engine) => engine.findings(problem, settings, admissible),
            Engine::Bidirectional(engine) => engine.findings(admissible),
            Engine::NotStarted => unreachable!("an outcome is asked for only after a run"),
        };
        findings.into_outcome(problem, stop, meter)
    }
}
