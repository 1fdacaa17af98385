//! The default solver: which search to run next, and on which island.
//!
//! Each island alternates between beams, which look for shorter answers, and exhaustive passes,
//! which raise its lower bound. *Effort* is counted in states generated and not in time, so the
//! schedule is the same on every machine.

use search_core::{Incumbent, Meter, Outcome, Stop, Watch};

use super::blobs::{self, Pass, Searcher};
use super::greedy;
use super::island::Island;
use super::knowledge::{Knowledge, Totals, moves_to};
use super::state::{Explored, State};
use crate::{Move, Puzzle};

/// The width of the first beam, which makes no joins. It is nearly free, and repaints alone are
/// optimal on about nine in ten of the game's levels.
const FIRST_WIDTH: usize = 12;
/// The width of the first beam with joins. Beams join only blobs that cost one move, as no level of
/// the game is known to need more.
const SECOND_WIDTH: usize = 64;
/// Each later beam is this many times as wide as the last, so that the earlier ones together cost
/// less than it does.
const WIDENING: usize = 4;
/// A beam runs when the beams so far have taken at most this share of the proofs' effort, for each
/// move between the bound and the answer, up to the second number. The narrower that gap is, the
/// likelier the answer is the best already.
const BEAM_SHARE: f64 = 0.1;
const WIDE_GAP: u32 = 5;
/// Until the proofs have had this effort, beams are so narrow that any gap counts as wide.
const EARLY_EFFORT: u64 = 100_000;
/// A round includes every island with at most this many times the effort of the least worked one.
const ROUND_EFFORT_RATIO: u64 = 4;
/// Added to that limit, so that many small islands share a round, as each round sums over them all.
const ROUND_EFFORT_SLACK: u64 = 1000;
/// The memory that the islands and their plans hold for each region, roughly.
const BYTES_PER_REGION: usize = 300;

/// The cost of the best answer, and the lower bound. The moves themselves stay with their islands,
/// and are put together only when they are asked for.
type Best<'w> = Incumbent<'w, (), State>;

pub(crate) fn solve(
    puzzle: &Puzzle,
    meter: &mut Meter,
    watch: Watch<'_, State>,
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
    // If even the islands do not fit, this takes all the memory that is left. No table can then be
    // built, and the greedy answer is returned.
    let _ = meter.reserve(free.min(BYTES_PER_REGION * puzzle.colors().len()));
    let mut best = Incumbent::new(watch);
    let stop = refine(&mut works, &colors, &mut best, meter).err();
    // The islands' tables are freed on return, but a generator goes on using the meter.
    meter.release(free - meter.memory_left());

    let (_, color) = totals(&works, &colors).best();
    (best.into_outcome(stop, meter)).map(|()| moves(&works, color))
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
    best: &mut Best<'_>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut round = Ok(());
    loop {
        let totals = totals(works, colors);
        let (cost, color) = totals.best();
        best.raise_bound(totals.lower_bound(), meter);
        best.offer((), cost, meter, |()| {
            State(Explored::Answer(moves(works, color)))
        });
        // A round that the budget cut short may still have found something, so it fails only here.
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
            .filter(|work| work.effort() <= ROUND_EFFORT_RATIO * least + ROUND_EFFORT_SLACK)
            .try_for_each(|work| work.advance(meter, best.watch()));
    }
}

/// One island, and the state of the work on it.
struct Work {
    island: Island,
    known: Knowledge,
    /// Whether this is the only island. If not, it matters in which colors it can end.
    is_alone: bool,
    /// Built for the first pass, which an island that the greedy rule settles never needs.
    searcher: Option<Box<dyn Searcher>>,
    /// The width of the next beam, or `None` if no wider one can help or fit in memory.
    next_width: Option<usize>,
    /// Why no further exhaustive pass can succeed.
    proof_failure: Option<Stop>,
    /// Whether the last exhaustive pass but one may be left out. It costs a good share of the last, and
    /// proves nothing.
    may_skip: bool,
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
            may_skip: is_alone,
            beam_effort: 0,
            proof_effort: 0,
        })
    }

    fn effort(&self) -> u64 {
        self.beam_effort + self.proof_effort
    }

    /// A beam if it is the beams' turn or no proof is possible, and otherwise an exhaustive pass at
    /// the lower bound. `None` if neither can help.
    fn next_pass(&self) -> Option<Pass> {
        let is_early = self.proof_effort < EARLY_EFFORT;
        let skips = self.may_skip && !is_early && self.known.best == self.known.bound + 2;
        let proof = Pass {
            width: None,
            max_partner_cost: u32::MAX,
            max_cost: self.known.bound + u32::from(skips),
            every_color: !self.is_alone,
        };
        let beam = self.next_width.map(|width| Pass {
            width: Some(width),
            max_partner_cost: u32::from(width > FIRST_WIDTH),
            // Beside other islands, an equally short answer in another color is useful too.
            max_cost: self.known.best - u32::from(self.is_alone),
            ..proof
        });
        let gap = self
            .known
            .best
            .saturating_sub(self.known.bound)
            .min(WIDE_GAP);
        let share = BEAM_SHARE * f64::from(if is_early { WIDE_GAP } else { gap });
        let is_beams_turn = self.beam_effort as f64 <= share * self.proof_effort as f64;
        match self.proof_failure {
            Some(_) => beam,
            None => beam.filter(|_| is_beams_turn).or(Some(proof)),
        }
    }

    /// Runs the next pass, and decides from its result which passes are still worth running. It
    /// fails only if the whole solve must stop.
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
            // `CostLimit` means that the beam was never full, so a wider one would do just the
            // same.
            let is_last_beam =
                failure.is_some() || (pass.max_partner_cost > 0 && result == Err(Stop::CostLimit));
            self.next_width =
                (!is_last_beam).then(|| SECOND_WIDTH.max(width.saturating_mul(WIDENING)));
        } else if failure.is_some() && pass.max_cost > bound {
            self.proof_effort += effort;
            self.may_skip = false;
        } else {
            self.proof_effort += effort;
            // A pass that does not raise the bound has reached a goal. Even if the rules rejected
            // that goal's moves, repeating the pass would find nothing new.
            let is_last_proof = self.known.bound == bound;
            self.proof_failure = failure.or(is_last_proof.then_some(Stop::Incomplete));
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
