//! A hash table that grows a little with each node: Litwin's linear hashing.

use super::hashing::scramble;
use crate::growth::vec_bytes;

const END: u32 = u32::MAX;

/// Node numbers in buckets, each a linked list. Every insertion splits one bucket in two, by one more
/// bit of the hash, so there are as many buckets as nodes and no insertion takes long.
#[derive(Debug)]
pub(super) struct GradualTable {
    /// The first node of each bucket.
    heads: Vec<u32>,
    /// For each node, its hash and the next node of its bucket.
    links: Vec<(u32, u32)>,
}

impl GradualTable {
    pub(super) fn new() -> Self {
        Self {
            heads: vec![END],
            links: Vec::new(),
        }
    }

    /// A hash whose bucket does not exist yet is still in the one that will split to make it.
    fn bucket(&self, hash: u32) -> usize {
        let span = self.heads.len().next_power_of_two();
        let bucket = hash as usize & (span - 1);
        if bucket < self.heads.len() {
            bucket
        } else {
            bucket - span / 2
        }
    }

    /// The node with this hash that `is_sought` accepts.
    pub(super) fn find(&self, hash: u64, is_sought: impl Fn(u32) -> bool) -> Option<u32> {
        let hash = scramble(hash) as u32;
        let mut node = self.heads[self.bucket(hash)];
        while let Some(&(known, next)) = self.links.get(node as usize) {
            if known == hash && is_sought(node) {
                return Some(node);
            }
            node = next;
        }
        None
    }

    /// Adds the next node, whose state is not in the table.
    pub(super) fn push(&mut self, hash: u64) {
        self.links.push((scramble(hash) as u32, END));
        self.link(self.links.len() as u32 - 1);

        // The new bucket's hashes have so far been in the one without its highest bit.
        let splitting = self.heads.len() - (1 << self.heads.len().ilog2());
        self.heads.push(END);
        let mut node = std::mem::replace(&mut self.heads[splitting], END);
        while let Some(&(_, next)) = self.links.get(node as usize) {
            self.link(node);
            node = next;
        }
    }

    fn link(&mut self, node: u32) {
        let bucket = self.bucket(self.links[node as usize].0);
        self.links[node as usize].1 = std::mem::replace(&mut self.heads[bucket], node);
    }

    pub(super) fn bytes(&self) -> usize {
        vec_bytes(&self.heads) + vec_bytes(&self.links)
    }
}
