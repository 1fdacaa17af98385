//! Judging moves by random play.

use rand::{RngExt, SeedableRng};

use super::Random;
use crate::cost::Arithmetic;
use crate::problem::each_successor;
use crate::{Heuristic, Meter, Problem, Stop};

/// What a rollout picks a successor by, lowest first: its estimate (0 for a random move), and then
/// a random number to break ties.
type Rank = (f64, u64);

/// Scores each move from a state by the mean result of some random games, the *rollouts*.
///
/// A rollout mostly takes a successor with the lowest estimate, and otherwise any. Its result is the
/// least, along its way, of the cost so far plus the weighted estimate. It ends at a goal.
///
/// ```
/// use search_core::sampling::MonteCarlo;
/// use search_core::{Budget, Guarantee, heuristic::Estimate, search};
///
/// let line = search(0, |&n: &i32| [('-', n - 1, 1), ('+', n + 1, 1)], |&n| n == 5);
/// let distance = Estimate::new(Guarantee::None, |&n: &i32| n.abs_diff(5));
/// let scores = MonteCarlo::new().scores(line.problem(), &distance, &0, &mut Budget::unlimited().start())?;
/// assert!(scores[1].1 < scores[0].1, "'+' is the better move");
/// # Ok::<(), search_core::Stop>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct MonteCarlo {
    rollouts: u32,
    depth: u32,
    wander: f64,
    weight: f64,
    seed: u64,
}

impl Default for MonteCarlo {
    fn default() -> Self {
        Self {
            rollouts: 15,
            depth: 40,
            wander: 0.25,
            weight: 2.0,
            seed: 0,
        }
    }
}

impl MonteCarlo {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the rollouts for each move: at least 1, and 15 by default.
    pub fn rollouts(mut self, rollouts: u32) -> Self {
        self.rollouts = rollouts.max(1);
        self
    }

    /// Sets the most moves in a rollout: 40 by default.
    pub fn depth(mut self, depth: u32) -> Self {
        self.depth = depth;
        self
    }

    /// Sets the chance that a rollout's move is any at all: 0.25 by default, and 1 for pure chance.
    pub fn wander(mut self, chance: f64) -> Self {
        self.wander = chance;
        self
    }

    /// Sets what a unit of the estimate counts for: 2 by default. At 1, an estimate that is a lower
    /// bound would never reward a rollout for going on.
    pub fn weight(mut self, weight: f64) -> Self {
        self.weight = weight;
        self
    }

    /// Sets the seed of the random choices.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Each move from `state`, with its mean result: the lower, the better. If the budget ends, the
    /// means are of the rounds that were finished for every move.
    ///
    /// # Errors
    /// If the budget ends before each move has had one rollout. A problem that
    /// [fails](Problem::has_failed) ends the rollouts in the same way, as [`Stop::Incomplete`].
    pub fn scores<P: Problem>(
        &self,
        problem: &P,
        heuristic: &impl Heuristic<P::State, P::Cost>,
        state: &P::State,
        meter: &mut Meter,
    ) -> Result<Vec<(P::Move, f64)>, Stop> {
        let mut children = Vec::new();
        each_successor(problem, state, |step, next, cost| {
            children.push((step, next, cost.to_float()));
        })
        .or(Err(Stop::Incomplete))?;
        let (mut rng, mut means) = (Random::seed_from_u64(self.seed), vec![0.0; children.len()]);
        for round in 1..=self.rollouts {
            let play = |(_, next, cost): &(_, P::State, f64)| {
                Ok(cost + self.rollout(problem, heuristic, next, &mut rng, meter)?)
            };
            match children
                .iter()
                .map(play)
                .collect::<Result<Vec<f64>, Stop>>()
            {
                Ok(results) => {
                    let pairs = means.iter_mut().zip(results);
                    pairs.for_each(|(mean, result)| *mean += (result - *mean) / f64::from(round));
                }
                Err(stop) if round == 1 => return Err(stop),
                Err(_) => break,
            }
        }
        Ok(children
            .into_iter()
            .map(|(step, ..)| step)
            .zip(means)
            .collect())
    }

    fn rollout<P: Problem>(
        &self,
        problem: &P,
        heuristic: &impl Heuristic<P::State, P::Cost>,
        start: &P::State,
        rng: &mut Random,
        meter: &mut Meter,
    ) -> Result<f64, Stop> {
        let (mut state, mut spent) = (start.clone(), 0.0);
        let mut best = self.weight * heuristic.estimate(start).to_float();
        for _ in 0..self.depth {
            if problem.is_goal(&state) {
                return Ok(best.min(spent));
            }
            meter.expand()?;
            let is_wandering = rng.random::<f64>() < self.wander;
            let mut chosen: Option<(Rank, P::State, f64, f64)> = None;
            each_successor(problem, &state, |_, next, cost| {
                meter.generate(1);
                let estimate = heuristic.estimate(&next).to_float();
                let rank = (if is_wandering { 0.0 } else { estimate }, rng.random());
                if chosen.as_ref().is_none_or(|(least, ..)| rank < *least) {
                    chosen = Some((rank, next, cost.to_float(), estimate));
                }
            })
            .or(Err(Stop::Incomplete))?;
            let Some((_, next, cost, estimate)) = chosen else {
                break;
            };
            (state, spent) = (next, spent + cost);
            best = best.min(spent + self.weight * estimate);
        }
        Ok(best)
    }
}
