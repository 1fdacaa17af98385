//! Telling an app's bar from lines of cells that a flood has filled.

use image::RgbImage;

use super::CellGrid;
use super::block::{Block, Side, mostly};
use super::page::Page;

/// A shorter line is often of one color by chance.
const SHORTEST_BAR: usize = 4;

impl CellGrid {
    /// The grid without a band of one color that has a straight edge, if that leaves a square.
    pub(super) fn without_bar(self, picture: &RgbImage) -> Self {
        let page = Page::new(picture, self);
        let square = Side::ALL.into_iter().find_map(|side| {
            let (rest, is_straight) = page.past_band(&self.block(), side)?;
            (is_straight && rest[0].len() == rest[1].len()).then_some(rest)
        });
        square.map_or(self, |block| self.part(&block))
    }
}

impl Page<'_> {
    /// Whether the outer lines on a side may be a bar. On a square board, a band with a ragged edge
    /// is the flood's. On any other it may still be a bar, with the flood beside it in its color.
    pub(super) fn may_end_in_bar(&self, block: &Block, side: Side) -> bool {
        (self.past_band(block, side))
            .is_some_and(|(_, is_straight)| is_straight || block[0].len() != block[1].len())
    }

    /// If the outer lines on a side all have one look: the rest of the block, and whether the band
    /// ends there in a straight edge. A flood that fills a line has most of the next as well.
    fn past_band(&self, block: &Block, side: Side) -> Option<(Block, bool)> {
        let (line, mut rest) = side.split(block);
        let [look] = self.looks(&line)[..] else {
            return None;
        };
        while rest[side.axis()].len() > 1 && self.looks(&side.split(&rest).0) == [look] {
            (_, rest) = side.split(&rest);
        }
        let is_straight = !mostly(side.cells(&rest).map(|cell| self.look(cell) == look));
        (side.cells(block).count() >= SHORTEST_BAR).then_some((rest, is_straight))
    }
}
