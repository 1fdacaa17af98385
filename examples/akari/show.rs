//! Boards and cells, for a terminal and for JSON.

use akari::{Cell, Mark, Position, Tile};
use common::terminal::on;
use puzzle_io::Rgb;
use serde_json::{Value, json};

const WALL: Rgb = Rgb::hex(0x30_3030);
const DARK: Rgb = Rgb::hex(0xD8_D8D8);
const LIT: Rgb = Rgb::hex(0xFF_E873);
const SINGLED_OUT: Rgb = Rgb::hex(0x56_B4E9);

/// The board under numbered columns. Without color, `O` is a bulb, `*` a lit cell, `.` a dark one,
/// `x` a cross and `#` a wall; brackets single a cell out.
pub(crate) fn board(position: &Position, singled_out: &[Cell]) -> String {
    let puzzle = position.puzzle();
    let numbers: Vec<_> = (1..=puzzle.columns())
        .map(|n| format!("{:>2}", n % 100))
        .collect();
    let mut text = format!("     {}\n", numbers.join(" "));
    for (cell, &tile) in puzzle.cells().zip(puzzle.tiles()) {
        if cell.column == 0 {
            text.extend([format!("{:>4} ", cell.row + 1)]);
        }
        let (ground, symbol) = match (tile, position.mark_at(cell), position.is_lit(cell)) {
            (Tile::Wall, ..) => (WALL, '#'),
            (Tile::Clue(number), ..) => (WALL, char::from(b'0' + number)),
            (_, Mark::Bulb, _) => (LIT, 'O'),
            (_, Mark::Cross, is_lit) => (if is_lit { LIT } else { DARK }, 'x'),
            (_, Mark::Blank, true) => (LIT, '*'),
            (_, Mark::Blank, false) => (DARK, '.'),
        };
        text += &if singled_out.contains(&cell) {
            on(SINGLED_OUT, format_args!("[{symbol}]"))
        } else {
            on(ground, format_args!(" {symbol} "))
        };
        if cell.column + 1 == puzzle.columns() {
            text.push('\n');
        }
    }
    text
}

pub(crate) fn cells(cells: &[Cell]) -> String {
    cells
        .iter()
        .map(Cell::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// A string for each row.
pub(crate) fn rows_json(position: &Position) -> Value {
    position.to_string().lines().collect()
}

/// `[row, column]`, from 0.
pub(crate) fn cell_json(cell: Cell) -> Value {
    json!([cell.row, cell.column])
}

pub(crate) fn cells_json(cells: &[Cell]) -> Value {
    cells.iter().copied().map(cell_json).collect()
}
