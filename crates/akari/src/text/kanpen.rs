//! The formats that start with two lines of one number: Kanpen's files, and lists of walls.

use puzzle_io::reader::{Cursor, Read};
use puzzle_io::{Line, ParseError};

use super::grid::{Alphabet, PLAIN, Size, is_numbers};
use crate::{Position, Tile};

const KANPEN: Alphabet = Alphabet {
    white: ".",
    wall: "5",
    bulb: "+",
    cross: "*_",
};

pub(super) fn take(cursor: &mut Cursor<'_>) -> Option<Read<Position>> {
    let first = cursor.take_if(|line| is_numbers(line, 1))?;
    let second = cursor.take_past_comments(|line| is_numbers(line, 1))?;
    let size = Size::read(first.span(), second.span());
    let (rows, columns) = size.clone().map_or((0, 0), Into::into);
    let third = cursor
        .lines()
        .find(|line| !line.text().starts_with("# ") || PLAIN.spells(*line));

    // Kanpen ends each cell with a space, which tells even a narrow board from rows of clues.
    let is_kanpen_row = |row: Line<'_>| {
        row.raw().ends_with(' ') && !first.raw().ends_with(' ') && row.words().count() == columns
    };
    let is_spaced = |row: Line<'_>| {
        row.words().count() == row.cells().count().max(2) && !row.text().contains("  ")
    };
    let are_clues = PLAIN.spells(first) && PLAIN.spells(second);
    let is_size = |row| is_kanpen_row(row) || is_numbers(row, 3) || is_spaced(row);
    let belongs = |row: &Line<'_>| {
        cursor.paragraph().next().is_some() || [3, columns].contains(&row.words().count())
    };
    if are_clues && !third.filter(belongs).is_some_and(is_size) {
        return None;
    }
    let has_only_numbers = cursor.lines().take(rows).all(|line| is_numbers(line, 3));
    let is_list = third.is_none_or(|line| {
        is_numbers(line, 3) && !is_kanpen_row(line) && (columns != 3 || has_only_numbers)
    });
    Some(if is_list {
        take_walls(cursor, first, second).map(Into::into)
    } else {
        let last = cursor.lines().take(rows).last().map_or(0, Line::number);
        let is_next = |line: Line<'_>| line.number() > last && is_numbers(line, 1);
        super::declared(cursor, first, size, is_next, &KANPEN)
    })
}

/// `column row clue` lines, counted from 1 at the top left, with 5 for a wall with no number.
fn take_walls(
    cursor: &mut Cursor<'_>,
    columns: Line<'_>,
    rows: Line<'_>,
) -> Result<Position, ParseError> {
    let is_wall = |line: Line<'_>| {
        line.text().starts_with(|c: char| c.is_ascii_digit()) && line.words().nth(1).is_some()
    };
    let mut walls = Vec::new();
    while let Some(line) = cursor
        .take_past_comments(|line| is_numbers(line, 3))
        .or_else(|| cursor.take_adjacent(is_wall))
    {
        walls.push(line);
    }
    let size = Size::read(rows.span(), columns.span())?;
    let fields = [
        ("a column", 1, size.columns),
        ("a row", 1, size.rows),
        ("a clue", 0, 5),
    ];
    let mut tiles = vec![Tile::White; size.area()];
    for line in walls {
        if !is_numbers(line, 3) {
            return Err(line.error("expected a wall, as its column, its row and its clue"));
        }
        let mut values = [0; 3];
        for ((value, word), (what, least, most)) in
            values.iter_mut().zip(line.span().words()).zip(fields)
        {
            *value = word.number(what)?;
            if !(least..=most).contains(value) {
                let message = format!("expected {what} from {least} to {most}, not {value}");
                return Err(word.error(message));
            }
        }
        let [column, row, clue] = values;
        tiles[(row - 1) * size.columns + column - 1] = match clue {
            5 => Tile::Wall,
            _ => Tile::Clue(clue as u8),
        };
    }
    size.board(tiles)
}
