//! Outlines that are wide enough to have become regions.

use std::collections::BTreeMap;

use crate::{Region, RegionGraph};

/// An area is a line if it is thin, and this many times as long as it is wide.
pub(super) const ELONGATED: f64 = 16.0;
/// Outlines take part in at least this share of a map's borders, by length.
const LEAST_SHARE: f64 = 0.9;
/// Under this share of the other regions' width, outlines are plainly no region.
const PLAINLY_THIN: f64 = 0.25;

/// The long, thin regions of one color that keep all the others apart.
#[derive(Clone, Copy)]
pub(super) struct WideOutlines {
    /// Their color's place in the palette.
    pub(super) label: u8,
    /// Whether they are too thin to be a sea or a road.
    pub(super) are_plain: bool,
}

impl WideOutlines {
    pub(super) fn among(regions: &RegionGraph) -> Option<Self> {
        let graph = regions.graph();
        let mut rims = BTreeMap::<u8, usize>::new();
        for edge in graph.raw_edges() {
            for end in [edge.source(), edge.target()] {
                *rims.entry(graph[end].label()).or_default() += edge.weight.length();
            }
        }
        let all_rims = rims.values().sum::<usize>() as f64;
        let all_areas: usize = graph.node_weights().map(Region::area).sum();
        rims.into_iter().find_map(|(label, rim)| {
            let own = || {
                graph
                    .node_weights()
                    .filter(|region| region.label() == label)
            };
            let (area, rim) = (own().map(Region::area).sum::<usize>() as f64, rim as f64);
            let width = 2.0 * area / rim;
            let others_width = 2.0 * (all_areas as f64 - area) / (all_rims - rim);
            let are_outlines = 2.0 * rim >= LEAST_SHARE * all_rims
                && 2 * own().count() < regions.len()
                && area > ELONGATED * width * width * own().count() as f64
                && width < others_width;
            are_outlines.then_some(Self {
                label,
                are_plain: width < PLAINLY_THIN * others_width,
            })
        })
    }
}
