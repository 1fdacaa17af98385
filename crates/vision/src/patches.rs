//! The smooth, compact patches of a picture: its cells, buttons and icons.

use image::RgbImage;

use crate::color::are_within;
use crate::{Color, Rect, median_color, sort_by_number};

/// A picture is looked at in steps that leave at most this many points.
const MOST_POINTS: f64 = 400_000.0;
/// Neighboring points this near in RGB are on one surface, which may so be shaded.
const SMOOTH: u32 = 12;
/// A patch is at least this many points wide and high, and this many pixels.
const LEAST_POINTS: u32 = 3;
const LEAST_PIXELS: u32 = 5;
/// The least share of its bounds that a patch fills. A triangle fills half.
const LEAST_FILL: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub(crate) bounds: Rect,
    pub(crate) color: Color,
    /// The share of its bounds that it fills.
    pub(crate) fill: f32,
}

impl Patch {
    /// Its shorter side.
    pub(crate) fn size(&self) -> u32 {
        self.bounds.width().min(self.bounds.height())
    }
}

/// The patches outside the areas in `except`, the largest first.
pub(crate) fn patches(picture: &RgbImage, except: &[Rect]) -> Vec<Patch> {
    let pixels = Rect::of_size(picture.dimensions()).area() as f64;
    let step = (pixels / MOST_POINTS).sqrt().ceil().max(1.0) as u32;
    let (width, height) = (picture.width() / step, picture.height() / step);
    // The color of each point that is in no patch yet, with a border of `None` all around.
    // The stride is a power of two, so that a point's place needs no division.
    let stride = (width as usize + 1).next_power_of_two();
    let index = |(x, y): (u32, u32)| (y as usize + 1) * stride + x as usize;
    let mut left: Vec<Option<Color>> = vec![None; stride * (height as usize + 2)];
    for (x, y) in Rect::of_size((width, height)).points() {
        let pixel = (x * step, y * step);
        if !except.iter().any(|area| area.contains(pixel)) {
            left[index((x, y))] = Some(picture[pixel].0);
        }
    }

    let (mut found, mut points) = (Vec::new(), Vec::new());
    for first in Rect::of_size((width, height)).points() {
        let Some(color) = left[index(first)].take() else {
            continue;
        };
        points.clear();
        points.push((index(first), color));
        let mut done = 0;
        while let Some(&(at, color)) = points.get(done) {
            done += 1;
            for next in [at - 1, at + 1, at - stride, at + stride] {
                let joined = left[next].take_if(|other| are_within(color, *other, SMOOTH));
                points.extend(joined.map(|color| (next, color)));
            }
        }
        found.extend(patch_of(&points, stride as u32, step));
    }
    sort_by_number(&mut found, |patch| -(patch.bounds.area() as f64));
    found
}

/// The patch that some points make, unless they are too few or too scattered.
fn patch_of(points: &[(usize, Color)], stride: u32, step: u32) -> Option<Patch> {
    if points.len() < (2 * LEAST_POINTS) as usize {
        return None;
    }
    let point = Rect::of_size((step, step));
    let pixels = |at: u32| {
        point.moved_by(
            (at & (stride - 1)) * step,
            ((at >> stride.ilog2()) - 1) * step,
        )
    };
    let bounds = (points.iter().map(|&(at, _)| pixels(at as u32))).reduce(Rect::union)?;
    let some = points.iter().step_by(points.len() / 64 + 1);
    let patch = Patch {
        bounds,
        color: median_color(some.map(|&(_, color)| color))?,
        fill: points.len() as f32 * point.area() as f32 / bounds.area() as f32,
    };
    (patch.size() >= LEAST_PIXELS.max(LEAST_POINTS * step) && patch.fill >= LEAST_FILL)
        .then_some(patch)
}
