//! What each color adds to each state of a batch, worked out for all of them at once.

use search_core::bits::{BitSet, Inline, Lanes, Sliced};

use super::Graph;

/// The children of up to [`Lanes::COUNT`] states, before their free moves.
pub(super) struct Brood<B> {
    /// For each color of the palette, every pair of a region of that color and a neighbor.
    borders: Vec<Vec<(u32, u32)>>,
    parents: Sliced,
    /// For each region, the children of one color that have reached it.
    reached: Vec<Inline<8>>,
    /// The same, transposed again, so that each column is a child.
    unsliced: Sliced,
    /// For each parent, a child for each color.
    children: Vec<B>,
}

impl<B: BitSet> Brood<B> {
    /// Whether a layer of this many states repays the transposing, and its sets fit in a column.
    pub(super) fn suits(graph: &Graph, parents: usize) -> bool {
        graph.len() <= Lanes::COUNT && parents * graph.len() >= 2048 * graph.palette.len()
    }

    pub(super) fn new(graph: &Graph) -> Self {
        let pairs = |region| {
            let around = graph.neighbors(region).iter();
            around.map(move |&next| (region as u32, next))
        };
        let border = |&color| graph.regions_of(color).flat_map(pairs).collect();
        Self {
            borders: graph.palette.iter().map(border).collect(),
            parents: Sliced::new(graph.len()),
            reached: vec![Inline::empty(Lanes::COUNT); graph.len()],
            unsliced: Sliced::new(Lanes::COUNT),
            children: vec![B::empty(graph.len()); Lanes::COUNT * graph.palette.len()],
        }
    }

    #[inline(always)]
    pub(super) fn breed(&mut self, parents: &[B]) {
        self.parents.load(parents);
        let (columns, colors) = (self.parents.columns(), self.borders.len());
        for (color, border) in self.borders.iter().enumerate() {
            for (reached, column) in self.reached.iter_mut().zip(columns) {
                *reached = column.0.into();
            }
            for &(region, next) in border {
                self.reached[next as usize].add_all(&columns[region as usize].0.into());
            }
            self.unsliced.load(&self.reached);
            let children = self.children[color..].iter_mut().step_by(colors);
            for (child, column) in children.zip(&self.unsliced.columns()[..parents.len()]) {
                let words = child.words_mut();
                words.copy_from_slice(&column.0[..words.len()]);
            }
        }
    }

    /// One parent's children, in the order of the palette.
    #[inline(always)]
    pub(super) fn children(&self, parent: usize) -> &[B] {
        &self.children[parent * self.borders.len()..][..self.borders.len()]
    }
}
