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
const BYTES_PER_SET: usize = size_of::<&[u64]>() + 4 * size_of::<u32>();
/// The memory for a word of a set in a leaf: once in its row, and once in columns that are not full.
const BYTES_PER_WORD: usize = 22;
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
            let places = run.clone().map(|place| place as u32).collect();
            let new = self.maximal(places, [old, &known], meter)?;
            kept.extend(&new);
            if kept.len() >= width || run.end == total {
                let has_more = kept.len() > width || run.end < total;
                kept.truncate(width);
                return Ok((kept, has_more));
            }
            known.extend(self.leaves(new, meter)?.into_iter().map(Leaf::finished));
            self.known_bytes = known.iter().map(Leaf::bytes).sum();
            // A beam needs no more than would fill it at the rate so far, and a margin.
            let enough = (run.end / kept.len().max(1) + 1).saturating_mul(width);
            run = run.end..total.min(enough.clamp(run.end * 3 / 2, run.end * GROWTH));
        }
    }

    fn maximal(
        &mut self,
        places: Vec<u32>,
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
        let leaves = self.leaves(places, meter)?;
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
    pub(super) fn leaves(&self, places: Vec<u32>, meter: &mut Meter) -> Result<Vec<Leaf>, Stop> {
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
    fn buckets(&self, places: Vec<u32>, meter: &mut Meter) -> Result<Vec<Vec<u32>>, Stop> {
        let mut classes: Vec<Vec<u32>> = Vec::new();
        for place in places {
            let class = (self.class_of)(place as usize);
            classes.resize(classes.len().max(class + 1), Vec::new());
            classes[class].push(place);
        }
        let mut buckets = Vec::new();
        for places in classes.into_iter().filter(|places| !places.is_empty()) {
            let sample = self.rows(places.iter().step_by(SAMPLING));
            let split = Split::new(&sample, self.width(), BUCKET / SAMPLING);
            let runs: Vec<&[u32]> = places.chunks(BUCKET).collect();
            let chosen = meter.share_all(runs.len(), |index, meter| {
                meter.poll()?;
                let (rows, words) = (self.rows(runs[index].iter()), self.width());
                let bucket = |set| split.piece_for(set) as u32;
                Ok(rows.chunks(words).map(bucket).collect::<Vec<_>>())
            })?;
            let mut own = vec![Vec::new(); split.pieces.len()];
            for (&place, &bucket) in places.iter().zip(chosen.iter().flatten()) {
                own[bucket as usize].push(place);
            }
            // Sets that the sample cannot tell apart are parted by their order.
            buckets.extend(
                own.iter()
                    .flat_map(|own| own.chunks(2 * BUCKET))
                    .map(<[u32]>::to_vec),
            );
        }
        Ok(buckets)
    }
}

/// Sets of so many `words`, one after another.
fn gathered<'s>(sets: impl ExactSizeIterator<Item = &'s [u64]>, words: usize) -> Vec<u64> {
    let mut rows = vec![0; sets.len() * words];
    for (row, set) in rows.chunks_exact_mut(words).zip(sets) {
        // A call to copy so few words would take longer than they do.
        match set.len() {
            1 => row[..1].copy_from_slice(&set[..1]),
            2 => row[..2].copy_from_slice(&set[..2]),
            3 => row[..3].copy_from_slice(&set[..3]),
            _ => row.copy_from_slice(set),
        }
    }
    rows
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
