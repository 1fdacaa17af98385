//! A puzzle's form under serde, which is validated on the way in.

use geometry::{Mask, Point, Region};

use super::{Mode, Piece, PieceSet, Puzzle, PuzzleError, Rules, Silhouette, Source};
use crate::text::rows_of;

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct Stored {
    mode: Mode,
    pieces: Vec<(String, Vec<Point>)>,
    flips: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    no_turns: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    gaps: bool,
    area: Option<f64>,
    figure: Figure,
}

/// Masks are rows of `#` and `.`.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Figure {
    Cells(Vec<String>),
    Outline(Vec<Vec<Point>>),
    Pixels {
        rows: Vec<String>,
        origin: Point,
        pixel: u16,
    },
}

impl From<Puzzle> for Stored {
    fn from(puzzle: Puzzle) -> Self {
        let (figure, pieces) = (puzzle.silhouette(), puzzle.pieces().iter());
        Self {
            mode: puzzle.mode(),
            pieces: pieces
                .map(|piece| (piece.name().to_owned(), piece.corners.clone()))
                .collect(),
            flips: puzzle.allows_flips(),
            no_turns: !puzzle.allows_turns(),
            gaps: puzzle.allows_gaps(),
            area: puzzle.given_area,
            figure: match &figure.source {
                Source::Cells(cells) => Figure::Cells(rows_of(cells)),
                Source::Outline(outline) => Figure::Outline(outline.rings().to_vec()),
                Source::Pixels => Figure::Pixels {
                    rows: rows_of(&figure.mask),
                    origin: figure.origin,
                    pixel: figure.pixel as u16,
                },
            },
        }
    }
}

impl TryFrom<Stored> for Puzzle {
    type Error = PuzzleError;

    fn try_from(stored: Stored) -> Result<Self, PuzzleError> {
        let silhouette = match stored.figure {
            Figure::Cells(rows) => Silhouette::from_cells(mask_of(&rows)?),
            Figure::Outline(rings) => Silhouette::from_outline(Region::from_rings(rings)),
            Figure::Pixels { origin, pixel, .. } if pixel == 0 || !origin.is_finite() => {
                Err(PuzzleError::BadOutline)
            }
            Figure::Pixels {
                rows,
                origin,
                pixel,
            } => Silhouette {
                mask: mask_of(&rows)?,
                origin,
                pixel: pixel.into(),
                source: Source::Pixels,
            }
            .unless_speck(),
        };
        let pieces = stored
            .pieces
            .into_iter()
            .map(|(name, corners)| Piece::new(&name, corners));
        let pieces = PieceSet::new(pieces.collect::<Result<Vec<_>, _>>()?)?;
        let rules = Rules::from(stored.mode).pieces(pieces).flips(stored.flips);
        let rules = rules.turns(!stored.no_turns).gaps(stored.gaps);
        Self::new(silhouette?, rules.area(stored.area))
    }
}

fn mask_of(rows: &[String]) -> Result<Mask, PuzzleError> {
    // Padding short rows would let a small input take a great deal of memory.
    let width = rows.first().map_or(0, String::len);
    let is_sound = |row: &String| row.len() == width && row.bytes().all(|c| b"#.".contains(&c));
    if !rows.iter().all(is_sound) {
        return Err(PuzzleError::BadOutline);
    }
    Ok(Mask::from_fn(width, rows.len(), |x, y| {
        rows[y].as_bytes()[x] == b'#'
    }))
}
