//! Breadth-first distances among numbered nodes.

const UNREACHED: u32 = u32::MAX;

/// The number of steps from some sources to each node that they lead to. It keeps its memory
/// between measurements, and each takes time in proportion to what it reaches.
///
/// ```
/// use search_core::Distances;
///
/// let neighbors = [vec![1], vec![0, 2], vec![1], vec![]];
/// let mut distances = Distances::new(4);
/// distances.measure([0], |node| neighbors[node].iter().copied());
/// assert_eq!((distances.get(2), distances.get(3)), (Some(2), None));
/// ```
#[derive(Clone, Debug)]
pub struct Distances {
    steps: Vec<u32>,
    order: Vec<usize>,
}

impl Distances {
    /// For the nodes numbered below `nodes`, none of which is reached yet.
    pub fn new(nodes: usize) -> Self {
        Self {
            steps: vec![UNREACHED; nodes],
            order: Vec::with_capacity(nodes),
        }
    }

    /// Forgets the last measurement, and measures from the nearest of `sources`.
    ///
    /// # Panics
    /// If a node's number is too great.
    #[inline]
    pub fn measure<I: IntoIterator<Item = usize>>(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
        mut neighbors: impl FnMut(usize) -> I,
    ) {
        for node in self.order.drain(..) {
            self.steps[node] = UNREACHED;
        }
        sources.into_iter().for_each(|source| self.reach(source, 0));
        let mut done = 0;
        while let Some(&node) = self.order.get(done) {
            done += 1;
            let steps = self.steps[node] + 1;
            neighbors(node)
                .into_iter()
                .for_each(|next| self.reach(next, steps));
        }
    }

    #[inline]
    fn reach(&mut self, node: usize, steps: u32) {
        if self.steps[node] == UNREACHED {
            self.steps[node] = steps;
            self.order.push(node);
        }
    }

    /// The distance to `node`, if it was reached.
    #[inline]
    pub fn get(&self, node: usize) -> Option<u32> {
        self.steps
            .get(node)
            .copied()
            .filter(|&steps| steps != UNREACHED)
    }

    /// The nodes that were reached, each with its distance.
    #[inline]
    pub fn nearest_first(
        &self,
    ) -> impl DoubleEndedIterator<Item = (usize, u32)> + ExactSizeIterator {
        self.order.iter().map(|&node| (node, self.steps[node]))
    }
}
