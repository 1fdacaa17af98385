//! Hints.

use std::fmt::Display;

use puzzle_io::Svg;
use search_core::{Status, Stop};
use serde_json::Value;

use super::{Adapter, Input, Move, Position, Step};
use crate::words::count;

type Draw<A, T = Svg> = Box<dyn Fn(&Position<A>) -> T + Send + Sync>;

/// Moves that are made together, such as all that one deduction gives.
pub struct Turn<A: Adapter> {
    /// The moves.
    pub moves: Vec<Move<A>>,
    /// What they are, in words.
    pub step: Step,
    /// Draws the position before them, with them marked.
    pub draw: Draw<A>,
}

/// What to do next, or why nothing can be said.
pub struct Advice<A: Adapter> {
    /// Solved, if the puzzle can be won.
    pub status: Status,
    /// What to do, in order.
    pub turns: Vec<Turn<A>>,
    /// Draws the advice from the position before it, if a panel for each turn will not do.
    pub sheet: Option<Draw<A, anyhow::Result<Svg>>>,
    /// The advice and its reason, for a person.
    pub text: String,
    /// The puzzle's own JSON fields, for a script.
    pub fields: Value,
}

impl<A: Adapter> Advice<A> {
    /// Advice that has only words.
    pub fn say(text: impl Display) -> Self {
        Self {
            status: Status::Solved,
            turns: Vec::new(),
            sheet: None,
            text: text.to_string(),
            fields: Value::Null,
        }
    }

    /// Advice to make one move.
    pub fn make(input: &Input<A>, step: Move<A>, reason: impl Display) -> Self {
        let turn = Turn {
            moves: vec![step.clone()],
            step: A::step(&input.puzzle, &step),
            draw: Box::new(move |position| A::draw(position, Some(&step))),
        };
        let mut advice = Self::say(format!("{}. {reason}", turn.step.text).trim_end());
        advice.turns.push(turn);
        advice
    }

    /// Adds a sentence if the game's limit is passed by the input's moves and the `moves_left` of the best
    /// answer that is known.
    #[must_use]
    pub fn minding_limit(
        mut self,
        input: &Input<A>,
        moves_left: Option<u32>,
        is_optimal: bool,
    ) -> Self {
        let total = moves_left.map(|left| input.moves.len() + left as usize);
        if let Some((total, limit)) = total.zip(A::move_limit(&input.puzzle))
            && total > limit as usize
        {
            let verdict = match (is_optimal, input.moves.is_empty()) {
                (false, _) => "may be out of reach",
                (true, true) => "cannot be met",
                (true, false) => "can no longer be met",
            };
            self.text = format!(
                "{} The limit of {} {verdict}: this way takes {total} in all.",
                self.text,
                count(limit, "move")
            );
        }
        self
    }

    /// There is nothing left to do.
    pub fn solved() -> Self {
        Self::say("Already solved")
    }

    /// There is no hint, as the search was stopped, or else as the puzzle is unsolvable.
    pub fn failed(stop: Option<Stop>, cause: impl Display) -> Self {
        let cause = stop.map_or_else(|| cause.to_string(), |stop| stop.to_string());
        Self {
            status: stop.map_or(Status::Unsolvable, Status::Stopped),
            ..Self::say(format_args!("No hint: {cause}"))
        }
    }

    /// Sets the JSON fields.
    #[must_use]
    pub fn with(self, fields: Value) -> Self {
        Self { fields, ..self }
    }
}
