//! Telling from the numbers around a board that its picture lies on its side.

use image::{RgbImage, imageops};
use ndarray::Array2;

use super::CellGrid;
use crate::regions::{extents, number_regions};
use crate::{Rect, Tiling, luma, read_number};

/// A picture is looked at in steps that leave at most this many points.
const MOST_POINTS: f64 = 600_000.0;
/// The brightness changes by more than this at the edge of a stroke.
const EDGE: u8 = 40;
/// The height of a digit, in steps.
const HEIGHTS: std::ops::Range<u32> = 8..80;
/// No more marks than this are paired, since noise or a page of print has thousands.
const MOST_MARKS: usize = 300;

impl CellGrid {
    /// Whether more numbers around the board lie on their sides than stand upright, as a game's
    /// move limit does in a turned screenshot. Only numbers of two or more digits are seen.
    ///
    /// ```
    /// use vision::CellGrid;
    /// use vision::image::{Rgb, RgbImage, imageops};
    ///
    /// let colors = [[220, 40, 40], [40, 160, 60], [40, 80, 220]];
    /// let mut picture = RgbImage::from_fn(240, 300, |x, y| match (x, y) {
    ///     (30..210, 90..270) => Rgb(colors[(x / 30 + y / 30) as usize % 3]),
    ///     _ => Rgb([255; 3]),
    /// });
    /// vision::draw_number(&mut picture, 25, [120.0, 40.0], 24.0, [0; 3]);
    /// let is_sideways = |picture| CellGrid::find(picture).unwrap().is_sideways(picture);
    /// let turned = imageops::rotate90(&picture);
    /// assert!(is_sideways(&turned) && !is_sideways(&picture));
    /// ```
    pub fn is_sideways(&self, picture: &RgbImage) -> bool {
        let marks = marks(picture, self.bounds());
        let crop = |area: Rect| {
            imageops::crop_imm(picture, area.left, area.top, area.width(), area.height()).to_image()
        };
        let turned = pairs(&marks, 1).map(crop).filter(|pair| {
            is_number(&imageops::rotate90(pair)) || is_number(&imageops::rotate270(pair))
        });
        let count = turned.count();
        count > 0 && pairs(&marks, 0).map(crop).filter(is_number).count() < count
    }
}

/// Whether a picture is of two digits. Bars and rings look like 1, 0 and 8, so those are not enough.
fn is_number(picture: &RgbImage) -> bool {
    read_number(picture, Rect::of_size(picture.dimensions())).is_some_and(|number| {
        number >= 10
            && !number
                .to_string()
                .chars()
                .all(|digit| "018".contains(digit))
    })
}

/// The area of each two marks that follow one another along an axis, as a number's digits do.
fn pairs(marks: &[Rect], axis: usize) -> impl Iterator<Item = Rect> {
    let sides = move |area: Rect| [axis, 1 - axis].map(|axis| [area.width(), area.height()][axis]);
    let all = (0..marks.len()).flat_map(move |at| marks[..at].iter().map(move |&a| [a, marks[at]]));
    all.filter_map(move |[a, b]| {
        let [first, second, [length, height]] = [a, b, a.union(b)].map(sides);
        let is_digit =
            |[width, own_height]: [u32; 2]| width < height && 8 * own_height > 7 * height;
        let gap = length.checked_sub(first[0] + second[0])?;
        (is_digit(first) && is_digit(second) && 2 * gap < height).then(|| a.union(b).grown(2))
    })
}

/// The bounds of the connected edges outside the board that are of a digit's size.
fn marks(picture: &RgbImage, board: Rect) -> Vec<Rect> {
    let pixels = Rect::of_size(picture.dimensions()).area() as f64;
    let step = (pixels / MOST_POINTS).sqrt().ceil() as u32;
    let shape =
        [picture.height(), picture.width()].map(|side| (side / step).saturating_sub(1) as usize);
    let edges = Array2::from_shape_fn(shape, |(y, x)| {
        let [x, y] = [x, y].map(|at| at as u32 * step);
        let differs = |other| luma(picture[(x, y)].0).abs_diff(luma(picture[other].0)) > EDGE;
        !board.contains((x, y))
            && [(x + step, y), (x, y + step), (x + step, y + step)]
                .into_iter()
                .any(differs)
    });
    let (numbers, found) = number_regions(&edges, Tiling::Squares, |is_edge| is_edge.then_some(()));
    let marks = (extents(&numbers, found.len()).into_iter())
        .map(|(bounds, _)| bounds)
        .filter(|mark| HEIGHTS.contains(&mark.width().max(mark.height())))
        .map(|mark| mark.scaled(step).moved_by(step / 2, step / 2));
    marks.take(MOST_MARKS).collect()
}
