//! Dropping subsets, a batch of candidates at a time.
//!
//! A candidate is not a subset of an admitted set if it holds a member that the set lacks. Such a
//! member is a *witness*. The batch is bit-sliced, so an OR of the columns of a few witnesses
//! clears nearly all its candidates at once, and only the rest are compared with the set in full.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::Sieve;
use super::tree::Sets;
use crate::bits::{BitSet, Lanes, Ranking, Sliced};
use crate::{Meter, Stop};

/// The number of witnesses that are kept for each admitted set. More would leave fewer full
/// comparisons, but each costs an OR for every pair of a set and a batch.
const WITNESSES: usize = 32;
/// A batch this small is the last of its layer. No later batch would use its sets' witnesses, so it
/// does not pay to list them.
const FEWEST_FOR_WITNESSES: usize = 256;
/// A tree pays from this many candidates on, in a beam of at least half that width.
const FEWEST_FOR_TREE: usize = 40_000;
/// For each word of a vector, a mask that selects it. With these, one word can be changed while the
/// vector stays in registers.
static ONLY_WORD: [[u64; 8]; 8] = {
    let (mut masks, mut word) = ([[0; 8]; 8], 0);
    while word < 8 {
        masks[word][word] = u64::MAX;
        word += 1;
    }
    masks
};

/// Drops a set that is a subset of another in its layer.
///
/// It admits the same sets as a plain [`Supersets`](super::Supersets), but has no classes and does
/// not remember earlier layers. Where that sieve transposes the admitted sets, this one transposes
/// the candidates, so that each admitted set removes all its subsets from a batch at once.
///
/// That saves listing each candidate's members, but every batch is compared with every admitted set.
/// So a large layer is first split into batches of like sets, most pairs of which need no comparing.
#[derive(Clone, Debug)]
pub struct Maximal {
    level: Level,
    batch: Sliced,
    /// For each admitted set, the commonest of the members that it lacks.
    witnesses: Vec<[u32; WITNESSES]>,
    /// The members that some sets of the batch hold and others lack, as pairs of the number of sets
    /// that lack it and the member.
    commonest_first: Vec<(u32, u32)>,
    /// The members that each set of the batch lacks, as indices into `commonest_first`.
    lacked: Ranking,
    capacity: usize,
    comparisons: u64,
}

impl Maximal {
    /// Compares sets of the numbers below `capacity`.
    pub fn new(capacity: usize) -> Self {
        Self {
            level: Level::new(),
            // The last column stays empty, to pad short lists of witnesses.
            batch: Sliced::new(capacity + 1),
            witnesses: Vec::new(),
            commonest_first: Vec::new(),
            lacked: Ranking::default(),
            capacity,
            comparisons: 0,
        }
    }

    /// How often a set has been compared with a batch: a measure of work that needs no clock.
    pub fn comparisons(&self) -> u64 {
        self.comparisons
    }

    /// Orders the members for [`witnesses_of`](Self::witnesses_of), in a batch of `count` sets.
    /// It has a dispatch of its own, so that it is not compiled again for each kind of set.
    #[inline(never)]
    fn rank_members(&mut self, count: u32) {
        dispatch!(self.level, _ => self.rank_members_inlined(count));
    }

    #[inline(always)]
    fn rank_members_inlined(&mut self, count: u32) {
        let columns = self.batch.columns();
        self.commonest_first.clear();
        for (member, column) in (0..).zip(columns) {
            let holders: u32 = column.0.iter().map(|word| word.count_ones()).sum();
            if (1..count).contains(&holders) {
                self.commonest_first.push((count - holders, member));
            }
        }
        self.commonest_first.sort_unstable();
        let lacking_sets = |&(_, member): &(u32, u32)| columns[member as usize].0.map(|word| !word);
        self.lacked
            .load(self.commonest_first.iter().map(lacking_sets));
    }

    /// The witnesses for the set in `lane`, padded with the member whose column is empty.
    #[inline(always)]
    fn witnesses_of(&self, lane: usize) -> [u32; WITNESSES] {
        let mut witnesses = [self.capacity as u32; WITNESSES];
        for (witness, rank) in witnesses.iter_mut().zip(self.lacked.ranks(lane)) {
            *witness = self.commonest_first[rank].1;
        }
        witnesses
    }

    /// Removes from `alive` the candidates that are subsets of `set`, which has these witnesses.
    #[inline(always)]
    fn remove_subsets<S: Simd, B: BitSet>(
        &self,
        (candidates, indices): (&[B], &[u32]),
        (set, witnesses): (&B, &[u32; WITNESSES]),
        alive: &mut u64x8<S>,
    ) {
        let (simd, columns) = (alive.simd, self.batch.columns());
        let mut cleared = u64x8::splat(simd, 0);
        for &member in witnesses {
            cleared |= u64x8::simd_from(simd, columns[member as usize].0);
        }
        let suspects = *alive & !cleared;
        // Compare each suspect in full, visiting only the words that have one.
        let mut words = !suspects.simd_eq(u64x8::splat(simd, 0)).to_bitmask() as u8;
        if words == 0 {
            return;
        }
        let suspects: [u64; 8] = suspects.into();
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            words &= words - 1;
            let (mut left, mut subsets) = (suspects[word], 0);
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                left &= left - 1;
                let candidate = &candidates[indices[64 * word + bit] as usize];
                subsets |= u64::from(candidate.is_subset(set)) << bit;
            }
            *alive &= !(u64x8::splat(simd, subsets) & u64x8::simd_from(simd, ONLY_WORD[word]));
        }
    }

    #[inline(always)]
    fn admit_with<S: Simd, B: BitSet>(
        &mut self,
        simd: S,
        batch @ (candidates, indices): (&[B], &[u32]),
        width: usize,
        admitted: &mut Vec<u32>,
    ) -> bool {
        // The candidates of the batch that are not yet admitted, nor known to be subsets.
        let mut alive = u64x8::simd_from(simd, Lanes::first(indices.len()).0);
        (self.witnesses).resize(admitted.len(), [self.capacity as u32; WITNESSES]);
        for (witnesses, &index) in self.witnesses.iter().zip(&*admitted) {
            self.remove_subsets(batch, (&candidates[index as usize], witnesses), &mut alive);
        }
        let has_witnesses = indices.len() >= FEWEST_FOR_WITNESSES;
        // Without witnesses, the members that any candidate holds are used in their index.
        let mut in_any_candidate = B::empty(self.capacity);
        if has_witnesses {
            self.rank_members(indices.len() as u32);
        } else {
            for &index in indices {
                in_any_candidate.add_all(&candidates[index as usize]);
            }
        }
        // Admit the first candidate that is alive, remove its subsets, and repeat.
        for word in 0..8 {
            while alive[word] != 0 {
                if admitted.len() >= width {
                    return false;
                }
                let bit = alive[word].trailing_zeros() as usize;
                let index = indices[64 * word + bit];
                let set = &candidates[index as usize];
                admitted.push(index);
                if has_witnesses {
                    let witnesses = self.witnesses_of(64 * word + bit);
                    alive ^= u64x8::splat(simd, 1 << bit) & u64x8::simd_from(simd, ONLY_WORD[word]);
                    self.remove_subsets(batch, (set, &witnesses), &mut alive);
                    self.witnesses.push(witnesses);
                } else {
                    // Only the candidates with a member outside `set` stay alive.
                    let mut outside = u64x8::splat(simd, 0);
                    for member in in_any_candidate.difference(set).members() {
                        outside |= u64x8::simd_from(simd, self.batch.columns()[member].0);
                    }
                    alive &= outside;
                }
            }
        }
        true
    }
}

impl<B: BitSet> Sieve<B> for Maximal {
    const BATCH: usize = Lanes::COUNT;

    fn reset(&mut self) {}

    fn begin(&mut self, _candidates: &[B]) {
        self.witnesses.clear();
    }

    fn admit(
        &mut self,
        candidates: &[B],
        indices: &[u32],
        width: usize,
        admitted: &mut Vec<u32>,
    ) -> bool {
        (self.batch).load(indices.iter().map(|&index| &candidates[index as usize]));
        self.comparisons += admitted.len() as u64;
        dispatch!(self.level, simd => self.admit_with(simd, (candidates, indices), width, admitted))
    }

    fn admit_at_once(
        &mut self,
        candidates: &[B],
        indices: &[u32],
        width: usize,
        meter: &mut Meter,
    ) -> Result<Option<(Vec<u32>, bool)>, Stop> {
        if indices.len().min(width.saturating_mul(2)) < FEWEST_FOR_TREE {
            return Ok(None);
        }
        // On a large board, most words are the same in all the sets of a layer.
        let mut differing = B::empty(self.capacity);
        for set in candidates {
            let pairs = set.words().iter().zip(candidates[0].words());
            for (any, (own, first)) in differing.words_mut().iter_mut().zip(pairs) {
                *any |= own ^ first;
            }
        }
        let differs = |&word: &u64| word != 0;
        let first = differing.words().iter().position(differs).unwrap_or(0);
        let last = differing.words().iter().rposition(differs).unwrap_or(0);
        if differing.words().is_empty() {
            return Ok(None);
        }
        let words = |&index: &u32| &candidates[index as usize].words()[first..=last];
        let mut sets = Sets::new(indices.iter().map(words), &|_| 0, meter)?;
        let (places, has_more) = sets.first_maximal(width, &[], meter)?;
        self.comparisons += sets.comparisons;
        let admitted = places.iter().map(|&place| indices[place as usize]);
        Ok(Some((admitted.collect(), has_more)))
    }

    fn commit(&mut self) {}

    fn bytes(&self) -> usize {
        size_of_val(self.witnesses.as_slice()) + size_of_val(self.batch.columns())
    }

    fn strength(&self, state: &B) -> u32 {
        state.len() as u32
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::bits::Inline;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(32))]
        #[test]
        fn agrees_with_a_scan(lists in vec(vec(0usize..128, 0..5), 0..1500)) {
            let sets: Vec<_> = lists.into_iter().map(|list| Inline::<2>::from_members(128, list)).collect();
            let indices: Vec<u32> = (0..sets.len() as u32).collect();
            let (mut sieve, mut admitted) = (Maximal::new(128), Vec::new());
            for batch in indices.chunks(Lanes::COUNT) {
                prop_assert!(sieve.admit(&sets, batch, usize::MAX, &mut admitted));
            }
            let is_new = |&index: &usize| !sets[..index].iter().any(|set| sets[index].is_subset(set));
            let expected: Vec<_> = (0..sets.len()).filter(is_new).map(|index| index as u32).collect();
            prop_assert_eq!(admitted, expected);
        }
    }
}
