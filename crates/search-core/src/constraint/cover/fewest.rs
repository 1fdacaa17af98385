//! The depth-first search that covers the item with the fewest options first.
//!
//! It keeps the options that still fit at the front of one list, so a node costs in proportion to their
//! number, and backing up only restores a length. Near the end that cost is not repaid, and the last
//! items are left to the [walk in order](super::walk).

use std::cmp::Reverse;
use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng};

use super::{ExactCover, Use};
use crate::sampling::Random;
use crate::{Meter, Stop};

/// With at most this many required items open, they are covered in order.
const LAST_ITEMS: usize = 48;
/// A node with this many options takes so long that the clock is read for it.
const SLOW_NODE: usize = 4096;

/// The rest of the search, as this part sees it.
pub(super) trait Guide {
    /// Is told the options chosen, before another is tried.
    fn observe(&mut self, chosen: &[usize]);

    fn is_viable(&mut self, chosen: &[usize]) -> bool;

    /// Visits the covers that go on from the options chosen, until a visit breaks.
    fn finish(&mut self, chosen: &[usize], meter: &mut Meter) -> Result<ControlFlow<()>, Stop>;
}

/// How many more options an item may take, and how many of those it may do without.
#[derive(Clone, Copy)]
struct Room {
    left: u32,
    spare: u32,
}

/// An item that is being covered.
struct Frame {
    /// How many options fit before it is.
    fitting: usize,
    /// Where its options start in [`Fewest::untried`].
    first_untried: usize,
    /// How many options were chosen before it.
    depth: usize,
}

pub(super) struct Fewest<'a> {
    problem: &'a ExactCover,
    /// Every option. Those that fit at a frame come before those that do not.
    options: Vec<u32>,
    rooms: Vec<Room>,
    /// For each item, the options that fit at the newest node.
    counts: Vec<u32>,
    chosen: Vec<usize>,
    frames: Vec<Frame>,
    /// The options that the frames have yet to try, each frame's next one last.
    untried: Vec<u32>,
    has_begun: bool,
    /// An option may be tried as if its number were up to so much higher.
    shuffle: Option<(u32, Random)>,
    /// The options looked at, which measures time better than nodes do.
    work: u64,
}

impl<'a> Fewest<'a> {
    /// A search for the covers that begin with the `first` options.
    pub(super) fn new(problem: &'a ExactCover, first: &[usize]) -> Self {
        let room = |item| {
            let quota = problem.quota(item);
            Room {
                left: quota.most,
                spare: quota.most.saturating_sub(quota.least),
            }
        };
        let mut search = Self {
            problem,
            options: (0..problem.len() as u32).collect(),
            rooms: (0..problem.items).map(room).collect(),
            counts: vec![0; problem.items],
            chosen: Vec::new(),
            frames: Vec::new(),
            untried: Vec::new(),
            has_begun: false,
            shuffle: None,
            work: 0,
        };
        for &option in first {
            search.choose(option);
        }
        search
    }

    /// Tries options in a random order, in which each is at most `distance` from its own place.
    pub(super) fn shuffled(self, distance: u32, seed: u64) -> Self {
        let shuffle = Some((distance, Random::seed_from_u64(seed)));
        Self { shuffle, ..self }
    }

    /// Goes on for about so much `work`. Returns whether the search is over, as it is when a visit breaks.
    pub(super) fn advance(
        &mut self,
        work: u64,
        guide: &mut dyn Guide,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let end = self.work.saturating_add(work);
        if !std::mem::replace(&mut self.has_begun, true)
            && self.descend(self.options.len(), guide, meter)?.is_break()
        {
            return Ok(true);
        }
        while let Some(&Frame {
            fitting,
            first_untried,
            depth,
        }) = self.frames.last()
        {
            if self.work >= end {
                return Ok(false);
            }
            self.back_up_to(depth);
            if self.untried.len() == first_untried {
                self.frames.pop();
            } else if let Some(option) = self.untried.pop() {
                meter.expand()?;
                guide.observe(&self.chosen);
                meter.generate(1);
                self.choose(option as usize);
                if guide.is_viable(&self.chosen) && self.descend(fitting, guide, meter)?.is_break()
                {
                    break;
                }
            }
        }
        Ok(true)
    }

    fn choose(&mut self, option: usize) {
        for used in self.problem.option(option) {
            self.rooms[used.item()].left -= used.times;
        }
        self.chosen.push(option);
    }

    fn back_up_to(&mut self, depth: usize) {
        for used in self
            .chosen
            .drain(depth..)
            .flat_map(|option| self.problem.option(option))
        {
            self.rooms[used.item()].left += used.times;
        }
    }

    /// Begins on the next item, for which some of the first `candidates` options may fit.
    fn descend(
        &mut self,
        candidates: usize,
        guide: &mut dyn Guide,
        meter: &mut Meter,
    ) -> Result<ControlFlow<()>, Stop> {
        if candidates >= SLOW_NODE {
            meter.poll()?;
        }
        self.work += (candidates + self.rooms.len() / 8) as u64;
        let fitting = self.count_fitting(candidates);
        let Some((item, open)) = self.tightest_item() else {
            return Ok(ControlFlow::Continue(()));
        };
        if open <= LAST_ITEMS {
            let before = meter.expanded();
            let flow = guide.finish(&self.chosen, meter)?;
            self.work += meter.expanded() - before;
            return Ok(flow);
        }
        let (first_untried, depth) = (self.untried.len(), self.chosen.len());
        self.frames.push(Frame {
            fitting,
            first_untried,
            depth,
        });
        let has_item = |&&option: &&u32| {
            (self.problem.option(option as usize).iter()).any(|used| used.item() == item)
        };
        let options = self.options[..fitting].iter().filter(has_item);
        self.untried
            .extend(options.take(self.counts[item] as usize));
        self.untried[first_untried..].sort_by_cached_key(|&option| {
            let delay = (self.shuffle.as_mut())
                .map_or(0, |(distance, random)| random.random_range(0..=*distance));
            Reverse(option.saturating_add(delay))
        });
        Ok(ControlFlow::Continue(()))
    }

    /// Moves those of the first `candidates` options that fit to the front, and fills `counts` for them.
    fn count_fitting(&mut self, candidates: usize) -> usize {
        let (mut fitting, options) = (0, &mut self.options[..candidates]);
        let lacks_room = |used: &&Use| self.rooms[used.item()].left < used.times;
        for index in 0..candidates {
            // Every option is moved, fitting or not, as a branch would be hard to predict.
            let uses = self.problem.option(options[index] as usize).iter();
            let fits = uses.filter(lacks_room).count() == 0;
            options.swap(fitting, index);
            fitting += usize::from(fits);
        }
        self.counts.fill(0);
        for &option in &options[..fitting] {
            for used in self.problem.option(option as usize) {
                self.counts[used.item()] += 1;
            }
        }
        fitting
    }

    /// Of the items that need exactly one more option, that which has the fewest; and how many required
    /// items are open. `None` if an item cannot get what it needs.
    fn tightest_item(&self) -> Option<(usize, usize)> {
        let (mut tightest, mut open) = ((u32::MAX, 0), 0);
        for (item, (room, &count)) in self.rooms.iter().zip(&self.counts).enumerate() {
            if room.left > room.spare {
                if count == 0 {
                    return None;
                }
                if room.left == 1 && count < tightest.0 {
                    tightest = (count, item);
                }
                open += usize::from(item < self.problem.required);
            }
        }
        Some((tightest.1, open))
    }
}
