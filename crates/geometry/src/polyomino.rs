//! Shapes made of square cells.

use std::collections::BTreeSet;

use crate::{Edge, Mask, Point, Shape, ShapeError};

/// A cell of a grid, as `(x, y)`.
pub type Cell = (usize, usize);

/// A set of cells, moved as far up and left as it goes.
///
/// ```
/// use geometry::Polyomino;
///
/// let ell = Polyomino::new([(0, 0), (0, 1), (0, 2), (1, 2)]);
/// assert_eq!((ell.orientations(false).len(), ell.orientations(true).len()), (4, 8));
/// assert_eq!(ell.to_shape()?.corners().len(), 6);
/// # Ok::<(), geometry::ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polyomino {
    cells: Vec<Cell>,
}

impl Polyomino {
    /// The largest size for [`all_of_size`](Self::all_of_size), which has 4,655.
    pub const MAX_LISTED_SIZE: usize = 10;

    /// The polyomino with these cells.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
        let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
        for (x, y) in &mut cells {
            (*x, *y) = (*x - left, *y - top);
        }
        cells.sort_unstable();
        cells.dedup();
        Self { cells }
    }

    /// Every connected one of so many cells, in order, unless that size is too large. Of those that turning
    /// or flipping makes alike, only the first is given. From seven cells on, some have holes.
    ///
    /// ```
    /// let count = |size| geometry::Polyomino::all_of_size(size).unwrap().len();
    /// assert_eq!([0, 1, 2, 3, 4, 5, 6, 7].map(count), [0, 1, 1, 2, 5, 12, 35, 108]);
    /// ```
    pub fn all_of_size(size: usize) -> Option<Vec<Self>> {
        let grown = |smaller: &Self| {
            // Moved by one, to leave room on every side.
            let cells: Vec<Cell> = smaller.cells.iter().map(|&(x, y)| (x + 1, y + 1)).collect();
            let beside = cells
                .iter()
                .flat_map(|&(x, y)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]);
            let with = |cell| {
                Self::new(cells.iter().copied().chain([cell]))
                    .orientations(true)
                    .swap_remove(0)
            };
            beside
                .filter(|cell| !cells.contains(cell))
                .map(with)
                .collect::<Vec<_>>()
        };
        let first: BTreeSet<Self> = (size > 0)
            .then(|| Self::new([(0, 0)]))
            .into_iter()
            .collect();
        let all = || (1..size).fold(first, |all, _| all.iter().flat_map(grown).collect());
        (size <= Self::MAX_LISTED_SIZE).then(|| all().into_iter().collect())
    }

    /// The cells of a shape whose edges follow a grid of side 1, and span at most 128 cells.
    pub fn from_shape(shape: &Shape) -> Option<Self> {
        let (low, high) = Point::bounds(shape.corners().iter().copied())?;
        let ring: Vec<Point> = shape.corners().iter().map(|&point| point - low).collect();
        let is_whole = |length: f64| (length - length.round()).abs() < 1e-6 && length < 128.5;
        let follows_grid = |edge: Edge| {
            is_whole(edge.to.x)
                && is_whole(edge.to.y)
                && (edge.step().x * edge.step().y).abs() < 1e-3
        };
        let [width, height] = <[f64; 2]>::from(high - low).map(|length| length.round() as usize);
        (Edge::around(&ring).all(follows_grid))
            .then(|| Self::new(Mask::from_rings(width, height, [&ring]).pixels()))
    }

    /// The cells, in order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its different forms when turned, and also when flipped if `flips` allows, in order.
    pub fn orientations(&self, flips: bool) -> Vec<Self> {
        let form = |motion| Self::new(moved(&self.cells, motion));
        let mut forms: Vec<Self> = motions(flips).map(form).collect();
        forms.sort_unstable();
        forms.dedup();
        forms
    }

    /// Its outline, as a rigid piece.
    ///
    /// # Errors
    /// If it is empty, has a hole, or is in several parts.
    pub fn to_shape(&self) -> Result<Shape, ShapeError> {
        let (right, bottom) = far_corner(&self.cells);
        let holds = |x, y| self.cells.binary_search(&(x, y)).is_ok();
        match Mask::from_fn(right + 1, bottom + 1, holds)
            .outline()
            .rings()
        {
            [] => Err(ShapeError::NoArea),
            [ring] => Shape::new(ring.iter().copied()),
            _ => Err(ShapeError::NotSimple),
        }
    }
}

/// The numbers of a square's four turns, and of its four flips too if `flips` allows.
pub(crate) fn motions(flips: bool) -> impl Iterator<Item = u8> {
    (0..8_u8).filter(move |motion| flips || motion.count_ones() % 2 == 0)
}

/// The three bits of `motion` mirror x, mirror y, and swap the two.
pub(crate) fn moved(cells: &[Cell], motion: u8) -> impl Iterator<Item = Cell> {
    let (right, bottom) = far_corner(cells);
    cells.iter().map(move |&(x, y)| {
        let x = if motion & 1 == 0 { x } else { right - x };
        let y = if motion & 2 == 0 { y } else { bottom - y };
        if motion & 4 == 0 { (x, y) } else { (y, x) }
    })
}

pub(crate) fn far_corner(cells: &[Cell]) -> Cell {
    (cells.iter()).fold((0, 0), |(right, bottom), &(x, y)| {
        (right.max(x), bottom.max(y))
    })
}
