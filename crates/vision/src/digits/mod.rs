//! Reading and drawing short numbers, by a font of pen strokes.

mod font;

use image::RgbImage;
use ndarray::{Array2, ArrayRef2, Axis};

use crate::color::squared_distance;
use crate::{Color, Rect, RegionGraph, area_color, luma, sort_by_number};
use font::{ASPECT, FORMS, Form, Point};

const LEAST_CONTRAST: u8 = 50;
/// Digits of fewer pixels than this have lost their loops.
const LEAST_HEIGHT: usize = 8;
/// How far a glyph may lie from its form: the root mean square, as a share of its height.
const WORST_FIT: f32 = 0.085;
/// Every other digit must fit this many times worse.
const CLEAR: f32 = 1.15;
/// The misfit that is added for a wrong number of loops.
const WRONG_HOLES: f32 = 0.025;

/// Reads the number that stands alone in an area, in upright sans-serif digits that are lighter or
/// darker than a plain ground. `None` if there is none, or if any digit is in doubt.
///
/// ```
/// use vision::image::RgbImage;
/// use vision::{Rect, draw_number, read_number};
///
/// let mut picture = RgbImage::new(80, 50);
/// draw_number(&mut picture, 47, [40.0, 25.0], 24.0, [255; 3]);
/// assert_eq!(read_number(&picture, Rect::of_size((80, 50))), Some(47));
/// ```
pub fn read_number(picture: &RgbImage, area: Rect) -> Option<u32> {
    let area = area.intersection(Rect::of_size(picture.dimensions()));
    let ground = luma(area_color(picture, area)?);
    let contrast =
        Array2::from_shape_fn((area.height() as usize, area.width() as usize), |(y, x)| {
            luma(picture[(area.left + x as u32, area.top + y as u32)].0).abs_diff(ground)
        });
    let peak = *contrast
        .iter()
        .max()
        .filter(|&&peak| peak >= LEAST_CONTRAST)?;
    // A low threshold keeps thin strokes whole, and a high one parts digits that blur together.
    [0.45, 0.6].into_iter().find_map(|share| {
        read_ink(&contrast.mapv(|level| f32::from(level) > share * f32::from(peak)))
    })
}

fn read_ink(ink: &ArrayRef2<bool>) -> Option<u32> {
    let inked: Vec<bool> = ink
        .columns()
        .into_iter()
        .map(|column| column.iter().any(|&set| set))
        .collect();
    // Ink at the edge may be part of a digit that lies outside.
    if inked[0] || inked[inked.len() - 1] {
        return None;
    }
    let (mut number, mut left) = (None, 0);
    for run in inked.chunk_by(|a, b| a == b) {
        if run[0] {
            let digit = read_digit(&ink.slice_axis(Axis(1), (left..left + run.len()).into()))?;
            number = Some(
                number
                    .unwrap_or(0_u32)
                    .checked_mul(10)?
                    .checked_add(digit)?,
            );
        }
        left += run.len();
    }
    number
}

fn read_digit(columns: &ArrayRef2<bool>) -> Option<u32> {
    let is_inked = |y: &usize| columns.row(*y).iter().any(|&set| set);
    let (top, bottom) = (
        (0..columns.nrows()).find(is_inked)?,
        (0..columns.nrows()).rfind(is_inked)?,
    );
    let glyph = columns.slice_axis(Axis(0), (top..=bottom).into());
    let (height, width) = glyph.dim();
    if height < LEAST_HEIGHT || width > height || !(top..=bottom).all(|y| is_inked(&y)) {
        return None;
    }
    if top == 0 || bottom + 1 == columns.nrows() {
        return None;
    }
    // No other digit is so narrow, and stretching a bare stem would make a block of it.
    if 9 * width <= 4 * height {
        return Some(1);
    }

    let (ink, holes) = (ink_points(&glyph)?, count_holes(&glyph));
    let misfit = |form: &Form| {
        let strokes = form.points(0.04);
        let shape = f32::midpoint(
            mean_squared_gap(&ink, &strokes),
            mean_squared_gap(&strokes, &ink),
        )
        .sqrt();
        shape
            + if form.holes == holes {
                0.0
            } else {
                WRONG_HOLES
            }
    };
    let mut fits: Vec<(f32, u32)> = FORMS
        .iter()
        .map(|form| (misfit(form), form.digit))
        .collect();
    sort_by_number(&mut fits, |fit| fit.0);
    let (best, digit) = fits[0];
    let (rival, _) = fits.iter().find(|fit| fit.1 != digit)?;
    (best < WORST_FIT && *rival > CLEAR * best).then_some(digit)
}

/// The glyph's ink, stretched so that the middles of its strokes fill a form's box. `None` if it is
/// a solid shape, and not made of strokes.
fn ink_points(glyph: &ArrayRef2<bool>) -> Option<Vec<Point>> {
    let (height, width) = (glyph.nrows() as f32, glyph.ncols() as f32);
    // A digit's strokes are together about 2.4 times its height.
    let thickness = glyph.iter().filter(|&&set| set).count() as f32 / (2.4 * height);
    let fit = |at: usize, extent: f32| (at as f32 + 0.5 - thickness / 2.0) / (extent - thickness);
    let stride = glyph.nrows() / 32 + 1;
    let kept = glyph
        .indexed_iter()
        .filter(|&((y, x), &set)| set && y % stride == 0 && x % stride == 0);
    (thickness < 0.2 * height).then(|| {
        kept.map(|((y, x), _)| [fit(x, width) * ASPECT, fit(y, height)])
            .collect()
    })
}

fn count_holes(glyph: &ArrayRef2<bool>) -> usize {
    let (height, width) = (glyph.nrows() as u32, glyph.ncols() as u32);
    let regions = RegionGraph::from_labels(glyph);
    let is_enclosed = |bounds: Rect| {
        bounds.left > 0 && bounds.top > 0 && bounds.right < width && bounds.bottom < height
    };
    let gaps = regions
        .graph()
        .node_weights()
        .filter(|region| !region.label());
    gaps.filter(|gap| is_enclosed(gap.bounds()) && 100 * gap.area() > glyph.len())
        .count()
}

fn mean_squared_gap(from: &[Point], to: &[Point]) -> f32 {
    let gap = |a: &Point| {
        to.iter()
            .map(|b| squared_distance(a, b))
            .fold(f32::INFINITY, f32::min)
    };
    from.iter().map(gap).sum::<f32>() / from.len() as f32
}

/// Draws a number in thin digits `height` pixels tall, centered on an `[x, y]`.
/// [`read_number`] has an example.
#[doc(hidden)]
pub fn draw_number(
    picture: &mut RgbImage,
    number: u32,
    center: [f32; 2],
    height: f32,
    color: Color,
) {
    const ADVANCE: f32 = 0.86;
    let digits = number.to_string();
    let width = ADVANCE * (digits.len() - 1) as f32 + ASPECT;
    let mut pen: Vec<Point> = Vec::new();
    for (place, digit) in digits.bytes().enumerate() {
        let left = ADVANCE * place as f32 - width / 2.0;
        let points = FORMS[usize::from(digit - b'0')].points(0.02).into_iter();
        pen.extend(points.map(|[x, y]| {
            [
                center[0] + (left + x) * height,
                center[1] + (y - 0.5) * height,
            ]
        }));
    }

    let reach = [width * height, height];
    let [left, top] = [0, 1].map(|axis| (center[axis] - reach[axis]) as u32);
    let [right, bottom] = [0, 1].map(|axis| (center[axis] + reach[axis]) as u32);
    for (x, y) in (Rect {
        left,
        top,
        right,
        bottom,
    })
    .intersection(Rect::of_size(picture.dimensions()))
    .points()
    {
        let gap = mean_squared_gap(&[[x as f32 + 0.5, y as f32 + 0.5]], &pen).sqrt();
        let cover = (0.05 * height + 0.5 - gap).clamp(0.0, 1.0);
        for (level, ink) in picture[(x, y)].0.iter_mut().zip(color) {
            *level = (f32::from(*level) * (1.0 - cover) + f32::from(ink) * cover).round() as u8;
        }
    }
}
