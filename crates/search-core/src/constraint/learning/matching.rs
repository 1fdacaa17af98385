//! Counting arguments, which clause learning cannot make in reasonable time.

use std::ops::Range;

use super::{Lit, Trail};

/// A need for some number of options, in force always or `when` a literal is true.
#[derive(Clone, Debug)]
struct Demand {
    when: Option<Lit>,
    need: u32,
    /// How many of its options are matched.
    supplied: u32,
    options: Range<usize>,
    /// In the search for a path: the option by which this demand would give up a resource.
    reached_by: Option<usize>,
}

/// An edge of the bipartite graph, usable unless its literal is false.
#[derive(Clone, Debug)]
struct DemandOption {
    literal: Lit,
    demand: usize,
    resource: usize,
    /// Whether it is in the matching.
    taken: bool,
}

#[derive(Clone, Debug)]
struct Resource {
    capacity: usize,
    /// The options that hold a unit of it.
    holders: Vec<usize>,
    /// In the search for a path: the option by which it would be taken.
    reached_by: Option<usize>,
}

/// Tests whether demands can all be met from limited resources, for a
/// [`Propagator::check`](super::Propagator::check).
///
/// A demand needs some of its options to be true, and each true option uses one unit of a resource.
/// The test keeps a matching from call to call, repairs it by augmenting paths, and explains a
/// failure by the demands that compete for too little (a Hall set).
///
/// ```
/// use search_core::constraint::{Conflict, Engine, Lit, Matching, Propagator, Trail};
/// # use search_core::Budget;
///
/// struct Pigeons(Matching);
///
/// impl Propagator for Pigeons {
///     fn propagate(&mut self, _: Lit, _: &mut Trail) -> Result<(), Conflict> { Ok(()) }
///     fn check(&mut self, trail: &Trail) -> Option<Vec<Lit>> { self.0.check(trail) }
/// }
///
/// let mut matching = Matching::new([1; 30]);
/// for pigeon in 0..31 {
///     matching.demand(None, 1, (0..30).map(|hole| (Lit::new(30 * pigeon + hole), hole)));
/// }
/// let mut engine = Engine::new(31 * 30, Pigeons(matching));
/// assert!(engine.next_solution(&mut Budget::unlimited().nodes(0).start())?.is_none());
/// # Ok::<(), search_core::Stop>(())
/// ```
#[derive(Clone, Debug)]
pub struct Matching {
    demands: Vec<Demand>,
    options: Vec<DemandOption>,
    resources: Vec<Resource>,
    reached_demands: Vec<usize>,
    reached_resources: Vec<usize>,
}

impl Matching {
    /// Resources with these capacities, numbered from 0, and no demand yet.
    pub fn new(capacities: impl IntoIterator<Item = usize>) -> Self {
        let resource = |capacity| Resource {
            capacity,
            holders: Vec::new(),
            reached_by: None,
        };
        Self {
            demands: Vec::new(),
            options: Vec::new(),
            resources: capacities.into_iter().map(resource).collect(),
            reached_demands: Vec::new(),
            reached_resources: Vec::new(),
        }
    }

    /// Demands `need` of `options`, always or only `when` a literal is true. An option is a literal,
    /// and the resource that it uses if true.
    ///
    /// # Panics
    /// If there is no such resource.
    pub fn demand(
        &mut self,
        when: Option<Lit>,
        need: u32,
        options: impl IntoIterator<Item = (Lit, usize)>,
    ) {
        let first = self.options.len();
        for (literal, resource) in options {
            assert!(resource < self.resources.len(), "no resource {resource}");
            self.options.push(DemandOption {
                literal,
                demand: self.demands.len(),
                resource,
                taken: false,
            });
        }
        self.demands.push(Demand {
            when,
            need,
            supplied: 0,
            options: first..self.options.len(),
            reached_by: None,
        });
    }

    /// True literals that cannot all hold, if the options that are not false cannot meet the demands.
    pub fn check(&mut self, trail: &Trail) -> Option<Vec<Lit>> {
        let is_active = |demand: &Demand| demand.when.is_none_or(|when| trail.is_true(when));
        for resource in &mut self.resources {
            resource.holders.retain(|&holder| {
                let option = &mut self.options[holder];
                let demand = &mut self.demands[option.demand];
                option.taken = is_active(demand) && !trail.is_false(option.literal);
                demand.supplied -= u32::from(!option.taken);
                option.taken
            });
        }
        for demand in 0..self.demands.len() {
            while self.demands[demand].supplied < self.demands[demand].need
                && is_active(&self.demands[demand])
            {
                let Some(last) = self.find_path(demand, trail) else {
                    return Some(self.hall_set(trail));
                };
                self.augment(last);
                self.demands[demand].supplied += 1;
            }
        }
        None
    }

    /// Searches breadth first for a resource with room. Returns the option that would take it.
    fn find_path(&mut self, start: usize, trail: &Trail) -> Option<usize> {
        for demand in self.reached_demands.drain(..) {
            self.demands[demand].reached_by = None;
        }
        for resource in self.reached_resources.drain(..) {
            self.resources[resource].reached_by = None;
        }
        self.reached_demands.push(start);
        let mut done = 0;
        while let Some(&demand) = self.reached_demands.get(done) {
            done += 1;
            for number in self.demands[demand].options.clone() {
                let option = &self.options[number];
                let resource = &mut self.resources[option.resource];
                if trail.is_false(option.literal) || option.taken || resource.reached_by.is_some() {
                    continue;
                }
                if resource.holders.len() < resource.capacity {
                    return Some(number);
                }
                resource.reached_by = Some(number);
                self.reached_resources.push(option.resource);
                for &holder in &resource.holders {
                    let rival = self.options[holder].demand;
                    if rival != start && self.demands[rival].reached_by.is_none() {
                        self.demands[rival].reached_by = Some(holder);
                        self.reached_demands.push(rival);
                    }
                }
            }
        }
        None
    }

    /// Walks a path backward: each demand on it takes a new resource and hands its old one on.
    fn augment(&mut self, last: usize) {
        let mut next = Some(last);
        while let Some(taken) = next {
            let option = &mut self.options[taken];
            option.taken = true;
            self.resources[option.resource].holders.push(taken);
            next = self.demands[option.demand].reached_by.and_then(|given_up| {
                self.options[given_up].taken = false;
                let resource = &mut self.resources[self.options[given_up].resource];
                resource.holders.retain(|&holder| holder != given_up);
                resource.reached_by
            });
        }
    }

    /// Why the last search for a path failed: the demands that it reached are in force, and all
    /// their options on other resources are false.
    fn hall_set(&self, trail: &Trail) -> Vec<Lit> {
        let mut causes = Vec::new();
        for demand in self.reached_demands.iter().map(|&d| &self.demands[d]) {
            causes.extend(demand.when);
            let closed = self.options[demand.options.clone()]
                .iter()
                .filter(|option| {
                    self.resources[option.resource].reached_by.is_none()
                        && trail.is_false(option.literal)
                });
            causes.extend(closed.map(|option| !option.literal));
        }
        causes
    }
}
