//! Tiling a board, as an exact cover.

mod beam;
mod beams;
mod counting;
mod first;
mod stock;
mod sweep;
mod symmetry;

use std::ops::ControlFlow;

use geometry::Mask;
use search_core::constraint::ExactCover;
use search_core::{Meter, Outcome, Stop};

pub(super) use self::stock::Stock;
pub use self::stock::{Obstacle, obstacle};
use super::{Algorithm, Arrangement};
use crate::rules::Totals;
use crate::{Fit, Placement, Point, Position};

/// Down to this depth, a walk over all tilings checks that every connected part of the uncovered cells
/// can still be filled. Deeper, the check costs more than the nodes that it saves.
const PRUNED_DEPTH: usize = 4;
/// On a board of up to this many cells, such a walk is fastest if it takes them all in order.
const MOST_CELLS_IN_ORDER: usize = 100;
/// The memory for a tile, here and in the exact cover, and for each of its cells.
const BYTES_PER_TILE: usize = 128;
const BYTES_PER_CELL: usize = 24;

/// One kind of piece on some cells.
#[derive(Clone)]
struct Tile {
    kind: usize,
    /// Their numbers. In [`Tiler::tiles`], they are in order.
    cells: Vec<usize>,
}

/// Every way to put a piece on a board's open cells.
pub(super) struct Tiler<'a> {
    position: &'a Position,
    stock: Stock,
    tiles: Vec<Tile>,
    /// The kind of a lone piece that every tiling has. A search in order places it first.
    anchor: Option<usize>,
    is_textbook: bool,
}

impl<'a> Tiler<'a> {
    pub(super) fn new(
        position: &'a Position,
        stock: Stock,
        algorithm: Algorithm,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (mut tiles, mut counts) = (Vec::new(), Vec::new());
        for (number, kind) in stock.kinds.iter().enumerate() {
            let before = tiles.len();
            for mut cells in kind
                .forms
                .iter()
                .flat_map(|form| stock.board.positions(form))
            {
                cells.sort_unstable();
                tiles.push(Tile {
                    kind: number,
                    cells,
                });
            }
            counts.push(tiles.len() - before);
            meter.reserve(counts[number] * (BYTES_PER_TILE + BYTES_PER_CELL * kind.area()))?;
            meter.poll()?;
        }
        let is_textbook = algorithm == Algorithm::Dfs;
        let is_lone =
            |&kind: &usize| (stock.kinds[kind].needed, stock.kinds[kind].copies) == (1, 1);
        let key = |&kind: &usize| {
            if is_textbook {
                stock.kinds[kind].area()
            } else {
                counts[kind]
            }
        };
        let anchor = (0..counts.len()).filter(is_lone).min_by_key(key);
        Ok(Self {
            position,
            stock,
            tiles,
            anchor,
            is_textbook,
        })
    }

    pub(super) fn list(
        &self,
        meter: &mut Meter,
        distinct: bool,
        mut visit: impl FnMut(Arrangement) -> ControlFlow<()>,
    ) -> Outcome<u64, ()> {
        let mut symmetries = self.symmetries();
        symmetries.truncate(if distinct { usize::MAX } else { 1 });
        let tiles = self.first_tiles(&symmetries);
        // Without gaps every tiling covers the same cells, so the fit is measured once.
        let (mut listed, mut fit) = (0, None);
        let give = |chosen: &[usize]| {
            let tiling = picked(&tiles, chosen);
            let is_wanted = self.class_size(&tiling, &symmetries);
            let Some(found) = is_wanted.and_then(|_| self.arrangement(&tiling, fit)) else {
                return ControlFlow::Continue(());
            };
            listed += 1;
            fit = (!self.position.puzzle().allows_gaps()).then_some(found.fit);
            visit(found)
        };
        let is_viable = |chosen: &[usize]| self.is_viable(&tiles, chosen);
        let ending = self.cover(&tiles, meter).and_then(|cover| {
            // Without an anchor, any other order could pass over a great many before the first of a class.
            let is_in_order = symmetries.len() > 1 && self.anchor.is_none();
            let cover = if is_in_order {
                cover.fewest_first(false)
            } else {
                cover
            };
            cover.search(meter, is_viable, give)
        });
        tally(listed, listed == 0, ending, meter)
    }

    /// Unless most pieces are copies, few partial tilings leave the same cells and the same pieces.
    fn has_many_copies(&self) -> bool {
        let kinds = &self.stock.kinds;
        kinds.iter().map(|kind| kind.copies).sum::<usize>() >= 2 * kinds.len()
    }

    /// The problem whose options are these `tiles`.
    fn cover(&self, tiles: &[&Tile], meter: &mut Meter) -> Result<ExactCover, Stop> {
        let cells = self.stock.board.cells().len();
        let is_large = !self.is_textbook && cells > MOST_CELLS_IN_ORDER;
        let options = tiles.iter().map(|tile| (tile.kind, 1, &tile.cells));
        Ok(self
            .cover_of(options, self.anchor, meter)?
            .fewest_first(is_large))
    }

    /// The problem with these `options`: each is a kind, how many of it, and the cells that they cover.
    fn cover_of(
        &self,
        options: impl Iterator<Item = (usize, usize, impl AsRef<[usize]>)>,
        anchor: Option<usize>,
        meter: &mut Meter,
    ) -> Result<ExactCover, Stop> {
        // The items are the anchor, the cells, and then the other kinds.
        let first_cell = usize::from(anchor.is_some());
        let required = first_cell + self.stock.board.cells().len();
        let item = |kind| {
            if Some(kind) == anchor {
                0
            } else {
                required + kind
            }
        };
        let mut cover = ExactCover::new(required, self.stock.kinds.len());
        for (number, kind) in self.stock.kinds.iter().enumerate() {
            let times = kind.needed as u32..=kind.copies as u32;
            cover
                .times(item(number), times)
                .expect("each kind has an item");
        }
        for (kind, copies, cells) in options {
            meter.tick()?;
            let cells = cells.as_ref().iter().map(|cell| first_cell + cell);
            let items = cells.chain(std::iter::repeat_n(item(kind), copies));
            cover.add(items).expect("a tile covers open cells");
        }
        Ok(cover)
    }

    #[inline]
    fn is_viable(&self, tiles: &[&Tile], chosen: &[usize]) -> bool {
        chosen.len() > PRUNED_DEPTH && !self.is_textbook || self.can_fill_parts(tiles, chosen)
    }

    /// Whether each connected part of the uncovered cells has the area of some of the remaining pieces.
    fn can_fill_parts(&self, tiles: &[&Tile], chosen: &[usize]) -> bool {
        let Stock { board, kinds, .. } = &self.stock;
        let mut is_open = vec![true; board.cells().len()];
        for &cell in chosen.iter().flat_map(|&option| &tiles[option].cells) {
            is_open[cell] = false;
        }
        let areas = kinds.iter().enumerate().flat_map(|(number, kind)| {
            let used = chosen
                .iter()
                .filter(|&&option| tiles[option].kind == number);
            std::iter::repeat_n(kind.area(), kind.copies - used.count())
        });
        let parts = board.part_areas(|cell| is_open[cell]);
        let totals = Totals::of(areas, board.cells().len());
        parts.into_iter().all(|part| totals.has(part))
    }

    fn arrangement(&self, tiling: &[&Tile], fit: Option<Fit>) -> Option<Arrangement> {
        let placements = self.placements(tiling)?;
        let fit = fit.or_else(|| self.position.puzzle().check(&placements).ok())?;
        Some(Arrangement { placements, fit })
    }

    fn placements(&self, tiling: &[&Tile]) -> Option<Vec<Placement>> {
        let (
            puzzle,
            Stock {
                board,
                corner,
                kinds,
            },
        ) = (self.position.puzzle(), &self.stock);
        let (frame, mut placements) = (puzzle.grid()?.frame(), self.position.moves().to_vec());
        let mut unused: Vec<_> = kinds.iter().map(|kind| kind.pieces.iter()).collect();
        for tile in tiling {
            // A gap has no piece.
            let Some(&piece) = unused[tile.kind].next() else {
                continue;
            };
            let cells = tile.cells.iter().map(|&cell| board.cells()[cell]);
            let (left, top) = cells
                .clone()
                .fold((usize::MAX, usize::MAX), |(left, top), (x, y)| {
                    (left.min(x), top.min(y))
                });
            let (right, bottom) = cells.fold((0, 0), |(right, bottom), (x, y)| {
                (right.max(x), bottom.max(y))
            });
            let holds = |x, y| {
                (board.number((left + x, top + y))).is_some_and(|cell| tile.cells.contains(&cell))
            };
            let offset = Point::new((corner.0 + left) as f64, (corner.1 + top) as f64);
            let outline = Mask::from_fn(right + 1 - left, bottom + 1 - top, holds).outline();
            let outline = outline.map(|at| frame.apply(offset + at));
            let mut pose = *puzzle.pieces()[piece]
                .shape()
                .poses_onto(outline.rings().first()?, 1e-4)
                .first()?;
            pose.scale = puzzle.unit();
            pose.angle = pose.angle.rem_euclid(std::f64::consts::TAU);
            placements.push(Placement { piece, pose });
        }
        Some(placements)
    }
}

/// The outcome of a count or a listing, which may have found nothing.
fn tally<T>(answer: T, is_none: bool, ending: Result<(), Stop>, meter: &Meter) -> Outcome<T, ()> {
    match ending {
        Ok(()) if is_none => Outcome::unsolvable(meter.stats()),
        Ok(()) => Outcome::solved(answer, (), (), meter.stats()),
        Err(stop) => Outcome::stopped(stop, Some(answer), (), meter.stats()),
    }
}

fn picked<'t>(tiles: &[&'t Tile], chosen: &[usize]) -> Vec<&'t Tile> {
    chosen.iter().map(|&option| tiles[option]).collect()
}
