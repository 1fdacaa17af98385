//! The loop over layers.

use super::candidates::Candidates;
use super::{Goals, Layered, Layers, NodeId, Sieve, Sink};
use crate::bits::Lanes;
use crate::observer::tell;
use crate::{Meter, Observer, Outcome, Stop};

/// Children are bounded when at least this many are waiting. It is a little under the size of a
/// bit-sliced batch, so that the last parent's children seldom spill into a second one.
const BATCH: usize = Lanes::COUNT - 16;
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
    /// the outcome has a [`stop`](Outcome::stop).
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
        sieve.reset();
        Pass {
            settings: self,
            state_bytes: size_of::<P::State>() + problem.heap_bytes(),
            problem,
            sieve,
            meter,
            observer,
            layers: Layers::new(),
            sink: Sink::new(),
            candidates: Candidates::new(),
            goals: Candidates::new(),
            bounds: Vec::new(),
            keys: Vec::new(),
            sift_at: 0,
            least_root_bound: u32::MAX,
            first_overflow: None,
            hit_cost_limit: false,
        }
        .run()
    }
}

/// One search in progress. A child goes from `sink` to `candidates` if it passes the bound, and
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
    /// The children that wait to be bounded.
    sink: Sink<P::State, P::Step>,
    candidates: Candidates<P::State, P::Step>,
    /// The goals of the layer that is being made. Once there is one, other children are dropped.
    goals: Candidates<P::State, P::Step>,
    /// Scratch space, with an entry for each child in `sink`.
    bounds: Vec<u32>,
    keys: Vec<i64>,
    /// The number of candidates at which to sift them before the layer is complete.
    sift_at: usize,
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
            let (goals, links) = self.goals.into_layer();
            self.observer.solved(&goals[0], cost);
            let mut layers = self.layers;
            layers.push(goals, links, P::KEEP_ALL);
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
            self.sink.parent = NodeId::new(0, number);
            self.sink.add(root, None);
        }
        loop {
            self.flush()?;
            if self.goals.len() > 0 {
                return self.sift_goals();
            }
            self.sift_candidates()?;
            self.sieve.commit();
            let (states, links) =
                std::mem::replace(&mut self.candidates, Candidates::new()).into_layer();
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
        for index in 0..self.layers.layer(cost).len() {
            if self.goals.len() > 0 && !self.settings.every_goal {
                break;
            }
            if let Err(stop) = self.meter.expand() {
                self.take_goals();
                return Err(stop);
            }
            tell(&mut self.observer, &self.layers.layer(cost)[index], cost);
            self.sink.parent = NodeId::new(cost, index);
            self.problem
                .expand(&self.layers, self.sink.parent, &mut self.sink);
            if self.sink.states.len() >= BATCH {
                self.flush()?;
            }
        }
        Ok(())
    }

    /// Reports the waiting children to the meter and the observer. If this layer has a goal, it
    /// moves the goals among them to `goals` and drops the others.
    fn take_goals(&mut self) {
        self.meter.generate(self.sink.states.len() as u64);
        for state in &self.sink.states {
            self.observer.generated(state, self.layers.len());
        }
        let problem = &*self.problem;
        if self.goals.len() > 0 || self.sink.states.iter().any(|state| problem.is_goal(state)) {
            self.sink.retain(|_, state| problem.is_goal(state));
            self.keys.clear();
            self.keys.resize(self.sink.states.len(), 0);
            self.goals.take_from(&mut self.sink, &self.keys);
        }
    }

    /// Bounds the waiting children, and makes candidates of those that pass.
    fn flush(&mut self) -> Result<(), Stop> {
        self.take_goals();
        if !self.sink.states.is_empty() {
            self.bound_batch();
            self.assign_keys();
            self.candidates.take_from(&mut self.sink, &self.keys);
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
        } else if self.candidates.len() >= self.sift_at {
            self.sift_candidates()?;
            self.plan_early_sift();
        }
        Ok(())
    }

    /// Drops the children whose bound is too high, and leaves the others' bounds in `keys`.
    fn bound_batch(&mut self) {
        let (left, count) = (self.left(), self.sink.states.len());
        self.bounds.clear();
        self.bounds.resize(count, 0);
        self.problem
            .bound(&self.sink.states, left, &mut self.bounds);
        if self.layers.is_empty() {
            self.least_root_bound = self.bounds.iter().copied().min().unwrap_or(0);
        }
        self.sink.retain(|index, _| self.bounds[index] <= left);
        self.hit_cost_limit |= self.sink.states.len() < count;
        self.keys.resize(count, 0);
        // As in `retain`, every bound is written, to avoid a branch.
        let mut passed = 0;
        for &bound in &self.bounds {
            self.keys[passed] = i64::from(bound);
            passed += usize::from(bound <= left);
        }
        self.keys.truncate(passed);
    }

    /// Sets the order of sifting: by rank in a beam, and otherwise the strongest state first.
    fn assign_keys(&mut self) {
        if self.settings.width.is_some() {
            self.problem.rank(&self.sink.states, &mut self.keys);
        } else {
            for (key, state) in self.keys.iter_mut().zip(&self.sink.states) {
                *key = -i64::from(self.sieve.strength(state));
            }
        }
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
        let waiting = self.candidates.len() + self.goals.len();
        self.layers.bytes(self.state_bytes) + waiting * self.candidate_bytes()
    }
}
