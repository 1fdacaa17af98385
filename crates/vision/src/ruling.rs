//! Telling what kind of board a picture shows, so that a reader can say why it refuses it.

use image::RgbImage;

use crate::{EdgeProfile, Rect};

const SIN_60: f64 = 0.866_025_403_784_438_6;
/// The directions across upright lines and their two slants, and across level lines and theirs.
const NORMALS: [[f64; 2]; 6] = [
    [1.0, 0.0],
    [0.5, SIN_60],
    [-0.5, SIN_60],
    [0.0, 1.0],
    [SIN_60, 0.5],
    [SIN_60, -0.5],
];
/// The fewest and the most lines across the picture's shorter side.
const LINES: [f64; 2] = [8.0, 30.0];
/// The share of each family's length that must show as an edge.
const LEAST_SHOWN: f64 = 0.075;

/// The lines that rule a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// Upright and level lines.
    Squares,
    /// Equilateral triangles with an upright side.
    UprightTriangles,
    /// Equilateral triangles with a level side.
    LevelTriangles,
}

impl Ruling {
    /// The ruling of a board that fills much of a picture, if there is one.
    ///
    /// ```
    /// use vision::Ruling;
    /// use vision::image::{Rgb, RgbImage};
    ///
    /// let checkered = RgbImage::from_fn(300, 300, |x, y| Rgb([((x / 30 + y / 30) % 2 * 90) as u8; 3]));
    /// assert_eq!(Ruling::of(&checkered), Some(Ruling::Squares));
    /// assert_eq!(Ruling::of(&RgbImage::new(300, 300)), None);
    /// ```
    pub fn of(picture: &RgbImage) -> Option<Self> {
        let whole = Rect::of_size(picture.dimensions());
        let profiles = EdgeProfile::measure(picture, whole, NORMALS);
        let resolution = profiles[0].resolution();
        let shorter = f64::from(whole.width().min(whole.height()));
        let step = 1.0 + resolution / f64::from(whole.width().max(whole.height()));
        let least = (shorter / LINES[1]).max(8.0);
        let pitches = std::iter::successors(Some(least), |pitch| Some(pitch * step));
        let fits = pitches
            .take_while(|&pitch| pitch <= shorter / LINES[0])
            .flat_map(|pitch| {
                let length = whole.area() as f64 / pitch;
                let shown = profiles
                    .each_ref()
                    .map(|lines| lines.best_comb(pitch) / length);
                let weakest = |shown: &[f64]| shown.iter().copied().fold(f64::INFINITY, f64::min);
                let (upright, level) = shown.split_at(3);
                [
                    (Self::Squares, upright[0].min(level[0])),
                    (Self::UprightTriangles, weakest(upright)),
                    (Self::LevelTriangles, weakest(level)),
                ]
            });
        let (ruling, shown) = fits.max_by(|a, b| a.1.total_cmp(&b.1))?;
        (shown >= LEAST_SHOWN).then_some(ruling)
    }
}
