//! The buttons and the palette.

use puzzle_io::Rgb;
use vision::Rect;
use vision::image::RgbImage;

use super::Layout;

const BUTTON: Rgb = Rgb::hex(0x22_1A_10);
const FOLD: Rgb = Rgb::hex(0xD8_B090);

/// Whether a shape covers a point, where its area spans -1 to 1 across and y grows downward.
type Shape = fn(f32, f32) -> bool;

pub(super) fn draw(
    picture: &mut RgbImage,
    bar: Rect,
    layout: Layout,
    palette: &[Rgb],
    counter: Option<u32>,
) {
    let share = if layout == Layout::OneRow { 0.4 } else { 0.3 };
    let (block, swatches) = (
        bar.part(0.0..share, 0.0..1.0),
        bar.part(share..1.0, 0.0..1.0),
    );
    let [back, moves, restart, hint] = if layout == Layout::TwoRows {
        [(0.0, 0.5), (0.5, 0.5), (0.0, 0.0), (0.5, 0.0)]
            .map(|(x, y)| block.part(x..x + 0.5, y..y + 0.5))
    } else {
        [0.0, 0.25, 0.5, 0.75].map(|x| block.part(x..x + 0.25, 0.0..1.0))
    };

    fill(picture, block, BUTTON, |_, _| true);
    let thickness = (bar.height().min(back.height()) / 90).max(1);
    for button in [back, moves, restart, hint] {
        if button.left > block.left {
            fill(
                picture,
                Rect {
                    right: button.left + thickness,
                    ..button
                },
                Rgb::WHITE,
                |_, _| true,
            );
        }
        if button.top > block.top {
            fill(
                picture,
                Rect {
                    bottom: button.top + thickness,
                    ..button
                },
                Rgb::WHITE,
                |_, _| true,
            );
        }
    }
    for (button, icon) in [(back, arrow as Shape), (restart, ring), (hint, bulb)] {
        fill(picture, button, Rgb::WHITE, icon);
    }
    if let Some(counter) = counter {
        let center =
            [moves.left + moves.right, moves.top + moves.bottom].map(|sum| sum as f32 / 2.0);
        let height = 0.36 * moves.width().min(moves.height()) as f32;
        vision::draw_number(picture, counter, center, height, Rgb::WHITE.0);
    }

    let edge = |index: usize| index as f32 / palette.len() as f32;
    for (index, &color) in palette.iter().enumerate() {
        fill(
            picture,
            swatches.part(edge(index)..edge(index + 1), 0.0..1.0),
            color,
            |_, _| true,
        );
    }
    let selected = swatches.part(0.0..edge(1), 0.0..1.0);
    let size = (back.height() * 3 / 10).min(selected.width() / 2);
    let fold = Rect {
        left: selected.right - size,
        bottom: selected.top + size,
        ..selected
    };
    fill(picture, fold, FOLD, |_, _| true);
    fill(picture, fold, Rgb::hex(0xE4_E2DC), |x, y| x > y);
}

fn fill(picture: &mut RgbImage, area: Rect, color: Rgb, shape: Shape) {
    let half = area.width().min(area.height()) as f32 / 2.0;
    let center = [area.left + area.right, area.top + area.bottom].map(|sum| sum as f32 / 2.0);
    for (x, y) in area
        .intersection(Rect::of_size(picture.dimensions()))
        .points()
    {
        let covers = |&(dx, dy): &(f32, f32)| {
            shape(
                (x as f32 + dx - center[0]) / half,
                (y as f32 + dy - center[1]) / half,
            )
        };
        let cover = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]
            .into_iter()
            .filter(covers)
            .count();
        picture[(x, y)].0 = Rgb(picture[(x, y)].0).mix(color, cover as f32 / 4.0).0;
    }
}

fn arrow(x: f32, y: f32) -> bool {
    (x < 0.0 && y.abs() < x + 0.6) || ((0.0..0.55).contains(&x) && y.abs() < 0.22)
}

fn ring(x: f32, y: f32) -> bool {
    let is_gap = x > 0.0 && (-0.6..0.0).contains(&y);
    let is_head = (-0.25..0.0).contains(&y) && (x - 0.5).abs() < 0.8 * (y + 0.25);
    is_head || (!is_gap && (libm::hypotf(x, y) - 0.5).abs() < 0.05)
}

fn bulb(x: f32, y: f32) -> bool {
    libm::hypotf(x, y + 0.2) < 0.42
        || (x.abs() < 0.18 && (0.0..0.62).contains(&y) && (y - 0.42).abs() > 0.04)
}
