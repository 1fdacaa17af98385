//! The forms that serde reads, which are then validated like any other input.

use super::{Move, MoveError, Position, Puzzle, PuzzleError, Tile};

#[derive(serde::Deserialize)]
pub(super) struct StoredPuzzle {
    rows: usize,
    columns: usize,
    tiles: Vec<Tile>,
}

impl TryFrom<StoredPuzzle> for Puzzle {
    type Error = PuzzleError;

    fn try_from(stored: StoredPuzzle) -> Result<Self, PuzzleError> {
        Self::new(stored.rows, stored.columns, stored.tiles)
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct StoredPosition {
    puzzle: Puzzle,
    moves: Vec<Move>,
}

impl From<Position> for StoredPosition {
    fn from(position: Position) -> Self {
        Self {
            puzzle: position.puzzle().clone(),
            moves: position.moves().to_vec(),
        }
    }
}

impl TryFrom<StoredPosition> for Position {
    type Error = MoveError;

    fn try_from(stored: StoredPosition) -> Result<Self, MoveError> {
        Self::with_moves(&stored.puzzle, stored.moves)
    }
}
