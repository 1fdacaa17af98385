//! Rewriting a problem so that each required item takes exactly one option, as the searches expect.
//!
//! An item that may stay uncovered gets a hidden option, which covers it alone. An item that takes
//! several options becomes optional, and keeps its quota. An option that is then left with no required
//! item gets a new one, which may stay uncovered.

use std::borrow::Cow;

use super::{ExactCover, Quota, Use};

impl ExactCover {
    /// An equivalent problem, and the number of its first hidden option. The others keep their numbers.
    pub(super) fn reduced(&self) -> (Cow<'_, Self>, Option<usize>) {
        if (self.quotas.range(..self.required)).all(|(_, &quota)| quota == Quota::ONCE) {
            return (Cow::Borrowed(self), None);
        }
        let is_single = |item| {
            matches!(
                self.quota(item),
                Quota {
                    least: 0 | 1,
                    most: 1
                }
            )
        };
        let singles: Vec<usize> = (0..self.required).filter(|&item| is_single(item)).collect();
        let rank = |item| singles.binary_search(&item).ok();
        let has_single = |&option: &usize| {
            self.option(option)
                .iter()
                .any(|used| rank(used.item()).is_some())
        };
        let without: Vec<usize> = (0..self.len())
            .filter(|option| !has_single(option))
            .collect();

        let required = singles.len() + without.len();
        let number = |item| rank(item).unwrap_or(required + item);
        let mut reduced = Self::new(required, self.items).fewest_first(self.fewest_first);
        let quotas = self
            .quotas
            .iter()
            .filter(|&(&item, _)| rank(item).is_none());
        reduced.quotas = quotas
            .map(|(&item, &quota)| (number(item), quota))
            .collect();
        for option in 0..self.len() {
            let renumbered = |used: &Use| Use::new(number(used.item()), used.times);
            let own = without
                .binary_search(&option)
                .map(|place| Use::new(singles.len() + place, 1));
            reduced.push(self.option(option).iter().map(renumbered).chain(own));
        }
        let may_stay = (0..singles.len()).filter(|&item| self.quota(singles[item]).least == 0);
        for item in may_stay.chain(singles.len()..required) {
            reduced.push([Use::new(item, 1)]);
        }
        (Cow::Owned(reduced), Some(self.len()))
    }

    fn push(&mut self, uses: impl IntoIterator<Item = Use>) {
        let start = self.uses.len();
        self.uses.extend(uses);
        self.uses[start..].sort_unstable_by_key(|used| used.item);
        self.starts.push(self.uses.len());
    }
}

/// The options chosen, without the hidden ones.
#[inline]
pub(super) fn shown(chosen: &[usize], first_hidden: Option<usize>) -> Cow<'_, [usize]> {
    match first_hidden {
        None => Cow::Borrowed(chosen),
        Some(first) => chosen
            .iter()
            .copied()
            .filter(|&option| option < first)
            .collect(),
    }
}
