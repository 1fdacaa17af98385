//! A game in progress.

use search_core::Play;

use super::Puzzle;

/// Repaints a region, and all that has fused with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    /// The region to tap, by its number at the start.
    pub region: usize,
    /// Its new color.
    pub color: usize,
}

/// Why a move, or a list of moves, was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The puzzle has no such region.
    #[error("there is no region {}", .0.region)]
    NoSuchRegion(Move),
    /// The color is neither in the palette nor on the board at the start.
    #[error("there is no color {}", .0.color)]
    NoSuchColor(Move),
    /// The region has that color already.
    #[error("region {} already has color {}", .0.region, .0.color)]
    NoChange(Move),
    /// The moves are legal, but do not solve the puzzle.
    #[error("the moves leave {colors} colors")]
    Unfinished {
        /// The number of colors left.
        colors: usize,
    },
}

/// A puzzle being played.
///
/// ```
/// use kami::{Move, Position, Puzzle};
///
/// let mut position = Position::new(&Puzzle::new([0, 1, 0], [[0, 1], [1, 2]])?);
/// position.apply(Move { region: 1, color: 0 })?;
/// assert!(position.is_solved());
/// position.undo();
/// assert_eq!(position.current().colors(), [0, 1, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    now: Puzzle,
    starting_colors: Vec<usize>,
    starting_limit: Option<u32>,
    moves: Vec<Move>,
    /// For each move, the regions that it repainted and the color that they had.
    repainted: Vec<(Vec<usize>, usize)>,
}

impl Play for Position {
    type Puzzle = Puzzle;
    type Move = Move;
    type Error = MoveError;

    fn start(puzzle: &Puzzle) -> Self {
        Self::new(puzzle)
    }

    fn apply(&mut self, step: Move) -> Result<(), MoveError> {
        self.apply(step)
    }

    fn undo(&mut self) -> Option<Move> {
        self.undo()
    }

    fn moves(&self) -> &[Move] {
        self.moves()
    }

    fn is_solved(&self) -> bool {
        self.is_solved()
    }
}

impl Position {
    /// The puzzle before any move.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            now: puzzle.clone(),
            starting_colors: puzzle.distinct_colors(),
            starting_limit: puzzle.move_limit(),
            moves: Vec::new(),
            repainted: Vec::new(),
        }
    }

    /// The puzzle with these moves made.
    ///
    /// # Errors
    /// If the rules refuse a move.
    pub fn with_moves(
        puzzle: &Puzzle,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, MoveError> {
        Self::replay(puzzle, moves)
    }

    /// The board as it now is. Regions keep their numbers, and the move limit is what is left.
    pub fn current(&self) -> &Puzzle {
        &self.now
    }

    /// The moves made so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether every region has the same color.
    pub fn is_solved(&self) -> bool {
        self.now.colors.windows(2).all(|pair| pair[0] == pair[1])
    }

    /// `region` and all that has fused with it: what a tap on it would repaint.
    pub fn patch(&self, region: usize) -> Vec<usize> {
        let colors = &self.now.colors;
        let Some(&color) = colors.get(region) else {
            return Vec::new();
        };
        let mut seen = vec![false; colors.len()];
        seen[region] = true;
        let mut patch = vec![region];
        let mut done = 0;
        while let Some(&member) = patch.get(done) {
            done += 1;
            for &other in self.now.neighbors(member) {
                if colors[other] == color && !std::mem::replace(&mut seen[other], true) {
                    patch.push(other);
                }
            }
        }
        patch
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If there is no such region or color, or the move would change nothing.
    pub fn apply(&mut self, step: Move) -> Result<(), MoveError> {
        let &old = (self.now.colors.get(step.region)).ok_or(MoveError::NoSuchRegion(step))?;
        if step.color >= self.now.palette().len() && !self.starting_colors.contains(&step.color) {
            return Err(MoveError::NoSuchColor(step));
        }
        if step.color == old {
            return Err(MoveError::NoChange(step));
        }
        let patch = self.patch(step.region);
        self.moves.push(step);
        self.paint(&patch, step.color);
        self.repainted.push((patch, old));
        Ok(())
    }

    /// Makes a move that cannot be undone. The record for undoing a long game on a large board would
    /// take memory quadratic in its size.
    pub(crate) fn apply_for_good(&mut self, step: Move) -> Result<(), MoveError> {
        self.apply(step).map(|()| self.repainted.clear())
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let (patch, old) = self.repainted.pop()?;
        let step = self.moves.pop();
        self.paint(&patch, old);
        step
    }

    fn paint(&mut self, patch: &[usize], color: usize) {
        for &region in patch {
            self.now.colors[region] = color;
        }
        let made = self.moves.len() as u32;
        self.now.move_limit = self.starting_limit.map(|limit| limit.saturating_sub(made));
    }
}
