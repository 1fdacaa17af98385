//! A puzzle being played.

use anyhow::Result;
use search_core::Budget;
use serde::{Deserialize, Serialize};
use serde_json::Value;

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
    /// Drags a piece by so much, in the picture's units, turns it by so many steps, and may flip it.
    Handle {
        target: usize,
        by: [f64; 2],
        turns: i8,
        flips: bool,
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

    /// Goes on from what an earlier game of this puzzle [saved](GameView).
    fn resume(&mut self, saved: Value) -> Result<()>;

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
    /// Those that the page draws over the picture, for the player to drag.
    pub(crate) pieces: Vec<Piece>,
    /// What the browser keeps. A later release must still [resume](Game::resume) it.
    pub(crate) saved: Value,
}

impl GameView {
    /// Of a game with no clock, goal or pieces, after so many `moves`.
    pub(crate) fn new(
        picture: impl Into<Picture>,
        is_won: bool,
        moves: usize,
        saved: Value,
    ) -> Self {
        Self {
            picture: picture.into(),
            goal: None,
            standing: if is_won {
                Standing::Won
            } else {
                Standing::Playing
            },
            moves,
            move_limit: None,
            planned: 0,
            seconds_played: None,
            seconds_left: None,
            pieces: Vec::new(),
            saved,
        }
    }
}

/// A piece, where it lies.
#[derive(Debug, Serialize)]
pub(crate) struct Piece {
    pub(crate) swatch: Swatch,
    pub(crate) corners: Vec<[f64; 2]>,
    /// Whether it counts as on the figure.
    pub(crate) is_placed: bool,
    /// How far an arrow key moves it.
    pub(crate) stride: f64,
}

/// What a game says of a move after its end.
pub(crate) const WON: &str = "the puzzle is solved: undo or restart to play on";
