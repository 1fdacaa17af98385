//! Dropping the states that others make redundant.

use std::hash::{BuildHasher, Hash};

use fearless_simd::{Level, Simd, dispatch};
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::tree::{Leaf, Sets};
use crate::bits::{BitSet, Lanes, Ranking, SetIndex, Sliced};
use crate::{Meter, Stop};

/// A filter for redundant states. It is shown a layer's candidates in order, and admits each one
/// unless a state that it has already admitted is at least as good.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Sieve<S> {
    /// The most candidates to show at once. The budget is looked at between batches.
    const BATCH: usize = 32;

    /// Forgets everything, for a new search.
    fn reset(&mut self);

    /// Starts on some candidates, and forgets the states admitted since the last
    /// [`commit`](Self::commit).
    fn begin(&mut self, candidates: &[S]);

    /// Examines the candidates at `indices`, and appends the indices of those worth keeping to
    /// `admitted`, which lists the ones admitted so far. Returns `false` if it stopped early
    /// because that list reached `width` entries.
    fn admit(
        &mut self,
        candidates: &[S],
        indices: &[u32],
        width: usize,
        admitted: &mut Vec<u32>,
    ) -> bool;

    /// Examines all the candidates, in the order of `indices`, if this sieve has a faster way for so
    /// many. It then returns those that [`admit`](Self::admit) would have listed, and whether `width`
    /// cut that list short. It states its further memory to the `meter`, and may use its threads.
    ///
    /// # Errors
    /// If the meter says to stop.
    fn admit_at_once(
        &mut self,
        candidates: &[S],
        indices: &[u32],
        width: usize,
        meter: &mut Meter,
    ) -> Result<Option<(Vec<u32>, bool)>, Stop> {
        Ok(None)
    }

    /// Ends a layer.
    fn commit(&mut self);

    /// The memory in use.
    fn bytes(&self) -> usize;

    /// An exhaustive search shows stronger states first, so that they can shut out weaker ones.
    fn strength(&self, state: &S) -> u32 {
        0
    }
}

/// Drops a state that equals another.
#[derive(Clone, Debug)]
pub struct Distinct<S> {
    states: Vec<S>,
    /// Indices into `states`.
    table: HashTable<u32>,
    /// The most states of finished layers to keep.
    most_kept: usize,
    /// How many of `states` belong to finished layers.
    committed: usize,
}

impl<S> Distinct<S> {
    /// Compares states within a layer only. That is quick and small, but on a problem with cycles
    /// and no solution, only a limit ends the search.
    pub fn new() -> Self {
        Self {
            states: Vec::new(),
            table: HashTable::new(),
            most_kept: 0,
            committed: 0,
        }
    }

    /// Also compares states with those of all earlier layers.
    #[must_use]
    pub fn across_layers(self) -> Self {
        self.across_recent_layers(usize::MAX)
    }

    /// Also compares states with those of earlier layers, which it forgets whenever they are more than so
    /// many `states`. That keeps a narrow beam from going round in circles, in bounded memory.
    #[must_use]
    pub fn across_recent_layers(mut self, states: usize) -> Self {
        self.most_kept = states;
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
    /// Remembers `state` if it is new, and returns whether it is.
    #[inline]
    fn insert(&mut self, state: &S) -> bool {
        let (states, code) = (&mut self.states, hash(state));
        if self
            .table
            .find(code, |&index| states[index as usize] == *state)
            .is_some()
        {
            return false;
        }
        (self.table).insert_unique(code, states.len() as u32, |&index| {
            hash(&states[index as usize])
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
                .retain(|index| (*index as usize) < self.committed);
        }
        self.states.truncate(self.committed);
    }

    fn admit(
        &mut self,
        candidates: &[S],
        indices: &[u32],
        width: usize,
        admitted: &mut Vec<u32>,
    ) -> bool {
        for &index in indices {
            if admitted.len() >= width {
                return false;
            }
            if self.insert(&candidates[index as usize]) {
                admitted.push(index);
            }
        }
        true
    }

    fn commit(&mut self) {
        let count = self.states.len();
        self.committed = if count <= self.most_kept { count } else { 0 };
    }

    fn bytes(&self) -> usize {
        size_of_val(self.states.as_slice()) + self.table.allocation_size()
    }
}

/// A state that is a set, where a superset is always at least as good as its subsets.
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
    level: Level,
    /// For each class, its admitted sets, and how many of them belong to finished layers.
    classes: Vec<(SetIndex, usize)>,
    across_layers: bool,
    /// Every possible member. A rare one rules out the most sets, so those come first.
    rarest_first: Vec<u32>,
    batch: Sliced,
    /// The sets of the batch, with each member replaced by its index in `rarest_first`.
    ranking: Ranking,
    /// From the first large layer on, these take the place of `classes`: the admitted sets, and how
    /// many of their leaves belong to finished layers.
    leaves: Option<(Vec<Leaf>, usize)>,
    leaf_bytes: usize,
}

impl Supersets {
    /// About this many candidates are sampled to estimate which members are rare. Only speed
    /// depends on the order, so a rough one will do.
    const SAMPLE: usize = 128;
    /// The search for a superset tests this many of a candidate's rarest members first: two of the
    /// runs after which [`SetIndex`] checks whether any set is left.
    const RARE: usize = 24;
    /// Ranking costs two transposes however small the batch is, so a smaller batch does without.
    const FEWEST_TO_RANK: usize = 64;
    /// A tree pays from this many candidates on, in a beam of at least a quarter of that width.
    const FEWEST_FOR_TREE: usize = 16_384;

    /// Compares sets of the numbers below `capacity`, within a layer only.
    pub fn new(capacity: usize) -> Self {
        Self {
            level: Level::new(),
            classes: Vec::new(),
            across_layers: false,
            rarest_first: (0..capacity as u32).collect(),
            batch: Sliced::new(capacity),
            ranking: Ranking::default(),
            leaves: None,
            leaf_bytes: 0,
        }
    }

    /// Also compares states with those of all earlier layers.
    #[must_use]
    pub fn across_layers(mut self) -> Self {
        self.across_layers = true;
        self
    }

    /// The admitted sets as leaves, to which they are moved the first time.
    fn take_leaves(&mut self, words: usize, meter: &mut Meter) -> Result<(Vec<Leaf>, usize), Stop> {
        if let Some(leaves) = self.leaves.take() {
            return Ok(leaves);
        }
        let mut leaves = Vec::new();
        for (class, (index, _)) in std::mem::take(&mut self.classes).into_iter().enumerate() {
            let rows = index.rows();
            let (rows, class_of) = (rows.chunks(self.rarest_first.len().div_ceil(64)), |_| class);
            let sets = Sets::new(rows.map(|row| &row[..words]), &class_of, meter)?;
            let places: Vec<u32> = (0..index.len() as u32).collect();
            let new = sets.leaves(&places, meter)?;
            leaves.extend(new.into_iter().map(Leaf::finished));
        }
        let committed = leaves.len();
        Ok((leaves, committed))
    }

    /// Not generic, so that the sort is compiled once and not for each kind of state.
    fn sort_by_rarity(&mut self, counts: &[u32]) {
        (self.rarest_first).sort_unstable_by_key(|&member| (counts[member as usize], member));
    }

    /// Fills `ranking` with the sets of the candidates at `indices`.
    #[inline(never)]
    fn rank_batch<S: SetState>(&mut self, candidates: &[S], indices: &[u32]) {
        (self.batch).load(
            indices
                .iter()
                .map(|&index| candidates[index as usize].set()),
        );
        let column = |&member: &u32| self.batch.columns()[member as usize].0;
        self.ranking.load(self.rarest_first.iter().map(column));
    }

    #[inline(always)]
    fn admit_with<V: Simd, S: SetState>(
        &mut self,
        simd: V,
        (candidates, indices): (&[S], &[u32]),
        width: usize,
        admitted: &mut Vec<u32>,
    ) -> bool {
        let is_ranked = indices.len() >= Self::FEWEST_TO_RANK;
        if is_ranked {
            self.rank_batch(candidates, indices);
        }
        for (lane, &index) in indices.iter().enumerate() {
            if admitted.len() >= width {
                return false;
            }
            let state = &candidates[index as usize];
            let (set, class) = (state.set(), state.class());
            if class >= self.classes.len() {
                let empty = (SetIndex::new(self.rarest_first.len()), 0);
                self.classes.resize(class + 1, empty);
            }
            let (mut rare, mut count) = ([0; Self::RARE], 0);
            if is_ranked {
                for (member, rank) in rare.iter_mut().zip(self.ranking.ranks(lane)) {
                    (*member, count) = (self.rarest_first[rank], count + 1);
                }
            }
            let known = &mut self.classes[class].0;
            if !known.has_superset(simd, set, &rare[..count]) {
                known.push(set.members());
                admitted.push(index);
            }
        }
        true
    }
}

impl<S: SetState> Sieve<S> for Supersets {
    const BATCH: usize = Lanes::COUNT;

    fn reset(&mut self) {
        (self.leaves, self.leaf_bytes) = (None, 0);
        for (_, committed) in &mut self.classes {
            *committed = 0;
        }
    }

    fn begin(&mut self, candidates: &[S]) {
        for (index, committed) in &mut self.classes {
            index.truncate(*committed);
        }
        if let Some((leaves, committed)) = &mut self.leaves {
            leaves.truncate(*committed);
            self.leaf_bytes = leaves.iter().map(Leaf::bytes).sum();
            return;
        }
        // A small layer keeps the order of the layer before.
        if candidates.len() >= 4 * Self::SAMPLE {
            let mut counts = vec![0_u32; self.rarest_first.len()];
            for state in candidates.iter().step_by(candidates.len() / Self::SAMPLE) {
                state.set().members().for_each(|member| counts[member] += 1);
            }
            self.sort_by_rarity(&counts);
        }
    }

    fn admit(
        &mut self,
        candidates: &[S],
        indices: &[u32],
        width: usize,
        admitted: &mut Vec<u32>,
    ) -> bool {
        indices.chunks(Lanes::COUNT).all(|indices| {
            dispatch!(self.level, simd => self.admit_with(simd, (candidates, indices), width, admitted))
        })
    }

    fn admit_at_once(
        &mut self,
        candidates: &[S],
        indices: &[u32],
        width: usize,
        meter: &mut Meter,
    ) -> Result<Option<(Vec<u32>, bool)>, Stop> {
        // The capacity may be more than the sets have room for.
        let own_words = candidates
            .first()
            .map_or(0, |first| first.set().words().len());
        let words = own_words.min(self.rarest_first.len().div_ceil(64));
        let is_large = indices.len().min(width.saturating_mul(4)) >= Self::FEWEST_FOR_TREE;
        if self.leaves.is_none() && (!is_large || words == 0) {
            return Ok(None);
        }
        let state = |place: usize| &candidates[indices[place] as usize];
        // In this order, memory is read straight through.
        let classes: Vec<u32> = (candidates.iter().map(|state| state.class() as u32)).collect();
        let class_of = |place: usize| classes[indices[place] as usize] as usize;
        let rows = (0..indices.len()).map(|place| &state(place).set().words()[..words]);
        let mut sets = Sets::new(rows, &class_of, meter)?;
        let leaves = self.take_leaves(words, meter)?;
        let (leaves, _) = self.leaves.insert(leaves);
        let (places, has_more) = sets.first_maximal(width, leaves, meter)?;
        let admitted = places
            .iter()
            .map(|&place| indices[place as usize])
            .collect();
        if self.across_layers {
            leaves.extend(sets.leaves(&places, meter)?.into_iter().map(Leaf::finished));
        }
        self.leaf_bytes = leaves.iter().map(Leaf::bytes).sum();
        Ok(Some((admitted, has_more)))
    }

    fn commit(&mut self) {
        if self.across_layers {
            if let Some((leaves, committed)) = &mut self.leaves {
                *committed = leaves.len();
            }
            for (index, committed) in &mut self.classes {
                *committed = index.len();
            }
        }
    }

    fn bytes(&self) -> usize {
        let indexes = self.classes.iter().map(|(index, _)| index.bytes());
        indexes.sum::<usize>() + self.leaf_bytes + size_of_val(self.batch.columns())
    }

    fn strength(&self, state: &S) -> u32 {
        state.set().len() as u32
    }
}
