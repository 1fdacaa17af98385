//! Which passes to run, in what order.

use search_core::bits::{BitSet, BitTask, with_narrowest};
use search_core::layered::{LayeredSearch, Maximal};
use search_core::{Meter, Outcome, Stop, Watch};

use super::bound::BlindMoves;
use super::reach::Reach;
use super::{Graph, Setup, State, announce, greedy};
use crate::Color;

/// The first beam's width. With the second beam below, 16 expands 5 to 12% fewer nodes than 32.
const FIRST_WIDTH: usize = 16;
/// No wider beam is run before a proof is tried.
const WIDEST_BEFORE_PROOF: usize = 1024;
/// A proof may expand this many times the nodes of the last beam before a wider one is tried.
const PATIENCE: u64 = 256;
/// Each beam is at most this many times as wide as the last.
const WIDENING: usize = 8;
/// A beam that no layer fills: an exhaustive pass, in the order of the ranks.
const EXHAUSTIVE: usize = usize::MAX;

#[derive(Clone, Copy)]
pub(super) enum Plan {
    /// Find the fewest moves, or only whether `enough` moves will do.
    Prove { enough: Option<u32> },
    /// Run one beam of this width.
    Beam(usize),
}

pub(super) fn solve(
    graph: &Graph,
    plan: Plan,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Outcome<Vec<Color>> {
    let mut known = Known {
        best: None,
        lower_bound: graph.plain_bound(),
        enough: None,
    };
    let result = search(graph, plan, &mut known, meter, watch);
    if known.best.is_none()
        && let Err(stop) = known.play_greedily(graph, meter, watch)
    {
        return Outcome::stopped(stop, None, known.lower_bound, meter.stats());
    }
    let moves = known.best.unwrap_or_default();
    let cost = moves.len() as u32;
    let stop = result.err().filter(|_| known.lower_bound < cost);
    Outcome::solved(moves, cost, known.lower_bound, meter.stats()).cut_short(stop)
}

fn search(
    graph: &Graph,
    plan: Plan,
    known: &mut Known,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Result<(), Stop> {
    // On a large board, there would be no time for the fallback afterward.
    if Setup::new(graph.cells, meter).is_metered() {
        known.play_greedily(graph, meter, watch)?;
    }
    meter.poll()?;
    meter.reserve(graph.len() * BlindMoves::BYTES_PER_REGION)?;
    with_narrowest(
        graph.len(),
        Task {
            graph,
            plan,
            meter,
            known,
            watch,
        },
    )
}

/// What the passes have found so far, in whole moves.
struct Known {
    best: Option<Vec<Color>>,
    lower_bound: u32,
    enough: Option<u32>,
}

impl Known {
    fn play_greedily(
        &mut self,
        graph: &Graph,
        meter: &mut Meter,
        watch: &mut Watch<'_, State>,
    ) -> Result<(), Stop> {
        let moves = greedy::most_cells(graph, meter, &mut Watch::none())?;
        announce(graph, &moves, self.lower_bound, meter, watch);
        self.best = Some(moves);
        Ok(())
    }

    fn cost(&self) -> u32 {
        self.best
            .as_ref()
            .map_or(u32::MAX, |moves| moves.len() as u32)
    }

    /// The most moves of a solution that is still worth looking for, if any is.
    fn wanted(&self) -> Option<u32> {
        let most = match self.enough {
            Some(enough) => (enough < self.cost()).then_some(enough)?,
            None => self.cost().checked_sub(1)?,
        };
        (most >= self.lower_bound).then_some(most)
    }
}

struct Task<'a, 'w> {
    graph: &'a Graph,
    plan: Plan,
    meter: &'a mut Meter,
    known: &'a mut Known,
    watch: &'a mut Watch<'w, State>,
}

impl BitTask for Task<'_, '_> {
    type Output = Result<(), Stop>;

    fn run<B: BitSet>(self) -> Result<(), Stop> {
        let mut passes = Passes {
            graph: self.graph,
            problem: Reach::<B>::new(self.graph, self.meter)?,
            sieve: Maximal::new(self.graph.len()),
            known: self.known,
            watch: self.watch,
        };
        match self.plan {
            Plan::Beam(width) => passes.improve(width, self.meter),
            Plan::Prove { enough } => {
                passes.known.enough = enough;
                passes.prove(self.meter)
            }
        }
    }
}

struct Passes<'a, 'w, B> {
    graph: &'a Graph,
    problem: Reach<'a, B>,
    sieve: Maximal,
    known: &'a mut Known,
    watch: &'a mut Watch<'w, State>,
}

impl<B: BitSet> Passes<'_, '_, B> {
    fn prove(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut width = FIRST_WIDTH;
        self.improve(width, meter)?;
        while self.worthwhile_width() >= 3 * width {
            width = self.worthwhile_width().min(width * WIDENING);
            self.improve(width, meter)?;
        }
        while let Some(most) = self.known.wanted() {
            let nodes = (width as u64).saturating_mul(PATIENCE * u64::from(most));
            if !attempt(meter, nodes, |meter| self.run(EXHAUSTIVE, most, meter))? {
                attempt(meter, nodes / 4, |meter| self.raise_lower_bound(meter))?;
                width = width.saturating_mul(WIDENING);
                self.improve(width, meter)?;
            }
        }
        Ok(())
    }

    /// A proof costs a few times more for each move between the bounds, so the wider that gap, the
    /// more it pays to look for a shorter answer first.
    fn worthwhile_width(&self) -> usize {
        let gap = self
            .known
            .wanted()
            .map_or(0, |most| most - self.known.lower_bound);
        (4 << gap.min(16)).min(WIDEST_BEFORE_PROOF)
    }

    fn improve(&mut self, width: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.known
            .wanted()
            .map_or(Ok(()), |most| self.run(width, most, meter))
    }

    fn raise_lower_bound(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        while self.known.wanted().is_some() {
            self.run(EXHAUSTIVE, self.known.lower_bound, meter)?;
        }
        Ok(())
    }

    /// One pass for solutions of at most `most` moves, which is not below the lower bound.
    fn run(&mut self, width: usize, most: u32, meter: &mut Meter) -> Result<(), Stop> {
        let free = self.graph.palette.len() as u32;
        let search = LayeredSearch::beam(width).max_cost(most - free);
        let graph = self.graph;
        let observer = (self.watch).relay(|reached: &B, paid| {
            (
                State::reaching(graph, |region| reached.contains(region)),
                paid,
            )
        });
        let outcome = search.run_observed(&mut self.problem, &mut self.sieve, meter, observer);
        let known = &mut *self.known;
        known.lower_bound = known.lower_bound.max(outcome.lower_bound() + free);
        if let Some(goals) = outcome.solution() {
            let moves = greedy::with_free_moves(graph, &goals.steps());
            announce(graph, &moves, known.lower_bound, meter, self.watch);
            known.best = Some(moves);
        }
        let best = known.best.as_ref().map(|moves| moves.len() as f64);
        meter.report(best, f64::from(known.lower_bound));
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
