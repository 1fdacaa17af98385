//! Watching a search, state by state.

mod trace;
mod watch;

use std::sync::{Arc, Mutex, PoisonError};

pub use trace::Trace;
pub use watch::Watch;

/// Is told what a search does, for traces and animations. Every method does nothing by default,
/// and the observer `()` compiles to nothing.
///
/// [`Trace`] is one ready made. For a progress bar,
/// [`Budget::on_progress`](crate::Budget::on_progress) is enough. An observer may be behind a `&mut`
/// or a `Box`; or an `Arc<Mutex<_>>`, for another thread to read.
///
/// ```
/// use search_core::{Observer, search};
///
/// /// The states in the order that they were expanded.
/// struct Log(Vec<i32>);
///
/// impl Observer<i32> for Log {
///     fn expanded(&mut self, state: &i32, _cost: u32) {
///         self.0.push(*state);
///     }
/// }
///
/// let mut log = Log(Vec::new());
/// let _ = search(0, |&n| [(n + 1, 1)], |&n| n == 3).observe(&mut log).run()?;
/// assert_eq!(log.0, [0, 1, 2]);
/// # Ok::<(), search_core::SearchError>(())
/// ```
#[expect(unused_variables, reason = "the names document the arguments")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an observer of the state `{S}` and the cost `{C}`",
    note = "an observer changes as it watches, so pass `&mut observer`, a `Box` or an `Arc<Mutex<_>>`",
    note = "`Observer<S>` is for `u32` costs; for others, implement `Observer<S, C>`"
)]
pub trait Observer<S: ?Sized, C = u32> {
    /// Asked once for each expansion, which is [reported](Self::expanded) only if the answer is
    /// yes. So a solver that packs its states unpacks only those that are wanted.
    #[inline]
    fn wants_next(&mut self) -> bool {
        true
    }

    /// The successors of `state`, which was reached at `cost`, are about to be listed.
    fn expanded(&mut self, state: &S, cost: C) {}

    /// `state` was listed as a successor, at `cost` from the start. Only a
    /// [`Search`](crate::Search) and a [layered](crate::layered) one tell of these.
    fn generated(&mut self, state: &S, cost: C) {}

    /// A solution was found that costs less than any before it. `state` is its goal, or for a
    /// bidirectional search, where its halves meet.
    fn solved(&mut self, state: &S, cost: C) {}
}

impl<S: ?Sized, C> Observer<S, C> for () {
    #[inline]
    fn wants_next(&mut self) -> bool {
        false
    }
}

macro_rules! observer_behind {
    ($pointer:ty, |$this:ident| $observer:expr) => {
        impl<S: ?Sized, C, O: Observer<S, C> + ?Sized> Observer<S, C> for $pointer {
            fn wants_next(&mut $this) -> bool {
                $observer.wants_next()
            }

            fn expanded(&mut $this, state: &S, cost: C) {
                $observer.expanded(state, cost);
            }

            fn generated(&mut $this, state: &S, cost: C) {
                $observer.generated(state, cost);
            }

            fn solved(&mut $this, state: &S, cost: C) {
                $observer.solved(state, cost);
            }
        }
    };
}

observer_behind!(&mut O, |self| **self);
observer_behind!(Box<O>, |self| **self);
observer_behind!(Arc<Mutex<O>>, |self| self
    .lock()
    .unwrap_or_else(PoisonError::into_inner));

/// Reports an expansion, if it is wanted.
#[inline(always)]
pub(crate) fn tell<S: ?Sized, C>(
    observer: &mut (impl Observer<S, C> + ?Sized),
    state: &S,
    cost: C,
) {
    if observer.wants_next() {
        observer.expanded(state, cost);
    }
}
