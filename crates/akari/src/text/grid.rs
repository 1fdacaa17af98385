//! What the formats share: alphabets, sizes and rows.

use std::fmt::Display;

use puzzle_io::{Line, ParseError};

use super::Entry;
use crate::{Mark, Move, Position, Puzzle, Tile};

/// The characters of a format, beside the clues `0` to `4`. The first of each kind is written.
pub(super) struct Alphabet {
    pub(super) white: &'static str,
    pub(super) wall: &'static str,
    pub(super) bulb: &'static str,
    pub(super) cross: &'static str,
}

/// Blocks and bare grids.
pub(super) const PLAIN: Alphabet = Alphabet {
    white: "_-. ",
    wall: "WwXx5B#",
    bulb: "boO*",
    cross: "+",
};

/// A board's size, as a text states it.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

/// Some characters of a line, which know their place.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub(super) line: Line<'a>,
    pub(super) text: &'a str,
}

impl<'a> Span<'a> {
    /// `text` must be a slice of the same line.
    pub(super) fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// The place just after the last character.
    pub(super) fn end(self) -> Self {
        self.part(&self.text[self.text.len()..])
    }

    /// Each character, with the span that starts at it.
    pub(super) fn chars(self) -> impl Iterator<Item = (char, Self)> {
        (self.text.char_indices()).map(move |(at, c)| (c, self.part(&self.text[at..])))
    }

    pub(super) fn error(self, message: impl Display) -> ParseError {
        let raw = self.line.raw();
        let before = &raw[..self.text.as_ptr().addr() - raw.as_ptr().addr()];
        self.line.error_at(before.chars().count() + 1, message)
    }

    pub(super) fn number(self, what: &str) -> Result<usize, ParseError> {
        (self.text.parse()).map_err(|_| match self.text {
            "" => self.error(format_args!("{what} is missing")),
            text => self.error(format_args!("expected {what}, not `{text}`")),
        })
    }
}

/// The line without the separators at its ends.
pub(super) fn whole(line: Line<'_>) -> Span<'_> {
    let text = line.text();
    Span { line, text }
}

pub(super) fn words(line: Line<'_>) -> impl Iterator<Item = Span<'_>> + Clone {
    line.words().map(move |text| Span { line, text })
}

/// A line that starts with `#`, and is not a row that starts with a wall.
pub(super) fn is_comment(line: Line<'_>) -> bool {
    line.text().starts_with('#') && !PLAIN.spells(line)
}

impl Size {
    pub(super) fn read(rows: Span<'_>, columns: Span<'_>) -> Result<Self, ParseError> {
        let size = Self {
            rows: rows.number("the number of rows")?,
            columns: columns.number("the number of columns")?,
        };
        let at_fault = if Puzzle::area(size.rows, 1).is_err() {
            rows
        } else {
            columns
        };
        Puzzle::area(size.rows, size.columns).map_err(|error| at_fault.error(error))?;
        Ok(size)
    }

    /// Reads a line of rows, then columns.
    pub(super) fn from_line(line: Line<'_>) -> Result<Self, ParseError> {
        match words(line).take(3).collect::<Vec<_>>()[..] {
            [rows, columns] => Self::read(rows, columns),
            _ => Err(whole(line).error("expected the size: rows, a space, then columns")),
        }
    }

    pub(super) fn area(self) -> usize {
        self.rows * self.columns
    }

    /// The board with these tiles, and no marks.
    pub(super) fn board(self, tiles: Vec<Tile>) -> Entry {
        let puzzle = Puzzle::new(self.rows, self.columns, tiles).map_err(ParseError::new)?;
        Ok(Position::new(&puzzle))
    }
}

impl Alphabet {
    fn meaning(&self, c: char) -> Option<(Tile, Mark)> {
        match c {
            '0'..='4' => Some((Tile::Clue(c as u8 - b'0'), Mark::Blank)),
            _ if self.white.contains(c) => Some((Tile::White, Mark::Blank)),
            _ if self.wall.contains(c) => Some((Tile::Wall, Mark::Blank)),
            _ if self.bulb.contains(c) => Some((Tile::White, Mark::Bulb)),
            _ if self.cross.contains(c) => Some((Tile::White, Mark::Cross)),
            _ => None,
        }
    }

    /// Whether every character of the line is a cell or a separator.
    pub(super) fn spells(&self, line: Line<'_>) -> bool {
        line.cells().all(|(_, c)| self.meaning(c).is_some())
    }

    /// Whether the line has, among other words, a row of the shape of `row`.
    pub(super) fn holds_row(&self, line: Line<'_>, row: Line<'_>) -> bool {
        line.holds_row(row, |word| word.chars().all(|c| self.meaning(c).is_some()))
    }

    /// Reads rows whose cells may have separators between them. `header` is blamed if there is none.
    pub(super) fn read(&self, size: Size, header: Line<'_>, rows: &[Line<'_>]) -> Entry {
        self.read_cells(size, header, rows, |line| {
            line.cells().take(Puzzle::MAX_SIDE + 1).collect()
        })
    }

    /// Reads rows, given a way to split one into characters and their columns.
    pub(super) fn read_cells(
        &self,
        size: Size,
        header: Line<'_>,
        rows: &[Line<'_>],
        split: impl Fn(Line<'_>) -> Vec<(usize, char)>,
    ) -> Entry {
        puzzle_io::check_fields(rows.iter().copied())?;
        let mut cells = Vec::new();
        for &line in rows.iter().take(size.rows) {
            let row = split(line);
            for &(column, c) in &row {
                cells
                    .push((self.meaning(c)).ok_or_else(|| line.error_at(column, self.unknown(c)))?);
            }
            if row.len() != size.columns {
                let after_last = row.last().map_or(1, |&(column, _)| column + 1);
                let column = row.get(size.columns).map_or(after_last, |&(at, _)| at);
                let (found, columns) = (row.len().max(line.cells().count()), size.columns);
                let message =
                    format!("this row has {found} cells, but the board is {columns} wide");
                return Err(line.error_at(column, message));
            }
        }
        if rows.len() != size.rows {
            let message = format!(
                "the size says {} rows, but there are {}",
                size.rows,
                rows.len()
            );
            return Err(whole(*rows.get(size.rows).unwrap_or(&header)).error(message));
        }
        let mut position = size.board(cells.iter().map(|&(tile, _)| tile).collect())?;
        for (cell, (_, mark)) in position.puzzle().cells().zip(cells) {
            if mark != Mark::Blank {
                position
                    .apply(Move { cell, mark })
                    .map_err(ParseError::new)?;
            }
        }
        Ok(position)
    }

    fn unknown(&self, c: char) -> String {
        let [white, wall, bulb] = [self.white, self.wall, self.bulb].map(|kind| &kind[..1]);
        format!(
            "`{}` is not a cell; expected `{white}` (white), `{wall}` (wall), 0 to 4, or `{bulb}` (bulb)",
            c.escape_debug()
        )
    }

    /// Writes the rows, with `between` their cells and `ending` before each line break.
    pub(super) fn write(&self, position: &Position, between: &str, ending: &str) -> String {
        let puzzle = position.puzzle();
        let mut text = String::new();
        for (cell, &tile) in puzzle.cells().zip(puzzle.tiles()) {
            let kind = match (tile, position.mark_at(cell)) {
                (Tile::Clue(number), _) => &"01234"[usize::from(number)..],
                (Tile::Wall, _) => self.wall,
                (Tile::White, Mark::Bulb) => self.bulb,
                (Tile::White, Mark::Cross) if !self.cross.is_empty() => self.cross,
                (Tile::White, _) => self.white,
            };
            text.push_str(&kind[..1]);
            if cell.column + 1 < puzzle.columns() {
                text.push_str(between);
            } else {
                text.extend([ending, "\n"]);
            }
        }
        text
    }
}
