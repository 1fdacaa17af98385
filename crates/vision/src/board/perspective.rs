//! Straightening a board that was photographed at an angle.

use image::{Rgb, RgbImage};

use super::areas::clusters;
use super::search::MOST_PATCHES;
use super::{CellGrid, Side, pixel_at};
use crate::homography::Homography;
use crate::patches::{Patch, patches};
use crate::{Color, Rect, sort_by_number};

type Point = [f64; 2];

/// The side of a straightened cell, in pixels.
const CELL: f64 = 20.0;
/// The lattice is extended to the patches within each of these distances in turn, in cells.
const RADII: [f64; 8] = [1.5, 2.5, 3.5, 5.0, 7.0, 10.0, 15.0, 25.0];
/// A patch is a cell if its center is this near to one's, in cells.
const NEAR: f64 = 0.2;
const FEWEST_CELLS: usize = 8;
/// A patch that is further from the middle than this, in cells, does not widen the view any more.
const FURTHEST: f64 = 50.0;
/// The tangent of the most that a board may be turned: about 20°.
const MOST_TURN: f64 = 0.37;

/// How a board of colored cells lies in a photo: turned, and in perspective.
///
/// ```
/// use vision::image::{Rgb, RgbImage};
/// use vision::{CellGrid, Perspective};
///
/// let colors = [[220, 40, 40], [40, 160, 60], [40, 80, 220]];
/// let photo = RgbImage::from_fn(400, 400, |x, y| {
///     let [x, y] = [x, y].map(|at| (f64::from(at) - 200.0) / (30.0 + f64::from(y) / 100.0));
///     match [x + 0.2 * y + 4.0, y - 0.2 * x + 4.0] {
///         [u @ 0.0..8.0, v @ 0.0..8.0] => Rgb(colors[(u as usize + v as usize) % 3]),
///         _ => Rgb([255; 3]),
///     }
/// });
/// let view = Perspective::find(&photo).unwrap();
/// let grid = CellGrid::find(&view.straighten(&photo)).unwrap();
/// assert_eq!((grid.rows(), grid.columns()), (8, 8));
/// let [x, y] = view.in_photo(grid.center(0, 1));
/// assert_eq!(photo[(x as u32, y as u32)].0, colors[1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Perspective {
    /// From a column and row to the photo, where `origin` is 0 and a cell's `size` is 1.
    to_photo: Homography,
    origin: Point,
    size: f64,
    /// The first column and row of the straightened picture, and how many there are.
    first: Point,
    counts: [u32; 2],
}

impl Perspective {
    /// That of the board with the most lone cells. `None` if there is none, or it is upright.
    ///
    /// The cells must be about square, and turned by no more than about 20°.
    pub fn find(photo: &RgbImage) -> Option<Self> {
        let mut patches = patches(photo, &[]);
        patches.truncate(MOST_PATCHES);
        let clusters = clusters(patches);
        let cell_size = |cluster: &[Patch]| f64::from(cluster[cluster.len() / 2].size());
        let size = cell_size(clusters.last()?);
        let (origin, points) = from_the_middle(clusters.last()?, size)?;
        let pairs = on_lattice(&points)?;
        let to_photo = Homography::fit(pairs.iter().map(|&[point, place]| [place, point]));

        let [least, most] = span(pairs.iter().map(|&[_, place]| place));
        let [a, b, c, d] = [least, [most[0], least[1]], most, [least[0], most[1]]]
            .map(|corner| to_photo.apply(corner));
        let slants = [a[1] - b[1], b[0] - c[0], c[1] - d[1], d[0] - a[0]];
        if slants.iter().all(|slant| slant.abs() <= NEAR / 2.0) {
            return None;
        }

        // The view has room for the board's neighbors on the same page or screen.
        let to_lattice = Homography::fit(pairs);
        let place = |patch: &Patch| {
            let center = patch.bounds.center();
            let place = to_lattice.apply([0, 1].map(|axis| (center[axis] - origin[axis]) / size));
            place.map(|at| at.round().clamp(-FURTHEST, FURTHEST))
        };
        let boards = (clusters.iter())
            .filter(|cluster| cluster.len() >= FEWEST_CELLS && 2.0 * cell_size(cluster) >= size);
        let [first, end] =
            span(boards.flat_map(|cluster| with_margin(span(cluster.iter().map(place)))));
        Some(Self {
            to_photo,
            origin,
            size,
            first,
            counts: [0, 1].map(|axis| (end[axis] - first[axis]) as u32),
        })
    }

    /// The board and its neighbors as if seen from straight above, and evenly lit. What is
    /// outside the photo is black.
    pub fn straighten(&self, photo: &RgbImage) -> RgbImage {
        let [width, height] = self.counts.map(|count| count * CELL as u32);
        let mut straight = RgbImage::from_fn(width, height, |x, y| {
            // Four points calm the photo's noise.
            let [x, y] = self.in_photo([x, y].map(|at| f64::from(at) + 0.5));
            let colors = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|way| {
                let [across, down] = way.map(|way| way * self.size / CELL / 4.0);
                pixel_at(photo, [x + across, y + down]).unwrap_or_default()
            });
            let sum = |channel: usize| {
                colors
                    .iter()
                    .map(|color| u16::from(color[channel]))
                    .sum::<u16>()
            };
            Rgb([0, 1, 2].map(|channel| (sum(channel) / 4) as u8))
        });
        let [across, down] = [0, 1].map(|axis| light_along(&straight, axis));
        for (x, y, pixel) in straight.enumerate_pixels_mut() {
            let light = across[x as usize] * down[y as usize];
            pixel.0 = pixel.0.map(|level| (f32::from(level) / light) as u8);
        }
        straight
    }

    /// The sides on which a board in the straightened picture reaches its edge, and so may go on.
    pub fn sides_reached(&self, board: &CellGrid) -> Vec<Side> {
        let around = board.bounds().grown(board.pitch()[0] as u32 / 2);
        let ends = [around.left, around.top, around.right, around.bottom];
        let is_reached = |&side: &Side| match ends[side as usize] {
            end if side.is_far() => end >= self.counts[side.axis()] * CELL as u32,
            end => end == 0,
        };
        Side::ALL.into_iter().filter(is_reached).collect()
    }

    /// Where a point of the straightened picture is in the photo.
    pub fn in_photo(&self, point: Point) -> Point {
        let place = [0, 1].map(|axis| self.first[axis] + point[axis] / CELL);
        let point = self.to_photo.apply(place);
        [0, 1].map(|axis| self.origin[axis] + self.size * point[axis])
    }

    /// The upright rectangle of the photo around an area of the straightened picture.
    pub fn bounds_in_photo(&self, area: Rect) -> Rect {
        let corners = area.outline().map(|corner| {
            let [x, y] = self.in_photo(corner);
            Rect::default().moved_by(x as u32, y as u32)
        });
        corners.into_iter().fold(corners[0], Rect::union)
    }

    /// The same view, of the photo from which this one's was [cropped](crate::crop()).
    #[must_use]
    pub fn moved_by(mut self, x: u32, y: u32) -> Self {
        self.origin[0] += f64::from(x);
        self.origin[1] += f64::from(y);
        self
    }
}

/// The least and the greatest coordinates of some points.
fn span(points: impl Iterator<Item = Point>) -> [Point; 2] {
    points.fold([[f64::MAX; 2], [f64::MIN; 2]], |[least, most], [x, y]| {
        [
            [least[0].min(x), least[1].min(y)],
            [most[0].max(x), most[1].max(y)],
        ]
    })
}

/// A flood has no lone cells, so a board may be much larger than their span.
fn with_margin([least, most]: [Point; 2]) -> [Point; 2] {
    let margin = (f64::max(most[0] - least[0], most[1] - least[1]) / 2.0).round() + 3.5;
    [least.map(|at| at - margin), most.map(|at| at + margin)]
}

/// The center of the middlemost patch, and the centers of all as offsets from it, the nearest first.
fn from_the_middle(cluster: &[Patch], size: f64) -> Option<(Point, Vec<Point>)> {
    let mut centers: Vec<Point> = cluster.iter().map(|patch| patch.bounds.center()).collect();
    let middle = |axis: usize| median(centers.iter().map(|center| center[axis]));
    let [x, y] = [middle(0)?, middle(1)?];
    let distance = |center: &Point| libm::hypot(center[0] - x, center[1] - y);
    sort_by_number(&mut centers, distance);
    let origin = centers[0];
    let offset = |center: &Point| [0, 1].map(|axis| (center[axis] - origin[axis]) / size);
    Some((origin, centers.iter().map(offset).collect()))
}

/// The points that lie on a lattice, each with its column and row, if most do.
fn on_lattice(points: &[Point]) -> Option<Vec<[Point; 2]>> {
    // The step from a cell to the next, from the points that are neighbors.
    let step = |axis: usize| {
        let near = &points[..points.len().min(40)];
        let offsets = (near.iter()).flat_map(|a| near.iter().map(|b| [b[0] - a[0], b[1] - a[1]]));
        let steps = offsets.filter(|offset| {
            (0.7..1.45).contains(&offset[axis]) && offset[1 - axis].abs() < MOST_TURN * offset[axis]
        });
        Some([
            median(steps.clone().map(|step| step[0]))?,
            median(steps.map(|step| step[1]))?,
        ])
    };
    let first = [
        [[0.0; 2]; 2],
        [step(0)?, [1.0, 0.0]],
        [step(1)?, [0.0, 1.0]],
    ];
    let mut pairs = Vec::new();
    for radius in RADII {
        let to_lattice = Homography::fit(first.into_iter().chain(pairs));
        let placed = |&point: &Point| {
            let place = to_lattice.apply(point);
            let is_near = |at: &f64| (at - at.round()).abs() < NEAR && at.abs() <= radius;
            (place.iter().all(is_near)).then(|| [point, place.map(f64::round)])
        };
        pairs = points.iter().filter_map(placed).collect();
    }
    (pairs.len() >= FEWEST_CELLS.max(points.len() / 2)).then_some(pairs)
}

/// The light on each line of pixels along an axis, beside that on the middle one. It changes from
/// cell to cell by one factor: the median among neighbors of the same color.
fn light_along(straight: &RgbImage, axis: usize) -> Vec<f32> {
    let middle = Rect::of_size(straight.dimensions()).part(0.25..0.75, 0.25..0.75);
    let ratio = |(x, y): (u32, u32)| {
        let mut next = [x, y];
        next[axis] += CELL as u32;
        let [from, to]: [Color; 2] = [
            straight[(x, y)].0,
            straight.get_pixel_checked(next[0], next[1])?.0,
        ];
        let [before, after] = [from, to].map(|color| color.map(f64::from).iter().sum::<f64>());
        (before > 150.0 && super::page::is_same(from, to)).then(|| after / before)
    };
    let per_cell = median(middle.points().step_by(23).filter_map(ratio)).unwrap_or(1.0);
    let length = f64::from([straight.width(), straight.height()][axis]);
    let light = |at: u32| libm::pow(per_cell, (f64::from(at) - length / 2.0) / CELL) as f32;
    (0..length as u32).map(light).collect()
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
