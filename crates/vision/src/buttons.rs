//! Finding buttons of given colors, wherever and however they are laid out.

use image::RgbImage;

use crate::patches::{Patch, patches};
use crate::{Color, Rect, rgb_distance};

/// A button's sides, as shares of the picture's shorter side, or of its board's if that is less.
const SIDES: std::ops::Range<f32> = 0.025..0.45;
/// The least share of its bounds that a button fills. A disk fills 79%, less any mark on it.
const LEAST_FILL: f32 = 0.55;
/// The buttons of one set differ in width and height by no more than this factor.
const SIZE_SPREAD: f32 = 1.3;
/// Shading takes a button no farther than this from its color, in RGB.
const MOST_SHADING: f32 = 75.0;
/// Only this many patches, the largest, can be a board's buttons.
const MOST_PATCHES: usize = 64;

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
    Buttons::around(picture, &[except])[0].matching(colors)
}

/// All that may be the buttons of one board: the smooth, compact patches near it.
///
/// ```
/// use vision::image::{Rgb, RgbImage};
/// use vision::{Buttons, Rect};
///
/// let picture = RgbImage::from_fn(200, 200, |x, y| match (x % 60, y) {
///     (10..50, 150..190) if x < 180 => Rgb([(x / 60 * 100) as u8, 30, 30]),
///     _ => Rgb([255; 3]),
/// });
/// let buttons = &Buttons::around(&picture, &[Rect::of_size((200, 140))])[0];
/// let matched = buttons.matching(&[[0, 30, 30], [200, 30, 30]]);
/// assert_eq!(buttons.spare(&matched), [[100, 30, 30]]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Buttons {
    patches: Vec<Patch>,
}

impl Buttons {
    /// For each of `boards`, the buttons that are on no board, and nearest to that one.
    pub fn around(picture: &RgbImage, boards: &[Rect]) -> Vec<Self> {
        if boards.is_empty() {
            return Vec::new();
        }
        let shorter = picture.width().min(picture.height());
        let mut all = vec![Self::default(); boards.len()];
        for patch in patches(picture, boards) {
            let [x, y] = patch.bounds.center().map(|at| at as u32);
            let gap = |board: &Rect| {
                let outside =
                    |at: u32, start: u32, end| start.saturating_sub(at) + at.saturating_sub(end);
                outside(x, board.left, board.right) + outside(y, board.top, board.bottom)
            };
            let nearest = boards
                .iter()
                .zip(&mut all)
                .min_by_key(|(board, _)| gap(board));
            let Some((board, buttons)) = nearest else {
                break;
            };
            let longer = patch.bounds.width().max(patch.bounds.height());
            let scale = Some(board.width()).filter(|width| (1..shorter).contains(width));
            if patch.fill >= LEAST_FILL
                && patch.size() as f32 >= SIDES.start * scale.unwrap_or(shorter) as f32
                && (longer as f32) < SIDES.end * shorter as f32
            {
                buttons.patches.push(patch);
            }
        }
        all
    }

    /// For each of `colors`, the button that has it, if any, as [`find_buttons`] matches them.
    pub fn matching(&self, colors: &[Color]) -> Vec<Option<Rect>> {
        let is_near = |patch: &&Patch| {
            (colors.iter()).any(|&color| rgb_distance(color, patch.color) < MOST_SHADING)
        };
        let patches = self.patches.iter().filter(is_near).take(MOST_PATCHES);
        // Of sets that match equally well, such as buttons and a legend, the larger is taken.
        let sets = patches.clone().map(|model| {
            let alike = (patches.clone()).filter(|patch| are_alike(patch.bounds, model.bounds));
            assign(colors, &alike.copied().collect::<Vec<_>>())
        });
        let best = sets.min_by_key(|set| set.iter().filter(|button| button.is_none()).count());
        best.unwrap_or_else(|| vec![None; colors.len()])
    }

    /// The colors of the other buttons that are like those `matched`, and in a row or a column
    /// with two of them.
    pub fn spare(&self, matched: &[Option<Rect>]) -> Vec<Color> {
        let is_spare = |patch: &&Patch| {
            let is_in_line = |axis: usize| {
                let is_level = |button: &&Rect| {
                    let offset = button.center()[axis] - patch.bounds.center()[axis];
                    are_alike(**button, patch.bounds) && 4.0 * offset.abs() < patch.size().into()
                };
                matched.iter().flatten().filter(is_level).count() >= 2
            };
            !matched.contains(&Some(patch.bounds)) && (is_in_line(0) || is_in_line(1))
        };
        let spare = self.patches.iter().filter(is_spare);
        spare.map(|patch| patch.color).collect()
    }
}

fn are_alike(a: Rect, b: Rect) -> bool {
    let are_near = |a: u32, b: u32| a.max(b) as f32 <= SIZE_SPREAD * a.min(b) as f32;
    are_near(a.width(), b.width()) && are_near(a.height(), b.height())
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
