//! Dropping subsets from a large layer, in far less than quadratic time.
//!
//! The sets are split into *leaves* of like sets. A leaf can have a superset of a set only if each of
//! its members is in some set of the leaf, which rules out most. On the way to their leaves,
//! the sets are sorted into *buckets* that fit the processor's cache. Each bucket, and then each leaf, is
//! a job for any thread.

mod leaf;
mod split;

pub(super) use leaf::Leaf;
use split::Split;

use crate::bits::{Lanes, Members};
use crate::{Meter, Stop};

/// About the most sets in a bucket.
const BUCKET: usize = 8192;
/// The buckets are chosen by one set in this many.
const SAMPLING: usize = 128;
/// The memory for each candidate: the reference to its words, and its place in a few lists.
const BYTES_PER_SET: usize = size_of::<&[u64]>() + 5 * size_of::<u32>();
/// The memory for a word of a set in a leaf: once in its row, and once in columns that are at least
/// half full on average.
const BYTES_PER_WORD: usize = 24;
/// A beam's first run has at most this many times its width.
const FIRST_LOOK: usize = 3;
/// Each run ends at most this many times as far along as the one before.
const GROWTH: usize = 4;

/// Some sets of one size, each of which has a class. Only sets of one class are compared.
pub(super) struct Sets<'a> {
    words: Vec<&'a [u64]>,
    class_of: &'a (dyn Fn(usize) -> usize + Sync),
    /// The pairs of a set and a leaf that were compared.
    pub(super) comparisons: u64,
    /// The memory of the leaves that earlier runs kept.
    known_bytes: usize,
}

impl<'a> Sets<'a> {
    pub(super) fn new(
        words: impl ExactSizeIterator<Item = &'a [u64]>,
        class_of: &'a (dyn Fn(usize) -> usize + Sync),
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        meter.hold(words.len() * BYTES_PER_SET)?;
        Ok(Self {
            words: words.collect(),
            class_of,
            comparisons: 0,
            known_bytes: 0,
        })
    }

    /// The places of the first `width` sets that lie within no earlier one, nor within one of `old`,
    /// and whether there may be more.
    ///
    /// The sets are sifted in ever longer runs. Most lie within one of the few that earlier runs kept,
    /// and so are never compared with each other.
    pub(super) fn first_maximal(
        &mut self,
        width: usize,
        old: &[Leaf],
        meter: &mut Meter,
    ) -> Result<(Vec<u32>, bool), Stop> {
        let (total, mut kept, mut known) = (self.words.len(), Vec::new(), Vec::new());
        let first = total.div_ceil(GROWTH).max(2 * BUCKET).min(total);
        let mut run = 0..first.min(width.saturating_mul(FIRST_LOOK));
        loop {
            let places: Vec<u32> = run.clone().map(|place| place as u32).collect();
            let new = self.maximal(&places, [old, &known], meter)?;
            kept.extend(&new);
            if kept.len() >= width || run.end == total {
                let has_more = kept.len() > width || run.end < total;
                kept.truncate(width);
                return Ok((kept, has_more));
            }
            known.extend(self.leaves(&new, meter)?.into_iter().map(Leaf::finished));
            self.known_bytes = known.iter().map(Leaf::bytes).sum();
            // A beam needs no more than would fill it at the rate so far, and a margin.
            let enough = (run.end / kept.len().max(1) + 1).saturating_mul(width);
            run = run.end..total.min(enough.clamp(run.end * 3 / 2, run.end * GROWTH));
        }
    }

    fn maximal(
        &mut self,
        places: &[u32],
        old: [&[Leaf]; 2],
        meter: &mut Meter,
    ) -> Result<Vec<u32>, Stop> {
        // Most subsets have a superset that is old, or in their own leaf, so those go first.
        let buckets = self.buckets(places, meter)?;
        let thinned = meter.share_all(buckets.len(), |index, meter| {
            let sift = |leaf: Leaf| meter.poll().map(|()| leaf.sift(old, &[]));
            self.leaves_in(&buckets[index])
                .map(sift)
                .collect::<Result<Vec<_>, _>>()
        })?;
        drop(buckets);
        let (places, first) = merged(thinned.concat());
        let leaves = self.leaves(&places, meter)?;
        let sifted = meter.share_all(leaves.len(), |index, meter| {
            meter.poll()?;
            Ok(leaves[index].sift([&[]; 2], &leaves[..index]))
        })?;
        let (places, second) = merged(sifted);
        self.comparisons += first + second;
        Ok(places)
    }

    /// The words of each set.
    fn width(&self) -> usize {
        self.words.first().map_or(0, |set| set.len())
    }

    /// The sets at `places`, as leaves. A set's earlier supersets are in its own leaf or one before.
    pub(super) fn leaves(&self, places: &[u32], meter: &mut Meter) -> Result<Vec<Leaf>, Stop> {
        let bytes = self.words.len() * BYTES_PER_SET + places.len() * BYTES_PER_WORD * self.width();
        meter.hold(self.known_bytes + bytes)?;
        let buckets = self.buckets(places, meter)?;
        let leaves = meter.share_all(buckets.len(), |index, meter| {
            meter.poll()?;
            Ok(self.leaves_in(&buckets[index]).collect::<Vec<_>>())
        })?;
        Ok(leaves.into_iter().flatten().collect())
    }

    fn leaves_in(&self, bucket: &[u32]) -> impl Iterator<Item = Leaf> {
        let (rows, words) = (self.rows(bucket.iter()), self.width());
        let pieces = Split::new(&rows, words, Lanes::COUNT).pieces;
        pieces.into_iter().map(move |piece| {
            let own = gathered(
                piece
                    .iter()
                    .map(|&set| &rows[words * set as usize..][..words]),
                words,
            );
            let places: Vec<u32> = piece.iter().map(|&set| bucket[set as usize]).collect();
            Leaf::new((self.class_of)(places[0] as usize), places, own, words)
        })
    }

    fn rows<'p>(&self, places: impl ExactSizeIterator<Item = &'p u32>) -> Vec<u64> {
        gathered(
            places.map(|&place| self.words[place as usize]),
            self.width(),
        )
    }

    /// Sorts `places` into buckets, each of one class.
    fn buckets(&self, places: &[u32], meter: &mut Meter) -> Result<Vec<Vec<u32>>, Stop> {
        let mut samples: Vec<Vec<u32>> = Vec::new();
        for &place in places.iter().step_by(SAMPLING) {
            entry(&mut samples, (self.class_of)(place as usize)).push(place);
        }
        let split = |sample: &Vec<u32>| {
            Split::new(&self.rows(sample.iter()), self.width(), BUCKET / SAMPLING)
        };
        let splits: Vec<Split> = samples.iter().map(split).collect();
        let runs: Vec<&[u32]> = places.chunks(BUCKET).collect();
        let chosen = meter.share_all(runs.len(), |index, meter| {
            meter.poll()?;
            let rows = self.rows(runs[index].iter());
            let bucket = |(&place, set)| {
                let class = (self.class_of)(place as usize);
                let piece = splits.get(class).map_or(0, |split| split.piece_for(set));
                (class as u32, piece as u32)
            };
            Ok(runs[index]
                .iter()
                .zip(rows.chunks(self.width()))
                .map(bucket)
                .collect::<Vec<_>>())
        })?;
        let mut buckets: Vec<Vec<Vec<u32>>> = Vec::new();
        for (&place, (class, piece)) in places.iter().zip(chosen.into_iter().flatten()) {
            entry(entry(&mut buckets, class as usize), piece as usize).push(place);
        }
        // Sets that the sample cannot tell apart are parted by their order.
        let parts = buckets
            .iter()
            .flatten()
            .flat_map(|bucket| bucket.chunks(2 * BUCKET));
        Ok(parts.map(<[u32]>::to_vec).collect())
    }
}

/// The list at `index`, after adding as many empty ones as that takes.
#[inline]
fn entry<T>(lists: &mut Vec<Vec<T>>, index: usize) -> &mut Vec<T> {
    if index >= lists.len() {
        lists.resize_with(index + 1, Vec::new);
    }
    &mut lists[index]
}

/// Sets of so many `words`, one after another.
fn gathered<'s>(sets: impl ExactSizeIterator<Item = &'s [u64]>, words: usize) -> Vec<u64> {
    // A call to copy so few words would take longer than they do.
    fn inline<'s, const WORDS: usize>(sets: impl Iterator<Item = &'s [u64]>) -> Vec<u64> {
        let copy = |set: &[u64]| std::array::from_fn::<_, WORDS, _>(|word| set[word]);
        sets.map(copy).collect::<Vec<_>>().into_flattened()
    }
    match words {
        1 => inline::<1>(sets),
        2 => inline::<2>(sets),
        3 => inline::<3>(sets),
        _ => sets.collect::<Vec<_>>().concat(),
    }
}

/// All the places that the leaves kept, in order, and the sum of their comparisons.
fn merged(sifted: Vec<(Vec<u32>, u64)>) -> (Vec<u32>, u64) {
    let end = sifted.iter().filter_map(|(places, _)| places.last()).max();
    let mut kept = vec![0_u64; end.map_or(0, |&last| last as usize / 64 + 1)];
    let mut comparisons = 0;
    for (places, count) in sifted {
        comparisons += count;
        for place in places {
            kept[place as usize / 64] |= 1 << (place % 64);
        }
    }
    (
        Members::new(&kept).map(|place| place as u32).collect(),
        comparisons,
    )
}
