//! Rectangles of pixels or cells.

use crate::sort_by_number;

/// The pixels or cells in columns `left..right` of rows `top..bottom`.
///
/// ```
/// let rect = vision::Rect { left: 10, top: 0, right: 30, bottom: 10 };
/// assert_eq!((rect.width(), rect.height()), (20, 10));
/// assert_eq!(rect.part(0.5..1.0, 0.0..1.0).left, 20);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub left: u32,
    /// The first row.
    pub top: u32,
    /// One past the last column.
    pub right: u32,
    /// One past the last row.
    pub bottom: u32,
}

impl Rect {
    /// The whole of a picture of the given width and height.
    pub fn of_size((width, height): (u32, u32)) -> Self {
        Self {
            left: 0,
            top: 0,
            right: width,
            bottom: height,
        }
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.right.saturating_sub(self.left)
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.bottom.saturating_sub(self.top)
    }

    /// The part between two fractions of the width and two of the height.
    #[must_use]
    pub fn part(self, across: std::ops::Range<f32>, down: std::ops::Range<f32>) -> Self {
        let x = |share: f32| (self.left as f32 + share * self.width() as f32).round() as u32;
        let y = |share: f32| (self.top as f32 + share * self.height() as f32).round() as u32;
        Self {
            left: x(across.start),
            top: y(down.start),
            right: x(across.end),
            bottom: y(down.end),
        }
    }

    /// What lies in both rectangles, which may be nothing.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The same rectangle, further right by `x` and further down by `y`.
    #[must_use]
    pub fn moved_by(self, x: u32, y: u32) -> Self {
        Self {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    /// The same rectangle in a picture that is `factor` times as large.
    #[cfg(feature = "image")]
    pub(crate) fn scaled(self, factor: u32) -> Self {
        Self {
            left: self.left * factor,
            top: self.top * factor,
            right: self.right * factor,
            bottom: self.bottom * factor,
        }
    }

    /// The number of pixels or cells.
    pub fn area(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    /// Whether the pixel or cell at `(x, y)` is inside.
    pub fn contains(self, (x, y): (u32, u32)) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The `[x, y]` of the middle.
    pub fn center(self) -> [f64; 2] {
        [(self.left, self.right), (self.top, self.bottom)]
            .map(|(start, end)| f64::midpoint(start.into(), end.into()))
    }

    /// The `[x, y]` of the corners, clockwise from the top left and back to it.
    pub fn outline(self) -> [[f64; 2]; 5] {
        let [left, top, right, bottom] =
            [self.left, self.top, self.right, self.bottom].map(f64::from);
        [
            [left, top],
            [right, top],
            [right, bottom],
            [left, bottom],
            [left, top],
        ]
    }

    /// The rectangle with a margin all around, except past the first row and column.
    #[must_use]
    pub fn grown(self, margin: u32) -> Self {
        Self {
            left: self.left.saturating_sub(margin),
            top: self.top.saturating_sub(margin),
            right: self.right.saturating_add(margin),
            bottom: self.bottom.saturating_add(margin),
        }
    }

    /// The area in both rectangles over the area in either, from 0 to 1.
    pub fn overlap(self, other: Self) -> f64 {
        let common = self.intersection(other).area() as f64;
        common / (self.area() as f64 + other.area() as f64 - common).max(1.0)
    }

    /// Every `(x, y)` inside, in reading order.
    pub fn points(self) -> impl Iterator<Item = (u32, u32)> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }
}

/// Sorts things as a page is read: by rows from the top, and each row from the left.
///
/// A row is the highest thing that is left, and all whose tops are above its middle.
///
/// ```
/// use vision::{Rect, sort_in_reading_order};
///
/// let at = |x, y| Rect::of_size((50, 50)).moved_by(x, y);
/// let mut boards = [at(0, 70), at(60, 0), at(0, 8)];
/// sort_in_reading_order(&mut boards, |&bounds| bounds);
/// assert_eq!(boards, [at(0, 8), at(60, 0), at(0, 70)]);
/// ```
pub fn sort_in_reading_order<T>(things: &mut [T], bounds: impl Fn(&T) -> Rect) {
    sort_by_number(things, |thing| bounds(thing).top);
    let mut rest = things;
    while let Some(highest) = rest.first().map(&bounds) {
        let middle = highest.top + highest.height() / 2;
        let length = rest.partition_point(|thing| bounds(thing).top <= middle);
        let (row, below) = rest.split_at_mut(length);
        sort_by_number(row, |thing| bounds(thing).left);
        rest = below;
    }
}
