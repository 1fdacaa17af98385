//! Boards and moves, for the terminal.

use kami::draw::tap_cell;
use kami::text::symbol;
use kami::{Cell, Grid, Move, Puzzle, Rgb};

use super::Kami;
use crate::adapter::Adapter;
use crate::cli::terminal::{self, tile};

/// The puzzle's `text`, with its grid in color.
pub(super) fn colored(puzzle: &Puzzle, text: &str) -> String {
    let Some(grid) = puzzle.grid() else {
        return text.to_owned();
    };
    let heading = text.lines().take(text.lines().count() - Grid::ROWS);
    let cells: Vec<_> = Cell::all().map(|cell| paper(puzzle, grid[cell])).collect();
    let rows = cells.chunks(Grid::COLUMNS).map(<[String]>::concat);
    let lines: Vec<_> = heading.map(str::to_owned).chain(rows).collect();
    lines.join("\n")
}

/// The board with a letter at each place to tap, and the numbered moves.
pub(super) fn solution(puzzle: &Puzzle, moves: &[Move]) -> String {
    let mut taps: Vec<Cell> = Vec::new();
    let steps = terminal::steps(moves.iter().map(|step| {
        let cell = tap_cell(puzzle, step.region);
        taps.extend(cell.filter(|cell| !taps.contains(cell)));
        let letter = cell.and_then(|cell| letter(&taps, cell));
        let remark = letter.map(|letter| format!(" [{letter}]"));
        (<Kami>::step(puzzle, step), remark.unwrap_or_default())
    }));
    let Some(grid) = puzzle.grid() else {
        return steps;
    };
    let cells: Vec<_> = Cell::all().collect();
    let board = terminal::grid(Grid::ROWS, Grid::COLUMNS, 0, |at| {
        let cell = cells[at.row * Grid::COLUMNS + at.column];
        match letter(&taps, cell) {
            Some(letter) => tile(Rgb::WHITE, letter, true),
            None => paper(puzzle, grid[cell]),
        }
    });
    board + &steps
}

/// `A` for the first place that is tapped, `B` for the second, and so on.
fn letter(taps: &[Cell], cell: Cell) -> Option<char> {
    let index = taps.iter().position(|&tap| tap == cell)?;
    Some(('A'..='Z').chain('a'..='z').nth(index).unwrap_or('*'))
}

fn paper(puzzle: &Puzzle, color: Option<usize>) -> String {
    match color {
        Some(number) => tile(puzzle.rgb(number), symbol(color), false),
        None => format!(" {} ", symbol(color)),
    }
}
