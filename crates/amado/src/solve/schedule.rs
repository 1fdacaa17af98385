//! The default solver: which search to run next, and how much to spend on it.

use search_core::{Meter, Outcome, Stop, Watch};

use super::exact::{self, Stage};
use super::{Arena, Scene, State, announce, beam, construct};
use crate::Direction;

/// On a larger board, a proof is out of reach and the beam gets the whole budget.
const MOST_TILES_TO_PROVE: usize = 40;
/// Each attempt at a proof, after a beam of this width. Its tables cost about as much as its nodes.
const STAGES: [(usize, Stage); 3] = [
    (
        16,
        Stage {
            region_tiles: 6,
            cuts: 2,
            memory: 1 << 10,
            nodes: 4000,
        },
    ),
    (
        300,
        Stage {
            region_tiles: 9,
            cuts: 2,
            memory: 1 << 16,
            nodes: 600_000,
        },
    ),
    (
        10_000,
        Stage {
            region_tiles: 12,
            cuts: 5,
            memory: 1 << 17,
            nodes: u64::MAX,
        },
    ),
];
const FIRST_WIDTH: usize = 16;
/// A beam is at most this many times as wide as the one before.
const WIDENING: usize = 12;
/// The share of the remaining budget that one beam may plan to use.
const SHARE: f64 = 0.6;

pub(super) fn solve(
    arena: &Arena,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Outcome<Vec<Direction>> {
    let bound = arena.wrong_tiles();
    let best = match construct::solve(arena, meter, &mut Watch::none()) {
        Ok(moves) => moves,
        Err(stop) => return Outcome::stopped(stop, None, bound, meter.stats()),
    };
    announce(arena, &best, bound, meter, watch);
    let mut work = Work {
        arena,
        watch,
        best,
        bound,
        seconds_per_node: 0.0,
    };
    let stop = work.improve(meter).err().filter(|_| !work.is_proven());
    let cost = work.best.len() as u32;
    Outcome::solved(work.best, cost, work.bound, meter.stats()).cut_short(stop)
}

struct Work<'a, 'w> {
    arena: &'a Arena,
    watch: &'a mut Watch<'w, State>,
    best: Vec<Direction>,
    bound: u32,
    /// The pace of the last beam.
    seconds_per_node: f64,
}

impl Work<'_, '_> {
    fn is_proven(&self) -> bool {
        self.bound as usize >= self.best.len()
    }

    fn improve(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.arena.len() <= MOST_TILES_TO_PROVE {
            for (width, stage) in STAGES {
                self.beam(0, width.min(self.affordable_width(0, meter).0), meter)?;
                if !self.is_proven() {
                    let outcome = exact::search(
                        self.arena,
                        stage,
                        self.best.len() as u32 - 1,
                        meter,
                        self.watch,
                    );
                    self.learn(0, outcome, meter)?;
                }
            }
        }
        self.widen(meter)
    }

    /// Ever wider beams. When the budget allows none wider, one starts further along the best
    /// solution, where the same budget buys more width.
    fn widen(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (mut kept, mut width) = (0, 0);
        while !self.is_proven() {
            let (affordable, limit) = self.affordable_width(kept, meter);
            if affordable >= 1.max(width + width / 2) {
                width = affordable.min(FIRST_WIDTH.max(width * WIDENING));
                self.beam(kept, width, meter)?;
            } else if self.best.len() - kept > 16 {
                kept += (self.best.len() - kept) / 3;
                // The rest was found by a beam whose states were mostly on other paths, so even a
                // narrower one from here may do better.
                width /= 3;
            } else {
                return Err(limit);
            }
        }
        Ok(())
    }

    /// The widest beam that can start after `kept` steps, and the limit that says so.
    fn affordable_width(&self, kept: usize, meter: &Meter) -> (usize, Stop) {
        let depth = (self.best.len() - kept).max(1);
        let by_nodes = |nodes: f64| (SHARE * nodes / depth as f64) as usize;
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
        if self.is_proven() {
            return Ok(());
        }
        let mut arena = self.arena.clone();
        arena.play(&self.best[..kept]);
        let before = meter.stats();
        let outcome = beam::search(
            Scene::whole(&arena, kept),
            width,
            (self.best.len() - kept - 1) as u32,
            meter,
            self.watch,
        );
        let after = outcome.stats();
        let seconds = after.elapsed.saturating_sub(before.elapsed).as_secs_f64();
        self.seconds_per_node = seconds / (1 + after.expanded - before.expanded) as f64;
        self.learn(kept, outcome, meter)
    }

    /// Takes in a search that began after `kept` steps. Fails if the whole budget is spent.
    fn learn(
        &mut self,
        kept: usize,
        outcome: Outcome<Vec<Direction>>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if kept == 0 {
            self.bound = self
                .bound
                .max(outcome.lower_bound().min(self.best.len() as u32));
        }
        let stop = outcome.stop();
        if let Some(moves) = outcome.into_solution() {
            self.best.truncate(kept);
            self.best.extend(moves);
            announce(self.arena, &self.best, self.bound, meter, self.watch);
        }
        meter.report(Some(self.best.len() as f64), self.bound.into());
        match stop {
            Some(Stop::NodeLimit) if meter.nodes_left() > 0 => Ok(()),
            Some(stop @ (Stop::NodeLimit | Stop::TimeLimit | Stop::Canceled)) => Err(stop),
            _ => Ok(()),
        }
    }
}
