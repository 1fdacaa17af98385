//! How blobs grow, as a layered problem.

use std::ops::Range;

use search_core::bits::{BitSet, SetIndex};
use search_core::layered::{Layered, Layers, NodeId, SetState, Sink};
use search_core::{Meter, Stop};

use super::map::Map;
use super::reach::Reach;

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

#[derive(Clone, Copy)]
pub(super) enum Step {
    Paint(u8),
    Join(NodeId),
}

/// The blobs of one cost and color that others may join.
struct Partners {
    places: Vec<u32>,
    /// For each, the hurdles that it clears.
    cleared: SetIndex,
}

pub(super) struct Growth<'a, B> {
    map: &'a Map<B>,
    reach: &'a Reach<B>,
    /// The most that the cheaper blob of a join may cost.
    joins: u32,
    /// The moves left to the layer being made.
    left: u32,
    /// By cost, from 1, and then by color.
    partners: Vec<Vec<Partners>>,
    missed: Vec<u32>,
    members: Vec<u32>,
}

impl<'a, B: BitSet> Growth<'a, B> {
    pub(super) fn new(map: &'a Map<B>, reach: &'a Reach<B>, joins: u32) -> Self {
        Self {
            map,
            reach,
            joins,
            left: 0,
            partners: Vec::new(),
            missed: Vec::new(),
            members: Vec::new(),
        }
    }

    /// A join clears the hurdles that either blob does, so the partners that pass the reach bound
    /// can be looked up, and the others are never tried.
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
        let hurdles = self.reach.hurdles(blob.color(), self.left);
        self.missed.resize(hurdles.len(), 0);
        let mut count = 0;
        for (hurdle, set) in (0..).zip(hurdles) {
            // Written without a branch, which would be hard to predict.
            self.missed[count] = hurdle;
            count += usize::from(!set.intersects(&blob.regions));
        }

        let (partners, layer) = (&by_color[blob.color()], done.layer(cost));
        for found in partners.cleared.supersets(&self.missed[..count]) {
            let place = partners.places[found] as usize;
            // Two blobs of one layer need meet only once.
            if cost == parent.cost() && place >= parent.index() {
                break;
            }
            let other = &layer[place].regions;
            if other.intersects(near) && !other.is_subset(&blob.regions) {
                let regions = blob.regions.union(other);
                out.push(
                    Blob {
                        regions,
                        color: blob.color,
                    },
                    Step::Join(NodeId::new(cost, place)),
                );
            }
        }
    }

    /// A blob that is itself a join is left out, since its parts can be joined one at a time.
    fn index_partners(
        &self,
        done: &Layers<Blob<B>, Step>,
        cost: u32,
        meter: &mut Meter,
    ) -> Result<Vec<Partners>, Stop> {
        let for_color = |color| Partners {
            places: Vec::new(),
            cleared: SetIndex::new(self.reach.hurdles(color, self.left).len()),
        };
        let mut by_color: Vec<Partners> = (0..self.map.colors()).map(for_color).collect();
        for (place, blob) in (0..).zip(done.layer(cost)) {
            meter.tick()?;
            if let Some(Step::Join(_)) = done.last_step(NodeId::new(cost, place as usize)) {
                continue;
            }
            let hurdles = self
                .reach
                .hurdles(blob.color(), self.left)
                .iter()
                .enumerate();
            let cleared = hurdles.filter(|(_, set)| set.intersects(&blob.regions));
            by_color[blob.color()]
                .cleared
                .push(cleared.map(|(hurdle, _)| hurdle));
            by_color[blob.color()].places.push(place);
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

    /// A join's parent is the dearer of its two blobs.
    fn parent_layers(&self, cost: u32) -> Range<u32> {
        cost - self.joins.min(cost / 2).max(1)..cost
    }

    fn begin_layer(
        &mut self,
        done: &Layers<Blob<B>, Step>,
        left: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.left = left;
        let costs = 1..=self.joins.min(done.len() / 2);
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
        let near = self.map.surround(&blob.regions);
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

    fn bound(&mut self, batch: &[Blob<B>], left: u32, bounds: &mut [u32]) {
        for (blob, bound) in batch.iter().zip(bounds) {
            let hurdles = self.reach.hurdles(blob.color(), left);
            *bound = if hurdles.iter().all(|set| set.intersects(&blob.regions)) {
                let colors = self.map.of_color.iter().enumerate();
                colors
                    .filter(|&(color, set)| color != blob.color() && !set.is_subset(&blob.regions))
                    .count() as u32
            } else {
                left + 1
            };
        }
    }

    /// The sum of the squares of what it costs to get to each region. Counting the regions held
    /// instead leaves far corners for last.
    fn rank(&mut self, batch: &[Blob<B>], ranks: &mut [i64]) {
        for (blob, rank) in batch.iter().zip(ranks) {
            self.members.clear();
            (self.members).extend(blob.regions.members().map(|region| region as u32));
            *rank = self.reach.remoteness(blob.color(), &self.members);
        }
    }

    fn heap_bytes(&self) -> usize {
        self.map.everything.heap_bytes()
    }
}
