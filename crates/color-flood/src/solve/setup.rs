//! Keeping to the budget before the search begins.

use search_core::{Meter, Stop};

/// Up to this many cells, the graph and the greedy answer take a few milliseconds and megabytes, and
/// are made whatever the budget.
const SMALL_CELLS: usize = 1 << 15;
/// The budget is looked at after this many steps of a loop.
const STRIDE: usize = 1 << 14;

/// The meter, for work that grows with the board and is not nodes.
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

    /// Step `number` of a loop, during which `bytes` are in use.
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

    /// `vec![value; length]`, while `held` other bytes are in use.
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
