//! Whether a search made the figure, came near it, or neither.

use std::f64::consts::PI;

use geometry::Region;
use search_core::Outcome;

use super::Arrangement;
use crate::{Fit, Puzzle};

/// Scanned, photographed and freehand figures fit with an IoU of 0.9 or more, and mismatches up to
/// this deep, in unit lengths. A piece in the wrong place leaves a deeper one.
pub(super) const NEAR_IOU: f64 = 0.885;
const NEAR_DEPTH: f64 = 0.17;
/// The outline turns by at least this much (32°) at a corner, and by less along a curve.
const CORNER: f64 = 0.56;

/// How close the pieces came to a figure.
///
/// ```
/// use tangram::Closeness;
///
/// let closeness = |text: &str| {
///     let puzzle: tangram::Puzzle = text.parse().unwrap();
///     Closeness::of(&puzzle, &tangram::solve(&puzzle))
/// };
/// assert_eq!(closeness("outline 0,0 40,0 40,40 0,40"), Closeness::Exact);
/// assert_eq!(closeness("outline 0,0 44,0 40,38 3,34"), Closeness::Near);
/// assert_eq!(closeness("outline 0,0 90,0 90,7 0,7"), Closeness::None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Closeness {
    /// The rules accept the answer.
    Exact,
    /// They do not, but the [closest fit](Outcome::partial) looks like the figure, which may have
    /// been drawn or photographed loosely. Its IoU is at least 0.885, no mismatch is deeper than a
    /// sixth of the small triangle's leg, and the figure has corners and not curves.
    Near,
    /// Nothing like the figure was found.
    None,
}

search_core::names!(Closeness, "closeness", { Exact => "exact", Near => "near", None => "none" });

impl Closeness {
    /// That of a search of `puzzle`.
    pub fn of(puzzle: &Puzzle, outcome: &Outcome<Arrangement, f64>) -> Self {
        let is_near = |Fit { iou, depth, .. }| {
            iou >= NEAR_IOU && depth <= NEAR_DEPTH * puzzle.pieces().yardstick()
        };
        match (outcome.solution(), outcome.partial()) {
            (Some(_), _) => Self::Exact,
            (_, Some(closest)) if is_near(closest.fit) && is_angular(&rough_outline(puzzle)) => {
                Self::Near
            }
            _ => Self::None,
        }
    }
}

/// The figure's straight edges, in unit lengths, without any detail that is too fine for the pieces.
pub(crate) fn rough_outline(puzzle: &Puzzle) -> Region {
    let figure = puzzle.silhouette();
    let unit_length = puzzle.unit() * puzzle.pieces().yardstick() / figure.pixel;
    let tolerance = (0.045 * unit_length).max(1.2);
    Region::fit(&figure.mask, tolerance, 0.2 * unit_length).map(|point| point * unit_length.recip())
}

/// Whether an outline does most of its turning at corners. The pieces come near a disc, too.
pub(crate) fn is_angular(outline: &Region) -> bool {
    let turns = || outline.corners().map(|corner| (PI - corner.angle).abs());
    turns().filter(|&turn| turn >= CORNER).sum::<f64>() > 0.7 * turns().sum::<f64>()
}
