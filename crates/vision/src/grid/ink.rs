//! Finding what is printed on a cell's face.

use ndarray::{Array2, ArrayRef2};

use super::pyramid::{Pyramid, Quad, Shade, distance};
use crate::symbols::SIDE;
use crate::{Color, Glyph, Rect, RegionGraph, median_color};

/// The samples along each side of a face.
const SAMPLES: usize = 28;
/// Ink of less contrast than this, in levels, is never a symbol.
const FAINTEST: f32 = 8.0;
/// Nor is ink of fewer samples each way.
const SMALLEST: u32 = 4;
/// The symbol's longer side, as a share of the window that the network sees.
const FILL: f32 = 0.7;

/// A face's ground, and anything on it that stands out.
pub(super) struct Print {
    pub(super) ground: Color,
    pub(super) ink: Option<Ink>,
}

pub(super) struct Ink {
    /// Its distance from the ground's color.
    pub(super) contrast: f32,
    /// The contrast that the face's noise may have.
    pub(super) noise: f32,
    /// As a share of the face.
    size: f32,
    window: Array2<f32>,
}

impl Ink {
    /// What it is, after some clockwise quarter turns.
    pub(super) fn glyph(&self, turns: usize) -> Glyph {
        let window = super::turned(self.window.view(), turns);
        Glyph::new(&window.iter().copied().collect::<Vec<_>>(), self.size)
    }
}

pub(super) fn read_print(pyramid: &Pyramid<'_>, face: Quad) -> Print {
    let patch = pyramid.patch(face, SAMPLES);
    // A round symbol may fill most of a face, but not its corners.
    let near_ends = || (1..4).chain(SAMPLES - 4..SAMPLES - 1);
    let corners = near_ends().flat_map(|y| near_ends().map(move |x| (y, x)));
    let ground = median_color(corners.map(|at| patch[at]).map(|shade| shade.map(|level| level.round() as u8)));
    let ground = ground.unwrap_or_default();
    let ink = find_ink(pyramid, face, &patch, ground.map(f32::from));
    Print { ground, ink }
}

fn find_ink(pyramid: &Pyramid<'_>, face: Quad, patch: &ArrayRef2<Shade>, ground: Shade) -> Option<Ink> {
    let contrast = patch.mapv(|shade| distance(shade, ground));
    let islands = without_border(&contrast);
    let (at, &peak) = islands.indexed_iter().max_by(|a, b| a.1.total_cmp(b.1))?;
    if peak < FAINTEST {
        return None;
    }
    let bounds = strokes(&islands.mapv(|height| height > 0.35 * peak))?;

    if bounds.width().max(bounds.height()) < SMALLEST {
        return None;
    }

    let [width, height] = face.size();
    let extent = [bounds.width() as f32 * width, bounds.height() as f32 * height];
    let size = extent[0].max(extent[1]) / SAMPLES as f32;
    let reach = [width, height].map(|side| size / FILL / side / 2.0);
    let center = [bounds.left + bounds.right, bounds.top + bounds.bottom];
    let corner = |sign: f32| [0, 1].map(|i| center[i] as f32 / (2 * SAMPLES) as f32 + sign * reach[i]);
    let window = pyramid.patch(face.part(corner(-1.0), corner(1.0)), SIDE);

    // Only change toward the ink's color counts, whatever the neighbors' colors are.
    let toward = [0, 1, 2].map(|i| (patch[at][i] - ground[i]) / contrast[at] / contrast[at]);
    let inkiness = |shade: Shade| (0..3).map(|i| (shade[i] - ground[i]) * toward[i]).sum::<f32>();
    Some(Ink {
        contrast: peak,
        noise: FAINTEST + 5.0 * roughness(&contrast),
        size: size / width.min(height),
        window: window.mapv(|shade| inkiness(shade).clamp(-0.2, 1.2)),
    })
}

/// How far each sample rises above the highest pass that leads from it to the border. This leaves
/// out the grid's lines and any shadow, even where a symbol touches them. The textbook's name is
/// morphological reconstruction.
fn without_border(heights: &ArrayRef2<f32>) -> Array2<f32> {
    let heights: Vec<f32> = heights.iter().copied().collect();
    let is_inner = |at: &usize| [at / SAMPLES, at % SAMPLES].iter().all(|i| (1..SAMPLES - 1).contains(i));
    let mut reached = heights.clone();
    (0..heights.len()).filter(is_inner).for_each(|at| reached[at] = 0.0);
    // Two sweeps each way reach around the bends that a line has.
    for _ in 0..2 {
        for at in (0..heights.len()).filter(is_inner) {
            reached[at] = reached[at].max(reached[at - 1]).max(reached[at - SAMPLES]).min(heights[at]);
        }
        for at in (0..heights.len()).rev().filter(is_inner) {
            reached[at] = reached[at].max(reached[at + 1]).max(reached[at + SAMPLES]).min(heights[at]);
        }
    }
    Array2::from_shape_fn((SAMPLES, SAMPLES), |(y, x)| heights[y * SAMPLES + x] - reached[y * SAMPLES + x])
}

/// The bounds of the largest stroke and of those like it, without the specks.
fn strokes(ink: &ArrayRef2<bool>) -> Option<Rect> {
    let regions = RegionGraph::from_labels(ink);
    let strokes = || regions.graph().node_weights().filter(|region| region.label());
    let largest = strokes().map(crate::Region::area).max()?;
    let kept = strokes().filter(|stroke| 4 * stroke.area() >= largest);
    kept.map(crate::Region::bounds).reduce(Rect::union)
}

/// The step between neighboring samples that a third of them stay under. A symbol's edges are too
/// few to raise it.
fn roughness(heights: &ArrayRef2<f32>) -> f32 {
    let pairs = heights.windows((1, 2)).into_iter();
    let mut steps: Vec<f32> = pairs.map(|pair| (pair[(0, 0)] - pair[(0, 1)]).abs()).collect();
    let third = steps.len() / 3;
    *steps.select_nth_unstable_by(third, f32::total_cmp).1
}
