//! A picture as a lattice cuts it, and what can be measured on it.

use image::RgbImage;

use super::block::{Block, SIDES, Side, cells};
use super::{CellGrid, CellSample, pixel_at};
use crate::{Color, rgb_distance};

/// Colors this near in RGB are one.
const SAME: f32 = 24.0;
/// How far from its center, in cells, even a disk or a tile with a gap keeps its color.
pub(super) const NEAR_EDGE: f64 = 0.34;
/// A line of this many cells is seldom of one color by chance.
pub(super) const LONG_LINE: usize = 5;
/// The side of the block from which a board is grown, and so of the smallest board.
pub(super) const SEED: usize = 3;
/// How far past a cell's center, in cells, to look for a board's outline.
const OUTLINE: [f64; 3] = [0.5, 0.6, 0.72];
/// How far past a cell's center, in cells, to look for the page. A margin may be thin, and a
/// lattice a little off.
const JUST_OUTSIDE: [f64; 3] = [0.55, 0.7, 0.85];

pub(super) fn is_same(a: Color, b: Color) -> bool {
    rgb_distance(a, b) <= SAME
}

pub(super) struct Page<'a> {
    picture: &'a RgbImage,
    pub(super) lattice: CellGrid,
    samples: Vec<CellSample>,
}

impl<'a> Page<'a> {
    pub(super) fn new(picture: &'a RgbImage, lattice: CellGrid) -> Self {
        Self {
            picture,
            lattice,
            samples: lattice.samples(picture),
        }
    }

    pub(super) fn at(&self, [column, row]: [usize; 2]) -> CellSample {
        self.samples[row * self.lattice.columns + column]
    }

    /// The pairs of cells, neighbors along an axis, whose colors differ.
    pub(super) fn changes(
        &self,
        block: &Block,
        axis: usize,
    ) -> impl Iterator<Item = [[usize; 2]; 2]> {
        let mut later = block.clone();
        later[axis].start += 1;
        cells(&later).filter_map(move |cell| {
            let mut before = cell;
            before[axis] -= 1;
            (!is_same(self.at(cell).color, self.at(before).color)).then_some([before, cell])
        })
    }

    /// The corners at which borders turn or meet. A board has many, and a page's panels have few.
    pub(super) fn junctions(&self, block: &Block) -> usize {
        let is_junction = |&[column, row]: &[usize; 2]| {
            let [a, b, c, d] =
                [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[x, y]| self.at([column + x, row + y]));
            let are_paired = |pairs: [[CellSample; 2]; 2]| {
                pairs
                    .iter()
                    .all(|[one, other]| is_same(one.color, other.color))
            };
            [a, b, c, d].iter().all(|cell| cell.is_flat())
                && !are_paired([[a, b], [c, d]])
                && !are_paired([[a, c], [b, d]])
        };
        cells(&block.clone().map(|range| range.start..range.end - 1))
            .filter(is_junction)
            .count()
    }

    pub(super) fn colors(&self, block: &Block, known: &mut Vec<Color>) {
        for sample in cells(block).map(|cell| self.at(cell)) {
            if !known.iter().any(|&color| is_same(color, sample.color)) {
                known.push(sample.color);
            }
        }
    }

    /// Whether a color is found just past one side of a cell, unless the picture ends there.
    pub(super) fn lies_beyond(&self, cell: [usize; 2], side: Side, color: Color) -> Option<bool> {
        JUST_OUTSIDE
            .iter()
            .filter_map(|reach| self.beside(cell, side.axis, side.outward() * reach))
            .map(|other| is_same(color, other))
            .reduce(|a, b| a || b)
    }

    /// Whether a line along an axis stops at both of its ends, where a margin would run on.
    pub(super) fn stops_at_ends(&self, line: &Block, axis: usize) -> bool {
        let mut ends = SIDES.into_iter().filter(|side| side.axis == axis);
        ends.all(|side| {
            cells(&side.split(line).0)
                .all(|cell| self.lies_beyond(cell, side, self.at(cell).color) == Some(false))
        })
    }

    /// The color some way from a cell's center, in cells along an axis.
    pub(super) fn beside(
        &self,
        [column, row]: [usize; 2],
        axis: usize,
        reach: f64,
    ) -> Option<Color> {
        let mut point = self.lattice.center(row, column);
        point[axis] += self.lattice.pitch[axis] * reach;
        pixel_at(self.picture, point)
    }

    /// Whether a cell's color goes on past one side of it, unless the picture ends there. A thin
    /// rule on the page does not hide that.
    pub(super) fn runs_on(&self, [column, row]: [usize; 2], side: Side) -> Option<bool> {
        let beyond = |along: f64| {
            let mut offset = [along; 2];
            offset[side.axis] = side.outward() * (1.0 - NEAR_EDGE);
            let center = self.lattice.center(row, column);
            pixel_at(
                self.picture,
                [0, 1].map(|axis| center[axis] + self.lattice.pitch[axis] * offset[axis]),
            )
        };
        let colors = [-0.2, 0.2].into_iter().filter_map(beyond);
        (colors.map(|color| is_same(color, self.at([column, row]).color))).reduce(|a, b| a || b)
    }

    /// Whether the color changes, or the picture ends, along most of a side.
    pub(super) fn has_outline(&self, block: &Block, side: Side) -> bool {
        let (line, _) = side.split(block);
        let ends = |&cell: &[usize; 2]| {
            let mut beyond = OUTLINE
                .iter()
                .map(|reach| self.beside(cell, side.axis, side.outward() * reach));
            beyond.any(|color| color.is_none_or(|color| !is_same(color, self.at(cell).color)))
        };
        2 * cells(&line).filter(ends).count() > cells(&line).count()
    }
}
