//! Finding buttons of given colors, wherever and however they are laid out.

use image::RgbImage;
use ndarray::Array2;

use crate::{Color, Rect, median_color, rgb_distance};

/// The picture is looked at in steps that leave at least this many across its shorter side.
const ACROSS: u32 = 300;
/// Neighboring points this near in RGB are on one surface, which may so be shaded.
const SMOOTH: f32 = 12.0;
/// A button's sides, as shares of the picture's shorter side.
const SIDES: std::ops::Range<f32> = 0.025..0.45;
/// The least share of its bounds that a button fills. A disk fills 79%, less any mark on it.
const LEAST_FILL: f32 = 0.55;
/// The buttons of one set differ in width and height by no more than this factor.
const SIZE_SPREAD: f32 = 1.3;
/// Shading takes a button no farther than this from its color, in RGB.
const MOST_SHADING: f32 = 75.0;

#[derive(Clone, Copy)]
struct Patch {
    bounds: Rect,
    color: Color,
}

/// For each of `colors`, the button that has it, if any. Nothing in `except` is a button.
///
/// Buttons are smooth, compact patches of one size. They are matched to the colors one to one, so
/// shading need not leave each nearest to its own color.
///
/// ```
/// use vision::image::{Rgb, RgbImage};
/// use vision::{Rect, find_buttons};
///
/// let picture = RgbImage::from_fn(200, 200, |x, y| match (x, y) {
///     (20..60, 150..190) => Rgb([200, 30, 30]),
///     (80..120, 150..190) => Rgb([30, 30, 200]),
///     _ => Rgb([255; 3]),
/// });
/// let buttons = find_buttons(&picture, &[[0, 0, 220], [0, 200, 0], [220, 0, 0]], Rect::default());
/// assert_eq!(buttons.iter().map(|button| button.map(|b| b.left)).collect::<Vec<_>>(), [Some(80), None, Some(20)]);
/// ```
pub fn find_buttons(picture: &RgbImage, colors: &[Color], except: Rect) -> Vec<Option<Rect>> {
    let mut patches = patches(picture, except);
    patches.retain(|patch| {
        colors
            .iter()
            .any(|&color| rgb_distance(color, patch.color) < MOST_SHADING)
    });
    // Of sets that match equally well, such as buttons and a legend, the larger is taken.
    patches.sort_by_key(|patch| std::cmp::Reverse(patch.bounds.width() * patch.bounds.height()));
    let are_alike = |a: u32, b: u32| a.max(b) as f32 <= SIZE_SPREAD * a.min(b) as f32;
    let sets = patches.iter().map(|model| {
        let is_alike = |patch: &&Patch| {
            are_alike(patch.bounds.width(), model.bounds.width())
                && are_alike(patch.bounds.height(), model.bounds.height())
        };
        assign(
            colors,
            &patches.iter().filter(is_alike).copied().collect::<Vec<_>>(),
        )
    });
    let best = sets.min_by_key(|set| set.iter().filter(|button| button.is_none()).count());
    best.unwrap_or_else(|| vec![None; colors.len()])
}

/// Pairs colors with patches, exchanging partners for as long as that brings them nearer in all.
fn assign(colors: &[Color], patches: &[Patch]) -> Vec<Option<Rect>> {
    // The first seats are the colors'. There is an empty partner for each of them.
    let mut seats: Vec<Option<&Patch>> = colors
        .iter()
        .map(|_| None)
        .chain(patches.iter().map(Some))
        .collect();
    let cost = |seat: usize, patch: Option<&Patch>| {
        let distance =
            |&color| patch.map_or(MOST_SHADING, |patch| rgb_distance(color, patch.color));
        colors
            .get(seat)
            .map_or(0, |color| distance(color).powi(2) as u32)
    };
    let gain = |seats: &[Option<&Patch>], (a, b): (usize, usize)| {
        (cost(a, seats[a]) + cost(b, seats[b]))
            .saturating_sub(cost(a, seats[b]) + cost(b, seats[a]))
    };
    let count = seats.len();
    let pairs = (0..colors.len()).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
    while let Some((a, b)) = pairs
        .clone()
        .max_by_key(|&pair| gain(&seats, pair))
        .filter(|&pair| gain(&seats, pair) > 0)
    {
        seats.swap(a, b);
    }
    seats[..colors.len()]
        .iter()
        .map(|patch| patch.map(|patch| patch.bounds))
        .collect()
}

/// The smooth patches that have a button's size and shape.
fn patches(picture: &RgbImage, except: Rect) -> Vec<Patch> {
    let shorter = picture.width().min(picture.height());
    let step = (shorter / ACROSS).max(1);
    let (width, height) = (picture.width() / step, picture.height() / step);
    let color_at = |(x, y): (u32, u32)| picture[(x * step, y * step)].0;
    let mut is_seen = Array2::from_elem((height as usize, width as usize), false);
    let (mut found, mut points) = (Vec::new(), Vec::new());
    for first in Rect::of_size((width, height)).points() {
        if std::mem::replace(&mut is_seen[[first.1 as usize, first.0 as usize]], true) {
            continue;
        }
        points.clear();
        points.push(first);
        let pixels = |(x, y): (u32, u32)| Rect {
            left: x * step,
            top: y * step,
            right: (x + 1) * step,
            bottom: (y + 1) * step,
        };
        let (mut bounds, mut done) = (pixels(first), 0);
        while let Some(&(x, y)) = points.get(done) {
            done += 1;
            bounds = bounds.union(pixels((x, y)));
            for next in [
                (x.wrapping_sub(1), y),
                (x + 1, y),
                (x, y.wrapping_sub(1)),
                (x, y + 1),
            ] {
                if let Some(seen @ false) = is_seen.get_mut([next.1 as usize, next.0 as usize])
                    && rgb_distance(color_at((x, y)), color_at(next)) <= SMOOTH
                {
                    *seen = true;
                    points.push(next);
                }
            }
        }
        let area = |rect: Rect| rect.width() as f32 * rect.height() as f32;
        let is_button = [bounds.width(), bounds.height()]
            .iter()
            .all(|&side| SIDES.contains(&(side as f32 / shorter as f32)))
            && points.len() as f32 * area(pixels(first)) >= LEAST_FILL * area(bounds)
            && area(bounds.intersection(except)) < 0.25 * area(bounds);
        if is_button && let Some(color) = median_color(points.iter().copied().map(color_at)) {
            found.push(Patch { bounds, color });
        }
    }
    found
}
