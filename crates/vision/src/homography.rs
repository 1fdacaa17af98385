//! The map between a flat thing and a photo of it.

/// A projective map of the plane: the first eight entries of its matrix, whose last is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Homography([f64; 8]);

impl Homography {
    /// The map that best takes the first point of each pair to the second, by least squares. Points
    /// should be near the origin, in units such as cells. Where they leave it open, it is the
    /// identity.
    pub(crate) fn fit(pairs: impl IntoIterator<Item = [[f64; 2]; 2]>) -> Self {
        const IDENTITY: [f64; 8] = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0];
        /// How firmly each entry is held to the identity's. A few points must not tilt the plane.
        const STIFFNESS: [f64; 8] = [0.01, 0.01, 0.01, 0.01, 0.01, 0.01, 20.0, 20.0];

        // The normal equations, each with its right-hand side last.
        let mut rows = [[0.0; 9]; 8];
        for (at, row) in rows.iter_mut().enumerate() {
            (row[at], row[8]) = (STIFFNESS[at], STIFFNESS[at] * IDENTITY[at]);
        }
        for [[x, y], [u, v]] in pairs {
            for equation in [
                [x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u],
                [0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v],
            ] {
                for (row, factor) in rows.iter_mut().zip(equation) {
                    *row = std::array::from_fn(|at| row[at] + factor * equation[at]);
                }
            }
        }
        // They are positive definite, so Gauss-Jordan elimination needs no pivoting.
        for term in 0..8 {
            let pivot = rows[term].map(|value| value / rows[term][term]);
            for row in &mut rows {
                *row = std::array::from_fn(|at| row[at] - row[term] * pivot[at]);
            }
            rows[term] = pivot;
        }
        Self(rows.map(|row| row[8]))
    }

    pub(crate) fn apply(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let row = |at: usize| self.0[at] * x + self.0[at + 1] * y;
        [0, 3].map(|at| (row(at) + self.0[at + 2]) / (row(6) + 1.0))
    }
}
