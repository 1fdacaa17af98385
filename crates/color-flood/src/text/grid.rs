//! A line for each row, under optional headings.

use std::fmt;

use puzzle_io::{CharGrid, Line, ParseError, Rgb};

use super::colors::{from_symbols, palette_with};
use super::unknown_format;
use crate::{Color, Puzzle, Start};

/// The side of the boards of Code Golf question 26232, which start in the center.
const CODE_GOLF_SIDE: usize = 19;

pub(super) fn is_heading(line: Line<'_>) -> bool {
    ["start", "moves", "palette"].contains(&keyword(line).as_str()) && line.words().count() > 1
}

fn keyword(line: Line<'_>) -> String {
    line.words()
        .next()
        .unwrap_or_default()
        .trim_end_matches(':')
        .to_ascii_lowercase()
}

pub(super) fn read(block: &[Line<'_>]) -> Result<Puzzle, ParseError> {
    let (headings, rows) =
        block.split_at(block.iter().take_while(|&&line| is_heading(line)).count());
    let &first = rows
        .first()
        .ok_or_else(|| block[0].error("no rows follow this heading"))?;
    let is_prose = |line: &&Line<'_>| (2..line.cells().count()).contains(&line.words().count());
    if let Some(&line) = rows.iter().find(is_prose) {
        return Err(unknown_format(line));
    }
    if !first.cells().all(|(_, symbol)| is_symbol(symbol)) && headings.is_empty() {
        return Err(unknown_format(first));
    }
    let grid = CharGrid::parse(
        rows.iter().copied(),
        |symbol| is_symbol(symbol).then_some(symbol),
        "a digit or a letter",
    )?;
    let mut puzzle = from_symbols(grid.cells(), grid.columns(), first)?;
    let is_code_golf = [grid.rows(), grid.columns()] == [CODE_GOLF_SIDE; 2]
        && grid.cells().iter().all(char::is_ascii_digit);
    if is_code_golf && headings.is_empty() {
        puzzle = puzzle
            .with_start(Start::Center)
            .map_err(|error| first.error(error))?;
    }
    headings
        .iter()
        .try_fold(puzzle, |puzzle, &line| with_heading(puzzle, line))
}

/// Letters and digits, and signs such as colored squares.
fn is_symbol(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol >= '\u{2500}'
}

fn with_heading(puzzle: Puzzle, line: Line<'_>) -> Result<Puzzle, ParseError> {
    let words: Vec<&str> = line.words().skip(1).collect();
    match keyword(line).as_str() {
        "start" => {
            let start: Start = words
                .join(",")
                .parse()
                .map_err(|error: ParseError| line.error(error.message()))?;
            puzzle.with_start(start).map_err(|error| line.error(error))
        }
        "moves" => match words.join(" ").parse::<u32>() {
            Ok(limit) => Ok(puzzle.with_move_limit(limit)),
            Err(_) => Err(line.error("expected the moves allowed, as in `moves 22`")),
        },
        _ => {
            let mut entries: Vec<(Color, Rgb)> = Vec::new();
            for word in words {
                let entry = word
                    .split_once('=')
                    .and_then(|(symbol, rgb)| symbol.parse::<char>().ok().zip(rgb.parse().ok()));
                let (symbol, rgb) = entry
                    .ok_or_else(|| line.error(format!("`{word}` is not of the form 1=#rrggbb")))?;
                let color = puzzle
                    .distinct_colors()
                    .into_iter()
                    .find(|&color| puzzle.symbol(color) == symbol);
                entries.extend(color.map(|color| (color, rgb)));
            }
            Ok(puzzle.with_palette(palette_with(&entries)))
        }
    }
}

pub(super) fn write(f: &mut fmt::Formatter<'_>, puzzle: &Puzzle) -> fmt::Result {
    writeln!(f, "start {} {}", puzzle.start().row, puzzle.start().column)?;
    if let Some(limit) = puzzle.move_limit() {
        writeln!(f, "moves {limit}")?;
    }
    if !puzzle.palette().is_empty() {
        f.write_str("palette")?;
        for color in puzzle.distinct_colors() {
            write!(f, " {}={}", puzzle.symbol(color), puzzle.rgb(color))?;
        }
        writeln!(f)?;
    }
    puzzle
        .cells()
        .chunks(puzzle.columns())
        .try_for_each(|row| writeln!(f, "{}", puzzle.spell(row)))
}
