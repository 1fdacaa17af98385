//! Which cells of a lattice are the board, and which are the page around it.

use image::RgbImage;

use super::block::{Block, SIDES, Side, cells};
use super::page::{LONG_LINE, Page, SEED, is_same};
use super::{CellGrid, CellSample};
use crate::Color;

/// The seeds tried on each lattice. The busiest may be among the buttons.
const SEEDS: usize = 3;

/// The board that lies on `lattice`, if one does, and its number of junctions.
pub(super) fn board_on(picture: &RgbImage, lattice: CellGrid) -> Option<(CellGrid, usize)> {
    let page = Page::new(picture, lattice);
    let mut blocks: Vec<Block> = Vec::new();
    for seed in page.busiest_seeds() {
        // A seed may straddle the board's edge, so each of its colors is tried as the page's.
        let mut seed_colors = Vec::new();
        page.colors(&seed, &mut seed_colors);
        for page_color in seed_colors.into_iter().map(Some).chain([None]) {
            let block = page.trim(page.grow(seed.clone(), page_color));
            blocks.extend(block.filter(|block| !blocks.contains(block)));
        }
    }
    let whole = blocks
        .into_iter()
        .filter_map(|block| page.trim(page.grow(block, None)));
    let boards: Vec<_> = whole
        .filter(|block| page.is_board(block))
        .map(|block| (page.junctions(&block), block))
        .collect();
    // A block that takes in some of the page is much larger, for only a few more junctions.
    let most = boards.iter().map(|(junctions, _)| *junctions).max()?;
    let rivals = boards
        .into_iter()
        .filter(|(junctions, _)| 3 * junctions >= 2 * most);
    let (junctions, block) = rivals.min_by_key(|(_, block)| block[0].len() * block[1].len())?;
    // A fine lattice also fits oblong cells, each of which is then several of its own.
    let strides = [0, 1].map(|axis| {
        let stride = page.stride(&block, axis);
        if block[axis].len() >= LONG_LINE * stride {
            stride
        } else {
            1
        }
    });
    let grid = CellGrid {
        corner: [0, 1]
            .map(|axis| lattice.corner[axis] + lattice.pitch[axis] * block[axis].start as f64),
        pitch: [0, 1].map(|axis| lattice.pitch[axis] * strides[axis] as f64),
        rows: block[1].len() / strides[1],
        columns: block[0].len() / strides[0],
    };
    Some((grid, junctions))
}

impl Page<'_> {
    /// A few separate blocks of flat cells, with the most junctions in and around them.
    fn busiest_seeds(&self) -> Vec<Block> {
        let limits = [self.lattice.columns, self.lattice.rows];
        let corners = limits.map(|count| 0..(count + 1).saturating_sub(SEED));
        let around = |block: &Block| {
            [0, 1].map(|axis| {
                block[axis].start.saturating_sub(1)..limits[axis].min(block[axis].end + 1)
            })
        };
        let mut blocks: Vec<Block> = cells(&corners)
            .map(|corner| corner.map(|start| start..start + SEED))
            .filter(|block| {
                cells(block).all(|cell| self.at(cell).is_flat()) && self.junctions(block) > 1
            })
            .collect();
        blocks.sort_by_cached_key(|block| self.junctions(block) + self.junctions(&around(block)));
        let mut seeds = Vec::new();
        while seeds.len() < SEEDS
            && let Some(seed) = blocks.pop()
        {
            blocks.retain(|block| {
                (0..2).any(|axis| block[axis].start.abs_diff(seed[axis].start) >= SEED)
            });
            seeds.push(seed);
        }
        seeds
    }

    /// Adds lines of flat cells, unless most of a line is in colors that are new, as a margin is.
    fn grow(&self, mut block: Block, page_color: Option<Color>) -> Block {
        let limits = [self.lattice.columns, self.lattice.rows];
        let mut known = Vec::new();
        self.colors(&block, &mut known);
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for side in SIDES {
                let mut wider = block.clone();
                let range = &mut wider[side.axis];
                match side.is_far {
                    true if range.end < limits[side.axis] => range.end += 1,
                    false if range.start > 0 => range.start -= 1,
                    _ => continue,
                }
                let (line, _) = side.split(&wider);
                let samples = cells(&line).map(|cell| self.at(cell));
                let length = samples.clone().count();
                let rough = samples.clone().filter(|sample| !sample.is_flat()).count();
                let is_known = |sample: &CellSample| {
                    let has = |&color: &Color| is_same(color, sample.color);
                    known.iter().any(has) && !page_color.iter().any(has)
                };
                // A short line of the board may be all in new colors by chance.
                let belongs = 3 * samples.filter(is_known).count() >= length
                    || (length < LONG_LINE && self.stops_at_ends(&line, 1 - side.axis));
                if rough <= (length + 4) / 8 && belongs {
                    self.colors(&line, &mut known);
                    (block, is_growing) = (wider, true);
                }
            }
        }
        block
    }

    /// Takes off the lines of one color that are part of the page: those that run on with no
    /// outline, and those whose color is found only in a frame around the block.
    fn trim(&self, mut block: Block) -> Option<Block> {
        let is_margin = |block: &Block, side: Side| {
            let (line, _) = side.split(block);
            let mut colors = cells(&line)
                .map(|cell| self.at(cell))
                .filter(|cell| cell.is_flat())
                .map(|cell| cell.color);
            let Some(color) = colors.next() else {
                return true;
            };
            colors.all(|other| is_same(color, other))
                && !(self.has_outline(block, side) && self.is_within_frame(block, color))
        };
        while let Some(side) = SIDES.into_iter().find(|&side| is_margin(&block, side)) {
            (_, block) = side.split(&block);
            if block[side.axis].len() < SEED {
                return None;
            }
        }
        Some(block)
    }

    /// Whether a color is found in the block apart from the sides that it fills.
    fn is_within_frame(&self, block: &Block, color: Color) -> bool {
        let has_it = |cell| is_same(color, self.at(cell).color);
        let mut within = block.clone();
        for side in SIDES {
            let (line, _) = side.split(block);
            if cells(&line).all(|cell| has_it(cell) || !self.at(cell).is_flat()) {
                (_, within) = side.split(&within);
            }
        }
        cells(&within).any(has_it)
    }
}
