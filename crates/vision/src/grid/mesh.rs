//! From a grid's columns and rows to the picture's pixels.
//!
//! The map is a cubic polynomial, fitted by least squares. Unlike a homography, it follows a curled
//! page as well as perspective.

use super::pyramid::Point;
use super::seeds::Seed;

const TERMS: usize = 10;
/// How strongly each term is held to the seed's, in measurements. Higher powers are held harder, so
/// that a small grid is extended in straight lines.
const STIFFNESS: [f64; TERMS] = [0.1, 1.0, 1.0, 16.0, 16.0, 16.0, 2e3, 2e3, 2e3, 2e3];

fn powers([u, v]: [f32; 2]) -> [f64; TERMS] {
    let (u, v) = (f64::from(u), f64::from(v));
    let (uu, vv) = (u * u, v * v);
    [1.0, u, v, uu, u * v, vv, uu * u, uu * v, u * vv, vv * v]
}

/// The seed's cell spans 0 to 1 in both directions.
#[derive(Clone)]
pub(super) struct Mesh([Polynomial; 2]);

/// One coordinate of the picture.
#[derive(Clone)]
struct Polynomial {
    /// The normal equations, each with its right-hand side last.
    equations: [[f64; TERMS + 1]; TERMS],
    coefficients: [f64; TERMS],
}

impl Mesh {
    pub(super) fn new(seed: &Seed) -> Self {
        Self([0, 1].map(|axis| {
            let [across, down] = seed.steps.map(|step| step[axis]);
            let origin = seed.center[axis] - f32::midpoint(across, down);
            let mut coefficients = [0.0; TERMS];
            coefficients[..3].copy_from_slice(&[origin, across, down].map(f64::from));
            let mut equations = [[0.0; TERMS + 1]; TERMS];
            for (term, equation) in equations.iter_mut().enumerate() {
                equation[term] = STIFFNESS[term];
                equation[TERMS] = STIFFNESS[term] * coefficients[term];
            }
            Polynomial {
                equations,
                coefficients,
            }
        }))
    }

    /// Where a `[column, row]` is in the picture.
    pub(super) fn at(&self, place: [f32; 2]) -> Point {
        let powers = powers(place);
        self.0.each_ref().map(|polynomial| {
            let terms = polynomial.coefficients.iter().zip(powers);
            terms.map(|(factor, power)| factor * power).sum::<f64>() as f32
        })
    }

    /// Notes one coordinate of a place, for the next [`fit`](Self::fit).
    pub(super) fn observe(&mut self, place: [f32; 2], axis: usize, coordinate: f32) {
        let powers = powers(place);
        for (equation, factor) in self.0[axis].equations.iter_mut().zip(powers) {
            for (sum, power) in equation.iter_mut().zip(powers) {
                *sum += factor * power;
            }
            equation[TERMS] += factor * f64::from(coordinate);
        }
    }

    /// Gauss-Jordan elimination. The equations are positive definite, so it needs no pivoting.
    pub(super) fn fit(&mut self) {
        for polynomial in &mut self.0 {
            let mut rows = polynomial.equations;
            for term in 0..TERMS {
                let pivot = rows[term].map(|value| value / rows[term][term]);
                for row in &mut rows {
                    *row = std::array::from_fn(|column| row[column] - row[term] * pivot[column]);
                }
                rows[term] = pivot;
            }
            polynomial.coefficients = rows.map(|row| row[TERMS]);
        }
    }
}
