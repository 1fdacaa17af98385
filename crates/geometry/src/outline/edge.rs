//! Edges and corners.

use std::f64::consts::PI;

use crate::Point;

/// A straight piece of an outline. The inside lies toward its direction's
/// [perpendicular](Point::perpendicular).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Edge {
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
}

impl Edge {
    /// The edges of the polygon with these corners.
    #[inline]
    pub fn around(ring: &[Point]) -> impl Iterator<Item = Self> + Clone + '_ {
        (0..ring.len()).map(|place| Self::of(ring, place))
    }

    /// The edge that starts at corner number `place`.
    ///
    /// # Panics
    /// If there is no such corner.
    #[inline]
    pub fn of(ring: &[Point], place: usize) -> Self {
        Self {
            from: ring[place],
            to: *ring.get(place + 1).unwrap_or(&ring[0]),
        }
    }

    /// The step from its start to its end.
    #[inline]
    pub fn step(self) -> Point {
        self.to - self.from
    }

    /// The distance from its start to its end.
    #[inline]
    pub fn length(self) -> f64 {
        self.step().length()
    }

    /// The same edge, run the other way.
    pub fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
        }
    }

    /// The distance from `point` to the nearest point of the edge.
    pub fn distance(self, point: Point) -> f64 {
        let step = self.step();
        let share = (point - self.from).dot(step) / step.dot(step).max(f64::MIN_POSITIVE);
        (self.from + step * share.clamp(0.0, 1.0) - point).length()
    }

    /// Where the lines of two edges cross, unless they are parallel.
    pub fn meet(self, other: Self) -> Option<Point> {
        let share = (other.from - self.from).cross(other.step()) / self.step().cross(other.step());
        share.is_finite().then(|| self.from + self.step() * share)
    }
}

/// Where two edges of an outline meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// Its place.
    pub point: Point,
    /// The angle on the inside: less than π where the outline is convex.
    pub angle: f64,
}

impl Corner {
    /// The corners of a polygon, in order.
    pub fn around(ring: &[Point]) -> impl Iterator<Item = Self> + '_ {
        Edge::around(ring).enumerate().map(|(place, edge)| {
            let before = Edge::of(ring, (place + ring.len() - 1) % ring.len());
            Self {
                point: edge.from,
                angle: PI - before.step().angle_to(edge.step()),
            }
        })
    }
}

/// Positive for an outline, and negative for a hole.
pub(crate) fn signed_area(ring: &[Point]) -> f64 {
    let twice = Edge::around(ring).map(|edge| (edge.from - ring[0]).cross(edge.step()));
    twice.sum::<f64>() / 2.0
}
