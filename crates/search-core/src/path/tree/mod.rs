//! Every state that a search has reached, each stored once.

mod gradual;
mod hashing;
mod table;

use std::hash::Hash;
use std::ops::Range;
use std::sync::OnceLock;

use self::gradual::GradualTable;
use self::hashing::hash;
use self::table::Table;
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
/// The nodes that go into a new table between two readings of the clock.
const REFILL_BATCH: usize = 1 << 15;
/// Room for nodes that is not yet used may take this fraction of the memory limit, uncounted.
const SPARE_NODES_DIVISOR: usize = 16;
/// The most moves, and bytes, in the partial path of a search that is out of time. Rebuilding a
/// path costs an expansion for each move, and happens after the deadline.
const MAX_PARTIAL_MOVES: usize = 4096;
const MAX_PARTIAL_BYTES: usize = 4 << 20;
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

    /// Whether the node has yet to be expanded at its present cost.
    #[inline]
    pub(crate) fn is_open(&self) -> bool {
        self.parent & CLOSED == 0
    }
}

/// Nodes in one vector, found again through a hash table or through the problem's own index.
#[derive(Debug)]
pub(crate) struct Tree<S, C> {
    nodes: Vec<Node<S, C>>,
    /// Node numbers, hashed by their states.
    table: Table,
    /// If there is one, it has every node, in place of `table` and `slots`.
    gradual: Option<Box<GradualTable>>,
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

/// A hash table of all of a tree's nodes, which is made when first needed if the tree's own lacks some.
#[derive(Debug, Default)]
pub(crate) struct Lookup(OnceLock<Table>);

impl<S, C> Default for Tree<S, C> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            table: Table::default(),
            gradual: None,
            refilling: None,
            slots: Vec::new(),
            first_id: 1,
            heap_bytes: 0,
            next_memory_check: 0,
        }
    }
}

#[inline]
fn slot<P: Problem>(problem: &P, state: &P::State) -> Option<usize> {
    problem.index(state).filter(|&index| index < MAX_SLOTS)
}

impl<S: Clone + Eq + Hash, C: Cost> Tree<S, C> {
    /// A tree that grows `gradually` is slower, but never has much to do at once.
    pub(crate) fn new(gradually: bool) -> Self {
        let mut tree = Self::default();
        tree.clear(gradually);
        tree
    }

    /// Becomes [`new`](Self::new), and keeps the memory.
    pub(crate) fn clear(&mut self, gradually: bool) {
        self.first_id += self.len();
        if self.first_id > ROOT || gradually {
            (self.slots, self.first_id) = (Vec::new(), 1);
        }
        self.nodes.clear();
        if self.nodes.capacity() == 0 {
            self.nodes = Vec::with_capacity(FIRST_NODES);
        }
        self.table.clear();
        self.gradual = None;
        if gradually {
            // With no room in the table or the slots, every state goes to `find_or_add_slowly`.
            (self.table, self.gradual) = (Table::default(), Some(Box::new(GradualTable::new())));
        }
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
        node.is_open().then(|| node.cost.to_key())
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
        match slot(problem, state).filter(|_| self.gradual.is_none()) {
            Some(slot) => self.slots.get(slot)?.0.checked_sub(self.first_id),
            None => self.find_by_hash(state),
        }
    }

    fn find_by_hash(&self, state: &S) -> Option<u32> {
        let is_sought = |node| self.holds(node, state);
        match &self.gradual {
            Some(table) => table.find(hash(state), is_sought),
            None => self.table.find(hash(state), is_sought).ok(),
        }
    }

    /// As [`find`](Self::find), without the problem, once no more nodes will be added.
    pub(crate) fn look_up(&self, lookup: &Lookup, state: &S) -> Option<u32> {
        if self.slots.is_empty() && self.refilling.is_none() {
            return self.find_by_hash(state);
        }
        let table = lookup.0.get_or_init(|| {
            let mut table = Table::default();
            table.renew(self.nodes.len());
            for (number, node) in (0..).zip(&self.nodes) {
                table.insert(hash(&node.state), number);
            }
            table
        });
        table.find(hash(state), |node| self.holds(node, state)).ok()
    }

    /// Whether to [`prefetch`](Self::prefetch): the hash table is too large for the processor's cache,
    /// and the states are small enough to hash twice.
    #[inline(always)]
    pub(crate) fn repays_prefetching(&self) -> bool {
        size_of::<S>() <= 16 && !std::mem::needs_drop::<S>() && !self.table.is_cached()
    }

    /// Has the processor fetch the states' slots in the hash table, all at once.
    #[inline(always)]
    pub(crate) fn prefetch<'a>(&self, states: impl Iterator<Item = &'a S>)
    where
        S: 'a,
    {
        self.table.prefetch(states.map(hash));
    }

    /// False while a limit has left the table half refilled.
    pub(crate) fn is_searchable(&self) -> bool {
        self.refilling.is_none()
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

    /// Records a path to `state`. Returns its node if the state is new, or if this path `is_better`
    /// than that of the known node.
    #[inline(always)]
    pub(crate) fn insert_or_improve(
        &mut self,
        problem: &impl Problem<State = S>,
        state: S,
        cost: C,
        parent: u32,
        is_better: impl Fn(&Node<S, C>) -> bool,
    ) -> Option<u32> {
        self.find_or_add_then(
            problem,
            state,
            cost,
            parent,
            #[inline(always)]
            |tree, (node, is_new)| {
                if !is_new {
                    if !is_better(tree.node(node)) {
                        return None;
                    }
                    tree.reopen(node, cost, parent);
                }
                Some(node)
            },
        )
    }

    /// Gives `node` another path, and has it expanded again.
    #[inline(always)]
    pub(crate) fn reopen(&mut self, node: u32, cost: C, parent: u32) {
        let node = &mut self.nodes[node as usize];
        (node.cost, node.parent) = (cost, parent);
    }

    /// The node that holds `state`, and whether it is new. Only a new one is given this path.
    #[inline(always)]
    pub(crate) fn find_or_add(
        &mut self,
        problem: &impl Problem<State = S>,
        state: S,
        cost: C,
        parent: u32,
    ) -> (u32, bool) {
        self.find_or_add_then(problem, state, cost, parent, |_, found| found)
    }

    /// Each way to the node has its own call of `then`. If the ways joined first, `then` would have to
    /// ask again whether the node is new, which takes a twentieth of a breadth-first search.
    #[inline(always)]
    fn find_or_add_then<T>(
        &mut self,
        problem: &impl Problem<State = S>,
        state: S,
        cost: C,
        parent: u32,
        then: impl FnOnce(&mut Self, (u32, bool)) -> T,
    ) -> T {
        let has_room = match slot(problem, &state) {
            Some(slot) if slot < self.slots.len() => match self.claim_slot(slot, cost) {
                Some(node) => return then(self, (node, false)),
                None => true,
            },
            Some(_) => false,
            None => match self
                .table
                .find(hash(&state), |node| self.holds(node, &state))
            {
                Ok(node) => return then(self, (node, false)),
                Err(vacancy) if self.nodes.len() < self.table.capacity() => {
                    self.table.fill(&vacancy, self.len());
                    true
                }
                Err(_) => false,
            },
        };
        if has_room {
            let node = self.add(problem, state, cost, parent);
            then(self, (node, true))
        } else {
            let found = self.find_or_add_slowly(problem, state, cost, parent);
            then(self, found)
        }
    }

    /// The node that has this slot. If there is none, the slot is given to the next node.
    #[inline(always)]
    fn claim_slot(&mut self, slot: usize, cost: C) -> Option<u32> {
        let (id, known_cost) = &mut self.slots[slot];
        let known = id.checked_sub(self.first_id);
        if known.is_some() {
            *known_cost = lesser(*known_cost, cost);
        } else {
            (*id, *known_cost) = (self.first_id + self.nodes.len() as u32, cost);
        }
        known
    }

    /// Makes room first, or uses the gradual table. It takes the state by value, since a reference
    /// would keep the fast path from holding it in registers.
    #[cold]
    #[inline(never)]
    fn find_or_add_slowly(
        &mut self,
        problem: &impl Problem<State = S>,
        state: S,
        cost: C,
        parent: u32,
    ) -> (u32, bool) {
        if let Some(table) = &mut self.gradual {
            let code = hash(&state);
            if let Some(node) = table.find(code, |node| self.nodes[node as usize].state == state) {
                return (node, false);
            }
            table.insert(code, self.nodes.len() as u32);
            return (self.add(problem, state, cost, parent), true);
        }
        if let Some(slot) = slot(problem, &state) {
            self.add_slots(slot);
        } else {
            self.table.renew(self.nodes.len() + 1);
            self.refill(problem, 0..self.nodes.len());
        }
        self.find_or_add(problem, state, cost, parent)
    }

    fn refill(&mut self, problem: &impl Problem<State = S>, nodes: Range<usize>) {
        for (number, node) in (nodes.start as u32..).zip(&self.nodes[nodes]) {
            if slot(problem, &node.state).is_none() {
                self.table.insert(hash(&node.state), number);
            }
        }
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

    /// As [`states_to`](Self::states_to), but only the beginning if the `stop` leaves no time for more.
    pub(crate) fn partial_states_to(&self, node: u32, stop: Option<Stop>) -> Vec<S> {
        if !matches!(stop, Some(Stop::TimeLimit | Stop::Canceled)) {
            return self.states_to(node);
        }
        let moves = MAX_PARTIAL_MOVES.min(MAX_PARTIAL_BYTES / self.bytes_per_node());
        let excess = self.back_from(node).count().saturating_sub(moves + 1);
        self.states_to(self.back_from(node).nth(excess).unwrap_or(node))
    }

    fn back_from(&self, node: u32) -> impl Iterator<Item = u32> {
        let parent = |&node: &u32| Some(self.node(node).parent()).filter(|&parent| parent != ROOT);
        std::iter::successors(Some(node), parent)
    }

    /// The states from a start to `node`.
    pub(crate) fn states_to(&self, node: u32) -> Vec<S> {
        let mut states = Vec::with_capacity(self.back_from(node).count());
        states.extend(
            self.back_from(node)
                .map(|node| self.node(node).state.clone()),
        );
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
        // A table that grows in the middle of an expansion cannot stop for a limit. So a large one is
        // renewed before it fills, and refilled from the nodes in batches.
        let (len, capacity) = (self.nodes.len(), self.table.capacity());
        let wanted = len + 2 * MEMORY_CHECK_INTERVAL;
        if self.refilling.is_none()
            && len >= MEMORY_CHECK_INTERVAL
            && (1..wanted).contains(&capacity)
        {
            meter.hold(others + self.bytes() - self.table.bytes() + Table::bytes_for(wanted))?;
            self.table.renew(wanted);
            self.refilling = Some(0);
        }
        meter.hold(others + self.bytes())?;
        while let Some(start) = self.refilling {
            let end = len.min(start + REFILL_BATCH);
            self.refill(problem, start..end);
            self.refilling = (end < len).then_some(end);
            meter.poll()?;
        }
        // Large states are checked more often: at least once for each megabyte of them.
        let interval = ((1 << 20) / self.bytes_per_node()).min(MEMORY_CHECK_INTERVAL);
        self.next_memory_check = self.nodes.len() + interval;
        // Near the limit the vector grows in steps, since doubling would take it far past.
        let step = meter.memory_left() / SPARE_NODES_DIVISOR / size_of::<Node<S, C>>();
        if step < self.nodes.len() && self.nodes.len() + 2 * interval > self.nodes.capacity() {
            self.nodes.reserve_exact(step.max(2 * interval));
        } else if len >= MEMORY_CHECK_INTERVAL && self.table.is_cached() {
            // Growing only when the table does spares the allocator many copies.
            let room = self.table.capacity().saturating_sub(len);
            if room <= step {
                self.nodes.reserve_exact(room);
            }
        }
        Ok(())
    }

    pub(crate) fn bytes_per_node(&self) -> usize {
        size_of::<Node<S, C>>() + self.heap_bytes / self.nodes.len().max(1)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.nodes.as_slice())
            + size_of_val(self.slots.as_slice())
            + self.table.bytes()
            + self.gradual.as_ref().map_or(0, |table| table.bytes())
            + self.heap_bytes
    }
}
