//! Watching a search, state by state.

/// Is told what a search does, for traces and animations. Every method does nothing by default,
/// and the observer `()` compiles to nothing.
///
/// For a progress bar, [`Budget::on_progress`](crate::Budget::on_progress) is enough.
///
/// ```
/// use search_core::Observer;
///
/// /// The states in the order that they were expanded.
/// struct Trace(Vec<(i32, i32)>);
///
/// impl Observer<(i32, i32)> for Trace {
///     fn expanded(&mut self, state: &(i32, i32), _cost: u32) {
///         self.0.push(*state);
///     }
/// }
/// ```
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Observer<S: ?Sized, C = u32> {
    /// The successors of `state`, which was reached at `cost`, are about to be listed.
    fn expanded(&mut self, state: &S, cost: C) {}

    /// `state` was listed as a successor, at `cost` from the start.
    fn generated(&mut self, state: &S, cost: C) {}

    /// A solution was found that costs less than any before it.
    fn solved(&mut self, cost: C) {}
}

impl<S: ?Sized, C> Observer<S, C> for () {}

impl<S: ?Sized, C, O: Observer<S, C> + ?Sized> Observer<S, C> for &mut O {
    fn expanded(&mut self, state: &S, cost: C) {
        (**self).expanded(state, cost);
    }

    fn generated(&mut self, state: &S, cost: C) {
        (**self).generated(state, cost);
    }

    fn solved(&mut self, cost: C) {
        (**self).solved(cost);
    }
}
