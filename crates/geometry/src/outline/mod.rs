//! Areas bounded by straight edges.

mod edge;
mod fitting;

use geo::orient::Direction;
use geo::{Contains, InteriorPoint, LineString, MultiPolygon, Orient, Polygon};

use crate::{Body, Point};

pub(crate) use edge::signed_area;
pub use edge::{Corner, Edge};

/// An area with any number of parts and holes, as rings of corners.
///
/// ```
/// use geometry::{Mask, Region, geo};
///
/// let frame = Mask::from_fn(3, 3, |x, y| (x, y) != (1, 1)).outline();
/// assert_eq!((frame.area(), frame.edges().count()), (8.0, 8));
///
/// let polygons: geo::MultiPolygon = frame.to_geo();
/// assert_eq!(polygons.0[0].interiors().len(), 1);
/// assert_eq!(Region::from(&polygons).area(), 8.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Region {
    rings: Vec<Vec<Point>>,
}

impl Region {
    /// From outlines, which run toward greater angles, and holes, which run the other way.
    pub fn from_rings(rings: impl IntoIterator<Item = Vec<Point>>) -> Self {
        Self {
            rings: rings.into_iter().filter(|ring| ring.len() >= 3).collect(),
        }
    }

    /// The area that the bodies cover together, with no seams where they touch.
    pub fn union_of(bodies: &[Body]) -> Self {
        let points = || {
            bodies
                .iter()
                .flat_map(|body| body.corners().iter().copied())
        };
        let bounds = Point::bounds(points()).filter(|_| points().all(Point::is_finite));
        let Some((low, high)) = bounds else {
            return Self::default();
        };
        // Clipping leaves slivers between edges that coincide, so each body grows a little first.
        let seam = (high - low).length() * 1e-7;
        let grown: Vec<Polygon> = (bodies.iter())
            .map(|body| Polygon::new(line_string(&offset(body.corners(), seam)), Vec::new()))
            .collect();
        let union = Self::from(&geo::unary_union(&grown)).simplified(seam * 100.0);
        Self::from_rings(union.rings.iter().map(|ring| offset(ring, -seam)))
    }

    /// The outlines and the holes.
    pub fn rings(&self) -> &[Vec<Point>] {
        &self.rings
    }

    /// The edges of every ring.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + Clone + '_ {
        self.rings.iter().flat_map(|ring| Edge::around(ring))
    }

    /// The corners of every ring.
    pub fn corners(&self) -> impl Iterator<Item = Corner> + '_ {
        self.rings.iter().flat_map(|ring| Corner::around(ring))
    }

    /// The area, less that of the holes.
    pub fn area(&self) -> f64 {
        self.rings.iter().map(|ring| signed_area(ring)).sum()
    }

    /// The least and the greatest corner of the box around it, unless it is empty.
    pub fn bounds(&self) -> Option<(Point, Point)> {
        Point::bounds(self.rings.iter().flatten().copied())
    }

    /// With every corner moved by `convert`, which must not mirror.
    pub fn map(&self, convert: impl Fn(Point) -> Point) -> Self {
        let ring = |ring: &Vec<Point>| ring.iter().map(|&point| convert(point)).collect();
        Self::from_rings(self.rings.iter().map(ring))
    }

    /// Without the corners that lie within `tolerance` of the edge that would replace them.
    pub fn simplified(&self, tolerance: f64) -> Self {
        Self::from_rings(self.rings.iter().map(|ring| {
            let kept = fitting::breaks(ring, tolerance);
            kept.into_iter().map(|place| ring[place]).collect()
        }))
    }

    /// A geo polygon for each part, with its holes.
    // Inline, so that only a program that calls it compiles geo's sweep and relations.
    #[inline]
    pub fn to_geo(&self) -> MultiPolygon {
        let mut rings: Vec<_> = self
            .rings
            .iter()
            .map(|ring| (signed_area(ring), ring))
            .collect();
        rings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (holes, outlines) = rings.split_at(rings.partition_point(|ring| ring.0 < 0.0));
        let solid = |ring: &[Point]| Polygon::new(line_string(ring), Vec::new());
        let mut parts: Vec<Polygon> = outlines.iter().map(|(_, ring)| solid(ring)).collect();
        for (area, hole) in holes {
            let inside = solid(hole).interior_point();
            let owner = (outlines.iter()).position(|(outer_area, ring)| {
                *outer_area > -area && inside.is_some_and(|point| solid(ring).contains(&point))
            });
            if let Some(owner) = owner {
                parts[owner].interiors_push(line_string(hole));
            }
        }
        MultiPolygon(parts)
    }
}

impl From<&MultiPolygon> for Region {
    fn from(polygons: &MultiPolygon) -> Self {
        Self::from_rings(polygons.iter().flat_map(|part| Self::from(part).rings))
    }
}

impl From<&Polygon> for Region {
    fn from(polygon: &Polygon) -> Self {
        let polygon = polygon.orient(Direction::Default);
        let rings = std::iter::once(polygon.exterior()).chain(polygon.interiors());
        Self::from_rings(rings.map(open_ring))
    }
}

pub(crate) fn line_string(ring: &[Point]) -> LineString {
    ring.iter().map(|point| (point.x, point.y)).collect()
}

/// The corners of a closed geo ring, each once.
pub(crate) fn open_ring(ring: &LineString) -> Vec<Point> {
    let mut points: Vec<Point> = ring.coords().map(|at| Point::new(at.x, at.y)).collect();
    points.dedup();
    points.pop();
    points
}

/// The ring with each edge moved outward by a short `distance`.
fn offset(ring: &[Point], distance: f64) -> Vec<Point> {
    let inward = |place: usize| {
        Edge::of(ring, place % ring.len())
            .step()
            .normalized()
            .perpendicular()
    };
    let corner = |place: usize| {
        let (a, b) = (inward(place + ring.len() - 1), inward(place));
        ring[place] - (a + b) * (distance / (1.0 + a.dot(b)).max(0.01))
    };
    (0..ring.len()).map(corner).collect()
}
