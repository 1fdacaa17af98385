//! Pieces in place, and how they overlap.

use crate::outline::{line_string, signed_area};
use crate::{Edge, Point, Pose, Region, Shape};

/// A [`Shape`] in a [`Pose`].
#[derive(Clone, Debug)]
pub struct Body {
    pose: Pose,
    corners: Vec<Point>,
    parts: Vec<Quad>,
    radius: f64,
}

/// A convex part, laid out so that four sides are tested at once.
#[derive(Clone, Debug)]
struct Quad {
    corners: [Point; 4],
    normal_x: [f64; 4],
    normal_y: [f64; 4],
    offsets: [f64; 4],
}

impl Quad {
    /// For each side, how far the deepest corner of `other` is inside it.
    #[inline(always)]
    fn depths(&self, other: &Self) -> [f64; 4] {
        let mut lowest = [f64::INFINITY; 4];
        for at in &other.corners {
            for (side, low) in lowest.iter_mut().enumerate() {
                *low = lesser(
                    *low,
                    self.normal_x[side] * at.x + self.normal_y[side] * at.y,
                );
            }
        }
        for (low, offset) in lowest.iter_mut().zip(&self.offsets) {
            *low = offset - *low;
        }
        lowest
    }

    /// By the separating axis theorem; not positive if the two are apart.
    #[inline(always)]
    fn penetration(&self, other: &Self) -> f64 {
        lesser(least(self.depths(other)), least(other.depths(self)))
    }

    fn normal(&self, side: usize) -> Point {
        Point::new(self.normal_x[side], self.normal_y[side])
    }

    /// The signed area of what lies inside this of any `ring`.
    fn overlap(&self, ring: &[Point]) -> f64 {
        let mut ring = ring.to_vec();
        for side in 0..4 {
            let height = |point: Point| self.normal(side).dot(point) - self.offsets[side];
            let mut clipped = Vec::new();
            for edge in Edge::around(&ring) {
                let (from, to) = (height(edge.from), height(edge.to));
                if from <= 0.0 {
                    clipped.push(edge.from);
                }
                if (from <= 0.0) != (to <= 0.0) {
                    clipped.push(edge.from + edge.step() * (from / (from - to)));
                }
            }
            ring = clipped;
        }
        signed_area(&ring)
    }
}

/// Unlike `f64::min`, which must look for NaN, this is one instruction.
#[inline]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
fn least([a, b, c, d]: [f64; 4]) -> f64 {
    lesser(lesser(a, b), lesser(c, d))
}

impl Body {
    pub(crate) fn unplaced() -> Self {
        Self {
            pose: Pose::at(Point::default()),
            corners: Vec::new(),
            parts: Vec::new(),
            radius: 0.0,
        }
    }

    /// Becomes `shape.at(pose)`, in the memory that it already has.
    pub fn place(&mut self, shape: &Shape, pose: Pose) {
        let turn = Point::toward(pose.angle);
        let mirror = if pose.flipped { -1.0 } else { 1.0 };
        let turned = |point: Point| Point::new(point.x, point.y * mirror).rotated(turn);
        (self.pose, self.radius) = (pose, shape.radius * pose.scale);
        self.corners.clear();
        let corners = shape.corners.iter();
        (self.corners).extend(corners.map(|&point| pose.position + turned(point) * pose.scale));
        self.parts.clear();
        for (part, normals) in shape.parts.iter().zip(&shape.normals) {
            let corners = [0, 1, 2, 3].map(|side| self.corners[part[side]]);
            let normals = normals.map(turned);
            self.parts.push(Quad {
                corners,
                normal_x: normals.map(|normal| normal.x),
                normal_y: normals.map(|normal| normal.y),
                offsets: std::array::from_fn(|side| normals[side].dot(corners[side])),
            });
        }
        if pose.flipped {
            self.corners.reverse();
        }
    }

    /// Its pose.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Its corners, which run as an outline does even when it is flipped.
    #[inline]
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// Its edges.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + Clone + '_ {
        Edge::around(&self.corners)
    }

    /// Whether `point` lies inside it or on its outline.
    pub fn contains(&self, point: Point) -> bool {
        // Without slack, a point on the seam between two parts could be in neither.
        let slack = self.radius * 1e-9;
        let holds = |part: &Quad| {
            (0..4).all(|side| part.normal(side).dot(point) <= part.offsets[side] + slack)
        };
        self.parts.iter().any(holds)
    }

    /// The area that the two share.
    pub fn overlap(&self, other: &Self) -> f64 {
        let crossing = self.pairs(other).filter(|(a, b)| a.penetration(b) > 0.0);
        crossing.fold(0.0, |sum, (a, b)| sum + a.overlap(&b.corners).abs())
    }

    /// The area that it shares with a region.
    pub fn area_within(&self, region: &Region) -> f64 {
        let of_part = |part: &Quad| {
            region
                .rings()
                .iter()
                .map(|ring| part.overlap(ring))
                .sum::<f64>()
        };
        self.parts.iter().map(of_part).sum()
    }

    /// With whole numbers for the coordinates of its corners that miss one only by rounding error.
    #[must_use]
    pub fn tidied(mut self) -> Self {
        for at in self.corners.iter_mut().flat_map(|Point { x, y }| [x, y]) {
            if (*at - at.round()).abs() < self.radius * 1e-9 {
                // Adding zero turns -0 into 0.
                *at = at.round() + 0.0;
            }
        }
        self
    }

    /// How far one must move to clear the other, or zero if they are apart. For pieces that are not
    /// convex it is the most for any two convex parts. Much faster than [`overlap`](Self::overlap).
    #[inline(always)]
    pub fn penetration(&self, other: &Self) -> f64 {
        let between = other.pose.position - self.pose.position;
        let mut deepest = 0.0;
        if between.dot(between) < (self.radius + other.radius).powi(2) {
            for a in &self.parts {
                for b in &other.parts {
                    deepest = -lesser(-deepest, -a.penetration(b));
                }
            }
        }
        deepest
    }

    /// The step, as long as the [penetration](Self::penetration), that takes this body out of
    /// `other`.
    pub fn escape(&self, other: &Self) -> Point {
        let ways_out = self.pairs(other).filter_map(|(a, b)| {
            let ours = (0..4).map(|side| -a.normal(side)).zip(a.depths(b));
            let theirs = (0..4).map(|side| b.normal(side)).zip(b.depths(a));
            ours.chain(theirs).min_by(|a, b| a.1.total_cmp(&b.1))
        });
        let longest = ways_out.max_by(|a, b| a.1.total_cmp(&b.1));
        longest.map_or_else(Point::default, |(direction, depth)| {
            direction * depth.max(0.0)
        })
    }

    /// As a geo polygon.
    pub fn to_geo(&self) -> geo::Polygon {
        geo::Polygon::new(line_string(&self.corners), Vec::new())
    }

    fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a Quad, &'a Quad)> {
        (self.parts.iter()).flat_map(|a| other.parts.iter().map(move |b| (a, b)))
    }
}
