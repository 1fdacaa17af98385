//! One game, and the searches that run beside it.

use std::time::Duration;

use amado::game::{Mode, Phase};
use amado::hint::{HintError, Method};
use amado::solve::Algorithm;
use amado::{Direction, Game, Hint, Hinter, Outcome, Solver};
use common::adapter::Verdict;
use common::puzzles::amado::show;

use super::menu::cycle;
use super::task::{Task, finish};

/// The pace of the auto-complete, unless that would make it last longer than `LONGEST_SHOW`.
const STEP_TIME: Duration = Duration::from_millis(250);
const LONGEST_SHOW: Duration = Duration::from_secs(25);

pub(super) type Answer = Outcome<Vec<Direction>>;
type Advice = (Hinter, Method, Result<Option<Hint>, HintError>);

/// The auto-complete, while it plays.
struct Show {
    steps: std::vec::IntoIter<Direction>,
    pace: Duration,
    waited: Duration,
}

/// Every algorithm's answer for the starting board, as they come.
pub(super) struct Comparison {
    pub(super) answers: Vec<Answer>,
    task: Task<Answer>,
}

pub(super) struct Session {
    pub(super) game: Game,
    pub(super) mode: Mode,
    /// The algorithm of the auto-complete.
    pub(super) algorithm: Algorithm,
    /// The default solver's answer for the starting board.
    pub(super) optimum: Option<Answer>,
    pub(super) comparison: Option<Comparison>,
    pub(super) shows_comparison: bool,
    pub(super) message: String,
    pub(super) was_helped: bool,
    hinter: Hinter,
    show: Option<Show>,
    optimum_task: Option<Task<Answer>>,
    hint_task: Option<Task<Advice>>,
    plan_task: Option<Task<Answer>>,
}

impl Session {
    pub(super) fn new(game: Game, mode: Mode) -> Self {
        let start = game.start().clone();
        Self {
            message: amado::obstacle(&start)
                .map(|why| format!("This level cannot be won: {why}."))
                .unwrap_or_default(),
            optimum_task: Some(Task::once(8, move |budget| {
                Solver::new().budget(budget).solve(&start)
            })),
            game,
            mode,
            algorithm: mode.algorithms()[0],
            optimum: None,
            comparison: None,
            shows_comparison: false,
            was_helped: false,
            hinter: Hinter::new(),
            show: None,
            hint_task: None,
            plan_task: None,
        }
    }

    /// The clock stands while the computer plays, and while the comparison is read.
    pub(super) fn is_paused(&self) -> bool {
        self.is_completing() || self.shows_comparison
    }

    fn is_completing(&self) -> bool {
        self.show.is_some() || self.plan_task.is_some()
    }

    /// Takes in what the searches have found, and moves the clock or the auto-complete on.
    pub(super) fn pass_time(&mut self, time: Duration) {
        if !self.is_paused() {
            self.game.pass_time(time);
        }
        if let Some(show) = &mut self.show {
            show.waited += time;
            while let Some(rest) = show.waited.checked_sub(show.pace)
                && show
                    .steps
                    .next()
                    .is_some_and(|step| self.game.apply(step).is_ok())
            {
                show.waited = rest;
            }
        }
        if self.game.phase() != Phase::Playing {
            self.interrupt();
        }
        if let Some(answer) = finish(&mut self.optimum_task) {
            self.optimum = Some(answer);
        }
        if let Some(comparison) = &mut self.comparison {
            comparison.answers.extend(comparison.task.poll());
        }
        if let Some((hinter, method, hint)) = finish(&mut self.hint_task) {
            self.hinter = hinter;
            self.message = hint.map_or_else(
                |error| format!("No hint: {error}."),
                |hint| {
                    hint.map(|hint| format!("Go {}. {}", hint.step, show::scores(&hint, method)))
                        .unwrap_or_default()
                },
            );
        }
        if let Some(answer) = finish(&mut self.plan_task) {
            self.message = format!("{}: {}.", self.algorithm, Verdict::shortest(&answer));
            self.was_helped |= answer.solution().is_some();
            self.show = answer.into_solution().map(|steps| Show {
                pace: STEP_TIME.min(LONGEST_SHOW / steps.len().max(1) as u32),
                steps: steps.into_iter(),
                waited: Duration::ZERO,
            });
        }
    }

    /// Drops whatever was about the board as it is, before the board changes.
    fn interrupt(&mut self) {
        (self.show, self.hint_task, self.plan_task) = (None, None, None);
        self.message.clear();
    }

    pub(super) fn step(&mut self, direction: Direction) {
        self.interrupt();
        self.shows_comparison = false;
        if self.game.apply(direction).is_err() {
            self.message = "There is no tile that way.".into();
        }
    }

    pub(super) fn undo(&mut self) {
        self.interrupt();
        self.game.undo();
    }

    pub(super) fn reset(&mut self) {
        self.interrupt();
        self.game.reset();
        self.was_helped = false;
    }

    /// Asks for hint number `choice` of those that the mode offers.
    pub(super) fn hint(&mut self, choice: usize) {
        let Some(&method) = self.mode.hints().get(choice) else {
            return;
        };
        self.interrupt();
        self.message = "Thinking...".into();
        let (hinter, position) = (self.hinter.clone(), self.game.position().clone());
        self.hint_task = Some(Task::once(3, move |budget| {
            let mut hinter = hinter.method(method).budget(budget);
            let hint = hinter.hint(&position);
            (hinter, method, hint)
        }));
    }

    /// Starts the auto-complete, or stops it.
    pub(super) fn complete(&mut self) {
        let was_completing = self.is_completing();
        self.interrupt();
        if !was_completing {
            self.message = format!("{} is searching...", self.algorithm);
            let (solver, board) = (
                Solver::new().algorithm(self.algorithm),
                self.game.position().current().clone(),
            );
            self.plan_task = Some(Task::once(5, move |budget| {
                solver.budget(budget).solve(&board)
            }));
        }
    }

    /// Opens the comparison, or if it is open, chooses the next algorithm.
    pub(super) fn switch_algorithm(&mut self) {
        self.interrupt();
        if std::mem::replace(&mut self.shows_comparison, true) {
            self.algorithm = cycle(&self.algorithms(), self.algorithm, true);
        }
        let (start, algorithms) = (self.game.start().clone(), self.algorithms());
        self.comparison.get_or_insert_with(|| Comparison {
            answers: Vec::new(),
            task: Task::start(2, move |budget, sender| {
                let solve = |algorithm| {
                    Solver::new()
                        .algorithm(algorithm)
                        .budget(budget.clone())
                        .solve(&start)
                };
                let _dropped = algorithms
                    .into_iter()
                    .try_for_each(|algorithm| sender.send(solve(algorithm)).ok());
            }),
        });
    }

    /// The mode's own algorithms, and then the others.
    pub(super) fn algorithms(&self) -> Vec<Algorithm> {
        let own = self.mode.algorithms();
        own.iter()
            .chain(
                Algorithm::ALL
                    .iter()
                    .filter(|algorithm| !own.contains(algorithm)),
            )
            .copied()
            .collect()
    }
}
