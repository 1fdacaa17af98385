//! The default solver: which search to run next, and how much to spend on it.

use search_core::{Meter, Outcome, Stop, Watch};

use super::exact::{self, Stage};
use super::{Arena, Best, Subproblem, beam, construct, offer, patchwork};
use crate::Direction;

/// On a larger board, a proof is out of reach.
const MOST_TILES_TO_PROVE: usize = 40;
/// The attempts at a proof, each after a beam of the given width that lowers the cost to beat. An
/// easy board is proven before the large tables are built, and each stage's tables cost about as
/// much time as its nodes.
const STAGES: [(usize, Stage); 3] = [
    (
        16,
        Stage {
            region_tiles: 6,
            cuts: 2,
            transpositions: 1 << 10,
            subtrees: 1,
            nodes: 4000,
        },
    ),
    (
        300,
        Stage {
            region_tiles: 9,
            cuts: 2,
            transpositions: 1 << 16,
            subtrees: 1,
            nodes: 600_000,
        },
    ),
    (
        10_000,
        Stage {
            region_tiles: 12,
            cuts: 5,
            transpositions: 1 << 17,
            subtrees: 128,
            nodes: u64::MAX,
        },
    ),
];
/// There the lower bound gets this share of the budget, up to so many nodes, and beams get the rest.
const BOUND_SHARE: f64 = 0.15;
const BOUND_NODES_PER_TILE: u64 = 20_000;
/// The first beam is narrow, so that even a small budget improves on the construction.
const FIRST_WIDTH: usize = 16;
/// A beam is at most this many times as wide as the one before, so the earlier ones together cost
/// about a tenth of the last.
const WIDENING: usize = 12;
/// The share of the remaining budget that one beam may plan to use. A beam that is stopped gives
/// nothing, so the plan needs a margin.
const BEAM_SHARE: f64 = 0.6;
/// With no more steps than this left to improve, the beams start no further along.
const SHORTEST_REST: usize = 16;

/// Offers `best` ever shorter solutions, until one is proven or the budget ends.
pub(super) fn solve(arena: &Arena, meter: &mut Meter, best: &mut Best<'_>) -> Result<(), Stop> {
    let first = construct::solve(arena, meter, &mut Watch::none())?;
    offer(best, arena, first, meter);
    let mut schedule = Schedule {
        arena,
        best,
        seconds_per_node: 0.0,
    };
    schedule.improve(meter)
}

struct Schedule<'a, 'w> {
    arena: &'a Arena,
    best: &'a mut Best<'w>,
    /// The speed of the last beam, from which the next one's time is predicted.
    seconds_per_node: f64,
}

impl Schedule<'_, '_> {
    /// The best solution so far.
    fn moves(&self) -> &[Direction] {
        self.best.answer().map_or(&[], Vec::as_slice)
    }

    fn improve(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.arena.len() <= MOST_TILES_TO_PROVE {
            for (width, stage) in STAGES {
                self.beam(0, width.min(self.affordable_width(0, meter).0), meter)?;
                if !self.best.is_optimal() {
                    let outcome = exact::search(
                        self.arena,
                        stage,
                        self.moves().len() as u32 - 1,
                        meter,
                        self.best.watch(),
                    );
                    self.record(0, outcome, meter)?;
                }
            }
            return self.widen(0, meter);
        }
        let width = FIRST_WIDTH.min(self.affordable_width(0, meter).0);
        self.beam(0, width, meter)?;
        self.raise_bound(meter)?;
        self.widen(width, meter)
    }

    fn raise_bound(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.best.is_optimal() {
            return Ok(());
        }
        let nodes = (BOUND_SHARE * meter.nodes_left() as f64) as u64;
        let nodes = nodes.min(BOUND_NODES_PER_TILE * self.arena.len() as u64);
        let (now, limit) = (meter.stats().elapsed, meter.budget().time_limit());
        let end = limit.map(|limit| now + limit.saturating_sub(now).mul_f64(BOUND_SHARE));
        let is_over = |meter: &Meter| end.is_some_and(|end| meter.stats().elapsed >= end);
        let bound = patchwork::bound(self.arena, nodes, is_over, meter)?;
        self.best.raise_bound(bound, meter);
        Ok(())
    }

    /// Runs beams ever wider than `width`. When the budget cannot pay for one that is half as wide again, the
    /// first steps of the best solution are kept, and beams start from there. They have less far to
    /// go, so the same budget buys more width.
    fn widen(&mut self, mut width: usize, meter: &mut Meter) -> Result<(), Stop> {
        let mut kept = 0;
        while !self.best.is_optimal() {
            let (affordable, limit) = self.affordable_width(kept, meter);
            if affordable >= 1.max(width + width / 2) {
                width = affordable.min(FIRST_WIDTH.max(width * WIDENING));
                self.beam(kept, width, meter)?;
            } else if self.moves().len() - kept > SHORTEST_REST {
                kept += (self.moves().len() - kept) / 3;
                // The last beam spent most of its width on other beginnings, so even a narrower one
                // from here may do better.
                width /= 3;
            } else {
                return Err(limit);
            }
        }
        Ok(())
    }

    /// The widest beam that the budget allows after `kept` steps, and which limit decides that.
    fn affordable_width(&self, kept: usize, meter: &Meter) -> (usize, Stop) {
        let depth = (self.moves().len() - kept).max(1);
        let by_nodes = |nodes: f64| (BEAM_SHARE * nodes / depth as f64) as usize;
        let time_left = meter
            .budget()
            .time_limit()
            .map(|limit| limit.saturating_sub(meter.stats().elapsed));
        let by_time = time_left.map_or(usize::MAX, |left| {
            by_nodes(left.as_secs_f64() / self.seconds_per_node)
        });
        let widths = [
            (by_nodes(meter.nodes_left() as f64), Stop::NodeLimit),
            (by_time, Stop::TimeLimit),
            (
                meter.memory_left() / beam::bytes_per_width(self.arena, depth),
                Stop::MemoryLimit,
            ),
        ];
        widths
            .into_iter()
            .min_by_key(|&(width, _)| width)
            .unwrap_or(widths[0])
    }

    /// Looks for a better way to go on after the first `kept` steps of the best solution.
    fn beam(&mut self, kept: usize, width: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.best.is_optimal() {
            return Ok(());
        }
        let mut arena = self.arena.clone();
        arena.play(&self.moves()[..kept]);
        let before = meter.stats();
        let outcome = beam::search(
            Subproblem::whole(&arena, kept),
            width,
            (self.moves().len() - kept - 1) as u32,
            meter,
            self.best.watch(),
        );
        let after = outcome.stats();
        let seconds = after.elapsed.saturating_sub(before.elapsed).as_secs_f64();
        self.seconds_per_node = seconds / (1 + after.expanded - before.expanded) as f64;
        self.record(kept, outcome, meter)
    }

    /// Records the solution and bound of a search that began after `kept` steps. Fails if the whole
    /// budget is spent.
    fn record(
        &mut self,
        kept: usize,
        outcome: Outcome<Vec<Direction>>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // A bound on the rest of one solution says nothing about the others.
        if kept == 0 {
            let bound = outcome.lower_bound().min(self.moves().len() as u32);
            self.best.raise_bound(bound, meter);
        }
        let stop = outcome.stop();
        if let Some(rest) = outcome.into_solution() {
            let moves = [&self.moves()[..kept], &rest].concat();
            offer(self.best, self.arena, moves, meter);
        }
        // A search that ran out of its own share of nodes, or of memory, leaves room for another.
        match stop {
            Some(Stop::NodeLimit) if meter.nodes_left() > 0 => Ok(()),
            Some(stop @ (Stop::NodeLimit | Stop::TimeLimit | Stop::Canceled)) => Err(stop),
            _ => Ok(()),
        }
    }
}
