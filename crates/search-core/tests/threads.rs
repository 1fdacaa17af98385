//! Searches on several threads give what they give on one, and the sieves' trees what their scans do.

use std::ops::ControlFlow::{Break, Continue};

use proptest::collection::vec;
use proptest::prelude::*;
use search_core::bits::{BitSet, Inline};
use search_core::constraint::ExactCover;
use search_core::heuristic::Zero;
use search_core::layered::{
    Layered, LayeredSearch, Layers, Maximal, NodeId, SetState, Sieve, Sink, Supersets,
};
use search_core::sampling::Random;
use search_core::sampling::rand::{RngExt, SeedableRng};
use search_core::{Budget, CancelToken, Meter, SplitIdaStar, Stop, Watch, search};

const MEMBERS: usize = 100;
type Set = Inline<2>;

/// What `work` gives within so many nodes, which must not depend on the threads.
#[track_caller]
fn on_any_threads<T: PartialEq + std::fmt::Debug>(nodes: u64, work: impl Fn(&mut Meter) -> T) -> T {
    let [one, several] = [1, 4].map(|threads| {
        let mut meter = Budget::unlimited().nodes(nodes).threads(threads).start();
        (work(&mut meter), meter.expanded(), meter.stats().generated)
    });
    assert_eq!(one, several);
    one.0
}

/// Sets that are unions of a few of the same clumps, so that many contain others.
fn unions(count: usize, random: &mut Random) -> Vec<Set> {
    let clump = |_| Set::from_members(MEMBERS, (0..9).map(|_| random.random_range(0..MEMBERS)));
    let clumps: Vec<Set> = (0..30).map(clump).collect();
    let union = |_| {
        let chosen = (0..random.random_range(3..6)).map(|_| clumps[random.random_range(0..30)]);
        chosen.fold(Set::empty(MEMBERS), |all, clump| all.union(&clump))
    };
    (0..count).map(union).collect()
}

/// Choosing the fewest sets that hold so many members.
#[derive(Clone)]
struct Cover(Vec<Set>, usize);

impl Layered for Cover {
    type State = Set;
    type Step = usize;

    fn roots(&mut self) -> impl IntoIterator<Item = Set> {
        [Set::empty(MEMBERS)]
    }

    fn expand(&mut self, done: &Layers<Set, usize>, parent: NodeId, out: &mut Sink<Set, usize>) {
        for (choice, set) in self.0.iter().enumerate() {
            out.push(done.layer(parent.cost())[parent.index()].union(set), choice);
        }
    }

    fn is_goal(&self, held: &Set) -> bool {
        held.len() >= self.1
    }
}

#[derive(Clone, Copy)]
struct Classed(Set, usize);

impl SetState for Classed {
    type Set = Set;

    fn set(&self) -> &Set {
        &self.0
    }

    fn class(&self) -> usize {
        self.1
    }
}

/// Shows each layer to one copy of `sieve` by batches, and to another all at once if it is large.
fn check_tree<S>(sieve: impl Sieve<S> + Clone, layers: &[Vec<S>], width: usize) {
    let (mut scan, mut tree) = (sieve.clone(), sieve);
    for layer in layers {
        let order: Vec<u32> = (0..layer.len() as u32).rev().collect();
        let by_batches = |sieve: &mut _| {
            let mut admitted = Vec::new();
            Sieve::<S>::begin(sieve, layer);
            let _ = (order.chunks(512))
                .all(|batch| Sieve::admit(sieve, layer, batch, width, &mut admitted));
            admitted
        };
        let due = by_batches(&mut scan);
        tree.begin(layer);
        let meter = &mut Budget::unlimited().threads(4).start();
        let found = tree.admit_at_once(layer, &order, width, meter).unwrap();
        assert_eq!(found.is_some(), layer.len() > 1000);
        assert_eq!(
            found.map_or_else(|| by_batches(&mut tree), |found| found.0),
            due
        );
        assert!(due.len() < layer.len());
        scan.commit();
        tree.commit();
    }
}

#[test]
fn a_tree_admits_what_a_scan_does() {
    let random = &mut Random::seed_from_u64(0);
    let mut sets = unions(90_000, random);
    sets[45_000..].sort_by_key(Set::len);
    let layers = [&sets[..900], &sets[900..45_000], &sets[45_000..]].map(<[Set]>::to_vec);
    let classed = |layer: &Vec<Set>| {
        layer
            .iter()
            .map(|&set| Classed(set, set.len() % 3))
            .collect()
    };
    for width in [20_000, usize::MAX] {
        check_tree(Maximal::new(MEMBERS), &layers, width);
        check_tree(
            Supersets::new(MEMBERS).across_layers(),
            &layers.each_ref().map(classed),
            width,
        );
    }
    check_tree(Maximal::new(MEMBERS), &[vec![sets[0]; 50_000]], usize::MAX);
}

#[test]
fn a_job_that_lacks_memory_on_a_thread_is_run_alone() {
    let mut meter = Budget::unlimited().megabytes(8).threads(4).start();
    let held = meter.share(
        6,
        &mut (),
        || (),
        |(), index, meter| match meter.hold((2 * index) << 20) {
            Ok(()) => Continue(Ok(())),
            Err(stop) => Break(Err(stop)),
        },
    );
    assert_eq!(
        held,
        [
            Ok(()),
            Ok(()),
            Ok(()),
            Ok(()),
            Ok(()),
            Err(Stop::MemoryLimit)
        ]
    );
}

#[test]
fn endless_jobs_end_on_a_cancel_or_when_an_earlier_one_is_the_last() {
    for cancels in [false, true] {
        let token = CancelToken::new();
        let mut meter = Budget::unlimited().cancel_with(&token).threads(4).start();
        let stops = meter.share(
            9,
            &mut (),
            || (),
            |(), index, meter| {
                match (index, cancels) {
                    (0, true) => token.cancel(),
                    (0, false) => return Break(None),
                    _ => {}
                }
                Break(std::iter::repeat_with(|| meter.expand()).find_map(Result::err))
            },
        );
        assert_eq!(stops, [cancels.then_some(Stop::Canceled)]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]
    #[test]
    fn layers_are_the_same(seed: u64, nodes in 3000..60_000_u64, width in prop::option::of(2500..9000_usize)) {
        let random = &mut Random::seed_from_u64(seed);
        let set = |_| Set::from_members(MEMBERS, (0..9).map(|_| random.random_range(0..MEMBERS)));
        let problem = Cover((0..20).map(set).collect(), 48);
        let settings = width.map_or(LayeredSearch::exhaustive(), LayeredSearch::beam);
        let (_, _, expanded) = on_any_threads(nodes, |meter| {
            let outcome = settings.run_shared(&mut problem.clone(), &mut Maximal::new(MEMBERS), meter, ());
            (outcome.lower_bound(), outcome.solution().map(search_core::layered::Goals::steps), meter.expanded())
        });
        prop_assert!(expanded > 2048);
    }
}

proptest! {
    #[test]
    fn jobs_are_the_same(costs in vec(0..50_u64, 0..40), last in 0..50_usize, nodes in 0..900_u64) {
        let done = on_any_threads(nodes, |meter| {
            meter.share(costs.len(), &mut (), || (), |(), index, meter| {
                let spent = (0..costs[index]).take_while(|_| meter.expand().is_ok()).count() as u64;
                if spent < costs[index] || index == last { Break(spent) } else { Continue(spent) }
            })
        });
        prop_assert_eq!(done.iter().sum::<u64>(), nodes.min(costs.iter().take(last + 1).sum()));
    }

    #[test]
    fn split_ida_star_agrees_with_a_star(
        edges in vec(vec((0..14_usize, 0..5_u32), 0..4), 14),
        subtrees in 1..9_usize,
        nodes in prop_oneof![0..200_u64, Just(u64::MAX)],
    ) {
        let mut plain = search(0, |&node: &usize| edges[node].clone(), |&node| node == 13);
        let fewest = plain.run().unwrap().cost();
        let settings = SplitIdaStar::new(subtrees).max_cost(60).transpositions(16);
        let (cost, bound) = on_any_threads(nodes, |meter| {
            let outcome = settings.run(plain.problem(), &Zero, meter, &mut Watch::none()).unwrap();
            (outcome.cost(), outcome.lower_bound())
        });
        prop_assert!(cost == fewest || cost.is_none() && nodes < u64::MAX);
        prop_assert!(fewest.is_none_or(|fewest| bound <= fewest));
    }

    #[test]
    fn covers_are_counted_as_they_are_visited(options in vec(vec(0..12_usize, 1..3), 0..45), nodes in 0..5000_u64) {
        let mut cover = ExactCover::new(12, 0);
        for option in options {
            cover.add(option).unwrap();
        }
        let mut visited = 0;
        let visit = |_: &[usize]| {
            visited += 1;
            Continue(())
        };
        cover.search(&mut Budget::unlimited().start(), |_| true, visit).unwrap();
        prop_assert_eq!(on_any_threads(u64::MAX, |meter| cover.count(meter)), Ok(visited));
        let _ = on_any_threads(nodes, |meter| cover.tally(meter, |_| true, |count: &mut u64, _| *count += 1));
    }
}
