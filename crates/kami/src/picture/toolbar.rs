//! Finding the toolbar by the light lines between its dark buttons.

use vision::image::RgbImage;
use vision::{Color, Rect, area_color, find_dividers, find_swatches, luma, sort_by_number};

/// The game has up to five; more are allowed for.
const MOST_SWATCHES: usize = 10;

/// The buttons and the palette, under the board.
#[derive(Clone, Debug)]
pub(super) struct Toolbar {
    pub(super) area: Rect,
    /// The x of its middle, and the board's, as it was before any cropping.
    pub(super) center: f64,
    /// The inside of the button that shows the moves left.
    pub(super) counter: Rect,
    /// Empty if the palette is not a row of equal swatches.
    pub(super) swatches: Vec<(Rect, Color)>,
}

/// The block of four buttons at the toolbar's left.
struct Buttons {
    area: Rect,
    counter: Rect,
    /// Where the toolbar starts, and where it ends on a phone. Either may be outside the picture.
    usual_span: [f64; 2],
}

/// Every way to see a toolbar in the picture, the likeliest first.
pub(super) fn candidates(picture: &RgbImage) -> Vec<Toolbar> {
    let thickest = (picture.height() / 300).max(3);
    let mut lines = find_dividers(picture, (picture.height() / 40).max(12), thickest);
    // A picture of a fence has hundreds, and the toolbar's are among the lowest.
    sort_by_number(&mut lines, |line| -f64::from(line.bottom));
    lines.truncate(24);
    sort_by_number(&mut lines, |line| line.left);

    let count = lines.len();
    let triples = (0..count)
        .flat_map(|a| (a + 1..count).flat_map(move |b| (b + 1..count).map(move |c| [a, b, c])));
    let in_one_row = triples
        .filter_map(|triple| one_row(triple.map(|index| lines[index])))
        .take(12);
    let in_two_rows = lines
        .iter()
        .filter_map(|&line| two_rows(picture, line, thickest));
    let mut toolbars: Vec<_> = in_one_row
        .chain(in_two_rows)
        .flat_map(|buttons| with_palettes(picture, &buttons))
        .collect();
    sort_by_number(&mut toolbars, |toolbar| toolbar.swatches.is_empty());
    toolbars.truncate(6);
    toolbars
}

/// Back, counter, restart and hint, parted by these lines.
fn one_row(lines: [Rect; 3]) -> Option<Buttons> {
    let [a, b, c] = lines.map(|line| f64::from(line.left + line.right) / 2.0);
    let pitch = (c - a) / 2.0;
    let median = |mut values: [u32; 3]| *values.select_nth_unstable(1).1;
    let area = Rect {
        left: (a - pitch).round() as u32,
        top: median(lines.map(|line| line.top)),
        right: (c + pitch).round() as u32,
        bottom: median(lines.map(|line| line.bottom)),
    };
    // A system button may hide part of a line.
    let spans_the_bar =
        |line: &Rect| 5 * line.intersection(area).height() >= 2 * area.height().max(line.height());
    let is_even = (b - a - pitch).abs() < 0.1 * pitch && pitch > 0.25 * f64::from(area.height());
    let second = Rect {
        left: lines[0].right,
        right: lines[1].left,
        ..area
    };
    (is_even && lines.iter().all(spans_the_bar)).then(|| Buttons {
        area,
        counter: second.part(0.07..0.93, 0.1..0.9),
        usual_span: [a - pitch, a + 9.0 * pitch],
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
        usual_span: [0.0, f64::from(area.width()) / 0.3].map(|x| f64::from(left) + x),
    })
}

/// The toolbar ends as far from the picture's right edge as it starts from the left one. If the
/// picture was cropped or padded unevenly, it ends where a phone's would.
fn with_palettes(picture: &RgbImage, buttons: &Buttons) -> Vec<Toolbar> {
    let block = buttons.area;
    let [start, usual] = buttons.usual_span;
    let centered = f64::from(picture.width()) - start;
    let mut ends = vec![centered];
    if (usual - centered).abs() > f64::from(block.width()) / 40.0 {
        ends.push(usual);
    }
    let last_column = |end: f64| picture.width().min(end.round() as u32);
    ends.retain(|&end| last_column(end) > block.right + block.width() / 2);

    let toolbar = |end| {
        let right = last_column(end);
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
            center: f64::midpoint(start, end),
            counter: buttons.counter,
            swatches: found.into_iter().flatten().filter_map(with_color).collect(),
        }
    };
    ends.into_iter().map(toolbar).collect()
}
