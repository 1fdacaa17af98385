//! Which passes to run, in what order.
//!
//! *Work* is counted, and not timed. So the schedule is the same on every machine, and a larger
//! budget only takes it further.

use search_core::layered::LayeredSearch;
use search_core::{Meter, Stop, Watch};

use super::bound::BlindMoves;
use super::searcher::{Searcher, searcher};
use super::{Best, Graph, Setup, greedy, offer};

/// The first beam's width. Given the wider beams that follow it, 16 expands 5 to 12% fewer nodes
/// than 32.
const FIRST_WIDTH: usize = 16;
/// No wider beam is run before a proof is tried. A beam of 512 is already optimal on all of the
/// thousand 14 by 14 boards of the pc19 set.
const WIDEST_BEFORE_PROOF: usize = 1024;
/// If at most this many moves lie between the bound and the answer, a proof is tried at once, for this
/// many nodes.
const QUICK_GAP: u32 = 10;
const QUICK_NODES: u64 = 250_000;
/// With a gap this wide, beams get as much work as proofs. With a narrower one they get less, as the
/// answer is likelier to be the best.
const WIDE_GAP: u32 = 8;
/// Before the proof, each beam is at most this many times as wide as the last, so that a cheaper one
/// gets its chance.
const WIDENING: usize = 8;
/// Work is counted in regions of the states generated. One of the sieve's comparisons takes about as
/// long as this many.
const COMPARISON_WORK: u64 = 100;
/// A beam is at least this many times as wide as the last. One of about the same width would mostly
/// find the same answer.
const LEAST_WIDENING: usize = 3;
/// With fewer regions, ranking a beam by distances takes longer than it saves.
const FEWEST_FOR_DISTANCES: usize = 256;
/// A width that no layer fills. That makes the pass exhaustive, but it still sifts in order of
/// rank.
const EXHAUSTIVE: usize = usize::MAX;

#[derive(Clone, Copy)]
pub(super) enum Plan {
    /// Find the fewest moves, or only whether `enough` moves will do.
    Prove { enough: Option<u32> },
    /// Run one beam of this width.
    Beam(usize),
}

/// Follows `plan`, and falls back on the greedy rule if that gives no answer.
pub(super) fn solve(
    graph: &Graph,
    plan: Plan,
    best: &mut Best<'_>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let result = search(graph, plan, best, meter);
    if best.answer().is_none() {
        play_greedily(graph, best, meter)?;
    }
    result
}

fn search(graph: &Graph, plan: Plan, best: &mut Best<'_>, meter: &mut Meter) -> Result<(), Stop> {
    // On a large board, there would be no time for the fallback afterward.
    if Setup::new(graph.cells, meter).is_metered() {
        play_greedily(graph, best, meter)?;
    }
    meter.poll()?;
    meter.reserve(graph.len() * BlindMoves::BYTES_PER_REGION)?;
    let mut passes = Passes {
        graph,
        searcher: searcher(graph, meter)?,
        best,
        enough: None,
    };
    match plan {
        Plan::Beam(width) => passes.improve(width, meter),
        Plan::Prove { enough } => {
            passes.enough = enough;
            passes.prove(meter)
        }
    }
}

fn play_greedily(graph: &Graph, best: &mut Best<'_>, meter: &mut Meter) -> Result<(), Stop> {
    let moves = greedy::most_cells(graph, meter, &mut Watch::none())?;
    offer(best, graph, moves, meter);
    Ok(())
}

/// A series of layered searches on one board.
struct Passes<'a, 'w> {
    graph: &'a Graph,
    searcher: Box<dyn Searcher + 'a>,
    best: &'a mut Best<'w>,
    /// If set, any solution of at most this many moves ends the work.
    enough: Option<u32>,
}

impl Passes<'_, '_> {
    /// The most moves of a solution that is still worth looking for, if any is.
    fn next_limit(&self) -> Option<u32> {
        let cost = self.best.cost().unwrap_or(u32::MAX);
        let limit = match self.enough {
            Some(enough) => (enough < cost).then_some(enough)?,
            None => cost.checked_sub(1)?,
        };
        (limit >= self.best.lower_bound()).then_some(limit)
    }

    /// Finds an answer with beams, and then looks exhaustively for a shorter one, until there is
    /// none.
    fn prove(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut width = FIRST_WIDTH;
        self.improve(width, meter)?;
        while self.worthwhile_width() >= LEAST_WIDENING * width {
            width = self.worthwhile_width().min(width * WIDENING);
            if !has_room(self.improve(width, meter))? {
                break;
            }
        }
        if let Some(limit) = self.next_limit().filter(|_| self.gap() <= QUICK_GAP) {
            match meter.at_most(QUICK_NODES, |meter| self.run(EXHAUSTIVE, limit, meter)) {
                Err(Stop::NodeLimit) if meter.nodes_left() > 0 => {}
                result => has_room(result).map(drop)?,
            }
        }
        self.alternate(width, meter)
    }

    /// Takes turns between ever wider beams and exhaustive passes that raise the lower bound. Each is
    /// left out from the first time that it lacks memory.
    fn alternate(&mut self, mut width: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (mut beam_work, mut proof_work) = (self.work(meter), 0);
        let (mut can_widen, mut can_prove, mut may_skip) = (true, true, true);
        while let Some(limit) = self.next_limit() {
            let (before, gap) = (self.work(meter), self.gap());
            let is_beams_turn =
                beam_work * u64::from(WIDE_GAP) < proof_work * u64::from(gap.min(WIDE_GAP));
            if can_widen && (is_beams_turn || !can_prove) {
                width = width.saturating_mul(LEAST_WIDENING);
                can_widen = has_room(self.run(width, limit, meter))?;
                beam_work += self.work(meter) - before;
            } else if can_prove {
                // The last pass but one would cost a good share of the last, and prove nothing.
                let skips = may_skip && gap == 1;
                let limit = self.best.lower_bound() + u32::from(skips);
                let had_room = has_room(self.run(EXHAUSTIVE, limit, meter))?;
                may_skip &= had_room;
                can_prove = had_room || skips;
                proof_work += self.work(meter) - before;
            } else {
                return Err(Stop::MemoryLimit);
            }
        }
        Ok(())
    }

    fn work(&self, meter: &Meter) -> u64 {
        meter.stats().generated * self.graph.len() as u64
            + self.searcher.comparisons() * COMPARISON_WORK
    }

    /// How far the limit of a proof is above the lower bound.
    fn gap(&self) -> u32 {
        (self.next_limit()).map_or(0, |limit| limit - self.best.lower_bound())
    }

    /// How wide a beam is worth running before a proof. A proof costs a few times more for each
    /// move between the answer and the lower bound, so the width doubles with each move of that
    /// gap.
    fn worthwhile_width(&self) -> usize {
        (4 << self.gap().min(16)).min(WIDEST_BEFORE_PROOF)
    }

    /// Runs a beam for a shorter answer, if one is still wanted.
    fn improve(&mut self, width: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.next_limit()
            .map_or(Ok(()), |limit| self.run(width, limit, meter))
    }

    /// One pass for solutions of at most `limit` moves, which is not below the lower bound.
    fn run(&mut self, width: usize, limit: u32, meter: &mut Meter) -> Result<(), Stop> {
        // The search counts only paid moves. Each color also has one free move, its last.
        let free = self.graph.palette.len() as u32;
        let search = LayeredSearch::beam(width).max_cost(limit - free);
        let by_distances = width != EXHAUSTIVE && self.graph.len() >= FEWEST_FOR_DISTANCES;
        let outcome = self
            .searcher
            .run(search, by_distances, meter, self.best.watch());
        self.best.raise_bound(outcome.lower_bound() + free, meter);
        if let Some(paid) = outcome.solution() {
            let moves = greedy::with_free_moves(self.graph, paid);
            offer(self.best, self.graph, moves, meter);
        }
        match outcome.stop() {
            None | Some(Stop::CostLimit | Stop::Incomplete) => Ok(()),
            Some(stop) => Err(stop),
        }
    }
}

/// Whether a pass had the memory that it needed. Any other limit ends the solve.
fn has_room(result: Result<(), Stop>) -> Result<bool, Stop> {
    match result {
        Err(Stop::MemoryLimit) => Ok(false),
        result => result.map(|()| true),
    }
}
