//! The search loop.

use super::analysis::{Analysis, explain};
use super::at_most_one::AtMostOne;
use super::branching::Branching;
use super::clauses::Clauses;
use super::trail::Reason;
use super::{Conflict, Lit, Propagator, Trail};
use crate::observer::tell;
use crate::{Meter, Observer, Stop};

/// The conflicts between restarts are this many, times the terms of the Luby sequence. A restart
/// drops the decisions and keeps what was learned, so bad early decisions do not last.
const RESTART_UNIT: u64 = 100;
/// After this many restarts a shorter trail may replace the target values, which could be leading
/// into a dead end.
const RESTARTS_PER_TARGET: u64 = 16;
/// The conflicts before the learned clauses are first halved, as each one slows propagation.
const REDUCE_INTERVAL: u64 = 1000;
/// Each interval is this much longer than the last, so that a long proof can keep more clauses.
const REDUCE_INTERVAL_GROWTH: u64 = 100;
/// A backjump may undo at most this many literals of the levels before the conflict's. In a longer
/// one most of them have nothing to do with the conflict, and would only be derived again, so just
/// the last level is undone (chronological backtracking).
const LONGEST_JUMP: usize = 300;
/// What the trail, the branching order and the analysis hold for one variable.
const BYTES_PER_VARIABLE: usize = 48;

/// Lists the ways to make variables true or false that satisfy some clauses and a [`Propagator`].
///
/// At each dead end it learns a clause that rules out the cause, and jumps back to where that clause
/// first forces a value. Each decision is a node, and each literal propagated counts as generated. Until
/// conflicts suggest otherwise, variables are decided in the order of their numbers.
///
/// ```
/// use search_core::Budget;
/// use search_core::constraint::{Engine, Lit};
///
/// let [tea, milk] = [0, 1].map(Lit::new);
/// let mut engine = Engine::new(2, ());
/// engine.add_clause([tea, milk]);
/// engine.add_clause([!tea, milk]);
/// engine.add_clause([tea, !milk]);
///
/// let mut meter = Budget::unlimited().start();
/// let solution = engine.next_solution(&mut meter)?.unwrap();
/// assert!(solution.is_true(tea) && solution.is_true(milk));
/// assert!(engine.next_solution(&mut meter)?.is_none()); // so it is the only one
/// # Ok::<(), search_core::Stop>(())
/// ```
#[derive(Clone, Debug)]
pub struct Engine<P> {
    propagator: P,
    trail: Trail,
    /// How many literals of the trail have been propagated.
    propagated: usize,
    /// Literals that hold without any decision, but were learned when a jump to level 0 was too
    /// long. They are put back on the trail after each backtrack.
    late_facts: Vec<Lit>,
    clauses: Clauses,
    at_most_one: AtMostOne,
    branching: Branching,
    analysis: Analysis,
    state: State,
    /// Each literal's value in the last solution that the search has moved on from.
    last_solution: Option<Vec<Option<bool>>>,
    restarts: u64,
    next_restart: u64,
    reductions: u64,
    next_reduction: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Searching,
    /// The trail is a solution that has been handed out.
    AtSolution,
    Exhausted,
}

impl<P: Propagator> Engine<P> {
    /// A problem with this many variables, and no clause yet.
    pub fn new(variables: usize, propagator: P) -> Self {
        Self {
            propagator,
            trail: Trail::new(variables),
            propagated: 0,
            late_facts: Vec::new(),
            clauses: Clauses::new(variables),
            at_most_one: AtMostOne::default(),
            branching: Branching::new(variables),
            analysis: Analysis::new(variables),
            state: State::Searching,
            last_solution: None,
            restarts: 0,
            next_restart: RESTART_UNIT,
            reductions: 0,
            next_reduction: REDUCE_INTERVAL,
        }
    }

    /// The problem's own constraints.
    pub fn propagator(&self) -> &P {
        &self.propagator
    }

    /// The values so far. Right after a solution is returned, they are that solution.
    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// Adds a variable, with the next free number, and returns the literal that says it is true.
    /// The propagator is told of its values as of any other variable's.
    ///
    /// It may be called between solutions. Those already returned do not come again, with either
    /// value of the new variable.
    ///
    /// ```
    /// use search_core::Budget;
    /// use search_core::constraint::{Engine, Lit};
    ///
    /// let mut engine = Engine::new(0, ());
    /// let (rain, wet) = (engine.new_variable(), engine.new_variable());
    /// assert_eq!(wet, Lit::new(1));
    /// engine.add_clause([rain]);
    /// engine.add_clause([!rain, wet]);
    /// assert!(engine.next_solution(&mut Budget::unlimited().start())?.unwrap().is_true(wet));
    /// # Ok::<(), search_core::Stop>(())
    /// ```
    pub fn new_variable(&mut self) -> Lit {
        self.clauses.add_variable();
        self.branching.add_variable();
        self.analysis.add_variable();
        self.trail.add_variable()
    }

    /// Requires at least one of `literals` to be true in every solution from now on.
    ///
    /// # Panics
    /// If a literal's variable is not one of the engine's.
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.leave_solution();
        self.backtrack(0);
        let clause = &mut self.analysis.learned;
        clause.clear();
        clause.extend(literals.into_iter().filter(|&l| !self.trail.is_false(l)));
        if clause.iter().any(|&literal| self.trail.is_true(literal)) {
            return;
        }
        clause.sort_unstable();
        clause.dedup();
        match clause[..] {
            [] => self.state = State::Exhausted,
            [only] => self.trail.push(only, Reason::None),
            _ => drop(self.clauses.add(clause, 0)),
        }
    }

    /// Requires at most one of `literals` to be true in every solution from now on. A literal that
    /// is listed twice counts once. It adds no variables, and takes memory in proportion to the
    /// length of the list.
    ///
    /// ```
    /// use search_core::Budget;
    /// use search_core::constraint::{Engine, Lit};
    ///
    /// let [tea, coffee, juice] = [0, 1, 2].map(Lit::new);
    /// let mut engine = Engine::new(3, ());
    /// engine.add_at_most_one([tea, coffee, juice]);
    /// engine.add_clause([tea]);
    /// let solution = engine.next_solution(&mut Budget::unlimited().start())?.unwrap();
    /// assert!(solution.is_false(coffee) && solution.is_false(juice));
    /// # Ok::<(), search_core::Stop>(())
    /// ```
    ///
    /// # Panics
    /// If a literal's variable is not one of the engine's.
    pub fn add_at_most_one(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.leave_solution();
        self.backtrack(0);
        let mut group: Vec<Lit> = (literals.into_iter())
            .filter(|&l| !self.trail.is_false(l))
            .collect();
        group.sort_unstable();
        group.dedup();
        match group
            .iter()
            .position(|&literal| self.trail.is_true(literal))
        {
            // That literal may have been propagated already, so the group would never hear of it.
            Some(index) => {
                group.remove(index);
                for other in group {
                    self.add_clause([!other]);
                }
            }
            None => self.at_most_one.add(group),
        }
    }

    /// Requires exactly one of `literals` to be true in every solution from now on: both
    /// [`add_clause`](Self::add_clause) and [`add_at_most_one`](Self::add_at_most_one).
    ///
    /// ```
    /// use search_core::Budget;
    /// use search_core::constraint::{Engine, Lit};
    ///
    /// let mut engine = Engine::new(100, ());
    /// engine.add_exactly_one((0..100).map(Lit::new));
    /// let (mut meter, mut solutions) = (Budget::unlimited().start(), 0);
    /// while engine.next_solution(&mut meter)?.is_some() {
    ///     solutions += 1;
    /// }
    /// assert_eq!(solutions, 100);
    /// # Ok::<(), search_core::Stop>(())
    /// ```
    ///
    /// # Panics
    /// If a literal's variable is not one of the engine's.
    pub fn add_exactly_one(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let literals: Vec<Lit> = literals.into_iter().collect();
        self.add_clause(literals.iter().copied());
        self.add_at_most_one(literals);
    }

    /// Requires every later solution to differ from the last one returned on at least one of these
    /// literals' variables. Use it when the other variables are only helpers, so that solutions
    /// which differ in them alone are the same answer.
    ///
    /// The literals' signs do not matter, and variables added since that solution are ignored.
    /// Before the first solution this does nothing.
    ///
    /// ```
    /// use search_core::Budget;
    /// use search_core::constraint::{Engine, Lit};
    ///
    /// // Ten variables have 1,024 solutions, but two of them have only four.
    /// let mut engine = Engine::new(10, ());
    /// let (mut meter, mut answers) = (Budget::unlimited().start(), 0);
    /// while engine.next_solution(&mut meter)?.is_some() {
    ///     answers += 1;
    ///     engine.exclude_solution_on([3, 7].map(Lit::new));
    /// }
    /// assert_eq!(answers, 4);
    /// # Ok::<(), search_core::Stop>(())
    /// ```
    pub fn exclude_solution_on(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.leave_solution();
        let Some(solution) = &self.last_solution else {
            return;
        };
        let opposite = |literal: Lit| {
            let was_true = (*solution.get(literal.index())?)?;
            Some(if was_true { !literal } else { literal })
        };
        let clause: Vec<Lit> = literals.into_iter().filter_map(opposite).collect();
        self.add_clause(clause);
    }

    /// Tries `literal` before its opposite, when its variable is next decided. Variables are
    /// otherwise tried as false at first, and later at a value that they had before.
    ///
    /// # Panics
    /// If the literal's variable is not one of the engine's.
    pub fn prefer(&mut self, literal: Lit) {
        self.branching.prefer(literal);
    }

    /// A solution that has not been returned before, or `None` when it is proven that none is left.
    ///
    /// # Errors
    /// If the meter's budget runs out. A later call goes on from there.
    pub fn next_solution(&mut self, meter: &mut Meter) -> Result<Option<&Trail>, Stop> {
        self.next_solution_observed(meter, ())
    }

    /// As [`next_solution`](Self::next_solution), showing `observer` the engine after each decision.
    ///
    /// # Errors
    /// If the meter's budget runs out.
    pub fn next_solution_observed(
        &mut self,
        meter: &mut Meter,
        mut observer: impl Observer<Self, ()>,
    ) -> Result<Option<&Trail>, Stop> {
        self.leave_solution();
        meter.hold(self.bytes())?;
        while self.state == State::Searching {
            let before = self.propagated;
            let result = self.propagate();
            meter.generate((self.propagated - before) as u64);
            if let Err(conflict) = result {
                self.collect_causes(conflict);
                self.learn();
            } else if let Some(causes) = self.propagator.check(&self.trail) {
                self.analysis.causes = causes;
                self.learn();
            } else if self.trail.literals.len() == self.trail.origins.len() {
                self.state = State::AtSolution;
                observer.solved(self, ());
                return Ok(Some(&self.trail));
            } else if self.trail.conflicts >= self.next_restart {
                self.restart();
                meter.hold(self.bytes())?;
            } else {
                meter.expand()?;
                self.decide();
                tell(&mut observer, self, ());
            }
        }
        Ok(None)
    }

    fn bytes(&self) -> usize {
        self.trail.origins.len() * BYTES_PER_VARIABLE
            + self.clauses.bytes()
            + self.at_most_one.bytes()
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&literal) = self.trail.literals.get(self.propagated) {
            self.propagated += 1;
            self.propagator.propagate(literal, &mut self.trail)?;
            self.at_most_one.propagate(literal, &mut self.trail)?;
            self.clauses.propagate(literal, &mut self.trail)?;
        }
        Ok(())
    }

    /// Makes the next decision. Right after a restart, it first reduces the learned clauses if that
    /// is due.
    fn decide(&mut self) {
        if self.trail.level() == 0 && self.trail.conflicts >= self.next_reduction {
            let forced = self.clauses.reduce(&self.trail);
            self.reductions += 1;
            self.next_reduction =
                self.trail.conflicts + REDUCE_INTERVAL + self.reductions * REDUCE_INTERVAL_GROWTH;
            if !forced.is_empty() {
                return (forced.into_iter()).for_each(|literal| self.add_clause([literal]));
            }
        }
        if let Some(literal) = self.branching.pick(&self.trail) {
            self.trail.decide(literal);
        }
    }

    fn restart(&mut self) {
        self.backtrack(0);
        self.restarts += 1;
        if self.restarts.is_multiple_of(RESTARTS_PER_TARGET) {
            self.branching.reset_target_length();
        }
        self.next_restart = self.trail.conflicts + RESTART_UNIT * luby(self.restarts);
    }

    /// Lists the true literals that together make a conflict, for `learn`.
    fn collect_causes(&mut self, Conflict { implied, reason }: Conflict) {
        if let Reason::Clause(clause) = reason {
            self.clauses.mark_used(clause);
        }
        let causes = &mut self.analysis.causes;
        causes.push(!implied);
        explain(implied, reason, &self.clauses, &self.propagator, causes);
    }

    /// Learns from the causes of a conflict, and jumps back.
    fn learn(&mut self) {
        self.trail.conflicts += 1;
        let levels = self.analysis.causes.iter().map(|&l| self.trail.level_of(l));
        let level = levels.max().unwrap_or(0);
        if level == 0 {
            self.state = State::Exhausted;
            return;
        }
        let conflict_free = self.trail.decisions[level as usize - 1];
        self.branching
            .offer_target(&self.trail.literals[..conflict_free]);
        // A propagator's check may notice a conflict some decisions late.
        self.backtrack(level);
        let glue = self.analysis.learn(
            &self.trail,
            &mut self.clauses,
            &self.propagator,
            &mut self.branching,
        );
        self.branching.decay();
        self.assert_learned(glue);
    }

    /// Forbids the decisions of the solution last returned, which determine the rest of it.
    fn leave_solution(&mut self) {
        if self.state != State::AtSolution {
            return;
        }
        self.last_solution = Some(self.trail.values.clone());
        if self.trail.level() == 0 {
            self.state = State::Exhausted;
            return;
        }
        // The next solution is likeliest to be near this one.
        self.branching.offer_target(&self.trail.literals);
        self.branching.reset_target_length();
        let decisions = self.trail.decisions.iter().rev();
        self.analysis.learned = decisions
            .map(|&index| !self.trail.literals[index])
            .collect();
        self.assert_learned(0);
        self.state = State::Searching;
    }

    /// Stores the learned clause, jumps back, and makes the clause's first literal true.
    ///
    /// The jump is to the lowest level at which the clause forces that literal, or just one level
    /// if that is too far. In the second case the clause may later miss an implication, but it
    /// still detects every conflict, so no answer is wrong.
    fn assert_learned(&mut self, glue: u32) {
        let clause = &mut self.analysis.learned;
        let first = clause[0];
        let second = (1..clause.len()).max_by_key(|&index| self.trail.level_of(clause[index]));
        let (level, reason) = second.map_or((0, Reason::None), |index| {
            clause.swap(1, index);
            let reason = Reason::Clause(self.clauses.add(clause, glue));
            (self.trail.level_of(clause[1]), reason)
        });
        let (decisions, last) = (&self.trail.decisions, self.trail.level() - 1);
        let is_far = decisions[last as usize] - decisions[level as usize] > LONGEST_JUMP;
        self.backtrack(if is_far { last } else { level });
        if is_far && reason == Reason::None {
            self.late_facts.push(first);
            self.trail.push_fact(first);
        } else {
            self.trail.push(first, reason);
        }
    }

    /// Undoes all but the first `level` decisions.
    fn backtrack(&mut self, level: u32) {
        let Some(&kept) = self.trail.decisions.get(level as usize) else {
            return;
        };
        for &literal in self.trail.literals[kept..self.propagated].iter().rev() {
            self.propagator.undo(literal);
        }
        self.propagated = kept;
        (self.trail).truncate(level, |literal| self.branching.unassign(literal));
        for &fact in &self.late_facts {
            if !self.trail.is_true(fact) {
                self.trail.push_fact(fact);
            }
        }
        if level == 0 {
            self.late_facts.clear();
        }
    }
}

/// The terms 1, 1, 2, 1, 1, 2, 4, 1, …, counted from 1.
fn luby(mut term: u64) -> u64 {
    while !(term + 1).is_power_of_two() {
        term -= (1 << term.ilog2()) - 1;
    }
    term.div_ceil(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_luby_sequence() {
        let terms: Vec<u64> = (1..=15).map(super::luby).collect();
        assert_eq!(terms, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
