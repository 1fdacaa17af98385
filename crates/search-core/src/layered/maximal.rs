//! Dropping subsets, a batch of candidates at a time.

use fearless_simd::{Level, Simd, SimdBase, SimdFrom, dispatch, u64x8};

use super::Sieve;
use crate::bits::{BitSet, Lanes, Sliced};

/// The members that are listed for each admitted set, of those that it lacks.
const WITNESSES: usize = 32;

/// Drops a set that lies within another of its layer.
///
/// It admits what a plain [`Supersets`](super::Supersets) does, but knows no classes and no earlier
/// layers. It transposes the candidates, not the admitted sets: each of those then strikes out, at
/// once, all the candidates that hold nothing that it lacks.
///
/// That is worth a second sieve: with `Supersets` in its place, a whole solve of Color Flood takes
/// 1.6 times the instructions at 14x14, and 1.9 times at 18x18. But every batch passes over every
/// admitted set, which would not do for those of all earlier layers.
#[derive(Clone, Debug)]
pub struct Maximal {
    level: Level,
    batch: Sliced,
    /// For each set admitted from earlier batches, the commonest members that it lacks. A candidate
    /// that holds one is no subset, which leaves very few to be compared in full.
    witnesses: Vec<[u32; WITNESSES]>,
    /// The members that only some sets of a batch hold, each after the number that lack it.
    commonest_first: Vec<(u32, u32)>,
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
            capacity,
        }
    }

    /// Lists the witnesses of the admitted sets that have none yet.
    #[inline(always)]
    fn find_witnesses<B: BitSet>(&mut self, candidates: &[B], admitted: &[u32]) {
        if self.witnesses.len() == admitted.len() {
            return;
        }
        self.commonest_first.clear();
        for (member, column) in (0..).zip(self.batch.columns()) {
            let holders: u32 = column.0.iter().map(|word| word.count_ones()).sum();
            if (1..Lanes::COUNT as u32).contains(&holders) {
                (self.commonest_first).push((Lanes::COUNT as u32 - holders, member));
            }
        }
        self.commonest_first.sort_unstable();
        for &place in &admitted[self.witnesses.len()..] {
            let set = &candidates[place as usize];
            let mut lacked = [self.capacity as u32; WITNESSES];
            let mut count = 0;
            for &(_, member) in &self.commonest_first {
                // Written without a branch, which would be wrongly predicted half the time.
                lacked[count] = member;
                count += usize::from(!set.contains(member as usize));
                if count == WITNESSES {
                    break;
                }
            }
            lacked[count..].fill(self.capacity as u32);
            self.witnesses.push(lacked);
        }
    }

    /// The lanes of the batch that lie within no set of an earlier batch.
    #[inline(always)]
    fn survivors<S: Simd, B: BitSet>(
        &self,
        simd: S,
        candidates: &[B],
        places: &[u32],
        admitted: &[u32],
    ) -> Lanes {
        let columns = self.batch.columns();
        let mut alive = Lanes::first(places.len());
        let mut dead = !u64x8::simd_from(simd, alive.0);
        for (witnesses, &place) in self.witnesses.iter().zip(admitted) {
            let mut cleared = dead;
            for &member in witnesses {
                cleared |= u64x8::simd_from(simd, columns[member as usize].0);
            }
            let suspects = Lanes((!cleared).into());
            if suspects == Lanes::default() {
                continue;
            }
            for lane in suspects.iter() {
                let is_subset =
                    candidates[places[lane] as usize].is_subset(&candidates[place as usize]);
                alive.0[lane / 64] &= !(u64::from(is_subset) << (lane % 64));
            }
            dead = !u64x8::simd_from(simd, alive.0);
        }
        alive
    }

    #[inline(always)]
    fn admit_with<S: Simd, B: BitSet>(
        &mut self,
        simd: S,
        (candidates, places): (&[B], &[u32]),
        width: usize,
        admitted: &mut Vec<u32>,
    ) -> bool {
        self.find_witnesses(candidates, admitted);
        let mut alive = self.survivors(simd, candidates, places, admitted);
        let mut held = B::empty(self.capacity);
        for &place in places {
            held.add_all(&candidates[place as usize]);
        }
        let columns = self.batch.columns();
        for word in 0..alive.0.len() {
            while alive.0[word] != 0 {
                if admitted.len() >= width {
                    return false;
                }
                let place = places[64 * word + alive.0[word].trailing_zeros() as usize];
                admitted.push(place);
                let mut outside = u64x8::splat(simd, 0);
                for member in held.difference(&candidates[place as usize]).members() {
                    outside |= u64x8::simd_from(simd, columns[member].0);
                }
                alive.0 = (u64x8::simd_from(simd, alive.0) & outside).into();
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
