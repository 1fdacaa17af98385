//! The surfaces that figures may lie on: the page, a window's panels, a table under uneven light.

use std::collections::VecDeque;

use image::RgbImage;

use super::patch::Patch;
use crate::reduce::reduced;
use crate::silhouette::{LEAST_CONTRAST, contrast, frame_color};
use crate::{Color, Ink, Rect, luma, median_color, simd, sort_by_number};

/// Grounds are found on blocks of pixels, about this many in all. A block's mean color hides grain
/// and fine patterns.
const BLOCKS: f64 = 14_000.0;
/// On one ground, neighboring blocks differ by no more than this. Light and soft shadows change
/// more slowly, and edges faster.
const SMOOTH: u8 = 9;
/// A ground has at least this share of the blocks.
const LEAST_SHARE: f64 = 0.015;
const MOST_GROUNDS: usize = 6;

/// A ground, whose color may change from place to place.
pub(super) struct Ground {
    /// The part of the picture that it spans.
    pub(super) window: Rect,
    /// Its color in each block of the picture, guessed where something covers it.
    colors: RgbImage,
    /// The side of a block, in pixels.
    block: u32,
}

/// The grounds of a picture, the largest first. The last is the color along the frame, which is all
/// that shows of the ground of a tightly cropped figure.
pub(super) fn grounds(picture: &RgbImage, ink: Ink) -> Vec<Ground> {
    let whole = Rect::of_size(picture.dimensions());
    let block = ((whole.area() as f64 / BLOCKS).sqrt().round() as u32).max(2);
    let blocks = reduced(picture, whole, block);
    let mut grounds: Vec<Ground> = (surfaces(&blocks).iter().take(MOST_GROUNDS))
        .map(|surface| {
            // The blocks along a surface's rim are not smooth, and so are not part of it.
            let window = surface.dilated(2).bounds().scaled(block);
            Ground {
                window: window.intersection(whole),
                colors: extended(&blocks, surface),
                block,
            }
        })
        .collect();
    let (width, height) = blocks.dimensions();
    grounds.push(Ground {
        window: whole,
        colors: RgbImage::from_pixel(width, height, frame_color(picture, ink).into()),
        block,
    });
    grounds
}

/// The large smooth areas, the largest first. Areas of one color are one surface, which figures or
/// lines have cut up.
fn surfaces(blocks: &RgbImage) -> Vec<Patch> {
    let whole = Rect::of_size(blocks.dimensions());
    let is_smooth =
        |at| neighbors(blocks, at).all(|to| contrast(blocks[at].0, blocks[to].0) <= SMOOTH);
    let smooth: Vec<bool> = whole.points().map(is_smooth).collect();
    let least = (LEAST_SHARE * whole.area() as f64) as usize;
    let mut areas = Patch::select(whole, &smooth, |is_smooth| is_smooth).parts(least / 8);
    sort_by_number(&mut areas, |area| -(area.area() as f64));

    let mut surfaces: Vec<(Color, Patch)> = Vec::new();
    for area in areas {
        let color = median_color(area.points().map(|at| blocks[at].0)).unwrap_or_default();
        match (surfaces.iter_mut()).find(|(other, _)| contrast(color, *other) <= SMOOTH) {
            Some((_, surface)) => *surface = Patch::union([&*surface, &area]),
            None => surfaces.push((color, area)),
        }
    }
    let surfaces = surfaces.into_iter().map(|(_, surface)| surface);
    let mut surfaces: Vec<Patch> = surfaces.filter(|surface| surface.area() >= least).collect();
    sort_by_number(&mut surfaces, |surface| -(surface.area() as f64));
    surfaces
}

/// Every block in the color of the nearest block of `surface`.
fn extended(blocks: &RgbImage, surface: &Patch) -> RgbImage {
    let mut colors = blocks.clone();
    let index = |(x, y): (u32, u32)| (y * blocks.width() + x) as usize;
    let mut is_known = vec![false; blocks.len() / 3];
    let mut pending: VecDeque<_> = surface.points().collect();
    for &at in &pending {
        is_known[index(at)] = true;
    }
    while let Some(from) = pending.pop_front() {
        for to in neighbors(blocks, from) {
            if !std::mem::replace(&mut is_known[index(to)], true) {
                colors[to] = colors[from];
                pending.push_back(to);
            }
        }
    }
    colors
}

fn neighbors(picture: &RgbImage, (x, y): (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
    let around = [
        (x.wrapping_sub(1), y),
        (x + 1, y),
        (x, y.wrapping_sub(1)),
        (x, y + 1),
    ];
    (around.into_iter()).filter(|&(x, y)| x < picture.width() && y < picture.height())
}

impl Ground {
    /// What stands out from the ground, at each of a few thresholds, the likeliest first.
    pub(super) fn layers(&self, picture: &RgbImage, ink: Ink) -> Vec<Patch> {
        let contrasts = self.contrasts(picture, ink);
        let layer = |threshold| Patch::select(self.window, &contrasts, |level| level > threshold);
        thresholds(&contrasts).into_iter().map(layer).collect()
    }

    /// How far each pixel of the window is from the ground, toward the side that the ink is on.
    fn contrasts(&self, picture: &RgbImage, ink: Ink) -> Vec<u8> {
        let window = self.window;
        let mut contrasts = vec![0; window.area() as usize];
        let mut grounds: Vec<Color> = Vec::new();
        for (y, out) in (window.top..).zip(contrasts.chunks_mut(window.width() as usize)) {
            if y % self.block == 0 {
                let color = |x| self.colors[(x / self.block, y / self.block)].0;
                grounds = (window.left..window.right).map(color).collect();
            }
            let row = &picture.as_chunks::<3>().0[(y * picture.width() + window.left) as usize..];
            simd::zip_map([row, &grounds], out, contrast);
            let pairs = out.iter_mut().zip(row.iter().zip(&grounds));
            for (level, (&pixel, &ground)) in pairs.take_while(|_| ink != Ink::Auto) {
                match ink {
                    Ink::Dark if luma(pixel) > luma(ground) => *level = 0,
                    Ink::Light if luma(pixel) < luma(ground) => *level = 0,
                    _ => {}
                }
            }
        }
        contrasts
    }
}

/// Half of the usual contrast of things puts their edges in the right place. Lower thresholds keep
/// pale parts, and a higher one leaves out shadows.
fn thresholds(contrasts: &[u8]) -> Vec<u8> {
    let sampled = contrasts.iter().step_by(37).copied();
    let mut levels: Vec<u8> = sampled.filter(|&level| level > LEAST_CONTRAST).collect();
    levels.sort_unstable();
    let usual = levels.get(levels.len() * 3 / 4).copied().unwrap_or(0);
    let mut thresholds: Vec<u8> = Vec::new();
    for level in [usual / 2, usual / 4, usual / 4 * 3, 0].map(|level| level.max(LEAST_CONTRAST)) {
        if (thresholds.iter()).all(|other| other.abs_diff(level) > LEAST_CONTRAST / 2) {
            thresholds.push(level);
        }
    }
    thresholds
}
