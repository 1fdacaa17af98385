//! Finding everything in a picture that could be a figure.

mod figure;
mod ground;
mod group;
mod layout;
mod patch;
mod surface;

use std::borrow::Cow;

use image::RgbImage;

use self::group::{groups, solid_parts};
use self::patch::Patch;
use self::surface::Lines;
use crate::reduce::reduced;
use crate::{Ink, Rect, sort_by_number};

pub use figure::Figure;
pub use layout::Layout;
pub use surface::Surface;

/// A picture with more pixels than this is reduced first.
const MOST_PIXELS: f64 = 1.1e6;
/// A figure has at least this many pixels of the reduced picture, and a part of one a tenth as many.
const LEAST_AREA: usize = 400;
/// Only so many of a layer's parts are looked at, and so many figures kept: the largest.
const MOST_PARTS: usize = 160;
const MOST_FIGURES: usize = 500;
/// A layer is noise if it has a run of pixels for fewer than this many pixels of its window.
const NOISE: u64 = 14;

/// Everything that could be a figure, by a default [`FigureFinder`], which has an example.
pub fn find_figures(picture: &RgbImage) -> Vec<Figure> {
    FigureFinder::new().find(picture)
}

/// Finds everything that could be a figure in a screenshot, a page or a photo.
///
/// 1. Every large smooth area is taken for a ground. Its color may drift, as under uneven light.
/// 2. What stands out from each ground is cut out at several thresholds.
/// 3. Each part is a figure, and so is each cluster of nearby parts. The same goes for the parts
///    that are left without thin lines and contacts, and for parts with their holes filled.
///
/// So the figures overlap, and most are not wanted: the caller knows what it is looking for, and
/// chooses among them.
///
/// ```
/// use vision::image::{Rgb, RgbImage};
/// use vision::{FigureFinder, Rect, Surface};
///
/// // A triangle cut in two, on a card whose light fades to the right, on a dark table.
/// let photo = RgbImage::from_fn(400, 300, |x, y| match (x, y) {
///     (100..140 | 143..200, 80..) if x + y < 280 => Rgb([150, 30, 30]),
///     (40..360, 30..270) => Rgb([(255 - x / 4) as u8; 3]),
///     _ => Rgb([40, 30, 20]),
/// });
/// let figures = FigureFinder::new().find(&photo);
/// let card = &figures[0];
/// assert_eq!(card.surface(), Surface::Panel);
///
/// let triangle = figures.iter().find(|figure| card.surrounds(figure)).unwrap();
/// assert_eq!(triangle.bounds(), Rect { left: 100, top: 80, right: 200, bottom: 180 });
/// assert_eq!(triangle.parts(), 2);
/// assert!(!triangle.mask()[[10, 41]] && triangle.closed().unwrap().mask()[[10, 41]]);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct FigureFinder {
    ink: Ink,
}

impl FigureFinder {
    /// One that finds figures of any color.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds only figures that are darker, or lighter, than their ground.
    pub fn ink(mut self, ink: Ink) -> Self {
        self.ink = ink;
        self
    }

    /// The figures, the largest first. There are at most 500, and no two are nearly the same.
    pub fn find(&self, picture: &RgbImage) -> Vec<Figure> {
        let pixels = Rect::of_size(picture.dimensions()).area();
        if pixels < LEAST_AREA as u64 {
            return Vec::new();
        }
        let scale = (pixels as f64 / MOST_PIXELS).sqrt().ceil() as u32;
        let picture = match scale {
            1 => Cow::Borrowed(picture),
            _ => Cow::Owned(reduced(picture, Rect::of_size(picture.dimensions()), scale)),
        };
        let whole = Rect::of_size(picture.dimensions());
        let (mut seen, mut figures) = (Vec::<Patch>::new(), Vec::<Figure>::new());
        for ground in ground::grounds(&picture, self.ink) {
            for layer in ground.layers(&picture, self.ink) {
                if seen.contains(&layer) || NOISE * layer.run_count() as u64 > ground.window.area()
                {
                    continue;
                }
                let is_on_ground = |part: &Patch| !leaves(part.bounds(), ground.window, whole);
                for figure in figures_in(&layer, is_on_ground, scale) {
                    if !figures.iter().any(|other| other.is_like(&figure)) {
                        figures.push(figure);
                    }
                }
                seen.push(layer);
            }
        }
        sort_by_number(&mut figures, |figure| -(figure.area() as f64));
        figures.truncate(MOST_FIGURES);
        let (rim, lines) = (Patch::rim(whole), Lines::of(&picture));
        figures.retain(|figure| lines.bound(&figure.patch));
        for figure in &mut figures {
            let on_rim = figure.patch.intersection(&rim).area() / 2;
            figure.is_cut_off = on_rim.pow(2) > figure.patch.area();
            figure.surface = lines.surface(&figure.patch);
        }
        figures
    }
}

/// The figures that a layer's parts make, the most literal first.
fn figures_in(layer: &Patch, is_on_ground: impl Fn(&Patch) -> bool, scale: u32) -> Vec<Figure> {
    let largest = |mut parts: Vec<Patch>| {
        sort_by_number(&mut parts, |part| -(part.area() as f64));
        parts.truncate(MOST_PARTS);
        parts
    };
    let mut parts = largest(layer.parts(LEAST_AREA / 10));
    let solid = parts
        .iter()
        .flat_map(|part| solid_parts(part, LEAST_AREA / 20));
    let solid = largest(solid.filter(&is_on_ground).collect());
    parts.retain(&is_on_ground);

    // The pixels of a thin diagonal touch only at their corners.
    let lines = largest(layer.parts_by_corners(LEAST_AREA / 10));
    let lines = lines.iter().filter(|line| is_on_ground(line));
    let filled = lines.filter_map(|line| Figure::filled(line, scale));
    let filled: Vec<Figure> = filled.collect();
    let drawn = groups(&line_drawings(&filled));
    let groups = (groups(&parts).into_iter().chain(groups(&solid)))
        .chain(drawn.into_iter().filter(|group| group.parts > 1));
    let figures = groups.map(|group| Figure::new(group, scale)).chain(filled);
    figures
        .filter(|figure| figure.patch.area() >= LEAST_AREA && figure.patch.is_solid())
        .collect()
}

/// The line drawings that may be parts of one figure, which the frames around them are not.
fn line_drawings(filled: &[Figure]) -> Vec<Patch> {
    let drawings = || filled.iter().filter(|figure| figure.is_line_drawing());
    let is_frame = |figure: &Figure| drawings().any(|other| figure.surrounds(other));
    let parts = drawings().filter(|figure| figure.patch.area() >= LEAST_AREA && !is_frame(figure));
    parts.map(|figure| figure.patch.clone()).collect()
}

/// Whether a part reaches a side of its ground's `window`, where the picture goes on.
fn leaves(part: Rect, window: Rect, picture: Rect) -> bool {
    let sides = |rect: Rect| [rect.left, rect.top, rect.right, rect.bottom];
    (0..4).any(|side| {
        sides(part)[side] == sides(window)[side] && sides(window)[side] != sides(picture)[side]
    })
}
