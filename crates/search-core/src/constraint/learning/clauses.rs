//! Clauses, with two watched literals each.
//!
//! A clause can force nothing while two of its literals are not false. So it is visited only when
//! one of the two that it watches becomes false, and backtracking need not touch it.

use super::trail::Reason;
use super::{Conflict, Lit, Trail};
use crate::growth::vec_bytes;

/// Learned clauses that span no more decision levels than this are never forgotten. They link so
/// few decisions that they are likely to apply again ("glue clauses", after Audemard and Simon).
const MAX_KEPT_GLUE: u32 = 2;

#[derive(Clone, Copy, Debug)]
struct Header {
    start: usize,
    len: u32,
    /// The number of decision levels that it spanned when learned; 0 if it was given.
    glue: u32,
    /// Whether it has been part of a conflict since clauses were last forgotten.
    used: bool,
}

impl Header {
    fn range(self) -> std::ops::Range<usize> {
        self.start..self.start + self.len as usize
    }
}

#[derive(Clone, Copy, Debug)]
struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Lit,
    clause: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Clauses {
    headers: Vec<Header>,
    /// Every clause's literals, the two watched ones first.
    literals: Vec<Lit>,
    /// For each literal, the clauses to visit when it becomes false. Empty until there is a clause.
    watches: Vec<Vec<Watch>>,
    variables: usize,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            headers: Vec::new(),
            literals: Vec::new(),
            watches: Vec::new(),
            variables,
        }
    }

    pub(super) fn add_variable(&mut self) {
        self.variables += 1;
    }

    pub(super) fn bytes(&self) -> usize {
        vec_bytes(&self.literals)
            + vec_bytes(&self.headers)
            + self.headers.capacity() * 2 * size_of::<Watch>()
            + self.watches.len() * size_of::<Vec<Watch>>()
    }

    pub(super) fn get(&self, clause: u32) -> &[Lit] {
        &self.literals[self.headers[clause as usize].range()]
    }

    pub(super) fn mark_used(&mut self, clause: u32) {
        self.headers[clause as usize].used = true;
    }

    /// Stores a clause of two literals or more, and watches the first two.
    pub(super) fn add(&mut self, literals: &[Lit], glue: u32) -> u32 {
        self.watches.resize_with(2 * self.variables, Vec::new);
        let clause = self.headers.len() as u32;
        self.headers.push(Header {
            start: self.literals.len(),
            len: literals.len() as u32,
            glue,
            used: false,
        });
        self.literals.extend_from_slice(literals);
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[watched.index()].push(Watch { blocker, clause });
        }
        clause
    }

    /// Implies what the clauses force now that `literal` is true.
    #[inline]
    pub(super) fn propagate(&mut self, literal: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        match self.watches.get((!literal).index()) {
            Some(watches) if !watches.is_empty() => self.visit_watchers(!literal, trail),
            _ => Ok(()),
        }
    }

    /// Moves each clause that watches `falsified` to another literal. A clause that has none left
    /// forces its other watched literal.
    fn visit_watchers(&mut self, falsified: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut result = Ok(());
        let (mut visited, mut kept) = (0, 0);
        while visited < watches.len() && result.is_ok() {
            let mut watch = watches[visited];
            visited += 1;
            if !trail.is_true(watch.blocker) {
                let clause = &mut self.literals[self.headers[watch.clause as usize].range()];
                let other = if clause[0] == falsified {
                    clause[1]
                } else {
                    clause[0]
                };
                watch.blocker = other;
                if !trail.is_true(other) {
                    if let Some(found) = clause[2..].iter().position(|&l| !trail.is_false(l)) {
                        let replacement = std::mem::replace(&mut clause[found + 2], falsified);
                        (clause[0], clause[1]) = (other, replacement);
                        self.watches[replacement.index()].push(watch);
                        continue;
                    }
                    result = trail.require(other, Reason::Clause(watch.clause));
                }
            }
            watches[kept] = watch;
            kept += 1;
        }
        watches.drain(kept..visited);
        self.watches[falsified.index()] = watches;
        result
    }

    /// Forgets the less useful half of the learned clauses, and simplifies the rest. This renumbers
    /// them, so `trail` must hold no decision, and have nothing left to propagate. Returns what is
    /// left of the clauses that have shrunk to one literal.
    pub(super) fn reduce(&mut self, trail: &Trail) -> Vec<Lit> {
        let literals = std::mem::take(&mut self.literals);
        let (mut kept, mut candidates): (Vec<_>, Vec<_>) =
            (self.headers.drain(..)).partition(|header| header.glue <= MAX_KEPT_GLUE);
        candidates.sort_by_key(|header| (!header.used, header.glue, header.len));
        kept.extend(&candidates[..candidates.len() / 2]);

        self.watches.iter_mut().for_each(Vec::clear);
        let (mut open, mut forced) = (Vec::new(), Vec::new());
        for header in kept {
            let clause = &literals[header.range()];
            if !clause.iter().any(|&literal| trail.is_true(literal)) {
                open.clear();
                open.extend(clause.iter().filter(|&&literal| !trail.is_false(literal)));
                match open[..] {
                    [only] => forced.push(only),
                    _ => drop(self.add(&open, header.glue)),
                }
            }
        }
        forced
    }
}
