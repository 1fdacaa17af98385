//! From a conflict to the clause that prevents it.

use super::branching::Branching;
use super::clauses::Clauses;
use super::trail::Reason;
use super::{Lit, Propagator, Trail};

/// The most literals to visit in trying to show that one literal of a clause is redundant. Giving
/// up only leaves the clause longer.
const MINIMIZE_EFFORT: usize = 64;

/// Appends the true literals that forced `literal`.
#[inline]
pub(super) fn explain(
    literal: Lit,
    reason: Reason,
    clauses: &Clauses,
    propagator: &impl Propagator,
    found: &mut Vec<Lit>,
) {
    match reason {
        Reason::None => {}
        Reason::Literal(cause) => found.push(cause),
        Reason::Clause(clause) => {
            let others = clauses.get(clause).iter().filter(|&&l| l != literal);
            found.extend(others.map(|&l| !l));
        }
        Reason::Tag(tag) => propagator.explain(literal, tag, found),
    }
}

/// Working space, kept between conflicts.
#[derive(Clone, Debug)]
pub(super) struct Analysis {
    /// Before `learn`, true literals that cannot all hold.
    pub(super) causes: Vec<Lit>,
    /// After it, the clause. The first literal is the only one of the conflict's level.
    pub(super) learned: Vec<Lit>,
    /// Variables that are in the clause, or follow from those that are.
    seen: Vec<bool>,
    /// The same variables as a list, so that clearing `seen` takes no pass over all of it.
    marked: Vec<usize>,
    /// The decision levels of the clause's other literals, as flags and as a list.
    in_levels: Vec<bool>,
    levels: Vec<u32>,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            causes: Vec::new(),
            learned: Vec::new(),
            seen: vec![false; variables],
            marked: Vec::new(),
            in_levels: vec![false; variables + 1],
            levels: Vec::new(),
        }
    }

    pub(super) fn add_variable(&mut self) {
        self.seen.push(false);
        self.in_levels.push(false);
    }

    /// Derives a clause from the causes, at least one of which must be of the trail's last level.
    /// It replaces the latest cause by that literal's own causes, until only one of that level is
    /// left: the first unique implication point. Returns the clause's *glue*, the number of
    /// decision levels that it spans.
    pub(super) fn learn(
        &mut self,
        trail: &Trail,
        clauses: &mut Clauses,
        propagator: &impl Propagator,
        branching: &mut Branching,
    ) -> u32 {
        self.learned.clear();
        let mut unresolved = 0;
        let mut index = trail.literals.len();
        let pivot = loop {
            while let Some(cause) = self.causes.pop() {
                let level = trail.level_of(cause);
                if level == 0 || !self.mark(cause) {
                    continue;
                }
                branching.bump(cause.variable());
                if level == trail.level() {
                    unresolved += 1;
                } else {
                    self.learned.push(!cause);
                    if !std::mem::replace(&mut self.in_levels[level as usize], true) {
                        self.levels.push(level);
                    }
                }
            }
            index -= 1;
            while !self.seen[trail.literals[index].variable()] {
                index -= 1;
            }
            let latest = trail.literals[index];
            unresolved -= 1;
            if unresolved == 0 {
                break latest;
            }
            let reason = trail.origins[latest.variable()].reason;
            if let Reason::Clause(clause) = reason {
                clauses.mark_used(clause);
            }
            explain(latest, reason, clauses, propagator, &mut self.causes);
        };

        let mut learned = std::mem::take(&mut self.learned);
        learned.retain(|&literal| !self.is_redundant(!literal, trail, clauses, propagator));
        learned.insert(0, !pivot);
        self.learned = learned;

        let glue = self.levels.len() as u32 + 1;
        self.unmark_from(0);
        for level in self.levels.drain(..) {
            self.in_levels[level as usize] = false;
        }
        glue
    }

    /// Whether `literal` follows from the other causes in the clause.
    fn is_redundant(
        &mut self,
        literal: Lit,
        trail: &Trail,
        clauses: &Clauses,
        propagator: &impl Propagator,
    ) -> bool {
        let seen_before = self.marked.len();
        let mut next = Some(literal);
        while let Some(literal) = next {
            let origin = trail.origins[literal.variable()];
            if origin.reason == Reason::None
                || !self.in_levels[origin.level as usize]
                || self.marked.len() - seen_before > MINIMIZE_EFFORT
            {
                self.causes.clear();
                self.unmark_from(seen_before);
                return false;
            }
            explain(
                literal,
                origin.reason,
                clauses,
                propagator,
                &mut self.causes,
            );
            next = self.next_unseen_cause(trail);
        }
        true
    }

    fn next_unseen_cause(&mut self, trail: &Trail) -> Option<Lit> {
        loop {
            let cause = self.causes.pop()?;
            if trail.level_of(cause) > 0 && self.mark(cause) {
                return Some(cause);
            }
        }
    }

    /// Marks a literal's variable, and says whether it was new.
    #[inline]
    fn mark(&mut self, literal: Lit) -> bool {
        let is_new = !std::mem::replace(&mut self.seen[literal.variable()], true);
        if is_new {
            self.marked.push(literal.variable());
        }
        is_new
    }

    fn unmark_from(&mut self, index: usize) {
        for variable in self.marked.drain(index..) {
            self.seen[variable] = false;
        }
    }
}
