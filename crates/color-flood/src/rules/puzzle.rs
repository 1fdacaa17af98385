//! A validated board.

use puzzle_io::Rgb;

use super::{Cell, Color, MoveError, Position, Start};

/// Why some cells are not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// There is no cell.
    #[error("the board has no cells")]
    Empty,
    /// There are more than [`Puzzle::MAX_CELLS`].
    #[error("the board has more than {} cells", Puzzle::MAX_CELLS)]
    TooLarge,
    /// The rows differ in length.
    #[error("row {row} has {length} cells, but row 0 has {columns}")]
    Ragged {
        /// The row, from 0.
        row: usize,
        /// Its length.
        length: usize,
        /// The first row's length.
        columns: usize,
    },
    /// A color's number is not below [`Puzzle::MAX_COLORS`].
    #[error("there is no color {0}: colors run from 0 to 35")]
    NoSuchColor(Color),
    /// The start is not on the board.
    #[error(
        "the start ({start:#}) is outside the board of {rows} rows and {columns} columns, which are counted from 0"
    )]
    StartOutside {
        /// The start.
        start: Cell,
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        columns: usize,
    },
}

/// A rectangle of colored cells, and the cell at which the flood starts.
///
/// ```
/// use color_flood::{Puzzle, Start};
///
/// let puzzle = Puzzle::new([[0, 1, 0], [1, 2, 1], [0, 1, 0]])?.with_start(Start::Center)?;
/// puzzle.check(&[1, 0])?;
/// assert!(puzzle.check(&[1]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "super::stored::Stored", try_from = "super::stored::Stored")
)]
pub struct Puzzle {
    columns: usize,
    pub(super) cells: Vec<Color>,
    start: Cell,
    move_limit: Option<u32>,
    palette: Vec<Rgb>,
    /// What a text called each color, unless that was its usual symbol.
    pub(super) labels: Vec<String>,
}

impl Puzzle {
    /// The most colors: one for each digit and letter.
    pub const MAX_COLORS: usize = 36;
    /// The most cells, which is 4,096 by 4,096.
    pub const MAX_CELLS: usize = 1 << 24;

    /// The puzzle with these rows of colors, which starts at the top left.
    ///
    /// # Errors
    /// If there are no cells or too many, the rows differ in length, or a color is above 35.
    pub fn new(rows: impl IntoIterator<Item: AsRef<[Color]>>) -> Result<Self, PuzzleError> {
        let (mut cells, mut first_length) = (Vec::new(), None);
        for (row, colors) in rows.into_iter().enumerate() {
            let length = colors.as_ref().len();
            let columns = *first_length.get_or_insert(length);
            if length != columns {
                return Err(PuzzleError::Ragged {
                    row,
                    length,
                    columns,
                });
            }
            if cells.len() + length > Self::MAX_CELLS {
                return Err(PuzzleError::TooLarge);
            }
            cells.extend_from_slice(colors.as_ref());
        }
        let highest = *cells.iter().max().ok_or(PuzzleError::Empty)?;
        if usize::from(highest) >= Self::MAX_COLORS {
            return Err(PuzzleError::NoSuchColor(highest));
        }
        Ok(Self {
            columns: first_length.unwrap_or(1),
            cells,
            start: Cell::default(),
            move_limit: None,
            palette: Vec::new(),
            labels: Vec::new(),
        })
    }

    /// Moves the start to a [`Start`] or a [`Cell`].
    ///
    /// # Errors
    /// If that is outside the board.
    pub fn with_start(mut self, start: impl Into<Start>) -> Result<Self, PuzzleError> {
        let (rows, columns) = (self.rows(), self.columns);
        let start = start.into().cell(rows, columns);
        if self.color_at(start).is_none() {
            return Err(PuzzleError::StartOutside {
                start,
                rows,
                columns,
            });
        }
        self.start = start;
        Ok(self)
    }

    /// Sets the moves that the game allows. The solver finds the fewest whatever the limit.
    #[must_use]
    pub fn with_move_limit(mut self, limit: impl Into<Option<u32>>) -> Self {
        self.move_limit = limit.into();
        self
    }

    /// Sets how the colors look, from color 0 on.
    #[must_use]
    pub fn with_palette(mut self, palette: impl IntoIterator<Item = Rgb>) -> Self {
        self.palette = palette.into_iter().take(Self::MAX_COLORS).collect();
        self
    }

    /// Counts the colors from 1, as players do, if a [symbol](Self::symbol) is `0` and none is a sign
    /// or a capital: `0` becomes `1`, `9` becomes `a`, and so on. The [`Color`]s stay as they are.
    ///
    /// ```
    /// let puzzle = color_flood::Puzzle::new([[0, 1], [1, 2]])?.counted_from_one();
    /// assert_eq!(puzzle.spell(puzzle.colors()), "1223");
    /// # Ok::<(), color_flood::PuzzleError>(())
    /// ```
    #[must_use]
    pub fn counted_from_one(mut self) -> Self {
        let colors = 0..=self.cells.iter().copied().max().unwrap_or(0);
        let next = |color| {
            let symbol = Some(self.symbol(color)).filter(|symbol| !symbol.is_uppercase())?;
            char::from_digit(symbol.to_digit(36)? + 1, 36).map(String::from)
        };
        let labels: Option<Vec<String>> = colors.clone().map(next).collect();
        if let Some(labels) =
            labels.filter(|_| self.cells.iter().any(|&color| self.symbol(color) == '0'))
        {
            // The palette keeps the colors as they look, when the board is written and read again.
            self.palette = colors.map(|color| self.rgb(color)).collect();
            self.labels = labels;
        }
        self
    }

    /// The labels must differ from each other, and there must be one for each color.
    pub(crate) fn with_labels(mut self, labels: Vec<String>) -> Self {
        self.labels = labels;
        self
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.cells.len()).map(|index| self.cell(index))
    }

    /// The color of each cell, row by row.
    pub fn colors(&self) -> &[Color] {
        &self.cells
    }

    /// The color of `cell`, if it is on the board.
    pub fn color_at(&self, cell: Cell) -> Option<Color> {
        (cell.row < self.rows() && cell.column < self.columns).then(|| self.cells[self.index(cell)])
    }

    /// The cell at which the flood starts.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The moves that the game allows, if that is known.
    pub fn move_limit(&self) -> Option<u32> {
        self.move_limit
    }

    /// The colors on the board, lowest first.
    pub fn distinct_colors(&self) -> Vec<Color> {
        let present = self.cells.iter().fold(0_u64, |set, color| set | 1 << color);
        (0..Self::MAX_COLORS as Color)
            .filter(|color| present >> color & 1 == 1)
            .collect()
    }

    /// The colors that were [given](Self::with_palette), if any.
    pub fn palette(&self) -> &[Rgb] {
        &self.palette
    }

    /// How `color` looks: as given, or else from a palette that suits color-blind people.
    pub fn rgb(&self, color: Color) -> Rgb {
        let color = usize::from(color);
        self.palette
            .get(color)
            .copied()
            .unwrap_or_else(|| Rgb::palette(color))
    }

    /// The character that stands for `color`: the one that its text used, or else `0` to `9` and
    /// then `a` to `z`.
    pub fn symbol(&self, color: Color) -> char {
        let are_characters = self.labels.iter().all(|label| label.chars().count() == 1);
        let label = self
            .labels
            .get(usize::from(color))
            .filter(|_| are_characters);
        (label.and_then(|label| label.chars().next()))
            .or_else(|| char::from_digit(color.into(), 36))
            .unwrap_or('?')
    }

    /// A name for `color`: the word that its text used, or else an everyday one that no other
    /// color has.
    pub fn color_name(&self, color: Color) -> &str {
        match self.labels.get(usize::from(color)) {
            Some(label) if label.chars().count() > 1 => label,
            _ => Rgb::distinct_name(&self.palette, color.into()),
        }
    }

    /// The symbols of some moves, or of a row of cells.
    pub fn spell(&self, colors: &[Color]) -> String {
        colors.iter().map(|&color| self.symbol(color)).collect()
    }

    /// Replays `moves` by the rules. The move limit plays no part.
    ///
    /// # Errors
    /// If a move is not allowed, or if they leave more than one color.
    pub fn check(&self, moves: &[Color]) -> Result<(), MoveError> {
        let position = Position::with_moves(self, moves.iter().copied())?;
        match self.cells.len() - position.flooded() {
            0 => Ok(()),
            cells => Err(MoveError::Unfinished { cells }),
        }
    }

    /// The place of a cell in [`colors`](Self::colors).
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }

    /// The cell at a place in [`colors`](Self::colors).
    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }
}
