//! The finished layers, and the parent links that lead from a state back to its root.

/// Where a state is among the [`Layers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    cost: u32,
    index: u32,
}

impl NodeId {
    /// State number `index` of the layer that costs `cost`.
    #[inline]
    pub fn new(cost: u32, index: usize) -> Self {
        Self {
            cost,
            index: index as u32,
        }
    }

    /// The state's layer.
    #[inline]
    pub fn cost(self) -> u32 {
        self.cost
    }

    /// The state's index in its layer.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// A state's parent, and the step from there. A root has no step, and `parent.index()` holds its
/// own index among the roots.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link<T> {
    pub(super) parent: NodeId,
    pub(super) step: Option<T>,
}

/// The states that a search kept, by cost.
#[derive(Clone, Debug)]
pub struct Layers<S, T> {
    states: Vec<Vec<S>>,
    links: Vec<Vec<Link<T>>>,
    /// The totals over all layers, for the memory limit.
    state_count: usize,
    link_count: usize,
}

impl<S, T: Copy> Layers<S, T> {
    pub(super) fn new() -> Self {
        Self {
            states: Vec::new(),
            links: Vec::new(),
            state_count: 0,
            link_count: 0,
        }
    }

    /// The number of layers, which is the cost of the next.
    #[inline]
    pub fn len(&self) -> u32 {
        self.states.len() as u32
    }

    /// Whether no layer is made yet, not even that of the roots.
    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    /// The states that cost `cost`; none if that layer is not made yet, or no longer
    /// [kept](super::Layered::KEEP_ALL).
    #[inline]
    pub fn layer(&self, cost: u32) -> &[S] {
        self.states.get(cost as usize).map_or(&[], Vec::as_slice)
    }

    /// The step that made `node`; `None` for a root.
    ///
    /// # Panics
    /// If `node` is not from this search.
    pub fn last_step(&self, node: NodeId) -> Option<T> {
        self.links[node.cost as usize][node.index()].step
    }

    /// The root that `node` descends from, by its index among the
    /// [roots](super::Layered::roots), and the steps from there.
    ///
    /// # Panics
    /// If `node` is not from this search.
    pub fn trace(&self, mut node: NodeId) -> (usize, Vec<T>) {
        let mut steps = Vec::new();
        loop {
            let link = self.links[node.cost as usize][node.index()];
            node = link.parent;
            let Some(step) = link.step else {
                steps.reverse();
                return (node.index(), steps);
            };
            steps.push(step);
        }
    }

    /// Adds a layer. Unless `keep_earlier`, it frees the states of the layer before, but not its
    /// links.
    pub(super) fn push(&mut self, states: Vec<S>, links: Vec<Link<T>>, keep_earlier: bool) {
        if !keep_earlier && let Some(last) = self.states.last_mut() {
            self.state_count -= std::mem::take(last).len();
        }
        self.state_count += states.len();
        self.link_count += links.len();
        self.states.push(states);
        self.links.push(links);
    }

    pub(super) fn bytes(&self, per_state: usize) -> usize {
        self.state_count * per_state + self.link_count * size_of::<Link<T>>()
    }
}

/// The goals of the first layer that had one. There is at least one.
#[derive(Clone, Debug)]
pub struct Goals<S, T> {
    /// The last layer holds the goals and nothing else.
    pub(super) layers: Layers<S, T>,
}

impl<S, T: Copy> Goals<S, T> {
    /// The steps to the first goal.
    pub fn steps(&self) -> Vec<T> {
        self.layers.trace(NodeId::new(self.layers.len() - 1, 0)).1
    }

    /// Each goal, with its node among the [`layers`](Self::layers).
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &S)> {
        let cost = self.layers.len() - 1;
        let goals = self.layers.layer(cost).iter().enumerate();
        goals.map(move |(index, state)| (NodeId::new(cost, index), state))
    }

    /// Everything that the search kept.
    pub fn layers(&self) -> &Layers<S, T> {
        &self.layers
    }
}
