//! IDA* and iterative deepening: depth-first searches, here called *walks*, under a threshold that
//! rises from one to the next.
//!
//! A walk keeps its own stack, so no depth overflows the thread's, and it can pause anywhere. Its
//! loop is compiled for each setting of two constants: `BY_DEPTH`, true for iterative deepening,
//! and `CHECKED`, true if repeated states are looked for.

mod copying;
mod threshold;
mod trail;
mod transpositions;
mod undoing;

use self::copying::CopyingWalk;
use self::undoing::UndoingWalk;
use crate::{InPlace, Problem};

/// How a [`Search`](crate::Search) goes depth-first: [`Copying`] or [`Undoing`].
pub trait Walk<P: Problem> {
    #[doc(hidden)]
    type Engine: sealed::Engine<P>;
}

/// Makes a new state for each successor. This works for every problem.
#[derive(Clone, Copy, Debug)]
pub struct Copying;

/// Makes and undoes moves on one state. See [`Search::in_place`](crate::Search::in_place).
#[derive(Clone, Copy, Debug)]
pub struct Undoing;

impl<P: Problem> Walk<P> for Copying {
    type Engine = CopyingWalk<P::State, P::Cost>;
}

impl<P: InPlace> Walk<P> for Undoing {
    type Engine = UndoingWalk<P>;
}

pub(super) mod sealed {
    use crate::path::algorithm::Settings;
    use crate::path::run::{Findings, Halt, Run};
    use crate::{Heuristic, Observer, Problem};

    pub trait Engine<P: Problem> {
        fn new(starts: Vec<P::State>) -> Self;

        fn advance<H, O>(&mut self, run: &mut Run<'_, P, H, O>) -> Result<(), Halt>
        where
            H: Heuristic<P::State, P::Cost>,
            O: Observer<P::State, P::Cost>;

        fn findings(
            &self,
            problem: &P,
            settings: &Settings<P::Cost>,
            admissible: bool,
        ) -> Findings<P::State, P::Cost>;
    }
}
