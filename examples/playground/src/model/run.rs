//! What is kept of a search, to be drawn on demand.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use common::adapter::{Answer, Input, Move, Position, Puzzle, State, Step, Turn};
use common::page::Tab;
use puzzle_io::Svg;
use search_core::{Play, Solve, Trace};

/// A search that has ended.
pub(crate) trait Run: Send + Sync {
    /// The board after `made` steps of the answer, and the next step.
    fn frame(&self, made: usize) -> Result<(Svg, Option<Step>)>;

    /// One of the explored states that were kept, and how many were expanded before it.
    fn explored(&self, index: usize) -> Result<(Svg, u64)>;

    fn sheet(&self) -> Result<Svg>;
}

/// An answer, and the steps in which it is shown: its reasoning if there is any, and else its moves.
pub(super) struct Steps<T: Tab> {
    pub(super) answer: Answer<T>,
    moves: Vec<Move<T>>,
    reasoning: Option<Vec<Turn<T>>>,
}

impl<T: Tab> Steps<T> {
    pub(super) fn new(puzzle: &Puzzle<T>, answer: Answer<T>) -> Self {
        Self {
            moves: T::Solver::moves(&answer),
            reasoning: T::explain(puzzle, &answer),
            answer,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.reasoning.as_ref().map_or(self.moves.len(), Vec::len)
    }

    pub(super) fn step(&self, puzzle: &Puzzle<T>, index: usize) -> Option<Step> {
        match &self.reasoning {
            Some(turns) => turns.get(index).map(|turn| turn.step.clone()),
            None => self.moves.get(index).map(|step| T::step(puzzle, step)),
        }
    }

    /// The board after `made` steps, with the next marked. The last shows the answer alone.
    pub(super) fn frame(&self, puzzle: &Puzzle<T>, made: usize) -> Result<Svg> {
        ensure!(made <= self.len(), "the answer has fewer than {made} steps");
        let after = |moves: Vec<Move<T>>| Position::<T>::replay(puzzle, moves);
        Ok(match &self.reasoning {
            _ if made == self.len() => T::draw(&after(self.moves.clone())?, None),
            Some(turns) => {
                let moves = turns[..made].iter().flat_map(|turn| turn.moves.clone());
                (turns[made].draw)(&after(moves.collect())?)
            }
            None => T::draw(&after(self.moves[..made].to_vec())?, self.moves.get(made)),
        })
    }
}

pub(super) struct Finished<T: Tab> {
    pub(super) input: Arc<Input<T>>,
    pub(super) title: String,
    pub(super) steps: Option<Steps<T>>,
    pub(super) trace: Trace<State<T>>,
}

impl<T: Tab> Finished<T> {
    fn steps(&self) -> Result<&Steps<T>> {
        self.steps.as_ref().context("this search found no answer")
    }
}

impl<T: Tab> Run for Finished<T> {
    fn frame(&self, made: usize) -> Result<(Svg, Option<Step>)> {
        let (steps, puzzle) = (self.steps()?, &self.input.puzzle);
        Ok((steps.frame(puzzle, made)?, steps.step(puzzle, made)))
    }

    fn explored(&self, index: usize) -> Result<(Svg, u64)> {
        let (ordinal, state) = (self.trace.states().nth(index))
            .with_context(|| format!("no explored state number {index} was kept"))?;
        Ok((T::draw_state(&self.input.puzzle, state), ordinal))
    }

    fn sheet(&self) -> Result<Svg> {
        T::draw_answer(&self.input.puzzle, &self.steps()?.answer, &self.title)
    }
}
