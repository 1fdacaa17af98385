//! What the pieces say of one shape: whether they could make it, and how well they do.

use geometry::{Edge, Fit, Region};

use crate::solve::{glance, is_angular, rough_outline};
use crate::{Closeness, Puzzle};

/// A corner that is cut off by no more than this, in unit lengths, is still one corner.
const BLUNT: f64 = 0.25;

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
        let outer = |ring: &&Vec<_>| Region::from_rings([(*ring).clone()]).area() > 0.0;
        let outer = Region::from_rings(outline.rings().iter().filter(outer).cloned());
        let is_boxy =
            (outline.edges().map(Edge::step)).all(|step| step.x.abs().min(step.y.abs()) < 0.1);
        if outer.simplified(BLUNT).edges().count() <= 4 || is_boxy {
            Self::Simple
        } else {
            Self::Distinctive
        }
    }
}

/// The [`likeness`] of a fit that the rules accept, and of one that leaves hardly a pixel out, too.
pub(super) const EXACT: f64 = 0.99;
pub(super) const CLEAN: f64 = 1.0;

/// How well a quick search fits the pieces, or `None` if they do not come near. A near fit gets its
/// IoU, less a little for the depth of its worst mismatch.
pub(super) fn likeness(puzzle: &Puzzle, must_be_exact: bool) -> Option<f64> {
    let outcome = glance(puzzle, must_be_exact);
    let Fit { iou, depth, .. } = outcome.solution().or(outcome.partial())?.fit();
    match Closeness::of(puzzle, &outcome) {
        Closeness::Exact => Some(if iou >= 0.99 { CLEAN } else { EXACT }),
        Closeness::Near if !must_be_exact => Some(iou - 0.2 * depth / puzzle.pieces().yardstick()),
        _ => None,
    }
}
