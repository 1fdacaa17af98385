//! The corners of what is still uncovered, and the ways to put a piece in one.
//!
//! Placed pieces are not subtracted from the outline, as that leaves slivers wherever they fit
//! imperfectly. Instead the outline's edges and the pieces' edges are all *walls*, and a corner, or
//! *wedge*, is wherever two walls meet around free space. Angles are in radians.

use std::f64::consts::{PI, TAU};

use geometry::{Corner, Edge, Point, Pose, Region};

use super::figure::{Figure, PlacedPiece};

/// Walls within this angle (14°) of parallel are taken to lie along each other. That is well below
/// the 45° of a classic piece's sharpest corner.
const SLIVER: f64 = 0.25;
/// A piece's corner may be this much (17°) wider than the wedge that it fills, since the directions
/// of short fitted edges are inexact.
const ANGLE_SLACK: f64 = 0.3;
/// To see whether a wedge is free, the point this far from both its walls is tested. It has to be
/// beyond the cracks and overhangs that the tolerances allow.
const PROBE_DEPTH: f64 = 0.1;

/// An edge that has free space on the side that its perpendicular points to.
#[derive(Clone, Copy)]
struct Wall {
    edge: Edge,
    direction: Point,
    length: f64,
    is_outline: bool,
}

/// A side of a wedge: its direction from the apex, and how far it runs.
#[derive(Clone, Copy)]
pub(super) struct Side {
    direction: Point,
    length: f64,
}

/// A convex corner of the free space, swept by turning from `opening` to `closing`.
#[derive(Clone, Copy)]
pub(super) struct Wedge {
    apex: Point,
    angle: f64,
    opening: Side,
    closing: Side,
}

/// The side of a wedge that a piece is laid against.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flush {
    Opening,
    Closing,
}

impl Wedge {
    /// The longer side, whose direction is the better known.
    pub(super) fn surer_side(&self) -> Flush {
        if self.opening.length >= self.closing.length {
            Flush::Opening
        } else {
            Flush::Closing
        }
    }

    /// The straight angle at `apex`, a point of `edge`.
    pub(super) fn along(edge: Edge, apex: Point) -> Self {
        let side = |sign: f64| Side {
            direction: edge.step().normalized() * sign,
            length: edge.length(),
        };
        Self {
            apex,
            angle: PI,
            opening: side(1.0),
            closing: side(-1.0),
        }
    }
}

/// The edges around the free space, each flagged if it is the outline's.
pub(super) fn walls<'a>(
    outline: &'a Region,
    layout: &'a [PlacedPiece],
) -> impl Iterator<Item = (Edge, bool)> + 'a {
    let of_pieces = layout.iter().flat_map(|placed| placed.body.edges());
    (outline.edges().map(|edge| (edge, true))).chain(of_pieces.map(|edge| (edge.reversed(), false)))
}

/// The corners of the free space. Walls that pass within `near` of a point count as meeting there.
pub(super) fn wedges(
    figure: &Figure<'_>,
    outline: &Region,
    layout: &[PlacedPiece],
    near: f64,
) -> Vec<Wedge> {
    let wall = |(edge, is_outline): (Edge, bool)| Wall {
        edge,
        direction: edge.step().normalized(),
        length: edge.length(),
        is_outline,
    };
    let walls: Vec<Wall> = walls(outline, layout).map(wall).collect();
    let (mut wedges, mut openings, mut closings) = (Vec::<Wedge>::new(), Vec::new(), Vec::new());
    for point in walls.iter().map(|wall| wall.edge.from) {
        openings.clear();
        closings.clear();
        // A wall through this point can open a wedge with its part ahead, and close one with its
        // part behind.
        for wall in &walls {
            let offset = point - wall.edge.from;
            let (behind, aside) = (offset.dot(wall.direction), offset.cross(wall.direction));
            let ahead = wall.length - behind;
            if aside.abs() <= near && behind.min(ahead) >= -near {
                let side = |direction, length| (wall, Side { direction, length });
                openings.extend((ahead > 1.5 * near).then(|| side(wall.direction, ahead)));
                closings.extend((behind > 1.5 * near).then(|| side(-wall.direction, behind)));
            }
        }
        for &opening in &openings {
            let Some(wedge) = close(opening, &closings) else {
                continue;
            };
            let is_same = |other: &Wedge| {
                (other.apex - wedge.apex).length() < 2.0 * near
                    && other.opening.direction.dot(wedge.opening.direction) > 0.95
            };
            if (wedge.apex - point).length() < 4.0 * near
                && !wedges.iter().any(is_same)
                && is_free(figure, layout, &wedge)
            {
                wedges.push(wedge);
            }
        }
    }
    wedges
}

/// The wedge from an opening side to the next closing one, if it is convex.
fn close((wall, opening): (&Wall, Side), closings: &[(&Wall, Side)]) -> Option<Wedge> {
    let turns = closings.iter().map(|&(other, closing)| {
        // The far side of a crack in the outline closes nothing.
        let least = if wall.is_outline && other.is_outline {
            SLIVER / 2.0
        } else {
            -SLIVER
        };
        let angle = opening.direction.angle_to(closing.direction);
        (
            if angle < least { angle + TAU } else { angle },
            other,
            closing,
        )
    });
    let (angle, other, closing) = turns.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (SLIVER..PI - SLIVER).contains(&angle).then_some(Wedge {
        apex: wall.edge.meet(other.edge)?,
        angle,
        opening,
        closing,
    })
}

/// Whether the inside of `wedge` is on the figure, and under no piece.
fn is_free(figure: &Figure<'_>, layout: &[PlacedPiece], wedge: &Wedge) -> bool {
    let inward = wedge.opening.direction + wedge.closing.direction;
    let probe = wedge.apex + inward * (PROBE_DEPTH / libm::sin(wedge.angle));
    figure.is_ink(probe) && !layout.iter().any(|placed| placed.body.contains(probe))
}

/// A convex corner of a piece, which can be put into a wedge.
pub(super) struct PieceCorner {
    /// The pose in which `corner` and `heading` were measured.
    pose: Pose,
    corner: Corner,
    /// The direction of the edge that leaves the corner.
    heading: f64,
}

impl PieceCorner {
    /// The convex corners of a piece at `scale`, flipped too if that is allowed. Corners from which
    /// the piece looks the same, such as a square's four, are listed once.
    pub(super) fn all(figure: &Figure<'_>, piece: usize, scale: f64) -> Vec<Self> {
        let mut piece_corners = Vec::new();
        let mut seen: Vec<Vec<Point>> = Vec::new();
        for flipped in [false, true]
            .into_iter()
            .filter(|flipped| !flipped || figure.puzzle.allows_flips())
        {
            let pose = Pose {
                flipped,
                ..Pose::at(Point::default()).scaled(scale)
            };
            let body = figure.shape(piece).at(pose);
            let ring = body.corners();
            for (index, corner) in Corner::around(ring)
                .enumerate()
                .filter(|(_, corner)| corner.angle < PI)
            {
                let heading = Edge::of(ring, index).step().angle();
                let view: Vec<Point> = (ring[index..].iter().chain(&ring[..index]))
                    .map(|&point| (point - corner.point).rotated(Point::toward(-heading)))
                    .collect();
                let is_same = |other: &Vec<Point>| {
                    other
                        .iter()
                        .zip(&view)
                        .all(|(&a, &b)| (a - b).length() < 1e-6)
                };
                if !seen.iter().any(is_same) {
                    seen.push(view);
                    piece_corners.push(Self {
                        pose,
                        corner,
                        heading,
                    });
                }
            }
        }
        piece_corners
    }

    pub(super) fn is_narrow_enough(&self, wedge: &Wedge) -> bool {
        self.corner.angle <= wedge.angle + ANGLE_SLACK
    }

    /// Whether it fills the wedge, so that both sides give the same pose.
    pub(super) fn fills(&self, wedge: &Wedge) -> bool {
        (self.corner.angle - wedge.angle).abs() < 0.1
    }

    /// The pose that puts this corner on the wedge's apex, with an edge along the side `flush`.
    pub(super) fn pose_in(&self, wedge: &Wedge, flush: Flush) -> Pose {
        let heading = match flush {
            Flush::Opening => wedge.opening.direction.angle(),
            Flush::Closing => wedge.closing.direction.angle() - self.corner.angle,
        };
        (self
            .pose
            .swung(self.corner.point, heading - self.heading, 1.0))
        .moved(wedge.apex - self.corner.point)
    }
}
