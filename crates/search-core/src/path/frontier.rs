//! The nodes that wait to be expanded, in each algorithm's order.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::algorithm::{Algorithm, Settings, TieBreak};
use super::priority::{Heap, Priority};
use super::queue::Queue;
use crate::Cost;
use crate::growth::{charged_bytes, vec_bytes};

#[derive(Debug)]
pub(super) enum Frontier<C> {
    /// The lowest key first.
    Keyed(Queue),
    /// Slower, but it takes any cost, breaks ties exactly, and never has much to do at once.
    Heap(Heap<C>),
    /// The oldest first.
    Fifo(VecDeque<u32>),
    /// Depth first, with siblings in the order that they were generated. Nodes above `sorted_len`
    /// were pushed since the last pop, which the next pop reverses.
    Stack { nodes: Vec<u32>, sorted_len: usize },
    /// One depth at a time, keeping only the `width` lowest priorities of each.
    Beam {
        current: Vec<(Priority<C>, u32)>,
        next: Vec<(Priority<C>, u32)>,
        width: usize,
        has_dropped: bool,
    },
}

impl<C> Default for Frontier<C> {
    fn default() -> Self {
        Self::Keyed(Queue::default())
    }
}

impl<C: Cost> Frontier<C> {
    /// The frontier of `algorithm`, under the other `settings`.
    pub(super) fn new(algorithm: Algorithm, settings: &Settings<C>) -> Self {
        let mut frontier = Self::default();
        frontier.reset(&Settings {
            algorithm,
            ..*settings
        });
        frontier
    }

    /// Becomes the empty frontier that `settings` call for, in the same memory if it can.
    pub(super) fn reset(&mut self, settings: &Settings<C>) {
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
            (_, TieBreak::DeepestFifo, _) => *self = Self::Heap(Heap::new(false)),
            (_, ties, _) if ties != TieBreak::Deepest || !C::HAS_KEY || settings.short_steps => {
                *self = Self::Heap(Heap::new(true));
            }
            (.., Self::Keyed(queue)) => queue.clear(),
            _ => *self = Self::default(),
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, priority: Priority<C>, cost: C, node: u32) {
        match self {
            Self::Keyed(queue) => queue.push(priority.key, node),
            _ => self.push_slow(priority, cost, node),
        }
    }

    /// Kept out of line, so that the usual case stays small enough to inline.
    #[inline(never)]
    fn push_slow(&mut self, priority: Priority<C>, cost: C, node: u32) {
        match self {
            Self::Keyed(_) => unreachable!("`push` takes this case"),
            Self::Heap(heap) => heap.push(priority, cost, node),
            Self::Fifo(nodes) => nodes.push_back(node),
            Self::Stack { nodes, .. } => nodes.push(node),
            Self::Beam { next, .. } => next.push((priority, node)),
        }
    }

    /// The next node, and its priority if the frontier has any.
    #[inline(always)]
    pub(super) fn pop(
        &mut self,
        cost_key: impl Fn(u32) -> Option<u64>,
    ) -> Option<(Priority<C>, u32)> {
        match self {
            Self::Keyed(queue) => {
                (queue.pop(cost_key)).map(|(key, node)| (Priority::from_key(key), node))
            }
            _ => self.pop_slow(),
        }
    }

    #[inline(never)]
    fn pop_slow(&mut self) -> Option<(Priority<C>, u32)> {
        match self {
            Self::Keyed(_) => unreachable!("`pop` takes this case"),
            Self::Heap(heap) => heap.pop(),
            Self::Fifo(nodes) => nodes.pop_front().map(|node| (Priority::LOWEST, node)),
            Self::Stack { nodes, sorted_len } => {
                nodes[*sorted_len..].reverse();
                let node = nodes.pop()?;
                *sorted_len = nodes.len();
                Some((Priority::LOWEST, node))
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
            Self::Heap(heap) => heap.bytes(),
            Self::Fifo(nodes) => charged_bytes::<u32>(nodes.len(), nodes.capacity()),
            Self::Stack { nodes, .. } => vec_bytes(nodes),
            Self::Beam { current, next, .. } => vec_bytes(current) + vec_bytes(next),
        }
    }
}
