//! The game in the playground: against the clock, and with a plan that plays itself.

use std::collections::VecDeque;
use std::time::Duration;

use amado::game::{Mode, Phase, TIME_PER_ROW};
use amado::hint::Method;
use amado::solve::Algorithm;
use amado::{Budget, Direction, Hinter, Puzzle, Solver, draw};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use web_time::Instant;

use super::tab::ALGORITHMS;
use crate::adapter::{Target, Verdict};
use crate::page::{Action, Controls, Game, GameView, Settings, Standing};

/// A longer plan is played several steps at a time.
const MOST_TURNS: usize = 200;

pub(super) struct Timed {
    game: amado::Game,
    hinter: Hinter,
    method: Method,
    algorithm: Algorithm,
    /// The steps of each turn that is in store.
    plan: VecDeque<Vec<Direction>>,
    /// Since when the clock has run. It stands while the computer plays.
    running_since: Option<Instant>,
}

/// What the browser keeps. The page adds the time since the last turn.
#[derive(Serialize, Deserialize)]
struct Saved {
    steps: Vec<String>,
    milliseconds: u64,
}

impl Timed {
    pub(super) fn new(puzzle: &Puzzle, settings: &Settings) -> Result<Self> {
        let mode = settings.or("mode", Mode::HighPrecision)?;
        let seconds: u16 = settings.or("seconds", TIME_PER_ROW.as_secs() as u16)?;
        let limit = Duration::from_secs(seconds.into()) * puzzle.rows() as u32;
        Ok(Self {
            game: amado::Game::new(puzzle).with_time_limit((seconds > 0).then_some(limit)),
            hinter: Hinter::new(),
            method: settings.or("hints", mode.hints()[0])?,
            algorithm: settings.or("algorithm", mode.algorithms()[0])?,
            plan: VecDeque::new(),
            running_since: Some(Instant::now()),
        })
    }

    fn run_clock(&mut self) {
        if let Some(since) = self.running_since.replace(Instant::now()) {
            self.game.pass_time(since.elapsed());
        }
    }

    fn toward(&self, target: usize) -> Result<Direction> {
        let board = self.game.position().current();
        let tile = board.cells().nth(target).context("there is no such tile")?;
        let mut directions = Direction::ALL.iter().copied();
        (directions.find(|&direction| direction.step_from(board.cursor()) == Some(tile)))
            .context("the cursor can only step to a tile beside it")
    }

    fn hint(&mut self, budget: Budget) -> Result<String> {
        self.hinter = self.hinter.clone().method(self.method).budget(budget);
        let hint = self.hinter.hint(self.game.position());
        self.run_clock();
        let hint = hint?.context("the puzzle is solved")?;
        self.plan.push_back(vec![hint.step]);
        Ok(format!("Go {}. {hint}", hint.step))
    }

    fn complete(&mut self, budget: Budget) -> String {
        let solver = Solver::new().algorithm(self.algorithm).budget(budget);
        let outcome = solver.solve(self.game.position().current());
        if let Some(steps) = outcome.solution() {
            let turns = steps.chunks(steps.len().div_ceil(MOST_TURNS).max(1));
            self.plan.extend(turns.map(<[_]>::to_vec));
        }
        self.running_since = self.plan.is_empty().then(Instant::now);
        let described = ALGORITHMS
            .iter()
            .find(|(name, ..)| *name == self.algorithm.name());
        let label = described.map_or(self.algorithm.name(), |(_, label, _)| label);
        format!("{label}: {}.", Verdict::shortest(&outcome))
    }
}

impl Game for Timed {
    fn controls(&self) -> Controls {
        let target = |cell| Target::new(cell, draw::cell_corners(cell));
        Controls {
            targets: self.game.start().cells().map(target).collect(),
            tools: Direction::ALL.iter().copied().map(super::swatch).collect(),
            tools_are_moves: true,
        }
    }

    fn act(&mut self, action: Action, budget: Budget) -> Result<Option<String>> {
        let is_computers_turn = self.running_since.is_none();
        self.run_clock();
        let mut plan = std::mem::take(&mut self.plan);
        match action {
            Action::Click { target, .. } => self.game.apply(self.toward(target)?)?,
            Action::Press { tool } => {
                let step = *Direction::ALL
                    .get(tool)
                    .context("there is no such direction")?;
                let is_playing = self.game.phase() == Phase::Playing;
                (self.game.apply(step)).ok().context(if is_playing {
                    "there is no tile that way"
                } else {
                    "the game is over"
                })?;
            }
            Action::Undo => drop(self.game.undo()),
            Action::Restart => self.game.reset(),
            Action::Hint => return self.hint(budget).map(Some),
            Action::Complete => return Ok(Some(self.complete(budget))),
            Action::Follow => {
                for step in plan.pop_front().context("there is no hint to follow")? {
                    // A plan that is not the shortest may pass through the goal.
                    if self.game.phase() == Phase::Playing {
                        self.game.apply(step)?;
                    }
                }
                self.plan = plan;
                self.running_since = (!is_computers_turn).then(Instant::now);
            }
            Action::Wait => {}
            Action::Handle { .. } => bail!("this game has no such move"),
        }
        Ok(None)
    }

    fn view(&self) -> GameView {
        let position = self.game.position();
        GameView {
            picture: draw::position(position, self.plan.front().map(|turn| turn[0])).into(),
            goal: Some(draw::goal(position.current()).into()),
            standing: match self.game.phase() {
                Phase::Won => Standing::Won,
                Phase::Lost => Standing::Lost,
                _ => Standing::Playing,
            },
            moves: position.moves().len(),
            move_limit: None,
            planned: self.plan.len(),
            seconds_played: Some(self.game.elapsed().as_secs_f64()),
            seconds_left: self.game.time_left().map(|left| left.as_secs_f64()),
            pieces: Vec::new(),
            saved: json!(Saved {
                steps: position.moves().iter().map(ToString::to_string).collect(),
                milliseconds: self.game.elapsed().as_millis() as u64,
            }),
        }
    }

    fn resume(&mut self, saved: Value) -> Result<()> {
        let saved: Saved = serde_json::from_value(saved)?;
        // The clock comes last, since a game whose time is up takes no steps.
        for step in saved.steps {
            self.game.apply(step.parse()?)?;
        }
        self.game
            .pass_time(Duration::from_millis(saved.milliseconds));
        Ok(())
    }
}
