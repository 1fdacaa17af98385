//! Finding ruled and tiled grids in a scene, and reading their cells.

mod border;
mod faces;
mod grow;
mod ink;
mod light;
mod mesh;
mod pyramid;
mod seeds;
mod sides;

use std::ops::Range;

use image::{Rgb, RgbImage};
use ndarray::{Array2, ArrayRef2, ArrayView2, Axis};

use crate::{Color, Glyph, Rect, Symbol, rgb_distance, sort_by_number, sort_in_reading_order};
pub use faces::Face;
use grow::{Lattice, grow};
use pyramid::{Point, Pyramid, Quad};
use seeds::{Seed, find_seeds};

/// Seeds are looked for in more pixels than the first only if none is found, and never in more than
/// the second. Only small cells need them.
const QUICK_PIXELS: usize = 2_500_000;
const MOST_PIXELS: usize = 5_000_000;
/// The most cells that are read in one picture, so that graph paper ends quickly.
const MOST_CELLS: usize = 12_000;
/// The most seeds that are grown at each size of the picture, so that noise ends quickly.
const MOST_SEEDS: usize = 300;
/// Colors this far apart are not one under two lights.
const FOREIGN: f32 = 45.0;

/// A grid of cells in a picture, from [`find_grids`].
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    nodes: Array2<Point>,
    faces: Array2<Face>,
    evenly_lit: Array2<Color>,
    is_partial: bool,
}

/// Every grid of at least 3 by 3 cells in a screenshot, a page or a photo, in reading order.
///
/// Cells may be parted by lines of any color, or by gaps. They may be oblong, in perspective or on a
/// curled page, and turned by up to about 25°. They need about 10 pixels each way, and more in a
/// picture of over 2.5 megapixels, and at most 12,000 are read in all. A grid that lies on its side
/// or upside down is set upright by its digits.
///
/// ```
/// use vision::image::{Rgb, RgbImage};
/// use vision::{Symbol, draw_number, find_grids};
///
/// // Four rows of five cells, each 40 pixels wide, with a 7 in the first.
/// let mut page = RgbImage::from_fn(300, 260, |x, y| {
///     let is_inside = (40..242).contains(&x) && (40..202).contains(&y);
///     Rgb([if is_inside && (x % 40 < 2 || y % 40 < 2) { 0 } else { 255 }; 3])
/// });
/// draw_number(&mut page, 7, [61.0, 61.0], 22.0, [0; 3]);
///
/// let grids = find_grids(&page);
/// assert_eq!(grids[0].faces().dim(), (4, 5));
/// assert_eq!(grids[0].faces()[(0, 0)].glyph().symbol().0, Symbol::Digit(7));
/// assert_eq!(grids[0].straighten(&page, 10).dimensions(), (50, 40));
/// ```
pub fn find_grids(picture: &RgbImage) -> Vec<Grid> {
    let pyramid = Pyramid::new(picture);
    let mut found = find_lattices(&pyramid, 1..QUICK_PIXELS);
    if found.is_empty() {
        found = find_lattices(&pyramid, QUICK_PIXELS..MOST_PIXELS);
    }

    // A part of a grid is one too, and so are its blocks of cells.
    sort_by_number(&mut found, |lattice| -(lattice.support as f64));
    let (mut grids, mut cells_left) = (Vec::<Grid>::new(), MOST_CELLS);
    for lattice in found {
        let bounds = bounds_of(&lattice.nodes);
        let covers = |grid: &Grid| 2 * grid.bounds().intersection(bounds).area() > bounds.area();
        let (rows, columns) = lattice.nodes.dim();
        let cells = (rows - 1) * (columns - 1);
        if cells <= cells_left && !grids.iter().any(covers) {
            cells_left -= cells;
            grids.push(Grid::read(&pyramid, &lattice));
        }
    }
    sort_in_reading_order(&mut grids, Grid::bounds);
    grids
}

/// Reads the digit or mark that stands alone in an area, in any ordinary font and in any colors.
///
/// ```
/// use vision::image::RgbImage;
/// use vision::{Rect, Symbol, draw_number, read_symbol};
///
/// let mut picture = RgbImage::new(50, 50);
/// draw_number(&mut picture, 4, [25.0, 25.0], 24.0, [250, 80, 80]);
/// let (symbol, chance) = read_symbol(&picture, Rect::of_size((50, 50))).symbol();
/// assert_eq!(symbol, Symbol::Digit(4));
/// assert!(chance > 0.9);
/// ```
pub fn read_symbol(picture: &RgbImage, area: Rect) -> Glyph {
    let Ok((part, _)) = crate::crop(picture, Some(area)) else {
        return Glyph::BLANK;
    };
    let (width, height) = (part.width() as f32, part.height() as f32);
    let cell = Quad([[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]);
    let (faces, _) = faces::read_faces(&Pyramid::new(&part), &ndarray::arr2(&[[cell]]));
    faces[(0, 0)].glyph().clone()
}

impl Grid {
    fn read(pyramid: &Pyramid<'_>, lattice: &Lattice) -> Self {
        let (rows, columns) = lattice.nodes.dim();
        let cells =
            Array2::from_shape_fn((rows - 1, columns - 1), |at| cell_of(&lattice.nodes, at));
        let (faces, turns) = faces::read_faces(pyramid, &cells);
        let colors = light::evenly_lit(&faces.map(Face::color));
        Self {
            nodes: turned(lattice.nodes.view(), turns).to_owned(),
            faces: turned(faces.view(), turns).to_owned(),
            evenly_lit: turned(colors.view(), turns).to_owned(),
            is_partial: lattice.is_partial || has_foreign_color(&faces, &colors, &lattice.enclosed),
        }
    }

    /// What each cell shows, by `(row, column)`.
    pub fn faces(&self) -> &Array2<Face> {
        &self.faces
    }

    /// The faces' colors as if the light were the same everywhere, so that they can be compared.
    pub fn evenly_lit_colors(&self) -> &Array2<Color> {
        &self.evenly_lit
    }

    /// The side of a square that is as large as an average cell, in pixels.
    pub fn cell_side(&self) -> f64 {
        (self.bounds().area() as f64 / self.faces.len() as f64).sqrt()
    }

    /// A cell's corners in the picture, clockwise from its top left.
    ///
    /// # Panics
    ///
    /// If the grid has no such cell.
    pub fn corners(&self, row: usize, column: usize) -> [[f32; 2]; 4] {
        cell_of(&self.nodes, (row, column)).0
    }

    /// The upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        bounds_of(&self.nodes)
    }

    /// Whether a part seems to be cut off or covered: its lines run on past its edge, or have a hole,
    /// or stop at a color that its cells do not have.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// The same grid, for the picture that this one's was [cropped](crate::crop()) from.
    #[must_use]
    pub fn moved_by(mut self, x: u32, y: u32) -> Self {
        (self.nodes).mapv_inplace(|node| [node[0] + x as f32, node[1] + y as f32]);
        self
    }

    /// The grid as if seen from straight above, with cells of `side` pixels.
    pub fn straighten(&self, picture: &RgbImage, side: u32) -> RgbImage {
        let (rows, columns) = self.faces.dim();
        let mut straight = RgbImage::new(columns as u32 * side, rows as u32 * side);
        let pyramid = Pyramid::new(picture);
        for (row, column) in ndarray::indices((rows, columns)) {
            let patch = pyramid.patch(cell_of(&self.nodes, (row, column)), side as usize);
            for ((y, x), shade) in patch.indexed_iter() {
                let at = (
                    column as u32 * side + x as u32,
                    row as u32 * side + y as u32,
                );
                straight[at] = Rgb(shade.map(|level| level.round() as u8));
            }
        }
        straight
    }
}

/// Whether a cell lacks a side and has a color that no whole cell has, as under a thumb or a message.
fn has_foreign_color(
    faces: &ArrayRef2<Face>,
    colors: &ArrayRef2<Color>,
    enclosed: &ArrayRef2<bool>,
) -> bool {
    // Dark walls may all lack a side, but some have a clue.
    let has_digit = |face: &Face| matches!(face.glyph().symbol(), (Symbol::Digit(_), 0.9..));
    let of = |is_whole: bool| {
        let cells = colors.iter().zip(faces).zip(enclosed);
        let wanted = cells.filter(move |&((_, face), &all)| (all || has_digit(face)) == is_whole);
        wanted.map(|((&color, _), _)| color)
    };
    of(false).any(|color| of(true).all(|whole| rgb_distance(color, whole) > FOREIGN))
}

/// What grows from the seeds in those sizes of the picture that have so many `pixels`.
fn find_lattices(pyramid: &Pyramid<'_>, pixels: Range<usize>) -> Vec<Lattice> {
    let mut found: Vec<Lattice> = Vec::new();
    for level in (pyramid.levels()).filter(|level| pixels.contains(&(level.picture.len() / 3))) {
        let mut seeds = find_seeds(level).into_iter();
        for _ in 0..MOST_SEEDS {
            let Some(seed) = seeds.find(|seed| !found.iter().any(|grid| explains(grid, seed)))
            else {
                break;
            };
            found.extend(grow(pyramid, &seed));
        }
    }
    found
}

/// Whether a seed lies in a grid of cells like its own, or is a block of a whole grid's cells.
fn explains(lattice: &Lattice, seed: &Seed) -> bool {
    let nodes = &lattice.nodes;
    let (last_row, last_column) = (nodes.nrows() - 1, nodes.ncols() - 1);
    let corners = [
        (0, 0),
        (0, last_column),
        (last_row, last_column),
        (last_row, 0),
    ]
    .map(|at| nodes[at]);
    let is_to_the_right = |side: usize| {
        let ([x0, y0], [x1, y1], [x, y]) = (corners[side], corners[(side + 1) % 4], seed.center);
        (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)
    };
    let is_alike = |axis: usize| {
        let pitch = Quad(corners).size()[axis] / [last_column, last_row][axis] as f32;
        let ratio = seed.pitch()[axis] / pitch;
        ratio > 0.8 && (ratio < 1.25 || !lattice.is_partial)
    };
    (0..4).all(is_to_the_right) && (0..2).all(is_alike)
}

fn cell_of(nodes: &ArrayRef2<Point>, (row, column): (usize, usize)) -> Quad {
    Quad(
        [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, across)| nodes[(row + down, column + across)]),
    )
}

fn bounds_of(nodes: &ArrayRef2<Point>) -> Rect {
    let points = nodes
        .iter()
        .map(|[x, y]| Rect::default().moved_by(x.round() as u32, y.round() as u32));
    points.reduce(Rect::union).unwrap_or_default()
}

/// After some clockwise quarter turns.
fn turned<T>(mut array: ArrayView2<'_, T>, turns: usize) -> ArrayView2<'_, T> {
    for _ in 0..turns {
        array.invert_axis(Axis(0));
        array.swap_axes(0, 1);
    }
    array
}
