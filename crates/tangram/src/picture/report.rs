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
    /// The figure lies along so much of the frame that it may be the ground.
    MayBeGround,
    /// Specks that add up to over a hundredth of the figure were left out.
    Specks,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MayBeGround => "the figure lies along much of the frame, so the ground may have been taken for it: say whether the ink is dark or light",
            Self::Specks => "many small parts were taken for dirt, and left out of the figure",
        })
    }
}
