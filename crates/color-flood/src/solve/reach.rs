//! The search over sets of reached regions, as a layered problem.

use fearless_simd::{Level, dispatch};
use search_core::bits::{BitSet, Lanes};
use search_core::layered::{Layered, Layers, NodeId, Sink};
use search_core::{Meter, Stop};

use super::bound::BlindMoves;
use super::brood::Brood;
use super::{Graph, Setup};
use crate::{Color, Puzzle};

/// In a beam, one move of the bound weighs as much as this share of the regions.
const REGIONS_PER_RANK: usize = 30;

/// The regions of one color, and those that touch them.
struct Class<B> {
    color: Color,
    regions: B,
    neighbors: B,
}

pub(super) struct Reach<'a, B> {
    graph: &'a Graph,
    level: Level,
    everything: B,
    neighbors: Vec<B>,
    classes: Vec<Class<B>>,
    bound: BlindMoves,
    /// The regions that have nothing to add to any state of the last layer.
    spent: B,
    /// Each color's place in `classes`. One that has no class has the place after the last.
    places: [u8; Puzzle::MAX_COLORS],
    /// The children of a state that is expanded alone, before their free moves.
    gains: Vec<B>,
    /// Made for the first wide layer.
    brood: Option<Brood<B>>,
    /// The colors that a child may be able to finish, as places in `classes`.
    ripe: Vec<usize>,
}

impl<'a, B: BitSet> Reach<'a, B> {
    pub(super) fn new(graph: &'a Graph, meter: &mut Meter) -> Result<Self, Stop> {
        let bound = BlindMoves::new(graph, meter)?;
        let mut setup = Setup::new(graph.cells, meter);
        let count = graph.len();
        let around = |region| graph.neighbors(region).iter().map(|&next| next as usize);
        let class = |&color: &Color| {
            setup.poll().map(|()| Class {
                color,
                regions: B::from_members(count, graph.regions_of(color)),
                neighbors: B::from_members(count, graph.regions_of(color).flat_map(around)),
            })
        };
        let mut places = [graph.palette.len() as u8; Puzzle::MAX_COLORS];
        for (place, &color) in (0..).zip(&graph.palette) {
            places[usize::from(color)] = place;
        }
        Ok(Self {
            graph,
            level: Level::new(),
            everything: B::from_members(count, 0..count),
            neighbors: graph.neighbor_table(),
            classes: graph.palette.iter().map(class).collect::<Result<_, _>>()?,
            bound,
            spent: B::empty(count),
            places,
            gains: vec![B::empty(count); graph.palette.len() + 1],
            brood: None,
            ripe: Vec::new(),
        })
    }

    #[inline(always)]
    fn emit_children(&mut self, layer: &[B], index: usize, out: &mut Sink<B, Color>) {
        let parent = &layer[index];
        // The search expands a layer's states in order.
        let lane = index % Lanes::COUNT;
        let batch = &layer[index - lane..layer.len().min(index - lane + Lanes::COUNT)];
        let children = if Brood::<B>::suits(self.graph, batch.len()) {
            let brood = self.brood.get_or_insert_with(|| Brood::new(self.graph));
            if lane == 0 {
                brood.breed(batch);
            }
            brood.children(lane)
        } else {
            for gain in &mut self.gains {
                gain.clone_from(parent);
            }
            for region in parent.difference(&self.spent).members() {
                let place = self.places[usize::from(self.graph.colors[region])];
                let gain = &mut self.gains[usize::from(place)];
                self.graph.add_neighbors(&self.neighbors, region, gain);
            }
            &self.gains[..self.classes.len()]
        };
        let mut in_any_child = parent.clone();
        for child in children {
            in_any_child.add_all(child);
        }
        self.ripe.clear();
        for (place, class) in self.classes.iter().enumerate() {
            if class.regions.is_subset(&in_any_child) && !class.neighbors.is_subset(parent) {
                self.ripe.push(place);
            }
        }
        for (class, child) in self.classes.iter().zip(children) {
            if child.is_subset(parent) {
                continue;
            }
            let mut child = child.clone();
            if self
                .ripe
                .iter()
                .any(|&place| self.classes[place].regions.is_subset(&child))
            {
                make_free_moves(&self.classes, &mut child);
            }
            out.push(child, class.color);
        }
    }
}

#[inline(always)]
fn make_free_moves<B: BitSet>(classes: &[Class<B>], reached: &mut B) {
    let mut is_growing = true;
    while std::mem::take(&mut is_growing) {
        for class in classes {
            if class.regions.is_subset(reached) && !class.neighbors.is_subset(reached) {
                reached.add_all(&class.neighbors);
                is_growing = true;
            }
        }
    }
}

impl<B: BitSet> Layered for Reach<'_, B> {
    type State = B;
    type Step = Color;

    fn roots(&mut self) -> impl IntoIterator<Item = B> {
        let touching = self.graph.neighbors(0).iter().map(|&next| next as usize);
        let mut root = B::from_members(self.graph.len(), touching.chain([0]));
        make_free_moves(&self.classes, &mut root);
        [root]
    }

    fn begin_layer(&mut self, done: &Layers<B, Color>, _: u32, _: &mut Meter) -> Result<(), Stop> {
        let parents = done.layer(done.len().saturating_sub(1)).iter();
        let shared = parents.fold(self.everything.clone(), |shared, state| {
            shared.intersection(state)
        });
        if done.is_empty() {
            self.spent = B::empty(self.graph.len());
            return Ok(());
        }
        // What all the parents share only grows from layer to layer.
        for region in shared.difference(&self.spent).members() {
            if self
                .graph
                .neighbors(region)
                .iter()
                .all(|&next| shared.contains(next as usize))
            {
                self.spent.insert(region);
            }
        }
        Ok(())
    }

    fn expand(&mut self, done: &Layers<B, Color>, parent: NodeId, out: &mut Sink<B, Color>) {
        let layer = done.layer(parent.cost());
        dispatch!(self.level, _ => self.emit_children(layer, parent.index(), out));
    }

    fn is_goal(&self, state: &B) -> bool {
        self.everything.is_subset(state)
    }

    fn bound(&mut self, batch: &[B], left: u32, bounds: &mut [u32]) {
        self.bound.count(batch, left, bounds);
    }

    /// A superset ranks before its subsets, as the sieve needs.
    fn rank(&mut self, batch: &[B], ranks: &mut [i64]) {
        let weight = self.graph.len().div_ceil(REGIONS_PER_RANK) as i64;
        dispatch!(self.level, _ => for (rank, state) in ranks.iter_mut().zip(batch) {
            *rank = *rank * weight - state.len() as i64;
        });
    }

    fn heap_bytes(&self) -> usize {
        self.everything.heap_bytes()
    }
}
