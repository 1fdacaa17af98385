//! Search algorithms that keep to a budget and say what they have proven.
//!
//! Give a start, the moves and the goal, and get the cheapest path:
//!
//! ```
//! use search_core::search;
//!
//! let jumps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
//! let knight = |&(x, y): &(i32, i32)| jumps.map(|(dx, dy)| ((x + dx, y + dy), 1));
//!
//! let outcome = search((0, 0), knight, |&square| square == (7, 7))
//!     .admissible(|&(x, y)| (x.abs_diff(7) + y.abs_diff(7)) / 3)
//!     .run()?;
//! assert_eq!(outcome.cost(), Some(6));
//! assert!(outcome.is_optimal());
//! # Ok::<(), search_core::SearchError>(())
//! ```
//!
//! There are three doors to the same [`Search`]. If you know the pathfinding crate, start at
//! [`from_pathfinding`].
//!
//! | Door | Takes |
//! | --- | --- |
//! | [`search`] | closures for the successors and the goal |
//! | [`explore`], [`try_explore`] | closures that may be `FnMut`, leave out costs, or fail; a goal only if you have one |
//! | [`Search::new`] | the [`Problem`] trait, which can also number its states to save hashing them |
//!
//! # Which algorithm
//!
//! The default is A*. To change it, add `.algorithm(Algorithm::IdaStar)`, or
//! `.algorithm("idastar".parse()?)`.
//!
//! | You have | Pick | The path is | Memory |
//! | --- | --- | --- | --- |
//! | a good estimate | [`AStar`](Algorithm::AStar) | cheapest¹ | every state |
//! | no estimate | [`UniformCost`](Algorithm::UniformCost) | cheapest | every state |
//! | no estimate, and moves that all cost the same | [`Bfs`](Algorithm::Bfs) | cheapest | every state |
//! | a known goal, and moves that can be run backward | [`Bidirectional`](Algorithm::Bidirectional) | cheapest¹ | every state, and often far fewer of them |
//! | too many states to store, and a good estimate | [`IdaStar`](Algorithm::IdaStar) | cheapest¹ | one path |
//! | too many states to store, and no estimate | [`IterativeDeepening`](Algorithm::IterativeDeepening) | fewest moves | one path |
//! | no time for the cheapest | [`WeightedAStar`](Algorithm::WeightedAStar) | within the weight of the cheapest¹ | every state |
//! | a deadline | [`AnytimeAStar`](Algorithm::AnytimeAStar) | the best so far; cheapest¹ in the end | every state |
//! | a problem too large for all of those | [`Beam`](Algorithm::Beam) | any, and it may find none | width × depth × moves |
//! | a need for any path at all | [`Greedy`](Algorithm::Greedy), [`Dfs`](Algorithm::Dfs) | any | every state |
//!
//! ¹ If the heuristic is [admissible](Guarantee::Admissible). One that does not declare so still
//! guides the search, but the outcome then claims no proof.
//!
//! On a finite problem every algorithm ends, and all but the beam tell a path from a proof that
//! there is none. No algorithm recurses, so no depth overflows the stack.
//!
//! # More than one path
//!
//! | For | Call, in place of `run` |
//! | --- | --- |
//! | the distance and parent of every state | [`distances`](Search::distances) |
//! | the states, one at a time | [`breadth_first`](Search::breadth_first), [`depth_first`](Search::depth_first), [`cheapest_first`](Search::cheapest_first) |
//! | all the shortest paths, or their number | [`all_shortest`](Search::all_shortest) |
//! | the k shortest | [`k_shortest`](Search::k_shortest) |
//!
//! Each keeps to the budget, and says whether its answer is complete. For flows, spanning trees and
//! negative edges, use [petgraph](https://docs.rs/petgraph): they are not here.
//!
//! # What an answer says
//!
//! An [`Outcome`] is [solved](Status::Solved), [unsolvable](Status::Unsolvable) or
//! [stopped](Status::Stopped). It always has a proven [lower bound](Outcome::lower_bound) and
//! [statistics](Stats). A [`Path`] holds its moves as well as its states. A [`Cost`] is a number, a
//! `Duration`, a [`Pair`] or a type of your own, and one that overflows or is NaN is a [`SearchError`], never a wrong path.
//!
//! # Control
//!
//! | To | Use |
//! | --- | --- |
//! | limit time, nodes or memory | [`Budget`] |
//! | cancel from another thread | [`CancelToken`] |
//! | limit the cost of the path | [`Search::max_cost`] |
//! | get the path that came nearest, even to a goal that is walled in | [`Outcome::partial`] |
//! | pause and resume, as in a game's frames | [`Search::step`], [`Search::short_steps`], [`Meter::pause`] |
//! | start from several states | [`Search::also_from`], [`Problem::starts`] |
//! | reuse memory between queries | [`Search::run_in`] |
//! | use several cores | [`SplitIdaStar`], [`layered`], [`Meter::share`] |
//! | show progress | [`Budget::on_progress`] |
//! | see every state, or a sample of them | [`Observer`], [`Trace`] |
//!
//! # Further down
//!
//! - [`heuristic`]: combining heuristics, pattern databases, and testing a heuristic.
//! - [`layered`] and [`bits`]: beam and exhaustive search with dominance, for tuned solvers.
//! - [`constraint`]: backtracking, forward checking, clause learning and exact cover.
//! - [`sampling`]: simulated annealing, and Monte Carlo rollouts.
//! - `graph`: any petgraph graph as a problem, and centrality.
//! - [`Distances`]: breadth-first distances among numbered nodes, for bounds and flood fills.
//! - [`Solve`] and [`Play`]: what every puzzle's solver and rules offer, to write one function for all.
//! - [`Meter`], [`Alarm`], [`Watch`] and [`Incumbent`]: the budget, the observer and the best answer,
//!   for a solver of your own.
//!
//! # Features
//!
//! - `graph` (default): the `graph` module, which needs petgraph.
//! - `parallel`: `Budget::threads`, to share one search among the threads of rayon's pool.
//! - `serde`: `Serialize` and `Deserialize` for outcomes and paths.
//!
//! The crate uses threads only when it is asked to, and needs no entropy. With a node limit or none,
//! the same search gives the same answer every time, on any number of threads and on every platform,
//! WebAssembly included.

mod alarm;
pub mod bits;
mod budget;
pub mod constraint;
mod cost;
mod distances;
mod error;
#[doc = include_str!("../from-pathfinding.md")]
pub mod from_pathfinding {}
#[cfg(feature = "graph")]
pub mod graph;
mod growth;
pub mod heuristic;
mod incumbent;
pub mod layered;
mod meter;
mod names;
mod observer;
mod order;
mod outcome;
mod path;
mod problem;
mod puzzle;
pub mod sampling;
mod threads;

pub use alarm::Alarm;
pub use budget::{Budget, CancelToken};
pub use cost::{Cost, Pair};
pub use distances::Distances;
pub use error::SearchError;
pub use heuristic::{Guarantee, Heuristic};
pub use incumbent::Incumbent;
pub use meter::{Meter, Progress};
pub use names::UnknownName;
pub use num_bigint::BigUint;
pub use observer::{Observer, Trace, Watch};
pub use outcome::{Outcome, Stats, Status, Stop};
pub use path::{
    Algorithm, Buffers, Copying, Path, PathResult, Reached, Search, ShortestPaths, SplitIdaStar,
    TieBreak, Undoing, Visits, Walk,
};
pub use problem::{
    ClosureProblem, Exploration, InPlace, Neighbor, Problem, Reversible, Successor, explore,
    search, try_explore,
};
pub use puzzle::{Play, Solve};
