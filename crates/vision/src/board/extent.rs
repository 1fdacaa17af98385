//! Which cells of a lattice are the board, and which are the page around it.

use super::block::{Block, Place, Side, cells, mostly, slice};
use super::checks::LEAST_AGREEMENT;
use super::page::{Look, Page};
use super::sample::NEAR_EDGE;

/// The side of the block from which a board is grown, and so of the smallest board.
const SEED: usize = 3;
/// The seeds tried on each lattice. Some may take in the page, or be among the buttons.
const SEEDS: usize = 4;
/// A seed is first grown to this side, which is enough to give up on a wrong lattice.
const TRIAL: usize = 6;
const MOST_LINES: usize = 200;

impl Page<'_> {
    /// The blocks that may be boards, grown from near some points of the picture.
    pub(super) fn blocks_near(&self, probes: &[[f64; 2]]) -> Vec<Block> {
        // A line of one color may be the page's or the flood's. The busy part is found first, since
        // only a color that is in it can be the flood's.
        let is_busy = |line: &Block| self.looks(line).len() > 1;
        let trials = (self.seeds(probes).into_iter()).map(|seed| self.grow(seed, TRIAL, is_busy));
        let mut cores: Vec<Block> = (trials.take(SEEDS))
            .filter(|trial| self.agreement(trial) >= LEAST_AGREEMENT - 0.2)
            .map(|trial| self.grow(trial, MOST_LINES, is_busy))
            .collect();
        cores.dedup();
        let whole = |core| self.trim(self.grow(self.trim(core)?, MOST_LINES, |_| true));
        let mut blocks: Vec<Block> = cores.into_iter().filter_map(whole).collect();
        blocks.dedup();
        blocks
    }

    /// The busiest small block of tiles around each probe that has one.
    fn seeds(&self, probes: &[[f64; 2]]) -> Vec<Block> {
        let (lattice, counts) = (&self.lattice, self.lattice.counts());
        let around = |probe: &[f64; 2]| {
            let corners = [0, 1].map(|axis| {
                let at = ((probe[axis] - lattice.corner[axis]) / lattice.pitch[axis]) as usize;
                at.saturating_sub(SEED - 1)..(at + 1).min((counts[axis] + 1).saturating_sub(SEED))
            });
            let seeds = cells(&corners).map(|corner| corner.map(|at| at..at + SEED));
            seeds.filter(|seed| self.looks(seed).len() > 1).collect()
        };
        // All are looked at before any is judged, so that a tile is known to recur.
        let groups: Vec<Vec<Block>> = probes.iter().map(around).collect();
        let is_seed =
            |seed: &Block| cells(seed).all(|cell| self.is_tile(cell)) && self.junctions(seed) > 1;
        // A seed that straddles the board's edge has a side of one color.
        let merit = |seed: &Block| {
            let sides = Side::ALL.map(|side| self.looks(&side.split(seed).0).len() > 1);
            (!sides.contains(&false), self.junctions(seed))
        };
        let best = |group: Vec<Block>| group.into_iter().filter(is_seed).max_by_key(merit);
        groups.into_iter().filter_map(best).collect()
    }

    /// Adds each line of tiles that is wanted, unless nearly all of it is new, as a margin is, or
    /// a gap parts it from the block, as it does buttons. A side has at `most` so many lines.
    fn grow(&self, mut block: Block, most: usize, is_wanted: impl Fn(&Block) -> bool) -> Block {
        let mut known = self.looks(&block);
        // A shaded tile of a rare color is not known to be a tile.
        let is_shaded = !mostly(cells(&block).map(|cell| self.is_flat(cell)));
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for side in Side::ALL {
                let mut wider = block.clone();
                let range = &mut wider[side.axis()];
                match side.is_far() {
                    _ if range.len() == most => continue,
                    true if range.end < self.lattice.counts()[side.axis()] => range.end += 1,
                    false if range.start > 0 => range.start -= 1,
                    _ => continue,
                }
                let (line, _) = side.split(&wider);
                let length = cells(&line).count();
                let familiar = cells(&line).filter(|&cell| known.contains(&self.look(cell)));
                let rough = cells(&line).filter(|&cell| !self.is_tile(cell));
                if 3 * familiar.count() >= length
                    && rough.count() <= (length + 4) / if is_shaded { 4 } else { 8 }
                    && is_wanted(&line)
                    && !self.has_much_page(&line, side, &known)
                    && !self.falls_short(&side.split(&wider), side.opposite())
                {
                    known.extend(self.looks(&line));
                    known.sort_unstable();
                    known.dedup();
                    (block, is_growing) = (wider, true);
                }
            }
        }
        block
    }

    /// Takes off what belongs to the page. `None` if too little is left.
    fn trim(&self, mut block: Block) -> Option<Block> {
        while block.iter().all(|range| range.len() >= SEED) {
            if let Some(side) = (Side::ALL.into_iter()).find(|&side| self.is_margin(&block, side)) {
                (_, block) = side.split(&block);
            } else if let Some(parts) = self.split_at_page(&block) {
                block = parts.into_iter().max_by_key(|part| self.junctions(part))?;
            } else {
                return Some(block);
            }
        }
        None
    }

    /// Whether the outermost line on one side is a margin, a bar or a strip of buttons.
    fn is_margin(&self, block: &Block, side: Side) -> bool {
        let (line, rest) = side.split(block);
        if self.looks(&line).len() <= 1 {
            mostly(cells(&line).map(|cell| self.leaks(cell, side) == Some(true)))
                || self.falls_short(&(line, rest), side)
        } else {
            self.has_much_page(&line, side, &self.looks(&rest))
                || self.has_buttons_beyond(&rest, side, 0.5)
                || self.is_foreign(block, side)
        }
    }

    /// Whether a long outer line is mostly in colors that are found only on the block's rim.
    fn is_foreign(&self, block: &Block, side: Side) -> bool {
        let inner = self.looks(&block.clone().map(|range| range.start + 1..range.end - 1));
        block.iter().all(|range| range.len() >= 2 * SEED)
            && mostly(
                side.cells(block)
                    .map(|cell| !inner.contains(&self.look(cell))),
            )
    }

    /// Whether much of a line is in colors that are not `known`, and that run on past one side.
    fn has_much_page(&self, line: &Block, side: Side, known: &[Look]) -> bool {
        let is_page = |&cell: &Place| {
            !known.contains(&self.look(cell)) && self.leaks(cell, side) == Some(true)
        };
        cells(line).filter(is_page).count() >= (cells(line).count() / 4).max(2)
    }

    /// The parts on either side of a line of one color that runs on past the block, if any does.
    fn split_at_page(&self, block: &Block) -> Option<[Block; 2]> {
        [Side::Top, Side::Left].into_iter().find_map(|side| {
            let (axis, range) = (side.axis(), block[side.axis()].clone());
            let at = range.clone().find(|&at| {
                let line = slice(block, axis, at..at + 1);
                let [look] = self.looks(&line)[..] else {
                    return false;
                };
                // Text may lie across a bar's middle, and leave its rims free.
                let leaks = |end: Side| {
                    let cell = end.cells(&line).next()?;
                    let lanes = [-NEAR_EDGE, 0.0, NEAR_EDGE];
                    lanes
                        .map(|along| self.runs_on(look, cell, end, along))
                        .into_iter()
                        .max()?
                };
                let ends = side.ends().map(leaks);
                self.model(look).is_flat()
                    && ends.contains(&Some(true))
                    && !ends.contains(&Some(false))
            })?;
            Some([range.start..at, at + 1..range.end].map(|part| slice(block, axis, part)))
        })
    }
}
