//! Beam and exhaustive search, one layer of cost at a time.
//!
//! This is for tuned solvers of puzzles in which every move costs 1. It is a breadth-first search:
//! layer `n` holds the states that are `n` moves from the start. Each layer is made in three steps:
//!
//! 1. **Expand** the states of the layer before.
//! 2. **Bound** the children, and drop those that cannot reach a goal within the cost limit.
//! 3. **Sift** the rest through a [`Sieve`], which drops those that another makes redundant. A beam
//!    stops when it has kept enough.
//!
//! Working on whole layers allows what a [`Search`](crate::Search) does not: computing a bound for
//! a batch of states at once, dropping every state that a superset dominates, and building a state
//! from two earlier ones.
//!
//! The usual plan is a [beam](LayeredSearch::beam) for a good answer, then an
//! [exhaustive](LayeredSearch::exhaustive) pass with a cost limit one below it, which either
//! improves that answer or proves it.
//!
//! ```
//! use search_core::Budget;
//! use search_core::layered::{Distinct, Layered, LayeredSearch, Layers, NodeId, Sink};
//!
//! /// Get from 1 to a number by doubling and adding one.
//! struct Target(u32);
//!
//! impl Layered for Target {
//!     type State = u32;
//!     type Step = char;
//!
//!     fn roots(&mut self) -> impl IntoIterator<Item = u32> {
//!         [1]
//!     }
//!     fn expand(&mut self, done: &Layers<u32, char>, parent: NodeId, out: &mut Sink<u32, char>) {
//!         let number = done.layer(parent.cost())[parent.index()];
//!         out.push(number + 1, '+');
//!         out.push(number * 2, '*');
//!     }
//!     fn is_goal(&self, number: &u32) -> bool {
//!         *number == self.0
//!     }
//! }
//!
//! let mut meter = Budget::unlimited().start();
//! let search = LayeredSearch::exhaustive();
//! let outcome = search.run(&mut Target(21), &mut Distinct::new(), &mut meter);
//! assert!(outcome.is_optimal());
//! let goals = outcome.solution().unwrap();
//! assert_eq!(goals.steps(), ['+', '*', '+', '*', '*', '+']);
//! ```

mod batch;
mod candidates;
mod driver;
mod layers;
mod maximal;
mod round;
mod sieve;
mod tree;

use std::ops::Range;

pub use candidates::Sink;
pub use driver::LayeredSearch;
pub use layers::{Goals, Layers, NodeId};
pub use maximal::Maximal;
pub use sieve::{Distinct, SetState, Sieve, Supersets};

use crate::{Meter, Stop};

/// A problem that is searched in layers: layer `n` holds states that cost exactly `n`.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Layered {
    /// A position. A small inline type is much the fastest.
    type State: Clone;
    /// How a state was made from its parent.
    type Step: Copy;

    /// Whether [`Layers`] keeps the states of every layer. If not, it keeps those of the last, and
    /// of the others only what is needed to retrace the steps.
    const KEEP_ALL: bool = false;

    /// The states that cost nothing.
    fn roots(&mut self) -> impl IntoIterator<Item = Self::State>;

    /// Emits the children of `parent` that belong in the next layer, which is `done.len()`.
    fn expand(
        &mut self,
        done: &Layers<Self::State, Self::Step>,
        parent: NodeId,
        out: &mut Sink<Self::State, Self::Step>,
    );

    /// Whether `state` solves the problem.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Writes for each state a lower bound on the cost still to come. **It must never be too
    /// high**, or a proof will be false. A state whose bound exceeds `left` is dropped, so work may
    /// stop at `left + 1`. The bounds start at 0.
    fn bound(&mut self, batch: &[Self::State], left: u32, bounds: &mut [u32]) {}

    /// Writes for each state its rank in a beam, which keeps the lowest. Ranks start as the bounds,
    /// and no proof depends on them.
    fn rank(&mut self, batch: &[Self::State], ranks: &mut [i64]) {}

    /// The layers whose states can be parents of those that cost `cost`: by default the one before.
    /// Going further back needs [`KEEP_ALL`](Self::KEEP_ALL). The search ends when all these layers
    /// are empty, so the start of the range must never fall as the cost rises.
    fn parent_layers(&self, cost: u32) -> Range<u32> {
        cost - 1..cost
    }

    /// Prepares to make layer `done.len()`. From there, `left` moves remain within the cost limit.
    ///
    /// # Errors
    /// If the meter says to stop.
    fn begin_layer(
        &mut self,
        done: &Layers<Self::State, Self::Step>,
        left: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        Ok(())
    }

    /// The memory that one state holds outside itself, for the memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }
}
