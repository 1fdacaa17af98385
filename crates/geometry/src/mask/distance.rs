//! Distances within a mask, and the measures built on them.

use ndarray::Array2;

use super::Mask;

/// How well two shapes agree.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Fit {
    /// The area in both, over the area in either.
    pub iou: f64,
    /// The radius of the largest disc that lies in one and not the other. A ragged edge lowers the
    /// IoU as much as a missing corner does, but only the corner is deep.
    pub depth: f64,
}

impl Mask {
    /// For each pixel, the exact distance from its center to that of the nearest clear pixel.
    ///
    /// ```
    /// let distances = geometry::Mask::from_fn(5, 5, |_, _| true).distances();
    /// assert_eq!(distances.row(2).to_vec(), [1.0, 2.0, 3.0, 2.0, 1.0]);
    /// ```
    pub fn distances(&self) -> Array2<f64> {
        let mut distances = Array2::zeros((self.height, self.width));
        self.each_squared_distance(|x, y, squared| distances[[y, x]] = squared.sqrt());
        distances
    }

    /// The IoU, and the depth of the worst mismatch in pixels. Two empty masks agree fully.
    ///
    /// ```
    /// use geometry::Mask;
    ///
    /// let fit = Mask::from_fn(10, 10, |_, _| true).fit(&Mask::from_fn(10, 10, |x, _| x < 7));
    /// assert_eq!((fit.iou, fit.depth), (0.7, 1.5));
    /// ```
    pub fn fit(&self, other: &Self) -> Fit {
        let (missing, extra) = (self.difference(other), other.difference(self));
        let either = self.area() + extra.area();
        let mut deepest: f64 = 0.25;
        for mismatch in [&missing, &extra] {
            mismatch.each_squared_distance(|_, _, squared| deepest = deepest.max(squared));
        }
        Fit {
            iou: match either {
                0 => 1.0,
                _ => (self.area() - missing.area()) as f64 / either as f64,
            },
            depth: deepest.sqrt() - 0.5,
        }
    }

    /// With every crack filled that a square of `2 * radius + 1` pixels does not fit into.
    pub fn closed(&self, radius: usize) -> Self {
        let margin = radius as isize;
        let padded = self.window(
            -margin,
            -margin,
            self.width + 2 * radius,
            self.height + 2 * radius,
        );
        let closed = padded.grown(radius).complement().grown(radius).complement();
        closed.window(margin, margin, self.width, self.height)
    }

    fn grown(&self, radius: usize) -> Self {
        let mut grown = Self::new(self.width, self.height);
        for (y, run) in self.runs() {
            let wider = run.start.saturating_sub(radius)..self.width.min(run.end + radius);
            for row in y.saturating_sub(radius)..self.height.min(y + radius + 1) {
                grown.row_mut(row)[wider.clone()].fill(true);
            }
        }
        grown
    }

    /// Felzenszwalb and Huttenlocher's transform, a run at a time so that thin masks cost little.
    fn each_squared_distance(&self, mut visit: impl FnMut(usize, usize, f64)) {
        let (width, runs) = (self.width, self.runs().collect::<Vec<_>>());
        // Distances within each column, with a clear row above and below.
        let mut upright = vec![0_u32; width * (self.height + 2)];
        for (y, run) in &runs {
            for at in run.clone().map(|x| (y + 1) * width + x) {
                upright[at] = upright[at - width] + 1;
            }
        }
        let mut envelope: Vec<Parabola> = Vec::new();
        for (y, run) in runs.into_iter().rev() {
            envelope.clear();
            add_parabola(&mut envelope, run.start as f64 - 1.0, 0.0);
            for x in run.clone() {
                let at = (y + 1) * width + x;
                upright[at] = upright[at].min(upright[at + width] + 1);
                add_parabola(&mut envelope, x as f64, f64::from(upright[at]).powi(2));
            }
            add_parabola(&mut envelope, run.end as f64, 0.0);
            let mut lowest = 0;
            for x in run {
                while (envelope.get(lowest + 1)).is_some_and(|next| next.from <= x as f64) {
                    lowest += 1;
                }
                let Parabola { center, height, .. } = envelope[lowest];
                visit(x, y, (x as f64 - center).powi(2) + height);
            }
        }
    }
}

/// A parabola of the lower envelope, which is the lowest from `from` until the next one's.
#[derive(Clone, Copy)]
struct Parabola {
    center: f64,
    height: f64,
    from: f64,
}

fn add_parabola(envelope: &mut Vec<Parabola>, center: f64, height: f64) {
    let mut from = f64::NEG_INFINITY;
    while let Some(last) = envelope.last() {
        from = (center + last.center + (height - last.height) / (center - last.center)) / 2.0;
        if from > last.from {
            break;
        }
        envelope.pop();
    }
    envelope.push(Parabola {
        center,
        height,
        from,
    });
}
