use amado::draw::{self, Svg};
use amado::game::TIME_PER_ROW;
use amado::generate::Shape;
use amado::hint::Method;
use amado::{Puzzle, State};
use anyhow::Result;

use super::Amado;
use super::game::Timed;
use crate::adapter::{Axes, Input};
use crate::page::{About, Choice, Field, Game, Settings, Tab};

#[rustfmt::skip]
pub(super) const ALGORITHMS: &[(&str, &str, &str)] = &[
    ("optimal", "Optimal", "Finds a good answer with beams, then proves it shortest if the time allows."),
    ("astar", "A*", "Takes the most promising board first. Exact, and hungry for memory."),
    ("weighted-astar", "Weighted A*", "Trusts its estimate half as much again: quicker, and at most 1.5 times as long."),
    ("idastar", "IDA*", "A* in almost no memory, at the price of searching again and again."),
    ("greedy", "Greedy", "Takes the board that looks nearest to the goal, whatever it cost to get there."),
    ("bfs", "Breadth-first", "Tries all short walks before any longer one."),
    ("dfs", "Depth-first", "Walks on until it stumbles on the goal."),
    ("iterative-deepening", "Iterative deepening", "Depth-first, with a limit that rises by one each time."),
    ("quick", "Quick", "Mends the 3 × 3 window around the cursor, again and again."),
    ("construction", "Construction", "No search: mends one tile after another, in about four steps each."),
];

impl Tab for Amado {
    const IS_A_PICTURE: bool = false;

    fn about() -> About {
        let by_mode = "as the mode has it";
        About {
            id: "amado",
            name: "Amado",
            rules: "Walk the cursor until the board matches the goal. A step onto another color turns that tile the third color.",
            accepts: "A level as text: the board, its goal and the cursor",
            score: "Moves",
            controls: Some("Walk with the arrow keys, or click a tile beside the cursor."),
            generate_fields: vec![
                Field::whole("size", "Size", 2..=32).preset(4),
                Field::optional("shape", "Shape", "any", Choice::named(Shape::NAMES)),
            ],
            game_fields: vec![
                Field::optional("hints", "Hints", by_mode, Choice::named(Method::NAMES)),
                Field::optional(
                    "algorithm",
                    "Auto-complete",
                    by_mode,
                    Choice::algorithms(ALGORITHMS),
                ),
                Field::whole("seconds", "Seconds a row (0: no clock)", 0..=3600)
                    .preset(TIME_PER_ROW.as_secs()),
            ],
            ..About::default()
        }
    }

    fn axes(puzzle: &Puzzle) -> Option<Axes> {
        let corners = |row, column| draw::cell_corners(puzzle_io::Cell::new(row, column));
        Some(Axes::new(puzzle.rows(), puzzle.columns(), corners))
    }

    fn draw_goal(puzzle: &Puzzle) -> Option<Svg> {
        Some(draw::goal(puzzle))
    }

    fn algorithms(_: &Puzzle) -> Vec<Choice> {
        Choice::algorithms(ALGORITHMS)
    }

    fn plain(clause: String, puzzle: &Puzzle) -> String {
        match amado::obstacle(puzzle) {
            Some(amado::Obstacle::OutOfReach(cell)) => {
                clause.replace(&format!("{cell:#}"), &cell.to_string())
            }
            _ => clause,
        }
    }

    fn draw_state(puzzle: &Puzzle, state: &State) -> Svg {
        draw::state(puzzle, state)
    }

    fn play(input: &Input<Self>, settings: &Settings) -> Result<Box<dyn Game>> {
        Ok(Box::new(Timed::new(&input.puzzle, settings)?))
    }
}
