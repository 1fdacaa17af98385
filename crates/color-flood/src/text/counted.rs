//! The formats that begin with the board's size.

use puzzle_io::reader::{Cursor, Parsed, Read};
use puzzle_io::{Line, ParseError};

use super::Format;
use super::colors::from_words;
use crate::{Cell, Color, Puzzle, PuzzleError};

/// The board at the cursor, if it is in one of these formats. `format` is the one that was asked for.
pub(super) fn take(cursor: &mut Cursor<'_>, format: Option<Format>) -> Option<Read<Puzzle>> {
    let first = cursor
        .peek()
        .filter(|line| line.cells().all(|(_, c)| c.is_ascii_digit()))?;
    let could_be_rows = format.is_none()
        && first.cells().count() == 2
        && cursor
            .paragraph()
            .take(4)
            .all(|line| line.words().count() == 2);
    let puzzle = match format.or_else(|| format_of(cursor, first))? {
        Format::Puchert => puchert(cursor, first),
        Format::Manteuffel => manteuffel(cursor, first),
        _ => return None,
    };
    if puzzle.is_err() {
        cursor.skip_paragraph();
    }
    let doubt = "this line and the next were taken as a size and a start, not as rows; name the format to be sure";
    Some(
        puzzle
            .map(|puzzle| Parsed::from(puzzle).warned(could_be_rows.then(|| first.warning(doubt)))),
    )
}

/// The numbers are a size if they cannot be a row of the lines below, or count the cells exactly.
fn format_of(cursor: &Cursor<'_>, first: Line<'_>) -> Option<Format> {
    let sizes: Vec<usize> = first
        .words()
        .take(4)
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    let (&rows, &columns) = (sizes.first()?, sizes.get(1)?);
    let count = |line: Line<'_>| line.words().count();
    let mut below = cursor
        .lines()
        .skip(1)
        .filter(|line| !line.is_comment())
        .map(count);
    let (second, third) = (below.next()?, below.next());
    let area = rows.saturating_mul(columns);
    let is_large = sizes.iter().any(|&size| size > 9);
    let is_wider = || {
        cursor
            .paragraph()
            .take(3)
            .any(|line| count(line) > sizes.len() + 1)
    };
    let fits = || {
        let (mut lines, mut found) = (cursor.paragraph().skip(2), 0);
        while found < area
            && let Some(line) = lines.next()
        {
            found += count(line);
        }
        found == area
            && lines
                .next()
                .is_none_or(|next| count(next) < next.cells().count())
    };
    match (sizes.len(), second, third) {
        (2, 2, Some(third))
            if is_large || third == columns && third != 2 || is_wider() || fits() =>
        {
            Some(Format::Puchert)
        }
        (3, ..) if is_large || is_wider() => Some(Format::Manteuffel),
        (3, _, Some(1)) if second == area => Some(Format::Manteuffel),
        _ => None,
    }
}

fn puchert<'a>(cursor: &mut Cursor<'a>, first: Line<'a>) -> Result<Puzzle, ParseError> {
    let (_, [rows, columns]) = numbers(cursor, first, "ROWS COLUMNS")?;
    let (start_line, [row, column]) = numbers(cursor, first, "the start's ROW COLUMN")?;
    let words: Vec<&str> = cells(cursor, first, rows, columns)?
        .map(|(_, word)| word)
        .collect();
    let puzzle = from_words(&words, columns, first)?;
    puzzle
        .with_start(Cell::new(row, column))
        .map_err(|error| start_line.error(error))
}

fn manteuffel<'a>(cursor: &mut Cursor<'a>, first: Line<'a>) -> Result<Puzzle, ParseError> {
    let (_, [rows, columns, colors]) = numbers(cursor, first, "ROWS COLUMNS COLORS")?;
    if colors > Puzzle::MAX_COLORS {
        return Err(first.error(format!("the board has {colors} colors, and the most is 36")));
    }
    let color = |(line, word): (Line<'_>, &str)| match word.parse::<usize>() {
        // Color 36 takes the one number that is left.
        Ok(number) if (1..=colors).contains(&number) => Ok((number % Puzzle::MAX_COLORS) as Color),
        _ => Err(line.error(format!("`{word}` is not a color from 1 to {colors}"))),
    };
    let cells: Vec<Color> = cells(cursor, first, rows, columns)?
        .map(color)
        .collect::<Result<_, _>>()?;
    let puzzle = Puzzle::new(cells.chunks(columns)).map_err(|error| first.error(error))?;
    let fewest = cursor.take_past_comments(|line| line.text().parse::<u32>().is_ok());
    let limit = fewest.and_then(|line| line.text().parse::<u32>().ok());
    Ok(puzzle.with_move_limit(limit.filter(|&moves| moves > 0)))
}

/// Takes a line of `N` numbers.
fn numbers<'a, const N: usize>(
    cursor: &mut Cursor<'a>,
    first: Line<'_>,
    expected: &str,
) -> Result<(Line<'a>, [usize; N]), ParseError> {
    let line = (cursor.take_past_comments(|_| true))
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
fn cells<'a>(
    cursor: &mut Cursor<'a>,
    first: Line<'a>,
    rows: usize,
    columns: usize,
) -> Result<impl Iterator<Item = (Line<'a>, &'a str)> + use<'a>, ParseError> {
    let count = rows.saturating_mul(columns);
    if count == 0 {
        return Err(first.error("the board has no cells"));
    }
    if count > Puzzle::MAX_CELLS {
        return Err(first.error(PuzzleError::TooLarge));
    }
    let (mut taken, mut found, mut uneven) = (Vec::new(), 0, None);
    while found < count
        && let Some(line) = cursor.take_past_comments(|_| true)
    {
        found += line.words().count();
        taken.push(line);
        if !found.is_multiple_of(columns) {
            uneven.get_or_insert(line);
        }
    }
    if found != count {
        let message = format!(
            "found {found} cells, where line {} calls for {rows} rows of {columns}",
            first.number()
        );
        return Err(uneven.or(taken.pop()).unwrap_or(first).error(message));
    }
    Ok(taken
        .into_iter()
        .flat_map(|line| line.words().map(move |word| (line, word))))
}
