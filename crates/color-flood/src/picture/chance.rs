//! What a board shows that chance would not make: a flood that has grown, walls, and checkers.

use vision::ndarray::Array2;
use vision::{Region, RegionGraph, Tiling};

use crate::{Cell, Color, Puzzle};

/// A color that has this share of a random board's cells makes regions of any size.
const PERCOLATION: f64 = 0.593;
/// The [`surprise`] at which a corner's region has plainly grown, and at which it may have.
const PLAIN: f64 = 7.0;
const LIKELY: f64 = 3.3;
/// A region with this many times the cells of any other has grown, however few colors are left.
const DOMINANT: usize = 8;

/// Where a flood is seen, other than at the top left.
pub(super) enum Flood {
    /// It has plainly grown from this corner.
    Plain(Cell),
    /// The region of this cell may be the flood.
    Likely(Cell),
}

/// The flood, if the largest region is too large for chance and does not hold the top left cell.
pub(super) fn flood_elsewhere(puzzle: &Puzzle) -> Option<Flood> {
    let (rows, columns) = (puzzle.rows(), puzzle.columns());
    let color = |(row, column)| puzzle.color_at(Cell::new(row, column)).map(usize::from);
    let cells = Array2::from_shape_fn((rows, columns), color);
    let regions = RegionGraph::from_cells(&cells, Tiling::Squares);
    let areas = regions.graph().node_weights().map(Region::area);
    let mut sizes: Vec<(usize, usize)> = areas.zip(0..).collect();
    sizes.sort_unstable();
    let ((size, largest), (next_size, _)) = (sizes.pop()?, sizes.pop()?);
    let holds =
        |cell: &Cell| regions.region_at(cell.column as u32, cell.row as u32) == Some(largest);
    if holds(&Cell::new(0, 0)) || 3 * size < 4 * next_size {
        return None;
    }

    let surprise = surprise(size, puzzle.distinct_colors().len());
    let is_dominant = size >= DOMINANT * next_size.max(2);
    let corners = [(rows - 1, 0), (0, columns - 1), (rows - 1, columns - 1)];
    let mut corners = corners
        .into_iter()
        .map(|(row, column)| Cell::new(row, column));
    match corners.find(holds) {
        Some(corner) if is_dominant || surprise >= PLAIN && size >= 2 * next_size => {
            Some(Flood::Plain(corner))
        }
        Some(corner) => (surprise >= LIKELY).then_some(Flood::Likely(corner)),
        // Away from the corners, every cell is one more chance of a large region.
        None if is_dominant || surprise >= LIKELY + libm::log((rows * columns) as f64) => {
            puzzle.cells().find(holds).map(Flood::Likely)
        }
        None => None,
    }
}

/// About minus the logarithm of the chance that a given cell of a random board is in so large a
/// region. Sizes fall off exponentially, and more slowly as each color nears percolation.
fn surprise(size: usize, colors: usize) -> f64 {
    size as f64 * (PERCOLATION - 1.0 / colors as f64).powi(2) / 0.45
}

/// The one color, other than the flood's, whose cells touch far more often than chance has them do.
pub(super) fn walls(puzzle: &Puzzle) -> Option<Color> {
    let is_clumped = |&color: &Color| {
        let has_it = |cell: &Cell| puzzle.color_at(*cell) == Some(color);
        let own = || puzzle.cells().filter(has_it);
        let later = |Cell { row, column }| [Cell::new(row + 1, column), Cell::new(row, column + 1)];
        let pairs = own().flat_map(later).filter(has_it).count();
        let by_chance = 2.0 * own().count().pow(2) as f64 / puzzle.colors().len() as f64;
        Some(color) != puzzle.color_at(puzzle.start())
            && pairs as f64 >= by_chance + 3.0 * by_chance.sqrt() + 4.0
    };
    let mut clumped = puzzle.distinct_colors().into_iter().filter(is_clumped);
    clumped.next().filter(|_| clumped.next().is_none())
}

/// Whether two colors alternate as a chessboard's do. Pieces may hide up to a quarter of the cells.
pub(super) fn is_checkered(puzzle: &Puzzle) -> bool {
    let colors = puzzle.distinct_colors();
    let [even, odd] = [0, 1].map(|parity| {
        let squares = || {
            puzzle
                .cells()
                .filter(move |cell| (cell.row + cell.column) % 2 == parity)
        };
        colors.iter().find(|&&color| {
            let own = squares().filter(|&cell| puzzle.color_at(cell) == Some(color));
            4 * own.count() > 3 * squares().count()
        })
    });
    even.zip(odd).is_some_and(|(even, odd)| even != odd)
}
