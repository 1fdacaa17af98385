//! Files of the pzprjs editor.

use puzzle_io::reader::{Cursor, Read};
use puzzle_io::{Line, ParseError};

use super::Positions;
use super::grid::{Alphabet, Size};
use crate::{Position, Puzzle};

const ALPHABET: Alphabet = Alphabet {
    white: ".",
    wall: "-",
    bulb: "#",
    cross: "+",
};

/// Two grids, and the lines before them.
const MOST_LINES: usize = 2 * Puzzle::MAX_SIDE + 8;

pub(super) fn starts(text: &str) -> bool {
    (text.get(..6)).is_some_and(|start| start.eq_ignore_ascii_case("pzprv3"))
}

pub(super) fn take(cursor: &mut Cursor<'_>) -> Option<Read<Position>> {
    let first = cursor.take_if(|line| starts(line.text()))?;
    if first.text().contains('/') {
        return Some(
            read_slashed(first.raw())
                .map_err(|(column, error)| first.error_at(column, error.message())),
        );
    }
    let position = read_file(cursor, first);
    // Old files end in their own link. New ones may end in JSON, from `info:{` or `history:{`.
    cursor.take_adjacent(|line| line.text().contains("p.html?"));
    if cursor.take_if(|line| line.text().contains(":{")).is_some() {
        while cursor
            .take_adjacent(|line| !line.is_blank() && !starts(line.text()))
            .is_some()
        {}
    }
    Some(position)
}

/// A file on one line, with `/` for each line break. An error comes with its column in that line.
pub(super) fn read_slashed(
    file: &str,
) -> Result<puzzle_io::reader::Parsed<Position>, (usize, ParseError)> {
    let lines: Vec<&str> = file.split('/').take(MOST_LINES).collect();
    let text = lines.join("\n");
    let mut cursor = Cursor::new(&Positions, &text);
    let read = cursor.take().map_or_else(
        || Err(ParseError::new(CUT_SHORT)),
        |first| read_file(&mut cursor, first),
    );
    read.map_err(|error| {
        let earlier = lines.iter().take(error.line().unwrap_or(1) - 1);
        let offset: usize = earlier.map(|part| part.chars().count() + 1).sum();
        (offset + error.column().unwrap_or(1), error)
    })
}

const CUT_SHORT: &str = "the file ends before its name, rows and columns";

fn read_file<'a>(cursor: &mut Cursor<'a>, first: Line<'a>) -> Read<Position> {
    let mut next = || {
        cursor
            .take_if(|line| !starts(line.text()))
            .ok_or_else(|| first.error(CUT_SHORT))
    };
    let (name, rows, columns) = (next()?, next()?, next()?);
    let size = match name.text() {
        known if super::is_our_name(known) => Size::read(rows.span(), columns.span()),
        other => Err(name.span().error(format_args!(
            "this is a file of `{other}`, not of `lightup`"
        ))),
    };
    // A second grid holds the player's pencil notes.
    let height = size.as_ref().map_or(0, |size| size.rows);
    let lines = cursor
        .paragraph()
        .take_while(|&line| super::grid::PLAIN.spells(line));
    let notes = lines
        .clone()
        .nth(height)
        .filter(|_| lines.count() == 2 * height);
    let position = super::declared(cursor, rows, size, |line| Some(line) == notes, &ALPHABET);
    for _ in notes.iter().flat_map(|_| 0..height) {
        cursor.take();
    }
    position
}

pub(super) fn write(position: &Position) -> String {
    let (rows, columns) = (position.puzzle().rows(), position.puzzle().columns());
    let grid = ALPHABET.write(position, " ", " ");
    format!("pzprv3\nlightup\n{rows}\n{columns}\n{grid}")
}
