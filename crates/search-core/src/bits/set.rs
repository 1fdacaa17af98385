//! The set trait and its two implementations.

use std::fmt::Debug;
use std::hash::Hash;

/// A set of numbers below a capacity that is fixed when the set is made.
///
/// Sets that are combined must have the same capacity. Naming a member past the capacity may panic.
pub trait BitSet: Clone + Eq + Hash + Debug + Send + Sync + 'static {
    /// The empty set with room for the numbers below `capacity`.
    fn empty(capacity: usize) -> Self;

    /// The bits: member `i` is bit `i % 64` of word `i / 64`.
    fn words(&self) -> &[u64];

    /// The bits, to change.
    fn words_mut(&mut self) -> &mut [u64];

    /// The memory that the set holds outside itself.
    fn heap_bytes(&self) -> usize;

    /// The set of the given members.
    fn from_members(capacity: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(capacity);
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    /// Adds a member.
    #[inline]
    fn insert(&mut self, member: usize) {
        self.words_mut()[member / 64] |= 1 << (member % 64);
    }

    /// Whether `member` is in the set.
    #[inline]
    fn contains(&self, member: usize) -> bool {
        self.words()[member / 64] >> (member % 64) & 1 == 1
    }

    /// The number of members.
    #[inline]
    fn len(&self) -> usize {
        self.words()
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    /// Whether there is no member.
    #[inline]
    fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    /// The members, smallest first.
    #[inline]
    fn members(&self) -> impl Iterator<Item = usize> {
        Members::new(self.words())
    }

    /// Adds the members of `other`.
    #[inline]
    fn add_all(&mut self, other: &Self) {
        combine(self, other, |a, b| a | b);
    }

    /// The members of either set.
    #[inline]
    #[must_use]
    fn union(&self, other: &Self) -> Self {
        combined(self, other, |a, b| a | b)
    }

    /// The members of both sets.
    #[inline]
    #[must_use]
    fn intersection(&self, other: &Self) -> Self {
        combined(self, other, |a, b| a & b)
    }

    /// The members that are not in `other`.
    #[inline]
    #[must_use]
    fn difference(&self, other: &Self) -> Self {
        combined(self, other, |a, b| a & !b)
    }

    /// Whether the sets have a member in common.
    #[inline]
    fn intersects(&self, other: &Self) -> bool {
        any_bit(self, other, |a, b| a & b)
    }

    /// Whether every member is also in `other`.
    #[inline]
    fn is_subset(&self, other: &Self) -> bool {
        !any_bit(self, other, |a, b| a & !b)
    }
}

#[inline]
fn combine<B: BitSet>(set: &mut B, other: &B, bits: impl Fn(u64, u64) -> u64) {
    for (a, &b) in set.words_mut().iter_mut().zip(other.words()) {
        *a = bits(*a, b);
    }
}

#[inline]
fn combined<B: BitSet>(set: &B, other: &B, bits: impl Fn(u64, u64) -> u64) -> B {
    let mut result = set.clone();
    combine(&mut result, other, bits);
    result
}

/// Whether `bits` gives a nonzero word for any pair of words. It never stops early: on sets this
/// short, a branch for each word costs more than it saves.
#[inline]
fn any_bit<B: BitSet>(set: &B, other: &B, bits: impl Fn(u64, u64) -> u64) -> bool {
    let pairs = set.words().iter().zip(other.words());
    pairs.fold(0, |any, (&a, &b)| any | bits(a, b)) != 0
}

/// The positions of the one bits in some words, lowest first.
pub(crate) struct Members<'a> {
    words: &'a [u64],
    /// The index of the word after `current`.
    next: usize,
    /// The bits of the current word that have not been listed yet.
    current: u64,
}

impl<'a> Members<'a> {
    #[inline]
    pub(crate) fn new(words: &'a [u64]) -> Self {
        Self {
            words,
            next: 0,
            current: 0,
        }
    }
}

impl Iterator for Members<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.current == 0 {
            self.current = *self.words.get(self.next)?;
            self.next += 1;
        }
        let bit = self.current.trailing_zeros() as usize;
        // Clears the lowest one bit.
        self.current &= self.current - 1;
        Some((self.next - 1) * 64 + bit)
    }
}

/// A set of the numbers below `64 * WORDS`, with no allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Inline<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> From<[u64; WORDS]> for Inline<WORDS> {
    #[inline]
    fn from(words: [u64; WORDS]) -> Self {
        Self(words)
    }
}

impl<const WORDS: usize> BitSet for Inline<WORDS> {
    #[inline]
    fn empty(_capacity: usize) -> Self {
        Self([0; WORDS])
    }

    #[inline]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A set of any capacity, on the heap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Boxed(Box<[u64]>);

impl BitSet for Boxed {
    fn empty(capacity: usize) -> Self {
        Self(vec![0; capacity.div_ceil(64)].into())
    }

    #[inline]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    fn heap_bytes(&self) -> usize {
        // An allocator spends about two words of its own on each block.
        size_of_val(&*self.0) + 2 * size_of::<usize>()
    }
}

/// Work that is generic over the kind of set.
pub trait BitTask {
    /// What the work gives.
    type Output;

    /// Does the work with sets of type `B`.
    fn run<B: BitSet>(self) -> Self::Output;
}

/// Runs `task` with a narrow kind of set that has room for the numbers below `capacity`.
pub fn with_narrowest<T: BitTask>(capacity: usize, task: T) -> T::Output {
    // Each width is another copy of the task to compile, so six and seven words share that of
    // eight.
    match capacity.div_ceil(64) {
        0 | 1 => task.run::<Inline<1>>(),
        2 => task.run::<Inline<2>>(),
        3 => task.run::<Inline<3>>(),
        4 => task.run::<Inline<4>>(),
        5 => task.run::<Inline<5>>(),
        6..=8 => task.run::<Inline<8>>(),
        _ => task.run::<Boxed>(),
    }
}
