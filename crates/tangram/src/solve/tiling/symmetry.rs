//! Tilings that the board's symmetries exchange.

use super::{Tile, Tiler};

/// Where a turn or a flip of the board takes each cell.
pub(super) type Symmetry = Vec<usize>;

/// Where a symmetry takes some cells, in order.
pub(super) fn image(cells: &[usize], to: &Symmetry) -> Vec<usize> {
    let mut image: Vec<usize> = cells.iter().map(|&cell| to[cell]).collect();
    image.sort_unstable();
    image
}

impl Tiler<'_> {
    /// The board's symmetries that the pieces may follow. The first moves nothing.
    pub(super) fn symmetries(&self) -> Vec<Symmetry> {
        let puzzle = self.position.puzzle();
        let mut symmetries = self.stock.board.symmetries(puzzle.allows_flips());
        symmetries.truncate(if puzzle.allows_turns() { usize::MAX } else { 1 });
        symmetries
    }

    /// The tiles that the first tiling of a class may have. Tilings sort by the anchor's cells before
    /// anything else, so most of the anchor's positions need not be tried.
    pub(super) fn first_tiles(&self, symmetries: &[Symmetry]) -> Vec<&Tile> {
        let may_be_first = |tile: &&Tile| {
            Some(tile.kind) != self.anchor
                || symmetries
                    .iter()
                    .all(|to| tile.cells <= image(&tile.cells, to))
        };
        let mut tiles: Vec<&Tile> = self.tiles.iter().filter(may_be_first).collect();
        // In this order, a search meets the first tiling of a class before the others.
        tiles.sort_by_key(|tile| (tile.kind, &tile.cells));
        tiles
    }

    /// The number of tilings that the symmetries make of one, if it sorts first among them.
    pub(super) fn class_size(&self, tiling: &[&Tile], symmetries: &[Symmetry]) -> Option<u64> {
        let anchor = tiling.iter().find(|tile| Some(tile.kind) == self.anchor);
        let anchor = anchor.map_or(&[][..], |tile| &tile.cells);
        let canonical_form = |to: &Symmetry| {
            let images = tiling
                .iter()
                .map(|tile| (tile.kind, image(&tile.cells, to)));
            let mut form: Vec<_> = images
                .map(|(kind, cells)| (cells[0], kind, cells))
                .collect();
            form.sort_unstable();
            form
        };
        let mut same = 1;
        // Any other symmetry takes the anchor to a later position.
        for to in symmetries[1..]
            .iter()
            .filter(|to| image(anchor, to) == anchor)
        {
            match canonical_form(to).cmp(&canonical_form(&symmetries[0])) {
                std::cmp::Ordering::Less => return None,
                order => same += u64::from(order.is_eq()),
            }
        }
        Some(symmetries.len() as u64 / same)
    }
}
