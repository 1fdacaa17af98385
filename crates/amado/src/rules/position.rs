//! A puzzle being played.

use search_core::Play;

use super::{Cell, Color, Direction, Puzzle};

/// Why a step, or a list of steps, was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// There is no tile that way.
    #[error("there is no tile {direction} from {from:#}")]
    Blocked {
        /// Where the cursor is.
        from: Cell,
        /// The step that was tried.
        direction: Direction,
    },
    /// The steps are legal, but do not reach the goal.
    #[error("the steps leave {wrong} of the tiles wrong")]
    Unfinished {
        /// The number of tiles that differ from the goal.
        wrong: usize,
    },
    /// The [`Game`](crate::Game) has been won or lost.
    #[error("the game is over")]
    GameOver,
}

/// A puzzle being played.
///
/// ```
/// use amado::{Direction, Position};
///
/// let mut position = Position::new(&"cursor 0 0 \n start \n ry \n goal \n rb".parse()?);
/// position.apply(Direction::Right)?;
/// assert!(position.is_solved());
/// assert_eq!(position.undo(), Some(Direction::Right));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    now: Puzzle,
    moves: Vec<Direction>,
    /// For each step, the cell that it left, and the color that the tile it entered had.
    before: Vec<(Cell, Color)>,
}

impl Play for Position {
    type Puzzle = Puzzle;
    type Move = Direction;
    type Error = MoveError;

    fn start(puzzle: &Puzzle) -> Self {
        Self::new(puzzle)
    }

    fn apply(&mut self, step: Direction) -> Result<(), MoveError> {
        self.apply(step)
    }

    fn undo(&mut self) -> Option<Direction> {
        self.undo()
    }

    fn moves(&self) -> &[Direction] {
        self.moves()
    }

    fn is_solved(&self) -> bool {
        self.is_solved()
    }
}

impl Position {
    /// The puzzle before any step.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            now: puzzle.clone(),
            moves: Vec::new(),
            before: Vec::new(),
        }
    }

    /// The puzzle with these moves made.
    ///
    /// # Errors
    /// If the rules refuse a move.
    pub fn with_moves(
        puzzle: &Puzzle,
        moves: impl IntoIterator<Item = Direction>,
    ) -> Result<Self, MoveError> {
        Self::replay(puzzle, moves)
    }

    /// The board as it now is.
    pub fn current(&self) -> &Puzzle {
        &self.now
    }

    /// The steps made so far.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// Whether every tile matches the goal.
    pub fn is_solved(&self) -> bool {
        self.now.wrong_tiles() == 0
    }

    /// Makes a step.
    ///
    /// # Errors
    /// If there is no tile that way. That does not count as a move.
    pub fn apply(&mut self, direction: Direction) -> Result<(), MoveError> {
        let from = self.now.cursor;
        let step = || {
            let to = direction.step_from(from)?;
            Some((to, self.now.color_at(from)?, self.now.color_at(to)?))
        };
        let (to, left, entered) = step().ok_or(MoveError::Blocked { from, direction })?;
        self.now.set_color(to, entered.entered_from(left));
        self.now.cursor = to;
        self.moves.push(direction);
        self.before.push((from, entered));
        Ok(())
    }

    /// Takes back the last step and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Direction> {
        let (from, color) = self.before.pop()?;
        self.now.set_color(self.now.cursor, color);
        self.now.cursor = from;
        self.moves.pop()
    }
}
