//! Groups of literals of which at most one may be true.
//!
//! As clauses, a group of `n` would take `n²/2` pairs, or extra variables that the user's
//! propagator knows nothing of. Propagating it directly takes neither.

use super::{Conflict, Lit, Trail};

#[derive(Clone, Debug, Default)]
pub(super) struct AtMostOne {
    groups: Vec<Box<[Lit]>>,
    /// For each literal up to the highest in any group, the groups that it is in.
    groups_of: Vec<Vec<u32>>,
    /// The sum of the groups' lengths.
    members: usize,
}

impl AtMostOne {
    pub(super) fn bytes(&self) -> usize {
        // A literal's list of groups is allocated with room for at least four.
        self.members * (size_of::<Lit>() + 4 * size_of::<u32>())
            + self.groups.capacity() * size_of::<Box<[Lit]>>()
            + self.groups_of.capacity() * size_of::<Vec<u32>>()
    }

    /// Stores a group of distinct literals, none of which is true yet.
    pub(super) fn add(&mut self, group: Vec<Lit>) {
        for literal in &group {
            if self.groups_of.len() <= literal.index() {
                self.groups_of.resize_with(literal.index() + 1, Vec::new);
            }
            self.groups_of[literal.index()].push(self.groups.len() as u32);
        }
        self.members += group.len();
        self.groups.push(group.into());
    }

    /// Makes false every literal that shares a group with `literal`, which is now true.
    #[inline]
    pub(super) fn propagate(&self, literal: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        match self.groups_of.get(literal.index()) {
            Some(groups) => self.falsify_others(groups, literal, trail),
            None => Ok(()),
        }
    }

    fn falsify_others(
        &self,
        groups: &[u32],
        literal: Lit,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        (groups.iter())
            .flat_map(|&group| &self.groups[group as usize])
            .filter(|&&other| other != literal)
            .try_for_each(|&other| trail.imply(!other, literal))
    }
}
