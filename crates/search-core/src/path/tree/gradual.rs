//! A hash table that grows a little at a time.

use hashbrown::HashTable;

use super::hashing::scramble;

/// With ten million nodes, a shard doubles in about 50 µs.
const SHARDS: usize = 1024;

/// Node numbers in many small tables, each of which doubles by itself. An entry keeps its hash, so
/// doubling reads no state.
#[derive(Debug)]
pub(super) struct GradualTable {
    shards: Vec<HashTable<(u32, u32)>>,
    bytes: usize,
}

/// The shard of a hash, and its hash within the shard. The first shard gets twice the share of the
/// last, since equal ones would all double at about the same time.
fn split(hash: u64) -> (usize, u32) {
    let hash = scramble(hash);
    let even = (hash >> 32) as f64 / (1_u64 << 32) as f64;
    let skewed = even * (2.0 + even) / 3.0;
    ((skewed * SHARDS as f64) as usize, hash as u32)
}

/// hashbrown uses the top bits of a hash, and the bottom ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl GradualTable {
    pub(super) fn new() -> Self {
        Self {
            shards: vec![HashTable::new(); SHARDS],
            bytes: 0,
        }
    }

    /// The node with this hash that `is_sought` accepts.
    pub(super) fn find(&self, hash: u64, is_sought: impl Fn(u32) -> bool) -> Option<u32> {
        let (shard, hash) = split(hash);
        let found =
            self.shards[shard].find(widen(hash), |entry| entry.0 == hash && is_sought(entry.1));
        found.map(|&(_, node)| node)
    }

    /// Adds a node whose state is not in the table.
    pub(super) fn insert(&mut self, hash: u64, node: u32) {
        let (shard, hash) = split(hash);
        let shard = &mut self.shards[shard];
        self.bytes -= shard.allocation_size();
        shard.insert_unique(widen(hash), (hash, node), |&(hash, _)| widen(hash));
        self.bytes += shard.allocation_size();
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }
}
