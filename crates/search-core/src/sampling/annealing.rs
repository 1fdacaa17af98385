//! Simulated annealing.

use rand::RngExt;

use super::Random;
use crate::observer::tell;
use crate::{Meter, Observer, Outcome};

/// A cooling passes through this many temperatures. Changing in stages means that the powers are
/// computed, and [`Landscape::cool`] is called, once for a stage and not for each proposal.
const STAGES: u64 = 64;

/// A state that can be changed a little at a time, and whose energy is to be made low.
pub trait Landscape {
    /// What is kept of the best state.
    type Solution;

    /// The energy of the present state.
    fn energy(&self) -> f64;

    /// Picks a random change without making it, and returns the energy that it would lead to.
    ///
    /// The change will be accepted only if that is at most `ceiling`, so the work may be given up,
    /// with `None`, as soon as it is known to be more.
    fn propose(&mut self, ceiling: f64, random: &mut Random) -> Option<f64>;

    /// Makes the change that was last proposed.
    fn accept(&mut self);

    /// A copy of the present state.
    fn solution(&self) -> Self::Solution;

    /// Called at each new temperature, with the share of the cooling that is done. It is the place
    /// to shorten steps or stiffen a penalty. Return `true` if energies have changed their meaning,
    /// and the states seen so far will be forgotten.
    fn cool(&mut self, _progress: f64, _temperature: f64) -> bool {
        false
    }
}

/// Simulated annealing: takes every change for the better, and one for the worse with a chance
/// that falls with the temperature. Each proposal counts as a node expanded, and each one that is
/// taken as a node generated.
///
/// ```
/// use search_core::Budget;
/// use search_core::sampling::rand::{RngExt, SeedableRng};
/// use search_core::sampling::{Annealer, Landscape, Random};
///
/// /// A valley with a dip at every multiple of 5, and the deepest at 0.
/// struct Valley { at: i32, next: i32 }
/// let mut valley = Valley { at: 95, next: 0 };
/// fn height(x: i32) -> f64 { f64::from(x.abs() + if x % 5 == 0 { 0 } else { 8 }) }
///
/// impl Landscape for Valley {
///     type Solution = i32;
///     fn energy(&self) -> f64 { height(self.at) }
///     fn propose(&mut self, _ceiling: f64, random: &mut Random) -> Option<f64> {
///         self.next = self.at + random.random_range(-2..=2);
///         Some(height(self.next))
///     }
///     fn accept(&mut self) { self.at = self.next; }
///     fn solution(&self) -> i32 { self.at }
/// }
///
/// let (mut random, mut meter) = (Random::seed_from_u64(1), Budget::unlimited().start());
/// let outcome = Annealer::new(10.0, 0.1, 20_000).run(&mut valley, &mut random, &mut meter);
/// assert_eq!(outcome.solution(), Some(&0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Annealer {
    hot: f64,
    cold: f64,
    steps: u64,
}

impl Annealer {
    /// Cools geometrically from `hot` to `cold` over `steps` proposals. A temperature is the rise
    /// in energy that is accepted about one time in three; at zero, no rise is.
    pub fn new(hot: f64, cold: f64, steps: u64) -> Self {
        Self {
            hot: hot.max(f64::MIN_POSITIVE),
            cold: cold.max(f64::MIN_POSITIVE),
            steps,
        }
    }

    /// Cools once from the landscape's present state, and returns the lowest state seen. To
    /// restart, call it again with the same meter.
    ///
    /// The outcome is always solved; its [`stop`](Outcome::stop) tells if the budget ran out.
    pub fn run<L: Landscape>(
        &self,
        landscape: &mut L,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Outcome<L::Solution, f64> {
        self.run_observed(landscape, random, meter, ())
    }

    /// As [`run`](Self::run), showing `observer` the landscape and its energy before each proposal.
    pub fn run_observed<L: Landscape>(
        &self,
        landscape: &mut L,
        random: &mut Random,
        meter: &mut Meter,
        mut observer: impl Observer<L, f64>,
    ) -> Outcome<L::Solution, f64> {
        let mut best = (landscape.solution(), landscape.energy());
        let cooling = (0..STAGES).try_for_each(|stage| {
            let progress = stage as f64 / (STAGES - 1) as f64;
            let temperature = libm::pow(self.hot, 1.0 - progress) * libm::pow(self.cold, progress);
            if landscape.cool(progress, temperature) {
                best = (landscape.solution(), landscape.energy());
            }
            let mut energy = landscape.energy();
            for _ in 0..self.steps / STAGES + u64::from(stage < self.steps % STAGES) {
                meter.expand()?;
                tell(&mut observer, landscape, energy);
                // The Metropolis rule, with its random number drawn first: a rise of `d` is below
                // this ceiling with probability `exp(-d / temperature)`.
                let ceiling =
                    energy - temperature * f64::from(libm::logf(1.0 - random.random::<f32>()));
                let proposed = landscape.propose(ceiling, random);
                if let Some(next) = proposed.filter(|&next| next <= ceiling) {
                    landscape.accept();
                    meter.generate(1);
                    energy = next;
                    if energy < best.1 {
                        best = (landscape.solution(), energy);
                    }
                }
            }
            Ok(())
        });
        Outcome::solved(best.0, best.1, f64::MIN, meter.stats()).cut_short(cooling.err())
    }
}
