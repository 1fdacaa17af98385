//! The nodes that wait to be expanded, in each algorithm's order.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::algorithm::{Algorithm, Settings, TieBreak};
use super::queue::Queue;
use crate::growth::{charged_bytes, vec_bytes};

/// A key, a cost, a sequence number and a node.
type TiedEntry = (Reverse<u64>, u64, i64, u32);

#[derive(Debug)]
pub(super) enum Frontier {
    /// The lowest key first.
    Keyed(Queue),
    /// The lowest key first, then the greatest cost, then the greatest `sequence`. That counts up
    /// or down by `increment`, which puts the newest or the oldest first.
    Tied {
        heap: BinaryHeap<TiedEntry>,
        sequence: i64,
        increment: i64,
    },
    /// The oldest first.
    Fifo(VecDeque<u32>),
    /// Depth first, with siblings in the order that they were generated. Nodes above `sorted_len`
    /// were pushed since the last pop, which the next pop reverses.
    Stack { nodes: Vec<u32>, sorted_len: usize },
    /// One depth at a time, keeping only the `width` lowest keys of each.
    Beam {
        current: Vec<(u64, u32)>,
        next: Vec<(u64, u32)>,
        width: usize,
        has_dropped: bool,
    },
}

impl Default for Frontier {
    fn default() -> Self {
        Self::Keyed(Queue::default())
    }
}

impl Frontier {
    /// Becomes the empty frontier that `settings` call for, in the same memory if it can.
    pub(super) fn reset<C>(&mut self, settings: &Settings<C>) {
        let tied = |increment| Self::Tied {
            heap: BinaryHeap::new(),
            sequence: 0,
            increment,
        };
        match (settings.algorithm, settings.tie_break, &mut *self) {
            (Algorithm::Bfs, _, Self::Fifo(nodes)) => nodes.clear(),
            (Algorithm::Bfs, ..) => *self = Self::Fifo(VecDeque::new()),
            (Algorithm::Dfs, ..) => {
                *self = Self::Stack {
                    nodes: Vec::new(),
                    sorted_len: 0,
                };
            }
            (Algorithm::Beam, ..) => {
                *self = Self::Beam {
                    current: Vec::new(),
                    next: Vec::new(),
                    width: settings.width.max(1),
                    has_dropped: false,
                };
            }
            (_, TieBreak::DeepestLifo, _) => *self = tied(1),
            (_, TieBreak::DeepestFifo, _) => *self = tied(-1),
            (_, TieBreak::Deepest, Self::Keyed(queue)) => queue.clear(),
            (_, TieBreak::Deepest, _) => *self = Self::default(),
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, cost_key: u64, node: u32) {
        match self {
            Self::Keyed(queue) => queue.push(key, node),
            _ => self.push_slow(key, cost_key, node),
        }
    }

    /// Kept out of line, so that the usual case stays small enough to inline.
    #[inline(never)]
    fn push_slow(&mut self, key: u64, cost_key: u64, node: u32) {
        match self {
            Self::Keyed(queue) => queue.push(key, node),
            Self::Tied {
                heap,
                sequence,
                increment,
            } => {
                *sequence += *increment;
                heap.push((Reverse(key), cost_key, *sequence, node));
            }
            Self::Fifo(nodes) => nodes.push_back(node),
            Self::Stack { nodes, .. } => nodes.push(node),
            Self::Beam { next, .. } => next.push((key, node)),
        }
    }

    /// The next node, and its key if the frontier orders by keys.
    #[inline(always)]
    pub(super) fn pop(&mut self, cost_key: impl Fn(u32) -> Option<u64>) -> Option<(u64, u32)> {
        match self {
            Self::Keyed(queue) => queue.pop(cost_key),
            _ => self.pop_slow(cost_key),
        }
    }

    #[inline(never)]
    fn pop_slow(&mut self, cost_key: impl Fn(u32) -> Option<u64>) -> Option<(u64, u32)> {
        match self {
            Self::Keyed(queue) => queue.pop(cost_key),
            Self::Tied { heap, .. } => heap.pop().map(|(Reverse(key), _, _, node)| (key, node)),
            Self::Fifo(nodes) => nodes.pop_front().map(|node| (0, node)),
            Self::Stack { nodes, sorted_len } => {
                nodes[*sorted_len..].reverse();
                let node = nodes.pop()?;
                *sorted_len = nodes.len();
                Some((0, node))
            }
            Self::Beam {
                current,
                next,
                width,
                has_dropped,
            } => {
                if current.is_empty() {
                    if next.len() > *width {
                        next.select_nth_unstable(*width);
                        next.truncate(*width);
                        *has_dropped = true;
                    }
                    next.sort_unstable_by_key(|&entry| Reverse(entry));
                    std::mem::swap(current, next);
                }
                current.pop()
            }
        }
    }

    pub(super) fn has_dropped(&self) -> bool {
        matches!(
            self,
            Self::Beam {
                has_dropped: true,
                ..
            }
        )
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Keyed(queue) => queue.bytes(),
            Self::Tied { heap, .. } => charged_bytes::<TiedEntry>(heap.len(), heap.capacity()),
            Self::Fifo(nodes) => charged_bytes::<u32>(nodes.len(), nodes.capacity()),
            Self::Stack { nodes, .. } => vec_bytes(nodes),
            Self::Beam { current, next, .. } => vec_bytes(current) + vec_bytes(next),
        }
    }
}
