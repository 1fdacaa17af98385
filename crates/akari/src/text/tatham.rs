//! Game IDs and save files of Simon Tatham's Light Up.

use std::fmt::Write;

use puzzle_io::{Line, ParseError};

use super::grid::{Size, Span, whole};
use super::{Entry, gather};
use crate::{Cell, Mark, Move, Position, Puzzle, Tile};

const LONGEST_GAP: usize = 26;

/// `None` if the word is not a game ID, nor an address that ends in one.
pub(super) fn read_id(word: Span<'_>) -> Option<Entry> {
    let id = (word.text.split_once(".html#")).map_or(word.text, |(_, id)| id);
    let (parameters, description) = id.split_once([':', '#'])?;
    let (width, height) = split_size(word.part(parameters))?;
    if id[parameters.len()..].starts_with('#') {
        // A row of a bare grid can look the same, but for the digits of the seed.
        let is_seed = description.contains(['6', '7', '8', '9'])
            || (description.len() > 1 && description.bytes().all(|b| b.is_ascii_digit()));
        return is_seed.then(|| {
            Err(word
                .part(&id[parameters.len()..])
                .error("this is a random seed, not a board; copy the game ID, which has a colon"))
        });
    }
    Some(Size::read(height, width).and_then(|size| read_board(size, word.part(description))))
}

/// The width and the height in parameters such as `7x7b20s4d0`.
fn split_size(parameters: Span<'_>) -> Option<(Span<'_>, Span<'_>)> {
    let (width, rest) = parameters.text.split_once(['x', 'X'])?;
    let height = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    (is_number(width) && is_number(height))
        .then(|| (parameters.part(width), parameters.part(height)))
}

fn read_board(size: Size, description: Span<'_>) -> Entry {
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

/// The key and the value of a `KEY     :length:value` line.
fn field(line: Line<'_>) -> Option<(&str, Span<'_>)> {
    let (key, rest) = line.text().split_once(':')?;
    Some((key.trim_end(), whole(line).part(rest.split_once(':')?.1)))
}

pub(super) fn read_saves(lines: &[Line<'_>]) -> Vec<Entry> {
    let is_start = |line: Line<'_>| field(line).is_some_and(|(key, _)| key == "SAVEFILE");
    let files = lines.chunk_by(|_, &next| !is_start(next));
    gather(files.filter(|file| is_start(file[0])).map(read_save))
}

fn read_save(lines: &[Line<'_>]) -> Entry {
    let fields = || lines.iter().filter_map(|&line| field(line));
    let find = |wanted: &str| {
        let value = fields().find_map(|(key, value)| (key == wanted).then_some(value));
        value.ok_or_else(|| {
            whole(lines[0]).error(format_args!("the save file has no {wanted} line"))
        })
    };
    let game = find("GAME")?;
    if game.text != "Light Up" {
        return Err(game.error(format_args!(
            "this is a game of {}, not of Light Up",
            game.text
        )));
    }
    // PARAMS is for the player's next game, and may have another size.
    let parameters = find("CPARAMS").or_else(|_| find("PARAMS"))?;
    let (width, height) =
        split_size(parameters).ok_or_else(|| parameters.error("expected a size such as 7x7"))?;
    let mut position = read_board(Size::read(height, width)?, find("DESC")?)?;

    // The states after STATEPOS were undone.
    let states = find("STATEPOS").map_or(Ok(usize::MAX), |value| value.number("a number"))?;
    let changes = fields().filter(|(key, _)| matches!(*key, "MOVE" | "SOLVE" | "RESTART"));
    let changes: Vec<_> = changes.take(states.saturating_sub(1)).collect();
    let since_restart = changes.rsplit(|&(key, _)| key == "RESTART").next();
    for &(_, value) in since_restart.unwrap_or_default() {
        for step in value.text.split(';').filter(|&step| step != "S") {
            toggle(&mut position, value.part(step))?;
        }
    }
    Ok(position)
}

/// `L2,0` turns the bulb in column 2 of row 0 on or off, and `I2,0` the cross.
fn toggle(position: &mut Position, step: Span<'_>) -> Result<(), ParseError> {
    let parse = || {
        let (mark, place) = match step.text.split_at_checked(1)? {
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
    let states = (position.marks().count() + 1).to_string();
    let mut text = String::new();
    let mut add = |key: &str, value: &str| {
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{key:8}:{}:{value}", value.len());
    };
    add("SAVEFILE", "Simon Tatham's Portable Puzzle Collection");
    add("VERSION", "1");
    add("GAME", "Light Up");
    add("PARAMS", &parameters);
    add("CPARAMS", &parameters);
    add("DESC", &description(puzzle));
    add("NSTATES", &states);
    add("STATEPOS", &states);
    for Move { cell, mark } in position.marks() {
        let letter = if mark == Mark::Bulb { 'L' } else { 'I' };
        add("MOVE", &format!("{letter}{},{}", cell.column, cell.row));
    }
    text
}
