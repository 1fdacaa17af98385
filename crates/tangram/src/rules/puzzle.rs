//! A figure with its pieces.

use std::sync::Arc;

use geometry::{Body, Fit, Point};

use super::{
    Grid, Mode, MoveError, PieceSet, Placement, Position, PuzzleError, Rules, Silhouette, can_total,
};

/// A figure, the pieces, and what is to be done with them.
///
/// ```
/// use tangram::geometry::Mask;
/// use tangram::{Mode, Puzzle, Silhouette};
///
/// let figure = Silhouette::from_mask(Mask::from_fn(200, 120, |_, _| true))?;
/// let puzzle = Puzzle::new(figure, Mode::Thirteen)?;
/// let grid = puzzle.grid().unwrap();
/// assert_eq!((grid.rows(), grid.columns(), puzzle.unit()), (6, 10, 20.0));
/// # Ok::<(), tangram::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(into = "super::stored::Stored", try_from = "super::stored::Stored")
)]
pub struct Puzzle {
    /// Shared, so that a clone, such as each position holds, is cheap.
    silhouette: Arc<Silhouette>,
    mode: Mode,
    pieces: Arc<PieceSet>,
    flips: bool,
    pub(crate) given_area: Option<f64>,
    unit: f64,
    grid: Option<Grid>,
}

impl Puzzle {
    /// A puzzle in a [`Mode`], or under fuller [`Rules`].
    ///
    /// # Errors
    /// If the area given is not one that the pieces could make; or, for a board, if the outline
    /// lies on no grid or no set of the pieces has its area.
    pub fn new(silhouette: Silhouette, rules: impl Into<Rules>) -> Result<Self, PuzzleError> {
        let rules: Rules = rules.into();
        let mode = rules.mode.unwrap_or(match silhouette.source {
            super::Source::Cells(_) => Mode::Thirteen,
            _ => Mode::Classic,
        });
        let pieces = rules.pieces.unwrap_or_else(|| PieceSet::default_for(mode));
        let (grid, unit) = if mode == Mode::Thirteen {
            let sizes: Vec<usize> = (pieces.polyominoes()?.iter())
                .map(|piece| piece.cells().len())
                .collect();
            let grid = Grid::find(&silhouette, rules.area, sizes.iter().sum())?;
            let (cells, unit) = (grid.board().cells().len(), grid.frame().scale);
            if !can_total(sizes, cells) {
                return Err(PuzzleError::NoSuchArea(cells));
            }
            (Some(grid), unit)
        } else {
            let (given, pieces) = (rules.area.unwrap_or(pieces.area()), pieces.area());
            let leeway = if mode == Mode::Any { 8.0 } else { 1.1 };
            if !(pieces / leeway..=pieces * leeway).contains(&given) {
                return Err(PuzzleError::WrongArea { given, pieces });
            }
            (None, (silhouette.area() / given).sqrt())
        };
        Ok(Self {
            silhouette: Arc::new(silhouette),
            mode,
            pieces: Arc::new(pieces),
            flips: rules.flips.unwrap_or(true),
            given_area: rules.area,
            unit,
            grid,
        })
    }

    /// The figure.
    pub fn silhouette(&self) -> &Silhouette {
        &self.silhouette
    }

    /// What is to be done.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The pieces.
    pub fn pieces(&self) -> &PieceSet {
        &self.pieces
    }

    /// Whether pieces may be turned over.
    pub fn allows_flips(&self) -> bool {
        self.flips
    }

    /// The length in the figure of the pieces' unit, going by its area. An answer has its own
    /// [unit](crate::Arrangement::unit), fitted to the outline.
    pub fn unit(&self) -> f64 {
        self.unit
    }

    /// The cells, in [`Mode::Thirteen`].
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// The name of a placement's piece, or `"?"` if the set has no such piece.
    pub fn name_of(&self, placement: &Placement) -> &str {
        self.pieces
            .get(placement.piece)
            .map_or("?", |piece| piece.name())
    }

    /// A placement's outline, in the figure's coordinates, or `None` if the set has no such piece.
    pub fn body(&self, placement: &Placement) -> Option<Body> {
        (placement.piece < self.pieces.len()).then(|| self.known_body(placement))
    }

    /// The outline of a placement that the rules have accepted, or that a solver made.
    pub(crate) fn known_body(&self, placement: &Placement) -> Body {
        self.pieces[placement.piece].shape().at(placement.pose)
    }

    /// The placement that puts the piece called `name` on these corners.
    ///
    /// # Errors
    /// If there is no such piece, or it has another shape.
    pub fn placement(&self, name: &str, corners: &[Point]) -> Result<Placement, MoveError> {
        let piece = self.pieces.iter().position(|piece| piece.name() == name);
        let piece = piece.ok_or_else(|| MoveError::NoSuchPiece(name.to_owned()))?;
        let poses = self.pieces[piece].shape().poses_onto(corners, 0.03);
        let &pose = poses
            .first()
            .ok_or_else(|| MoveError::WrongShape(name.to_owned()))?;
        Ok(Placement { piece, pose })
    }

    /// Replays an answer by the rules of [`Position`], and returns its fit, with the depth in the
    /// pieces' unit.
    ///
    /// # Errors
    /// If a placement is refused, or the pieces do not make the figure.
    pub fn check(&self, placements: &[Placement]) -> Result<Fit, MoveError> {
        Position::with_moves(self, placements.iter().copied())?.verdict()
    }
}
