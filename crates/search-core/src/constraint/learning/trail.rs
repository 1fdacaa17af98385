//! Literals, and the record of which are true and why.

use std::hint::select_unpredictable;
use std::ops::Not;

/// A literal: the statement that a variable is true, or with `!`, that it is false.
///
/// ```
/// use search_core::constraint::Lit;
///
/// let off = !Lit::new(7);
/// assert_eq!((off.variable(), off.is_positive()), (7, false));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lit(u32);

impl Lit {
    /// "`variable` is true". Variables are numbered from 0, and are fewer than 2³¹.
    #[inline]
    pub const fn new(variable: usize) -> Self {
        Self((variable as u32) << 1)
    }

    /// "`variable` has this value".
    #[inline]
    pub const fn with_value(variable: usize, value: bool) -> Self {
        Self((variable as u32) << 1 | !value as u32)
    }

    /// The variable's number.
    #[inline]
    pub const fn variable(self) -> usize {
        (self.0 >> 1) as usize
    }

    /// Whether it says that the variable is true.
    #[inline]
    pub const fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// It was decided, or holds without any decision.
    None,
    Literal(Lit),
    Clause(u32),
    /// The propagator implied it, and can list the causes when given this tag.
    Tag(u32),
}

/// A literal was implied that is false. A propagator passes it on with `?`.
#[derive(Clone, Copy, Debug)]
pub struct Conflict {
    pub(super) implied: Lit,
    pub(super) reason: Reason,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    /// The number of decisions in force when the variable got its value.
    pub(super) level: u32,
    pub(super) reason: Reason,
}

/// The literals that are true so far, in the order that they became so.
#[derive(Clone, Debug)]
pub struct Trail {
    /// The value of each literal, by its index.
    pub(super) values: Vec<Option<bool>>,
    /// For each variable, when and why it got its value. Stale while it has none.
    pub(super) origins: Vec<Origin>,
    /// A dummy that [`imply`](Self::imply) writes to when its literal is already true.
    discarded: Origin,
    pub(super) literals: Vec<Lit>,
    /// The index in `literals` of each decision.
    pub(super) decisions: Vec<usize>,
    pub(super) conflicts: u64,
}

impl Trail {
    pub(super) fn new(variables: usize) -> Self {
        let origin = Origin {
            level: 0,
            reason: Reason::None,
        };
        Self {
            values: vec![None; 2 * variables],
            origins: vec![origin; variables],
            discarded: origin,
            literals: Vec::with_capacity(variables + 1),
            decisions: Vec::new(),
            conflicts: 0,
        }
    }

    pub(super) fn add_variable(&mut self) -> Lit {
        self.values.extend([None; 2]);
        // Any origin will do: it is not read until the variable has a value.
        self.origins.push(self.discarded);
        Lit::new(self.origins.len() - 1)
    }

    /// The literal's value, if it has one yet.
    #[inline]
    pub fn value(&self, literal: Lit) -> Option<bool> {
        self.values[literal.index()]
    }

    /// Whether the literal is known to be true.
    #[inline]
    pub fn is_true(&self, literal: Lit) -> bool {
        self.value(literal) == Some(true)
    }

    /// Whether the literal is known to be false.
    #[inline]
    pub fn is_false(&self, literal: Lit) -> bool {
        self.value(literal) == Some(false)
    }

    /// The number of dead ends met so far: a measure of how hard the problem is proving.
    pub fn conflicts(&self) -> u64 {
        self.conflicts
    }

    /// Makes `literal` true, as it follows from `cause` alone, which is true.
    ///
    /// # Errors
    /// If `literal` is false.
    #[inline]
    pub fn imply(&mut self, literal: Lit, cause: Lit) -> Result<(), Conflict> {
        let (value, reason) = (self.value(literal), Reason::Literal(cause));
        if value == Some(false) {
            return Err(Conflict {
                implied: literal,
                reason,
            });
        }
        // Whether the literal is new is hard to predict, so it is written without a branch.
        let (is_new, length) = (value.is_none(), self.literals.len());
        self.values[literal.index()] = Some(true);
        self.values[(!literal).index()] = Some(false);
        let origin = Origin {
            level: self.level(),
            reason,
        };
        *select_unpredictable(
            is_new,
            &mut self.origins[literal.variable()],
            &mut self.discarded,
        ) = origin;
        self.literals.push(literal);
        self.literals.truncate(length + usize::from(is_new));
        Ok(())
    }

    /// Makes `literal` true for a reason that [`Propagator::explain`](super::Propagator::explain)
    /// will give from `tag`, should it ever matter.
    ///
    /// # Errors
    /// If `literal` is false.
    #[inline]
    pub fn imply_tagged(&mut self, literal: Lit, tag: u32) -> Result<(), Conflict> {
        self.require(literal, Reason::Tag(tag))
    }

    #[inline]
    pub(super) fn require(&mut self, implied: Lit, reason: Reason) -> Result<(), Conflict> {
        match self.value(implied) {
            None => self.push(implied, reason),
            Some(true) => {}
            Some(false) => return Err(Conflict { implied, reason }),
        }
        Ok(())
    }

    #[inline]
    pub(super) fn push(&mut self, literal: Lit, reason: Reason) {
        self.values[literal.index()] = Some(true);
        self.values[(!literal).index()] = Some(false);
        let level = self.level();
        self.origins[literal.variable()] = Origin { level, reason };
        self.literals.push(literal);
    }

    /// Adds a literal that depends on no decision, whatever decisions are in force.
    pub(super) fn push_fact(&mut self, literal: Lit) {
        self.push(literal, Reason::None);
        self.origins[literal.variable()].level = 0;
    }

    pub(super) fn decide(&mut self, literal: Lit) {
        self.decisions.push(self.literals.len());
        self.push(literal, Reason::None);
    }

    #[inline]
    pub(super) fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    #[inline]
    pub(super) fn level_of(&self, literal: Lit) -> u32 {
        self.origins[literal.variable()].level
    }

    /// Keeps the first `level` decisions and what follows from them. There must be more than
    /// `level`.
    #[inline]
    pub(super) fn truncate(&mut self, level: u32, mut unassigned: impl FnMut(Lit)) {
        let kept = self.decisions[level as usize];
        self.decisions.truncate(level as usize);
        for literal in self.literals.drain(kept..) {
            self.values[literal.index()] = None;
            self.values[(!literal).index()] = None;
            unassigned(literal);
        }
    }
}
