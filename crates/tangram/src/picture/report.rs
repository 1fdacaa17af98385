//! What the reader says when it fails, or is unsure.

use std::fmt;

use vision::SilhouetteError;

use crate::PuzzleError;

/// Why a picture gave no puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file is not a picture that can be decoded.
    #[error(transparent)]
    Decode(#[from] vision::DecodeError),
    /// Nothing stands out from the ground.
    #[error("{}", SilhouetteError::Blank)]
    NoFigure,
    /// The figure does not suit the rules.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The picture shows several things, and the pieces come near none of them.
    #[error(
        "the pieces make none of the shapes in the picture: it may be an empty window or another puzzle; if one is a figure, crop the picture to it"
    )]
    NoneFits,
    /// The picture shows several things, and none is a board.
    #[error(
        "none of the shapes in the picture lies on a grid of cells that the pieces can fill: if one is a board, crop the picture to it"
    )]
    NoBoard,
    /// The picture shows a grid of cells, and no classic figure.
    #[error(
        "the picture shows a grid of {rows} by {columns} cells and no figure: it may be another puzzle's, or a board for the mode `thirteen`"
    )]
    Grid {
        /// The number of its rows.
        rows: usize,
        /// The number of its columns.
        columns: usize,
    },
    /// The part to read lies outside the picture.
    #[error(transparent)]
    Crop(#[from] vision::CropError),
}

impl ReadError {
    pub(super) fn of(error: SilhouetteError) -> Self {
        match error {
            SilhouetteError::Decode(error) => Self::Decode(error),
            _ => Self::NoFigure,
        }
    }
}

/// Something that may have been misread. Each prints as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The figure lies along so much of the frame, or so encloses another, that it may be the ground.
    MayBeGround,
    /// Specks that add up to over a hundredth of the figure were left out.
    Specks,
    /// The figure is among other things, and is a triangle, quadrilateral or block of rectangles.
    SimpleShape,
    /// The figure is much smaller than another, or has very few pixels.
    Small,
    /// The figure is joined to, or close beside, something that the pieces do not make.
    MayBePart,
    /// The figure is among other things, and the pieces come no nearer to it than they may by chance.
    Rough,
    /// The figure was picked from among other things, and the pieces could not confirm it.
    Picked,
    /// The parts of a free shape lie so far apart that some may be a frame, a bar or a caption.
    Scattered,
    /// The picture has several figures, and only the largest was asked for.
    OneOfSeveral,
    /// The figure reaches the picture's edge, and the pieces do not make it exactly.
    CutOff,
    /// Some of the board's cells differ in color from most, and were taken for empty cells too.
    UnlikeCells,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MayBeGround => "the figure lies along much of the frame or around another shape, so the ground may have been taken for it: say whether the ink is dark or light",
            Self::Specks => "many small parts were taken for dirt, and left out of the figure",
            Self::SimpleShape => "this plain shape may be a button, a panel or one loose piece, and not a figure",
            Self::Small => "this shape is small, so it may be an icon or a few loose pieces, and not a figure",
            Self::MayBePart => "this may be only a part of a larger shape, which the pieces do not make",
            Self::Rough => "the pieces make this shape only roughly, so it may not be a figure",
            Self::Picked => "this shape was picked from among other things by its size: check it, and crop the picture or give the area if it is wrong",
            Self::Scattered => "the figure is in parts that lie far apart: if some are a frame, a bar or a caption, crop them off",
            Self::CutOff => "this shape reaches the edge of the picture, so a part of it may be cut off",
            Self::UnlikeCells => "some cells differ in color from the rest: they were read as empty, but may be holes or placed pieces",
            Self::OneOfSeveral => "the picture has several figures, and this is the largest",
        })
    }
}
