//! Keeping to the budget before the search begins.

use search_core::{Meter, Stop};

/// Up to this many cells, the graph and the greedy answer take a few milliseconds and megabytes, and
/// are made whatever the budget.
const SMALL_CELLS: usize = 1 << 15;
/// The budget is checked after this many steps of a loop, as reading the clock costs more than a
/// step.
const STRIDE: usize = 1 << 14;

/// Checks time and memory during work that grows with the board but expands no nodes. On a small
/// board it holds no meter, and never stops the work.
pub(crate) struct Setup<'a>(Option<&'a mut Meter>);

impl<'a> Setup<'a> {
    pub(crate) fn new(cells: usize, meter: &'a mut Meter) -> Self {
        Self((cells > SMALL_CELLS).then_some(meter))
    }

    pub(super) fn is_metered(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn poll(&mut self) -> Result<(), Stop> {
        self.0.as_mut().map_or(Ok(()), |meter| meter.poll())
    }

    /// Call this in each step of a loop, with the step's `number`. Now and then it checks the
    /// budget, and asks `bytes` for the memory in use.
    #[inline]
    pub(crate) fn step(
        &mut self,
        number: usize,
        bytes: impl FnOnce() -> usize,
    ) -> Result<(), Stop> {
        match &mut self.0 {
            Some(meter) if number.is_multiple_of(STRIDE) => meter.poll().and(meter.hold(bytes())),
            _ => Ok(()),
        }
    }

    /// `vec![value; length]`, filled in pieces so that the budget is checked. `held` is the other
    /// memory in use.
    pub(super) fn filled<T: Clone>(
        &mut self,
        value: T,
        length: usize,
        held: usize,
    ) -> Result<Vec<T>, Stop> {
        let mut items = Vec::with_capacity(length);
        for start in (0..length).step_by(STRIDE) {
            self.step(start, || held + length * size_of::<T>())?;
            items.resize(length.min(start + STRIDE), value.clone());
        }
        Ok(items)
    }
}
