//! A graph as a problem.

use std::fmt;
use std::hash::Hash;

use petgraph::Direction;
use petgraph::visit::{EdgeRef, GraphBase, IntoEdges, IntoEdgesDirected, NodeIndexable};

use crate::{Cost, Problem, Reversible};

/// The problem of getting from one node of a graph to another. Its moves are the graph's edges.
///
/// ```
/// use search_core::Search;
/// use search_core::graph::{GraphProblem, petgraph::graph::UnGraph};
///
/// let roads = UnGraph::<(), f64>::from_edges([(0, 1, 2.5), (1, 2, 1.0), (0, 2, 4.0)]);
/// let trip = GraphProblem::new(&roads, 0.into(), 2.into(), |road| *road.weight());
/// assert_eq!(Search::new(trip).run()?.cost(), Some(3.5));
/// # Ok::<(), search_core::SearchError>(())
/// ```
#[derive(Clone)]
pub struct GraphProblem<G: GraphBase, F> {
    graph: G,
    start: G::NodeId,
    goals: Vec<G::NodeId>,
    edge_cost: F,
}

impl<G: IntoEdges, F> GraphProblem<G, F> {
    /// The problem of getting from `start` to `goal` in `graph`, which is usually a reference.
    /// For more starts, see [`Search::also_from`](crate::Search::also_from).
    pub fn new<C: Cost>(graph: G, start: G::NodeId, goal: G::NodeId, edge_cost: F) -> Self
    where
        F: Fn(G::EdgeRef) -> C,
    {
        Self {
            graph,
            start,
            goals: vec![goal],
            edge_cost,
        }
    }

    /// Lets a path also end at any of `goals`.
    #[must_use]
    pub fn also_to(mut self, goals: impl IntoIterator<Item = G::NodeId>) -> Self {
        self.goals.extend(goals);
        self
    }
}

/// Graph types differ in which way round they give an edge that has no direction.
fn other_end<N: Copy + PartialEq>(edge: impl EdgeRef<NodeId = N>, end: N) -> N {
    if edge.source() == end {
        edge.target()
    } else {
        edge.source()
    }
}

impl<G, F, C> Problem for GraphProblem<G, F>
where
    G: IntoEdges<NodeId: Eq + Hash> + NodeIndexable,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    type State = G::NodeId;
    type Move = G::EdgeId;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = G::NodeId> {
        [self.start]
    }

    #[inline]
    fn is_goal(&self, node: &G::NodeId) -> bool {
        self.goals.contains(node)
    }

    #[inline]
    fn successors(&self, &node: &G::NodeId, mut emit: impl FnMut(G::EdgeId, G::NodeId, C)) {
        for edge in self.graph.edges(node) {
            emit(edge.id(), other_end(edge, node), (self.edge_cost)(edge));
        }
    }

    #[inline]
    fn index(&self, &node: &G::NodeId) -> Option<usize> {
        Some(self.graph.to_index(node))
    }
}

impl<G, F, C> Reversible for GraphProblem<G, F>
where
    G: IntoEdgesDirected<NodeId: Eq + Hash> + NodeIndexable,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    fn goals(&self) -> impl IntoIterator<Item = G::NodeId> {
        self.goals.clone()
    }

    fn predecessors(&self, &node: &G::NodeId, mut emit: impl FnMut(G::NodeId, C)) {
        for edge in self.graph.edges_directed(node, Direction::Incoming) {
            emit(other_end(edge, node), (self.edge_cost)(edge));
        }
    }
}

impl<G: GraphBase, F> fmt::Debug for GraphProblem<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraphProblem").finish_non_exhaustive()
    }
}
