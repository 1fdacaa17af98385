//! Children on their way from their parents to the candidates.

use super::candidates::Candidates;
use super::{Layered, Sieve, Sink};
use crate::bits::Lanes;

/// Children are bounded when at least this many are waiting. It is a little under the size of a
/// bit-sliced batch, so that the last parent's children seldom spill into a second one.
pub(super) const BATCH: usize = Lanes::COUNT - 16;

/// The children that wait to be bounded.
pub(super) struct Batch<P: Layered> {
    pub(super) sink: Sink<P::State, P::Step>,
    is_beam: bool,
    /// The bound of each child of the last batch.
    pub(super) bounds: Vec<u32>,
    /// Scratch space.
    keys: Vec<i64>,
}

impl<P: Layered> Batch<P> {
    pub(super) fn new(is_beam: bool) -> Self {
        Self {
            sink: Sink::new(),
            is_beam,
            bounds: Vec::new(),
            keys: Vec::new(),
        }
    }

    /// Makes candidates of the children that `left` moves may be enough for. Returns whether any other
    /// was dropped.
    #[inline(never)]
    pub(super) fn pass_on(
        &mut self,
        (problem, sieve): (&mut P, &impl Sieve<P::State>),
        left: u32,
        candidates: &mut Candidates<P::State, P::Step>,
    ) -> bool {
        let count = self.sink.states.len();
        self.bounds.clear();
        if count == 0 {
            return false;
        }
        self.bounds.resize(count, 0);
        problem.bound(&self.sink.states, left, &mut self.bounds);
        self.sink.retain(|index, _| self.bounds[index] <= left);
        self.keys.resize(count, 0);
        // As in `retain`, every bound is written, to avoid a branch.
        let mut passed = 0;
        for &bound in &self.bounds {
            self.keys[passed] = i64::from(bound);
            passed += usize::from(bound <= left);
        }
        self.keys.truncate(passed);
        // A beam sifts by rank, and an exhaustive search the strongest state first.
        if self.is_beam {
            problem.rank(&self.sink.states, &mut self.keys);
        } else {
            for (key, state) in self.keys.iter_mut().zip(&self.sink.states) {
                *key = -i64::from(sieve.strength(state));
            }
        }
        candidates.take_from(&mut self.sink, &self.keys);
        passed < count
    }
}
