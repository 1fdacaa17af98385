//! Grids of 29 rows by 10 cells.

use std::fmt;

use puzzle_io::reader::{self, Setting};
use puzzle_io::{ParseError, Rgb};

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

pub(super) fn read(grid: &reader::Grid<'_>) -> Result<Puzzle, ParseError> {
    let (cells, named_palette) = if grid.cells().any(|cell| cell.len() > 1) {
        by_name(grid)?
    } else {
        (
            grid.symbols().filter_map(color_of_symbol).collect(),
            Vec::new(),
        )
    };
    let puzzle = Puzzle::from_grid(&Grid::from_fn(|cell| cells[cell.index()]));
    let puzzle = puzzle.map_err(|error| grid.line().error(error))?;
    let palette = grid.setting("palette").map(read_palette).transpose()?;
    let limit = grid.setting("moves").map(read_limit).transpose()?;
    Ok(puzzle
        .with_palette(palette.unwrap_or(named_palette))
        .with_move_limit(limit))
}

/// The cells of a grid of names such as `red`, numbered as they first appear, and their colors.
fn by_name(grid: &reader::Grid<'_>) -> Result<(Vec<Option<usize>>, Vec<Rgb>), ParseError> {
    let (mut cells, mut palette) = (Vec::new(), Vec::new());
    for (index, name) in grid.cells().enumerate() {
        if name.parse().ok().and_then(color_of_symbol) == Some(None) {
            cells.push(None);
            continue;
        }
        let rgb = Rgb::named(name).filter(|_| name.len() > 1);
        let rgb = rgb.ok_or_else(|| {
            grid.error_at(index, "expected a color's name, as the other cells have")
        })?;
        palette.extend((!palette.contains(&rgb)).then_some(rgb));
        cells.push(palette.iter().position(|&other| other == rgb));
    }
    Ok((cells, palette))
}

fn read_limit(line: Setting<'_>) -> Result<u32, ParseError> {
    (line.value().text().parse()).map_err(|_| line.error("`moves` takes one whole number"))
}

fn read_palette(line: Setting<'_>) -> Result<Vec<Rgb>, ParseError> {
    let color = |word: &str| word.parse().map_err(|error: ParseError| line.error(error));
    line.words().map(color).collect()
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
