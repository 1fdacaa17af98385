//! The constraint searches against brute force.

use std::collections::BTreeSet;

use proptest::prelude::*;
use search_core::constraint::{
    Backtracker, Conflict, Csp, Engine, Lit, Matching, Order, Ordering, Propagator, Scored, Trail,
};
use search_core::{Budget, Status, Stop};

const VARIABLES: usize = 9;

fn formulas() -> impl Strategy<Value = Vec<Vec<Lit>>> {
    let literal = (0..VARIABLES, any::<bool>()).prop_map(|(v, value)| Lit::with_value(v, value));
    prop::collection::vec(prop::collection::vec(literal, 2..5), 0..45)
}

fn holds(literal: Lit, bits: u32) -> bool {
    (bits >> literal.variable() & 1 == 1) == literal.is_positive()
}

/// Lists of any length, which may repeat a literal or hold its opposite.
fn groups() -> impl Strategy<Value = Vec<Vec<Lit>>> {
    let literal = (0..VARIABLES, prop::bool::weighted(0.8));
    let literal = literal.prop_map(|(v, value)| Lit::with_value(v, value));
    prop::collection::vec(prop::collection::vec(literal, 0..7), 0..4)
}

fn bits_of(trail: &Trail, variables: usize) -> u32 {
    (0..variables)
        .map(|v| u32::from(trail.is_true(Lit::new(v))) << v)
        .sum()
}

fn engine_for(formula: &[Vec<Lit>]) -> Engine<()> {
    let mut engine = Engine::new(VARIABLES, ());
    for clause in formula {
        engine.add_clause(clause.iter().copied());
    }
    engine
}

fn next_bits(engine: &mut Engine<()>, variables: usize) -> Option<u32> {
    let solution = engine
        .next_solution(&mut Budget::unlimited().start())
        .unwrap();
    solution.map(|trail| bits_of(trail, variables))
}

fn brute_force(formula: &[Vec<Lit>]) -> BTreeSet<u32> {
    let satisfies = |&bits: &u32| formula.iter().all(|c| c.iter().any(|&l| holds(l, bits)));
    (0..1 << VARIABLES).filter(satisfies).collect()
}

/// Every solution, found a few nodes at a time, which also tests going on after a stop.
fn listed(mut engine: Engine<impl Propagator>) -> BTreeSet<u32> {
    let mut found = BTreeSet::new();
    loop {
        match engine.next_solution(&mut Budget::unlimited().nodes(3).start()) {
            Ok(Some(trail)) => assert!(found.insert(bits_of(trail, VARIABLES)), "listed twice"),
            Ok(None) => return found,
            Err(stop) => assert_eq!(stop, Stop::NodeLimit),
        }
    }
}

struct Matched(Matching);

impl Propagator for Matched {
    fn propagate(&mut self, _: Lit, _: &mut Trail) -> Result<(), Conflict> {
        Ok(())
    }

    fn check(&mut self, trail: &Trail) -> Option<Vec<Lit>> {
        self.0.check(trail)
    }
}

/// A formula as a problem in two stages: the even variables, then the odd.
struct Formula<'a> {
    clauses: &'a [Vec<Lit>],
    chosen: Vec<Lit>,
}

impl Csp for Formula<'_> {
    type Variable = usize;
    type Value = bool;
    type Solution = u32;

    fn stages(&self) -> usize {
        2
    }

    fn variables(&self, stage: usize) -> Vec<usize> {
        (stage..VARIABLES).step_by(2).collect()
    }

    fn is_open(&self, variable: usize) -> bool {
        self.chosen.iter().all(|l| l.variable() != variable)
    }

    fn values(&self, _: usize) -> Vec<bool> {
        vec![false, true]
    }

    fn assign(&mut self, variable: usize, value: bool) -> bool {
        self.chosen.push(Lit::with_value(variable, value));
        true
    }

    fn undo(&mut self) {
        self.chosen.pop();
    }

    fn propagate(&mut self) -> bool {
        (self.clauses.iter()).all(|clause| clause.iter().any(|&l| !self.chosen.contains(&!l)))
    }

    fn solution(&self) -> Option<u32> {
        let is_met = |clause: &Vec<Lit>| clause.iter().any(|l| self.chosen.contains(l));
        let bit = |l: &Lit| u32::from(l.is_positive()) << l.variable();
        (self.clauses.iter().all(is_met)).then(|| self.chosen.iter().map(bit).sum())
    }
}

impl Scored for Formula<'_> {
    fn constrained(&self, variable: usize) -> f64 {
        variable as f64
    }

    fn constraining(&self, variable: usize) -> f64 {
        [4.0, 5.0, 4.0, 1.0][variable % 4]
    }
}

proptest! {
    #[test]
    fn the_engine_lists_every_solution_once(formula in formulas()) {
        prop_assert_eq!(listed(engine_for(&formula)), brute_force(&formula));

    }

    #[test]
    fn groups_allow_one_true_literal(
        formula in formulas(),
        at_most in groups(),
        exactly in groups(),
        solutions_before in 0..3,
    ) {
        let formula = &formula[..formula.len() / 2];
        let (mut engine, mut expected) = (engine_for(formula), brute_force(formula));
        for _ in 0..solutions_before {
            if let Some(bits) = next_bits(&mut engine, VARIABLES) {
                expected.remove(&bits);
            }
        }
        let true_in = |group: &[Lit], bits| {
            group.iter().filter(|&&l| holds(l, bits)).collect::<BTreeSet<_>>().len()
        };
        for group in &exactly {
            engine.add_exactly_one(group.iter().copied());
            expected.retain(|&bits| true_in(group, bits) == 1);
        }
        for group in &at_most {
            engine.add_at_most_one(group.iter().copied());
            expected.retain(|&bits| true_in(group, bits) <= 1);
        }
        prop_assert_eq!(listed(engine), expected);
    }

    #[test]
    fn variables_can_be_added_between_solutions(formula in formulas(), first in 0..VARIABLES) {
        let (early, late): (Vec<_>, Vec<_>) =
            formula.iter().partition(|clause| clause.iter().all(|l| l.variable() < first));
        let mut engine = Engine::new(first, ());
        for clause in early {
            engine.add_clause(clause.iter().copied());
        }
        let returned = [next_bits(&mut engine, first), next_bits(&mut engine, first)];
        for variable in first..VARIABLES {
            prop_assert_eq!(engine.new_variable(), Lit::new(variable));
        }
        for clause in late {
            engine.add_clause(clause.iter().copied());
        }
        let mut expected = brute_force(&formula);
        expected.retain(|bits| !returned.contains(&Some(bits % (1 << first))));
        prop_assert_eq!(listed(engine), expected);
    }

    #[test]
    fn excluding_lists_each_projection_once(formula in formulas(), mask in 0..1u32 << VARIABLES) {
        let shown = (0..VARIABLES).filter(|v| mask >> v & 1 == 1);
        let shown: Vec<Lit> = shown.map(|v| Lit::with_value(v, v % 2 == 0)).collect();
        let (mut engine, mut found) = (engine_for(&formula), BTreeSet::new());
        engine.exclude_solution_on(shown.iter().copied()); // there is nothing to exclude yet
        while let Some(bits) = next_bits(&mut engine, VARIABLES) {
            prop_assert!(found.insert(bits & mask), "listed twice");
            if bits % 2 == 0 {
                // This takes the solution off the trail.
                engine.add_clause([Lit::new(0), !Lit::new(0)]);
            }
            engine.exclude_solution_on(shown.iter().copied());
        }
        let expected: BTreeSet<u32> = brute_force(&formula).iter().map(|bits| bits & mask).collect();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn backtracking_lists_every_solution_once(clauses in formulas(), forward: bool, dynamic: bool) {
        // An order that depends on the values given, so that it differs from branch to branch.
        let shuffle = |problem: &Formula, variables: &mut [usize]| {
            assert!(variables.iter().all(|&variable| problem.is_open(variable)));
            let turns = problem.chosen.iter().filter(|l| l.is_positive()).count();
            variables.rotate_left(turns % variables.len());
        };
        let search = Backtracker::new(shuffle).forward_checking(forward).dynamic_ordering(dynamic);
        let mut problem = Formula { clauses: &clauses, chosen: Vec::new() };
        let mut meter = Budget::unlimited().start();
        let found = search.solutions(&mut problem, &mut meter).map(Result::unwrap);
        let mut found: Vec<u32> = found.collect();
        found.sort_unstable();
        prop_assert_eq!(found, Vec::from_iter(brute_force(&clauses)));
        prop_assert!(problem.chosen.is_empty());
    }

    #[test]
    fn far_jumps_lose_no_solution(formula in formulas()) {
        // Each variable drags along so many copies that no level is short enough to jump over.
        let variables = VARIABLES * 400;
        let mut engine = Engine::new(variables, ());
        for copy in VARIABLES..variables {
            let (copy, original) = (Lit::new(copy), Lit::new(copy % VARIABLES));
            engine.add_clause([!copy, original]);
            engine.add_clause([copy, !original]);
        }
        for clause in &formula {
            engine.add_clause(clause.iter().copied());
        }
        prop_assert_eq!(listed(engine), brute_force(&formula));
    }

    #[test]
    fn a_matching_refuses_exactly_the_unmatchable(
        capacities in prop::array::uniform3(0..3usize),
        resources in prop::array::uniform6(0..3usize),
        needs in prop::array::uniform3(1..3u32),
    ) {
        // Demand d has options 2d and 2d + 1, and is in force when variable 6 + d is true.
        let mut matching = Matching::new(capacities);
        for (d, need) in needs.into_iter().enumerate() {
            let options = [2 * d, 2 * d + 1].map(|v| (Lit::new(v), resources[v]));
            matching.demand(Some(Lit::new(6 + d)), need, options);
        }
        let works = |taken: u32, bits: u32| {
            let load = |r| (0..6).filter(|&v| taken >> v & 1 == 1 && resources[v] == r).count();
            let is_met = |d: usize| (taken >> (2 * d) & 3).count_ones() >= needs[d];
            (0..3).all(|i| load(i) <= capacities[i] && (bits >> (6 + i) & 1 == 0 || is_met(i)))
        };
        let matchable = |&bits: &u32| (0..64).any(|taken| works(taken & bits, bits));
        let expected: BTreeSet<u32> = (0..1 << VARIABLES).filter(matchable).collect();
        prop_assert_eq!(listed(Engine::new(VARIABLES, Matched(matching))), expected);
    }

    #[test]
    fn backtracking_finds_a_solution_if_there_is_one(clauses in formulas(), forward: bool) {
        let expected = brute_force(&clauses);
        for &order in Order::ALL {
            let mut problem = Formula { clauses: &clauses, chosen: Vec::new() };
            let search = Backtracker::new(order).forward_checking(forward);
            let outcome = search.solve(&mut problem, &Budget::unlimited());
            prop_assert_eq!(outcome.status() == Status::Unsolvable, expected.is_empty());
            prop_assert!(outcome.solution().is_none_or(|bits| expected.contains(bits)));
        }
    }
}

#[test]
fn a_list_of_solutions_is_lazy_and_ends_at_a_stop() {
    let problem = || Formula {
        clauses: &[],
        chosen: Vec::new(),
    };
    let search = Backtracker::new(Order::None);
    let mut meter = Budget::unlimited().start();
    assert_eq!(
        search.solutions(&mut problem(), &mut meter).next(),
        Some(Ok(0))
    );
    assert_eq!(meter.expanded(), 9);

    let mut meter = Budget::unlimited().nodes(10).start();
    let found: Vec<_> = search.solutions(&mut problem(), &mut meter).collect();
    assert_eq!(found, [Ok(0), Ok(1 << 7), Err(Stop::NodeLimit)]);
}

#[test]
fn a_long_group_takes_little_memory() {
    // As pairs, this would be five billion clauses.
    let mut engine = Engine::new(100_000, ());
    engine.add_exactly_one((0..100_000).map(Lit::new));
    engine.prefer(Lit::new(0));
    let mut meter = Budget::unlimited().megabytes(32).start();
    let solution = engine.next_solution(&mut meter).unwrap().unwrap();
    assert!((1..100_000).all(|v| solution.is_false(Lit::new(v))));
}

#[test]
fn each_order_sorts_by_its_own_score() {
    let problem = Formula {
        clauses: &[],
        chosen: Vec::new(),
    };
    let sorted = |order: Order| {
        let mut variables = [0, 1, 2, 3];
        order.sort(&problem, &mut variables);
        variables
    };
    assert_eq!(sorted(Order::None), [0, 1, 2, 3]);
    assert_eq!(sorted(Order::MostConstrained), [3, 2, 1, 0]);
    assert_eq!(sorted(Order::MostConstraining), [1, 0, 2, 3]);
    assert_eq!(sorted(Order::Hybrid), [2, 1, 3, 0]);
}

#[test]
fn a_long_proof_survives_restarts_and_forgetting() {
    let (pigeons, holes) = (8, 7);
    let sits = |pigeon, hole| Lit::new(pigeon * holes + hole);
    let mut engine = Engine::new(pigeons * holes, ());
    for pigeon in 0..pigeons {
        engine.add_clause((0..holes).map(|hole| sits(pigeon, hole)));
        for (other, hole) in (0..pigeon).flat_map(|p| (0..holes).map(move |h| (p, h))) {
            engine.add_clause([!sits(pigeon, hole), !sits(other, hole)]);
        }
    }
    let mut meter = Budget::unlimited().start();
    assert!(engine.next_solution(&mut meter).unwrap().is_none());
    assert!(meter.expanded() > 2000, "too short to test forgetting");
}
