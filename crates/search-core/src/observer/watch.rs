//! The solver's side of an observer.

use std::fmt;

use super::Observer;

/// An [`Observer`], or none, as a solver with several phases holds it.
///
/// Such a solver packs its states, in another way for each phase, and shows its users one plain
/// type `S`. A watch makes an `S` only when the observer wants it. It also hides the observer's
/// type, so the solver is compiled once, and unwatched it pays one test for each node.
///
/// ```
/// use search_core::{Trace, Watch, search};
///
/// let mut trace = Trace::new(100);
/// let mut watch = Watch::new(&mut trace);
/// let in_binary = watch.relay(|bits: &u8, cost: u32| (format!("{bits:03b}"), cost));
/// let _ = search(1, |&bits| [(bits << 1, 1)], |&bits| bits == 8).observe(in_binary).run()?;
/// assert!(trace.states().map(|(_, text)| text).eq(["001", "010", "100"]));
/// # Ok::<(), search_core::SearchError>(())
/// ```
pub struct Watch<'a, S, C = u32>(Option<&'a mut dyn Observer<S, C>>);

impl<'a, S, C> Watch<'a, S, C> {
    /// Tells `observer`.
    pub fn new(observer: &'a mut dyn Observer<S, C>) -> Self {
        Self(Some(observer))
    }

    /// Tells no one.
    pub fn none() -> Self {
        Self(None)
    }

    /// Reports an expansion in a loop of the solver's own. `unpack` gives the state and its cost.
    #[inline]
    pub fn expanded(&mut self, unpack: impl FnOnce() -> (S, C)) {
        if let Some(observer) = &mut self.0
            && observer.wants_next()
        {
            let (state, cost) = unpack();
            observer.expanded(&state, cost);
        }
    }

    /// Reports an answer that is better than any before it.
    pub fn solved(&mut self, unpack: impl FnOnce() -> S, cost: C) {
        if let Some(observer) = &mut self.0 {
            observer.solved(&unpack(), cost);
        }
    }

    /// An observer for one phase, which passes its expansions on through `unpack`. It passes on
    /// nothing else: a phase's goal need not be an answer, nor a better one.
    pub fn relay<I: ?Sized, D, F>(&mut self, unpack: F) -> impl Observer<I, D>
    where
        F: FnMut(&I, D) -> (S, C),
    {
        Relay {
            observer: self.0.as_deref_mut(),
            unpack,
        }
    }
}

impl<S, C> fmt::Debug for Watch<'_, S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}

struct Relay<'a, O: ?Sized, F> {
    observer: Option<&'a mut O>,
    unpack: F,
}

impl<I: ?Sized, D, S, C, O, F> Observer<I, D> for Relay<'_, O, F>
where
    O: Observer<S, C> + ?Sized,
    F: FnMut(&I, D) -> (S, C),
{
    #[inline(always)]
    fn wants_next(&mut self) -> bool {
        self.observer.as_deref_mut().is_some_and(O::wants_next)
    }

    #[cold]
    #[inline(never)]
    fn expanded(&mut self, state: &I, cost: D) {
        if let Some(observer) = &mut self.observer {
            let (state, cost) = (self.unpack)(state, cost);
            observer.expanded(&state, cost);
        }
    }
}
