//! Whether a block of cells is a board, and which of two boards is the better reading.

use std::collections::BTreeSet;

use image::RgbImage;

use super::CellGrid;
use super::block::{Block, Place, Side, cells, mostly};
use super::page::Page;
use crate::{rgb_distance, sort_by_number};

const LEAST_CELLS: usize = 16;
/// A framed panel has four.
const LEAST_JUNCTIONS: usize = 5;
/// A board has no more kinds of shaded or patterned tile. Cells that straddle others have.
const MOST_STYLES: usize = 12;
/// A board's longer side is this share of the picture's shorter one, or this many pixels. Icons
/// are smaller.
const LEAST_SHARE: f64 = 0.15;
const LEAST_PIXELS: f64 = 200.0;
/// The least share of a board's cells that are like the others of their look.
pub(super) const LEAST_AGREEMENT: f64 = 0.7;
/// Most neighbors that differ do so by more than this, in RGB.
const CLEAR: f32 = 45.0;
/// With this many junctions among regular cells, a board is plainly one.
const PLAIN: usize = 30;

/// A board, and how well it explains the picture.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) grid: CellGrid,
    /// The area around its junctions, in pixels, times the share of its cells that fit the lattice.
    busy_area: f64,
    /// Its borders times its looks. Too fine a lattice finds more borders, and too coarse a one
    /// more looks.
    complexity: usize,
    /// The share of its cells that have one color, and no shading or pattern.
    unshaded: f64,
    /// Whether no other lattice need be tried.
    pub(super) is_plain: bool,
    /// Whether its cells are halves of tiles, so that it only leads to a board.
    pub(super) is_halved: bool,
}

impl Candidate {
    /// The simpler of two readings of one board, or the busier of two boards.
    pub(super) fn or_better(self, other: Self) -> Self {
        let [a, b] = [self, other].map(|candidate| candidate.grid.bounds());
        let is_rescaled = |axis: usize| {
            let ratio = other.grid.pitch[axis] / self.grid.pitch[axis];
            !(0.8..1.25).contains(&ratio)
        };
        let is_better = if a.overlap(b) > 0.6 && (is_rescaled(0) || is_rescaled(1)) {
            other.is_repeated_by(&self)
                || !self.is_repeated_by(&other) && other.complexity < self.complexity
        } else {
            other.busy_area > 1.05 * self.busy_area
        };
        if is_better { other } else { self }
    }

    /// Whether this is a board of plain cells in a regular order, which blocks of them repeat as if
    /// they were shaded tiles.
    fn is_repeated_by(&self, other: &Self) -> bool {
        self.unshaded > 0.9 && !self.is_halved && other.unshaded < 0.1
    }
}

/// The best board that lies on a lattice near some points, if any does.
pub(super) fn board_on(
    picture: &RgbImage,
    lattice: CellGrid,
    probes: &[[f64; 2]],
) -> Option<Candidate> {
    let page = Page::new(picture, lattice);
    let blocks = page.blocks_near(probes);
    let boards: Vec<_> = blocks
        .iter()
        .filter_map(|block| page.candidate(block))
        .collect();
    // A block that takes in some of the page is much larger, for only a few more junctions.
    let busiest = boards.iter().copied().reduce(Candidate::or_better)?;
    let rivals = (boards.into_iter()).filter(|board| 2.0 * board.busy_area >= busiest.busy_area);
    rivals.min_by_key(|board| board.grid.rows * board.grid.columns)
}

impl Page<'_> {
    fn candidate(&self, block: &Block) -> Option<Candidate> {
        let grid = self.lattice.part(block);
        let (looks, junctions) = (self.looks(block), self.junctions(block));
        let area = cells(block).count();
        let commonest = self.cells_by_look(block).pop()?.len();
        let rough = cells(block).filter(|&cell| !self.is_flat(cell)).count();
        let is_board = area >= LEAST_CELLS
            && self.is_large(grid)
            // Apart from a flood, the regions are small.
            && junctions >= LEAST_JUNCTIONS.max((area - commonest) / 2)
            && self.colors_recur(block, looks.len())
            && (8 * rough <= area || looks.len() <= MOST_STYLES.min(area / 4))
            && self.is_busy_to_the_rim(block)
            && self.has_one_style(block)
            && self.has_clear_borders(block);
        if !is_board {
            return None;
        }
        let agreement = self.agreement(block);
        let borders: usize = (0..2).map(|axis| self.changes(block, axis).count()).sum();
        let odd = cells(block).filter(|&cell| !self.is_tile(cell)).count();
        (agreement >= LEAST_AGREEMENT).then(|| Candidate {
            grid,
            busy_area: agreement * junctions as f64 * grid.pitch[0] * grid.pitch[1],
            unshaded: self.unshaded(block),
            is_halved: self.lines_alternate(block),
            complexity: borders * (looks.len() + odd),
            is_plain: junctions >= PLAIN.max(area / 4) && odd == 0 && agreement > 0.95,
        })
    }

    fn is_large(&self, grid: CellGrid) -> bool {
        let shorter = f64::from(self.picture.width().min(self.picture.height()));
        let longer_side = grid.bounds().width().max(grid.bounds().height());
        f64::from(longer_side) >= LEAST_PIXELS.min(LEAST_SHARE * shorter)
    }

    /// Buttons have each color once. Regions are counted roughly, by their top left corners.
    fn colors_recur(&self, block: &Block, looks: usize) -> bool {
        let is_corner = |&cell: &Place| {
            (0..2).all(|axis| {
                let mut before = cell;
                before[axis] = cell[axis].saturating_sub(1);
                cell[axis] == block[axis].start || self.look(before) != self.look(cell)
            })
        };
        2 * cells(block).filter(is_corner).count() >= 3 * looks
    }

    /// A panel with buttons on it has a rim of one color.
    fn is_busy_to_the_rim(&self, block: &Block) -> bool {
        (Side::ALL.into_iter()).any(|side| self.looks(&side.split(block).0).len() > 1)
    }

    fn unshaded(&self, block: &Block) -> f64 {
        let plain = cells(block).filter(|&cell| self.model(self.look(cell)).is_plain());
        plain.count() as f64 / cells(block).count() as f64
    }

    /// Among plain cells, lopsided ones are not shaded tiles: they lie across some figure's edge.
    fn has_one_style(&self, block: &Block) -> bool {
        let is_split = |&cell: &Place| {
            let model = self.model(self.look(cell));
            model.is_lopsided() && !model.is_flat()
        };
        let area = cells(block).count();
        self.unshaded(block) < 1.0 / 3.0 || 12 * cells(block).filter(is_split).count() <= area
    }

    /// Whether odd lines have other looks than even ones, as when each tile is cut in two.
    fn lines_alternate(&self, block: &Block) -> bool {
        (0..2)
            .filter(|&axis| block[1 - axis].len() >= 5)
            .any(|axis| {
                let parity = |cell: Place| (self.look(cell), cell[axis] % 2);
                let seen: BTreeSet<_> = cells(block).map(parity).collect();
                mostly(
                    cells(block)
                        .map(parity)
                        .map(|(look, odd)| !seen.contains(&(look, 1 - odd))),
                )
            })
    }

    /// Uneven light on paper also parts cells into looks, but only just.
    fn has_clear_borders(&self, block: &Block) -> bool {
        let borders = (0..2).flat_map(|axis| self.changes(block, axis));
        let models = borders.map(|pair| pair.map(|cell| self.model(self.look(cell))));
        mostly(models.map(|[a, b]| rgb_distance(a.color, b.color).min(a.distance(b)) > CLEAR))
    }

    /// The share of cells that are like the next of their look out to the sides. Cells that
    /// straddle others are not, nor are those of a page of print.
    pub(super) fn agreement(&self, block: &Block) -> f64 {
        let share = |groups: &[Vec<Place>]| {
            let pairs = groups.iter().flat_map(|group| group.windows(2));
            let agrees = |pair: &&[Place]| {
                (Side::ALL.into_iter()).all(|side| self.agrees(pair[0], pair[1], side))
            };
            (pairs.clone().filter(agrees).count() + 1) as f64 / (pairs.count() + 1) as f64
        };
        // A flood fits any lattice, so it must not outvote the rest.
        let groups = self.cells_by_look(block);
        let (others, commonest) = groups.split_at(groups.len().saturating_sub(1));
        share(others).min(share(commonest))
    }

    /// The cells of each look of tile, the commonest last.
    fn cells_by_look(&self, block: &Block) -> Vec<Vec<Place>> {
        let own = |look| {
            cells(block)
                .filter(|&cell| self.look(cell) == look)
                .collect()
        };
        let mut groups: Vec<Vec<Place>> = self.looks(block).into_iter().map(own).collect();
        sort_by_number(&mut groups, |group| group.len() as f64);
        groups
    }
}
