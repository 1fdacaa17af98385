//! Dropping the states that others make redundant.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::bits::{BitSet, SetIndex};

/// Is shown a layer's candidates in order, and admits those that no admitted state makes redundant.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Sieve<S> {
    /// The most candidates to show at once. The budget is looked at between batches.
    const BATCH: usize = 32;

    /// Forgets everything, for a new search.
    fn reset(&mut self);

    /// Starts on some candidates, and forgets the states admitted since the last
    /// [`commit`](Self::commit).
    fn begin(&mut self, candidates: &[S]);

    /// Adds to `admitted`, which lists those so far, the `places` of the candidates that are worth
    /// keeping. Returns `false` if it left some out because the list has `width` entries.
    fn admit(
        &mut self,
        candidates: &[S],
        places: &[u32],
        width: usize,
        admitted: &mut Vec<u32>,
    ) -> bool;

    /// Ends a layer.
    fn commit(&mut self);

    /// The memory in use.
    fn bytes(&self) -> usize;

    /// An exhaustive search shows stronger states first, so that they can shut out weaker ones.
    fn strength(&self, state: &S) -> u32 {
        0
    }
}

/// [`Sieve::admit`] for a sieve that takes each candidate alone.
#[inline]
fn one_by_one(
    places: &[u32],
    width: usize,
    admitted: &mut Vec<u32>,
    mut insert: impl FnMut(usize) -> bool,
) -> bool {
    for &place in places {
        if admitted.len() >= width {
            return false;
        }
        if insert(place as usize) {
            admitted.push(place);
        }
    }
    true
}

/// Drops a state that equals another.
#[derive(Clone, Debug)]
pub struct Distinct<S> {
    states: Vec<S>,
    /// Places in `states`.
    table: HashTable<u32>,
    across_layers: bool,
    committed: usize,
}

impl<S> Distinct<S> {
    /// Compares states within a layer only. That is quick and small, but on a problem with cycles
    /// and no solution, only a limit ends the search.
    pub fn new() -> Self {
        Self {
            states: Vec::new(),
            table: HashTable::new(),
            across_layers: false,
            committed: 0,
        }
    }

    /// Also compares states with those of all earlier layers.
    #[must_use]
    pub fn across_layers(mut self) -> Self {
        self.across_layers = true;
        self
    }
}

impl<S> Default for Distinct<S> {
    fn default() -> Self {
        Self::new()
    }
}

fn hash(state: &impl Hash) -> u64 {
    FixedState::default().hash_one(state)
}

impl<S: Clone + Eq + Hash> Distinct<S> {
    /// Remembers `state` if it is new, and tells whether it is.
    #[inline]
    fn insert(&mut self, state: &S) -> bool {
        let (states, code) = (&mut self.states, hash(state));
        if self
            .table
            .find(code, |&place| states[place as usize] == *state)
            .is_some()
        {
            return false;
        }
        (self.table).insert_unique(code, states.len() as u32, |&place| {
            hash(&states[place as usize])
        });
        states.push(state.clone());
        true
    }
}

impl<S: Clone + Eq + Hash> Sieve<S> for Distinct<S> {
    fn reset(&mut self) {
        self.committed = 0;
    }

    fn begin(&mut self, _candidates: &[S]) {
        if self.committed == 0 {
            self.table.clear();
        } else if self.committed < self.states.len() {
            self.table
                .retain(|place| (*place as usize) < self.committed);
        }
        self.states.truncate(self.committed);
    }

    fn admit(
        &mut self,
        candidates: &[S],
        places: &[u32],
        width: usize,
        admitted: &mut Vec<u32>,
    ) -> bool {
        one_by_one(places, width, admitted, |place| {
            self.insert(&candidates[place])
        })
    }

    fn commit(&mut self) {
        if self.across_layers {
            self.committed = self.states.len();
        }
    }

    fn bytes(&self) -> usize {
        size_of_val(self.states.as_slice()) + self.table.allocation_size()
    }
}

/// A state that is a set, of which more is never worse.
pub trait SetState {
    /// The kind of set.
    type Set: BitSet;

    /// The set.
    fn set(&self) -> &Self::Set;

    /// A small number. States are compared only if their classes are equal.
    fn class(&self) -> usize {
        0
    }
}

impl<B: BitSet> SetState for B {
    type Set = B;

    fn set(&self) -> &B {
        self
    }
}

/// Drops a state whose set lies within that of another of its class.
///
/// With one class, and within a layer only, [`Maximal`](super::Maximal) is faster.
#[derive(Clone, Debug)]
pub struct Supersets {
    /// For each class, its sets, and how many of them are of finished layers.
    classes: Vec<(SetIndex, usize)>,
    across_layers: bool,
    /// Every possible member. A rare one rules out the most sets, so those come first.
    rarest_first: Vec<u32>,
    query: Vec<u32>,
}

impl Supersets {
    /// Candidates that are looked at to tell which members are rare.
    const SAMPLE: usize = 128;

    /// Compares sets of the numbers below `capacity`, within a layer only.
    pub fn new(capacity: usize) -> Self {
        Self {
            classes: Vec::new(),
            across_layers: false,
            rarest_first: (0..capacity as u32).collect(),
            query: vec![0; capacity],
        }
    }

    /// Also compares states with those of all earlier layers.
    #[must_use]
    pub fn across_layers(mut self) -> Self {
        self.across_layers = true;
        self
    }

    /// Remembers `state` if it lies within no other, and tells whether that is so.
    #[inline]
    fn insert<S: SetState>(&mut self, state: &S) -> bool {
        let (set, class) = (state.set(), state.class());
        if class >= self.classes.len() {
            self.classes
                .resize(class + 1, (SetIndex::new(self.query.len()), 0));
        }
        // Written without a branch, which would be wrongly predicted half the time.
        let mut count = 0;
        for &member in &self.rarest_first {
            self.query[count] = member;
            count += usize::from(set.contains(member as usize));
        }
        let (index, members) = (&mut self.classes[class].0, &self.query[..count]);
        let is_new = !index.has_superset(members);
        if is_new {
            index.push(members.iter().map(|&member| member as usize));
        }
        is_new
    }
}

impl<S: SetState> Sieve<S> for Supersets {
    fn reset(&mut self) {
        for (_, committed) in &mut self.classes {
            *committed = 0;
        }
    }

    fn begin(&mut self, candidates: &[S]) {
        for (index, committed) in &mut self.classes {
            index.truncate(*committed);
        }
        if candidates.len() >= 4 * Self::SAMPLE {
            let mut counts = vec![0_u32; self.query.len()];
            for state in candidates.iter().step_by(candidates.len() / Self::SAMPLE) {
                state.set().members().for_each(|member| counts[member] += 1);
            }
            self.rarest_first
                .sort_unstable_by_key(|&member| (counts[member as usize], member));
        }
    }

    fn admit(
        &mut self,
        candidates: &[S],
        places: &[u32],
        width: usize,
        admitted: &mut Vec<u32>,
    ) -> bool {
        one_by_one(places, width, admitted, |place| {
            self.insert(&candidates[place])
        })
    }

    fn commit(&mut self) {
        if self.across_layers {
            for (index, committed) in &mut self.classes {
                *committed = index.len();
            }
        }
    }

    fn bytes(&self) -> usize {
        self.classes.iter().map(|(index, _)| index.bytes()).sum()
    }

    fn strength(&self, state: &S) -> u32 {
        state.set().len() as u32
    }
}
