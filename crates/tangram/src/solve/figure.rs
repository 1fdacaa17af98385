//! A puzzle as the searches see it: in unit lengths, with the mask's corner at the origin.
//!
//! The unit length is the leg of the classic set's small triangle, and in another set, a length in
//! the same proportion to the pieces. So one set of tolerances fits every puzzle.

use geometry::{Body, Coverage, Mask, Point, Pose, Region, Shape};

use super::state::{Explored, State};
use crate::rules::Source;
use crate::{Mode, Placement, Position, Puzzle};

/// About what a search holds for each pixel of the mask: tables of coverage, and the masks and
/// distances with which an answer is checked.
const BYTES_PER_PIXEL: usize = 20;

/// A piece, by its number in the set, in some pose. A list of them is a *layout*.
#[derive(Clone)]
pub(super) struct PlacedPiece {
    pub(super) piece: usize,
    pub(super) body: Body,
}

/// The figure to cover, and the conversion between its coordinates and the searches'.
pub(super) struct Figure<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) mask: &'a Mask,
    /// The mask's pixels per unit length.
    pub(super) resolution: f64,
    /// The scale of a pose at which the pieces have their expected size.
    pub(super) scale: f64,
    /// The pieces that the player has placed. Every layout starts with them.
    pub(super) pinned: Vec<PlacedPiece>,
    /// The same pieces, in the silhouette's coordinates.
    given: Vec<Placement>,
    /// The unit length, in the silhouette's coordinates.
    unit_length: f64,
}

impl<'a> Figure<'a> {
    pub(super) fn new(position: &'a Position) -> Self {
        let (puzzle, given) = (position.puzzle(), position.moves());
        let (silhouette, yardstick) = (puzzle.silhouette(), puzzle.pieces().yardstick());
        let unit_length = yardstick
            * given
                .first()
                .map_or(puzzle.unit(), |first| first.pose.scale);
        let pin = |&Placement { piece, pose }: &Placement| {
            let pose =
                pose.moved(-silhouette.origin)
                    .swung(Point::default(), 0.0, unit_length.recip());
            let body = puzzle.pieces()[piece].shape().at(pose);
            PlacedPiece { piece, body }
        };
        Self {
            puzzle,
            mask: &silhouette.mask,
            resolution: unit_length / silhouette.pixel,
            scale: yardstick.recip(),
            pinned: given.iter().map(pin).collect(),
            given: given.to_vec(),
            unit_length,
        }
    }

    /// The memory that any search of this figure needs, beside its own states.
    pub(super) fn working_bytes(&self) -> usize {
        BYTES_PER_PIXEL * self.mask.width() * self.mask.height()
    }

    pub(super) fn shape(&self, piece: usize) -> &'a Shape {
        self.puzzle.pieces()[piece].shape()
    }

    pub(super) fn place_piece(&self, piece: usize, pose: Pose) -> PlacedPiece {
        let body = self.shape(piece).at(pose);
        PlacedPiece { piece, body }
    }

    /// The layout's pieces in other poses.
    pub(super) fn rearranged(
        &self,
        layout: &[PlacedPiece],
        poses: impl IntoIterator<Item = Pose>,
    ) -> Vec<PlacedPiece> {
        (layout.iter().zip(poses))
            .map(|(placed, pose)| self.place_piece(placed.piece, pose))
            .collect()
    }

    pub(super) fn free_pieces(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.puzzle.pieces().len())
            .filter(|&piece| self.pinned.iter().all(|placed| placed.piece != piece))
    }

    /// Whether the search may choose the pieces' size.
    pub(super) fn is_scale_free(&self) -> bool {
        self.pinned.is_empty() && self.puzzle.given_area.is_none()
    }

    /// Whether the pieces must make the figure exactly, and not just cover it well.
    pub(super) fn is_exact(&self) -> bool {
        self.puzzle.mode() == Mode::Classic
    }

    pub(super) fn area_of(&self, placed: &PlacedPiece) -> f64 {
        self.shape(placed.piece).area() * placed.body.pose().scale.powi(2)
    }

    pub(super) fn pixels(&self, units: f64) -> usize {
        (units * self.resolution).round() as usize
    }

    /// A table for measuring areas on `mask`, with about this many bands of rows per unit length.
    pub(super) fn coverage(&self, mask: &Mask, bands: f64) -> Coverage {
        Coverage::new(mask, self.resolution, self.pixels(bands.recip()))
    }

    /// The straight edges of `mask`; see [`Region::fit`].
    pub(super) fn outline(&self, mask: &Mask, tolerance: f64, shortest: f64) -> Region {
        // In a small picture the pixels' own steps, of about one pixel, set the least tolerance.
        let tolerance = (tolerance * self.resolution).max(0.9 + 8.0 * tolerance);
        let shortest = (shortest * self.resolution).max(2.5);
        Region::fit(mask, tolerance, shortest).map(|point| point * self.resolution.recip())
    }

    /// The outline as it was given, if it was and is not a tracing of pixels or curves.
    pub(super) fn given_outline(&self) -> Option<Region> {
        let (silhouette, pieces) = (self.puzzle.silhouette(), self.puzzle.pieces().iter());
        let corners: usize = pieces.map(|piece| piece.shape().corners().len()).sum();
        let outline = (silhouette.source != Source::Pixels)
            .then(|| silhouette.outline().simplified(silhouette.pixel * 1e-3))?;
        (outline.edges().count() <= 2 * corners)
            .then(|| outline.map(|point| (point - silhouette.origin) * self.unit_length.recip()))
    }

    pub(super) fn is_ink(&self, point: Point) -> bool {
        let Point { x, y } = point * self.resolution;
        x >= 0.0 && y >= 0.0 && self.mask.get(x as usize, y as usize)
    }

    /// The IoU of a layout whose pieces do not overlap.
    pub(super) fn iou(&self, coverage: &Coverage, layout: &[PlacedPiece]) -> f64 {
        let inside: f64 = layout
            .iter()
            .map(|placed| coverage.inside(placed.body.corners()))
            .sum();
        let area: f64 = layout.iter().map(|placed| self.area_of(placed)).sum();
        inside / (coverage.area() + area - inside)
    }

    /// A layout as an observer is shown it, with the cost that it would have if no pieces
    /// overlapped.
    pub(super) fn observed_state(
        &self,
        coverage: &Coverage,
        layout: &[PlacedPiece],
    ) -> (State, f64) {
        let cost = 1.0 - self.iou(coverage, layout);
        (
            State(Explored::Pieces(self.placements(layout))),
            cost.clamp(0.0, 1.0),
        )
    }

    /// A layout in the silhouette's coordinates, with the new pieces in their set's order.
    pub(super) fn placements(&self, layout: &[PlacedPiece]) -> Vec<Placement> {
        let origin = self.puzzle.silhouette().origin;
        let mut placements = self.given.clone();
        placements.extend(layout[self.given.len()..].iter().map(|placed| {
            let mut pose = placed
                .body
                .pose()
                .swung(Point::default(), 0.0, self.unit_length)
                .moved(origin);
            pose.angle = pose.angle.rem_euclid(std::f64::consts::TAU);
            Placement {
                piece: placed.piece,
                pose,
            }
        }));
        placements[self.given.len()..].sort_by_key(|placement| placement.piece);
        placements
    }
}
