//! Sets of small numbers, as states of a search.
//!
//! A set of a fixed number of words lives inline and is several times faster than one on the heap,
//! but a puzzle's size is known only at run time. So write the solver once, over [`BitSet`], and
//! let [`with_narrowest`] choose the width. That code is compiled once for each width, so keep what
//! does not touch the sets out of it.
//!
//! ```
//! use search_core::bits::{BitSet, BitTask, with_narrowest};
//!
//! struct CountEven(usize);
//!
//! impl BitTask for CountEven {
//!     type Output = usize;
//!     fn run<B: BitSet>(self) -> usize {
//!         B::from_members(self.0, (0..self.0).step_by(2)).len()
//!     }
//! }
//! assert_eq!(with_narrowest(1000, CountEven(1000)), 500);
//! ```

mod counters;
mod index;
mod ranking;
mod set;
mod sliced;

pub use counters::Counters;
pub use index::SetIndex;
pub(crate) use index::is_zero;
pub(crate) use ranking::Ranking;
pub(crate) use set::Members;
pub use set::{BitSet, BitTask, Boxed, Inline, with_narrowest};
#[doc(hidden)]
pub use sliced::{Lanes, Sliced};
