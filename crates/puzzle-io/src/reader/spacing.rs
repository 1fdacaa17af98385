//! Gaps that may stand for cells. To skip one would shift the cells after it.

use super::grammar::Frame;
use super::{Grammar, Span};
use crate::{Line, ParseError};

pub(super) const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// What parts the fields of a spreadsheet's row, if it is one.
fn delimiter(row: Span<'_>) -> Option<char> {
    let text = row.text().trim_matches(crate::line::is_separator);
    text.chars().find(|c| DELIMITERS.contains(c))
}

/// The empty fields before a line's first cell.
fn margin(line: Line<'_>, delimiter: char) -> usize {
    line.span().before().matches(delimiter).count()
}

/// Checks that each field of a spreadsheet holds one cell. Empty columns to the left or right of all
/// the cells mean nothing.
pub(super) fn check_fields(rows: &[Span<'_>], grammar: &Grammar) -> Result<(), ParseError> {
    const EMPTY: &str = "a field is empty here: every cell needs a character, empty cells too";
    let skipped =
        |row: Span<'_>| delimiter(row).map_or(0, |delimiter| margin(row.line(), delimiter));
    let usual = skipped(rows[0]);
    for &row in rows {
        if skipped(row) != usual {
            let wider = if skipped(row) > usual { row } else { rows[0] };
            return Err(wider.line().error_at(1, EMPTY));
        }
        let Some(delimiter) = delimiter(row) else {
            continue;
        };
        // Where the size is known, bars may part groups of cells, as Sudoku's boxes are.
        let may_group = delimiter == '|' && grammar.fixed_size().is_some();
        // A label that was taken off leaves its delimiter behind.
        let text = row.text().trim_end_matches(crate::line::is_separator);
        let fields = text.split(delimiter).skip(usize::from(
            text.trim_start_matches([' ', '"']).starts_with(delimiter),
        ));
        for field in fields {
            let cell = field.trim_matches(|c: char| c.is_whitespace() || c == '"');
            if cell.is_empty() {
                return Err(row.part(field).error(EMPTY));
            }
            if cell.chars().nth(1).is_some() && !may_group && !(grammar.is_named_cell)(cell) {
                let message = format!("`{cell:.20}` is not a cell: each field holds one character");
                return Err(row.part(field).error(message));
            }
        }
    }
    Ok(())
}

/// For a grid with no character for an empty cell, checks that no gap could be one. `around` are
/// the blank lines that touch it, and `header` the line that declares it.
pub(super) fn check_gaps(
    rows: &[Span<'_>],
    around: &[Line<'_>],
    header: Option<Line<'_>>,
    grammar: &Grammar,
) -> Result<(), ParseError> {
    let has_empty_field = |line: &Line<'_>| match (header, delimiter(rows[0])) {
        (None, _) => {
            (line.span().before().contains(DELIMITERS))
                || line.span().after().text().contains(DELIMITERS)
        }
        (Some(_), None) => false,
        (Some(_), Some(delimiter)) if line.is_blank() => line.raw().contains(delimiter),
        // A table's first bar is its border.
        (Some(header), Some(delimiter)) => {
            margin(*line, delimiter) > margin(header, delimiter).max(usize::from(delimiter == '|'))
        }
    };
    let lines = around
        .iter()
        .copied()
        .chain(rows.iter().map(|row| row.line()));
    if grammar.frame != Frame::Cropped
        && let Some(line) = lines
            .filter(has_empty_field)
            .min_by_key(|line| line.number())
    {
        let advice = grammar.advice();
        return Err(line.error(format!(
            "a field is empty here, and may be a margin or a cell: take it out, or {advice}"
        )));
    }
    check_evenness(rows, grammar)
}

/// Checks that spaces do no more than indent the rows alike and part their cells evenly.
fn check_evenness(rows: &[Span<'_>], grammar: &Grammar) -> Result<(), ParseError> {
    let (mut start, mut step) = (None, None);
    let is_plain = |row: &&Span<'_>| {
        delimiter(**row).is_none() && !row.words().any(|word| (grammar.is_named_cell)(word.text()))
    };
    for row in rows.iter().filter(is_plain) {
        let (mut previous, labeled) = (None, row.before().chars().count());
        for (column, _) in row.line().cells().filter(|&(column, _)| column > labeled) {
            let due = match previous.replace(column) {
                None => *start.get_or_insert(column),
                Some(previous) => previous + *step.get_or_insert(column - previous),
            };
            if column != due {
                let message = format!(
                    "the spaces are uneven here: line the rows up, and {}",
                    grammar.advice()
                );
                return Err(row.line().error_at(column.min(due), message));
            }
        }
    }
    Ok(())
}

/// Checks a grid whose empty cells are spaces. Nothing marks its edges, so unless it is square,
/// stray spaces would pass for a column, and an editor may have stripped a row to an empty line.
pub(super) fn check_edges(
    rows: &[Span<'_>],
    columns: usize,
    around: &[Line<'_>],
    grammar: &Grammar,
) -> Result<(), ParseError> {
    let advice = grammar.advice();
    let is_parted = |row: &Span<'_>| {
        let mut cells = row.text().trim_end().chars().enumerate();
        cells.all(|(index, c)| (c == ' ') == (index % 2 == 1))
    };
    if rows.iter().all(is_parted) && rows.iter().any(|row| row.words().nth(1).is_some()) {
        return Err(rows[0].line().error(format!(
            "the spaces here may part the cells or be empty cells: {advice}"
        )));
    }
    if rows.len() == columns {
        return Ok(());
    }
    let is_blank = |column: &usize| {
        rows.iter()
            .all(|row| row.text().chars().nth(column - 1).is_none_or(|c| c == ' '))
    };
    if let Some(column) = [columns, 1].into_iter().find(is_blank) {
        return Err(rows[0].line().error_at(
            column,
            format!("this column is all spaces: take them off, or {advice}"),
        ));
    }
    let is_stripped = !rows.iter().any(|row| row.text().ends_with(' '));
    let short_blank = rows
        .iter()
        .find(|row| row.line().is_blank() && row.text().len() < columns);
    let skipped = rows
        .windows(2)
        .find(|pair| pair[1].line().number() > pair[0].line().number() + 1);
    let missing = around
        .first()
        .filter(|_| is_stripped && (rows.len()..=rows.len() + around.len()).contains(&columns));
    let doubtful = (short_blank.map(|row| row.line().number()))
        .or(skipped
            .filter(|_| is_stripped)
            .map(|pair| pair[0].line().number() + 1))
        .or(missing.map(|line| line.number()));
    doubtful.map_or(Ok(()), |number| Err(blank_or_row(grammar).at_line(number)))
}

pub(super) fn blank_or_row(grammar: &Grammar) -> ParseError {
    ParseError::new(format!(
        "this may be a blank line or an empty row: take it out, or {}",
        grammar.advice()
    ))
}
