//! A puzzle as the searches see it: in yards, with the mask's corner at the origin.
//!
//! A yard is the small triangle's leg, or its like in another set, so one tolerance fits all.

use geometry::{Body, Coverage, Mask, Point, Pose, Region, Shape};

use super::state::{Explored, State};
use crate::rules::Source;
use crate::{Mode, Placement, Position, Puzzle};

/// A piece on the table.
#[derive(Clone)]
pub(super) struct Laid {
    pub(super) piece: usize,
    pub(super) body: Body,
}

pub(super) struct Figure<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) mask: &'a Mask,
    /// The mask's pixels in a yard.
    pub(super) resolution: f64,
    /// The scale of a pose at which the pieces have their expected size.
    pub(super) scale: f64,
    /// The pieces that the player has placed. Every layout starts with them.
    pub(super) pinned: Vec<Laid>,
    given: Vec<Placement>,
    yard: f64,
}

impl<'a> Figure<'a> {
    pub(super) fn new(position: &'a Position) -> Self {
        let (puzzle, given) = (position.puzzle(), position.moves());
        let (silhouette, yardstick) = (puzzle.silhouette(), puzzle.pieces().yardstick());
        let yard = yardstick
            * given
                .first()
                .map_or(puzzle.unit(), |first| first.pose.scale);
        let pin = |&Placement { piece, pose }: &Placement| {
            let pose = pose
                .moved(-silhouette.origin)
                .swung(Point::default(), 0.0, yard.recip());
            let body = puzzle.pieces()[piece].shape().at(pose);
            Laid { piece, body }
        };
        Self {
            puzzle,
            mask: &silhouette.mask,
            resolution: yard / silhouette.pixel,
            scale: yardstick.recip(),
            pinned: given.iter().map(pin).collect(),
            given: given.to_vec(),
            yard,
        }
    }

    pub(super) fn shape(&self, piece: usize) -> &'a Shape {
        self.puzzle.pieces()[piece].shape()
    }

    pub(super) fn lay(&self, piece: usize, pose: Pose) -> Laid {
        let body = self.shape(piece).at(pose);
        Laid { piece, body }
    }

    /// The layout's pieces in other poses.
    pub(super) fn rearranged(
        &self,
        layout: &[Laid],
        poses: impl IntoIterator<Item = Pose>,
    ) -> Vec<Laid> {
        (layout.iter().zip(poses))
            .map(|(laid, pose)| self.lay(laid.piece, pose))
            .collect()
    }

    pub(super) fn free_pieces(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.puzzle.pieces().len())
            .filter(|&piece| self.pinned.iter().all(|laid| laid.piece != piece))
    }

    pub(super) fn is_scale_free(&self) -> bool {
        self.pinned.is_empty() && self.puzzle.given_area.is_none()
    }

    pub(super) fn is_exact(&self) -> bool {
        self.puzzle.mode() == Mode::Classic
    }

    pub(super) fn area_of(&self, laid: &Laid) -> f64 {
        self.shape(laid.piece).area() * laid.body.pose().scale.powi(2)
    }

    pub(super) fn pixels(&self, yards: f64) -> usize {
        (yards * self.resolution).round() as usize
    }

    /// A measure of `mask` with about this many bands to the yard.
    pub(super) fn coverage(&self, mask: &Mask, bands: f64) -> Coverage {
        Coverage::new(mask, self.resolution, self.pixels(bands.recip()))
    }

    /// The straight edges of `mask`; see [`Region::fit`].
    pub(super) fn outline(&self, mask: &Mask, tolerance: f64, shortest: f64) -> Region {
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
            .then(|| outline.map(|point| (point - silhouette.origin) * self.yard.recip()))
    }

    pub(super) fn is_ink(&self, point: Point) -> bool {
        let Point { x, y } = point * self.resolution;
        x >= 0.0 && y >= 0.0 && self.mask.get(x as usize, y as usize)
    }

    /// The IoU of a layout whose pieces do not overlap.
    pub(super) fn iou(&self, coverage: &Coverage, layout: &[Laid]) -> f64 {
        let inside: f64 = layout
            .iter()
            .map(|laid| coverage.inside(laid.body.corners()))
            .sum();
        let area: f64 = layout.iter().map(|laid| self.area_of(laid)).sum();
        inside / (coverage.area() + area - inside)
    }

    /// A layout for an observer, and its cost if its pieces did not overlap.
    pub(super) fn shown(&self, coverage: &Coverage, layout: &[Laid]) -> (State, f64) {
        let cost = 1.0 - self.iou(coverage, layout);
        (
            State(Explored::Pieces(self.placements(layout))),
            cost.clamp(0.0, 1.0),
        )
    }

    /// A layout in the silhouette's coordinates, with the new pieces in their set's order.
    pub(super) fn placements(&self, layout: &[Laid]) -> Vec<Placement> {
        let origin = self.puzzle.silhouette().origin;
        let mut placements = self.given.clone();
        placements.extend(layout[self.given.len()..].iter().map(|laid| {
            let mut pose = laid
                .body
                .pose()
                .swung(Point::default(), 0.0, self.yard)
                .moved(origin);
            pose.angle = pose.angle.rem_euclid(std::f64::consts::TAU);
            Placement {
                piece: laid.piece,
                pose,
            }
        }));
        placements[self.given.len()..].sort_by_key(|placement| placement.piece);
        placements
    }
}
