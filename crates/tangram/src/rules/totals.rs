//! Which areas some of the pieces add up to.

use geometry::Board;

/// The sums of the subsets of some areas, as bits.
pub(crate) struct Totals([u64; Board::MAX_LARGE_CELLS / 64 + 1]);

impl Totals {
    /// Those up to `most`, which is at most a board's cells.
    pub(crate) fn of(areas: impl IntoIterator<Item = usize>, most: usize) -> Self {
        let mut totals = Self([0; _]);
        let words = &mut totals.0[..=most / 64];
        words[0] = 1;
        for area in areas {
            let (skipped, shift) = (area / 64, area as u32 % 64);
            // From the top down, so that each area is used once.
            for word in (skipped..words.len()).rev() {
                let below = (word - skipped)
                    .checked_sub(1)
                    .map_or(0, |below| words[below]);
                words[word] |= words[word - skipped] << shift | below.unbounded_shr(64 - shift);
            }
        }
        totals
    }

    pub(crate) fn has(&self, total: usize) -> bool {
        self.0[total / 64] >> (total % 64) & 1 == 1
    }
}

/// Whether some of `areas` add up to `total`.
pub(crate) fn can_total(areas: impl IntoIterator<Item = usize>, total: usize) -> bool {
    Totals::of(areas, total).has(total)
}
