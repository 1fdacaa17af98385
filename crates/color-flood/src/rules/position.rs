//! A game in progress.

use std::sync::OnceLock;

use search_core::Play;

use super::{Cell, Color, Puzzle};

/// Why some moves are not a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The color's number is not below [`Puzzle::MAX_COLORS`].
    #[error("move {number}: there is no color {color}")]
    NoSuchColor {
        /// The move's place, from 1.
        number: usize,
        /// The color.
        color: Color,
    },
    /// The flood has that color already.
    #[error("move {number}: the flood has color {color} already")]
    SameColor {
        /// The move's place, from 1.
        number: usize,
        /// The color.
        color: Color,
    },
    /// The moves leave more than one color.
    #[error("the moves do not flood the whole board; cells left: {cells}")]
    Unfinished {
        /// The cells outside the flood.
        cells: usize,
    },
}

/// A puzzle and the moves made on it so far.
///
/// ```
/// use color_flood::{Position, Puzzle};
///
/// let mut position = Position::new(&Puzzle::new([[0, 1], [1, 2]])?);
/// position.apply(1)?;
/// position.apply(2)?;
/// assert!(position.is_solved());
/// assert_eq!((position.undo(), position.flooded()), (Some(2), 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    initial: Puzzle,
    moves: Vec<Color>,
    flooded: usize,
    standings: Vec<Standing>,
    /// For each color, its cells that touch the flood.
    shore: Vec<Vec<usize>>,
    /// Painted only when it is asked for, so that a move costs only the cells that it gains.
    current: OnceLock<Puzzle>,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.initial == other.initial && self.moves == other.moves
    }
}

impl Eq for Position {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    Dry,
    Shore,
    Flooded,
}

impl Play for Position {
    type Puzzle = Puzzle;
    type Move = Color;
    type Error = MoveError;

    fn start(puzzle: &Puzzle) -> Self {
        Self::new(puzzle)
    }

    fn apply(&mut self, step: Color) -> Result<(), MoveError> {
        self.apply(step)
    }

    fn undo(&mut self) -> Option<Color> {
        self.undo()
    }

    fn moves(&self) -> &[Color] {
        self.moves()
    }

    fn is_solved(&self) -> bool {
        self.is_solved()
    }
}

impl Position {
    /// The position before any move.
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut position = Self {
            initial: puzzle.clone(),
            moves: Vec::new(),
            flooded: 0,
            standings: vec![Standing::Dry; puzzle.cells.len()],
            shore: vec![Vec::new(); Puzzle::MAX_COLORS],
            current: OnceLock::new(),
        };
        let color = position.color();
        position.shore[usize::from(color)].push(puzzle.index(puzzle.start()));
        position.standings[puzzle.index(puzzle.start())] = Standing::Shore;
        position.spread(color);
        position
    }

    /// The puzzle with these moves made.
    ///
    /// # Errors
    /// If the rules refuse a move.
    pub fn with_moves(
        puzzle: &Puzzle,
        moves: impl IntoIterator<Item = Color>,
    ) -> Result<Self, MoveError> {
        Self::replay(puzzle, moves)
    }

    /// Repaints the flood, which takes in its neighbors of that color.
    ///
    /// # Errors
    /// If there is no such color, or the flood has it already. The position is then unchanged.
    pub fn apply(&mut self, color: Color) -> Result<(), MoveError> {
        let number = self.moves.len() + 1;
        if usize::from(color) >= Puzzle::MAX_COLORS {
            return Err(MoveError::NoSuchColor { number, color });
        }
        if color == self.color() {
            return Err(MoveError::SameColor { number, color });
        }
        self.current.take();
        self.moves.push(color);
        self.spread(color);
        Ok(())
    }

    fn spread(&mut self, color: Color) {
        let (columns, cells) = (self.initial.columns(), &self.initial.cells);
        while let Some(index) = self.shore[usize::from(color)].pop() {
            self.standings[index] = Standing::Flooded;
            self.flooded += 1;
            let column = index % columns;
            let neighbors = [
                index.checked_sub(columns),
                (column > 0).then(|| index - 1),
                (column + 1 < columns).then_some(index + 1),
                (index + columns < cells.len()).then_some(index + columns),
            ];
            for next in neighbors.into_iter().flatten() {
                if self.standings[next] == Standing::Dry {
                    self.standings[next] = Standing::Shore;
                    self.shore[usize::from(cells[next])].push(next);
                }
            }
        }
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Color> {
        let last = self.moves.pop()?;
        let moves = std::mem::take(&mut self.moves);
        *self = Self::new(&self.initial);
        for &color in &moves {
            self.spread(color);
        }
        self.moves = moves;
        Some(last)
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Color] {
        &self.moves
    }

    /// The color of the flood.
    pub fn color(&self) -> Color {
        let at_first = self.initial.cells[self.initial.index(self.initial.start())];
        self.moves.last().copied().unwrap_or(at_first)
    }

    /// The number of cells in the flood.
    pub fn flooded(&self) -> usize {
        self.flooded
    }

    /// Whether `cell` is in the flood.
    pub fn is_flooded(&self, cell: Cell) -> bool {
        self.initial.color_at(cell).is_some()
            && self.standings[self.initial.index(cell)] == Standing::Flooded
    }

    /// A cell of `color` that touches the flood, if playing that color would gain any.
    pub fn touching(&self, color: Color) -> Option<Cell> {
        let index = self.shore.get(usize::from(color))?.first()?;
        Some(self.initial.cell(*index))
    }

    /// Whether the board has one color.
    pub fn is_solved(&self) -> bool {
        self.flooded == self.standings.len()
    }

    /// The board as it is now, with what is left of the move limit.
    pub fn current(&self) -> &Puzzle {
        self.current.get_or_init(|| self.painted())
    }

    fn painted(&self) -> Puzzle {
        let (mut puzzle, color) = (self.initial.clone(), self.color());
        for (cell, &standing) in puzzle.cells.iter_mut().zip(&self.standings) {
            if standing == Standing::Flooded {
                *cell = color;
            }
        }
        let limit = puzzle
            .move_limit()
            .map(|limit| limit.saturating_sub(self.moves.len() as u32));
        puzzle.with_move_limit(limit)
    }
}
