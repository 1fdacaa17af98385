//! A counter for each lane of a bit-sliced batch.

use super::{Lanes, Sliced};

/// [`Lanes::COUNT`] numbers, stored by binary digit, so that one instruction adds to all of them.
///
/// ```
/// use search_core::bits::{Counters, Lanes};
///
/// let mut counters = Counters::new();
/// counters.count(&[Lanes::first(1), Lanes::first(3), Lanes::first(2)]);
/// assert!(counters.take().take(4).eq([3, 2, 1, 0]));
/// ```
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Counters {
    /// A column for each digit, the lowest first.
    digits: Sliced,
    /// No counter is above this, so its higher digits need no work.
    most: u64,
}

impl Default for Counters {
    fn default() -> Self {
        Self::new()
    }
}

impl Counters {
    /// All zero.
    pub fn new() -> Self {
        Self {
            digits: Sliced::new(64),
            most: 0,
        }
    }

    /// Adds to each counter the number of `columns` that have its lane set.
    #[inline(always)]
    pub fn count(&mut self, columns: &[Lanes]) {
        let digits = self.make_room(columns.len() as u64);
        let (low, high) = digits.split_at_mut(4);
        let [mut ones, mut twos, mut fours, mut eights] = [low[0], low[1], low[2], low[3]];
        // The Harley-Seal count: a tree of adders, so that few carries reach the high digits.
        let (groups, rest) = columns.as_chunks::<16>();
        for group in groups {
            let a = add_eight([&mut ones, &mut twos, &mut fours], &group[..8]);
            let b = add_eight([&mut ones, &mut twos, &mut fours], &group[8..]);
            ripple(high, add(&mut eights, a, b));
        }
        low.copy_from_slice(&[ones, twos, fours, eights]);
        for pair in rest.chunks(2) {
            let carry = add(
                &mut digits[0],
                pair[0],
                pair.get(1).copied().unwrap_or_default(),
            );
            ripple(&mut digits[1..], carry);
        }
    }

    /// Adds to each counter the same lane's of `other`.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        let mut carry = Lanes::default();
        for (digit, &more) in self
            .make_room(other.most)
            .iter_mut()
            .zip(other.digits.columns())
        {
            carry = add(digit, more, carry);
        }
    }

    /// The digits that are in use once this much more is added: at least four.
    #[inline(always)]
    fn make_room(&mut self, more: u64) -> &mut [Lanes] {
        self.most = self.most.saturating_add(more);
        &mut self.digits.columns_mut()[..=(self.most | 8).ilog2() as usize]
    }

    /// Each lane's number. The counters start again from zero.
    pub fn take(&mut self) -> impl Iterator<Item = u64> + use<> {
        self.digits.transpose_squares();
        let columns = self.digits.columns_mut();
        let numbers: [Lanes; 64] = std::array::from_fn(|row| std::mem::take(&mut columns[row]));
        self.most = 0;
        (0..Lanes::COUNT).map(move |lane| numbers[lane % 64].0[lane / 64])
    }
}

/// A full adder: adds `a` and `b` to `digit`, and returns the carry.
#[inline(always)]
fn add(digit: &mut Lanes, a: Lanes, b: Lanes) -> Lanes {
    let mut carry = Lanes::default();
    for word in 0..8 {
        let (either, both) = (a.0[word] ^ b.0[word], a.0[word] & b.0[word]);
        carry.0[word] = both | either & digit.0[word];
        digit.0[word] ^= either;
    }
    carry
}

/// Adds eight columns to the three lowest digits, and returns the carry.
#[inline(always)]
fn add_eight([ones, twos, fours]: [&mut Lanes; 3], eight: &[Lanes]) -> Lanes {
    let (a, b) = (add(ones, eight[0], eight[1]), add(ones, eight[2], eight[3]));
    let first = add(twos, a, b);
    let (a, b) = (add(ones, eight[4], eight[5]), add(ones, eight[6], eight[7]));
    add(fours, first, add(twos, a, b))
}

#[inline(always)]
fn ripple(digits: &mut [Lanes], mut carry: Lanes) {
    for digit in digits {
        carry = add(digit, carry, Lanes::default());
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(32))]
        #[test]
        fn agrees_with_plain_sums(columns in vec(any::<[u64; 8]>().prop_map(Lanes), 0..100)) {
            let (mut once, mut thrice) = (Counters::new(), Counters::new());
            once.count(&columns);
            thrice.add(&once);
            once.count(&columns);
            thrice.add(&once);
            for (lane, number) in thrice.take().enumerate() {
                let set = columns.iter().filter(|column| column.0[lane / 64] >> (lane % 64) & 1 == 1);
                prop_assert_eq!(number, 3 * set.count() as u64);
            }
        }
    }
}
