//! The loop over layers.

use std::ops::Range;

use super::batch::{BATCH, Batch};
use super::candidates::Candidates;
use super::round::{Piece, Round};
use super::{Goals, Layered, Layers, NodeId, Sieve};
use crate::bits::Lanes;
use crate::observer::tell;
use crate::{Meter, Observer, Outcome, Stop};

/// Parents are expanded in rounds of this many, each of which may be shared among threads.
const ROUND: usize = 32 * Lanes::COUNT;
/// A round is worth sharing if it has this many parents, or several batches of this many bytes.
const LARGE_ROUND: usize = 4 * Lanes::COUNT;
const LARGE_ROUND_BYTES: usize = 128 << 10;
/// The children that one thread's batch and its copy of the problem are taken to hold.
const STATES_PER_THREAD: usize = 16 * Lanes::COUNT;
/// A beam sifts its candidates early when it has this many times its width, so that its memory
/// stays in proportion to the width.
const CANDIDATES_PER_WIDTH: usize = 64;
/// Keeps a candidate's index well within 32 bits.
const MOST_CANDIDATES: usize = 1 << 30;

/// The settings of one pass over the layers. See the [module's example](super).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct LayeredSearch {
    width: Option<usize>,
    max_cost: u32,
    every_goal: bool,
}

impl LayeredSearch {
    /// Drops only the states that are too costly or redundant, so that what it finds is optimal.
    pub fn exhaustive() -> Self {
        Self {
            width: None,
            max_cost: u32::MAX - 1,
            every_goal: false,
        }
    }

    /// Keeps the `width` states of lowest [rank](Layered::rank) in each layer. If no layer is ever
    /// that full, it proves as much as an exhaustive search.
    pub fn beam(width: usize) -> Self {
        Self {
            width: Some(width.max(1)),
            ..Self::exhaustive()
        }
    }

    /// Looks only for solutions that cost at most `limit`. If there is none, the search stops with
    /// [`Stop::CostLimit`] and a lower bound above the limit.
    pub fn max_cost(mut self, limit: u32) -> Self {
        self.max_cost = limit.min(u32::MAX - 1);
        self
    }

    /// Finishes the first layer that has a goal, to find its other goals. The list is whole unless
    /// the outcome has a [`stop`](Outcome::stop), which is [`Stop::Incomplete`] if a beam overflowed.
    pub fn every_goal(mut self) -> Self {
        self.every_goal = true;
        self
    }

    /// Searches `problem`, dropping the states that `sieve` finds redundant.
    pub fn run<P: Layered>(
        self,
        problem: &mut P,
        sieve: &mut impl Sieve<P::State>,
        meter: &mut Meter,
    ) -> Outcome<Goals<P::State, P::Step>> {
        self.run_observed(problem, sieve, meter, ())
    }

    /// As [`run`](Self::run), telling `observer` of each state.
    pub fn run_observed<P: Layered>(
        self,
        problem: &mut P,
        sieve: &mut impl Sieve<P::State>,
        meter: &mut Meter,
        observer: impl Observer<P::State>,
    ) -> Outcome<Goals<P::State, P::Step>> {
        self.run_with(problem, sieve, meter, observer, None)
    }

    /// As [`run_observed`](Self::run_observed), and with the same outcome, but sharing large layers
    /// among the budget's [threads](crate::Budget::thread_limit).
    ///
    /// Each thread has a clone of the problem, made after [`begin_layer`](Layered::begin_layer). It
    /// expands runs of parents that start at multiples of 512, and some may be expanded twice. So a
    /// state's bound and rank must not depend on the others in its batch. The
    /// observer is not told of the children that the threads generate.
    pub fn run_shared<P, V>(
        self,
        problem: &mut P,
        sieve: &mut V,
        meter: &mut Meter,
        observer: impl Observer<P::State>,
    ) -> Outcome<Goals<P::State, P::Step>>
    where
        P: Layered<State: Send + Sync, Step: Send + Sync> + Clone + Sync,
        V: Sieve<P::State> + Sync,
    {
        let has_threads = cfg!(feature = "parallel") && meter.budget().thread_limit() > 1;
        let share: Share<P, V> = |round, meter| round.try_on_threads(meter);
        self.run_with(
            problem,
            sieve,
            meter,
            observer,
            has_threads.then_some(share),
        )
    }

    fn run_with<P: Layered, V: Sieve<P::State>>(
        self,
        problem: &mut P,
        sieve: &mut V,
        meter: &mut Meter,
        observer: impl Observer<P::State>,
        share: Option<Share<P, V>>,
    ) -> Outcome<Goals<P::State, P::Step>> {
        sieve.reset();
        Pass {
            settings: self,
            state_bytes: size_of::<P::State>() + problem.heap_bytes(),
            problem,
            sieve,
            meter,
            observer,
            layers: Layers::new(),
            share,
            batch: Batch::new(self.width.is_some()),
            candidates: Candidates::new(),
            goals: Candidates::new(),
            sift_at: 0,
            leeway: 0,
            least_root_bound: u32::MAX,
            first_overflow: None,
            hit_cost_limit: false,
        }
        .run()
    }
}

/// [`Round::try_on_threads`], which only some problems allow.
type Share<P, V> = fn(&Round<'_, P, V>, &mut Meter) -> Option<Vec<Piece<P>>>;

/// One search in progress. A child goes from `batch` to `candidates` if it passes the bound, and
/// from there to `layers` if the sieve admits it.
struct Pass<'a, P: Layered, V, O> {
    settings: LayeredSearch,
    /// The memory of one state, with what it holds on the heap.
    state_bytes: usize,
    problem: &'a mut P,
    sieve: &'a mut V,
    meter: &'a mut Meter,
    observer: O,
    layers: Layers<P::State, P::Step>,
    share: Option<Share<P, V>>,
    batch: Batch<P>,
    candidates: Candidates<P::State, P::Step>,
    /// The goals of the layer that is being made. Once there is one, other children are dropped.
    goals: Candidates<P::State, P::Step>,
    /// The number of candidates at which to sift them before the layer is complete.
    sift_at: usize,
    /// So many more are allowed within a large round, so that most are not interrupted.
    leeway: usize,
    /// The least bound of any root, which is a lower bound for the whole problem.
    least_root_bound: u32,
    /// The first layer that did not fit in the beam.
    first_overflow: Option<u32>,
    /// Whether the cost limit dropped any state. If not, running out of states proves that there is
    /// no solution.
    hit_cost_limit: bool,
}

impl<P: Layered, V: Sieve<P::State>, O: Observer<P::State>> Pass<'_, P, V, O> {
    fn run(mut self) -> Outcome<Goals<P::State, P::Step>> {
        let stop = self.make_layers().err();
        let cost = self.layers.len();
        // No layer before this one had a goal. But after a layer that overflowed the beam, only the
        // absence of a goal up to that layer is proven.
        let mut lower_bound = self
            .first_overflow
            .map_or(cost, |layer| cost.min(layer + 1));
        if cost > 0 {
            lower_bound = lower_bound.max(self.least_root_bound.min(self.settings.max_cost + 1));
        }
        let stats = self.meter.stats();
        if self.goals.len() > 0 {
            let (goals, links) = self.goals.take_layer();
            self.observer.solved(&goals[0], cost);
            let mut layers = self.layers;
            layers.push(goals, links, P::KEEP_ALL);
            let may_lack_goals =
                self.settings.every_goal && self.first_overflow.is_some_and(|layer| layer < cost);
            let stop = stop.or(may_lack_goals.then_some(Stop::Incomplete));
            return Outcome::solved(Goals { layers }, cost, lower_bound, stats).cut_short(stop);
        }
        match stop {
            Some(stop) => Outcome::stopped(stop, None, lower_bound, stats),
            None if self.first_overflow.is_some() => {
                Outcome::stopped(Stop::Incomplete, None, lower_bound, stats)
            }
            None if self.hit_cost_limit => {
                Outcome::stopped(Stop::CostLimit, None, self.settings.max_cost + 1, stats)
            }
            None => Outcome::unsolvable(stats),
        }
    }

    /// Makes layers until one has a goal, or no further layer is possible.
    fn make_layers(&mut self) -> Result<(), Stop> {
        self.begin_layer()?;
        for (number, root) in self.problem.roots().into_iter().enumerate() {
            self.batch.sink.parent = NodeId::new(0, number);
            self.batch.sink.add(root, None);
        }
        loop {
            self.flush()?;
            if self.goals.len() > 0 {
                return self.sift_goals();
            }
            self.sift_candidates()?;
            self.sieve.commit();
            let (states, links) = self.candidates.take_layer();
            self.layers.push(states, links, P::KEEP_ALL);

            let parents = self.problem.parent_layers(self.layers.len());
            if parents
                .clone()
                .all(|cost| self.layers.layer(cost).is_empty())
            {
                return Ok(());
            }
            if self.layers.len() > self.settings.max_cost {
                self.hit_cost_limit = true;
                return Ok(());
            }
            self.begin_layer()?;
            for cost in parents.rev() {
                self.expand_layer(cost)?;
            }
        }
    }

    /// The moves that remain within the cost limit, for a state of the layer that is being made.
    fn left(&self) -> u32 {
        self.settings.max_cost - self.layers.len()
    }

    fn begin_layer(&mut self) -> Result<(), Stop> {
        self.plan_early_sift();
        self.problem
            .begin_layer(&self.layers, self.left(), self.meter)
    }

    fn expand_layer(&mut self, cost: u32) -> Result<(), Stop> {
        let count = self.layers.layer(cost).len();
        for start in (0..count).step_by(ROUND) {
            let parents = start..count.min(start + ROUND);
            let is_heavy = parents.len() > Lanes::COUNT
                && parents.len() * self.state_bytes >= LARGE_ROUND_BYTES;
            if parents.len() < LARGE_ROUND && !is_heavy {
                return self.expand_in_order(cost, parents);
            }
            // No child waits at either end of a large round, so that threads can take its place.
            self.flush()?;
            self.leeway = self.sift_at / 2;
            if !self.expand_on_threads(cost, parents.clone()) {
                self.expand_in_order(cost, parents)?;
            }
            self.leeway = 0;
            self.flush()?;
        }
        Ok(())
    }

    fn expand_in_order(&mut self, cost: u32, parents: Range<usize>) -> Result<(), Stop> {
        for index in parents {
            if self.goals.len() > 0 && !self.settings.every_goal {
                break;
            }
            if let Err(stop) = self.meter.expand() {
                self.take_goals();
                return Err(stop);
            }
            tell(&mut self.observer, &self.layers.layer(cost)[index], cost);
            let sink = &mut self.batch.sink;
            sink.parent = NodeId::new(cost, index);
            self.problem.expand(&self.layers, sink.parent, sink);
            if sink.states.len() >= BATCH {
                self.flush()?;
            }
        }
        Ok(())
    }

    /// Returns whether the threads did the round.
    fn expand_on_threads(&mut self, cost: u32, parents: Range<usize>) -> bool {
        let Some(share) = self.share.filter(|_| self.goals.len() == 0) else {
            return false;
        };
        // A new candidate is in memory twice, while it is moved from its piece.
        let free = (self.meter.memory_left()).saturating_sub(self.bytes() + self.sieve.bytes());
        let scratch = STATES_PER_THREAD * self.meter.budget().thread_limit();
        let fitting = (free / self.candidate_bytes()).saturating_sub(scratch) / 2;
        let round = Round {
            problem: &*self.problem,
            sieve: &*self.sieve,
            layers: &self.layers,
            cost,
            parents: parents.clone(),
            is_beam: self.settings.width.is_some(),
            left: self.left(),
            room: fitting.min((self.sift_at + self.leeway).saturating_sub(self.candidates.len())),
        };
        let Some(pieces) = (round.room > 0)
            .then(|| share(&round, self.meter))
            .flatten()
        else {
            return false;
        };
        for (candidates, has_dropped) in pieces {
            self.candidates.append(candidates);
            self.hit_cost_limit |= has_dropped;
        }
        for state in &self.layers.layer(cost)[parents] {
            tell(&mut self.observer, state, cost);
        }
        true
    }

    /// Reports the waiting children to the meter and the observer. If this layer has a goal, it
    /// moves the goals among them to `goals` and drops the others.
    fn take_goals(&mut self) {
        let (problem, sink) = (&*self.problem, &mut self.batch.sink);
        self.meter.generate(sink.states.len() as u64);
        for state in &sink.states {
            self.observer.generated(state, self.layers.len());
        }
        if self.goals.len() > 0 || sink.states.iter().any(|state| problem.is_goal(state)) {
            sink.retain(|_, state| problem.is_goal(state));
            let keys = vec![0; sink.states.len()];
            self.goals.take_from(sink, &keys);
        }
    }

    /// Bounds the waiting children, and makes candidates of those that pass.
    fn flush(&mut self) -> Result<(), Stop> {
        self.take_goals();
        let (left, judges) = (self.left(), (&mut *self.problem, &*self.sieve));
        self.hit_cost_limit |= self.batch.pass_on(judges, left, &mut self.candidates);
        if self.layers.is_empty()
            && let Some(&least) = self.batch.bounds.iter().min()
        {
            self.least_root_bound = least;
        }
        // The answer is in hand, so it is returned even if the budget has just run out.
        if self.goals.len() > 0 && !self.settings.every_goal {
            return Ok(());
        }
        self.meter.poll()?;
        self.meter.hold(self.bytes() + self.sieve.bytes())?;
        if self.goals.len() >= self.sift_at {
            self.sift_goals()?;
            self.plan_early_sift();
        } else if self.candidates.len() >= self.sift_at + self.leeway {
            self.sift_candidates()?;
            self.plan_early_sift();
        }
        Ok(())
    }

    /// Sets `sift_at`. Sifting early repeats work, so an exhaustive search does it only when the
    /// candidates fill a quarter of the free memory. Their number must at least double between two
    /// sifts, which keeps the repeated work in proportion.
    fn plan_early_sift(&mut self) {
        let affordable = self.meter.memory_left() / 4 / self.candidate_bytes();
        let wanted = match self.settings.width {
            Some(width) => width.saturating_mul(CANDIDATES_PER_WIDTH),
            None => MOST_CANDIDATES,
        };
        let present = self.candidates.len().max(self.goals.len());
        self.sift_at = wanted
            .min(affordable)
            .max(2 * present)
            .clamp(BATCH, MOST_CANDIDATES);
    }

    fn sift_candidates(&mut self) -> Result<(), Stop> {
        let width = self.settings.width.unwrap_or(usize::MAX);
        let memory = (self.bytes(), self.state_bytes);
        if self
            .candidates
            .sift(self.sieve, width, memory, self.meter)?
        {
            self.first_overflow.get_or_insert(self.layers.len());
        }
        if self.candidates.len() >= MOST_CANDIDATES {
            return Err(Stop::MemoryLimit);
        }
        Ok(())
    }

    /// Drops redundant goals, if more than the first are wanted.
    fn sift_goals(&mut self) -> Result<(), Stop> {
        if self.settings.every_goal {
            let memory = (self.bytes(), self.state_bytes);
            self.goals
                .sift(self.sieve, usize::MAX, memory, self.meter)?;
        }
        Ok(())
    }

    fn candidate_bytes(&self) -> usize {
        self.state_bytes + Candidates::<P::State, P::Step>::OVERHEAD
    }

    fn bytes(&self) -> usize {
        let waiting = self.candidates.room() + self.goals.room();
        self.layers.bytes(self.state_bytes) + waiting * self.candidate_bytes()
    }
}
