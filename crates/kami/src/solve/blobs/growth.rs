//! How blobs grow, as a layered problem.

use std::ops::Range;
use std::sync::Arc;

use search_core::bits::{BitSet, SetIndex};
use search_core::layered::{Layered, Layers, NodeId, SetState, Sink};
use search_core::{Meter, Stop};

use super::map::Map;
use super::reach::ReachTables;

/// Regions that have been fused into one color.
#[derive(Clone)]
pub(super) struct Blob<B> {
    regions: B,
    color: u8,
}

impl<B> Blob<B> {
    pub(super) fn color(&self) -> usize {
        self.color.into()
    }
}

impl<B: BitSet> SetState for Blob<B> {
    type Set = B;

    fn set(&self) -> &B {
        &self.regions
    }

    fn class(&self) -> usize {
        self.color()
    }
}

/// How a blob was made from its parent.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// It was repainted in this color.
    Paint(u8),
    /// It was joined with this partner.
    Join(NodeId),
}

/// The blobs of one cost and color that others may join.
struct Partners {
    /// Where each partner is in its layer.
    indices: Vec<u32>,
    /// For each partner, the numbers of the [`must_touch`](ReachTables::must_touch) sets that it
    /// touches.
    touched: SetIndex,
}

/// The search problem: its states are blobs, and a goal is a blob that covers the island.
#[derive(Clone)]
pub(super) struct Growth<'a, B> {
    map: &'a Map<B>,
    reach: &'a ReachTables<B>,
    /// The most that the partner, the cheaper blob of a join, may cost.
    max_partner_cost: u32,
    /// The moves that remain for a blob of the layer that is being made.
    left: u32,
    /// At `[cost - 1][color]`. They are indexed again for each layer, as `left` changes.
    partners: Arc<[Vec<Partners>]>,
    /// Scratch space for `join`.
    untouched: Vec<u32>,
    /// Scratch space for `rank`.
    members: Vec<u32>,
}

impl<'a, B: BitSet> Growth<'a, B> {
    pub(super) fn new(map: &'a Map<B>, reach: &'a ReachTables<B>, max_partner_cost: u32) -> Self {
        Self {
            map,
            reach,
            max_partner_cost,
            left: 0,
            partners: Arc::default(),
            untouched: Vec::new(),
            members: Vec::new(),
        }
    }

    /// Emits the joins of `parent` that belong in the next layer. `near` is its regions and their
    /// neighbors.
    ///
    /// To pass the reach bound, a join must touch every `must_touch` set, so the partner must touch
    /// all those that `parent` does not. The index lists just those partners, and the others are
    /// never tried.
    fn join(
        &mut self,
        done: &Layers<Blob<B>, Step>,
        parent: NodeId,
        near: &B,
        out: &mut Sink<Blob<B>, Step>,
    ) {
        let cost = done.len() - parent.cost();
        let Some(by_color) = self.partners.get(cost as usize - 1) else {
            return;
        };
        let blob = &done.layer(parent.cost())[parent.index()];
        let must_touch = self.reach.must_touch(blob.color(), self.left);
        self.untouched.resize(must_touch.len(), 0);
        let mut count = 0;
        for (number, set) in (0..).zip(must_touch) {
            // Every number is written, as a branch here would be hard to predict.
            self.untouched[count] = number;
            count += usize::from(!set.intersects(&blob.regions));
        }

        let (partners, layer) = (&by_color[blob.color()], done.layer(cost));
        for found in partners.touched.supersets(&self.untouched[..count]) {
            let index = partners.indices[found] as usize;
            // Within one layer, each pair is joined once, with the later blob as the parent.
            if cost == parent.cost() && index >= parent.index() {
                break;
            }
            let other = &layer[index].regions;
            if other.intersects(near) && !other.is_subset(&blob.regions) {
                let regions = blob.regions.union(other);
                out.push(
                    Blob {
                        regions,
                        color: blob.color,
                    },
                    Step::Join(NodeId::new(cost, index)),
                );
            }
        }
    }

    /// The partners that cost `cost`, by color. A blob that is itself a join is left out, since its
    /// parts can be joined one at a time.
    fn index_partners(
        &self,
        done: &Layers<Blob<B>, Step>,
        cost: u32,
        meter: &mut Meter,
    ) -> Result<Vec<Partners>, Stop> {
        let for_color = |color| Partners {
            indices: Vec::new(),
            touched: SetIndex::new(self.reach.must_touch(color, self.left).len()),
        };
        let mut by_color: Vec<Partners> = (0..self.map.colors()).map(for_color).collect();
        for (index, blob) in (0..).zip(done.layer(cost)) {
            meter.tick()?;
            if let Some(Step::Join(_)) = done.last_step(NodeId::new(cost, index as usize)) {
                continue;
            }
            let must_touch = self
                .reach
                .must_touch(blob.color(), self.left)
                .iter()
                .enumerate();
            let touched = must_touch.filter(|(_, set)| set.intersects(&blob.regions));
            by_color[blob.color()]
                .touched
                .push(touched.map(|(number, _)| number));
            by_color[blob.color()].indices.push(index);
        }
        Ok(by_color)
    }
}

impl<B: BitSet> Layered for Growth<'_, B> {
    type State = Blob<B>;
    type Step = Step;

    const KEEP_ALL: bool = true;

    fn roots(&mut self) -> impl IntoIterator<Item = Blob<B>> {
        self.map
            .color_of
            .iter()
            .enumerate()
            .map(|(region, &color)| Blob {
                regions: B::from_members(self.map.len(), [region]),
                color: color as u8,
            })
    }

    /// A repaint's parent is in the layer before. A join's parent is the costlier of its two blobs,
    /// so it has at least half of the cost.
    fn parent_layers(&self, cost: u32) -> Range<u32> {
        cost - self.max_partner_cost.min(cost / 2).max(1)..cost
    }

    fn begin_layer(
        &mut self,
        done: &Layers<Blob<B>, Step>,
        left: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.left = left;
        let costs = 1..=self.max_partner_cost.min(done.len() / 2);
        self.partners = costs
            .map(|cost| self.index_partners(done, cost, meter))
            .collect::<Result<_, _>>()?;
        Ok(())
    }

    fn expand(
        &mut self,
        done: &Layers<Blob<B>, Step>,
        parent: NodeId,
        out: &mut Sink<Blob<B>, Step>,
    ) {
        let blob = &done.layer(parent.cost())[parent.index()];
        let near = self.map.with_neighbors(&blob.regions);
        if parent.cost() + 1 == done.len() {
            for (color, of_color) in (0..=u8::MAX).zip(&self.map.of_color) {
                if color != blob.color {
                    let regions = blob.regions.union(&near.intersection(of_color));
                    out.push(Blob { regions, color }, Step::Paint(color));
                }
            }
        }
        self.join(done, parent, &near, out);
    }

    fn is_goal(&self, blob: &Blob<B>) -> bool {
        blob.regions == self.map.everything
    }

    /// The color bound, or `left + 1` for a blob that fails the reach bound.
    fn bound(&mut self, batch: &[Blob<B>], left: u32, bounds: &mut [u32]) {
        for (blob, bound) in batch.iter().zip(bounds) {
            let must_touch = self.reach.must_touch(blob.color(), left);
            *bound = if must_touch.iter().all(|set| set.intersects(&blob.regions)) {
                let colors = self.map.of_color.iter().enumerate();
                colors
                    .filter(|&(color, set)| color != blob.color() && !set.is_subset(&blob.regions))
                    .count() as u32
            } else {
                left + 1
            };
        }
    }

    /// Ranks a blob by what it costs to get to each region, about squared, so that far regions
    /// weigh most. Counting the regions that it holds instead would leave the far corners for last.
    fn rank(&mut self, batch: &[Blob<B>], ranks: &mut [i64]) {
        for (blob, rank) in batch.iter().zip(ranks) {
            self.members.clear();
            (self.members).extend(blob.regions.members().map(|region| region as u32));
            *rank = self.reach.costs.remoteness(blob.color(), &self.members);
        }
    }

    fn heap_bytes(&self) -> usize {
        self.map.everything.heap_bytes()
    }
}
