//! Straight edges from a ragged boundary.

use std::f64::consts::FRAC_PI_4;

use super::{Edge, Region, signed_area};
use crate::{Mask, Point};

/// How far the ends of an edge may move, in pixels, to line it up with longer ones.
const ALIGNMENT: f64 = 0.8;

impl Region {
    /// The straight edges and sharp corners that a mask was drawn from.
    ///
    /// The boundary is cut where it strays over `tolerance` pixels from a line, and each stretch is
    /// fitted by least squares. Stretches under `shortest` pixels are dropped, which restores
    /// corners that were rounded or clipped. So are specks and pinholes of about that size.
    pub fn fit(mask: &Mask, tolerance: f64, shortest: f64) -> Self {
        let mut rings: Vec<Vec<Edge>> = (mask.boundaries().iter())
            .filter(|ring| signed_area(ring).abs() >= shortest * shortest / 2.0)
            .map(|ring| stretches(ring, tolerance, shortest))
            .collect();
        let all = rings.concat();
        for edge in rings.iter_mut().flatten() {
            *edge = aligned(*edge, &all);
        }
        Self::from_rings(rings.iter().map(|edges| join(edges, shortest)))
    }
}

/// The places of the corners that Douglas and Peucker's method keeps of a ring.
pub(super) fn breaks(ring: &[Point], tolerance: f64) -> Vec<usize> {
    let count = ring.len();
    let farthest = |start: usize, end: usize| {
        let chord = Edge {
            from: ring[start % count],
            to: ring[end % count],
        };
        let distances = (start + 1..end).map(|place| (place, chord.distance(ring[place % count])));
        let farthest = distances.max_by(|a, b| a.1.total_cmp(&b.1));
        farthest.filter(|far| far.1 > tolerance).map(|far| far.0)
    };
    let Some(first) = farthest(0, count) else {
        return Vec::new();
    };
    let (mut kept, mut pending) = (vec![first], vec![first + count]);
    while let Some(&end) = pending.last() {
        match farthest(kept[kept.len() - 1], end) {
            Some(middle) => pending.push(middle),
            None => kept.extend(pending.pop()),
        }
    }
    // A cut may fall in the middle of an edge that is parallel to its chord.
    let mut place = 1;
    while place + 1 < kept.len() {
        if farthest(kept[place - 1], kept[place + 1]).is_none() {
            kept.remove(place);
        } else {
            place += 1;
        }
    }
    kept.pop();
    kept.into_iter().map(|place| place % count).collect()
}

fn stretches(boundary: &[Point], tolerance: f64, shortest: f64) -> Vec<Edge> {
    let middles = Edge::around(boundary).map(|side| (side.from + side.to) * 0.5);
    let points: Vec<Point> = middles.collect();
    let cuts = breaks(&points, tolerance);
    let twice = points.repeat(2);
    let stretch = |(&start, &end): (&usize, &usize)| {
        line_through(&twice[start..=if end > start { end } else { end + points.len() }])
    };
    let edges = cuts.iter().zip(cuts.iter().cycle().skip(1)).map(stretch);
    edges.filter(|edge| edge.length() >= shortest).collect()
}

/// The least-squares line, leaving out the ends, which may belong to a corner.
fn line_through(points: &[Point]) -> Edge {
    let (first, last) = (points[0], points[points.len() - 1]);
    let trim = (points.len() / 8).min(8);
    let core = &points[trim..points.len() - trim];
    let sum = core
        .iter()
        .fold(Point::default(), |sum, &point| sum + point);
    let mean = sum * (core.len() as f64).recip();
    // Squaring as complex numbers doubles angles, so that opposite directions add up.
    let squares = core
        .iter()
        .map(|&point| (point - mean).rotated(point - mean));
    let direction = Point::toward(squares.fold(Point::default(), |a, b| a + b).angle() / 2.0);
    let project = |point: Point| mean + direction * (point - mean).dot(direction);
    Edge {
        from: project(first),
        to: project(last),
    }
}

/// A short edge's direction is uncertain. Where that allows, it follows the longer edges that are
/// parallel, square or diagonal to it.
fn aligned(edge: Edge, all: &[Edge]) -> Edge {
    let half = edge.step() * 0.5;
    let (mut turn, mut total) = (0.0, f64::MIN_POSITIVE);
    for other in all.iter().take(256) {
        let angle = half.angle_to(other.step());
        let angle = angle - (angle / FRAC_PI_4).round() * FRAC_PI_4;
        if angle.abs() * half.length() <= ALIGNMENT {
            let weight = other.length().powi(2) * other.length();
            (turn, total) = (turn + weight * angle, total + weight);
        }
    }
    let (middle, half) = (edge.from + half, half.rotated(Point::toward(turn / total)));
    Edge {
        from: middle - half,
        to: middle + half,
    }
}

/// The corners where neighbors meet. Those that would meet far away are linked by a short step.
fn join(edges: &[Edge], shortest: f64) -> Vec<Point> {
    let mut ring = Vec::new();
    for (edge, next) in edges.iter().zip(edges.iter().cycle().skip(1)) {
        let gap = (next.from - edge.to).length();
        let is_near = |&corner: &Point| {
            let reach = (corner - edge.to)
                .length()
                .max((corner - next.from).length());
            reach <= 1.5 * (shortest + gap)
                && (corner - edge.from).dot(edge.step()) > 0.0
                && (next.to - corner).dot(next.step()) > 0.0
        };
        match edge.meet(*next).filter(is_near) {
            Some(corner) => ring.push(corner),
            None if gap < 1.0 => ring.push((edge.to + next.from) * 0.5),
            None => ring.extend([edge.to, next.from]),
        }
    }
    ring
}
