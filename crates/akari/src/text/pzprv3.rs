//! Files of the pzprjs editor.

use puzzle_io::{Line, ParseError};

use super::grid::{Alphabet, Size, whole};
use super::{Entry, gather};
use crate::{Position, Puzzle};

const ALPHABET: Alphabet = Alphabet {
    white: ".",
    wall: "-",
    bulb: "#",
    cross: "+",
};

/// Two grids, and the lines before them.
const MOST_LINES: usize = 2 * Puzzle::MAX_SIDE + 8;

pub(super) fn read(lines: &[Line<'_>]) -> Vec<Entry> {
    let is_start = |line: Line<'_>| {
        (line.text().get(..6)).is_some_and(|start| start.eq_ignore_ascii_case("pzprv3"))
    };
    let files = lines.chunk_by(|_, &next| !is_start(next));
    gather(files.filter(|file| is_start(file[0])).map(|file| {
        if file[0].text().contains('/') {
            read_slashed(file[0])
        } else {
            read_file(file)
        }
    }))
}

/// A file on one line, with `/` for each line break.
fn read_slashed(line: Line<'_>) -> Entry {
    let text = line.raw().replace('/', "\n");
    read_file(&puzzle_io::lines(&text).take(MOST_LINES).collect::<Vec<_>>()).map_err(|error| {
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
    if !matches!(&*name.text().to_ascii_lowercase(), "lightup" | "akari") {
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
