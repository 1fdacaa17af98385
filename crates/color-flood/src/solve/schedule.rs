//! Which passes to run, in what order.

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
/// A proof may expand this many times the nodes of the last beam. If that is not enough, the answer
/// may be too long, which makes a proof far larger, so a wider beam is tried first.
const PATIENCE: u64 = 256;
/// Each beam is at most this many times as wide as the last, so that a cheaper one gets its chance.
const WIDENING: usize = 8;
/// Before the proof, a beam is run only if it is this many times as wide as the last. One of about
/// the same width would mostly find the same answer.
const LEAST_WIDENING: usize = 3;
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
            self.improve(width, meter)?;
        }
        while let Some(limit) = self.next_limit() {
            let nodes = (width as u64).saturating_mul(PATIENCE * u64::from(limit));
            if !attempt(meter, nodes, |meter| self.run(EXHAUSTIVE, limit, meter))? {
                // The proof was too large. A quarter as many nodes go to the lower bound, so that
                // an outcome that the budget cuts short still says something.
                attempt(meter, nodes / 4, |meter| self.raise_lower_bound(meter))?;
                width = width.saturating_mul(WIDENING);
                self.improve(width, meter)?;
            }
        }
        Ok(())
    }

    /// How wide a beam is worth running before a proof. A proof costs a few times more for each
    /// move between the answer and the lower bound, so the width doubles with each move of that
    /// gap.
    fn worthwhile_width(&self) -> usize {
        let gap = self
            .next_limit()
            .map_or(0, |limit| limit - self.best.lower_bound());
        (4 << gap.min(16)).min(WIDEST_BEFORE_PROOF)
    }

    /// Runs a beam for a shorter answer, if one is still wanted.
    fn improve(&mut self, width: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.next_limit()
            .map_or(Ok(()), |limit| self.run(width, limit, meter))
    }

    /// Searches exhaustively at the lower bound, again and again. Each pass raises it or finds an
    /// optimum.
    fn raise_lower_bound(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        while self.next_limit().is_some() {
            self.run(EXHAUSTIVE, self.best.lower_bound(), meter)?;
        }
        Ok(())
    }

    /// One pass for solutions of at most `limit` moves, which is not below the lower bound.
    fn run(&mut self, width: usize, limit: u32, meter: &mut Meter) -> Result<(), Stop> {
        // The search counts only paid moves. Each color also has one free move, its last.
        let free = self.graph.palette.len() as u32;
        let search = LayeredSearch::beam(width).max_cost(limit - free);
        let outcome = self.searcher.run(search, meter, self.best.watch());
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

/// Runs a phase on a share of the nodes. Returns whether that share, and the memory, were enough.
fn attempt(
    meter: &mut Meter,
    nodes: u64,
    phase: impl FnOnce(&mut Meter) -> Result<(), Stop>,
) -> Result<bool, Stop> {
    match meter.at_most(nodes, phase) {
        Ok(()) => Ok(true),
        Err(Stop::NodeLimit) if meter.nodes_left() > 0 => Ok(false),
        Err(Stop::MemoryLimit) => Ok(false),
        Err(stop) => Err(stop),
    }
}
