//! Tiling a board, as an exact cover.

use std::ops::ControlFlow;

use geometry::{Board, Mask, Point};
use search_core::constraint::ExactCover;
use search_core::{Meter, Observer, Outcome, Stop};

use super::best::Best;
use super::state::{Explored, State};
use super::{Algorithm, Arrangement};
use crate::rules::can_total;
use crate::{Grid, Placement, Position, Puzzle};

/// Down to this depth, the default search checks that every connected part of the uncovered cells
/// can still be filled. Deeper, the check costs more than the nodes that it saves.
const PRUNED_DEPTH: usize = 4;

/// The number of a board's tilings. Pieces of the same shape are not told apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Count {
    /// Every tiling.
    pub all: u64,
    /// Those that differ even when the board is turned, or flipped if the pieces may be.
    pub distinct: u64,
}

/// A piece on a set of cells.
#[derive(Clone, Copy)]
struct Tile {
    piece: usize,
    cells: u128,
}

/// A board's exact cover problem. Sets of cells have a bit for each of the board's cells.
pub(super) struct Tiler<'a> {
    puzzle: &'a Puzzle,
    grid: &'a Grid,
    /// The pieces that the player has placed.
    given: Vec<Placement>,
    /// The cells that they leave uncovered.
    open: u128,
    /// The pieces that could be part of a tiling, and their sizes.
    pieces: Vec<(usize, usize)>,
    /// For each piece, the last one before it that has the same shape.
    previous_twin: Vec<Option<usize>>,
    has_twins: bool,
    /// Every way to put one of `pieces` on open cells.
    tiles: Vec<Tile>,
    /// A piece that every tiling must use, if there is one. It is placed first.
    anchor: Option<usize>,
    pruned_depth: usize,
}

impl<'a> Tiler<'a> {
    /// `None` if the puzzle is not a board.
    pub(super) fn new(position: &'a Position, algorithm: Algorithm) -> Option<Self> {
        let (puzzle, given) = (position.puzzle(), position.moves());
        let (grid, shapes) = (puzzle.grid()?, puzzle.pieces().polyominoes().ok()?);
        let (board, flips) = (grid.board(), puzzle.allows_flips());
        let bodies: Vec<_> = given
            .iter()
            .map(|placement| puzzle.known_body(placement))
            .collect();
        let is_open = |cell| !bodies.iter().any(|body| body.contains(grid.center(cell)));
        let open =
            (board.cells().iter().rev()).fold(0, |set, &cell| set << 1 | u128::from(is_open(cell)));
        let area = open.count_ones() as usize;

        let free: Vec<(usize, usize)> =
            (shapes.iter().map(|shape| shape.cells().len()).enumerate())
                .filter(|&(piece, _)| given.iter().all(|placed| placed.piece != piece))
                .collect();
        let others = |piece| {
            free.iter()
                .filter(move |other| other.0 != piece)
                .map(|other| other.1)
        };
        let mut pieces = free.clone();
        pieces.retain(|&(piece, size)| size <= area && can_total(others(piece), area - size));
        let mut tiles = Vec::new();
        for &(piece, _) in &pieces {
            let positions = board.placements(&shapes[piece], flips).into_iter();
            tiles.extend(
                positions
                    .filter(|cells| cells & !open == 0)
                    .map(|cells| Tile { piece, cells }),
            );
        }

        let kinds = puzzle.pieces().kinds(flips);
        let alike = |piece: usize| {
            let (kinds, pieces) = (&kinds, pieces.iter().map(|other| other.0));
            pieces.filter(move |&other| other != piece && kinds[other] == kinds[piece])
        };
        let anchors = (pieces.iter()).filter(|&&(piece, _)| {
            !can_total(others(piece), area) && alike(piece).next().is_none()
        });
        let is_textbook = algorithm == Algorithm::Dfs;
        let anchor = if is_textbook {
            anchors.min_by_key(|&&(_, size)| size)
        } else {
            anchors
                .min_by_key(|&&(piece, _)| tiles.iter().filter(|tile| tile.piece == piece).count())
        };
        let previous_twin: Vec<_> = (0..shapes.len())
            .map(|piece| alike(piece).rfind(|&other| other < piece))
            .collect();
        Some(Self {
            anchor: anchor.map(|&(piece, _)| piece),
            has_twins: previous_twin.iter().any(Option::is_some),
            previous_twin,
            pruned_depth: if is_textbook {
                usize::MAX
            } else {
                PRUNED_DEPTH
            },
            given: given.to_vec(),
            puzzle,
            grid,
            open,
            pieces,
            tiles,
        })
    }

    pub(super) fn solve(&self, meter: &mut Meter, mut best: Best<'_>) -> Outcome<Arrangement, f64> {
        let mut first = None;
        let observer = best
            .watch()
            .relay(|chosen: &[usize], ()| self.observed_state(chosen));
        let ending = self.search(&self.tiles, meter, observer, |tiling| {
            first = Some(self.arrangement(tiling, None));
            ControlFlow::Break(())
        });
        let stop = match first {
            Some(Some(first)) => {
                // Every tiling covers the same cells, so none fits better than the first.
                best.incumbent.raise_bound(first.cost(), meter);
                best.offer_checked(first, meter);
                None
            }
            // The rules refused the tiling, which is no proof that there is none.
            Some(None) => Some(Stop::Incomplete),
            None => ending.err(),
        };
        best.incumbent.into_outcome(stop, meter)
    }

    pub(super) fn count(&self, meter: &mut Meter) -> Outcome<Count, ()> {
        let symmetries = self.grid.board().symmetries(self.puzzle.allows_flips());
        let tiles = self.first_tiles(&symmetries);
        let add = |count: &mut Count, chosen: &[usize]| {
            if let Some(copies) = self.class_size(&picked(&tiles, chosen), &symmetries) {
                (count.all, count.distinct) = (count.all + copies, count.distinct + 1);
            }
        };
        let is_viable = |chosen: &[usize]| self.is_viable(&tiles, chosen);
        let (parts, ending) = self.cover(&tiles).tally(meter, is_viable, add);
        let count = Count {
            all: parts.iter().map(|part| part.all).sum(),
            distinct: parts.iter().map(|part| part.distinct).sum(),
        };
        tally(count, count.all, ending, meter)
    }

    pub(super) fn list(
        &self,
        meter: &mut Meter,
        distinct: bool,
        mut visit: impl FnMut(Arrangement) -> ControlFlow<()>,
    ) -> Outcome<u64, ()> {
        // Every tiling covers the same cells, so the fit is measured once.
        let (mut listed, mut fit) = (0, None);
        let mut give = |tiling: &[Tile]| {
            self.arrangement(tiling, fit)
                .map_or(ControlFlow::Continue(()), |arrangement| {
                    (listed, fit) = (listed + 1, Some(arrangement.fit));
                    visit(arrangement)
                })
        };
        let ending = if distinct {
            let symmetries = self.grid.board().symmetries(self.puzzle.allows_flips());
            self.search(&self.first_tiles(&symmetries), meter, (), |tiling| {
                let size = self.class_size(tiling, &symmetries);
                size.map_or(ControlFlow::Continue(()), |_| give(tiling))
            })
        } else {
            self.search(&self.tiles, meter, (), give)
        };
        tally(listed, listed, ending, meter)
    }

    /// The tiles that the first tiling of a class may have. Tilings sort by the anchor's cells before
    /// anything else, so most of the anchor's positions need not be tried.
    fn first_tiles(&self, symmetries: &[Vec<usize>]) -> Vec<Tile> {
        let mut tiles = self.tiles.clone();
        tiles.retain(|tile| {
            Some(tile.piece) != self.anchor
                || (symmetries.iter()).all(|to| tile.cells <= image(tile.cells, to))
        });
        tiles
    }

    /// The number of tilings that the board's symmetries make of one, if it sorts first among them.
    fn class_size(&self, tiling: &[Tile], symmetries: &[Vec<usize>]) -> Option<u64> {
        let canonical_form = |to: &Vec<usize>| {
            let key = |tile: &Tile| (Some(tile.piece) != self.anchor, image(tile.cells, to));
            let mut canonical_form: Vec<_> = tiling.iter().map(key).collect();
            canonical_form.sort_unstable();
            canonical_form
        };
        let (own, mut same) = (canonical_form(&symmetries[0]), 1);
        for other in symmetries[1..].iter().map(canonical_form) {
            if other < own {
                return None;
            }
            same += u64::from(other == own);
        }
        Some(symmetries.len() as u64 / same)
    }

    fn search(
        &self,
        tiles: &[Tile],
        meter: &mut Meter,
        observer: impl Observer<[usize], ()>,
        mut visit: impl FnMut(&[Tile]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let is_viable = |chosen: &[usize]| self.is_viable(tiles, chosen);
        let visit = |chosen: &[usize]| visit(&picked(tiles, chosen));
        (self.cover(tiles)).search_observed(meter, is_viable, visit, observer)
    }

    fn cover(&self, tiles: &[Tile]) -> ExactCover {
        // The items are the anchor, the open cells, and then the other pieces. These are optional,
        // as covering the cells uses enough of them.
        let first_cell = usize::from(self.anchor.is_some());
        let required = first_cell + self.open.count_ones() as usize;
        let mut cover = ExactCover::new(required, self.previous_twin.len());
        for tile in tiles {
            let rank = |cell: usize| (self.open & ((1 << cell) - 1)).count_ones() as usize;
            let piece = if Some(tile.piece) == self.anchor {
                0
            } else {
                required + tile.piece
            };
            let cells = Board::members(tile.cells).map(|cell| first_cell + rank(cell));
            cover
                .add(cells.chain([piece]))
                .expect("a tile covers open cells");
        }
        cover
    }

    #[inline]
    fn is_viable(&self, tiles: &[Tile], chosen: &[usize]) -> bool {
        let mut tiling = chosen.iter().map(|&option| tiles[option]);
        (!self.has_twins || self.keeps_twins_in_order(&mut tiling.clone()))
            && (chosen.len() > self.pruned_depth || self.can_fill_parts(&mut tiling))
    }

    /// Some tiles for an observer, and the share of the board that they leave uncovered.
    fn observed_state(&self, chosen: &[usize]) -> (State, f64) {
        let tiling = picked(&self.tiles, chosen);
        let open = tiling
            .iter()
            .fold(self.open, |open, tile| open & !tile.cells);
        let share = f64::from(open.count_ones()) / self.grid.board().cells().len() as f64;
        (
            State(Explored::Pieces(
                self.placements(&tiling).unwrap_or_default(),
            )),
            share,
        )
    }

    /// Whether the newest tile's earlier twin is already placed. Using pieces of one shape in order
    /// keeps a tiling from being found once for each way of swapping them.
    fn keeps_twins_in_order(&self, tiling: &mut impl DoubleEndedIterator<Item = Tile>) -> bool {
        let twin = tiling
            .next_back()
            .and_then(|newest| self.previous_twin[newest.piece]);
        twin.is_none_or(|twin| tiling.any(|tile| tile.piece == twin))
    }

    /// Whether each connected part of the uncovered cells has the area of some of the remaining
    /// pieces.
    fn can_fill_parts(&self, tiling: &mut impl Iterator<Item = Tile>) -> bool {
        let (open, used) = tiling.fold((self.open, 0_u64), |(open, used), tile| {
            (open & !tile.cells, used | 1 << tile.piece)
        });
        let sizes = self
            .pieces
            .iter()
            .filter(|&&(piece, _)| used >> piece & 1 == 0)
            .map(|left| left.1);
        (self.grid.board().parts(open))
            .all(|part| can_total(sizes.clone(), part.count_ones() as usize))
    }

    fn arrangement(&self, tiling: &[Tile], fit: Option<crate::Fit>) -> Option<Arrangement> {
        let placements = self.placements(tiling)?;
        let fit = fit.or_else(|| self.puzzle.check(&placements).ok())?;
        Some(Arrangement { placements, fit })
    }

    fn placements(&self, tiling: &[Tile]) -> Option<Vec<Placement>> {
        let (board, columns, rows) = (self.grid.board(), self.grid.columns(), self.grid.rows());
        let mut placements = self.given.clone();
        for &Tile { piece, cells } in tiling {
            let holds = |x, y| {
                board
                    .number((x, y))
                    .is_some_and(|cell| cells >> cell & 1 == 1)
            };
            let outline = Mask::from_fn(columns, rows, holds)
                .outline()
                .map(|at: Point| self.grid.frame().apply(at));
            let poses = self.puzzle.pieces()[piece]
                .shape()
                .poses_onto(outline.rings().first()?, 1e-4);
            let mut pose = *poses.first()?;
            pose.scale = self.puzzle.unit();
            pose.angle = pose.angle.rem_euclid(std::f64::consts::TAU);
            placements.push(Placement { piece, pose });
        }
        Some(placements)
    }
}

/// The outcome of a count or a listing that found `found` tilings.
fn tally<T>(answer: T, found: u64, ending: Result<(), Stop>, meter: &Meter) -> Outcome<T, ()> {
    match ending {
        Ok(()) if found == 0 => Outcome::unsolvable(meter.stats()),
        Ok(()) => Outcome::solved(answer, (), (), meter.stats()),
        Err(stop) => Outcome::stopped(stop, Some(answer), (), meter.stats()),
    }
}

fn picked(tiles: &[Tile], chosen: &[usize]) -> Vec<Tile> {
    chosen.iter().map(|&option| tiles[option]).collect()
}

/// Where a symmetry takes some cells.
fn image(cells: u128, to: &[usize]) -> u128 {
    Board::members(cells).fold(0, |set, cell| set | 1 << to[cell])
}
