//! The grid of cells that a figure lies on.

use geometry::{Board, Cell, Coverage, Mask, Point, Pose, Region};

use super::{PuzzleError, Silhouette};

/// How far a corner may be from the grid, in cells, beside one pixel.
const STRAY: f64 = 0.1;
/// Up to this many cells, few grids come within that of an outline by chance.
const MOST_CELLS_FITTED_ROUGHLY: usize = 64;
/// A grid that is turned by less than this is taken to be upright.
const UPRIGHT: f64 = 0.005;

/// A figure cut into square cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    board: Board,
    frame: Pose,
}

impl Grid {
    /// The cells. There may be more than a bitboard holds.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.board
            .cells()
            .iter()
            .map(|&(_, y)| y + 1)
            .max()
            .unwrap_or(0)
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.board
            .cells()
            .iter()
            .map(|&(x, _)| x + 1)
            .max()
            .unwrap_or(0)
    }

    /// Takes the grid's coordinates to the figure's. Its scale is the side of a cell.
    pub fn frame(&self) -> Pose {
        self.frame
    }

    /// The cells, a pixel each.
    pub(crate) fn mask(&self) -> Mask {
        Mask::from_fn(self.columns(), self.rows(), |x, y| {
            self.board().number((x, y)).is_some()
        })
    }

    /// The middle of a cell, in the figure's coordinates.
    pub fn center(&self, (x, y): Cell) -> Point {
        self.frame.apply(Point::new(x as f64 + 0.5, y as f64 + 0.5))
    }

    /// Whether `point` is a corner of the grid.
    pub(crate) fn has_corner(&self, point: Point) -> bool {
        let back = Point::toward(-self.frame.angle) * self.frame.scale.recip();
        off_lattice((point - self.frame.position).rotated(back)) < 0.02
    }

    /// The grid of `area` cells, that the outline lies on. Without an area, it is the finest that so many
    /// cells of `pieces` could fill; or, with `gaps`, the coarsest that holds them all.
    pub(crate) fn find(
        figure: &Silhouette,
        area: Option<f64>,
        pieces: usize,
        gaps: bool,
    ) -> Result<Self, PuzzleError> {
        if let Some(given) = figure.board(area) {
            let (board, corner) = given?;
            return Ok(Self {
                board,
                frame: Pose::at(corner),
            });
        }
        let most = pieces.min(Board::MAX_LARGE_CELLS);
        let (counts, wanted) = match area {
            Some(area) if area > Board::MAX_LARGE_CELLS as f64 => {
                return Err(PuzzleError::TooManyCells(area as usize));
            }
            Some(area) => (area.ceil() as usize..=area as usize, area.to_string()),
            None if gaps => (
                pieces..=Board::MAX_LARGE_CELLS,
                format!("at least {pieces}"),
            ),
            None => (1..=most, format!("at most {most}")),
        };
        let likeliest = if gaps { counts.start() } else { counts.end() };
        let finest = (figure.mask.area() as f64 / *likeliest.max(&1) as f64).sqrt();
        // The second try closes the lines that may be drawn between cells.
        let found = [0.0, 0.1].into_iter().find_map(|crack| {
            let mask = figure.mask.closed((crack * finest).round() as usize);
            let survey = Survey::new(&mask, finest)?;
            let mut grids: Vec<_> = counts
                .clone()
                .filter_map(|count| survey.grid_of(count))
                .collect();
            // Of so many grids, some fit any outline roughly. So only the closest are kept, and one that
            // the whole set fills.
            if *counts.end() > MOST_CELLS_FITTED_ROUGHLY {
                let least = grids
                    .iter()
                    .map(|&(_, stray)| stray)
                    .fold(f64::MAX, f64::min);
                grids.retain(|(grid, stray)| {
                    *stray <= least + 0.5 || !gaps && grid.board.cells().len() == pieces
                });
            }
            let mut grids = grids.into_iter().map(|(grid, _)| grid);
            if gaps {
                grids.next()
            } else {
                grids.next_back()
            }
        });
        let mut grid = found.ok_or(PuzzleError::NoGrid(wanted))?;
        grid.frame.position = figure.origin + grid.frame.position * figure.pixel;
        grid.frame.scale *= figure.pixel;
        Ok(grid)
    }
}

/// A mask's outline, turned upright.
struct Survey {
    coverage: Coverage,
    angle: f64,
    upright: Region,
    low: Point,
    high: Point,
}

impl Survey {
    fn new(mask: &Mask, cell: f64) -> Option<Self> {
        let mut outline = mask.outline();
        // Small cells are kept whole, unless the outline is ragged or askew.
        if outline.edges().any(|edge| edge.length() < cell / 2.0) {
            outline = Region::fit(mask, (0.1 * cell).max(1.1), 0.4 * cell);
        }
        // The fourth power of a direction is the same for all four sides of a cell.
        let doubled = outline.edges().map(|edge| edge.step().rotated(edge.step()));
        let sum = doubled.fold(Point::default(), |sum, step| sum + step.rotated(step));
        let angle = Some(sum.angle() / 4.0)
            .filter(|angle| angle.abs() > UPRIGHT)
            .unwrap_or(0.0);
        let upright = outline.map(|point| point.rotated(Point::toward(-angle)));
        let (low, high) = upright.bounds()?;
        Some(Self {
            coverage: Coverage::new(mask, 1.0, 1),
            angle,
            upright,
            low,
            high,
        })
    }

    /// The grid of so many cells, and the most pixels by which a corner strays from it.
    fn grid_of(&self, count: usize) -> Option<(Grid, f64)> {
        let size = self.high - self.low;
        let spans = size * (count as f64 / self.upright.area()).sqrt();
        let spans = Point::new(spans.x.round(), spans.y.round());
        let cell = size.dot(spans) / spans.dot(spans);
        let corner = (self.low + self.high - spans * cell) * 0.5;
        let strays =
            (self.upright.edges()).map(|edge| off_lattice((edge.from - corner) * cell.recip()));
        let stray = strays.fold(0.0, f64::max);
        if !cell.is_finite() || stray > (STRAY + cell.recip()).min(2.0 * STRAY) {
            return None;
        }
        let frame = Pose::at(corner)
            .swung(Point::default(), self.angle, 1.0)
            .scaled(cell);
        let share = |x: usize, y: usize| {
            let square = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            let square = square.map(|(x, y)| frame.apply(Point::new(x as f64, y as f64)));
            self.coverage.inside(&square) / (cell * cell)
        };
        let (columns, rows) = (spans.x as usize, spans.y as usize);
        let cells = Mask::from_fn(columns, rows, |x, y| share(x, y) > 0.7);
        let is_clear = cells == Mask::from_fn(columns, rows, |x, y| share(x, y) > 0.3);
        let fills_box = cells.bounds() == Some((0..columns, 0..rows));
        let board =
            Board::large(&cells).filter(|_| is_clear && fills_box && cells.area() == count)?;
        Some((Grid { board, frame }, stray * cell))
    }
}

fn off_lattice(Point { x, y }: Point) -> f64 {
    (x - x.round()).abs().max((y - y.round()).abs())
}
