//! Two standard problems, which the tests and the benchmarks share.

pub(crate) mod grid;
pub(crate) mod tiles;
