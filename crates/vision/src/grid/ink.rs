//! Finding what is printed on a cell's face.

use ndarray::{Array2, ArrayRef2, Slice};

use super::pyramid::{Pyramid, Quad, Shade, blend, distance, dot};
use crate::symbols::SIDE;
use crate::{Color, Glyph, Rect, Region, RegionGraph, median_color};

/// The samples along each side of a face.
const SAMPLES: usize = 28;
/// Ink of less contrast than this, in levels, is never a symbol.
const FAINTEST: f32 = 8.0;
/// Nor is ink of fewer samples each way.
const SMALLEST: u32 = 4;
/// A face that is rougher than this has a pattern, which is blurred to find its color.
const DITHERED: f32 = 8.0;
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
    /// Whether it differs from the ground in hue, as a stain or a shadow does not.
    pub(super) is_colored: bool,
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
    let mut patch = pyramid.patch(face, SAMPLES);
    let roughness = roughness(&patch);
    if roughness > DITHERED {
        patch = pyramid.blurred_patch(face, SAMPLES, 2.0);
    }
    // A round symbol may fill most of a face, but not its corners.
    let near_ends = || (2..5).chain(SAMPLES - 5..SAMPLES - 2);
    let corners = near_ends().flat_map(|y| near_ends().map(move |x| (y, x)));
    let ground = median_color(
        corners
            .map(|at| patch[at])
            .map(|shade| shade.map(|level| level.round() as u8)),
    );
    let ground = ground.unwrap_or_default();
    let noise = FAINTEST + 4.0 * roughness;
    let ink = find_ink(pyramid, face, &patch, ground.map(f32::from), noise);
    Print { ground, ink }
}

fn find_ink(
    pyramid: &Pyramid<'_>,
    face: Quad,
    patch: &ArrayRef2<Shade>,
    ground: Shade,
    noise: f32,
) -> Option<Ink> {
    let change = |shade: Shade| with_less_hue([0, 1, 2].map(|i| shade[i] - ground[i]));
    let contrast = patch.mapv(|shade| distance(change(shade), [0.0; 3]));
    if contrast.iter().all(|&height| height < noise / 2.0) {
        return None;
    }
    let islands = symbol_in(&contrast);
    let (at, &peak) = islands.indexed_iter().max_by(|a, b| a.1.total_cmp(b.1))?;
    if peak < FAINTEST.max(noise / 2.0) {
        return None;
    }
    let threshold = (0.6 * noise).clamp(0.25 * peak, 0.5 * peak);
    let (window, size) = window_around(face, strokes(&islands.mapv(|height| height > threshold))?);

    // Only change toward the ink's color counts, whatever the neighbors' colors are.
    let ink = change(patch[at]);
    let inkiness = |shade: Shade| (dot(change(shade), ink) / dot(ink, ink)).clamp(-0.2, 1.2);
    Some(Ink {
        contrast: peak,
        noise,
        is_colored: distance(ink, gray_of(ink)) > 2.0 * noise,
        size,
        window: pyramid.patch(window, SIDE).mapv(inkiness),
    })
}

/// The square that the network sees of a symbol with these bounds, and the symbol's size.
fn window_around(face: Quad, bounds: Rect) -> (Quad, f32) {
    let share = |samples: u32| samples as f32 / SAMPLES as f32;
    let [width, height] = face.size();
    let longer = f32::max(
        share(bounds.width()) * width,
        share(bounds.height()) * height,
    );
    let center =
        [bounds.left + bounds.right, bounds.top + bounds.bottom].map(|sum| share(sum) / 2.0);
    let reach = [width, height].map(|side| longer / FILL / side / 2.0);
    let [from, to] = [-1.0, 1.0].map(|sign| [0, 1].map(|axis| center[axis] + sign * reach[axis]));
    (face.part(from, to), longer / width.min(height))
}

/// A camera's noise, and JPEG's, is mostly in the hue.
fn with_less_hue(change: Shade) -> Shade {
    blend(gray_of(change), change, 0.5)
}

fn gray_of(shade: Shade) -> Shade {
    [shade.iter().sum::<f32>() / 3.0; 3]
}

/// The contrast that belongs to the symbol.
fn symbol_in(contrast: &ArrayRef2<f32>) -> Array2<f32> {
    let mut islands = without_border(contrast);
    let inset = |by: usize| move |_| Slice::from(by..SAMPLES - by);
    let middle = |heights: &ArrayRef2<f32>| heights.slice_each_axis(inset(SAMPLES / 4)).mean();
    // A symbol that fills the face merges with the border.
    if let (Some(kept), Some(all)) = (middle(&islands), middle(contrast))
        && all - kept > kept + 4.0 * FAINTEST
    {
        (islands.slice_each_axis_mut(inset(2))).assign(&contrast.slice_each_axis(inset(2)));
    }
    islands
}

/// How far each sample rises above the highest pass that leads from it to the border. This leaves
/// out the grid's lines and any shadow, even where a symbol touches them. The textbook's name is
/// morphological reconstruction.
fn without_border(heights: &ArrayRef2<f32>) -> Array2<f32> {
    let heights: Vec<f32> = heights.iter().copied().collect();
    let is_inner = |at: &usize| {
        [at / SAMPLES, at % SAMPLES]
            .iter()
            .all(|i| (1..SAMPLES - 1).contains(i))
    };
    let mut reached = heights.clone();
    (0..heights.len())
        .filter(is_inner)
        .for_each(|at| reached[at] = 0.0);
    // Two sweeps each way reach around the bends that a line has.
    for _ in 0..2 {
        for at in (0..heights.len()).filter(is_inner) {
            reached[at] = reached[at]
                .max(reached[at - 1])
                .max(reached[at - SAMPLES])
                .min(heights[at]);
        }
        for at in (0..heights.len()).rev().filter(is_inner) {
            reached[at] = reached[at]
                .max(reached[at + 1])
                .max(reached[at + SAMPLES])
                .min(heights[at]);
        }
    }
    Array2::from_shape_fn((SAMPLES, SAMPLES), |(y, x)| {
        heights[y * SAMPLES + x] - reached[y * SAMPLES + x]
    })
}

/// The bounds of the largest stroke and of those like it, without specks and bits of the lines.
fn strokes(ink: &ArrayRef2<bool>) -> Option<Rect> {
    let inner = Rect::of_size((SAMPLES as u32, SAMPLES as u32)).part(0.15..0.85, 0.15..0.85);
    let is_stroke =
        |region: &&Region<bool>| region.label() && region.bounds().intersection(inner).area() > 0;
    let regions = RegionGraph::from_labels(ink);
    let strokes = || regions.graph().node_weights().filter(is_stroke);
    let largest = strokes().map(Region::area).max()?;
    let kept = strokes().filter(|stroke| 4 * stroke.area() >= largest);
    let bounds = kept.map(Region::bounds).reduce(Rect::union)?;
    (bounds.width().max(bounds.height()) >= SMALLEST).then_some(bounds)
}

/// The step between neighboring samples that a third of them stay under. A symbol's edges are too
/// few to raise it.
fn roughness(patch: &ArrayRef2<Shade>) -> f32 {
    let pairs = patch.windows_with_stride((1, 2), (2, 1)).into_iter();
    let mut steps: Vec<f32> = pairs
        .map(|pair| distance(pair[(0, 0)], pair[(0, 1)]))
        .collect();
    let third = steps.len() / 3;
    *steps.select_nth_unstable_by(third, f32::total_cmp).1
}
