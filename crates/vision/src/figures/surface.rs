//! Telling a figure from a window, a card or a button, by the edges in and around it.

use image::RgbImage;

use super::patch::Patch;
use crate::silhouette::contrast;
use crate::{Rect, simd};

/// Pixels two apart that differ by more than this lie across an edge.
const EDGE: u8 = 45;
/// The same for the faintest outline that a figure may have.
const FAINT_EDGE: u8 = 12;
/// An edge of fewer pixels than this is the grain of print.
const SHORTEST_LINE: usize = 24;
/// So many separate marks are text or controls, and not the seams of a figure.
const CLUTTER: usize = 16;
/// So are edges of this many times the square root of its area. A few seams have half as many pixels.
const BUSY: f64 = 28.0;

/// What shows inside a [`Figure`](super::Figure).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// Nothing to speak of.
    Plain,
    /// A few lines, which divide it into facets.
    Faceted,
    /// A few things that lie on it, clear of its outline, as a drawing does on a sheet.
    Marked,
    /// Many marks or a pattern; or, in an upright rectangle, bars, rules or things that lie on it. It is likely to
    /// be a window, a card or a button.
    Panel,
}

/// The edges in a picture.
pub(super) struct Lines {
    all: Patch,
    /// Those that are nearer to a diagonal than to level or upright.
    slanting: Patch,
    /// The pixels on or beside any edge, however faint, or the picture's own.
    near_any: Patch,
}

impl Lines {
    pub(super) fn of(picture: &RgbImage) -> Self {
        let (width, pixels) = (picture.width() as usize, picture.as_chunks::<3>().0);
        let whole = Rect::of_size(picture.dimensions());
        // The greater and the lesser of each pixel's steps across and down.
        let mut steps = vec![(0, 0); whole.area() as usize];
        let [across, down] = [[width - 1, width + 1], [0, 2 * width]].map(|starts| {
            let mut contrasts = vec![0; steps.len().saturating_sub(2 * width)];
            let pairs = starts.map(|start| pixels.get(start..).unwrap_or_default());
            simd::zip_map(pairs, &mut contrasts, contrast);
            contrasts
        });
        for (step, (a, b)) in steps[width..].iter_mut().zip(across.into_iter().zip(down)) {
            *step = (a.max(b), a.min(b));
        }
        let faint = Patch::select(whole, &steps, |(most, _)| most > FAINT_EDGE);
        Self {
            near_any: Patch::union([&faint.dilated(1), &Patch::rim(whole)]),
            all: Patch::select(whole, &steps, |(most, _)| most > EDGE),
            slanting: Patch::select(whole, &steps, |(most, least)| {
                most > EDGE && least > most / 2
            }),
        }
    }

    /// Whether most of the outline follows edges. A threshold also cuts shapes out of soft shadows.
    pub(super) fn bound(&self, patch: &Patch) -> bool {
        let outline = patch.difference(&patch.eroded(1));
        5 * outline.intersection(&self.near_any).area() > 4 * outline.area()
    }

    pub(super) fn surface(&self, patch: &Patch) -> Surface {
        let bounds = patch.bounds();
        let side = bounds.width().min(bounds.height()) as usize;
        let inside = patch.eroded((2 + side as i32 / 40).min(8));
        let marks = inside.intersection(&self.all).parts(SHORTEST_LINE);
        let lines = Patch::union(&marks);
        let is_rectangle = 10 * patch.area() as u64 > 9 * bounds.area();
        // The rims of pinholes are edges too, and each starts a run.
        let edges = lines.area() + patch.run_count();
        let is_busy = marks.len() >= CLUTTER || edges as f64 > BUSY * (patch.area() as f64).sqrt();
        let is_ruled = || 3 * lines.intersection(&self.slanting).area() < lines.area();
        let backdrop = || inside.difference(&lines).parts(2 * inside.area() / 5).pop();
        let encloses_lines = |backdrop: Patch| {
            2 * Patch::union(&backdrop.holes()).intersection(&lines).area() > lines.area()
        };
        if lines.area() < side && !is_busy {
            Surface::Plain
        } else if is_busy || is_rectangle && (is_ruled() || backdrop().is_some()) {
            Surface::Panel
        } else if backdrop().is_some_and(encloses_lines) {
            Surface::Marked
        } else {
            Surface::Faceted
        }
    }
}
