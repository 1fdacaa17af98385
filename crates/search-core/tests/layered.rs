//! The layered search, on set cover: choose the fewest sets that hold everything.

use proptest::collection::vec;
use proptest::prelude::*;
use search_core::bits::{BitSet, Inline};
use search_core::layered::{
    Distinct, Goals, Layered, LayeredSearch, Layers, NodeId, Sink, Supersets,
};
use search_core::{Budget, Outcome, Status, Stop};

const MEMBERS: usize = 14;
type Set = Inline<1>;

struct Cover(Vec<Set>);

impl Layered for Cover {
    type State = Set;
    type Step = usize;

    fn roots(&mut self) -> impl IntoIterator<Item = Set> {
        [Set::empty(MEMBERS)]
    }

    fn expand(&mut self, done: &Layers<Set, usize>, parent: NodeId, out: &mut Sink<Set, usize>) {
        let held = done.layer(parent.cost())[parent.index()];
        for (choice, set) in self
            .0
            .iter()
            .enumerate()
            .filter(|(_, set)| !set.is_subset(&held))
        {
            out.push(held.union(set), choice);
        }
    }

    fn is_goal(&self, held: &Set) -> bool {
        held.len() == MEMBERS
    }

    fn bound(&mut self, batch: &[Set], _left: u32, bounds: &mut [u32]) {
        let largest = self.0.iter().map(Set::len).max().unwrap_or(1);
        for (held, bound) in batch.iter().zip(bounds) {
            *bound = (MEMBERS - held.len()).div_ceil(largest) as u32;
        }
    }
}

impl Cover {
    fn covers(&self, choices: impl Iterator<Item = usize>) -> bool {
        self.is_goal(&choices.fold(Set::empty(MEMBERS), |held, choice| {
            held.union(&self.0[choice])
        }))
    }

    fn brute_force(&self) -> Option<u32> {
        let covers = |choices: &u32| {
            self.covers((0..self.0.len()).filter(|choice| choices >> choice & 1 == 1))
        };
        (0..1 << self.0.len())
            .filter(covers)
            .map(u32::count_ones)
            .min()
    }

    fn run_with_each_sieve(
        &mut self,
        search: LayeredSearch,
        budget: &Budget,
    ) -> [Outcome<Goals<Set, usize>>; 4] {
        let outcomes = [
            search.run(self, &mut Distinct::new(), &mut budget.start()),
            search.run(
                self,
                &mut Distinct::new().across_layers(),
                &mut budget.start(),
            ),
            search.run(self, &mut Supersets::new(MEMBERS), &mut budget.start()),
            search.run(
                self,
                &mut Supersets::new(MEMBERS).across_layers(),
                &mut budget.start(),
            ),
        ];
        for goals in outcomes.iter().filter_map(Outcome::solution) {
            assert!(self.covers(goals.steps().into_iter()));
        }
        outcomes
    }
}

fn covers() -> impl Strategy<Value = Vec<Set>> {
    vec(
        vec(0..MEMBERS, 2..8).prop_map(|members| Set::from_members(MEMBERS, members)),
        6..14,
    )
}

proptest! {
    #[test]
    fn exhaustive_search_equals_brute_force(sets in covers(), limit in 2..8_u32) {
        let mut cover = Cover(sets);
        let optimum = cover.brute_force();
        for outcome in cover.run_with_each_sieve(LayeredSearch::exhaustive(), &Budget::unlimited()) {
            prop_assert_eq!(outcome.cost(), optimum);
            prop_assert!(outcome.is_optimal() || outcome.status() == Status::Unsolvable);
        }
        for outcome in cover.run_with_each_sieve(LayeredSearch::exhaustive().max_cost(limit), &Budget::unlimited()) {
            prop_assert_eq!(outcome.cost(), optimum.filter(|&optimum| optimum <= limit));
            if optimum > Some(limit) {
                prop_assert_eq!((outcome.stop(), outcome.lower_bound()), (Some(Stop::CostLimit), limit + 1));
            }
        }
    }

    #[test]
    fn a_beam_or_a_short_budget_proves_nothing_false(sets in covers(), width in 1..20_usize, nodes in 0..60_u64) {
        let mut cover = Cover(sets);
        let optimum = cover.brute_force();
        for outcome in cover.run_with_each_sieve(LayeredSearch::beam(width), &Budget::unlimited().nodes(nodes)) {
            prop_assert!(optimum.is_none_or(|optimum| outcome.lower_bound() <= optimum));
            prop_assert!(optimum.is_none() || outcome.status() != Status::Unsolvable);
            prop_assert!(outcome.stats().expanded <= nodes);
        }
    }
}

#[test]
fn a_beam_that_overflowed_does_not_call_its_goals_whole() {
    let halves = [0..7, 7..14, 0..8].map(|members| Set::from_members(MEMBERS, members));
    for (width, stop) in [(1, Some(Stop::Incomplete)), (3, None)] {
        let search = LayeredSearch::beam(width).every_goal();
        for outcome in Cover(halves.to_vec()).run_with_each_sieve(search, &Budget::unlimited()) {
            assert_eq!((outcome.cost(), outcome.stop()), (Some(2), stop));
        }
    }
}

#[test]
fn thinning_a_layer_to_save_memory_loses_nothing() {
    let triples = (0..MEMBERS).flat_map(|a| (0..a).map(move |b| [a, b, (a + b) % MEMBERS]));
    let mut cover = Cover(
        triples
            .map(|members| Set::from_members(MEMBERS, members))
            .collect(),
    );
    for outcome in cover.run_with_each_sieve(
        LayeredSearch::exhaustive(),
        &Budget::unlimited().megabytes(4),
    ) {
        assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(5), true));
        assert!(outcome.stats().generated > 100_000);
    }
}
