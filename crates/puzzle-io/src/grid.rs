//! Grids of one-character cells.

use crate::{Line, ParseError, check_fields};

/// No puzzle takes more than 4,096 by 4,096.
const MAX_CELLS: usize = 1 << 24;

/// A rectangle of cells, read from one character each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CharGrid<T> {
    columns: usize,
    cells: Vec<T>,
}

impl<T> CharGrid<T> {
    /// Reads a row from each line that is not blank. [Separators](Line::cells) between cells are
    /// skipped. `cell` gives a character's meaning, and `expected` lists the characters that have
    /// one, for the error message.
    ///
    /// ```
    /// use puzzle_io::{CharGrid, lines};
    ///
    /// let error = CharGrid::parse(lines("12\n3x"), |c| c.to_digit(10), "a digit").unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 2: `x` is not a cell; expected a digit");
    /// ```
    ///
    /// # Errors
    /// If a character has no meaning, a spreadsheet's field is not one cell, the rows differ in
    /// length, or there is no row or there are over 2²⁴ cells.
    pub fn parse<'a>(
        lines: impl IntoIterator<Item = Line<'a>, IntoIter: Clone>,
        mut cell: impl FnMut(char) -> Option<T>,
        expected: &str,
    ) -> Result<Self, ParseError> {
        let lines = lines.into_iter();
        check_fields(lines.clone())?;
        let mut cells = Vec::new();
        let mut first_row: Option<(usize, usize)> = None;
        for line in lines.filter(|line| !line.is_blank()) {
            let before = cells.len();
            for (column, c) in line.cells() {
                if cells.len() == MAX_CELLS {
                    return Err(
                        line.error(format_args!("the grid has more than {MAX_CELLS} cells"))
                    );
                }
                cells.push(cell(c).ok_or_else(|| {
                    let shown = c.escape_debug();
                    line.error_at(
                        column,
                        format!("`{shown}` is not a cell; expected {expected}"),
                    )
                })?);
            }
            let length = cells.len() - before;
            let (columns, first) = *first_row.get_or_insert((length, line.number()));
            if length != columns {
                let column = match line.cells().nth(columns) {
                    Some((surplus, _)) => surplus,
                    None => line.raw().trim_end().chars().count() + 1,
                };
                let message = format!(
                    "this row has {length} cells, but the row on line {first} has {columns}"
                );
                return Err(line.error_at(column, message));
            }
        }
        let (columns, _) = first_row.ok_or_else(|| ParseError::new("the grid has no rows"))?;
        Ok(Self { columns, cells })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The cells, row by row, by value.
    pub fn into_cells(self) -> Vec<T> {
        self.cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lines;

    fn digits(text: &str) -> Result<CharGrid<u32>, ParseError> {
        CharGrid::parse(lines(text), |c| c.to_digit(10), "a digit")
    }

    #[test]
    fn separators_and_blank_lines_mean_nothing() {
        let clean = digits("123\n456").unwrap();
        assert_eq!((clean.rows(), clean.columns()), (2, 3));
        for text in ["1 2 3 \r\n\r\n4\t5\t6", "\"1\",\"2\",\"3\"\n,,\n4;5;6;\n"] {
            assert_eq!(digits(text).unwrap(), clean);
        }
    }

    #[test]
    fn a_ragged_row_is_blamed_where_it_departs() {
        let place = |text| {
            digits(text)
                .map_err(|e| (e.line(), e.column()))
                .unwrap_err()
        };
        assert_eq!(place("12\n\n3 4 5"), (Some(3), Some(5)));
        assert_eq!(place("123\n45"), (Some(2), Some(3)));
        assert_eq!(place(" \n"), (None, None));
    }
}
