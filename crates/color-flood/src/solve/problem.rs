//! The search over sets of reached regions, as a layered problem.

use fearless_simd::Level;
use search_core::bits::{BitSet, Lanes};
use search_core::layered::{Layered, Layers, NodeId, Sink};
use search_core::{Meter, Stop};

use super::batch::BatchExpander;
use super::bound::{BlindMoves, Distances};
use super::{Graph, Setup};
use crate::{Color, Puzzle};

/// An exhaustive pass sifts a state by its bound and by the regions that it has reached. One move of the
/// bound counts as much as the board's regions divided by this.
const RANK_DIVISOR: usize = 30;
/// A large board is expanded in batches if that takes at most one part in this many of the memory.
const EXPANDER_SHARE: usize = 64;

/// The regions of one color, and those that touch them.
#[derive(Clone)]
struct ColorClass<B> {
    color: Color,
    regions: B,
    neighbors: B,
}

/// The search problem. A state is the set of reached regions after all free moves, and a step is a
/// paid move.
#[derive(Clone)]
pub(super) struct FloodProblem<'a, B> {
    graph: &'a Graph,
    level: Level,
    everything: B,
    /// The graph's [`neighbor_table`](Graph::neighbor_table).
    neighbors: Vec<B>,
    /// One for each color of the graph's palette.
    classes: Vec<ColorClass<B>>,
    bound: BlindMoves,
    /// The regions that every parent has reached, along with all their neighbors. Playing their
    /// color adds nothing, so an expansion skips them.
    interior: B,
    /// For each color, its index in `classes`. A color that only the start has gets
    /// `classes.len()`.
    class_of: [u8; Puzzle::MAX_COLORS],
    /// The children of a state that is expanded alone, before their free moves. The one extra entry
    /// takes the color that has no class, and is ignored.
    children: Vec<B>,
    /// Made when a layer is first wide enough for it.
    expander: Option<BatchExpander<B>>,
    has_room_for_expander: bool,
    /// The colors that may be a free move in some child of the state in hand, as indices into
    /// `classes`.
    finishable_colors: Vec<usize>,
}

impl<'a, B: BitSet> FloodProblem<'a, B> {
    pub(super) fn new(graph: &'a Graph, meter: &mut Meter) -> Result<Self, Stop> {
        let bound = BlindMoves::new(graph, meter)?;
        let bytes = BatchExpander::<B>::bytes(graph);
        let has_room_for_expander = graph.len() <= Lanes::COUNT
            || bytes <= meter.memory_left() / EXPANDER_SHARE && meter.reserve(bytes).is_ok();
        let mut setup = Setup::new(graph.cells, meter);
        let count = graph.len();
        let around = |region| graph.neighbors(region).iter().map(|&next| next as usize);
        let class = |&color: &Color| {
            setup.poll().map(|()| ColorClass {
                color,
                regions: B::from_members(count, graph.regions_of(color)),
                neighbors: B::from_members(count, graph.regions_of(color).flat_map(around)),
            })
        };
        let mut class_of = [graph.palette.len() as u8; Puzzle::MAX_COLORS];
        for (class_index, &color) in (0..).zip(&graph.palette) {
            class_of[usize::from(color)] = class_index;
        }
        Ok(Self {
            graph,
            level: Level::new(),
            everything: B::from_members(count, 0..count),
            neighbors: graph.neighbor_table(),
            classes: graph.palette.iter().map(class).collect::<Result<_, _>>()?,
            bound,
            interior: B::empty(count),
            class_of,
            children: vec![B::empty(count); graph.palette.len() + 1],
            expander: None,
            has_room_for_expander,
            finishable_colors: Vec::new(),
        })
    }

    /// Sets whether states are ranked by their distances, which is slower and far better.
    pub(super) fn rank_by_distances(&mut self, is_wanted: bool) {
        self.bound.distances = is_wanted.then(Distances::default);
    }

    /// Emits the children of `layer[index]` that reach something new, after their free moves.
    #[inline(always)]
    fn emit_children(&mut self, layer: &[B], index: usize, out: &mut Sink<B, Color>) {
        let parent = &layer[index];
        // The search expands a layer's states in order, so a batch is made when its first state
        // comes up.
        let lane = index % Lanes::COUNT;
        let batch = &layer[index - lane..layer.len().min(index - lane + Lanes::COUNT)];
        let children = if self.has_room_for_expander
            && BatchExpander::<B>::is_worthwhile(self.graph, batch.len())
        {
            let expander = self
                .expander
                .get_or_insert_with(|| BatchExpander::new(self.graph));
            if lane == 0 {
                expander.expand(batch);
            }
            expander.children(lane)
        } else {
            for child in &mut self.children {
                child.clone_from(parent);
            }
            for region in parent.difference(&self.interior).members() {
                let class_index = self.class_of[usize::from(self.graph.colors[region])];
                let child = &mut self.children[usize::from(class_index)];
                self.graph.add_neighbors(&self.neighbors, region, child);
            }
            &self.children[..self.classes.len()]
        };
        // Few colors are ever close to finished, so they are found once here, not for each child.
        let mut in_any_child = parent.clone();
        for child in children {
            in_any_child.add_all(child);
        }
        self.finishable_colors.clear();
        for (class_index, class) in self.classes.iter().enumerate() {
            if class.regions.is_subset(&in_any_child) && !class.neighbors.is_subset(parent) {
                self.finishable_colors.push(class_index);
            }
        }
        for (class, child) in self.classes.iter().zip(children) {
            if child.is_subset(parent) {
                continue;
            }
            let mut child = child.clone();
            if self
                .finishable_colors
                .iter()
                .any(|&class_index| self.classes[class_index].regions.is_subset(&child))
            {
                make_free_moves(&self.classes, &mut child);
            }
            out.push(child, class.color);
        }
    }
}

/// Runs `work` with AVX2 if the processor has it. That makes two copies of it for each kind of set,
/// where `fearless_simd::dispatch` would make four, and these loops gain nothing from AVX-512.
#[inline(always)]
#[allow(unused_variables, reason = "other processors have one level")]
fn with_avx2(level: Level, work: impl FnOnce()) {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = level.as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work();
}

/// Plays each color whose regions are all reached, until there is none left to play.
#[inline(always)]
fn make_free_moves<B: BitSet>(classes: &[ColorClass<B>], reached: &mut B) {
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

impl<B: BitSet> Layered for FloodProblem<'_, B> {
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
            self.interior = B::empty(self.graph.len());
            return Ok(());
        }
        // The regions that all the parents share only grow from layer to layer, so `interior` does
        // too.
        for region in shared.difference(&self.interior).members() {
            if self
                .graph
                .neighbors(region)
                .iter()
                .all(|&next| shared.contains(next as usize))
            {
                self.interior.insert(region);
            }
        }
        Ok(())
    }

    fn expand(&mut self, done: &Layers<B, Color>, parent: NodeId, out: &mut Sink<B, Color>) {
        let layer = done.layer(parent.cost());
        with_avx2(
            self.level,
            #[inline(always)]
            || self.emit_children(layer, parent.index(), out),
        );
    }

    fn is_goal(&self, state: &B) -> bool {
        self.everything.is_subset(state)
    }

    fn bound(&mut self, batch: &[B], left: u32, bounds: &mut [u32]) {
        self.bound.count(batch, left, bounds);
        if let Some(distances) = &mut self.bound.distances {
            // Only the states that pass are ranked.
            let mut bounds = bounds.iter();
            (distances.squared).retain(|_| bounds.next().is_some_and(|&bound| bound <= left));
        }
    }

    /// A superset is no further from anything and has more regions, so it ranks before its subsets. The sieve
    /// needs that, as it only drops subsets of the states that came earlier.
    fn rank(&mut self, batch: &[B], ranks: &mut [i64]) {
        if let Some(distances) = &self.bound.distances {
            return ranks.copy_from_slice(&distances.squared);
        }
        let weight = self.graph.len().div_ceil(RANK_DIVISOR) as i64;
        with_avx2(
            self.level,
            #[inline(always)]
            || {
                for (rank, state) in ranks.iter_mut().zip(batch) {
                    *rank = *rank * weight - state.len() as i64;
                }
            },
        );
    }

    fn heap_bytes(&self) -> usize {
        self.everything.heap_bytes()
    }
}
