//! How much of a polygon lies on a mask.

use crate::{Edge, Mask, Point};

/// Measures the area that a polygon shares with a mask, in time that grows with the polygon's
/// height and not its area: by Green's theorem, from running sums along each row.
///
/// ```
/// use geometry::{Coverage, Mask, Point};
///
/// let left_half = Mask::from_fn(20, 20, |x, _| x < 10);
/// let triangle = [[0.0, 0.0], [20.0, 0.0], [0.0, 20.0]].map(Point::from);
/// assert!((Coverage::new(&left_half, 1.0, 1).inside(&triangle) - 150.0).abs() < 1e-3);
/// ```
#[derive(Clone, Debug)]
pub struct Coverage {
    /// For each band of rows, the area to the left of each column's left side, and its own.
    sums: Vec<[f32; 2]>,
    stride: usize,
    bands: usize,
    columns_per_unit: f64,
    bands_per_unit: f64,
    area: f64,
}

impl Coverage {
    /// Polygons will be given, and areas returned, in units of `unit` pixels. Rows are taken `band`
    /// at a time, which is that many times faster and blurs the mask that much vertically.
    pub fn new(mask: &Mask, unit: f64, band: usize) -> Self {
        Self::weighted(mask, unit, band, |_, _| 1.0)
    }

    /// As [`new`](Self::new), but pixel `(x, y)` counts for `weight(x, y)` times its area.
    pub fn weighted(
        mask: &Mask,
        unit: f64,
        band: usize,
        weight: impl Fn(usize, usize) -> f32,
    ) -> Self {
        let band = band.max(1);
        let (stride, bands) = (mask.width() + 1, mask.height().div_ceil(band));
        let mut sums = vec![[0.0; 2]; stride * bands];
        let pixel_area = unit.powi(2).recip() as f32;
        for (y, run) in mask.runs() {
            let row = &mut sums[y / band * stride..][run.clone()];
            for (x, [_, own]) in run.zip(row) {
                *own += weight(x, y) * pixel_area;
            }
        }
        let mut area = 0.0;
        for row in sums.chunks_mut(stride) {
            let mut sum = 0.0;
            for [before, own] in row {
                *before = sum;
                sum += *own;
            }
            area += f64::from(sum);
        }
        Self {
            sums,
            stride,
            bands,
            columns_per_unit: unit,
            bands_per_unit: unit / band as f64,
            area,
        }
    }

    /// The area of the whole mask.
    pub fn area(&self) -> f64 {
        self.area
    }

    /// The area of the mask within `ring`; negative if that runs as a hole does.
    #[inline(always)]
    pub fn inside(&self, ring: &[Point]) -> f64 {
        let mut area = 0.0;
        for edge in Edge::around(ring) {
            area += self.left_of(edge);
        }
        area
    }

    /// The area between an edge and the mask's left side; negative if the edge climbs.
    #[inline(always)]
    fn left_of(&self, edge: Edge) -> f64 {
        let scaled =
            |at: Point| Point::new(at.x * self.columns_per_unit, at.y * self.bands_per_unit);
        let (from, to) = (scaled(edge.from), scaled(edge.to));
        let (upper, lower, sign) = if from.y < to.y {
            (from, to, 1.0)
        } else {
            (to, from, -1.0)
        };
        let (top, bottom) = (upper.y.max(0.0), lower.y.min(self.bands as f64 - 1e-6));
        if bottom - top < 1e-9 {
            return 0.0;
        }
        let slope = (lower.x - upper.x) / (lower.y - upper.y);
        let x_at = |y: f64| fixed(upper.x + (y - upper.y) * slope);
        let part = |band: usize, top: f64, bottom: f64| {
            f64::from(self.sum(band, x_at(f64::midpoint(top, bottom)))) * (bottom - top)
        };
        let (first, last) = (top as u32, bottom as u32);
        if first == last {
            return sign * part(first as usize, top, bottom);
        }
        let (mut x, step, mut whole) = (x_at(f64::from(first) + 1.5), fixed(slope), 0.0);
        for band in first + 1..last {
            whole += self.sum(band as usize, x);
            x = x.wrapping_add(step);
        }
        let ends = part(first as usize, top, f64::from(first + 1))
            + part(last as usize, f64::from(last), bottom);
        sign * (f64::from(whole) + ends)
    }

    #[inline]
    fn sum(&self, band: usize, x: i64) -> f32 {
        let x = x.max(0);
        let column = ((x >> 16) as usize).min(self.stride - 1);
        let [before, own] = self.sums[band * self.stride + column];
        before + own * (f32::from(x as u16) * (1.0 / 65536.0))
    }
}

/// With 16 bits of fraction, stepping along an edge needs no conversion from floats.
#[inline]
fn fixed(x: f64) -> i64 {
    (x * 65536.0) as i64
}
