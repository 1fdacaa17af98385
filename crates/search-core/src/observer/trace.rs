//! A sample of what a search explored.

use super::Observer;

/// An [`Observer`] that keeps an evenly spread sample of the expanded states, however many there
/// are. When it is full, it drops every other state and samples half as often.
///
/// ```
/// use search_core::{Trace, search};
///
/// let mut trace = Trace::new(4);
/// let _ = search(0, |&n| [(n + 10, 1)], |&n| n == 1000).observe(&mut trace).run()?;
/// assert!(trace.states().eq([(0, &0), (32, &320), (64, &640), (96, &960)]));
/// # Ok::<(), search_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trace<S> {
    /// The expansions whose ordinals are multiples of `stride`.
    states: Vec<S>,
    capacity: usize,
    /// A power of two.
    stride: u64,
    expansions: u64,
}

impl<S> Trace<S> {
    /// Keeps at most `capacity` states, and of a search that has so many, at least half of that.
    pub fn new(capacity: usize) -> Self {
        Self {
            states: Vec::new(),
            capacity,
            stride: 1,
            expansions: 0,
        }
    }

    /// The states kept, in order, each after the number of expansions that came before it.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = (u64, &S)> + ExactSizeIterator {
        let states = self.states.iter().enumerate();
        states.map(|(index, state)| (index as u64 * self.stride, state))
    }

    /// Whether the latest expansion is the next of the sample.
    fn is_due(&self) -> bool {
        self.expansions == self.states.len() as u64 * self.stride + 1
    }
}

impl<S: Clone, C> Observer<S, C> for Trace<S> {
    #[inline]
    fn wants_next(&mut self) -> bool {
        self.expansions += 1;
        if self.is_due() && self.states.len() == self.capacity {
            let mut is_kept = false;
            self.states.retain(|_| {
                is_kept = !is_kept;
                is_kept
            });
            self.stride *= 2;
        }
        self.is_due() && self.states.len() < self.capacity
    }

    fn expanded(&mut self, state: &S, _cost: C) {
        // An observer that holds this one may pass on states that only it asked for.
        if self.is_due() && self.states.len() < self.capacity {
            self.states.push(state.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::observer::tell;

    #[test]
    fn the_sample_is_even_and_bounded() {
        for capacity in 0..12 {
            let mut trace = Trace::new(capacity);
            for count in 1..200_u64 {
                tell(&mut trace, &(count - 1), ());
                let (kept, stride) = (trace.states().len(), trace.stride);
                assert!(trace.states().all(|(ordinal, &state)| ordinal == state));
                assert!(kept <= capacity && 2 * kept >= capacity.min(count as usize));
                assert!(capacity == 0 || kept as u64 == count.div_ceil(stride));
            }
        }
    }
}
