//! Points, and the poses that move them.

use std::ops::{Add, Mul, Neg, Sub};

/// A place, or the step from one to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

impl Point {
    /// The point at `x` and `y`.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The step of length 1 in the direction `angle`.
    #[inline]
    pub fn toward(angle: f64) -> Self {
        let (y, x) = libm::sincos(angle);
        Self { x, y }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive if `other` lies at a greater angle.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The direction, from -π to π.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// The turn from this direction to `other`, from -π to π.
    pub fn angle_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other), self.dot(other))
    }

    /// The same direction at length 1, or zero for zero.
    #[inline]
    pub fn normalized(self) -> Self {
        self * self.length().max(f64::MIN_POSITIVE).recip()
    }

    /// Turned by the angle of `turn`, and stretched by its length.
    #[inline]
    pub fn rotated(self, turn: Self) -> Self {
        Self::new(
            self.x * turn.x - self.y * turn.y,
            self.x * turn.y + self.y * turn.x,
        )
    }

    /// Turned by a right angle.
    #[inline]
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Whether neither coordinate is infinite or NaN.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The least and the greatest corner of the box around `points`, if there are any.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> Option<(Self, Self)> {
        let boxes = points.into_iter().map(|point| (point, point));
        boxes.reduce(|(low, high), (point, _)| {
            (
                Self::new(low.x.min(point.x), low.y.min(point.y)),
                Self::new(high.x.max(point.x), high.y.max(point.y)),
            )
        })
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self * -1.0
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

/// Where a [`Shape`](crate::Shape) lies. It is flipped, scaled and turned about its centroid, which
/// is then moved to `position`.
///
/// ```
/// use geometry::{Point, Pose};
///
/// let pose = Pose::at(Point::new(10.0, 0.0)).turned(std::f64::consts::FRAC_PI_2).scaled(2.0);
/// assert!((pose.apply(Point::new(1.0, 0.0)) - Point::new(10.0, 2.0)).length() < 1e-12);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Pose {
    /// Where the centroid goes.
    pub position: Point,
    /// The turn, in radians.
    pub angle: f64,
    /// What a length of 1 becomes.
    pub scale: f64,
    /// Whether y is negated first.
    pub flipped: bool,
}

impl Pose {
    /// Moved to `position`, and otherwise unchanged.
    pub const fn at(position: Point) -> Self {
        Self {
            position,
            angle: 0.0,
            scale: 1.0,
            flipped: false,
        }
    }

    /// Moved further by `step`.
    #[inline]
    pub fn moved(mut self, step: Point) -> Self {
        self.position = self.position + step;
        self
    }

    /// Turned further about its own position.
    #[inline]
    pub fn turned(mut self, angle: f64) -> Self {
        self.angle += angle;
        self
    }

    /// Grown about its own position.
    #[inline]
    pub fn scaled(mut self, factor: f64) -> Self {
        self.scale *= factor;
        self
    }

    /// Turned and grown about `pivot`.
    #[inline]
    pub fn swung(mut self, pivot: Point, angle: f64, factor: f64) -> Self {
        self.position = pivot + (self.position - pivot).rotated(Point::toward(angle) * factor);
        self.turned(angle).scaled(factor)
    }

    /// Where `point` goes.
    pub fn apply(self, point: Point) -> Point {
        let y = if self.flipped { -point.y } else { point.y };
        self.position + Point::new(point.x, y).rotated(Point::toward(self.angle) * self.scale)
    }
}
