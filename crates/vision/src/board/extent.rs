//! Which cells of a lattice are the board, and which are the page around it.

use std::ops::Range;

use image::RgbImage;

use super::{CellSample, SquareGrid, pixel_at};
use crate::{Color, rgb_distance};

/// Colors this near in RGB are one.
const SAME: f32 = 24.0;
/// Shading changes a cell toward its edge by no more than this.
const SHADED: f32 = 45.0;
/// How far from its center, in cells, even a disk or a tile with a gap keeps its color.
const NEAR_EDGE: f64 = 0.34;
/// A line of this many cells is seldom of one color by chance.
const LONG_LINE: usize = 5;
/// A framed panel has four.
const LEAST_JUNCTIONS: usize = 5;
/// The side of the block from which a board is grown, and so of the smallest board.
const SEED: usize = 3;
/// The seeds tried on each lattice. The busiest may be among the buttons.
const SEEDS: usize = 3;
/// How far past a cell's center, in cells, to look for a board's outline.
const OUTLINE: [f64; 3] = [0.5, 0.6, 0.72];
/// How far past a cell's center, in cells, to look for the page. A margin may be thin, and a
/// lattice a little off.
const JUST_OUTSIDE: [f64; 3] = [0.55, 0.7, 0.85];

/// Ranges of columns and of rows.
type Block = [Range<usize>; 2];

/// One side of a block: the axis across it, and whether it is at that axis's far end.
#[derive(Clone, Copy)]
struct Side {
    axis: usize,
    is_far: bool,
}

const SIDES: [Side; 4] = [
    Side {
        axis: 0,
        is_far: false,
    },
    Side {
        axis: 1,
        is_far: false,
    },
    Side {
        axis: 0,
        is_far: true,
    },
    Side {
        axis: 1,
        is_far: true,
    },
];

impl Side {
    /// The direction along the axis that leads out of the block.
    fn outward(self) -> f64 {
        if self.is_far { 1.0 } else { -1.0 }
    }

    /// The block's outermost line of cells on this side, and the rest of it.
    fn split(self, block: &Block) -> (Block, Block) {
        let Range { start, end } = block[self.axis];
        let (mut line, mut rest) = (block.clone(), block.clone());
        (line[self.axis], rest[self.axis]) = if self.is_far {
            (end - 1..end, start..end - 1)
        } else {
            (start..start + 1, start + 1..end)
        };
        (line, rest)
    }
}

fn cells(block: &Block) -> impl Iterator<Item = [usize; 2]> + Clone + use<> {
    let [columns, rows] = block.clone();
    rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
}

fn is_same(a: Color, b: Color) -> bool {
    rgb_distance(a, b) <= SAME
}

/// The board that lies on `lattice`, if one does, and its number of junctions.
pub(super) fn board_on(picture: &RgbImage, lattice: SquareGrid) -> Option<(SquareGrid, usize)> {
    let page = Page {
        picture,
        lattice,
        samples: lattice.samples(picture),
    };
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
    let grid = SquareGrid {
        corner: [0, 1].map(|axis| lattice.corner[axis] + lattice.pitch * block[axis].start as f64),
        pitch: lattice.pitch,
        rows: block[1].len(),
        columns: block[0].len(),
    };
    Some((grid, junctions))
}

struct Page<'a> {
    picture: &'a RgbImage,
    lattice: SquareGrid,
    samples: Vec<CellSample>,
}

impl Page<'_> {
    fn at(&self, [column, row]: [usize; 2]) -> CellSample {
        self.samples[row * self.lattice.columns + column]
    }

    /// The pairs of cells, neighbors along an axis, whose colors differ.
    fn changes(&self, block: &Block, axis: usize) -> impl Iterator<Item = [[usize; 2]; 2]> {
        let mut later = block.clone();
        later[axis].start += 1;
        cells(&later).filter_map(move |cell| {
            let mut before = cell;
            before[axis] -= 1;
            (!is_same(self.at(cell).color, self.at(before).color)).then_some([before, cell])
        })
    }

    /// The corners at which borders turn or meet. A board has many, and a page's panels have few.
    fn junctions(&self, block: &Block) -> usize {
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

    fn colors(&self, block: &Block, known: &mut Vec<Color>) {
        for sample in cells(block).map(|cell| self.at(cell)) {
            if !known.iter().any(|&color| is_same(color, sample.color)) {
                known.push(sample.color);
            }
        }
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

    /// Whether most of what can be seen just outside the block is of a color.
    fn is_surrounded_by(&self, block: &Block, color: Color) -> bool {
        let outside = SIDES.into_iter().flat_map(|side| {
            cells(&side.split(block).0).filter_map(move |cell| self.lies_beyond(cell, side, color))
        });
        2 * outside.clone().filter(|&matches| matches).count() > outside.count()
    }

    /// Whether a color is found just past one side of a cell, unless the picture ends there.
    fn lies_beyond(&self, cell: [usize; 2], side: Side, color: Color) -> Option<bool> {
        JUST_OUTSIDE
            .iter()
            .filter_map(|reach| self.beside(cell, side.axis, side.outward() * reach))
            .map(|other| is_same(color, other))
            .reduce(|a, b| a || b)
    }

    /// Whether a line along an axis stops at both of its ends, where a margin would run on.
    fn stops_at_ends(&self, line: &Block, axis: usize) -> bool {
        let mut ends = SIDES.into_iter().filter(|side| side.axis == axis);
        ends.all(|side| {
            cells(&side.split(line).0)
                .all(|cell| self.lies_beyond(cell, side, self.at(cell).color) == Some(false))
        })
    }

    fn is_board(&self, block: &Block) -> bool {
        SIDES.iter().all(|&side| self.has_outline(block, side))
            && self.is_busy(block)
            && !self.has_margins(block)
            && self.changes_lie_on_lines(block)
            && self.needs_every_line(block)
    }

    /// The color some way from a cell's center, in cells along an axis.
    fn beside(&self, [column, row]: [usize; 2], axis: usize, reach: f64) -> Option<Color> {
        let mut point = self.lattice.center(row, column);
        point[axis] += self.lattice.pitch * reach;
        pixel_at(self.picture, point)
    }

    /// Whether the color changes, or the picture ends, along most of a side.
    fn has_outline(&self, block: &Block, side: Side) -> bool {
        let (line, _) = side.split(block);
        let ends = |&cell: &[usize; 2]| {
            let mut beyond = OUTLINE
                .iter()
                .map(|reach| self.beside(cell, side.axis, side.outward() * reach));
            beyond.any(|color| color.is_none_or(|color| !is_same(color, self.at(cell).color)))
        };
        2 * cells(&line).filter(ends).count() > cells(&line).count()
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

    /// Whether no coarser lattice would explain the changes of color.
    fn needs_every_line(&self, block: &Block) -> bool {
        let lines = |axis: usize| {
            let changes = self.changes(block, axis).map(move |[_, after]| after[axis]);
            changes
                .chain([block[axis].end])
                .map(move |line| line - block[axis].start)
        };
        lines(0).chain(lines(1)).fold(0, greatest_common_divisor) == 1
    }
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}
