//! One beam search over a [`Sweep`], with a layer for each piece.
//!
//! Most partial tilings are doomed long before that shows. The beam keeps those that have a short
//! boundary, and that have used the pieces which its caller wants to be rid of.

use fearless_simd::{Level, dispatch};
use foldhash::fast::FixedState;
use hashbrown::HashSet;
use search_core::{Meter, Stop};

use super::Tile;
use super::sweep::{Front, Sweep};

/// What each edge of the boundary adds to a score. The lower a score, the more promising.
const EDGE_SCORE: i32 = 3;
/// The memory for a state and its children, beside its link and the counts of its pieces.
const BYTES_PER_STATE: usize = 400;

/// Is given the way to get the tiles of each state that is expanded.
pub(super) type Expanding<'a> = dyn FnMut(&dyn Fn() -> Vec<Tile>) + 'a;

/// A state with one more piece. It is one number, so that it sorts quickly, by its score.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Child(i64);

impl Child {
    /// The most states in a layer.
    pub(super) const MOST_PARENTS: usize = 1 << 28;

    fn new(score: i32, parent: usize, form: usize) -> Self {
        Self(i64::from(score) << 40 | (parent as i64) << 12 | form as i64)
    }

    fn score(self) -> i32 {
        (self.0 >> 40) as i32
    }

    fn parent(self) -> usize {
        (self.0 >> 12) as usize % Self::MOST_PARENTS
    }

    fn form(self) -> usize {
        (self.0 & 0xFFF) as usize
    }
}

/// A random number for each cell and each kind. A partial tiling is known by the sum of its own.
pub(super) struct Keys {
    pub(super) cells: Vec<u64>,
    pub(super) kinds: Vec<u64>,
}

#[derive(Clone, Copy)]
struct State {
    front: Front,
    score: i32,
    key: u64,
}

pub(super) struct Beam<'a> {
    sweep: &'a Sweep,
    keys: &'a Keys,
    width: usize,
    /// What a piece of each kind adds to a score.
    scores: Vec<i32>,
    /// The newest layer; and for one of its states after another, the copies left of each kind.
    states: Vec<State>,
    left: Vec<u16>,
    /// How each state of each layer but the first came about.
    links: Vec<Vec<Child>>,
    pub(super) children: Vec<Child>,
    /// For each kind, how well it has fitted in all, and how often it was to be had.
    pub(super) fits: Vec<(f64, f64)>,
}

impl<'a> Beam<'a> {
    /// At the start of the sweep, with so many `copies` of each kind.
    pub(super) fn new(
        sweep: &'a Sweep,
        keys: &'a Keys,
        width: usize,
        copies: &[u16],
        scores: Vec<i32>,
    ) -> Self {
        Self {
            states: vec![State {
                front: sweep.start(),
                score: 0,
                key: 0,
            }],
            left: copies.to_vec(),
            links: Vec::new(),
            children: Vec::new(),
            fits: vec![(0.0, 0.0); copies.len()],
            sweep,
            keys,
            width,
            scores,
        }
    }

    /// The memory for each unit of width.
    pub(super) fn bytes_per_width(kinds: usize, depth: usize) -> usize {
        BYTES_PER_STATE + 8 * kinds + depth * size_of::<Child>()
    }

    /// Lists the children of the newest layer.
    pub(super) fn expand(
        &mut self,
        meter: &mut Meter,
        expanding: &mut Expanding<'_>,
    ) -> Result<(), Stop> {
        let level = Level::new();
        for index in 0..self.states.len() {
            meter.expand()?;
            expanding(&|| self.tiles(self.links.len(), index, None));
            dispatch!(level, _ => self.expand_one(index));
            if self.children.len() >= 16 * self.width {
                self.children.select_nth_unstable(8 * self.width);
                self.children.truncate(8 * self.width);
            }
        }
        meter.generate(self.children.len() as u64);
        Ok(())
    }

    #[inline(always)]
    fn expand_one(&mut self, index: usize) {
        let (state, kinds) = (self.states[index], self.scores.len());
        let left = &self.left[index * kinds..][..kinds];
        for ((_, tries), &left) in self.fits.iter_mut().zip(left) {
            *tries += f64::from(left.min(1));
        }
        self.sweep.for_each_fitting(
            state.front,
            left,
            #[inline(always)]
            |number| {
                let form = &self.sweep.forms[number];
                let Some(longer_by) = self.sweep.lengthening(state.front, form) else {
                    return;
                };
                // Each edge more counts as half as good a fit.
                self.fits[form.kind].0 += f64::from_bits(((1023 - longer_by) as u64) << 52);
                // A kind with many copies left is used sooner, so that the last pieces are a mixture.
                let piece = self.scores[form.kind] - eighths_of_log2(left[form.kind].into());
                let score = state.score + EDGE_SCORE * longer_by + piece;
                self.children.push(Child::new(score, index, number));
            },
        );
    }

    /// Makes a layer of the best children that differ.
    pub(super) fn advance(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let kinds = self.scores.len();
        let (mut states, mut left, mut links) = (Vec::<State>::new(), Vec::new(), Vec::new());
        let mut seen = HashSet::with_capacity_and_hasher(
            self.width.min(self.children.len()),
            FixedState::default(),
        );
        self.children.sort_unstable();
        for &child in &self.children {
            meter.tick()?;
            let form = &self.sweep.forms[child.form()];
            let front = self.sweep.after(self.states[child.parent()].front, form);
            let (score, key) = (child.score(), self.key(child));
            if self.sweep.has_bad_pocket(front) || !seen.insert(key) {
                continue;
            }
            left.extend_from_slice(&self.left[child.parent() * kinds..][..kinds]);
            left[states.len() * kinds + form.kind] -= 1;
            states.push(State { front, score, key });
            links.push(child);
            if links.len() == self.width {
                break;
            }
        }
        self.children.clear();
        self.links.push(links);
        (self.states, self.left) = (states, left);
        Ok(())
    }

    /// That of a child of the newest layer.
    #[inline]
    pub(super) fn key(&self, child: Child) -> u64 {
        let (parent, form) = (self.states[child.parent()], &self.sweep.forms[child.form()]);
        let cells = self
            .sweep
            .cells(parent.front, form)
            .map(|cell| self.keys.cells[cell]);
        cells.fold(
            parent.key.wrapping_add(self.keys.kinds[form.kind]),
            u64::wrapping_add,
        )
    }

    /// For each kind, the copies that the newest layer has left, on average.
    pub(super) fn mean_left(&self) -> impl Iterator<Item = f64> {
        let kinds = self.scores.len();
        (0..kinds).map(move |kind| {
            let left = self.left.iter().skip(kind).step_by(kinds);
            left.map(|&left| f64::from(left)).sum::<f64>() / self.states.len().max(1) as f64
        })
    }

    /// The tiles of a child of the layer that has so many `pieces`.
    pub(super) fn tiles_of(&self, pieces: usize, child: Child) -> Vec<Tile> {
        self.tiles(pieces, child.parent(), Some(child.form()))
    }

    fn tiles(&self, pieces: usize, mut index: usize, last_form: Option<usize>) -> Vec<Tile> {
        let mut forms: Vec<usize> = last_form.into_iter().collect();
        for layer in self.links[..pieces].iter().rev() {
            forms.push(layer[index].form());
            index = layer[index].parent();
        }
        self.sweep.tiles(forms.into_iter().rev())
    }
}

/// About eight times the logarithm to base 2. Unlike `log2`, it is the same on every machine.
#[inline(always)]
pub(super) fn eighths_of_log2(number: f64) -> i32 {
    (number.to_bits() >> 49) as i32 - 8 * 1023
}
