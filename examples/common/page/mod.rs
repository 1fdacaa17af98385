//! What the playground's page needs of a puzzle. Nothing here knows of HTTP.

mod form;
mod game;
mod review;
mod untimed;

use anyhow::{Result, bail, ensure};
use puzzle_io::Svg;
use search_core::{Budget, Solve};
use serde::Serialize;

pub use form::{Choice, Field, Settings};
pub use game::{Action, Controls, Game, GameView};
pub(crate) use game::{Piece, Standing, WON};
pub use review::Review;
pub use untimed::{Click, Playable, Untimed};

use crate::adapter::{Adapter, Answer, Axes, Input, Overlay, Puzzle, State, Turn};

/// A larger board's drawings would stall the browser.
const MOST_CELLS: usize = 150 * 150;

/// Refuses a board of too many cells for the page.
pub fn check_size(cells: usize) -> Result<()> {
    ensure!(
        cells <= MOST_CELLS,
        "the playground draws boards of up to {MOST_CELLS} cells, and this has {cells}: solve it \
         with the puzzle's command-line example"
    );
    Ok(())
}

/// How a puzzle looks in the playground, and how the page's forms set it up.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Tab: Adapter {
    /// Whether an answer is its last picture, and not the way there.
    const IS_A_PICTURE: bool = true;
    /// The flag that the variant in an algorithm's name sets, as `fast` does in `astar:fast`.
    const VARIANT: &str = "variant";

    /// The tab's words and forms.
    fn about() -> About;

    /// Takes in the settings that are not [flags](Settings::flags), such as corrected cells.
    fn adjust(&mut self, settings: &Settings) -> Result<()> {
        Ok(())
    }

    /// Where the rows and columns are in a drawing of a position, unless that numbers them itself.
    fn axes(puzzle: &Puzzle<Self>) -> Option<Axes> {
        None
    }

    /// Draws the board to be reached, if the puzzle gives one. The page shows it beside the start.
    fn draw_goal(puzzle: &Puzzle<Self>) -> Option<Svg> {
        None
    }

    /// The cells that a click can change in the drawing of the input. A picture's own cells take these
    /// swatches if they have none.
    fn editor(input: &Input<Self>) -> Result<Overlay> {
        Ok(Overlay::default())
    }

    /// What a setter needs to know, if the tab [reviews](About::reviews).
    fn review(puzzle: &Puzzle<Self>, budget: Budget) -> Result<Review> {
        bail!("this puzzle has no review")
    }

    /// The algorithms to offer, the default first.
    fn algorithms(puzzle: &Puzzle<Self>) -> Vec<Choice> {
        Choice::named(&Self::Solver::algorithms_for(puzzle)).collect()
    }

    /// The number that [`About::score`] names.
    fn score(answer: &Answer<Self>) -> f64 {
        Self::Solver::moves(answer).len() as f64
    }

    /// The reasoning that leads to an answer, to show in place of its bare moves.
    fn explain(puzzle: &Puzzle<Self>, answer: &Answer<Self>) -> Option<Vec<Turn<Self>>> {
        None
    }

    /// A clause of a verdict, with any cell that it names counted from 1.
    fn plain(clause: String, puzzle: &Puzzle<Self>) -> String {
        clause
    }

    /// Draws a state that a search came to.
    fn draw_state(puzzle: &Puzzle<Self>, state: &State<Self>) -> Svg;

    /// Starts a game, with the settings of the [game's form](About::game_fields).
    fn play(input: &Input<Self>, settings: &Settings) -> Result<Box<dyn Game>> {
        bail!("this puzzle can be solved here, but not played")
    }
}

/// A tab's words and forms.
#[derive(Debug, Default, Serialize)]
pub struct About {
    /// Its name in addresses.
    pub id: &'static str,
    /// Its name for people.
    pub name: &'static str,
    /// The rules, in a sentence or two.
    pub rules: &'static str,
    /// The files that it reads, in words.
    pub accepts: &'static str,
    /// Whether it finds a puzzle in almost any picture, so that finding one says little.
    pub takes_any_picture: bool,
    /// What an answer's score counts.
    pub score: &'static str,
    /// Whether a higher score is better.
    pub high_scores_win: bool,
    /// Whether it has a tab for setters.
    pub reviews: bool,
    /// How to play, if it can be played.
    pub controls: Option<&'static str>,
    /// The form for reading a file.
    pub read_fields: Vec<Field>,
    /// The form for a new puzzle. If it is empty, the page offers none.
    pub generate_fields: Vec<Field>,
    /// The form for a game.
    pub game_fields: Vec<Field>,
}
