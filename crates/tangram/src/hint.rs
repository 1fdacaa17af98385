//! One more piece.

use crate::{Placement, Position, Solver, Status, Stop};

/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Hint {
    /// Put this piece down. The rest can then be placed too.
    Place(Placement),
    /// No way was found to finish around the pieces that are down. Take back this one, the last.
    TakeBack(Placement),
}

/// Why there is no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HintError {
    /// No piece is down, and no way was found to place them. Only on a board is that a proof.
    #[error("the pieces do not fit this figure")]
    NoFit,
    /// The budget ran out before there was anything to say.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// The next step, by a default [`Solver`]. The pieces already placed stay where they are.
///
/// `None` if the position is solved.
///
/// ```
/// use tangram::{Hint, Position};
///
/// let puzzle = tangram::samples::get("boat").unwrap();
/// let mut position = Position::new(&puzzle);
/// while let Some(Hint::Place(placement)) = tangram::hint(&position)? {
///     position.apply(placement)?;
/// }
/// assert!(position.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the pieces do not fit the figure, or the budget runs out.
pub fn hint(position: &Position) -> Result<Option<Hint>, HintError> {
    Solver::new().hint(position)
}

impl Solver {
    /// The next step, as [`hint()`] gives it.
    ///
    /// # Errors
    /// If the pieces do not fit the figure, or the budget runs out.
    pub fn hint(&self, position: &Position) -> Result<Option<Hint>, HintError> {
        let (outcome, placed) = (self.finish(position), position.moves());
        match (outcome.solution(), outcome.status()) {
            (Some(found), _) => Ok(found
                .placements()
                .get(placed.len())
                .copied()
                .map(Hint::Place)),
            (None, Status::Stopped(stop)) if stop != Stop::Incomplete => Err(stop.into()),
            (None, _) => (placed.last())
                .map(|&last| Some(Hint::TakeBack(last)))
                .ok_or(HintError::NoFit),
        }
    }
}
