//! One more piece.

use crate::{Placement, Position, Solver, Status, Stop};

/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Hint {
    /// Put this piece down. The rest can then be placed too.
    Place(Placement),
    /// No way was found to finish around the pieces that are down. Take back this one, the last.
    TakeBack(Placement),
}

/// The next step, by a default [`Solver`]. The pieces already placed stay where they are.
///
/// `None` if the position is solved, or no way was found to solve the puzzle.
///
/// ```
/// use tangram::{Hint, Position};
///
/// let puzzle = tangram::samples::get("boat").unwrap();
/// let mut position = Position::new(&puzzle);
/// while let Some(Hint::Place(placement)) = tangram::hint(&position) {
///     position.apply(placement)?;
/// }
/// assert!(position.is_solved());
/// # Ok::<(), tangram::MoveError>(())
/// ```
pub fn hint(position: &Position<'_>) -> Option<Hint> {
    Solver::new().hint(position).ok().flatten()
}

impl Solver {
    /// The next step, as [`hint()`] gives it.
    ///
    /// # Errors
    /// If the budget runs out before there is anything to say.
    pub fn hint(&self, position: &Position<'_>) -> Result<Option<Hint>, Stop> {
        let (outcome, placed) = (self.finish(position), position.placements());
        match (outcome.solution(), outcome.status()) {
            (Some(found), _) => Ok(found
                .placements()
                .get(placed.len())
                .copied()
                .map(Hint::Place)),
            (None, Status::Stopped(stop)) if stop != Stop::Incomplete => Err(stop),
            (None, _) => Ok(placed.last().copied().map(Hint::TakeBack)),
        }
    }
}
