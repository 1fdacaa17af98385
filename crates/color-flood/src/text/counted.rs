//! The formats that begin with the board's size.

use puzzle_io::{Line, ParseError};

use super::colors::from_words;
use super::{Format, Found};
use crate::{Cell, Color, Puzzle, PuzzleError};

/// Reads a board from the front of some lines, of which there is at least one.
type Read = fn(&mut &[Line<'_>]) -> Result<Puzzle, ParseError>;

/// Tells these formats from a narrow grid of digits with spaces between them.
pub(super) fn format_of(lines: &[Line<'_>]) -> Option<Format> {
    let sizes: Vec<usize> = lines[0]
        .words()
        .take(4)
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    let counts = || lines.iter().map(|line| line.words().count());
    let fits = |more: usize| {
        sizes[0].saturating_mul(sizes[1]) == counts().sum::<usize>().saturating_sub(more)
    };
    let is_wider = |skipped| counts().skip(skipped).any(|count| count > sizes.len() + 1);
    let is_large = sizes.iter().any(|&size| size > 9);
    match (sizes.len(), counts().nth(1)?) {
        (2, 2) if lines.len() > 2 && (fits(4) || is_wider(2) || is_large) => Some(Format::Puchert),
        (2, 2) if counts().nth(2) == Some(sizes[1]) && sizes[1] != 2 => Some(Format::Puchert),
        (3, second) if is_wider(1) || is_large || second == 4 && counts().nth(2) == Some(1) => {
            Some(Format::Manteuffel)
        }
        (3, 1..=3) if fits(4) && counts().nth(2) == Some(1) => Some(Format::Manteuffel),
        _ => None,
    }
}

/// After a fault there is no telling where the next board begins, so reading ends there.
pub(super) fn read_all<'a>(mut lines: &[Line<'a>], read: Read) -> impl Iterator<Item = Found<'a>> {
    std::iter::from_fn(move || {
        let &first = lines.first()?;
        let puzzle = read(&mut lines);
        if puzzle.is_err() {
            lines = &[];
        }
        Some((first, puzzle))
    })
}

pub(super) fn puchert(lines: &mut &[Line<'_>]) -> Result<Puzzle, ParseError> {
    let first = lines[0];
    let (_, [rows, columns]) = numbers(lines, first, "ROWS COLUMNS")?;
    let (start_line, [row, column]) = numbers(lines, first, "the start's ROW COLUMN")?;
    let words: Vec<&str> = cells(lines, first, rows, columns)?
        .map(|(_, word)| word)
        .collect();
    let puzzle = from_words(&words, columns, first)?;
    puzzle
        .with_start(Cell::new(row, column))
        .map_err(|error| start_line.error(error))
}

pub(super) fn manteuffel(lines: &mut &[Line<'_>]) -> Result<Puzzle, ParseError> {
    let first = lines[0];
    let (_, [rows, columns, colors]) = numbers(lines, first, "ROWS COLUMNS COLORS")?;
    if colors > Puzzle::MAX_COLORS {
        return Err(first.error(format!("the board has {colors} colors, and the most is 36")));
    }
    let color = |(line, word): (Line<'_>, &str)| match word.parse::<usize>() {
        // Color 36 takes the one number that is left.
        Ok(number) if (1..=colors).contains(&number) => Ok((number % Puzzle::MAX_COLORS) as Color),
        _ => Err(line.error(format!("`{word}` is not a color from 1 to {colors}"))),
    };
    let cells: Vec<Color> = cells(lines, first, rows, columns)?
        .map(color)
        .collect::<Result<_, _>>()?;
    let puzzle = Puzzle::new(cells.chunks(columns)).map_err(|error| first.error(error))?;
    if lines.first().is_none_or(|line| line.words().count() != 1) {
        return Ok(puzzle);
    }
    let (_, [fewest]) = numbers(lines, first, "the fewest moves, or 0")?;
    Ok(puzzle.with_move_limit(u32::try_from(fewest).ok().filter(|&moves| moves > 0)))
}

/// Takes a line of `N` numbers.
fn numbers<'a, const N: usize>(
    lines: &mut &[Line<'a>],
    first: Line<'_>,
    expected: &str,
) -> Result<(Line<'a>, [usize; N]), ParseError> {
    let &line = (lines.split_off_first())
        .ok_or_else(|| first.error(format!("the text ends before {expected}")))?;
    let numbers: Option<Vec<usize>> = line
        .words()
        .take(N + 1)
        .map(|word| word.parse().ok())
        .collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    Ok((
        line,
        numbers.ok_or_else(|| line.error(format!("expected {expected}")))?,
    ))
}

/// Takes lines until there is a word for each cell.
fn cells<'a, 'b>(
    lines: &mut &'b [Line<'a>],
    first: Line<'a>,
    rows: usize,
    columns: usize,
) -> Result<impl Iterator<Item = (Line<'a>, &'a str)> + use<'a, 'b>, ParseError> {
    let count = rows.saturating_mul(columns);
    if count == 0 {
        return Err(first.error("the board has no cells"));
    }
    if count > Puzzle::MAX_CELLS {
        return Err(first.error(PuzzleError::TooLarge));
    }
    let (all, mut found, mut last, mut uneven) = (*lines, 0, first, None);
    while found < count
        && let Some(&line) = lines.split_off_first()
    {
        found += line.words().count();
        last = line;
        if !found.is_multiple_of(columns) {
            uneven.get_or_insert(line);
        }
    }
    if found != count {
        let message = format!(
            "found {found} cells, where line {} calls for {rows} rows of {columns}",
            first.number()
        );
        return Err(uneven.unwrap_or(last).error(message));
    }
    let taken = &all[..all.len() - lines.len()];
    Ok((taken.iter()).flat_map(|&line| line.words().map(move |word| (line, word))))
}
