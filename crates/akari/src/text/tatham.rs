//! Simon Tatham's Light Up: game IDs, save files, and what Game, Copy gives.

use puzzle_io::reader::tatham::{self, GameId, Save};
use puzzle_io::reader::{Cursor, Read, Span};
use puzzle_io::{Line, ParseError};

use super::grid::{Alphabet, Size};
use crate::{Cell, Mark, Move, Position, Puzzle, Tile};

const NAME: &str = "Light Up";
const LONGEST_GAP: usize = 26;

/// In a copied board, `.` is a lit cell.
const COPIED: Alphabet = Alphabet {
    white: " .",
    wall: "#",
    bulb: "L",
    cross: "x",
};

/// `None` if the word is not a game ID, nor an address that ends in one.
pub(super) fn read_id(word: Span<'_>) -> Option<Read<Position>> {
    Some(GameId::find(word, "lightup")?.and_then(|id| Ok(read_board(id)?.into())))
}

fn read_board(id: GameId<'_>) -> Result<Position, ParseError> {
    let (size, description) = (Size::new(id.height, id.width, id.parameters)?, id.board);
    let area = size.area();
    let mut tiles = Vec::new();
    for (c, at) in description.chars() {
        match c {
            'B' => tiles.push(Tile::Wall),
            '0'..='4' => tiles.push(Tile::Clue(c as u8 - b'0')),
            'a'..='z' => tiles.extend(('a'..=c).map(|_| Tile::White)),
            _ => {
                return Err(at.error(format_args!(
                    "`{}` has no meaning in a game ID; expected a to z, B, or 0 to 4",
                    c.escape_debug()
                )));
            }
        }
        if tiles.len() > area {
            return Err(at.error(format_args!(
                "the ID has more than the {area} cells of its size"
            )));
        }
    }
    if tiles.len() < area {
        let message = format!(
            "the ID ends after {} of the {area} cells of its size",
            tiles.len()
        );
        return Err(description.end().error(message));
    }
    size.board(tiles)
}

pub(super) fn take_save(cursor: &mut Cursor<'_>) -> Option<Read<Position>> {
    Some(Save::take(cursor, NAME)?.and_then(|save| {
        let mut position = read_board(save.id)?;
        for value in save.moves {
            for step in value.text().split(';').filter(|&step| step != "S") {
                toggle(&mut position, value.part(step))?;
            }
        }
        Ok(position.into())
    }))
}

/// Rows such as `| |2|#|`, with `+-+-+-+` above and below each.
pub(super) fn take_copy(cursor: &mut Cursor<'_>) -> Option<Read<Position>> {
    let top =
        cursor.take_if(|line| line.text().trim_start_matches("+-") == "+" && line.text() != "+")?;
    let mut rows = Vec::new();
    // A white row has only bars and spaces, and so passes for a blank line.
    let is_row = |line: Line<'_>| line.raw().trim_start().starts_with('|');
    let mut is_closed = true;
    while is_closed {
        cursor.take_adjacent(|line| line.raw().is_empty());
        let Some(row) = cursor.take_adjacent(is_row) else {
            break;
        };
        rows.push(row);
        is_closed = cursor.take_if(|line| line.text() == top.text()).is_some();
    }
    let last = rows.last()?;
    Some(if is_closed {
        read_copy(top, &rows)
    } else {
        Err(last.error("expected a line of `+-+` below this row, as wide as the first"))
    })
}

fn read_copy(top: Line<'_>, rows: &[Line<'_>]) -> Read<Position> {
    let size = Size::new(rows.len(), top.text().len() / 2, top.span())?;
    let mut cells = Vec::new();
    for line in rows {
        let row = line.span().part(line.raw().trim());
        let has_bars = row.chars().step_by(2).all(|(c, _)| c == '|');
        if !has_bars || row.chars().count() != top.text().len() {
            return Err(row.error(format_args!(
                "expected {} cells of one character, between bars",
                size.columns
            )));
        }
        for (c, at) in row.chars().skip(1).step_by(2) {
            cells.push(
                COPIED
                    .meaning(c)
                    .ok_or_else(|| at.error(COPIED.unknown(c)))?,
            );
        }
    }
    Ok(size.marked(&cells)?.into())
}

/// `L2,0` turns the bulb in column 2 of row 0 on or off, and `I2,0` the cross.
fn toggle(position: &mut Position, step: Span<'_>) -> Result<(), ParseError> {
    let parse = || {
        let (mark, place) = match step.text().split_at_checked(1)? {
            ("L", place) => (Mark::Bulb, place),
            ("I", place) => (Mark::Cross, place),
            _ => return None,
        };
        let (column, row) = place.split_once(',')?;
        let cell = Cell::new(row.parse().ok()?, column.parse().ok()?);
        Some(Move { cell, mark })
    };
    let mut change = parse().ok_or_else(|| step.error("expected a move such as L2,0"))?;
    if position.mark_at(change.cell) == change.mark {
        change.mark = Mark::Blank;
    }
    position.apply(change).map_err(|error| step.error(error))
}

fn description(puzzle: &Puzzle) -> String {
    let stretches = puzzle.tiles().chunk_by(|&a, &b| a == Tile::White && b == a);
    (stretches.flat_map(|stretch| stretch.chunks(LONGEST_GAP)))
        .map(|stretch| match stretch[0] {
            Tile::White => char::from(b'a' + stretch.len() as u8 - 1),
            Tile::Wall => 'B',
            Tile::Clue(number) => char::from(b'0' + number),
        })
        .collect()
}

pub(super) fn write_id(puzzle: &Puzzle) -> String {
    format!(
        "{}x{}:{}\n",
        puzzle.columns(),
        puzzle.rows(),
        description(puzzle)
    )
}

pub(super) fn write_save(position: &Position) -> String {
    let puzzle = position.puzzle();
    // No symmetry: the program's default one is refused on a board that is not square.
    let parameters = format!("{}x{}b20s0d0", puzzle.columns(), puzzle.rows());
    let step = |Move { cell, mark }| {
        let letter = if mark == Mark::Bulb { 'L' } else { 'I' };
        format!("{letter}{},{}", cell.column, cell.row)
    };
    let moves: Vec<String> = position.marks().map(step).collect();
    tatham::write_save(NAME, &parameters, &description(puzzle), &moves)
}
