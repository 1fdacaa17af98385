//! A puzzle being played.

use anyhow::Result;
use search_core::Budget;
use serde::{Deserialize, Serialize};

use crate::adapter::{Picture, Swatch, Target};

/// What a player does. Targets and tools are indexes into the game's lists of them.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names are the page's buttons")]
pub enum Action {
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

/// A game in progress.
pub trait Game: Send {
    /// What the player can click and press.
    fn controls(&self) -> Controls;

    /// Does it, and says whatever the player should know. An error is a move that the rules refuse.
    fn act(&mut self, action: Action, budget: Budget) -> Result<Option<String>>;

    /// How the game stands.
    fn view(&self) -> GameView;
}

/// What a player can click and press.
#[derive(Debug, Serialize)]
pub struct Controls {
    /// The parts of the board.
    pub targets: Vec<Target>,
    /// The colors, marks or directions.
    pub tools: Vec<Swatch>,
    /// Whether a tool is a move by itself, and not something to click the board with.
    pub tools_are_moves: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Standing {
    Playing,
    Won,
    Lost,
}

/// How a game stands.
#[derive(Debug, Serialize)]
pub struct GameView {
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
