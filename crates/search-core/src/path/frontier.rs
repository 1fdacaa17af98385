//! The nodes that wait to be expanded, in each algorithm's order.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::algorithm::{Algorithm, Settings, TieBreak};
use super::queue::Queue;

#[derive(Debug)]
pub(super) enum Frontier {
    /// The lowest key first.
    Keyed(Queue),
    /// The lowest key, then the greatest cost, then the greatest ticket first.
    Tied {
        heap: BinaryHeap<(Reverse<u64>, u64, i64, u32)>,
        ticket: i64,
        increment: i64,
    },
    /// The oldest first.
    Fifo(VecDeque<u32>),
    /// The newest siblings first, and among them the oldest.
    Stack { nodes: Vec<u32>, settled: usize },
    /// A depth at a time, and of each only the lowest keys.
    Beam {
        present: Vec<(u64, u32)>,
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
            ticket: 0,
            increment,
        };
        match (settings.algorithm, settings.tie_break, &mut *self) {
            (Algorithm::Bfs, _, Self::Fifo(nodes)) => nodes.clear(),
            (Algorithm::Bfs, ..) => *self = Self::Fifo(VecDeque::new()),
            (Algorithm::Dfs, ..) => {
                *self = Self::Stack {
                    nodes: Vec::new(),
                    settled: 0,
                };
            }
            (Algorithm::Beam, ..) => {
                *self = Self::Beam {
                    present: Vec::new(),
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
            _ => self.push_otherwise(key, cost_key, node),
        }
    }

    /// Kept out of line, so that the usual case stays small enough to inline.
    #[inline(never)]
    fn push_otherwise(&mut self, key: u64, cost_key: u64, node: u32) {
        match self {
            Self::Keyed(queue) => queue.push(key, node),
            Self::Tied {
                heap,
                ticket,
                increment,
            } => {
                *ticket += *increment;
                heap.push((Reverse(key), cost_key, *ticket, node));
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
            _ => self.pop_otherwise(cost_key),
        }
    }

    #[inline(never)]
    fn pop_otherwise(&mut self, cost_key: impl Fn(u32) -> Option<u64>) -> Option<(u64, u32)> {
        match self {
            Self::Keyed(queue) => queue.pop(cost_key),
            Self::Tied { heap, .. } => heap.pop().map(|(Reverse(key), _, _, node)| (key, node)),
            Self::Fifo(nodes) => nodes.pop_front().map(|node| (0, node)),
            Self::Stack { nodes, settled } => {
                nodes[*settled..].reverse();
                let node = nodes.pop()?;
                *settled = nodes.len();
                Some((0, node))
            }
            Self::Beam {
                present,
                next,
                width,
                has_dropped,
            } => {
                if present.is_empty() {
                    if next.len() > *width {
                        next.select_nth_unstable(*width);
                        next.truncate(*width);
                        *has_dropped = true;
                    }
                    next.sort_unstable_by_key(|&entry| Reverse(entry));
                    std::mem::swap(present, next);
                }
                present.pop()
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
            Self::Tied { heap, .. } => size_of_val(heap.as_slice()),
            Self::Fifo(nodes) => nodes.capacity() * size_of::<u32>(),
            Self::Stack { nodes, .. } => size_of_val(nodes.as_slice()),
            Self::Beam { present, next, .. } => {
                (present.capacity() + next.capacity()) * size_of::<(u64, u32)>()
            }
        }
    }
}
