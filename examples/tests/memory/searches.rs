//! The searches of `search_core`, on problems that outgrow any memory.

use search_core::bits::{BitSet, Inline};
use search_core::constraint::{Engine, ExactCover, Lit};
use search_core::heuristic::{Abstraction, PatternDatabase};
use search_core::layered::{Distinct, Layered, LayeredSearch, Layers, NodeId, Sink, Supersets};
use search_core::{Algorithm, InPlace, Problem, Reversible, Search, search};

use crate::Heap;

/// Several limits, so that no table passes only because it happens to double just below one.
const LIMITS: [usize; 3] = [4, 5, 7];

/// Numbers that lead to this many others each, with a goal that is never reached.
struct Endless(u64);

impl Problem for Endless {
    type State = u64;
    type Move = u64;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [1]
    }

    fn is_goal(&self, &state: &u64) -> bool {
        state == 0
    }

    fn successors(&self, &state: &u64, mut emit: impl FnMut(u64, u64, u32)) {
        // Odd numbers stay odd.
        (1..=self.0).for_each(|step| emit(step, scramble(state, step), 1));
    }
}

impl Reversible for Endless {
    fn goals(&self) -> impl IntoIterator<Item = u64> {
        [0]
    }

    /// Not the true ones, which does not matter since the two sides never meet.
    fn predecessors(&self, state: &u64, mut emit: impl FnMut(u64, u32)) {
        self.successors(state, |_, next, cost| emit(next, cost));
    }
}

impl InPlace for Endless {
    type Undo = u64;
    type Moves = std::ops::RangeInclusive<u64>;

    fn moves(&self, _: &u64, _: Option<&u64>) -> Self::Moves {
        1..=self.0
    }

    fn make(&self, state: &mut u64, &step: &u64) -> (u32, u64) {
        (0, std::mem::replace(state, scramble(*state, step)))
    }

    fn undo(&self, state: &mut u64, before: u64) {
        *state = before;
    }
}

/// Keeps the lowest bit of `state`.
fn scramble(state: u64, step: u64) -> u64 {
    state
        .wrapping_mul(0x9E37_79B9_7F4A_7C15)
        .wrapping_add(2 * step)
}

#[test]
fn the_searches_that_store_every_state() {
    let heap = Heap::lock();
    let stores_states = |algorithm: &&Algorithm| {
        !matches!(
            algorithm,
            Algorithm::IdaStar | Algorithm::IterativeDeepening
        )
    };
    for &algorithm in Algorithm::ALL.iter().filter(stores_states) {
        for (limit, branching) in LIMITS
            .into_iter()
            .flat_map(|limit| [(limit, 1), (limit, 4)])
        {
            heap.stops(
                &format!("{algorithm}, branching {branching}"),
                limit,
                |budget| {
                    let search = Search::new(Endless(branching))
                        .reversible()
                        .algorithm(algorithm);
                    search.budget(budget).run().unwrap().stop()
                },
            );
        }
    }
}

#[test]
fn the_searches_for_many_paths() {
    let heap = Heap::lock();
    for limit in LIMITS {
        let search = |budget| Search::new(Endless(4)).budget(budget);
        heap.stops("distances", limit, |budget| {
            search(budget).distances().unwrap().stop()
        });
        heap.stops("all shortest", limit, |budget| {
            search(budget).all_shortest().unwrap().stop()
        });
        heap.stops("short steps", limit, |budget| {
            search(budget).short_steps().run().unwrap().stop()
        });
        for order in [Search::breadth_first, Search::depth_first] {
            heap.stops("visits", limit, |budget| {
                let mut visits = order(search(budget));
                visits.by_ref().for_each(drop);
                visits.stop()
            });
        }
        heap.stops("k shortest", limit, |budget| {
            let ladder = search_core::explore(0, |&n| [n + 1, n + 2]).until(|&n| n >= 90);
            ladder.budget(budget).k_shortest(usize::MAX).unwrap().stop()
        });
    }
}

#[test]
fn one_huge_expansion() {
    let heap = Heap::lock();
    for limit in LIMITS {
        heap.stops("a million successors", limit, |budget| {
            Search::new(Endless(1 << 20))
                .budget(budget)
                .run()
                .unwrap()
                .stop()
        });
    }
}

#[test]
fn states_on_the_heap() {
    let heap = Heap::lock();
    for limit in LIMITS {
        heap.stops("states of 1 KB", limit, |budget| {
            let next =
                |state: &Vec<u64>| [1, 2].map(|step| (vec![scramble(state[0], step); 128], 1));
            let search = search(vec![1], next, |_| false).heap_bytes(|state| 8 * state.len());
            search.budget(budget).run().unwrap().stop()
        });
    }
}

/// Moves that cost nothing take IDA* down one path for ever.
#[test]
fn the_searches_that_store_one_path() {
    let heap = Heap::lock();
    for limit in LIMITS {
        heap.stops("copying", limit, |budget| {
            let search = search(1, |&n| [(scramble(n, 1), 0)], |_| false);
            search
                .algorithm(Algorithm::IdaStar)
                .budget(budget)
                .run()
                .unwrap()
                .stop()
        });
        heap.stops("in place", limit, |budget| {
            let search = Search::new(Endless(1))
                .in_place()
                .algorithm(Algorithm::IdaStar);
            search.budget(budget).run().unwrap().stop()
        });
        heap.stops("transpositions", limit, |budget| {
            let search = Search::new(Endless(4)).algorithm(Algorithm::IdaStar);
            search
                .transpositions(1 << 30)
                .budget(budget)
                .run()
                .unwrap()
                .stop()
        });
    }
}

/// Every subset of 40 members, by size. None dominates another of its layer.
struct Subsets;

impl Layered for Subsets {
    type State = Inline<1>;
    type Step = usize;

    fn roots(&mut self) -> impl IntoIterator<Item = Inline<1>> {
        [Inline::empty(40)]
    }

    fn expand(
        &mut self,
        done: &Layers<Inline<1>, usize>,
        parent: NodeId,
        out: &mut Sink<Inline<1>, usize>,
    ) {
        let set = done.layer(parent.cost())[parent.index()];
        for member in (0..40).filter(|&member| !set.contains(member)) {
            out.push(set.union(&Inline::from_members(40, [member])), member);
        }
    }

    fn is_goal(&self, set: &Inline<1>) -> bool {
        set.len() == 40
    }

    fn bound(&mut self, _: &[Inline<1>], _left: u32, bounds: &mut [u32]) {
        bounds.fill(0);
    }
}

#[test]
fn the_layered_search() {
    let heap = Heap::lock();
    let search = LayeredSearch::exhaustive();
    for limit in LIMITS {
        heap.stops("distinct", limit, |budget| {
            search
                .run(&mut Subsets, &mut Distinct::new(), &mut budget.start())
                .stop()
        });
        heap.stops("supersets", limit, |budget| {
            search
                .run(&mut Subsets, &mut Supersets::new(40), &mut budget.start())
                .stop()
        });
    }
}

#[test]
fn clause_learning() {
    // Each solution that is listed adds a clause that is never forgotten.
    Heap::lock().stops("engine", 4, |budget| {
        let (mut engine, mut meter) = (Engine::new(200, ()), budget.start());
        engine.add_exactly_one((0..10).map(Lit::new));
        std::iter::repeat_with(|| engine.next_solution(&mut meter).err())
            .take(50_000)
            .flatten()
            .next()
    });
}

#[test]
fn exact_cover() {
    let heap = Heap::lock();
    let mut cover = ExactCover::new(2000, 0);
    for item in 0..2000 {
        cover.add((item..2000).step_by(97)).unwrap();
    }
    for limit in LIMITS {
        heap.stops("cover", limit, |budget| {
            cover.solve(&mut budget.start()).stop()
        });
    }
    // One choice has far more options than there should be subtrees.
    let mut wide = ExactCover::new(2, 0);
    for option in 0..10_200 {
        wide.add([usize::from(option >= 200)]).unwrap();
    }
    let count = heap.within("count", 4, |budget| {
        wide.count(&mut budget.threads(2).start())
    });
    assert_eq!(count, Ok(2_000_000));
}

/// This many patterns, all one move from the goal.
struct Star(usize);

impl Abstraction for Star {
    type State = usize;

    fn size(&self) -> usize {
        self.0
    }

    fn pattern(&self, &state: &usize) -> usize {
        state
    }

    fn goals(&self) -> impl IntoIterator<Item = usize> {
        [0]
    }

    fn predecessors(&self, pattern: usize, mut emit: impl FnMut(usize, u8)) {
        if pattern == 0 {
            (1..self.0).for_each(|before| emit(before, 1));
        }
    }
}

#[test]
fn pattern_databases() {
    let heap = Heap::lock();
    let build = |size| {
        move |budget: search_core::Budget| {
            PatternDatabase::build(Star(size), &mut budget.start()).err()
        }
    };
    assert_eq!(
        heap.within("a table that just fits", 4, build(4 << 20)),
        None
    );
    heap.stops("a table too large", 4, build(8 << 20));
}
