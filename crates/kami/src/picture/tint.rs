//! Undoing the warm tint of a night mode, under which blanks would pass for cream paper.

use vision::image::RgbImage;
use vision::{Color, Rect, luma, median_color};

/// The counter's strokes cover more than one pixel in this many.
const STROKES: usize = 100;
/// A night mode leaves this much of white's blue, in levels.
const BLUE_LEFT: std::ops::Range<u8> = 110..236;

/// What has become of white, going by the counter's digits, if it is warm.
pub(super) fn warm_white(picture: &RgbImage, counter: Rect) -> Option<Color> {
    let counter = counter.intersection(Rect::of_size(picture.dimensions()));
    let mut colors: Vec<Color> = counter.points().map(|point| picture[point].0).collect();
    let darker = colors.len().checked_sub(1 + colors.len() / STROKES)?;
    colors.select_nth_unstable_by_key(darker, |&color| luma(color));
    let white @ [red, green, blue] = median_color(colors[darker..].iter().copied())?;
    // JPEG smears the dark button's color into thin strokes, so they keep only a part of the tint.
    let is_warm = red >= 230 && red >= green && green > blue && red - blue >= 16;
    (is_warm && BLUE_LEFT.contains(&blue)).then_some(white)
}

/// Scales each channel so that `white` is white again.
pub(super) fn remove(picture: &mut RgbImage, white: Color) {
    let gains = white.map(|level| f32::from(white[0]) / f32::from(level));
    for pixel in picture.as_chunks_mut::<3>().0 {
        *pixel = [0, 1, 2].map(|channel| (f32::from(pixel[channel]) * gains[channel] + 0.5) as u8);
    }
}
