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
    turns: bool,
    gaps: bool,
    pub(crate) given_area: Option<f64>,
    unit: f64,
    grid: Option<Grid>,
}

impl Puzzle {
    /// A puzzle in a [`Mode`], or under fuller [`Rules`].
    ///
    /// # Errors
    /// If the area given is not one that the pieces could make; or, for a board, if the outline
    /// lies on no grid or no set of the pieces has its area; or if the rules do not suit the mode.
    pub fn new(silhouette: Silhouette, rules: impl Into<Rules>) -> Result<Self, PuzzleError> {
        let rules: Rules = rules.into();
        let mode = rules.mode.unwrap_or(match silhouette.source {
            super::Source::Cells(_) => Mode::Thirteen,
            _ => Mode::Classic,
        });
        let pieces = rules.pieces.unwrap_or_else(|| PieceSet::default_for(mode));
        let (turns, gaps) = (rules.turns.unwrap_or(true), rules.gaps.unwrap_or(false));
        let (grid, unit) = if mode == Mode::Thirteen {
            let sizes: Vec<usize> = (pieces.polyominoes()?.iter())
                .map(|piece| piece.cells().len())
                .collect();
            let total = sizes.iter().sum();
            let grid = Grid::find(&silhouette, rules.area, total, gaps)?;
            let (board, unit) = (grid.board().cells().len(), grid.frame().scale);
            if gaps && total > board {
                return Err(PuzzleError::NoRoom {
                    pieces: total,
                    board,
                });
            }
            if !gaps && !can_total(sizes, board) {
                return Err(PuzzleError::NoSuchArea(board));
            }
            (Some(grid), unit)
        } else if gaps || !turns {
            return Err(PuzzleError::NeedsBoard);
        } else if pieces.len() > PieceSet::MAX_FIGURE_PIECES {
            return Err(PuzzleError::TooManyForFigure(pieces.len()));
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
            flips: turns && rules.flips.unwrap_or(true),
            turns,
            gaps,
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

    /// Whether pieces may be turned.
    pub fn allows_turns(&self) -> bool {
        self.turns
    }

    /// Whether cells may stay empty, once every piece is placed.
    pub fn allows_gaps(&self) -> bool {
        self.gaps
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
        self.pieces[placement.piece]
            .shape()
            .at(placement.pose)
            .tidied()
    }

    /// The placement that puts the first piece called `name` on these corners. Where names repeat,
    /// [`Position::placement`] takes one that is not yet placed.
    ///
    /// # Errors
    /// If there is no such piece, or it has another shape.
    pub fn placement(&self, name: &str, corners: &[Point]) -> Result<Placement, MoveError> {
        Position::new(self).placement(name, corners)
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
