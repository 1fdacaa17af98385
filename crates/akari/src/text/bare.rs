//! Grids with no size above them, where nothing but the rows tells a cell from a margin or a gap.

use puzzle_io::{Line, ParseError};

use super::grid::{PLAIN, Size};
use super::{Entry, gather};
use crate::Puzzle;

const WHITES: [char; 3] = ['_', '-', '.'];
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
const BLANK_OR_WHITE: &str =
    "this may be a blank line or a white row: take it out, or write `_` for white cells";

/// Whether spaces are the white cells: there is no other kind, and they do more than separate.
pub(super) fn has_spaces_for_cells(lines: &[Line<'_>]) -> bool {
    let rows = || {
        lines
            .iter()
            .filter(|line| !line.is_blank())
            .map(|l| l.raw())
    };
    let width = |row: &str| row.chars().count();
    !rows().any(|row| row.contains(WHITES) || row.contains([',', ';', '\t']))
        && (rows().any(|row| row.trim_end().contains("  "))
            || (rows().any(|row| row.contains(' '))
                && rows().map(width).min() == rows().map(width).max()
                && rows().any(|row| row.starts_with(' ') || row.split(' ').any(|w| w.len() > 1))))
}

/// Grids with a blank line between one and the next.
pub(super) fn read(mut lines: Vec<Line<'_>>) -> Vec<Entry> {
    if has_spaces_for_cells(&lines) {
        return match split_at_empty_lines(&mut lines) {
            Ok(grids) => gather(grids.map(read_spaced)),
            Err(error) => vec![Err(error)],
        };
    }
    puzzle_io::undo_double_spacing(&mut lines, |_| true);
    let grids = (lines.split(|line| line.is_blank())).filter(|rows| !rows.is_empty());
    let first_grids: Vec<_> = grids.clone().take(Puzzle::MAX_SIDE).collect();
    if let Some(line) = after_stray_gap(&first_grids) {
        let message = "the blank line above seems to cut a board in two: take it out, or put `# Start` and the size above each board";
        return vec![Err(line.error(message))];
    }
    gather(grids.map(read_grid))
}

/// Parts grids whose white cells are spaces. An editor that strips the ends of lines leaves nothing
/// of a white row, so an empty line is taken for a gap only where the shapes bear that out.
fn split_at_empty_lines<'a, 'b>(
    lines: &'b mut Vec<Line<'a>>,
) -> Result<impl Iterator<Item = &'b [Line<'a>]>, ParseError> {
    let is_empty = |line: &Line<'_>| line.raw().is_empty();
    let columns = width(lines);
    let first = lines.iter().position(|line| !is_empty(line)).unwrap_or(0);
    let last = lines.iter().rposition(|line| !is_empty(line)).unwrap_or(0);
    let inner = &lines[first..=last];
    let rows = inner.iter().filter(|line| !is_empty(line)).count();
    let may_be_stripped = !inner.iter().any(|line| line.raw().ends_with(' '));
    let is_double_spaced = rows > 2 && inner.iter().skip(1).step_by(2).all(is_empty);
    let are_squares = if is_double_spaced {
        rows == columns
    } else {
        inner.split(is_empty).all(|grid| grid.len() == width(grid))
    };
    let doubtful = match inner.iter().find(|line| is_empty(line)) {
        _ if are_squares => None,
        Some(gap) => (may_be_stripped || [rows, inner.len()].contains(&columns)).then_some(gap),
        None => (lines.iter().find(|line| is_empty(line)))
            .filter(|_| may_be_stripped && (rows..=lines.len()).contains(&columns)),
    };
    if let Some(line) = doubtful {
        return Err(line.error(BLANK_OR_WHITE));
    }
    if is_double_spaced {
        lines.retain(|line| !is_empty(line));
    }
    Ok(lines.split(is_empty).filter(|grid| !grid.is_empty()))
}

/// The length of the longest line, spaces and all.
fn width(lines: &[Line<'_>]) -> usize {
    let lengths = lines.iter().map(|line| line.raw().chars().count());
    lengths.max().unwrap_or(0)
}

fn has_white_character(lines: &[Line<'_>]) -> bool {
    (lines.iter()).any(|&line| line.raw().contains(WHITES) && !is_table_rule(line))
}

/// Where no character is a white cell, empty fields are, and those at the edges would be lost.
pub(super) fn refuse_empty_fields(lines: &[Line<'_>]) -> Result<(), ParseError> {
    let has_empty_field = |line: &&Line<'_>| {
        let is_empty = |field: &str| field.trim().trim_matches('"').is_empty();
        line.raw().contains(DELIMITERS) && line.raw().split(DELIMITERS).any(is_empty)
    };
    if has_white_character(lines) {
        return Ok(());
    }
    lines.iter().find(has_empty_field).map_or(Ok(()), |line| {
        Err(line.error(
            "a field is empty here, and may be a margin or a white cell: write `_` for white cells",
        ))
    })
}

/// The character that the line repeats, if it has no other.
fn repeated(line: Line<'_>) -> Option<char> {
    let (_, first) = line.cells().next()?;
    line.cells().all(|(_, c)| c == first).then_some(first)
}

/// Whether the line could be the one under the head of a Markdown table.
fn is_table_rule(line: Line<'_>) -> bool {
    line.raw().contains('|') && repeated(line) == Some('-')
}

/// A row that may be a ruled line: it repeats a sign that is not the grid's white cell.
fn ruled_line<'a>(rows: &[Line<'a>]) -> Option<Line<'a>> {
    let white_of = |row: &Line<'_>| row.raw().chars().find(|c| WHITES.contains(c));
    let mut mixed = rows.iter().filter(|&&row| repeated(row).is_none());
    let white =
        (mixed.find_map(white_of)).or_else(|| rows.iter().filter_map(white_of).find(|&c| c != '-'));
    let is_rule = |row: &Line<'_>| match repeated(*row) {
        Some('-') if rows.len() == 1 => true,
        Some('*') => row.cells().count() > 1,
        Some(sign) => WHITES.contains(&sign) && white.is_some_and(|white| white != sign),
        None => false,
    };
    let under_head = || rows.get(1).copied().filter(|&row| is_table_rule(row));
    rows.iter().copied().find(is_rule).or_else(under_head)
}

/// The start of the second grid, if all are of one width but not one height, and together make a
/// square or one is a single row.
fn after_stray_gap<'a>(grids: &[&[Line<'a>]]) -> Option<Line<'a>> {
    let second = grids.get(1)?[0];
    let heights = || grids.iter().map(|rows| rows.len());
    let is_one_board = (grids.iter().all(|rows| rows[0].is_shaped_like(second)))
        && heights().min() != heights().max()
        && (heights().sum::<usize>() == second.cells().count() || heights().min() == Some(1));
    is_one_board.then_some(second)
}

fn size_of_grid(rows: &[Line<'_>], columns: usize) -> Result<Size, ParseError> {
    Puzzle::area(rows.len(), columns).map_err(|error| rows[0].error_at(1, error))?;
    Ok(Size {
        rows: rows.len(),
        columns,
    })
}

/// Reads a grid in which every cell has a character.
fn read_grid(rows: &[Line<'_>]) -> Entry {
    let size = size_of_grid(rows, rows[0].cells().count())?;
    refuse_empty_fields(rows)?;
    if let Some(line) = ruled_line(rows) {
        return Err(line.error(
            "this may be a ruled line or a row: take it out, or write `_` for every white cell",
        ));
    }
    let position = PLAIN.read(size, rows[0], rows)?;
    let is_spaced = |row: &&Line<'_>| row.raw().contains(' ') && !row.raw().contains(DELIMITERS);
    match rows.iter().find(is_spaced) {
        Some(row) if !has_white_character(rows) => Err(row.error(
            "the spaces here may part the cells or be white cells: write `_` for white cells",
        )),
        _ => Ok(position),
    }
}

/// Reads a grid whose white cells are spaces.
fn read_spaced(rows: &[Line<'_>]) -> Entry {
    let columns = width(rows);
    let size = size_of_grid(rows, columns)?;
    // Stray spaces at either end of the lines would pass for a white column.
    let is_blank = |column: &usize| {
        (rows.iter()).all(|line| line.raw().chars().nth(column - 1).is_none_or(|c| c == ' '))
    };
    if let Some(column) = [columns, 1]
        .into_iter()
        .find(is_blank)
        .filter(|_| columns != rows.len())
    {
        let message = "this column is all spaces: take them off, or write `_` for white cells";
        return Err(rows[0].error_at(column, message));
    }
    let is_short = |line: &&Line<'_>| line.raw().chars().count() < columns;
    if let [line] = rows.iter().filter(is_short).collect::<Vec<_>>()[..]
        && line.is_blank()
    {
        return Err(line.error(BLANK_OR_WHITE));
    }
    // Editors strip the spaces at the end of a line, so a short row is white to the end.
    PLAIN.read_cells(size, rows[0], rows, |line| {
        (1..=columns)
            .zip(line.raw().chars().chain(std::iter::repeat(' ')))
            .collect()
    })
}
