//! What the formats share: alphabets, sizes and rows.

use puzzle_io::reader::{Grid, Parsed, Read, Span};
use puzzle_io::{Line, ParseError};

use crate::{Mark, Move, Position, Puzzle, Tile};

/// The ASCII characters of a format, beside the clues `0` to `4`. The first of each kind is written.
pub(super) struct Alphabet {
    pub(super) white: &'static str,
    pub(super) wall: &'static str,
    pub(super) bulb: &'static str,
    pub(super) cross: &'static str,
}

/// Blocks and bare grids. It has the characters of every other alphabet.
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

/// Whether the line is so many whole numbers, and nothing else.
pub(super) fn is_numbers(line: Line<'_>, count: usize) -> bool {
    line.cells().all(|(_, c)| c.is_ascii_digit()) && line.words().count() == count
}

impl Size {
    pub(super) fn new(rows: usize, columns: usize, blamed: Span<'_>) -> Result<Self, ParseError> {
        Puzzle::area(rows, columns).map_err(|error| blamed.error(error))?;
        Ok(Self { rows, columns })
    }

    pub(super) fn read(rows: Span<'_>, columns: Span<'_>) -> Result<Self, ParseError> {
        let height = Self::new(rows.number("the number of rows")?, 1, rows)?.rows;
        Self::new(height, columns.number("the number of columns")?, columns)
    }

    /// Reads a line of rows, then columns.
    pub(super) fn from_line(line: Line<'_>) -> Result<Self, ParseError> {
        let mut words = line.span().words();
        let mut next = || words.next().unwrap_or(line.span().end());
        Self::read(next(), next())
    }

    pub(super) fn area(self) -> usize {
        self.rows * self.columns
    }

    /// The board with these tiles, and no marks.
    pub(super) fn board(self, tiles: Vec<Tile>) -> Result<Position, ParseError> {
        let puzzle = Puzzle::new(self.rows, self.columns, tiles).map_err(ParseError::new)?;
        Ok(Position::new(&puzzle))
    }

    /// The board with these tiles and marks.
    pub(super) fn marked(self, cells: &[(Tile, Mark)]) -> Result<Position, ParseError> {
        let mut position = self.board(cells.iter().map(|&(tile, _)| tile).collect())?;
        let marks = position.puzzle().cells().zip(cells);
        for (cell, &(_, mark)) in marks.filter(|(_, (_, mark))| *mark != Mark::Blank) {
            position
                .apply(Move { cell, mark })
                .map_err(ParseError::new)?;
        }
        Ok(position)
    }
}

impl From<Size> for (usize, usize) {
    fn from(size: Size) -> Self {
        (size.rows, size.columns)
    }
}

impl Alphabet {
    pub(super) fn meaning(&self, c: char) -> Option<(Tile, Mark)> {
        let is_in = |kind: &str| kind.bytes().any(|known| char::from(known) == c);
        match c {
            '0'..='4' => Some((Tile::Clue(c as u8 - b'0'), Mark::Blank)),
            _ if is_in(self.white) => Some((Tile::White, Mark::Blank)),
            _ if is_in(self.wall) => Some((Tile::Wall, Mark::Blank)),
            _ if is_in(self.bulb) => Some((Tile::White, Mark::Bulb)),
            _ if is_in(self.cross) => Some((Tile::White, Mark::Cross)),
            _ => None,
        }
    }

    /// Whether every character of the line is a cell or a separator.
    pub(super) fn spells(&self, line: Line<'_>) -> bool {
        line.cells().all(|(_, c)| self.meaning(c).is_some())
    }

    pub(super) fn read(&self, grid: &Grid<'_>) -> Read<Position> {
        let size = Size::new(grid.rows(), grid.columns(), grid.span(0))?;
        let cell = |(index, c)| {
            self.meaning(c)
                .ok_or_else(|| grid.error_at(index, self.unknown(c)))
        };
        let cells: Vec<_> = grid
            .symbols()
            .enumerate()
            .map(cell)
            .collect::<Result<_, _>>()?;
        let mut parsed = Parsed::from(size.marked(&cells)?);
        let has_bulbs = parsed.puzzle.bulbs().next().is_some();
        // Other programs write a wall as `*`, and a person may type a letter for zero.
        for (sign, other) in [
            ('*', "a wall is `#`"),
            ('O', "zero is `0`"),
            ('o', "zero is `0`"),
        ] {
            if !has_bulbs || !self.bulb[1..].contains(sign) {
                continue;
            }
            let first = grid.symbols().position(|c| c == sign);
            let doubt = format!("`{sign}` was taken as the player's bulb on a white cell; {other}");
            parsed = parsed.warned(first.map(|index| grid.span(index).line().warning(doubt)));
        }
        Ok(parsed)
    }

    pub(super) fn unknown(&self, c: char) -> String {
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
