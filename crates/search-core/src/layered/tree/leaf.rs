//! A few hundred like sets, and finding the subsets among them.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use crate::bits::{Lanes, Members, Sliced, is_zero};

/// Up to a batch of sets of one class, bit-sliced.
#[derive(Clone, Debug)]
pub(in crate::layered) struct Leaf {
    class: usize,
    /// Their places in the list of all, in order.
    places: Vec<u32>,
    /// The words of one set after another.
    rows: Vec<u64>,
    sliced: Sliced,
    in_all: Vec<u64>,
    in_any: Vec<u64>,
    /// The other members, by how many sets hold them: few, some or most. Each entry is the number of
    /// a word and some of its bits.
    tiers: [Vec<(usize, u64)>; 3],
}

impl Leaf {
    /// `rows` has so many `words` for each of the `places`.
    pub(super) fn new(class: usize, places: Vec<u32>, rows: Vec<u64>, words: usize) -> Self {
        let mut leaf = Self {
            sliced: Sliced::new(64 * words),
            in_all: vec![0; words],
            in_any: vec![0; words],
            tiers: Default::default(),
            class,
            places,
            rows,
        };
        leaf.sliced.load_words(leaf.rows.chunks_exact(words));
        dispatch!(Level::new(), _ => leaf.count_members());
        leaf
    }

    #[inline(always)]
    fn count_members(&mut self) {
        let count = self.places.len() as u32;
        for (word, columns) in self.sliced.columns().chunks(64).enumerate() {
            let mut masks = [0; 3];
            for (bit, column) in columns.iter().enumerate() {
                let holders: u32 = column.0.iter().map(|lanes| lanes.count_ones()).sum();
                self.in_all[word] |= u64::from(holders == count) << bit;
                self.in_any[word] |= u64::from(holders > 0) << bit;
                masks[usize::from(4 * holders > count) + usize::from(3 * holders > 2 * count)] |=
                    1 << bit;
            }
            for (tier, mask) in self.tiers.iter_mut().zip(masks) {
                let mask = mask & self.in_any[word] & !self.in_all[word];
                tier.extend((mask != 0).then_some((word, mask)));
            }
        }
    }

    /// For a leaf whose sets come before all that are yet to be sifted.
    pub(in crate::layered) fn finished(self) -> Self {
        let places = Vec::new();
        Self { places, ..self }
    }

    fn row(&self, lane: usize) -> &[u64] {
        &self.rows[lane * self.in_all.len()..][..self.in_all.len()]
    }

    pub(in crate::layered) fn bytes(&self) -> usize {
        let lists = size_of_val(&self.rows[..]) + size_of_val(&self.places[..]);
        size_of::<Self>() + lists + size_of_val(self.sliced.columns()) + 64 * self.in_all.len()
    }

    /// The places of the sets that lie within no `old` set, nor within an earlier one of this leaf or
    /// the `others`; and how often a set was compared with a leaf.
    pub(super) fn sift(&self, old: [&[Self]; 2], others: &[Self]) -> (Vec<u32>, u64) {
        dispatch!(Level::new(), simd => self.sift_with(simd, old, others))
    }

    #[inline(always)]
    fn sift_with<S: Simd>(&self, simd: S, old: [&[Self]; 2], others: &[Self]) -> (Vec<u32>, u64) {
        let mut alive = u64x8::simd_from(simd, Lanes::first(self.places.len()).0);
        let mut comparisons = 0;
        // Near leaves are the likeliest to hold a superset.
        for other in old.into_iter().flatten().chain(others).rev() {
            let pairs = self.in_all.iter().zip(&other.in_any);
            if other.class == self.class
                && pairs.fold(0, |any, (all, other)| any | all & !other) == 0
            {
                comparisons += self.drop_within(other, &mut alive);
            }
        }
        let mut kept = Vec::new();
        for word in 0..8 {
            while alive[word] != 0 {
                let lane = 64 * word + alive[word].trailing_zeros() as usize;
                kept.push(self.places[lane]);
                // A set lies within itself, so this also moves on to the next.
                alive &= !self.within(alive, self.row(lane));
            }
        }
        comparisons += kept.len() as u64;
        (kept, comparisons)
    }

    /// Takes from `alive` the sets that lie within an earlier one of `other`. It goes through the sets of
    /// whichever leaf has fewer that could be in such a pair, and returns the comparisons made.
    #[inline(always)]
    fn drop_within<S: Simd>(&self, other: &Self, alive: &mut u64x8<S>) -> u64 {
        let simd = alive.simd;
        let subsets = self.within(*alive, &other.in_any);
        if is_zero(subsets) {
            return 1;
        }
        let count = other.rows.len() / other.in_all.len();
        let supersets = other.holding(u64x8::simd_from(simd, Lanes::first(count).0), &self.in_all);
        let [subsets, supersets] = [subsets, supersets].map(<[u64; 8]>::from);
        let [subset_count, superset_count] = [subsets, supersets]
            .map(|lanes| lanes.iter().map(|word| word.count_ones()).sum::<u32>());
        if superset_count < subset_count {
            let mut subsets = u64x8::simd_from(simd, subsets);
            for lane in Members::new(&supersets) {
                let mut within = self.within(subsets, other.row(lane));
                if let Some(place) = other.places.get(lane).filter(|_| !is_zero(within)) {
                    let earlier = self.places.partition_point(|own| own < place);
                    within &= !u64x8::simd_from(simd, Lanes::first(earlier).0);
                }
                subsets &= !within;
                *alive &= !within;
            }
        } else {
            for lane in Members::new(&subsets) {
                let holders: [u64; 8] = other
                    .holding(u64x8::simd_from(simd, supersets), self.row(lane))
                    .into();
                let first = Members::new(&holders).next();
                // A finished leaf has no places, and `None` is before them all.
                if first.is_some_and(|first| other.places.get(first) < self.places.get(lane)) {
                    alive[lane / 64] &= !(1 << (lane % 64));
                }
            }
        }
        2 + u64::from(subset_count.min(superset_count))
    }

    /// Those of the `lanes` whose sets lie within `set`, which holds all that they have in common.
    #[inline(always)]
    fn within<S: Simd>(&self, lanes: u64x8<S>, set: &[u64]) -> u64x8<S> {
        self.narrowed::<S, false>(lanes, set)
    }

    /// Those of the `lanes` whose sets hold all of `set`, each of whose members some of them hold.
    #[inline(always)]
    fn holding<S: Simd>(&self, lanes: u64x8<S>, set: &[u64]) -> u64x8<S> {
        self.narrowed::<S, true>(lanes, set)
    }

    /// Keeps the lanes that hold the members of `set`, the rarest first; or those that lack what it
    /// lacks, the commonest first.
    #[inline(always)]
    fn narrowed<S: Simd, const HOLDING: bool>(&self, mut lanes: u64x8<S>, set: &[u64]) -> u64x8<S> {
        let (squares, _) = self.sliced.columns().as_chunks::<64>();
        for tier in 0..3 {
            for &(word, mask) in &self.tiers[if HOLDING { tier } else { 2 - tier }] {
                let mut members = mask & if HOLDING { set[word] } else { !set[word] };
                while members != 0 {
                    let column = u64x8::simd_from(
                        lanes.simd,
                        squares[word][members.trailing_zeros() as usize].0,
                    );
                    lanes &= if HOLDING { column } else { !column };
                    members &= members - 1;
                }
            }
            if is_zero(lanes) {
                break;
            }
        }
        lanes
    }
}
