//! One thing that was found, and how it lies to others.

use ndarray::Array2;

use super::group::Group;
use super::patch::Patch;
use super::surface::Surface;
use crate::Rect;

/// Cracks are closed if they are this many times narrower than the figure's size, which is the
/// square root of its area. Gaps between its parts are closed up to the second share.
const CRACK: f64 = 25.0;
const GAP: f64 = 9.0;
/// A margin that is this many times narrower than the size is only a shadow or an outline.
const MARGIN: f64 = 10.0;
/// So many holes of one size are the cells of a board. The pieces of a figure are fewer.
const LEAST_CELLS: usize = 10;

/// Something that stands out from a ground. [`FigureFinder`](super::FigureFinder) has an example.
#[derive(Clone, Debug)]
pub struct Figure {
    /// In the reduced picture, whose pixels have the side `scale`.
    pub(super) patch: Patch,
    scale: u32,
    bounds: Rect,
    area: usize,
    parts: usize,
    cells: usize,
    gap: u32,
    pub(super) surface: Surface,
    pub(super) is_cut_off: bool,
}

impl Figure {
    pub(super) fn new(Group { patch, parts, gap }: Group, scale: u32) -> Self {
        Self {
            bounds: patch.bounds().scaled(scale),
            area: patch.area() * (scale as usize).pow(2),
            patch,
            scale,
            parts,
            cells: parts,
            gap,
            surface: Surface::Plain,
            is_cut_off: false,
        }
    }

    /// A part with its holes filled, unless they are slight. Small breaks in a line are mended. Among
    /// the cells of a board, a hole of several cells stays open.
    pub(super) fn filled(part: &Patch, scale: u32) -> Option<Self> {
        let mended = part.closed(1);
        let mut holes = mended.holes();
        if let Some(cell) = cell_area(&holes) {
            holes.retain(|hole| 2 * hole.area() < 3 * cell);
        }
        let open: usize = holes
            .iter()
            .filter(|hole| hole.is_solid())
            .map(Patch::area)
            .sum();
        let patch = Patch::union(holes.iter().chain([&mended]));
        let (drawn, area) = (part.area(), patch.area());
        let (parts, gap) = (1, 0);
        let mut figure = Self::new(Group { patch, parts, gap }, scale);
        figure.cells = holes.len();
        // Only a line drawing stands for all that it encloses.
        if 2 * drawn > area {
            figure.area = drawn * (scale as usize).pow(2);
        }
        (20 * open > area).then_some(figure)
    }

    /// Whether it is mostly what its lines enclose.
    pub(super) fn is_line_drawing(&self) -> bool {
        self.area == self.patch.area() * (self.scale as usize).pow(2)
    }

    /// The box around it, in the picture's pixels.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its pixels, indexed `[y, x]` from the corner of its [bounds](Self::bounds). Each stands for a
    /// square of the picture's, whose side is the [scale](Self::scale).
    pub fn mask(&self) -> Array2<bool> {
        self.patch.to_array()
    }

    /// The side of the mask's pixels in the picture: 1, unless that has over a million pixels.
    pub fn scale(&self) -> u32 {
        self.scale
    }

    /// How many of the picture's pixels show it. What a line drawing encloses counts, but gaps and
    /// holes that were filled do not.
    pub fn area(&self) -> usize {
        self.area
    }

    /// The number of separate parts that it was put together from.
    pub fn parts(&self) -> usize {
        self.parts
    }

    /// The number of cells that gaps or lines divide it into: its parts, or the holes that were filled.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// What shows inside it.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// Whether it runs along the picture's edge for a long way, as a bar or a piece of the
    /// background does.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// Whether its parts are too far apart for [`closed`](Self::closed) to join them.
    pub fn is_scattered(&self) -> bool {
        f64::from(self.gap) > self.size() / GAP
    }

    fn size(&self) -> f64 {
        (self.patch.area() as f64).sqrt()
    }

    /// The same figure with its cracks and the gaps between its parts closed, if it has any to
    /// speak of.
    pub fn closed(&self) -> Option<Self> {
        let (area, size) = (self.patch.area(), self.size());
        // Gaps are wider along most of their length than where they are narrowest.
        let width = (2.0 * f64::from(self.gap)).clamp(size / CRACK, size / GAP);
        let patch = self.patch.closed((width / 2.0).ceil() as i32);
        (50 * patch.area() > 51 * area).then_some(Self { patch, ..*self })
    }

    /// Whether over a tenth of the smaller of the two is also part of the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        let smaller = || self.patch.area().min(other.patch.area());
        self.bounds.intersection(other.bounds).area() > 0
            && 10 * self.patch.intersection(&other.patch).area() > smaller()
    }

    /// Whether `other` lies inside its outline and clear of it, as on a card or in a frame.
    pub fn surrounds(&self, other: &Self) -> bool {
        if self.bounds.union(other.bounds) != self.bounds || self.bounds == other.bounds {
            return false;
        }
        let filled = Patch::union(self.patch.holes().iter().chain([&self.patch]));
        let with_margin = other.patch.dilated((other.size() / MARGIN).ceil() as i32);
        with_margin.intersection(&filled) == with_margin
    }

    /// Whether the two differ by no more than a ragged edge.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let (shared, either) = (
            self.bounds.intersection(other.bounds),
            self.bounds.union(other.bounds),
        );
        if 10 * shared.area() < 9 * either.area() {
            return false;
        }
        let shared = self.patch.intersection(&other.patch).area();
        25 * shared > 24 * (self.patch.area() + other.patch.area() - shared)
    }
}

/// The area of a cell, if most of what the holes cover is in many holes of one size.
fn cell_area(holes: &[Patch]) -> Option<usize> {
    let mut areas: Vec<usize> = holes.iter().map(Patch::area).collect();
    areas.sort_unstable();
    let median = *areas.get(areas.len() / 2)?;
    let is_cell = |area: &&usize| 5 * area.abs_diff(median) < median;
    let cells = areas.iter().filter(is_cell).count();
    (cells >= LEAST_CELLS && 2 * cells * median > areas.iter().sum()).then_some(median)
}
