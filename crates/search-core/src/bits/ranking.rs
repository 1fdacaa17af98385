//! Listing the members of many sets in a chosen order.

use super::{Inline, Lanes, Sliced};

/// A batch of sets whose members are renumbered by rank: the first member in the chosen order
/// becomes 0, the next 1, and so on. Listing a set's bits then lists its members in that order.
///
/// It is made by reordering the columns of a [`Sliced`] batch and transposing them back into sets,
/// which is far quicker than testing each set for each member.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ranking {
    /// The columns in the chosen order.
    columns: Vec<Inline<8>>,
    /// Their transpose, in which each column is one set. It is allocated on first use, since a
    /// small search never needs it.
    sets: Option<Sliced>,
}

impl Ranking {
    /// Takes the members' columns in the chosen order. Members after the first [`Lanes::COUNT`] are
    /// ignored.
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
