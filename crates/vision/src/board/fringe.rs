//! Accounting for what lies at a board's edges.

use image::RgbImage;

use super::CellGrid;
use super::block::{Block, Place, Side, cells, mostly};
use super::page::{Look, Page, is_same};
use super::sample::NEAR_EDGE;
use crate::{Color, median_color};

/// Where a cell is probed along a side, in cells from its center.
const ALONG: [f64; 3] = [-0.3, 0.0, 0.3];

/// A sign that a board may have other lines of cells than those that were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EdgeDoubt {
    /// The outer line on this side is partly cut off or covered. It was read from what shows, and
    /// more lines may be hidden.
    Partial(Side),
    /// The board's colors go on past this side, but make no line that can be read.
    Continues(Side),
    /// The board is one line short of a square, and is not on the same ground all around.
    NearlySquare,
    /// The outer line on this side is all of one color. It was read as cells, but may be a bar.
    Bar(Side),
}

impl CellGrid {
    /// The reasons to think that this is not the whole board, or is more than the board.
    ///
    /// ```
    /// use vision::image::{Rgb, RgbImage};
    /// use vision::{CellGrid, EdgeDoubt, Side};
    ///
    /// // A banner covers half of the top row.
    /// let colors = [[220, 40, 40], [40, 160, 60], [40, 80, 220]];
    /// let picture = RgbImage::from_fn(240, 240, |x, y| match (x, y) {
    ///     (_, ..45) => Rgb([30; 3]),
    ///     (30..210, 30..210) => Rgb(colors[(x / 30 + y / 30) as usize % 3]),
    ///     _ => Rgb([255; 3]),
    /// });
    /// let grid = CellGrid::find(&picture).unwrap();
    /// assert_eq!(grid.rows(), 6);
    /// assert_eq!(grid.edge_doubts(&picture), [EdgeDoubt::Partial(Side::Top)]);
    /// ```
    pub fn edge_doubts(&self, picture: &RgbImage) -> Vec<EdgeDoubt> {
        let (page, block) = (Page::new(picture, *self), self.block());
        let doubt = |side| {
            if self.is_cut(side) || page.falls_short(&side.split(&block), side) {
                Some(EdgeDoubt::Partial(side))
            } else if page.may_end_in_bar(&block, side) {
                Some(EdgeDoubt::Bar(side))
            } else {
                (page.continues(&block, side)
                    || page.spills(&block, side)
                    || page.has_sliver(&block, side))
                .then_some(EdgeDoubt::Continues(side))
            }
        };
        let mut doubts: Vec<_> = Side::ALL.into_iter().filter_map(doubt).collect();
        if doubts.is_empty() && self.rows.abs_diff(self.columns) == 1 && !page.is_framed(&block) {
            doubts.push(EdgeDoubt::NearlySquare);
        }
        doubts
    }

    /// The grid with the lines next to it that may be cells too, if there are any.
    ///
    /// [`find`](Self::find) leaves out an outer line whose colors are found nowhere else, as it may
    /// be a bar of the app's. This takes it in, if it is as long as the board and one cell thick.
    pub fn widened(&self, picture: &RgbImage) -> Option<Self> {
        let widen = |grid: Self, side| {
            let wider = grid.with_line(side, 1.0);
            let is_line = Page::new(picture, wider).ends_in_cells(&wider.block(), side);
            if is_line { wider } else { grid }
        };
        Some(Side::ALL.into_iter().fold(*self, widen)).filter(|wider| wider != self)
    }

    /// Takes in each line of which a strip shows, wholly in the board's colors.
    pub(super) fn with_partial_lines(self, picture: &RgbImage) -> Self {
        Side::ALL.into_iter().fold(self, |grid, side| {
            let (page, block) = (Page::new(picture, grid), grid.block());
            let is_whole = |looks: &[Option<Look>]| looks.iter().all(Option::is_some);
            let least = page.least_depth(side);
            let strip = page.beyond(&block, side, least);
            if !(is_whole(&strip) && page.has_new_cells(&block, side, &strip)) {
                return grid;
            }
            let depths = (0..).map(|step| least + 0.05 * f64::from(step));
            let is_alike = |&depth: &f64| depth < 1.0 && page.beyond(&block, side, depth) == strip;
            // The strip of a shaded tile does not tell its color.
            match depths.take_while(is_alike).last() {
                Some(depth) if depth < 0.9 && page.is_unshaded(&block, side, least) => {
                    grid.with_line(side, depth)
                }
                _ => grid,
            }
        })
    }
}

impl Page<'_> {
    /// For each cell on a side, the look that the next cell would have, if some cell of the block
    /// is drawn just as the picture is at this depth past the side. Depth is in cells.
    fn beyond(&self, block: &Block, side: Side, depth: f64) -> Vec<Option<Look>> {
        let cut = |cell, reach| ALONG.map(|along| self.probe(cell, side.offset(reach, along)));
        // A few cells of each look are enough.
        let mut models: Vec<(Look, [Option<Color>; 3])> = Vec::new();
        for cell in cells(block).filter(|&cell| self.is_tile(cell)) {
            let look = self.look(cell);
            if models.iter().filter(|model| model.0 == look).count() < 4 {
                models.push((look, cut(cell, depth - 0.5)));
            }
        }
        let matched = |cell| {
            let seen = cut(cell, depth + 0.5);
            let is_alike = |(a, b): (&Option<Color>, Option<Color>)| {
                a.zip(b).is_some_and(|(a, b)| is_same(a, b))
            };
            let alike = (models.iter()).filter(|(_, model)| model.iter().zip(seen).all(is_alike));
            let mut looks = alike.map(|model| model.0);
            // A gap or an outline is the same in cells of every look, and so tells nothing.
            looks
                .next()
                .filter(|&look| looks.all(|other| other == look))
        };
        side.cells(block).map(matched).collect()
    }

    /// Whether a strip has cells of several colors, and is neither the block's own nor buttons.
    fn has_new_cells(&self, block: &Block, side: Side, strip: &[Option<Look>]) -> bool {
        let pairs = side.cells(block).zip(strip);
        let mut new =
            pairs.filter_map(|(cell, &look)| look.filter(|&look| look != self.look(cell)));
        let is_varied = new
            .next()
            .is_some_and(|first| new.any(|look| look != first));
        is_varied && !self.has_buttons_beyond(block, side, 0.1 + self.least_depth(side))
    }

    /// Whether a row of buttons lies at some depth past a side: runs of one length, each in a color
    /// of its own, about as many as the block has looks.
    pub(super) fn has_buttons_beyond(&self, block: &Block, side: Side, depth: f64) -> bool {
        const PROBES: u32 = 8;
        let probes = side.cells(block).flat_map(|cell| {
            let along = |step| (f64::from(step) + 0.5) / f64::from(PROBES) - 0.5;
            (0..PROBES)
                .filter_map(move |step| self.probe(cell, side.offset(0.5 + depth, along(step))))
        });
        let colors: Vec<Color> = probes.collect();
        let runs = colors
            .chunk_by(|&a, &b| is_same(a, b))
            .filter(|run| run.len() > 2);
        let runs: Vec<(Color, usize)> = runs.map(|run| (run[run.len() / 2], run.len())).collect();
        let looks = self.looks(block);
        let recurs = |color| runs.iter().filter(|run| is_same(run.0, color)).count() > 1;
        let longest = runs.iter().map(|run| run.1).max().unwrap_or(0);
        let is_ground = |&(color, length): &(Color, usize)| {
            let is_on_board = looks.iter().any(|&look| is_same(self.color(look), color));
            recurs(color) && (!is_on_board || 3 * length < longest)
        };
        let buttons: Vec<_> = runs.iter().filter(|run| !is_ground(run)).collect();
        let shortest = buttons.iter().map(|run| run.1).min().unwrap_or(0);
        // A short line of cells may have each color once by chance, but then a square needs it.
        let is_no_chance = block[0].len() == block[1].len()
            || buttons.len() > 3 && buttons.len() != side.cells(block).count();
        buttons.len() + 1 >= looks.len().max(4)
            && buttons
                .iter()
                .all(|run| !recurs(run.0) && run.1 <= shortest + 2)
            && 5 * buttons.len() * shortest > 3 * colors.len()
            && is_no_chance
    }

    /// Whether cells have their own color as close as this to their edge.
    fn is_unshaded(&self, block: &Block, side: Side, depth: f64) -> bool {
        mostly(side.cells(block).map(|cell| {
            let seen = self.probe(cell, side.offset(depth - 0.5, 0.0));
            self.is_flat(cell)
                && seen.is_some_and(|seen| is_same(seen, self.color(self.look(cell))))
        }))
    }

    /// Whether there is something of the board past a side: cells, or a line of one of its colors
    /// that ends where the board does.
    fn continues(&self, block: &Block, side: Side) -> bool {
        let (least, looks) = (self.least_depth(side), self.looks(block));
        [least, least + 0.1].into_iter().any(|depth| {
            let strip = self.beyond(block, side, depth);
            let ground = self.ground(block, side, depth).unwrap_or_default();
            let runs_on = |end: Side| {
                let mut offset = side.offset(0.5 + depth, 0.0);
                offset[end.axis()] = end.offset(0.5 + least, 0.0)[end.axis()];
                let mut corner = end.cells(&side.split(block).0);
                let seen = corner.find_map(|cell| self.probe(cell, offset));
                seen.is_some_and(|seen| is_same(seen, ground))
            };
            let is_line = |look: Look| {
                mostly(strip.iter().map(|&other| other == Some(look)))
                    && side.cells(block).any(|cell| self.look(cell) != look)
                    && !side.ends().into_iter().any(runs_on)
            };
            // Cells of another size would be drawn otherwise, but still have the board's colors.
            let by_color = self.by_color(block, side, depth, &looks);
            self.has_new_cells(block, side, &strip)
                || self.has_new_cells(block, side, &by_color)
                || looks.iter().copied().any(is_line)
        })
    }

    /// Whether a strip of cells lies past a side that is only a few pixels deep. A blurred edge may
    /// have another cell's color here and there, so most of the strip must be new.
    fn has_sliver(&self, block: &Block, side: Side) -> bool {
        let (pitch, looks) = (self.lattice.pitch[side.axis()], self.looks(block));
        let depths = (0..).map(|pixel| (f64::from(pixel) + 0.5) / pitch);
        depths
            .take_while(|&depth| depth < self.least_depth(side))
            .any(|depth| {
                let strip = self.by_color(block, side, depth, &looks);
                let pairs = side.cells(block).zip(&strip);
                mostly(pairs.map(|(cell, look)| look.is_some_and(|look| look != self.look(cell))))
                    && self.has_new_cells(block, side, &strip)
            })
    }

    /// For each cell on a side, the one of `looks` whose color lies at this depth past it.
    fn by_color(&self, block: &Block, side: Side, depth: f64, looks: &[Look]) -> Vec<Option<Look>> {
        let matched = |cell| {
            let seen = self.probe(cell, side.offset(0.5 + depth, 0.0))?;
            (looks.iter().copied()).find(|&look| is_same(self.color(look), seen))
        };
        side.cells(block).map(matched).collect()
    }

    /// Whether the outer cells run on past a side: most of them, or in more colors than a page has.
    fn spills(&self, block: &Block, side: Side) -> bool {
        let leaks = |cell: &Place| self.leaks(*cell, side) == Some(true);
        let mut looks = side.cells(block).filter(leaks).map(|cell| self.look(cell));
        mostly(side.cells(block).map(|cell| leaks(&cell)))
            || (looks
                .next()
                .is_some_and(|first| looks.any(|look| look != first))
                && !self.has_buttons_beyond(block, side, 0.2))
    }

    /// The median color at some depth past a side, unless that is outside the picture.
    fn ground(&self, block: &Block, side: Side, depth: f64) -> Option<Color> {
        let probe = |cell| self.probe(cell, side.offset(0.5 + depth, 0.0));
        median_color(side.cells(block).filter_map(probe))
    }

    /// Whether one color, which no cell has, lies all around the block; or else nothing does.
    fn is_framed(&self, block: &Block) -> bool {
        let grounds = Side::ALL.map(|side| self.ground(block, side, self.least_depth(side)));
        let Some(ground) = grounds[0] else {
            return grounds == [None; 4];
        };
        let has_it = |color| is_same(color, ground);
        grounds.into_iter().all(|other| other.is_some_and(has_it))
            && !(self.looks(block).into_iter()).any(|look| has_it(self.color(look)))
    }

    /// Whether the block's outermost line on one side looks like cells.
    fn ends_in_cells(&self, block: &Block, side: Side) -> bool {
        let (line, rest) = side.split(block);
        let has_color = |cell: Place, offset| {
            let seen = self.probe(cell, offset);
            seen.map(|seen| is_same(seen, self.color(self.look(cell))))
        };
        let is_filled = |&cell: &Place| {
            let reaches = |reach| has_color(cell, side.offset(reach, 0.0)) == Some(true);
            reaches(NEAR_EDGE) && reaches(-NEAR_EDGE)
        };
        // A thin rule on the page does not hide that its color runs on.
        let runs_on = |cell, side: Side| {
            let beyond = |along| has_color(cell, side.offset(1.0 - NEAR_EDGE, along));
            [-0.2, 0.2].map(beyond).contains(&Some(true))
        };
        let is_open = |end: Side| end.cells(&line).all(|cell| runs_on(cell, end));
        4 * cells(&line).filter(is_filled).count() >= 3 * cells(&line).count()
            && !mostly(cells(&line).map(|cell| runs_on(cell, side)))
            && !side.ends().into_iter().any(is_open)
            && !self.has_buttons_beyond(&rest, side, 0.5)
    }
}
