//! A picture as a lattice cuts it, and what can be measured on it.

use std::cell::{Cell, RefCell};

use image::RgbImage;

use super::block::{Block, Place, Side, cells, mostly};
use super::sample::SHADED;
use super::{CellGrid, CellSample};
use crate::Color;
use crate::color::are_within;

/// Colors this near in RGB are one.
const SAME: u32 = 24;
/// A look that is not flat is a tile's if this many cells are copies of it, to within this distance.
const RECURRING: usize = 3;
const COPY: f32 = 15.0;
/// Points close to a cell's side: how far toward it, and how far along it.
const NEAR_SIDE: [(f64, f64); 5] = [
    (0.38, -0.19),
    (0.34, -0.08),
    (0.41, 0.02),
    (0.38, 0.1),
    (0.35, 0.21),
];

/// The number that cells which look alike share.
pub(super) type Look = u16;

pub(super) fn is_same(a: Color, b: Color) -> bool {
    are_within(a, b, SAME)
}

/// Cells are sampled when they are first asked for, since most of a lattice is far from any board.
pub(super) struct Page<'a> {
    pub(super) picture: &'a RgbImage,
    pub(super) lattice: CellGrid,
    /// Each cell's look, and whether the cell is flat.
    cells: Vec<Cell<Option<(Look, bool)>>>,
    /// The first cell of each look, and the number of its copies.
    looks: RefCell<Vec<(CellSample, usize)>>,
}

impl<'a> Page<'a> {
    pub(super) fn new(picture: &'a RgbImage, lattice: CellGrid) -> Self {
        Self {
            picture,
            lattice,
            cells: vec![Cell::new(None); lattice.rows * lattice.columns],
            looks: RefCell::default(),
        }
    }

    fn at(&self, [column, row]: Place) -> (Look, bool) {
        let cell = &self.cells[row * self.lattice.columns + column];
        cell.get().unwrap_or_else(|| {
            let sample = self.lattice.sample(self.picture, row, column);
            let mut looks = self.looks.borrow_mut();
            let is_alike = |(first, _): &(CellSample, _)| first.distance(sample) <= SAME as f32;
            let look = looks.iter().position(is_alike).unwrap_or_else(|| {
                looks.push((sample, 0));
                looks.len() - 1
            });
            looks[look].1 += usize::from(looks[look].0.distance(sample) <= COPY);
            cell.set(Some((look as Look, sample.is_flat())));
            (look as Look, sample.is_flat())
        })
    }

    pub(super) fn look(&self, cell: Place) -> Look {
        self.at(cell).0
    }

    pub(super) fn is_flat(&self, cell: Place) -> bool {
        self.at(cell).1
    }

    /// The first cell that had a look.
    pub(super) fn model(&self, look: Look) -> CellSample {
        self.looks.borrow()[usize::from(look)].0
    }

    pub(super) fn color(&self, look: Look) -> Color {
        self.model(look).color
    }

    /// Whether a cell could be a board's: it is flat, or is drawn just as others are.
    pub(super) fn is_tile(&self, cell: Place) -> bool {
        let (look, is_flat) = self.at(cell);
        is_flat || self.looks.borrow()[usize::from(look)].1 >= RECURRING
    }

    /// The different looks of a block's tiles.
    pub(super) fn looks(&self, block: &Block) -> Vec<Look> {
        let all: Vec<Look> = cells(block).map(|cell| self.look(cell)).collect();
        let tiles = cells(block)
            .zip(all)
            .filter(|&(cell, _)| self.is_tile(cell));
        let mut looks: Vec<Look> = tiles.map(|(_, look)| look).collect();
        looks.sort_unstable();
        looks.dedup();
        looks
    }

    /// The pairs of cells, neighbors along an axis, that look different.
    pub(super) fn changes(&self, block: &Block, axis: usize) -> impl Iterator<Item = [Place; 2]> {
        let mut later = block.clone();
        later[axis].start += 1;
        cells(&later).filter_map(move |cell| {
            let mut before = cell;
            before[axis] -= 1;
            (self.look(cell) != self.look(before)).then_some([before, cell])
        })
    }

    /// The corners at which borders turn or meet. A board has many, and a page's panels have few.
    pub(super) fn junctions(&self, block: &Block) -> usize {
        let is_junction = |&[column, row]: &Place| {
            let around = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[x, y]| [column + x, row + y]);
            let [a, b, c, d] = around.map(|cell| self.look(cell));
            (a, c) != (b, d) && (a, b) != (c, d) && around.iter().all(|&cell| self.is_tile(cell))
        };
        let corners = (block.clone()).map(|range| range.start..range.end.saturating_sub(1));
        cells(&corners).filter(is_junction).count()
    }

    /// The color at an offset from a cell's center, in cells, unless that is outside the picture.
    pub(super) fn probe(&self, [column, row]: Place, offset: [f64; 2]) -> Option<Color> {
        let (center, size) = self.lattice.visible_part(row, column);
        let point = [0, 1].map(|axis| center[axis] + size[axis] * offset[axis]);
        super::pixel_at(self.picture, point)
    }

    /// The least depth past a side, in cells, that is surely outside. A lattice may be a little off.
    pub(super) fn least_depth(&self, side: Side) -> f64 {
        (2.0 / self.lattice.pitch[side.axis()]).max(0.11)
    }

    /// Whether a cell's color runs on past one side with no outline, unless the picture ends there.
    pub(super) fn leaks(&self, cell: Place, side: Side) -> Option<bool> {
        Some(self.runs_on(self.look(cell), cell, side, 0.0)? && self.is_flat(cell))
    }

    /// Whether the color of a look crosses a cell's side unbroken, this far along it.
    pub(super) fn runs_on(&self, look: Look, cell: Place, side: Side, along: f64) -> Option<bool> {
        let (color, pitch) = (self.color(look), self.lattice.pitch[side.axis()]);
        let beyond = 0.5 + self.least_depth(side);
        self.probe(cell, side.offset(beyond, along))?;
        let pixels = (0..).map(|pixel| beyond - f64::from(pixel) / pitch);
        let mut across = pixels.take_while(|&reach| reach > 0.4).map(|reach| {
            let seen = self.probe(cell, side.offset(reach, along));
            seen.is_some_and(|seen| is_same(seen, color))
        });
        Some(across.all(|is_same| is_same))
    }

    /// Whether a cell has the colors that a model has close to one side. They may be in other
    /// places, as a pattern's are.
    pub(super) fn agrees(&self, cell: Place, model: Place, side: Side) -> bool {
        // JPEG smears colors over a few pixels, which is much of a small cell.
        let most = 0.5 - 3.0 / self.lattice.pitch[side.axis()];
        let points = NEAR_SIDE.map(|(reach, along)| side.offset(reach.min(most), along));
        let [own, due] = [cell, model].map(|cell| points.map(|offset| self.probe(cell, offset)));
        let is_due =
            |&color: &Color| (due.iter().flatten()).any(|&due| are_within(color, due, SHADED));
        mostly(own.iter().map(|color| color.as_ref().is_some_and(is_due)))
    }

    /// Whether the cells of a line end sooner toward one side than their like in a block do.
    pub(super) fn falls_short(&self, (line, rest): &(Block, Block), side: Side) -> bool {
        mostly(cells(line).filter_map(|cell| {
            let model = cells(rest).find(|&model| self.look(model) == self.look(cell))?;
            Some(!self.agrees(cell, model, side))
        }))
    }
}
