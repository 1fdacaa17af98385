//! The reader that finds regions by their pixels alone.

use std::collections::{BTreeMap, BTreeSet};

use puzzle_io::Point;
use vision::image::{RgbImage, imageops};
use vision::{Bilateral, ClusterError, Color, ColorKMeans, ColorSpace, Segmenter};

use super::board::Board;
use super::sample::{could_be_paper, shade};
use crate::{Cell, Grid, Puzzle};

/// About the mean color of the background.
const BACKGROUND: Color = [228, 228, 222];

/// The regions of paper that [`Segmenter`] finds on a board, whose lattice it is not told.
pub(super) struct Segments {
    pub(super) colors: Vec<usize>,
    pub(super) edges: Vec<[usize; 2]>,
    /// A pixel deep inside each region.
    pub(super) points: Vec<Point>,
    /// The region that covers most of each cell.
    at_cells: Vec<Option<usize>>,
}

impl Segments {
    pub(super) fn find(
        picture: &RgbImage,
        board: &Board,
        palette: &[Color],
    ) -> Result<Self, ClusterError> {
        let area = board.visible(1);
        let cropped = imageops::crop_imm(picture, area.left, area.top, area.width(), area.height())
            .to_image();
        // Smoothing removes the grain, so the background is a color apart only if no paper is like it.
        let mut seeds = palette.to_vec();
        if !palette
            .iter()
            .any(|&swatch| could_be_paper(shade(BACKGROUND), shade(swatch)))
        {
            seeds.push(BACKGROUND);
        }
        let colors = ColorKMeans::seeded(&seeds).space(ColorSpace::Shaded);
        let found = Segmenter::new()
            .filter(Bilateral::new(2))
            .colors(colors)
            .segment(&cropped)?;
        let regions = found.regions();

        let (mut colors, mut points, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        for region in regions.graph().node_weights() {
            let (color, (x, y)) = (usize::from(region.label()), region.interior());
            numbers.push((color < palette.len()).then_some(colors.len()));
            if color < palette.len() {
                colors.push(color);
                points.push([area.left + x, area.top + y].map(f64::from));
            }
        }
        let covering = |cell| {
            let mut votes = BTreeMap::<usize, usize>::new();
            for (x, y) in board.pixels_in(cell) {
                if let Some(region) =
                    regions.region_at(x.wrapping_sub(area.left), y.wrapping_sub(area.top))
                {
                    *votes.entry(region).or_default() += 1;
                }
            }
            numbers[votes.into_iter().max_by_key(|&(_, count)| count)?.0]
        };
        Ok(Self {
            edges: regions
                .edges()
                .filter_map(|(a, b)| Some([numbers[a]?, numbers[b]?]))
                .collect(),
            at_cells: Cell::all().map(covering).collect(),
            colors,
            points,
        })
    }

    /// The regions' colors, sampled at the cells.
    pub(super) fn grid(&self) -> Grid {
        Grid::from_fn(|cell| Some(self.colors[self.at_cells[cell.index()]?]))
    }

    /// Whether this graph is that of the puzzle made from [`grid`](Self::grid), but for numbering.
    pub(super) fn agree_with(&self, sampled: &Puzzle) -> bool {
        let pairs: BTreeSet<(usize, usize)> = Cell::all()
            .filter_map(|cell| self.at_cells[cell.index()].zip(sampled.region_at(cell)))
            .collect();
        let renumbered: BTreeMap<usize, usize> = pairs.iter().copied().collect();
        let counts = [pairs.len(), renumbered.len(), sampled.colors().len()];
        if counts != [self.colors.len(); 3] {
            return false;
        }
        let edges = self
            .edges
            .iter()
            .map(|edge| edge.map(|region| renumbered[&region]));
        let edges: BTreeSet<_> = edges.map(|[a, b]| [a.min(b), a.max(b)]).collect();
        edges.into_iter().eq(sampled.edges())
    }
}
