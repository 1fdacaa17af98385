//! Rows in which a gap may stand for a cell. To skip it would shift the cells after it.

use crate::{Line, ParseError};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Checks that each field in the rows of a spreadsheet holds one cell. Empty columns to the left or
/// right of all the cells mean nothing.
///
/// ```
/// use puzzle_io::{lines, check_fields};
///
/// assert!(check_fields(lines(",a,b,\n,b,a,")).is_ok());
/// assert_eq!(check_fields(lines("a,,b")).unwrap_err().column(), Some(3));
/// ```
///
/// # Errors
/// At the first field that is empty, or has several characters.
#[doc(hidden)]
pub fn check_fields<'a>(rows: impl IntoIterator<Item = Line<'a>>) -> Result<(), ParseError> {
    const EMPTY: &str = "a field is empty here: every cell needs a character, empty cells too";
    let mut first: Option<(Line<'a>, usize)> = None;
    for row in rows.into_iter().filter(|row| !row.is_blank()) {
        let (raw, text) = (row.raw(), row.text());
        let margin = &raw[..text.as_ptr().addr() - raw.as_ptr().addr()];
        // Where tabs do not part the cells, they are only indentation.
        let delimiter = text.chars().find(|c| DELIMITERS.contains(c));
        let skipped = delimiter.map_or(0, |delimiter| margin.matches(delimiter).count());
        let (first_row, usual) = *first.get_or_insert((row, skipped));
        if skipped != usual {
            return Err(if skipped > usual { row } else { first_row }.error_at(1, EMPTY));
        }
        let Some(delimiter) = delimiter else { continue };
        let mut column = margin.chars().count() + 1;
        for field in text.split(delimiter) {
            let cell = field.trim_matches(|c: char| c.is_whitespace() || c == '"');
            if cell.is_empty() {
                return Err(row.error_at(column, EMPTY));
            }
            if cell.chars().nth(1).is_some() {
                let message = format!("`{cell:.20}` is not a cell: each field holds one character");
                return Err(row.error_at(column, message));
            }
            column += field.chars().count() + 1;
        }
    }
    Ok(())
}

/// Checks that spaces do no more than indent the rows alike and part their cells evenly. It is for
/// boards with empty cells, which people may draw as spaces.
///
/// ```
/// use puzzle_io::{lines, check_spacing};
///
/// assert!(check_spacing(lines("  # #\n  # #")).is_ok());
/// assert_eq!(check_spacing(lines("##\n ##")).unwrap_err().line(), Some(2));
/// ```
///
/// # Errors
/// At the first cell that is out of step.
#[doc(hidden)]
pub fn check_spacing<'a>(rows: impl IntoIterator<Item = Line<'a>>) -> Result<(), ParseError> {
    let (mut start, mut step) = (None, None);
    for row in rows
        .into_iter()
        .filter(|row| !row.text().contains(DELIMITERS))
    {
        let mut previous = None;
        for (column, _) in row.cells() {
            let due = match previous.replace(column) {
                None => *start.get_or_insert(column),
                Some(previous) => previous + *step.get_or_insert(column - previous),
            };
            if column != due {
                let message =
                    "the spaces are uneven here: line the rows up, and write `.` for an empty cell";
                return Err(row.error_at(column.min(due), message));
            }
        }
    }
    Ok(())
}
