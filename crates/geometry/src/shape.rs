//! Rigid pieces.

use geo::{Intersects, Line, Polygon};

use crate::outline::{open_ring, signed_area};
use crate::{Body, Edge, Point, Pose, Region};

/// Why some corners do not make a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A coordinate is infinite, NaN or enormous.
    #[error("a corner is not a finite number of ordinary size")]
    NotFinite,
    /// There are under three corners, or they lie in a line.
    #[error("the outline encloses no area")]
    NoArea,
    /// There are more than [`Shape::MAX_CORNERS`].
    #[error("the outline has more than {} corners", Shape::MAX_CORNERS)]
    TooManyCorners,
    /// The outline crosses or touches itself, or has a hole or several parts.
    #[error("the outline is not one simple loop")]
    NotSimple,
}

/// A rigid piece: a simple polygon, convex or not, with its centroid at the origin.
///
/// ```
/// use geometry::{Point, Pose, Shape};
///
/// let square = Shape::new([[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]])?;
/// let here = square.at(Pose::at(Point::new(0.0, 0.0)));
/// let there = square.at(Pose::at(Point::new(1.5, 0.0)));
/// assert_eq!((here.overlap(&there), here.penetration(&there)), (1.0, 0.5));
/// # Ok::<(), geometry::ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(crate) corners: Vec<Point>,
    /// Convex parts, as corner numbers. A triangle repeats its last.
    pub(crate) parts: Vec<[usize; 4]>,
    /// The outward normal of each side of each part.
    pub(crate) normals: Vec<[Point; 4]>,
    pub(crate) radius: f64,
    area: f64,
}

impl Shape {
    /// The most corners that a shape may have.
    pub const MAX_CORNERS: usize = 64;

    /// The shape with these corners, in either direction.
    ///
    /// # Errors
    /// If they do not make a simple polygon.
    pub fn new(corners: impl IntoIterator<Item: Into<Point>>) -> Result<Self, ShapeError> {
        Self::from_ring(corners.into_iter().map(Into::into).collect())
    }

    /// Not generic, so that it is compiled once.
    fn from_ring(ring: Vec<Point>) -> Result<Self, ShapeError> {
        if !ring.iter().all(|point| point.length() < 1e50) {
            return Err(ShapeError::NotFinite);
        }
        if ring.len() > Self::MAX_CORNERS {
            return Err(ShapeError::TooManyCorners);
        }
        let size = Edge::around(&ring).map(Edge::length).fold(0.0, f64::max);
        let region = Region::from_rings([ring]).simplified(size * 1e-9);
        let mut ring = region.rings().first().ok_or(ShapeError::NoArea)?.clone();
        if crosses_itself(&ring) {
            return Err(ShapeError::NotSimple);
        }
        if signed_area(&ring) < 0.0 {
            ring.reverse();
        }
        let (area, center) = (signed_area(&ring), centroid(&ring));
        if area < 1e-50 {
            return Err(ShapeError::NoArea);
        }
        let corners: Vec<Point> = ring.iter().map(|&point| point - center).collect();
        let parts = convex_parts(&corners).ok_or(ShapeError::NotSimple)?;
        let normals = |part: &[usize; 4]| {
            [0, 1, 2, 3].map(|side| {
                let start = if side == 2 && part[2] == part[3] {
                    3
                } else {
                    side
                };
                (corners[part[start]] - corners[part[(start + 1) % 4]])
                    .normalized()
                    .perpendicular()
            })
        };
        Ok(Self {
            normals: parts.iter().map(normals).collect(),
            radius: corners
                .iter()
                .map(|point| point.length())
                .fold(0.0, f64::max),
            corners,
            parts,
            area,
        })
    }

    /// The shape of a geo polygon.
    ///
    /// # Errors
    /// If the polygon is not simple, or has a hole.
    pub fn from_geo(polygon: &Polygon) -> Result<Self, ShapeError> {
        if !polygon.interiors().is_empty() {
            return Err(ShapeError::NotSimple);
        }
        Self::new(open_ring(polygon.exterior()))
    }

    /// The corners, about the centroid.
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// The area.
    pub fn area(&self) -> f64 {
        self.area
    }

    /// The shape put somewhere.
    pub fn at(&self, pose: Pose) -> Body {
        let mut body = Body::unplaced();
        body.place(self, pose);
        body
    }

    /// Every pose that puts the corners on those of `ring`, each to within `tolerance` times the
    /// shape's size. Those that are not flipped come first.
    pub fn poses_onto(&self, ring: &[Point], tolerance: f64) -> Vec<Pose> {
        if ring.len() != self.corners.len() {
            return Vec::new();
        }
        let scale = (signed_area(ring).abs() / self.area).sqrt();
        let (position, reach) = (centroid(ring), tolerance * scale * self.radius);
        let from_center = |a: &&Point, b: &&Point| a.length().total_cmp(&b.length());
        let tip = self
            .corners
            .iter()
            .max_by(from_center)
            .copied()
            .unwrap_or_default();
        let mut poses = Vec::new();
        for flipped in [false, true] {
            let unturned = Pose {
                flipped,
                ..Pose::at(position).scaled(scale)
            };
            for &target in ring {
                let pose =
                    unturned.turned((unturned.apply(tip) - position).angle_to(target - position));
                let lands = |&corner: &Point| {
                    let corner = pose.apply(corner);
                    ring.iter().any(|&point| (point - corner).length() <= reach)
                };
                if (pose.apply(tip) - target).length() <= reach && self.corners.iter().all(lands) {
                    poses.push(pose);
                }
            }
        }
        poses
    }
}

/// Whether two sides meet that are not neighbors. geo's own test of validity takes seconds to compile.
fn crosses_itself(ring: &[Point]) -> bool {
    let side = |edge: Edge| Line::new((edge.from.x, edge.from.y), (edge.to.x, edge.to.y));
    let sides: Vec<Line> = Edge::around(ring).map(side).collect();
    let meet =
        |first: usize, gap: usize| sides[first].intersects(&sides[(first + gap) % sides.len()]);
    (0..sides.len()).any(|first| (2..=sides.len() / 2).any(|gap| meet(first, gap)))
}

fn centroid(ring: &[Point]) -> Point {
    let moment = Edge::around(ring).fold(Point::default(), |sum, edge| {
        let (a, b) = (edge.from - ring[0], edge.to - ring[0]);
        sum + (a + b) * a.cross(b)
    });
    ring[0] + moment * (6.0 * signed_area(ring)).recip()
}

/// Clips ears: of four corners where it can, and otherwise of three.
fn convex_parts(corners: &[Point]) -> Option<Vec<[usize; 4]>> {
    let slack = signed_area(corners) * 1e-9;
    let mut left: Vec<usize> = (0..corners.len()).collect();
    let points = |indices: &[usize]| {
        indices
            .iter()
            .map(|&index| corners[index])
            .collect::<Vec<_>>()
    };
    let mut parts = Vec::new();
    while signed_area(&points(&left)) > slack {
        let is_ear = |&(length, start): &(usize, usize)| {
            let indices: Vec<usize> = left
                .iter()
                .cycle()
                .skip(start)
                .take(length)
                .copied()
                .collect();
            let ear = points(&indices);
            let holds = |point: Point| {
                Edge::around(&ear).all(|edge| edge.step().cross(point - edge.from) >= -slack)
            };
            signed_area(&ear) > slack
                && (left.iter()).all(|index| holds(corners[*index]) == indices.contains(index))
        };
        let lengths = [4, 3].into_iter().filter(|&length| length <= left.len());
        let mut ears = lengths.flat_map(|length| (0..left.len()).map(move |start| (length, start)));
        let (length, start) = ears.find(is_ear)?;
        left.rotate_left(start);
        parts.push([left[0], left[1], left[2], left[length - 1]]);
        left.drain(1..length - 1);
    }
    Some(parts)
}
