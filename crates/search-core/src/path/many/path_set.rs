//! Many paths as one graph, in which they can be counted and listed.

use std::mem::take;

use num_bigint::BigUint;

use crate::{Cost, Meter, Path, Stop};

/// The paths that [`Search::all_shortest`](crate::Search::all_shortest) found, kept as the graph that they form.
#[derive(Clone, Debug, PartialEq)]
pub struct ShortestPaths<S, M, C> {
    states: Vec<S>,
    /// The ways into each state. The last list has no state: its ways are from the goals.
    ways_into: Vec<Vec<Way<M>>>,
    cost: C,
    count: BigUint,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Way<M> {
    /// The index of the state before, or `None` if the path starts here.
    pub(super) from: Option<u32>,
    pub(super) step: Option<M>,
}

impl<S: Clone, M: Clone, C: Cost> ShortestPaths<S, M, C> {
    /// The number of paths.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// Every state that is on any of the paths, each once.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The paths, made one at a time.
    pub fn paths(&self) -> impl Iterator<Item = Path<S, M, C>> {
        let mut listing = Listing::new(self);
        std::iter::from_fn(move || {
            while !listing.step()? {}
            let trail = || listing.trail.iter().rev();
            let states = trail().filter_map(|&(at, _)| self.states.get(at).cloned());
            let moves =
                trail().filter_map(|&(at, tried)| self.ways_into[at][tried - 1].step.clone());
            Some(Path::new(states.collect(), moves.collect(), self.cost))
        })
    }

    pub(super) fn new(
        states: Vec<S>,
        ways_into: Vec<Vec<Way<M>>>,
        cost: C,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut paths = Self {
            states,
            ways_into,
            cost,
            count: BigUint::ZERO,
        };
        match paths.count_in_order(meter)? {
            Some(count) => paths.count = count,
            None => paths.count_one_by_one(meter)?,
        }
        Ok(paths)
    }

    pub(super) fn only(path: Path<S, M, C>) -> Self {
        let cost = path.cost();
        let (states, moves) = path.into_parts();
        let steps = [None]
            .into_iter()
            .chain(moves.into_iter().map(Some))
            .chain([None]);
        let way = |(at, step): (u32, _)| {
            let from = at.checked_sub(1);
            vec![Way { from, step }]
        };
        Self {
            states,
            ways_into: (0..).zip(steps).map(way).collect(),
            cost,
            count: 1_u8.into(),
        }
    }

    /// Counts the paths in topological order, from the goals back. A state's number is passed on to
    /// those before it, once all the states after it have added theirs. A cycle gives `None`.
    fn count_in_order(&self, meter: &mut Meter) -> Result<Option<BigUint>, Stop> {
        let end = self.states.len();
        let mut waiting_for = vec![0_u32; end];
        for from in self.ways_into.iter().flatten().filter_map(|way| way.from) {
            waiting_for[from as usize] += 1;
        }
        let (mut counts, mut total) = (vec![BigUint::ZERO; end + 1], BigUint::ZERO);
        counts[end] = 1_u8.into();
        let (mut ready, mut done) = (vec![end], 0);
        while let Some(&at) = ready.get(done) {
            meter.tick()?;
            done += 1;
            let count = take(&mut counts[at]);
            for way in &self.ways_into[at] {
                let Some(from) = way.from.map(|from| from as usize) else {
                    total += &count;
                    continue;
                };
                counts[from] += &count;
                waiting_for[from] -= 1;
                ready.extend((waiting_for[from] == 0).then_some(from));
            }
        }
        Ok((done > end).then_some(total))
    }

    /// Counts by listing, and drops the states that only a cycle leads through.
    fn count_one_by_one(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (mut listing, mut count) = (Listing::new(self), 0_u64);
        let mut is_used = vec![false; self.ways_into.len()];
        while let Some(is_path) = listing.step() {
            meter.expand()?;
            if is_path {
                count += 1;
                listing.trail.iter().for_each(|&(at, _)| is_used[at] = true);
            }
        }
        let numbers: Vec<u32> = (is_used.iter())
            .scan(0, |next, &is_used| {
                Some(std::mem::replace(next, *next + u32::from(is_used)))
            })
            .collect();
        let mut flags = is_used.iter();
        self.states.retain(|_| flags.next() == Some(&true));
        let mut flags = is_used.iter();
        self.ways_into.retain(|_| flags.next() == Some(&true));
        for ways in &mut self.ways_into {
            ways.retain(|way| way.from.is_none_or(|from| is_used[from as usize]));
            for way in ways {
                way.from = way.from.map(|from| numbers[from as usize]);
            }
        }
        self.count = count.into();
        Ok(())
    }
}

/// A depth-first walk back from the goals, which comes to every path that repeats no state.
struct Listing<'a, M> {
    ways_into: &'a [Vec<Way<M>>],
    /// Each state of the walk, and how many of its ways have been tried.
    trail: Vec<(usize, usize)>,
    is_on_trail: Vec<bool>,
}

impl<'a, M> Listing<'a, M> {
    fn new<S, C>(paths: &'a ShortestPaths<S, M, C>) -> Self {
        Self {
            ways_into: &paths.ways_into,
            trail: vec![(paths.states.len(), 0)],
            is_on_trail: vec![false; paths.ways_into.len()],
        }
    }

    /// Goes one step on or back. Returns whether the trail is now a path, or `None` at the end.
    fn step(&mut self) -> Option<bool> {
        let (at, tried) = self.trail.last_mut()?;
        let Some(way) = self.ways_into[*at].get(*tried) else {
            self.is_on_trail[*at] = false;
            self.trail.pop();
            return Some(false);
        };
        *tried += 1;
        if let Some(from) = way.from
            && !std::mem::replace(&mut self.is_on_trail[from as usize], true)
        {
            self.trail.push((from as usize, 0));
        }
        Some(way.from.is_none())
    }
}
