//! The default solver: which search to run next, and on which island.

use search_core::{Meter, Outcome, Stop, Watch};

use super::blobs::{self, Pass, Searcher};
use super::greedy;
use super::island::Island;
use super::knowledge::{Knowledge, Totals, moves_to};
use super::state::{Explored, State};
use crate::{Move, Puzzle};

/// The first beam: narrow and without joins, it is nearly free and nearly always optimal.
const FIRST_WIDTH: usize = 12;
/// The first beam with joins. Each later one is four times as wide.
const SECOND_WIDTH: usize = 64;
/// A beam runs when the beams so far have done less than this many times the proofs' work.
const BEAM_SHARE: f64 = 0.5;
/// What the islands and their plans hold, roughly.
const BYTES_PER_REGION: usize = 300;

pub(crate) fn solve(
    puzzle: &Puzzle,
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Outcome<Vec<Move>> {
    let colors = puzzle.distinct_colors();
    let started = Island::split(puzzle, meter).and_then(|islands| {
        let is_alone = islands.len() == 1;
        islands
            .into_iter()
            .map(|island| Work::start(island, is_alone, meter))
            .collect()
    });
    let mut works: Vec<Work> = match started {
        Ok(works) => works,
        Err(stop) => return Outcome::stopped(stop, None, colors.len() as u32 - 1, meter.stats()),
    };
    let free = meter.memory_left();
    // With no room even for the islands, no table is built, and the first answer stands.
    let _ = meter.reserve(free.min(BYTES_PER_REGION * puzzle.colors().len()));
    let stop = refine(&mut works, &colors, meter, watch).err();
    // The islands' tables end here, but the meter may not.
    meter.release(free - meter.memory_left());

    let totals = totals(&works, &colors);
    let (cost, color) = totals.best();

    let outcome = Outcome::solved(
        moves(&works, color),
        cost,
        totals.lower_bound(),
        meter.stats(),
    );
    if outcome.is_optimal() {
        outcome
    } else {
        outcome.cut_short(stop)
    }
}

/// The best moves known that end in `color`.
fn moves(works: &[Work], color: usize) -> Vec<Move> {
    let of_island = |work: &Work| moves_to(&work.island, &work.known, color);
    works.iter().flat_map(of_island).collect()
}

fn totals(works: &[Work], colors: &[usize]) -> Totals {
    Totals::new(colors, works.iter().map(|work| (&work.island, &work.known)))
}

/// Works in rounds until the bound meets the answer. In each, the islands that have had the least
/// effort get one more pass, so that a hard island cannot starve the others.
fn refine(
    works: &mut [Work],
    colors: &[usize],
    meter: &mut Meter,
    watch: &mut Watch<'_, State>,
) -> Result<(), Stop> {
    let (mut announced, mut round) = (u32::MAX, Ok(()));
    loop {
        let totals = totals(works, colors);
        let (cost, color) = totals.best();
        if cost < std::mem::replace(&mut announced, cost) {
            watch.solved(|| State(Explored::Answer(moves(works, color))), cost);
        }
        meter.report(Some(cost.into()), totals.lower_bound().into());
        // A round that was cut short may still have found something.
        round?;
        let in_doubt = works
            .iter_mut()
            .filter(|work| totals.depend_on(&work.island, &work.known));
        let (open, stuck): (Vec<_>, Vec<_>) = in_doubt.partition(|work| work.next_pass().is_some());
        let Some(least) = open.iter().map(|work| work.effort()).min() else {
            return stuck
                .iter()
                .find_map(|work| work.proof_failure)
                .map_or(Ok(()), Err);
        };
        round = open
            .into_iter()
            .filter(|work| work.effort() <= 4 * least + 1000)
            .try_for_each(|work| work.advance(meter, watch));
    }
}

/// One island, and the state of the work on it.
struct Work {
    island: Island,
    known: Knowledge,
    /// With other islands about, it matters in which colors this one can end.
    is_alone: bool,
    searcher: Option<Box<dyn Searcher>>,
    /// The width of the next beam, unless the last ran out of memory.
    next_width: Option<usize>,
    /// Why no further exhaustive pass can succeed.
    proof_failure: Option<Stop>,
    beam_effort: u64,
    proof_effort: u64,
}

impl Work {
    fn start(island: Island, is_alone: bool, meter: &mut Meter) -> Result<Self, Stop> {
        let (moves, bound) = greedy::estimate(&island, meter)?;
        let color = moves.last().map_or(0, |last| last.color);
        let mut known = Knowledge::new(island.colors.len(), bound);
        known.add_plan(moves, color);
        Ok(Self {
            island,
            known,
            is_alone,
            searcher: None,
            next_width: Some(FIRST_WIDTH),
            proof_failure: None,
            beam_effort: 0,
            proof_effort: 0,
        })
    }

    fn effort(&self) -> u64 {
        self.beam_effort + self.proof_effort
    }

    fn next_pass(&self) -> Option<Pass> {
        let proof = Pass {
            width: None,
            joins: u32::MAX,
            max_cost: self.known.bound,
            every_color: !self.is_alone,
        };
        let beam = self.next_width.map(|width| Pass {
            width: Some(width),
            joins: u32::from(width > FIRST_WIDTH),
            max_cost: self.known.best - u32::from(self.is_alone),
            ..proof
        });
        let is_beams_turn = self.beam_effort as f64 <= BEAM_SHARE * self.proof_effort as f64;
        match self.proof_failure {
            Some(_) => beam,
            None => beam.filter(|_| is_beams_turn).or(Some(proof)),
        }
    }

    fn advance(&mut self, meter: &mut Meter, watch: &mut Watch<'_, State>) -> Result<(), Stop> {
        let Some(pass) = self.next_pass() else {
            return Ok(());
        };
        let (before, bound) = (meter.stats().generated, self.known.bound);
        let result = self.run(pass, meter, watch);
        let effort = 1 + meter.stats().generated - before;
        let failure = match result {
            Err(stop @ (Stop::TimeLimit | Stop::NodeLimit | Stop::Canceled)) => return Err(stop),
            Err(Stop::MemoryLimit) => Some(Stop::MemoryLimit),
            _ => None,
        };
        if let Some(width) = pass.width {
            self.beam_effort += effort;
            // A beam that was never full would do just the same if it were wider.
            let is_spent = failure.is_some() || (pass.joins > 0 && result == Err(Stop::CostLimit));
            self.next_width = (!is_spent).then(|| SECOND_WIDTH.max(width.saturating_mul(4)));
        } else {
            self.proof_effort += effort;
            // If the pass reached a goal, there is no deeper one to make, whatever the replay said.
            let is_last = self.known.bound == bound;
            self.proof_failure = failure.or(is_last.then_some(Stop::Incomplete));
            if result.is_ok() {
                self.next_width = None;
            }
        }
        Ok(())
    }

    fn run(
        &mut self,
        pass: Pass,
        meter: &mut Meter,
        watch: &mut Watch<'_, State>,
    ) -> Result<(), Stop> {
        if meter.nodes_left() == 0 {
            return Err(Stop::NodeLimit);
        }
        let searcher = match &mut self.searcher {
            Some(searcher) => searcher,
            empty => empty.insert(blobs::searcher(&self.island, meter)?),
        };
        searcher.run(pass, &self.island, &mut self.known, meter, watch)
    }
}
