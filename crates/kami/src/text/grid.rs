//! Grids of 29 rows by 10 cells.

use std::fmt;

use puzzle_io::{CharGrid, Line, ParseError, Rgb};

use crate::{Cell, Grid, Puzzle};

/// The character of a cell: `.` for a blank, and `?` for a color that is too great to have one.
///
/// ```
/// use kami::text::{color_of_symbol, symbol};
///
/// assert_eq!([Some(3), Some(10), None].map(symbol), ['3', 'a', '.']);
/// assert_eq!(['A', '.', '!'].map(color_of_symbol), [Some(Some(10)), Some(None), None]);
/// ```
pub fn symbol(color: Option<usize>) -> char {
    let digit = |color| char::from_digit(u32::try_from(color).ok()?, Grid::MAX_COLORS as u32);
    color.map_or('.', |color| digit(color).unwrap_or('?'))
}

/// The cell that a character stands for, if it stands for one.
pub fn color_of_symbol(symbol: char) -> Option<Option<usize>> {
    match symbol {
        '.' | '-' | '_' => Some(None),
        _ => symbol
            .to_digit(Grid::MAX_COLORS as u32)
            .map(|color| Some(color as usize)),
    }
}

/// Some rows, and the lines before them.
#[derive(Default)]
struct Block<'a> {
    moves: Option<Line<'a>>,
    palette: Option<Line<'a>>,
    rows: Vec<Line<'a>>,
}

pub(super) fn read_all(text: &str) -> impl Iterator<Item = Result<Puzzle, ParseError>> {
    let mut blocks = vec![Block::default()];
    for line in puzzle_io::lines(text).filter(|line| !line.is_blank()) {
        let in_grid = blocks
            .last()
            .is_some_and(|block| !block.rows.len().is_multiple_of(Grid::ROWS));
        let kind = Kind::of(line, in_grid);
        if kind != Kind::Row
            && !in_grid
            && blocks.last().is_some_and(|block| !block.rows.is_empty())
            || matches!(kind, Kind::Moves | Kind::Palette) && in_grid
        {
            blocks.push(Block::default());
        }
        let last = blocks.len() - 1;
        match kind {
            Kind::Moves => blocks[last].moves = Some(line),
            Kind::Palette => blocks[last].palette = Some(line),
            Kind::Row => blocks[last].rows.push(line),
            Kind::Remark => {}
        }
    }
    blocks.into_iter().flat_map(Block::into_puzzles)
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Moves,
    Palette,
    Row,
    /// A comment or a title.
    Remark,
}

impl Kind {
    fn of(line: Line<'_>, in_grid: bool) -> Self {
        let first = line.words().next().unwrap_or("");
        let first = first.split([':', '=']).next().unwrap_or(first);
        if first.eq_ignore_ascii_case("moves") {
            Self::Moves
        } else if first.eq_ignore_ascii_case("palette") {
            Self::Palette
        } else if !line.is_comment() && (in_grid || looks_like_row(line)) {
            Self::Row
        } else {
            Self::Remark
        }
    }
}

/// A row, even a faulty one, is one word or all single characters. A title is seldom either.
fn looks_like_row(line: Line<'_>) -> bool {
    let cells = line.cells().count();
    match line.words().count() {
        Grid::COLUMNS if cells < 2 * Grid::COLUMNS => true,
        1 if cells == Grid::COLUMNS => true,
        1 => cells > Grid::COLUMNS / 2 && !line.text().contains(char::is_alphabetic),
        words => {
            words == cells
                || !line.text().contains(char::is_alphabetic) && cells > Grid::COLUMNS / 2
        }
    }
}

impl Block<'_> {
    fn into_puzzles(self) -> impl Iterator<Item = Result<Puzzle, ParseError>> {
        let fault = self.fault();
        let count = if fault.is_some() {
            0
        } else {
            self.rows.len() / Grid::ROWS
        };
        let puzzle = move |index| self.puzzle(&self.rows[index * Grid::ROWS..][..Grid::ROWS]);
        fault.map(Err).into_iter().chain((0..count).map(puzzle))
    }

    /// Why the rows are not a whole number of grids.
    fn fault(&self) -> Option<ParseError> {
        let Some(first) = self.rows.first() else {
            let stray = self.moves.or(self.palette)?;
            return Some(stray.error("no grid follows this line; put it before its grid"));
        };
        let count = self.rows.len();
        let wrong_count = || {
            first.error(format!(
                "the grid that starts here has {count} rows, not 29"
            ))
        };
        (!count.is_multiple_of(Grid::ROWS))
            .then(|| cells(&self.rows).err().unwrap_or_else(wrong_count))
    }

    fn puzzle(&self, rows: &[Line<'_>]) -> Result<Puzzle, ParseError> {
        let cells = cells(rows)?;
        let puzzle = Puzzle::from_grid(&Grid::from_fn(|cell| cells[cell.index()]));
        let puzzle = puzzle.map_err(|error| rows[0].error(error))?;
        let palette = self.palette.map(read_palette).transpose()?;
        let limit = self.moves.map(read_limit).transpose()?;
        Ok(puzzle
            .with_palette(palette.unwrap_or_default())
            .with_move_limit(limit))
    }
}

fn cells(rows: &[Line<'_>]) -> Result<Vec<Option<usize>>, ParseError> {
    puzzle_io::check_fields(rows.iter().copied())?;
    if let Some(row) = rows.iter().find(|row| row.cells().count() != Grid::COLUMNS) {
        return Err(row.error(format!(
            "this row has {} cells, not 10",
            row.cells().count()
        )));
    }
    let grid = CharGrid::parse(
        rows.iter().copied(),
        color_of_symbol,
        "0-9, a-z, or . for a blank",
    )?;
    Ok(grid.into_cells())
}

fn read_limit(line: Line<'_>) -> Result<u32, ParseError> {
    (line.text()["moves".len()..]
        .trim_start_matches(|c: char| c.is_whitespace() || ":=,;|\"".contains(c)))
    .parse()
    .map_err(|_| line.error("`moves` takes one whole number"))
}

fn read_palette(line: Line<'_>) -> Result<Vec<Rgb>, ParseError> {
    let color = |word: &str| {
        word.parse()
            .map_err(|error: ParseError| error.at_line(line.number()))
    };
    let words = line.words().flat_map(|word| word.split([':', '=']));
    (words.filter(|word| !word.is_empty()).skip(1))
        .map(color)
        .collect()
}

pub(super) fn write(f: &mut fmt::Formatter<'_>, puzzle: &Puzzle, grid: &Grid) -> fmt::Result {
    if let Some(limit) = puzzle.move_limit() {
        writeln!(f, "moves {limit}")?;
    }
    if !puzzle.palette().is_empty() {
        let colors: Vec<String> = puzzle.palette().iter().map(Rgb::to_string).collect();
        writeln!(f, "palette {}", colors.join(" "))?;
    }
    Cell::all().try_for_each(|cell| {
        let gap = if cell.column() + 1 == Grid::COLUMNS {
            '\n'
        } else {
            ' '
        };
        write!(f, "{}{gap}", symbol(grid[cell]))
    })
}
