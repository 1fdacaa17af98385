//! The figure that is to be made.

use geometry::{Board, Body, Fit, Mask, Point, Region};

use super::PuzzleError;

/// A figure is kept at about this many pixels at most: 100 to the small triangle's leg.
const MOST_INK: f64 = 80_000.0;
/// The most pixels in the box around a figure, and along one side of it.
const MOST_PIXELS: f64 = 2e6;
const LONGEST_SIDE: f64 = 8000.0;
/// The most rows of pixels that an outline's edges may cross, all told.
const LONGEST_OUTLINE: f64 = 2e6;
const LEAST_INK: usize = 150;
/// A part that is this many times smaller than the figure is dirt.
const SPECK_RATIO: usize = 1000;

/// What a silhouette was made from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Pixels,
    Outline(Region),
    Cells(Mask),
}

/// A figure: any number of parts, with any holes. Answers come in its coordinates.
///
/// ```
/// use tangram::geometry::geo::polygon;
/// use tangram::{Mode, Puzzle, Silhouette};
///
/// let house = polygon![(x: 0.0, y: 2.0), (x: 2.0, y: 0.0), (x: 4.0, y: 2.0), (x: 3.0, y: 2.0),
///                      (x: 3.0, y: 4.0), (x: 1.0, y: 4.0), (x: 1.0, y: 2.0)];
/// let puzzle = Puzzle::new(Silhouette::from_outline(&house)?, Mode::Classic)?;
/// assert!(tangram::solve(&puzzle).solution().is_some());
/// # Ok::<(), tangram::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Silhouette {
    /// Cropped, and at a size that is quick to work on.
    pub(crate) mask: Mask,
    /// Where the mask's top left corner lies, and the side of its pixels.
    pub(crate) origin: Point,
    pub(crate) pixel: f64,
    pub(crate) source: Source,
}

impl Silhouette {
    /// From a picture's pixels: a [`Mask`] or an `Array2<bool>`. Specks are dropped; holes and
    /// cracks are kept.
    ///
    /// # Errors
    /// If the mask is blank, has nothing but specks, or has millions of them.
    pub fn from_mask(mask: impl Into<Mask>) -> Result<Self, PuzzleError> {
        Self::without_specks(&mask.into()).map(|(silhouette, _)| silhouette)
    }

    /// As [`from_mask`](Self::from_mask), with the number of pixels that were dropped.
    pub(crate) fn without_specks(drawn: &Mask) -> Result<(Self, usize), PuzzleError> {
        drawn.bounds().ok_or(PuzzleError::Blank)?;
        if is_too_grainy(drawn) {
            return Err(PuzzleError::TooFine);
        }
        let mask = drawn.without_specks(drawn.area() / SPECK_RATIO);
        let (columns, rows) = mask.bounds().ok_or(PuzzleError::Speck)?;
        let size = Point::new(columns.len() as f64, rows.len() as f64);
        let factor = pixel_for(mask.area() as f64, size).ceil();
        let cropped = mask.window(
            columns.start as isize,
            rows.start as isize,
            columns.len(),
            rows.len(),
        );
        let silhouette = Self {
            mask: cropped.reduced(factor as usize),
            origin: Point::new(columns.start as f64, rows.start as f64),
            pixel: factor,
            source: Source::Pixels,
        };
        Ok((silhouette.unless_speck()?, drawn.area() - mask.area()))
    }

    /// From exact outlines: a [`Region`], or a reference to a geo polygon or multipolygon.
    ///
    /// # Errors
    /// If they are empty, are too thin or intricate to draw, cross or overlap, or have a hole
    /// outside them. An overlap as thin as rounding leaves, under 1% of the figure's size, is allowed.
    pub fn from_outline(outline: impl Into<Region>) -> Result<Self, PuzzleError> {
        let outline: Region = outline.into();
        let (low, high) = outline.bounds().ok_or(PuzzleError::Blank)?;
        if !(outline.area() > 1e-50 && outline.edges().all(|edge| edge.from.length() < 1e50)) {
            return Err(PuzzleError::BadOutline);
        }
        let pixel = pixel_for(outline.area(), high - low);
        let [width, height] =
            <[f64; 2]>::from(high - low).map(|side| (side / pixel).ceil() as usize);
        let drawn = outline.map(|point| (point - low) * pixel.recip());
        if drawn.edges().map(|edge| edge.step().y.abs()).sum::<f64>() > LONGEST_OUTLINE {
            return Err(PuzzleError::TooFine);
        }
        let mask = Mask::from_rings(width, height, drawn.rings());
        if is_wound_amiss(&drawn, &mask) {
            return Err(PuzzleError::BadOutline);
        }
        if mask.area() < LEAST_INK || (mask.area() as f64 / drawn.area() - 1.0).abs() > 0.05 {
            return Err(PuzzleError::TooFine);
        }
        Ok(Self {
            mask,
            origin: low,
            pixel,
            source: Source::Outline(outline),
        })
    }

    /// From a board, with one pixel for each cell.
    ///
    /// # Errors
    /// If there is no cell.
    pub fn from_cells(cells: impl Into<Mask>) -> Result<Self, PuzzleError> {
        let cells: Mask = cells.into();
        Ok(Self {
            source: Source::Cells(cells.clone()),
            ..Self::from_outline(cells.outline())?
        })
    }

    pub(crate) fn unless_speck(self) -> Result<Self, PuzzleError> {
        (self.mask.area() >= LEAST_INK)
            .then_some(self)
            .ok_or(PuzzleError::Speck)
    }

    /// Its area.
    pub fn area(&self) -> f64 {
        match &self.source {
            Source::Pixels => self.mask.area() as f64 * self.pixel.powi(2),
            Source::Outline(outline) => outline.area(),
            Source::Cells(cells) => cells.area() as f64,
        }
    }

    /// The least and the greatest corner of the box around it.
    pub fn bounds(&self) -> (Point, Point) {
        let size = Point::new(self.mask.width() as f64, self.mask.height() as f64);
        (self.origin, self.origin + size * self.pixel)
    }

    /// Whether `point` lies on it.
    pub fn contains(&self, point: Point) -> bool {
        let Point { x, y } = self.to_pixels(point);
        x >= 0.0 && y >= 0.0 && self.mask.get(x as usize, y as usize)
    }

    /// Its outline; for a picture, to within a pixel.
    pub fn outline(&self) -> Region {
        match &self.source {
            Source::Pixels => {
                (self.mask.outline().simplified(1.0)).map(|point| self.origin + point * self.pixel)
            }
            Source::Outline(outline) => outline.clone(),
            Source::Cells(cells) => cells.outline(),
        }
    }

    /// The board that it was given as, if it was, and has this many cells.
    pub(crate) fn board(&self, area: Option<f64>) -> Option<Result<(Board, Point), PuzzleError>> {
        let Source::Cells(cells) = &self.source else {
            return None;
        };
        let board = Board::large(cells).ok_or(PuzzleError::TooManyCells(cells.area()));
        let agrees = area.is_none_or(|area| (area - self.area()).abs() < 0.5);
        agrees.then(|| Ok((board?, self.origin)))
    }

    fn to_pixels(&self, point: Point) -> Point {
        (point - self.origin) * self.pixel.recip()
    }

    /// The side of the smallest thing that the source could show.
    pub(crate) fn grain(&self) -> f64 {
        if self.source == Source::Pixels {
            1.0
        } else {
            self.pixel
        }
    }

    /// The IoU of bodies that do not overlap, unless the figure is known only in pixels.
    pub(crate) fn exact_iou(&self, bodies: &[Body]) -> Option<f64> {
        let outline = (self.source != Source::Pixels).then(|| self.outline())?;
        let shared: f64 = bodies.iter().map(|body| body.area_within(&outline)).sum();
        let own = |body: &Body| Region::from_rings([body.corners().to_vec()]).area().abs();
        let iou = shared / (self.area() + bodies.iter().map(own).sum::<f64>() - shared);
        // What little is left of a perfect fit is rounding error.
        Some(if iou > 1.0 - 1e-9 { 1.0 } else { iou })
    }

    /// How well the bodies match it, after cracks up to `crack` wide are closed. The depth is in its
    /// own coordinates, less what rounding to pixels explains.
    pub(crate) fn fit(&self, bodies: &[Body], crack: f64) -> Fit {
        let (low, high) = self.bounds();
        let corners = bodies
            .iter()
            .flat_map(|body| body.corners().iter().copied());
        let (low, high) = Point::bounds(corners.chain([low, high])).unwrap_or_default();
        let (low, high) = (self.to_pixels(low), self.to_pixels(high));
        let corner = Point::new(low.x.floor(), low.y.floor());
        let [width, height] = <[f64; 2]>::from(high - corner).map(|side| side.ceil() as usize);
        let ring = |body: &Body| -> Vec<Point> {
            body.corners()
                .iter()
                .map(|&point| self.to_pixels(point) - corner)
                .collect()
        };
        let mut ink = self
            .mask
            .window(corner.x as isize, corner.y as isize, width, height);
        if crack > 0.0 {
            ink = ink.closed((crack / self.pixel / 2.0).ceil() as usize);
        }
        let mut fit = ink.fit(&Mask::from_rings(width, height, bodies.iter().map(ring)));
        fit.depth = (fit.depth * self.pixel - self.grain() / 2.0).max(0.0);
        fit
    }
}

/// Whether a mask has so many edges, going by some of its rows, that its parts are costly to find.
fn is_too_grainy(mask: &Mask) -> bool {
    const STEP: usize = 64;
    let edges = |y| {
        (1..mask.width())
            .filter(|&x| mask.get(x, y) != mask.get(x - 1, y))
            .count()
    };
    let sampled: usize = (STEP / 2..mask.height()).step_by(STEP).map(edges).sum();
    (STEP * sampled) as f64 > LONGEST_OUTLINE
}

/// Whether the rings wind twice, or backward, around a block of two pixels by two. `mask` has the
/// pixels that they wind around at all.
fn is_wound_amiss(rings: &Region, mask: &Mask) -> bool {
    let (width, height) = (mask.width(), mask.height());
    let (right, bottom) = (width as f64, height as f64);
    let frame_as_hole = [[0.0, 0.0], [0.0, bottom], [right, bottom], [right, 0.0]].map(Point::from);
    let less_one = rings
        .rings()
        .iter()
        .map(Vec::as_slice)
        .chain([&frame_as_hole[..]]);
    let amiss = mask.intersection(&Mask::from_rings(width, height, less_one));
    let is_block = |(x, y)| amiss.get(x + 1, y) && amiss.get(x, y + 1) && amiss.get(x + 1, y + 1);
    amiss.bounds().is_some() && amiss.pixels().any(is_block)
}

/// The side of the pixels at which a figure of this area and extent is kept.
fn pixel_for(area: f64, size: Point) -> f64 {
    let by_area = (area / MOST_INK).max(size.x * size.y / MOST_PIXELS).sqrt();
    by_area.max(size.x.max(size.y) / LONGEST_SIDE)
}
