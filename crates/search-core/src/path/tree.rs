//! Every state that a search has reached, each stored once.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::cost::lesser;
use crate::{Cost, Meter, Problem, Stop};

/// The parent of a start.
pub(crate) const ROOT: u32 = u32::MAX >> 1;
/// Set in a node's parent field once the node is expanded.
const CLOSED: u32 = !ROOT;
/// Room is made for this many nodes at once, which is all that a small search needs.
const FIRST_NODES: usize = 56;
/// Memory is checked again after this many new nodes. A check is too slow to make for each.
const MEMORY_CHECK_INTERVAL: usize = 1024;
/// Room for nodes that is not yet used may take this fraction of the memory limit, uncounted.
const SPARE_NODES_DIVISOR: usize = 16;
/// Leaves room for the successors of the last expansion to be numbered below `ROOT`.
const MAX_NODES: usize = ROOT as usize / 4 * 3;
/// A state with a greater index goes in the hash table instead, so that a sparse numbering cannot
/// take all the memory.
const MAX_SLOTS: usize = 1 << 28;

#[derive(Debug)]
pub(crate) struct Node<S, C> {
    pub(crate) state: S,
    pub(crate) cost: C,
    /// The parent's number, or [`ROOT`]; and in the top bit, [`CLOSED`].
    parent: u32,
}

impl<S, C> Node<S, C> {
    #[inline]
    pub(crate) fn parent(&self) -> u32 {
        self.parent & ROOT
    }
}

/// Nodes in one vector, found again through a hash table or through the problem's own index.
#[derive(Debug)]
pub(crate) struct Tree<S, C> {
    nodes: Vec<Node<S, C>>,
    /// Node numbers, hashed by their states.
    table: HashTable<u32>,
    /// While the table is being refilled, the next node to go in.
    refilling: Option<usize>,
    /// For each index that the problem gives: its node's id, which is `first_id` plus the node's
    /// number, and the lowest cost at which it was reached.
    slots: Vec<(u32, C)>,
    /// Lower ids are left over from earlier searches, so the slots need no clearing between them.
    first_id: u32,
    /// The memory that the stored states hold outside themselves.
    heap_bytes: usize,
    /// The number of nodes at which memory is next checked.
    next_memory_check: usize,
}

impl<S, C> Default for Tree<S, C> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            table: HashTable::new(),
            refilling: None,
            slots: Vec::new(),
            first_id: 1,
            heap_bytes: 0,
            next_memory_check: 0,
        }
    }
}

#[inline]
pub(super) fn hash(state: &impl Hash) -> u64 {
    FixedState::default().hash_one(state)
}

#[inline]
fn slot<P: Problem>(problem: &P, state: &P::State) -> Option<usize> {
    problem.index(state).filter(|&index| index < MAX_SLOTS)
}

impl<S: Clone + Eq + Hash, C: Cost> Tree<S, C> {
    /// Forgets the nodes and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.first_id += self.len();
        if self.first_id > ROOT {
            (self.slots, self.first_id) = (Vec::new(), 1);
        }
        self.nodes.clear();
        self.nodes.reserve(FIRST_NODES);
        self.table.clear();
        self.refilling = None;
        self.heap_bytes = 0;
        self.next_memory_check = 0;
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.nodes.len() as u32
    }

    #[inline]
    pub(crate) fn node(&self, node: u32) -> &Node<S, C> {
        &self.nodes[node as usize]
    }

    /// Whether `node` exists and holds `state`.
    #[inline]
    fn holds(&self, node: u32, state: &S) -> bool {
        self.nodes
            .get(node as usize)
            .is_some_and(|node| node.state == *state)
    }

    /// The cost of `node` as a key, unless it has been expanded.
    #[inline(always)]
    pub(crate) fn open_cost(&self, node: u32) -> Option<u64> {
        let node = self.node(node);
        (node.parent & CLOSED == 0).then(|| node.cost.to_key())
    }

    /// Marks `node` as expanded. Returns false if it was so already.
    #[inline]
    pub(crate) fn close(&mut self, node: u32) -> bool {
        let parent = &mut self.nodes[node as usize].parent;
        let was_open = *parent & CLOSED == 0;
        *parent |= CLOSED;
        was_open
    }

    /// The node that holds `state`, if it has been reached.
    pub(crate) fn find(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u32> {
        match slot(problem, state) {
            Some(slot) => self.slots.get(slot)?.0.checked_sub(self.first_id),
            None => self
                .table
                .find(hash(state), |&node| self.holds(node, state))
                .copied(),
        }
    }

    /// A test without hashing for a successor that is known already at no greater cost. With an
    /// index, that is an array lookup. Without one, it catches only the move straight back to
    /// `grandparent`. Most successors end here.
    #[inline(always)]
    pub(crate) fn is_obvious_duplicate(
        &self,
        problem: &impl Problem<State = S>,
        state: &S,
        cost: C,
        grandparent: u32,
    ) -> bool {
        match problem.index(state) {
            Some(slot) => self
                .slots
                .get(slot)
                .is_some_and(|&(id, known)| id >= self.first_id && known <= cost),
            None => self.holds(grandparent, state),
        }
    }

    /// Records a path to `state`. Returns its node if the state is new, or if `reopen` is set and
    /// this path is cheaper than the known one.
    #[inline(always)]
    pub(crate) fn insert_or_improve(
        &mut self,
        problem: &impl Problem<State = S>,
        state: S,
        cost: C,
        parent: u32,
        reopen: bool,
    ) -> Option<u32> {
        let known = if let Some(slot) = slot(problem, &state) {
            if slot >= self.slots.len() {
                self.add_slots(slot);
            }
            let (id, known_cost) = &mut self.slots[slot];
            let Some(node) = id.checked_sub(self.first_id) else {
                (*id, *known_cost) = (self.first_id + self.nodes.len() as u32, cost);
                return Some(self.add(problem, state, cost, parent));
            };
            *known_cost = lesser(*known_cost, cost);
            node
        } else {
            let (code, nodes) = (hash(&state), &self.nodes);
            let Some(&node) = self
                .table
                .find(code, |&node| nodes[node as usize].state == state)
            else {
                let rehash = |&node: &u32| hash(&nodes[node as usize].state);
                if self.table.len() == self.table.capacity() {
                    self.table.reserve(
                        FIRST_NODES.max(3 * self.table.len().min(MEMORY_CHECK_INTERVAL)),
                        rehash,
                    );
                }
                self.table.insert_unique(code, nodes.len() as u32, rehash);
                return Some(self.add(problem, state, cost, parent));
            };
            node
        };
        let node = &mut self.nodes[known as usize];
        (reopen && cost < node.cost).then(|| {
            (node.cost, node.parent) = (cost, parent);
            known
        })
    }

    #[inline(always)]
    fn add(&mut self, problem: &impl Problem<State = S>, state: S, cost: C, parent: u32) -> u32 {
        self.heap_bytes += problem.heap_bytes(&state);
        self.nodes.push(Node {
            state,
            cost,
            parent,
        });
        self.len() - 1
    }

    #[cold]
    fn add_slots(&mut self, slot: usize) {
        // Zeroed memory costs nothing until it is touched, which `resize` would do.
        let mut slots = vec![(0, C::ZERO); (slot + 1).next_power_of_two()];
        slots[..self.slots.len()].copy_from_slice(&self.slots);
        self.slots = slots;
    }

    /// The node at which the path to `node` ends, if it is cut to its first `most` nodes.
    pub(crate) fn ancestor_within(&self, most: usize, node: u32) -> u32 {
        let excess = self.back_from(node).count().saturating_sub(most);
        self.back_from(node).nth(excess).unwrap_or(node)
    }

    fn back_from(&self, node: u32) -> impl Iterator<Item = u32> {
        let parent = |&node: &u32| Some(self.node(node).parent()).filter(|&parent| parent != ROOT);
        std::iter::successors(Some(node), parent)
    }

    /// The states from a start to `node`.
    pub(crate) fn states_to(&self, node: u32) -> Vec<S> {
        let nodes = self.back_from(node);
        let mut states: Vec<S> = nodes.map(|node| self.node(node).state.clone()).collect();
        states.reverse();
        states
    }

    #[inline]
    pub(crate) fn is_due_for_memory_check(&self) -> bool {
        self.nodes.len() >= self.next_memory_check
    }

    /// Checks the memory limit, given `others` bytes outside the tree, and grows the table if it
    /// is nearly full. After an error, the tree may be searched only once this has succeeded.
    #[cold]
    pub(crate) fn check_memory_and_grow(
        &mut self,
        problem: &impl Problem<State = S>,
        others: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.nodes.len() > MAX_NODES {
            return Err(Stop::MemoryLimit);
        }
        let (len, capacity) = (self.table.len(), self.table.capacity());
        // A hash table that grows by itself holds its old and new copies at once, and cannot stop
        // for a deadline. So it is dropped before it fills, and a larger one is refilled from the
        // nodes, in batches.
        if self.refilling.is_none()
            && len >= MEMORY_CHECK_INTERVAL
            && len + 2 * MEMORY_CHECK_INTERVAL > capacity
        {
            let growth = if capacity < 1 << 14 { 4 } else { 2 };
            meter.hold(others + self.bytes() + (growth - 1) * self.table.allocation_size())?;
            self.table = HashTable::new();
            self.table = HashTable::with_capacity(growth * capacity);
            self.refilling = Some(0);
        }
        meter.hold(others + self.bytes())?;
        while let Some(start) = self.refilling {
            let (nodes, end) = (&self.nodes, self.nodes.len().min(start + (1 << 15)));
            for (number, node) in (start as u32..).zip(&nodes[start..end]) {
                if slot(problem, &node.state).is_none() {
                    let rehash = |&node: &u32| hash(&nodes[node as usize].state);
                    self.table.insert_unique(hash(&node.state), number, rehash);
                }
            }
            self.refilling = (end < nodes.len()).then_some(end);
            meter.poll()?;
        }
        // Large states are checked more often: at least once for each megabyte of them.
        let interval = ((1 << 20) / self.bytes_per_node()).min(MEMORY_CHECK_INTERVAL);
        self.next_memory_check = self.nodes.len() + interval;
        // Near the limit the vector grows in steps, since doubling would take it far past.
        let step = meter.memory_left() / SPARE_NODES_DIVISOR / size_of::<Node<S, C>>();
        if step < self.nodes.len() && self.nodes.len() + 2 * interval > self.nodes.capacity() {
            self.nodes.reserve_exact(step.max(2 * interval));
        }
        Ok(())
    }

    pub(crate) fn bytes_per_node(&self) -> usize {
        size_of::<Node<S, C>>() + self.heap_bytes / self.nodes.len().max(1)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.nodes.as_slice())
            + size_of_val(self.slots.as_slice())
            + self.table.allocation_size()
            + self.heap_bytes
    }
}
