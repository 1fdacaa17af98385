//! Files of the pzprjs editor.

use puzzle_io::{Line, ParseError};

use super::Entry;
use super::grid::{Alphabet, Size, whole};
use crate::Position;

const ALPHABET: Alphabet = Alphabet {
    white: ".",
    wall: "-",
    bulb: "#",
    cross: "+",
};

pub(super) fn read(lines: &[Line<'_>]) -> Vec<Entry> {
    let is_start = |line: Line<'_>| line.text().starts_with("pzprv3");
    let mut entries = Vec::new();
    for file in lines.chunk_by(|_, &next| !is_start(next)) {
        match file[0] {
            first if !is_start(first) => {}
            first if first.text().contains('/') => entries.push(read_slashed(first)),
            _ => entries.push(read_file(file)),
        }
    }
    entries
}

/// A file on one line, with `/` for each line break.
fn read_slashed(line: Line<'_>) -> Entry {
    let text = line.raw().replace('/', "\n");
    read_file(&puzzle_io::lines(&text).collect::<Vec<_>>()).map_err(|error| {
        let earlier = text.lines().take(error.line().unwrap_or(1) - 1);
        let offset: usize = earlier.map(|part| part.chars().count() + 1).sum();
        line.error_at(offset + error.column().unwrap_or(1), error.message())
    })
}

fn read_file(lines: &[Line<'_>]) -> Entry {
    let filled: Vec<_> = lines.iter().copied().filter(|l| !l.is_blank()).collect();
    let [_, name, rows, columns, ref rest @ ..] = filled[..] else {
        return Err(cut_short(lines[0]));
    };
    if !matches!(name.text(), "lightup" | "akari") {
        let message = format!("this is a file of `{}`, not of `lightup`", name.text());
        return Err(whole(name).error(message));
    }
    let size = Size::read(whole(rows), whole(columns))?;
    let is_trailer = |&line: &Line<'_>| {
        let is_title = line.text().starts_with('#') && line.words().any(|word| word.len() > 1);
        is_title || line.text().contains(":{")
    };
    let mut grid = &rest[..rest.iter().position(is_trailer).unwrap_or(rest.len())];
    // A second grid holds the player's pencil notes.
    if grid.len() == 2 * size.rows {
        grid = &grid[..size.rows];
    }
    ALPHABET.read(size, rows, grid)
}

fn cut_short(first: Line<'_>) -> ParseError {
    whole(first).error("the file ends before its name, rows and columns")
}

pub(super) fn write(position: &Position) -> String {
    let (rows, columns) = (position.puzzle().rows(), position.puzzle().columns());
    let grid = ALPHABET.write(position, " ", " ");
    format!("pzprv3\nlightup\n{rows}\n{columns}\n{grid}")
}
