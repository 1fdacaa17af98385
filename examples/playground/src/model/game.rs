//! A puzzle being played.

use anyhow::Result;
use search_core::Budget;
use serde::{Deserialize, Serialize};

use super::{Picture, Swatch, Target};

/// What a player does. Targets and tools are places in the game's lists of them.
#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum Action {
    /// Clicks the board, with a tool in hand.
    Click {
        target: usize,
        tool: usize,
    },
    /// Presses a tool that is a move by itself.
    Press {
        tool: usize,
    },
    Undo,
    Restart,
    Hint,
    /// Asks for a plan that finishes the game.
    Complete,
    /// Makes the next move of the hint or the plan.
    Follow,
    /// Only lets the clock run.
    Wait,
}

impl Action {
    pub(crate) fn searches(self) -> bool {
        matches!(self, Self::Hint | Self::Complete)
    }
}

pub(crate) trait Game: Send {
    fn targets(&self) -> Vec<Target>;

    fn tools(&self) -> Vec<Swatch>;

    /// Whether a tool is a move by itself, and not something to click the board with.
    fn tools_are_moves(&self) -> bool;

    /// Does it, and says whatever the player should know. An error is a move that the rules refuse.
    fn act(&mut self, action: Action, budget: Budget) -> Result<Option<String>>;

    fn view(&self) -> GameView;
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Standing {
    Playing,
    Won,
    Lost,
}

#[derive(Serialize)]
pub(crate) struct GameView {
    pub(crate) picture: Picture,
    pub(crate) goal: Option<Picture>,
    pub(crate) standing: Standing,
    pub(crate) moves: usize,
    pub(crate) move_limit: Option<u32>,
    /// The turns that [`Action::Follow`] has in store.
    pub(crate) planned: usize,
    pub(crate) seconds_played: Option<f64>,
    pub(crate) seconds_left: Option<f64>,
}

impl GameView {
    /// Of a game with no clock.
    pub(crate) fn new(picture: impl Into<Picture>, is_solved: bool, moves: usize) -> Self {
        Self {
            picture: picture.into(),
            goal: None,
            standing: if is_solved {
                Standing::Won
            } else {
                Standing::Playing
            },
            moves,
            move_limit: None,
            planned: 0,
            seconds_played: None,
            seconds_left: None,
        }
    }
}
