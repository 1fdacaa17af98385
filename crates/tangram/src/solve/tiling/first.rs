//! Finding one tiling.

use std::ops::ControlFlow;

use search_core::constraint::BigUint;
use search_core::{Meter, Outcome, Stop, Watch};

use super::beams::Beams;
use super::{Tile, Tiler, picked};
use crate::solve::state::{Explored, State};
use crate::solve::{Arrangement, Best};

/// A board of up to this many cells is decided soonest without a beam.
const MOST_CELLS_WITHOUT_BEAM: usize = 100;
/// The width of the first beam, and of the first that the exact searches follow.
const FIRST_WIDTH: usize = 16;
const WIDTH_BEFORE_EXACT: usize = 256;

impl Tiler<'_> {
    pub(in crate::solve) fn solve(
        &self,
        meter: &mut Meter,
        mut best: Best<'_>,
    ) -> Outcome<Arrangement, f64> {
        let found = if self.is_textbook {
            self.depth_first(meter, best.watch())
        } else {
            self.take_turns(meter, best.watch())
        };
        match &found {
            Ok(None) => return Outcome::unsolvable(meter.stats()),
            // If the rules refused the tiling, that is no proof that there is none.
            Ok(Some(tiling)) => {
                if let Some(first) = self.arrangement(&tiling.iter().collect::<Vec<_>>(), None) {
                    best.offer_checked(first, meter);
                }
            }
            Err(_) => {}
        }
        best.into_outcome(self.position.puzzle(), found.err(), meter)
    }

    fn depth_first(
        &self,
        meter: &mut Meter,
        watch: &mut Watch<'_, State, f64>,
    ) -> Result<Option<Vec<Tile>>, Stop> {
        let (tiles, mut first): (Vec<&Tile>, _) = (self.tiles.iter().collect(), None);
        let observer =
            watch.relay(|chosen: &[usize], ()| self.observed_state(&picked(&tiles, chosen)));
        let keep = |chosen: &[usize]| {
            first = Some(self.copies_of(chosen));
            ControlFlow::Break(())
        };
        let is_viable = |chosen: &[usize]| self.is_viable(&tiles, chosen);
        (self.cover(&tiles, meter)?).search_observed(meter, is_viable, keep, observer)?;
        Ok(first)
    }

    /// Takes turns between a beam, which is the best at finding a tiling; the exact cover, which can also
    /// prove that there is none; and a count, which proves that sooner if most pieces are copies. Each
    /// turn is twice as long as the last.
    fn take_turns(
        &self,
        meter: &mut Meter,
        watch: &mut Watch<'_, State, f64>,
    ) -> Result<Option<Vec<Tile>>, Stop> {
        let is_large = self.stock.board.cells().len() > MOST_CELLS_WITHOUT_BEAM;
        let mut beam = is_large.then(|| Beams::new(&self.stock)).flatten();
        let mut may_count = self.has_many_copies();
        let (tiles, mut problem): (Vec<&Tile>, _) = (self.tiles.iter().collect(), None);
        let depth: usize = self.stock.kinds.iter().map(|kind| kind.copies).sum();
        let mut width = FIRST_WIDTH / 2;
        loop {
            width = width.saturating_mul(2);
            let mut expanding = |tiles: &dyn Fn() -> Vec<Tile>| {
                watch.expanded(|| self.observed_state(&tiles().iter().collect::<Vec<_>>()));
            };
            match (beam.as_mut()).map_or(Ok(None), |beam| beam.search(width, meter, &mut expanding))
            {
                Ok(None) if width < WIDTH_BEFORE_EXACT => continue,
                Ok(None) => {}
                Err(Stop::MemoryLimit) => beam = None,
                found => return found,
            }
            let nodes = (width as u64).saturating_mul(depth as u64);
            let cover = match &mut problem {
                Some(cover) => cover,
                None => problem.insert(self.cover(&tiles, meter)?.fewest_first(true)),
            };
            let observer =
                watch.relay(|chosen: &[usize], ()| self.observed_state(&picked(&tiles, chosen)));
            let share = if beam.is_some() || may_count {
                nodes
            } else {
                u64::MAX
            };
            let outcome = meter.at_most(share, |meter| cover.solve_observed(meter, observer));
            match outcome.stop() {
                None => return Ok(outcome.solution().map(|chosen| self.copies_of(chosen))),
                Some(Stop::NodeLimit) if meter.nodes_left() > 0 => {}
                Some(stop) => return Err(stop),
            }
            if may_count {
                // A count's nodes are the cheapest.
                match meter.at_most(nodes.saturating_mul(4), |meter| cover.count_memoized(meter)) {
                    Ok(count) if count == BigUint::ZERO => return Ok(None),
                    Err(Stop::NodeLimit) => {}
                    Ok(_) | Err(Stop::MemoryLimit) => may_count = false,
                    Err(stop) => return Err(stop),
                }
            }
        }
    }

    fn copies_of(&self, chosen: &[usize]) -> Vec<Tile> {
        chosen
            .iter()
            .map(|&tile| self.tiles[tile].clone())
            .collect()
    }

    /// Some tiles for an observer, and the share of the open cells that they leave uncovered.
    fn observed_state(&self, tiling: &[&Tile]) -> (State, f64) {
        let covered: usize = tiling.iter().map(|tile| tile.cells.len()).sum();
        let share = 1.0 - covered as f64 / self.stock.board.cells().len() as f64;
        (
            State(Explored::Pieces(
                self.placements(tiling).unwrap_or_default(),
            )),
            share,
        )
    }
}
