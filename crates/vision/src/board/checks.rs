//! Whether a block of cells is a board, and not some panels of a page.

use super::block::{Block, SIDES, cells};
use super::page::{LONG_LINE, NEAR_EDGE, Page, SEED, is_same};
use crate::{Color, rgb_distance};

/// Shading changes a cell toward its edge by no more than this.
const SHADED: f32 = 45.0;
/// A framed panel has four.
const LEAST_JUNCTIONS: usize = 5;

impl Page<'_> {
    pub(super) fn is_board(&self, block: &Block) -> bool {
        SIDES.iter().all(|&side| self.has_outline(block, side))
            && self.is_busy(block)
            && !self.has_margins(block)
            && self.changes_lie_on_lines(block)
            && self.needs_every_line(block)
    }

    /// Whether the cells that are not of the commonest color make small regions, some of them on the
    /// rim. A panel with buttons on it has none there.
    fn is_busy(&self, block: &Block) -> bool {
        let mut rim = Vec::new();
        for side in SIDES {
            self.colors(&side.split(block).0, &mut rim);
        }
        if rim.len() < 2 {
            return false;
        }
        let mut colors = Vec::new();
        self.colors(block, &mut colors);
        let others = |&color: &Color| {
            cells(block)
                .filter(|&cell| !is_same(color, self.at(cell).color))
                .count()
        };
        self.junctions(block)
            >= LEAST_JUNCTIONS.max(colors.iter().map(others).min().unwrap_or(0) / 2)
    }

    /// Whether whole lines of one color show that some of the block is page. A flood fills such
    /// lines too, but there is only one flood, and it is in one piece.
    fn has_margins(&self, block: &Block) -> bool {
        [0, 1].into_iter().any(|axis| {
            let colors = |line: usize| {
                let mut cut = block.clone();
                cut[axis] = line..line + 1;
                cells(&cut).map(|cell| self.at(cell).color)
            };
            let filling = |line: usize| {
                let first = colors(line).next()?;
                colors(line)
                    .all(|color| is_same(color, first))
                    .then_some((line, first))
            };
            let filled: Vec<(usize, Color)> = block[axis].clone().filter_map(filling).collect();
            let is_cut_off = |pair: &[(usize, Color)]| {
                let lacks_it = |line| !colors(line).any(|color| is_same(color, pair[0].1));
                (pair[0].0..=pair[1].0).any(lacks_it)
            };
            // One line is enough if it has the page's color, and enough lines for a board lack it.
            let is_page = |&(_, page): &(usize, Color)| {
                let lacks_it = |&line: &usize| !colors(line).any(|color| is_same(color, page));
                block[axis].clone().filter(lacks_it).count() >= SEED
                    && self.is_surrounded_by(block, page)
            };
            // Two other lines may be chance, and so may a few short ones.
            let are_telling =
                block[1 - axis].len() >= LONG_LINE || 2 * filled.len() >= block[axis].len();
            filled.iter().any(is_page)
                || (filled.len() > 2 && are_telling && filled.windows(2).any(is_cut_off))
        })
    }

    /// Whether most of what can be seen just outside the block is of a color.
    fn is_surrounded_by(&self, block: &Block, color: Color) -> bool {
        let outside = SIDES.into_iter().flat_map(|side| {
            cells(&side.split(block).0).filter_map(move |cell| self.lies_beyond(cell, side, color))
        });
        2 * outside.clone().filter(|&matches| matches).count() > outside.count()
    }

    /// Whether nearly all cells that differ keep their colors until close to the line between them.
    fn changes_lie_on_lines(&self, block: &Block) -> bool {
        let is_sharp = |axis: usize, [before, after]: [[usize; 2]; 2]| {
            let [first, second] = [before, after].map(|cell| self.at(cell).color);
            let sides = self
                .beside(before, axis, NEAR_EDGE)
                .zip(self.beside(after, axis, -NEAR_EDGE));
            sides.is_some_and(|(near, far)| {
                rgb_distance(first, near).max(rgb_distance(second, far)) <= SHADED
                    && 2.0 * rgb_distance(near, far) >= rgb_distance(first, second)
            })
        };
        let changes = [0, 1].into_iter().flat_map(|axis| {
            self.changes(block, axis)
                .map(move |pair| is_sharp(axis, pair))
        });
        let (all, sharp) = changes.fold((0, 0), |(all, sharp), is_sharp| {
            (all + 1, sharp + usize::from(is_sharp))
        });
        5 * sharp >= 4 * all
    }

    /// Whether no lattice that is coarser both ways would explain the changes of color.
    fn needs_every_line(&self, block: &Block) -> bool {
        greatest_common_divisor(self.stride(block, 0), self.stride(block, 1)) == 1
    }

    /// The number of cells along an axis that always go together.
    pub(super) fn stride(&self, block: &Block, axis: usize) -> usize {
        let changes = self.changes(block, axis).map(|[_, after]| after[axis]);
        let lines = changes
            .chain([block[axis].end])
            .map(|line| line - block[axis].start);
        lines.fold(0, greatest_common_divisor)
    }
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}
