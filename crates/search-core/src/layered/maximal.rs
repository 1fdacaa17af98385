//! Dropping subsets, a batch of candidates at a time.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::Sieve;
use crate::bits::{BitSet, Lanes, Ranking, Sliced};

/// The members that are listed for each admitted set, of those that it lacks.
const WITNESSES: usize = 32;
/// A smaller batch is a layer's last, and does not repay the listing of witnesses.
const FEWEST_FOR_WITNESSES: usize = 256;
/// The lanes of each word. Masking with these changes a vector without a trip through memory.
static ONLY_WORD: [[u64; 8]; 8] = {
    let (mut masks, mut word) = ([[0; 8]; 8], 0);
    while word < 8 {
        masks[word][word] = u64::MAX;
        word += 1;
    }
    masks
};

/// Drops a set that lies within another of its layer.
///
/// It admits what a plain [`Supersets`](super::Supersets) does, but knows no classes and no earlier
/// layers. It transposes the candidates, not the admitted sets: each of those then strikes out, at
/// once, all the candidates that hold nothing that it lacks.
///
/// So no candidate's members are ever listed. But every batch passes over every admitted set, which
/// would not do for those of all earlier layers.
#[derive(Clone, Debug)]
pub struct Maximal {
    level: Level,
    batch: Sliced,
    /// For each admitted set, the commonest members that it lacks. A candidate
    /// that holds one is no subset, which leaves very few to be compared in full.
    witnesses: Vec<[u32; WITNESSES]>,
    /// The members that only some sets of a batch hold, each after the number that lack it.
    commonest_first: Vec<(u32, u32)>,
    /// What each set of the batch lacks, as places in `commonest_first`.
    lacked: Ranking,
    capacity: usize,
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
        }
    }

    /// Orders the members for [`witnesses_of`](Self::witnesses_of), in a batch of `count` sets.
    #[inline(always)]
    fn rank_members(&mut self, count: u32) {
        let columns = self.batch.columns();
        self.commonest_first.clear();
        for (member, column) in (0..).zip(columns) {
            let holders: u32 = column.0.iter().map(|word| word.count_ones()).sum();
            if (1..count).contains(&holders) {
                self.commonest_first.push((count - holders, member));
            }
        }
        self.commonest_first.sort_unstable();
        let lackers = |&(_, member): &(u32, u32)| columns[member as usize].0.map(|word| !word);
        self.lacked.load(self.commonest_first.iter().map(lackers));
    }

    #[inline(always)]
    fn witnesses_of(&self, lane: usize) -> [u32; WITNESSES] {
        let mut witnesses = [self.capacity as u32; WITNESSES];
        for (witness, rank) in witnesses.iter_mut().zip(self.lacked.ranks(lane)) {
            *witness = self.commonest_first[rank].1;
        }
        witnesses
    }

    /// Takes out of `alive` the lanes that lie within `set`, which has these witnesses.
    #[inline(always)]
    fn strike<S: Simd, B: BitSet>(
        &self,
        (candidates, places): (&[B], &[u32]),
        (set, witnesses): (&B, &[u32; WITNESSES]),
        alive: &mut u64x8<S>,
    ) {
        let (simd, columns) = (alive.simd, self.batch.columns());
        let mut cleared = u64x8::splat(simd, 0);
        for &member in witnesses {
            cleared |= u64x8::simd_from(simd, columns[member as usize].0);
        }
        let suspects = *alive & !cleared;
        let is_clear = suspects.simd_eq(u64x8::splat(simd, 0));
        if is_clear.all_true() {
            return;
        }
        let mut words = !is_clear.to_bitmask() as u8;
        let suspects: [u64; 8] = suspects.into();
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            words &= words - 1;
            let (mut left, mut struck) = (suspects[word], 0);
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                left &= left - 1;
                let candidate = &candidates[places[64 * word + bit] as usize];
                struck |= u64::from(candidate.is_subset(set)) << bit;
            }
            *alive &= !(u64x8::splat(simd, struck) & u64x8::simd_from(simd, ONLY_WORD[word]));
        }
    }

    #[inline(always)]
    fn admit_with<S: Simd, B: BitSet>(
        &mut self,
        simd: S,
        batch @ (candidates, places): (&[B], &[u32]),
        width: usize,
        admitted: &mut Vec<u32>,
    ) -> bool {
        let mut alive = u64x8::simd_from(simd, Lanes::first(places.len()).0);
        (self.witnesses).resize(admitted.len(), [self.capacity as u32; WITNESSES]);
        for (witnesses, &place) in self.witnesses.iter().zip(&*admitted) {
            self.strike(batch, (&candidates[place as usize], witnesses), &mut alive);
        }
        let has_witnesses = places.len() >= FEWEST_FOR_WITNESSES;
        let mut held = B::empty(self.capacity);
        if has_witnesses {
            self.rank_members(places.len() as u32);
        } else {
            for &place in places {
                held.add_all(&candidates[place as usize]);
            }
        }
        for word in 0..8 {
            while alive[word] != 0 {
                if admitted.len() >= width {
                    return false;
                }
                let bit = alive[word].trailing_zeros() as usize;
                let place = places[64 * word + bit];
                let set = &candidates[place as usize];
                admitted.push(place);
                if has_witnesses {
                    let witnesses = self.witnesses_of(64 * word + bit);
                    alive ^= u64x8::splat(simd, 1 << bit) & u64x8::simd_from(simd, ONLY_WORD[word]);
                    self.strike(batch, (set, &witnesses), &mut alive);
                    self.witnesses.push(witnesses);
                } else {
                    let mut outside = u64x8::splat(simd, 0);
                    for member in held.difference(set).members() {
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
        places: &[u32],
        width: usize,
        admitted: &mut Vec<u32>,
    ) -> bool {
        (self.batch).load(places.iter().map(|&place| &candidates[place as usize]));
        dispatch!(self.level, simd => self.admit_with(simd, (candidates, places), width, admitted))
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
            let places: Vec<u32> = (0..sets.len() as u32).collect();
            let (mut sieve, mut admitted) = (Maximal::new(128), Vec::new());
            for batch in places.chunks(Lanes::COUNT) {
                prop_assert!(sieve.admit(&sets, batch, usize::MAX, &mut admitted));
            }
            let is_new = |&place: &usize| !sets[..place].iter().any(|set| sets[place].is_subset(set));
            let expected: Vec<_> = (0..sets.len()).filter(is_new).map(|place| place as u32).collect();
            prop_assert_eq!(admitted, expected);
        }
    }
}
