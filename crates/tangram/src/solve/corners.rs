//! The corners of what is still uncovered, and the ways to put a piece in one.
//!
//! Nothing is subtracted from the outline, as that leaves slivers. Its edges and those of the
//! pieces are walls, and a corner is wherever two walls enclose free space.

use std::f64::consts::{PI, TAU};

use geometry::{Corner, Edge, Point, Pose, Region};

use super::figure::{Figure, Laid};

/// Walls that are parallel to within this angle leave no space between them.
const SLIVER: f64 = 0.25;
/// A piece's corner may seem this much wider than the one that it fills.
const ANGLE_SLACK: f64 = 0.3;
/// How far inside both walls the space is probed.
const PROBE_DEPTH: f64 = 0.1;

/// An edge with free space toward its perpendicular.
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

/// A convex corner of the free space, which lies from `opening` round to `closing`.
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
    layout: &'a [Laid],
) -> impl Iterator<Item = (Edge, bool)> + 'a {
    let of_pieces = layout.iter().flat_map(|laid| laid.body.edges());
    (outline.edges().map(|edge| (edge, true))).chain(of_pieces.map(|edge| (edge.reversed(), false)))
}

/// The corners of the free space. Walls that pass within `near` of a point count as meeting there.
pub(super) fn wedges(
    figure: &Figure<'_>,
    outline: &Region,
    layout: &[Laid],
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

fn is_free(figure: &Figure<'_>, layout: &[Laid], wedge: &Wedge) -> bool {
    let inward = wedge.opening.direction + wedge.closing.direction;
    let probe = wedge.apex + inward * (PROBE_DEPTH / wedge.angle.sin());
    figure.is_ink(probe) && !layout.iter().any(|laid| laid.body.contains(probe))
}

/// A convex corner of a piece, to hold it by.
pub(super) struct Grip {
    pose: Pose,
    corner: Corner,
    /// The direction of the edge that leaves the corner.
    heading: f64,
}

impl Grip {
    /// Every different way to hold a piece, at a scale.
    pub(super) fn all(figure: &Figure<'_>, piece: usize, scale: f64) -> Vec<Self> {
        let mut grips = Vec::new();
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
            for (place, corner) in Corner::around(ring)
                .enumerate()
                .filter(|(_, corner)| corner.angle < PI)
            {
                let heading = Edge::of(ring, place).step().angle();
                let view: Vec<Point> = (ring[place..].iter().chain(&ring[..place]))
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
                    grips.push(Self {
                        pose,
                        corner,
                        heading,
                    });
                }
            }
        }
        grips
    }

    pub(super) fn is_narrow_enough(&self, wedge: &Wedge) -> bool {
        self.corner.angle <= wedge.angle + ANGLE_SLACK
    }

    /// Whether it fills the wedge, so that both sides give the same pose.
    pub(super) fn fills(&self, wedge: &Wedge) -> bool {
        (self.corner.angle - wedge.angle).abs() < 0.1
    }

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
