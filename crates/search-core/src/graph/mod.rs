//! [`petgraph`] graphs: as problems to search, and how central their nodes are.

mod centrality;
mod problem;

pub use centrality::{betweenness_centrality, degree_centrality, try_betweenness_centrality};
pub use petgraph;
pub use problem::GraphProblem;
