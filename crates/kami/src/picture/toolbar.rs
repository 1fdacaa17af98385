//! Finding the toolbar by the light lines between its dark buttons.

use vision::image::RgbImage;
use vision::{Color, Rect, area_color, find_dividers, find_swatches, luma};

/// The game has up to five; more are allowed for.
const MOST_SWATCHES: usize = 10;

/// The buttons and the palette, under the board.
#[derive(Clone, Debug)]
pub(super) struct Toolbar {
    pub(super) area: Rect,
    /// The inside of the button that shows the moves left.
    pub(super) counter: Rect,
    /// Empty if the palette is not a row of equal swatches.
    pub(super) swatches: Vec<(Rect, Color)>,
}

/// The block of four buttons at the toolbar's left.
struct Buttons {
    area: Rect,
    counter: Rect,
    /// How much of the toolbar's width the block takes on a phone.
    usual_share: f32,
}

/// Every way to see a toolbar in the picture, the likeliest first.
pub(super) fn candidates(picture: &RgbImage) -> Vec<Toolbar> {
    let thickest = (picture.height() / 300).max(3);
    let mut lines = find_dividers(picture, (picture.height() / 40).max(12), thickest);
    // A picture of a fence has hundreds, and the toolbar's are among the lowest.
    lines.sort_by_key(|line| std::cmp::Reverse(line.bottom));
    lines.truncate(24);
    lines.sort_by_key(|line| line.left);

    let in_one_row = (0..lines.len()).filter_map(|first| one_row(&lines[first..]));
    let in_two_rows = lines
        .iter()
        .filter_map(|&line| two_rows(picture, line, thickest));
    let mut toolbars: Vec<_> = in_one_row
        .chain(in_two_rows)
        .flat_map(|buttons| with_palettes(picture, &buttons))
        .collect();
    toolbars.sort_by_key(|toolbar| toolbar.swatches.is_empty());
    toolbars.truncate(4);
    toolbars
}

/// Back, counter, restart and hint, parted by the first line and the next two like it.
fn one_row(lines: &[Rect]) -> Option<Buttons> {
    let first = lines[0];
    let mut alike = lines[1..].iter().filter(|line| {
        let shared = line
            .intersection(Rect {
                left: 0,
                right: u32::MAX,
                ..first
            })
            .height();
        5 * shared >= 2 * first.height().max(line.height())
    });
    let three = [first, *alike.next()?, *alike.next()?];
    let [a, b, c] = three.map(|line| (line.left + line.right) as f32 / 2.0);
    let pitch = (c - a) / 2.0;
    let median = |mut values: [u32; 3]| *values.select_nth_unstable(1).1;
    let area = Rect {
        left: (a - pitch).round() as u32,
        top: median(three.map(|line| line.top)),
        right: (c + pitch).round() as u32,
        bottom: median(three.map(|line| line.bottom)),
    };
    let is_even = (b - a - pitch).abs() < 0.1 * pitch && pitch > 0.25 * area.height() as f32;
    is_even.then(|| Buttons {
        area,
        counter: area.part(0.27..0.48, 0.2..0.8),
        usual_share: 0.4,
    })
}

/// Restart and hint over back and counter, parted by this line and one across its middle.
fn two_rows(picture: &RgbImage, line: Rect, thickest: u32) -> Option<Buttons> {
    let level = |x, y| {
        picture
            .get_pixel_checked(x, y)
            .map_or(u8::MAX, |pixel| luma(pixel.0))
    };
    let is_on_line = |x: u32, y: u32| {
        let ground = level(x, y.wrapping_sub(thickest)).max(level(x, y + thickest));
        level(x, y).saturating_sub(ground) >= 30
    };
    let arms = |y: u32| {
        let (from, to) = (line.left.saturating_sub(thickest), line.right + thickest);
        let left = (0..from).rev().take_while(|&x| is_on_line(x, y)).count() as u32;
        let right = (to..picture.width())
            .take_while(|&x| is_on_line(x, y))
            .count() as u32;
        (from - left, to + right)
    };
    let middle = line.part(0.0..1.0, 0.4..0.6);
    let (left, right) = (middle.top..middle.bottom)
        .map(arms)
        .max_by_key(|(left, right)| right - left)?;
    let (left_arm, right_arm) = (line.left - left, right - line.right);
    let is_cross = 4 * left_arm > line.height() && 8 * left_arm.abs_diff(right_arm) < left_arm;
    // The left arm is the surer: the right one can run on into the palette.
    let area = Rect {
        left,
        right: line.right + left_arm,
        ..line
    };
    is_cross.then(|| Buttons {
        area,
        counter: area.part(0.55..0.95, 0.58..0.92),
        usual_share: 0.3,
    })
}

/// The toolbar ends as far from the picture's right edge as it starts from the left one. If the
/// picture was cropped or padded unevenly, it ends where a phone's would.
fn with_palettes(picture: &RgbImage, buttons: &Buttons) -> Vec<Toolbar> {
    let block = buttons.area;
    let centered = picture.width().saturating_sub(block.left);
    let usual = block.left + (block.width() as f32 / buttons.usual_share).round() as u32;
    let mut ends = vec![centered];
    if usual.abs_diff(centered) > block.width() / 40 && usual < picture.width() + block.width() / 20
    {
        ends.push(usual.min(picture.width()));
    }
    ends.retain(|&right| right > block.right + block.width() / 2);

    let toolbar = |right| {
        let palette = Rect {
            left: block.right,
            right,
            ..block
        };
        let found = find_swatches(picture, palette.part(0.0..1.0, 0.4..0.95), MOST_SWATCHES);
        let with_color = |swatch: Rect| {
            let swatch = Rect {
                top: block.top,
                bottom: block.bottom,
                ..swatch
            };
            // The selected swatch is folded at the top right, and a system bar may dim the bottom.
            Some((
                swatch,
                area_color(picture, swatch.part(0.14..0.38, 0.08..0.3))?,
            ))
        };
        Toolbar {
            area: Rect { right, ..block },
            counter: buttons.counter,
            swatches: found.into_iter().flatten().filter_map(with_color).collect(),
        }
    };
    ends.into_iter().map(toolbar).collect()
}
