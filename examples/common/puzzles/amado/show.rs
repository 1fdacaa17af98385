//! Boards, steps and hints as text.

use amado::hint::Method;
use amado::{Cell, Color, Direction, Hint, Puzzle};

use crate::cli::terminal::on;

/// The characters across a tile.
pub const TILE_WIDTH: usize = 4;
const STEPS_PER_LINE: usize = 8;

/// A tile of the board: its letter, a star if it is wrong, and brackets for the cursor.
pub fn board_tile(puzzle: &Puzzle, cell: Cell) -> Option<(Color, String)> {
    let color = puzzle.color_at(cell)?;
    let star = if puzzle.goal_at(cell) == Some(color) {
        ' '
    } else {
        '*'
    };
    let [open, close] = if cell == puzzle.cursor() {
        ['[', ']']
    } else {
        [' ', ' ']
    };
    Some((
        color,
        format!("{open}{}{star}{close}", color.letter().to_ascii_uppercase()),
    ))
}

/// A tile of the goal.
pub fn goal_tile(puzzle: &Puzzle, cell: Cell) -> Option<(Color, String)> {
    puzzle
        .goal_at(cell)
        .map(|color| (color, format!(" {}  ", color.letter().to_ascii_uppercase())))
}

/// The board beside its goal.
pub(super) fn boards(puzzle: &Puzzle) -> String {
    let row = |row, tile: fn(&Puzzle, Cell) -> Option<(Color, String)>| -> String {
        let tiles = (0..puzzle.columns()).map(|column| tile(puzzle, Cell::new(row, column)));
        tiles
            .map(|tile| {
                tile.map_or(" ".repeat(TILE_WIDTH), |(color, text)| {
                    on(amado::draw::rgb(color), text)
                })
            })
            .collect()
    };
    let mut lines = vec![format!(
        "{:<1$}    goal",
        "board",
        puzzle.columns() * TILE_WIDTH
    )];
    lines.extend(
        (0..puzzle.rows())
            .map(|number| format!("{}    {}", row(number, board_tile), row(number, goal_tile))),
    );
    lines.join("\n") + "\n[ ] is the cursor, and * a tile that is wrong.\n"
}

pub(super) fn steps(moves: &[Direction]) -> String {
    let numbered: Vec<String> = (1..)
        .zip(moves)
        .map(|(number, step)| format!("{number:>4}. {step:<5}"))
        .collect();
    numbered
        .chunks(STEPS_PER_LINE)
        .map(|line| line.concat().trim_end().to_owned() + "\n")
        .collect()
}

/// The score of each step.
pub fn scores(hint: &Hint, method: Method) -> String {
    let (meaning, places) = match method {
        Method::Greedy => ("Wrong tiles after each step", 0),
        Method::MonteCarlo => ("Mean result of random games", 1),
        _ if hint.is_optimal => ("Moves to win (the least is proven)", 0),
        _ => ("Moves to win, best known", 0),
    };
    let scores: Vec<String> = hint
        .scores
        .iter()
        .map(|(step, score)| format!("{step} {score:.places$}"))
        .collect();
    format!("{meaning}: {}.", scores.join(", "))
}
