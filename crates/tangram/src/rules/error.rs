//! What can be wrong with a puzzle or a move.

use geometry::{Board, Fit, ShapeError};

use super::PieceSet;

/// Why a figure and some pieces do not make a puzzle.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// There is no figure.
    #[error("the figure is blank")]
    Blank,
    /// The figure is too small, thin or scattered to have a shape.
    #[error("there is only a speck or a hairline here, too small to be a figure")]
    Speck,
    /// An outline is not a valid area.
    #[error(
        "the outline crosses itself, overlaps another, has a hole outside it, or has a corner that is not finite"
    )]
    BadOutline,
    /// The figure's detail is far finer than any piece.
    #[error("the figure is too long and thin, or too intricate, to be made of pieces")]
    TooFine,
    /// A piece is not a simple polygon.
    #[error("piece `{0}`: {1}")]
    BadPiece(String, ShapeError),
    /// A piece's name is empty, or not one word.
    #[error("`{0}` cannot name a piece: a name is made of letters, digits, - and _")]
    BadName(String),
    /// There are no pieces, or too many.
    #[error("a set has 1 to {most} pieces, not {0}", most = PieceSet::MAX_PIECES)]
    PieceCount(usize),
    /// A board is to be tiled with a piece that is not made of cells.
    #[error("piece `{0}` is not made of square cells of side 1, so it cannot tile a board")]
    NotPolyomino(String),
    /// The area that was given is far from that of the pieces.
    #[error("the pieces have an area of {pieces:.2}, so they cannot make a figure of area {given}")]
    WrongArea {
        /// The area that was given.
        given: f64,
        /// The area of all the pieces.
        pieces: f64,
    },
    /// The outline follows no grid.
    #[error("the outline lies on no grid of {0} square cells")]
    NoGrid(String),
    /// No choice of pieces has as many cells as the board.
    #[error("the board has {0} cells, and no set of the pieces has that area")]
    NoSuchArea(usize),
    /// The board is too large.
    #[error("the board has {0} cells, and the most is {most}", most = Board::MAX_LARGE_CELLS)]
    TooManyCells(usize),
    /// There are too many pieces for a figure that is not a board.
    #[error("only a board may have more than {most} pieces, and there are {0}", most = PieceSet::MAX_FIGURE_PIECES)]
    TooManyForFigure(usize),
    /// Gaps were allowed, or turns forbidden, on a figure that is not a board.
    #[error("only a board may have gaps or forbid turns: use the mode `thirteen`")]
    NeedsBoard,
    /// Every piece is to be used, and they have more cells than the board.
    #[error(
        "with gaps every piece is used, but they have {pieces} cells, and the board only {board}"
    )]
    NoRoom {
        /// The cells of all the pieces.
        pieces: usize,
        /// The cells of the board.
        board: usize,
    },
}

/// Why a placement, or a whole answer, is refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The set has no such piece.
    #[error("the set has no piece `{0}`")]
    NoSuchPiece(String),
    /// The corners are not those of the piece.
    #[error("these corners do not make the piece `{0}`")]
    WrongShape(String),
    /// The piece is on the table already.
    #[error("`{0}` has been placed already")]
    Repeated(String),
    /// The piece is flipped, and the rules forbid that.
    #[error("`{0}` is flipped, and flips are turned off")]
    Flipped(String),
    /// The piece's scale is not that of the figure, or of the other pieces.
    #[error("`{0}` is at the wrong scale")]
    WrongScale(String),
    /// The piece is far from the figure, or off a board's cells.
    #[error("`{0}` does not lie on the figure, or is off its grid")]
    Outside(String),
    /// Two pieces overlap.
    #[error("`{0}` overlaps `{1}`")]
    Overlap(String, String),
    /// More pieces are needed.
    #[error("more pieces are needed")]
    Unfinished,
    /// The pieces do not make the figure.
    #[error("the pieces do not make the figure: IoU {:.3}, and a mismatch {:.2} deep", .0.iou, .0.depth)]
    Misfit(Fit),
    /// The piece does not lie as it was given, and the rules forbid that.
    #[error("`{0}` is turned, and must lie as it was given")]
    Turned(String),
}
