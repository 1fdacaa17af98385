//! The order in which the textbook algorithms try moves.

use search_core::graph::petgraph::graph::UnGraph;
use search_core::graph::{degree_centrality, try_betweenness_centrality};
use search_core::{Alarm, Distances};

use super::patches::Patches;

/// Which moves the textbook algorithms try first. In uniform-cost search and A* it only breaks
/// ties, but in DFS it decides the whole order of the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ordering {
    /// By the numbers of the region and the color.
    #[default]
    None,
    /// The patch with the most neighbors.
    Degree,
    /// The patch that lies on the most shortest paths.
    Betweenness,
    /// The move whose merged patch has the most neighbors.
    MergedDegree,
    /// The move whose merged patch is nearest to the colors that remain: the least sum, over those
    /// colors, of the distance to the color's farthest patch.
    MergedDistance,
}

search_core::names!(Ordering, "ordering", {
    None => "none",
    Degree => "degree",
    Betweenness => "betweenness",
    MergedDegree => "merged-degree",
    MergedDistance => "merged-distance",
});

impl Ordering {
    /// Every patch with every other color on the board, the most promising first.
    pub(super) fn moves(self, patches: &Patches, alarm: &Alarm) -> Vec<(usize, u8)> {
        let color_counts = patches.color_counts();
        let pairs = (0..patches.len())
            .flat_map(|patch| color_counts.iter().map(move |&(color, _)| (patch, color)));
        let mut moves: Vec<_> = pairs
            .filter(|&(patch, color)| patches.colors[patch] != color)
            .collect();
        match self {
            Self::None => {}
            Self::Degree => {
                let degrees = degree_centrality(&graph(patches));
                moves.sort_by_key(|&(patch, _)| std::cmp::Reverse(degrees[patch]));
            }
            Self::Betweenness => {
                if let Ok(centrality) = try_betweenness_centrality(&graph(patches), alarm) {
                    moves.sort_by(|&(a, _), &(b, _)| centrality[b].total_cmp(&centrality[a]));
                }
            }
            Self::MergedDegree => sort_by_merged(&mut moves, patches, alarm, |distances| {
                std::cmp::Reverse(
                    distances
                        .nearest_first()
                        .filter(|&(_, distance)| distance == 1)
                        .count(),
                )
            }),
            Self::MergedDistance => sort_by_merged(&mut moves, patches, alarm, |distances| {
                let farthest = |color| {
                    distances
                        .nearest_first()
                        .rfind(|&(patch, _)| patches.colors[patch] == color)
                };
                color_counts
                    .iter()
                    .filter_map(|&(color, _)| farthest(color))
                    .map(|(_, distance)| distance)
                    .sum::<u32>()
            }),
        }
        moves
    }
}

/// Sorts moves by a key of the distances from the patch that each would make.
fn sort_by_merged<K: Ord>(
    moves: &mut [(usize, u8)],
    patches: &Patches,
    alarm: &Alarm,
    key: impl Fn(&Distances) -> K,
) {
    let mut distances = Distances::new(patches.len());
    moves.sort_by_cached_key(|&(patch, color)| {
        alarm.check().ok()?;
        let absorbed = patches
            .neighbors(patch)
            .iter()
            .copied()
            .filter(|&next| patches.colors[next] == color);
        distances.measure(absorbed.chain([patch]), |patch| {
            patches.neighbors(patch).iter().copied()
        });
        Some(key(&distances))
    });
}

fn graph(patches: &Patches) -> UnGraph<(), ()> {
    let mut graph = UnGraph::with_capacity(patches.len(), 3 * patches.len());
    let nodes: Vec<_> = (0..patches.len()).map(|_| graph.add_node(())).collect();
    for (patch, &node) in nodes.iter().enumerate() {
        for &next in patches
            .neighbors(patch)
            .iter()
            .filter(|&&next| next > patch)
        {
            graph.add_edge(node, nodes[next], ());
        }
    }
    graph
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    #[test]
    fn each_ordering_starts_with_its_own_favorite() {
        // A star round region 1, with a long tail.
        let edges = [
            [0, 1],
            [1, 2],
            [1, 3],
            [3, 4],
            [4, 5],
            [5, 6],
            [6, 7],
            [7, 8],
            [8, 9],
        ];
        let board = [0, 1, 0, 0, 1, 0, 1, 0, 1, 0];
        let puzzle = Puzzle::new(board.map(usize::from), edges).unwrap();
        let patches = Patches::new(&puzzle, &board);
        let favorites: Vec<_> = Ordering::ALL
            .iter()
            .map(|order| order.moves(&patches, &Alarm::default())[0].0)
            .collect();
        assert_eq!(favorites, [0, 1, 4, 3, 5]);
    }
}
