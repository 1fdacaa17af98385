//! A game with no clock, of any puzzle that is played by clicking.

use anyhow::{Context, Result, bail, ensure};
use puzzle_io::Svg;
use search_core::{Budget, Play};
use serde_json::Value;

use super::{Action, Controls, Game, GameView, WON};
use crate::adapter::{Adapter, Input, Move, Position, Puzzle, Setup, Turn};

/// The index of the target that was clicked, if the tool was not just pressed, and of the tool.
pub type Click = (Option<usize>, usize);

/// How clicks become a puzzle's moves.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Playable: Adapter {
    /// What the player can click and press.
    fn controls(puzzle: &Puzzle<Self>) -> Controls;

    /// The move that it makes, if there is such a move.
    fn move_for(puzzle: &Puzzle<Self>, now: &Position<Self>, click: Click) -> Option<Move<Self>>;

    /// A move as the numbers that the browser keeps.
    fn numbers(step: &Move<Self>) -> Vec<usize>;

    /// The move that has these [`numbers`](Self::numbers).
    fn numbered(numbers: &[usize]) -> Option<Move<Self>>;

    /// Why the rules refuse a move that a click can make, in a player's words.
    const REFUSAL: &str = "that move is not allowed";

    /// A rule that the position breaks, in words and drawn.
    fn fault(position: &Position<Self>) -> Option<(String, Svg)> {
        None
    }
}

/// A game of a [`Playable`] puzzle.
pub struct Untimed<A: Playable> {
    puzzle: Puzzle<A>,
    position: Position<A>,
    /// The number of moves on the board before each turn; a hint may make several.
    turns: Vec<usize>,
    hinted: Option<Turn<A>>,
}

impl<A: Playable> Untimed<A> {
    /// Starts a game, which goes on from the moves that the input holds.
    pub fn start(input: &Input<A>) -> Result<Box<dyn Game>> {
        Ok(Box::new(Self {
            puzzle: input.puzzle.clone(),
            position: input.position()?,
            turns: Vec::new(),
            hinted: None,
        }))
    }

    fn use_tool(&mut self, target: Option<usize>, tool: usize) -> Result<()> {
        let step = A::move_for(&self.puzzle, &self.position, (target, tool));
        self.take_turn(vec![step.context("there is no such move")?])
    }

    fn take_turn(&mut self, moves: Vec<Move<A>>) -> Result<()> {
        let before = self.position.moves().len();
        ensure!(!self.position.is_solved(), WON);
        for step in moves {
            ensure!(self.position.apply(step).is_ok(), A::REFUSAL);
        }
        self.turns.push(before);
        Ok(())
    }

    fn hint(&mut self, budget: Budget) -> Result<String> {
        let input = Input::new(self.puzzle.clone()).after(self.position.moves().to_vec());
        let setup = Setup {
            budget,
            ..Setup::default()
        };
        let advice = A::default().hint(&input, &setup)?;
        let first = advice.turns.into_iter().next();
        self.hinted = Some(first.context(advice.text.clone())?);
        Ok(advice.text)
    }
}

impl<A: Playable> Game for Untimed<A> {
    fn controls(&self) -> Controls {
        A::controls(&self.puzzle)
    }

    fn act(&mut self, action: Action, budget: Budget) -> Result<Option<String>> {
        let hinted = self.hinted.take().context("there is no hint to follow");
        match action {
            Action::Click { target, tool } => self.use_tool(Some(target), tool)?,
            Action::Press { tool } => self.use_tool(None, tool)?,
            Action::Follow => self.take_turn(hinted?.moves)?,
            Action::Undo => {
                let before = self.turns.pop().unwrap_or(usize::MAX);
                while self.position.moves().len() > before {
                    self.position.undo();
                }
            }
            Action::Restart => (self.position, self.turns) = (Play::start(&self.puzzle), vec![]),
            Action::Hint => return self.hint(budget).map(Some),
            Action::Complete | Action::Wait | Action::Handle { .. } => {
                bail!("this game has no such move")
            }
        }
        Ok(A::fault(&self.position).map(|(words, _)| words))
    }

    fn view(&self) -> GameView {
        let position = &self.position;
        let picture = match &self.hinted {
            Some(turn) => (turn.draw)(position),
            None => A::fault(position).map_or_else(|| A::draw(position, None), |(_, drawn)| drawn),
        };
        let moves: Vec<_> = position.moves().iter().map(A::numbers).collect();
        let saved = serde_json::json!([moves, self.turns]);
        GameView {
            move_limit: A::move_limit(&self.puzzle),
            planned: self.hinted.iter().len(),
            ..GameView::new(picture, position.is_solved(), self.turns.len(), saved)
        }
    }

    fn resume(&mut self, saved: Value) -> Result<()> {
        let (moves, turns): (Vec<Vec<usize>>, _) = serde_json::from_value(saved)?;
        let moves: Option<Vec<_>> = moves.iter().map(|numbers| A::numbered(numbers)).collect();
        self.position = Play::replay(&self.puzzle, moves.context("there is no such move")?)?;
        self.turns = turns;
        Ok(())
    }
}
