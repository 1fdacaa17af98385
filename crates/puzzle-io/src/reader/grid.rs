//! A rectangle of cells, and the checks that make it one.

use std::fmt::Display;

use super::grammar::Frame;
use super::row::{Shape, Spelling};
use super::{Grammar, Setting, Span, Warning, spacing};
use crate::{Line, ParseError};

/// No puzzle takes more than 4,096 by 4,096.
const MAX_CELLS: usize = 1 << 24;

/// A rectangle of cells that are all in the alphabet, with the settings above it.
#[derive(Clone, Debug)]
pub struct Grid<'a> {
    /// One line may hold several rows.
    lines: Vec<Span<'a>>,
    spelling: Spelling,
    rows: usize,
    columns: usize,
    pub(super) settings: Vec<Setting<'a>>,
    pub(super) warnings: Vec<Warning>,
}

/// The lines of a grid, before they are checked.
#[derive(Clone, Default)]
pub(super) struct Block<'a> {
    pub(super) rows: Vec<Span<'a>>,
    /// The blank lines that touch the rows.
    pub(super) around: Vec<Line<'a>>,
    /// The line that says that a grid follows, if any does.
    pub(super) header: Option<Line<'a>>,
    pub(super) size: Option<(usize, usize)>,
    /// Whether spaces are cells.
    pub(super) is_verbatim: bool,
    pub(super) warnings: Vec<Warning>,
}

impl<'a> Block<'a> {
    /// There must be a row.
    pub(super) fn into_grid(mut self, grammar: &Grammar) -> Result<Grid<'a>, ParseError> {
        let spelling = self.spelling(grammar)?;
        let width = |row: &Span<'_>| spelling.cells(row.text()).count();
        let columns = match self.size {
            Some((_, columns)) => columns,
            None if self.is_verbatim => self.rows.iter().map(width).max().unwrap_or(0),
            None => width(&self.rows[0]),
        };
        if columns.saturating_mul(self.rows.len()) > MAX_CELLS {
            return Err(
                self.rows[0].error(format_args!("the grid has more than {MAX_CELLS} cells"))
            );
        }
        if self.is_verbatim {
            self.check_spaces(columns, grammar)?;
        } else {
            self.check_gaps(grammar)?;
            self.check_widths(spelling, columns)?;
        }
        if let Some((rows, _)) = self.size.filter(|&(rows, _)| rows != self.rows.len()) {
            let surplus = self.rows.get(rows).copied();
            let blamed = surplus
                .or(self.header.map(Line::span))
                .unwrap_or(self.rows[0]);
            let (found, noun) = (self.rows.len(), if rows == 1 { "row" } else { "rows" });
            return Err(blamed.error(format_args!(
                "the size says {rows} {noun}, but the grid has {found}"
            )));
        }
        Ok(Grid {
            rows: self.rows.len(),
            columns,
            lines: self.rows,
            spelling,
            settings: Vec::new(),
            warnings: self.warnings,
        })
    }

    /// How the rows are spelled, or what keeps one of them from being a row.
    fn spelling(&self, grammar: &Grammar) -> Result<Spelling, ParseError> {
        let spellings: Vec<_> = self
            .rows
            .iter()
            .map(|&row| Spelling::of(row, grammar))
            .collect();
        let sound = spellings
            .iter()
            .position(Option::is_some)
            .map(|index| self.rows[index]);
        let faulty = spellings
            .iter()
            .position(Option::is_none)
            .map(|index| self.rows[index]);
        if let Some(row) = faulty.filter(|row| row.line().is_comment() && !grammar.is_cell('#')) {
            return Err(row.line().error("this may be a comment or a row: `#` is no cell, so mend the row or reword the comment"));
        }
        if !self.is_verbatim {
            spacing::check_fields(&self.rows, grammar)?;
        }
        match faulty {
            Some(row) => Err(fault(row, sound, grammar)),
            None if self.is_verbatim => Ok(Spelling::Verbatim),
            None if spellings.contains(&Some(Spelling::Words)) => Ok(Spelling::Words),
            None => Ok(Spelling::Symbols),
        }
    }

    fn check_widths(&self, spelling: Spelling, columns: usize) -> Result<(), ParseError> {
        for &row in &self.rows {
            let mut cells = spelling.cells(row.text());
            let found = cells.clone().count();
            if found != columns {
                let message =
                    format!("this row has {found} cells, but the board is {columns} wide");
                return Err(cells
                    .nth(columns)
                    .map_or(row.end(), |surplus| row.part(surplus))
                    .error(message));
            }
        }
        Ok(())
    }

    fn check_spaces(&mut self, columns: usize, grammar: &Grammar) -> Result<(), ParseError> {
        if grammar.frame == Frame::Ragged {
            return Ok(());
        }
        spacing::check_edges(&self.rows, columns, &self.around, grammar)?;
        let rows = self.rows.len();
        self.warnings.extend((rows != columns).then(|| {
            let doubt = format!("the spaces were taken as empty cells, which gives {rows} rows of {columns}; if that is wrong, {}", grammar.advice());
            self.rows[0].line().warning(doubt)
        }));
        Ok(())
    }

    /// Checks that no gap could be an empty cell, and that no row of empty cells could be a ruled line.
    fn check_gaps(&self, grammar: &Grammar) -> Result<(), ParseError> {
        if grammar.empty.is_empty() || self.size.is_some() {
            return Ok(());
        }
        let repeated = |row: &Span<'_>| {
            let first = row.symbols().next()?;
            row.symbols().all(|c| c == first).then_some(first)
        };
        let is_table_rule =
            |row: &Span<'_>| row.line().raw().contains('|') && repeated(row) == Some('-');
        let empty_of = |row: &Span<'_>| row.symbols().find(|&c| grammar.is_empty(c));
        let mut cells = self.rows.iter().filter(|row| !is_table_rule(row));
        let mixed = cells
            .clone()
            .filter(|row| repeated(row).is_none())
            .find_map(empty_of);
        let usual = mixed.or_else(|| cells.clone().filter_map(empty_of).find(|&c| c != '-'));
        if !cells.any(|row| empty_of(row).is_some()) {
            spacing::check_gaps(&self.rows, &self.around, self.header, grammar)?;
        }
        let is_ruled = |(index, row): &(usize, &Span<'_>)| match repeated(row) {
            Some('-') if *index == 1 && is_table_rule(row) => true,
            Some('*') => {
                grammar.frame != Frame::Cropped
                    && row.text().len() > 1
                    && self
                        .rows
                        .iter()
                        .filter(|row| row.text().contains('*'))
                        .nth(1)
                        .is_none()
            }
            Some(sign)
                if sign == '-' || grammar.is_empty(sign) && grammar.frame != Frame::Cropped =>
            {
                usual.is_some_and(|usual| usual != sign)
            }
            _ => false,
        };
        match self.rows.iter().enumerate().find(is_ruled) {
            Some((_, row)) => Err(row.line().error(format!(
                "this may be a ruled line or a row: take it out, or {}",
                grammar.advice()
            ))),
            None => Ok(()),
        }
    }
}

/// Why `row` is not one. `sound` is a row of the same grid that is.
fn fault(row: Span<'_>, sound: Option<Span<'_>>, grammar: &Grammar) -> ParseError {
    let (own, usual) = (Shape::of(row), sound.map(Shape::of));
    let has_more_words = usual.is_some_and(|usual| {
        own.symbols > usual.symbols && (own.words > usual.words || row.text().contains(':'))
    });
    if has_more_words && row.text().contains(char::is_alphabetic) {
        return row.line().error("this seems to be a row with a label or a remark: leave only its cells, or put `# ` before a title");
    }
    let strange = row
        .chars()
        .find(|&(c, _)| !crate::line::is_separator(c) && !grammar.is_cell(c));
    let word = || {
        row.words()
            .find(|&word| !super::row::is_one_cell(word, grammar))
    };
    let blamed = strange.map(|(_, at)| at).or_else(word).unwrap_or(row);
    let shown = blamed.text().chars().take(20).collect::<String>();
    blamed.error(format_args!(
        "`{}` is not a cell; expected {}",
        shown.escape_debug(),
        grammar.expected
    ))
}

impl<'a> Grid<'a> {
    /// Takes a grid of one line for so many rows, which must divide it.
    pub(super) fn folded(self, rows: usize) -> Self {
        let columns = self.columns / rows;
        Self {
            rows,
            columns,
            ..self
        }
    }

    pub(super) fn is_verbatim(&self) -> bool {
        self.spelling == Spelling::Verbatim
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether the whole board was written on one line, though it has several rows.
    pub fn is_one_line(&self) -> bool {
        self.lines.len() < self.rows
    }

    /// The settings, in order.
    pub fn settings(&self) -> &[Setting<'a>] {
        &self.settings
    }

    /// The last setting that has this keyword.
    pub fn setting(&self, keyword: &str) -> Option<Setting<'a>> {
        self.settings
            .iter()
            .copied()
            .rfind(|setting| setting.keyword() == keyword)
    }

    /// The text of each cell, row by row: a character, or a [named cell](Grammar::named_cells).
    pub fn cells(&self) -> impl Iterator<Item = &'a str> + Clone {
        let (spelling, width) = (self.spelling, self.rows * self.columns / self.lines.len());
        let padded = move |line: &Span<'a>| {
            spelling
                .cells(line.text())
                .chain(std::iter::repeat(" "))
                .take(width)
        };
        self.lines.iter().flat_map(padded)
    }

    /// The first character of each [cell](Self::cells).
    pub fn symbols(&self) -> impl Iterator<Item = char> + Clone {
        self.cells().filter_map(|cell| cell.chars().next())
    }

    /// The line of the first row.
    pub fn line(&self) -> Line<'a> {
        self.lines[0].line()
    }

    /// The place of the cell that has this index in [`cells`](Self::cells), or of the last.
    pub fn span(&self, index: usize) -> Span<'a> {
        let width = self.rows * self.columns / self.lines.len();
        let line = self.lines[(index / width).min(self.lines.len() - 1)];
        let cell = self.spelling.cells(line.text()).nth(index % width);
        cell.map_or(line.end(), |cell| line.part(cell))
    }

    /// An error about the cell that has this index in [`cells`](Self::cells).
    pub fn error_at(&self, index: usize, message: impl Display) -> ParseError {
        self.span(index).error(message)
    }
}
