//! Finding what is printed on a cell's face.

use ndarray::{Array2, ArrayRef2, Slice};

use super::pyramid::{Pyramid, Quad, Shade, blend, distance, dot};
use crate::symbols::{SIDE, Shape};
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
    shape: Shape,
    /// What it surrounds, if it is a frame such as apps draw on the selected cell.
    framed: Option<Quad>,
    window: Array2<f32>,
}

impl Ink {
    /// What it is, after some clockwise quarter turns.
    pub(super) fn glyph(&self, turns: usize) -> Glyph {
        let window = super::turned(self.window.view(), turns);
        Glyph::new(&window.iter().copied().collect::<Vec<_>>(), self.shape)
    }
}

pub(super) fn read_print(pyramid: &Pyramid<'_>, face: Quad) -> Print {
    let print = read_face(pyramid, face);
    let Some(inside) = print.ink.as_ref().and_then(|ink| ink.framed) else {
        return print;
    };
    let mut print = read_face(pyramid, inside);
    if let Some(Ink { shape, .. }) = &mut print.ink {
        let scale = inside.size()[1] / face.size()[1];
        shape.size *= scale;
        shape.stroke_size *= scale;
    }
    print
}

fn read_face(pyramid: &Pyramid<'_>, face: Quad) -> Print {
    if let Some(ground) = pyramid.only_color(face) {
        return Print { ground, ink: None };
    }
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
    let inked = islands.mapv(|height| height > threshold);
    let (bounds, largest) = strokes(&inked)?;
    let (window, size) = window_around(face, bounds);

    // Only change toward the ink's color counts, whatever the neighbors' colors are.
    let ink = change(patch[at]);
    let inkiness = |shade: Shade| (dot(change(shade), ink) / dot(ink, ink)).clamp(-0.2, 1.2);
    Some(Ink {
        contrast: peak,
        noise,
        is_colored: distance(ink, gray_of(ink)) > 2.0 * noise,
        shape: Shape {
            size,
            stroke_size: window_around(face, largest).1,
        },
        framed: is_frame(&inked, bounds).then(|| inside_of(face, bounds)),
        window: pyramid.patch(window, SIDE).mapv(inkiness),
    })
}

fn inside_of(face: Quad, frame: Rect) -> Quad {
    let inside = frame.part(0.08..0.92, 0.08..0.92);
    let shares = |samples: [u32; 2]| samples.map(|at| at as f32 / SAMPLES as f32);
    face.part(
        shares([inside.left, inside.top]),
        shares([inside.right, inside.bottom]),
    )
}

/// Whether the ink is a box that nearly fills the face.
fn is_frame(inked: &ArrayRef2<bool>, bounds: Rect) -> bool {
    let has_ink = |[x, y]: [f32; 2]| {
        let near = |at: f32| at - 0.04..at + 0.04;
        let mut points = bounds.part(near(x), near(y)).points();
        points.any(|(x, y)| inked.get((y as usize, x as usize)) == Some(&true))
    };
    let along = [0.08, 0.3, 0.5, 0.7, 0.92];
    let sides = [0.04, 0.96].map(|end| [along.map(|at| [at, end]), along.map(|at| [end, at])]);
    let straight = (sides.as_flattened().iter()).filter(|side| side.iter().copied().all(has_ink));
    let is_hollow = || {
        ![[0.18, 0.18], [0.18, 0.82], [0.82, 0.18], [0.82, 0.82]]
            .into_iter()
            .any(has_ink)
    };
    let size = bounds.width().min(bounds.height()) as f32 / SAMPLES as f32;
    match straight.count() {
        // A frame's own color can pass for the ground, and then its inside is the ink.
        4 if (0.63..0.85).contains(&size) => true,
        // A side that touches the border has gone with it.
        2.. => size >= 0.75 && is_hollow(),
        _ => false,
    }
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

/// The bounds of the strokes, without specks and bits of the lines, and those of the largest.
fn strokes(ink: &ArrayRef2<bool>) -> Option<(Rect, Rect)> {
    let inner = Rect::of_size((SAMPLES as u32, SAMPLES as u32)).part(0.15..0.85, 0.15..0.85);
    let is_stroke =
        |region: &&Region<bool>| region.label() && region.bounds().intersection(inner).area() > 0;
    let regions = RegionGraph::from_labels(ink);
    let strokes = || regions.graph().node_weights().filter(is_stroke);
    let largest = strokes().max_by_key(|stroke| stroke.area())?;
    let kept = strokes().filter(|stroke| 4 * stroke.area() >= largest.area());
    let bounds = kept.map(Region::bounds).reduce(Rect::union)?;
    (bounds.width().max(bounds.height()) >= SMALLEST).then_some((bounds, largest.bounds()))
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
