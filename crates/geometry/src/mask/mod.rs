//! Sets of pixels.

mod distance;
mod parts;
mod trace;

use std::ops::Range;

use ndarray::Array2;

use crate::{Edge, Point};

pub use distance::Fit;

/// A set of pixels in a rectangle. Everything beyond the rectangle is clear.
///
/// ```
/// use geometry::Mask;
///
/// let left = Mask::from_fn(6, 2, |x, _| x < 4);
/// let post = Mask::from_fn(6, 2, |x, _| x == 1);
/// let rest = left.difference(&post);
/// assert_eq!((rest.area(), rest.parts().len()), (6, 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Mask {
    width: usize,
    height: usize,
    pixels: Vec<bool>,
}

impl Mask {
    /// A mask with no pixel set. Like a `Vec`, it must fit in memory.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            pixels: vec![false; width * height],
        }
    }

    /// The pixels for which `is_set(x, y)` holds.
    pub fn from_fn(width: usize, height: usize, is_set: impl Fn(usize, usize) -> bool) -> Self {
        let mut mask = Self::new(width, height);
        for y in 0..height {
            for (x, pixel) in mask.row_mut(y).iter_mut().enumerate() {
                *pixel = is_set(x, y);
            }
        }
        mask
    }

    /// The pixels whose centers the rings wind around. So outlines add up, and holes subtract.
    pub fn from_rings<R: AsRef<[Point]>>(
        width: usize,
        height: usize,
        rings: impl IntoIterator<Item = R>,
    ) -> Self {
        let first_center = |at: f64, limit: usize| ((at - 0.5).ceil() as usize).min(limit);
        let mut crossings = Vec::new();
        for ring in rings {
            for Edge { from, to } in Edge::around(ring.as_ref()) {
                let slope = (to.x - from.x) / (to.y - from.y);
                let (start, end) = (first_center(from.y, height), first_center(to.y, height));
                for y in start.min(end)..start.max(end) {
                    let x = from.x + (y as f64 + 0.5 - from.y) * slope;
                    crossings.push((y, first_center(x, width), if start < end { 1 } else { -1 }));
                }
            }
        }
        crossings.sort_unstable();
        let (mut mask, mut winding) = (Self::new(width, height), 0);
        for pair in crossings.windows(2) {
            let ((y, start, turn), (next_y, end, _)) = (pair[0], pair[1]);
            winding += turn;
            if winding != 0 && y == next_y {
                mask.row_mut(y)[start..end].fill(true);
            }
        }
        mask
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether the pixel is set.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> bool {
        x < self.width && y < self.height && self.pixels[y * self.width + x]
    }

    /// The number of pixels set.
    pub fn area(&self) -> usize {
        count(&self.pixels)
    }

    /// The pixels that are set, as `(x, y)`, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (self.runs()).flat_map(|(y, run)| run.map(move |x| (x, y)))
    }

    /// The pixels set in either mask. Masks of different sizes are aligned at the top left.
    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    /// The pixels set in both masks.
    pub fn intersection(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    /// The pixels set here and not in `other`.
    pub fn difference(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a && !b)
    }

    /// The pixels of the rectangle that are not set.
    pub fn complement(&self) -> Self {
        self.combine(self, |a, _| !a)
    }

    /// The columns and the rows that hold every pixel set, if any is.
    pub fn bounds(&self) -> Option<(Range<usize>, Range<usize>)> {
        let boxes = (0..self.height).filter_map(|y| {
            let (row, start) = (self.row(y), skip(self.row(y), 0, false));
            let last = row[start..].iter().rposition(|&set| set)?;
            Some((start..start + last + 1, y..y + 1))
        });
        boxes.reduce(|(xs, ys), (run, row)| {
            (
                xs.start.min(run.start)..xs.end.max(run.end),
                ys.start..row.end,
            )
        })
    }

    /// The view through a rectangle whose top left pixel is `(left, top)`. It may crop or pad.
    pub fn window(&self, left: isize, top: isize, width: usize, height: usize) -> Self {
        let mut window = Self::new(width, height);
        let within = |at: isize, limit: usize| at.clamp(0, limit as isize) as usize;
        let (start, end) = (
            within(-left, width),
            within(self.width as isize - left, width),
        );
        let source = within(left, self.width);
        for y in within(-top, height)..within(self.height as isize - top, height) {
            let row = &self.row(y.wrapping_add_signed(top))[source..];
            window.row_mut(y)[start..end].copy_from_slice(&row[..end - start]);
        }
        window
    }

    /// A pixel for each block of `factor` by `factor`, set if at least half of the block is.
    pub fn reduced(&self, factor: usize) -> Self {
        if factor <= 1 {
            return self.clone();
        }
        let mut small = Self::new(self.width.div_ceil(factor), self.height.div_ceil(factor));
        let mut columns = vec![0_u32; self.width];
        for y in 0..small.height {
            columns.fill(0);
            for source in y * factor..self.height.min((y + 1) * factor) {
                for (sum, &pixel) in columns.iter_mut().zip(self.row(source)) {
                    *sum += u32::from(pixel);
                }
            }
            for (pixel, block) in small.row_mut(y).iter_mut().zip(columns.chunks(factor)) {
                *pixel = 2 * block.iter().sum::<u32>() as usize >= factor * factor;
            }
        }
        small
    }

    /// The pixels as an array, indexed `[y, x]`.
    pub fn to_array(&self) -> Array2<bool> {
        Array2::from_shape_fn((self.height, self.width), |(y, x)| self.get(x, y))
    }

    /// Each unbroken stretch of set pixels, with its row.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> + '_ {
        (0..self.height).flat_map(|y| {
            let (row, mut end) = (self.row(y), 0);
            std::iter::from_fn(move || {
                let start = skip(row, end, false);
                end = skip(row, start, true);
                (start < end).then_some((y, start..end))
            })
        })
    }

    fn row(&self, y: usize) -> &[bool] {
        &self.pixels[y * self.width..][..self.width]
    }

    fn row_mut(&mut self, y: usize) -> &mut [bool] {
        &mut self.pixels[y * self.width..][..self.width]
    }

    fn combine(&self, other: &Self, rule: impl Fn(bool, bool) -> bool) -> Self {
        let (width, height) = (self.width.max(other.width), self.height.max(other.height));
        let mut result = self.window(0, 0, width, height);
        for (a, b) in (result.pixels.iter_mut()).zip(other.window(0, 0, width, height).pixels) {
            *a = rule(*a, b);
        }
        result
    }
}

impl From<Array2<bool>> for Mask {
    fn from(array: Array2<bool>) -> Self {
        let (height, width) = array.dim();
        let pixels =
            (array.as_slice()).map_or_else(|| array.iter().copied().collect(), <[bool]>::to_vec);
        Self {
            width,
            height,
            pixels,
        }
    }
}

/// Sums in bytes, which vectorizes far better than counting.
fn count(pixels: &[bool]) -> usize {
    let sum = |chunk: &[bool]| {
        chunk
            .iter()
            .fold(0_u8, |sum, &set| sum.wrapping_add(set.into()))
    };
    pixels.chunks(128).map(sum).map(usize::from).sum()
}

/// The first place from `start` on that does not hold `value`.
fn skip(row: &[bool], start: usize, value: bool) -> usize {
    let blocks = row[start..].as_chunks::<16>().0.iter();
    let start = start + 16 * blocks.take_while(|&&block| block == [value; 16]).count();
    start + row[start..].iter().take_while(|&&set| set == value).count()
}
