//! The searches for more than one path.

mod all_shortest;
mod explored;
mod k_shortest;
mod path_set;
mod reached;
mod sweep;
mod tour;
mod visits;
mod yen;

pub use path_set::ShortestPaths;
pub use reached::Reached;
pub use visits::Visits;
