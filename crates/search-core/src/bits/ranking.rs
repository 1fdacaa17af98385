//! Listing the members of many sets in an order of one's choice.

use super::{Inline, Lanes, Sliced};

/// A batch of sets whose members are renumbered by rank. Reordering the columns of a [`Sliced`] batch
/// and transposing it back is far quicker than testing each set for each member.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ranking {
    columns: Vec<Inline<8>>,
    /// Made when first needed, which it is not in a small search.
    sets: Option<Sliced>,
}

impl Ranking {
    /// Takes the columns of the members in their order. Only the first [`Lanes::COUNT`] are ranked.
    #[inline(always)]
    pub(crate) fn load(&mut self, columns: impl Iterator<Item = [u64; 8]>) {
        self.columns.clear();
        (self.columns).extend(columns.take(Lanes::COUNT).map(Inline::from));
        let sets = self.sets.get_or_insert_with(|| Sliced::new(Lanes::COUNT));
        sets.load(&self.columns);
    }

    /// The ranks of the members of one set of the batch, lowest first.
    #[inline(always)]
    pub(crate) fn ranks(&self, lane: usize) -> impl Iterator<Item = usize> {
        let words = self.sets.as_ref().map(|sets| &sets.columns()[lane].0[..]);
        super::set::Members::new(words.unwrap_or_default())
    }
}
