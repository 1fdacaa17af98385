//! What the pieces say of one shape: whether they could make it, and how well they do.

use std::f64::consts::PI;

use geometry::{Corner, Edge, Fit, Region};

use crate::solve::{glance, is_angular, rough_outline};
use crate::{Closeness, Puzzle};

/// What a shape's outline says of it, which takes no search to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outline {
    /// It is curved, or has more edge or more corners than all the pieces together.
    Unsuitable,
    /// A triangle, a quadrilateral, or a shape whose edges are all level or upright. The pieces can
    /// make several, but a loose piece, a button or a group of panels may have the same shape.
    Simple,
    /// Anything else, which the pieces are unlikely to make by chance.
    Distinctive,
}

impl Outline {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let (outline, pieces) = (rough_outline(puzzle), puzzle.pieces());
        let edges = || (pieces.iter()).flat_map(|piece| Edge::around(piece.shape().corners()));
        let longest = edges().map(Edge::length).sum::<f64>() / pieces.yardstick();
        if outline.edges().map(Edge::length).sum::<f64>() > 1.1 * longest
            || outline.edges().count() > 2 * edges().count()
            || !is_angular(&outline)
        {
            return Self::Unsuitable;
        }
        let is_part = |ring: &&Vec<_>| Region::from_rings([(*ring).clone()]).area() > 0.0;
        let corners = outline
            .rings()
            .iter()
            .filter(is_part)
            .flat_map(|ring| Corner::around(ring));
        let is_boxy =
            (outline.edges().map(Edge::step)).all(|step| step.x.abs().min(step.y.abs()) < 0.1);
        // An edge that is a little bent makes no corner.
        if corners
            .filter(|corner| (PI - corner.angle).abs() > 0.35)
            .count()
            <= 4
            || is_boxy
        {
            Self::Simple
        } else {
            Self::Distinctive
        }
    }
}

/// How well a quick search fits the pieces: 1 if exactly, and `None` if they do not come near. A near
/// fit gets its IoU, less a little for the depth of its worst mismatch.
pub(super) fn likeness(puzzle: &Puzzle) -> Option<f64> {
    let outcome = glance(puzzle);
    match Closeness::of(puzzle, &outcome) {
        Closeness::Exact => Some(1.0),
        Closeness::Near => {
            let Fit { iou, depth, .. } = outcome.partial()?.fit();
            Some(iou - 0.2 * depth / puzzle.pieces().yardstick())
        }
        Closeness::None => None,
    }
}
