//! How central each node of a graph is.

use petgraph::visit::{GraphProp, IntoNeighbors, IntoNodeIdentifiers, NodeIndexable};

use crate::{Alarm, Stop};

/// The number of edges out of each node, by the node's index.
///
/// ```
/// use search_core::graph::{degree_centrality, petgraph::graph::UnGraph};
///
/// let path = UnGraph::<(), ()>::from_edges([(0, 1), (1, 2)]);
/// assert_eq!(degree_centrality(&path), [1, 2, 1]);
/// ```
pub fn degree_centrality<G>(graph: G) -> Vec<usize>
where
    G: IntoNeighbors + IntoNodeIdentifiers + NodeIndexable,
{
    let mut degrees = vec![0; graph.node_bound()];
    for node in graph.node_identifiers() {
        degrees[graph.to_index(node)] = graph.neighbors(node).count();
    }
    degrees
}

/// For each node, by its index, the number of pairs of other nodes whose shortest path goes
/// through it. A pair with several shortest paths is shared out among them. Edges all have length 1.
///
/// This is Brandes' algorithm, whose time is the number of nodes times the number of edges.
///
/// ```
/// use search_core::graph::{betweenness_centrality, petgraph::graph::UnGraph};
///
/// let kite = UnGraph::<(), ()>::from_edges([(0, 1), (0, 2), (1, 3), (2, 3), (3, 4)]);
/// assert_eq!(betweenness_centrality(&kite), [0.5, 1.0, 1.0, 3.5, 0.0]);
/// ```
pub fn betweenness_centrality<G>(graph: G) -> Vec<f64>
where
    G: IntoNeighbors + IntoNodeIdentifiers + NodeIndexable + GraphProp,
{
    try_betweenness_centrality(graph, &Alarm::default()).unwrap_or_default()
}

/// As [`betweenness_centrality`], within a budget.
///
/// # Errors
/// If `alarm` rings first.
pub fn try_betweenness_centrality<G>(graph: G, alarm: &Alarm) -> Result<Vec<f64>, Stop>
where
    G: IntoNeighbors + IntoNodeIdentifiers + NodeIndexable + GraphProp,
{
    const UNSEEN: Visit = Visit {
        distance: u32::MAX,
        paths: 0.0,
        dependency: 0.0,
    };
    // With no directions, each pair is counted from both its ends.
    let share = if graph.is_directed() { 1.0 } else { 0.5 };
    let neighbors = |node| {
        graph
            .neighbors(graph.from_index(node))
            .map(|next| graph.to_index(next))
    };
    let mut centrality = vec![0.0; graph.node_bound()];
    let mut visits = vec![UNSEEN; graph.node_bound()];
    let mut order = Vec::new();

    for source in graph.node_identifiers().map(|node| graph.to_index(node)) {
        alarm.check()?;
        (visits[source].distance, visits[source].paths) = (0, 1.0);
        order.push(source);
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            done += 1;
            let here = visits[node];
            for next in neighbors(node) {
                if visits[next].distance == UNSEEN.distance {
                    visits[next].distance = here.distance + 1;
                    order.push(next);
                }
                if visits[next].distance == here.distance + 1 {
                    visits[next].paths += here.paths;
                }
            }
        }
        for &node in order[1..].iter().rev() {
            let here = visits[node];
            let beyond = neighbors(node).map(|next| visits[next]);
            let beyond = beyond.filter(|next| next.distance == here.distance + 1);
            let dependency =
                beyond.fold(0.0, |sum, next| sum + (1.0 + next.dependency) / next.paths);
            visits[node].dependency = here.paths * dependency;
            centrality[node] += share * visits[node].dependency;
        }
        for node in order.drain(..) {
            visits[node] = UNSEEN;
        }
    }
    Ok(centrality)
}

/// What a breadth-first search from one source knows of a node.
#[derive(Clone, Copy)]
struct Visit {
    distance: u32,
    /// The number of shortest paths from the source.
    paths: f64,
    /// The share of the source's shortest paths to other nodes that go through this one.
    dependency: f64,
}
