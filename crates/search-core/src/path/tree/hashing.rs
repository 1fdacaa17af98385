//! Hashes of states.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

/// 2⁶⁴ divided by the golden ratio.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// Fibonacci hashing: the state's numbers are packed into a word, which is multiplied by [`GOLDEN`].
/// The top bits of that spread nearby coordinates more evenly than chance would, so on a map few collide.
/// The low bits are poor.
#[inline(always)]
pub(super) fn hash(state: &impl Hash) -> u64 {
    let mut hasher = Packer::default();
    state.hash(&mut hasher);
    hasher.finish()
}

/// Makes every bit of a hash as good as random.
#[inline(always)]
pub(super) fn scramble(hash: u64) -> u64 {
    let product = u128::from(hash) * u128::from(GOLDEN);
    (product >> 64) as u64 ^ product as u64
}

#[derive(Default)]
struct Packer {
    /// A hash of the words that are full.
    earlier: u64,
    word: u64,
    bits: u32,
}

impl Packer {
    #[inline(always)]
    fn pack(&mut self, number: u64, bits: u32) {
        if self.bits + bits > u64::BITS {
            // The constant keeps a word of zeros from leaving no trace.
            (self.earlier, self.word, self.bits) = (scramble(self.finish() ^ GOLDEN), 0, 0);
        }
        self.word |= number << self.bits;
        self.bits += bits;
    }
}

macro_rules! pack_each {
    ($($method:ident: $type:ty),*) => {$(
        #[inline(always)]
        #[allow(clippy::cast_lossless, reason = "it is for some of the types, and not for others")]
        fn $method(&mut self, number: $type) {
            self.pack(number as u64, <$type>::BITS);
        }
    )*};
}

impl Hasher for Packer {
    #[inline(always)]
    fn finish(&self) -> u64 {
        (self.earlier ^ self.word).wrapping_mul(GOLDEN)
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let mut hasher = FixedState::default().build_hasher();
        hasher.write(bytes);
        self.pack(hasher.finish(), u64::BITS);
    }

    pack_each!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);
}
